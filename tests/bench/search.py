"""`search` on an emulated Pico, asked over serial while the robot runs."""

import re
import statistics
from random import Random

from firmware.training.engine import Engine
from firmware.training.games import opening
from oxo.games import ultimate
from oxobot._robot.client import fields
from tests.emulated import emulated_rig

_GAMES, _PLIES_APART = 3, 6


def positions():
    for seed in range(_GAMES):
        position, plies = opening(Random(seed)), 0
        while ultimate.moves(position):
            if plies % _PLIES_APART == seed:
                yield position
            position = ultimate.after(position, Engine(20_000).choose(position, seed))
            plies += 1


def measure():
    rig = emulated_rig()

    def think(position, budget):
        began_s = rig.table.time_s
        reply = rig.robot.request(
            f"think {ultimate.text(position)} game=ultimate {budget}", timeout=30
        )
        return int(re.search(r"(\d+) nodes", reply)[1]), rig.table.time_s - began_s

    rig.ask("hello")
    rig.wait(2)
    yield (
        "the first request, which loads it",
        f"{think(ultimate.start(), 'nodes=1')[1]:.2f} s",
        "",
    )
    # Near its end a game is solved in less than the second.
    whole = [each for p in positions() if (each := think(p, "seconds=1"))[1] > 1]
    nodes, seconds = zip(*whole, strict=True)
    figure = f"{statistics.fmean(nodes):,.0f} ({min(nodes):,} to {max(nodes):,})"
    yield f"nodes in a second, mean of {len(whole)}", figure, ""
    yield "the longest of those requests", f"{max(seconds):.2f} s", "1.1 s"
    yield "heap free afterwards, bytes", fields(rig.ask("memory"))["free"], ""
