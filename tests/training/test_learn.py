import shutil
from multiprocessing import get_context

import pytest

from firmware.training.duel import play_pair
from firmware.training.engine import FIRMWARE, Engine

pytestmark = pytest.mark.slow


def train(firmware, generations):
    from firmware.training.learn import TABLES, learn

    shutil.copytree(FIRMWARE / "oxo", firmware / "oxo")
    (firmware / TABLES).write_bytes(learn(generations))


def test_one_short_generation_beats_the_tables_that_it_began_with(tmp_path):
    engines = []
    for name, generations in (("taught", [(150, 500, 200)]), ("blank", [])):
        # JAX's threads could deadlock a later test that forks.
        trainer = get_context("spawn").Process(target=train, args=(tmp_path / name, generations))
        trainer.start()
        trainer.join()
        assert trainer.exitcode == 0
        engines.append(Engine(500, tmp_path / name))
    assert sum(sum(play_pair(*engines, seed)) for seed in range(1000, 1020)) > 30
