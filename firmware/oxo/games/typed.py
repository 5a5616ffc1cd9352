"""Reads the nine cells as people type them. A robot loads this only when it is asked to think."""

from . import InvalidText, shown
from .classic import cells_in, trio_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .classic import Position

_CROSSES, _NOUGHTS, _BLANKS = "Xx", "Oo0", "._-Bb"
SEPARATORS = " \t\r\n,/|\u00a0"  # the last is the space that web pages paste


def parse_cells(typed: str, turn: str | None) -> tuple[int, int]:
    """The cells of X and of O, as people type them. The turn is only checked for its spelling."""
    crosses = noughts = count = 0
    for letter in typed:
        if letter in _CROSSES:
            crosses |= 1 << count % 9
        elif letter in _NOUGHTS:
            noughts |= 1 << count % 9
        elif letter in SEPARATORS:
            continue
        elif letter not in _BLANKS:
            raise InvalidText(f"unknown mark {shown(letter)}: use X, O, and . for an empty cell")
        count += 1
    if count != 9:
        raise InvalidText(f"wrong length: a position has 9 cells, and this has {count}")
    if turn is not None and turn.upper() not in ("X", "O"):
        raise InvalidText(f"the turn is x or o, not {shown(turn)}")
    return crosses, noughts


def parse(typed: str, turn: str | None = None) -> "Position":
    crosses, noughts = parse_cells(typed, turn)
    xs, os = len(cells_in(crosses)), len(cells_in(noughts))
    if abs(xs - os) > 1:
        raise InvalidText(f"impossible counts: {xs} X and {os} O, but the sides take turns")
    x_won, o_won = trio_in(crosses), trio_in(noughts)
    if x_won and o_won:
        raise InvalidText("two winners: X and O both have three in a row")
    if (x_won and xs < os) or (o_won and os < xs):
        raise InvalidText("impossible counts: the loser has moved after the game was won")
    if xs != os:
        x_to_move = xs < os
    elif x_won or o_won:
        x_to_move = not x_won
    else:
        x_to_move = turn is None or turn.upper() == "X"
    return (crosses, noughts, "X") if x_to_move else (noughts, crosses, "O")
