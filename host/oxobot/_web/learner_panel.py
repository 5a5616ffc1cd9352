"""An opponent that learns: MENACE's beads, a learner's curve, practice, and starting afresh."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from oxo.games import MARK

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


@dataclass
class _Opened:
    """A box as the memory has it without this game, and with it."""

    games_before: int
    before: Any
    after: Any


class LearnerPanel:
    def __init__(self, memory_of: Callable[[str, str], Memory]) -> None:
        self._memory_of, self._in_use = memory_of, asyncio.Lock()
        self._player, self._game, self._learnt = "", Progress("classic"), False
        self._memory: Memory | None = None
        self._record: bytes | None = None
        self._stale, self._practising, self._trouble = True, False, ""
        self._learner: Any = None
        self._curve: Points = {}
        self._opened: dict[int, _Opened] = {}  # by ply

    def see(self, player: str, game: Progress, learnt: bool) -> None:
        """`learnt`: the game is over, and is in the memory."""
        if (player, game.name) != (self._player, self._game.name):
            learns = player in in_use.players.LEARNERS and in_use.players.plays(player, game.name)
            self._memory = self._memory_of(player, game.name) if learns else None
            self._learner, self._stale, self._trouble, self._opened = None, True, "", {}
        elif not game.continues(self._game):
            self._opened = {}
        self._stale |= learnt != self._learnt
        self._player, self._game, self._learnt = player, game, learnt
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
            view["boxes"] = [self._box(ply) for ply, box in self._opened.items() if box.before]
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
            self._record, (self._learner, self._curve, self._trouble) = record, found
            self._open_boxes()

    def _open_boxes(self) -> None:
        if not hasattr(self._learner, "box"):
            return
        for ply, position in enumerate(self._game.positions[:-1]):
            if position[MARK] == "O":
                box, games = self._learner.box(position), self._learner.games
                opened = self._opened.get(ply)
                if not opened or games != opened.games_before + 1:
                    self._opened[ply] = _Opened(games, box, box)
                elif self._learnt:
                    opened.after = box

    def _box(self, ply: int) -> dict[str, Any]:
        rules, position = self._game.rules, self._game.positions[ply]
        colours = zip(self._opened[ply].before, self._opened[ply].after, strict=True)
        return {
            "board": rules.text(position),
            "colours": [
                {"moves": list(map(rules.move_text, moves)), "beads": beads, "now": now}
                | {"drawn": self._game.moves[ply] in moves}
                for (moves, beads), (_, now) in colours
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
