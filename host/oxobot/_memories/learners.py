"""What the learners know, on the laptop or on a robot. Either holds the same record.

A memory changes in two ways only, and both go through `Memory.change`. Games are added to the
newest version of it; or it is replaced, after a copy has been kept.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oxo import store
from oxo.players.entry import STORED_GAMES

from .._data_folder import check_writable, data_folder, locked
from .._errors import Changed, OxobotError
from .._files import keep, save_whole
from .._firmware import in_use
from .._robot.client import Robot
from .._robot.records import send_record
from .._robot.requests import Requests
from .._waiting import IN_TAB

if TYPE_CHECKING:
    from oxo.store import Files

_UNSAVED_GAMES = 20_000  # about half a second of training
_LARGEST_FILE_BYTES = 100_000


class Memory(ABC):
    """One learner's, of one game."""

    owner: str
    _curve_prefix = ""

    def __init__(self, name: str, game: str) -> None:
        if any(
            e.name == name and e.learns == STORED_GAMES for e in in_use.players.catalogue.PLAYERS
        ):
            raise OxobotError(f"{name} learns from the games database: see `oxobot games`")
        if name not in (learners := in_use.players.LEARNERS):
            raise OxobotError(
                f"{name[:40]!r} is no player that learns: choose from {', '.join(learners)}"
            )
        self.name, self.game, self.record_name = name, game, in_use.players.memory_name(name, game)
        self.curve_path = _folder() / f"{self._curve_prefix}{self.record_name}.curve"
        self.blank()

    @abstractmethod
    def read(self) -> bytes | None:
        """The record as it is, sound or not."""

    @abstractmethod
    def change(self, make: Callable[[bytes | None], bytes]) -> None:
        """Store what `make` makes of the newest record. Nobody else's change is lost meanwhile."""

    def check_writable(self) -> None:
        """Before a game or a training. A copy may have to be kept, at the least."""
        check_writable(data_folder())

    def blank(self, preset: str | None = None) -> Any:
        try:
            learner: Any = in_use.players.make(self.name, game=self.game)
            learner.reset(preset)
        except ValueError as error:
            raise OxobotError(str(error)) from None
        return learner

    def load(self) -> Any:
        return self.learner_in(self.read())

    def learner_in(self, record: bytes | None) -> Any:
        return self.blank() if record is None else self.unpack(record, f"{self.owner}'s memory")

    def pack(self, learner: Any) -> bytes:
        return bytes(in_use.store.pack(self.record_name, learner.dump()))

    def unpack(self, record: bytes, source: str) -> Any:
        learner = self.blank()
        for other in in_use.players.MEMORIES:
            if other != self.record_name and store.intact(other, record):
                raise OxobotError(f"{source} is a memory of {other}, not of {self.record_name}")
        try:
            learner.load(in_use.store.unpack(self.record_name, record))
        except ValueError as error:
            why = "from a newer oxobot" if in_use.store.health_of(error) == "newer" else "damaged"
            raise OxobotError(f"{source} is {why}") from None
        return learner

    def replace(self, learner: Any) -> None:
        new = self.pack(learner)

        def having_kept(old: bytes | None) -> bytes:
            if old != new:
                self.keep(old)
                self.curve_path.unlink(missing_ok=True)
            return new

        self.change(having_kept)

    def import_file(self, path: Path) -> Any:
        """In place of what it holds. Gives the learner."""
        with path.open("rb") as file:
            record = file.read(_LARGEST_FILE_BYTES + 1)
        if len(record) > _LARGEST_FILE_BYTES:
            raise OxobotError(
                f"{path} is no memory: it is larger than {_LARGEST_FILE_BYTES:,} bytes"
            )
        self.replace(learner := self.unpack(record, str(path)))
        return learner

    def keep(self, record: bytes | None) -> None:
        if record is not None:
            keep(f"What {self.owner} had", self.record_name, ".memory", record)


class LaptopMemory(Memory):
    owner = "this browser" if IN_TAB else "the laptop"

    def __init__(self, name: str, game: str) -> None:
        super().__init__(name, game)
        self.path = _folder() / self.record_name

    def read(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def change(self, make: Callable[[bytes | None], bytes]) -> None:
        with locked(self.record_name):
            if (record := make(old := self.read())) != old:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                save_whole(self.path, record)

    def check_writable(self) -> None:
        check_writable(self.path.parent)
        with locked(self.record_name):
            pass

    def learner_in(self, record: bytes | None) -> Any:
        try:
            return self.blank() if record is None else self.unpack(record, str(self.path))
        except OxobotError as error:
            game = "" if self.game == "classic" else f" --game {self.game}"
            cure = f"To start afresh, run `oxobot memory reset {self.name}{game}`"
            raise OxobotError(f"{error}. {cure}") from None


class RobotMemory(Memory):
    owner = "the robot"
    _curve_prefix = "robot-"

    def __init__(self, name: str, game: str, robot: Robot) -> None:
        super().__init__(name, game)
        self._robot = robot

    def read(self) -> bytes | None:
        return Requests(self._robot).read_record(self.record_name) or None

    def change(self, make: Callable[[bytes | None], bytes]) -> None:
        """A robot cannot be locked: it may finish a game at any time. Then this begins again."""
        while (record := make(old := self.read())) != old:
            with suppress(Changed):
                return send_record(self._robot, self.record_name, record, old)


class Learning:
    """A learner whose games are added to a memory, whatever others do to that meanwhile."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._record = memory, memory.read()
        self.learner = memory.learner_in(self._record)
        self._unsaved: list[tuple[Any, Sequence[int], str]] = []

    def learn(self, start: Any, moves: Sequence[int], marks: str) -> None:
        self.learner.learn(start, moves, marks)
        self._unsaved.append((start, moves, marks))
        if len(self._unsaved) == _UNSAVED_GAMES:
            self.save()

    def save(self) -> None:
        if self._unsaved:
            self._memory.change(self._added_to)
            self._record = self._memory.pack(self.learner)
            self._unsaved.clear()

    def _added_to(self, newest: bytes | None) -> bytes:
        if newest != self._record:
            self._record = newest
            self.learner.load(self._memory.learner_in(newest).dump())
            for game in self._unsaved:
                self.learner.learn(*game)
        return self._memory.pack(self.learner)


class WithLaptopMemory:
    """The files of a robot that runs on the laptop: its learners are the laptop's own."""

    lock = staticmethod(locked)

    def __init__(self, others: "Files") -> None:
        self._others = others

    def read(self, name: str) -> bytes | None:
        return self._home_of(name).read(name)

    def write(self, name: str, data: bytes) -> None:
        with self._lock_of(name):
            self._home_of(name).write(name, data)

    def remove(self, name: str) -> None:
        with self._lock_of(name):
            self._home_of(name).remove(name)

    def _lock_of(self, name: str) -> AbstractContextManager[None]:
        return locked(name) if name in in_use.players.MEMORIES else nullcontext()

    def _home_of(self, name: str) -> "Files":
        if name.removesuffix(".unread") not in in_use.players.MEMORIES:
            return self._others
        with suppress(OSError):  # a memory can be read where it cannot be written
            _folder().mkdir(parents=True, exist_ok=True)
        return store.Folder(str(_folder()))


def _folder() -> Path:
    return data_folder() / "memory"
