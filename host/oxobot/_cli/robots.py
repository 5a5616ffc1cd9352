"""Which robot a command is to talk to."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._errors import OxobotError
from .._robot.client import TIMEOUT_S, Robot, connect_current

if TYPE_CHECKING:
    from .._sim.simulation import Simulation

_MOST_TABLES = 5


def robot_on(port: str | None, firmata: str | None = None, timeout: float = TIMEOUT_S) -> Robot:
    """With neither given, the Pico that is plugged in."""
    if firmata is None:
        from .._flash.ports import find_port

        return connect_current(find_port() if port is None else port, timeout)
    if port is not None:
        raise OxobotError("give --port for a Pico or --firmata for an Uno, not both")
    from .._uno.robot import connect_uno

    return connect_uno(firmata, timeout)


def start_simulator(
    stack: ExitStack,
    seed: int,
    speed: float = 1,
    firmware: Path | None = None,
    config: Path | None = None,
) -> tuple["Simulation", str, str]:
    """A robot whose learners are the laptop's; its port; and the port of the person's hand."""
    from .._config import read_config
    from .._firmware import find_firmware
    from .._memories.learners import WithLaptopMemory
    from .._sim.factory import Uncalibrated, simulate
    from .._sim.processors.source import Flash
    from .._sim.server import Server

    source, built = find_firmware(firmware), read_config(config) if config else None
    for table in range(seed, seed + _MOST_TABLES):
        with suppress(Uncalibrated):  # someone who came to play has no use for a refused table
            simulation = simulate(
                table, firmware=source, files=WithLaptopMemory(Flash()), config=built
            )
            break
    else:
        simulation = simulate(seed, firmware=source, config=built)  # to fail, saying why
    server = Server(simulation, speed)
    stack.enter_context(server.in_background())
    return simulation, server.robot.name, server.hand.name


def check_simulated(on_a_port: object, firmware: Path | None, config: Path | None = None) -> None:
    if on_a_port and (firmware or config):
        option, cure = ("--firmware", "flash") if firmware else ("--config", "config")
        raise OxobotError(
            f"{option} is for a simulated robot: give it to a real one by `oxobot {cure}`"
        )


@contextmanager
def players_of(folder: Path | None) -> Iterator[Any]:
    """The `players` package of a user's firmware, or else of ours."""
    from oxo import players

    if folder is None:
        yield players
        return
    from .._firmware import find_firmware
    from .._sim.processors.board_modules import Clock, board_modules
    from .._sim.processors.machine import Machine
    from .._sim.stage import Stage
    from .._sim.table import Table

    firmware, table = find_firmware(folder), Table(0, Stage.BARE)
    with firmware.blamed():
        yield firmware.load(board_modules(Machine(table), Clock(table))).module("oxo.players")
