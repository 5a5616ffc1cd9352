"""How much a player may think about one move."""

import sys
import time
from dataclasses import dataclass
from typing import Any

from oxo.players import catalogue
from oxo.players.entry import DEPTH, NODES, PICO, PICOS_MOST_NODES, PICOS_MOST_SECONDS, Entry

from .._errors import OxobotError
from .._waiting import give_way

MOST_NODES, MOST_SECONDS = 1_000_000_000, 86_400


@dataclass(frozen=True)
class Budget:
    """What is None is left to the player."""

    depth: int | None = None
    nodes: int | None = None
    seconds: float | None = None

    @classmethod
    def of_level(cls, entry: Entry, amount: int | None) -> "Budget":
        return cls(depth=amount) if entry.budget == DEPTH else cls(nodes=amount)

    @property
    def limits_a_search(self) -> bool:
        return self.nodes is not None or self.seconds is not None

    def check(self, *entries: Entry) -> None:
        """Nodes and seconds must be of use to one of these."""
        if self.limits_a_search and not searching(*entries):
            names = " and ".join(dict.fromkeys(entry.name for entry in entries))
            others = ", ".join(entry.name for entry in catalogue.PLAYERS if searching(entry))
            raise OxobotError(
                f"--nodes and --seconds go with --game ultimate, and are for {others}; not {names}"
            )

    def check_for_pico(self, entry: Entry) -> None:
        """Refuse now what a robot would refuse only at its first move."""
        most_nodes, most_seconds = PICOS_MOST_NODES, PICOS_MOST_SECONDS
        if entry.runs_on != PICO:
            raise OxobotError(f"{entry.name} runs only on the laptop: leave out --port")
        if self.seconds is not None and self.seconds not in range(1, most_seconds + 1):
            raise OxobotError(f"a robot thinks for whole seconds, from 1 to {most_seconds}")
        if (self.nodes or 0) > most_nodes:
            raise OxobotError(f"a robot searches at most {most_nodes:,} nodes a move")

    def bind(self, entry: Entry, player: Any) -> Any:
        """The player, held to these limits at every move if it searches."""
        return _Limited(player, self) if self.limits_a_search and searching(entry) else player


def searching(*entries: Entry) -> bool:
    return any(entry.budget == NODES for entry in entries)


class _Limited:
    """With both limits, the first to be reached ends the thinking."""

    def __init__(self, player: Any, budget: Budget) -> None:
        player.nodes = budget.nodes or sys.maxsize
        self._player, self._seconds = player, budget.seconds or float("inf")

    def choose(self, position: Any, rng: Any, poll: object) -> tuple[int, str]:
        deadline = time.monotonic() + self._seconds

        def is_late() -> bool:
            give_way()
            return time.monotonic() >= deadline

        move, reason = self._player.choose(position, rng, is_late)
        return move, reason
