"""The parts of a site that can be checked without a browser."""

import io
import zipfile

import pytest

from oxobot import OxobotError
from oxobot._firmware import find_firmware
from oxobot._flash import firmware_files
from oxobot._flash.models import MODELS
from oxobot._flash.precompiled import from_precompiled, precompile
from oxobot._site.build import _examples
from oxobot._tab import own_files
from tests.kit.test_walk_through import code_on


def test_the_editor_starts_from_the_docs_examples():
    assert _examples() == {
        "oxo/hooks.py": code_on("docs/inside/changing.md")[0],
        "oxo/players/corners.py": code_on("docs/inside/add-a-player.md")[0],
        "oxo/games/misere.py": code_on("docs/inside/add-a-game.md")[0],
    }


@pytest.mark.slow
def test_a_browser_installs_the_same_files_as_a_laptop_on_each_kind_of_processor():
    compiler = from_precompiled(precompile().get)
    for board in {board.architecture: board for board in reversed(MODELS)}.values():
        on_a_laptop = firmware_files(find_firmware(), board)
        assert firmware_files(find_firmware(), board, compiler) == on_a_laptop


def zip_of(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_a_downloaded_folder_opens_again_unchanged():
    texts = _examples() | {"oxo/players/empty.py": "", "oxo/games/long.py": "é" * 100_000}
    assert own_files.unzipped(own_files.zipped(texts)) == texts


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": "hello"}, "no folder oxo/"),
        ({"mine/oxo/loop.py": ""}, "needs a laptop"),
        ({"mine/oxo/hooks.py": "é".encode("utf-16")}, "not text in UTF-8"),
        ({"mine/oxo/hooks.py": " " * 100_001}, "longer than 100,000"),
        ({f"oxo/players/p{number}.py": "" for number in range(21)}, "at most 20"),
    ],
)
def test_a_zip_that_the_editor_cannot_hold_whole_is_refused(files, cause):
    with pytest.raises(OxobotError, match=cause):
        own_files.unzipped(zip_of(files))
