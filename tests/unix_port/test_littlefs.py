import subprocess
from collections import Counter
from pathlib import Path

import pytest

from firmware.training.engine import micropython
from tests.rig import ROOT, altered_firmware

pytestmark = pytest.mark.slow


def outcomes(firmware_folder):
    script = Path(__file__).parent / "board" / "cut_power.py"
    printed = subprocess.check_output([micropython(), script], env={"MICROPYPATH": firmware_folder})
    return Counter(printed.decode().splitlines())


def test_a_cut_at_any_block_write_leaves_the_old_record_or_the_new():
    seen = outcomes(ROOT / "firmware")
    assert set(seen) <= {"cut old", "cut new", "whole new"}
    assert seen["cut old"] > 100 and seen["whole new"] == 24


def test_removing_the_old_file_first_would_not_pass(tmp_path):
    careless = (
        "store.py",
        "        replace_file(",
        "        self.remove(name)\n        replace_file(",
    )
    altered_firmware(tmp_path / "f", careless)
    assert outcomes(tmp_path / "f")["cut broken"]
