"""`oxobot doctor`, `report`, `backup` and `restore`."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .._errors import LinkError
from .._robot.client import TIMEOUT_S, Robot, connect, connect_current
from .._sim.stage import Stage
from .config import tell_what_it_awaits
from .options import BuiltStage, FirmataPort, Port, Timeout
from .printing import plain_console, print_escaped, terminal_confirm
from .robots import robot_on, watched

if TYPE_CHECKING:
    from .._care.visit import Finding


def doctor(
    port: Port = None,
    firmata: FirmataPort = None,
    stage: BuiltStage = None,
    timeout: Timeout = TIMEOUT_S,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check every part of a robot, and say how to cure what is wrong."""
    from rich.text import Text

    from .._care.visit import summary

    out, findings = plain_console(), []
    styles = {"ok": "green", "note": "yellow", "FAULT": "bold red", "skipped": "dim"}
    for finding in _examine(port, firmata, timeout, terminal_confirm(), stage=stage):
        findings.append(finding)
        if not as_json:
            verdict = Text(f"{finding.verdict:<8}", styles[finding.verdict])
            out.print(verdict + Text(f"{finding.part:<16}{finding.text}", "none"))
    faults = sum(finding.verdict == "FAULT" for finding in findings)
    if as_json:
        print(json.dumps({"faults": faults, "findings": [asdict(each) for each in findings]}))
    _tell(summary(findings, stage))
    raise typer.Exit(1 if faults else 0)


def report(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, such as report.json.")],
    port: Port = None,
    firmata: FirmataPort = None,
    timeout: Timeout = TIMEOUT_S,
) -> None:
    """Gather a robot's versions, settings, history and doctor's findings, to send for help."""
    from .._care.report import about_the_laptop, about_the_robot, dated
    from .._files import writing

    content = about_the_laptop()

    def gather(robot: Robot) -> None:
        content.update(about_the_robot(robot))

    with writing(file, "x") as out:
        visit = _examine(port, firmata, timeout, None, gather, may_move_arm=False)
        content["findings"] = [dated(finding) for finding in visit]
        out.write(json.dumps(content, indent=1) + "\n")
    print_escaped(file)
    if "robot" not in content:
        raise LinkError(f"{content['findings'][-1]['text']}. The report says only that")


def _examine(
    port: str | None,
    firmata: str | None,
    timeout: float,
    confirm: Callable[[str], bool] | None,
    first: Callable[[Robot], None] = lambda robot: None,
    may_move_arm: bool = True,
    stage: Stage | None = None,
) -> "Iterator[Finding]":
    from .._care.doctor import Doctor
    from .._care.visit import Finding
    from .._flash.ports import find_port
    from .._robot.revive import revive

    try:
        if firmata:
            robot = robot_on(port, firmata, timeout)
        else:
            robot = watched(revive(port or find_port(), timeout, _tell), may_move_arm)
        with robot:
            first(robot)
            yield from Doctor(robot, confirm, _tell, bool(firmata), stage).examine(may_move_arm)
    except LinkError as error:
        yield Finding("FAULT", "link", str(error))


def backup(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, named by the time.")
    ] = None,
    port: Port = None,
    timeout: Timeout = TIMEOUT_S,
) -> None:
    """Copy all that a robot stores into a new file, and print its name."""
    from .._flash.ports import find_port
    from .._memories.backup import write_file
    from .._robot.records import fetch

    file = file or Path(f"oxobot-{time.strftime('%Y%m%d-%H%M%S')}.json")
    # The firmware may be of any version, since people back up before they upgrade.
    with watched(connect(find_port() if port is None else port, timeout=timeout)) as robot:
        records, damaged = fetch(robot)
    write_file(file, records)
    for name in damaged:
        _tell(f"Left out the {name} record, which is damaged: see `oxobot doctor`.")
    _tell(f"Saved {', '.join(records) or 'nothing'}.")
    print_escaped(file)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from `oxobot backup`.")],
    port: Port = None,
    timeout: Timeout = TIMEOUT_S,
) -> None:
    """Replace all that a robot stores with a backup."""
    from .._flash.ports import find_port
    from .._memories import backup
    from .._memories.robots import WatchedRobot
    from .._robot.records import REFERENCE_CONFIG

    records = backup.read_file(file)
    connected = connect_current(find_port() if port is None else port, timeout)
    with WatchedRobot(connected, None, tells_of_loss=False) as robot:
        replaced = backup.restore(robot, records)
        if replaced.get("config") != REFERENCE_CONFIG["config"] and "config" not in records:
            _tell("The backup has no config, so the robot keeps its own.")
        if "config" in records:
            tell_what_it_awaits(robot)
    print(f"Restored {', '.join(records) or 'an empty robot'}.")


def _tell(text: str) -> None:
    print(text, file=sys.stderr)
