"""A serial port with no operating system behind it."""

import time
from collections.abc import Callable

from serial import SerialBase, SerialException

from .._waiting import Event
from .link import POLL_SECONDS


class FedPort(SerialBase):
    """Its owner feeds it what arrives, and is handed what is written."""

    def __init__(self, name: str, send: Callable[[bytes], object]) -> None:
        super().__init__(timeout=POLL_SECONDS)
        self.name, self._send = name, send
        self._received, self._arrived, self._is_plugged = bytearray(), Event(), True

    def feed(self, data: bytes) -> None:
        if self._is_plugged:
            self._received += data
            self._arrived.set()

    def close(self) -> None:
        """From either end. What has arrived can still be read."""
        self._is_plugged = False
        self._arrived.set()

    @property
    def in_waiting(self) -> int:
        if not self._received:
            self._check_plugged()
        return len(self._received)

    def read(self, size: int = 1) -> bytes:
        deadline = time.monotonic() + (self.timeout or 0)
        self._arrived.clear()
        while len(self._received) < size and (left_s := deadline - time.monotonic()) > 0:
            self._check_plugged()
            self._arrived.wait(left_s)
            self._arrived.clear()
        data = bytes(self._received[:size])
        del self._received[: len(data)]
        return data

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._check_plugged()
        self._send(data)
        return len(data)

    def _check_plugged(self) -> None:
        if not self._is_plugged:
            raise SerialException(f"{self.name} is unplugged")
