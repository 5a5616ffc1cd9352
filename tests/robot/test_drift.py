"""A table that has changed since its calibration, judged by what really happens on it."""

import json
import math
from dataclasses import replace
from random import Random

import pytest

from oxo import store
from oxo.table.geometry import POCKETS_MM, RING_MM
from oxobot._care.doctor import Doctor
from oxobot._firmware import find_firmware
from oxobot._sim.parts.ranges import draw_parts
from oxobot._sim.processors.source import Flash
from oxobot._sim.soak.game import Setup, play_at_table
from tests.rig import Rig, calibration_of


def aged(seed=0, flash=None, **changes):
    """Each change is a function of what the part was when the table was calibrated."""
    parts = draw_parts(seed)
    changed = {name: change(getattr(parts, name)) for name, change in changes.items()}
    flash = flash or Flash({"calibration": calibration_of(seed)})
    return Rig(seed=seed, parts=replace(parts, **changed), files=flash)


def plus(*by):
    return lambda values: tuple(value + by[n % len(by)] for n, value in enumerate(values))


def times(factor):
    return lambda values: tuple(value * factor for value in values)


def findings(rig):
    visit = Doctor(rig.robot, None, lambda text: None).examine(may_move_arm=False)
    return {finding.part: finding for finding in visit}


def needs_in(rig):
    return [e for e in json.loads(rig.ask("history"))["events"] if "need" in e and "clear" not in e]


@pytest.mark.parametrize(
    "changes",
    [
        {"horn_deg": plus(2, 2, 0)},
        {"horn_deg": plus(3, -3, 0)},
        {"play_deg": plus(2)},
        {"sensor_gain": times(0.78)},
        {"sensor_gain": times(0.65)},
        {"crosstalk": lambda share: share + 0.09},
        {"flicker": lambda share: 0.3, "room_v": lambda volts: 0.4},
    ],
    ids=lambda changes: ",".join(changes),
)
@pytest.mark.parametrize("seed", [0, 1])
def test_an_honest_game_is_played_with_no_need(seed, changes):
    rig = aged(seed, **changes)
    rig.finish_game(Random(seed))
    assert rig.robot.status().stage == "arm" and not rig.table.record.collisions
    assert all(drop.seated for drop in rig.tokens.drops) and not needs_in(rig)


@pytest.mark.parametrize("faults", [False, True])
def test_an_aim_that_is_off_only_at_the_far_pockets_is_found(faults):
    """This table's aim is good at 6 and 4 mm off at 7, whose sensor has also faded by 30%."""
    setup = Setup(faults, find_firmware(), drift=True)
    [game] = play_at_table(setup, range(6_100_600, 6_100_601))
    assert not game.failures()


def test_a_held_token_is_not_pulled_against_the_ring_while_a_check_pauses():
    """Against the ring it is held weakly, and the jerk of returning power can shake it off."""
    rig, lifts_mm = Rig(), []

    def watch():
        if rig.tokens.held and not rig.table.servos_switched_on:
            lifts_mm.append(rig.table.lift_mm)

    rig.sim.on_step = watch
    rig.ready()
    assert max(lifts_mm) < RING_MM + 1


@pytest.mark.parametrize(("joint", "by_deg"), [(0, 5), (0, -9), (1, 7), (1, -12)])
def test_a_slipped_horn_is_found_in_half_a_minute_and_doctor_measures_it(rig, joint, by_deg):
    rig.ready().hand("put 1")
    rig.expect("move O 5")
    rig.rest()
    rig.table.servos[joint].slip(by_deg)
    rig.hand("put 2")
    rig.expect("aim checking")
    began_s = rig.table.time_s
    assert rig.expect("aim ", 30).startswith("aim found")
    assert rig.table.time_s - began_s < 30 and rig.expect("move O") == "move O 3 XXO.O...."
    assert math.dist(rig.table.head, POCKETS_MM[2]) < 3
    rig.rest()
    assert not needs_in(rig)
    assert json.loads(rig.ask("drift"))["arm"][joint][0] == pytest.approx(-by_deg, abs=1.5)
    found = findings(rig)[("shoulder drift", "elbow drift")[joint]]
    assert found.verdict == ("note" if abs(by_deg) > 6 else "ok")


def test_corrections_are_stored_apart_and_hold_for_their_calibration_alone():
    flash = Flash({"calibration": calibration_of(0)})
    aged(flash=flash, horn_deg=plus(3, 0, 0)).play(1)
    stored = store.unpack("calibration", flash.files["calibration"])
    assert stored["centre_us"] == store.unpack("calibration", calibration_of(0))["centre_us"]
    assert json.loads(aged(flash=flash).ask("drift"))["arm"][0][0] == pytest.approx(-3, abs=1)
    flash.files["calibration"] = calibration_of(1)
    assert json.loads(aged(1, flash).ask("drift"))["arm"][0][0] == 0


def test_a_joint_beyond_its_limit_is_named():
    flash = Flash({"calibration": calibration_of(0)})
    record = json.loads(aged(flash=flash).ask("drift")) | {"arm": [[0, 0, 0], [-24, 0, 0]]}
    flash.files["drift"] = store.pack("drift", record)
    rig = aged(flash=flash, horn_deg=plus(0, 27, 0))
    rig.hand("put 1")
    assert "elbow has drifted too far" in rig.expect("need misaligned", 70)
    rig.hand("power-cut")
    assert findings(rig)["elbow drift"].verdict == "FAULT"


def test_sensors_beyond_the_limit_say_to_calibrate():
    rig = aged(sensor_gain=times(0.45))
    rig.robot.new_game()
    assert "calibrate" in rig.expect("need drifted")
    found = findings(rig)
    assert [part for part in found if found[part].verdict == "FAULT"] == ["level drift"]
    assert found["sensor r1"].verdict == "skipped"


@pytest.mark.parametrize("mishap", ["hover 5", "fault sun 5", "fault wedge"])
def test_a_hand_the_sun_and_a_jam_teach_it_nothing(rig, mishap):
    rig.ready().hand(mishap)
    if "wedge" in mishap:
        rig.hand("put 1")
    rig.wait(120)
    drift = json.loads(rig.ask("drift"))
    assert max(map(abs, drift["signal"] + drift["empty"])) <= 3


@pytest.mark.parametrize("fault", ["dead", "stuck"])
def test_a_sensor_that_fails_under_a_token_does_not_spoil_its_empty_level(rig, fault):
    rig.ready().hand(f"fault {fault} r4")
    rig.expect("need dead-sensor r4")
    rig.wait(5)
    rig.hand("mend")
    rig.expect("need none")
    assert json.loads(rig.ask("drift"))["empty"][-2] in (None, 0)


def test_its_own_token_and_a_dusty_pocket_do_not_pass_for_a_hand_for_ever():
    rig = aged().ready()
    rig.hand("put 1")
    rig.until(lambda: math.dist(rig.table.head, POCKETS_MM[4]) < 9)
    rig.hand("press")
    optics = rig.table.optics
    dusty = plus(*[0] * 8, 0.16 / optics._parts.crosstalk, *[0] * 5)(optics._parts.crosstalk_scale)
    optics._parts = replace(optics._parts, crosstalk_scale=dusty)
    optics.move_hand(None)
    rig.ask("resume")
    rig.expect("need hand 5,9")
    powered_s = rig.table.record.powered_s
    rig.expect("need unseated 5", 15)
    assert rig.table.record.powered_s == powered_s


def test_it_measures_how_far_the_sensors_have_faded():
    drift = json.loads(aged(sensor_gain=times(0.78)).ready().ask("drift"))
    assert drift["signal"][-4:] == pytest.approx([-22] * 4, abs=3)


def test_an_arm_held_a_little_short_of_its_goal_is_a_stall(rig):
    rig.ready().hand("put 1")
    rig.until(lambda: math.dist(rig.table.head, POCKETS_MM[4]) < 8)
    for servo in rig.table.servos[:2]:
        servo.blocked = True
    rig.expect("need blocked", 1.5)


def test_an_unplugged_lift_is_named_before_the_plunger_sweeps_the_rack(rig):
    rig.play(1)
    rig.hand("put 2")
    rig.until(lambda: rig.table.lift_mm < 0)
    rig.hand("fault unwired lift")
    assert "lift draws no current" in rig.expect("need misaligned")
    assert not rig.table.record.collisions
