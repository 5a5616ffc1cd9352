"""A plain web server for a site's folder. It runs nothing for a visitor, so it needs no token."""

import os
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from .._web.address import Address
from .._web.server import TYPES


def serve(folder: Path, address: Address, ready: Callable[[], None]) -> None:
    """Until Ctrl-C."""
    root = folder.resolve()

    async def file(request: web.Request) -> web.FileResponse:
        parts = request.match_info["path"].split("/")
        path = root.joinpath(*parts[:-1], parts[-1] or "index.html")
        # A hidden folder may be a repository's, and a link may lead anywhere.
        is_hidden = any(part.startswith(".") for part in parts)
        if is_hidden or not (os.path.isfile(path) and path.resolve().is_relative_to(root)):
            raise web.HTTPNotFound
        kind = {"Content-Type": TYPES[path.suffix]} if path.suffix in TYPES else {}
        return web.FileResponse(path, headers=kind | {"Cache-Control": "no-cache"})

    app = web.Application()
    app.add_routes([web.get("/{path:.*}", file)])
    web.run_app(app, sock=address.listener, print=lambda _: ready(), shutdown_timeout=1)
