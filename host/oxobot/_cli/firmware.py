"""`oxobot firmware`: a folder for a user's own changes to the firmware."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .._errors import OxobotError
from .printing import print_escaped


def firmware(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    everything: Annotated[
        bool, typer.Option("--all", help="Copy all of it, for reading or for deep changes.")
    ] = False,
) -> None:
    """Start a folder for --firmware DIR, whose files replace the firmware's or add to them."""
    from .._firmware import find_firmware
    from .._firmware.starter import TESTS

    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise OxobotError(f"{folder} exists, and is not an empty folder: choose another name")
    sources = find_firmware().sources()
    files = sources if everything else {"oxo/hooks.py": sources["oxo/hooks.py"]}
    files |= TESTS
    for name in ("players", "games"):
        (folder / "oxo" / name).mkdir(parents=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    print_escaped(folder)
    print(
        "Start with oxo/hooks.py. Run `pytest` in the folder, and give it as --firmware to"
        " `oxobot play` or `oxobot flash`.",
        file=sys.stderr,
    )
