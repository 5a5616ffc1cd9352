"""What the catalogue can say of a player, and finding one in it."""

from .. import compat, games

TYPE_CHECKING = False
if TYPE_CHECKING:
    Level = tuple[str, int | None]  # its word, and its depth or nodes; None is the player's own

DEPTH, NODES = "depth", "nodes"  # kinds of budget; one of nodes can be given in seconds too
MOST_DEPTH = 9
PICOS_MOST_NODES, PICOS_MOST_SECONDS = 10_000_000, 60
MEMORY, STORED_GAMES = "memory", "stored games"  # where learning is kept
PICO, LAPTOP = "Pico", "laptop"  # a Pico's players run on a laptop too


class Entry:
    """The player's file has its name. A player of several games is built with the game's module."""

    def __init__(
        self,
        name: str,
        class_name: str,
        about: str,
        games: "tuple[str, ...]" = ("classic",),
        budget: str | None = None,
        levels: "tuple[Level, ...]" = (),  # the strongest first
        button: "tuple[int | None, ...]" = (),  # the depths at which the button offers it
        learns: str | None = None,
        training_games: int = 1000,
        runs_on: str = PICO,
        starts: bool = False,  # it makes the first move, unless told otherwise
        default_for: "tuple[str, ...]" = (),
    ) -> None:
        self.name, self.class_name, self.games, self.budget = name, class_name, games, budget
        self.button, self.learns, self.starts, self.default_for = (
            button,
            learns,
            starts,
            default_for,
        )
        if not compat.ON_MICROPYTHON:  # a Pico has no use for these, and little room
            self.about, self.levels, self.training_games = about, levels, training_games
        self.runs_on = runs_on

    def starts_at(self, game: str) -> bool:
        """In hexapawn only the side that replies can learn to win, so there the person starts."""
        return self.starts and game != "hexapawn"


def find(name: str, among: "tuple[Entry, ...]") -> Entry:
    for entry in among:
        if entry.name == name:
            return entry
    raise ValueError(f"unknown player {games.shown(name)}: choose from {_names(among)}")


def checked(name: str, game: str, depth: int | None, among: "tuple[Entry, ...]") -> Entry:
    """The player's entry, if it plays this game at this depth."""
    entry = find(name, among)
    games.check_name(game)
    if game not in entry.games:
        others = _names(tuple(other for other in among if game in other.games))
        raise ValueError(f"{name} does not play {game}, but {entry.games[0]}: choose from {others}")
    if depth is not None and entry.budget != DEPTH:
        raise ValueError(f"the {name} player has no depth")
    if depth is not None and not 1 <= depth <= MOST_DEPTH:
        raise ValueError(f"the depth of {name} is from 1 to {MOST_DEPTH}")
    return entry


def _names(entries: "tuple[Entry, ...]") -> str:
    return ", ".join([entry.name for entry in entries])
