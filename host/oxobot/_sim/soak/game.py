"""One table of a soak: a robot is switched on, and its games follow one another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from oxo.robot.needs import STOPS

from ..._errors import OxobotError
from ..._firmware import Firmware
from ..._robot.requests import Requests
from ..parts.drift import DAYS
from ..parts.ranges import Pins
from ..port import LockstepPort
from .days import Days
from .eyes import Eyes
from .fairness import EMPTY
from .judge import Judge
from .mischief import MISCHIEF, make_mischief
from .needs import NeedJudge
from .person import Person
from .reflexes import Reflexes
from .stops import StopJudge

if TYPE_CHECKING:
    from oxo.config import Config

GAMES_PER_TABLE = 20
_LONGEST_GAME_S = 900
_LONGEST_EVENING_S = 10  # for the arm to park after the last game of a day
_ANSWER_S = 0.3  # Someone who has tapped for the robot to begin does not begin as well.
_LONGEST_STALL_S = 1.0
_MISCHIEF_WITHIN_S = 25  # about as long as a game, and the start of the tidying


@dataclass(frozen=True)
class Setup:
    faults: bool
    firmware: Firmware
    pins: Pins | None = None
    physics: bool = False
    config: "Config | None" = None
    game: str = "classic"
    mischief: Sequence[str] = MISCHIEF
    drift: bool = False


@dataclass
class Outcome:
    seed: int
    first_seed: int  # of the games since the robot was switched on
    finished: bool = False
    trouble: str = ""
    faults: list[str] = field(default_factory=list)
    silent_errors: list[str] = field(default_factory=list)
    collisions: list[str] = field(default_factory=list)
    lapses: list[str] = field(default_factory=list)
    false_needs: list[str] = field(default_factory=list)
    lost_arm: bool = False
    had_unplugged_servo: bool = False
    table_was_mended: bool = False  # before this game, as a refused calibration advised
    placements: int = 0
    first_tries: int = 0
    move_seconds: list[float] = field(default_factory=list)
    longest_stall_s: float = 0
    robot_s: float = 0

    def failures(self) -> list[str]:
        failures = [*self.silent_errors, *self.collisions, *self.lapses, *self.false_needs]
        if self.longest_stall_s > _LONGEST_STALL_S:
            failures.append(f"a servo stalled for {self.longest_stall_s:.1f} s")
        return failures if self.finished else [*failures, f"unfinished: {self.trouble}"]


def play_at_table(setup: Setup, seeds: range) -> Iterator[Outcome]:
    """After a game that fails, the table is set up anew."""
    sitting = None
    for seed in seeds:
        outcome = Outcome(seed, sitting.first_seed if sitting else seed)
        try:
            sitting = sitting or Sitting(setup, seed)
            sitting.play(outcome)
        except OxobotError as error:
            outcome.trouble = str(error)
        sitting = None if outcome.failures() else sitting
        yield outcome


class Sitting:
    def __init__(self, setup: Setup, first_seed: int) -> None:
        table_seed, self.first_seed, self._setup = first_seed // GAMES_PER_TABLE, first_seed, setup
        self._days = Days(setup, table_seed)
        self._sit_down()
        if setup.game != "classic":
            Requests(LockstepPort(self._sim).robot()).choose_game(setup.game)

    def _sit_down(self) -> None:
        self._sim = self._days.sim
        self._eyes = Eyes(self._sim.table)
        self._stops = StopJudge(self._sim.table)
        self._person = Person(self._sim, self._eyes, self._setup.game)

    def _end_the_day(self, seed: int) -> None:
        """If the table is in a muddle, the night waits until after the next game."""
        day, days = seed % GAMES_PER_TABLE * DAYS // GAMES_PER_TABLE, self._days
        if day == days.day:
            return
        self._sim.on_step = self._eyes.watch
        for _ in range(_LONGEST_EVENING_S):
            self._person.wait(1)
            if self._person.is_invited() and days.can_be_put_away():
                arm_given_up = self._person.arm_given_up
                days.pass_night(day)
                self._sit_down()
                self._person.arm_given_up = arm_given_up
                return
            if self._sim.table.tokens.board() != EMPTY or "g" not in self._eyes.frame:
                return

    def play(self, outcome: Outcome) -> None:
        if self._setup.drift:
            self._end_the_day(outcome.seed)
        table, record, rng = self._sim.table, self._sim.table.record, Random(f"soak {outcome.seed}")
        eyes, stops, person = self._eyes, self._stops, self._person
        judge, reflexes = Judge(table, eyes, self._setup.game), Reflexes(table)
        needs = NeedJudge(self._sim, stops.note_progress)
        began_s, collisions, record.longest_stall_s = table.time_s, len(record.collisions), 0
        outcome.table_was_mended = self._days.was_mended and outcome.seed == self.first_seed

        def watch() -> None:
            eyes.watch()
            judge.watch()
            reflexes.watch()
            needs.watch()
            if person.calibrates:
                stops.note_errand()
            stops.watch()

        self._sim.on_step = watch
        try:
            self._play(judge, needs, rng, outcome)
        finally:
            outcome.silent_errors, outcome.false_needs = judge.silent_errors, needs.false_needs
            outcome.lapses = reflexes.lapses + stops.lapses
            outcome.placements, outcome.first_tries = judge.placements, judge.first_tries
            outcome.move_seconds, outcome.robot_s = judge.move_seconds, table.time_s - began_s
            outcome.collisions = record.collisions[collisions:]
            outcome.longest_stall_s = record.longest_stall_s

    def _play(self, judge: Judge, needs: NeedJudge, rng: Random, outcome: Outcome) -> None:
        sim, table, person = self._sim, self._sim.table, self._person
        # Binomial, with a mean of two.
        count = sum(rng.random() < 0.25 for _ in range(8)) * self._setup.faults
        mischief = [
            (table.time_s + rng.uniform(0, _MISCHIEF_WITHIN_S), rng.choice(self._setup.mischief))
            for _ in range(count)
        ]
        # A hold chooses the next level, so that games end in every way. A tap lets the robot start.
        presses_s = [seconds for seconds in (1.2, 0.15) if rng.random() < 0.5]
        deadline_s = table.time_s + _LONGEST_GAME_S
        while table.time_s < deadline_s and not judge.silent_errors:
            person.wait(rng.uniform(0.1, 0.7))
            if judge.next_game_begun:
                outcome.finished = True
                return
            sim.send(b"status\n")  # a laptop is plugged in, for the cable's faults to work on
            for due_s, name in [each for each in mischief if each[0] < table.time_s]:
                needs.has_mishap = True
                if make_mischief(name, sim, person, rng):
                    mischief.remove((due_s, name))
                    outcome.faults.append(name)
            outcome.had_unplugged_servo |= not all(servo.wired for servo in table.servos)
            if not person.is_invited():
                if needs.latest in STOPS and self._eyes.read_card():
                    self._stops.note_seen_stopped()
                asked = person.heed_the_lights()
                outcome.lost_arm |= asked == "place"
                outcome.trouble = f"the lights show {self._eyes.frame} {asked}".strip()
            elif presses_s and table.tokens.board() == EMPTY:
                person.do(sim.hand.press, presses_s.pop(0))
                person.wait(_ANSWER_S)
            elif not judge.game_over:
                person.play(rng)
                judge.person_moved_s = sim.hand.left_s
        if judge.silent_errors:
            outcome.trouble = "the judge stopped it"
