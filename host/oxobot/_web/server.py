"""Serves the page's files, and one WebSocket for each open page."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from .._errors import OxobotError
from . import guards
from .address import Address
from .messages import Frames, Parts, answer_of
from .page_state import PageState

_STATIC = Path(__file__).parent / "static"
# Not left to the system: Windows' registry may call a script plain text, which browsers refuse.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
TYPES[".svg"] = "image/svg+xml"
_PING_S = 20.0
_THREADS = 64  # more than can wait at once, so that a stop always finds one


class Site:
    def __init__(self, page_state: PageState, address: Address) -> None:
        self._page_state, self._address = page_state, address
        self._frames = Frames(page_state.snapshot)
        self._pages: dict[web.WebSocketResponse, bool] = {}  # whether each may only watch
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
        only_watches = guards.only_watches(request, self._address)
        most = guards.MOST_WATCHERS if only_watches else guards.MOST_PAGES
        if sum(each == only_watches for each in self._pages.values()) >= most:
            await _refuse(
                page, f"{most} pages are {'watching' if only_watches else 'open'} already"
            )
            return page
        self._pages[page] = only_watches
        showing, allowance = asyncio.create_task(self._show(page)), guards.Allowance()
        try:
            async for message in page:
                if not allowance.spend():
                    await _refuse(page, f"more than {guards.MESSAGES_A_SECOND} messages a second")
                elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    answer = asyncio.create_task(self._answer(page, message, only_watches))
                    self._answers.add(answer)
                    answer.add_done_callback(self._answers.discard)
        finally:
            del self._pages[page]
            showing.cancel()
        return page

    async def _show(self, page: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            await page.send_json({"watching": self._pages[page]})
            await self._frames.show(page.send_json)

    async def _answer(
        self, page: web.WebSocketResponse, message: WSMessage, only_watches: bool
    ) -> None:
        async def obey() -> Parts | None:
            if only_watches:
                raise OxobotError("this address can only watch")
            return await self._page_state.do(*_words(message.data))

        if answer := await answer_of(obey()):
            with suppress(ConnectionError):
                await page.send_json(answer)

    async def _part(self, app: web.Application) -> None:
        await asyncio.gather(*(page.close(code=WSCloseCode.GOING_AWAY) for page in self._pages))


async def _file(request: web.Request) -> web.FileResponse:
    path = _STATIC / (request.match_info["name"] or "index.html")
    if path.suffix not in TYPES:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers={"Content-Type": TYPES[path.suffix]})


async def _refuse(page: web.WebSocketResponse, why: str) -> None:
    await page.close(code=WSCloseCode.POLICY_VIOLATION, message=why.encode())


def _words(data: str | bytes) -> list[str]:
    with suppress(ValueError, RecursionError):
        words = json.loads(data)
        if words and isinstance(words, list) and all(isinstance(word, str) for word in words):
            return words
    raise OxobotError("a message is a JSON list of words")
