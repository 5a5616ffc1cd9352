"""Ultimate and hexapawn, in Chromium."""

import re

import pytest

from oxobot._memories.curves import write_curve
from oxobot._memories.learners import LaptopMemory
from tests.command import run
from tests.web.browser import also_in_a_tab

pytestmark = pytest.mark.slow

# Plays the first legal move whenever there is one.
PLAY_ON = """(board) => {
    const click = (selector) => document.querySelector(`${board} ${selector}`)?.click();
    if (!document.querySelector("#again").hidden) return true;
    const made = document.querySelectorAll("#moves li").length;
    if (window.answered === made || !document.querySelector(`${board} .legal`)) return false;
    window.answered = made;
    click(".legal");
    click(".reachable");
}"""


def play_out(visitor, board):
    visitor.page.wait_for_function(PLAY_ON, arg=board, polling=100)


def ultimate(visitor, opponent):
    visitor.button("Ultimate").click()
    visitor.page.wait_for_selector("#ultimate .legal")
    visitor.chooses("An easier game", opponent)
    return visitor


def marks(visitor):
    return visitor.page.locator("#ultimate :is([data-mark=X], [data-mark=O])").count()


@also_in_a_tab
def test_ultimate_by_keyboard_with_a_hint_and_an_undo(visit):
    visitor = ultimate(visit(), "search, gentle")
    assert visitor.button("Undo").is_disabled()
    label = "(cell) => getComputedStyle(cell, '::after').content"
    assert visitor.button("eb: empty").evaluate(label) == '"eb"'
    visitor.button("Hint").focus()
    for key in ("Tab", "ArrowUp", "Enter"):
        visitor.page.keyboard.press(key)
    visitor.sees("#latest", re.compile("The robot plays b[a-i]: "))
    visitor.button("eb: X").click(force=True)
    visitor.sees("#refusal", re.compile("board|taken"))
    visitor.button("Hint").click()
    visitor.sees("#latest", re.compile(r"Best moves.*(\w\w \(\d+%\).*){3}"))
    assert visitor.page.locator("#ultimate .hinted.legal").count() == 3
    visitor.looks_at("hint")
    visitor.page.locator("#ultimate .legal").first.click()
    visitor.waits_for_turn(4)
    visitor.button("Undo").dblclick(delay=100)
    visitor.page.wait_for_function("() => document.querySelectorAll('#moves li').length < 4")
    visitor.button("Hint").click()
    visitor.sees("#latest", re.compile("Best moves"))
    assert marks(visitor) == 2
    visitor.button("Undo").click()
    visitor.waits_for_turn()
    assert marks(visitor) == visitor.page.locator("#ultimate .hinted").count() == 0


def test_a_click_while_the_robot_thinks_is_ignored_and_stop_does_not_wait(visit, pondering):
    firmware, gate = pondering
    visitor = ultimate(visit("--firmware", firmware, speed=1), "random")
    visitor.button("ee: empty").click()
    visitor.sees("#headline", "The robot is thinking")
    for board in "abcdfghi":  # the reply can send the person to any but the middle one
        visitor.button(f"{board}a: empty").dispatch_event("click")
    visitor.page.evaluate("import('./live.js').then(({ say }) => say('play', 'ea'))")
    visitor.button("Stop").click()
    visitor.panel("Workshop")
    visitor.sees("#prompt", "Stopped")
    visitor.sees("#headline", "The robot is thinking")
    gate.touch()
    visitor.waits_for_turn(2)
    assert marks(visitor) == 2 and visitor.page.is_hidden("#refusal")


@also_in_a_tab
def test_a_finished_game_of_ultimate_has_a_curve_to_step_along(visit):
    visitor = ultimate(visit(speed=1), "search, gentle")
    play_out(visitor, "#ultimate")
    moves = visitor.page.locator("#moves .chip").all_inner_texts()
    assert marks(visitor) == len(moves)
    visitor.page.wait_for_function("() => chances.querySelector('polyline').points.length > 3")
    visitor.page.fill("#ply", "2")
    visitor.sees("#judged", re.compile(rf"Move 2: the robot plays {moves[1][2:]}\. Your chance is"))
    assert marks(visitor) == 2
    visitor.sees("#latest", f"The robot plays {moves[1][2:]}:")
    visitor.button("Later move").click()
    visitor.sees("#judged", "Move 3: you play")
    assert visitor.page.get_attribute("#ultimate .last", "data-name") == moves[2][2:]
    visitor.looks_at("review")
    visitor.button("Play again").click()
    visitor.waits_for_turn()
    assert marks(visitor) == 0 and visitor.page.is_hidden("#review")


def test_menace_replies_at_hexapawn_and_draws_from_the_beads_that_are_shown(visit):
    visitor = visit(speed=1)
    visitor.button("Hexapawn").click()
    visitor.sees("#against", "menace")
    visitor.waits_for_turn()
    assert visitor.page.input_value("#first") == "human"
    visitor.button("1,000").click()
    visitor.sees("#seen", "1,000 games")
    play_out(visitor, "#hexapawn")
    visitor.sees("#seen", "1,001 games")
    visitor.looks_at("hexapawn")
    drawn = [int(n) for n in re.findall(r"has (\d+) of the", visitor.page.inner_text("#moves"))]
    rows = visitor.page.locator("#boxes .drawn td:first-of-type").all_inner_texts()
    by = 3 if visitor.page.inner_text("#headline") == "The robot wins" else -1
    shown = [[int(n) for n in re.findall(r"\d+", row.replace(",", ""))] for row in rows]
    assert shown == [[beads, beads + by, abs(by)] for beads in drawn] and max(drawn) > 4
    visitor.sees("#moves", "it needs no box")
    assert visitor.page.locator("#boxes .box").count() == len(drawn)
    assert "1,002 games in all" in run("train", "menace", "--game", "hexapawn", "--games", 1).out
    visitor.sees("#seen", "1,002 games")
    visitor.button("100").click()
    visitor.sees("#seen", "1,102 games")
    assert "→" not in visitor.page.inner_text("#boxes")  # They are the memory's, as it now is.
    visitor.sees("#tested", "when it replies")
    assert int(re.search(r"(\d+)% losses", visitor.page.inner_text("#tested"))[1]) <= 2


def test_boxes_that_were_opened_before_a_reset_show_the_new_beads_and_this_games_lesson(visit):
    run("train", "menace", "--game", "hexapawn", "--games", 500)
    visitor = visit(speed=1)
    visitor.button("Hexapawn").click()
    for cell in "85":
        visitor.page.locator(f"#hexapawn [data-name='{cell}']").click()
    visitor.sees("#boxes", "picked")
    visitor.button("Reset").click()
    visitor.button("Yes, forget").click()
    visitor.sees("#seen", re.compile("^0 games"))
    play_out(visitor, "#hexapawn")
    visitor.sees("#seen", "1 game so far")
    first = visitor.page.locator("#boxes .drawn td:first-of-type").first.inner_text()
    assert int(first.split()[0]) <= 8 and "→" in first


def test_a_learner_is_reset_only_after_asking(visit):
    run("train", "menace", "--games", 30)
    write_curve(LaptopMemory("menace", "classic"), {30: [101, 1, 98] * 2})  # halves, which round up
    visitor = visit()
    visitor.chooses("One that learns", "menace")
    visitor.sees("#tested", "51% wins, 0% draws, 49% losses")
    visitor.sees("#boxes", "picked")
    visitor.button("Reset").click()
    visitor.sees("p.sure", "Make menace forget all that it has learned of classic?")
    visitor.looks_at("reset")
    visitor.button("No").click()
    visitor.button("100").click()
    visitor.sees("#seen", "130 games")
    visitor.button("Reset").click()
    visitor.button("Yes, forget").click()
    visitor.sees("#seen", re.compile("^0 games"))
    assert visitor.page.evaluate("document.querySelector('#curve polyline').points.length") == 1
