import json
import shlex

import pytest

from oxo.robot import display, guard
from oxo.robot.arm_work import ArmWork
from oxo.robot.interlock import Interlock
from oxo.robot.knowledge import Knowledge
from oxo.robot.referee import Referee
from oxo.robot.saved_game import SavedGame
from oxo.robot.table_game import TableGame
from oxo.table import arm, mover
from oxo.table.button import Button
from oxo.table.lights import ALL_DARK, STEADY
from oxobot._firmware import find_firmware
from oxobot._sim.factory import simulate
from oxobot._sim.soak import play_games, summary
from oxobot._sim.soak.game import Setup, play_at_table
from oxobot._sim.soak.needs import NeedJudge
from tests.command import run
from tests.examples import arguments, runs
from tests.rig import ROOT, altered_firmware


@pytest.fixture(scope="module")
def sound():
    return list(play_games(Setup(True, find_firmware()), 24, seed=0))


@pytest.mark.slow
def test_a_short_soak_with_faults(sound):
    result = summary(sound)
    assert result["finished"] == 24 and result["faults"] > 30 and result["failed_seeds"] == []


@pytest.mark.slow
def test_games_follow_one_another_and_are_the_same_in_parallel_as_alone(sound):
    assert [outcome.first_seed for outcome in sound] == [0] * 20 + [20] * 4
    assert sound[20:] == list(play_games(Setup(True, find_firmware()), 4, seed=20))


@pytest.mark.slow
@runs("docs/reference/simulator.md", sh="^oxobot soak")
def test_the_documented_command_and_its_json(sh):
    [line], page = sh, (ROOT / "docs/reference/simulator.md").read_text()
    ran = run(*arguments(line), "--json")
    result = json.loads(ran.out)
    assert ran.code == 0 and result["games"] == result["finished"] == 8
    assert all(f"`{key}`" in page for key in result)


def replacing(owner, name, new):
    return lambda patch: patch.setattr(owner, name, new)


def wrapping(owner, name, new):
    """`new` is given the true method first."""
    true = getattr(owner, name)
    return replacing(owner, name, lambda *arguments: new(true, *arguments))


def resumes_at_any_tap(true, self, was_a_lone_tap):
    true(self, True)


def without_doubt(true, self, record):
    return true(self, record | {"doubted": 0})


def all_are_xs(true, self, head):
    true(self, head)
    self.learn(self.unknown() & 0b111_111_111, 0)


def low_all_the_way(true, self, pocket):
    if self.holding:
        yield from self._arm.lift_to(sum(self._arm.calibration.lift_us[:2]) // 2)
        yield from self._arm.swing(self._arm.calibration.aim_deg(pocket))
    yield from true(self, pocket)


def failing(key):
    return lambda result: result[key] > 0


def unfinished(result):
    return result["finished"] < result["games"] - result["silent_errors"]


SILENT = failing("silent_errors")
BREAKAGES = {
    "the button does not stop the arm": (
        replacing(Button, "listen_to", lambda self, _: setattr(self, "_is_closed", bool)),
        "stop the arm",
        failing("lapses"),
    ),
    "any press ends a stop": (
        wrapping(Interlock, "note_presses", resumes_at_any_tap), "stop the arm", failing("lapses")
    ),
    "the arm does not halt for a hand": (
        replacing(guard.Guard, "_table_disturbed", lambda *_: False), "hand", failing("lapses")
    ),
    "needs light nothing": (
        replacing(display, "of_need", lambda *_: (ALL_DARK, 0, 0, STEADY)),
        "remove a token",
        unfinished,
    ),
    "doubt is not reloaded": (
        wrapping(SavedGame, "_read", without_doubt), "swap and cut the power", SILENT
    ),
    "a played O is never tested": (
        wrapping(Knowledge, "count_os", all_are_xs), "play an O", SILENT
    ),
    "a swap is not noticed": (
        replacing(Knowledge, "see", lambda self, tokens: setattr(self, "present", tokens)),
        "swap tokens",
        SILENT,
    ),
    "it gives a false result": (
        replacing(TableGame, "winning_trio", lambda self: 0b000_000_111), None, SILENT
    ),
    "it never lets the person move": (
        replacing(TableGame, "robots_turn", lambda self: True), None, SILENT
    ),
    "no game follows": (replacing(Referee, "_clear_table", lambda *_: None), None, unfinished),
    "it carries too low": (
        wrapping(mover.Mover, "_visit", low_all_the_way),
        None,
        failing("collisions"),
    ),
    "it aims off": (
        wrapping(mover.Mover, "drop", lambda true, self, at, doubts: true(self, at ^ 1, doubts)),
        None,
        lambda result: result["failed_seeds"] or result["games_without_arm"],
    ),
    "it asks for no reason": (
        replacing(ArmWork, "_os_missing", lambda self: 1), None, failing("false_needs")
    ),
    "it dawdles": (
        replacing(arm, "_SWING_DEG_S", 3), None, lambda result: result["move_seconds_p95"] > 15
    ),
    "it bears a stall": (
        replacing(guard, "_STALL_MS", 1500), "block", lambda r: r["longest_stall_seconds"] > 1
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("breakage", BREAKAGES)
def test_a_broken_firmware_fails_where_the_sound_one_passes(
    breakage, monkeypatch, patchable_firmware
):
    apply, mischief, is_worse = BREAKAGES[breakage]
    setup = Setup(bool(mischief), find_firmware(), mischief=[mischief])
    sound = summary(list(play_at_table(setup, range(6))))
    assert not is_worse(sound) and sound["failed_seeds"] == []
    apply(monkeypatch)
    assert any(is_worse(summary([outcome])) for outcome in play_at_table(setup, range(6)))


def test_only_a_need_or_the_robots_move_starts_the_arms_minute_again():
    sim, heard = simulate(), []
    needs = NeedJudge(sim, lambda: heard.append(event))
    for event in ("need none", "aim checking", "move X 1 X", "need lost - a", "move O 5 X"):
        sim.processor.usb.to_host += f"event {event}\r\n".encode()
        needs.watch()
    assert heard == ["need lost - a", "move O 5 X"]


_CRASHES_IN_THE_THIRD_GAME = """
def _counted(self, seen, true=Referee._show_result):
    self.shown = getattr(self, "shown", set()) | {self.game}
    return true(self, seen) if len(self.shown) < 3 else 1 / 0
Referee._show_result = _counted
"""


@pytest.mark.slow
def test_a_failing_game_prints_a_command_that_replays_it(tmp_path):
    folder = tmp_path / "my firmware"
    altered_firmware(folder)
    with (folder / "oxo/robot/referee.py").open("a") as source:
        source.write(_CRASHES_IN_THE_THIRD_GAME)
    ran = run("soak", "--games", 3, "--seed", 7, "--firmware", folder)
    assert ran.code == 1 and "ZeroDivisionError" in ran.err
    command = shlex.split(ran.err.split("replay: oxobot ")[1].splitlines()[0])
    assert command[:5] == ["soak", "--games", "3", "--seed", "7"]
    assert run(*command).err.splitlines()[0] == ran.err.splitlines()[0]
