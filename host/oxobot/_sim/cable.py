"""Joins a served simulation to a host in the same program."""

from .._errors import LinkError
from .._robot.fed_port import FedPort


class Cable:
    """An `Endpoint` for the server, from which the host gets a port."""

    name = "the simulator"

    def __init__(self) -> None:
        self._to_server = bytearray()
        self._port: FedPort | None = None
        self._is_served = True

    def plug_in(self) -> FedPort:
        if not self._is_served:
            raise LinkError("the simulator has ended")
        self.hang_up()
        self._port = FedPort(self.name, self._to_server.extend)
        return self._port

    def read(self) -> bytes:
        data = bytes(self._to_server)
        del self._to_server[: len(data)]
        return data

    def write(self, data: bytes) -> int:
        if port := self._port:
            port.feed(data)
        return len(data)

    def hang_up(self) -> None:
        if port := self._port:
            port.close()

    def close(self) -> None:
        self._is_served = False
        self.hang_up()
