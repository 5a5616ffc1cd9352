"""Stand-ins for the modules that MicroPython has and CPython lacks, or has otherwise."""

import importlib
import math
from types import SimpleNamespace
from typing import Any

from ..table import Table
from .machine import Machine

TICKS_PERIOD = 1 << 30
WATCHDOG_S = 3
_PIXEL_TIMING_NS = (400, 850, 800, 450)
_ALIASED = "array", "binascii", "collections", "io", "json", "os", "random", "re", "struct", "sys"


class Clock:
    """MicroPython's `time`. Sleeping is what makes the table's time pass."""

    def __init__(self, table: Table, start_ms: int = 0) -> None:
        self._table = table
        self._offset_ms = start_ms - int(table.time_s * 1000)
        self.watchdog_due_s = math.inf

    def ticks_ms(self) -> int:
        return (int(self._table.time_s * 1000) + self._offset_ms) % TICKS_PERIOD

    def ticks_us(self) -> int:
        return (int(self._table.time_s * 1e6) + 1000 * self._offset_ms) % TICKS_PERIOD

    def ticks_add(self, ticks: int, more: int) -> int:
        return (ticks + more) % TICKS_PERIOD

    def ticks_diff(self, later: int, earlier: int) -> int:
        return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    def time(self) -> int:
        return int(self._table.time_s)

    def sleep(self, seconds: float) -> None:
        if self._table.time_s + seconds >= self.watchdog_due_s:
            raise RuntimeError(
                f"a Pico's watchdog would restart the board here, after {WATCHDOG_S} s of waiting."
                " Let a Timer do the waiting"
            )
        self._table.advance(seconds)

    def sleep_ms(self, ms: int) -> None:
        self.sleep(ms / 1e3)

    def sleep_us(self, us: int) -> None:
        self.sleep(us / 1e6)


def board_modules(machine: Machine, clock: Clock) -> dict[str, object]:
    class NeoPixel(list[tuple[int, ...]]):
        def __init__(self, pin: Any, n: int, bpp: int = 3, timing: int = 1) -> None:
            super().__init__([(0,) * bpp] * n)
            self.pin, self.n = pin, n
            pin.init(pin.OUT)

        def fill(self, colour: tuple[int, ...]) -> None:
            self[:] = [colour] * self.n

        def write(self) -> None:
            data = b"".join(bytes((green, red, *rest)) for red, green, *rest in self)
            machine.bitstream(self.pin, 0, _PIXEL_TIMING_NS, data)

    def same(value: object) -> object:
        return value

    return {f"u{name}": importlib.import_module(name) for name in _ALIASED} | {
        "machine": machine,
        "time": clock,
        "utime": clock,
        "neopixel": SimpleNamespace(NeoPixel=NeoPixel),
        "micropython": SimpleNamespace(const=same, native=same, viper=same),
    }
