import pytest

from oxo.robot.needs import KINDS
from oxobot._sim.parts.oled import Oled
from oxobot._sim.parts.ranges import draw_parts
from oxobot._sim.processors.machine import Machine
from oxobot._sim.stage import Stage
from oxobot._sim.table import Table
from tests.config.builds import built
from tests.emulated import emulated_rig
from tests.rig import Rig
from tests.screen import lines_now, lines_on, text_on


def lose_a_game(rig):
    for cell in (1, 2, 4):
        rig.play(cell)
    rig.expect("need clear", 60)
    rig.rest()


@pytest.mark.parametrize("stage", [Stage.LIGHTS, Stage.SENSORS, Stage.ARM])
def test_the_menu_opens_with_no_move_made_and_the_arm_still(stage):
    rig = Rig(stage=stage)
    rig.wait(2)
    powered_s = rig.table.record.powered_s
    rig.hand("tap 2")
    rig.wait(2)
    rig.hand("press 1.2")
    rig.wait(2)
    status = rig.robot.status()
    assert (status.game, status.state) == ("vanishing", "your-turn")
    assert rig.table.record.powered_s == powered_s


def test_it_shows_the_level_the_reasons_and_the_score(rig):
    assert lines_on(rig)[:2] == ["Unbeatable", "you 0 me 0 drawn 0"]
    rig.play(1)
    assert "I play 5: takes the centre, which lies on the most lines." in text_on(rig)
    rig.play(2)
    rig.play(4)
    rig.expect("need clear", 60)
    rig.rest()
    assert "you 0 me 1 drawn 0 I win. I play 7: completes 3-5-7." in text_on(rig)


@pytest.mark.slow
def test_the_emulated_chip_shows_the_same():
    rig = emulated_rig(parts=draw_parts(0, {"bus_khz": 100, "screen": "sh1106"}))
    rig.play(1)
    assert "I play 5: takes the centre, which lies on the most lines." in text_on(rig)
    rig.hand("fault loose-screen")
    rig.play(2)
    rig.hand("mend")
    rig.hand("fault stuck-bus")
    rig.wait(5)
    assert "I play 3: blocks 1-2-3" in text_on(rig)


@pytest.mark.parametrize("kind", KINDS)
def test_each_need_fits_one_page(kind):
    rig = Rig(stage=Stage.LIGHTS)
    rig.wait(1)
    robot = rig.sim.processor._loop._robot
    robot.referee.game.plan(4, "takes the centre")
    robot.need._say(kind, 0b11, 0b100)
    robot._speak()
    assert " ".join(lines_now(rig)).split()[-len(words := robot.need.words().split()) :] == words


def texts_seen(rig):
    """As a list that grows: each text, and whether the servos had power while it was shown."""
    seen, screen, taken = [], rig.table.screen, [None]

    def look():
        if taken != [screen.bytes_taken]:
            taken[0], text = screen.bytes_taken, " ".join(" ".join(lines_now(rig)).split())
        else:
            text = seen[-1][0]
        if not seen or seen[-1] != (text, rig.table.servos_switched_on):
            seen.append((text, rig.table.servos_switched_on))

    rig.sim.on_step = look
    return seen


@pytest.mark.parametrize("pins", [{"screen": "ssd1306"}, {"screen": "sh1106"}], ids=str)
@pytest.mark.parametrize("bus_khz", [100, 265, 400])
def test_it_shows_whole_true_texts_from_power_on_and_the_reason_before_the_arm_moves(pins, bus_khz):
    rig = Rig(pins=pins | {"bus_khz": bus_khz})
    rig.wait(0.3)
    seen = texts_seen(rig)
    rig.hand("put 1")
    rig.expect("move O 5", 60)
    rig.rest()
    heading, reason = "Unbeatable you 0 me 0 drawn 0 ", "I play 5: takes the centre, which lies on"
    assert "Drop an X to begin" in seen[0][0] and seen[-1][0].endswith("lines. Your turn.")
    assert all(text.startswith(heading) and text.endswith((".", "level")) for text, _ in seen)
    at_work = [text.removeprefix(heading) for text, has_power in seen if has_power]
    assert all(text.startswith((reason, "I am checking")) for text in at_work)
    assert any(text.endswith("most lines.") for text in at_work)
    spare = slice(0, 2) if pins["screen"] == "ssd1306" else slice(126, 128)
    assert "#" not in "".join(row[spare] for row in rig.table.screen.pixels())


def test_a_need_is_gone_from_it_before_the_arm_goes_on(rig):
    rig.play(1)
    rig.hand("put 2")
    rig.until_mid_swing()
    rig.hand("press")
    assert "stopped" in text_on(rig)
    rig.wait(1.2)
    seen = texts_seen(rig)
    rig.hand("press")
    rig.expect("move O 3", 60)
    assert not [text for text, has_power in seen if has_power and "stopped" in text]


def test_a_stuck_bus_is_freed(rig):
    rig.hand("fault stuck-bus")
    assert rig.table.screen.holds_sda
    rig.play(1)
    assert "I play 5" in text_on(rig) and rig.sim.faults.active() == []


def test_the_simulated_bus_times_a_whole_transfer_out():
    table = Table(0, parts=draw_parts(0, {"bus_khz": 265}))
    machine = Machine(table)
    bus = machine.I2C(0, sda=machine.Pin(20), scl=machine.Pin(21), timeout=4000)
    assert bus.writeto(0x3C, bytes(116)) == 116
    with pytest.raises(OSError, match="ETIMEDOUT"):
        bus.writeto(0x3C, bytes(129))


def test_an_sh1106_shows_its_columns_2_to_129_and_does_not_wrap():
    screen = Oled("sh1106")
    screen.take(b"\x00\xa1\xc8\xaf\xb0\x00\x10")
    screen.take(b"\x40\x01\x00\x01" + bytes(126) + b"\x01\x00\x00\x00\x00\x00")
    assert screen.pixels()[0] == "#" + "." * 126 + "#"


def test_menaces_beads_are_shown():
    rig = Rig(stage=Stage.LIGHTS)
    rig.wait(2)
    rig.ask("player menace")
    while (status := rig.robot.status()).result == "playing":
        rig.ask(f"play {status.board.index('.') + 1}")
        rig.wait(0.1)
    lesson = rig.expect("learned ").removeprefix("learned ")
    pages = text_on(rig)
    rig.wait(5)
    assert lesson.startswith("beads for ") and lesson in f"{pages} {text_on(rig)}"


@pytest.mark.parametrize("ticks", range(5))
def test_a_new_game_while_it_waits_to_have_its_first_token_placed(ticks):
    rig = Rig(stage=Stage.SENSORS)
    rig.wait(2)
    rig.ask("new robot")
    rig.expect("need place")
    rig.wait(1 + 0.02 * ticks)
    rig.ask("new human")
    rig.wait(3)
    assert "Drop an X" in text_on(rig)


def test_nothing_is_written_while_the_arm_has_power(rig):
    taken, screen = [], rig.table.screen
    take, screen.take = (
        screen.take,
        lambda data: taken.append(rig.table.servos_switched_on) or take(data),
    )
    lose_a_game(rig)
    assert len(taken) > 30 and not any(taken)


def test_it_rests_and_a_token_wakes_it(rig):
    rig.wait(121)
    sent = rig.table.screen.bytes_taken
    rig.wait(20)
    assert "#" not in rig.hand("screen") and rig.table.screen.bytes_taken == sent
    rig.play(1)
    assert "I play 5" in text_on(rig)


def test_the_menu_chooses_a_level_and_the_game(rig):
    rig.hand("tap 2")
    assert lines_on(rig)[1:5] == [
        "> play vanishing",
        "  Unbeatable",
        "  An even game",
        "  The easiest game",
    ]
    rig.hand("tap 4")
    assert "> An easier game" in lines_on(rig)
    rig.hand("press 1")
    assert lines_on(rig)[0] == "An easier game" and rig.ask("player") == "linear"
    rig.hand("tap 2")
    rig.wait(0.5)
    rig.hand("press 1")
    assert lines_on(rig)[:3:2] == ["Its strongest", "vanishing"]


def test_from_a_new_robot_one_hold_is_an_even_game_and_two_the_easiest(rig):
    for name, player in (("An even game", "sparring"), ("The easiest game", "random")):
        rig.hand("press 1")
        assert (lines_on(rig)[0], rig.ask("player")) == (name, player)


def test_a_menu_that_is_left_closes(rig):
    rig.hand("tap 2")
    rig.wait(16)
    assert "1 tap: I begin" in lines_on(rig)


@pytest.mark.parametrize("pins", [[0, 1], [26, 27]])
def test_it_works_on_either_bus(pins):
    rig = Rig(stage=Stage.LIGHTS, config=built(pins={"screen": pins, "mux_signal": 28}))
    rig.wait(1.2)
    assert lines_on(rig)[0] == "Unbeatable"


def test_the_model_is_dark_until_set_up_and_follows_the_datasheets_other_modes():
    screen, corner = Oled("ssd1306"), bytes([0x40, 1, *bytes(1022), 0x80])
    screen.take(b"\x00\x20\x00\xaf")
    screen.take(corner)
    assert "#" not in "".join(screen.pixels())
    screen.take(b"\x80\x8d\x80\x14")
    rows = screen.pixels()
    assert "".join(rows).count("#") == 2 and rows[0][0] == rows[63][127] == "#"
    screen.take(b"\x00\x21\x02\x03\x22\x00\x00\xa1\xc8")
    screen.take(b"\x40\x01\x01\x02")
    assert [row[:5] for row in screen.pixels()[:2]] == ["#..#.", "..#.."]
