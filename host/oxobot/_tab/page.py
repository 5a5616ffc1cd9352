"""The worker's end of its messages with the page."""

import json
from typing import Any

import browser_page
from pyodide.ffi import to_js

from .._web.messages import Parts


async def next_message() -> dict[str, Any]:
    return dict((await browser_page.next()).to_py())


def post(kind: str, **fields: object) -> None:
    browser_page.post(to_js({"kind": kind, **fields}))


def show(parts: Parts) -> None:
    post("view", json=json.dumps(parts))


def printed() -> list[str]:
    """The last lines that Python has printed."""
    return list(browser_page.printed)
