import re

import pytest
import typer
from typer.testing import CliRunner

from oxobot._cli import app
from tests.command import run, served


def commands(group, words=()):
    for name, command in getattr(group, "commands", {}).items():
        yield (*words, name)
        yield from commands(command, (*words, name))


@pytest.mark.parametrize("words", list(commands(typer.main.get_command(app))), ids=" ".join)
def test_help_names_values_and_not_their_types(words):
    page = CliRunner().invoke(app, [*words, "--help"]).output
    assert "Usage" in page and re.findall(r"<[a-z |]+>|\b(?:TEXT|INTEGER|FLOAT)\b", page) == []


@pytest.mark.parametrize("command", ["move X", "play", "arena search mcts", "train hybrid"])
@pytest.mark.parametrize(("option", "limit"), [("--nodes", "1000000000"), ("--seconds", "86,400")])
def test_a_budget_has_a_stated_limit(command, option, limit):
    ran = CliRunner().invoke(app, [*command.split(), "--game", "ultimate", option, "9" * 23])
    assert ran.exit_code == 2 and limit in ran.output


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("train menace --game vanishing", "classic or hexapawn, or choose from sparring"),
        ("train ucb --game ultimate", "classic, or choose from cases, hybrid"),
        ("memory reset ucb --game hexapawn", "classic, or choose from menace, selfplay"),
        ("memory send sparring --game ultimate", "classic or vanishing"),
    ],
)
def test_a_learner_in_the_wrong_game_is_offered_only_what_would_work(words, cure):
    ran = run(*words.split())
    assert ran.code == 1 and ran.err.endswith(f": give --game {cure}\n")


def test_blank_lines_among_positions_are_ignored():
    ran = run("move", "-", stdin="\nXX.OO....\r\n \r\nX....OX..\n\n")
    assert (ran.code, ran.lines) == (0, ["3", "4"])


def test_doctor_can_be_told_how_long_to_wait():
    with served("--stage", "bare", speed=0.1) as sim:
        ran = run("doctor", "--port", sim.port, "--timeout", 0.05)
    assert ran.code == 1 and "timed out" in ran.out and "0.05 s" in ran.out
