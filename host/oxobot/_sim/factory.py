"""Builds simulated robots. A new one comes calibrated: its twin has run the self-calibration."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from oxo.config import REFERENCE
from oxo.store import DATA_FOLDER, pack

from .._config import config_in, keep_config
from .._errors import OxobotError
from .._firmware import Firmware, find_firmware, in_use
from .._robot.requests import Requests
from . import controls
from .cures import cure
from .parts.ranges import Parts, draw_parts
from .port import LockstepPort
from .processors.board_modules import Clock, board_modules
from .processors.machine import Machine
from .processors.source import Flash, SourceProcessor
from .simulation import Simulation
from .stage import Stage
from .state import State
from .table import Table

if TYPE_CHECKING:
    from oxo.config import Config
    from oxo.store import Files

_PATIENCE_S = 3600
_WITH_SENSORS = Stage.SENSORS, Stage.ARM


@dataclass(frozen=True)
class Build:
    """Which table it is, how it is wired, and which model moves it."""

    seed: int
    stage: Stage
    parts: Parts
    physics: bool = False
    config: bytes | None = None  # as a record, which can be hashed

    def table(self) -> Table:
        return Table(self.seed, self.stage, self.parts, self.physics, config_in(self.config))

    def records(self) -> dict[str, bytes]:
        """What its builder has stored, and proved with a press."""
        if self.config is None:
            return {}
        return {"config": self.config, "pressed": pack("pressed", config_in(self.config)["pins"])}


class Uncalibrated(OxobotError):
    """The robot refused its own table."""


def take_up(firmware: Firmware) -> None:
    """From now on the laptop goes by its games and players, whose files may import `machine`."""
    table = Table(0, Stage.BARE)
    in_use.choose(firmware, board_modules(Machine(table), Clock(table)))


def simulate(
    seed: int = 0,
    stage: Stage = Stage.ARM,
    firmware: Firmware | None = None,
    files: "Files | None" = None,
    calibrated: bool = True,
    parts: Parts | None = None,
    physics: bool = False,
    config: "Config | None" = None,
) -> Simulation:
    """The firmware's source on a new table. Without `config`, it is built as `files` says."""
    files, firmware = files or Flash(), firmware or find_firmware()
    record = _config_record(config, files.read("config"))
    build = Build(seed, stage, parts or draw_parts(seed), physics, record)
    table = build.table()
    for name, data in _ready_made(build, firmware, files.read, calibrated, bool(config)).items():
        files.write(name, data)
    return Simulation(table, SourceProcessor(table, firmware, files, seed))


def emulate(
    image_path: Path,
    seed: int = 0,
    stage: Stage = Stage.ARM,
    firmware: Firmware | None = None,
    state: State | None = None,
    calibrated: bool = True,
    parts: Parts | None = None,
    physics: bool = False,
    config: "Config | None" = None,
) -> Simulation:
    """The image on an emulated chip. It gets a firmware only if it has one, or one is given."""
    from .._flash import firmware_files, read_files, read_image, write_files
    from .processors.chip import Chip

    image = read_image(image_path)
    flash, board = image.flash(), image.board
    if board.chip != "RP2040":
        raise OxobotError(f"{image_path} is for a {board.name}: only an RP2040 is emulated")
    if state:
        state.load_filesystem(flash, board.filesystem_offset)
    if firmware:
        write_files(flash, board, firmware_files(firmware, board))
    stored = read_files(flash, board)

    def read(name: str) -> bytes | None:
        return stored.get(f"{DATA_FOLDER}/{name}")

    record = _config_record(config, read("config"))
    build = Build(seed, stage, parts or draw_parts(seed), physics, record)
    # By the bundled firmware, since this one may run on nothing but a chip, or not at all.
    if made := _ready_made(build, find_firmware(), read, calibrated, bool(config)):
        write_files(flash, board, {f"{DATA_FOLDER}/{name}": data for name, data in made.items()})
    table = build.table()
    chip = Chip(table, flash)
    if state:
        state.keep_filesystem(table, chip.flash[board.filesystem_offset :])
    return Simulation(table, chip)


def _config_record(config: "Config | None", stored: bytes | None) -> bytes | None:
    if config:
        if stored and stored != pack("config", config):
            keep_config(stored)
        return pack("config", config)
    return None if config_in(stored) is REFERENCE else stored


def _ready_made(
    build: Build,
    firmware: Firmware,
    read: Callable[[str], bytes | None],
    calibrated: bool,
    told: bool,
) -> dict[str, bytes]:
    """The records that the robot is given. A calibration shows that its button was pressed."""
    calibrates = calibrated and build.stage in _WITH_SENSORS and read("calibration") is None
    records = build.records() if told or calibrates else {}
    return records | ({"calibration": calibration_record(build, firmware)} if calibrates else {})


@lru_cache(maxsize=64)
def calibration_record(build: Build, firmware: Firmware) -> bytes:
    table, flash = build.table(), Flash(build.records())
    outcome = self_calibrate(Simulation(table, SourceProcessor(table, firmware, flash, build.seed)))
    if outcome != "done":
        raise Uncalibrated(f"on table {build.seed} the calibration {outcome.replace(' ', ': ', 1)}")
    return flash.files["calibration"]


def self_calibrate(sim: Simulation) -> str:
    """Be the person at a calibration, and give the robot's last word on it."""
    port, deadline_s = LockstepPort(sim), sim.table.time_s + _PATIENCE_S
    ask = Requests(port.robot())
    ask.calibrate()
    while (report := ask.calibration()).outcome == "running":
        if sim.table.time_s > deadline_s:
            raise OxobotError("the simulated robot's calibration never ended")
        for control in cure(need) if (need := ask.need()) else ():
            controls.begin(sim, control)
            while sim.hand.busy:
                port.run(0.02)
        port.run(1)
    return f"{report.outcome} {report.detail}".strip()
