"""One serial line, shared by every part of the page, logged, and opened again when it is lost."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from .._errors import LinkError, Nonsense, RequestError
from .._robot.client import Event, Robot, link_of
from .._robot.link import Link
from .._robot.requests import Requests, is_routine
from .._waiting import Event as Flag
from .._waiting import Lock

_LOG_LINES = 200
_LISTEN_S = 0.02

Result = TypeVar("Result")


class SharedRobot(Robot):
    """Any thread may send a request. Events wait for `next_event`, which has one caller."""

    def __init__(self, connect: Callable[[], Robot]) -> None:
        self._connect, self._robot = connect, connect()
        self._in_use = Lock()
        self.ask = Requests(self)
        self._events, self._has_events = deque[Event](), Flag()
        self._link.on_event = self._keep_event
        self.events_heard = 0
        self.lost: LinkError | None = None
        self.log: deque[str] = deque(maxlen=_LOG_LINES)

    @property
    def _link(self) -> Link:  # type: ignore[override]
        return link_of(self._robot)

    async def call(self, job: Callable[..., Result], *arguments: object) -> Result:
        """Wait for something that talks to the robot."""
        try:
            return await asyncio.to_thread(job, *arguments)
        except Nonsense as error:
            self.lost = error
            raise

    async def listen(self) -> None:
        """For a moment, so that requests get their turns."""
        await asyncio.to_thread(self._listen)

    async def reconnect(self) -> None:
        if self.lost:
            await asyncio.to_thread(self._reconnect)

    def stop(self) -> None:
        """First out of turn, which also ends a search; then in turn, to be sure that it arrived."""
        self.interject("stop")
        self.ask.stop()

    def interject(self, line: str) -> None:
        with suppress(LinkError):
            self._link.interject(line)

    def request(self, line: str, *, timeout: float | None = None) -> str:
        log = deque[str]() if is_routine(line) else self.log
        with self._turn():
            log.append(f"> {line}")
            try:
                reply = self._robot.request(line, timeout=timeout)
            except RequestError as error:
                log.append(f"error {error}")
                raise
            log.append(f"ok {reply}".rstrip())
        return reply

    def events(self, timeout: float = 10) -> Iterator[Event]:
        time.sleep(timeout)
        yield from ()

    def next_event(self, seconds: float) -> Event | None:
        self._has_events.clear()
        if seconds and not self._events:
            self._has_events.wait(seconds)
        return self._events.popleft() if self._events else None

    def close(self) -> None:
        self.lost = LinkError("the server is closing")
        with self._in_use:
            self._robot.close()

    def _keep_event(self, line: str) -> None:
        self.log.append(f"event {line}")
        self.events_heard += 1
        self._events.append(Event(*line.partition(" ")[::2]))
        self._has_events.set()

    def _listen(self) -> None:
        with self._turn():
            self._link.next_event(_LISTEN_S)

    def _reconnect(self) -> None:
        with self._in_use:
            self._robot.close()
            try:
                self._robot, self.lost = self._connect(), None
                self._link.on_event = self._keep_event
            except LinkError as error:
                self._lose(error)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._in_use:
            if lost := self.lost:
                raise LinkError(*lost.args)
            try:
                yield
            except LinkError as error:
                self._lose(error)
                raise

    def _lose(self, error: LinkError) -> None:
        if str(error) != str(self.lost):
            self.log.append(f"lost: {error}")
        self.lost = error
