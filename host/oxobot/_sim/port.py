"""A pyserial port in lockstep with a simulation: its time passes only while the host waits."""

from random import Random

from serial import SerialBase

from .._robot.client import Robot
from .._robot.link import Link
from .simulation import Simulation


class LockstepPort(SerialBase):
    def __init__(self, sim: Simulation) -> None:
        super().__init__()
        self.name = "the simulator"
        self._sim = sim
        self._received = b""
        # Even the digits of a request's number change an emulated chip's timing.
        self._chance = Random(sim.steps)

    def run(self, seconds: float) -> None:
        """Let time pass while keeping what the robot says, as an operating system would."""
        end_s = self._sim.table.time_s + seconds
        while self._sim.table.time_s < end_s:
            self._sim.step()
            self._received += self._sim.receive()

    @property
    def in_waiting(self) -> int:
        return len(self._received)

    def read(self, size: int = 1) -> bytes:
        if not self._received:
            self.run(1e-6)
        data, self._received = self._received[:size], self._received[size:]
        return data

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._sim.send(data)
        return len(data)

    def robot(self, timeout: float = 5) -> Robot:
        return Robot(Link(self, timeout, lambda: self._sim.table.time_s, self._chance))
