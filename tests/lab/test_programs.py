"""Outside programs in the arena, and each side's own budget."""

import json
import random
import shlex
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from oxo.games import ultimate
from oxobot import OxobotError
from oxobot._lab.contestants import Contestant
from oxobot._lab.match import Dice, Matchmaker
from oxobot._lab.programs import Program, row_and_column
from oxobot._lab.referee import refereed_match
from oxobot._play.game_so_far import read_game
from oxobot._players.budget import Budget
from tests.command import run, started
from tests.examples import arguments, runs

BOT = Path(__file__).with_name("bot.py")


def command(*words):
    return shlex.join([sys.executable, "-S", str(BOT), *map(str, words)])


def bot(*words, seconds=200):
    return f"run:{seconds}s:{command(*words)}"


def arena(*words):
    ran = run("arena", *words, "--json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def test_rows_and_columns_run_over_the_whole_grid():
    named = {"aa": (0, 0), "ac": (0, 2), "ba": (0, 3), "ee": (4, 4), "fg": (5, 6), "ii": (8, 8)}
    assert {move: row_and_column(ultimate.parse_move(move)) for move in named} == named
    assert len(set(map(row_and_column, range(81)))) == 81


@pytest.mark.parametrize("opening", [0, 3])
def test_a_program_hears_each_move_and_its_choices(tmp_path, opening):
    forfeits, move_at = [], {"{} {}".format(*row_and_column(move)): move for move in range(81)}
    program = Program(command("log", tmp_path / "log"), 200)

    def last_move(position, dice):
        return ultimate.moves(position)[-1]

    match = refereed_match(
        Matchmaker("ultimate", opening), program, last_move, Dice(1), forfeits.append
    )
    for seat, first in ("starting", "O"), ("replying", "X"):
        played_seat, outcome = next(match)
        position, plies = ultimate.start(first), 0
        for turn in (tmp_path / "log").read_text().splitlines():
            last, *offered = turn.split(",")
            if last != "-1 -1":
                position, plies = ultimate.after(position, move_at[last]), plies + 1
            offered = [move_at[move] for move in offered]
            assert position[2] == "O"
            assert len(offered) == 1 if plies < opening else offered == ultimate.moves(position)
            position, plies = ultimate.after(position, offered[0]), plies + 1
        if ultimate.moves(position):
            position = ultimate.after(position, last_move(position, None))
        ending = {"o_won": "wins", "x_won": "losses", "draw": "draws"}[ultimate.result(position)]
        assert (played_seat, outcome, forfeits) == (seat, ending, [])
        (tmp_path / "log").unlink()


def test_remarks_and_debugging_are_no_fault(tmp_path):
    result = arena(bot("chatty"), bot("log", tmp_path / "A $log; with spaces"), "--games", 2)
    assert (result["game"], result["games"], result["forfeits"]) == ("ultimate", 2, [])
    assert (tmp_path / "A $log; with spaces").read_text().count("-1 -1") == 1


@pytest.mark.parametrize(
    ("habit", "cause", "words"),
    [
        ("die", "exit", r"exited with status 1, saying 'out of \x1b[31mcheese'"),
        ("close", "exit", "closed its output"),
        ("long-line", "flood", "a line of over 1,000 bytes"),
        ("blank-lines", "flood", "1,000 lines"),
        ("words", "illegal", "[bold] \\ufffd', which is no row and column"),
        ("off-the-board", "illegal", "'9 9', which was not a move offered"),
        ("repeat", "illegal", "not a move offered"),
    ],
)
def test_a_program_that_misbehaves_loses_that_game(habit, cause, words):
    ran = run("arena", "random", bot(habit), "--games", 2, "--json")
    result = json.loads(ran.out)
    assert (ran.code, result["wins"]) == (0, 2)
    for number, forfeit in enumerate(result["forfeits"], 1):
        assert (forfeit["game"], forfeit["side"], forfeit["cause"]) == (number, "b", cause)
        assert words in forfeit["text"]
        assert len(read_game(forfeit["moves"]).moves) == 4 - number
    assert ran.err.count(words) == 2 and ran.err.replace("\n", "").isprintable()


def assert_all_end(log):
    for pid in log.read_text().split():
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)


def test_a_program_that_hangs_loses_and_is_ended_with_its_children(tmp_path):
    (log := tmp_path / "log").touch()
    ran = run("arena", bot("hang", log, seconds=1), "random", "--games", 1)
    assert "Game 1 is lost by A: it gave no answer in" in ran.err
    assert (ran.code, ran.lines[-1]) == (0, "A forfeited 1 game: timeout")
    assert_all_end(log)


def test_ctrl_c_ends_the_program_too(tmp_path):
    (log := tmp_path / "log").touch()
    with started("arena", bot("hang", log), "random") as process:
        while not log.read_text():
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert_all_end(log)


@pytest.mark.parametrize(
    ("a", "options", "cause"),
    [
        ("run:", "", "needs a command"),
        ("run:./absent --fast", "", "cannot run './absent --fast': No such file"),
        ("run:bot 'unclosed", "", "No closing quotation"),
        ("run:0s:bot", "", "above 0"),
        ("run:0.1:bot", "", "try run:0.1s:COMMAND"),
        ("python3 bot", "", 'name a program as in "run:'),
        ("./bot", "", 'name a program as in "run:'),
        ("nobody:0.5s", "", "unknown player 'nobody'"),
        ("run:bot", "--game classic", "plays ultimate, not classic"),
        ("run:bot", "--nodes 5", "not run and random"),
        ("search:0", "", "try search:5000 or search:0.5s"),
        ("search:0.5", "", "try search:5000 or search:0.5s"),
        ("search:50", "--nodes 5", "not random"),
    ],
)
def test_a_side_that_cannot_play_is_refused(a, options, cause):
    ran = run("arena", a, "random", *options.split())
    assert (ran.code, ran.out) == (1, "") and cause in ran.err


@pytest.mark.parametrize("command", ["bot.py", "./bot.py"])
def test_a_script_without_its_interpreter_is_told_the_cure(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "interpreter" not in run("arena", f"run:{command}", "random").err
    (tmp_path / "bot.py").touch()
    assert "interpreter" in run("arena", f"run:{command}", "random").err


def test_a_program_is_no_opponent_in_training():
    assert "only in `oxobot arena`" in run("train", "cases", "--against", "run:bot").err


def test_one_game_is_not_called_games():
    assert ": 1 classic game, seed" in run("arena", "random", "random", "--games", "1").out


@pytest.mark.parametrize(
    ("typed", "budget", "run_as"),
    [
        (" Search: 10,000 ", Budget(nodes=10_000), ""),
        ("mcts:.5S", Budget(seconds=0.5), ""),
        ("lookahead:3", Budget(depth=3), ""),
        ("RUN:100ms: ./Bot -x", Budget(seconds=0.1), "./Bot -x"),
        (r"run:C:\Bot.exe", Budget(), r"C:\Bot.exe"),
    ],
)
def test_a_side_is_read_as_typed(typed, budget, run_as):
    contestant = Contestant.named_or_run(typed)
    assert (contestant.budget, contestant.command) == (budget, run_as)


def test_noise_is_a_side_or_a_message():
    rng, outcomes = random.Random(1), set()
    for _ in range(3000):
        amount = "".join(rng.choices([*"::..,_ 0159sm-²٣\n", "9" * 12], k=rng.randrange(6)))
        try:
            budget = Contestant.named_or_run(
                rng.choice(["run:", "mcts:", "linear:"]) + amount
            ).budget
            assert budget.nodes != 0 and budget.seconds != 0
            outcomes.add("side")
        except OxobotError:
            outcomes.add("message")
    assert outcomes == {"side", "message"}


def test_a_sides_own_budget_comes_before_the_shared_one():
    def simulations(typed):
        player = Contestant.named(typed).load("ultimate", Budget(nodes=7))
        return player.choose(ultimate.start(), Dice(1), None)[1].split()[-2]

    assert (simulations("mcts:12"), simulations("mcts")) == ("12", "7")
    assert arena("mcts:100", "mcts", "--nodes", 1, "--games", 6, "--seed", 1)["wins"] >= 5
    assert "leave out --nodes" in run("arena", "mcts:1", "mcts:1", "--nodes", 1).err


def test_a_game_against_a_side_with_a_budget_is_stored_whole():
    run("train", "cases", "--against", "mcts:2", "--games", 1)
    assert run("games", "list").lines[0].split()[:3] == ["1", "cases", "mcts"]


@runs("docs/use/bots.md", python="", sh="")
def test_the_pages_bot_plays(python, sh, tmp_path):
    (tmp_path / "bot.py").write_text(*python)
    for line in sh:
        words = [word.replace("python3", sys.executable) for word in arguments(line)]
        ran = run(*words, "--json", cwd=tmp_path)
        assert ran.code == 0, ran.err
        assert {forfeit["cause"] for forfeit in json.loads(ran.out)["forfeits"]} <= {"timeout"}
