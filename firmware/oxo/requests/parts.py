"""Requests that read or test a part, and leave the game running."""

from ..robot import display
from ..table.calibration import DOWN, UP
from ..table.geometry import POCKET_NAMES
from ..table.hardware import COLOUR_LETTERS, LIFT
from .protocol import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..robot.robot import Robot

_LIGHTS_SHOWN_MS = 60_000


@request("lights [COLOURS]", "show nine of " + COLOUR_LETTERS + " for a minute, or the game", 1)
def _lights(robot: "Robot", words: list[str]) -> str:
    colours = [COLOUR_LETTERS.find(letter) for letter in "".join(words)]
    if words and (len(colours) != 9 or -1 in colours):
        raise ValueError("give nine letters, one a cell, out of " + COLOUR_LETTERS)
    robot.display.overlay(display.of_colours(bytes(colours)) if words else None, _LIGHTS_SHOWN_MS)
    return ""


@request("sensors", "each pocket's verdict, signal and ambient light")
def _sensors(robot: "Robot", words: list[str]) -> str:
    sensors, readings = robot.table.sensors, []
    verdicts = (("saturated", sensors.saturated), ("dead", sensors.dead), ("token", sensors.tokens))
    for pocket, name in enumerate(POCKET_NAMES):
        verdict = "unsure" if sensors.unsure >> pocket & 1 else "empty"
        for word, mask in verdicts:
            if mask >> pocket & 1:
                verdict = word
        readings.append(f"{name}={verdict},{sensors.signal[pocket]},{sensors.ambient[pocket]}")
    return " ".join(readings)


@request("power", "the servo supply's millivolts and milliamps")
def _power(robot: "Robot", words: list[str]) -> str:
    sensors = robot.table.sensors
    if not sensors.arm_fitted:
        return "none"
    good = int(sensors.servo_power())
    return f"good={good} rail_mv={sensors.rail_mv} current_ma={max(sensors.current_ma, 0)}"


@request("pose", "the arm's angles and lift in percent, its grip, and the tokens seen")
def _pose(robot: "Robot", words: list[str]) -> str:
    table, arm = robot.table, "unknown"
    if table.arm.located:
        shoulder_deg, elbow_deg = table.arm.angles_deg()
        down_us, up_us = table.calibration.lift_us[DOWN], table.calibration.lift_us[UP]
        lift = 100 * (table.arm.pulses_us[LIFT] - down_us) // (up_us - down_us or 1)
        arm = f"{shoulder_deg:.1f},{elbow_deg:.1f},{lift}"
    return f"arm={arm} held={int(bool(table.mover.holding))} tokens={table.sensors.tokens:x}"


@request("picture", "the lights between blinks and during them, and the rhythm")
def _picture(robot: "Robot", words: list[str]) -> str:
    lights = robot.table.lights
    off, on = ("".join([COLOUR_LETTERS[c] for c in colours]) for colours in (lights.off, lights.on))
    return f"off={off} on={on} rhythm={lights.rhythm:02x}"


@request("button", "whether it is down, and its presses; for two seconds it only stops the arm")
def _button(robot: "Robot", words: list[str]) -> str:
    button = robot.table.button
    button.mute()
    return f"down={int(button.down)} presses={button.presses}"
