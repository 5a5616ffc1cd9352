"""`oxobot soak`: many whole games on simulated tables."""

import json
import shlex
import subprocess
import sys
from typing import Annotated

import typer

from oxo.games import ON_TABLE

from .._errors import OxobotError
from .options import ConfigFile, FirmwareFolder, Physics, PinnedParts, tidy_name
from .printing import plain_console


def soak(
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=100_000, help="How many games.")
    ] = 100,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=2**63, help="The first game's seed.")
    ] = 0,
    faults: Annotated[
        bool, typer.Option("--faults", help="Inject two faults a game, on average.")
    ] = False,
    drift: Annotated[
        bool, typer.Option("--drift", help="Let the parts warm up, and age from day to day.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    firmware: FirmwareFolder = None,
    physics: Physics = False,
    part: PinnedParts = None,
    config: ConfigFile = None,
    game: Annotated[
        str,
        typer.Option(
            metavar="GAME", callback=tidy_name, help=f"The game: {' or '.join(ON_TABLE)}."
        ),
    ] = "classic",
) -> None:
    """Play whole games on simulated tables, and check each against what really happened."""
    from rich.progress import track

    from .._config import read_config
    from .._firmware import find_firmware
    from .._sim.parts.ranges import read_pins
    from .._sim.soak import play_games, summary
    from .._sim.soak.game import Setup

    if game not in ON_TABLE:
        raise OxobotError(f"the table plays {' and '.join(ON_TABLE)}, not {game}")
    console = plain_console(stderr=True)
    options = ["--faults"] * faults + ["--drift"] * drift
    options += ["--firmware", str(firmware)] if firmware else []
    options += ["--game", game] * (game != "classic")
    options += ["--config", str(config)] if config else []
    built = read_config(config) if config else None
    pins = read_pins(part or ())
    setup = Setup(faults, find_firmware(firmware), pins, physics, built, game, drift=drift)
    options += ["--physics"] * physics + [word for pin in part or () for word in ("--part", pin)]
    outcomes = []
    playing = play_games(setup, games, seed)
    for outcome in track(playing, "Playing", games, console=console, transient=True):
        outcomes.append(outcome)
        if failures := outcome.failures():
            first, count = outcome.first_seed, outcome.seed - outcome.first_seed + 1
            replay = ["oxobot", "soak", "--games", str(count), "--seed", str(first), *options]
            console.print(f"Game {outcome.seed} failed: {'; '.join(failures)}.")
            console.print(f"  faults: {', '.join(outcome.faults) or 'none'}")
            console.print(f"  replay: {_as_typed(replay)}")
    result = summary(outcomes)
    if as_json:
        print(json.dumps(result))
    else:
        for name, value in result.items():
            print(f"{name.replace('_', ' '):<24}{'none' if value in (None, []) else value}")
    raise typer.Exit(1 if result["failed_seeds"] else 0)


def _as_typed(words: list[str]) -> str:
    """Windows' command prompt knows no single quotes."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
