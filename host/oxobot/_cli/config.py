"""`oxobot config`: how a robot is built."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .._robot.client import TIMEOUT_S, Robot
from .._robot.requests import Requests
from .options import FirmataPort, Port, Timeout
from .robots import robot_on


def config(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Check this file, and store it.")
    ] = None,
    port: Port = None,
    firmata: FirmataPort = None,
    timeout: Timeout = TIMEOUT_S,
) -> None:
    """Print a robot's settings as TOML, or with no port the reference build's; or store a file."""
    from oxo.config import REFERENCE

    from .._config import config_text, read_config
    from .._errors import OxobotError

    if not (file or port or firmata):
        if sys.stderr.isatty():
            print("This is the reference build. Add --port to read a robot.", file=sys.stderr)
        return print(config_text(REFERENCE), end="")
    wanted = read_config(file) if file else None
    if wanted and firmata and wanted["pins"] != REFERENCE["pins"]:
        raise OxobotError("an Uno's pins are fixed: leave out [pins]")
    with robot_on(port, firmata, timeout) as robot:
        ask = Requests(robot)
        if not wanted:
            if (slot := ask.records()["config"]).health in ("damaged", "newer"):
                raise OxobotError(f"the robot's config is {slot.health}: see `oxobot doctor`")
            return print(config_text(ask.config()), end="")
        was_calibrated = ask.calibration().stored != "none"
        ask.store_config(wanted)
        print("Stored.")
        if was_calibrated and ask.calibration().stored == "none":
            print("This voids the calibration: run `oxobot calibrate`.", file=sys.stderr)
        tell_what_it_awaits(robot)


def tell_what_it_awaits(robot: Robot) -> None:
    if (need := Requests(robot).need()) and need.kind == "new-pins":
        print(f"The robot says: {need.words}.", file=sys.stderr)
