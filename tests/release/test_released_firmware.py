"""Today's tools, with a copy of the release's firmware."""

import json

import pytest

import oxobot
from oxobot._firmware import find_firmware
from oxobot._sim.factory import emulate
from oxobot._sim.parts.first_release import first_release_parts
from tests.command import run, served
from tests.downloads import micropython_uf2
from tests.release.kit import DRAWN, SAMPLES, records_in
from tests.rig import Rig
from tests.web.browser import site
from tests.web.talk import talking

_PINS = "servos=analogue", "gain=1", "crosstalk=0.04", "x_brightness=1"
ITS_RANGES = [word for pin in _PINS for word in ("--part", pin)]


def test_it_is_soaked(released_firmware):
    ran = run("soak", "--games", 2, "--json", "--firmware", released_firmware, *ITS_RANGES)
    said = json.loads(ran.out)
    assert ran.code == 0 and said["finished"] == 2 and said["placements"] > 0


@pytest.mark.slow
def test_it_calibrates_itself_passes_the_doctor_and_plays(released_firmware):
    options = "--firmware", released_firmware, "--uncalibrated", *ITS_RANGES
    with served(*options, seed=0, speed=200) as sim:
        assert run("calibrate", *sim.options).code == 0
        doctor = run("doctor", "--port", sim.port)
        assert doctor.code == 0 and "lift servo" in doctor.out, doctor.out
        assert run("play", *sim.options, stdin="1\n2\n4\n").lines[-1] == "The robot wins"


def test_it_plays_in_the_fixtures_table(released_firmware):
    rig = Rig(firmware=find_firmware(released_firmware), parts=first_release_parts(0))
    rig.play(1)
    assert rig.board == "X...O...." and rig.table.record.collisions == []


@pytest.fixture
def port(released_firmware):
    with served("--firmware", released_firmware, "--stage", "bare") as sim:
        yield sim.port


def test_the_client_and_the_games_commands(port):
    with oxobot.connect(port, timeout=120) as robot:
        assert robot.think("X....OX..").move == "4"
        assert robot.status().stage == "bare"
    assert run("move", "X....OX..", "--port", port).out == "4\n"
    assert run("play", "--port", port, "--player", "lookahead", stdin=DRAWN).lines[-1] == "A draw"
    ultimate = run("play", "--port", port, "--game", "ultimate", "--nodes", 50, stdin="ee\n")
    assert ultimate.code == 0 and "The robot plays" in ultimate.out


def test_the_page_joins_its_game(port):
    with oxobot.connect(port) as robot:
        robot.request("play 1")
    with site("--port", port) as running, talking(running.url) as talk:
        talk.say("watch")
        talk.until(lambda view: view["readings"] and view["game"]["headline"] == "Your move")
        talk.say("play", "2")
        talk.until(lambda view: [move["move"] for move in view["game"]["moves"]] == [*"1523"])
        assert "ending this server" in talk.refusal("new", "vanishing", "random", "", "human")


def test_restore_and_backup(port, tmp_path):
    assert run("restore", SAMPLES / "backup.json", "--port", port).code == 0
    assert run("backup", tmp_path / "again.json", "--port", port).code == 0
    again, sample = records_in(tmp_path / "again.json"), records_in(SAMPLES / "backup.json")
    assert again | {"game": None} == sample | {"game": None}  # a bare robot starts its own game


def test_the_memory_commands(port):
    run("train", "menace", "--games", 7)
    assert run("memory", "send", "menace", "--port", port).code == 0
    assert "7 games" in run("memory", "list", "--port", port).out
    run("memory", "reset", "menace")
    assert run("memory", "fetch", "menace", "--port", port).code == 0
    assert run("memory", "reset", "menace", "--port", port).code == 0
    assert "7 games" in run("memory", "list").out
    assert "7 games" not in run("memory", "list", "--port", port).out


@pytest.mark.slow
def test_it_is_flashed_and_moves_its_arm_on_the_chip(released_firmware, tmp_path):
    image = tmp_path / "robot.uf2"
    words = "--micropython", micropython_uf2(), "--firmware", released_firmware, "--output", image
    assert run("flash", *words).code == 0
    rig = Rig(emulate(image, parts=first_release_parts(0)))
    assert "on=micropython" in rig.ask("hello")
    rig.play(1)
    assert rig.board == "X...O...."
