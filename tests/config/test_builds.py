"""Robots that are not built as the reference, and what they do when told so."""

import pytest

from oxo.config import REFERENCE
from oxo.store import pack
from oxobot import RequestError
from oxobot._care.doctor import Doctor
from oxobot._firmware import find_firmware
from oxobot._robot import records
from oxobot._robot.requests import Requests
from oxobot._sim.processors.source import Flash
from oxobot._sim.soak import play_games, summary
from oxobot._sim.soak.game import Setup
from tests.config.builds import CROSSED, MOVED, built
from tests.rig import Rig

OTHER_BUTTON = built(pins={"button": 17})


def faults(rig):
    findings = Doctor(rig.robot, None, print).examine()
    return {finding.part: finding.text for finding in findings if finding.verdict == "FAULT"}


@pytest.mark.parametrize(
    "config",
    [
        MOVED,
        built(
            lights={"colours": "GRBW", "brightness": 10},
            sensors={"order": CROSSED},
            arm={"upper_arm_mm": 84, "forearm_mm": 76, "shunt_ohms": 0.15},
        ),
        built(arm={"upper_arm_mm": 88, "forearm_mm": 90, "shunt_ohms": 0.5}),
    ],
    ids=["pins", "orders", "links"],
)
def test_another_build_calibrates_passes_doctor_and_soaks_cleanly(config):
    assert faults(Rig(config=config)) == {}
    result = summary(list(play_games(Setup(False, find_firmware(), config=config), 2, 0)))
    assert result["failed_seeds"] == [] and result["first_try_rate"] == 1


@pytest.mark.slow
def test_other_links_on_rigid_bodies():
    config = built(arm={"upper_arm_mm": 86, "forearm_mm": 77})
    result = summary(list(play_games(Setup(False, find_firmware(), None, True, config), 2, 0)))
    assert result["failed_seeds"] == [] and result["first_try_rate"] == 1


def test_doctor_names_the_robots_own_pins():
    rig = Rig(config=MOVED)
    rig.hand("fault unwired elbow")
    assert "GP7, and the switch on GP9" in faults(rig)["elbow servo"]


def test_the_table_keeps_its_wiring_whatever_the_robot_is_told():
    rig = Rig(config=MOVED)
    Requests(rig.robot).store_config(REFERENCE)
    assert rig.robot.status().stage == "bare" and rig.pin(22).duty == 0
    Requests(rig.robot).store_config(MOVED)
    rig.play(1)
    assert rig.board == "X...O...."


def test_after_a_change_of_pins_only_a_press_gives_the_arm_power():
    rig = Rig(config=built(pins={"pixels": 17}))
    Requests(rig.robot).store_config(built(pins={"pixels": 18}))
    for line in ("resume", "servos test", "servos centre", "calibrate", "jog elbow 5"):
        with pytest.raises(RequestError, match="tap the button"):
            rig.ask(line)
    for step in ("put 1", "power-cut"):
        rig.hand(step)
        rig.ask("stop")
        rig.wait(5)
        assert rig.ask("need").startswith("new-pins") and rig.table.record.powered_s == 0
    rig.hand("press")
    rig.expect("move O 5")
    rig.rest()
    rig.hand("power-cut")
    assert rig.ask("need") == "none"


def test_a_button_that_is_not_where_the_robot_thinks_proves_nothing():
    rig = Rig()
    Requests(rig.robot).store_config(OTHER_BUTTON)
    rig.hand("press")
    rig.hand("put 1")
    rig.wait(8)
    assert rig.table.record.powered_s == 0


def test_nor_does_one_that_is_stuck_down():
    rig = Rig(config=OTHER_BUTTON)
    rig.table.button_down = True
    Requests(rig.robot).store_config(built(pins={"button": 17, "pixels": 18}))
    rig.wait(10)
    assert rig.table.record.powered_s == 0


def test_a_backup_holds_the_config_and_one_without_leaves_it_alone():
    plain, moved = Rig(), Rig(config=MOVED)
    without, having = (records.fetch(rig.robot)[0] for rig in (plain, moved))
    del without["config"]
    records.send(moved.robot, without)
    assert Requests(moved.robot).config() == MOVED and moved.ask("need") == "none"
    other = Rig(config=built(pins=MOVED["pins"] | {"pixels": 2}))
    records.send(other.robot, having)
    assert Requests(other.robot).config() == MOVED and other.ask("need").startswith("new-pins")


@pytest.mark.parametrize("change", [{"arm": {"forearm_mm": 82}}, {"sensors": {"order": CROSSED}}])
def test_a_void_calibration_is_not_used_and_not_lost(change):
    ask = Requests(Rig().robot)
    ask.store_config(built(**change))
    assert ask.calibration().stored == "none"
    ask.store_config(built(lights={"brightness": 200}))
    assert ask.calibration().stored == "arm"


@pytest.mark.parametrize("storing", ["config store", "restore config"])
def test_the_robot_itself_refuses_a_bad_config(storing):
    rig = Rig(files=(flash := Flash()), calibrated=False)
    Requests(rig.robot).stage_record("config", pack("config", {"pins": {"button": 5}}))
    with pytest.raises(RequestError, match="used twice"):
        rig.ask(storing)
    assert "config" not in flash.files


@pytest.mark.parametrize(
    "record",
    [b"oxobot config 1 0\n{}", pack("config", []), pack("config", {"pins": {"button": 99}})],
)
def test_with_an_unreadable_config_no_pin_is_driven_and_the_tools_get_in(record):
    rig = Rig(files=Flash({"config": record}))
    rig.wait(1)
    assert not any(rig.table.levels.values()) and rig.table.lights == [(0, 0, 0)] * 9
    assert "oxobot config --replace FILE" in faults(rig)["storage"]
    Requests(rig.robot).store_config(REFERENCE)
    rig.play(1)
    assert rig.board == "X...O...."
