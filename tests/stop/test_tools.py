"""No command ends a stop unless a person has just asked it to."""

import json
import os
import pty
import subprocess
from contextlib import suppress

import pytest

import oxobot
from oxobot._care.doctor import Doctor
from oxobot._robot.requests import Requests
from oxobot._sim.remote import RemoteHand
from tests.command import OXOBOT, run, served
from tests.lockstep import port_of
from tests.rig import Rig
from tests.stop.test_stop import holds, moving


@pytest.fixture
def stopped():
    rig = moving(Rig())
    rig.hand("press")
    return rig


def in_a_terminal(*words, typed):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([*OXOBOT, *words], **streams) as process:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with suppress(OSError):
            while piece := os.read(ours, 4096):
                shown += piece
    os.close(ours)
    return process.returncode, shown.decode()


@pytest.mark.parametrize(
    ("line", "code"), [("doctor", 0), ("calibrate", 1), ("calibrate --centre", 1)]
)
def test_with_no_terminal_a_command_says_so_and_skips_the_arm(stopped, line, code):
    powered_s = stopped.table.record.powered_s
    with port_of(stopped.sim) as port:
        ran = run(*line.split(), "--port", port, stdin="y\n\n")
    assert ran.code == code and "the robot is stopped" in ran.out + ran.err
    assert stopped.table.record.powered_s == powered_s and holds(stopped)


def test_a_report_never_moves_the_arm(tmp_path):
    rig = Rig()
    with port_of(rig.sim) as port:
        assert run("report", tmp_path / "report.json", "--port", port).code == 0
    rig.wait(10)
    findings = json.loads((tmp_path / "report.json").read_text())["findings"]
    assert rig.table.record.powered_s == 0 and findings[-1]["verdict"] == "skipped"


@pytest.mark.parametrize(("typed", "state"), [("\n", "stopped"), ("y\n", "centring")])
def test_in_a_terminal_it_says_why_and_asks(stopped, typed, state):
    with port_of(stopped.sim) as port:
        _, shown = in_a_terminal("calibrate", "--centre", "--port", port, typed=typed)
    assert "says: stopped" in shown and "may move. [y/N]" in shown
    assert stopped.robot.status().state == state


def test_play_does_not_tap_for_the_person():
    with served() as sim:
        with oxobot.connect(sim.port) as robot:
            robot.request("stop")
        piped = run("play", *sim.options, stdin="1\n2\n4\n")
        with RemoteHand(sim.hand) as hand:
            assert "rack=OOOOO" in hand.do("look")
        _, shown = in_a_terminal("play", *sim.options, typed="y\n1\n2\n4\nn\n")
    assert piped.code == 1 and "the robot is stopped" in piped.err
    assert "The robot wins" in shown


def test_a_yes_does_not_end_a_stop_that_the_person_has_not_heard_of(stopped):
    def confirm(question):
        questions.append(question)
        if len(questions) == 1:
            stopped.ask("resume")
            stopped.hand("fault block")
            stopped.expect("need blocked")
        return len(questions) == 1

    questions = []
    assert Requests(stopped.robot).ask_to_go_on(confirm).kind == "blocked"
    assert "blocked" in questions[1] and holds(stopped)


@pytest.mark.parametrize(
    ("refused", "goes_on"), [("let it go on", False), ("button fitted", False), ("nothing", True)]
)
def test_doctor_asks_before_the_arm_goes_on_after_its_check_of_the_order(refused, goes_on):
    rig, questions = Rig().ready(), []
    powered_s = rig.table.record.powered_s

    def confirm(question):
        questions.append(question)
        return refused not in question

    def tell(words):
        if words == "Press the button.":
            rig.sim.hand.press()

    list(Doctor(rig.robot, confirm, tell).examine())
    rig.wait(10)
    assert (rig.table.record.powered_s > powered_s) == goes_on
    assert sum("let it go on" in question for question in questions) == (refused != "button fitted")
