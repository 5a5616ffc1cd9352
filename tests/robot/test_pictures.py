"""The lights tell what a person is to do, by shapes that need neither colour nor rhythm."""

import pytest

from oxo.robot import display
from oxo.robot.needs import KINDS
from oxo.table.geometry import RACK
from oxo.table.lights import paint
from oxobot._sim.soak.eyes import Eyes
from oxobot._uno.hardware import plain
from tests.release.test_serial import NEEDS, after

GROUPS = {
    "cells": "clear doubled out-of-turn oldest moved removed swapped confirm unseated",
    "place": "place",
    "rack": "x-in-rack lost rack-empty",
    "hands away": "hand",
    "tap": "stopped power-cut new-pins slow",
    "grown-up": "saturated dead-sensor drifted no-power blocked misaligned load empty fill"
    " teach jog calibration-failed",
}
GROUP_OF = {kind: group for group, kinds in GROUPS.items() for kind in kinds.split()}


def without_colour_or_rhythm(kind):
    pockets = RACK if GROUP_OF[kind] == "rack" else 0b1
    steady, cells, colour, _ = display.of_need(kind, pockets, 0, 0b10, 0)
    return (*plain(steady), *plain(paint(steady, cells, colour)))


def test_two_needs_look_alike_just_when_a_person_does_the_same_for_both():
    for one in KINDS:
        for other in KINDS:
            groups = {GROUP_OF[one], GROUP_OF[other]}
            is_alike = without_colour_or_rhythm(one) == without_colour_or_rhythm(other)
            assert is_alike == (len(groups) == 1 or groups == {"cells", "place"}), (one, other)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*NEEDS, "x-in-rack"])
def test_the_real_lights_are_read_as_that_needs_group(kind):
    rig = after(NEEDS.get(kind, "take r3, put r3 x"))
    rig.expect(f"need {kind} ", 60)
    eyes = Eyes(rig.table)
    rig.sim.on_step = eyes.watch
    rig.wait(4)
    assert eyes.read_card().kind == GROUP_OF[kind]


def test_all_white_is_read_as_a_result_even_with_empty_cells(rig):
    eyes = Eyes(rig.table)
    rig.sim.on_step = eyes.watch
    for colours in ["xxo..xoo.", "w" * 9] * 4:
        rig.ask(f"lights {colours}")
        rig.wait(0.492)
    assert eyes.read_card().kind == "result"


@pytest.mark.parametrize(
    ("controls", "kind", "picture"),
    [
        (["move 5 9"], "moved", "off=x...o.... on=x...r...r"),
        (["take 1"], "removed", "off=x...o.... on=r...o...."),
        (["put 2", "put 3"], "doubled", "off=x...o.... on=xrr.o...."),
    ],
)
def test_between_its_flashes_a_cell_glows_as_it_should_be(rig, controls, kind, picture):
    rig.play(1)
    for control in controls:
        rig.hand(control)
    rig.expect(f"need {kind}")
    rig.wait(0.1)
    assert rig.ask("picture").startswith(picture)
