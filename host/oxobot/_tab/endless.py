"""Finds an endless loop in the user's files, and its line.

The page can always end a worker that has gone silent, but cannot tell where it was.
"""

import asyncio
import sys
import time
from pathlib import Path
from types import CodeType
from typing import Any

from .._errors import CodeError
from .._sim.simulation import Simulation

_LONGEST_LOOP_S = 4  # This is less than the page's own patience.
_LONGEST_STEP_S = 20  # A player may think for a while, if it calls `poll`.
_monitoring: Any = getattr(sys, "monitoring", None)  # It is new in Python 3.12.


class LoopWatch:
    def __init__(self, folder: Path) -> None:
        self._folder = f"{folder}/"
        self._looping_since_s: float | None = None
        self._last_jump: tuple[CodeType, int] | None = None
        tool, jump = _monitoring.DEBUGGER_ID, _monitoring.events.JUMP
        _monitoring.use_tool_id(tool, "oxobot")
        _monitoring.register_callback(tool, jump, self._on_jump)
        _monitoring.set_events(tool, jump)

    async def until_stuck(self, sim: Simulation) -> None:
        """A loop that polls lets this run, but keeps the simulation from its next step."""
        still_s, steps = 0, sim.steps
        while still_s < _LONGEST_STEP_S:
            await asyncio.sleep(1)
            still_s, steps = still_s + 1 if steps == sim.steps else 0, sim.steps
        text = f"your code ran for {_LONGEST_STEP_S} s without returning, so it was stopped"
        if not self._last_jump:
            raise CodeError(text)
        code, offset = self._last_jump
        line = next(line for _, end, line in code.co_lines() if offset < end)
        raise CodeError(text, code.co_filename.removeprefix(self._folder), line)

    def _on_jump(self, code: CodeType, source: int, target: int) -> object:
        if not code.co_filename.startswith(self._folder):
            return _monitoring.DISABLE
        self._last_jump, now_s = (code, target), time.monotonic()
        if self._looping_since_s is None:
            self._looping_since_s = now_s
            asyncio.get_event_loop().call_soon(self._note_that_it_gave_way)
        elif now_s - self._looping_since_s > _LONGEST_LOOP_S:
            raise TimeoutError(f"this loop ran for {_LONGEST_LOOP_S} s without returning")
        return None

    def _note_that_it_gave_way(self) -> None:
        self._looping_since_s = None
