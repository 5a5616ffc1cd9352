"""Cheats and faults on the simulated table, and their cures, in Chromium."""

import pytest

from tests.web.browser import also_in_a_tab

pytestmark = pytest.mark.slow

CURE_ALL_BUT_MISSING = """() => latest.textContent.includes("keeps missing")
    || document.querySelector("#news .cure:not([hidden])")?.click()"""
CURE_ALL_BUT_PLACE = CURE_ALL_BUT_MISSING.replace("keeps missing", "where the light blinks")


@also_in_a_tab
def test_a_cheat_is_named_and_the_game_goes_on_once_it_is_undone(visit):
    visitor = visit()
    visitor.plays("1")
    visitor.waits_for_turn(2)
    visitor.page.get_by_label("Show each cell's verdict").check()
    visitor.page.wait_for_selector("#table .verdict")
    visitor.drags("5", "9")
    visitor.sees("#latest", "A token was moved from 5 to 9: put it back")
    visitor.sees("#headline", "The robot needs you")
    visitor.page.wait_for_selector("#table .verdict", state="detached")
    visitor.pocket("9").click()
    visitor.pocket("5").click()
    visitor.waits_for_turn(2)
    visitor.drags("1", "5")
    visitor.has_it_done("The wrong side's token")
    visitor.button("Cell 1: X").wait_for()
    visitor.plays("9", after=2)
    visitor.waits_for_turn(4)


def test_of_two_tokens_at_once_the_later_is_taken_back(visit):
    visitor = visit()
    visitor.waits_for_turn()
    visitor.page.keyboard.type("92")
    visitor.has_it_done("take back")
    visitor.waits_for_turn(2)
    visitor.sees("#moves li:first-child", "X 9")
    visitor.button("Cell 2: empty").wait_for()


@also_in_a_tab
def test_a_jam_looks_like_one_and_a_power_cut_during_it_loses_nothing(visit):
    visitor = visit()
    visitor.waits_for_turn()
    visitor.injects("wedge")
    visitor.pocket("1").click()
    visitor.sees("#latest", "not seated in 5")
    visitor.button("Cell 5: O, jammed").wait_for()
    visitor.sees("#injected", "No fault is at work")
    visitor.button("Cut the power").click()
    visitor.has_it_done("The power was cut")
    visitor.waits_for_turn(2)
    visitor.button("Cell 5: O").wait_for()
    visitor.button("Cell 1: X").wait_for()


def test_a_dropped_token_can_be_dragged(visit):
    def jog(*buttons):
        visitor.panel("Workshop")
        visitor.page.select_option("#step", "150")
        for button in buttons:
            visitor.button(button).click()
            visitor.sees("#headline", "Jogging")

    visitor = visit()
    visitor.waits_for_turn()
    visitor.waits_for_arm()
    jog(*["Shoulder −"] * 6)  # 79 mm from any funnel, and it falls within 30 mm
    visitor.waits_for_arm()
    visitor.injects("drop")
    jog(*["Shoulder +"] * 2)
    visitor.button("A loose O").wait_for()
    visitor.page.click("#prompt .resume")
    visitor.pocket("1").click()
    visitor.sees("#latest", "A token of mine is missing")
    visitor.looks_at("loose")
    empty = visitor.page.locator("[aria-label^=Rack][aria-label$=empty]").first
    visitor.button("A loose O").drag_to(empty)
    visitor.button("A loose O").wait_for(state="detached")
    visitor.waits_for_turn(2)


def test_an_arm_that_has_given_up_says_why_and_plays_again_once_mended(visit):
    visitor, fault = visit(speed=10), "unwired shoulder"
    visitor.waits_for_turn()
    visitor.injects(*fault.split())
    visitor.pocket("1").click()
    while "keeps missing" not in (said := visitor.page.inner_text("#news")):
        visitor.page.evaluate(CURE_ALL_BUT_MISSING)
        visitor.page.wait_for_timeout(300)
    assert "calibrate" in said and "oxobot" not in said
    visitor.button("Go on").click()
    visitor.sees("#idle-arm", "rests until it is mended")
    visitor.sees("#injected", fault)
    visitor.looks_at("idle-arm")
    visitor.button("Mend everything").click()
    visitor.sees("#injected", "No fault is at work")
    # The crippled arm may have left its token in another cell, and the robot then asks for it back.
    has_moved = "headline.textContent == 'Your move'"
    visitor.page.wait_for_function(f"() => (({CURE_ALL_BUT_PLACE})(), {has_moved})")
    visitor.waits_for_turn(2)
    visitor.button("Cell 5: O").wait_for()
    assert visitor.page.is_hidden("#idle-arm")
