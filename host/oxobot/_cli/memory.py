"""`oxobot memory`: what the learners know, and moving it about."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from oxo import games, players
from oxo.players import catalogue
from oxo.players.entry import MEMORY

from .._errors import LinkError, OxobotError
from .._files import writing
from .._firmware import in_use
from .._players import check_learns, entries
from .._robot.client import TIMEOUT_S
from .commands import command_group
from .options import FirmwareInUse, Port, Timeout, known_game, tidy_name
from .robots import robot_on

if TYPE_CHECKING:
    from .._memories.learners import Memory
    from .._robot.client import Robot

_LEARNERS = [entry for entry in catalogue.PLAYERS if entry.name in players.LEARNERS]
_GAMES = [game for game in games.NAMES if any(game in entry.games for entry in _LEARNERS)]

Game = Annotated[
    str, typer.Option(metavar="GAME", callback=known_game, help=f"One of {', '.join(_GAMES)}.")
]
Learner = Annotated[
    str,
    typer.Argument(
        metavar="PLAYER", callback=tidy_name, help=f"One of {', '.join(players.LEARNERS)}."
    ),
]
Preset = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        callback=tidy_name,
        help="For menace's beads: michie, the default, or simple.",
    ),
]
OnRobot = Annotated[
    str | None,
    typer.Option(
        "--port", metavar="PORT", help="Do it on the robot at this port, not on the laptop."
    ),
]

app = command_group(help="List, reset and move the learners' memories.")


@app.command("list")
def list_(
    port: OnRobot = None, timeout: Timeout = TIMEOUT_S, firmware: FirmwareInUse = None
) -> None:
    """Show how much each learner has seen."""
    with nullcontext() if port is None else robot_on(port, timeout=timeout) as robot:
        for game in in_use.games.NAMES:
            for name in in_use.players.LEARNERS:
                if in_use.players.plays(name, game):
                    print(f"{name:<10}{game:<10}{_contents(_memory(name, game, robot))}")


@app.command()
def reset(
    player: Learner,
    game: Game = "classic",
    preset: Preset = None,
    port: OnRobot = None,
    timeout: Timeout = TIMEOUT_S,
    firmware: FirmwareInUse = None,
) -> None:
    """Make a learner forget everything."""
    blank = _memory(player, game).blank(preset)
    with nullcontext() if port is None else robot_on(port, timeout=timeout) as robot:
        (memory := _memory(player, game, robot)).replace(blank)
    print(f"{player} has forgotten everything, on {memory.owner}.")


@app.command()
def send(
    player: Learner,
    game: Game = "classic",
    port: Port = None,
    timeout: Timeout = TIMEOUT_S,
    firmware: FirmwareInUse = None,
) -> None:
    """Give the robot the laptop's memory."""
    learner = _learner_of(_memory(player, game))
    with robot_on(port, timeout=timeout) as robot:
        _memory(player, game, robot).replace(learner)
    print(f"Sent {player}: {_about(learner)}.")


@app.command()
def fetch(
    player: Learner,
    game: Game = "classic",
    port: Port = None,
    timeout: Timeout = TIMEOUT_S,
    firmware: FirmwareInUse = None,
) -> None:
    """Give the laptop the robot's memory."""
    laptops = _memory(player, game)
    with robot_on(port, timeout=timeout) as robot:
        learner = _learner_of(_memory(player, game, robot))
    laptops.replace(learner)
    print(f"Fetched {player}: {_about(learner)}.")


@app.command()
def export(
    player: Learner,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="It must not exist yet.")],
    game: Game = "classic",
    firmware: FirmwareInUse = None,
) -> None:
    """Copy the laptop's memory into a new file."""
    learner = _learner_of(memory := _memory(player, game))
    with writing(file, "xb") as opened:
        opened.write(memory.pack(learner))
    print(f"Exported {player}: {_about(learner)}.")


@app.command("import")
def import_(
    player: Learner,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="From `export`, or kept under replaced/.")
    ],
    game: Game = "classic",
    firmware: FirmwareInUse = None,
) -> None:
    """Replace the laptop's memory with a file's."""
    learner = _memory(player, game).import_file(file)
    print(f"Imported {player}: {_about(learner)}.")


def _memory(name: str, game: str, robot: "Robot | None" = None) -> "Memory":
    from .._memories.learners import LaptopMemory, RobotMemory

    check_learns(name, game, [entry for entry in entries() if entry.learns == MEMORY])
    return RobotMemory(name, game, robot) if robot else LaptopMemory(name, game)


def _learner_of(memory: "Memory") -> Any:
    if (record := memory.read()) is None:
        raise OxobotError(
            f"{memory.owner} has no {memory.game} memory of {memory.name} yet:"
            " play it, or see `oxobot train`"
        )
    return memory.learner_in(record)


def _contents(memory: "Memory") -> str:
    try:
        record = memory.read()
        return "nothing yet" if record is None else _about(memory.unpack(record, "its memory"))
    except LinkError:
        raise
    except OxobotError as error:
        return str(error)


def _about(learner: Any) -> str:
    from .._lab.tally import games_text

    preset = getattr(learner, "preset", None)
    return games_text(learner.games) + (f", preset {preset}" if preset else "")
