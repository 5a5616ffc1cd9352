"""When the arm checks its aim, and the record of how far it and the sensors have drifted.

The work itself is in `aiming.py`, which is loaded only while it goes on.
"""

from .. import loader
from ..table.geometry import CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..store import Store
    from ..table import Table
    from ..table.hardware import Job

# Why a check is due.
ROUTINE, POWER_ON, MISSED = 1, 2, 3
_GAMES_APART = 3  # while the checks find nothing


class Aim:
    def __init__(
        self,
        table: "Table",
        store: "Store",
        announce: "Callable[[str], None]",
        make_room: "Callable[[], None]",
    ) -> None:
        self._make_room = make_room
        self._table, self._store, self._announce = table, store, announce
        self.start_afresh()
        self.due, self._was_checked = POWER_ON, False
        self._stored: Any = store.load("drift", lambda record: _records().checked(table, record))
        if self._stored:
            self._beyond = self._stored["beyond"]
            table.calibration.correct(self._stored["arm"])

    def start_afresh(self) -> None:
        """After a calibration."""
        self.due, self._games_to_go, self._was_checked = 0, _GAMES_APART, True
        self._aiming: Any = None
        self._missed: int | None = None  # the pocket at which it last did
        self._beyond = ""  # the joint that it could not follow
        self._may_save, self._stored = True, None

    def note_miss(self, pocket: int | None) -> None:
        self.due, self._missed = MISSED, pocket
        self.abandon()

    def note_new_move(self) -> None:
        self.is_fresh = False  # whether it has been checked thoroughly in this one

    def note_new_game(self) -> None:
        self.save()
        self._may_save, self._games_to_go = True, self._games_to_go - 1
        if self._games_to_go <= 0:
            self.check_soon()

    def check_soon(self) -> None:
        self.due = self.due or ROUTINE

    def give_up(self) -> None:
        """It begins the next game as after power-on."""
        self.abandon(everything=True)
        self.due, self._was_checked = POWER_ON, False
        self.save()

    def abandon(self, everything: bool = False) -> None:
        """What has been measured stands, and the check is still due."""
        if self._aiming:
            self.due = self.due or POWER_ON * self._aiming.was_off
            self._aiming.undo(everything)
            self._beyond = self._aiming.beyond or self._beyond
            self._end("failed")

    def progress(self) -> int | None:
        """For the lights."""
        return self._aiming.progress if self._aiming else None

    def is_searching(self) -> bool:
        return bool(self._aiming and self._aiming.tried)

    def is_urgent(self) -> bool:
        return self.due == MISSED or bool(self._aiming and self._aiming.was_off)

    def wants_to_measure(self, is_tidying: bool) -> bool:
        """A routine check waits until it has lifted a token from a cell, after a game."""
        mover = self._table.mover
        if not mover.holding or mover.over is None:
            return False
        return bool(
            self._aiming
            or self.due > ROUTINE
            or (self.due and is_tidying and CELLS >> mover.over & 1)
        )

    def job(self, name: str, *arguments: object) -> "Job":
        """The next step, by the name of its method in `Aiming`."""
        if not self._aiming:
            self._make_room()
            self._aiming = loader.load("robot.aiming").Aiming(
                self._table, self.due, self._was_checked, self._missed
            )
            self._announce("aim checking")
        return self._step(getattr(self._aiming, name)(*arguments))

    def drift(self) -> "dict[str, Any]":
        """As it is stored."""
        return dict(_records().of_now(self._table, self._stored, self._beyond))

    def save(self) -> None:
        """At most once a game."""
        if self._may_save and not self._aiming and self._table.calibration.knows_levels:
            records = _records()
            now = records.of_now(self._table, self._stored, self._beyond)
            if records.is_worth_a_write(now, self._stored):
                self._store.save("drift", now)
                self._stored, self._may_save = now, False

    def _step(self, job: "Job") -> "Job":
        aiming = self._aiming
        yield from job
        if aiming.outcome == "found":
            self._finish()
        elif aiming.outcome:
            self.abandon()

    def _finish(self) -> None:
        # A check that ended at its first pocket says little about the far ones. So a miss must
        # still lead to another check, near that miss.
        self.is_fresh = self.due == MISSED or self._aiming.was_off
        self.due, self._games_to_go = 0, 1 if self._aiming.was_off else _GAMES_APART
        self._was_checked, self._missed, self._beyond = True, None, ""
        self._end(f"found {self._aiming.off_mm:.1f}")
        self.save()

    def _end(self, words: str) -> None:
        self._aiming = None
        self._announce("aim " + words)


def _records() -> "Any":
    return loader.borrow("robot.drift_record")
