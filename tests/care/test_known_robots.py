"""The laptop remembers each robot, and offers to put back what an erased board has lost."""

import shutil

import pytest

import oxobot
from oxobot._data_folder import data_folder
from oxobot._memories import robots
from oxobot._memories.backup import read_file
from oxobot._memories.robots import WatchedRobot
from oxobot._robot.requests import Requests
from oxobot._sim.processors.source import Flash
from tests.command import run, served
from tests.rig import Rig


def remembered():
    [path] = (data_folder() / "robots").iterdir()
    return read_file(path)


def visit(rig, confirm=None):
    WatchedRobot(rig.robot, confirm).close()


@pytest.fixture
def known():
    """The files of table 0's robot, which the laptop has seen."""
    rig = Rig(files=(flash := Flash()))
    rig.ask("forget menace")
    rig.play(1)
    visit(rig)
    return flash.files


def erased(seed=0):
    return Rig(seed=seed, files=(flash := Flash()), calibrated=False), flash.files


@pytest.mark.slow
def test_any_command_remembers_and_then_tells_of_a_loss(tmp_path):
    with served("--state", state := tmp_path / "state") as sim:
        assert run("memory", "reset", "menace", "--port", sim.port).err == ""
    stored = {name: (state / name).read_bytes() for name in ("calibration", "menace")}
    assert remembered().items() >= stored.items()
    shutil.rmtree(state)
    with served("--state", state, "--uncalibrated") as sim:
        for words in (["move", "X........"], ["doctor"], ["config"], ["memory", "list"]):
            said = run(*words, "--port", sim.port).err
            assert said.count("lost its records: calibration, menace") == 1
        assert run("restore", said.split()[-1], "--port", sim.port).code == 0
        assert run("config", "--port", sim.port).err == ""
    assert {name: (state / name).read_bytes() for name in stored} == stored


def test_a_yes_puts_them_back_and_keeps_what_is_new(known):
    rig, files = erased()
    rig.ask("player linear")
    visit(rig, lambda question: True)
    assert all(files[name] == known[name] for name in ("calibration", "menace"))
    assert rig.ask("player") == "linear" and rig.ask("calibration") == "stored=arm"


def test_a_no_is_asked_once_and_loses_nothing(known):
    rig, asked = erased()[0], []
    for _ in range(2):
        visit(rig, asked.append)
    [kept] = (data_folder() / "replaced").iterdir()
    assert len(asked) == 1 and read_file(kept)["menace"] == known["menace"]


def test_another_board_gets_nothing_of_it(known):
    visit(erased(seed=1)[0], pytest.fail)
    assert len(list((data_folder() / "robots").iterdir())) == 2


def test_an_owners_own_wipe_is_respected(known):
    rig = Rig(files=Flash(known))
    rig.ask("restore none")
    visit(rig, pytest.fail)
    [kept] = (data_folder() / "replaced").iterdir()
    assert "menace" not in remembered() and read_file(kept)["menace"] == known["menace"]


def test_putting_back_never_starts_the_arm():
    rig = Rig().ready()
    rig.hand("put 1")
    rig.until_mid_swing()
    rig.ask("stop")
    visit(rig)
    rig, _ = erased()
    rig.hand("put 1")
    visit(rig, lambda question: True)
    assert rig.ask("calibration") == "stored=arm" and rig.ask("moves") == "classic X"


def test_a_moving_arm_is_left_alone(rig):
    rig.hand("put 1")
    rig.until_mid_swing()
    rig.table.on_signal = pytest.fail
    visit(rig)
    assert not (data_folder() / "robots").exists()


def test_a_long_command_remembers_before_the_cable_is_pulled(rig, monkeypatch):
    monkeypatch.setattr(robots, "_LOOK_EVERY_S", -1)
    watched = WatchedRobot(rig.robot, None)
    rig.ask("forget ucb")
    watched.status()
    rig.hand("fault unplug")
    with pytest.raises(oxobot.LinkError):
        watched.status()
    watched.close()
    assert "ucb" in remembered()


def test_a_damaged_record_does_not_replace_the_sound_one(known):
    visit(Rig(files=Flash(known | {"menace": b"oxobot menace 1 0\n"})))
    assert remembered()["menace"] == known["menace"]


def test_the_robot_that_play_simulates_is_not_remembered():
    assert run("play", stdin="1\n").code == 0
    assert not (data_folder() / "robots").exists()


def test_a_data_folder_that_cannot_be_written_stops_no_command(tmp_path, monkeypatch):
    with served() as sim:
        monkeypatch.setenv("OXOBOT_HOME", __file__)
        ran = run("move", "X........", "--port", sim.port)
    assert ran.out == "5\n" and ran.err.count("has no backup") == 1


def test_a_long_timeout_holds_for_work_on_the_flash(rig):
    robot = rig._port.robot(timeout=60)
    rig.hand("fault unplug")
    rig.table.after(40, rig.sim.faults.mend)
    assert Requests(robot).records()["calibration"].size


def test_nothing_is_merged_onto_wiring_that_has_been_lost(tmp_path):
    (file := tmp_path / "robot.toml").write_text("lights.brightness = 50")
    for code in (0, 1):  # With no --state, it is blank each time.
        with served("--stage", "bare") as sim:
            assert run("config", file, "--port", sim.port).code == code


def test_a_record_that_the_erased_board_has_anew_does_not_wipe_out_the_old(rig):
    rig.ask("player random")
    visit(rig)
    rig, _ = erased()
    rig.ask("player linear")
    visit(rig, lambda question: True)
    [kept] = (data_folder() / "replaced").iterdir()
    assert b"random" in read_file(kept)["settings"]
