"""What the browser has kept, as files in the laptop's formats, to download and to load again."""

import io
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .._data_folder import changing, data_folder
from .._errors import OxobotError
from .._firmware import in_use
from .._lab.tally import games_text
from .._memories import backup
from .._memories.games.database import Database, database_path
from .._memories.games.exchange import export_games, import_games
from .._memories.learners import LaptopMemory, Memory, RobotMemory
from .._robot.client import Robot
from .._robot.records import fetch

# By a file's name: what it is, and how to get its content.
Offers = dict[str, tuple[str, Callable[[], bytes]]]


def offers(pico: Robot | None) -> Offers:
    found: Offers = {}
    for name, game in _learners():
        memories: list[Memory] = [LaptopMemory(name, game)]
        if pico and game in in_use.games.ON_TABLE:
            memories.append(RobotMemory(name, game, pico))
        for memory in memories:
            if record := memory.read():
                whose = "robot-" * isinstance(memory, RobotMemory)
                about = f"{name}'s memory of the game {game}" + ", on the Pico" * bool(whose)
                found[f"{whose}{memory.record_name}.memory"] = about, partial(bytes, record)
    if database_path().exists() and (games := Database().totals().games):
        found["games.txt"] = f"{games_text(games)} of Ultimate", _exported_games
    if pico:
        about = "a backup of all that the Pico stores"
        found["oxobot-backup.json"] = about, lambda: backup.as_bytes(fetch(pico)[0])
    for path in sorted(data_folder().glob("robots/*.json")):
        found[path.name] = "what a Pico held when it was last seen", path.read_bytes
    kept = data_folder().glob("replaced/*")
    for path in sorted(kept, key=lambda path: path.stem.split("-")[-3:], reverse=True):
        name, read = path.name, path.read_bytes
        if path.is_dir():
            name, read = f"{name}.zip", partial(_zipped, path)
        found[name] = "kept before it was replaced", read
    return found


def load(name: str, data: bytes, pico: Robot | None) -> str:
    """A memory goes where the page plays that learner. Gives what was done, for the person."""
    with tempfile.TemporaryDirectory() as folder:
        path = _written(folder, name, data)
        for learner, game in _learners():
            if data.startswith(f"oxobot {in_use.players.memory_name(learner, game)} ".encode()):
                memory: Memory = LaptopMemory(learner, game)
                if pico and game in in_use.games.ON_TABLE:
                    memory = RobotMemory(learner, game, pico)
                games = games_text(memory.import_file(path).games)
                return f"Loaded the memory of {learner} into {memory.owner}: {games} of {game}."
        if data.startswith(b"oxobot "):
            raise OxobotError(f"{path.name} is the memory of a learner that is not running here")
        return _load_games(path)


def restore(name: str, data: bytes, pico: Robot | None) -> str:
    if not pico:
        raise OxobotError("a backup is for a Pico: connect one first")
    with tempfile.TemporaryDirectory() as folder:
        backup.restore(pico, records := backup.read_file(_written(folder, name, data)))
    return f"Restored {', '.join(records) or 'an empty robot'}."


def _written(folder: str, name: str, data: bytes) -> Path:
    (path := Path(folder, name[-80:])).write_bytes(data)
    return path


def _learners() -> list[tuple[str, str]]:
    players, games = in_use.players, in_use.games.NAMES
    return [
        (name, game) for name in players.LEARNERS for game in games if players.plays(name, game)
    ]


def _load_games(path: Path) -> str:
    complaints: list[str] = []
    imported = import_games(Database(), path, lambda n, why: complaints.append(f"line {n}: {why}"))
    if not (imported.added or imported.known):
        raise OxobotError(f"{path.name} is neither a learner's memory nor a file of games")
    said = f"Loaded {games_text(imported.added)} of Ultimate."
    said += f" {imported.known:,} were stored already." * bool(imported.known)
    if complaints:
        said += f" Bad lines left out: {len(complaints):,}. The first is {complaints[0]}."
    return said


def _exported_games() -> bytes:
    with tempfile.TemporaryDirectory() as folder, changing():
        export_games(Database(), path := Path(folder, "games.txt"))
        return path.read_bytes()


def _zipped(folder: Path) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder.parent))
    return file.getvalue()
