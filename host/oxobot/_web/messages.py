"""What a page is sent, by whatever carries it there: changes to its view, and answers."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from oxo.games import IllegalMove, InvalidText

from .._errors import OxobotError
from .advice import for_the_page

Parts = dict[str, Any]

_FRAME_S = 0.04
_HEARTBEAT_S = 1.0  # so that a page can tell a quiet robot from a lost one


class Frames:
    """One snapshot for each frame, however many pages are open."""

    def __init__(self, snapshot: Callable[[], Parts]) -> None:
        self._take, self._taken_s = snapshot, float("-inf")
        self._snapshot: Parts = {}

    async def show(self, send: Callable[[Parts], Awaitable[object]]) -> None:
        """Send a page the parts that have changed, until cancelled. A slow one misses frames."""
        shown: Parts = {}
        sent_s = time.monotonic()
        while True:
            now = self._latest()
            changed = {name: now[name] for name in now if shown.get(name, ...) != now[name]}
            # On a busy computer a frame takes far longer than it should, so this goes by the clock.
            if changed or time.monotonic() - sent_s >= _HEARTBEAT_S:
                await send(changed)
                shown, sent_s = now, time.monotonic()
            await asyncio.sleep(_FRAME_S)

    def _latest(self) -> Parts:
        if time.monotonic() - self._taken_s > _FRAME_S / 2:
            self._snapshot, self._taken_s = self._take(), time.monotonic()
        return self._snapshot


async def answer_of(action: Awaitable[Parts | None]) -> Parts | None:
    """For the page that asked."""
    try:
        return await action
    except (OxobotError, InvalidText, IllegalMove, OSError) as error:
        return {"refusal": for_the_page(str(error))}
