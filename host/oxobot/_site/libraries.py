"""Pyodide and CodeMirror, from npm, which checks each package against its hash in the lock file."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from .._errors import OxobotError

_HERE = Path(__file__).parent
_RECIPE = "package.json", "package-lock.json", "pyodide.js", "codemirror.js"
_COPIED = {"python.wasm": "pyodide.asm.wasm", "python-library.zip": "python_stdlib.zip"}
_PYODIDE = (
    "Pyodide (https://pyodide.org) is under the Mozilla Public License 2.0. It holds CPython,"
)
_PYODIDE += " which is under the Python Software Foundation License.\n"


def library_files(tell: Callable[[str], None]) -> dict[str, bytes]:
    """By name. They are kept in the user's cache, so only the first site needs the network."""
    recipe = {name: (_HERE / "npm" / name).read_bytes() for name in _RECIPE}
    version = hashlib.sha256(b"".join(recipe.values())).hexdigest()[:16]
    kept = platformdirs.user_cache_path("oxobot", False) / f"site-{version}"
    if not kept.is_dir():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as work:
            made = _make(Path(work), recipe, tell)
            if not kept.is_dir():  # Another run may have been quicker.
                made.rename(kept)
    return {path.name: path.read_bytes() for path in kept.iterdir()}


def _make(work: Path, recipe: dict[str, bytes], tell: Callable[[str], None]) -> Path:
    if not (npm := shutil.which("npm")):
        raise OxobotError(
            "a site needs npm, which fetches Pyodide and CodeMirror. Install Node.js 18 or later"
            " from nodejs.org, or on Debian and Ubuntu run `sudo apt install npm`"
        )
    tell("Fetching Pyodide and CodeMirror with npm")
    for name, data in recipe.items():
        (work / name).write_bytes(data)
    _run(work, npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    _run(work, npm, "run", "bundle")
    made, packages = work / "made", work / "node_modules"
    for name, original in _COPIED.items():
        shutil.copy(packages / "pyodide" / original, made / name)
    licences = sorted([*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")])
    texts = [f"\n# {path.parent.name}\n\n".encode() + path.read_bytes() for path in licences]
    (made / "licences.txt").write_bytes(_PYODIDE.encode() + b"".join(texts))
    return made


def _run(work: Path, *words: str) -> None:
    ran = subprocess.run(words, cwd=work, capture_output=True, encoding="utf-8", errors="replace")
    if ran.returncode:
        said = "\n".join(ran.stderr.strip().splitlines()[:8])
        raise OxobotError(f"`npm {words[1]}` failed, so no site was written. It says:\n{said}")
