"""Ultimate's big board on a robot's nine lights."""

from contextlib import suppress
from typing import TYPE_CHECKING

from oxo.games import ultimate

from .._errors import OxobotError
from .._robot.client import Robot
from .._robot.requests import Requests
from .._waiting import Event, Lock, start

if TYPE_CHECKING:
    from oxo.games.ultimate import Position

# The bright colours, since plain LEDs leave the sides' faint ones dark.
_COLOURS = {"X": "b", "O": "a", "#": "w", ".": "."}
_PLAYABLE = "g"
_RENEW_SECONDS = 20.0  # the robot shows them for a minute, and a person may think for longer


def colours(position: "Position") -> str:
    playable, states = ultimate.playable_boards(position), ultimate.macro(position)
    return "".join(_PLAYABLE if n in playable else _COLOURS[states[n]] for n in range(9))


class BigBoardLights:
    """Hold `line_in_use` for any other request to the robot."""

    def __init__(self, robot: Robot) -> None:
        self.line_in_use = Lock()
        self._robot, self._colours = robot, ""
        self._closed, self._is_renewing = Event(), False

    def show(self, position: "Position") -> None:
        self._colours = colours(position)
        self._send()
        if not self._is_renewing:
            self._is_renewing = True
            start(self._renew)

    def hide(self) -> None:
        """Give the lights back to the game on the table."""
        if self._colours:
            self._colours = ""
            self._send()

    def close(self) -> None:
        self._closed.set()
        self.hide()

    def _renew(self) -> None:
        while not self._closed.wait(_RENEW_SECONDS):
            if self._colours:
                self._send()

    def _send(self) -> None:
        # A game that ends is still recorded if the robot is lost; its next move reports the loss.
        with self.line_in_use, suppress(OxobotError):
            Requests(self._robot).show_lights(self._colours or None)
