"""An opponent of your own size. After each game that you win it sees further, and otherwise less.

Its sight is in plies. At 2 it blocks; at 1 it only takes a win; at 0 it also makes no threat.
"""

import struct

from ..games import MARK, classic
from ..games.trios import completed_by, gaps, threats
from . import lookahead
from .learning import LOST, MOST_GAMES, Replay, refuse_preset, require, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..games import TableRules
    from ..games.classic import Position
    from ..rng import Random
    from . import Poll

_PLY = 16  # a sight between two plies is the further one for a share of its moves
_FIRST_SIGHT = 24
_STEPS = (16, 14, 12, 10, 8, 8, 6, 6, 5)  # for its first games; the last is kept
_MEMORY = "<IBB"  # games, and its sight when it replies and when it starts


class Sparring:
    def __init__(self, game: "TableRules") -> None:
        self._game, self._replay = game, Replay(game)
        self._furthest = _PLY * (lookahead.ALL_PASSES + 1 if game is classic else 15)
        self.reset()

    def reset(self, preset: str | None = None) -> None:
        refuse_preset("sparring", preset)
        self.games, self._sights = 0, [_FIRST_SIGHT, _FIRST_SIGHT]

    def choose(self, position: "Position", rng: "Random", poll: "Poll") -> tuple[int, str]:
        game = self._game
        game.check_playing(position)
        plies = (self._sights[self._has_started(position)] + rng.randrange(_PLY)) // _PLY
        if plies > 1:  # a pass of the classic rules sees both a move and its reply
            move, reason = lookahead.build(game, plies - (game is classic)).choose(
                position, rng, poll
            )
            return move, reason
        mine, theirs = position[0] & ~game.vacated(position), position[1]
        free = classic.ALL_CELLS & ~(position[0] | theirs)
        if wins := gaps(mine, theirs) & free:
            move = classic.any_of(wins, rng)
            return move, "completes " + completed_by(1 << move, mine, theirs)
        aimless = free & ~gaps(theirs, mine) & ~threats(mine, theirs) or free & ~gaps(theirs, mine)
        return classic.any_of(free if plies else aimless or free, rng), "likes the look of it"

    def best(self, position: "Position", rng: "Random") -> int:
        return self.choose(position, rng, lambda: None)[0]

    explore = best

    def learn(self, start: "Position", moves: "Sequence[int]", marks: str) -> None:
        last = self._replay.positions(start, moves, marks)[-1]
        step = _STEPS[min(self.games, len(_STEPS) - 1)]
        for mark in marks:
            started = int((start[MARK] == mark) == self._has_started(start))
            sight = self._sights[started]
            # Where it sees far, a ply more or less matters little.
            step = max(step, sight // 8)
            sight += step if self._replay.ending(last, mark) == LOST else -step
            self._sights[started] = min(max(sight, 0), self._furthest)
        self.games = min(self.games + 1, MOST_GAMES)

    def learn_aloud(self, start: "Position", moves: "Sequence[int]") -> str:
        before = list(self._sights)
        self.learn(start, moves, "O")
        if self._sights == before:
            return ""
        return "will look further" if self._sights > before else "will look less far"

    def dump(self) -> bytes:
        return struct.pack(_MEMORY, self.games, self._sights[0], self._sights[1])

    def load(self, data: bytes) -> None:
        games, replying, starting = unpack(_MEMORY, data)
        require(len(data) == struct.calcsize(_MEMORY), "it is too long")
        require(
            games <= MOST_GAMES and max(replying, starting) <= self._furthest, "it is impossible"
        )
        self.games, self._sights = games, [replying, starting]

    def _has_started(self, position: "Position") -> int:
        if self._game is classic:
            return int(len(classic.cells_in(position[0] | position[1])) % 2 == 0)
        return int(len(position[-1]) % 2 == 0)
