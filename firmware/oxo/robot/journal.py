"""What the robot has been through: counts and its latest events, for doctor and `oxobot report`.

A game with no mishap costs no write of its own. The counts ride in the game's record, and events
are stored only with a mishap.
"""

from ..table.geometry import POCKET_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..compat import Clock
    from ..store import Store

_EVENTS_KEPT = 16
_TOTALS = ("games", "resets", "cuts", "stalls", "lost")
_BY_POCKET = ("tries", "misses", "jams")


class Journal:
    def __init__(self, clock: "Clock", store: "Store") -> None:
        self._clock, self._store = clock, store
        self.counts: dict[str, Any] = {name: 0 for name in _TOTALS}  # noqa: C420
        self.forget_pockets()
        self.has_mishap = False  # that is not stored yet
        self._events = ["0 reset"]

    def go_on_from(self, stored: "dict[str, Any]") -> None:
        for name in _TOTALS:
            self.counts[name] = int(stored.get(name, 0))
        for name in _BY_POCKET:
            self.counts[name] = {key: int(n) for key, n in dict(stored.get(name, {})).items()}
        self.counts["resets"] += 1

    def forget_pockets(self) -> None:
        """A new calibration is judged by its own tries."""
        for name in _BY_POCKET:
            self.counts[name] = {}

    def hear(self, kind: str, text: str) -> None:
        if kind == "need":
            words = text.split(" ", 2)
            text = " ".join(words[:2])
            if words[0] == "lost":
                self.count("lost")
        elif kind == "over":
            self.counts["games"] += 1
        elif kind == "choice" or text.startswith("running "):
            return
        self._keep(kind, text[:60])

    def count(self, mishap: str) -> None:
        """The mishap is `cuts`, `stalls` or `lost`."""
        self.counts[mishap] += 1
        self.has_mishap = True

    def tried(self, pocket: int, mishap: str | None) -> None:
        """A pick or a drop. The mishap is `misses` or `jams`."""
        name = POCKET_NAMES[pocket]
        for count in ("tries", mishap) if mishap else ("tries",):
            self.counts[count][name] = self.counts[count].get(name, 0) + 1
        if mishap:
            self._keep(mishap, name)
            self.has_mishap = True

    def events(self) -> list[str]:
        """Each begins with the seconds since the reset before it."""
        stored = self._store.load("events", lambda kept: [str(event) for event in kept]) or []
        return (stored + self._events)[-_EVENTS_KEPT:]

    def save_events(self) -> None:
        self._store.save("events", self.events())
        self._events, self.has_mishap = [], False

    def _keep(self, kind: str, text: str) -> None:
        if len(self._events) == _EVENTS_KEPT:
            self._events.pop(0)
        self._events.append(f"{self._clock.ticks_ms() // 1000} {kind} {text}")
