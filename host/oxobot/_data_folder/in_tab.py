"""A tab's data folder is a copy, in memory, of files that the browser keeps for all of its tabs.

A change first takes in what other tabs have stored, and ends by storing its own files. All of that
is one transaction of the browser's, which keeps the other tabs waiting.
"""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import browser_storage
from pyodide.ffi import JsException, run_sync, to_js

from .._waiting import Lock

_stored: dict[str, bytes] = {}  # by path, as the browser had them after the last change
_in_use = Lock()
_is_changing = ContextVar("is_changing", default=False)


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    if _is_changing.get():
        yield
        return
    with _in_use:
        for path, data in _ask(browser_storage.begin()).to_py():
            _take(folder, path, None if data is None else bytes(data))
        outer = _is_changing.set(True)
        try:
            yield
        finally:
            _is_changing.reset(outer)
            _store(folder)


def _store(folder: Path) -> None:
    now = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
    changed = {p: now.get(p) for p in now.keys() | _stored if now.get(p) != _stored.get(p)}
    try:
        _ask(browser_storage.commit(to_js(list(changed.items()))))
    except OSError:
        for path in changed:  # The page must not show as kept what a reload would lose.
            _take(folder, path, _stored.get(path))
        raise
    _stored.clear()
    _stored.update(now)


def _take(folder: Path, path: str, data: bytes | None) -> None:
    if data is None:
        _stored.pop(path, None)
        (folder / path).unlink(missing_ok=True)
    else:
        _stored[path] = data
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)  # in place, since SQLite may have the file open


def _ask(promise: Any) -> Any:
    try:
        return run_sync(promise)
    except JsException as error:
        raise OSError(errno.EIO, f"the browser's storage failed, with {error.name}") from None
