"""One tick of the robot: sense, keep the arm safe, obey the button, get on with the job."""

from .. import loader
from ..games import PLAYING
from ..table.button import DOWN
from ..table.geometry import CELLS, RACK, count, pockets_in
from . import guard
from .aim import Aim
from .arm_work import ArmWork
from .chosen_player import ChosenPlayer
from .display import Display
from .gestures import Gestures
from .journal import Journal
from .knowledge import Knowledge
from .needs import ANSWERED_BY_TAP, STOPS, Halt, Need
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
    from .interlock import Interlock

_NO_OPERATION = b"\x00\xe3"  # to an SSD1306
_BRIGHTEST_HANGING_PERCENT = 70
_STOPPED = "it was stopped"
_UNSEEN_MS = 300  # The slowest scans may first show a token so long after it has landed.


class Robot:
    def __init__(
        self,
        table: "Table",
        interlock: "Interlock",
        store: "Store",
        config: "Config",
        rng: "Random",
        on_event: "Callable[[str, str], None]",
        poll: "Callable[[], bool]",
        calibrate: "Callable[[Robot], None]",
    ) -> None:
        self.table, self.interlock, self.store, self.config = table, interlock, store, config
        self._on_event, announce = on_event, self.announce
        self.calibrate = calibrate
        self.journal = Journal(table.clock, store)
        self.need = Need(table.clock, announce)
        self.player = ChosenPlayer(store, rng, poll, table.arm.rest)
        self.known = known = Knowledge(0, 0)
        self._saved = saved = SavedGame(store, table.sensors, known, self.journal)
        self.aim = Aim(table, store, announce, self.player.unload)
        self.arm_work = ArmWork(table, known, self.need, self.journal, saved, self.aim)
        self.referee = Referee(table, known, self.player, self.need, saved, self.arm_work, announce)
        self.display = Display(table, self.referee, known, self.need)
        self.gestures = Gestures(self)
        self._guard = guard.Guard(table)
        self.voice: Any = None
        self.exhibit: Any = None
        self.exercise: Any = None
        if config["play"]["exhibit"]:
            self.exhibit = loader.load("robot.exhibit").Exhibit(self)
        self.started = self.outdated = self._has_sought_voice = False
        self.errand: Errand | None = None
        self.reports: dict[str, str] = {}  # by name, how each kind of errand last went
        self._job: Job | None = self._start()
        self._paused = False  # The game waits for a tap, though the robot is not stopped.
        self._pressed_ms: int | None = None

    def tick(self, may_work: bool = True) -> bool:
        """Say whether the tick took or judged a scan."""
        table, arm, had_started = self.table, self.table.arm, self.started
        # A whole scan can take over 10 ms when the heap is full of garbage. An errand's
        # measurements need one in every tick all the same.
        scanned = table.sensors.tick(arm.powered, arm.moving, arm.powered and not self.errand)
        if scanned:
            if table.sensors.dim_arrivals:
                table.mover.claim_dim_tokens()
            self.referee.see(table.sensors.tokens)
        try:
            if had_started:  # Until then a press stays latched, since it could not be judged.
                self._obey_button()
                if scanned:
                    self._keep_arm_safe()
            if may_work:
                self._work(scanned)
        except Halt as halt:
            self._halt(*halt.args)
        if arm.moving and not scanned:
            table.sensors.scan_ahead()
        arm.tick()
        if had_started and not (arm.powered or arm.moving):
            self._use_idle_time(scanned)
        if not arm.moving and (scanned or not arm.powered):
            self.display.update(self._progress(), self.gestures.cursor)
        table.lights.tick()
        return scanned or table.sensors.unjudged is not None

    def announce(self, event: str) -> None:
        kind, _, text = event.partition(" ")
        self.journal.hear(kind, text)
        if kind == "exercise" or event.startswith("move O"):
            self._guard.note_progress()
        if self.voice:
            self.voice.hear(kind, text)
        self._on_event(kind, text)

    def has_screen(self) -> bool:
        """While the arm has power the bus is left alone, since a faulty one takes long to fail."""
        if self.table.arm.powered:
            return self.voice is not None
        return self.table.send_to_screen(_NO_OPERATION)

    def find_voice(self) -> None:
        self._has_sought_voice = True
        if self.voice is None and self.has_screen():
            self.voice = loader.load("robot.voice").Voice(self.table, self.player, self.need)

    def state(self) -> str:
        game = self.referee.game
        if self.errand or self.interlock.why:
            return self.errand.name if self.errand else "stopped"
        if game.next_first is not None:
            return "exercising" if self.exercise else "clearing"
        if game.result != PLAYING:
            return "over"
        if self.referee.unknown_cells():
            return "checking"
        return "robots-turn" if game.robots_turn() else "your-turn"

    def stop(self, why: str = "stopped", cause: str = _STOPPED) -> None:
        self.table.arm.stop()
        self.interlock.stop(why)
        self._abandon_work(cause)
        self._paused = False
        self._tell_of_stop()

    def resume(self) -> None:
        """End a stop or, if there is none, answer what the robot is asking."""
        if not self.interlock.why:
            return self.answer()
        self.interlock.resume()
        self._tell_of_stop()
        self.check_not_stopped()

    def answer(self) -> None:
        """Do what a tap does for a need that is not a stop."""
        if self._paused or self.errand:
            self._paused = False
            self.need.clear()
        else:
            self.referee.take_persons_word()

    def retry_arm(self) -> None:
        if self.arm_work.has_rack() and not self.arm_work.uses_arm():
            self.arm_work.trust_arm()
            self.aim.check_soon()
            if self._paused:
                self.answer()

    def is_held_up_in_mid_move(self) -> bool:
        """Whether the arm will go on as soon as a person has met the need, with no tap."""
        waits = self.need.kind and self.need.kind not in ANSWERED_BY_TAP
        return bool(waits and not self.errand and self.referee.is_in_mid_move())

    def check_not_stopped(self) -> None:
        if self.interlock.why:
            # Programs look for this prefix, which the words of one kind of stop have already.
            raise ValueError("stopped: " + self.need.words().replace("stopped: ", ""))

    def restart(self) -> None:
        """The store has been replaced, so a new robot is to be built from it."""
        self.outdated = True
        self._abandon_work()
        self.interlock.end_work()

    def save_counts(self) -> None:
        self._saved.save_with_counts(self.referee.game)

    def new_game(self, first: str, wake_arm: bool = True) -> None:
        self._drop_job()
        self._end_exercise("a new game was begun")
        if self._paused:
            self.answer()
        self.gestures.hide_cursor()
        if wake_arm:
            self.arm_work.wake()
        self.referee.new_game(first)

    def run_errand(self, errand: "Errand") -> None:
        """Set the game aside until the errand is done."""
        self.check_not_stopped()
        self._drop_job()
        self._end_exercise(_STOPPED)
        self.table.mover.forget()
        self.aim.abandon()
        self._guard.note_progress()
        self.errand, self._job, self._paused = errand, errand.run(), False
        self.need.clear()

    def begin_exercise(self, seconds: int) -> None:
        self.check_not_stopped()
        self.new_game("X")
        self.referee.begin_clearing("X")
        self.arm_work.trust_arm()
        self.aim.check_soon()
        self.exercise = loader.load("robot.exercise").Exercise(self, seconds)

    def unload_unused(self) -> None:
        if not self.exercise:
            loader.unload("robot.exercise")
        if not self.errand and self.aim.progress() is None:
            for name in ("robot.aiming", "table.probe", "table.gauge", "table.shaking"):
                loader.unload(name)

    def _start(self) -> "Job":
        sensors, interlock = self.table.sensors, self.interlock
        yield from sensors.detect_parts()
        if not sensors.fitted:
            self.referee.forget_game()
        # Version 0.1.0 kept no record for the interlock, so only its game shows unfinished work.
        if interlock.work_was_cut_off or (
            not interlock.had_record and self.referee.is_in_mid_move()
        ):
            interlock.stop("power-cut")
            self.journal.count("cuts")
        if sensors.tokens & RACK == RACK:  # A dim one may only hang there, from the parked arm.
            dimmest = min(pockets_in(RACK), key=sensors.percent)
            self.known.doubt((sensors.percent(dimmest) < _BRIGHTEST_HANGING_PERCENT) << dimmest)
        if interlock.why:
            if count(sensors.unsure) != 1:  # Otherwise its token is seen to hang clear.
                self.table.arm.note_work_was_cut_off()
            self.arm_work.wake()  # It may have been left over the board, and must park.
            if count(sensors.unsure) > 1:  # A hand is there, and may have changed any token.
                self.known.forget()
        self._tell_of_stop()
        self.started = True

    def _progress(self) -> int | None:
        if self.errand:
            return self.errand.progress
        return self.exercise.percent * 9 // 100 if self.exercise else self.aim.progress()

    def _obey_button(self) -> None:
        gesture = self.table.button.tick()
        if gesture == DOWN:
            self._pressed_ms = self.table.clock.ticks_ms()
        if self._pressed_ms is not None and self._press_is_a_stop(gesture, self._pressed_ms):
            self.stop()
        if gesture:
            self.gestures.obey(gesture)
            self._tell_of_stop()

    def _press_is_a_stop(self, gesture: str | None, pressed_ms: int) -> bool:
        """It is whenever the arm has power or is about to get it, for as long as it lasts."""
        table, errand = self.table, self.errand
        is_fresh = 0 <= table.clock.ticks_diff(table.clock.ticks_ms(), pressed_ms) < _UNSEEN_MS
        if not (table.button.down or is_fresh):
            self._pressed_ms = None
        if self.interlock.why or self._paused or not table.sensors.arm_fitted:
            return False
        if errand:  # The hold that began a calibration does not also stop it.
            waits = self.need.kind and not (errand.jogs and errand.jogs.waiting())
            is_busy = table.arm.powered or table.arm.moving or table.arm.warning
            return gesture == DOWN and (is_busy or not waits)
        if table.button.down:
            return bool(table.arm.powered or self._job or self.referee.may_start_arm())
        return is_fresh and self.referee.has_new_token and self.referee.may_start_arm()

    def _tell_of_stop(self) -> None:
        """Have the need say why the robot is stopped, for just as long as it is."""
        if self.table.sensors.arm_fitted:
            self.interlock.note_arm()
        if self.interlock.why:
            self.need.ask(self.interlock.why)
        elif self.need.kind in STOPS:
            self.need.clear()

    def _keep_arm_safe(self) -> None:
        if not (self._job or self.table.arm.powered):
            return self._tell_of_stop()  # An arm may be plugged in at any time.
        trouble = self._guard.find_trouble(self.errand)
        if trouble == guard.STALLED:
            self.journal.count("stalls")
            self.stop("blocked", trouble)
        elif trouble == guard.NO_PROGRESS:
            raise Halt(self.arm_work.note_overrun())
        elif trouble == guard.NO_POWER:
            self._abandon_work(trouble)
        elif trouble:
            if self.table.arm.is_low():  # It may have lifted a token that it was not aiming at.
                self.arm_work.note_failure()
            self._drop_job(trouble)
            self._job = self.table.mover.retreat()

    def _work(self, scanned: bool) -> None:
        referee = self.referee
        if self._job is None and (scanned or not self.table.sensors.fitted):
            self._saved.save_new_doubts(referee.game)
            if not (self.interlock.why or self._paused):
                self._job = referee.decide(self.exercise)
                if self.exercise and (self.exercise.is_done or self.need.kind):
                    self._end_exercise(self.need.words())
                self._guard.note_tokens()
                if self._job and not self._guard.has_time_for_a_job():
                    raise Halt(self.arm_work.note_overrun())
            if self._job is None and (referee.is_at_rest or self._paused or self.interlock.why):
                self._guard.note_progress()
                if not referee.is_in_mid_move():
                    self.interlock.end_work()
        # An errand does not start under the hold that asked for it, since it would have no stop.
        if self._job is not None and not (self.errand and self.table.button.down):
            if self.started and not self.table.arm.powered:
                self._speak()  # The screen cannot be written once the arm has power.
            try:
                next(self._job)
            except StopIteration:
                self._drop_job()

    def _use_idle_time(self, scanned: bool) -> None:
        game = self.referee.game
        if scanned:
            self._saved.save_new_doubts(game)
            if not self.errand:
                self.table.sensors.follow(self.known.os, self.table.mover.intrusions())
        self._saved.catch_up(game)
        if self.exhibit and scanned and self._job is None:
            self.exhibit.tick()
        # The screen's code and its first text take 0.3 s. They wait for the first scan after the
        # start, so that a laptop which is already asking gets its reply before that.
        if scanned and not self._has_sought_voice:
            self.find_voice()
        elif self.voice and not scanned:
            self._speak()

    def _speak(self) -> None:
        if not self._has_sought_voice:
            self.find_voice()
        if self.voice:
            gestures = self.gestures
            gestures.close_idle_menu()
            self.voice.tick(self.referee.game, self._doing(), gestures.cursor, gestures.menu)

    def _doing(self) -> str:
        """In words, what keeps the arm from the game, if anything does."""
        game = self.referee.game
        if self.errand or self.exercise:
            return self.errand.name + " my arm" if self.errand else "exercising my arm"
        if self.aim.progress() is not None:
            return "checking my aim"
        is_new = self._job and self.table.sensors.tokens & CELLS & ~(game.taken() | game.target())
        is_unsure = game.under_way() and (is_new or self.referee.unknown_cells())
        return "checking the tokens" if is_unsure else ""

    def _halt(self, kind: str, cause: str = "") -> None:
        if kind in STOPS:
            return self.stop(kind)
        exercise, self.exercise = self.exercise, None
        self._abandon_work()
        if kind == "misaligned":
            self.arm_work.give_up()
        self._paused = True
        self.need.ask(kind, cause=cause)
        if exercise:
            exercise.end(self.need.cause)

    def _abandon_work(self, cause: str = _STOPPED) -> None:
        self.table.arm.stop()
        self.table.mover.forget()
        self._drop_job(cause)
        self._end_exercise(cause)

    def _end_exercise(self, cause: str) -> None:
        exercise, self.exercise = self.exercise, None
        if exercise:
            exercise.end(cause)

    def _drop_job(self, cause: str = _STOPPED) -> None:
        if self._job:
            self._job.close()
        if self.errand:  # It may have left the arm anywhere, and the game must find it again.
            self.table.arm.stop()
            self.interlock.end_work()
            self.need.clear()
            self.errand.end(cause)
            self.reports[self.errand.name] = self.errand.report()
        self._job = self.errand = None
        self.table.arm.pause()
