from random import Random

import pytest

from oxobot._sim.stage import Stage
from tests.emulated import emulated_rig


def test_the_flashed_files_boot_and_think():
    assert emulated_rig(stage=Stage.BARE).robot.think("X....OX..").move == "4"


@pytest.mark.slow
def test_a_seed_gives_the_same_run_to_the_last_byte_of_ram():
    def ram():
        rig = emulated_rig(stage=Stage.BARE)
        rig.robot.think("X........")
        return bytes(rig.sim.processor._mcu.sram)

    assert ram() == ram()


@pytest.mark.slow
def test_it_answers_within_a_second_of_power_on():
    rig = emulated_rig()
    rig.ask("hello")
    assert rig.table.time_s < 1


@pytest.mark.slow
def test_the_flashed_files_play_a_shortest_game():
    rig = emulated_rig()
    assert "on=micropython-1.25.0" in rig.ask("hello")
    for cell in (1, 2):
        rig.play(cell)
    rig.hand("put 4")
    rig.expect("over o_won 3-5-7")
    assert rig.board == "XXOXO.O.." and rig.lit() == (set(), {3, 5, 7})
    assert rig.table.record.collisions == []


@pytest.mark.slow
def test_the_robot_starts_plays_to_the_end_and_tidies_up():
    rig = emulated_rig(seed=2)
    rig.ask("hello")
    rig.hand("press")
    rig.expect("move O")
    rig.rest()
    rig.hand("fault miss")
    rig.finish_game(Random(2))
    rig.expect("need clear", 60)
    assert "O" not in rig.board and rig.table.record.collisions == []


@pytest.mark.slow
def test_a_bare_board_plays_over_serial_and_sees_no_phantoms():
    rig = emulated_rig(stage=Stage.BARE)
    assert rig.robot.status().stage == "bare"
    assert list(rig.robot.events(timeout=3)) == []
    rig.ask("play 1")
    assert rig.expect("move O") == "move O 5 X...O...."


@pytest.mark.slow
def test_a_host_that_stops_reading_does_not_stall_the_arm():
    rig = emulated_rig()
    rig.ask("hello")
    sim = rig.sim
    sim.send(b"help\n" * 40)
    sim.run(2)
    unread = len(sim.processor.usb.to_host)
    sim.hand.put(0, "X")
    assert sim.run(25, until=lambda: rig.board == "X...O....")
    assert len(sim.processor.usb.to_host) == unread and rig.table.record.fastest_deg_s < 220
    heard = bytearray()
    assert sim.run(10, lambda: heard.extend(sim.receive()) or heard.count(b"\nok ") == 39)
