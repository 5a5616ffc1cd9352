"""Finds and loads a firmware folder: the one that ships with oxobot, or a user's own copy."""

import builtins
import importlib.util
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import oxo

from ._errors import OxobotError
from ._versions import older_version


class FirmwareCrash(OxobotError):
    """The firmware raised an exception."""


@dataclass(frozen=True)
class Firmware:
    main: Path
    package: Path

    def load(self, board_modules: Mapping[str, object]) -> "Program":
        return Program(self.package, board_modules)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """An exception that has passed through its code is told by its place there."""
        try:
            yield
        except OxobotError:
            raise
        except Exception as error:
            raise self.crash(error) from error

    def crash(self, error: Exception) -> Exception:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(Path(frame.filename), frame.lineno) for frame in frames]
        if isinstance(error, SyntaxError):
            places.append((Path(error.filename or ""), error.lineno))
        for path, line in reversed(places):
            if path.is_relative_to(self.package):
                return FirmwareCrash(f"the firmware crashed in {path.name}, line {line}: {error!r}")
        return error


class Program:
    """A firmware as one board runs it: its modules start afresh, and `machine` is that board's."""

    def __init__(self, package: Path, board_modules: Mapping[str, object]) -> None:
        self._folder = package.parent
        self._modules: dict[str, Any] = dict(board_modules)
        self._builtins = vars(builtins) | {"__import__": self._import}

    def module(self, name: str) -> Any:
        if name not in self._modules:
            parent, _, child = name.rpartition(".")
            package = self.module(parent) if parent else None
            if name not in self._modules:  # its package may have imported it
                self._run(name)
            if package:
                setattr(package, child, self._modules[name])
        return self._modules[name]

    def _source(self, name: str) -> Path | None:
        stem = self._folder.joinpath(*name.split("."))
        return next(
            (p for p in (stem / "__init__.py", stem.with_suffix(".py")) if p.is_file()), None
        )

    def _run(self, name: str) -> None:
        module = self._modules[name] = ModuleType(name)
        try:
            if (path := self._source(name)) is None:
                if self._folder.joinpath(*name.split(".")).is_dir():
                    return
                raise ModuleNotFoundError(f"no module named {name!r}")
            package = name if path.stem == "__init__" else name.rpartition(".")[0]
            vars(module).update(
                __file__=str(path), __package__=package, __builtins__=self._builtins
            )
            exec(_compiled(path, path.read_bytes()), vars(module))
        except BaseException:
            del self._modules[name]
            raise

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level:
            name = importlib.util.resolve_name("." * level + name, globals["__package__"])
        top = name.partition(".")[0]
        if top != "oxo" and top not in self._modules:
            return builtins.__import__(name, globals, locals, fromlist or ())
        module = self.module(name)
        for item in fromlist or ():
            if top == "oxo" and not hasattr(module, item) and self._source(f"{name}.{item}"):
                setattr(module, item, self.module(f"{name}.{item}"))
        return module if fromlist else self._modules[top]


@lru_cache(maxsize=512)
def _compiled(path: Path, source: bytes) -> CodeType:
    """`source` is only the cache's key."""
    code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
    assert code
    return code


def find_firmware(folder: Path | None = None) -> Firmware:
    if folder is None:
        package = Path(oxo.__file__).parent
        checkout_main = package.parent / "main.py"
        in_checkout = package.parent.name == "firmware"
        return Firmware(
            checkout_main if in_checkout else Path(__file__).parent / "_board" / "main.py", package
        )
    firmware = Firmware(folder.resolve() / "main.py", folder.resolve() / "oxo")
    if not (firmware.main.is_file() and (firmware.package / "__init__.py").is_file()):
        raise OxobotError(
            f"{folder} is not a firmware folder: it needs main.py and oxo/, as `oxobot firmware`"
            " writes them"
        )
    if version := older_version((firmware.package / "__init__.py").read_text("latin-1")):
        raise OxobotError(
            f"{folder} is a copy of firmware {version}, and this oxobot is {oxo.VERSION}: run"
            " `oxobot firmware` with a new folder, and copy the files that you changed into it"
        )
    return firmware
