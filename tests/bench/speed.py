"""How fast the head goes, on rigid bodies, and how fast they are simulated."""

import time
from random import Random

from tests.rig import Rig

_SEEDS = range(70_000, 70_006)


def measure():
    robot_s = processor_s = 0
    for servos in ("analogue", "digital"):
        starting, playing = [], []
        for seed in _SEEDS:
            # The quick model's calibration will not do. Its servos draw far less at rest,
            # so the robot would take the rigid bodies' ordinary current for a stall.
            rig = Rig(seed=seed, pins={"servos": servos}, physics=True)
            began_s = time.process_time()
            starting.append(rig.ready().table.record.fastest_mm_s)
            rig.table.record.fastest_mm_s = 0
            rig.finish_game(Random(seed))
            playing.append(rig.table.record.fastest_mm_s)
            robot_s += rig.table.time_s
            processor_s += time.process_time() - began_s
        yield f"{servos}: the head's peak from an unknown pose", f"{max(starting):.0f} mm/s", ""
        yield f"{servos}: the head's peak in a game", f"{max(playing):.0f} mm/s", ""
    yield "robot time over processor time", f"{robot_s / processor_s:.1f} x", "5 x"
