"""Serves a simulation in step with the wall clock: the robot on one port, the hand on another."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from oxo.requests.wire import LONGEST_LINE

from .._errors import OxobotError, RequestError
from .._waiting import Event, give_way, start
from . import controls
from .endpoints import Endpoint, SocketEndpoint
from .simulation import Simulation

_BACKLOG_BYTES = 4096
_CATCH_UP_S = 0.2
_SHORTEST_SLEEP_S = 0.002
_LONGEST_UNHEARD_S = 0.1  # of the robot's time


class Server:
    def __init__(
        self,
        sim: Simulation,
        speed: float = 1,
        robot: Endpoint | None = None,
        hand: Endpoint | None = None,
    ) -> None:
        self._sim = sim
        self._speed = speed
        self.robot = robot or SocketEndpoint()
        self.hand = hand or SocketEndpoint()
        self._connection, self._unsent = sim.processor.usb.connection, b""
        self._due_s = self._paced_s = 0.0
        self._hand_input = b""
        self._hand_reply: str | None = None
        self._stopping = Event()

    def serve(self) -> None:
        self._due_s, self._paced_s = time.monotonic(), self._sim.table.time_s
        self._sim.processor.usb.while_busy = self._keep_pace
        try:
            while not self._stopping.is_set():
                self._sim.step()
                self._keep_pace()
        finally:
            self.robot.close()
            self.hand.close()

    @contextmanager
    def in_background(
        self, on_failure: Callable[[Exception], object] = lambda failure: None
    ) -> Iterator[None]:
        failures: list[OxobotError] = []
        ended = Event()

        def serve() -> None:
            try:
                self.serve()
            except OxobotError as failure:
                failures.append(failure)
                on_failure(failure)
            finally:
                ended.set()

        start(serve)
        try:
            yield
        finally:
            self._stopping.set()
            ended.wait()
            if failures:  # the cause of whatever the host saw
                raise failures[0]

    def _keep_pace(self) -> None:
        robot_s = self._sim.table.time_s - self._paced_s
        # At speed, polling the ports after every step would cost more than the steps.
        soon = robot_s < min(_SHORTEST_SLEEP_S * self._speed, _LONGEST_UNHEARD_S)
        if soon and not self._sim.processor.usb.to_host:
            return
        self._paced_s = self._sim.table.time_s
        self._exchange()
        self._due_s = max(self._due_s + robot_s / self._speed, time.monotonic() - _CATCH_UP_S)
        give_way()  # A simulation that has fallen behind is long computing: it never has to wait.
        time.sleep(max(self._due_s - time.monotonic(), 0))

    def _exchange(self) -> None:
        sim = self._sim
        if sim.processor.usb.connection != self._connection:
            self._connection, self._unsent = sim.processor.usb.connection, b""
            self.robot.hang_up()
        if len(sim.processor.usb.to_robot) < _BACKLOG_BYTES:
            sim.send(self.robot.read())
        self._work_hand()
        if unsent := self._unsent or sim.receive():
            self._unsent = unsent[self.robot.write(unsent) :]

    def _work_hand(self) -> None:
        """One control at a time; its reply waits until the hand has done it."""
        if self._sim.hand.busy:
            return
        if self._hand_reply is not None:
            self.hand.write(f"{self._hand_reply}\r\n".encode())
            self._hand_reply = None
        line, *rest = re.split(b"[\r\n]", self._hand_input.lstrip(), maxsplit=1)
        if not rest:
            self._hand_input = line[: LONGEST_LINE + 1] + self.hand.read()
            return
        self._hand_input = rest[0]
        try:
            if len(line) > LONGEST_LINE:
                raise RequestError(f"the line is longer than {LONGEST_LINE} bytes")
            reply = controls.begin(self._sim, line.decode("ascii", "replace"))
            self._hand_reply = f"ok {reply}".rstrip()
        except RequestError as error:
            self._hand_reply = f"error {error}"
