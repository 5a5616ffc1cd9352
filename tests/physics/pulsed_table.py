"""A physical table with no firmware: the test sends the pulses."""

import math

from oxo.table import geometry as size
from oxobot._sim.parts.ranges import Pins, draw_parts
from oxobot._sim.parts.servo import FRAME_S, TRAVEL_DEG
from oxobot._sim.parts.tokens import Point, Token
from oxobot._sim.table import Table

RELEASE_MM = 21  # a lift at which any magnet has let go

# Servos whose pulses mean just what they say, on a stiff supply.
TRUE: Pins = {
    **dict.fromkeys(("curve", "ripple_deg", "horn_deg", "jerks", "spread", "droop_mm"), 0),
    "servos": "analogue",
    "gain": 1,
    "way": 1,
    "start": 0.5,
    "drag_mnm": 14,
    "supply_v": 5,
    "supply_ohms": 0,
    "release_mm": 18,
    "funnel_friction": 0.3,
}
EXACT: Pins = {"play_deg": 0.1, "dead_band_deg": 0.03, "gear_friction_mnm": 1, "drag_mnm": 0}
CENTRES_DEG = (*size.JOINT_CENTRES_DEG, 0)
CENTRE, R2 = 4, 10


def angles_over(place: Point) -> tuple[float, float]:
    half_bend = math.degrees(math.acos(math.hypot(*place) / (2 * size.LINK_MM)))
    return math.degrees(math.atan2(place[1], place[0])) % 360 + half_bend, -2 * half_bend


class PulsedTable(Table):
    def __init__(self, seed: int = 0, **pins: float | str) -> None:
        super().__init__(seed, parts=draw_parts(seed, TRUE | pins), physics=True)
        self.goals_deg = [sum(TRAVEL_DEG[0]) / 2, sum(TRAVEL_DEG[1]) / 2, 0.0]
        self.currents_ma: list[list[float]] = []
        self.watchers.append(lambda: self.currents_ma.append([s.current_ma for s in self.servos]))

    def send(self, goals_deg: list[float]) -> None:
        self.servos_switched_on, self.goals_deg = True, goals_deg
        for servo, goal_deg, centre_deg in zip(self.servos, goals_deg, CENTRES_DEG, strict=True):
            servo.pulse_us = 1500 + (goal_deg - centre_deg) * 2000 / 180

    def glide(self, goals_deg: list[float], seconds: float, settle_s: float = 0.4) -> None:
        ends, frames = list(zip(self.goals_deg, goals_deg, strict=True)), round(seconds / FRAME_S)
        for frame in range(1, frames + 1):
            eased = (frame / frames) ** 2 * (3 - 2 * frame / frames)
            self.send([start + (end - start) * eased for start, end in ends])
            self.advance(FRAME_S)
        self.advance(settle_s)

    def swing(self, place: Point, seconds: float = 0.8) -> None:
        self.glide([*angles_over(place), self.goals_deg[2]], seconds)

    def lift(self, to_mm: float, seconds: float = 0.3) -> None:
        crank_deg = math.degrees(math.asin((to_mm - size.CARRY_MM) / size.CRANK_MM))
        self.glide([*self.goals_deg[:2], crank_deg], seconds)

    def pick(self, pocket: int, off_mm: float = 0) -> None:
        x, y = size.POCKETS_MM[pocket]
        self.lift(size.CARRY_MM)
        self.swing((x + off_mm, y))
        self.lift(-1)
        self.lift(size.CARRY_MM)

    def carry_to(self, place: Point) -> Token:
        self.lift(size.CARRY_MM)
        token = Token("O")
        self.tokens.hang(token, self.head, self.lift_mm)
        self.swing(place)
        return token

    def release(self) -> None:
        self.lift(RELEASE_MM)
        self.lift(size.CARRY_MM)
