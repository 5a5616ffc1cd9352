"""An opponent that learns: MENACE's beads, a learner's curve, practice, and starting afresh."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from oxo.games import MARK, PLAYING

from .._errors import OxobotError
from .._firmware import in_use
from .._lab.match import SEATS
from .._lab.tally import OUTCOMES
from .._lab.training import Pace, Training
from .._memories.curves import Points, of_seat, read_curve, write_curve
from .._memories.learners import LaptopMemory, Learning, Memory
from .._play.progress import Progress
from .._players import load_player
from .advice import for_the_page
from .choices import ADAPTING

_PRACTICES = ("100", "1000", "10000")  # games
_PACE = Pace(most_stretches=10)


class LearnerPanel:
    def __init__(self, memory_of: Callable[[str, str], Memory]) -> None:
        self._memory_of, self._in_use = memory_of, asyncio.Lock()
        self._player, self._game, self._learnt = "", Progress("classic"), False
        self._memory: Memory | None = None
        self._record: bytes | None = None
        self._stale, self._practising, self._trouble = True, False, ""
        self._learner: Any = None
        self._earlier: Any = None  # the learner before its latest change, if that was in this game
        self._curve: Points = {}
        self._boxes: list[dict[str, Any]] = []

    def see(self, player: str, game: Progress, learnt: bool) -> None:
        """`learnt`: the game is over, and is in the memory."""
        if (player, game.name) != (self._player, self._game.name):
            learns = player in in_use.players.LEARNERS and in_use.players.plays(player, game.name)
            self._memory = self._memory_of(player, game.name) if learns else None
            self._learner, self._earlier, self._stale, self._trouble = None, None, True, ""
        elif not game.continues(self._game):
            self._earlier = None
        self._stale |= learnt != self._learnt
        has_moved = game != self._game
        self._player, self._game, self._learnt = player, game, learnt
        if has_moved:
            self._open_boxes()

    def mark_stale(self) -> None:
        self._stale = True

    async def refresh(self) -> None:
        """A terminal may change the laptop's memory at any time, but only a game a robot's."""
        if (memory := self._memory) and (self._stale or isinstance(memory, LaptopMemory)):
            async with self._in_use:
                await self._read(memory)

    async def practise(self, player: str, how_many: str) -> None:
        memory = self._memory_shown(player)
        if how_many not in _PRACTICES:
            raise OxobotError(f"a practice is of {', '.join(_PRACTICES)} games")
        async with self._in_use:
            self._practising = True
            try:
                await asyncio.to_thread(_practise, memory, int(how_many))
                await self._read(memory)
            finally:
                self._practising = False

    async def reset(self, player: str) -> None:
        memory = self._memory_shown(player)
        async with self._in_use:
            await asyncio.to_thread(memory.replace, memory.blank())
            await self._read(memory)

    def view(self) -> dict[str, Any] | None:
        if not (self._learner or self._trouble):
            return None
        view = {"name": self._player, "trouble": self._trouble, "practising": self._practising}
        if self._learner:
            view["games"], starts = self._learner.games, self._game.first == "O"
            view["curve"] = [(n, of_seat(each, starts)) for n, each in sorted(self._curve.items())]
            view["seat"] = "starts" if starts else "replies"
            view["practices"] = () if self._player == ADAPTING else _PRACTICES
        if hasattr(self._learner, "box"):
            view["boxes"] = self._boxes
        return view

    def _memory_shown(self, player: str) -> Memory:
        if not (self._memory and self._memory.name == player):
            raise OxobotError("the opponent does not learn, or has just been changed")
        return self._memory

    async def _read(self, memory: Memory) -> None:
        stale, self._stale = self._stale, False
        try:
            record = await asyncio.to_thread(memory.read)
        except OxobotError:  # the robot is busy or lost, so try again
            self._stale = True
            raise
        except OSError as error:
            self._learner, self._trouble, self._stale = None, str(error), True
            return
        if record == self._record and not stale:
            return
        try:
            learner = memory.learner_in(record)
            found = learner, await asyncio.to_thread(_curve_of, memory, learner), ""
        except OxobotError as error:
            found = None, {}, for_the_page(str(error))
        if memory is self._memory:
            if record != self._record:
                self._earlier = self._learner
            self._record, (self._learner, self._curve, self._trouble) = record, found
            self._open_boxes()

    def _open_boxes(self) -> None:
        if not (self._memory and hasattr(self._learner, "box")):
            return
        game, before = self._game, self._without_this_game(self._memory)
        self._boxes = [
            _box(game.rules, position, move, before.box(position), box)
            for position, move in zip(game.positions, game.moves, strict=False)
            if position[MARK] == "O" and (box := self._learner.box(position))
        ]

    def _without_this_game(self, memory: Memory) -> Any:
        """The memory may change before or after the game is seen to end, and for other reasons.

        So its latest change is this game's lesson only if learning the game makes that change.
        """
        if not self._earlier or self._game.result == PLAYING:
            return self._learner
        taught = memory.blank()
        taught.load(self._earlier.dump())
        taught.learn(self._game.positions[0], self._game.moves, "O")
        return self._earlier if taught.dump() == self._learner.dump() else self._learner


def _box(rules: Any, position: Any, drawn: int, before: Any, after: Any) -> dict[str, Any]:
    return {
        "board": rules.text(position),
        "colours": [
            {"moves": list(map(rules.move_text, moves)), "beads": beads, "now": now}
            | {"drawn": drawn in moves}
            for (moves, beads), (_, now) in zip(before, after, strict=True)
        ],
    }


def _curve_of(memory: Memory, learner: Any) -> Points:
    """It gains a point whenever the memory is found to have gained games."""
    if memory.name == ADAPTING:  # which does not try to be strong
        return {}
    curve = read_curve(memory, learner.games)
    if len(curve.get(learner.games, ())) < 2 * len(OUTCOMES):
        curve |= _train(memory, learner, None, 0)
        with suppress(OxobotError, OSError):  # it can be shown where it cannot be kept
            write_curve(memory, curve)
    return curve


def _practise(memory: Memory, games: int) -> None:
    memory.check_writable()
    learning = Learning(memory)
    curve = read_curve(memory, learning.learner.games)
    memory.keep(memory.pack(learning.learner))
    curve = _train(memory, learning.learner, learning.learn, games) | curve
    learning.save()
    write_curve(memory, curve)


def _train(memory: Memory, learner: Any, learn: Any, games: int) -> Points:
    """Against itself, with tests against random play before and during that."""
    seen, examiner = learner.games, load_player("random", game=memory.game)
    learning = SimpleNamespace(learner=learner, learn=learn)
    training = Training(memory.game, learning, None, SEATS, examiner, seen, _PACE)
    for _ in training.run(games):
        pass
    return {
        seen + trained: [tallies[seat][each] for seat in SEATS for each in OUTCOMES]
        for trained, tallies in training.tests_by_seat.items()
    }
