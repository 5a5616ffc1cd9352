"""`oxobot games`: the finished games of Ultimate, from which cases and hybrid learn."""

from pathlib import Path
from typing import Annotated

import typer

from .._errors import OxobotError
from .commands import command_group
from .printing import print_escaped

_MOST_COMPLAINTS = 100

app = command_group(help="List, count, move and clear the Ultimate games.")


@app.command("list")
def list_() -> None:
    """Show each stored game, oldest first: who began, against whom, who won, and its moves."""
    from oxo.games import ultimate

    from .._memories.games.database import Database
    from .._memories.games.record import replay

    number = 0
    for number, record in enumerate(Database().records(), 1):
        if record is None:
            print(f"{number:>4}  damaged")
            continue
        score = {0: "1-0", 1: "0-1", None: "draw"}[replay(record.moves)[1]]
        moves = " ".join(map(ultimate.move_text, record.moves))
        print_escaped(f"{number:>4}  {record.starter:<8} {record.replier:<8} {score:<4}  {moves}")
    if not number:
        typer.echo("No games are stored: see `oxobot play --game ultimate`.", err=True)


@app.command()
def count() -> None:
    """Print how many games are stored."""
    from .._memories.games.database import Database

    print(Database().totals().games)


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="It must not exist yet.")],
) -> None:
    """Write every game into a new text file."""
    from .._lab.tally import games_text
    from .._memories.games.database import Database
    from .._memories.games.exchange import export_games

    games, damaged = export_games(database := Database(), file)
    print(f"Exported {games_text(games)}.")
    if damaged:
        raise OxobotError(
            f"left out {games_text(damaged)} that {database.path} holds damaged."
            f" To mend it, run `oxobot games clear` and then import {file}"
        )


@app.command("import")
def import_(file: Annotated[Path, typer.Argument(metavar="FILE", help="One game a line.")]) -> None:
    """Add a text file's games. Bad lines are named and left out."""
    from .._lab.tally import games_text
    from .._memories.games.database import Database
    from .._memories.games.exchange import import_games

    named: list[int] = []

    def complain(number: int, why: str) -> None:
        if len(named) < _MOST_COMPLAINTS:
            named.append(number)
            typer.echo(f"{file}, line {number}: {why}", err=True)

    imported = import_games(Database(), file, complain)
    if not (imported.added or imported.known or imported.bad):
        raise OxobotError(f"{file} holds no games")
    known = f"; {imported.known:,} already stored" if imported.known else ""
    print(f"Imported {games_text(imported.added)}{known}.")
    if imported.bad:
        lines = "1 bad line was" if imported.bad == 1 else f"{imported.bad:,} bad lines were"
        some = f"; the first {len(named)} are named" if imported.bad > len(named) else ""
        raise OxobotError(f"{lines} left out{some}")


@app.command()
def clear() -> None:
    """Forget every game. A copy is kept, which `import` brings back."""
    from .._memories.games.exchange import forget_games

    forget_games()
    print("No games are stored now.")
