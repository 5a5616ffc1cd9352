"""One robot and its games, the same for every open page: what they show, and what they may ask.

All of it changes in the event loop alone, so a snapshot is of one moment. Whatever takes long
is awaited in a thread, and hands back its result.
"""

import asyncio
import inspect
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from oxo import games
from oxo.config import links_mm

from .._errors import LinkError, OxobotError
from .._firmware import in_use
from .._sim.remote import RemoteHand
from .._sim.simulation import Simulation
from .._sim.stage import Stage
from . import choices, scene
from .advice import about_loss
from .checkup import Checkup
from .hand import Hand
from .screen_game import ScreenGame
from .shared_robot import SharedRobot
from .table_game import TableGame
from .ultimate_game import UltimateGame
from .workshop import Workshop

Action = Callable[..., Awaitable[dict[str, Any] | None]]

_REPEATABLE = ("request", "jog")  # any other, said again before it is done, is a double click
_VANISHING = "Each side has three tokens, and then moves its oldest."
_MOST_WAITING = 4  # of each action


class PageState:
    def __init__(
        self,
        robot: SharedRobot,
        seed: int,
        on_uno: bool = False,
        simulated: tuple[Simulation, RemoteHand] | None = None,
        stage: Stage | None = None,
    ) -> None:
        self._robot = robot
        self._hand = Hand(*simulated, robot) if simulated else None
        self._scene = scene.Truth(simulated[0]) if simulated else scene.Reports(robot)
        pico = None if on_uno or simulated else robot
        self._table = TableGame(robot, self._hand, pico is None)
        self._ultimate = UltimateGame(seed, pico)
        self._hexapawn = ScreenGame("hexapawn", seed)
        self._shown: TableGame | ScreenGame = self._table
        self._last_asked_for: TableGame | ScreenGame = self._table
        self._workshop, self._checkup = Workshop(robot), Checkup(robot, on_uno, stage)
        self._waiting: list[tuple[str, ...]] = []
        self._setup = {
            "run": secrets.token_hex(4),  # by which a page knows that the server was restarted
            "simulated": bool(simulated),
            "geometry": scene.GEOMETRY | {"links": links_mm(robot.ask.config())},
            "opponents": choices.offered(),
            "rules": {"classic": "", "vanishing": _VANISHING} | in_use.firmware.declared().games,
            "faults": scene.FAULTS,
        }

    def snapshot(self) -> dict[str, Any]:
        table, lost = self._table.view(), self._robot.lost
        return {
            "setup": self._setup,
            "link": {"lost": about_loss(lost, bool(self._hand)) if lost else ""},
            "scene": self._scene.view(table),
            "screen": self._scene.screen,
            "table": table,
            "game": table if self._shown is self._table else self._shown.view(),
            "learner": self._shown.learner.view(),
            "readings": self._workshop.readings,
            "counters": self._workshop.counters,
            "exercise": self._workshop.exercise,
            "doctor": self._checkup.view(),
            "log": list(self._robot.log.copy()),
        }

    async def follow(self) -> None:
        """Until cancelled. Each job is done again and again, with its pause in seconds."""
        jobs: list[tuple[Callable[[], Awaitable[None]], float]] = [
            (self._robot.listen, 0),
            (self._reconnect, 1),
            (self._table.follow, 0),
            (self._table.read_score, 1),
            (self._scene.follow, 0.05),
            (self._hexapawn.follow, 0.05),
            (lambda: self._ultimate.light_and_follow(self._shown is self._ultimate), 0.05),
            (self._ultimate.review, 0.2),
            (lambda: self._shown.learner.refresh(), 0.2),
            (self._workshop.read_meters, 0.4),
            (lambda: self._workshop.read_counters(self._table.view()), 1),
        ]
        await asyncio.gather(*(_repeat(*job) for job in jobs))

    async def do(self, name: str, *words: str) -> dict[str, Any] | None:
        """Gives the answer, if there is one, for the page that asked."""
        action, said = self._action(name), (name, *words)
        try:
            inspect.signature(action).bind(*words)
        except TypeError:
            raise OxobotError(f"the wrong number of words for {name}") from None
        if said in self._waiting and name not in _REPEATABLE:
            return None
        busy = sum(other[0] == name for other in self._waiting) >= _MOST_WAITING
        if busy and said != ("request", "stop"):
            raise OxobotError("still busy with what was asked before: wait a moment")
        self._waiting.append(said)
        try:
            return await action(*words)
        except LinkError as error:
            if self._robot.lost:
                raise OxobotError("the robot is lost") from error
            raise
        finally:
            self._waiting.remove(said)

    def read_memories_again(self) -> None:
        self._table.learner.mark_stale()

    def close(self) -> None:
        self._ultimate.close()

    def _action(self, name: str) -> Action:
        actions: dict[str, Action] = {
            "show": self._show,
            "new": self._new,
            "play": self._shown.play,
            "undo": self._ultimate.undo,
            "hint": self._ultimate.hint,
            "practise": self._shown.learner.practise,
            "reset": self._shown.learner.reset,
            "cure": self._table.cure,
            "request": self._workshop.request,
            "go-on": self._workshop.go_on,
            "jog": self._workshop.jog,
            "watch": self._workshop.watch,
            "doctor": self._checkup.examine,
            "answer": self._checkup.answer,
            "report": lambda: self._checkup.report(self._last_known()),
        }
        if self._hand:
            actions |= {"hand": self._hand.do, "mend": self._hand.mend}
        if name not in actions:
            raise OxobotError(f"this page cannot {games.shown(name)}")
        return actions[name]

    def _game_named(self, name: str) -> TableGame | ScreenGame:
        if name not in in_use.games.NAMES:
            raise OxobotError(f"there is no game {games.shown(name)}")
        return {"ultimate": self._ultimate, "hexapawn": self._hexapawn}.get(name, self._table)

    async def _show(self, name: str) -> None:
        game = self._last_asked_for = self._game_named(name)
        try:
            if isinstance(game, ScreenGame):
                await game.open()
        finally:
            if game is self._last_asked_for:  # A game can take a while to open.
                self._shown = game

    async def _new(self, name: str, player: str, level: str, first: str) -> None:
        await self._game_named(name).new(choices.choose(name, player, level, first))

    def _last_known(self) -> dict[str, Any]:
        table = self._table.view()
        status = {key: table[key] for key in ("state", "board", "stage", "player")}
        return {"status": status, "need": table["need"], "counts": self._workshop.counters}

    async def _reconnect(self) -> None:
        self._checkup.stale |= bool(self._robot.lost)
        await self._robot.reconnect()


async def _repeat(job: Callable[[], Awaitable[None]], pause_s: float) -> None:
    while True:
        try:
            await job()
        except OxobotError:  # the robot cannot serve it now, and the page says why
            await asyncio.sleep(0.2)
        await asyncio.sleep(pause_s)
