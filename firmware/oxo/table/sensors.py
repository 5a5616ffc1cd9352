"""What the 14 pockets hold, with the room's light subtracted, and the state of the servo supply."""

from .. import loader
from .geometry import CELLS, POCKETS, POCKETS_MM, RACK, count, pockets_in
from .hardware import (
    FULL_SCALE,
    FULL_SCALE_MV,
    RAIL_CHANNEL,
    RAIL_DIVIDER,
    SHUNT_CHANNEL,
)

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
_FLICKER = 3000  # the most that the two dark readings may differ
# Shares of the way from a pocket's empty level to its level under an O.
_EMPTY_BELOW_PERCENT = 8
_HAND_BELOW_PERCENT = 34
_SEATED_ABOVE_PERCENT = (55, 60, 70)  # the least, until an X has been seen, and the most
_OF_AN_X_PERCENT = 85
_STAYS_SEATED_PERCENT = 3  # lower; or a token that a stop left half lifted would flicker for ever
_OWN_SEATED_ABOVE_PERCENT = 80
# A pocket that has not been measured takes its first reading below this as its empty level.
BRIGHTEST_EMPTY = 5000
_ROUGH_SPAN = 14_000
_SEES_ITS_EMITTER = 200  # an empty pocket that reflects less cannot show that its sensor works
_SCANS_TO_FIT = 3
_RAIL_LOW_MV = 4300
_SUPPLY_MILLIOHMS = 700  # a weak supply and its lead: what they lose under load is no fault
# A stall adds so much to what the servos draw as they hold still. A swing does only briefly.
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
        self.parked_over = RACK  # unsure ever since power-on, so under the parked token and no hand
        self.saturated = 0
        self.dead = 0  # or stuck
        self.signal = [0] * len(POCKETS_MM)
        self.ambient = [0] * len(POCKETS_MM)
        self.rail_mv = 0
        self.current_ma = 0  # above what the shunt reads with the servos off
        self._holding_ma = _MOST_HOLDING_MA
        self._zero_sum_ma = self._unpowered_scans = 0
        self._own_in: int | None = None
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

    def use(self, calibration: "Calibration") -> None:
        self._empty = empty = list(calibration.empty)
        self._measured = [seated > 0 for seated in calibration.seated]
        self._spans = [b - a if b else _ROUGH_SPAN for a, b in zip(empty, calibration.seated)]
        least, percent, most = _SEATED_ABOVE_PERCENT
        if calibration.x_percent:
            percent = min(max(calibration.x_percent * _OF_AN_X_PERCENT // 100, least), most)
        # How far above its empty level each pocket may read and be empty, and must to hold a token.
        self._empty_below = [span * _EMPTY_BELOW_PERCENT // 100 for span in self._spans]
        self._seated_above = [span * percent // 100 for span in self._spans]
        percent -= _STAYS_SEATED_PERCENT
        self._stays_above = [span * percent // 100 for span in self._spans]
        # An empty pocket's signal is lost in one scan's noise, so it is summed over 2 ** shift.
        self._shifts = [5 if 0 < level < 4 * _SEES_ITS_EMITTER else 3 for level in empty]
        self._dead_below = [a // 2 if a >= _SEES_ITS_EMITTER else -FULL_SCALE for a in empty]
        self._black = self._never_empty = 0
        for pocket, measured in enumerate(self._measured):
            self._black |= (measured and empty[pocket] < _SEES_ITS_EMITTER) << pocket
            self._never_empty |= (not measured) << pocket
        self._room: Any = self._black and loader.load("table.room_light").RoomLight()
        self._empty_sums = [level << shift for level, shift in zip(empty, self._shifts)]

    def percent(self, pocket: int) -> int:
        """The pocket's signal, from 0 when it is empty to 100 under an O."""
        return (self.signal[pocket] - self._empty[pocket]) * 100 // (self._spans[pocket] or 1)

    def like_a_hand(self, pockets: int) -> bool:
        """A hand reflects faintly, into several pockets. A token lying askew is brighter."""
        return len([p for p in pockets_in(pockets) if self.percent(p) < _HAND_BELOW_PERCENT]) > 1

    def expect_own_token(self, pocket: int) -> None:
        """One lying askew can be as bright as a dim X, so here that will not do, while it stays."""
        self._own_in = pocket
        self._judge_own_token(pocket)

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
        self.strained_ms += min(gap_ms, _LONGEST_STRAIN_STEP_MS) if self.strained_ms else 1
        self._began_ms = scan.began_ms
        self._hurry = False
        self._read_supply(scan, arm_powered)
        if scan.pocket is None:
            self._read_pockets(scan)
            if self._black:
                self._check_black_pockets(arm_powered)
        else:
            dark = (scan.before[scan.pocket] + scan.after[scan.pocket]) >> 1
            self.signal[scan.pocket] = scan.lit[scan.pocket] - dark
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

    def note_holding_current(self) -> None:
        """For a scan in which the arm has power and stands still."""
        self._holding_ma = min((3 * self._holding_ma + self.current_ma) >> 2, _MOST_HOLDING_MA)

    def servo_power(self) -> bool:
        return self.rail_mv + max(self.current_ma, 0) * _SUPPLY_MILLIOHMS // 1000 >= _RAIL_LOW_MV

    def _scan_is_due(self) -> bool:
        return self._clock.ticks_diff(self._clock.ticks_ms(), self._began_ms) >= _SCAN_PERIOD_MS

    def _read_pockets(self, scan: "Scan") -> None:
        tokens = unsure = saturated = dead = 0
        befores, lits, afters = scan.before, scan.lit, scan.after
        signals, ambients = self.signal, self.ambient
        empty_below, seated_above = self._empty_below, self._seated_above
        empty, sums, shifts = self._empty, self._empty_sums, self._shifts
        dead_below, measured, was = self._dead_below, self._measured, self.tokens
        bit = 1
        for pocket in range(RAIL_CHANNEL):
            before, lit, after = befores[pocket], lits[pocket], afters[pocket]
            ambients[pocket] = ambient = (before + after) >> 1
            signals[pocket] = signal = lit - ambient
            above = signal - empty[pocket]
            if lit > _SATURATED or after > _SATURATED:
                saturated |= bit
            elif not -_FLICKER < before - after < _FLICKER:
                unsure |= bit
            elif self._never_empty & bit and signal < BRIGHTEST_EMPTY:
                self._never_empty ^= bit
                empty[pocket], sums[pocket] = signal, signal << shifts[pocket]
            elif above > (self._stays_above if was & bit else seated_above)[pocket]:
                tokens |= bit
            elif above > empty_below[pocket]:
                unsure |= bit
            else:
                mean = sums[pocket] >> shifts[pocket]
                sums[pocket] += signal - mean
                if not measured[pocket]:
                    empty[pocket] = mean
                elif mean < dead_below[pocket]:
                    dead |= bit
            bit <<= 1
        self.tokens, self.unsure, self.saturated, self.dead = tokens, unsure, saturated, dead
        self.parked_over &= unsure
        if self._own_in is not None:
            self._judge_own_token(self._own_in)
        if self.tokens != was:
            self.unsettle()
        if not self.fitted:
            self._sound_scans = self._sound_scans + 1 if count(CELLS & ~saturated) > 4 else 0
            self.fitted = self._sound_scans >= _SCANS_TO_FIT

    def _check_black_pockets(self, arm_powered: bool) -> None:
        if arm_powered or self.unsure & self.unsure - 1:
            self._room.interrupt()
        else:
            open_pockets = POCKETS & ~(self.tokens | self.unsure | self.saturated)
            self.dead |= self._black & self._room.faulty(self.ambient, self.tokens, open_pockets)

    def _judge_own_token(self, pocket: int) -> None:
        if self.tokens >> pocket & 1 and self.percent(pocket) < _OWN_SEATED_ABOVE_PERCENT:
            self.tokens ^= 1 << pocket
            self.unsure |= 1 << pocket
        else:
            self._own_in = None

    def _read_supply(self, scan: "Scan", arm_powered: bool) -> None:
        rail, shunt = scan.after[RAIL_CHANNEL], scan.after[SHUNT_CHANNEL]
        wired = rail < _SATURATED and shunt < _SATURATED
        self._rail_scans = min(self._rail_scans + 1, _SCANS_TO_FIT) if wired else 0
        self.arm_fitted = self.arm_fitted or self._rail_scans == _SCANS_TO_FIT
        self.rail_mv = rail * FULL_SCALE_MV // FULL_SCALE * RAIL_DIVIDER if wired else 0
        shunt_mv = shunt * FULL_SCALE_MV // FULL_SCALE if wired else 0
        read_ma = shunt_mv * 1000 // self._shunt_milliohms
        # The first scan with the power off may have begun while it was on.
        self._unpowered_scans = 0 if arm_powered else min(self._unpowered_scans + 1, 2)
        if self._unpowered_scans == 2:
            self._zero_sum_ma += read_ma - (self._zero_sum_ma >> 2)
        self.current_ma = read_ma - (self._zero_sum_ma >> 2)
        if self.current_ma < _STRAIN_MA + self._holding_ma:
            self.strained_ms = 0
