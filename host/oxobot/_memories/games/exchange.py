"""The games database as text, one game a line: taken in, written out, and kept before clearing."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from oxo.games import IllegalMove, InvalidText

from ..._data_folder import locked, new_keeping_path
from ..._errors import OxobotError
from ..._files import say_kept, writing
from ..._waiting import give_way
from .database import Batch, Damaged, Database, database_path
from .record import Record, parse

_VERSION = 1
HEADING = f"# oxobot ultimate games, version {_VERSION}"
_ANY_HEADING = re.compile(r"# oxobot ultimate games, version (\d{1,9})")
_LONGEST_LINE = 1000
_ENDLESS_LINE = 20_000_000  # A shorter line than this is only skipped.
_BATCH_GAMES = 1000  # few enough that a game which ends meanwhile waits only a moment


@dataclass
class Imported:
    added: int = 0
    known: int = 0
    bad: int = 0


def export_games(database: Database, path: Path) -> tuple[int, int]:
    """Into a new file. Give how many games it has, and how many damaged ones were left out."""
    games = damaged = 0
    with writing(path, "x") as file:
        print(HEADING, file=file)
        for record in database.records():
            give_way()
            if record:
                print(record.text(), file=file)
            games, damaged = games + bool(record), damaged + (not record)
    return games, damaged


def forget_games() -> None:
    """Nothing is deleted until a copy of it is safe."""
    try:
        database = Database()
        try:
            with database.emptying():
                _keep_games(database)
        finally:
            database.close()
    except Damaged:
        kept = new_keeping_path("games", ".damaged")
        for ending in ("-wal", "-shm", ""):  # SQLite's side files belong with it
            if (path := Path(f"{database_path()}{ending}")).exists():
                path.rename(f"{kept}{ending}")
        say_kept("The damaged database", kept)


def _keep_games(database: Database) -> None:
    if database.totals().games:
        _, damaged = export_games(database, path := new_keeping_path("games", ".txt"))
        say_kept("Every game", path)
        if damaged:
            raise Damaged


@locked("games-import")  # or two imports would each find a game missing, and each add it
def import_games(database: Database, path: Path, complain: Callable[[int, str], None]) -> Imported:
    """A game ends up stored as often as the file has it, so a second import adds nothing."""
    imported, batch = Imported(), Batch()
    unmatched: dict[Record, int] = {}
    for number, line in _game_lines(path):
        give_way()
        try:
            if len(line) > _LONGEST_LINE:
                raise InvalidText(f"it is longer than {_LONGEST_LINE:,} characters")
            record = parse(line.partition("#")[0])
            if record not in unmatched:
                unmatched[record] = database.copies_of(record)
            if unmatched[record]:
                unmatched[record] -= 1
                imported.known += 1
            else:
                batch.add(record)
                imported.added += 1
        except (InvalidText, IllegalMove) as error:
            imported.bad += 1
            complain(number, str(error))
        if len(batch.records) == _BATCH_GAMES:
            database.add_batch(batch)
            batch = Batch()
    database.add_batch(batch)
    return imported


def _game_lines(path: Path) -> Iterator[tuple[int, str]]:
    """With their numbers. Of an overlong line, only enough is kept to show that it is one."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE + 1), ""), 1):
            if number == 1 and "\0" in line:
                raise OxobotError(f"{path} is not text in UTF-8")
            if not line.endswith("\n") and len(file.readline(_ENDLESS_LINE)) == _ENDLESS_LINE:
                raise OxobotError(f"{path} is no file of games: line {number} has no end")
            if (heading := _ANY_HEADING.match(line)) and int(heading[1]) > _VERSION:
                raise OxobotError(f"{path} is from a newer oxobot: upgrade to read it")
            if line.strip() and not line.lstrip().startswith("#"):
                yield number, line.removesuffix("\n")
