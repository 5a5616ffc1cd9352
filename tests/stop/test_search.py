import pytest

from tests.stop.search import firmware_to_search, search

# Each of these faults has been in a release.
FAULTS = {
    "any tap ends a stop": [
        (
            "robot/gestures.py",
            "gesture != button.HOLD:\n            return",
            "gesture != button.HOLD:\n            robot.interlock.resume()",
        )
    ],
    "an errand ends a stop": [
        (
            "requests/arm.py",
            'are open")\n    robot.check_not_stopped()',
            'are open")\n    robot.resume()',
        )
    ],
    "a restart forgets a stop": [("robot/interlock.py", "else stored or _FREE", "else _FREE")],
}


def test_nothing_that_is_done_to_the_robot_breaks_a_rule(tmp_path):
    search(firmware_to_search(tmp_path / "f"), first_seed=0, examples=10)


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_the_search_finds_a_fault_that_is_put_back(tmp_path, fault):
    with pytest.raises(AssertionError, match="the servos got power after"):
        search(firmware_to_search(tmp_path / "f", *FAULTS[fault]), first_seed=0, examples=200)
