"""Every finished game of Ultimate, in SQLite, with running counts so that a move reads few rows."""

import sqlite3
import time
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..._data_folder import changing, check_writable, data_folder
from ..._errors import OxobotError
from ..._waiting import IN_TAB
from .likeness import PHASES, UNKNOWN, Situation
from .record import Record, is_sound, replay

VERSION = 1
_PATIENCE_S = 30  # with another process that is writing
_SCHEMA = (
    "CREATE TABLE games (id INTEGER PRIMARY KEY, starter TEXT NOT NULL, replier TEXT NOT NULL,"
    " moves BLOB NOT NULL)",
    "CREATE INDEX games_by_moves ON games (moves)",
    # How often a game's winner, and its loser, made a move with this key of likeness.py.
    "CREATE TABLE counts (key INTEGER PRIMARY KEY, won INTEGER NOT NULL, lost INTEGER NOT NULL)",
    "CREATE TABLE totals (games INTEGER NOT NULL, plies INTEGER NOT NULL)",
    "INSERT INTO totals VALUES (0, 0)",
    f"PRAGMA user_version = {VERSION}",
)
_COUNT = (
    "INSERT INTO counts VALUES (?, ?, ?) ON CONFLICT (key)"
    " DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost"
)


class Damaged(OxobotError):
    pass


class Count(NamedTuple):
    won: int = 0
    lost: int = 0


class Totals(NamedTuple):
    games: int
    plies: int


class Batch:
    """Games that are checked and counted before the database is locked for them."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self.won: Counter[int] = Counter()
        self.lost: Counter[int] = Counter()

    def add(self, record: Record) -> None:
        """IllegalMove, with nothing added, unless it is a whole legal game."""
        moves = record.moves
        positions, winner = replay(moves)
        self.records.append(record)
        if winner is None:
            return
        keys: tuple[list[int], list[int]] = [], []
        for ply, position in enumerate(positions):
            phase = ply * len(PHASES) // len(moves)
            situation = Situation(position, phase, moves[ply - 1] if ply else None)
            keys[ply % 2].extend(situation.keys(moves[ply]))
        self.won.update(keys[winner])
        self.lost.update(keys[1 - winner])

    def rows(self) -> list[tuple[int, int, int]]:
        keys = sorted((self.won.keys() | self.lost.keys()) - {UNKNOWN})
        return [(key, self.won.get(key, 0), self.lost.get(key, 0)) for key in keys]


def database_path() -> Path:
    return data_folder() / "games.sqlite"


class Database:
    def __init__(self) -> None:
        self.path = database_path()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._explaining():
            self._sql = sqlite3.connect(
                self.path, _PATIENCE_S, isolation_level=None, check_same_thread=False
            )
            self.close = weakref.finalize(self, self._sql.close)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def check_writable(self) -> None:
        check_writable(self.path.parent)
        self.totals()
        self.add_batch(Batch())

    def add(self, record: Record) -> None:
        batch = Batch()
        batch.add(record)
        self.add_batch(batch)

    def add_batch(self, batch: Batch) -> None:
        """All or nothing, and on the disk when this returns."""
        rows, plies = batch.rows(), sum(len(record.moves) for record in batch.records)
        with self.writing():
            self._sql.executemany("INSERT INTO games VALUES (NULL, ?, ?, ?)", batch.records)
            self._sql.executemany(_COUNT, rows)
            self._sql.execute(
                "UPDATE totals SET games = games + ?, plies = plies + ?",
                (len(batch.records), plies),
            )

    def counts(self, keys: Iterable[int]) -> dict[int, Count]:
        """With an entry for every key."""
        counts = dict.fromkeys(keys, Count())
        query = f"SELECT * FROM counts WHERE key IN ({','.join('?' * len(counts))})"
        for key, won, lost in self._read(query, list(counts)):
            counts[key] = Count(won, lost)
        return counts

    def totals(self) -> Totals:
        rows = self._read("SELECT games, plies FROM totals")
        if len(rows) != 1 or not all(isinstance(number, int) for number in rows[0]):
            raise self._damaged("its totals are wrong")
        return Totals(*rows[0])

    def copies_of(self, record: Record) -> int:
        query = "SELECT count(*) FROM games WHERE starter = ? AND replier = ? AND moves = ?"
        return self._read(query, record)[0][0]

    def records(self) -> Iterator[Record | None]:
        """Oldest first, with None for each game that is damaged."""
        columns = ", ".join(f"CAST({name} AS BLOB)" for name in ("starter", "replier", "moves"))
        with self._explaining():
            for *names, moves in self._sql.execute(f"SELECT {columns} FROM games ORDER BY id"):
                starter, replier = ((name or b"").decode(errors="replace") for name in names)
                record = Record(starter, replier, moves or b"")
                yield record if is_sound(record) else None

    @contextmanager
    def emptying(self) -> Iterator[None]:
        """No game can arrive between what the block saves and the deletion that follows it."""
        with self.writing():
            yield
            self._sql.execute("DELETE FROM games")
            self._sql.execute("DELETE FROM counts")
            self._sql.execute("UPDATE totals SET games = 0, plies = 0")
        self._read("VACUUM")

    @contextmanager
    def writing(self) -> Iterator[None]:
        with changing(), self._explaining(), self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield

    def _prepare(self) -> None:
        self._sql.execute("PRAGMA synchronous = FULL")
        if not self._version():
            if not IN_TAB:  # There the browser is given one whole file after each change.
                self._use_write_ahead_log()
            with self.writing():
                if not self._version():  # another process may have been quicker
                    for statement in _SCHEMA:
                        self._sql.execute(statement)
        if self._version() > VERSION:
            raise OxobotError(f"{self.path} is from a newer oxobot: upgrade to use it")

    def _use_write_ahead_log(self) -> None:
        """Then readers never wait. SQLite's own patience does not cover this one change."""
        deadline = time.monotonic() + _PATIENCE_S
        while True:
            try:
                self._sql.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _version(self) -> int:
        return self._read("PRAGMA user_version")[0][0]

    def _read(self, query: str, values: Sequence[object] = ()) -> list[tuple[int, ...]]:
        with self._explaining():
            return self._sql.execute(query, values).fetchall()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise OxobotError(f"cannot use {self.path}: {error}") from None
        except sqlite3.DatabaseError as error:
            raise self._damaged(str(error)) from None

    def _damaged(self, why: str) -> Damaged:
        return Damaged(f"{self.path} is damaged ({why}). To start afresh, run `oxobot games clear`")
