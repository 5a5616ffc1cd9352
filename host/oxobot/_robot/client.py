"""The Python API for a robot, real or simulated."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Self

from serial import SerialBase

from oxo import VERSION

from .._errors import Outdated
from .._versions import older_version
from .link import Link, open_port

TIMEOUT_S = 3
_MOST_NODES_A_SECOND = 200_000
_SLOWEST_NODES_A_SECOND = 1000  # an emulated chip on a busy laptop
_SPARE_SECONDS = 60


@dataclass(frozen=True)
class Thought:
    move: str
    reason: str


@dataclass(frozen=True)
class Event:
    """Something the robot said unasked, such as kind `move` with text `O 5 X...O....`."""

    kind: str
    text: str


@dataclass(frozen=True)
class Status:
    state: str
    board: str
    result: str
    stage: str
    player: str
    game: str = "classic"
    aim: str = ""


def fields(reply: str) -> dict[str, str]:
    """The `name=value` words of a reply."""
    return {name: value for name, _, value in (word.partition("=") for word in reply.split())}


def _search_timeout(nodes: int | None, seconds: int | None) -> float:
    if nodes is None:
        nodes = _MOST_NODES_A_SECOND * (seconds or 1)
    return _SPARE_SECONDS + nodes / _SLOWEST_NODES_A_SECOND


class Robot:
    """A connected robot. Get one from `connect`, and close it or use it in a `with`."""

    def __init__(self, _link: Link) -> None:
        self._link = _link

    def request(self, line: str, *, timeout: float | None = None) -> str:
        """Send any request of the protocol, and give what follows `ok`."""
        return self._link.request(line, timeout)

    def think(
        self,
        position: str,
        *,
        turn: str | None = None,
        game: str | None = None,
        player: str | None = None,
        depth: int | None = None,
        seed: int | None = None,
        nodes: int | None = None,
        seconds: int | None = None,
        rules: str | None = None,
    ) -> Thought:
        """Ask for a move. The arm stays still, and the game on the table is not touched."""
        options = {"turn": turn, "game": game, "player": player, "depth": depth, "seed": seed}
        options |= {"nodes": nodes, "seconds": seconds, "rules": rules}
        words = [f"{name}={value}" for name, value in options.items() if value is not None]
        timeout = self._link.timeout
        if (game or "").lower() == "ultimate":
            timeout += _search_timeout(nodes, seconds)
        reply = self.request(" ".join(["think", *position.split(), *words]), timeout=timeout)
        move, _, reason = reply.partition(" ")
        return Thought(move, reason)

    def new_game(
        self, first: Literal["human", "robot"] | None = None, *, game: str | None = None
    ) -> None:
        """Start a game as soon as the table is clear. Unless told, the opponent says who starts."""
        self.request(" ".join(filter(None, ["new", first, game and f"game={game}"])))

    def status(self) -> Status:
        said = fields(self.request("status"))
        return Status(**{name: said[name] for name in Status.__annotations__ if name in said})

    def events(self, timeout: float = 10) -> Iterator[Event]:
        """Each event in turn, ending when none has come for `timeout` seconds."""
        while (line := self._link.next_event(timeout)) is not None:
            kind, _, text = line.partition(" ")
            yield Event(kind, text)

    def close(self) -> None:
        self._link.port.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def link_of(robot: Robot) -> Link:
    return robot._link


def connect(port: str, *, timeout: float = TIMEOUT_S) -> Robot:
    """Open whatever pyserial can, and check that an oxobot answers within `timeout` seconds."""
    return _greeted(port, timeout)[0]


def connect_current(port: str | SerialBase, timeout: float = TIMEOUT_S) -> Robot:
    """The commands connect this way, so that none of them has to allow for an older firmware."""
    robot, hello = _greeted(port, timeout)
    if version := older_version(hello.partition(" protocol=")[0]):
        robot.close()
        raise Outdated(
            f"the robot's firmware is {version}, and this oxobot is {VERSION}:"
            " run `oxobot flash`, which keeps all that the robot has stored"
        )
    return robot


def _greeted(port: str | SerialBase, timeout: float) -> tuple[Robot, str]:
    robot = Robot(Link(open_port(port), timeout))
    try:
        return robot, robot.request("hello")
    except BaseException:
        robot.close()
        raise
