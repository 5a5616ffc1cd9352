"""Games on the simulated table, in Chromium."""

import re

import pytest

from tests.web.browser import PHONE, also_in_a_tab

pytestmark = pytest.mark.slow

# Each state that the page is seen in, from now on.
WITNESS = """() => {
    window.states = [];
    const all = (selector) => [...document.querySelectorAll(selector)];
    const note = () => {
        const state = JSON.stringify({
            headline: headline.textContent,
            latest: latest.textContent,
            verdicts: all("#table .verdict").length,
            tokens: all("#table [aria-label^=Cell]:not([aria-label$=empty])").length,
            board: all("#moves li").length,
        });
        if (states.at(-1) !== state) states.push(state);
    };
    note();
    new MutationObserver(note).observe(stage, { subtree: true, childList: true, attributes: true });
}"""
# The least height in pixels of any letters that are on show.
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => each.getClientRects().length && !each.matches(".light *, .dots"))
    .map((each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""
GLOWING_PIXELS = """() => document.querySelector("#screen").getContext("2d")
    .getImageData(0, 0, 128, 64).data.filter((byte, n) => n % 4 === 3 && byte).length > 200"""


def test_a_whole_game_by_click_drag_and_key_shows_in_every_tab(visit):
    visitor = visit()
    visitor.plays("1")
    visitor.waits_for_turn(2)
    visitor.drags("pile", "2")
    visitor.waits_for_turn(4)
    visitor.page.reload()
    visitor.sees("#moves", "Blocks 1-2-3 and threatens 3-5-7")
    visitor.page.get_by_label("Show each cell's verdict").check()
    visitor.sees("#verdicts li:first-child", re.compile(r"7 ★\s+Draw"))
    visitor.page.wait_for_function(GLOWING_PIXELS)
    other = visit()
    other.button("Cell 3: O").wait_for()
    visitor.page.keyboard.press("4")
    for each in (visitor, other):
        each.sees("#headline", "The robot wins")
        each.sees("#score", re.compile(r"You\s+0\s+Robot\s+1\s+Drawn\s+0"))
    other.button("Play again").click()
    visitor.waits_for_turn()
    assert visitor.page.get_by_label(re.compile(r"Cell \d: empty")).count() == 9


@also_in_a_tab
def test_only_true_states_are_shown_and_each_is_announced_once(visit):
    visitor = visit(speed=3)
    visitor.waits_for_turn()
    visitor.page.get_by_label("Show each cell's verdict").check()
    visitor.page.evaluate(WITNESS)
    for made, cell in enumerate("124"):
        visitor.waits_for_turn(2 * made)
        visitor.waits_for_arm()
        visitor.pocket(cell).click()
    visitor.sees("#latest", "Take the tokens off")
    visitor.looks_at("over")
    visitor.button("Play again").click()
    visitor.waits_for_turn()
    states = visitor.page.evaluate("states.map((state) => JSON.parse(state))")
    headlines = [state["headline"] for state in states]
    assert "The robot checks its aim" in headlines
    headlines = [each for each in headlines if each != "The robot checks its aim"]
    assert [now for was, now in zip(["", *headlines], headlines, strict=False) if now != was] == [
        *["Your move", "The robot's move"] * 3,
        *("The robot wins", "Starting a new game", "Your move"),
    ]
    for state in states:
        assert state["headline"] != "Your move" or not state["latest"].startswith("You play")
        assert state["headline"] != "Your move" or state["board"] % 2 == 0
        assert state["verdicts"] in (0, 9 - state["tokens"])
        assert state["tokens"] or "tokens off" not in state["latest"]


def test_a_double_click_is_one_move_and_no_complaint(visit):
    visitor = visit()
    visitor.waits_for_turn()
    visitor.page.evaluate(
        """new MutationObserver(() => console.log(refusal.textContent))
            .observe(refusal, { childList: true })"""
    )
    visitor.pocket("1").dblclick()
    visitor.waits_for_turn(2)
    visitor.page.keyboard.type("22")
    visitor.waits_for_turn(4)
    assert visitor.page.locator("#table .picked").count() == 0


@also_in_a_tab
def test_vanishing_moves_the_oldest_token(visit):
    visitor = visit()
    visitor.waits_for_turn()
    visitor.page.select_option("#rules", "vanishing")
    visitor.page.wait_for_selector("#pending")
    visitor.chooses("Its strongest")
    visitor.page.wait_for_selector("#pending", state="hidden")
    visitor.page.get_by_label("Show each cell's verdict").check()
    played = []
    for made in range(0, 8, 2):
        visitor.waits_for_turn(made)
        if made == 6:
            visitor.sees("#hint", "your oldest token moves")
            assert visitor.page.locator("#table .oldest").count() == 2
            visitor.looks_at("vanishing")
        played.append(visitor.page.inner_text("#verdicts li:first-child .chip")[0])
        visitor.pocket(played[-1]).click()
    visitor.sees("#moves li:nth-child(7)", f"X {played[-1]}")
    assert visitor.page.get_by_label(re.compile(r"Cell \d: X")).count() == 3
    assert visitor.button(f"Cell {played[0]}: X").count() == 0


def test_opponents_are_offered_by_what_is_wanted_and_a_reload_keeps_who_starts(visit):
    visitor = visit()
    visitor.waits_for_turn()
    wants = visitor.page.locator("#want option").all_inner_texts()
    assert wants == ["An even game", "Unbeatable", "One that learns", "An easier game"]
    assert visitor.page.input_value("#want") == "Unbeatable" and visitor.page.is_hidden("#pending")
    visitor.page.select_option("#want", "An even game")
    visitor.page.select_option("#first", "robot")
    visitor.page.wait_for_selector("#pending")
    visitor.page.reload()
    visitor.waits_for_turn()
    assert visitor.page.input_value("#first") == "robot"
    visitor.chooses("An even game", "sparring", "robot")
    visitor.waits_for_turn(1)
    visitor.sees("#seen", "0 games")
    assert visitor.page.is_hidden("#pending") and visitor.page.is_hidden("#curve")
    other = visit()
    other.waits_for_turn(1)
    assert other.page.input_value("#first") == "robot"


@also_in_a_tab
def test_a_phone_plays_by_touch_and_all_fits_it_and_can_be_read(visit):
    def fits(name):
        visitor.looks_at(f"phone-{name}")
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == 375, name
        assert visitor.page.evaluate(SMALLEST_TEXT) >= 11, name

    visitor = visit(**PHONE)
    visitor.waits_for_turn()
    visitor.pocket("5").tap()
    visitor.waits_for_turn(2)
    visitor.page.get_by_label("Show each cell's verdict").check()
    for panel, part in [("Mischief", "#injected"), ("Workshop", "#sensors li"), ("Its mind", "h3")]:
        visitor.panel(panel)
        visitor.page.wait_for_selector(f"{part} >> visible=true")
        fits(panel)
    assert visitor.page.locator("#rules").bounding_box()["width"] > 120  # room for "vanishing"
    visitor.button("Ultimate").tap()
    visitor.page.wait_for_selector("#ultimate .legal")
    fits("ultimate")
    visitor.button("Hexapawn").tap()
    visitor.page.locator("#hexapawn .legal").first.tap()
    visitor.page.locator("#hexapawn .reachable").first.tap()
    visitor.sees("#boxes", "picked")
    fits("hexapawn")


def test_the_robots_opening_keeps_its_reason_when_the_rules_change(visit):
    visitor = visit()
    visitor.waits_for_turn()
    visitor.page.select_option("#rules", "vanishing")
    visitor.chooses("Its strongest", first="robot")
    visitor.waits_for_turn(1)
    visitor.sees("#moves", "wins in")
