"""What the table means for the game: whose turn it is, and what happens next.

After each scan `decide` compares the game with the table and does one thing: it takes in a move,
asks for something, or hands back a job for the arm. It keeps no place in a script, so a hand, a
stop or a power cut needs no path of its own: the next look at the table says what is left to do.
The game goes on only when no cell is unknown.
"""

from ..games import MARK, PLAYING, classic
from ..table.geometry import CELLS, POCKETS, RACK, count, first_in, pockets_in
from .knowledge import ALL_OS
from .table_game import TableGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..table import Table
    from ..table.hardware import Job
    from .arm_work import ArmWork
    from .chosen_player import ChosenPlayer
    from .exercise import Exercise
    from .knowledge import Knowledge
    from .needs import Need
    from .saved_game import SavedGame

_SHOW_RESULT_MS = 3000
_CLEARED_MS = 2000  # This is longer than it takes to notice a dead sensor under the only token.
_BORROWED_MS = 10_000  # The robot's only token may be away so long, unless it is put in the rack.
_HAND_SCANS = 100  # These take about 10 s, and no hand stays over the table for so long.


class Referee:
    def __init__(
        self,
        table: "Table",
        known: "Knowledge",
        player: "ChosenPlayer",
        need: "Need",
        saved: "SavedGame",
        arm_work: "ArmWork",
        announce: "Callable[[str], None]",
    ) -> None:
        self._table, self._clock = table, table.clock
        self._sensors, self._mover = table.sensors, table.mover
        self._known, self._player, self._need = known, player, need
        self._saved, self._arm_work, self._announce = saved, arm_work, announce
        self.game = game = saved.recall() or TableGame("X", player.game)
        if game.name != player.game:  # A visitor to an exhibit chose it, so it was not stored.
            if game.under_way() and game.moves:
                player.take_up(game.name, for_good=False)
            elif not game.next_first:
                game.begin_clearing("X")
        self.has_new_token = False  # One has landed, and has led to neither a move nor a need yet.
        self.is_at_rest = True  # The last look at the table found nothing more for the arm to do.
        self._is_settling = False  # The table can be read, and has yet to lie still for a moment.
        self._move_seen: int | None = None
        self._paired_scans = 0  # in which just two pockets were unsure, since the table was read
        self._in_question = 0  # the cells that are being tested, or asked about
        self._racked_when_asked: int | None = None  # when a person was asked to place an O
        self._ended_ms = self._clock.ticks_ms()

    def see(self, tokens: int) -> None:
        """Call this after every scan."""
        if tokens & ~self._known.present & self._watched():
            self.has_new_token = True
        self._known.see(tokens)

    def is_in_mid_move(self) -> bool:
        """Whether the arm has a token to bring, or to bring back."""
        game = self.game
        if game.next_first is None:
            return self._arm_work.uses_arm() and not (game.placing is None and game.lifted is None)
        return self._arm_work.uses_arm() and bool(self._known.os & CELLS)

    def may_start_arm(self) -> bool:
        """Whether the arm may be given a job, if nobody does anything more."""
        game = self.game
        if not self._arm_work.uses_arm():
            return False
        if self.has_new_token or not self.is_at_rest:
            return True
        if self._need.kind:
            return self._is_settling and self._arm_work.is_awake()
        return game.robots_turn() if game.under_way() else bool(self._known.os & CELLS)

    def forget_game(self) -> None:
        """A robot without sensors has no table on which a stored game could go on."""
        self.game = TableGame("X", self._player.game)

    def new_game(self, first: str) -> None:
        if self._sensors.fitted and (self._sensors.tokens & CELLS or self.game.moves):
            self.begin_clearing(first)
        else:
            self._begin(first)

    def play(self, cell: int) -> None:
        game = self.game
        mark = game.position[MARK]
        game.play(cell)
        self._racked_when_asked = None
        self._arm_work.forget_failures()
        self._announce(f"move {mark} {classic.move_text(cell)} {classic.text(game.position)}")
        if game.result != PLAYING:
            self._ended_ms = self._clock.ticks_ms()
            self._player.count(game.result)
            trio = "-".join(classic.move_text(cell) for cell in pockets_in(game.winning_trio()))
            self._announce(f"over {game.result} {trio or '-'}")
            game.note_lesson(self._player.games_learned(game))
        if game.result != PLAYING or mark == "O":  # An X is saved with its answer, in this tick.
            self._saved.save(game)
        self._teach_learner()

    def unknown_cells(self) -> int:
        """Those that hold the game up. A token that has only just arrived is not yet one."""
        game, known = self.game, self._known
        if not (self._sensors.fitted and game.under_way()):
            return 0
        lifted = 0 if game.lifted is None else 1 << game.lifted
        unknown = self._due_cells() & ~(known.xs | known.os)
        return unknown | self._in_question & known.present | lifted

    def due_marks(self) -> tuple[int, int]:
        """Where X's and O's should lie. A single new token is counted as the next move."""
        game, present = self.game, self._known.present
        (xs, os), added = classic.marks(game.position), present & CELLS & ~game.taken()
        due = self._due_cells()
        xs, os = xs & due, os & due
        if count(added) != 1 or due & ~present or not game.under_way():
            return xs, os
        return (xs, os | added & game.target()) if game.robots_turn() else (xs | added, os)

    def take_persons_word(self) -> None:
        """Do without the lost tokens, or accept those that were asked about."""
        if self._need.kind == "lost":
            self._arm_work.do_without_missing_os()
        elif self._need.kind == "confirm":
            (xs, os), asked = self.due_marks(), self._need.pockets
            self._known.learn(xs & asked, (os | RACK) & asked)

    def decide(self, exercise: "Exercise | None") -> "Job | None":
        """An exercise takes the place of the tidying between two games."""
        self._teach_learner(after_a_restart=True)
        asked_before = self._need.kind
        job = self._next_job(exercise)
        # This is done out here because a Pico allows only about 30 nested calls, a player's too.
        if (cell := self._move_seen) is not None:
            self._move_seen = None
            self._take_move(cell)
            job = self._next_job(exercise)
        if job:
            self.is_at_rest = False
        elif self._need.kind and (self._need.kind != asked_before or self._sensors.steady()):
            self._come_to_rest()
        return job

    def _next_job(self, exercise: "Exercise | None") -> "Job | None":
        game = self.game
        if not self._sensors.fitted:
            if game.under_way() and game.robots_turn():
                self.play(self._choose())
            return None
        if not self._table_can_be_read():
            return None
        self._paired_scans = 0
        self._table.arm.rest()  # Deciding takes longer than a powered arm may be left unguarded.
        self._arm_work.take_stock(game)
        seen, self._in_question = self._sensors.tokens & CELLS, 0
        if game.lifted is not None and seen >> game.lifted & 1 and game.under_way():
            self._arm_work.put_back(game.lifted)  # It stayed there, so nothing is owed.
        is_busy = game.lifted is not None or self._known.xs & ~game.taken() & CELLS
        if job := self._arm_work.find_aim(bool(is_busy) and game.under_way(), self.due_marks()[0]):
            return job
        if game.next_first is not None:
            return exercise.next_job() if exercise else self._clear_table(seen, game.next_first)
        if game.result != PLAYING:
            return self._show_result(seen)
        if game.lifted is not None:
            return self._arm_work.put_back(game.lifted)
        if self._due_cells() & ~seen:
            return self._miss_tokens(seen)
        return self._judge(seen & ~game.taken())

    def _come_to_rest(self) -> None:
        self.is_at_rest, self.has_new_token = True, False

    def _teach_learner(self, after_a_restart: bool = False) -> None:
        """The game is stored first, with the learner's count of games, and then the learner.

        So after a power cut between the two, that count tells whether it has had its lesson.
        """
        game, games_before = self.game, self.game.games_before_lesson
        if games_before is not None:
            game.note_lesson(None)
            is_due = not after_a_restart or self._player.games_learned(game) == games_before
            if is_due and (lesson := self._player.learn(game)):
                self._announce("learned " + lesson)

    def _begin(self, first: str) -> None:
        self.game, self._racked_when_asked = TableGame(first, self._player.game), None
        self._arm_work.note_new_game()
        self._saved.save(self.game)
        self._announce("new " + ("human" if first == "X" else "robot"))

    def _due_cells(self) -> int:
        return self.game.due_cells(self._known.present)

    def _watched(self) -> int:
        return POCKETS if self._arm_work.is_awake() else CELLS

    def _table_can_be_read(self) -> bool:
        """Whether every pocket that matters is clearly full or empty, and hands have left."""
        sensors, watched = self._sensors, self._watched()
        unsure = self._mover.intrusions() if watched == POCKETS else sensors.unsure & CELLS
        if sensors.saturated & watched:
            self._need.ask("saturated", sensors.saturated & watched)
        elif sensors.dead & watched:
            self._need.ask("dead-sensor", sensors.dead & watched)
        elif unsure & sensors.drifted():
            self._need.ask("drifted", unsure)
        elif unsure:
            self._paired_scans += count(unsure) == 2
            if self._is_own_token(unsure):
                unsure = 1 << max(pockets_in(unsure), key=sensors.percent)
            self._need.ask("hand" if sensors.like_a_hand(unsure) else "unseated", unsure)
        else:
            self._is_settling = not sensors.steady()
            return not self._is_settling
        self._is_settling = False
        sensors.unsettle()
        return False

    def _is_own_token(self, unsure: int) -> bool:
        """Its token over one pocket, and dust in another, read as a hand that never leaves.

        Only a person can tell that from a real hand, so the arm still waits.
        """
        may_hang_anywhere = self._mover.holding is not False and self._mover.over is None
        has_stayed = count(unsure) == 2 and self._paired_scans > _HAND_SCANS
        return has_stayed and may_hang_anywhere and self._arm_work.is_awake()

    def _miss_tokens(self, seen: int) -> "Job | None":
        missing, added = self._due_cells() & ~seen, seen & ~self.game.taken()
        if seen and self._mover.may_hide_a_cell() and self._arm_work.is_awake():
            return self._arm_work.park()  # No token can be put back under one that hangs there.
        if added:
            self._need.ask("moved", added, missing)
        elif seen or not self._table_was_cleared(missing):
            self._need.ask("removed", missing)
        else:
            self._need.clear()
            self._begin(self._player.first_mark())
        return None

    def _table_was_cleared(self, missing: int) -> bool:
        racked = self._racked() + bool(self._known.head) == ALL_OS
        borrowed = missing & self.game.robots_cells() and not racked
        return count(missing) > 1 or self._sensors.steady(_BORROWED_MS if borrowed else _CLEARED_MS)

    def _judge(self, added: int) -> "Job | None":
        """Every token of the game lies where it should. Take in a new one, or get on."""
        game, known, arm_work = self.game, self._known, self._arm_work
        if game.robots_turn() and game.placing is None:
            self._choose()
            self._saved.save(game)
        xs, os = self.due_marks()
        if known.unknown() & CELLS == added and self._may_presume():
            known.learn(xs, os)
        if game.robots_turn() and (early := added & (known.xs | ~game.target())):
            self._need.ask("out-of-turn", early)
        elif count(added) > 1:
            self._need.ask("doubled", added)
        elif known.unknown() & CELLS:
            return self._identify_tokens(os)
        elif wrong := known.xs & os | known.os & xs:
            self._in_question = wrong
            return arm_work.park_and_ask("swapped", wrong)
        elif added and game.leaving & known.present:
            return arm_work.take_off()
        elif added:
            self._move_seen = first_in(added)
        elif game.robots_turn():
            return self._robots_turn()
        elif job := arm_work.get_ready():
            return job
        else:
            self._come_to_rest()
        return None

    def _may_presume(self) -> bool:
        """Whether a single new token may be taken for the next move, with no test by the magnet."""
        has_rack, asked = self._arm_work.has_rack(), self._racked_when_asked
        if not self.game.robots_turn():
            return not has_rack
        return asked is not None and (not has_rack or self._racked() < asked)

    def _racked(self) -> int:
        return count(self._sensors.tokens & RACK)

    def _identify_tokens(self, likely_os: int) -> "Job | None":
        unknown = self._known.unknown()
        self._in_question = unknown & CELLS
        if self._arm_work.uses_arm():
            return self._arm_work.test(POCKETS, likely_os)
        self._need.ask("confirm", unknown if self._arm_work.has_rack() else unknown & CELLS)
        return None

    def _take_move(self, cell: int) -> None:
        self._need.clear()
        if not self.game.robots_turn():
            self._table.learn_x_level(cell)
        self.play(cell)

    def _robots_turn(self) -> "Job | None":
        if self._arm_work.uses_arm():
            return self._arm_work.make_move()
        if self.game.leaving & self._known.present:
            return self._arm_work.take_off()
        self._racked_when_asked = max(self._racked_when_asked or 0, self._racked())
        self._need.ask("place", self.game.target())
        return None

    def _show_result(self, seen: int) -> "Job | None":
        shown_ms = self._clock.ticks_diff(self._clock.ticks_ms(), self._ended_ms)
        if seen != self.game.taken() or not 0 <= shown_ms < _SHOW_RESULT_MS:
            self.begin_clearing(self._player.first_mark())
        else:
            self._come_to_rest()
        return None

    def begin_clearing(self, next_first: str) -> None:
        self.game.begin_clearing(next_first)
        self._saved.save(self.game)

    def _clear_table(self, seen: int, next_first: str) -> "Job | None":
        if seen:
            return self._arm_work.tidy()
        self._need.clear()
        self._begin(next_first)
        return None

    def _choose(self) -> int:
        cell, reason = self._player.choose(self.game.position)
        self.game.plan(cell, reason, self._player.name)
        self._announce(f"choice {classic.move_text(cell)} {reason}")
        return cell
