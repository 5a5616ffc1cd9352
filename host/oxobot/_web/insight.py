"""What best play makes of a position on the table, whoever the opponent is."""

from functools import lru_cache
from typing import Any

from oxo.games import MARK, classic
from oxo.games.trios import double_moves, gaps

from .._play.verdicts import report


@lru_cache(maxsize=64)
def insight(game: str, position: Any) -> dict[str, Any]:
    crosses, noughts = classic.marks(position)
    sides = {"X": (crosses, noughts), "O": (noughts, crosses)} if game == "classic" else {}
    moves = report(position, game)["moves"]
    return {
        "turn": position[MARK],
        "moves": moves,
        "doubles": {
            mark: cell_names(double_moves(*side) if moves and not gaps(*side) else 0)
            for mark, side in sides.items()
        },
    }


def cell_names(mask: int) -> list[str]:
    return [classic.move_text(cell) for cell in classic.cells_in(mask)]
