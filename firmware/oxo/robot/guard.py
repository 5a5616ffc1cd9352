"""Watches the arm for a stall, the loss of its supply, hands, and work that leads nowhere."""

from ..table.geometry import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..table import Table
    from .errand import Errand

# What the guard can find, in the words that a calibration gives for its failure.
STALLED = "the arm was blocked, or a tight lead held it back"
NO_POWER = "the servos lost their power"
DISTURBED = "something came over the table"
NO_PROGRESS = "the arm worked for too long"

_STALL_MS = 400  # This is longer than any surge of a servo that starts to move.
# Of power. It takes about 30 s to start, test every O and make a move; or to find a slipped horn.
_LONGEST_TASK_MS, _LATEST_JOB_MS = 58_000, 53_000
_LONGEST_GAP_MS = 1000  # Between two scans that are further apart, the arm has been resting.


class Guard:
    def __init__(self, table: "Table") -> None:
        self._sensors, self._arm, self._mover = table.sensors, table.arm, table.mover
        self._clock = table.clock
        self._tokens_before_job = self._worked_ms = self._checked_ms = 0

    def note_tokens(self) -> None:
        """Call this as a job is chosen. Until it ends, only the arm may move a token."""
        self._tokens_before_job = self._sensors.tokens

    def has_time_for_a_job(self) -> bool:
        """If not, it is better to end now than in mid-move."""
        return self._worked_ms < _LATEST_JOB_MS

    def note_progress(self) -> None:
        """The arm has completed its task, or the robot has asked a person for something."""
        self._worked_ms = 0

    def find_trouble(self, errand: "Errand | None") -> str | None:
        """Call this after each scan in which the arm has power or a job."""
        sensors, arm = self._sensors, self._arm
        now_ms = self._clock.ticks_ms()
        gap_ms, self._checked_ms = self._clock.ticks_diff(now_ms, self._checked_ms), now_ms
        if arm.powered:
            # A single creeping pulse makes a surge, and so does one that a scan has delayed past
            # its frame. Either is over by the next tick, so look again then.
            if arm.moving and sensors.strained_ms:
                sensors.hurry()
            if sensors.strained_ms >= _STALL_MS:
                return STALLED
            if not errand and 0 < gap_ms < _LONGEST_GAP_MS:
                self._worked_ms += gap_ms
            if self._worked_ms > _LONGEST_TASK_MS:
                return NO_PROGRESS
            if not arm.moving:
                sensors.note_holding_current()
                return None
            if not sensors.servo_power():
                return NO_POWER
        elif errand and not arm.moving:  # It may be waiting for a person's hands.
            return None
        return DISTURBED if not self._mover.retreating and self._table_disturbed(errand) else None

    def _table_disturbed(self, errand: "Errand | None") -> bool:
        """A hand over full pockets is invisible, but what it does to them is not."""
        sensors, mover = self._sensors, self._mover
        if errand:
            return errand.heeds_hands and count(sensors.unsure) > 1
        worked_on = 0 if mover.over is None else 1 << mover.over
        changed = (sensors.tokens ^ self._tokens_before_job) & ~worked_on
        return bool(changed or sensors.dead or sensors.saturated or mover.intrusions())
