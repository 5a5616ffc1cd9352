"""One tick of the robot: sense, keep the arm safe, obey the button, get on with the job."""

from .. import compat
from ..config import REFERENCE
from ..games import PLAYING
from ..table.geometry import count
from . import display
from .chosen_player import ChosenPlayer
from .gestures import Gestures
from .journal import Journal
from .needs import Halt, Need
from .referee import Referee
from .table_game import TableGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..config import Config
    from ..rng import Random
    from ..store import Store
    from ..table import Table
    from ..table.hardware import Job
    from ..table.lights import Picture
    from .errand import Errand

_STALL_MS = 400  # longer than any start-up surge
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
        self.referee = Referee(table, self.player, self.need, store, self.journal, announce)
        self.started = False
        self.stopped = False
        self.errand: Errand | None = None
        self.reports: dict[str, str] = {}  # by name, how each kind of errand last went
        # The button is the stop, so the arm gets no power until it is known to work on these pins.
        self.awaits_press = config["pins"] != (store.load("pressed", dict) or REFERENCE["pins"])
        self._tokens_before_job = 0
        self.gestures = Gestures(self)
        self.voice: Any = None
        self.exhibit: Any = None
        if config["play"]["exhibit"]:
            self.exhibit = compat.load("robot.exhibit").Exhibit(self)
        self.outdated = False
        self._job: Job | None = self._start()
        self._overlay: Picture | None = None
        self._overlay_since_ms = self._overlay_for_ms = 0
        self._pictured: object = None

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
                self.referee.store_doubt()
            self.player.save()
            self.referee.save()
            if self.exhibit and scanned and self._job is None:
                self.exhibit.tick()
            if self.voice and not (scanned or table.arm.moving or self.is_at_work()):
                self.voice.tick()
        if not table.arm.moving:
            self._update_picture()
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
            self.voice = compat.load("robot.voice").Voice(self)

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
            self.referee.tasks.awake = True
            self.need.clear()
        elif self.errand:
            self.need.clear()
        else:
            self.referee.take_persons_word()

    def new_game(self, first: str) -> None:
        self._drop_job()
        self.gestures.cursor = 0
        self.referee.new_game(first)

    def run_errand(self, errand: "Errand") -> None:
        """Set the game aside until it is done."""
        self._drop_job()
        self.table.mover.forget()
        self.errand = errand
        self.stopped, self._job = False, errand.run()
        self.need.clear()

    def overlay(self, picture: "Picture | None", for_ms: int = 0) -> None:
        """Show something else than the game for a while."""
        self._overlay = picture
        self._overlay_since_ms, self._overlay_for_ms = self.table.clock.ticks_ms(), for_ms

    def _start(self) -> "Job":
        yield from self.table.sensors.detect_parts()
        if not self.table.sensors.fitted:
            self.referee.game = TableGame("X", self.player.game)
        elif self.referee.arm_was_busy():
            # Waiting also keeps a weak supply from browning out again and again.
            self.stopped = True
            self.need.ask("power-cut")
            if count(self.table.sensors.unsure) > 1:  # a hand, which may have done anything
                self.referee.known.forget()
                self.referee.store_doubt()
        self.started = True

    def _work(self, scanned: bool) -> None:
        sensors = self.table.sensors
        if scanned:
            self.referee.known.see(sensors.tokens)
            if self.started and (self._job is None or not self.table.arm.powered):
                self.referee.store_doubt()
        if self.awaits_press and self.started and self._hold_arm_back():
            return
        if self._job is None and not self.stopped and (scanned or not sensors.fitted):
            job = self.referee.decide()
            self._job = None if self.table.button.down else job  # it would have no stop
            self._tokens_before_job = sensors.tokens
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
        sensors, arm, mover = self.table.sensors, self.table.arm, self.table.mover
        if arm.creeping and sensors.strained_ms:  # a lone pulse's surge is over by the next tick
            sensors.hurry()
        if sensors.strained_ms >= _STALL_MS:
            self.stop("blocked", "the arm was blocked, or a band or a lead holds it back")
        elif not arm.moving:
            sensors.note_holding_current()
        elif not sensors.servo_power():
            arm.stop()
            mover.forget()
            self._drop_job("the servos lost their power")
        elif not mover.retreating and self._table_disturbed():
            self._drop_job("something came over the table")
            self._job = mover.retreat()

    def _table_disturbed(self) -> bool:
        """A hand over full pockets is invisible, but what it does to them is not."""
        sensors, mover = self.table.sensors, self.table.mover
        if self.errand:
            return self.errand.heeds_hands and count(sensors.unsure) > 1
        worked_on = 0 if mover.over is None else 1 << mover.over
        changed = (sensors.tokens ^ self._tokens_before_job) & ~worked_on
        return bool(changed or sensors.dead or sensors.saturated or mover.intrusions())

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

    def _update_picture(self) -> None:
        clock, referee, game, need = self.table.clock, self.referee, self.referee.game, self.need
        if self._overlay and (
            clock.ticks_diff(clock.ticks_ms(), self._overlay_since_ms) > self._overlay_for_ms
        ):
            self._overlay = None
        doubted, due = referee.unknown_cells(), referee.known.present if need.kind else 0
        working = self.errand.progress if self.errand and not need.kind else None
        notice = display.WARNING if self.table.arm.warning else self._overlay
        asked = need.kind, need.pockets, need.came_from, due
        cursor = self.gestures.cursor & ~game.taken()
        subject = notice, working, asked, doubted, game, game.position, game.placing, cursor
        if subject == self._pictured:
            return
        self._pictured = subject
        if notice:
            picture = notice
        elif working is not None:
            picture = display.of_level(working)
        elif need.kind and (need.kind != "clear" or game.result == PLAYING):
            picture = display.of_need(need.kind, need.pockets, need.came_from, *referee.due_marks())
        elif doubted:
            picture = display.of_test(doubted, *referee.due_marks())
        else:
            picture = display.of_game(game, cursor)
        self.table.lights.set(picture)
