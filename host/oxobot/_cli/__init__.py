"""The `oxobot` command. Each command imports what is heavy only when it runs."""

import signal
import sys
from typing import Annotated

import typer

from oxo import VERSION
from oxo.games import IllegalMove, InvalidText

from .._errors import OxobotError, RequestError
from .._firmware import in_use
from . import (
    analyse,
    arena,
    calibrate,
    care,
    config,
    exercise,
    firmware,
    flash,
    games,
    memory,
    meter,
    play,
    sim,
    site,
    soak,
    train,
    web,
)
from .commands import command_group

app = command_group(add_completion=False, pretty_exceptions_enable=False)
app.command()(play.play)
app.command()(web.web)
app.command()(site.site)
app.command(context_settings=analyse.POSITION_SETTINGS)(analyse.move)
app.command(context_settings=analyse.POSITION_SETTINGS)(analyse.explain)
app.command()(train.train)
app.command()(arena.arena)
app.add_typer(memory.app, name="memory")
app.add_typer(games.app, name="games")
app.command()(sim.sim)
app.command()(soak.soak)
app.command()(flash.flash)
app.command()(firmware.firmware)
app.command()(config.config)
app.command()(calibrate.calibrate)
app.command()(exercise.exercise)
app.command()(care.doctor)
app.command()(meter.meter)
app.command()(care.report)
app.command()(care.backup)
app.command()(care.restore)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"oxobot {VERSION}")
        raise typer.Exit


@app.callback()
def _oxobot(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A tic-tac-toe robot: play it, simulate it and look after it."""


def _run() -> None:
    try:
        app(prog_name="oxobot")
    except RequestError as error:
        if type(error) is not RequestError or not in_use.firmware.beneath:
            raise
        raise RequestError(
            f"{error}. If the robot lacks your files, give them to it with `oxobot flash`"
        ) from error
    except (OxobotError, InvalidText, IllegalMove):
        raise
    except Exception as error:
        if not in_use.firmware.beneath:
            raise
        raise in_use.firmware.crash(error) from error


def main() -> None:
    # Leave through every `finally`, as Ctrl-C does, so that an Uno's servos are released.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        _run()
    except (OxobotError, InvalidText, IllegalMove) as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.strerror or error}: {error.filename or ''}".rstrip(": "))
