"""Who answers a position that the laptop keeps: a player on the laptop, or one on a robot."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, Protocol

from oxo import games
from oxo.games import vanishing
from oxo.games.ultimate import STANDARD
from oxo.rng import Rng

from .._firmware import in_use
from .._players import entry_of, load_player
from .._players.budget import Budget
from .._robot.client import Robot
from .._waiting import give_way
from .big_lights import BigBoardLights

_SEEDS = 1 << 30
MOVE_SEEDS = 32_000  # as many as one draw of an Rng can give


class Opponent(Protocol):
    name: str
    keeps_own_board: bool

    def choose(self, position: Any, rng: Rng) -> tuple[int, str]:
        """The next move of a game, and its reason."""

    def watch(self, position: Any) -> None:
        """A game has come to this position."""


@contextmanager
def opponent(
    game: str,
    name: str | None,
    budget: Budget,
    connect: Callable[[], Robot] | None,
    rules: str = STANDARD,
) -> Iterator["OnLaptop | OnRobot"]:
    if connect is None:
        yield OnLaptop(game, in_use.players.default(game) if name is None else name, budget, rules)
        return
    # A changed firmware may have players that this laptop does not know.
    if game == "ultimate" or budget.limits_a_search:
        entry = entry_of(name or in_use.players.default(game), game, budget.depth)
        budget.check(entry)
        budget.check_for_pico(entry)
    with connect() as robot, closing(BigBoardLights(robot)) as lights:
        yield OnRobot(robot, lights, game, name, budget, rules)


class OnLaptop:
    keeps_own_board = False

    def __init__(self, game: str, name: str, budget: Budget, rules: str = STANDARD) -> None:
        self.name, entry = name, entry_of(name, game, budget.depth)
        budget.check(entry)
        self._player = budget.bind(entry, load_player(name, budget.depth, game, rules))

    def choose(self, position: Any, rng: Rng) -> tuple[int, str]:
        move, reason = self._player.choose(position, rng, give_way)
        return move, reason

    def answer(self, position: Any, seed: int | None) -> tuple[int, str]:
        """For a position on its own. One seed gives one move, on a laptop or a robot."""
        return self.choose(position, Rng(random.randrange(_SEEDS) if seed is None else seed))

    def watch(self, position: Any) -> None:
        pass


class OnRobot:
    keeps_own_board = False

    def __init__(
        self,
        robot: Robot,
        lights: BigBoardLights,
        game: str,
        name: str | None,
        budget: Budget,
        rules: str = STANDARD,
    ) -> None:
        self.name = name or in_use.players.default(game)
        self._robot, self._lights, self._game = robot, lights, game
        self._asked_for, self._budget, self._rules = name, budget, rules

    def choose(self, position: Any, rng: Rng) -> tuple[int, str]:
        return self.answer(position, rng.randrange(MOVE_SEEDS))

    def answer(self, position: Any, seed: int | None) -> tuple[int, str]:
        rules, budget = in_use.games.load(self._game), self._budget
        with self._lights.line_in_use:
            thought = self._robot.think(
                vanishing.moves_text(position)
                if self._game == "vanishing"
                else rules.text(position),
                turn=None if self._game == "ultimate" else position[games.MARK].lower(),
                game=self._game,
                player=self._asked_for,
                depth=budget.depth,
                seed=seed,
                nodes=budget.nodes,
                seconds=None if budget.seconds is None else int(budget.seconds),
                rules=None if self._rules == STANDARD else self._rules,
            )
        return rules.parse_move(thought.move), thought.reason

    def watch(self, position: Any) -> None:
        self._lights.show(position)
