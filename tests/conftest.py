import compileall
import importlib
import os
import tempfile
from py_compile import PycInvalidationMode
from types import SimpleNamespace

import pytest

from oxobot._firmware import Firmware
from tests import calibrations
from tests.chip import shortcut
from tests.launch import close_sockets_at_once
from tests.rig import ROOT, Rig

# Only a hang should reach these, however busy the machine is.
QUICK_TIMEOUT_S, SLOW_TIMEOUT_S = 600, 1800
# The longest tests are here. They go first, so that short ones fill the cores at the end.
FIRST = ("site", "chip", "soak", "flash", "care", "release", "firmata", "hardware")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        os.environ[calibrations.FOLDER_VARIABLE] = folder.name
        # Where Python is told to write no bytecode, each command would compile all it imports.
        for source in ("host", "firmware"):
            by_content = PycInvalidationMode.CHECKED_HASH
            compileall.compile_dir(ROOT / source, quiet=2, invalidation_mode=by_content)
    calibrations.share()
    shortcut.install()
    close_sockets_at_once()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than the cores, since many tests wait for a simulator that keeps to a speed."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    for item in items:
        slow = item.get_closest_marker("slow")
        item.add_marker(pytest.mark.timeout(SLOW_TIMEOUT_S if slow else QUICK_TIMEOUT_S))
    items.sort(key=lambda item: item.path.parent.name not in FIRST)


@pytest.fixture
def rig():
    """A whole robot, parked with a token in hand."""
    return Rig().ready()


@pytest.fixture
def patchable_firmware(monkeypatch):
    """Simulated robots run the very modules that the test has imported, and no fresh ones."""
    program = SimpleNamespace(module=importlib.import_module)
    monkeypatch.setattr(Firmware, "load", lambda self, board_modules: program)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OXOBOT_HOME", str(tmp_path / "oxobot-home"))
