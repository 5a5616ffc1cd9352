"""One tick of the robot: sense, keep the arm safe, obey the button, get on with the job."""

from .. import loader
from ..config import REFERENCE
from ..games import PLAYING
from ..table.geometry import count
from . import guard
from .arm_work import ArmWork
from .chosen_player import ChosenPlayer
from .display import Display
from .gestures import Gestures
from .journal import Journal
from .knowledge import Knowledge
from .needs import Halt, Need
from .referee import Referee
from .saved_game import SavedGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..config import Config
    from ..rng import Random
    from ..store import Store
    from ..table import Table
    from ..table.hardware import Job
    from .errand import Errand

_NO_OPERATION = b"\x00\xe3"  # to an SSD1306
_STOPPED = "it was stopped"


class Robot:
    def __init__(
        self,
        table: "Table",
        store: "Store",
        config: "Config",
        rng: "Random",
        on_event: "Callable[[str, str], None]",
        poll: "Callable[[], bool]",
        calibrate: "Callable[[Robot], None]",
    ) -> None:
        self.table = table
        self.store = store
        self.config = config
        self._on_event, announce = on_event, self.announce
        self.journal = Journal(table.clock, store)
        self.need = Need(table.clock, announce)
        self.player = ChosenPlayer(store, rng, poll, table.arm.rest)
        self.calibrate = calibrate
        self.known = known = Knowledge(0, 0)
        self._saved = saved = SavedGame(store, table, known, self.journal)
        self.arm_work = ArmWork(table, known, self.need, self.journal, saved)
        self.referee = Referee(table, known, self.player, self.need, saved, self.arm_work, announce)
        self.display = Display(table, self.referee, known, self.need)
        self._guard = guard.Guard(table)
        self.started = False
        self.stopped = False
        self.errand: Errand | None = None
        self.reports: dict[str, str] = {}  # by name, how each kind of errand last went
        # The button is the stop, so the arm gets no power until it is known to work on these pins.
        self.awaits_press = config["pins"] != (store.load("pressed", dict) or REFERENCE["pins"])
        self.gestures = Gestures(self)
        self.voice: Any = None
        self.exhibit: Any = None
        if config["play"]["exhibit"]:
            self.exhibit = loader.load("robot.exhibit").Exhibit(self)
        self.outdated = False
        self._job: Job | None = self._start()

    def tick(self) -> bool:
        """Say whether the tick took or judged a scan."""
        table = self.table
        was_powered, gesture = table.arm.powered, table.button.tick()
        if gesture and self.started and not (self.awaits_press and table.sensors.arm_fitted):
            self.gestures.obey(gesture)
        scanned = table.sensors.tick(table.arm.powered, table.arm.moving)
        if scanned and table.arm.powered:
            self._guard_arm()
        try:
            self._work(scanned)
        except Halt as halt:
            self.stop(halt.args[0])
        if table.arm.moving and not scanned:
            table.sensors.scan_ahead()
        table.arm.tick()
        if not table.arm.powered:
            if was_powered:
                self._saved.save_new_doubts(self.referee.game)
            self.player.save()
            self._saved.catch_up(self.referee.game)
            if self.exhibit and scanned and self._job is None:
                self.exhibit.tick()
            if self.voice and not (scanned or table.arm.moving or self.is_at_work()):
                self.gestures.close_idle_menu()
                self.voice.tick(self.referee.game, self.gestures.cursor, self.gestures.menu)
        if not table.arm.moving:
            self.display.update(self.errand.progress if self.errand else None, self.gestures.cursor)
        table.lights.tick()
        return scanned or table.sensors.unjudged is not None

    def announce(self, event: str) -> None:
        kind, _, text = event.partition(" ")
        self.journal.hear(kind, text)
        if self.voice:
            self.voice.hear(kind, text)
        self._on_event(kind, text)

    def find_voice(self) -> None:
        """Once, after start-up."""
        if self.table.send_to_screen(_NO_OPERATION):
            self.voice = loader.load("robot.voice").Voice(self.table, self.player, self.need)

    def is_at_work(self) -> bool:
        return bool(self._job and not self.need.kind)

    def state(self) -> str:
        game = self.referee.game
        if self.errand or self.stopped:
            return self.errand.name if self.errand else "stopped"
        if game.next_first is not None:
            return "clearing"
        if game.result != PLAYING:
            return "over"
        if self.referee.unknown_cells():
            return "checking"
        return "robots-turn" if game.robots_turn() else "your-turn"

    def stop(self, need: str = "stopped", cause: str = _STOPPED) -> None:
        self.table.arm.stop()
        self.table.mover.forget()
        self._drop_job(cause)
        self.stopped = True
        self.need.ask(need)

    def restart(self) -> None:
        """The store has been replaced, so a new robot is to be built from it."""
        self.outdated = True
        self.stop()

    def resume(self) -> None:
        if self.awaits_press and self.table.sensors.arm_fitted:
            raise ValueError("the pins have changed: only a press of the button will do")
        if self.stopped:
            self.stopped = False
            self.arm_work.wake()
            self.need.clear()
        elif self.errand:
            self.need.clear()
        else:
            self.referee.take_persons_word()

    def save_counts(self) -> None:
        self._saved.save_with_counts(self.referee.game)

    def new_game(self, first: str, wake_arm: bool = True) -> None:
        self._drop_job()
        self.gestures.hide_cursor()
        if wake_arm:
            self.arm_work.wake()
        self.referee.new_game(first)

    def run_errand(self, errand: "Errand") -> None:
        """Set the game aside until it is done."""
        self._drop_job()
        self.table.mover.forget()
        self.errand = errand
        self.stopped, self._job = False, errand.run()
        self.need.clear()

    def _start(self) -> "Job":
        yield from self.table.sensors.detect_parts()
        if not self.table.sensors.fitted:
            self.referee.forget_game()
        elif self.referee.arm_was_busy():
            # Waiting also keeps a weak supply from browning out again and again.
            self.stopped = True
            self.need.ask("power-cut")
            if count(self.table.sensors.unsure) > 1:  # a hand, which may have done anything
                self.known.forget()
                self._saved.save_new_doubts(self.referee.game)
        self.started = True

    def _work(self, scanned: bool) -> None:
        sensors = self.table.sensors
        if scanned:
            self.known.see(sensors.tokens)
            if self.started and (self._job is None or not self.table.arm.powered):
                self._saved.save_new_doubts(self.referee.game)
        if self.awaits_press and self.started and self._hold_arm_back():
            return
        if self._job is None and not self.stopped and (scanned or not sensors.fitted):
            job = self.referee.decide()
            self._job = None if self.table.button.down else job  # it would have no stop
            self._guard.note_tokens()
        if self._job is not None:
            try:
                next(self._job)
            except StopIteration:
                self._drop_job()

    def _hold_arm_back(self) -> bool:
        """A pin that is tied to ground goes down too, but never comes up."""
        if self.table.button.presses and not self.table.button.down:
            self.awaits_press = False
            self.store.save("pressed", self.config["pins"])
            if self.table.sensors.arm_fitted:
                self.resume()
        elif self.table.sensors.arm_fitted:
            self.stopped = True
            self.need.ask("new-pins")
            return True
        return False

    def _guard_arm(self) -> None:
        trouble = self._guard.find_trouble(self.errand)
        if trouble == guard.STALLED:
            self.stop("blocked", trouble)
        elif trouble == guard.NO_POWER:
            self.table.arm.stop()
            self.table.mover.forget()
            self._drop_job(trouble)
        elif trouble:
            self._drop_job(trouble)
            self._job = self.table.mover.retreat()

    def _drop_job(self, cause: str = _STOPPED) -> None:
        if self._job:
            self._job.close()
        if self.errand:  # it may have left the arm anywhere, and the game must find it again
            self.table.arm.stop()
            self.need.clear()
            self.errand.end(cause)
            self.reports[self.errand.name] = self.errand.report()
        self._job = self.errand = None
        self.table.arm.pause()
