"""The first search, which is safe for any horn, gain and direction, and with the plugs swapped."""

from ...table.gauge import FAINTEST, LIFTS_PLUG, Failure
from ...table.geometry import POCKET_NAMES
from ...table.hardware import ELBOW, LIFT, PULSE_CENTRE_US, SHOULDER
from .fit import USUAL_US_PER_DEG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...table.gauge import Gauge, Measuring

    # By pocket: how much light it saw, and that times the shoulder's pulse and the elbow's.
    Sums = dict[int, list[int]]

_REACH_US = 300  # at most 35 degrees: much more could fold the arm into its base
_ROWS_US = (-280, -168, -56, 56, 168, 280)
_STEP_US = 20
_MOST_BLANK_ROWS = 3
_USUAL_BACKLASH_US = 50
_AMPLE_BACKLASH_US = 80  # too little would not take up the play, and so could not measure it
_SCALES = (0.85, 1, 1.2)  # of the usual pulse for a degree
_WORST_FIT_DEG = 9
_FAINTEST_SHARE = 25  # of the light that the best-lit pocket saw, as a divisor


def survey(gauge: "Gauge", pocket: int) -> "Measuring[tuple[float, float]]":
    """Learn which way each servo turns, and give the pulses that put the token near this pocket."""
    sums: Sums = {}
    blank_rows = 0
    for row_us in _ROWS_US:
        blank_rows = 0 if (yield from _sweep_row(gauge, row_us, sums)) else blank_rows + 1
        if blank_rows == _MOST_BLANK_ROWS:
            raise Failure(
                f"no sensor sees the token: it fell, is too dim, or was not loaded; {LIFTS_PLUG}"
            )
    # A flickering lamp makes a pocket seem lit now and then, wherever the token is.
    least = max([light for light, _, _ in sums.values()]) // _FAINTEST_SHARE
    seen = {p: (n, one / n, other / n) for p, (n, one, other) in sums.items() if n > least}
    fits = []
    for swapped in (0, 1):
        shoulder = _best_way(gauge, seen, SHOULDER, swapped)
        yield
        elbow = _best_way(gauge, seen, ELBOW, 1 - swapped)
        fits.append(((shoulder[0] + elbow[0]) ** 0.5, swapped, [shoulder[1], elbow[1]]))
        yield
    misfit_deg, swapped, us_per_deg = min(fits)
    if misfit_deg > _WORST_FIT_DEG or len(seen) < 3:
        names = ", ".join(sorted([POCKET_NAMES[p] for p in seen]))
        raise Failure(
            f"the pockets are not where they should be (I saw {names}): {LIFTS_PLUG}; if not,"
            " check the order of the sensors' wires"
        )
    if swapped:
        raise Failure("the shoulder's and the elbow's plugs are swapped: change them over")
    if pocket not in seen:
        raise Failure(
            f"sensor {POCKET_NAMES[pocket]} does not see the token: check its emitter, and that"
            " the horns were fitted centred"
        )
    gauge.trial.us_per_deg, gauge.trial.backlash_us = us_per_deg, [_AMPLE_BACKLASH_US] * 2
    _, shoulder_us, elbow_us = seen[pocket]
    # The elbow came to each row from below.
    return PULSE_CENTRE_US + shoulder_us, PULSE_CENTRE_US + elbow_us - _USUAL_BACKLASH_US / 2


def _sweep_row(gauge: "Gauge", row_us: int, sums: "Sums") -> "Measuring[bool]":
    """There and back, so that lag and backlash cancel. Say whether any pocket saw the token."""
    arm, sensors, empty = gauge.arm, gauge.sensors, gauge.trial.empty
    yield from arm.glide(
        [PULSE_CENTRE_US - _REACH_US, PULSE_CENTRE_US + row_us, arm.pulses_us[LIFT]]
    )
    seen, steady = 0, -1
    for step_us in (_STEP_US, -_STEP_US):
        for _ in range(2 * _REACH_US // _STEP_US):
            arm.nudge(SHOULDER, step_us)
            yield from sensors.look()
            lit = 0
            for pocket, signal in enumerate(sensors.signal):
                # Only the excess counts, so flicker that just passes the limit adds little.
                if (excess := signal - empty[pocket] - FAINTEST) > 0:
                    lit |= 1 << pocket
                    light, totals = excess >> 4, sums.setdefault(pocket, [0] * 3)
                    totals[0] += light
                    totals[1] += light * (arm.pulses_us[SHOULDER] - PULSE_CENTRE_US)
                    totals[2] += light * row_us
            seen, steady = seen | lit, steady & lit
    arm.pause()
    if steady:  # lit wherever the arm went
        raise Failure(f"the token fell into a pocket; {LIFTS_PLUG}")
    return bool(seen)


def _best_way(
    gauge: "Gauge", seen: "dict[int, tuple[int, float, float]]", joint: int, plug: int
) -> tuple[float, float]:
    """Were this plug the joint's: the mean square misfit in degrees, and the pulse for a degree."""
    fits, all_light = [], sum([light for light, _, _ in seen.values()]) or 1
    drawn_deg = {pocket: gauge.trial.drawn_deg(pocket)[joint] for pocket in seen}
    for us_per_deg in [way * scale * USUAL_US_PER_DEG for way in (1, -1) for scale in _SCALES]:
        offsets = [
            (sighting[0], sighting[1 + plug] / us_per_deg - drawn_deg[pocket])
            for pocket, sighting in seen.items()
        ]
        mean = sum([light * offset for light, offset in offsets]) / all_light
        misfit = sum([light * (offset - mean) ** 2 for light, offset in offsets]) / all_light
        fits.append((misfit, us_per_deg))
    return min(fits)
