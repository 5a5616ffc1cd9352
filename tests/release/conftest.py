import os
import shutil
from pathlib import Path

import pytest

from tests.release.kit import SAMPLES, firmware_of_the_release


@pytest.fixture(scope="session")
def released_firmware(tmp_path_factory):
    return firmware_of_the_release(tmp_path_factory.mktemp("release"))


@pytest.fixture
def home():
    """The data folder, as the release left it."""
    return Path(shutil.copytree(SAMPLES / "home", os.environ["OXOBOT_HOME"]))


@pytest.fixture
def state(tmp_path):
    return shutil.copytree(SAMPLES / "state", tmp_path / "state")
