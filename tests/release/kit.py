"""The release that users have. Its surface may grow, but nothing may leave it."""

import json
from pathlib import Path

SAMPLES = Path(__file__).with_name("samples")
SURFACE = json.loads((SAMPLES / "surface.json").read_text(encoding="utf-8"))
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
