"""The hand of a served simulation, from the other end of its port."""

from typing import Self

from serial import SerialBase

from .._errors import LinkError, RequestError
from .._robot.link import PORT_BUSY, open_port

_PATIENCE_S = 120  # an emulated chip runs at a fraction of real time


class RemoteHand:
    def __init__(self, port: str | SerialBase) -> None:
        self._port = open_port(port)
        self._port.timeout = _PATIENCE_S
        try:
            self.do("look")
        except RequestError as error:
            self._port.close()
            busy = f"error {error}" == PORT_BUSY
            raise LinkError(f"port {port} is busy" if busy else self._not_a_hand()) from None

    def do(self, control: str) -> str:
        try:
            self._port.write(f"{control}\n".encode())
            reply = self._port.read_until(size=1000).decode("ascii", "replace").strip()
        except OSError as error:
            raise LinkError(f"lost the simulator on {self._port.name}") from error
        verdict, _, rest = reply.partition(" ")
        if verdict not in ("ok", "error"):
            raise LinkError(self._not_a_hand())
        if verdict == "error":
            raise RequestError(rest)
        return rest

    def _not_a_hand(self) -> str:
        return f"{self._port.name} is not a hand: give the second port that `oxobot sim` printed"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._port.close()
