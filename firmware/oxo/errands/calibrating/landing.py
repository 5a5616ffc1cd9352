"""How well the arm comes to rest: its backlash, its drift, and its aim after a long swing."""

from math import log

from ...table.gauge import FAINTEST, Failure, Lost
from ...table.geometry import POCKET_NAMES
from ...table.hardware import ELBOW, SERVO_NAMES, SHOULDER
from ...table.probe import ACROSS, EDGE_MM, OUTWARDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...table.calibration import Calibration
    from ...table.gauge import Gauge, Measuring
    from ...table.probe import Probe

_MOST_BACKLASH_DEG = 8.5  # the gears' play, and the error that a servo leaves to friction
_GIVE_UP_US = 160
_CLOSE_DEG = 1.2
_ROUNDS = 4
_UNPOWERED_MS = 1200
_FAR_POCKET = POCKET_NAMES.index("8")
_STARTS = [POCKET_NAMES.index(name) for name in ("r3", "7")]  # either side of it, for both joints
_WORST_MM = 2.5


def find_backlash(gauge: "Gauge", probe: "Probe", pocket: int) -> "Measuring[tuple[float, float]]":
    """Adjust each joint's until it stops alike from both sides. Give pulses nearer the pocket."""
    trial = gauge.trial
    place = trial.aim_deg(pocket)
    yield from gauge.arm.swing(place)
    yield from _check_it_stays(gauge, pocket)
    for joint in (SHOULDER, ELBOW):
        us_per_deg, sides = trial.us_per_deg[joint], trial.sides(place)
        for _ in range(_ROUNDS):
            offsets_mm = []
            for sides[joint] in (1, -1):
                offsets_mm.append((yield from probe.offset_mm(pocket, place, joint, sides)))
            short_deg = (
                probe.moved(place, joint, offsets_mm[0] - offsets_mm[1])[joint] - place[joint]
            )
            place = probe.moved(place, joint, sum(offsets_mm) / 2)
            backlash_us = trial.backlash_us[joint] + round(short_deg * us_per_deg)
            trial.backlash_us[joint] = min(max(backlash_us, 0), _GIVE_UP_US)
            if abs(short_deg) < _CLOSE_DEG:
                break
        check_play(trial, _MOST_BACKLASH_DEG)
    return trial.pulse_us(SHOULDER, place[0]), trial.pulse_us(ELBOW, place[1])


def check_play(trial: "Calibration", most_deg: float) -> None:
    for name, backlash_us, us_per_deg in zip(SERVO_NAMES, trial.backlash_us, trial.us_per_deg):
        if (play_deg := backlash_us / abs(us_per_deg)) > most_deg:
            raise Failure(
                f"the {name} has too much play, and may stop anywhere within"
                f" {play_deg:.0f} degrees: tighten its horn, or change the servo"
            )


def measure(gauge: "Gauge", probe: "Probe") -> "Measuring[float]":
    """How far from where a short swing ends a long one may, in mm, at a far pocket."""
    trial, squares = gauge.trial, [0.0] * len(_STARTS)
    place = trial.aim_deg(_FAR_POCKET)
    sides = trial.sides(place)
    for way in (ACROSS, OUTWARDS):
        edge = probe.moved(place, way, -EDGE_MM)
        yield from gauge.arm.swing(place)
        near = yield from probe.stop_at(_FAR_POCKET, edge, sides)
        for number, start in enumerate(_STARTS):
            yield from gauge.arm.swing(trial.aim_deg(start))
            far = yield from probe.stop_at(_FAR_POCKET, edge, sides)
            squares[number] += (2 * probe.blur_mm * log(far / near)) ** 2
    if (worst_mm := round(float(max(squares) ** 0.5), 1)) > _WORST_MM:
        raise Failure(
            f"the arm coasts on after a swing, and stops {worst_mm} mm from where it should:"
            " fit or renew the foam washers, and tighten the horns"
        )
    return worst_mm


def _check_it_stays(gauge: "Gauge", pocket: int) -> "Measuring[None]":
    """The servos have no power between moves."""
    held, clock = (yield from gauge.read(pocket, 4)), gauge.clock
    gauge.arm.rest()
    began_ms = clock.ticks_ms()
    while clock.ticks_diff(clock.ticks_ms(), began_ms) < _UNPOWERED_MS:
        yield
    if (yield from gauge.read(pocket, 4)) < held // 3:
        yield from gauge.arm.swing(gauge.trial.aim_deg(pocket))
        if (yield from gauge.read(pocket, 4)) < FAINTEST:
            raise Lost(pocket)
        raise Failure(
            "the arm moves when its power is off, so a tight lead may be pulling it:"
            " slacken the servos' leads, and check the foam washers"
        )
