import json
import subprocess
import threading

import pytest

from tests import solver
from tests.command import OXOBOT, Ran, run
from tests.examples import arguments, runs


def lines_of(positions):
    return "".join(board + "\n" for board, _ in positions).encode()


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("X....OX..", "4"),
        ("x . . / . . o / x . .", "4"),
        ("x - - - - 0 x - -", "4"),
        ("---XX-O--", "6"),
        ("-X- -X- O--", "8"),
        ("-x--x-o-- --player linear", "8"),
        ("--turn O XX.OO....", "6"),
        ("XX.OO.... --game classic --depth 1", "3"),
    ],
)
def test_move_prints_the_cell_alone(typed, cell):
    assert run("move", *typed.split()) == Ran(0, f"{cell}\n", "")


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("move X..", "wrong length"),
        ("move XOOXOXXXO", "X has won"),
        ("move X........ --player nobody", "nobody"),
        ("move X........ --player linear --depth 2", "has no depth"),
        ("move X........ --sed 1", "--sed"),
        ("move X........ --turn z", "x or o"),
        ("explain XXXOOO...", "two winners"),
        ("explain ee ea ae", "; or give --game ultimate\n"),
        ("move 2 5 1", "; or give --game vanishing\n"),
        ("move X...Q...X", "for an empty cell\n"),
        ("explain --jsno X........", "--jsno"),
    ],
)
def test_bad_input_is_named_on_stderr(typed, complaint):
    ran = run(*typed.split())
    assert ran.code != 0 and ran.out == "" and complaint in ran.err


@pytest.mark.parametrize("first", "XO")
def test_move_answers_every_position_with_a_best_move(first):
    positions = solver.live(first)
    ran = run("move", "-", "--turn", first, stdin=lines_of(positions))
    assert ran.code == 0
    for (board, turn), cell in zip(positions, ran.lines, strict=True):
        assert int(cell) - 1 in solver.best_moves(board, turn)


def test_ties_vary_unless_there_is_a_seed():
    boards = b"X...O...X\n" * 200
    assert set(run("move", "-", stdin=boards).lines) == set("2468")
    seeded = run("move", "X...O...X", "--seed", "5").lines
    assert run("move", "-", "--seed", "5", stdin=boards).lines == seeded * 200


def test_each_bad_line_gets_one_error_and_the_rest_go_on():
    bad = [b"\xff\xfe", b"X" * 3_000_000, b"." * 1001, b"." * 1000, b"XXXOO...."]
    stdin = b"\r\n".join([b"\xef\xbb\xbfX........", *bad, b"X....OX.."])
    ran = run("move", "-", stdin=stdin)
    assert (ran.code, ran.lines[0], ran.lines[-1], ran.err) == (1, "5", "4", "")
    complaints = ["unknown mark", "over 1000", "over 1000", "has 1000", "X has won"]
    for line, complaint in zip(ran.lines[1:-1], complaints, strict=True):
        assert line.startswith("error: ") and complaint in line


def test_a_line_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*OXOBOT, "move", "-"], **pipes) as process:
        watchdog = threading.Timer(30, process.kill)
        watchdog.start()
        answers = []
        for board in ("X........", "nonsense", "X....OX.."):
            print(board, file=process.stdin, flush=True)
            answers.append(process.stdout.readline()[:6].strip())
        watchdog.cancel()
    assert answers == ["5", "error:", "4"]


def test_explain_agrees_with_the_solver_everywhere():
    positions = solver.reachable("X")
    ran = run("explain", "--json", "-", stdin=lines_of(positions))
    assert ran.code == 0
    for (board, turn), report in zip(positions, map(json.loads, ran.lines), strict=True):
        assert (report["position"], report["status"]) == (board, solver.status(board))
        if report["status"] != "playing":
            assert (report["turn"], report["verdict"], report["moves"]) == (None, None, [])
            continue
        assert report["turn"] == turn.lower()
        expected = solver.verdict(solver.value(board, turn))
        assert (report["verdict"], report["moves_to_end"]) == expected
        best = solver.best_moves(board, turn)
        assert {
            int(entry["move"]) - 1: (entry["verdict"], entry["moves_to_end"], entry["best"])
            for entry in report["moves"]
        } == {
            cell: (*solver.verdict(worth), cell in best)
            for cell, worth in solver.move_values(board, turn).items()
        }


@pytest.mark.parametrize(
    ("board", "headline"),
    [
        ("XOOXOXXXO", "X has won."),
        ("XX.OO....", "X to move. With best play (*) X wins in 1 move."),
        ("XO..X....", "O to move. With best play (*) X wins in 2 moves."),
    ],
)
def test_explain_gives_the_verdict_in_words(board, headline):
    assert headline in run("explain", board).lines


@runs("docs/use/positions.md", console="")
def test_the_manuals_examples(console):
    for exchange in "".join(console).split("$ ")[1:]:
        typed, *shown = exchange.splitlines()
        ran = run(*arguments(typed))
        assert (ran.code, [line.rstrip() for line in ran.lines]) == (0, shown)
