import math
import os
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from firmware.training.engine import micropython
from oxo import games, players
from oxo.games import IllegalMove, classic, hexapawn
from oxo.players import menace, selfplay
from oxo.players.slots import every_position
from oxo.rng import Rng
from tests import solver
from tests.examples import runs
from tests.players.odds import Nth
from tests.players.training import against_random, menace_losses, play, trained
from tests.rig import ROOT

_BY_POSITION = ("menace", "ucb", "selfplay")  # `sparring` has tests of its own
EVERY = [(n, game) for game in games.NAMES for n in _BY_POSITION if players.plays(n, game)]
X_WINS, DRAWN = (0, 3, 1, 4, 2), (0, 4, 8, 1, 7, 6, 2, 5, 3)


def random_games(how_many, game_name="classic"):
    game, rng = games.load(game_name), Rng(5)
    anyone = players.make("random", game=game_name).best
    for number in range(how_many):
        first = "XO"[number % 2]
        yield first, play(game, anyone, anyone, rng, first)[0]


def boards_of(first, moves):
    boards = [solver.EMPTY]
    for turn, move in enumerate(moves):
        boards.append(solver.put(boards[-1], move, solver.OTHER[first] if turn % 2 else first))
    return boards


def shape(board, mark):
    """The same text for every turn and mirror image, with `mark` written as X."""
    board = board if mark == "X" else board.translate(str.maketrans("XO", "OX"))
    images = []
    for _ in range(4):
        board = "".join(board[cell] for cell in (6, 3, 0, 7, 4, 1, 8, 5, 2))
        images += [board, board[6:] + board[3:6] + board[:3]]
    return min(images)


def test_the_registry():
    assert set(players.MEMORIES) > {
        "menace",
        "ucb",
        "selfplay",
        "menace-hexapawn",
        "selfplay-hexapawn",
    }
    assert [players.default(game) for game in games.NAMES] == [
        "lookahead",
        "menace",
        "search",
        "lookahead",
    ]
    assert [name for name in players.NAMES if players.starts(name)] == ["menace"]
    for name in ("ucb", "linear", "lookahead"):
        with pytest.raises(
            ValueError, match=f"{name} does not play hexapawn, but classic: choose from random"
        ):
            players.make(name, game="hexapawn")
    with pytest.raises(ValueError, match="unknown game"):
        players.make("random", game="chess")


@pytest.mark.parametrize(("name", "game_name"), EVERY)
def test_choosing_is_legal_explained_and_changes_nothing(name, game_name):
    game, learner = games.load(game_name), trained(name, 300, 1, game_name)
    before = learner.dump()
    for seed, position in enumerate(every_position(game).values()):
        if not game.moves(position):
            with pytest.raises(IllegalMove, match="the game is over"):
                learner.choose(position, Rng(seed), None)
            continue
        move, reason = learner.choose(position, Rng(seed), None)
        assert move == learner.best(position, Rng(seed)) and move in game.moves(position)
        assert learner.explore(position, Rng(seed)) in game.moves(position)
        assert 0 < len(reason) < 90 and reason.isascii()
    assert learner.dump() == before


@pytest.mark.parametrize(("name", "game_name"), EVERY)
def test_a_reloaded_memory_goes_on_as_if_never_stopped(name, game_name):
    steady, stopped = (players.make(name, game=game_name) for _ in range(2))
    new, start = steady.dump(), games.load(game_name).start
    for number, (first, moves) in enumerate(random_games(200, game_name)):
        for learner in (steady, stopped):
            learner.learn(start(first), moves, "XO")
        if number % 20 == 0:
            data, stopped = stopped.dump(), players.make(name, game=game_name)
            stopped.load(data)
    assert stopped.dump() == steady.dump() != new and stopped.games == 200
    stopped.reset()
    assert stopped.dump() == new


@pytest.mark.parametrize(("name", "game_name"), EVERY)
def test_a_damaged_memory_is_refused_with_nothing_lost_or_is_playable(name, game_name):
    game, learner, rng = games.load(game_name), trained(name, 15, 1, game_name), random.Random(1)
    good = learner.dump()
    others = [trained(n, 15, 1, g).dump() for n, g in EVERY if (n, g) != (name, game_name)]
    for data in [good[:size] for size in range(len(good))] + [good + b"\0", *others]:
        with pytest.raises(ValueError, match="damaged memory"):
            learner.load(data)
    assert learner.dump() == good
    for _ in range(300):
        data, before = bytearray(good), learner.dump()
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            learner.load(bytes(data))
        except ValueError:
            assert learner.dump() == before
        else:
            assert learner.dump() == data
            learner.learn(game.start(), play(game, learner.best, learner.best, Rng(1))[0], "XO")


@pytest.mark.parametrize("name", players.LEARNERS)
@pytest.mark.parametrize(
    ("moves", "marks"),
    [((0, 3), "X"), ((0, 0), "X"), ((0, 9), "X"), ((*X_WINS, 5), "X"), (X_WINS, ""), (X_WINS, "x")],
)
def test_a_bad_game_teaches_nothing(name, moves, marks):
    learner = players.make(name)
    with pytest.raises(ValueError):
        learner.learn(classic.start(), moves, marks)
    assert learner.dump() == players.make(name).dump()


@pytest.mark.parametrize("name", players.LEARNERS)
def test_a_bad_preset_resets_nothing(name):
    learner = trained(name, 3)
    with pytest.raises(ValueError, match="preset"):
        learner.reset("fancy")
    assert learner.games == 3


def test_menace_has_michies_boxes():
    boxes = players.make("menace").boxes()
    texts = [classic.text(position) for position, _ in boxes]
    assert Counter(text.count("X") - text.count("O") for text in texts) == {0: 304, 1: 289}
    assert boxes[0] == (classic.start("O"), {0: 4, 1: 4, 4: 4})
    for text, (_, beads) in zip(texts, boxes, strict=True):
        assert set(beads.values()) == {4 - text.count("O")}


@pytest.mark.parametrize(("preset", "rewards"), [("michie", (3, 1, -1)), ("simple", (1, 0, -1))])
def test_menace_moves_beads_as_a_person_with_matchboxes_would(preset, rewards):
    def new_box(board, mark):
        after = [shape(solver.put(board, cell, mark), mark) for cell in solver.free(board)]
        return dict.fromkeys(after, 4 - board.count(mark))

    learner, boxes, refills = players.make("menace"), {}, 0
    learner.reset(preset)
    for first, moves in random_games(1500):
        learner.learn(classic.start(first), moves, "O")
        boards = boards_of(first, moves)
        reward = rewards[("o_won", "draw", "x_won").index(solver.status(boards[-1]))]
        for turn in range(first == "X", min(len(moves), 8), 2):
            box = boxes.setdefault(shape(boards[turn], "O"), new_box(boards[turn], "O"))
            colour = shape(boards[turn + 1], "O")
            box[colour] = max(box[colour] + reward, 0)
            if not any(box.values()):
                box.update(new_box(boards[turn], "O"))
                refills += 1
    reloaded = players.make("menace")
    reloaded.load(learner.dump())
    assert refills and reloaded.preset == preset
    for position, beads in reloaded.boxes():
        board = classic.text(position)
        found = {shape(solver.put(board, move, "O"), "O"): count for move, count in beads.items()}
        assert found == boxes.get(shape(board, "O"), new_box(board, "O"))


def test_menace_draws_each_bead_equally_often():
    learner, rng = players.make("menace"), Rng(1)
    for _ in range(4):
        learner.learn(classic.start(), X_WINS, "X")
    drawn = Counter(learner.best(classic.start(), rng) for _ in range(24_000))
    for cell, beads in enumerate((4, 1, 4, 1, 4, 1, 4, 1, 4)):  # 16 corner beads, 4 edge, 4 centre
        assert drawn[cell] == pytest.approx(1000 * beads, rel=0.1)


def test_menace_halves_a_box_that_overflows():
    learner = players.make("menace")
    for _ in range(1166):  # 4 + 3 * 1166 = 3502
        learner.learn(classic.start(), X_WINS, "X")
    assert learner.boxes()[0][1] == {0: 1751, 1: 2, 4: 2}
    assert 9 * menace._MOST_BEADS <= 32_000


def test_menace_learns_to_draw_against_best_play_and_to_win_hexapawn():
    runs = [menace_losses("classic", "X", 1000, seed) for seed in range(10)]
    assert sum(sum(run[:10]) for run in runs) > 50
    assert sum(sum(run[900:]) for run in runs) < 20
    runs = [menace_losses("hexapawn", "O", 200, seed) for seed in range(10)]
    assert sum(sum(run[:10]) for run in runs) > 30  # of 100
    assert sum(sum(run[100:]) for run in runs) < 50  # of 1,000


def test_ucb_is_ucb1_run_over_all_the_rows():
    learner, rows = players.make("ucb"), []
    for first, moves in random_games(2000):
        learner.learn(classic.start(first), moves, "O")
        end = boards_of(first, moves)[-1]
        lines = [line for line in solver.LINES if {end[cell] for cell in line} in ({"X"}, {"O"})]
        rows += [[int(cell in line) for cell in range(9)] for line in lines[:1]]
    seen = [[] for _ in range(9)]

    def bound(got, n):
        return sum(got) / len(got) + math.sqrt(1.5 * math.log(n) / len(got)) if got else math.inf

    for n, row in enumerate(rows, 1):
        cell = max(range(9), key=lambda cell: bound(seen[cell], n))
        seen[cell].append(row[cell])
    expected = [(sum(got) / len(got), bound(got, len(rows) + 1), len(got)) for got in seen]
    assert learner.bounds() == expected
    for board, turn in solver.live("X")[::9]:
        move = learner.best(classic.parse(board, turn), Rng(1))
        assert len(seen[move]) == max(len(seen[cell]) for cell in solver.free(board))


def test_selfplay_scores_are_the_means_of_its_formula():
    learner, scores = players.make("selfplay"), defaultdict(list)
    for first, moves in random_games(400):
        learner.learn(classic.start(first), moves, "XO")
        boards = boards_of(first, moves)
        for mark, made in ((first, boards[1::2]), (solver.OTHER[first], boards[2::2])):
            result = {mark.lower() + "_won": 7, "draw": 2}.get(solver.status(boards[-1]), -2)
            for to_go, board in enumerate(reversed(made)):
                scores[shape(board, mark)].append(Fraction(result, (to_go + 1) * len(made)))
    for board, turn in solver.live("X")[::5]:
        got = {c: scores[shape(solver.put(board, c, turn), turn)] for c in solver.free(board)}
        means = {cell: sum(got[cell]) / (len(got[cell]) or 1) for cell in got}
        move, reason = learner.choose(classic.parse(board, turn), Nth(0), None)
        assert means[move] > max(means.values()) - 1 / 3600
        if got[move]:
            score, visits = re.match(r"scores (\S+) over (\d+)", reason).groups()
            assert abs(float(score) - means[move]) < 0.006 and int(visits) == len(got[move])
        else:
            assert reason.startswith("never tried")


def test_selfplay_keeps_the_mean_when_a_count_is_halved(monkeypatch):
    monkeypatch.setattr(selfplay, "_MOST_VISITS", 10)
    learner = players.make("selfplay")
    for _ in range(11):
        learner.learn(classic.start(), DRAWN, "X")
    assert learner.choose(classic.start(), Rng(1), None)[1] == "scores 0.08 over 6 games"


@pytest.mark.parametrize("name", players.LEARNERS)
def test_the_fullest_memory_fits(name):
    learner = players.make(name)
    for first, moves in random_games(12_000):
        learner.learn(classic.start(first), moves, "XO")
    size = {"sparring": 6, "menace": 7 + 4 * 593 + 2 * 2062, "ucb": 76, "selfplay": 6 + 9 * 764}[
        name
    ]
    assert len(learner.dump()) == size <= 8000


def test_selfplay_finds_the_sure_win_at_hexapawn():
    assert against_random(trained("selfplay", 2000, 1, "hexapawn"), hexapawn, "O") == (1, 0)


@pytest.mark.slow
def test_selfplay_becomes_unbeatable():
    learner = trained("selfplay", 100_000)  # `make bench` tries ten seeds
    (x_wins, x_loses), (o_wins, o_loses) = (against_random(learner, classic, m) for m in "XO")
    assert x_loses == o_loses == 0 and (x_wins + o_wins) / 2 >= 0.95


@runs("docs/reference/learners.md", python="", text="drew a bead")
def test_the_manuals_example_is_real(python, text, capsys):
    [source], [printed] = python, text
    exec(source, {})
    assert capsys.readouterr().out == printed


_TRAINING = f"""
from oxo import games, players
from oxo.rng import Rng
for name, game_name in {EVERY}:
    game, learner, rng = games.load(game_name), players.make(name, None, game_name), Rng(3)
    for number in range(600):
        start = position = game.start("XO"[number % 2])
        moves = []
        while game.moves(position):
            if number % 50 == 0:
                print(game.text(position), *learner.choose(position, rng, None))
            moves.append(learner.explore(position, rng))
            position = game.after(position, moves[-1])
        learner.learn(start, moves, "XO")
    learner.load(learner.dump())
    print(learner.dump().hex())
"""


@pytest.mark.slow
def test_micropython_learns_the_same_bytes_and_gives_the_same_reasons():
    env = {**os.environ, "MICROPYPATH": str(ROOT / "firmware")}
    laptop, board = (
        subprocess.check_output([python, "-c", _TRAINING], env=env, text=True, timeout=120)
        for python in (sys.executable, micropython())
    )
    assert board == laptop and laptop.count("drew a bead") > 50
