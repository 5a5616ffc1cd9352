"""Options that several commands share."""

import re
import secrets
from pathlib import Path
from typing import Annotated

import typer

from oxo import games
from oxo.games.ultimate import RULES, STANDARD
from oxo.players.catalogue import PLAYERS

from .._errors import OxobotError
from .._firmware import find_firmware, in_use
from .._players.budget import MOST_NODES, MOST_SECONDS
from .._sim.stage import Stage

PLAYER_NAMES = ", ".join(entry.name for entry in PLAYERS)
_GAME_NAMES = f"{', '.join(games.NAMES[:-1])} or {games.NAMES[-1]}"


def known_game(name: str | None) -> str | None:
    if name is not None and name.lower() not in (names := in_use.games.NAMES):
        raise typer.BadParameter(f"there is no game {name!r}; choose from {', '.join(names)}")
    return name and name.lower()


def _known_rules(typed: str | None) -> str | None:
    if typed is None:
        return None
    if (name := re.sub(r"[\s_]+", "-", typed.strip().lower())) not in RULES:
        raise typer.BadParameter(f"choose {' or '.join(RULES)}, not {typed[:40]!r}")
    return name


def rules_of(game: str | None, asked: str | None, usual: str = STANDARD) -> str:
    if asked and game != "ultimate":
        raise OxobotError("--rules goes with --game ultimate")
    return asked or usual


def _take_up_firmware(folder: Path | None) -> Path | None:
    if folder:
        from .._sim.factory import take_up

        take_up(find_firmware(folder))
    return folder


def tidy_name(name: str | None) -> str | None:
    return None if name is None else name.strip().lower()


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else seed


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= MOST_SECONDS:
        raise typer.BadParameter(f"give a number of seconds above 0, and at most {MOST_SECONDS:,}")
    return seconds


Port = Annotated[
    str | None,
    typer.Option(
        metavar="PORT", help="The robot's serial port: COM3, /dev/ttyACM0, socket://HOST:PORT."
    ),
]
PlayerName = Annotated[
    str | None,
    typer.Option("--player", metavar="NAME", callback=tidy_name, help=f"One of {PLAYER_NAMES}."),
]
Depth = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="How far the player lookahead looks ahead, from 1 to 9. Less gives an easier game.",
    ),
]
Nodes = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=1,
        max=MOST_NODES,
        help="In ultimate, how many positions the player may examine before it moves.",
    ),
]
Seconds = Annotated[
    float | None,
    typer.Option(
        metavar="S",
        callback=_positive,
        help="In ultimate, how long the player may think for a move.",
    ),
]
Rules = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(RULES),
        callback=_known_rules,
        help="In ultimate, a game with no three boards in a row is a draw, or by most-boards"
        " goes to the side with more of them.",
    ),
]
Seed = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=2**63, help="The same seed gives the same result."),
]
Game = Annotated[
    str,
    typer.Option(metavar="GAME", callback=known_game, help=f"The game: {_GAME_NAMES}."),
]
GameOrTables = Annotated[
    str | None,
    typer.Option(
        metavar="GAME",
        callback=known_game,
        help=f"The game: {_GAME_NAMES}. The default is the one that the robot is set to,"
        " which is classic at first.",
    ),
]
Timeout = Annotated[
    float,
    typer.Option(metavar="S", callback=_positive, help="How long the robot may take to answer."),
]
FirmataPort = Annotated[
    str | None,
    typer.Option(
        "--firmata", metavar="PORT", help="An Uno with StandardFirmata; the robot then runs here."
    ),
]
HandPort = Annotated[
    str | None,
    typer.Option(
        "--hand", metavar="PORT", help="The second port of `oxobot sim`, to move tokens for you."
    ),
]
_FIRMWARE_HELP = "A folder of your own firmware files, as `oxobot firmware` starts one."
FirmwareFolder = Annotated[
    Path | None, typer.Option("--firmware", metavar="DIR", help=_FIRMWARE_HELP)
]
# The same, for a command that plays its games and players here. Other options depend on those.
FirmwareInUse = Annotated[
    Path | None,
    typer.Option(
        "--firmware", metavar="DIR", help=_FIRMWARE_HELP, is_eager=True, callback=_take_up_firmware
    ),
]
Physics = Annotated[
    bool, typer.Option("--physics", help="Move the table as rigid bodies; needs oxobot[physics].")
]
PinnedParts = Annotated[
    list[str] | None,
    typer.Option(
        "--part",
        metavar="NAME=VALUE",
        help="Set a property of the simulated parts, such as servos=digital or gain=1.2, which"
        " is otherwise chosen at random. May be repeated.",
    ),
]
ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="A file of the robot's settings, such as its pins, as `oxobot config` prints them.",
    ),
]
BuiltStage = Annotated[
    Stage | None,
    typer.Option(
        metavar="bare|lights|sensors|arm",
        help="How much of the robot is built: a part that is missing is then a fault.",
    ),
]
