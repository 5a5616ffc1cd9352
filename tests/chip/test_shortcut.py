"""What makes the emulator faster must change nothing that a program could notice."""

import ctypes
from random import Random

import pytest
from rp2040py.simulator import Simulator

from tests.chip import shortcut
from tests.emulated import emulated_rig, run_python
from tests.flash.kit import board_with
from tests.rig import Rig

pytestmark = pytest.mark.slow

_COUNT_DOWN_IN_PIO = """
import rp2
@rp2.asm_pio()
def program():
    set(x, 9)
    label("again")
    in_(x, 4)
    jmp(x_dec, "again")
    push()
rp2.StateMachine(4, program, freq=1_000_000).active(1)
print(hex(rp2.StateMachine(4).get()))
"""


def test_a_boot_and_a_search_end_in_the_same_cycle_with_the_same_memory(monkeypatch):
    def ending(batch):
        monkeypatch.setattr(Simulator, "_execute_batch", batch)
        sim, heard = emulated_rig().sim, bytearray()
        sim.send(b"think X........ seed=1\n")
        assert sim.run(3, lambda: heard.extend(sim.receive()) or b"ok 5" in heard)
        mcu = sim.processor._mcu
        return mcu.clock.nanos, list(mcu.core.registers), bytes(mcu.sram)

    assert ending(shortcut.batch) == ending(shortcut.stock_batch)


def test_each_instruction_on_registers_alone_gives_the_same_result():
    mcu, rng, ram = Simulator().rp2040, Random(1), 0x20000000
    core, ours, compared = mcu.core, shortcut._shared_with(mcu), 0
    edges = 0, 1, 31, 32, 33, 64, 255, 256, 2**31 - 1, 2**31, 2**32 - 1

    def set_up(registers, flags):
        for number, value in enumerate(registers):
            core.registers[number] = value
        core.pc = ram
        core.n, core.z, core.c, core.v = ours.n, ours.z, ours.c, ours.v = flags

    for opcode in [*range(0x4000), *list(range(0x4000, 0x4400)) * 20, *range(0xBA00, 0xBA40)]:
        mcu.write_uint16(ram, opcode)
        registers = [rng.choice((rng.getrandbits(32), rng.choice(edges))) for _ in range(8)]
        flags = [rng.getrandbits(1) for _ in "nzcv"]
        set_up(registers, flags)
        if cycles := shortcut._compiled()(ctypes.addressof(ours), 1):
            quick = cycles, list(core.registers), ours.n, ours.z, ours.c, ours.v
            set_up(registers, flags)
            stock = core.execute_instruction(), list(core.registers), core.n, core.z, core.c, core.v
            assert quick == stock, hex(opcode)
            compared += 1
    assert compared > 35_000


def test_a_pio_program_still_runs():
    assert run_python(Rig(board_with()), _COUNT_DOWN_IN_PIO, 5).strip() == "0x76543210"
