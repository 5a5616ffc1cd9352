"""The request for a move in any position."""

from .. import errands, games, loader, players
from ..players.entry import NODES, PICOS_MOST_NODES, PICOS_MOST_SECONDS, find
from ..rng import Rng
from .protocol import request, split_options, unload_families, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..robot.robot import Robot

_OPTIONS = ("turn", "game", "rules", "player", "depth", "nodes", "seconds", "seed")
_AROUND_MS = 100  # of a search's seconds, left for reading the position and writing the reply


@request(
    "think POSITION [turn=] [game=] [rules=] [player=] [depth=] [nodes=] [seconds=] [seed=]",
    "a move; the arm stays still",
    90,
)
def _think(robot: "Robot", words: list[str]) -> str:
    options, cells = split_options(words, _OPTIONS)
    chosen, game = robot.player, options.get("game", "classic")
    games.check_name(game)
    name, depth = chosen.name, chosen.depth
    if "player" in options or game != "classic":
        name, depth = options.get("player") or players.default(game), None
    if game != "classic":  # loading and reading any other takes many ticks, and much of the heap
        unload_families("meters", "arm", "records")
        if not robot.errand:
            errands.unload()
            robot.unload_unused()
        chosen.make_room_for(name, game)
    if "depth" in options:
        depth = whole_number(options["depth"], "depth")
    rng = Rng(whole_number(options["seed"], "seed")) if "seed" in options else None
    player = chosen.summon(name, depth, game)  # First, since the search needs large blocks.
    rules = games.load(game)
    _tell_rules(player, getattr(rules, "RULES", ("standard",)), options.get("rules"))
    position = rules.parse("".join(cells), options.get("turn"))
    if name == "search":
        loader.unload("games.typed")
    rules.check_playing(position)
    move, reason = chosen.ask(player, position, rng, _budget(robot, name, player, options))
    return f"{rules.move_text(move)} {reason}"


def _tell_rules(player: "Any", known: tuple[str, ...], asked: str | None) -> None:
    if asked and asked not in known:
        raise ValueError("rules is " + " or ".join(known))
    if hasattr(player, "play_by"):
        player.play_by(asked or known[0])


def _budget(
    robot: "Robot", name: str, player: "Any", options: dict[str, str]
) -> "Callable[[], bool]":
    """Set the player's nodes, and give a test of whether its time is up."""
    limits = {"nodes": PICOS_MOST_NODES, "seconds": PICOS_MOST_SECONDS}
    for unit, most in list(limits.items()):
        if unit in options:
            if find(name, players.ON_PICO).budget != NODES:
                raise ValueError(f"this player takes no {unit}")
            limits[unit] = whole_number(options[unit], unit)
            if not 1 <= limits[unit] <= most:
                raise ValueError(f"{unit} is from 1 to {most}")
    if "nodes" in options or "seconds" in options:
        player.nodes = limits["nodes"] * (1 if "nodes" in options else 10)
    elif hasattr(player, "usual_nodes"):
        player.nodes = player.usual_nodes
    clock = robot.table.clock
    began_ms, allowed_ms = clock.ticks_ms(), 1000 * limits["seconds"] - _AROUND_MS
    return lambda: clock.ticks_diff(clock.ticks_ms(), began_ms) >= allowed_ms
