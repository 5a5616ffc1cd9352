"""The page moves an arm, so no other site, and no stranger on the network, may use it."""

import secrets
import socket
import time
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from .address import Address

MESSAGE_BYTES = 1024
MESSAGES_A_SECOND = 20
BURST = 40
MOST_PAGES = 16
MOST_WATCHERS = 40  # besides those, so that a class cannot lock its teacher out

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def gate(address: Address) -> Middleware:
    # Any other name could be a stranger's, pointed at this computer.
    names = {"localhost", address.name}
    if address.token:
        own = socket.gethostname().lower()
        names |= {own, f"{own}.local"}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        reached = request.get_extra_info("sockname", [""])[0]
        if _host(request) not in {*names, reached}:
            raise web.HTTPForbidden(text="Foreign Host: open the address that oxobot web printed.")
        origin = f"http://{request.host}".lower()
        if request.headers.get("Origin", origin).lower() != origin:
            raise web.HTTPForbidden(text="Foreign Origin: only the robot's own page may ask.")
        offered = _token_of(request, address)
        if address.token and not (_is(offered, address.token) or only_watches(request, address)):
            why = "The server has a new token each time it starts" if offered else "No token"
            raise web.HTTPForbidden(text=f"{why}: open the whole address that oxobot web printed.")
        response = await handler(request)
        if address.token and request.query:
            response.set_cookie(_cookie(address), offered, httponly=True, samesite="Strict")
        return response

    return check


def only_watches(request: web.Request, address: Address) -> bool:
    """On loopback no token is needed, so there any address with `watch` in it only watches."""
    if not address.token:
        return "watch" in request.query
    return _is(_token_of(request, address), address.watch_token)


def _token_of(request: web.Request, address: Address) -> str:
    remembered = request.cookies.get(_cookie(address), "")
    return request.query.get("watch", request.query.get("token", remembered))


def _cookie(address: Address) -> str:
    return f"oxobot-{address.port}"  # Browsers share cookies among a host's ports.


def _is(offered: str, token: str) -> bool:
    return offered.isascii() and secrets.compare_digest(offered, token)


def _host(request: web.Request) -> str:
    try:
        return request.url.host or "?"
    except ValueError:
        return "?"


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


class Allowance:
    """Messages that a page may still send: it refills steadily, up to a burst."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._then, self._left = now, now(), float(BURST)

    def spend(self) -> bool:
        now = self._now()
        self._left = min(self._left + (now - self._then) * MESSAGES_A_SECOND, BURST) - 1
        self._then = now
        return self._left >= 0
