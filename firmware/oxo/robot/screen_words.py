"""The lines of text for the screen: the level and the score; and a move's reason, or a need."""

from ..games import DRAW, O_WON, PLAYING, X_WON
from ..screen import COLUMNS, ROWS
from ..table.geometry import first_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .needs import Need
    from .table_game import TableGame

_ENDINGS = {X_WON: "You win!", O_WON: "I win.", DRAW: "A draw."}


def lines(
    heading: list[str], game: "TableGame", need: "Need", doing: str, lesson: str, cursor: int | None
) -> list[str]:
    """As much as fits on one page. A robot that has sensors has None for its cursor."""
    kind = need.kind
    if kind == "place" and game.target():  # A new game may have begun since it was asked for.
        heading, body = _wrapped(_reason(game)), _wrapped(need.words())
    elif kind and (kind != "clear" or game.result == PLAYING):
        heading, body = [], _wrapped(need.words())
    elif doing:
        body = [""] + _wrapped(f"I am {doing}.") + ["Hands away, please."]
    elif game.result != PLAYING:
        words = lesson or ("" if game.robots_turn() else _reason(game))
        body = _wrapped(f"{_ENDINGS[game.result]} {words}") + ["Clear the table."] * bool(kind)
    elif game.next_first:
        body = ["", "A new game is coming."]
    elif game.robots_turn():
        body = ["My turn."] if game.placing is None else _wrapped(_reason(game))
    elif game.moves or cursor:
        body = (_wrapped(_reason(game)) if game.moves else [""]) + [_prompt(game, cursor)]
    else:
        begin = "Drop an X to begin." if cursor is None else "3 taps: you begin"
        body = [game.name, "", begin, "1 tap: I begin", "2 taps: menu", "hold: next level"]
    return heading + body if len(heading) + len(body) <= ROWS else body


def _reason(game: "TableGame") -> str:
    cell = game.moves[-1] if game.placing is None else game.placing
    return f"I play {cell + 1}: {game.reason}."


def _prompt(game: "TableGame", cursor: int | None) -> str:
    if cursor:
        return "tap: next  hold: play"
    return f"Your oldest is in {first_in(game.leaving) + 1}." if game.leaving else "Your turn."


def _wrapped(text: str) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1]) + len(word) < COLUMNS:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines
