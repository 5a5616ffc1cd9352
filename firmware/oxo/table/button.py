"""One button: the instant it goes down, and which gesture that became.

An interrupt counts and times each press, so none is lost or misread while the robot does slow work.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..compat import Clock
    from .hardware import Hardware

DOWN, TAP, HOLD, LONG_HOLD = "down", "tap", "hold", "long hold"
# One of these follows half a second after the last of some presses that came close together.
LONE_TAP = "lone tap"  # It was a single tap, and there was no press in the second before it.
TAPS = "taps"  # They were all taps, and `taps` says how many.
QUIET = "quiet"  # They were anything else.

_BURST_MS = 500
_ALONE_MS = 1000
_BOUNCE_MS = 50
_SHORTEST_TAP_MS = 10  # Anything shorter is noise, which may stop the arm but must not start it.
_HOLD_MS = 800
_MUTE_MS = 2000
_LONG_HOLD_MS = 5000


class Button:
    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        # The interrupt writes these.
        self.presses = 0
        self._closed = False
        # Someone may have been pressing all through the start, so that counts as a contact.
        self._contact_ms = self._pressed_ms = self._earlier_ms = clock.ticks_ms()
        # The tick writes these.
        self.down = False
        self.taps = 0
        self._presses_told = self._presses_spent = self._first_of_burst = 0
        self._in_burst = self._only_taps = self._came_alone = False
        self._muted_ms: int | None = None

    def listen_to(self, hardware: "Hardware") -> None:
        """A press that is already under way began at an unknown time, so it is no gesture."""
        self._is_closed = hardware.button_down
        hardware.watch_button(self._sense)
        self._catch_missed_edge()
        if self._closed:
            self.spend()

    def has_news(self) -> bool:
        """Whether a press has begun that `tick` has yet to tell of."""
        return self.presses != self._presses_told

    def tick(self) -> str | None:
        """DOWN comes for the first contact, to stop the arm. Only the release is debounced."""
        self._catch_missed_edge()
        if self.has_news():
            return self._begin_press()
        if not self._in_burst:
            return None
        now_ms = self._clock.ticks_ms()
        if self._closed:
            if self._is_spent() or self._is_within(self._pressed_ms, now_ms, _LONG_HOLD_MS):
                return None
            self.spend()
            return LONG_HOLD
        if self._is_within(self._contact_ms, now_ms, _BOUNCE_MS if self.down else _BURST_MS):
            return None
        return self._end_press() if self.down else self._end_burst()

    def spend(self) -> None:
        """The presses so far have done their work, and are to become no gesture."""
        self._presses_spent = self.presses

    def mute(self) -> None:
        """Let the next press, if it comes soon, be only a test."""
        self._muted_ms = self._clock.ticks_ms()

    def _sense(self, closed: bool) -> None:
        """Called at each edge. A press so short that it is over already still counts."""
        now_ms = self._clock.ticks_ms()
        is_a_bounce = self.presses and self._is_within(self._contact_ms, now_ms, _BOUNCE_MS)
        if not (self._closed or is_a_bounce):
            self._earlier_ms, self._pressed_ms = self._contact_ms, now_ms
            self.presses += 1
        self._closed, self._contact_ms = closed, now_ms

    def _catch_missed_edge(self) -> None:
        if (closed := self._is_closed()) != self._closed:
            self._sense(closed)

    def _begin_press(self) -> str:
        missed_one = self.down or self.presses > self._presses_told + 1
        if not (self._in_burst and self._is_within(self._earlier_ms, self._pressed_ms, _BURST_MS)):
            self._first_of_burst, self.taps, self._only_taps = self.presses, 0, True
            self._came_alone = not self._is_within(self._earlier_ms, self._pressed_ms, _ALONE_MS)
        muted_ms, self._muted_ms = self._muted_ms, None
        if missed_one or (
            muted_ms is not None and self._is_within(muted_ms, self._pressed_ms, _MUTE_MS)
        ):
            self.spend()
        self._presses_told, self.down, self._in_burst = self.presses, True, True
        return DOWN

    def _end_press(self) -> str | None:
        held_ms = self._clock.ticks_diff(self._contact_ms, self._pressed_ms)
        self.down, self.taps = False, self.taps + 1
        is_a_tap = _SHORTEST_TAP_MS <= held_ms < _HOLD_MS
        self._only_taps = self._only_taps and is_a_tap
        if self._is_spent() or held_ms < _SHORTEST_TAP_MS:
            return None
        return TAP if is_a_tap else HOLD

    def _end_burst(self) -> str:
        self._in_burst = False
        if not self._only_taps or self._presses_spent >= self._first_of_burst:
            return QUIET
        return LONE_TAP if self.taps == 1 and self._came_alone else TAPS

    def _is_spent(self) -> bool:
        return self._presses_spent >= self._presses_told

    def _is_within(self, earlier_ms: int, later_ms: int, span_ms: int) -> bool:
        """After six days the ticks' difference turns negative, and that is a long time too."""
        return 0 <= self._clock.ticks_diff(later_ms, earlier_ms) < span_ms
