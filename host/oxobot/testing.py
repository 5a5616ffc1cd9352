"""The `oxobot_sim` pytest fixture: a simulated robot in virtual time, the same on every run."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from ._robot.requests import Requests

if TYPE_CHECKING:
    from ._sim.processors.wiring import PinState
    from ._sim.simulation import Simulation

__all__ = ["SimulatedRobot", "oxobot_sim"]

_PATIENCE_S = 60


class SimulatedRobot:
    """`robot` is the client, as from `oxobot.connect`. The rest is the table around it."""

    def __init__(self, _sim: "Simulation") -> None:
        from ._sim.port import LockstepPort

        self._sim = _sim
        self._port = LockstepPort(_sim)
        self.robot = self._port.robot()

    @property
    def board(self) -> str:
        """What really lies in the nine cells, whatever the robot believes."""
        return self._sim.table.tokens.board()

    def hand(self, control: str) -> str:
        """Do one control of the simulator's second port, such as `put 5`, and give its reply."""
        from ._sim import controls

        reply = controls.begin(self._sim, control)
        while self._sim.hand.busy:
            self.wait(0.02)
        return reply

    def pin(self, number: int | str) -> "PinState":
        """What the Pico puts out on a GPIO, or on "LED"."""
        from ._sim.processors.wiring import pin_number, pin_state

        return pin_state(self._sim.table, pin_number(number))

    def wait(self, seconds: float) -> None:
        self._port.run(seconds)

    def play(self, cell: int) -> None:
        """On your turn put an X in the cell; wait until the robot has answered and come to rest.

        In vanishing, once your three are down, it is your oldest that goes there.
        """

        def answered() -> bool:
            status = self.robot.status()
            return status.board[cell - 1] == "X" and status.state in (
                "your-turn",
                "over",
                "clearing",
            )

        self._await("give you the turn", lambda: self.robot.status().state == "your-turn")
        moves = Requests(self.robot).moves()[2] if self.robot.status().game == "vanishing" else []
        self.hand(f"move {moves[-6] + 1} {cell}" if len(moves) >= 6 else f"put {cell}")
        self._await(f"answer {cell}", answered)
        self._await("come to rest", self._rests)

    def _rests(self) -> bool:
        """The power also goes off for a moment while the robot writes to its flash."""
        was_on = self._sim.table.servos_switched_on
        self.wait(0 if was_on else 0.1)
        return not self._sim.table.servos_switched_on

    def _await(self, deed: str, done: Callable[[], bool]) -> None:
        deadline_s = self._sim.table.time_s + _PATIENCE_S
        while not done():
            if self._sim.table.time_s > deadline_s:
                need = Requests(self.robot).need()
                needed = f"{need.kind} ({need.words})" if need else "none"
                pytest.fail(f"the robot did not {deed}; it needs: {needed}")
            self.wait(0.2)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--oxobot-firmware", type=Path, metavar="DIR", help="the firmware that oxobot_sim runs"
    )


@pytest.fixture
def oxobot_sim(request: pytest.FixtureRequest) -> SimulatedRobot:
    """A simulated robot with every part fitted, and an empty board."""
    # Imported here because pytest loads this module in every project that has oxobot installed.
    from ._firmware import find_firmware
    from ._sim.factory import simulate

    firmware = find_firmware(request.config.getoption("--oxobot-firmware"))
    return SimulatedRobot(simulate(firmware=firmware))
