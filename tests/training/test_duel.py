import shutil
import sys
from random import Random

import pytest

from firmware.training.duel import decide, share, summary
from firmware.training.engine import FIRMWARE
from firmware.training.games import pair
from oxo.games import ultimate
from tests.command import run
from tests.examples import runs
from tests.rig import ROOT


def model_games(elo, rng):
    """Half are drawn."""
    win = share(elo) - 0.25
    for _ in range(100_000):
        yield rng.choices([1, 0.5, 0], [win, 0.5, 0.5 - win], k=2)


@pytest.mark.parametrize(("elo", "right"), [(0, "drop"), (40, "keep")])
def test_the_sequential_test_is_seldom_wrong_and_stops_early(elo, right):
    trials = [decide(model_games(elo, Random(seed)), 40) for seed in range(100)]
    assert sum(verdict == right for verdict, _ in trials) >= 92
    assert max(len(pairs) for _, pairs in trials) < 1000


def test_too_few_games_decide_nothing():
    assert decide([[1, 1]] * 5, 10)[0] == "undecided"


def test_the_interval_is_over_pairs():
    assert summary([[1, 0], [0, 1], [0.5, 0.5]]) == "50.0% ± 0.0%; won-drawn-lost 2-2-2"
    assert summary([[1, 1], [0, 0]] * 50).startswith("50.0% ± 9.8%")


def test_an_engine_is_even_with_itself_over_a_pair():
    def first(position, seed):
        return ultimate.moves(position)[0]

    assert {sum(pair(first, first, seed)) for seed in range(20)} == {1}


@pytest.mark.slow
@pytest.mark.parametrize(("nodes", "other", "verdict"), [(3000, 50, "keep"), (50, 3000, "drop")])
def test_the_command_keeps_the_stronger_engine(nodes, other, verdict):
    command = [sys.executable, "-m", "firmware.training.duel", FIRMWARE, "--elo", "50"]
    ran = run("--nodes", nodes, "--other-nodes", other, command=command, cwd=ROOT)
    assert ran.out.startswith(verdict)


@pytest.mark.slow
@runs("docs/inside/search.md", sh="")
def test_the_pages_copy_plays_its_original_to_a_tie(sh, tmp_path):
    clone, (copy, duel) = tmp_path / "clone", (line.split() for line in sh)
    shutil.copytree(FIRMWARE, clone / "firmware")
    (clone / ".venv").symlink_to(sys.prefix)
    (clone / ".tools").symlink_to(ROOT / ".tools")
    assert run(command=copy, cwd=clone).code == 0
    assert run("--pairs", 2, command=duel, cwd=clone).out.startswith("undecided: 50.0% ± 0.0%")
