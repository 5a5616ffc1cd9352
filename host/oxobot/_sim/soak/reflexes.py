"""Judges whether a hand halts the arm."""

import math

from ..parts.tokens import Point
from ..table import Table

_HALT_S = 0.4  # from a hand coming over two empty pockets to the head standing still
_STILL_MM = 4


class Reflexes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._halt_by_s = math.inf
        self._halted_at: Point | None = None
        self.lapses: list[str] = []

    def watch(self) -> None:
        """Call after every step of the simulation."""
        table = self._table
        powered = table.servos_switched_on
        if not (powered and table.optics.hand and table.optics.pockets_seeing_hand() > 1):
            self._halt_by_s, self._halted_at = math.inf, None
            return
        self._halt_by_s = min(self._halt_by_s, table.time_s + _HALT_S)
        if table.time_s > self._halt_by_s:
            self._halted_at = self._halted_at or table.head
            if math.dist(self._halted_at, table.head) > _STILL_MM:
                self._halt_by_s, self._halted_at = math.inf, None
                self.lapses.append("a hand did not halt the arm")
