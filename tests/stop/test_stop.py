"""The rules of docs/reference/stop.md, one case at a time."""

from random import Random

import pytest

from oxo.store import pack
from oxobot import RequestError
from oxobot._robot import records
from oxobot._robot.requests import Requests
from oxobot._sim.processors.source import Flash
from oxobot._sim.stage import Stage
from tests.config.builds import built
from tests.rig import Rig, altered_firmware, calibration_of

SLOW_HOOK = """
import time
from machine import Pin

heard = []


def on_event(kind, text):
    assert not Pin(5).value(), "the servos have power"
    heard.append(kind)
    time.sleep(2)
"""


def moving(rig):
    rig.play(1)
    rig.hand("put 2")
    rig.until(lambda: rig.table.servos_switched_on)
    return rig


def holds(rig, seconds=10):
    powered_s = rig.table.record.powered_s
    rig.wait(seconds)
    return rig.table.record.powered_s == powered_s and rig.robot.status().state == "stopped"


def taps_and_goes_on(rig, board="XXO.O...."):
    rig.wait(1.1)
    rig.hand("press")
    rig.until(lambda: rig.robot.status().board == board, 60)
    return rig.board == board


@pytest.fixture
def stopped():
    rig = moving(Rig(files=Flash()))
    rig.hand("press")
    return rig


def with_a_slow_hook(folder):
    firmware = altered_firmware(folder / "f")
    (firmware.package / "hooks.py").write_text(SLOW_HOOK)
    return Rig(firmware=firmware, files=Flash({"calibration": calibration_of(0)}))


@pytest.mark.parametrize("times", range(1, 10))
def test_hammering_the_button_never_restarts_the_arm(times):
    rig = moving(Rig())
    rig.hand(f"tap {times}")
    assert holds(rig) and taps_and_goes_on(rig)


@pytest.mark.parametrize(
    ("before_s", "tap_s", "after_s", "goes_on"),
    [(1.1, 0.1, 0.6, True), (0.9, 0.1, 0.6, False), (1.1, 0.1, 0.4, False), (1.1, 1, 0.6, False)],
)
def test_only_a_lone_tap_ends_a_stop(stopped, before_s, tap_s, after_s, goes_on):
    table = stopped.table
    for down, seconds in ((True, 0.1), (False, before_s), (True, tap_s), (False, after_s)):
        table.button_down = down
        stopped.wait(seconds)
    if goes_on:
        stopped.expect("move O 3")
    else:
        stopped.hand("press")
        assert holds(stopped)


def test_noise_on_the_buttons_wire_stops_the_arm_and_never_starts_it():
    rig = moving(Rig())
    for _ in range(2):
        rig.table.button_down = True
        rig.table.button_down = False
        rig.wait(0.06)
        assert holds(rig)


def test_a_stop_that_comes_after_a_tap_outranks_it(stopped):
    stopped.wait(2)
    stopped.hand("press")
    stopped.ask("stop")
    assert holds(stopped)


@pytest.mark.parametrize(
    "line", ["servos test", "servos centre", "calibrate", "calibrate teach", "jog elbow 5"]
)
def test_a_request_that_would_move_the_arm_is_refused(stopped, line):
    with pytest.raises(RequestError, match=r"^stopped: "):
        stopped.ask(line)
    assert holds(stopped) and taps_and_goes_on(stopped)


def test_a_long_hold_starts_no_calibration_and_a_new_game_waits(stopped):
    stopped.wait(2)
    stopped.hand("press 6")
    stopped.robot.new_game("robot")
    with pytest.raises(RequestError, match=r"^stopped: "):
        stopped.ask("answer stopped")
    assert holds(stopped)
    stopped.ask("resume")
    stopped.expect("need clear", 60)


def backup_and_restore(rig):
    backup, _ = records.fetch(rig.robot)
    assert "interlock" not in backup
    records.send(rig.robot, backup)


UPHEAVALS = {
    "a power cut": lambda rig: rig.hand("power-cut"),
    "a restore": backup_and_restore,
    "restore none": lambda rig: records.send(rig.robot, {}),
    "a config": lambda rig: Requests(rig.robot).store_config(built(lights={"brightness": 50})),
}


@pytest.mark.parametrize("upheaval", UPHEAVALS)
@pytest.mark.parametrize("cause", ["stopped", "blocked"])
def test_a_stop_and_its_cause_outlive(upheaval, cause):
    rig = Rig(files=Flash()).ready()
    rig.hand("put 1")
    rig.expect("move O")
    rig.hand("fault block" if cause == "blocked" else "press")
    rig.expect(f"need {cause}")
    rig.hand("put 7")
    UPHEAVALS[upheaval](rig)
    assert holds(rig) and rig.ask("need").startswith(cause)


@pytest.mark.parametrize("upheaval", ["a power cut", "a restore", "a config"])
def test_at_rest_none_of_these_is_a_stop(upheaval):
    rig = Rig(files=Flash())
    rig.play(1)
    UPHEAVALS[upheaval](rig)
    rig.play(2)
    assert rig.board == "XXO.O...."


@pytest.mark.parametrize("line", ["new", "servos centre", "calibrate", "jog elbow 50"])
def test_a_power_cut_in_any_work_of_the_arm_is_a_stop(line):
    rig = Rig()
    rig.ask(line)
    rig.until(lambda: rig.table.servos_switched_on)
    for _ in range(2):
        rig.hand("power-cut")
        assert holds(rig) and rig.ask("need").startswith("power-cut")
    assert Requests(rig.robot).history().counts.cuts == 1


@pytest.mark.parametrize("delay_s", [0, 0.04, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9])
@pytest.mark.parametrize("awake", [False, True])
def test_a_press_is_a_stop_from_the_moment_that_a_token_lands(delay_s, awake):
    rig = Rig().ready() if awake else Rig()
    rig.wait(1)
    rig.sim.hand.put(1, "X")
    rig.until(lambda: "X" in rig.board)
    rig.wait(delay_s)
    rig.hand("press 0.05")
    assert holds(rig)


def test_a_press_is_a_stop_while_the_arm_waits_to_tidy_up(rig):
    for cell in (1, 2, 4):
        rig.play(cell)
    rig.hand("press")
    assert holds(rig)


def test_with_no_arm_a_press_is_never_a_stop():
    rig, rng = Rig(stage=Stage.SENSORS), Random(0)
    rig.hand("put 1")
    rig.hand("press")
    rig.ask("calibrate")
    for _ in range(30):
        rig.hand(f"press {rng.uniform(0.05, 1):.2f}")
        assert rig.robot.status().state != "stopped"


@pytest.mark.parametrize(
    "record",
    [b"", b"oxobot interlock 1 0\n{}", pack("interlock", {"state": "?"}), pack("interlock", [])],
)
def test_it_starts_stopped_if_its_record_cannot_be_read(record):
    rig = Rig(files=Flash({"interlock": record}))
    rig.hand("put 1")
    assert holds(rig) and taps_and_goes_on(rig, "X...O....")


def test_it_starts_stopped_if_the_store_cannot_be_written():
    def refuse(name, data):
        raise OSError(28)

    rig = Rig(files=(flash := Flash()))
    rig.play(1)
    flash.write = refuse
    rig.hand("power-cut")
    rig.hand("put 2")
    assert holds(rig) and taps_and_goes_on(rig)


def test_a_stop_in_version_1_of_its_record_opens():
    stored = b'oxobot interlock 1 45f581dc\n{"state": "blocked"}'
    assert Rig(files=Flash({"interlock": stored})).ask("need").startswith("blocked")


def test_a_move_that_an_older_firmware_left_unfinished_is_a_stop():
    rig = moving(Rig(files=(flash := Flash())))
    del flash.files["interlock"]
    rig.hand("power-cut")
    assert holds(rig) and taps_and_goes_on(rig)


def test_new_pins_are_proved_by_hammering_but_the_arm_stays_stopped():
    rig = Rig()
    Requests(rig.robot).store_config(built(pins={"pixels": 18}))
    rig.hand("put 1")
    rig.hand("tap 3")
    assert holds(rig)
    rig.ask("resume")
    rig.expect("move O 5")


@pytest.mark.parametrize("taps", range(2, 7))
def test_hammering_through_a_power_cut_ends_no_stop(rig, taps):
    rig.ask("stop")
    rig.hand("put 1")
    for tap in range(taps):
        rig.table.after(0.3 * tap, lambda: setattr(rig.table, "button_down", True))
        rig.table.after(0.3 * tap + 0.1, lambda: setattr(rig.table, "button_down", False))
    rig.hand("power-cut")
    assert holds(rig)


@pytest.mark.parametrize("failure", ["misaligned", "calibration-failed"])
def test_a_failure_is_not_a_stop(failure):
    rig = Rig()
    if failure == "misaligned":
        rig.hand("fault unwired lift")
        rig.hand("put 1")
    else:
        rig.hand("fault unwired elbow")
        rig.ask("calibrate")
        rig.expect("need load")
        rig.ask("answer load")
    rig.expect(f"need {failure}", 90)
    assert rig.robot.status().state != "stopped"
    rig.ask("calibrate")
    rig.expect("need load")


def test_a_slow_hook_hears_every_event_in_order_and_never_with_the_power_on(tmp_path):
    rig = with_a_slow_hook(tmp_path)
    for cell in (1, 2, 4):
        rig.play(cell)
    rig.wait(60)
    said = [event.kind for event in rig.robot.events(1)]
    hooks = rig.sim.processor._loop.step.__globals__["hooks"]
    assert "over" in said and hooks.heard == said


@pytest.mark.parametrize("control", ["press", "tap 2", "tap 4"])
def test_a_press_is_not_lost_or_misread_while_a_hook_sleeps(tmp_path, control):
    rig = with_a_slow_hook(tmp_path)
    rig.hand("put 1")
    rig.table.after(1, lambda: rig.sim.hand.tap(1 if control == "press" else int(control[-1])))
    assert holds(rig, 15) and taps_and_goes_on(rig, "X...O....")


@pytest.mark.parametrize("seed", [5, 6, 7, 8])
def test_an_arm_that_gets_nowhere_asks_for_help_and_comes_to_rest(seed):
    rig = Rig(seed=seed)
    rig.hand("put 1")
    rig.until(lambda: "O" in rig.board)
    rig.wait(2.2)
    rig.hand("fault unwired lift")
    began_s = rig.table.record.powered_s
    rig.hand("put 2")
    rig.wait(120)
    assert rig.ask("need") != "none" and rig.table.record.powered_s < began_s + 60
    rested_s = rig.table.record.powered_s
    rig.wait(120)
    assert rig.table.record.powered_s == rested_s


@pytest.mark.parametrize(
    ("trouble", "cure"), [("hover 7", "leave"), ("fault no-power", "mend"), ("put 9", "take 9")]
)
def test_a_press_is_a_stop_while_the_arm_is_held_up_in_mid_move(trouble, cure):
    rig = moving(Rig())
    rig.hand(trouble)
    rig.wait(8)
    rig.hand("press")
    rig.hand(cure)
    assert holds(rig) and taps_and_goes_on(rig)
