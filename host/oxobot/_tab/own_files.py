"""The editor's files, as a folder that --firmware takes. They come and go as text, by path."""

import ast
import io
import re
import zipfile
from pathlib import Path

from .._errors import CodeError, OxobotError
from .._firmware import Firmware, find_firmware
from .._firmware.starter import TESTS
from .._flash.imports import check_imports
from .._flash.models import PICO

Texts = dict[str, str]

FOLDER_NAME = "mine"
LONGEST_FILE = 100_000  # characters
_MOST_FILES = 20
_PATH = re.compile(r"oxo/(hooks|(players|games)/[a-z][a-z0-9_]{0,19})\.py")


def firmware_of(texts: Texts, folder: Path) -> Firmware:
    """It first finds the errors that would otherwise show only when a file is used."""
    (folder / "oxo").mkdir(parents=True)
    for path, text in _checked(texts).items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(text.encode(errors="replace"))
    trees = {path: _parsed(path, (folder / path).read_bytes()) for path in texts}
    firmware = find_firmware(folder)
    paths = firmware.sources()
    for path, tree in trees.items():
        check_imports(tree, path, paths, PICO)
    return firmware


def zipped(texts: Texts) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(f"{FOLDER_NAME}/oxo/", "")
        for path, text in (texts | TESTS).items():
            archive.writestr(f"{FOLDER_NAME}/{path}", text)
    return file.getvalue()


def unzipped(data: bytes) -> Texts:
    """All that is in its folder `oxo`, or an error if the editor cannot hold all of that."""
    texts: Texts = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                path = "".join(f"/{name}".partition("/oxo/")[1:])[1:]
                if path and not re.search(r"/$|/\.|__pycache__", path):
                    with archive.open(name) as file:
                        text = io.TextIOWrapper(file, "utf-8-sig").read(LONGEST_FILE + 1)
                    texts = _checked(texts | {path: text})
    except UnicodeError:
        raise OxobotError(f"{path[:80]} is not text in UTF-8") from None
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError, EOFError):
        raise OxobotError("that is no zip file that can be read") from None
    if not texts:
        raise OxobotError("the zip file has no folder oxo/ with files in it")
    return texts


def _checked(texts: Texts) -> Texts:
    if len(texts) > _MOST_FILES:
        raise OxobotError(f"the editor holds at most {_MOST_FILES} files")
    for path, text in texts.items():
        if not _PATH.fullmatch(path):
            raise OxobotError(f"{path[:80]} is no hook, player or game, so it needs a laptop")
        if len(text) > LONGEST_FILE:
            raise CodeError(f"{path} is longer than {LONGEST_FILE:,} characters", path, 1)
    return texts


def _parsed(path: str, source: bytes) -> ast.Module:
    try:
        compile(source, path, "exec")  # which finds more than parsing does, as a stray `return`
        return ast.parse(source)
    except SyntaxError as error:
        line = error.lineno or 1
        raise CodeError(f"{path}, line {line}: {error.msg}", path, line) from None
