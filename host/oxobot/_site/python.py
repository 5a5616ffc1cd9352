"""The Python of a site, as one zip file: ours, two libraries, and what is worked out in advance."""

import io
import zipfile
from importlib import metadata
from pathlib import Path

from .._firmware import find_firmware
from .._flash.precompiled import precompile
from .._sim.factory import Build, calibration_record
from .._sim.parts.ranges import draw_parts
from .._sim.stage import Stage
from .._tab import built

_PACKAGE = Path(__file__).parents[1]
_ONLY_ON_A_LAPTOP = "_cli", "_site", "_board", "examples", "physics", "soak"
_LIBRARIES = {"pyserial": "serial", "mpremote": "mpremote"}
# mpremote imports this module of pyserial's, which refuses a system that it does not know.
_NO_PORTS = {"serial/tools/list_ports.py": b'"""A browser lists no ports."""\n'}


def python_zip() -> bytes:
    files = _ours() | _libraries() | _NO_PORTS | _in_advance()
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _ours() -> dict[str, bytes]:
    files = find_firmware().sources()
    files["oxobot/_board/main.py"] = files.pop("main.py")
    for path in _PACKAGE.rglob("*.py"):
        inside = path.relative_to(_PACKAGE.parent)
        if set(inside.parts).isdisjoint(_ONLY_ON_A_LAPTOP):
            files[inside.as_posix()] = path.read_bytes()
    return files


def _libraries() -> dict[str, bytes]:
    """Each with its record, which names its licence."""
    return {
        file.as_posix(): file.read_binary()
        for name, package in _LIBRARIES.items()
        for file in metadata.files(name) or ()
        if (file.parts[0] == package and file.suffix == ".py")
        or file.name.startswith(("METADATA", "LICENSE"))
    }


def _in_advance() -> dict[str, bytes]:
    table = Build(built.TABLE, Stage.ARM, draw_parts(built.TABLE))
    files = {f"{built.COMPILED}/{key}": mpy for key, mpy in precompile().items()}
    files[built.CALIBRATION] = calibration_record(table, find_firmware())
    return {f"{built.FOLDER}/{name}": data for name, data in files.items()}
