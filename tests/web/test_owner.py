"""`oxobot web --port`: the page knows only what the robot reports."""

import math
from contextlib import contextmanager

import pytest

from oxo.table.geometry import LINK_MM
from oxobot._robot.client import fields
from oxobot._sim.remote import RemoteHand
from tests.command import run, served
from tests.web.browser import site
from tests.web.talk import talking

pytestmark = pytest.mark.slow


@contextmanager
def owned(*options, speed=10):
    with (
        served(*options, speed=speed) as sim,
        site("--port", sim.port) as running,
        talking(running.url) as talk,
        RemoteHand(sim.hand) as hand,
    ):
        yield talk, hand


def head(view):
    shoulder, elbow = map(math.radians, view["scene"]["arm"][:2])
    return [LINK_MM * (way(shoulder) + way(shoulder + elbow)) for way in (math.cos, math.sin)]


def true_head(hand):
    return [float(number) for number in fields(hand.do("look"))["head"].split(",")]


def on_the_board(view):
    tokens = view["scene"]["tokens"]
    return {token["pocket"]: token["mark"] for token in tokens if token["pocket"].isdigit()}


def test_the_page_follows_the_table_and_has_no_hand():
    with owned() as (talk, hand):
        talk.until(lambda view: view["game"]["headline"] == "Your move")
        assert "cannot" in talk.refusal("hand", "put", "1")
        hand.do("put 1")
        talk.until(lambda view: on_the_board(view) == {"1": "X", "5": "O"})
        view = talk.until(lambda view: len(view["game"]["moves"]) == 2 and view["scene"]["held"])
        assert "centre" in view["game"]["moves"][1]["reason"]
        assert "event move O 5 X...O...." in view["log"]
        talk.until(lambda view: view["scene"]["lights"].count("green") == 7)
        talk.until(lambda view: math.dist(head(view), true_head(hand)) < 4)


def test_jogging_stopping_and_going_on():
    with owned() as (talk, hand):
        talk.say("new", "classic", "lookahead", "2 passes", "human")
        talk.until(lambda view: view["scene"]["held"] and view["game"]["level"] == "2 passes")
        talk.say("jog", "elbow", "+1")  # It may be checking its aim, and this holds it still.
        talk.until(lambda view: view["game"]["need"]["resumable"])
        before = true_head(hand)
        talk.say("jog", "elbow", "+150")
        talk.until(lambda _: math.dist(before, true_head(hand)) > 10)
        talk.say("request", "stop")
        talk.until(lambda view: view["game"]["headline"] == "Stopped")
        assert "servos=off" in hand.do("look")
        talk.say("go-on", "jog")  # a click on the prompt that was shown before the stop
        assert "stopped" in talk.refusal("jog", "elbow", "+150")
        talk.say("go-on", "stopped")
        talk.until(lambda view: view["game"]["headline"] == "Your move")


def test_a_dead_sensor_shows_in_the_meters_and_to_the_doctor():
    with owned() as (talk, hand):
        hand.do("fault dead 4")
        talk.say("watch")
        talk.until(lambda view: view["readings"]["sensors"][3]["state"] == "dead")
        talk.say("doctor")
        visit = talk.until(lambda view: view["doctor"]["question"])["doctor"]
        assert [f["part"] for f in visit["findings"] if f["verdict"] == "FAULT"] == ["sensor 4"]
        talk.say("answer", "no")
        talk.until(lambda view: len(view["doctor"]["findings"]) > len(visit["findings"]))


def test_calibration_shows_its_prompt_and_its_progress():
    with owned("--uncalibrated", speed=50) as (talk, hand):
        talk.say("request", "calibrate")
        talk.until(lambda view: view["game"]["need"]["kind"] == "load")
        hand.do("load")
        talk.say("go-on", "load")
        talk.say("watch")
        talk.until(lambda view: int(view["readings"]["calibration"]["detail"] or 0) > 0)


def test_a_lost_robot_is_said_and_found_again_with_its_game():
    with owned() as (talk, hand):
        hand.do("put 1")
        talk.until(lambda view: view["game"]["board"] == "X...O....")
        hand.do("fault unplug")
        talk.until(lambda view: view["link"]["lost"])
        assert talk.refusal("request", "stop")
        hand.do("mend")
        talk.until(lambda view: not view["link"]["lost"])
        hand.do("put 2")
        talk.until(lambda view: [move["move"] for move in view["game"]["moves"]] == [*"1523"])


def test_a_bare_pico_plays_clicked_cells_and_thinks_for_ultimate():
    with owned("--stage", "bare") as (talk, _):
        talk.until(lambda view: view["game"]["headline"] == "Your move")
        talk.say("new", "classic", "lookahead", "perfect", "robot")
        board = talk.until(
            lambda view: view["game"]["moves"] and view["game"]["state"] == "your-turn"
        )["game"]["board"]
        assert "is taken" in talk.refusal("play", str(board.index("O") + 1))
        talk.say("play", str(board.index(".") + 1))
        talk.until(lambda view: sorted(on_the_board(view).values()) == [*"OOX"])
        talk.say("show", "ultimate")
        talk.until(lambda view: view["game"]["legal"])
        talk.say("new", "ultimate", "search", "gentle", "robot")
        view = talk.until(lambda view: len(view["game"]["legal"]) in (8, 9))
        assert any(line.startswith("> think O;") for line in view["log"])


def test_stop_does_not_wait_for_a_picos_search(pondering):
    with owned("--stage", "bare", "--firmware", pondering[0], speed=1) as (talk, _):
        talk.say("show", "ultimate")
        talk.until(lambda view: view["game"]["legal"])
        talk.say("new", "ultimate", "random", "", "robot")
        talk.until(lambda view: view["log"][-1].startswith("> think"))
        talk.say("request", "stop")
        talk.until(lambda view: view["table"]["state"] == "stopped" and view["game"]["moves"])


def test_a_missing_robot_is_an_error_before_any_url():
    ran = run("web", "--no-browser", "--listen", "127.0.0.1:0", "--port", "/dev/no-such-robot")
    assert ran.code == 1 and "is missing" in ran.err and not ran.out
