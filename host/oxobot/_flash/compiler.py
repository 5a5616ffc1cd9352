"""Turns a firmware folder into the files that a board holds."""

import ast
import codecs
import struct
import subprocess
import tempfile
from itertools import accumulate, chain
from pathlib import Path
from typing import Protocol

from oxo.packed import MOUNT_POINT, PACK, key

from .._errors import BOOTSEL, OxobotError
from .._firmware import Firmware, find_firmware
from .constants import names_shared, with_constants
from .imports import check_imports
from .models import MODELS, Model
from .optional import optional
from .short_names import inner_names, with_short_names

MPY_VERSION = (6, 3)  # what the pinned mpy-cross writes
_FIRST_RELEASE, _LAST_RELEASE = (1, 23), (1, 29)  # of those known to load it
_ARM_ARCHITECTURES = {"armv6m": 4, "armv7m": 5, "armv7em": 6, "armv7emsp": 7, "armv7emdp": 8}
_OFFERED_TO_USERS = ("oxo/games/", "oxo/players/", "oxo/rng.py")
_NEVER_PACKED = ("main.py", "oxo/__init__.py", "oxo/packed.py", "oxo/hooks.py")
_MOUNTS_THE_PACK = b"\nfrom .packed import mount\n__path__ = mount(__path__)\n"


class Compiler(Protocol):
    def __call__(self, source: bytes, name: str, board: Model, is_packed: bool) -> bytes | None:
        """None if it cannot compile this module, which then goes on the board as source."""


def with_mpy_cross(source: bytes, name: str, board: Model, is_packed: bool) -> bytes:
    mpy_cross = optional("mpy_cross", "mpy-cross", "compiling the firmware")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.py").write_bytes(source)
        # The name in tracebacks is the board's, so the result is the same on every laptop.
        # A packed module is given the name that it is imported by, which is in the heap anyway.
        traced = f"{MOUNT_POINT}{name.removeprefix('oxo')[:-3]}.mpy" if is_packed else name
        arguments = [f"-march={board.architecture}", "-s", traced, "-o", "out.mpy", "in.py"]
        compiler = mpy_cross.run(
            *arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        said = compiler.communicate()[0].decode(errors="replace").replace('"in.py"', f'"{name}"')
        if compiler.returncode:
            cause = " ".join(said.removeprefix("Traceback (most recent call last):").split())
            raise OxobotError(f"{name} does not compile for MicroPython: {cause}")
        return Path(folder, "out.mpy").read_bytes()


def firmware_files(
    firmware: Firmware, board: Model, compiler: Compiler = with_mpy_cross
) -> dict[str, bytes]:
    """By path on the board. Modules are compiled; anything else in the package goes as it is."""
    sources = firmware.sources()
    files = {name: data for name, data in sources.items() if not name.endswith(".py")}
    modules = _modules(sources)
    trees = {name: _parsed(source) for name, source in modules.items()}
    # A user's own files stay as they are, for the sake of their error messages.
    bundled = _modules(find_firmware().sources())
    packed = [n for n in modules if n not in _NEVER_PACKED and modules[n] == bundled.get(n)]
    shared, compiled = names_shared(trees.values()), {}
    for name, source in modules.items():
        ending = _MOUNTS_THE_PACK * (name == "oxo/__init__.py" and bool(packed))
        with_built_in = with_constants(source, trees[name], shared) + ending
        mpy = compiler(with_built_in, name, board, name in packed)
        check_imports(trees[name], name, sources, board)
        if mpy is None or name == "main.py":  # MicroPython runs that one only as source.
            files[name] = source + ending
        else:
            compiled[name] = mpy
    packed = [name for name in packed if name in compiled]
    inner = inner_names(
        (trees[name] for name in packed),
        (trees[name] for name in packed if name.startswith(_OFFERED_TO_USERS)),
        (tree for name, tree in trees.items() if name not in packed),
    )
    inner -= {part for name in sources for part in name.removesuffix(".py").split("/")}
    if packed:
        files["oxo" + PACK] = _pack(with_short_names({n: compiled.pop(n) for n in packed}, inner))
    return files | {name[:-3] + ".mpy": data for name, data in compiled.items()}


def _modules(sources: dict[str, bytes]) -> dict[str, bytes]:
    """A byte order mark would be a syntax error to MicroPython."""
    return {n: s.removeprefix(codecs.BOM_UTF8) for n, s in sources.items() if n.endswith(".py")}


def _pack(modules: dict[str, bytes]) -> bytes:
    """As `oxo/packed.py` reads it."""
    stems = [name.removeprefix("oxo").removesuffix(".py") for name in modules]
    folders = sorted({stem.rpartition("/")[0] for stem in stems} - {""})
    paths = folders + stems
    starts = accumulate(map(len, modules.values()), initial=4 + 8 * len(paths))
    entries = zip(map(key, paths), chain([0] * len(folders), starts), strict=False)
    numbers = [len(paths), *chain(*entries)]
    return struct.pack(f"<{len(numbers)}I", *numbers) + b"".join(modules.values())


def check_release(version: tuple[int, ...]) -> None:
    """An image does not say which .mpy it loads, so its release has to."""
    if not _FIRST_RELEASE <= version[:2] <= _LAST_RELEASE:
        raise OxobotError(
            f"MicroPython {_dotted(version)} is not known to load .mpy {_dotted(MPY_VERSION)}"
            f" files: use a release from {_dotted(_FIRST_RELEASE)} to {_dotted(_LAST_RELEASE)}"
        )


def check_loader(mpy: int, board: Model) -> None:
    """`mpy` is a running board's `sys.implementation._mpy`."""
    cure = f"{BOOTSEL}. Then " + (
        "run `oxobot flash`, which installs a MicroPython that fits"
        if board in MODELS
        else f"copy to its drive an Arm build of MicroPython {_dotted(_FIRST_RELEASE)} to"
        f" {_dotted(_LAST_RELEASE)} for that board, and run `oxobot flash`"
    )
    version, architecture = (mpy & 0xFF, mpy >> 8 & 3), mpy >> 10 & 0xF
    if version != MPY_VERSION:
        raise OxobotError(
            f"the board's MicroPython loads .mpy {_dotted(version)} files, and the firmware is"
            f" {_dotted(MPY_VERSION)}: {cure}"
        )
    needed = _ARM_ARCHITECTURES[board.architecture]
    if not needed <= architecture <= max(_ARM_ARCHITECTURES.values()):
        raise OxobotError(f"the board's MicroPython cannot run {board.architecture} code: {cure}")


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def _parsed(source: bytes) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):  # MicroPython's compiler is the judge of that
        return ast.Module([], [])
