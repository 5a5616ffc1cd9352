"""Finds the arm's aim again, with one of its own tokens over empty pockets.

Each public generator is one job. If a hand or a stop cuts it short, it is simply run again.
docs/inside/drift.md describes the method.
"""

from math import degrees, sqrt

from .. import heap
from ..table.calibration import CARRY, HIGH, MOST_CORRECTIONS, NO_CORRECTIONS
from ..table.gauge import Failure, Gauge, Lost
from ..table.geometry import JOINT_CENTRES_DEG, POCKET_NAMES, POCKETS_MM, RACK
from ..table.hardware import ELBOW, SERVO_NAMES, SHOULDER
from ..table.kinematics import head_mm
from ..table.probe import Probe
from .aim import MISSED, ROUTINE
from .needs import Halt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..table import Table
    from ..table.calibration import Corrections
    from ..table.hardware import Job

# Near the shoulder first, where a degree is few millimetres. Cells 1 to 3 are left out,
# since an elbow that is off could fold the head into the base there.
_SEARCHED = [POCKET_NAMES.index(name) for name in "r2 6 5 r3 4 r5 r1 8 r4 9 7".split()]  # noqa: SIM905
_MEASURED = _SEARCHED + [POCKET_NAMES.index(name) for name in ("1", "3")]
_FELT = [POCKET_NAMES.index("r3")] + _MEASURED
_MOST_FOLDED_DEG = -137
# Steps of the shoulder and the elbow. They move the head in directions about 60 degrees apart, so
# these make a honeycomb. Each is tried both ways. A horn slips along one axis, and drift does not.
_ALONG = ((1, 0), (0, 1), (2, 0), (0, 2), (0, 0), (3, 0), (0, 3), (4, 0))
_ASIDE = ((1, -1), (1, 1), (2, -1), (1, -2))
_PICKS_APART_MM, _LOOKS_APART_MM = 7, 16
_GOOD_MM, _GOOD_IN_DOUBT_MM, _SETTLED_MM = 1.8, 1.3, 3
_MOST_POCKETS, _MOST_FAILURES = 3, 2
_LONG_SEARCH = 6  # After more guesses than this, half a minute leaves time for one pocket less.
# How far each of a joint's corrections may have moved, and how far one measurement may be off.
_AFTER_A_GAME, _AFTER_A_SLIP, _AFTER_A_NIGHT = (0.6, 0.006, 0.3), (4, 0.012, 0.5), (4, 0.02, 0.8)
_NOISE_MM = 0.7


class Aiming:
    def __init__(self, table: "Table", why: int, was_checked: bool, missed: int | None) -> None:
        """If its aim `was_checked` since power-on, only a slipped horn can have put it far off."""
        self._was_checked, self._missed = was_checked, missed
        self._arm, self._mover, self._sensors = table.arm, table.mover, table.sensors
        self._known, self._why = table.calibration, why
        self._gauge = Gauge(table, table.sensors.levels.empty)
        self._at_first = self._best = self._known.corrections
        self._failures = 0  # to measure
        self._pockets_if_off = _MOST_POCKETS - (was_checked and why == ROUTINE)
        # A token in the rack is seldom an X, so after a miss there one good pocket is not enough.
        self._pockets_if_good = 2 if missed is not None and RACK >> missed & 1 else 1
        self.tried = 0  # of the guesses in a search
        self._done: list[int] = []  # the pockets that have been measured
        self._doubt(why != ROUTINE)
        self.outcome = ""  # at last, "found" or "failed"
        self.beyond = ""  # the joint that is further off than a correction may take it
        self.off_mm, self.was_off = 0.0, False

    @property
    def progress(self) -> int:
        return len(self._done)

    def undo(self, everything: bool) -> None:
        """Drop the guess that is being tried; or all that it has changed, if that was no cure."""
        self._known.correct(self._at_first if everything else self._best)

    def look_for_token(self, empty: int) -> "Job":
        """One look for a token that the head may hold, unseen by the sensor below its aim."""
        pocket = _first_of(_SEARCHED, empty)
        steps = _ALONG[:4] + (() if self._was_checked else _ASIDE[:2])
        guesses = [] if pocket is None else self._guesses(pocket, steps, _LOOKS_APART_MM)
        if pocket is None or self.tried >= len(guesses):
            self._mover.give_up_looking()
            self._pause()
            self.outcome = "failed"
            return
        self._known.correct(guesses[self.tried])
        self._mover.forget()
        yield from self._mover.show_head(pocket)
        self.tried += 1
        if self._mover.holding:
            self._begin_again()

    def feel_for_token(self, tokens: int) -> "Job":
        """One try at lifting an O that keeps being missed. After the last it raises Halt."""
        pocket = _first_of(_FELT, tokens)
        steps = _ALONG + _ASIDE if self._was_checked else _ALONG[:2] + _ASIDE[:2] + _ALONG[2:]
        guesses = [] if pocket is None else self._guesses(pocket, steps, _PICKS_APART_MM)
        if pocket is None or self.tried >= len(guesses):
            raise Halt("misaligned")
        self._known.correct(guesses[self.tried])
        yield from self._mover.feel(pocket)
        self.tried += 1
        if self._mover.holding:
            self._begin_again()

    def measure(self, empty: int) -> "Job":
        """At one pocket: that under the token, and then those about which least is known."""
        known, over = self._known, self._mover.over
        usable = empty & ~self._sensors.levels.unseen
        choices = [p for p in _MEASURED if usable >> p & 1 and p not in self._done]
        if not choices:
            self.outcome = "found"
            return
        if self._missed is not None and (self._done or not self.was_off):
            pocket, self._missed = min(choices, key=self._from_the_miss), None
        elif self._done:
            pocket = max(choices, key=self._unsureness)
            heap.collect_garbage()  # Those sums leave so much that the heap would fill in mid-move.
        else:
            pocket = over if over in choices else choices[0]
        self._mover.forget()
        yield from self._arm.lift(HIGH, 0)  # If the token falls, the plunger then clears it.
        try:
            pulses_us = yield from Probe(self._gauge, _SETTLED_MM).find_centre(pocket)
            yield from self._hold_firmly()
            self._pause()
            self._learn(pocket, [known.angle_deg(joint, pulses_us[joint]) for joint in (0, 1)])
        except (Lost, Failure):
            self._failures += 1
            if self._failures == _MOST_FAILURES:
                raise Halt("misaligned")
        finally:
            self._gauge.look_at_all()
        yield from self._mover.show_head(pocket)
        if self._mover.holding:
            yield from self._hold_firmly()
        self._pause()
        if len(self._done) >= (self._pockets_if_off if self.was_off else self._pockets_if_good):
            self.outcome = "found"

    def _hold_firmly(self) -> "Job":
        """Before a pause, lower the token from the ring, where the magnet's grip is weak.

        The servos jerk when their power comes back, and that could shake it off. A check after a
        miss takes that risk, because its search may have left the move no time to spare.
        """
        if self._why != MISSED:
            yield from self._arm.lift(CARRY, 0)

    def _pause(self) -> None:
        """For slow work. What is kept must not be left high in the heap, among the garbage."""
        self._arm.rest()
        heap.collect_garbage()

    def _begin_again(self) -> None:
        """A search has found the token. Unless it was at the first guess, the aim was far off."""
        if self._known.corrections != self._best:
            self._done, self.was_off = [], True
            self._doubt(True)
        if self.tried > _LONG_SEARCH and self._was_checked:
            self._pockets_if_off = _MOST_POCKETS - 1
        self.tried = 0

    def _from_the_miss(self, pocket: int) -> float:
        (x_mm, y_mm), (miss_x_mm, miss_y_mm) = POCKETS_MM[pocket], POCKETS_MM[self._missed or 0]
        return (x_mm - miss_x_mm) ** 2 + (y_mm - miss_y_mm) ** 2

    def _doubt(self, may_be_far_off: bool) -> None:
        """The covariance has a row for each of the shoulder's corrections, and then the elbow's."""
        far_off = _AFTER_A_SLIP if self._was_checked else _AFTER_A_NIGHT
        spreads = (far_off if may_be_far_off else _AFTER_A_GAME) * 2
        rows = range(len(spreads))
        self._covariance = [[spreads[a] ** 2 * (a == b) for b in rows] for a in rows]

    def _guesses(
        self, pocket: int, steps: "tuple[tuple[int, int], ...]", apart_mm: float
    ) -> "list[Corrections]":
        """The present corrections; none, in case a horn has been put back; and then further off."""
        (shoulder, elbow), (x_mm, y_mm) = self._best, POCKETS_MM[pocket]
        shoulder_deg = degrees(apart_mm / sqrt(x_mm * x_mm + y_mm * y_mm))
        elbow_deg = degrees(apart_mm / self._known.links_mm[ELBOW])
        guesses: list[Corrections] = [self._best]
        if abs(shoulder[0]) > shoulder_deg / 2 or abs(elbow[0]) > elbow_deg / 2:
            guesses.append(NO_CORRECTIONS)
        for across, out in [
            (way * a, way * b) for a, b in steps for way in ((1, -1) if a or b else (1,))
        ]:
            if self._known.drawn_deg(pocket)[ELBOW] + out * elbow_deg > _MOST_FOLDED_DEG:
                guesses.append(
                    (_shifted(shoulder, across * shoulder_deg), _shifted(elbow, out * elbow_deg))
                )
        return guesses

    def _effects_mm(self, pocket: int) -> list[list[float]]:
        """Along x and along y, how far a unit of each correction moves the head at this pocket."""
        known, effects = self._known, [[], []]  # type: ignore[var-annotated]
        aim_deg = known.aim_deg(pocket)
        place_mm, sides = (
            head_mm(aim_deg[SHOULDER], aim_deg[ELBOW], known.links_mm),
            known.sides(aim_deg),
        )
        for joint in (SHOULDER, ELBOW):
            turned_mm = head_mm(
                aim_deg[SHOULDER] + 1 - joint, aim_deg[ELBOW] + joint, known.links_mm
            )
            side = sides[joint] * (0.5 if known.us_per_deg[joint] > 0 else -0.5)
            for axis, effect in enumerate(effects):
                mm_a_deg = turned_mm[axis] - place_mm[axis]
                effect += [
                    mm_a_deg * each for each in (1, aim_deg[joint] - JOINT_CENTRES_DEG[joint], side)
                ]
        return effects

    def _unsureness(self, pocket: int) -> float:
        return sum([_dot(effect, self._spread(effect)) for effect in self._effects_mm(pocket)])

    def _spread(self, effect: list[float]) -> list[float]:
        return [_dot(row, effect) for row in self._covariance]

    def _learn(self, pocket: int, found_deg: list[float]) -> None:
        """A Kalman filter takes in how far off the aim was, along x and then along y."""
        known = self._known
        found_mm, aim_mm = [
            head_mm(at[SHOULDER], at[ELBOW], known.links_mm)
            for at in (found_deg, known.aim_deg(pocket))
        ]
        errors_mm = [found - aim for found, aim in zip(found_mm, aim_mm)]
        off_mm = sqrt(_dot(errors_mm, errors_mm))
        if off_mm > _SETTLED_MM and not self._done:
            self._doubt(True)
        self.was_off |= off_mm > (_GOOD_MM if self._why == ROUTINE else _GOOD_IN_DOUBT_MM)
        self.off_mm = max(self.off_mm, off_mm)
        self._done.append(pocket)
        changes = [0.0] * len(self._covariance)
        for effect, error_mm in zip(self._effects_mm(pocket), errors_mm):
            spread = self._spread(effect)
            doubt, surprise_mm = (
                _dot(effect, spread) + _NOISE_MM**2,
                error_mm - _dot(effect, changes),
            )
            for index, row in enumerate(self._covariance):
                gain = spread[index] / doubt
                changes[index] += gain * surprise_mm
                row[:] = [each - gain * other for each, other in zip(row, spread)]
        corrections = []
        for joint, was in enumerate(known.corrections):
            corrections.append([round(a + b, 4) for a, b in zip(was, changes[joint * len(was) :])])
            if any(abs(now) > most for now, most in zip(corrections[joint], MOST_CORRECTIONS)):
                self.beyond = SERVO_NAMES[joint]
                raise Halt("misaligned", f"my {self.beyond} has drifted too far")
        if self.was_off or self._why == ROUTINE:
            known.correct(corrections)
            self._best = corrections


def _first_of(pockets: list[int], among: int) -> int | None:
    for pocket in pockets:
        if among >> pocket & 1:
            return pocket
    return None


def _shifted(corrections: "Sequence[float]", by_deg: float) -> list[float]:
    return [corrections[0] + by_deg, corrections[1], corrections[2]]


def _dot(these: list[float], those: list[float]) -> float:
    return sum([this * that for this, that in zip(these, those)])
