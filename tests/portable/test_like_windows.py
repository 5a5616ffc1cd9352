"""The main paths need nothing of POSIX. This imitates Windows, and is no run on it."""

import sys
import time

import pytest

from oxobot._data_folder import new_keeping_path
from tests.command import run, served
from tests.flash.kit import made_up_image, tiny_firmware
from tests.rig import ROOT

PYTHON = [sys.executable, "-X", "warn_default_encoding"]
IMPORT_EVERYTHING = """
import importlib, pkgutil
from tests.portable.like_windows import pretend
pretend()
import oxobot
for module in pkgutil.walk_packages(oxobot.__path__, "oxobot."):
    is_for_a_browser = "._tab." in module.name or module.name.endswith(".in_tab")
    if module.name != "oxobot.__main__" and not is_for_a_browser:
        print(importlib.import_module(module.name).__name__)
"""


@pytest.fixture
def oxobot(tmp_path, monkeypatch):
    """Its output takes only ASCII, and its data folder's name is not ASCII."""
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    monkeypatch.setenv("OXOBOT_HOME", str(tmp_path / "Женя"))
    command = [*PYTHON, ROOT / "tests" / "portable" / "like_windows.py"]

    def oxobot(line, stdin="", code=0):
        ran = run(*line.split(), stdin=stdin, command=command, cwd=tmp_path)
        assert ran.code == code, ran.err
        return ran

    return oxobot


def test_every_module_imports():
    ran = run("-c", IMPORT_EVERYTHING, command=PYTHON, cwd=ROOT)
    assert ran.code == 0 and {"oxobot._cli.play", "oxobot._uno.board"} <= set(ran.lines)


def test_games_are_played_and_explained(oxobot):
    assert oxobot("play --seed 1", "é\r\n1\r\n2\r\n4\r\n").lines[-1] == "The robot wins"
    assert "board" in oxobot("play --game ultimate --nodes 50", "ee\r\n").err
    assert "it is a draw" in oxobot("explain -", "Ж\r\nX...O...X\r\n", code=1).out


@pytest.mark.slow
def test_memories_and_games_are_stored_and_replaced(oxobot):
    oxobot("train menace --games 5")
    assert "10 games in all" in oxobot("train menace --games 5 --csv Ж.csv").out
    oxobot("train cases --against random --games 2")
    oxobot("games export Ж.txt")
    oxobot("games clear")
    assert oxobot("games import Ж.txt").out == "Imported 2 games.\n"


@pytest.mark.slow
def test_a_robot_is_checked_and_backed_up(oxobot):
    with served("--stage", "bare") as sim:
        assert "robot answers" in oxobot(f"doctor --port {sim.port}").out
        assert oxobot(f"backup Ж.json --port {sim.port}").out == "\\u0416.json\n"
        assert "Restored" in oxobot(f"restore Ж.json --port {sim.port}").out


def test_an_image_replaces_an_older_one(oxobot, tmp_path):
    tiny_firmware(tmp_path / "mine", "mine")
    (tmp_path / "plain.uf2").write_bytes(made_up_image("pico"))
    (tmp_path / "Ж.uf2").touch()
    ran = oxobot("flash --micropython plain.uf2 --firmware mine --output Ж.uf2")
    assert ran.out == "\\u0416.uf2\n" and (tmp_path / "Ж.uf2").stat().st_size


def test_a_pty_is_refused_in_words(oxobot):
    assert "no ptys" in oxobot("sim --pty", code=1).err


@pytest.mark.slow
def test_a_soak_runs_in_spawned_processes(oxobot):
    assert '"finished": 25' in oxobot("soak --games 25 --json").out


def test_copies_kept_within_one_tick_of_the_clock_get_their_own_names(monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    new_keeping_path("menace", ".memory").touch()
    assert not new_keeping_path("menace", ".memory").exists()
