"""The tests that come with a user's own firmware folder."""

_CONFTEST = '''\
"""Has the `oxobot_sim` fixture run the firmware in this folder."""

from pathlib import Path

import pytest


def pytest_configure(config):
    if not hasattr(config.option, "oxobot_firmware"):
        raise pytest.UsageError(
            "this pytest does not have oxobot. Install pytest beside it, with `pip install pytest`"
            " or `pipx inject --include-apps oxobot pytest`"
        )
    config.option.oxobot_firmware = config.option.oxobot_firmware or Path(__file__).parent
'''
_SAMPLE_TEST = '''\
"""Run `pytest` in this folder. Each test gets a simulated robot with this firmware."""


def test_it_answers_in_the_centre_and_blocks(oxobot_sim):
    oxobot_sim.play(1)
    oxobot_sim.play(2)
    assert oxobot_sim.board == "XXO.O...."


def test_the_servos_have_no_power_at_rest(oxobot_sim):
    oxobot_sim.play(5)
    assert oxobot_sim.pin(5).duty == 0
'''

TESTS = {"conftest.py": _CONFTEST.encode(), "test_my_robot.py": _SAMPLE_TEST.encode()}
