"""What doctor's checks share: the robot, the person if there is one, and the form of a finding."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .._robot.client import Robot
from .._robot.requests import Need, Requests

PATIENCE_S = 15


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAULT", "skipped"]
    part: str
    text: str


class Visit:
    def __init__(
        self,
        robot: Robot,
        confirm: Callable[[str], bool] | None,
        tell: Callable[[str], None],
        on_uno: bool = False,
    ) -> None:
        """`confirm` asks a person a question, if one is there to see the lights."""
        self.robot, self.ask, self.tell, self.on_uno = robot, Requests(robot), tell, on_uno
        self.attended, self.confirm = bool(confirm), confirm or (lambda question: False)
        self.config = self.ask.config()
        self.button_works = True  # This is taken on trust if nobody is there to press it.
        self._has_declined = False

    def ask_to_go_on(self) -> Need | None:
        """Gives the stop that still holds. An arm whose button has failed is left stopped."""
        has_no_stop = not self.button_works and self.ask.power() is not None
        stop = self.ask.ask_to_go_on(None if self._has_declined or has_no_stop else self.confirm)
        self._has_declined = stop is not None
        return stop

    def until(self, done: Callable[[], object], seconds: float = PATIENCE_S) -> bool:
        for _ in range(round(seconds / 0.2)):
            if done():
                return True
            self.pause(0.2)
        return False

    def pause(self, seconds: float) -> None:
        for _ in self.robot.events(timeout=seconds):
            pass
