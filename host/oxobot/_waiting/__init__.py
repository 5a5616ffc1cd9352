"""How a job waits, or runs beside others: in a thread, or in a browser's tab, which has none.

`time.sleep` and `asyncio.to_thread` need no stand-ins. Pyodide runs such a job at once, and lets
the others go on whenever it sleeps.
"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

__all__ = ["IN_TAB", "Event", "Lock", "give_way", "start"]

IN_TAB = sys.platform == "emscripten"

if IN_TAB and not TYPE_CHECKING:
    from .in_tab import Event, Lock, give_way, start
else:
    from threading import Event, Lock, Thread

    def start(job: Callable[[], object]) -> None:
        Thread(target=job, daemon=True).start()

    def give_way() -> None:
        """Long computing calls this often. Threads take turns without it."""
