"""What plugs into the table, and the simplest such thing: the firmware's source on CPython."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from ..._firmware import Firmware
from ..table import Table
from .board_modules import WATCHDOG_S, Clock, board_modules
from .machine import Machine

_USB_BUFFER_BYTES = 256
_BOOT_S = 0.5
_POLL_S = 0.007


class Usb:
    """Both directions of the serial line. What the host does not collect soon fills it."""

    def __init__(self) -> None:
        self.to_robot = bytearray()
        self.to_host = bytearray()
        self.suspended = False
        self.connection = 0  # A reset of the chip ends it, and the next has the next number.
        self.while_busy: Callable[[], None] = lambda: None  # the host's turn within a long step

    def read(self, most: int) -> bytes:
        data = bytes(self.to_robot[:most])
        del self.to_robot[:most]
        return data

    def write(self, data: bytes) -> int:
        fits = data[: _USB_BUFFER_BYTES - len(self.to_host)]
        self.to_host += fits
        return len(fits)


class Processor(Protocol):
    usb: Usb

    def step(self) -> None:
        """Run for about one frame, and advance the table's time by as much."""

    def power_cycle(self) -> None: ...


class Flash:
    """A robot's files, in memory."""

    lock = None

    def __init__(self, files: dict[str, bytes] | None = None) -> None:
        self.files = dict(files or {})
        self.writes = 0

    def read(self, name: str) -> bytes | None:
        return self.files.get(name)

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data
        self.writes += 1

    def remove(self, name: str) -> None:
        self.files.pop(name, None)


class SourceProcessor:
    def __init__(self, table: Table, firmware: Firmware, files: object, seed: int) -> None:
        self.usb = Usb()
        self._table, self._firmware, self._files = table, firmware, files
        self._seeds = Random(f"firmware {seed}")
        self._fed = False
        self.boot()
        self.usb.to_host.clear()  # No laptop can have opened the port yet.

    def boot(self, ticks_ms: int = 0) -> None:
        self._machine, clock = Machine(self._table), Clock(self._table, ticks_ms)
        self._clock = clock
        program = self._firmware.load(board_modules(self._machine, clock))
        try:
            loop, pico, store, rng = (
                program.module(f"oxo.{name}") for name in ("loop", "pico", "store", "rng")
            )
            hardware, seeded = pico.Pico(self._machine, clock), rng.Rng(self._seeds.getrandbits(24))
            self._loop = loop.Loop(
                hardware, clock, self.usb, store.Store(self._files), seeded, self._feed_watchdog
            )
        except Exception as error:
            raise self._firmware.crash(error) from error

    def _feed_watchdog(self) -> None:
        """Computing takes no time here, so let a long search's polls take what they would."""
        if self._fed:
            self._table.advance(_POLL_S)
            self.usb.while_busy()
        self._fed = True
        self._clock.watchdog_due_s = self._table.time_s + WATCHDOG_S

    def step(self) -> None:
        self._fed = False
        try:
            self._loop.step()
        except Exception as error:
            raise self._firmware.crash(error) from error

    def power_cycle(self) -> None:
        self._machine.power_off()
        self._table.screen.reset()
        self.usb.to_robot.clear()
        self.usb.to_host.clear()
        self._table.advance(_BOOT_S)
        self.boot()
