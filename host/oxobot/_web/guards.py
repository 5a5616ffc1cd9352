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
    cookie = f"oxobot-{address.port}"  # browsers share cookies among a host's ports

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        reached = request.get_extra_info("sockname", [""])[0]
        if _host(request) not in {*names, reached}:
            raise web.HTTPForbidden(text="Foreign Host: open the address that oxobot web printed.")
        origin = f"http://{request.host}".lower()
        if request.headers.get("Origin", origin).lower() != origin:
            raise web.HTTPForbidden(text="Foreign Origin: only the robot's own page may ask.")
        offered = request.query.get("token", request.cookies.get(cookie, ""))
        if address.token and not (
            offered.isascii() and secrets.compare_digest(offered, address.token)
        ):
            why = "The server has a new token each time it starts" if offered else "No token"
            raise web.HTTPForbidden(text=f"{why}: open the whole address that oxobot web printed.")
        response = await handler(request)
        if address.token and "token" in request.query:
            response.set_cookie(cookie, address.token, httponly=True, samesite="Strict")
        return response

    return check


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
