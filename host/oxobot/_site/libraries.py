"""Pyodide and CodeMirror, from npm, which checks each against its hash in the lock file."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from .._errors import OxobotError

_RECIPE = Path(__file__).parent / "npm"
_PYODIDES_LICENCE = (
    b"Pyodide (https://pyodide.org) is under the Mozilla Public License 2.0. It holds CPython,\n"
    b"which is under the Python Software Foundation License.\n"
)


class Libraries:
    """They are kept in the user's cache, so only the first site needs the network."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._npm, self._node = _program("npm"), _program("node")
        recipe = {path.name: path.read_bytes() for path in sorted(_RECIPE.glob("*.js*"))}
        version = hashlib.sha256(b"".join(recipe.values())).hexdigest()[:16]
        self._folder = platformdirs.user_cache_path("oxobot", False) / f"site-{version}"
        if not self._folder.is_dir():
            tell("Fetching Pyodide and CodeMirror with npm")
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder.parent) as scratch:
                self._make(work := Path(scratch, "work"), recipe)
                if not self._folder.is_dir():  # Another run may have been quicker.
                    work.rename(self._folder)

    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in sorted((self._folder / "made").iterdir())}

    def with_bytecode(self, python_zip: bytes) -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            (given := Path(scratch, "in.zip")).write_bytes(python_zip)
            made = Path(scratch, "out.zip")
            _run(self._folder, self._node, "bytecode.js", given, made, "keep-sources")
            return made.read_bytes()

    def _make(self, work: Path, recipe: dict[str, bytes]) -> None:
        work.mkdir()
        for name, data in recipe.items():
            (work / name).write_bytes(data)
        _run(work, self._npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        _run(work, self._npm, "run", "bundle")
        made, packages = work / "made", work / "node_modules"
        library = packages / "pyodide" / "python_stdlib.zip"
        _run(work, self._node, "bytecode.js", library, made / "python-library.zip")
        shutil.copyfile(packages / "pyodide" / "pyodide.asm.wasm", made / "python.wasm")
        licences = sorted([*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")])
        texts = [f"\n# {path.parent.name}\n\n".encode() + path.read_bytes() for path in licences]
        (made / "licences.txt").write_bytes(_PYODIDES_LICENCE + b"".join(texts))


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise OxobotError(
        f"writing a site needs {name}, for Pyodide and CodeMirror. Install Node.js 18 or later,"
        " which has npm, from nodejs.org; or on Debian and Ubuntu, run `sudo apt install npm`"
    )


def _run(folder: Path, program: str, *words: str | Path) -> None:
    ran = subprocess.run(
        [program, *words], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if ran.returncode:
        said = "\n".join(line[:200] for line in ran.stderr.strip().splitlines()[:12])
        command = f"{Path(program).stem} {words[0]}"
        raise OxobotError(f"`{command}` failed, so no site was written. It says:\n{said}")
