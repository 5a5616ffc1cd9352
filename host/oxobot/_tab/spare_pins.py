"""What a user's code does with the pins that the robot leaves free."""

from collections import deque
from typing import Any

from .._sim.processors.wiring import PinState, pin_state
from .._sim.table import Table

_ON_A_PICO = (*range(23), 25, 26, 27, 28)  # GP25 is its LED
_CHANGES_KEPT = 200
_NEXT_FRAME_S = 1e-3
_LOW = PinState(0, 0)


class SparePins:
    """Each change has its time, since a hook can play a whole tune within one simulated step."""

    def __init__(self, table: Table) -> None:
        used = set[object]()
        for pins in table.config["pins"].values():
            used.update(pins if isinstance(pins, list) else [pins])
        self._table, self._free = table, [pin for pin in _ON_A_PICO if pin not in used]
        self._states: dict[int, PinState] = {}
        self._changes: deque[dict[str, float]] = deque(maxlen=_CHANGES_KEPT)
        self._count = 0
        for pin in self._free:
            if pin in table.waves or pin in table.levels:  # It was set up as the firmware started.
                self._note(pin, pin_state(table, pin))
        self._look()

    def view(self) -> dict[str, Any]:
        held_low = [pin for pin, is_high in self._table.driven.items() if not is_high]
        return {"free": self._free, "held_low": held_low, "changes": list(self._changes)}

    def _look(self) -> None:
        for pin in self._free:
            if (state := pin_state(self._table, pin)) != self._states.get(pin, _LOW):
                self._note(pin, state)
        self._table.after(_NEXT_FRAME_S, self._look)

    def _note(self, pin: int, state: PinState) -> None:
        self._states[pin], self._count = state, self._count + 1
        change = {"number": self._count, "time_s": self._table.time_s, "pin": pin}
        self._changes.append(change | {"hz": state.hz, "duty": state.duty})
