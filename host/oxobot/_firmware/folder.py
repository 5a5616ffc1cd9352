"""Which files make a firmware, and how a crash in them is told."""

import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import oxo

from .._errors import CodeError, OxobotError
from .._versions import older_version
from .declarations import Declared, declared_in
from .program import Program

ADDED = "oxo/added.py"
_MOST_CALLS = 8


class FirmwareCrash(CodeError):
    """The firmware raised an exception. Its place is the last one in a user's own files."""


@dataclass(frozen=True)
class Firmware:
    main: Path
    package: Path
    beneath: Path | None = None  # the bundled package, if `package` holds a user's own files

    @property
    def packages(self) -> list[Path]:
        return [self.package, self.beneath] if self.beneath else [self.package]

    def declared(self) -> Declared:
        return declared_in(self.package) if self.beneath else Declared()

    def sources(self) -> dict[str, bytes]:
        """By path on the board."""
        paths = {"main.py": self.main}
        for package in reversed(self.packages):
            paths |= files_in(package)
        sources = {name: path.read_bytes() for name, path in sorted(paths.items())}
        if any((added := self.declared().as_module()).values()):
            sources[ADDED] = "".join(f"{k} = {v!r}\n" for k, v in added.items()).encode()
        return sources

    def load(self, board_modules: Mapping[str, object]) -> Program:
        added = SimpleNamespace(**self.declared().as_module())
        return Program(self.packages, {**board_modules, "oxo.added": added})

    def crash(self, error: Exception) -> Exception:
        """If it has passed through the firmware, it is told by its place there and the calls."""
        frames = list(traceback.extract_tb(error.__traceback__))
        was_raised_by_own = bool(frames) and Path(frames[-1].filename).is_relative_to(self.package)
        if self.beneath and not was_raised_by_own and (mistake := self._mistake_in_own_file(error)):
            return mistake
        if isinstance(error, SyntaxError):
            frames.append(traceback.FrameSummary(error.filename or "", error.lineno, "<module>"))
        calls = [
            (Path(frame.filename).relative_to(package).as_posix(), frame)
            for frame in reversed(frames)
            for package in self.packages
            if Path(frame.filename).is_relative_to(package)
        ]
        if not calls:
            return error
        own = [call for call in calls if Path(call[1].filename).is_relative_to(self.package)]
        if own:  # How the firmware came to call the user's code is of no help to them.
            del calls[calls.index(own[-1]) + 1 :]
        lines = [f"the firmware crashed in {calls[0][0]}, line {calls[0][1].lineno}: {error!r}"]
        for number, (name, frame) in enumerate(calls[:_MOST_CALLS]):
            how = "called from" if number else "at"
            lines.append(f"  {how} {name}, line {frame.lineno}, in {frame.name}: {frame.line}")
        name, frame = (own or calls)[0]
        return FirmwareCrash("\n".join(lines), f"oxo/{name}", frame.lineno)

    def _mistake_in_own_file(self, error: Exception) -> FirmwareCrash | None:
        """The firmware finds these after the user's code has returned, so no traceback has it."""
        module = Path(getattr(getattr(error, "obj", None), "__file__", ""))
        if isinstance(error, AttributeError) and module.is_relative_to(self.package):
            name, word = module.relative_to(self.package).as_posix(), error.name or ""
            text = f"{name} must define `{word}`, with just that spelling"
        elif hasattr(error, "place"):
            (name, word), text = error.place, str(error)
        else:
            return None
        lines = (self.package / name).read_bytes().splitlines()
        line = next((n for n, each in enumerate(lines, start=1) if word.encode() in each), 1)
        return FirmwareCrash(text, f"oxo/{name}", line)


def files_in(package: Path) -> dict[str, Path]:
    """By path on the board. What editors and Python leave lying about is left out."""
    found = {}
    for path in sorted(package.rglob("*")):
        inside = path.relative_to(package)
        hidden = any(part[0] == "." or part == "__pycache__" for part in inside.parts)
        outdated = path.suffix == ".mpy" and path.with_suffix(".py").exists()
        if path.is_file() and not (hidden or outdated):
            found[f"oxo/{inside.as_posix()}"] = path
    return found


def find_firmware(folder: Path | None = None) -> Firmware:
    """The bundled one, under the files of this folder if one is given."""
    package = Path(oxo.__file__).parent
    in_checkout = package.parent.name == "firmware"
    main = (package.parent if in_checkout else Path(__file__).parents[1] / "_board") / "main.py"
    if folder is None:
        return Firmware(main, package)
    own_main, own_package = folder.resolve() / "main.py", folder.resolve() / "oxo"
    if not own_package.is_dir():
        advice = "it needs a folder oxo/, as `oxobot firmware` writes one"
        if folder.suffix == ".zip":
            advice = "unzip it first"
        elif inner := sorted(folder.glob("*/oxo/")):
            advice = f"did you mean {inner[0].parent}?"
        raise OxobotError(f"{folder} is not a firmware folder: {advice}")
    first_file = own_package / "__init__.py"
    if first_file.is_file() and (version := older_version(first_file.read_text("latin-1"))):
        raise OxobotError(
            f"{folder} is a whole copy of firmware {version}, and this oxobot is {oxo.VERSION}."
            " Run `oxobot firmware` with a new folder, and copy into it only the files that you"
            " changed or added; a player of yours now has PLAYER in its file, in place of its entry"
            " in the catalogue. That folder will need no merging at later upgrades"
        )
    if own_package == package.resolve():
        return Firmware(main, package)
    return Firmware(own_main if own_main.is_file() else main, own_package, package)
