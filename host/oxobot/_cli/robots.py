"""Which robot a command is to talk to."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .._errors import OxobotError
from .._firmware import in_use
from .._robot.client import TIMEOUT_S, Robot, connect_current
from .._sim.stage import Stage
from .printing import terminal_confirm

if TYPE_CHECKING:
    from .._sim.simulation import Simulation

_MOST_TABLES = 5


def robot_on(port: str | None, firmata: str | None = None, timeout: float = TIMEOUT_S) -> Robot:
    """With neither given, the Pico that is plugged in."""
    if firmata is None:
        from .._flash.ports import find_port

        return watched(connect_current(find_port() if port is None else port, timeout))
    if port is not None:
        raise OxobotError("give --port for a Pico or --firmata for an Uno, not both")
    from .._uno.robot import connect_uno

    return connect_uno(firmata, timeout)


def watched(robot: Robot, may_ask: bool = True) -> Robot:
    """The laptop remembers its records. Only the main thread may ask a person anything."""
    from .._memories.robots import WatchedRobot

    may_ask &= threading.current_thread() is threading.main_thread()
    return WatchedRobot(robot, terminal_confirm(default=True) if may_ask else None)


def simulated_robot(
    seed: int, config: Path | None = None, stage: Stage | None = None
) -> "Simulation":
    """Its learners are the laptop's. Given a `stage`, it has only just been built that far."""
    from .._config import read_config
    from .._memories.learners import WithLaptopMemory
    from .._sim.factory import Uncalibrated, simulate
    from .._sim.processors.source import Flash

    source, built = in_use.firmware, read_config(config) if config else None
    for table in range(seed, seed + _MOST_TABLES):
        with suppress(Uncalibrated):  # someone who came to play has no use for a refused table
            files = WithLaptopMemory(Flash())
            return simulate(table, stage or Stage.ARM, source, files, not stage, config=built)
    return simulate(seed, firmware=source, config=built)  # to fail, saying why


def check_simulated(
    port: str | None, firmata: str | None, firmware: Path | None, config: Path | None = None
) -> None:
    """With a port, --firmware is still of use if the laptop needs the rules of a game in it."""
    if port and firmware and in_use.firmware.declared().games:
        firmware = None
    if (port or firmata) and (firmware or config):
        option, cure = ("--firmware", "flash") if firmware else ("--config", "config")
        raise OxobotError(
            f"{option} is for a simulated robot: give it to a real one by `oxobot {cure}`"
        )
