"""Looks after a table that visitors walk away from. It never restarts a stopped arm."""

from ..table.geometry import CELLS
from ..table.hardware import GREEN, WHITE
from ..table.lights import ALL_DARK, EVEN, paint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .robot import Robot

_ABANDONED_MS = 90_000
_MISSED_MS = 15_000  # for a token of its own that nobody brings back
_INVITATION = (paint(ALL_DARK, CELLS, GREEN), 0b010_111_010, WHITE, EVEN)
_FOR_EVER_MS = 1 << 28


class Exhibit:
    def __init__(self, robot: "Robot") -> None:
        self._robot, self._referee, self._need = robot, robot.referee, robot.need
        table = robot.table
        self._clock, self._sensors, self._button = table.clock, table.sensors, table.button
        self._seen: object = None
        self._touched_ms = self._screen_woken_ms = 0
        self._deserted = self._inviting = False

    def tick(self) -> None:
        """Call this only while the arm has no power and no job."""
        robot, now_ms = self._robot, self._clock.ticks_ms()
        if (seen := self._signs_of_a_visitor()) != self._seen:
            self._seen, self._touched_ms = seen, now_ms
        quiet_ms = self._clock.ticks_diff(now_ms, self._touched_ms)
        if not robot.interlock.why:
            self._screen_woken_ms = now_ms
        elif robot.voice and self._clock.ticks_diff(now_ms, self._screen_woken_ms) > _ABANDONED_MS:
            # This also keeps the screen from going dark, so the next visitor reads what to do.
            robot.voice.forget_score()
            self._screen_woken_ms = now_ms
        if robot.interlock.why or robot.errand:
            self._deserted = False
        elif self._need.kind == "lost" and quiet_ms > _MISSED_MS:
            self._referee.take_persons_word()
        elif 0 <= quiet_ms < _ABANDONED_MS:
            self._deserted = False
        elif not self._deserted:
            self._start_afresh()
        inviting = self._deserted and not self._need.kind and robot.state() == "your-turn"
        if inviting != self._inviting:
            self._inviting = inviting
            robot.display.overlay(_INVITATION if inviting else None, _FOR_EVER_MS)

    def _signs_of_a_visitor(self) -> object:
        return self._sensors.tokens, self._button.presses, self._referee.game.position

    def _start_afresh(self) -> None:
        robot, game = self._robot, self._referee.game
        robot.player.recall_choice()
        if robot.voice:
            robot.voice.forget_score()
        untouched = not (game.moves or game.robots_turn() or self._sensors.tokens & CELLS)
        if not untouched or game.name != robot.player.game:
            robot.new_game("X")
        robot.gestures.hide_cursor()
        self._seen, self._deserted = self._signs_of_a_visitor(), True
