import shutil

import pytest

from firmware.training.duel import play_pair
from firmware.training.engine import FIRMWARE, Engine

pytestmark = pytest.mark.slow


def test_one_short_generation_beats_the_tables_that_it_began_with(tmp_path):
    from firmware.training.learn import TABLES, learn

    engines = []
    for name, generations in (("taught", [(150, 500, 200)]), ("blank", [])):
        shutil.copytree(FIRMWARE / "oxo", tmp_path / name / "oxo")
        (tmp_path / name / TABLES).write_bytes(learn(generations))
        engines.append(Engine(500, tmp_path / name))
    assert sum(sum(play_pair(*engines, seed)) for seed in range(1000, 1020)) > 30
