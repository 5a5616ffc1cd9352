"""Any player of the catalogue, on the laptop. The files here are those too big for a Pico."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from oxo import players
from oxo.players.entry import PICO, STORED_GAMES, Entry, checked, find

from .._errors import OxobotError


def entries_of(among: Any) -> tuple[Entry, ...]:
    """`among` is ours, or the `players` package of a user's own firmware."""
    return tuple(among.catalogue.PLAYERS)


def entry_of(
    name: str, game: str | None = None, depth: int | None = None, among: Any = players
) -> Entry:
    try:
        if game is None:
            return find(name, entries_of(among))
        return checked(name, game, depth, entries_of(among))
    except ValueError as error:
        raise OxobotError(str(error)) from None


def check_learns(name: str, game: str, learners: Sequence[Entry]) -> None:
    """The rules would refuse this too, but would suggest players that do not learn."""
    own = next((entry.games for entry in learners if entry.name == name), None)
    if own and game not in own:
        others = ", ".join(entry.name for entry in learners if game in entry.games)
        raise OxobotError(
            f"{name} does not play {game}: give --game {' or '.join(own)}"
            + f", or choose from {others}" * bool(others)
        )


def load_player(
    name: str, depth: int | None = None, game: str = "classic", among: Any = players
) -> Any:
    """A learner comes with what it has learned."""
    entry = entry_of(name, game, depth, among)
    if entry.runs_on == PICO:
        player = among.make(name, depth, game)
        if name in players.LEARNERS:
            from .._memories.learners import LaptopMemory

            learned = LaptopMemory(name, game).load()
            if among is players:
                return learned
            player.load(learned.dump())
        return player
    build = getattr(import_module(f"{__name__}.{name}"), entry.class_name)
    if entry.learns == STORED_GAMES:
        from .._memories.games.database import Database

        return build(Database())
    return build()
