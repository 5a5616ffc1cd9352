import math
from itertools import product

import pytest

from oxo.table.geometry import BASE_RADIUS_MM, HEAD_RADIUS_MM
from oxobot._robot.client import fields
from oxobot._sim.factory import self_calibrate, simulate
from oxobot._sim.parts.ranges import draw_parts
from oxobot._sim.processors.source import Flash
from oxobot._sim.stage import Stage
from oxobot._sim.table import Table
from tests.calibration.accuracy import trial, worst_pocket_mm
from tests.rig import Rig


def begin(rig):
    rig.ask("calibrate")
    rig.expect("need load")
    rig.hand("load")


@pytest.mark.slow
@pytest.mark.parametrize(("horn", "gain", "way"), [*product((-12, 12), (0.9, 1.3), (-1, 1))])
def test_the_worst_servos_are_found_without_nearing_the_base(horn, gain, way):
    flash, reaches = Flash(), []
    parts = draw_parts(1, {"horn_deg": horn, "gain": gain, "curve": 1, "way": way})
    sim = simulate(1, files=flash, calibrated=False, parts=parts)
    table = sim.table
    table.watchers.append(lambda: reaches.append(math.hypot(*table.head)))
    outcome = self_calibrate(sim)
    assert min(reaches) > BASE_RADIUS_MM + HEAD_RADIUS_MM + 4 and table.record.collisions == []
    if gain < 1 and horn * way < 0:  # the shoulder's pulses then run out
        assert outcome == "done" or "fit its horn nearer the centre" in outcome
    else:
        assert outcome == "done" and worst_pocket_mm(table, flash) < 2.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ({"plugs": "shoulder-elbow"}, "shoulder's and the elbow's plugs are swapped"),
        ({"plugs": "shoulder-lift"}, "the lift's plug is swapped"),
        ({"plugs": "elbow-lift"}, "the lift's plug is swapped"),
        ({"play_deg": 8}, "too much play"),
        ({"band_mnm": 50}, "a tight lead"),
        ({"o_brightness": 0.2}, "too dim"),
        ({"crosstalk": 0.3}, "blacken"),
    ],
    ids=str,
)
def test_a_bad_build_is_refused_with_its_true_cause(pins, cause):
    for seed in range(2):
        result = trial(seed, **pins)
        assert cause in result.outcome and result.record is None


@pytest.mark.slow
@pytest.mark.parametrize("seed", [305_001, 305_013])
@pytest.mark.parametrize("wait_s", [0.1, 0.23, 0.5, 1])
def test_a_bright_flickering_lamp_does_not_mislead_the_first_search(seed, wait_s):
    sim = simulate(seed, calibrated=False)
    sim.run(wait_s)
    assert self_calibrate(sim) == "done"


def test_it_reports_the_gains_and_the_play_that_the_table_really_has():
    pins = {"gain": 1.25, "play_deg": 3, "dead_band_deg": 0.1, "full_drive_deg": 1}
    said = fields(Rig(pins=pins).ask("accuracy"))
    assert [float(gain) for gain in said["gain"].split(",")] == pytest.approx([1.25] * 2, abs=0.04)
    assert [float(play) for play in said["play_deg"].split(",")] == pytest.approx([3] * 2, abs=1.3)
    assert float(said["landing_mm"]) < 2.5


def test_it_shows_that_it_is_working_from_the_first_second():
    rig, green = Rig(), []
    rig.wait(1)
    rig.ask("calibrate")
    rig.wait(0.2)
    rig.sim.on_step = lambda: green.extend(g for r, g, b in rig.table.lights if g and not r + b)
    rig.expect("need load")
    rig.hand("load")
    rig.hand("press")
    rig.wait(25)
    assert rig.lit() == (set(), {1})
    rig.wait(25)
    assert not green


def test_one_tables_calibration_does_not_fit_another():
    flash = Flash()
    simulate(1, files=flash)
    assert worst_pocket_mm(Table(2), flash) > 10


def test_a_new_robot_keeps_its_arm_still_until_the_button_alone_has_calibrated_it():
    rig = Rig(seed=3, calibrated=False)
    rig.wait(1)
    rig.hand("put 1")
    rig.expect("need place 5")
    assert rig.table.record.powered_s == 0
    rig.hand("press 5.5")
    rig.expect("need load")
    rig.hand("load")
    rig.hand("press")
    rig.expect("calibration done", 240)
    rig.hand("gather")
    rig.expect("new human")
    rig.hand("power-cut")
    rig.play(9)
    assert rig.board == "....O...X" and rig.table.record.collisions == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        ("fault dead 4", "sensor 4 does not see the token"),
        ("fault sun r1", "sensor r1 is saturated"),
        ("fault unwired elbow", "elbow servo draws no current"),
        ("fault block", "blocked"),
        ("fault glue", "does not come off"),
        ("fault drop", "fell"),
        ("put 3 o", "pocket 3 is not empty|still tokens in 3"),
    ],
)
def test_a_failure_names_its_cause_and_keeps_the_last_good_calibration(mishap, cause):
    flash = Flash()
    rig = Rig(files=flash)
    good = flash.files["calibration"]
    begin(rig)
    rig.hand(mishap)
    rig.hand("press")
    report = rig.expect("calibration failed", 240)
    assert any(words in report for words in cause.split("|")), report
    assert flash.files["calibration"] == good and not rig.table.servos_switched_on
    for control in ("mend", "clear", "gather", "press"):
        rig.hand(control)
    rig.rest()
    rig.play(1)
    assert rig.board == "X...O...."


def test_it_will_not_sweep_over_a_full_rack():
    rig = Rig()
    rig.ask("calibrate")
    rig.expect("need load")
    rig.hand("press")
    assert "still tokens in r1, r2" in rig.expect("calibration failed")


@pytest.mark.parametrize(
    ("control", "cause"),
    [("press", "stopped"), ("hover 2", "over the table"), ("fault no-power", "lost their power")],
)
def test_an_interruption_is_named_too(control, cause):
    rig = Rig()
    begin(rig)
    rig.hand("press")
    rig.wait(12)
    rig.hand(control)
    assert cause in rig.expect("calibration failed")
    assert rig.ask("calibration").startswith("stored=arm failed")


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [25, 60, 110])
def test_it_stops_soon_after_its_token_falls(seconds):
    rig = Rig()
    begin(rig)
    rig.hand("press")
    rig.wait(seconds)
    rig.hand("fault drop")
    assert "fell" in rig.expect("calibration failed", 60)
    assert rig.table.time_s < rig.tokens.drops[-1].time_s + 20


def test_without_an_arm_it_learns_the_levels_and_then_notices_a_dead_sensor():
    rig = Rig(stage=Stage.SENSORS)
    rig.ask("calibrate")
    rig.expect("need empty")
    rig.hand("press")
    rig.expect("need fill")
    for cell in range(1, 10):
        rig.hand(f"put {cell}")
    rig.hand("press")
    rig.expect("calibration done")
    rig.hand("clear")
    rig.hand("fault dead 8")
    rig.expect("need dead-sensor 8")
