"""When the game is written to flash, and how it is read back.

A move is written in the tick in which it is made, and so before any light or event tells of it.
The record also holds the pockets whose tokens are in doubt, and the journal's counts.
"""

from ..games import classic
from ..table.geometry import POCKETS, RACK
from .table_game import TableGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..store import Store
    from ..table.sensors import Sensors
    from .journal import Journal
    from .knowledge import Knowledge


class SavedGame:
    def __init__(
        self, store: "Store", sensors: "Sensors", known: "Knowledge", journal: "Journal"
    ) -> None:
        self._store, self._sensors = store, sensors
        self._known, self._journal = known, journal
        self._stored: object = None
        self._doubted = 0  # as last stored
        self._can_wait = False  # a change is to be written once the arm has no power

    def recall(self) -> TableGame | None:
        """At power-on. The tokens are presumed to lie as stored, unless they were in doubt."""
        game = self._store.load("game", self._read)
        xs, os = classic.marks(game.position) if game else (0, 0)
        self._known.presume(xs & ~self._doubted, (os | RACK) & ~self._doubted)
        return game

    def save(self, game: TableGame) -> None:
        self._can_wait, self._doubted = False, self._doubts(game)
        if not self._sensors.fitted:  # Without sensors there is no table to come back to.
            return
        # The counts alone are not worth a write, so they are left out of the comparison.
        if (record := dict(game.record(), doubted=self._doubted)) != self._stored:
            self._store.save("game", dict(record, counts=self._journal.counts))
            self._stored = None if "game" in self._store.problems else record

    def save_with_counts(self, game: TableGame) -> None:
        self._stored = None
        self.save(game)

    def save_new_doubts(self, game: TableGame) -> None:
        """A doubt is written at once, or a power cut would turn it into a presumption."""
        doubted = self._doubts(game)
        if doubted & ~self._doubted:
            self.save(game)
        elif doubted != self._doubted and game.under_way():
            self._can_wait = True

    def catch_up(self, game: TableGame) -> None:
        """Write whatever could wait until the arm had no power."""
        if self._journal.has_mishap:
            self._journal.save_events()
            self.save_with_counts(game)
        elif self._can_wait:
            self.save(game)

    def _doubts(self, game: TableGame) -> int:
        """The pockets of which power-on would presume more than is known."""
        known, (xs, os) = self._known, classic.marks(game.position)
        doubted = (xs & ~known.xs | os & ~known.os) & game.due_cells(known.present)
        doubted |= RACK & known.present & ~known.os
        return doubted if game.under_way() else doubted & known.present

    def _read(self, record: "dict[str, Any]") -> TableGame:
        game, doubted = TableGame.from_record(record), int(record["doubted"]) & POCKETS
        self._journal.go_on_from(record.get("counts", {}))
        self._doubted, self._stored = doubted, dict(game.record(), doubted=doubted)
        return game
