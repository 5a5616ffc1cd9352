"""Finds a pocket's centre by stopping with each edge of the token over its sensor in turn.

The two signals are equal when the stops lie evenly about the centre. Each stop ends a swing like
those of a game, so whatever play, lag and friction do to the arm is measured along with it.
"""

from math import degrees, exp, log, sqrt

from .gauge import FAINTEST, Failure, Lost
from .geometry import JOINT_LIMITS_DEG, POCKET_NAMES
from .hardware import ELBOW, PULSE_MAX_US, PULSE_MIN_US, SERVO_NAMES, SHOULDER
from .kinematics import angles_deg, head_mm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .gauge import Gauge, Measuring

    Angles = tuple[float, float]

ACROSS, OUTWARDS = SHOULDER, ELBOW  # each way is named after the joint that decides it
EDGE_MM = 11  # from a token's centre, where its signal is half
_STOPS_MM = (EDGE_MM, 9, 7, 5, 3.5)  # either side: the farthest for which there is room
_PAST_TRAVEL_MM = 1  # how far beyond a servo's reach a pocket's centre may be
_LONGEST_STEP_MM = 6
_ROUNDS = 6
_SCANS = 4


class Probe:
    def __init__(self, gauge: "Gauge", settled_mm: float = 1.5) -> None:
        """A correction of less than `settled_mm` gets no second look."""
        self._settled_mm = settled_mm
        self._gauge, self._arm, self._trial = gauge, gauge.arm, gauge.trial
        self.blur_mm = gauge.trial.blur_mm

    def find_centre(self, pocket: int) -> "Measuring[tuple[float, float]]":
        """The pulses at which each joint, with its backlash shared out, is over the pocket."""
        trial = self._trial
        place = trial.aim_deg(pocket)
        sides, steps_mm = trial.sides(place), [0.0, 0.0]
        for _ in range(_ROUNDS):
            for way in (ACROSS, OUTWARDS):
                step_mm = yield from self.offset_mm(pocket, place, way, sides)
                # Going back on the last step means that it overshot.
                steps_mm[way] = step_mm * 0.6 if step_mm * steps_mm[way] < 0 else step_mm
                place = self.moved(place, way, steps_mm[way])
            if max(abs(steps_mm[ACROSS]), abs(steps_mm[OUTWARDS])) < self._settled_mm:
                return trial.pulse_us(SHOULDER, place[SHOULDER]), trial.pulse_us(
                    ELBOW, place[ELBOW]
                )
        raise Failure(
            f"pocket {POCKET_NAMES[pocket]} seems to move, because the arm coasts on after a swing:"
            " fit or renew the foam washers, and tighten the horns"
        )

    def offset_mm(
        self, pocket: int, place: "Angles", way: int, sides: list[int]
    ) -> "Measuring[float]":
        """How far the sensor lies from the place, this way."""
        for apart_mm in _STOPS_MM:
            stops = [self.moved(place, way, off_mm) for off_mm in (-apart_mm, apart_mm)]
            if not self._cramped(stops[0]) + self._cramped(stops[1]):
                break
        else:
            return (yield from self._offset_by_one_edge(pocket, place, way, sides))
        short = yield from self.stop_at(pocket, stops[0], sides)
        beyond = yield from self.stop_at(pocket, stops[1], sides)
        if max(short, beyond) < FAINTEST // 2:
            raise Lost(pocket)
        # Nearer the middle than the edges are, the signal changes less for each millimetre.
        steepness = 2 / (1 + exp((EDGE_MM - apart_mm) / self.blur_mm))
        offset_mm = self.blur_mm * log(beyond / short) / max(steepness, 0.15)
        return min(max(offset_mm, -_LONGEST_STEP_MM), _LONGEST_STEP_MM)

    def learn_blur(self, pocket: int) -> "Measuring[None]":
        place, odds = self._trial.aim_deg(pocket), []
        sides = self._trial.sides(place)
        peak = yield from self.stop_at(pocket, place, sides)
        for off_mm in (EDGE_MM - 2.5, EDGE_MM + 2.5):
            signal = yield from self.stop_at(pocket, self.moved(place, ACROSS, off_mm), sides)
            odds.append(log(signal / max(peak - signal, 1)))
        self.blur_mm = min(max(5 / max(odds[0] - odds[1], 0.1), 1), 6)

    def stop_at(self, pocket: int, place: "Angles", sides: list[int]) -> "Measuring[int]":
        """The signal there, which is never given as quite 0."""
        yield from self._arm.swing(place, sides)
        return max((yield from self._gauge.read(pocket, _SCANS)), FAINTEST // 10)

    def moved(self, place: "Angles", way: int, by_mm: float) -> "Angles":
        links_mm = self._trial.links_mm
        x_mm, y_mm = head_mm(place[SHOULDER], place[ELBOW], links_mm)
        reach_mm = sqrt(x_mm * x_mm + y_mm * y_mm)
        if way == ACROSS:
            return place[SHOULDER] + degrees(by_mm / reach_mm), place[ELBOW]
        scale = 1 + by_mm / reach_mm
        return angles_deg(x_mm * scale, y_mm * scale, links_mm)

    def _offset_by_one_edge(
        self, pocket: int, place: "Angles", way: int, sides: list[int]
    ) -> "Measuring[float]":
        """At the end of a servo's travel, the signal in the middle stands in for the far edge."""
        side = -1 if self._cramped(self.moved(place, way, EDGE_MM)) else 1
        edge = self.moved(place, way, side * EDGE_MM)
        nearly = self.moved(place, way, side * _PAST_TRAVEL_MM)
        if cramped := self._cramped(nearly) + self._cramped(edge):
            raise Failure(
                f"pocket {POCKET_NAMES[pocket]} is at the end of the {SERVO_NAMES[cramped[0]]}'s"
                " travel: fit its horn nearer the centre"
            )
        peak = yield from self.stop_at(pocket, place, sides)
        signal = yield from self.stop_at(pocket, edge, sides)
        if peak < FAINTEST:
            raise Lost(pocket)
        offset_mm = side * self.blur_mm * log(signal / max(peak - signal, 1))
        return min(max(offset_mm, -_LONGEST_STEP_MM), _LONGEST_STEP_MM)

    def _cramped(self, place: "Angles") -> list[int]:
        return [joint for joint in (SHOULDER, ELBOW) if not self._reaches(joint, place[joint])]

    def _reaches(self, joint: int, angle_deg: float) -> bool:
        (low_deg, high_deg), slack_us = JOINT_LIMITS_DEG[joint], self._trial.backlash_us[joint] // 2
        pulse_us = self._trial.pulse_us(joint, angle_deg)
        in_travel = PULSE_MIN_US + slack_us < pulse_us < PULSE_MAX_US - slack_us
        return in_travel and low_deg <= angle_deg <= high_deg
