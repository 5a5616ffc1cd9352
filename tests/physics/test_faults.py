"""Each fault switch that acts on the mechanics."""

import math

import pytest

from oxo.table import geometry as size
from oxobot._sim.faults import Faults
from oxobot._sim.hand import Hand
from tests.physics.pulsed_table import CENTRE, EXACT, R2, RELEASE_MM, PulsedTable

MIDDLE = size.POCKETS_MM[CENTRE]


def with_fault(name, part=0):
    table = PulsedTable(**EXACT)
    table.lift(size.CARRY_MM)
    Faults(table).inject(name, part)
    return table, table.tokens


def test_a_miss_spoils_one_pick():
    table, tokens = with_fault("miss")
    table.pick(R2)
    assert (tokens.held, tokens.rack(), tokens.empty_picks) == (None, "OOOOO", 1)
    table.pick(R2)
    assert (tokens.rack(), tokens.empty_picks) == ("O.OOO", 1)


def test_a_dropped_token_falls_on_the_way_and_is_no_collision():
    table, tokens = with_fault("drop")
    token = table.carry_to(size.POCKETS_MM[0])
    (drop,) = tokens.drops
    assert not drop.meant and not tokens.held
    assert token in (*tokens.pockets, *tokens.loose)
    assert math.dist(token.place, size.POCKETS_MM[0]) > 30
    assert not table.record.collisions


@pytest.mark.parametrize(("name", "after_a_pick"), [("jam", "."), ("wedge", "o")])
def test_the_magnet_frees_a_jam_but_only_a_finger_a_wedge(name, after_a_pick):
    table, tokens = with_fault(name)
    table.carry_to(MIDDLE)
    table.release()
    table.advance(3)
    assert tokens.board()[CENTRE] == "o" and not tokens.drops[0].seated
    table.pick(CENTRE)
    assert tokens.board()[CENTRE] == after_a_pick
    if tokens.held:
        table.release()
    else:
        Hand(table).seat(CENTRE)
        table.advance(1)
    assert tokens.board()[CENTRE] == "O"


@pytest.mark.parametrize(("name", "after_two"), [("cling", "O"), ("glue", ".")])
def test_a_token_clings_once_but_glue_holds(name, after_two):
    table, tokens = with_fault(name)
    token = table.carry_to(MIDDLE)
    table.release()
    assert tokens.held is token and not tokens.drops
    table.release()
    assert tokens.board()[CENTRE] == after_two


def test_a_block_holds_the_arm_until_it_is_mended():
    table, _ = with_fault("block")
    table.swing(size.POCKETS_MM[0])
    assert table.servos[0].stalled and math.dist(table.head, size.POCKETS_MM[0]) > 50
    Faults(table).mend()
    table.advance(2)
    assert math.dist(table.head, size.POCKETS_MM[0]) < 1


def test_a_slipped_horn_spoils_the_aim():
    table, _ = with_fault("slip")
    table.swing(MIDDLE)
    assert 5 < math.dist(table.head, MIDDLE) < 26


def test_an_unwired_servo_draws_nothing_and_stays():
    table, _ = with_fault("unwired", part=2)
    table.lift(RELEASE_MM)
    assert table.servos[2].current_ma == 0
    assert table.lift_mm == pytest.approx(size.CARRY_MM, abs=0.2)
