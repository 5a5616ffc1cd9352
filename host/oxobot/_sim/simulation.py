"""A whole simulated robot: a table, a processor plugged into it, a hand and the fault switches."""

from collections.abc import Callable

from .faults import Faults
from .hand import Hand
from .processors.source import Processor
from .table import Table


class Simulation:
    def __init__(self, table: Table, processor: Processor) -> None:
        self.table = table
        self.processor = processor
        self.hand = Hand(table)
        self.faults = Faults(table)
        self.on_step: Callable[[], None] = lambda: None
        self.steps = 0

    def step(self) -> None:
        self.processor.usb.suspended = self.faults.unplugged
        self.processor.step()
        self.steps += 1
        self.on_step()
        if self.faults.browned_out:
            self.faults.browned_out = False
            self.processor.power_cycle()

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Say whether `until` came true before the time was up."""
        end_s = self.table.time_s + seconds
        while not until():
            if self.table.time_s >= end_s:
                return False
            self.step()
        return True

    def send(self, data: bytes) -> None:
        self.processor.usb.to_robot += self.faults.carry(data)

    def receive(self) -> bytes:
        waiting = self.processor.usb.to_host
        data = self.faults.carry(bytes(waiting))
        waiting.clear()
        return data
