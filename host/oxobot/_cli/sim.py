"""`oxobot sim`: a simulated robot behind a serial port."""

import os
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Annotated

import typer

from .._errors import OxobotError
from .._sim.stage import Stage
from .options import ConfigFile, FirmwareFolder, Physics, PinnedParts, Seed, seed_or_new

_BOOT_S = 1.0  # of the chip's time; a program that connected sooner would find it silent


def sim(
    seed: Seed = None,
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep what the robot stores in this folder.")
    ] = None,
    stage: Annotated[
        Stage,
        typer.Option(metavar="bare|lights|sensors|arm", help="How much of the robot is built."),
    ] = Stage.ARM,
    firmware: FirmwareFolder = None,
    chip: Annotated[
        Path | None,
        typer.Option(metavar="UF2", help="Boot this MicroPython image on an emulated Pico."),
    ] = None,
    uncalibrated: Annotated[
        bool, typer.Option("--uncalibrated", help="Start as a robot that has just been built.")
    ] = False,
    speed: Annotated[
        float,
        typer.Option(metavar="N", min=0.01, max=10_000, help="Robot seconds to a real second."),
    ] = 1,
    pty: Annotated[bool, typer.Option("--pty", help="Serve on a pty, not a socket.")] = False,
    physics: Physics = False,
    part: PinnedParts = None,
    config: ConfigFile = None,
) -> None:
    """Run a simulated robot. Prints its port, then the port of the person's hand."""
    from .._config import read_config
    from .._firmware import find_firmware
    from .._sim.endpoints import PtyEndpoint
    from .._sim.factory import Uncalibrated, emulate, simulate
    from .._sim.parts.ranges import draw_parts, read_pins
    from .._sim.server import Server
    from .._sim.state import State
    from .._sim.table import rigid_bodies

    if pty and not hasattr(os, "openpty"):
        raise OxobotError("this system has no ptys: leave out --pty")
    pins, drawn = read_pins(part or ()), seed_or_new(seed)
    built = read_config(config) if config else None
    kept = State(state) if state else None
    seed, parts = kept.table(seed, drawn, pins) if kept else (drawn, draw_parts(drawn, pins))
    source, calibrated = find_firmware(firmware) if firmware else None, not uncalibrated
    if physics and calibrated:
        rigid_bodies()
        print("Building the table; a calibration on rigid bodies takes a while.", file=sys.stderr)
    table = calibrated, parts, physics, built
    try:
        # A changed firmware may print as it boots and calibrates, but the ports must come first.
        with redirect_stdout(sys.stderr):
            if chip:
                simulation = emulate(chip, seed, stage, source, kept, *table)
            else:
                simulation = simulate(seed, stage, source, kept.files if kept else None, *table)
    except Uncalibrated as error:
        raise OxobotError(f"{error}. Try another --seed, or --uncalibrated") from None
    if kept:
        kept.keep_table(seed, parts)
    if chip:
        print("Booting the emulated chip.", file=sys.stderr)
        simulation.run(_BOOT_S)
    server = Server(simulation, speed, PtyEndpoint() if pty else None)
    print(server.robot.name, server.hand.name, sep="\n", flush=True)
    print(
        f"Simulating table {seed}; Ctrl-C ends it. To play, in another terminal:\n"
        f"  oxobot play --port {server.robot.name} --hand {server.hand.name}",
        file=sys.stderr,
    )
    with suppress(KeyboardInterrupt):
        server.serve()
