"""The release that users have. Its surface may grow, but nothing may leave it."""

import io
import json
import subprocess
import tarfile
from pathlib import Path

from tests.rig import ROOT

RELEASE = "b84608c"
SAMPLES = Path(__file__).with_name("samples")
SURFACE = json.loads((SAMPLES / "surface.json").read_text(encoding="utf-8"))
DRAWN = "1\n2\n7\n6\n8\n9\n"
# Each sample memory's learner, game and number of games.
MEMORIES = [
    ("menace", "classic", 11),
    ("ucb", "classic", 12),
    ("selfplay", "classic", 13),
    ("menace", "hexapawn", 14),
    ("selfplay", "hexapawn", 15),
]


def fields(reply):
    return dict(word.split("=", 1) for word in reply.split() if "=" in word)


def records_in(backup):
    return json.loads(backup.read_text(encoding="utf-8"))["records"]


def firmware_of_the_release(folder):
    """A user's copy of the release's firmware folder. A shallow clone lacks it."""
    packed = subprocess.check_output(["git", "archive", RELEASE, "firmware"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder / "firmware"
