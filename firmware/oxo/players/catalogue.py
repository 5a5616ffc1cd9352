"""Every player, and all that the button, the terminal, the lab and the page know about it."""

from .. import added, games
from .entry import DEPTH, LAPTOP, MEMORY, NODES, PICO, STORED_GAMES, Entry

_SMALL_GAMES, _ULTIMATE = ("classic", "hexapawn"), ("ultimate",)
_TABLE_GAMES = ("classic", "vanishing")
_SEARCH_LEVELS = (("full", None), ("quick", 10_000), ("gentle", 1000))

# From the easiest to perfect, then those that learn.
PLAYERS: "tuple[Entry, ...]" = (
    Entry(
        "random", "AnyCell", "Plays anywhere.", games.NAMES, button=(None,), default_for=added.GAMES
    ),
    Entry(
        "linear",
        "Linear",
        "Wins and blocks, but falls for a double move: two threats at once.",
        button=(None,),
    ),
    Entry(
        "lookahead",
        "build",
        "Looks ahead for wins and double threats. Its top level plays perfectly.",
        _TABLE_GAMES,
        budget=DEPTH,
        levels=(
            ("perfect", None),
            ("4 passes", 4),
            ("3 passes", 3),
            ("2 passes", 2),
            ("1 pass", 1),
        ),
        button=(3, None),
        default_for=_TABLE_GAMES,
    ),
    Entry(
        "sparring",
        "Sparring",
        "Adapts from game to game, until you win about half.",
        _TABLE_GAMES,
        button=(None,),
        learns=MEMORY,
    ),
    Entry(
        "menace",
        "Menace",
        "Draws beads from matchboxes, and learns from every game.",
        _SMALL_GAMES,
        button=(None,),
        learns=MEMORY,
        starts=True,
        default_for=("hexapawn",),
    ),
    Entry(
        "ucb",
        "Bandit",
        "Learns which cells lie on winning lines, and never looks at the position.",
        button=(None,),
        learns=MEMORY,
    ),
    Entry(
        "selfplay",
        "SelfPlay",
        "Scores each position by how its games ended.",
        _SMALL_GAMES,
        button=(None,),
        learns=MEMORY,
        training_games=100_000,
    ),
    Entry(
        "search",
        "Search",
        "An alpha-beta search that fits on the Pico.",
        _ULTIMATE,
        budget=NODES,
        levels=_SEARCH_LEVELS,
        default_for=_ULTIMATE,
    ),
    Entry(
        "mcts",
        "MonteCarlo",
        "Plays many random games from each position.",
        _ULTIMATE,
        budget=NODES,
        levels=(("full", None), ("quick", 1000), ("gentle", 100)),
        runs_on=LAPTOP,
    ),
    Entry(
        "cases",
        "Cases",
        "Plays what the winners of its stored games played.",
        _ULTIMATE,
        learns=STORED_GAMES,
        runs_on=LAPTOP,
    ),
    Entry(
        "hybrid",
        "Hybrid",
        "Searches, and avoids the lines that have beaten it.",
        _ULTIMATE,
        budget=NODES,
        levels=_SEARCH_LEVELS,
        learns=STORED_GAMES,
        runs_on=LAPTOP,
    ),
)
PLAYERS += tuple(Entry(**declared) for declared in added.PLAYERS)  # type: ignore[arg-type]
ON_PICO = tuple(entry for entry in PLAYERS if entry.runs_on == PICO)
