"""Tending the robot: its sensors' levels, its arm, its calibration and its counters."""

import re
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from oxo.robot.needs import ANSWERED_BY_TAP, STOPS
from oxo.table.hardware import FULL_SCALE

from .._care.exercise import last_verdict
from .._errors import OxobotError
from .._play.table_state import AFTER_PLAY, IN_PLAY
from .advice import for_the_page
from .shared_robot import SharedRobot

_EXERCISE_S = 120
_WATCHED_S = 5  # after a page last said that it shows the workshop


class Workshop:
    """It reads only while someone looks: a moving arm leaves the serial line little time."""

    def __init__(self, robot: SharedRobot) -> None:
        self._robot, self._ask = robot, robot.ask
        self._watched_until, self._counted_at = 0.0, object()
        self.readings: dict[str, Any] | None = None
        self.counters: dict[str, Any] | None = None
        self.exercise: dict[str, Any] | None = None  # the last one's result

    async def request(self, button: str) -> None:
        ask = self._ask
        buttons: dict[str, Callable[[], None]] = {
            "stop": self._robot.stop,
            "calibrate": ask.calibrate,
            "calibrate teach": lambda: ask.calibrate(by_teaching=True),
            "exercise": lambda: ask.start_exercise(_EXERCISE_S),
            "servos centre": lambda: ask.start_servos("centre"),
        }
        if button not in buttons:
            raise OxobotError("the page cannot send that request")
        await self._robot.call(buttons[button])

    async def go_on(self, kind: str) -> None:
        """`kind` is the need that the person was shown. A stop that came since is not ended."""
        if kind not in ANSWERED_BY_TAP:
            raise OxobotError("that need takes no tap")
        if kind in STOPS:
            return await self._robot.call(self._ask.resume)
        await self._robot.call(self._ask.answer, kind)

    async def jog(self, joint: str, by_us: str) -> None:
        if not re.fullmatch(r"[-+]?[0-9]{1,4}", by_us):
            raise OxobotError("a jog is a whole number of microseconds")
        await self._robot.call(self._ask.jog, joint, int(by_us))

    async def watch(self) -> None:
        self._watched_until = time.monotonic() + _WATCHED_S

    async def read_meters(self) -> None:
        if time.monotonic() < self._watched_until:
            self.readings = await self._robot.call(self._read_meters)
        elif not self._robot.lost:
            self.readings = None  # or the next to look would take them for live ones

    async def read_counters(self, table: dict[str, Any]) -> None:
        """Only after some news, since the robot reads them from its flash."""
        in_errand = table["state"] not in (*IN_PLAY, *AFTER_PLAY, "stopped")
        news = table, self._robot.events_heard  # An errand may leave the table just as it was.
        if not in_errand and time.monotonic() < self._watched_until and news != self._counted_at:
            history = await self._robot.call(self._ask.history)
            verdict = await self._robot.call(last_verdict, self._ask)
            self.counters, self._counted_at = asdict(history.counts), news
            self.exercise = None
            if verdict:
                self.exercise = asdict(verdict) | {"verdict": for_the_page(verdict.verdict)}

    def _read_meters(self) -> dict[str, Any]:
        power, calibration = self._ask.power(), self._ask.calibration()
        accuracy = self._ask.accuracy() if calibration.outcome != "running" else None
        return {
            "time": int(time.time()),
            "sensors": [
                {"pocket": pocket, "share": round(read.signal / FULL_SCALE, 3), **asdict(read)}
                for pocket, read in self._ask.sensors().items()
            ],
            "power": power and asdict(power),
            "calibration": asdict(calibration) | {"detail": for_the_page(calibration.detail)},
            "exercised": self._ask.exercise_percent(),
            "accuracy": accuracy.text() if accuracy else "",
        }
