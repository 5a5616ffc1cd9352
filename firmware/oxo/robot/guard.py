"""Watches a powered arm for a stall, for the loss of its supply, and for hands."""

from ..table.geometry import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..table import Table
    from .errand import Errand

# What the guard can find, in the words that a calibration gives for its failure.
STALLED = "the arm was blocked, or a band or a lead holds it back"
NO_POWER = "the servos lost their power"
DISTURBED = "something came over the table"

_STALL_MS = 400  # This is longer than any surge of a servo that starts to move.


class Guard:
    def __init__(self, table: "Table") -> None:
        self._sensors, self._arm, self._mover = table.sensors, table.arm, table.mover
        self._tokens_before_job = 0

    def note_tokens(self) -> None:
        """Call this as a job is chosen. Until it ends, only the arm may move a token."""
        self._tokens_before_job = self._sensors.tokens

    def find_trouble(self, errand: "Errand | None") -> str | None:
        """Call this after each scan in which the arm has power."""
        sensors, arm = self._sensors, self._arm
        # The surge from a single creeping pulse is over by the next tick, so look again then.
        if arm.creeping and sensors.strained_ms:
            sensors.hurry()
        if sensors.strained_ms >= _STALL_MS:
            return STALLED
        if not arm.moving:
            sensors.note_holding_current()
        elif not sensors.servo_power():
            return NO_POWER
        elif not self._mover.retreating and self._table_disturbed(errand):
            return DISTURBED
        return None

    def _table_disturbed(self, errand: "Errand | None") -> bool:
        """A hand over full pockets is invisible, but what it does to them is not."""
        sensors, mover = self._sensors, self._mover
        if errand:
            return errand.heeds_hands and count(sensors.unsure) > 1
        worked_on = 0 if mover.over is None else 1 << mover.over
        changed = (sensors.tokens ^ self._tokens_before_job) & ~worked_on
        return bool(changed or sensors.dead or sensors.saturated or mover.intrusions())
