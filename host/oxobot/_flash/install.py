"""The ways to install: on a running board, on one in BOOTSEL mode, or into an image."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import serial

from oxo.store import DATA_FOLDER

from .._errors import BOOTSEL, REPLUG, LinkError, OxobotError
from .._files import writing
from .._firmware import Firmware
from .._robot.link import open_port
from .._robot.records import Records
from . import bootsel, download, ports
from .choice import choose
from .compiler import check_release, firmware_files
from .image import Image
from .models import MODELS, PICO, Model
from .records import WIPED
from .repl import ERASE, Repl
from .update import Report, update

APPEAR_S = 30.0
_E10 = (
    "On an RP2350 this can erase the board's files (erratum E10). A robot's records are then put"
    f" back, if this laptop has seen them. If it has not, {REPLUG} without BOOTSEL, and run"
    " `oxobot backup` first"
)
_CABLE = "Check its cable, and run `oxobot flash` again"
# A boot.py runs before USB starts, and a new MicroPython leaves the files as they are.
_NO_PORT = f"A used board whose boot.py never ends shows no port. To get into that, {ERASE}"


@dataclass
class Installer:
    firmware: Firmware
    board: Model | None
    image: Image | None
    report: Report
    given: Records  # to store on the board
    confirm: Callable[[str], bool]
    timeout: float

    def __post_init__(self) -> None:
        if self.image:
            check_release(self.image.version)
            if self.board and self.board != self.image.board:
                raise OxobotError(
                    f"the image is for a {self.image.board.name}, not a {self.board.name}"
                )
            self.board = self.image.board

    def write_image(self, output: Path) -> Model:
        board = self.board or PICO
        files = firmware_files(self.firmware, board)
        files |= {f"{DATA_FOLDER}/{name}": record for name, record in self.given.items()}
        image = self._micropython(board).with_files(files)
        with writing(output, "wb") as file:
            file.write(image)
        return board

    def install(self, port: str | None, folder: Path | None, erase: bool) -> str:
        """Give the robot's `hello`."""
        target = _named_drive(folder) if folder else port or _find_target()
        if isinstance(target, bootsel.Drive):
            link = self._install_micropython(target, port, erase)
        elif erase:
            raise OxobotError(f"--erase is for a board in BOOTSEL mode: {BOOTSEL}")
        else:
            link = open_port(target)
            if self.image:
                self.report("The board keeps its MicroPython: only BOOTSEL mode replaces it", 0, 0)
        others = set(ports.running_boards()) - {link.name}
        repl = Repl(link, self.timeout, lambda: self._await_port(port, others, _CABLE))
        with closing(repl):
            given = self.given | WIPED if erase else self.given
            update(repl, self.firmware, self.board, self.report, given)
            return repl.hello()

    def _install_micropython(
        self, drive: bootsel.Drive, port: str | None, erase: bool
    ) -> serial.SerialBase:
        """MicroPython alone, as a board in BOOTSEL mode may well hold a robot's records."""
        board = self.board = self.board or _ask_board(drive.chip)
        if board.chip != drive.chip:
            raise OxobotError(
                f"a {board.name} has an {board.chip}, but the board at {drive.folder} has an"
                f" {drive.chip}"
            )
        firmware_files(self.firmware, board)  # a firmware that does not compile changes nothing
        image = self._micropython(board)
        if image.holds_files:
            raise OxobotError(
                "the image holds files, which would replace what the board has stored: give plain"
                f" MicroPython, or copy the image to {drive.folder} yourself"
            )
        if erase:
            self.report("Erasing every file on the board, calibration and learning too", 0, 0)
        elif drive.chip == "RP2350":
            self.report(_E10, 0, 0)
            if not self.confirm("Go on?"):
                raise OxobotError("nothing was changed")
        others = set() if port else set(ports.running_boards())
        self.report(f"Copying MicroPython {image.release} to {drive.folder}", 0, 0)
        trouble = drive.install(image.with_files(None) if erase else image.file)
        self.report("Waiting for the board to restart", 0, 0)
        cure = f"Since {trouble}, run `oxobot flash` again. " * bool(trouble) + _NO_PORT
        return self._await_port(port, others, cure)

    def _await_port(self, port: str | None, others: set[str], cure: str) -> serial.SerialBase:
        deadline = time.monotonic() + max(APPEAR_S, self.timeout)
        why = "no new serial port appeared"
        while time.monotonic() < deadline:
            time.sleep(0.2)
            for name in [port] if port else set(ports.running_boards()) - others:
                try:
                    return open_port(name)
                except LinkError as error:  # a new port takes a moment to get its permissions
                    why = str(error)
        raise LinkError(f"the board did not come back: {why}. {cure}")

    def _micropython(self, board: Model) -> Image:
        if self.image:
            return self.image
        self.report(f"Getting MicroPython {download.RELEASE} for the {board.name}", 0, 0)
        return download.makers_image(board)


def _named_drive(folder: Path) -> bootsel.Drive:
    if drive := bootsel.drive_at(folder):
        return drive
    raise OxobotError(f"{folder} is not a Pico in BOOTSEL mode: it lacks a Pico's INFO_UF2.TXT")


def _find_target() -> str | bootsel.Drive:
    targets: dict[str | bootsel.Drive, str] = {}
    for port, label in ports.running_boards().items():
        targets[port] = label
    for drive in bootsel.find_drives():
        targets[drive] = f"{drive.folder} (an {drive.chip} in BOOTSEL mode)"
    if not targets:
        raise LinkError(
            "no Pico was found: plug it in with a cable that carries data, or give its --port.\n"
            f"If it has no MicroPython, {BOOTSEL}. Then open the drive RPI-RP2 or RP2350, so that"
            " it is mounted.\nA used board whose boot.py never ends shows no port either. Do the"
            " same, and add --erase, which erases every file on it."
        )
    return list(targets)[choose("Which board?", list(targets.values()), "--port or --drive")]


def _ask_board(chip: str) -> Model:
    """The boot ROM tells only the chip, and a wrong guess would overwrite the board's files."""
    boards = [board for board in MODELS if board.chip == chip]
    question = "Which board is it? One with a W has a square metal can for its radio."
    option = " or ".join(f"--board {board.option}" for board in boards)
    return boards[choose(question, [board.name for board in boards], option)]
