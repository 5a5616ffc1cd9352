"""`search` against the released one, each with the nodes that a second of a Pico buys it."""

import tempfile
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from firmware.training.duel import play_pair, summary
from firmware.training.engine import Engine
from oxo.players.search import DEFAULT_NODES
from tests.release.kit import firmware_of_the_release

_RELEASED_NODES = 205_000  # by the `search` benchmark
_SEEDS = range(1_000_000, 1_000_500)  # tuning used none of these


def measure():
    with tempfile.TemporaryDirectory() as folder, Pool() as pool:
        released = Engine(_RELEASED_NODES, firmware_of_the_release(Path(folder)))
        pairs = pool.map(partial(play_pair, Engine(DEFAULT_NODES), released), _SEEDS, 1)
    yield "against the released engine", summary(pairs), "65%"
