"""Checks a robot part by part. Each fault that it finds comes with its cure."""

import statistics
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from typing import Any

from oxo import VERSION
from oxo.table.geometry import CELLS_MM, POCKET_NAMES
from oxo.table.hardware import SERVO_NAMES

from .._errors import RequestError, Stopped
from .._robot.requests import Reading
from .._sim.stage import Stage
from .._uno import pins as uno
from .drift import judge_joints, judge_levels
from .history import judge_counts
from .order import check_lights
from .visit import PATIENCE_S, Finding, Visit

_LEAST_FREE_BYTES = 30_000
_SENSOR_SAMPLES = 12
_NOTICE_DEAD_S = 4  # The robot takes so long to be sure that a faint sensor has failed.
_TAPS_END_S = 0.7
_NOISIEST = 600
_SEES_ITS_EMITTER = 200
_EMITTERS_CURE = "check its cable, that it is the right way round, and both resistors"


@dataclass(frozen=True)
class PinNames:
    signal: str
    button: str
    servo_power: str
    servos: tuple[str, ...]
    lights: str
    screen: str  # empty if it has no pins

    @classmethod
    def of_pico(cls, pins: dict[str, Any]) -> "PinNames":
        signal, button, power = (
            f"GP{pins[key]}" for key in ("mux_signal", "button", "servo_power")
        )
        servos = tuple(f"GP{pin}" for pin in pins["servos"])
        lights = f"GP{pins['pixels']} through the level shifter"
        screen = "SDA on GP{} and SCL on GP{}".format(*pins["screen"]) if pins["screen"] else ""
        return cls(signal, button, power, servos, lights, screen)


_UNO = PinNames(
    f"A{uno.MUX_SIGNAL_CHANNEL}",
    f"D{uno.BUTTON_PIN}",
    f"D{uno.SERVO_POWER_PIN}",
    tuple(f"D{pin}" for pin in uno.SERVO_PINS),
    "the shift registers' data, clock and latch",
    "",
)


class Doctor(Visit):
    @property
    def _pins(self) -> PinNames:
        return _UNO if self.on_uno else PinNames.of_pico(self.config["pins"])

    def examine(self, may_move_arm: bool = True) -> Iterator[Finding]:
        for check in (
            self._versions,
            self._memory,
            self._storage,
            self._history,
            self._calibration,
            self._drift,
            self._sensors,
            self._button,
            self._stop,
            self._screen,
            self._lights,
        ):
            yield from check()
        yield from self._arm(may_move_arm)

    def _versions(self) -> Iterator[Finding]:
        version, runtime = astuple(self.ask.hello())
        yield Finding("ok", "link", "the robot answers")
        if version == VERSION:
            yield Finding("ok", "versions", f"oxobot {version} on {runtime}")
        else:
            cure = "upgrade oxobot on the laptop"
            yield Finding("FAULT", "versions", f"robot {version}, laptop {VERSION}: {cure}")

    def _memory(self) -> Iterator[Finding]:
        heap = self.ask.heap()
        if heap is None:
            yield Finding("skipped", "memory", "this robot runs on the laptop")
        elif heap.free < _LEAST_FREE_BYTES:
            cure = "run `oxobot flash`, which installs compiled files"
            yield Finding("FAULT", "memory", f"only {heap.free} bytes are free: {cure}")
        else:
            yield Finding("ok", "memory", f"{heap.used} bytes in use, {heap.free} free")

    def _storage(self) -> Iterator[Finding]:
        cures = {
            "damaged": "run `oxobot restore` with a backup, or the robot will begin a new record",
            "newer": "run `oxobot flash` with the newer oxobot that wrote it",
            "unwritable": "the flash is full; delete other files from the board",
        }
        unwell = {n: s.health for n, s in self.ask.records().items() if s.health in cures}
        for name, health in unwell.items():
            cure = cures[health]
            if (name, health) == ("config", "damaged"):
                cure = "no pin is used until you store one with `oxobot config --replace FILE`"
            yield Finding("FAULT", "storage", f"the {name} record is {health}: {cure}")
        if not unwell:
            yield Finding("ok", "storage", "no record is damaged")
        if (crash := self.ask.crash()) is None:
            yield Finding("ok", "crashes", "none since the last check")
        else:
            cure = "if you changed the firmware, look there; otherwise run `oxobot flash`"
            yield Finding("FAULT", "crashes", f"{crash}: {cure}")
            self.ask.clear_crash()

    def _history(self) -> Iterator[Finding]:
        return judge_counts(self.ask.history().counts)

    def _calibration(self) -> Iterator[Finding]:
        stored, outcome, detail = astuple(self.ask.calibration())
        has_arm = self.ask.power() is not None
        if outcome == "failed":
            yield Finding("FAULT", "calibration", f"the last one failed: {detail}")
        elif has_arm and stored != "arm":
            cure = "run `oxobot calibrate` once the other checks pass"
            yield Finding(
                "FAULT", "calibration", f"the arm cannot be used until it is calibrated: {cure}"
            )
        elif has_arm and self.robot.status().stage != "arm":
            cure = "tighten the horns and run `oxobot calibrate`"
            yield Finding("FAULT", "calibration", f"the arm keeps missing its tokens: {cure}")
        elif stored == "none":
            why = "it makes the sensors more reliable, and an arm needs it"
            yield Finding("skipped", "calibration", f"the robot has not been calibrated; {why}")
        else:
            accuracy = self.ask.accuracy()
            measured = f": {accuracy.text()}" if accuracy else ""
            yield Finding("ok", "calibration", f"stored for the {stored}{measured}")

    def _drift(self) -> Iterator[Finding]:
        stored = self.ask.calibration().stored
        if stored == "arm":
            yield from judge_joints(self.ask.drift())
        if stored != "none":
            yield from judge_levels(self.ask.drift())

    def _sensors(self) -> Iterator[Finding]:
        if self.robot.status().stage == "bare":
            cure = f"shade them, and check the mux, its supply and {self._pins.signal}"
            yield self.missing(Stage.SENSORS, "sensors", cure)
            return
        names = POCKET_NAMES if self.has_rack_sensors() else POCKET_NAMES[: len(CELLS_MM)]
        findings = self._sample_sensors(names)
        if any(finding.verdict == "skipped" for finding in findings):
            self.pause(_NOTICE_DEAD_S)
            findings = self._sample_sensors(names)
        beyond = self.ask.drift().sensors_beyond
        for name, finding in zip(names, findings, strict=True):
            if name in beyond:
                yield Finding("skipped", finding.part, "it cannot be read until it is calibrated")
            elif finding.verdict == "skipped":
                yield self._prove_sensor(name, finding)
            else:
                yield finding

    def _sample_sensors(self, names: tuple[str, ...]) -> list[Finding]:
        samples = []
        for _ in range(_SENSOR_SAMPLES):
            samples.append(self.ask.sensors())
            self.pause(0.1)
        has_arm = self.ask.power() is not None
        return [_judge_sensor(name, [each[name] for each in samples], has_arm) for name in names]

    def _prove_sensor(self, name: str, unproved: Finding) -> Finding:
        question = f"Pocket {name} is too dark to test while empty. Have you put a token in it?"
        if not self.confirm(question):
            return unproved
        if self.until(lambda: self.ask.sensors()[name].state in ("token", "unsure"), 1):
            return Finding("ok", unproved.part, "it saw the token")
        return Finding("FAULT", unproved.part, f"it does not see the token: {_EMITTERS_CURE}")

    def _lights(self) -> Iterator[Finding]:
        return check_lights(self, self._pins.lights)

    def _button(self) -> Iterator[Finding]:
        wiring = (
            f"wire it between {self._pins.button} and ground;"
            " if it has four legs, use two that are diagonally opposite"
        )
        before = self.ask.button()
        self.button_works = not (before.down or self.attended)
        if before.down:
            yield Finding("FAULT", "button", f"it reads as held down: {wiring}")
        elif not (self.attended and self.is_fitted("Is the button fitted?")):
            yield Finding("skipped", "button", "it is not stuck down, but nobody pressed it")
        else:
            self.tell("Press the button.")
            if self.until(lambda: self.ask.button() != before):
                self.button_works = True
                self.until(lambda: not self.ask.button().down)
                self.pause(_TAPS_END_S)  # Only then has the press proved new pins.
                yield Finding("ok", "button", "it was pressed")
            else:
                yield Finding("FAULT", "button", f"no press was seen: {wiring}")

    def _stop(self) -> Iterator[Finding]:
        if (stop := self.ask.stopped_by()) and stop.kind == "new-pins":
            yield Finding("FAULT", "pins", stop.words)
        elif stop:
            yield Finding("note", "stop", stop.words)

    def _screen(self) -> Iterator[Finding]:
        """After the button, whose press wakes it."""
        cure = f"check 3.3 V, ground, {self._pins.screen}"
        if not self._pins.screen:
            yield Finding("skipped", "screen", "this build has no pins for one")
        elif not self.ask.has_screen():
            yield self.missing(Stage.LIGHTS, "screen", cure)
        elif not self.attended:
            yield Finding("ok", "screen", "it answers")
        elif self.confirm("Does the screen show text?"):
            yield Finding("ok", "screen", "you saw it show text")
        else:
            cure = "a press should wake it. If it was plugged in after power-on, reset the robot"
            yield Finding("FAULT", "screen", cure)

    def _arm(self, may_move: bool) -> Iterator[Finding]:
        power = self.ask.power()
        if power is None:
            cure = "check what feeds the mux's last two channels: R5 and R6; R11, R12 and any U4"
            yield self.missing(Stage.ARM, "arm", cure)
            return
        volts = f"{power.rail_mv / 1000:.1f} V"
        if not power.good:
            cure = "plug in the 5 V supply and switch it on; USB must not power the servos"
            yield Finding("FAULT", "servo power", f"{volts}: {cure}")
            return
        yield Finding("ok", "servo power", volts)
        if may_move:
            yield from self._servos()
        else:
            yield Finding("skipped", "servos", "their test moves the arm: `oxobot doctor` runs it")

    def _servos(self) -> Iterator[Finding]:
        if not self.button_works:
            yield Finding("skipped", "servos", "the button must work first, since it stops the arm")
            return
        if self.ask.drift().sensors_beyond:
            yield Finding("skipped", "servos", "the sensors could not see a hand: calibrate first")
            return
        if stop := self.ask_to_go_on():
            yield Finding("skipped", "servos", str(Stopped.saying(stop.words)))
            return
        try:
            self.ask.start_servos("test")
        except RequestError as error:
            yield Finding("skipped", "servos", str(error))
            return
        self.tell("The arm will now move a little.")
        self.until(lambda: self.robot.status().state != "testing", 20 * PATIENCE_S)
        if (test := self.ask.servo_test()) is None:
            why = need.words if (need := self.ask.need()) else "keep hands away and try again"
            yield Finding("FAULT", "servos", f"the test was cut short: {why}")
            return
        for name, pin in zip(SERVO_NAMES, self._pins.servos, strict=True):
            if test.added_ma[name] >= test.least_ma:
                yield Finding("ok", f"{name} servo", f"draws {test.added_ma[name]} mA as it turns")
            else:
                cure = f"check its plug, {pin}, and the switch on {self._pins.servo_power}"
                yield Finding("FAULT", f"{name} servo", f"it draws no current: {cure}")


def _judge_sensor(name: str, samples: list[Reading], has_arm: bool) -> Finding:
    part = f"sensor {name}"
    state = statistics.mode(sample.state for sample in samples)
    signals = [sample.signal for sample in samples]
    signal = round(statistics.mean(signals))
    if state == "saturated":
        return Finding(
            "FAULT", part, "saturated: shade it from the sun, or check its load resistor"
        )
    if state == "dead":
        return Finding("FAULT", part, f"it does not see its own emitter: {_EMITTERS_CURE}")
    if statistics.stdev(signals) > _NOISIEST:
        cure = "keep hands away, and check for a loose wire or a flickering lamp"
        return Finding("FAULT", part, f"its reading jumps about: {cure}")
    may_hang_there = has_arm and name.startswith("r")  # The arm parks a token over the rack.
    if state == "unsure" and not may_hang_there:
        cure = (
            "press its token in, or blacken the pocket if it is empty;"
            " if that does not help, calibrate"
        )
        return Finding("FAULT", part, f"it reads {signal}, neither empty nor a token: {cure}")
    if signal < _SEES_ITS_EMITTER:
        return Finding(
            "skipped", part, "the empty pocket reflects too little for a test: put a token in it"
        )
    seen = "a token in the arm's grip" if state == "unsure" else state
    return Finding("ok", part, f"{seen}, reading {signal}")
