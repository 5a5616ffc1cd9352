"""Calibration, from the first prompt to the stored record."""

from ... import loader
from ...robot.errand import Errand, Jogs
from ...robot.needs import Halt
from ...table.calibration import Calibration
from ...table.gauge import Failure, Gauge, Lost
from ...table.geometry import CELLS, POCKET_NAMES
from ...table.hardware import SERVO_NAMES, TURNING_MA
from ...table.probe import Probe
from ..servo_check import Testing
from . import fit, landing, levels, lift
from .survey import survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...robot.robot import Robot
    from ...table.hardware import Job
    from ...table.levels import Levels

# Outwards from the middle, so that the pockets found so far predict the next; ending in the rack.
_TOUR = [POCKET_NAMES.index(name) for name in "6 5 r2 r5 r1 r4 9 8 7 4 1 2 3 r3".split()]  # noqa: SIM905
_LASTING_TICKS = 16  # A little less than the stall guard's patience.


class _Forsaken(Exception):
    """The game is to go on."""


class Calibrating(Errand):
    """The last good calibration is put back, however this ends, unless a new one is whole."""

    name = "calibrating"

    def __init__(self, robot: "Robot", by_teaching: bool, patience_ms: int) -> None:
        self._robot, self._patience_ms = robot, patience_ms
        self._teaching = loader.load("errands.calibrating.teach") if by_teaching else None
        self._kept = robot.table.calibration
        self._kept_levels: Levels | None = robot.table.sensors.levels
        self._report, self._outcome = "running 0", ""

    def run(self) -> "Job":
        robot, table = self._robot, self._robot.table
        has_arm = table.sensors.arm_fitted
        kept = self._kept
        blank = Calibration(kept.links_mm, kept.channels)
        trial = blank if has_arm else Calibration.from_record(kept.record())
        if has_arm:
            self.heeds_hands = False  # Dim tokens would pass for one, and only the plunger moves.
            yield from table.arm.creep_lift()
            self.heeds_hands = True
        table.use(trial)
        robot.known.forget()  # with no levels to go by, a hand may pass for a token
        try:
            yield from (self._arm_and_sensors if has_arm else self._sensors_alone)(Gauge(table))
            trial.knows_levels = True
            robot.store.save("calibration", trial.record())
            if "calibration" in robot.store.problems:
                raise Failure("the flash cannot be written")
        except _Forsaken:
            self._outcome = "failed nobody answered its prompt in time"
            return
        except Failure as failure:
            self._outcome = f"failed {failure}"
            raise Halt("calibration-failed")
        self._kept, self._kept_levels, self._outcome = trial, None, "done"
        robot.journal.forget_pockets()
        robot.aim.start_afresh()
        robot.arm_work.trust_arm()
        robot.arm_work.wake()
        robot.referee.new_game("X")

    def report(self) -> str:
        return self._report

    def end(self, cause: str) -> None:
        table, outcome = self._robot.table, self._outcome or "failed " + cause
        if table.calibration is not self._kept or outcome == "done":
            measured = table.calibration.record()
            self._robot.store.save("attempt", {"outcome": outcome, "measured": measured})
        table.sensors.focus = None
        table.use(self._kept, self._kept_levels)
        self._say(outcome)

    def _arm_and_sensors(self, gauge: Gauge) -> "Job":
        trial = gauge.trial
        yield from self._ask("load")
        yield from levels.check_unobstructed(gauge)
        test = Testing(self._robot)
        yield from test.run()
        for name, added_ma in zip(SERVO_NAMES, test.added_ma):
            if added_ma < TURNING_MA:
                raise Failure(f"the {name} servo draws no current: check its plug")
        yield from levels.learn_empty_under_arm(gauge)
        self._show_progress(0)
        try:
            recent_ma = [0] * _LASTING_TICKS
            for tick, _ in enumerate(self._tour(gauge, Probe(gauge))):
                recent_ma[tick % _LASTING_TICKS] = gauge.sensors.current_ma
                trial.working_ma = max(trial.working_ma, min(recent_ma))
                yield
        except Lost as lost:
            raise Failure((yield from lost.cause(gauge)))
        trial.knows_arm = True

    def _tour(self, gauge: Gauge, probe: Probe) -> "Job":
        trial, marks = gauge.trial, {}
        if self._teaching:
            yield from self._teaching.teach(gauge, self._follow_jogs)
        else:
            marks[_TOUR[0]] = yield from survey(gauge, _TOUR[0])
            fit.fit(trial, marks)
            marks[_TOUR[0]] = yield from landing.find_backlash(gauge, probe, _TOUR[0])
            fit.fit(trial, marks)
        for done, pocket in enumerate(_TOUR):
            self._show_progress(done + 1)
            if not self._teaching:
                marks[pocket] = yield from probe.find_centre(pocket)
                fit.fit(trial, marks)
            yield from gauge.arm.swing(trial.aim_deg(pocket))
            if not done:
                yield from lift.find_heights(gauge, pocket)
                yield from probe.learn_blur(pocket)
                trial.blur_mm = round(probe.blur_mm, 2)
                yield from gauge.arm.swing(trial.aim_deg(pocket))
            try:
                yield from levels.place_and_learn(gauge, pocket)
            except levels.Missed:
                if not self._teaching:
                    raise
                yield from self._teaching.refine(gauge, probe, pocket)
                yield from levels.place_and_learn(gauge, pocket)
        fit.check(trial)
        if not self._teaching:
            self._show_progress(len(_TOUR) + 1)
            trial.landing_mm = yield from landing.measure(gauge, probe)

    def _sensors_alone(self, gauge: Gauge) -> "Job":
        yield from self._ask("empty")
        levels.learn_empty(gauge, CELLS, (yield from gauge.read_all()))
        yield from self._ask("fill")
        levels.learn_seated(gauge, CELLS, (yield from gauge.read_all()))

    def _ask(self, kind: str) -> "Job":
        self._robot.table.arm.stop()  # Otherwise the tap would be taken as a stop.
        self._robot.interlock.end_work()
        self._robot.need.ask(kind)
        yield from self._wait_while(lambda: self._robot.need.kind == kind)

    def _wait_while(self, waiting: "Callable[[], bool]") -> "Job":
        clock = self._robot.table.clock
        began_ms = clock.ticks_ms()
        while waiting():
            if clock.ticks_diff(clock.ticks_ms(), began_ms) > self._patience_ms:
                raise _Forsaken
            yield

    def _show_progress(self, done: int) -> None:
        steps = len(_TOUR) + 3
        self.progress = 9 * (done + 1) // steps
        self._say(f"running {100 * (done + 1) // steps}")

    def _follow_jogs(self, pocket: int, move_by: "Callable[[list[int]], Job]") -> "Job":
        """Until `resume`."""
        need = self._robot.need
        self.jogs = jogs = Jogs()
        need.ask("teach", 1 << pocket)
        while jogs.waiting() or need.kind == "teach":
            yield from self._wait_while(lambda: need.kind == "teach" and not jogs.waiting())
            if jogs.waiting():
                yield from move_by(jogs.take())
        self.jogs = None

    def _say(self, report: str) -> None:
        self._report = report
        self._robot.announce("calibration " + report)
