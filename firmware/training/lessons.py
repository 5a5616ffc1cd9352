"""Positions from the engine's games against itself, each with what its searches made of it."""

import math
from random import Random
from typing import NamedTuple

from oxo.games import ultimate
from oxo.players.search.workspace import board_numbers

from .engine import Engine
from .games import opening

SURE_SCORE = 1100  # a score's worth, from -1 to 1, is tanh(score / SURE_SCORE)
_STRAY_SHARE = 0.1  # of moves are random, since a search must judge bad positions too
_HINDSIGHT = 0.7  # the weight of the next position's worth, against this one's own search


class Lesson(NamedTuple):
    """As the side to move sees it. `target` is 9 for a free choice."""

    numbers: list[int]
    target: int
    worth: float


def lessons_of_a_game(engine: Engine, seed: int) -> list[Lesson]:
    rng, steps = Random(seed), []
    position = opening(rng, rng.randrange(6))
    while moves := ultimate.moves(position):
        answer = engine.think(position, None)
        worth = math.tanh(answer.score / SURE_SCORE)
        strays = abs(worth) < 1 and rng.random() < _STRAY_SHARE
        move = rng.choice(moves) if strays else answer.move
        steps.append((position, worth, move == answer.move))
        position = ultimate.after(position, move)
    lessons: list[Lesson] = []
    for position, worth, followed in reversed(steps):
        if followed and lessons:
            worth += _HINDSIGHT * (-lessons[-1].worth - worth)
        numbers = list(board_numbers(position)[0])
        lessons.append(Lesson(numbers, position[ultimate.TARGET] % 10, worth))
    return lessons
