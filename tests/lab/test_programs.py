"""Outside programs in the arena, and each side's own budget."""

import json
import random
import shlex
import signal
import subprocess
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

pytestmark = pytest.mark.slow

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
        played_seat, outcome, _ = next(match)
        position, plies = ultimate.start(first), 0
        for turn in (tmp_path / "log").read_text().splitlines():
            last, *offered = turn.split(",")
            if last != "-1 -1":
                position, plies = ultimate.after(position, move_at[last]), plies + 1
            offered = [move_at[move] for move in offered]
            assert position[2] == "O"
            assert (
                len(offered) == 1
                if plies < opening
                else sorted(offered) == ultimate.moves(position)
            )
            position, plies = ultimate.after(position, offered[0]), plies + 1
        if ultimate.moves(position):
            position = ultimate.after(position, last_move(position, None))
        ending = {"o_won": "wins", "x_won": "losses", "draw": "draws"}[ultimate.result(position)]
        assert (played_seat, outcome, forfeits) == (seat, ending, [])
        (tmp_path / "log").unlink()


def counted_winner(moves, rules):
    """From the boards as they are printed: 1 if the starter has won, -1 if it has lost, or 0."""
    boards = ultimate.macro(read_game(moves).position)
    lines = "012", "345", "678", "036", "147", "258", "048", "246"
    owners = {"".join(boards[int(n)] for n in line) for line in lines}
    lead = (boards.count("X") - boards.count("O")) * (rules == "most-boards")
    return ("XXX" in owners) - ("OOO" in owners) or (lead > 0) - (lead < 0)


@pytest.mark.parametrize(
    ("a", "typed", "rules"),
    [
        ("program", None, "most-boards"),
        ("program", "standard", "standard"),
        ("random", None, "standard"),
        ("random", " Most Boards", "most-boards"),
    ],
)
def test_each_game_is_judged_by_the_rules_that_are_named(a, typed, rules):
    words = bot("plain") if a == "program" else a, "random", "--game", "ultimate", "--seed", 1
    words += ("--rules", typed) if typed else ()
    result = arena(*words, "--games", 20)
    assert (result["rules"], len(result["played"])) == (rules, 20)
    for game in result["played"]:
        for_a = counted_winner(game["moves"], rules) * (1 if game["seat"] == "starting" else -1)
        assert game["outcome"] == {1: "wins", 0: "draws", -1: "losses"}[for_a]
    moves = [game["moves"] for game in result["played"]]
    assert any(counted_winner(m, "standard") != counted_winner(m, "most-boards") for m in moves)
    assert f"by the {rules} rules" in run("arena", *words, "--games", 1).lines[0]


def test_a_bot_that_takes_the_first_offer_plays_many_games_and_a_seed_repeats_them():
    first, second = (arena(bot("plain"), bot("plain"), "--games", 6, "--seed", 5) for _ in "12")
    assert first == second and len({game["moves"] for game in first["played"]}) == 6


def test_one_game_played_again_and_again_gives_no_confidence():
    words = bot("lowest"), bot("lowest"), "--games", 4
    result, ran = arena(*words), run("arena", *words)
    assert result["intervals"] is result["seats"]["starting"]["intervals"] is None
    assert "All 2 games with A replying were the same game" in ran.out and "95%" not in ran.out


@pytest.mark.parametrize("language", ["c", "javascript"])
def test_a_bot_that_never_flushes_plays(language, tmp_path):
    if language == "c":
        (tmp_path / "bot.c").write_text(r"""#include <stdio.h>
            int main(void) {
                int row, column, count;
                while (scanf("%d%d%d", &row, &column, &count) == 3) {
                    while (count--) scanf("%d%d", &row, &column);
                    printf("%d %d\n", row, column);
                }
            }""")
        subprocess.run(["gcc", "-o", tmp_path / "bot", tmp_path / "bot.c"], check=True)
        side = f"run:20s:{tmp_path / 'bot'}"
    else:
        (tmp_path / "bot.js").write_text("""let left = -2;
            require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
                const numbers = line.split(" ").map(Number);
                left = numbers.length === 1 ? numbers[0] : left - 1;
                if (left === 0) console.log(...numbers);
            });""")
        side = f"run:20s:node {tmp_path / 'bot.js'}"
    result = arena(side, "random", "--games", 2)
    assert (result["games"], result["forfeits"]) == (2, [])


def test_saved_games_are_imported_and_explained(tmp_path):
    file = tmp_path / "games.txt"
    played = arena(bot("plain"), "search:1", "--games", 2, "--save", file)["played"]
    assert run("games", "import", file).code == 0
    listed = run("games", "list").out
    assert all(game["moves"] in " ".join(listed.split()) for game in played)
    words = "explain", "--game", "ultimate", "--rules", "most-boards", "--nodes", 1, "--json", "-"
    studies = map(json.loads, run(*words, stdin=file.read_text()).lines)
    for game, study in zip(played, studies, strict=True):
        assert [step["move"] for step in study["review"]] == game["moves"].split()
        winner = counted_winner(game["moves"], "most-boards")
        assert study["status"] == {1: "x_won", 0: "draw", -1: "o_won"}[winner]

    [lost] = arena(bot("die"), "random", "--games", 1, "--save", file)["played"]
    assert f"{lost['moves']}  # game 1: B wins by forfeit (exit)" in file.read_text()
    assert "holds no games" in run("games", "import", file).err


def test_a_person_plays_a_program(tmp_path):
    log, every_cell = (
        tmp_path / "Log",
        "".join(f"{b}{c}\n" for b in "123456789" for c in "123456789"),
    )
    typed = "help\nee\nundo\n" + "\n".join("abcdfghi") + "\nundo\n" + every_cell * 41
    ran = run("play", "--player", bot("log", log), "--rules", "most-boards", stdin=typed)
    assert ran.code == 0 and ran.err.count("no move can be taken back") == 2
    assert "take back" not in ran.out and "takes back" not in ran.err
    moves = ran.err.split("--rules most-boards ")[-1].strip(" '\n")
    ending = {1: "You win", 0: "A draw", -1: "The robot wins"}[counted_winner(moves, "most-boards")]
    assert ran.lines[-1] == ending
    heard = [turn.split(",")[0] for turn in log.read_text().splitlines()]
    mine = ["{} {}".format(*row_and_column(move)) for move in read_game(moves).moves[::2]]
    assert heard == mine[: len(heard)] and len(heard) >= len(mine) - 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [((), "the program loses this game: it exited"), (("--from", "ee"), "leave out --from\n")],
)
def test_a_program_that_cannot_play_a_person_is_explained(options, cause):
    ran = run("play", "--player", bot("die"), *options, stdin="ee\n" + "\n".join("abcdfghi"))
    assert ran.code == 1 and cause in ran.err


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
        ("linear", "--game classic --rules most-boards", "--rules goes with --game ultimate"),
        ("linear", "--save games.txt", "--save goes with --game ultimate"),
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
        stdin = "hint\nee\n"
        if words[-2] == "<":
            words, stdin = words[:-2], (tmp_path / words[-1]).read_text()
        ran = run(*words, stdin=stdin, cwd=tmp_path)
        assert ran.code == 0 and ran.out, ran.err
        assert all(line.endswith("timeout") for line in ran.lines if "forfeited" in line)


@pytest.mark.parametrize(
    ("name", "cure"),
    [("run:20s python3 bot.py", "a colon must follow"), ("run:no-such-bot", "on your PATH")],
)
def test_a_slip_in_naming_a_program_is_given_its_cure(name, cure):
    ran = run("arena", name, "random", "--games", 1)
    assert ran.code == 1 and cure in ran.err
