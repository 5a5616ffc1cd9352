"""The bundled firmware's modules, compiled in advance for a browser, which has no mpy-cross."""

import hashlib
from collections.abc import Callable

from .._firmware import find_firmware
from .compiler import Compiler, firmware_files, with_mpy_cross
from .models import MODELS, Model


def precompile() -> dict[str, bytes]:
    """For every kind of processor, by the names that `from_precompiled` asks for."""
    made = {}

    def compile_and_keep(source: bytes, name: str, board: Model, is_packed: bool) -> bytes:
        made[_key(source, name, board, is_packed)] = mpy = with_mpy_cross(
            source, name, board, is_packed
        )
        return mpy

    for board in {board.architecture: board for board in MODELS}.values():
        firmware_files(find_firmware(), board, compile_and_keep)
    return made


def from_precompiled(look_up: Callable[[str], bytes | None]) -> Compiler:
    return lambda source, name, board, is_packed: look_up(_key(source, name, board, is_packed))


def _key(source: bytes, name: str, board: Model, is_packed: bool) -> str:
    return hashlib.sha256(
        f"{name} {board.architecture} {is_packed}\n".encode() + source
    ).hexdigest()
