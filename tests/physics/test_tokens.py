"""The magnet, the ring and the funnels, and what the head runs into."""

import math

import pytest

from oxo.table import geometry as size
from oxobot._sim.hand import Hand
from oxobot._sim.parts.tokens import Token
from tests.physics.pulsed_table import CENTRE, EXACT, R2, RELEASE_MM, PulsedTable

MIDDLE = size.POCKETS_MM[CENTRE]


def dropped(off_mm, bearing=1.0, **pins):
    table = PulsedTable(**EXACT | pins)
    table.carry_to((off_mm * math.cos(bearing), MIDDLE[1] + off_mm * math.sin(bearing)))
    table.release()
    return table


@pytest.mark.parametrize(("gap_mm", "pull_n"), [(0.6, 3.3), (1.5, 1.25), (3, 0.38), (5, 0.1)])
def test_the_magnet_pulls_as_the_field_calculation_says(gap_mm, pull_n):
    """That calculation lets go at 17.4 mm. The magnet lies 0.6 mm inside the tip."""
    table = PulsedTable(**EXACT, release_mm=17.4)
    token, world = table.carry_to(MIDDLE), table.mechanics.world
    lift_mm = size.RING_MM + 0.02
    for _ in range(8):  # the servo gives way to the pull, so close in on the true gap
        table.lift(lift_mm, seconds=0.1)
        lift_mm += max(gap_mm - 0.6, 0.02) - (world.plunger_mm - token.height_mm)
    assert -sum(world.scene.data.actuator_force[6:]) == pytest.approx(pull_n, rel=0.05)


@pytest.mark.parametrize("release_mm", [14, 17.4, 18.4, 22])
def test_the_ring_strips_the_token_at_the_release_height(release_mm):
    table = PulsedTable(**EXACT, release_mm=release_mm)
    token = table.carry_to(MIDDLE)
    table.lift(release_mm - 0.3, seconds=1)
    assert table.tokens.held is token
    assert token.height_mm == pytest.approx(size.RING_MM, abs=0.1)
    table.lift(release_mm + 0.3)
    assert table.tokens.board() == "....O...."


@pytest.mark.parametrize(("off_mm", "taken"), [(0, True), (3.5, True), (7, False)])
def test_the_plunger_takes_an_o_if_it_finds_the_dish(off_mm, taken):
    table = PulsedTable(**EXACT)
    table.pick(R2, off_mm)
    tokens = table.tokens
    assert (tokens.rack(), tokens.empty_picks) == (("O.OOO", 0) if taken else ("OOOOO", 1))
    assert bool(tokens.held) == taken
    assert not table.record.collisions


def test_an_x_bears_the_plunger_and_is_not_lifted():
    table = PulsedTable(**EXACT)
    table.tokens.seat(Token("X"), CENTRE)
    table.lift(size.CARRY_MM)
    table.swing(MIDDLE)
    table.lift(-1)
    assert table.mechanics.world.plunger_mm == pytest.approx(size.DISH_DEPTH_MM, abs=0.1)
    assert table.servos[2].current_ma < 20  # the pin has left the bar, and presses on nothing
    table.lift(size.CARRY_MM)
    assert (table.tokens.held, table.tokens.board()) == (None, "....X....")


@pytest.mark.parametrize("bearing", [0.1, 2.5, 4.2])
def test_a_funnel_seats_a_token_whose_rim_falls_inside_its_mouth(bearing):
    table = dropped(4.4, bearing, funnel_friction=0.4)
    (drop,) = table.tokens.drops
    assert (drop.pocket, drop.seated, drop.meant) == (CENTRE, True, True)
    assert math.dist(table.tokens.pockets[CENTRE].place, MIDDLE) < 1
    table.advance(0.3)
    assert not table.mechanics.stirring and not table.mechanics.world.free


def test_a_rough_funnel_jams_what_a_smooth_one_seats():
    assert dropped(8, funnel_friction=0.2).tokens.board() == "....O...."
    rough = dropped(8, funnel_friction=0.6)
    assert rough.tokens.board() == "....o...."
    assert not rough.tokens.drops[0].seated
    assert rough.tokens.pockets[CENTRE].height_mm > 2


def test_a_token_dropped_between_pockets_lies_on_the_table_within_the_magnets_reach():
    table = PulsedTable(**EXACT)
    token = table.carry_to((20, 116))
    table.lift(RELEASE_MM)
    assert table.tokens.loose == [token] and table.tokens.drops[0].pocket is None
    assert token.height_mm == pytest.approx(size.POCKET_DEPTH_MM, abs=0.1)
    table.lift(size.CARRY_MM)
    assert table.tokens.held is token and not table.tokens.loose


def test_a_token_falls_as_fast_as_gravity_has_it():
    table = PulsedTable(**EXACT)
    token, heights_mm = table.carry_to(MIDDLE), []
    table.watchers.append(lambda: heights_mm.append(token.height_mm))
    table.tokens.let_go(table.time_s, meant=False)
    table.advance(0.1)
    fallen_mm = [size.CARRY_MM - height_mm for height_mm in heights_mm[:2]]
    assert fallen_mm == pytest.approx([9810 * s * s / 2 for s in (0.02, 0.04)], abs=0.3)


def test_a_token_dropped_on_another_stays_on_top():
    table = PulsedTable(**EXACT)
    table.tokens.seat(Token("X"), CENTRE)
    token = table.carry_to(MIDDLE)
    table.lift(RELEASE_MM)
    assert (table.tokens.loose, table.tokens.board()) == ([token], "....X....")
    assert token.height_mm == pytest.approx(size.TOKEN_HEIGHT_MM, abs=0.2)


@pytest.mark.parametrize(("lift_mm", "hits"), [(8.5, 0), (7, 1)])
@pytest.mark.parametrize("seconds", [0.02, 1])
def test_a_token_carried_too_low_hits_a_seated_one_once(lift_mm, hits, seconds):
    table = PulsedTable(**EXACT)
    table.carry_to((40, 87))
    table.tokens.seat(Token("X"), CENTRE)
    table.lift(lift_mm)
    table.swing((-40, 87), seconds)
    assert [report[:17] for report in table.record.collisions] == ["the head hit an X"] * hits


def test_the_base_stops_the_head_and_is_reported_once():
    table = PulsedTable()
    table.lift(size.CARRY_MM)
    table.glide([157, -170, 0], seconds=1, settle_s=1)
    assert [report[:21] for report in table.record.collisions] == ["the head hit the base"]
    assert math.hypot(*table.head) == pytest.approx(20 + 13, abs=0.4)
    assert table.servos[1].stalled


def test_the_hand_hangs_a_token_and_takes_it_off_with_the_power_off():
    table = PulsedTable(start=0.1)
    hand = Hand(table)
    hand.load()
    table.advance(1)
    assert table.tokens.held.height_mm == pytest.approx(table.lift_mm, abs=0.3)
    hand.gather(even_if_parked=True)
    table.advance(1)
    assert (table.tokens.held, table.tokens.rack()) == (None, "OOOOO")


def test_the_same_seed_gives_the_same_result():
    def lands_at(seed):
        table = PulsedTable(seed, spread=0.2)
        token = table.carry_to((3, 96))
        table.release()
        return token.place, table.currents_ma

    assert lands_at(1) == lands_at(1) != lands_at(2)
