"""Half an hour of searching for a way round the stop."""

import os
import tempfile
import time
from itertools import chain
from multiprocessing import Pool
from pathlib import Path

from tests.stop.search import firmware_to_search, search

_SECONDS, _FIRST_SEED = 1800, 1000


def _search_for(seconds, first_seed, stride):
    tally, violations, end_s = {}, [], time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as folder:
        firmware, seed = firmware_to_search(Path(folder, "f")), first_seed
        while time.monotonic() < end_s:
            try:
                search(firmware, seed, examples=30, steps=60, tally=tally)
            except Exception as error:
                violations.append(f"seed {seed}: {str(error).splitlines()[0]}")
            seed += stride
    return tally, violations


def measure(seconds=_SECONDS, workers=None):
    workers = workers or os.cpu_count()
    with Pool(workers) as pool:
        shares = [(seconds, _FIRST_SEED + worker, workers) for worker in range(workers)]
        tallies, violations = zip(*pool.starmap(_search_for, shares), strict=True)
    total = {key: sum(tally[key] for tally in tallies) for key in tallies[0]}
    yield "runs", f"{total['runs']:,}", ""
    yield "hours of the robot's time", f"{total['robot_s'] / 3600:.0f}", ""
    yield "hours in which the servos had power", f"{total['powered_s'] / 3600:.1f}", ""
    yield "violations", str(sum(map(len, violations))), "0"
    for violation in chain(*violations):
        yield f"  {violation}", "", ""
