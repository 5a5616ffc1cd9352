"""A robot's stored records, in one file on the laptop."""

import hashlib
import json
from pathlib import Path

from oxo import store

from .._errors import OxobotError
from .._files import keep, writing
from .._robot.client import Robot
from .._robot.records import REFERENCE_CONFIG, Records, fetch, send

_FORMAT = "oxobot-backup"
_VERSION = 1
_LARGEST_FILE_BYTES = 1_000_000


def as_bytes(records: Records) -> bytes:
    texts = {name: records[name].decode("latin-1") for name in sorted(records)}
    content = {"format": _FORMAT, "version": _VERSION, "records": texts, "sha256": _digest(texts)}
    return json.dumps(content, indent=2).encode() + b"\n"


def write_file(path: Path, records: Records) -> None:
    """An existing file is never overwritten."""
    with writing(path, "xb") as file:
        file.write(as_bytes(records))


def keep_records(records: Records) -> None:
    keep("What the robot had, for `oxobot restore`,", "oxobot", ".json", as_bytes(records))


def restore(robot: Robot, records: Records) -> Records:
    """Gives what the robot had, of which a copy is kept."""
    replaced, _ = fetch(robot)
    is_worth_keeping = replaced not in ({}, REFERENCE_CONFIG, records)
    send(robot, records, lambda: keep_records(replaced) if is_worth_keeping else None)
    return replaced


def read_file(path: Path) -> Records:
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE_BYTES + 1)
    if len(data) > _LARGEST_FILE_BYTES:
        raise OxobotError(f"{path} is no backup: it is larger than {_LARGEST_FILE_BYTES:,} bytes")
    damaged = OxobotError(f"{path} is damaged, or is no oxobot backup. Nothing was changed")
    try:
        content = json.loads(data)
        if content["format"] != _FORMAT or content["version"] < 1:
            raise damaged
        if content["version"] > _VERSION:
            raise OxobotError(f"{path} is from a newer oxobot: upgrade. Nothing was changed")
        records = {name: text.encode("latin-1") for name, text in content["records"].items()}
        if content["sha256"] != _digest(content["records"]):
            raise damaged
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise damaged from error
    if not all(name.replace("-", "_").isidentifier() for name in records):
        raise damaged  # A name becomes a word of a request, and a file on the board.
    if not all(store.intact(name, record) for name, record in records.items()):
        raise damaged
    return records


def _digest(texts: dict[str, str]) -> str:
    """Each record checks itself; this notices one that has gone."""
    return hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()
