"""`oxobot firmware`: a copy of the firmware, to change."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from .._errors import OxobotError
from .printing import print_escaped

_CONFTEST = '''\
"""Has the `oxobot_sim` fixture run the firmware in this folder."""

from pathlib import Path


def pytest_configure(config):
    config.option.oxobot_firmware = config.option.oxobot_firmware or Path(__file__).parent
'''
_SAMPLE_TEST = '''\
"""Run `pytest` in this folder. Each test gets a simulated robot with this firmware."""


def test_it_answers_in_the_centre_and_blocks(oxobot_sim):
    oxobot_sim.play(1)
    oxobot_sim.play(2)
    assert oxobot_sim.board == "XXO.O...."


def test_the_servos_have_no_power_at_rest(oxobot_sim):
    oxobot_sim.play(5)
    assert oxobot_sim.pin(5).duty == 0
'''


def firmware(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
) -> None:
    """Write a copy of the firmware to change, with a sample test, ready for --firmware DIR."""
    from .._firmware import find_firmware

    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise OxobotError(f"{folder} exists, and is not an empty folder: choose another name")
    source = find_firmware()
    shutil.copytree(
        source.package,
        folder / "oxo",
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copyfile,  # an installed file may be read-only
    )
    shutil.copyfile(source.main, folder / "main.py")
    (folder / "conftest.py").write_text(_CONFTEST)
    (folder / "test_my_robot.py").write_text(_SAMPLE_TEST)
    print_escaped(folder)
    print(
        "Start with oxo/hooks.py. Run `pytest` in the folder, and give it as --firmware to"
        " `oxobot play` or `oxobot flash`.",
        file=sys.stderr,
    )
