"""The robot's opponents, one a file. A player costs no memory until it is chosen."""

from .. import added, games, loader
from .entry import MEMORY, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Callable, Protocol  # noqa: UP035 (MicroPython's stubs)

    from ..games.classic import Position
    from ..rng import Random
    from .entry import Entry

    Poll = Callable[[], object]

    class Player(Protocol):
        def choose(self, position: Position, rng: Random, poll: Poll) -> tuple[int, str]:
            """A legal move and its reason; IllegalMove if the game is over.

            A long search calls `poll` at least every 20 ms, and ends early if that is true.
            """

    class Learner(Player, Protocol):
        games: int

        def best(self, position: Position, rng: Random) -> int:
            """The move of `choose`, with no reason built."""

        def explore(self, position: Position, rng: Random) -> int:
            """How it moves in training."""

        def learn(self, start: Position, moves: Sequence[int], marks: str) -> None:
            """Learn from the moves that "X", "O" or "XO" made in one finished game."""

        def reset(self, preset: str | None = None) -> None: ...
        def dump(self) -> bytes: ...
        def load(self, data: bytes) -> None:
            """ValueError for anything malformed, with the memory left as it was."""


# A module's texts stay in the heap for as long as it does, and a Pico never shows the catalogue's.
ON_PICO: "tuple[Entry, ...]" = loader.borrow("players.catalogue").ON_PICO
NAMES = tuple(entry.name for entry in ON_PICO)
LEARNERS = tuple(entry.name for entry in ON_PICO if entry.learns == MEMORY)


def levels(game: str) -> "list[tuple[str, int | None]]":
    """What the button steps through, as a name and a depth.

    A new robot's level is first, so that one hold gives an even game, and the next the easiest.
    """
    every = [(e.name, depth) for e in ON_PICO if game in e.games for depth in e.button]
    first = [level for level in ((default(game), None), ("sparring", None)) if level in every]
    return first + [level for level in every if level not in first]


def plays(name: str, game: str) -> bool:
    return name in NAMES and game in ON_PICO[NAMES.index(name)].games


def default(game: str) -> str:
    """A user's players come last, and have the last word."""
    return [entry.name for entry in ON_PICO if game in entry.default_for][-1]


def starts(name: str, game: str = "classic") -> bool:
    """A name may come from a changed firmware, so an unknown one is no error."""
    return name in NAMES and ON_PICO[NAMES.index(name)].starts_at(game)


def memory_name(name: str, game: str = "classic") -> str:
    return name if game == "classic" else f"{name}-{game}"


DEFAULT, LEVELS = default("classic"), tuple(levels("classic"))
MEMORIES = tuple(memory_name(n, game) for game in games.NAMES for n in LEARNERS if plays(n, game))


def make(name: str, depth: int | None = None, game: str = "classic") -> "Player":
    entry = checked(name, game, depth, ON_PICO)
    module = loader.load("players." + name)
    rules = (games.load(game),) if len(entry.games) > 1 else ()
    build = getattr(module, entry.class_name)
    player: Player = build(*rules) if depth is None else build(*rules, depth=depth)
    if any(declared["name"] == name for declared in added.PLAYERS):
        player = loader.load("players.vetted").Vetted(
            player, name, games.load(game), bool(entry.learns)
        )
    return player
