"""The rules of `linear`, run in passes over the moves that follow.

Each pass sees one move further: (1) a trio to complete or block, (2) my double move, (3) theirs,
(4) my way to force a double move, (5) theirs. No win takes longer, so five passes play perfectly.
Cells are masks, as in `trios`, and every rule is told from the side to move.
"""

from .. import loader
from ..games import classic
from ..games.classic import ALL_CELLS, CELLS, CENTRE, CORNERS, EDGES, any_of, check_playing
from ..games.trios import double_moves, gaps, highest, open_trios, threats
from . import reasons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..games.classic import Position
    from ..rng import Random
    from . import Poll

ALL_PASSES = 5
LONGEST_WIN = 3  # in the winner's own moves
WIN, DRAW, LOSS = "win", "draw", "loss"


def _winning_cells(mine: int, theirs: int, moves: int) -> int:
    """Where I win soonest, if I can be sure to within so many moves."""
    # If you can complete a trio, do.
    cells = gaps(mine, theirs)
    if cells or moves == 1:
        return cells
    # If they could, you must block. You cannot block in two places.
    block = gaps(theirs, mine)
    if block & block - 1:
        return 0
    # Make a double move: they cannot block in two places either.
    cells = double_moves(mine, theirs) & (block or ALL_CELLS)
    if cells or moves == 2:
        return cells
    # Try your block, or each threat, and look again with these same rules.
    untried = block or threats(mine, theirs)
    while untried:
        cell = untried & -untried
        untried ^= cell
        if no_escape(mine | cell, theirs, moves - 1):
            cells |= cell
    return cells


def no_escape(mine: int, theirs: int, moves: int) -> bool:
    """They are to move, with no trio to complete. Do I win within so many moves all the same?"""
    replies = gaps(mine, theirs) or ALL_CELLS ^ mine ^ theirs
    while replies:
        reply = replies & -replies
        replies ^= reply
        if not _winning_cells(mine, theirs | reply, moves):
            return False
    return mine | theirs != ALL_CELLS


def moves_to_win(mine: int, theirs: int, most: int) -> int:
    """How many moves my quickest sure win takes, or 0 if I see none."""
    moves = most if _winning_cells(mine, theirs, most) else 0
    while moves > 1 and _winning_cells(mine, theirs, moves - 1):
        moves -= 1
    return moves


def _wrong_replies(cell: int, mine: int, theirs: int) -> int:
    """After this move they could draw. In how many ways can they lose?"""
    mine |= cell
    taken, wrong = mine | theirs, 0
    for reply in CELLS:
        if not reply & taken and _winning_cells(mine, theirs | reply, LONGEST_WIN):
            wrong += 1
    return wrong


def _safe_cells(cells: int, mine: int, theirs: int, moves: int = LONGEST_WIN) -> int:
    """Those of the cells after which they have no sure win within so many moves."""
    untried = cells
    while untried:
        cell = untried & -untried
        untried ^= cell
        if _winning_cells(theirs, mine | cell, moves):
            cells ^= cell
    return cells


def _advise(mine: int, theirs: int, passes: int) -> tuple[int, str, int]:
    """The cells to choose from, the end that I can see, and in how many moves it comes."""
    my_moves, their_moves = passes // 2 + 1, (passes + 1) // 2
    # Win as soon as you can.
    moves = moves_to_win(mine, theirs, my_moves)
    if moves:
        return _winning_cells(mine, theirs, moves), WIN, moves
    cells = gaps(theirs, mine) or ALL_CELLS ^ mine ^ theirs
    if passes == ALL_PASSES:
        # A safe threat leaves them one right reply. Make it from an edge, and keep the corners.
        pushes = cells & threats(mine, theirs)
        safe = _safe_cells(pushes & EDGES, mine, theirs)
        safe = safe or _safe_cells(pushes & ~EDGES, mine, theirs)
        # With no such threat, count their ways to go wrong.
        safe = safe or highest(
            _safe_cells(cells ^ pushes, mine, theirs), _wrong_replies, mine, theirs
        )
    else:
        safe = highest(_safe_cells(cells, mine, theirs, their_moves), open_trios, mine, theirs)
    if safe:
        return safe, DRAW, 0
    # If you must lose, lose slowly, and threaten as you block: they may yet slip.
    for moves in range(their_moves, 1, -1):
        slowest = _safe_cells(cells, mine, theirs, moves - 1)
        if slowest:
            return slowest, LOSS, moves
    return cells & double_moves(mine, theirs) or cells & threats(mine, theirs) or cells, LOSS, 1


def reason(cell: int, mine: int, theirs: int, verdict: str, moves: int, opponent: str) -> str:
    if verdict == WIN:
        return reasons.winning(cell, mine, theirs, moves)
    if verdict == LOSS:
        replies = _winning_cells(theirs, mine | cell, moves)
        return reasons.losing(cell, mine, theirs, moves, replies, opponent)
    return reasons.drawing(cell, mine, theirs, _wrong_replies(cell, mine, theirs))


class Lookahead:
    def __init__(self, depth: int = ALL_PASSES) -> None:
        self._passes = min(depth, ALL_PASSES)

    def choose(self, position: "Position", rng: "Random", poll: "Poll") -> tuple[int, str]:
        check_playing(position)
        mine, theirs, _ = position
        perfect = self._passes == ALL_PASSES
        # Open in a corner. Answer in the centre, or in a corner if the centre has gone.
        if perfect and not mine:
            move = any_of(CENTRE if theirs & ~CENTRE else CORNERS, rng)
            return move, reasons.opening(theirs)
        cells, verdict, moves = _advise(mine, theirs, self._passes)
        move = any_of(cells, rng)
        if verdict == DRAW and self._passes > 2 and not gaps(theirs, mine):
            shunned = CORNERS if 1 << move & EDGES else EDGES
            others = shunned & ~(mine | theirs)
            if others and not _safe_cells(others, mine, theirs, 2):
                return move, reasons.avoiding(1 << move, mine, theirs, shunned)
        if verdict == DRAW and not perfect:  # it may be no draw at all
            return move, reasons.at_a_glance(1 << move, mine, theirs)
        return move, reason(1 << move, mine, theirs, verdict, moves, "you")


def build(game: "Any", depth: int | None = None) -> "Any":
    """At vanishing the depth is in plies."""
    player = Lookahead if game is classic else loader.load("players.foresight").Foresight
    return player() if depth is None else player(depth)
