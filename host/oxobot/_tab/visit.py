"""All that one worker does: start the robot that the page asks for, and serve the page."""

import asyncio
import re
import secrets
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._data_folder import changing
from .._errors import CodeError, LinkError, OxobotError
from .._firmware import Firmware, find_firmware, in_use
from .._memories.learners import WithLaptopMemory
from .._robot.client import TIMEOUT_S
from .._sim.factory import take_up
from .._sim.processors.source import Flash, SourceProcessor
from .._sim.simulation import Simulation
from .._sim.table import Table
from .._web.advice import for_the_page
from .._web.messages import Frames, Parts, answer_of
from .._web.page_state import PageState
from .._web.shared_robot import SharedRobot
from .._web.simulated import simulated_page
from . import built, own_files, page, saved
from .endless import LoopWatch
from .first_game import after_run
from .pico import Pico, why_no_robot
from .spare_pins import SparePins

_OWN_FOLDER = Path("/", own_files.FOLDER_NAME)


@dataclass(frozen=True)
class Wish:
    files: own_files.Texts = field(default_factory=dict)
    run: list[str] | None = None  # the file being edited, and the game, player and level shown
    pico: bool = False
    install: bool = False
    # A site's `site.json` may set these three.
    seed: int = field(default_factory=lambda: secrets.randbelow(1_000_000))
    speed: float = 1
    timeout: float = TIMEOUT_S


async def main() -> None:
    await Visit(Wish(**(await page.next_message())["wish"])).run()


class Visit:
    def __init__(self, wish: Wish) -> None:
        self._wish, self._firmware = wish, find_firmware()
        self._stack = ExitStack()  # It is never closed: the worker is ended instead.
        self._pico, self._replugged = Pico(wish.timeout), asyncio.Event()
        self._real_robot: SharedRobot | None = None
        self._page_state: PageState | None = None
        self._pins: SparePins | None = None
        self._loops = LoopWatch(_OWN_FOLDER) if wish.files else None
        self._doing: Parts = {"step": "Starting"}  # why there is no robot to show yet
        self._jobs: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        page.post("starting")
        self._begin(Frames(self._snapshot).show(self._send))
        self._begin(self._serve())
        while True:
            match await page.next_message():
                case {"kind": "received", "data": data}:
                    self._pico.receive(bytes(data))
                case {"kind": "plugged", "is_plugged": is_plugged}:
                    self._pico.notice(is_plugged)
                    self._replugged.set()
                case message:
                    self._begin(self._answer(message))

    def _begin(self, job: Coroutine[Any, Any, None]) -> None:
        async def guarded() -> None:
            try:
                await job
            except Exception as error:
                self._end(error)

        self._jobs.add(task := asyncio.create_task(guarded()))
        task.add_done_callback(self._jobs.discard)

    def _end(self, error: Exception) -> None:
        """The page then starts another worker, without the user's files."""
        if not isinstance(error, OxobotError):
            error = self._firmware.crash(error)
        text = str(error) if isinstance(error, OxobotError) else repr(error)
        path, line = (error.path, error.line) if isinstance(error, CodeError) else ("", 0)
        page.show({"printed": page.printed()})
        page.post("ended", text=_without_folders(text), path=path, line=line or 0)

    def _snapshot(self) -> Parts:
        parts = self._page_state.snapshot() if self._page_state else {}
        return parts | {
            "visit": {"ready": bool(parts), "lost_records": self._pico.lost_records, **self._doing},
            "pins": self._pins and self._pins.view(),
            "printed": page.printed(),
        }

    async def _send(self, parts: Parts) -> None:
        page.show(parts)

    async def _serve(self) -> None:
        _take_in_other_tabs_changes()
        if self._wish.files:
            self._firmware = own_files.firmware_of(self._wish.files, _OWN_FOLDER)
            take_up(self._firmware)
            _load_each(self._firmware)
        if self._wish.install:
            self._pico.install(self._firmware, self._report)
            page.post("installed")
        self._page_state = await (self._on_pico() if self._wish.pico else self._simulated())
        self._doing = {}
        self._begin(self._page_state.follow())
        while True:
            await asyncio.sleep(1)
            _take_in_other_tabs_changes()

    def _report(self, step: str, done_bytes: int = 0, all_bytes: int = 0) -> None:
        self._doing = {"step": step, "share": done_bytes / all_bytes if all_bytes else None}
        page.show({"visit": self._snapshot()["visit"]})  # The next step may not give way.

    async def _on_pico(self) -> PageState:
        while True:
            self._report("Looking for the robot")
            self._replugged.clear()
            try:
                self._real_robot = SharedRobot(self._pico.connect)
                return PageState(self._real_robot, self._wish.seed)
            except LinkError as error:
                self._real_robot, self._doing = None, {"no_robot": why_no_robot(error)}
            await self._replugged.wait()

    async def _simulated(self) -> PageState:
        wish, table = self._wish, Table(built.TABLE)
        records = {"calibration": built.read(built.CALIBRATION) or b""}
        choice = after_run(self._firmware, *wish.run) if wish.run else None
        if choice and choice.game in in_use.games.ON_TABLE:
            settings = {"player": choice.player, "depth": choice.budget.depth, "game": choice.game}
            records["settings"] = in_use.store.pack("settings", settings)
        files = WithLaptopMemory(Flash(records))
        # Every visitor has the same table, but a robot whose dice are its own.
        sim = Simulation(table, SourceProcessor(table, self._firmware, files, wish.seed))
        if self._loops:
            self._pins = SparePins(table)
            self._begin(self._loops.until_stuck(sim))
        page_state = simulated_page(
            self._stack, sim, wish.seed, None, wish.timeout, wish.speed, self._end
        )
        if choice and "settings" not in records:
            await page_state.do("new", choice.game, choice.player, choice.level, choice.first)
            await page_state.do("show", choice.game)
        return page_state

    async def _answer(self, message: dict[str, Any]) -> None:
        if answer := await answer_of(self._obey(message)):
            if "refusal" in answer:
                answer["refusal"] = _without_folders(answer["refusal"])
            page.show(answer)

    async def _obey(self, message: dict[str, Any]) -> Parts | None:
        robot = self._real_robot
        match message:
            case {"kind": "say", "words": words} if self._page_state:
                return await self._page_state.do(*words)
            case {"kind": "zip", "files": texts}:
                name = f"{own_files.FOLDER_NAME}.zip"
                page.post("download", name=name, data=own_files.zipped(texts))
            case {"kind": "unzip", "data": data}:
                page.post("unzipped", files=own_files.unzipped(bytes(data)))
            case {"kind": "list"}:
                offers = saved.offers(None if robot and robot.lost else robot)
                return {"saved": [[name, about] for name, (about, _) in offers.items()]}
            case {"kind": "fetch", "name": name}:
                if not (offer := saved.offers(None if robot and robot.lost else robot).get(name)):
                    raise OxobotError(f"{name} is no longer there")
                page.post("download", name=name, data=offer[1]())
            case {"kind": "load" | "restore" as kind, "name": name, "data": data}:
                said = (saved.load if kind == "load" else saved.restore)(name, bytes(data), robot)
                if self._page_state:
                    self._page_state.read_memories_again()
                page.post("loaded", text=said)
        return None


def _take_in_other_tabs_changes() -> None:
    with suppress(OSError), changing():  # A game that needs the storage says what is wrong with it.
        pass


def _load_each(firmware: Firmware) -> None:
    """So an error in a player's first lines shows now, and not when that player is chosen."""
    declared = firmware.declared()
    for game in declared.games:
        in_use.games.load(game)
    for player in declared.players:
        in_use.players.make(player["name"], game=player.get("games", ["classic"])[0])


def _without_folders(text: str) -> str:
    """The worker's own folders mean nothing to a visitor."""
    return for_the_page(re.sub(rf"/tmp/\w+/|{_OWN_FOLDER}/", "", text))
