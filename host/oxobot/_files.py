"""Files that appear whole or not at all, and copies of whatever is about to be replaced."""

import filecmp
import glob
import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any

from ._data_folder import changing, data_folder, new_keeping_path
from ._errors import OxobotError


@contextmanager
def writing(path: Path, mode: str, keep_old: bool = True) -> Iterator[IO[Any]]:
    """As `open` in mode w, x, wb or xb. The file gets its name only once it is all on the disk."""
    exists = OxobotError(f"{path} exists: choose another name, or delete it first")
    if "x" in mode and os.path.lexists(path):
        raise exists
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    target = path.resolve()
    draft = target.with_name(f".oxobot-{secrets.token_hex(8)}.part")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open(mode, **text) as file:
                yield file
            return
        file = draft.open(mode, **text)
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if "x" in mode:
                target.touch(exist_ok=False)  # another program may have taken the name meanwhile
            elif keep_old and target.exists() and not filecmp.cmp(target, draft, shallow=False):
                keep(f"The old {path}", path.stem[:100], path.suffix[:20], target.read_bytes())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as error:
        raise exists from error
    except OSError as error:
        raise OxobotError(f"cannot write {path}: {error.strerror}") from error


def save_whole(path: Path, data: bytes) -> None:
    """For oxobot's own files, whose new content is meant to follow the old: no copy is kept."""
    with changing(), writing(path, "wb", keep_old=False) as file:
        file.write(data)


def keep(what: str, name: str, ending: str, data: bytes) -> None:
    """Put a copy under `replaced/`, and say where. If the last copy is the same, it will do."""
    pattern = f"{glob.escape(name)}-[0-9]*{glob.escape(ending)}"
    path = max((data_folder() / "replaced").glob(pattern), default=None)
    if not (path and path.is_file() and path.read_bytes() == data):
        with changing(), writing(path := new_keeping_path(name, ending), "xb") as file:
            file.write(data)
    say_kept(what, path)


def keep_folder(what: str, name: str, files: dict[str, bytes]) -> None:
    """The paths come from a device, so they are made safe for any laptop."""
    folder = new_keeping_path(name, "")
    for path, data in files.items():
        target = folder / re.sub(r"[^\w./ -]|\.(?=\.)|^/", "_", path)
        target.parent.mkdir(parents=True, exist_ok=True)
        while target.exists():  # Some laptops take a.py and A.py for the same file.
            target = target.with_stem(target.stem + "_")
        save_whole(target, data)
    say_kept("".join(filter(str.isprintable, what)), folder)


@cache  # One copy may be wanted for two reasons, and is spoken of once.
def say_kept(what: str, path: Path) -> None:
    print(f"{what} is kept in {path}", file=sys.stderr)
