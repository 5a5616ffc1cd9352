"""The exercise's counts and its verdict, against what the simulated table saw."""

import json
from collections import Counter

import pytest

from oxo.table.geometry import POCKET_NAMES
from oxobot import RequestError
from oxobot._care.exercise import last_verdict
from oxobot._care.report import about_the_robot
from oxobot._robot.requests import Requests
from oxobot._sim.remote import RemoteHand
from tests.command import run, served
from tests.examples import arguments, runs
from tests.rig import Rig

pytestmark = pytest.mark.slow


def exercised(rig, seconds=1, mishaps=()):
    """Each mishap is a control of the simulator, and comes after one more placement."""
    drops = len(rig.tokens.drops)
    rig.ask(f"exercise {seconds}")
    assert rig.robot.status().state == "exercising"
    for control in mishaps:
        rig.expect("exercise running", 60)
        rig.hand(control)
    while rig.ask("exercise") != "none":
        rig.wait(1)
    return last_verdict(Requests(rig.robot)), rig.tokens.drops[drops:]


def test_a_sound_arm_passes_and_the_counts_are_the_tables():
    rig = Rig(seed=1).ready()
    began_s = rig.table.time_s
    verdict, drops = exercised(rig, 90)
    assert verdict.passed and 90 <= verdict.seconds <= rig.table.time_s - began_s < 105
    truth = Counter(POCKET_NAMES[drop.pocket] for drop in drops if drop.seated)
    assert {each.pocket: each.placements for each in verdict.pockets} == truth
    assert len(truth) == 14 and verdict.first_try_rate == 1 and len(drops) == verdict.placements
    assert all(2 < each.seconds < 12 and 40 < each.current_ma < 400 for each in verdict.pockets)
    assert not rig.table.record.collisions
    rig.expect("new human")
    rig.play(5)
    assert rig.agrees()
    assert about_the_robot(rig.robot)["exercise"]["verdict"] == verdict.verdict


def test_tokens_that_jam_fail_it_where_they_jam():
    rig = Rig(seed=1)
    verdict, drops = exercised(rig, mishaps=["fault jam"] * 4)
    jammed = {POCKET_NAMES[drop.pocket] for drop in drops if not drop.seated}
    assert not verdict.passed and len(jammed) == 4
    assert {each.pocket for each in verdict.pockets if each.first_try_rate < 1} == jammed


def test_one_missed_lift_is_counted_and_forgiven():
    verdict, _ = exercised(Rig(seed=1), mishaps=["fault miss"])
    assert verdict.passed and sum(each.missed_lifts for each in verdict.pockets) == 1


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        ("fault unwired lift", "lift draws no current"),
        ("fault unwired elbow", "missing|not seated|taking too long"),
        ("fault dead 9", "sensor of 9"),
        ("fault wedge", "not seated"),
        ("fault block", "blocked"),
        ("fault no-power", "power"),
        ("put 2", "off 2"),
        ("press", "stopped"),
    ],
)
def test_a_fault_ends_it_with_its_cause_and_the_arm_at_rest(mishap, cause):
    rig = Rig(seed=1)
    verdict, _ = exercised(rig, 600, [mishap])
    assert not verdict.passed and verdict.seconds < 90
    assert any(words in verdict.verdict for words in cause.split("|")), verdict.verdict
    rig.rest()


def test_a_power_cut_does_not_leave_an_earlier_pass_standing():
    rig = Rig(seed=1)
    assert exercised(rig)[0].passed
    rig.rest()
    verdict, _ = exercised(rig, 60, ["power-cut"])
    assert not verdict.passed and "restarted" in verdict.verdict


def test_a_slipped_horn_is_corrected_and_named():
    rig = Rig(seed=1)
    rig.table.servos[0].slip(8)
    verdict, _ = exercised(rig)
    assert verdict.passed and "Shoulder drift" in verdict.verdict and "horn" in verdict.verdict


def test_it_is_refused_without_an_empty_board_and_a_full_rack_or_while_stopped():
    rig = Rig(seed=1)
    for control, refusal in (("take r2", "five tokens"), ("put 5", "empty board")):
        rig.hand(control)
        rig.wait(1.2)
        with pytest.raises(RequestError, match=refusal):
            rig.ask("exercise 60")
    rig = Rig(seed=1)
    rig.ask("stop")
    with pytest.raises(RequestError, match="stopped"):
        rig.ask("exercise 60")
    assert not rig.table.record.powered_s and json.loads(rig.ask("drift"))["beyond"] == ""


@runs("docs/use/care.md", sh="^oxobot exercise")
def test_the_command_gives_its_table_and_its_json(sh):
    [line] = sh
    with served(speed=100) as sim:
        ran = run(*arguments(line, sim.port))
        assert ran.code == 0 and ran.lines[-1] == "Good enough to play."
        assert [row.split()[0] for row in ran.lines[1:15]] == list(POCKET_NAMES)
        assert "at most 120" in run("exercise", "--minutes", 121, "--port", sim.port).err
        with RemoteHand(sim.hand) as hand:
            hand.do("fault wedge")
        ran = run("exercise", "--json", "--port", sim.port)
        assert ran.code == 1 and json.loads(ran.out)["passed"] is False


@runs("hardware/guide.md", sh="^oxobot exercise")
def test_the_guides_last_check(sh):
    [line] = sh
    with served(speed=300) as sim:
        assert run(*arguments(line, sim.port)).lines[-1] == "Good enough to play."
