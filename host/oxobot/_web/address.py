"""Where the page is served, and under which names."""

import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import psutil
from yarl import URL

from .._errors import OxobotError

_USUAL_PORT = 8909  # a fixed one lets an open page find a restarted server
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True)
class Address:
    listener: socket.socket
    name: str
    port: int
    token: str  # empty on loopback
    watch_token: str  # the same; it lets a page see all, and ask nothing

    def urls(self, **query: str) -> list[str]:
        """The first is for this computer."""
        hosts = [self.name]
        if ip_address(self.listener.getsockname()[0]).is_unspecified:
            own = [each for card in psutil.net_if_addrs().values() for each in card]
            hosts = [each.address for each in own if each.family == self.listener.family]
            hosts = sorted((host for host in hosts if "%" not in host), key=_is_loopback)[::-1]
        return [
            str(URL.build(scheme="http", host=host, port=self.port, path="/", query=query))
            for host in hosts
        ]


def listen(typed: str | None) -> Address:
    if typed is None:
        with suppress(OxobotError):
            return listen(f"127.0.0.1:{_USUAL_PORT}")
        return listen("127.0.0.1:0")
    host, _, port = typed.strip().lower().rpartition(":")
    host = host.removeprefix("[").removesuffix("]")
    if not (host and port.isascii() and port.isdecimal() and len(port) < 6 and int(port) < 2**16):
        raise OxobotError(f"--listen takes HOST:PORT, such as 127.0.0.1:8000, not {typed[:60]!a}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, int(port)), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        raise OxobotError(f"cannot listen on {typed[:60]}: {error}") from error
    bound_host, bound_port, *_ = listener.getsockname()
    if _is_loopback(bound_host):
        return Address(listener, host, bound_port, "", "")
    # A class types the second token from the board, so it is short, and has no letters to confuse.
    watch_token = "".join(secrets.choice(_PLAIN_LETTERS) for _ in range(8))
    return Address(listener, host, bound_port, secrets.token_urlsafe(16), watch_token)


def _is_loopback(number: str) -> bool:
    return ip_address(number).is_loopback
