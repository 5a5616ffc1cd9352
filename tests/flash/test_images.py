import random
import struct

import pytest

from oxobot import OxobotError
from oxobot._firmware import find_firmware
from oxobot._flash import firmware_files, read_files, read_image, write_files
from oxobot._flash.compiler import MPY_VERSION, check_loader
from oxobot._flash.image import parse_image
from oxobot._flash.models import PICO, board_named
from tests.command import run
from tests.downloads import micropython_uf2
from tests.flash.kit import (
    LAYOUTS,
    RECORDS,
    boot_rom,
    made_up_image,
    tiny_firmware,
    uf2_block,
)


def test_the_makers_image_is_recognised():
    image = read_image(micropython_uf2())
    assert (image.board, image.release, image.holds_files) == (PICO, "1.25.0", False)
    assert image.flash() == boot_rom(image.file, bytearray(b"\xff") * 2**21)


@pytest.mark.parametrize("board", LAYOUTS)
def test_each_boards_filesystem_is_where_micropython_looks(board):
    _, family, start, end = LAYOUTS[board]
    plain = made_up_image(board)
    image = parse_image(plain, "it")
    assert image.board == board_named(board)
    written = image.with_files(RECORDS)
    if "2" in board:
        assert written[:512] == plain[:512]
        written = written[512:]
    assert struct.unpack_from("<I", written, 28) == (family,)
    flash = boot_rom(written, bytearray(end))
    assert flash[start + 8 : start + 16] == b"littlefs"
    assert struct.unpack_from("<3I", flash, start + 20) == (0x20001, 4096, (end - start) // 4096)


@pytest.mark.slow
def test_output_survives_erratum_e14_on_a_used_board(tmp_path):
    output = tmp_path / "robot.uf2"
    done = run("flash", "--micropython", micropython_uf2(), "--output", output)
    assert done.out == f"{output}\n" and "5 V supply" in done.err
    used = bytearray(random.Random(1).randbytes(2**21))
    write_files(used, PICO, RECORDS)
    flash = boot_rom(output.read_bytes(), used)
    assert read_files(flash, PICO) == firmware_files(find_firmware(), PICO)
    assert flash[:0xA0000] == read_image(micropython_uf2()).flash()[:0xA0000]


def test_the_boot_rom_model_has_the_erratum():
    offsets = [0, *range(4096, 8192, 256)]
    blocks = [uf2_block(0x10000000 + at, b"U" * 256, n, 17, 0) for n, at in enumerate(offsets)]
    flash = boot_rom(b"".join(blocks), bytearray(b"\xff") * 8192)
    assert flash[4096:] == b"\xff" * 3840 + b"U" * 256


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a UF2"),
        (b"<html>Not found</html>", "not a UF2"),
        (made_up_image("pico")[:-1], "cut short"),
        (made_up_image("pico")[:-512], "has 2 blocks where it announces 3"),
        (made_up_image("pico")[:-1] + b"?", "damaged at block 2"),
        (made_up_image("pico", version="x"), "does not hold MicroPython"),
        (made_up_image("pico", machine="Other with RP2040"), "a board other than"),
        (made_up_image("pico", start=0x80000), "flash layout"),
        (made_up_image("pico-2", family=0xE48BFF5A), "another processor"),
        (bytes(9_000_000), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(OxobotError, match=cause):
        parse_image(data, "it")


def test_a_garbled_image_is_refused_or_fits_the_flash():
    rng, refused = random.Random(0), 0
    for _ in range(500):
        data = bytearray(made_up_image(rng.choice(list(LAYOUTS))))
        data[rng.randrange(len(data) // 512) * 512 + rng.randrange(48)] = rng.randrange(256)
        try:
            image = parse_image(bytes(data), "it")
            assert len(image.flash()) == image.board.flash_bytes
        except OxobotError:
            refused += 1
    assert 0 < refused < 500


@pytest.mark.parametrize(
    ("version", "options", "cause"),
    [
        ("1.22.2", [], "not known to load .mpy 6.3"),
        ("2.0.0", [], "not known to load .mpy 6.3"),
        ("1.25.0", ["--board", "Pico W"], "for a Pico, not a Pico W"),
        ("1.25.0", ["--board", "uno"], "choose from pico,"),
        ("1.25.0", ["--port", "loop://"], "touches no board"),
        ("1.25.0", ["--output", "{}/in.uf2"], "would overwrite"),
        ("1.25.0", ["--output", "{}/missing/out.uf2"], "cannot write"),
        ("1.25.0", ["--output", "{}"], "cannot write"),
        ("1.25.0", ["--micropython", "{}"], "cannot read"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, version, options, cause):
    image = tmp_path / "in.uf2"
    image.write_bytes(made_up_image("pico", version))
    options = [option.format(tmp_path) for option in options]
    done = run("flash", "--micropython", image, "--output", tmp_path / "out.uf2", *options)
    assert done.code == 1 and done.err.startswith("error: ") and cause in done.err
    assert list(tmp_path.iterdir()) == [image]
    assert image.read_bytes() == made_up_image("pico", version)


@pytest.mark.parametrize(("board", "architecture"), [("pico-w", 4), ("pico-2", 7)])
def test_viper_is_compiled_for_the_board(tmp_path, board, architecture):
    firmware = tiny_firmware(tmp_path, "a")
    (firmware.package / "fast.py").write_text("@micropython.viper\ndef f() -> int:\n return 1\n")
    header = firmware_files(firmware, board_named(board))["oxo/fast.mpy"]
    assert (header[1], header[2] & 3, header[2] >> 2) == (*MPY_VERSION, architecture)
    check_loader(header[1] | header[2] << 8, board_named(board))


@pytest.mark.parametrize("mpy", [0, 0x1206, 0x1307, 0x0306, 0x2F06])
def test_a_board_that_cannot_load_the_files_is_refused(mpy):
    with pytest.raises(OxobotError, match="hold BOOTSEL"):
        check_loader(mpy, PICO)


def test_source_saved_by_notepad_compiles_the_same(tmp_path):
    firmware = tiny_firmware(tmp_path, "a")
    clean, talk = firmware_files(firmware, PICO), firmware.package / "talk.py"
    talk.write_text(talk.read_text(), encoding="utf-8-sig", newline="\r\n")
    (firmware.package / ".DS_Store").write_bytes(b"junk")
    assert firmware_files(firmware, PICO) == clean


@pytest.mark.parametrize("name", ["main.py", "oxo/talk.py"])
def test_a_syntax_error_is_located(tmp_path, name):
    firmware = tiny_firmware(tmp_path, "a")
    (tmp_path / name).write_text("x = 1\ndef (:\n")
    with pytest.raises(OxobotError, match=f'"{name}", line 2 SyntaxError'):
        firmware_files(firmware, PICO)


def test_files_that_do_not_fit_change_nothing():
    flash = bytearray(2**21)
    write_files(flash, PICO, RECORDS)
    with pytest.raises(OxobotError, match="flash is full"):
        write_files(flash, PICO, {"big": bytes(2**21)})
    assert read_files(flash, PICO) == RECORDS
