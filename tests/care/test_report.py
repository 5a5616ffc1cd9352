import json
from itertools import pairwise
from random import Random

import pytest

from oxobot._care.doctor import Doctor
from oxobot._care.report import about_the_robot
from oxobot._robot.requests import Requests
from oxobot._sim.factory import self_calibrate
from oxobot._sim.processors.source import Flash
from oxobot._sim.remote import RemoteHand
from tests.command import run, served
from tests.rig import Rig


def history(rig):
    findings = Doctor(rig.robot, None, print).examine()
    return [f"{each.verdict} {each.text}" for each in findings if each.part == "history"]


def counts(rig):
    return Requests(rig.robot).history().counts


def test_a_normal_game_is_counted_in_the_writes_that_it_needs_anyway():
    written, flash = [], Flash()
    rig = Rig(files=flash).ready()
    write, flash.write = flash.write, lambda name, data: written.append(data) or write(name, data)
    rig.finish_game(Random(0))
    rig.expect("need clear", 60)
    rig.hand("clear")
    rig.expect("new human")
    written = [data for data in written if not data.startswith(b"oxobot interlock")]
    games = [json.loads(data.partition(b"\n")[2]) | {"counts": 0} for data in written[1:]]
    assert all(data.startswith(b"oxobot game") for data in written[1:])  # after the first X's level
    assert all(one != other for one, other in pairwise(games))
    assert max(map(len, written[1:])) <= 512  # or littlefs would erase a block for each
    rig.rest()
    rig.hand("power-cut")
    after = counts(rig)
    assert (after.games, after.resets, after.misses, after.jams) == (1, 1, {}, {})


def test_a_lost_token_and_a_blocked_arm_outlive_a_power_cut(rig):
    rig.ready().hand("take r3")
    rig.hand("put 1")
    rig.expect("need lost")
    rig.hand("gather")
    rig.hand("fault block")
    rig.expect("need blocked", 60)
    rig.hand("mend")
    rig.hand("press")
    rig.until(lambda: rig.table.servos_switched_on)
    rig.hand("power-cut")
    rig.expect("need power-cut")
    said = "\n".join(history(rig))
    assert "blocked once" in said and "went missing once" in said and "mid-move once" in said
    events = [event.split(" ", 1)[1] for event in Requests(rig.robot).history().events]
    assert events.index("need lost -") < events.index("need blocked -") < events.index("reset", 1)


def test_a_pocket_that_keeps_jamming_is_a_fault_until_the_next_calibration(rig):
    for _ in range(3):
        rig.hand("fault jam")
        rig.play(1)
        rig.hand("clear")
        rig.expect("new human")
        rig.wait(25)
    assert counts(rig).jams == {"5": 3}
    assert any(line.startswith("FAULT pocket 5 jams in 3 of ") for line in history(rig))
    assert self_calibrate(rig.sim) == "done" and counts(rig).jams == {}


def test_a_miss_is_counted_where_it_happened(rig):
    rig.hand("fault miss")
    rig.play(1)
    assert counts(rig).misses == {"r2": 1}
    assert any(line.startswith("note pocket r2 is missed in 1 of 2 tries") for line in history(rig))


def test_a_failed_calibrations_measurements_are_kept():
    rig = Rig(calibrated=False, pins={"play_deg": 12})
    assert self_calibrate(rig.sim).startswith("failed")
    rig.hand("power-cut")
    last = about_the_robot(rig.robot)["last_calibration"]
    assert "too much play" in last["outcome"] and max(last["measured"]["backlash_us"]) > 90


@pytest.mark.slow
def test_the_report_and_doctors_json(tmp_path):
    file = tmp_path / "report.json"
    with served() as sim:
        assert run("report", file, "--port", sim.port).lines == [str(file)]
        doctor = json.loads(run("doctor", "--json", "--port", sim.port).out)
        assert "exists" in run("report", file, "--port", sim.port).err
    report = json.loads(file.read_text())
    assert report["config"]["pins"]["button"] == 15 and report["calibration"]["knows_arm"]
    assert report["counts"]["games"] == doctor["faults"] == 0
    parts_checked = [finding["part"] for finding in doctor["findings"]]
    assert [f["part"] for f in report["findings"]] == [*parts_checked[:-3], "servos"]


def test_a_robot_that_does_not_answer_still_gets_a_report(tmp_path):
    ran = run("report", tmp_path / "report.json", "--port", tmp_path / "ttyACM9")
    [finding] = json.loads((tmp_path / "report.json").read_text())["findings"]
    assert ran.code == 1 and finding["part"] == "link"


@pytest.mark.parametrize(("stage", "servos"), [("sensors", "not wired"), ("arm", " mA")])
def test_the_meter_works_with_a_single_sensor(stage, servos):
    with served("--stage", stage, "--part", "sensors_wired=1", "--uncalibrated") as sim:
        empty = run("meter", "--port", sim.port).lines
        with RemoteHand(sim.hand) as hand:
            hand.do("put 1")
        full = run("meter", "--port", sim.port).lines
    assert empty[1].split()[:2] == ["1", "empty"] and full[1].count("#") > empty[1].count("#") + 5
    assert all("not wired" in line for line in full[2:15]) and servos in full[15]
