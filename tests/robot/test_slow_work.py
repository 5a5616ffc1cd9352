"""Loading code and using the flash take many ticks, so they are never done with the arm powered."""

from random import Random

import pytest

from oxo import loader, players
from oxo.games import ultimate
from oxobot._sim.processors.source import Flash
from oxobot._sim.stage import Stage
from tests.rig import Rig

ULTIMATE = "think " + ultimate.text(ultimate.start()) + " game=ultimate"


@pytest.fixture
def watched(monkeypatch, patchable_firmware):
    """A rig, and the slow work that it has done with power on."""
    unguarded, flash = [], Flash()
    rig = Rig(files=flash).ready()

    def spy(owner, name):
        work = getattr(owner, name)

        def noted(*arguments):
            if rig.table.servos_switched_on:
                unguarded.append((name, arguments[:1]))
            return work(*arguments)

        monkeypatch.setattr(owner, name, noted, raising=False)

    for work in ((flash, "read"), (flash, "write"), (players, "make"), (loader, "Loading")):
        spy(*work)
    return rig, unguarded


@pytest.mark.parametrize(
    "line",
    [
        "player selfplay",
        "think X........ player=menace",
        "think OOO...XXX game=hexapawn",
        ULTIMATE + " nodes=50",
        "new",
        "calibrate",
        "servos test",
        "jog elbow 5",
    ],
)
def test_a_request_in_mid_swing(watched, line):
    rig, unguarded = watched
    rig.hand("put 1")
    rig.until_mid_swing()
    rig.ask(line)
    rig.wait(6)
    assert unguarded == [] and rig.table.record.collisions == []
    assert rig.table.record.fastest_deg_s < 220
    assert "O" in rig.board or not line.startswith(("think", "player"))


def test_a_whole_game_of_a_learner_with_a_cheat(watched):
    rig, unguarded = watched
    rig.ask("player ucb")
    rig.play(1)
    rig.hand("take 1")
    rig.hand("put 1")
    rig.wait(2)
    rig.finish_game(Random(1))
    rig.expect("need clear", 60)
    assert unguarded == []


@pytest.mark.parametrize("seconds", [0.15, 1])
def test_the_press_that_hurries_a_search_does_nothing_else(seconds):
    rig = Rig()
    rig.wait(1)
    rig.table.after(0.3, lambda: rig.sim.hand.press(seconds))
    rig.ask(ULTIMATE + " seconds=60", timeout=2)
    assert list(rig.robot.events(3)) == [] and rig.table.record.powered_s == 0


def test_every_request_takes_either_case():
    def said(case):
        rig = Rig(stage=Stage.BARE)
        rig.ask("forget menace")
        piece = rig.ask(case("read menace 0"))
        lines = "player linear|read settings 0|forget ucb game=classic|records|crash clear"
        replies = [rig.ask(case(line)) for line in lines.split("|")]
        rig.ask(case("write menace 0 ") + piece)
        return [piece, *replies, rig.ask(case("remember menace")), rig.ask(case("restore none"))]

    assert said(str.upper) == said(str.lower)
