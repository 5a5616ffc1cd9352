"""Tending a robot, and losing it or the server, in Chromium."""

import json
import re

import pytest

from oxobot._sim.remote import RemoteHand
from tests.command import served
from tests.rig import altered_firmware
from tests.web.browser import PHONE, Visitor, also_in_a_tab, site

pytestmark = pytest.mark.slow

SAY_NO_UNTIL_DONE = """() => {
    document.querySelector("[data-say='answer|no']:not([hidden])")?.click();
    return !report.hidden;
}"""
DO_IT_UNTIL_DONE = """() => {
    document.querySelector("#prompt:not([hidden]) .cure:not([hidden])")?.click();
    return calibration.innerText.startsWith("Done");
}"""


@also_in_a_tab
def test_teaching_has_each_prompt_beside_its_buttons_on_a_phone_under_another_game(visit):
    visitor = visit(speed=25, **PHONE)
    visitor.button("Ultimate").click()
    visitor.panel("Workshop")
    visitor.sees("#calibration", re.compile(r"The arm repeats to \d\.\d mm"))
    visitor.button("Teach by jogging").click()
    visitor.sees("#calibration", "waiting for you")
    boxes = [visitor.page.locator(part).bounding_box() for part in ("#calibration", "#prompt")]
    assert boxes[1]["y"] + boxes[1]["height"] - boxes[0]["y"] < 500
    visitor.has_it_done("Empty every pocket", "#prompt")
    for place in range(1, 7):
        visitor.sees("#prompt", f"Place {place} of 6: jog the ")
        visitor.has_it_done("Go on", "#prompt")
    visitor.sees("#calibration", "Done. The arm and the sensors are calibrated.")


@also_in_a_tab
def test_an_exercise_shows_its_progress_and_then_its_result(visit):
    visitor = visit(speed=25, **PHONE)
    visitor.panel("Workshop")
    visitor.sees("#counters", "Games played")
    visitor.button("Exercise the arm").click()
    visitor.sees("#exercise-verdict", re.compile(r"Exercising: \d+%"))
    visitor.sees("#exercise-verdict", "Good enough to play.")
    assert visitor.page.locator("#exercise tbody tr").count() == 14
    visitor.page.locator("#exercise").scroll_into_view_if_needed()
    visitor.looks_at("exercise")


def test_the_counters_and_the_report_are_the_robots_and_go_stale_when_it_is_lost(visit):
    with served(speed=5) as sim, RemoteHand(sim.hand) as hand:
        visitor = visit("--port", sim.port)
        visitor.panel("Workshop")
        hand.do("fault jam")
        hand.do("put 1")
        visitor.sees("#counters", re.compile(r"Jams\s+1: 1 at 5"))
        visitor.sees("#power", "servo supply")
        visitor.button("Check the robot").click()
        visitor.sees("#findings", "smooth its funnel, and press “Calibrate” in the Workshop")
        visitor.sees("#note", "Is the button fitted?")
        visitor.page.wait_for_function(SAY_NO_UNTIL_DONE, polling=300)
        with visitor.page.expect_download() as download:
            visitor.button("Download a report").click()
        report = json.loads(download.value.path().read_text())
        assert report["format"] == "oxobot-report" and report["counts"]["jams"] == {"5": 1}
        assert len(report["findings"]) == visitor.page.locator("#findings li").count()
        assert "`" not in visitor.page.inner_text("#findings")
        assert visitor.page.locator(".stale").count() == 0
        hand.do("fault unplug")
        visitor.sees("#lost", "Check its cable")
        visitor.sees("#stale", re.compile(r"Not live: last read on .*\d"))
        visitor.sees("#checked", re.compile(r"on .*\d.*before the robot was lost"))
        visitor.sees("#headline", "Waiting for the robot")
        visitor.looks_at("lost")
        assert visitor.page.inner_text("#power") == ""
        assert visitor.page.locator("#sensors.stale, #findings.stale").count() == 2
        hand.do("mend")
        visitor.sees("#power", "servo supply")
        assert visitor.page.locator("#sensors.stale, #findings.stale").count() == 1


@also_in_a_tab
def test_a_lost_simulated_robot_is_cured_on_the_page(visit):
    visitor = visit()
    visitor.injects("unplug")
    visitor.sees("#lost", "The simulated robot does not answer")
    assert "plug" not in visitor.page.inner_text("#lost")
    visitor.page.click("#replug")
    visitor.sees("#link", "Simulated")
    visitor.plays("1")
    visitor.waits_for_turn(2)


def test_a_restarted_server_says_so_and_has_the_curve(browser):
    def curve():
        visitor.button("Hexapawn").click()
        visitor.sees("#seen", "100 games")
        return visitor.page.inner_html("#curve")

    with site() as first:
        visitor = Visitor(browser, first.url)
        visitor.button("Hexapawn").click()
        visitor.button("100").click()
        before = curve()
        assert visitor.page.is_hidden("#restarted")
    visitor.sees("#lost", "The server is not answering")
    with site(listen=first.address):
        visitor.sees("#restarted", "The server was restarted, so every game began anew")
        visitor.looks_at("restarted")
        visitor.page.wait_for_selector("#learning", state="hidden")
        assert curve() == before
        visitor.page.close()
    assert all(re.search("WebSocket|ERR_CONN", each) for each in visitor.complaints)


def test_a_phone_with_the_old_token_is_told_so(browser):
    with site(listen="0.0.0.0:0") as first:
        visitor = Visitor(browser, first.url, **PHONE)
        visitor.waits_for_turn()
    with site(listen=first.address.replace("127.0.0.1", "0.0.0.0")):
        visitor.sees("#lost", "The server has a new token each time it starts")
        visitor.page.close()


def test_a_robots_words_stay_text(visit, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    altered_firmware(tmp_path / "mine", ("robot/need_words.py", "stopped: wait", f"{markup} wait"))
    with served("--firmware", tmp_path / "mine", "--uncalibrated", speed=5) as sim:
        visitor = visit("--port", sim.port)
        visitor.sees("#hint", "real table")
        visitor.sees("#idle-arm", "not used until it is calibrated")
        visitor.button("Stop").click()
        visitor.sees("#latest", markup)
        visitor.panel("Workshop")
        for part in ("#log", "#prompt"):
            visitor.sees(part, markup)
        assert visitor.page.locator("main img").count() == 0


def answers(visitor, *pairs):
    for question, answer in pairs:
        visitor.sees("#note", question)
        visitor.button(answer).click()


def test_the_lights_stage_is_rehearsed_with_lights_to_see_and_a_button_to_press(visit):
    visitor = visit("--stage", "lights", speed=1)
    visitor.panel("Workshop")
    assert visitor.page.is_hidden("#arm")
    visitor.button("Check the robot").click()
    visitor.sees("#note", "Press the button.")
    visitor.pocket("button").click()
    answers(visitor, ("Does the screen show text?", "Yes"))
    visitor.sees("#note", "far and middle rows")
    visitor.page.wait_for_function(
        "() => document.querySelectorAll('#table .light.white').length == 6"
    )
    visitor.looks_at("stage-lights")
    answers(visitor, *((words, "Yes") for words in ("rows", "columns", "red", "green")))
    visitor.sees("#note", "No fault found.")


@pytest.mark.parametrize("stage", ["sensors", "arm"])
def test_a_later_stage_starts_as_it_was_built_and_is_calibrated_in_the_workshop(visit, stage):
    visitor = visit("--stage", stage, speed=25)
    visitor.panel("Workshop")
    visitor.sees("#calibration", "Not calibrated")
    visitor.looks_at(f"stage-{stage}")
    visitor.button("Calibrate").click()
    visitor.page.wait_for_function(DO_IT_UNTIL_DONE, polling=1000)
    visitor.sees("#calibration", "are calibrated")
