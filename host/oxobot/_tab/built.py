"""What `oxobot site` has worked out in advance, since a browser is slow at it or cannot do it."""

from pathlib import Path

FOLDER = "built"  # beside the packages
CALIBRATION = "calibration"
COMPILED = "compiled"
TABLE = 1  # the seed of the simulated table, which that calibration fits


def read(*path: str) -> bytes | None:
    file = Path(__file__).parents[2].joinpath(FOLDER, *path)
    return file.read_bytes() if file.exists() else None
