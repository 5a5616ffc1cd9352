"""What the 14 pockets hold, with the room's light subtracted, and the state of the servo supply."""

from .. import loader
from .geometry import CELLS, POCKETS, POCKETS_MM, count, first_in, pockets_in
from .hardware import (
    FULL_SCALE,
    FULL_SCALE_MV,
    RAIL_CHANNEL,
    RAIL_DIVIDER,
    SHUNT_CHANNEL,
)
from .levels import Levels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..compat import Clock
    from .calibration import Calibration
    from .hardware import Hardware, Job, Scan

_SCAN_PERIOD_MS = 90  # every fifth tick
_STEADY_MS = 390
_LONG_AGO_MS = 60_000
_SATURATED = 57000  # also what the pull-up makes of a channel with nothing on it
_GLARE = 48000  # Some sensors saturate from here on, which shows in that the emitter adds nothing.
_SHADOW = 3000  # The most that the dark readings may differ, beyond what a lamp's flicker does.
_HAND_BELOW_PERCENT, _DUST_BELOW_PERCENT = 34, 26
_SOON, _AT_LAST = 10, 150  # scans: before a need is raised, and after a person has had a look
_SEES_ITS_EMITTER = 300  # an empty pocket that reflects less cannot show that its sensor works
_LONGER_THAN_A_HAND_MS = 10_000
# An empty pocket's signal is summed over two to these powers of scans. A faint one is lost in the
# noise of a few, and in what is left of a lamp's flicker when a moving arm keeps the scans in step.
_BRIEFLY, _AT_LENGTH = 3, 5
_SCANS_TO_FIT = 3
_RAIL_LOW_MV = 4300
_SUPPLY_MILLIOHMS = 700  # a weak supply and its lead: what they lose under load is no fault
# A stall draws so much more than the calibration found for ordinary work.
_ABOVE_WORKING_MA = 120
# Until that is known: so much more than the servos draw as they hold still.
_STRAIN_MA, _MOST_HOLDING_MA = 470, 150
_LONGEST_STRAIN_STEP_MS = 150  # two slow scans may each catch a surge


class Sensors:
    """Each mask below is from the latest whole scan. A pocket in none of them is empty."""

    def __init__(
        self, hardware: "Hardware", clock: "Clock", calibration: "Calibration", shunt_ohms: float
    ) -> None:
        self._hardware = hardware
        self._clock = clock
        self._shunt_milliohms = round(1000 * shunt_ohms)
        self.use(calibration)
        self.tokens = 0
        self.unsure = 0  # neither empty nor seated: a hand, or a carried or jammed token
        self.always_unsure = POCKETS  # ever since power-on
        self.dim_arrivals = 0  # new tokens that are too dim to be seated O's
        self.saturated = 0
        self.dead = 0  # or stuck
        self.signal = [0] * len(POCKETS_MM)
        self.ambient = [0] * len(POCKETS_MM)
        self.rail_mv = 0
        self.current_ma = 0  # above what the shunt reads with the servos off
        self.forget_currents()
        self._holding_ma = _MOST_HOLDING_MA
        self._zero_sum_ma = self._unpowered_scans = 0
        self._own = 0  # What is there is its own token, which counts only if it is fully seated.
        self._stays_above = [0] * len(POCKETS_MM)
        self._followed = self._on_ms = self._lone_scans = 0
        self.strained_ms = 0  # from the first of the scans that have shown a stall's current
        # Once seen, a part stays fitted: losing it later is a fault, not an earlier stage.
        self.fitted = False
        self.arm_fitted = False
        self.focus: int | None = None
        self.unjudged: Scan | None = None
        self._sound_scans = 0
        self._rail_scans = 0
        self._hurry = False
        self._steady_ms = 0
        self._began_ms = clock.ticks_ms()

    def use(self, calibration: "Calibration", levels: Levels | None = None) -> None:
        """`levels` are those that were followed under this calibration before."""
        self.levels, empty = levels or Levels(calibration), calibration.empty
        self.unsettle()
        self._working_ma = calibration.working_ma
        self._shifts = [
            _AT_LENGTH if level < 4 * _SEES_ITS_EMITTER else _BRIEFLY for level in empty
        ]
        self._dead_below = [a // 4 if a >= _SEES_ITS_EMITTER else -FULL_SCALE for a in empty]
        self._black = 0
        for pocket, seated in enumerate(calibration.seated):
            self._black |= (seated > 0 and self._shifts[pocket] == _AT_LENGTH) << pocket
        self._room: Any = self._black and loader.load("table.room_light").RoomLight()
        self._empty_sums = [a << shift for a, shift in zip(self.levels.empty, self._shifts)]
        self._blind = self._blind_below = 0

    def above_empty(self, pocket: int) -> int:
        return self.signal[pocket] - self.levels.empty[pocket]

    def percent(self, pocket: int) -> int:
        """The pocket's signal, from 0 when it is empty to 100 under an O."""
        return self.above_empty(pocket) * 100 // (self.levels.spans[pocket] or 1)

    def drifted(self) -> int:
        """Several pockets that have read as neither empty nor full for longer than a hand would."""
        has_lasted = self._on_ms >= _LONGER_THAN_A_HAND_MS
        return self.always_unsure if has_lasted and count(self.always_unsure) > 1 else 0

    def follow(self, os: int, intrusions: int) -> None:
        """While the arm rests: learn from the pockets that are empty, or known to hold an O."""
        self._follow_lone_rise(intrusions)
        if intrusions or self.saturated or self.dead or not self.steady():
            return
        levels, empty = self.levels, POCKETS & ~(self.tokens | self.unsure)
        self._followed = pocket = (self._followed + 1) % len(POCKETS_MM)
        for each in pockets_in(levels.unseen & empty) if levels.unseen & empty else ():
            # The mean of a sensor that has just died takes some scans to fall.
            if min(self._mean(each), self.signal[each]) > self._dead_below[each]:
                levels.note_empty(each, self._mean(each))
        if (empty & ~self._follow_falls(empty)) >> pocket & 1:
            levels.follow_empty(pocket, self._mean(pocket))
        if os := os & (1 << pocket | ~levels.proven):
            for pocket in pockets_in(os):
                levels.follow_seated(pocket, self.signal[pocket])

    def suspect(self, pocket: int) -> None:
        """It does not see a token that others see. It is dead until it shows some sign of life."""
        fall = max(self.levels.empty[pocket] - self._mean(pocket), _SEES_ITS_EMITTER // 2)
        self._blind, self._blind_below = 1 << pocket, self._mean(pocket) + fall // 2

    def like_a_hand(self, pockets: int) -> bool:
        """A hand reflects faintly, into several pockets. A token lying askew is brighter."""
        return len([p for p in pockets_in(pockets) if self.percent(p) < _HAND_BELOW_PERCENT]) > 1

    def expect_own_token(self, pocket: int) -> None:
        """One that hangs there, or lies askew, can be as bright as a dim X, so ask more of it."""
        bit = 1 << pocket
        if self.tokens & bit and self.above_empty(pocket) <= self.levels.own_above[pocket]:
            self.tokens, self.unsure = self.tokens ^ bit, self.unsure | bit
        self._own |= self.unsure & bit

    def tick(self, arm_powered: bool, arm_moving: bool, in_two_ticks: bool) -> bool:
        """Say whether a new scan came in. `in_two_ticks`: take one now, and judge it next time."""
        scan, self.unjudged = self.unjudged, None
        if scan is None and (self._hurry or (not arm_moving and self._scan_is_due())):
            scan = self._hardware.scan(self.focus)
            if in_two_ticks:
                scan, self.unjudged = None, scan
        if scan is None:
            return False
        # Added up, and not taken from a stored time, which the ticks' wrap would spoil in a week.
        gap_ms = self._clock.ticks_diff(scan.began_ms, self._began_ms)
        self._steady_ms = min(self._steady_ms + gap_ms, _LONG_AGO_MS)
        self._on_ms = min(self._on_ms + gap_ms, _LONG_AGO_MS)
        self.strained_ms += min(gap_ms, _LONGEST_STRAIN_STEP_MS) if self.strained_ms else 1
        self._began_ms = scan.began_ms
        self._hurry = False
        self._read_supply(scan, arm_powered)
        if scan.pocket is None:
            self._read_pockets(scan, arm_powered)
            if self._black:
                self._check_black_pockets(arm_powered)
            if self._blind and self._mean(first_in(self._blind)) < self._blind_below:
                self._blind &= ~(self.tokens | self.unsure)
                self.dead |= self._blind
            else:
                self._blind = 0
        else:
            pocket, self.dim_arrivals = scan.pocket, 0
            change = (scan.before[pocket] - scan.last[pocket]) * scan.weight >> 8
            self.signal[pocket] = scan.lit[pocket] - scan.after[pocket] - change
        return True

    def scan_ahead(self) -> None:
        """A moving arm leaves a tick time to take a scan or to judge it, and its pulses go first.

        One that came late would miss its frame, and the lunge after it would read as a stall.
        """
        if not (self._hurry or self.unjudged) and self._scan_is_due():
            self.unjudged = self._hardware.scan(self.focus)

    def look(self) -> "Job":
        """Wait for a scan that began after now, and so shows what has just been done."""
        asked_ms = self._clock.ticks_ms()
        while self._clock.ticks_diff(self._began_ms, asked_ms) <= 0:
            self._hurry = True
            yield

    def hurry(self) -> None:
        """Scan at the next tick."""
        self._hurry = True

    def detect_parts(self) -> "Job":
        for _ in range(_SCANS_TO_FIT):
            yield from self.look()

    def steady(self, for_ms: int = _STEADY_MS) -> bool:
        return self._steady_ms >= for_ms

    def unsettle(self) -> None:
        self._steady_ms = 0

    def forget_currents(self) -> None:
        """The least and the most are of the scans from now on."""
        self.least_ma, self.most_ma = FULL_SCALE, 0

    def note_holding_current(self) -> None:
        """For a scan in which the arm has power and stands still."""
        self._holding_ma = min((3 * self._holding_ma + self.current_ma) >> 2, _MOST_HOLDING_MA)

    def servo_power(self) -> bool:
        return self.rail_mv + max(self.current_ma, 0) * _SUPPLY_MILLIOHMS // 1000 >= _RAIL_LOW_MV

    def _mean(self, pocket: int) -> int:
        """Of its latest readings while it was empty."""
        return self._empty_sums[pocket] >> self._shifts[pocket]

    def _follow_lone_rise(self, intrusions: int) -> None:
        """A hand covers several pockets, and a token is brighter. So this is the empty level."""
        if count(intrusions) == 2:  # The other may be seeing the token on the head.
            intrusions &= self.always_unsure
        pocket = first_in(intrusions or 1)
        is_faint = intrusions == 1 << pocket and self.percent(pocket) < _DUST_BELOW_PERCENT
        self._lone_scans = self._lone_scans + 1 if is_faint else 0
        if self._lone_scans > (_SOON if self.levels.unseen & intrusions else _AT_LAST):
            self.levels.note_empty(pocket, self.signal[pocket])
            self._empty_sums[pocket] = self.signal[pocket] << self._shifts[pocket]

    def _follow_falls(self, empty: int) -> int:
        """A fall shows that a hand was there at first. A lone fall to 0 may be a dead sensor."""
        levels, signals = self.levels, self.signal
        fallen = [p for p in pockets_in(empty) if -2 * self.above_empty(p) > levels.empty_below[p]]
        for each in fallen:
            least = self._dead_below[each] if len(fallen) > 1 else levels.empty_below[each] // 3
            if signals[each] > max(least, self._dead_below[each]):
                levels.note_empty(each, signals[each])
                self._empty_sums[each] = signals[each] << self._shifts[each]
        return sum([1 << each for each in fallen])

    def _scan_is_due(self) -> bool:
        return self._clock.ticks_diff(self._clock.ticks_ms(), self._began_ms) >= _SCAN_PERIOD_MS

    def _read_pockets(self, scan: "Scan", arm_powered: bool) -> None:
        tokens = unsure = saturated = dead = dim = 0
        befores, lits, afters, lasts, weight = (
            scan.before,
            scan.lit,
            scan.after,
            scan.last,
            scan.weight,
        )
        signals, ambients, levels = self.signal, self.ambient, self.levels
        empty, empty_below = levels.empty, levels.empty_below
        token_above, own_above, stays_above = (
            levels.token_above,
            levels.own_above,
            self._stays_above,
        )
        sums, shifts, dead_below = self._empty_sums, self._shifts, self._dead_below
        was, own, unseen, bit = self.tokens, self._own, levels.unseen, 1
        for pocket in range(RAIL_CHANNEL):
            lit, last = lits[pocket], lasts[pocket]
            change = befores[pocket] - last
            ambients[pocket] = ambient = afters[pocket] + (change * weight >> 8)
            signals[pocket] = signal = lit - ambient
            above = signal - empty[pocket]
            if lit > _SATURATED or (
                last > _GLARE and (last > _SATURATED or signal < _SEES_ITS_EMITTER)
            ):
                saturated |= bit
            elif abs(change) > _SHADOW + ambient:
                unsure |= bit
            elif was & bit and above > stays_above[pocket]:
                tokens |= bit  # A token stays until it has lost a quarter of its own best signal.
                if above * 3 >> 2 > stays_above[pocket]:
                    stays_above[pocket] = above * 3 >> 2
            elif above > (own_above if own & bit else token_above)[pocket]:
                tokens |= bit
                stays_above[pocket] = above * 3 >> 2
                dim |= 0 if above > own_above[pocket] else bit
            elif unseen & bit and dead_below[pocket] < signal < levels.first_empty_below[pocket]:
                sums[pocket] = (sums[pocket] + (signal << shifts[pocket])) >> 1
                if not levels.measured & bit:  # Any other waits until the table is still.
                    levels.note_empty(pocket, signal)
                    sums[pocket] = signal << shifts[pocket]
            elif above > empty_below[pocket]:
                unsure |= bit
            elif not arm_powered or shifts[pocket] == _BRIEFLY:
                mean = sums[pocket] >> shifts[pocket]
                sums[pocket] += signal - mean
                dead |= bit if mean < dead_below[pocket] else 0
            bit <<= 1
        self.tokens, self.unsure, self.saturated, self.dead = tokens, unsure, saturated, dead
        self.dim_arrivals, self._own = dim, own & unsure
        self.always_unsure &= unsure
        if tokens != was:
            self.unsettle()
        if not self.fitted:
            self._sound_scans = self._sound_scans + 1 if count(CELLS & ~saturated) > 4 else 0
            self.fitted = self._sound_scans >= _SCANS_TO_FIT

    def _check_black_pockets(self, arm_powered: bool) -> None:
        if arm_powered or self.unsure & self.unsure - 1:
            self._room.interrupt()
        else:
            open_pockets = POCKETS & ~(self.tokens | self.unsure | self.saturated)
            faulty = self._black & self._room.faulty(self.ambient, self.tokens, open_pockets)
            for pocket in pockets_in(faulty) if faulty else ():
                level = self.levels.empty[pocket]  # One that sees its emitter is only shaded.
                if level < _SEES_ITS_EMITTER or self._mean(pocket) < level * 2 // 3:
                    self.dead |= 1 << pocket

    def _read_supply(self, scan: "Scan", arm_powered: bool) -> None:
        rail, shunt = scan.last[RAIL_CHANNEL], scan.last[SHUNT_CHANNEL]
        wired = rail < _SATURATED and shunt < _SATURATED
        self._rail_scans = min(self._rail_scans + 1, _SCANS_TO_FIT) if wired else 0
        self.arm_fitted = self.arm_fitted or self._rail_scans == _SCANS_TO_FIT
        self.rail_mv = rail * FULL_SCALE_MV // FULL_SCALE * RAIL_DIVIDER if wired else 0
        shunt_mv = shunt * FULL_SCALE_MV // FULL_SCALE if wired else 0
        read_ma = shunt_mv * 1000 // self._shunt_milliohms
        # The first scan with the power off may have begun while it was on.
        self._unpowered_scans = 0 if arm_powered else min(self._unpowered_scans + 1, 2)
        if self._unpowered_scans == 2:
            zero_sum_ma = self._zero_sum_ma or read_ma << 2  # An amplifier's zero is far from 0.
            self._zero_sum_ma = zero_sum_ma + read_ma - (zero_sum_ma >> 2)
        self.current_ma = read_ma - (self._zero_sum_ma >> 2)
        self.least_ma = min(self.least_ma, self.current_ma)
        self.most_ma = max(self.most_ma, self.current_ma)
        working_ma = self._working_ma
        limit_ma = working_ma + _ABOVE_WORKING_MA if working_ma else _STRAIN_MA + self._holding_ma
        if self.current_ma < min(limit_ma, _STRAIN_MA + _MOST_HOLDING_MA):
            self.strained_ms = 0
