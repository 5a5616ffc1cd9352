"""The released Python names, and what a user's own player may rely on."""

import dataclasses
import inspect
import sys
from inspect import Parameter

import pytest

import oxobot
from oxo import games, players
from oxo.games import classic
from oxo.rng import Rng
from oxobot import Robot, testing
from oxobot.testing import SimulatedRobot
from tests.command import run
from tests.rig import altered_firmware

# Each lambda has the released parameters.
SIGNATURES = {
    oxobot.connect: lambda port, *, timeout=3: ...,
    Robot.request: lambda self, line, *, timeout=None: ...,
    Robot.think: (
        lambda self, position, *, turn=None, game=None, player=None, depth=None, seed=None,
        nodes=None, seconds=None: ...
    ),
    Robot.new_game: lambda self, first=None: ...,
    Robot.status: lambda self: ...,
    Robot.events: lambda self, timeout=10: ...,
    Robot.close: lambda self: ...,
    Robot.__enter__: lambda self: ...,
    oxobot.Thought: lambda move, reason: ...,
    oxobot.Event: lambda kind, text: ...,
    oxobot.Status: lambda state, board, result, stage, player: ...,
    SimulatedRobot.hand: lambda self, control: ...,
    SimulatedRobot.wait: lambda self, seconds: ...,
    SimulatedRobot.play: lambda self, cell: ...,
}  # fmt: skip
USERS_PLAYER = """
from oxo.games import classic


class Corners:
    def choose(self, position, rng, poll):
        classic.check_playing(position)
        mine, theirs, _ = position
        free = classic.ALL_CELLS ^ mine ^ theirs
        if free & classic.CORNERS:
            return classic.any_of(free & classic.CORNERS, rng), "likes corners"
        return classic.any_of(free, rng), "no corner is left"
"""
USERS_TEST = """
def test_it(oxobot_sim):
    oxobot_sim.play(1)
    oxobot_sim.wait(0.1)
    assert oxobot_sim.board == "X...O...." and "board=X...O...." in oxobot_sim.hand("look")
    assert oxobot_sim.robot.request("hello").startswith("oxobot my-")
"""


def test_the_public_names():
    errors = {"OxobotError", "LinkError", "RequestError"}
    assert errors | {"connect", "Robot", "Thought", "Event", "Status"} <= set(oxobot.__all__)
    assert {"SimulatedRobot", "oxobot_sim"} <= set(testing.__all__)
    assert all(issubclass(getattr(oxobot, name), oxobot.OxobotError) for name in errors)
    assert dataclasses.asdict(oxobot.Event("new", "human"))["text"] == "human"


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__qualname__)
def test_a_released_call_still_fits(function):
    def shapes(of):
        found = inspect.signature(of).parameters.values()
        return [
            (p.name, p.default, None if p.kind == p.KEYWORD_ONLY else place)
            for place, p in enumerate(found)
        ]

    released, now = set(shapes(SIGNATURES[function])), set(shapes(function))
    assert released <= now
    assert all(default is not Parameter.empty for _, default, _ in now - released)


@pytest.mark.slow
def test_the_fixture_runs_a_users_firmware(tmp_path):
    altered_firmware(tmp_path / "mine", ("__init__.py", 'VERSION = "', 'VERSION = "my-'))
    (tmp_path / "test_mine.py").write_text(USERS_TEST)
    words = "-m", "pytest", "--oxobot-firmware=mine", "test_mine.py"
    ran = run(*words, command=[sys.executable], cwd=tmp_path)
    assert ran.code == 0, ran.out


def test_a_player_written_from_the_released_manual():
    exec(USERS_PLAYER, names := {})
    position = classic.after(classic.parse("X.O......"), 6)
    assert position == (0b000_000_100, 0b001_000_001, "O") and type(position) is tuple
    assert names["Corners"]().choose(position, Rng(1), lambda: False) == (8, "likes corners")


def test_a_seed_gives_the_released_numbers():
    rng = Rng(1)
    assert [rng.randrange(1000) for _ in range(5)] == [890, 531, 156, 505, 811]


@pytest.mark.parametrize("name", ["classic", "hexapawn"])
def test_the_functions_of_a_game(name):
    game = games.load(name)
    start = game.start("O")
    move = game.moves(start)[0]
    position = game.after(start, move)
    game.check_playing(position)
    assert game.result(position) == "playing" and game.turns_taken(start) == 0
    assert game.key(position) != game.key(start)
    assert game.parse(game.text(position), "x") == position
    assert game.parse_move(game.move_text(move)) == move


@pytest.mark.parametrize(("name", "move"), [("menace", 4), ("ucb", 0), ("selfplay", 8)])
def test_the_methods_of_a_learner(name, move):
    start, learner, other = classic.start(), players.make(name), players.make(name)
    learner.learn(start, [0, 3, 1, 4, 2], "XO")
    assert name in players.LEARNERS and learner.games == 1
    assert learner.choose(start, Rng(1), None)[0] == learner.best(start, Rng(1)) == move
    assert learner.explore(start, Rng(1)) in range(9)
    other.load(learner.dump())
    learner.reset(preset=None)
    assert (learner.games, other.games) == (0, 1)
