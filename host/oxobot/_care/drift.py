"""What the robot's corrections say of its joints and its sensors."""

import math
from collections.abc import Iterator

from oxo.table.calibration import Calibration
from oxo.table.geometry import JOINT_CENTRES_DEG, POCKET_NAMES
from oxo.table.hardware import SERVO_NAMES
from oxo.table.kinematics import head_mm

from .._robot.requests import Drift
from .visit import Finding

_CALIBRATE = "run `oxobot calibrate`"
_SLIPPED_DEG = 6  # Warmth and age move a servo's centre by less.
# Per cent of a token's signal. A little further, and the robot cannot follow.
_DIMMEST, _BRIGHTEST, _DUSTIEST = -33, 30, 11


def aim_moved_mm(drift: Drift, links_mm: tuple[float, float]) -> list[float]:
    """By pocket, how far off the calibration alone would now put the head."""
    moved_mm = []
    for pocket in range(len(POCKET_NAMES)):
        drawn_deg = Calibration(links_mm).drawn_deg(pocket)
        shoulder_deg, elbow_deg = (
            angle_deg + centre_deg + stretch * (angle_deg - middle_deg)
            for angle_deg, middle_deg, (centre_deg, stretch, _) in zip(
                drawn_deg, JOINT_CENTRES_DEG, drift.arm, strict=True
            )
        )
        places = head_mm(*drawn_deg, links_mm), head_mm(shoulder_deg, elbow_deg, links_mm)
        moved_mm.append(math.dist(*places))
    return moved_mm


def judge_joints(drift: Drift) -> Iterator[Finding]:
    for name, (centre_deg, stretch, play_deg) in zip(SERVO_NAMES, drift.arm, strict=False):
        part, cure = f"{name} drift", f"tighten its horn, and {_CALIBRATE}"
        moved = f"centre {centre_deg:+.1f} degrees, gain {stretch:+.1%}, play {play_deg:+.1f}"
        if name == drift.beyond:
            yield Finding("FAULT", part, f"it has drifted too far for the robot to correct: {cure}")
        elif abs(centre_deg) > _SLIPPED_DEG:
            doubt = "the robot corrects for this, but the joint may have slipped"
            yield Finding("note", part, f"{moved}; {doubt}: {cure}")
        else:
            yield Finding("ok", part, f"{moved}; the robot corrects for this")


def judge_levels(drift: Drift) -> Iterator[Finding]:
    cure = f"wipe them, and {_CALIBRATE}"
    near_the_limit = [
        name
        for name, signal, empty in zip(POCKET_NAMES, drift.signal, drift.empty, strict=True)
        if not _DIMMEST < signal < _BRIGHTEST or empty >= _DUSTIEST
    ]
    moved = (
        f"tokens {min(drift.signal):+}% to {max(drift.signal):+}%,"
        f" empty pockets {min(drift.empty):+} to {max(drift.empty):+} points"
    )
    if beyond := ", ".join(drift.sensors_beyond):
        yield Finding("FAULT", "level drift", f"sensors {beyond} have drifted too far: {cure}")
    elif near := ", ".join(near_the_limit):
        yield Finding(
            "note", "level drift", f"{moved}; the drift is near its limit in {near}: {cure}"
        )
    else:
        yield Finding("ok", "level drift", f"{moved}; the robot corrects for this")
