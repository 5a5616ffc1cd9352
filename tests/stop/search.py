"""A state machine that does anything to a robot, while the stop's rules are judged at its pins."""

import re
from contextlib import contextmanager, suppress
from unittest import mock

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from oxo.robot.needs import KINDS
from oxo.store import BACKED_UP
from oxo.table.geometry import POCKET_NAMES
from oxo.table.hardware import SERVO_NAMES
from oxobot import LinkError, OxobotError, RequestError
from oxobot._firmware import FirmwareCrash
from oxobot._robot import records
from oxobot._robot.requests import Requests
from oxobot._sim import controls
from oxobot._sim.faults import FAULTS, SENSOR_FAULTS, SERVO_FAULTS
from oxobot._sim.processors.source import Flash
from oxobot._sim.soak.stops import StopJudge
from tests.config.builds import built
from tests.rig import Rig, altered_firmware, calibration_of

# A user's hook and player, which take their time, and crash if they find the servos' pin high.
_HOOK = """
import time
from machine import Pin


def on_event(kind, text):
    assert not Pin(5).value(), "a hook was called while the servos had power"
    time.sleep(2 * (kind in SLOW_FOR))


SLOW_FOR = []
"""
_SLOW_PLAYER = """
        for _ in range(30):
            assert not __import__("machine").Pin(5).value(), "a player ran with the power on"
            poll()
        self._game.check_playing(position)"""
_TABLES = 4
_GAME_STATES = ("your-turn", "robots-turn", "over", "clearing", "checking", "stopped")
_SPARE_PINS = (18, 19, 22, 6, 7, 8, 9, 0, 1)
# For the capitals in the usage of a request or a control. One that is not here gets any of them.
_WORDS = {
    "POCKET FROM TO OTHER": POCKET_NAMES,
    "CELL TIMES DEPTH NUMBER OFFSET": list("0123456789"),
    "SECONDS": ["0.02", "0.15", "0.7", "1.2", "6"],
    "POSITION": ["X........"],
    "NAME PLAYER": ["random", "lookahead", "menace"],
    "MICROSECONDS": ["40", "-200"],
    "RECORD RECORD...": BACKED_UP,
    "KIND": list(KINDS),
    "COLOURS": ["rrrrrrrrr"],
    "game=": ["game=classic", "game=vanishing"],
    "player=": ["player=random"],
}
_BY_NAME = {name: words for names, words in _WORDS.items() for name in names.split()}
_ANY_WORD = [word for words in _WORDS.values() for word in words]
# Mostly near the spans that the rules name, but of any length.
_SECONDS = st.one_of(st.floats(0, 0.3), st.floats(0.3, 1.5), st.floats(1.5, 15), st.floats(15, 150))
_SHORT_SECONDS = st.floats(0, 1.3)


def firmware_to_search(folder, *changes):
    slow_player = "players/random.py", "\n        self._game.check_playing(position)", _SLOW_PLAYER
    firmware = altered_firmware(folder, slow_player, *changes)
    (firmware.package / "hooks.py").write_text(_HOOK)
    return firmware


def _lines_of(usage):
    """Any line that fits a usage such as `jog shoulder|elbow MICROSECONDS`."""

    def words(part):
        names = part.strip("[]").split("|")
        plain = [name for name in names if re.fullmatch("[-a-z]+", name)]
        others = [_BY_NAME.get(n, [""] if "=" in n else _ANY_WORD) for n in names if n not in plain]
        pools = [st.sampled_from(pool) for pool in (*others, plain) if pool]
        return st.one_of(*pools, *[st.just("")] * ("[" in part))

    return st.tuples(*map(words, usage.split())).map(lambda line: " ".join(filter(None, line)))


def _any_of(usages):
    return st.one_of([_lines_of(usage) for usage in usages.split(" | ")])


def _faults():
    parts = {
        **dict.fromkeys(SENSOR_FAULTS, POCKET_NAMES),
        **dict.fromkeys(SERVO_FAULTS, SERVO_NAMES),
    }
    return st.one_of([st.sampled_from([f"{n} {p}" for p in parts.get(n, [""])]) for n in FAULTS])


def search(firmware, first_seed, examples, steps=40, tally=None):
    """Raises AssertionError, or the firmware's crash, at the first violation."""
    sample = Rig(firmware=firmware, calibrated=False)
    requests, hand = _any_of(sample.ask("help")), _any_of(sample.hand("help"))
    tally = {} if tally is None else tally

    class Anything(RuleBasedStateMachine):
        rig = None

        @initialize(table=st.integers(0, _TABLES - 1), exhibit=st.booleans(), awake=st.booleans())
        def switch_on(self, table, exhibit, awake):
            flash, self.play = Flash({"calibration": calibration_of(table)}), {"exhibit": exhibit}
            self.rig = Rig(seed=table, firmware=firmware, files=flash, config=built(play=self.play))
            self.table, self.sim = self.rig.table, self.rig.sim
            self.judge, self.ask = StopJudge(self.table), Requests(self.rig.robot)
            self.sim.on_step = self._watch
            self.pins, self.spare_pins = {}, list(_SPARE_PINS)
            self.on_errand, self.slow_for, self.heard = False, [], []
            if awake:
                self.rig.ready()

        @rule(seconds=_SECONDS)
        def wait(self, seconds):
            for _ in range(int(seconds // 5)):
                self.rig.wait(5)
                self._ask_its_state()
            self.rig.wait(seconds % 5)

        @rule(cell=st.integers(1, 9), seconds=_SECONDS)
        def set_it_moving(self, cell, seconds):
            self._control(f"put {cell}")
            self._until(lambda: self.table.servos_switched_on)
            self.rig.wait(min(seconds, 4))

        @rule(gaps=st.lists(_SHORT_SECONDS, min_size=1, max_size=6), held=st.floats(0.02, 0.9))
        def hammer(self, gaps, held):
            """By the table's clock, so that it goes on whatever the robot is doing."""
            self._until(lambda: not self.sim.hand.busy, 10)
            at_s = 0
            for gap_s in gaps:
                self.table.after(at_s, lambda: setattr(self.table, "button_down", True))
                self.table.after(at_s + held, lambda: setattr(self.table, "button_down", False))
                at_s += held + 0.08 + gap_s
            self.rig.wait(at_s)

        @rule()
        def tap_once(self):
            self._until(lambda: not self.sim.hand.busy, 10)
            self.rig.wait(1.1)
            self._control("press")
            self.rig.wait(0.8)

        @rule(control=hand, seconds=_SHORT_SECONDS)
        def use_the_hand(self, control, seconds):
            self._control(control)
            self.rig.wait(seconds)

        @rule(fault=_faults())
        def break_something(self, fault):
            self._control(f"fault {fault}")

        @rule(control=st.sampled_from(["mend", "gather", "leave", "clear", "power-cut"]))
        def do_something_usual(self, control):
            self._control(control)

        @rule(
            kinds=st.lists(st.sampled_from(["move", "choice", "need", "new", "over"]), max_size=2)
        )
        def slow_the_hook_down(self, kinds):
            self.slow_for = kinds

        @rule(line=requests)
        def send(self, line):
            self._request(line)

        @rule(
            line=st.sampled_from(["stop", "servos test", "calibrate", "new robot", "player random"])
        )
        def send_something_usual(self, line):
            self._request(line)

        @rule(brightness=st.sampled_from([50, 100]), new_pins=st.booleans())
        def store_a_config(self, brightness, new_pins):
            pins = {"pixels": self.spare_pins.pop()} if new_pins and self.spare_pins else self.pins
            config = built(pins=pins, lights={"brightness": brightness}, play=self.play)
            asked_s = self.table.time_s
            with self._once_it_rests():
                self.ask.store_config(config)
                if pins != self.pins:
                    self.judge.note_new_pins(asked_s)
                self.pins = pins

        @rule()
        def back_up_and_restore(self):
            with self._once_it_rests():
                records.send(self.rig.robot, records.fetch(self.rig.robot)[0])

        @invariant()
        def the_rules_hold(self):
            self._ask_its_state()
            assert not self.judge.lapses, self.judge.lapses

        def teardown(self):
            if not self.rig:
                return
            # Left alone, the arm comes to rest, and does not go round in circles between needs.
            self.wait(130)
            powered_s = self.table.record.powered_s
            self.wait(15)
            assert self.on_errand or self.table.record.powered_s == powered_s, (
                f"it never rests: {self.heard[-12:]}"
            )
            assert not self.judge.lapses, self.judge.lapses
            tally["runs"] = tally.get("runs", 0) + 1
            tally["robot_s"] = tally.get("robot_s", 0) + self.table.time_s
            tally["powered_s"] = tally.get("powered_s", 0) + powered_s

        def _watch(self):
            self.sim.processor._loop.step.__globals__["hooks"].SLOW_FOR = self.slow_for
            if self.on_errand:
                self.judge.note_errand()
            self.judge.watch()

        def _until(self, condition, seconds=3):
            end_s = self.table.time_s + seconds
            while not condition() and self.table.time_s < end_s:
                self.rig.wait(0.001)

        def _control(self, control):
            if control.startswith(("press", "tap")):
                self._until(lambda: not self.sim.hand.busy, 10)
            if not self.sim.hand.busy or control.startswith(("fault", "mend", "power-cut")):
                with suppress(RequestError):
                    controls.begin(self.sim, control)

        def _request(self, line):
            if self.sim.faults.unplugged:
                return
            if line == "resume":  # It may be done even if its reply is lost.
                self.judge.note_resume()
            self.on_errand |= line.startswith(("servos", "calibrate", "jog"))
            asked_s = self.table.time_s
            with suppress(RequestError, LinkError):
                self.rig.robot.request(line, timeout=20)
                if line == "stop":
                    self.judge.note_stop("the request", asked_s)

        @contextmanager
        def _once_it_rests(self):
            """For many requests in a row, which a robot may refuse while its arm is at work."""
            self.sim.faults.mend_cable()
            self._until(lambda: not self.table.servos_switched_on, 30)
            with mock.patch("time.sleep", self.rig.wait):
                try:
                    yield
                except FirmwareCrash:
                    raise
                except OxobotError:
                    pass

        def _ask_its_state(self):
            if self.sim.faults.unplugged or self.sim.faults.noisy:
                self.on_errand = True  # for all that can be told
                return
            state = self.rig.robot.request("status", timeout=20).split()[0].partition("=")[2]
            self.on_errand = state not in _GAME_STATES
            if state == "stopped":
                self.judge.note_seen_stopped()
            for event in self.rig.robot.events(0):
                self.heard.append(f"{self.table.time_s:.0f} s: {event.kind} {event.text[:20]}")
                # After a restore, a move may be completed by testing a token that lies there.
                has_moved = event.kind == "move" and event.text.startswith("O ")
                if has_moved or (event.kind == "need" and event.text != "none"):
                    self.judge.note_progress()

    chosen = settings(
        max_examples=examples,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seed(first_seed)(Anything), settings=chosen)
