"""A Pico on the serial port that the page holds."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

from .._errors import AtPrompt, LinkError, Outdated
from .._firmware import Firmware
from .._memories.robots import WatchedRobot
from .._robot.client import connect_current
from .._robot.fed_port import FedPort
from .._sim.trial import try_out
from . import built, page

_REAPPEAR_S = 30
_WHY_NO_ROBOT = {
    AtPrompt: "the board has MicroPython, but no robot's program is running on it",
    Outdated: "the robot's firmware is older than this page",
}


class Pico:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._port: FedPort | None = None
        self._is_plugged = True
        self._watched: WatchedRobot | None = None

    def receive(self, data: bytes) -> None:
        if self._port:
            self._port.feed(data)

    def notice(self, is_plugged: bool) -> None:
        self._is_plugged = is_plugged
        if self._port:
            self._port.close()

    @property
    def lost_records(self) -> list[str]:
        """Those that this browser remembers, of a board that has been erased."""
        return sorted(self._watched.lost) if self._watched else []

    def connect(self) -> WatchedRobot:
        robot = connect_current(self._open(), self._timeout)
        self._watched = WatchedRobot(robot, confirm=None, tells_of_loss=False)
        return self._watched

    def install(self, firmware: Firmware, report: Callable[[str, int, int], None]) -> None:
        from .._flash.precompiled import from_precompiled
        from .._flash.repl import Repl
        from .._flash.update import update

        if firmware.beneath:
            report("Trying your files in the simulator", 0, 0)
            try_out(firmware, None)
        compiler = from_precompiled(partial(built.read, built.COMPILED))
        page.post("prompt", is_at=True)
        try:
            with closing(Repl(self._open(), self._timeout, self._reopen)) as repl:
                update(repl, firmware, None, report, compiler=compiler)
                page.post("prompt", is_at=False)
                repl.hello()
        finally:
            page.post("prompt", is_at=False)

    def _open(self) -> FedPort:
        if not self._is_plugged:
            raise LinkError("the Pico is unplugged")
        self._port = FedPort("USB", lambda data: page.post("send", data=data))
        return self._port

    def _reopen(self) -> FedPort:
        deadline = time.monotonic() + _REAPPEAR_S
        while not self._is_plugged and time.monotonic() < deadline:
            time.sleep(0.2)
        return self._open()


def why_no_robot(error: LinkError) -> str:
    return _WHY_NO_ROBOT.get(type(error), "no robot answers on this board")
