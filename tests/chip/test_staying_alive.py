from unittest import mock

import pytest

from oxo.games import ultimate
from oxobot import RequestError
from oxobot._care.doctor import Doctor
from oxobot._firmware import find_firmware
from oxobot._robot.requests import Requests
from oxobot._sim.factory import emulate
from oxobot._sim.parts.ranges import draw_parts
from tests.config.builds import built
from tests.downloads import micropython_uf2
from tests.emulated import emulated_rig, run_python
from tests.rig import Rig, altered_firmware

pytestmark = pytest.mark.slow

_LESS_ON_A_PICO_W = 40_000
_MODES = (
    *("resume", "new game=vanishing", "player sparring", "new game=classic", "player menace"),
    *("help", "calibrate", "stop", "player selfplay"),
    f"think {ultimate.text(ultimate.start())} game=ultimate nodes=500",
)
_IN_MID_MOVE = "            self.drive()\n            yield\n"


def sabotaged(folder, statement):
    change = ("table/arm.py", _IN_MID_MOVE, f"{_IN_MID_MOVE}            {statement}\n")
    rig = emulated_rig(firmware=altered_firmware(folder / "f", change))
    rig.robot.new_game()
    rig.until(lambda: rig.table.servos_switched_on)
    return rig


def test_the_watchdog_recovers_a_hang(tmp_path):
    rig = sabotaged(tmp_path, "while True: self._clock.sleep_ms(100)")
    rig.until(lambda: not rig.table.servos_switched_on, 20)
    assert "watchdog" in rig.ask("crash") and rig.robot.status().state == "stopped"
    rig.ask("crash clear")
    rig.hand("power-cut")
    assert rig.ask("crash") == "none"


def test_a_crash_releases_the_servos_and_doctor_tells_its_cause(tmp_path):
    rig = sabotaged(tmp_path, "raise OSError('oh dear')")
    rig.until(lambda: not rig.table.servos_switched_on, 15)
    findings = Doctor(rig.robot, None, print).examine()
    crash = next(finding for finding in findings if finding.part == "crashes")
    assert crash.verdict == "FAULT" and "oh dear" in crash.text and "arm.py" in crash.text
    assert rig.robot.status().state == "stopped"


def test_a_game_goes_on_after_a_power_cut_in_mid_move():
    rig = emulated_rig(seed=1).ready()
    rig.hand("put 1")
    rig.until_mid_swing()
    rig.hand("power-cut")
    rig.expect("need power-cut")
    rig.wait(1)
    assert not rig.table.servos_switched_on
    rig.hand("press")
    rig.expect("move O 5 X...O....")
    assert rig.agrees() and rig.table.record.collisions == []


def test_the_ticks_wrap_in_mid_move():
    rig = emulated_rig().ready()
    rig.hand("put 1")
    rig.until_mid_swing()
    rig.hand("press")
    # Stopped, the robot times nothing that matters: wind the chip's timer on by twelve days.
    timer, wrap_us = rig.sim.processor._mcu.timer, (1 << 30) * 1000

    def now_us():
        return timer.read_uint32(0x24) << 32 | timer.read_uint32(0x28)

    for _ in range(4):  # as a running robot would, see each quarter of the way
        timer._epoch_nanos -= min(wrap_us // 4, wrap_us - 2_300_000 - now_us()) * 1000
        rig.wait(0.2)
    rig.ask("resume")
    rig.until(lambda: now_us() > wrap_us)
    assert rig.table.servos_switched_on and rig.board == "X........"
    rig.expect("move O 5")
    assert rig.table.record.fastest_deg_s < 220


@pytest.mark.parametrize("unread", [b"", b"help\n" * 4], ids=["reading", "with a full buffer"])
def test_it_plays_on_while_the_bus_is_suspended(unread):
    rig = emulated_rig()
    rig.ask("hello")
    rig.sim.send(unread)
    rig.sim.run(1)
    rig.hand("fault unplug")
    for cell in (1, 2, 4):
        rig.hand(f"put {cell}")
        rig.until(lambda: rig.board.count("O") == rig.board.count("X"))
        rig.rest() if cell != 4 else None
    rig.hand("mend")
    assert rig.ask("crash") == "none" and Requests(rig.robot).history().counts.resets == 0


def free_after(rig, line):
    rig.robot.request(line, timeout=20)
    rig.wait(1.2)
    with mock.patch("time.sleep", rig.wait):
        return Requests(rig.robot).heap().free


def fully_fitted(firmware):
    """An exhibit, with pockets so black that they need code of their own."""
    config, parts = built(play={"exhibit": True}), draw_parts(0, {"crosstalk": 0})
    return Rig(emulate(micropython_uf2(), firmware=firmware, config=config, parts=parts))


def test_every_mode_leaves_20_kb_free_on_a_pico_w_after_much_else_has_been_loaded():
    rig = fully_fitted(find_firmware())
    first, second = ([free_after(rig, line) for line in _MODES] for _ in range(2))
    assert min(first + second) - _LESS_ON_A_PICO_W > 20_000, first
    assert second[-1] > first[-1] - 1000


def test_every_mode_works_in_the_heap_of_a_pico_w(tmp_path):
    firmware = altered_firmware(tmp_path / "f")
    ballast = f"ballast = bytearray({_LESS_ON_A_PICO_W})\n"
    firmware.main.write_text(ballast + firmware.main.read_text())
    rig = fully_fitted(firmware)
    rig.play(1)
    assert min(free_after(rig, line) for line in (_MODES[-1], *_MODES[:-1])) > 20_000


@pytest.mark.parametrize("choice", ["new game=classic", "new game=vanishing"])
def test_a_player_can_be_loaded_from_the_deepest_call_of_a_tick(choice):
    rig = emulated_rig()
    for line in ("stop", "player sparring", choice):
        rig.ask(line)
    rig.hand("put 1")
    rig.ask("think X........ player=random")
    rig.ask("resume")
    rig.expect("choice")
    assert rig.ask("crash") == "none"


def test_an_interrupt_latches_a_press_that_is_over_before_a_hook_returns(tmp_path):
    sleeps = (
        "hooks.py",
        '\n    """\n',
        '\n    """\n    __import__("time").sleep(2 * (kind == "move"))\n',
    )
    rig = emulated_rig(firmware=altered_firmware(tmp_path / "f", sleeps))
    rig.ask("hello")
    rig.hand("put 1")
    rig.wait(1)
    rig.hand("press")
    rig.wait(5)
    assert rig.robot.status().state == "stopped" and rig.table.record.powered_s == 0


def test_ctrl_c_while_the_arm_works_is_a_stop():
    rig = emulated_rig()
    rig.robot.new_game()
    rig.until(lambda: rig.table.servos_switched_on)
    run_python(rig, "pass")
    rig.sim.send(b"\x04")
    rig.wait(2)
    assert rig.ask("need").startswith("power-cut")


def test_a_lack_of_memory_is_an_error_reply(tmp_path):
    greedy = "players/linear.py", "class Linear", "bytearray(300_000)\nclass Linear"
    rig = emulated_rig(firmware=altered_firmware(tmp_path / "f", greedy))
    with pytest.raises(RequestError, match="too little memory"):
        rig.robot.think("X........", player="linear")
    assert rig.robot.think("X....OX..").move == "4" and rig.ask("crash") == "none"
