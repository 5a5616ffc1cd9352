"""The page never disagrees with the table, and a slip is never taken for a cheat."""

import json
import re

import pytest

from oxobot._sim.remote import RemoteHand
from tests.command import served
from tests.web.browser import PHONE, also_in_a_tab
from tests.web.test_workshop import SAY_NO_UNTIL_DONE

pytestmark = pytest.mark.slow

SCORE = r"You\s+0\s+Robot\s+{}\s+Drawn\s+0"


def lose(visitor):
    visitor.plays("124")
    visitor.sees("#headline", "The robot wins")


def report_of(visitor):
    with visitor.page.expect_download() as download:
        visitor.button("Download a report").click()
    return json.loads(download.value.path().read_text())


def test_after_the_end_a_click_drops_nothing_and_a_power_cut_leaves_one_score(visit):
    visitor = visit(speed=8)
    lose(visitor)
    visitor.sees("#score", re.compile(SCORE.format(1)))
    visitor.pocket("9").click()
    visitor.sees("#refusal", "The game is over")
    assert visitor.button("Cell 9: empty").count() == 1
    visitor.panel("Mischief")
    visitor.button("Cut the power").click()
    visitor.sees("#score", re.compile(SCORE.format(0)))


def test_the_robot_that_was_to_start_also_starts_once_the_table_is_cleared_by_hand(visit):
    visitor = visit(speed=8)
    visitor.chooses("Unbeatable", first="robot")
    visitor.waits_for_turn(1)
    while visitor.page.inner_text("#headline") == "Your move":
        moves = visitor.page.locator("#moves li").count()
        visitor.page.get_by_label(re.compile(r"Cell \d: empty")).first.click()
        visitor.page.wait_for_selector(f"#moves li:nth-child({moves + 2})")
        visitor.sees("#headline", re.compile("Your move|wins|draw"))
    visitor.sees("#latest", "Take the tokens off")
    while (xs := visitor.page.get_by_label(re.compile(r"Cell \d: X"))).count():
        name = xs.first.get_attribute("data-name")
        xs.first.press("Delete")
        visitor.button(f"Cell {name}: X").wait_for(state="detached")
    visitor.page.wait_for_function("() => moves.children.length == 1")
    visitor.sees("#latest", "The robot plays")


@also_in_a_tab
def test_a_new_game_of_a_stopped_robot_says_so_and_begins_at_go_on(visit):
    visitor = visit(speed=8)
    visitor.plays("1")
    visitor.waits_for_turn(2)
    visitor.button("Stop").click()
    visitor.sees("#headline", "Stopped")
    visitor.button("New game").click()
    visitor.button("Cell 1: empty").wait_for()
    visitor.sees("#headline", "Stopped")
    visitor.button("Go on").click()
    visitor.waits_for_turn()


def test_a_key_for_a_taken_cell_and_a_drop_under_the_head_are_refused_in_words(visit):
    visitor = visit(speed=8)
    visitor.plays("1")
    visitor.waits_for_turn(2)
    visitor.waits_for_arm()
    visitor.page.keyboard.press("5")
    visitor.sees("#refusal", "Cell 5 is taken")
    visitor.drags("pile", "r2")
    visitor.sees("#refusal", "hangs over r2")
    visitor.page.keyboard.press("9")
    visitor.sees("#moves li:nth-child(3)", "9")
    assert visitor.button("Cell 5: O").count() == 1


def test_a_second_quick_click_in_vanishing_names_no_other_cell(visit):
    visitor = visit(speed=8, **PHONE)
    visitor.page.select_option("#rules", "vanishing")
    visitor.chooses("An easier game", "random")
    visitor.page.wait_for_function("() => scrollY == 0")
    for made in (0, 2, 4, 6):
        visitor.waits_for_turn(made)
        free = visitor.page.get_by_label(re.compile(r"Cell \d: empty")).all()
        names = [each.get_attribute("data-name") for each in free]
        if made == 6:
            visitor.looks_at("oldest")
        for name in names[-1:] if made == 2 else names[: 1 + (made == 6)]:
            visitor.page.keyboard.press(name)
    visitor.sees("#refusal", "You have made your move")


@also_in_a_tab
def test_doctor_has_a_button_to_press_under_another_game(visit):
    visitor = visit(speed=2)
    visitor.button("Hexapawn").click()
    visitor.panel("Workshop")
    visitor.button("Check the robot").click()
    visitor.sees("#note", "Is the button fitted?")
    visitor.button("Yes").click()
    visitor.button("Press the robot's button").click()
    visitor.sees("#findings", "it was pressed")
    assert visitor.page.is_visible("#table")


def test_a_lost_robot_keeps_its_findings_and_has_a_report_in_which_each_has_its_time(visit):
    with served(speed=5) as sim, RemoteHand(sim.hand) as hand:
        visitor = visit("--port", sim.port)
        visitor.panel("Workshop")
        visitor.button("Check the robot").click()
        visitor.sees("#findings", "link")
        visitor.page.wait_for_function(SAY_NO_UNTIL_DONE, polling=300)
        checked = report_of(visitor)["findings"]
        hand.do("fault unplug")
        visitor.sees("#lost", "Check its cable")
        visitor.button("Check the robot").click()
        visitor.sees("#refusal", "The robot is lost")
        report = report_of(visitor)
        assert visitor.page.locator("#findings li").count() == len(checked)
        assert report["findings"][:-1] == checked and report["status"]["stage"] == "arm"
        assert checked[-1]["time"] < report["findings"][-1]["time"] <= report["written"]


def test_ultimate_does_not_think_while_its_robot_is_lost(visit):
    with served("--stage", "bare", speed=5) as sim, RemoteHand(sim.hand) as hand:
        visitor = visit("--port", sim.port)
        visitor.button("Ultimate").click()
        visitor.waits_for_turn()
        hand.do("fault unplug")
        visitor.sees("#lost", "Check its cable")
        visitor.page.locator("#ultimate [data-name='ee']").click()
        visitor.sees("#headline", "Waiting for the robot")


def test_the_matchboxes_fit_a_phone_and_the_levels_have_the_screens_names(visit):
    visitor = visit(speed=8, **PHONE)
    visitor.page.select_option("#want", "An easier game")
    assert "The easiest game (random)" in visitor.page.inner_text("#player")
    visitor.chooses("One that learns", "menace")
    visitor.button("10,000").click()
    visitor.sees("#seen", "10,000 games")
    visitor.looks_at("matchboxes")
    outer, inner = (
        visitor.page.locator(part).first.bounding_box() for part in (".box", ".box table")
    )
    assert inner["x"] + inner["width"] <= outer["x"] + outer["width"] < 375 - 12
