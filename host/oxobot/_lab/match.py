"""Whole games between two players, with no table and no screen."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from oxo import games
from oxo.games.ultimate import STANDARD

from .._firmware import in_use
from .._waiting import give_way
from .tally import DRAWS, LOSSES, WINS

Position = Any  # each game has its own
Mover = Callable[[Position, "Dice"], int]

SEATS = STARTING, REPLYING = "starting", "replying"
# The player whose results are counted is O, as the robot is.
OWN_MARK = "O"
_FIRST_MARK = {STARTING: "O", REPLYING: "X"}
OUTCOME_OF = {games.O_WON: WINS, games.DRAW: DRAWS, games.X_WON: LOSSES}
_REMEMBERED_STEPS = 2**16  # the classic game has 32,334, counting both starters


class Played(NamedTuple):
    """`seat` and `outcome` are those of the player whose results are counted."""

    seat: str
    outcome: str
    moves: list[int]


class Dice:
    """Quicker than the firmware's generator. `random()` is the same on every CPython."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed).random

    def randrange(self, stop: int) -> int:
        return int(self._random() * stop)

    def shuffled(self, moves: Sequence[int]) -> list[int]:
        return sorted(moves, key=lambda _: self._random())


def mover(player: Any) -> Mover:
    """The player's usual move. Nobody reads its reason here, so skip that where it can be."""
    best: Mover | None = getattr(player, "best", None)
    return best or (lambda position, dice: player.choose(position, dice, _nothing)[0])


def _nothing() -> None:
    pass


class Matchmaker:
    def __init__(self, game: str, opening_plies: int = 0, rules: str = STANDARD) -> None:
        self._game = module = in_use.games.load(game)
        self._opening_plies = opening_plies
        result = module.result if rules == STANDARD else partial(module.result, rules=rules)

        # Only for speed: a small game's whole tree fits, and a huge one's merely passes through.
        @lru_cache(_REMEMBERED_STEPS)
        def step(position: Position, move: int) -> tuple[Position, str | None]:
            position = module.after(position, move)
            return position, OUTCOME_OF.get(result(position))

        self.step = step
        self.starts = {seat: module.start(mark) for seat, mark in _FIRST_MARK.items()}

    def opening(self, dice: Dice) -> list[int]:
        """Random first moves, without which two engines would play one game again and again."""
        position, moves = self.starts[STARTING], []
        for _ in range(self._opening_plies):
            legal = self._game.moves(position)
            moves.append(legal[dice.randrange(len(legal))])
            position = self._game.after(position, moves[-1])
        return moves

    def play(
        self, own: Mover, rival: Mover, seat: str, dice: Dice, opening: Sequence[int] = ()
    ) -> tuple[str, list[int]]:
        """The outcome for `own`, who has this seat, and the moves of both."""
        give_way()
        position, outcome, moves = self.starts[seat], None, list(opening)
        for move in opening:
            position, outcome = self.step(position, move)
        while outcome is None:
            move = (own if position[games.MARK] == OWN_MARK else rival)(position, dice)
            moves.append(move)
            position, outcome = self.step(position, move)
        return outcome, moves

    def schedule(self, dice: Dice) -> Iterator[tuple[str, list[int]]]:
        """Game after game, as the seat of `own`, who starts every other one, and the opening."""
        while True:
            opening = self.opening(dice)  # each has it from both seats, so its luck cancels
            for seat in SEATS:
                yield seat, opening

    def match(self, own: Mover, rival: Mover, dice: Dice) -> Iterator[Played]:
        for seat, opening in self.schedule(dice):
            yield Played(seat, *self.play(own, rival, seat, dice, opening))
