"""Gathers a site's files, and writes them into a folder."""

import gzip
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path

from oxo import VERSION

from .._errors import OxobotError
from .._files import save_whole
from .._firmware import find_firmware
from .._flash.compiler import check_release, firmware_files
from .._flash.image import Image
from .libraries import Libraries
from .python import python_zip

_PACKAGE = Path(__file__).parents[1]
_ABOUT, _MANUAL = "site.json", "manual"
_LARGE = "python.wasm", "python-library.zip", "oxobot.zip"
_WORTH_COMPRESSING = "python.wasm", "pyodide.js", "codemirror.js"
_SERVED_SCRIPT = '  <script type="module" src="served.js"></script>\n'
_IN_THE_EDITOR = re.compile(r"oxo/(players|games)/")
_SLOT = re.compile(r" *<!-- in a tab: (\w+) -->\n")


def write_site(folder: Path, images: list[Image], tell: Callable[[str], None]) -> None:
    """It replaces only the files of an earlier site."""
    earlier = _earlier_files(folder)
    libraries = Libraries(tell)
    files = libraries.files() | _page_files()
    tell("Compiling the firmware, and calibrating a simulated table")
    files["oxobot.zip"] = libraries.with_bytecode(python_zip())
    offered = {f"oxobot-{image.board.option}.uf2": image for image in images}
    about = {
        "oxobot": VERSION,
        "sizes": {name: len(files[name]) for name in _LARGE},
        "examples": _examples(),
        "taken": [path for path in find_firmware().sources() if _IN_THE_EDITOR.match(path)],
        "images": {name: image.board.name for name, image in offered.items()},
        "manual": (folder / _MANUAL / "index.html").is_file(),
        "wish": {},
    }
    # A browser fetches the files for its offline copy again whenever this script changes.
    edition = hashlib.sha256(b"".join(files.values()) + repr(about).encode()).hexdigest()[:16]
    kept = ["./", _ABOUT, *sorted(files.keys() - {"offline.js"})]
    lists = f"const EDITION = {json.dumps(edition)};\nconst FILES = {json.dumps(kept)};\n"
    files["offline.js"] = lists.encode() + files["offline.js"]
    files |= {name: _with_firmware(image) for name, image in offered.items()}
    files |= {f"{name}.gz": gzip.compress(files[name], 6, mtime=0) for name in _WORTH_COMPRESSING}
    if taken := [name for name in files.keys() - earlier if (folder / name).exists()]:
        raise OxobotError(f"{folder / min(taken)} is in the way: move it, or name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    # This comes first, so that a run which is cut short can be repeated.
    save_whole(folder / _ABOUT, json.dumps(about | {"files": sorted(files)}, indent=1).encode())
    for name, data in files.items():
        save_whole(folder / name, data)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)


def _earlier_files(folder: Path) -> set[str]:
    """Hidden files and a manual may be there already. Anything else would be published too."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise OxobotError(f"{folder} is a file: name a new or empty folder")
    names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    if names <= {_MANUAL}:
        return set()
    try:
        about = json.loads((folder / _ABOUT).read_bytes())
        if about["oxobot"]:
            return names & set(about["files"])
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise OxobotError(f"{folder} holds other files, and no site: name a new or empty folder")


def _page_files() -> dict[str, bytes]:
    """The served page's own, with the tab's parts in the slots that it leaves for them."""
    paths = [path for part in ("_web", "_tab") for path in (_PACKAGE / part / "static").iterdir()]
    texts = {path.name: path.read_text("utf-8") for path in sorted(paths) if path.name[0] != "."}
    _, *pieces = _SLOT.split(texts.pop("parts.html"))
    parts = dict(zip(pieces[::2], pieces[1::2], strict=True))
    page = texts["index.html"].replace(_SERVED_SCRIPT, parts["head"])
    texts["index.html"] = _SLOT.sub(lambda slot: parts[slot[1]], page)
    del texts["served.js"]
    return {name: text.encode() for name, text in texts.items()}


def _examples() -> dict[str, str]:
    folder = _PACKAGE / "_tab" / "examples"
    paths = sorted(folder.rglob("*.py"))
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def _with_firmware(image: Image) -> bytes:
    check_release(image.version)
    return image.with_files(firmware_files(find_firmware(), image.board))
