"""Serves the page's files, and one WebSocket for each open page."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from oxo.games import IllegalMove, InvalidText

from .._errors import OxobotError
from . import guards
from .address import Address
from .advice import for_the_page
from .page_state import PageState

_STATIC = Path(__file__).parent / "static"
# Not left to the system: Windows' registry may call a script plain text, which browsers refuse.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES[".svg"] = "image/svg+xml"
_FRAME_S = 0.04
_HEARTBEAT_S = 1.0  # so that a page can tell a quiet server from a lost one
_PING_S = 20.0
_THREADS = 64  # more than can wait at once, so that a stop always finds one


class Site:
    def __init__(self, page_state: PageState, address: Address) -> None:
        self._page_state, self._address = page_state, address
        self._pages: set[web.WebSocketResponse] = set()
        self._answers: set[asyncio.Task[None]] = set()

    def serve(self, ready: Callable[[], None]) -> None:
        """Until Ctrl-C."""
        app = web.Application(
            middlewares=[guards.gate(self._address)], client_max_size=guards.MESSAGE_BYTES
        )
        app.add_routes([web.get("/live", self._live), web.get("/{name:[a-z.]*}", _file)])
        app.on_response_prepare.append(guards.add_headers)
        app.cleanup_ctx.append(self._following)
        app.on_shutdown.append(self._part)
        web.run_app(app, sock=self._address.listener, print=lambda _: ready(), shutdown_timeout=1)

    async def _following(self, app: web.Application) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        following = asyncio.create_task(self._page_state.follow())
        following.add_done_callback(lambda task: task.cancelled() or task.result())  # or be loud
        yield
        following.cancel()

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(
            max_msg_size=guards.MESSAGE_BYTES, heartbeat=_PING_S, compress=False, timeout=1
        )
        await page.prepare(request)
        if len(self._pages) >= guards.MOST_PAGES:
            await _refuse(page, f"{guards.MOST_PAGES} pages are open already")
            return page
        self._pages.add(page)
        showing, allowance = asyncio.create_task(self._show(page)), guards.Allowance()
        try:
            async for message in page:
                if not allowance.spend():
                    await _refuse(page, f"more than {guards.MESSAGES_A_SECOND} messages a second")
                elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    answer = asyncio.create_task(self._answer(page, message))
                    self._answers.add(answer)
                    answer.add_done_callback(self._answers.discard)
        finally:
            self._pages.remove(page)
            showing.cancel()
        return page

    async def _show(self, page: web.WebSocketResponse) -> None:
        """Send the whole snapshot, or the scene if only that moved. A slow page misses frames."""
        shown: dict[str, Any] = {}
        quiet_s = 0.0
        with suppress(ConnectionError):
            while True:
                snapshot = self._page_state.snapshot()
                scene = {"scene": snapshot["scene"]}
                if snapshot != shown or quiet_s >= _HEARTBEAT_S:
                    await page.send_json(scene if snapshot == shown | scene else snapshot)
                    shown, quiet_s = snapshot, 0
                await asyncio.sleep(_FRAME_S)
                quiet_s += _FRAME_S

    async def _answer(self, page: web.WebSocketResponse, message: WSMessage) -> None:
        try:
            answer = await self._page_state.do(*_words(message.data))
        except (OxobotError, InvalidText, IllegalMove, OSError) as error:
            answer = {"refusal": for_the_page(str(error))}
        if answer:
            with suppress(ConnectionError):
                await page.send_json(answer)

    async def _part(self, app: web.Application) -> None:
        await asyncio.gather(*(page.close(code=WSCloseCode.GOING_AWAY) for page in self._pages))


async def _file(request: web.Request) -> web.FileResponse:
    path = _STATIC / (request.match_info["name"] or "index.html")
    if path.suffix not in _TYPES:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})


async def _refuse(page: web.WebSocketResponse, why: str) -> None:
    await page.close(code=WSCloseCode.POLICY_VIOLATION, message=why.encode())


def _words(data: str | bytes) -> list[str]:
    with suppress(ValueError, RecursionError):
        words = json.loads(data)
        if words and isinstance(words, list) and all(isinstance(word, str) for word in words):
            return words
    raise OxobotError("a message is a JSON list of words")
