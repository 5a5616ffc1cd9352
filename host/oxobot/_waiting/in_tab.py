"""Waiting in a browser's tab. `run_sync` puts a job aside while the event loop runs the others."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from pyodide.ffi import run_sync

_TURN_S = 0.03
_REST_S = 0.003  # in which the simulator catches up, and requests are answered

_rested_s = 0.0


class Lock:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    def __enter__(self) -> None:
        run_sync(self._lock.acquire())

    def __exit__(self, *exception: object) -> None:
        self._lock.release()


class Event:
    def __init__(self) -> None:
        self._event = asyncio.Event()
        self.set, self.clear, self.is_set = self._event.set, self._event.clear, self._event.is_set

    def wait(self, timeout: float | None = None) -> bool:
        if not self.is_set():
            run_sync(self._wait(timeout))
        return self.is_set()

    async def _wait(self, timeout: float | None) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._event.wait(), timeout)


def start(job: Callable[[], object]) -> None:
    asyncio.get_event_loop().call_soon(job)


def give_way() -> None:
    global _rested_s
    if time.monotonic() - _rested_s > _TURN_S:
        time.sleep(_REST_S)
        _rested_s = time.monotonic()
