"""Ultimate as `search` sees it: the best moves of a position, and a game's turning points."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from oxo.games import DRAW, MARK, PLAYING, ultimate
from oxo.players.search import Search

from .._players.odds import winning_chance

if TYPE_CHECKING:
    from oxo.games.ultimate import Position

FEW_MOVES = 3
REVIEW_NODES = 20_000  # a move; a game has about fifty
THROWN_AWAY = 0.25  # of the mover's chance: half of what lies between a win and a draw


@dataclass(frozen=True)
class Candidate:
    """`chance` is the mover's, and a draw counts a half. `line` begins with the move."""

    move: int
    chance: float
    line: tuple[int, ...]
    reason: str


@dataclass(frozen=True)
class ReviewedMove:
    """`position` is the one before the move, and `x_chance` is X's after it."""

    position: "Position"
    move: int
    best: int
    x_chance: float
    threw_away: bool


def best_moves(
    position: "Position",
    count: int = FEW_MOVES,
    nodes: int | None = None,
    poll: Callable[[], object] = lambda: False,
) -> list[Candidate]:
    """Best first. Each has a search of `nodes` to itself, by default the engine's usual."""
    ultimate.check_playing(position)
    search, left, found = Search(), ultimate.moves(position), list[Candidate]()
    search.nodes = nodes or search.nodes
    while left and len(found) < count:
        thought = search.think(position, None, poll, left)
        left.remove(thought.move)
        chance = winning_chance(thought.score)
        found.append(Candidate(thought.move, chance, tuple(thought.line), thought.reason))
    # With fewer moves to weigh, a later search goes deeper, and may think better of its move.
    return sorted(found, key=lambda candidate: -candidate.chance)


def review(
    start_position: "Position",
    moves: Iterable[int],
    nodes: int = REVIEW_NODES,
    poll: Callable[[], object] = lambda: False,
) -> Iterator[ReviewedMove]:
    """Each move as soon as it is judged. `poll` cuts a search short if true, and may raise."""
    search = Search()
    search.nodes = nodes

    def judge(position: "Position") -> tuple[int, float]:
        """The best move, and the chance of the side to move."""
        if (result := ultimate.result(position)) != PLAYING:
            return -1, 0.5 if result == DRAW else 0.0
        thought = search.think(position, None, poll)
        return thought.move, winning_chance(thought.score)

    position = start_position
    best, chance = judge(position)
    for move in moves:
        after = ultimate.after(position, move)
        best_reply, their_chance = judge(after)
        # The fall may be only what one more ply has revealed, so the best move gets that ply too.
        threw_away = (
            move != best
            and chance - (1 - their_chance) >= THROWN_AWAY
            and their_chance - judge(ultimate.after(position, best))[1] >= THROWN_AWAY
        )
        x_chance = their_chance if after[MARK] == "X" else 1 - their_chance
        yield ReviewedMove(position, move, best, x_chance, threw_away)
        position, best, chance = after, best_reply, their_chance
