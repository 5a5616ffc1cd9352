import os
import shutil
from pathlib import Path

import pytest

from tests.release.kit import SAMPLES


@pytest.fixture
def home():
    """The data folder, as the release left it."""
    return Path(shutil.copytree(SAMPLES / "home", os.environ["OXOBOT_HOME"]))


@pytest.fixture
def state(tmp_path):
    return shutil.copytree(SAMPLES / "state", tmp_path / "state")
