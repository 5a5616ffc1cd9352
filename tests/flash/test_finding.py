"""Finding boards, and BOOTSEL mode with a folder in the drive's place."""

import io
from types import SimpleNamespace
from unittest.mock import ANY

import pytest
from serial.tools.list_ports_common import ListPortInfo
from typer.testing import CliRunner

from oxobot import OxobotError
from oxobot._cli import app
from oxobot._flash import bootsel, download, find_port, firmware_files, install, ports
from oxobot._flash.image import parse_image
from oxobot._flash.models import PICO
from tests.downloads import micropython_uf2
from tests.flash.kit import (
    RECORDS,
    Cable,
    board_with,
    boot_rom,
    made_up_image,
    stored,
)


def usb_port(name, vid=0x2E8A, pid=0x0005):
    port = ListPortInfo(name, skip_link_detection=True)
    port.vid, port.pid = vid, pid
    return port


@pytest.fixture(autouse=True)
def laptop(monkeypatch, tmp_path):
    """Keeps the tests away from whatever is really plugged in, and from the network."""
    laptop = SimpleNamespace(ports=[usb_port("uno", 0x2341, 0x43), usb_port("probe", pid=0x0C)])
    laptop.disks = [
        SimpleNamespace(mountpoint=tmp_path / name, device=f"/dev/{name}")
        for name in ("other", "drive")
    ]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: laptop.ports)
    monkeypatch.setattr(
        bootsel.psutil,
        "disk_partitions",
        lambda all=False: [d for d in laptop.disks if all or d.device[0] == "/"],
    )
    monkeypatch.setattr(download, "SITE", (tmp_path / "site").as_uri())
    return laptop


@pytest.fixture
def drive(tmp_path):
    (folder := tmp_path / "drive").mkdir()
    (folder / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")
    return folder


def flash(*options, typed=""):
    return CliRunner().invoke(app, ["flash", *map(str, options)], typed, catch_exceptions=False)


def test_only_a_pico_with_micropython_counts(laptop):
    with pytest.raises(OxobotError, match="no Pico with MicroPython"):
        find_port()
    with pytest.raises(OxobotError, match="hold BOOTSEL"):
        flash()
    laptop.ports.append(usb_port("pico"))
    assert find_port() == "pico"


def test_it_asks_when_there_are_several(laptop, monkeypatch):
    laptop.ports += [usb_port("pico10"), usb_port("pico9")]
    monkeypatch.setattr("sys.stdin", io.StringIO("0\n3\nyes\n 2 \r\n"))
    assert find_port() == "pico10"
    with pytest.raises(OxobotError, match="--port"):
        find_port()


def test_it_asks_between_a_port_and_a_drive(laptop, drive):
    laptop.ports.append(usb_port("pico"))
    with pytest.raises(OxobotError, match="--port or --drive"):
        flash()


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (None, "--board pico or --board pico-w"),
        (made_up_image("pico-2"), "has an RP2350, but the board at .* has an RP2040"),
        (made_up_image("pico", "1.20.0"), "not known to load"),
        (parse_image(made_up_image("pico"), "it").with_files({}), "holds files"),
    ],
    ids=["unnamed board", "other chip", "old", "with files"],
)
def test_nothing_doubtful_is_copied(drive, tmp_path, image, cause):
    (tmp_path / "in.uf2").write_bytes(image or b"")
    with pytest.raises(OxobotError, match=cause):
        flash(*(["--micropython", tmp_path / "in.uf2"] if image else []))
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_an_ordinary_folder_is_not_a_drive(tmp_path):
    with pytest.raises(OxobotError, match="not a Pico in BOOTSEL mode"):
        flash("--drive", tmp_path)


@pytest.mark.slow
def test_a_board_that_does_not_come_back_is_reported(drive, monkeypatch):
    monkeypatch.setattr(install, "APPEAR_S", 0.1)
    with pytest.raises(OxobotError, match="no new serial port appeared"):
        flash("--micropython", micropython_uf2())


def test_a_port_without_micropython_is_reported(monkeypatch):
    monkeypatch.setattr("oxobot._flash.repl.ANSWER_S", 0.1)
    with pytest.raises(OxobotError, match="MicroPython does not answer"):
        flash("--port", "loop://", "--timeout", 0.1)


@pytest.mark.slow
@pytest.mark.usefixtures("chips_clock")
@pytest.mark.parametrize("records", [{}, RECORDS], ids=["blank", "cable pulled in an earlier copy"])
def test_bootsel_mode_ends_with_a_robot_that_answers(
    drive, tmp_path, monkeypatch, records, tiny_in_place_of_ours
):
    sim, firmware = board_with(files=records), tiny_in_place_of_ours
    chip, real = sim.processor, micropython_uf2()
    if records:
        chip.flash[0x20000:0x30000] = b"\xff" * 0x10000
    else:
        chip.flash[:] = b"\xff" * len(chip.flash)
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / real.name).write_bytes(real.read_bytes())

    def plugged_in():
        return [usb_port("pico")] if list(drive.glob("*.uf2")) else []

    def open_port(name):
        boot_rom(next(drive.glob("*.uf2")).read_bytes(), chip.flash)
        chip.power_cycle()
        sim.run(1)
        return {"pico": Cable(sim)}[name]

    monkeypatch.setattr(ports.list_ports, "comports", plugged_in)
    monkeypatch.setattr(install, "open_port", open_port)
    assert flash(typed="1\n").stdout == "oxobot new\n"
    assert stored(sim) == firmware_files(firmware, PICO) | records


def test_a_drive_is_found_as_macos_mounts_it(laptop, drive):
    laptop.disks[1].device = "msdos://disk4s1/RPI-RP2"
    assert [found.folder for found in bootsel.find_drives()] == [drive]


def test_an_rp2350_is_advised_a_backup_before_anything_is_copied(drive, tmp_path, monkeypatch):
    (drive / "INFO_UF2.TXT").write_text("Board-ID: RP2350")
    (tmp_path / "in.uf2").write_bytes(made_up_image("pico-2"))
    said = []
    monkeypatch.setattr("oxobot._cli.flash._report", lambda step, *_: said.append(step))
    monkeypatch.setattr("oxobot._cli.flash._confirm", lambda question: False)
    with pytest.raises(OxobotError, match="nothing was changed"):
        flash("--micropython", tmp_path / "in.uf2")
    assert "`oxobot backup`" in said[-1] and not list(drive.glob("*.uf2"))


@pytest.mark.slow
@pytest.mark.usefixtures("chips_clock")
def test_a_boot_py_that_loops_is_got_past_by_erasing(drive, monkeypatch, tiny_in_place_of_ours):
    sim = board_with(files={"boot.py": b"while True: pass"})
    firmware = tiny_in_place_of_ours

    def open_port(name):
        for copied in drive.glob("*.uf2"):
            boot_rom(copied.read_bytes(), sim.processor.flash)
            sim.processor.power_cycle()
            sim.run(1.5)
        return Cable(sim)

    def drive_vanishes(descriptor):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(install, "open_port", open_port)
    monkeypatch.setattr(bootsel.os, "fsync", drive_vanishes)
    monkeypatch.setattr("oxobot._flash.repl.ANSWER_S", 0.5)
    options = "--port", "pico"
    with pytest.raises(OxobotError, match=r"--erase`, which erases every file"):
        flash(*options)
    with pytest.raises(OxobotError, match="BOOTSEL"):
        flash(*options, "--erase")
    erasing = "--drive", drive, "--micropython", micropython_uf2(), "--erase"
    assert flash(*options, *erasing).stdout == "oxobot new\n"
    assert stored(sim) == firmware_files(firmware, PICO) | {"data/wiped": ANY}


def test_another_makers_board_is_found_by_its_micropython(laptop):
    laptop.ports.append(feather := usb_port("feather", 0x239A, 0x80F2))
    feather.manufacturer = "MicroPython"
    assert find_port() == "feather"
