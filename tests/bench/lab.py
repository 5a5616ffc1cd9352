"""The lab's speed through the real command, and the table of players in docs/inside/figures.md."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from unittest import mock

from oxo import players
from tests.command import run

CLASSIC_PLAYERS = [name for name in players.NAMES if players.plays(name, "classic")]
RIVALS = "random", "linear", "lookahead"
TRAININGS = "menace --against random --games 10000", "ucb --against random", "selfplay"


def processor_s(command):
    """All of the process, from the start of Python to the saved file."""
    began = os.times()
    subprocess.run(
        [sys.executable, "-m", "oxobot", *command.split()], capture_output=True, check=True
    )
    ended = os.times()
    return ended.children_user + ended.children_system - began.children_user - began.children_system


def table():
    for training in TRAININGS:
        assert run("train", *training.split(), "--seed", 1, "--reset").code == 0
    for name in (*CLASSIC_PLAYERS, "lookahead:3"):
        yield name, [_shares(name, rival) for rival in RIVALS]


def _shares(name, rival):
    result = json.loads(run("arena", name, rival, "--games", 5000, "--seed", 1, "--json").out)
    return " / ".join(f"{result[outcome] / 50:.1f}" for outcome in ("wins", "draws", "losses"))


def measure():
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, OXOBOT_HOME=home):
        for command, target in [
            ("train selfplay --games 100000 --reset", "5 s"),
            ("arena selfplay random --games 50000", "3 s"),
        ]:
            seconds = statistics.median(processor_s(f"{command} --seed {n}") for n in range(3))
            yield f"{command}, median of 3", f"{seconds:.1f} s", target
        for name, shares in table():
            for rival, figure in zip(RIVALS, shares, strict=True):
                yield f"{name} against {rival}: % won / drawn / lost", figure, ""
