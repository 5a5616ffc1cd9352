"""Picks, carries and drops tokens, and believes only what the sensors show afterwards.

The sensors cannot see the black head, but they see a token that it holds over an empty pocket.
Any job here may be abandoned at any tick: `over` and `holding` never claim more than is known.
"""

from .calibration import CARRY, DOWN, HIGH, UP
from .geometry import POCKETS_MM, RACK, first_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from .arm import Arm
    from .hardware import Job
    from .sensors import Sensors

_DROP_TRIES = 3
_NEAR_HEAD_MM = 60  # a token's rim, a sensor's field of view, and the servos' lag at full speed


class Mover:
    def __init__(self, arm: "Arm", sensors: "Sensors") -> None:
        self._arm = arm
        self._sensors = sensors
        self.over: int | None = None
        self.holding: bool | None = None  # None: unknown
        self.retreating = False

    def forget(self) -> None:
        self.over = self.holding = None

    def doubt_grip(self) -> None:
        """A token that was being carried between two pockets may have fallen on the way."""
        if self.holding and self.over is None:
            self.holding = None

    def may_hide_a_cell(self) -> bool:
        return self.holding is not False and not self.over_rack()

    def still_parked(self) -> int:
        """The pocket over which its token has hung since power-on, as a mask."""
        pockets = self._sensors.parked_over
        return 0 if self._arm.located or pockets & pockets - 1 else pockets

    def free_rack(self) -> int:
        return RACK & ~self._sensors.tokens

    def intrusions(self) -> int:
        """The unsure pockets that a token held by the head does not account for."""
        unsure = self._sensors.unsure
        if not unsure or self.holding is False:
            return unsure
        if not self._arm.located:
            return unsure if unsure & unsure - 1 else 0
        if self.over is not None:
            return unsure & ~(1 << self.over)
        if unsure & unsure - 1:
            return unsure
        (head_x, head_y), (x, y) = self._arm.head_mm(), POCKETS_MM[first_in(unsure)]
        return 0 if (head_x - x) ** 2 + (head_y - y) ** 2 < _NEAR_HEAD_MM**2 else unsure

    def check_grip(self) -> None:
        """Notice if the token that was held over a pocket has gone."""
        if self.holding and self.over is not None:
            self._judge_grip(self.over, None)

    def retreat(self) -> "Job":
        """Straight up, after a halt. Left in a pocket, the plunger would jerk against its token."""
        if self._arm.located and self._arm.is_low():
            self.retreating = True
            try:
                yield from self._arm.lift(CARRY)
            finally:
                self.retreating = False

    def show_head(self, pocket: int) -> "Job":
        """An empty pocket sees whether it holds a token. Over a full one it is taken to be bare."""
        yield from self._visit(pocket)
        self._judge_grip(pocket, False)

    def pick(self, pocket: int) -> "Job":
        yield from self._visit(pocket)
        self.holding = None
        yield from self._arm.lift(DOWN)
        yield from self._arm.lift(CARRY)
        yield from self._look()
        self._judge_grip(pocket, False)

    def drop(self, pocket: int) -> "Generator[None, None, bool | None]":
        """Say if it seated at once. None if no token is seen over the pocket, to be let go of."""
        yield from self._visit(pocket)
        self._judge_grip(pocket, None)
        if not self.holding:
            return None
        self.holding = None
        for attempt in range(_DROP_TRIES):
            if attempt:  # press a jammed token home, or loosen one that clings to the magnet
                yield from self._arm.lift(DOWN)
            yield from self._arm.lift(UP)
            yield from self._look()
            self._sensors.expect_own_token(pocket)
            if not self._sensors.unsure >> pocket & 1:
                break
        self.holding = False
        return not attempt and bool(self._sensors.tokens >> pocket & 1)

    def over_rack(self) -> int:
        """The pocket of the rack that the head is over, as a mask."""
        return 0 if self.over is None else RACK & 1 << self.over

    def _visit(self, pocket: int) -> "Job":
        aim_deg = self._arm.calibration.aim_deg(pocket)
        if self._arm.located:
            yield from self._arm.lift({False: UP, True: CARRY, None: HIGH}[self.holding])
            self.over = None
            yield from self._arm.swing(aim_deg)
        else:
            if parked := self.still_parked():
                self._arm.presume_at(self._arm.calibration.aim_deg(first_in(parked)))
            yield from self._arm.creep_to(aim_deg, HIGH)
        yield from self._look()  # a slow scan may still show the token on its way
        self.over = pocket

    def _look(self) -> "Job":
        yield from self._sensors.look()
        while self._sensors.strained_ms:  # a straining arm may not have arrived
            yield from self._sensors.look()

    def _judge_grip(self, pocket: int, if_seated: bool | None) -> None:
        """A seated token hides from the sensor whatever is above it."""
        if (self._sensors.saturated | self._sensors.dead) >> pocket & 1:
            self.holding = None
        elif self._sensors.tokens >> pocket & 1:
            self.holding = if_seated
        else:
            self.holding = bool(self._sensors.unsure >> pocket & 1)
