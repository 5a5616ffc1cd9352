"""Runs the emulated Pico's plain instructions in C, cycle for cycle, if there is a compiler."""

import ctypes
import math
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from rp2040py.simulator import Simulator
from rp2040py.sio import RPSIO

_CYCLE_NS = 8
_TURNS_A_BATCH = 10_000
_SHARED = "div_dividend", "div_divisor", "div_quotient", "div_remainder", "div_csr", "spin_lock"
stock_batch = Simulator._execute_batch


class _Core(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("registers", "rom", "flash", "ram")),
        *((flag, ctypes.c_int) for flag in "nzcv"),
        ("timer_ns", ctypes.c_double),
        ("spent", ctypes.c_int64),
        *((name, ctypes.c_uint32) for name in _SHARED),
        ("masked", ctypes.c_int),
        ("pending", ctypes.c_int),
    )


class _SharedSio(RPSIO):
    """Keeps the divider's registers and the spin locks where the C code has them too."""

    def __getattr__(self, name):
        return getattr(self.ours, name)

    def __setattr__(self, name, value):
        if name in _SHARED:
            setattr(self.ours, name, int(value))
        else:
            super().__setattr__(name, value)


def _shared_with(mcu):
    sio = mcu.sio
    if not isinstance(sio, _SharedSio):
        memories = mcu.core.registers, mcu.bootrom, mcu.flash, mcu.sram
        sio.ours = _Core(*(ctypes.addressof(ctypes.c_char.from_buffer(m)) for m in memories))
        sio.__class__ = _SharedSio
        for name in _SHARED:
            setattr(sio, name, vars(sio).pop(name))
    return sio.ours


def install():
    if shutil.which("cc") and sys.platform != "win32":
        Simulator._execute_batch = batch


@cache
def _compiled():
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_suffix(".c"), Path(folder, "shortcut.so")
        options = "-O2", "-fno-strict-aliasing", "-shared", "-fPIC"
        subprocess.run(["cc", *options, source, "-o", built], check=True)
        run = ctypes.PyDLL(str(built)).run
    run.argtypes, run.restype = (ctypes.c_void_p, ctypes.c_int64), ctypes.c_int64
    return run


def _interrupt_waits(core):
    return bool(
        core.pending_interrupts & core.enabled_interrupts
        or core.pending_pend_sv
        or core.pending_systick
        or core.pending_svcall
        or core.pending_nmi
    )


def batch(simulator):
    """In place of rp2040py's loop. The clock catches up before each alarm and each peripheral."""
    mcu, clock, run = simulator.rp2040, simulator.clock, _compiled()
    core, timer, tick, started_pio = mcu.core, mcu.timer, clock.tick, mcu.pio
    ours = _shared_with(mcu)
    address = ctypes.addressof(ours)
    for _ in range(_TURNS_A_BATCH):
        if simulator.stopped or started_pio:
            return stock_batch(simulator)
        if core.waiting:
            tick(clock.nanos_to_next_alarm)
            continue
        if not core.interrupts_updated:
            budget = math.ceil(clock.nanos_to_next_alarm / _CYCLE_NS)
            ours.n, ours.z, ours.c, ours.v = core.n, core.z, core.c, core.v
            ours.masked, ours.pending = core.pm, _interrupt_waits(core)
            ours.timer_ns = clock.nanos - timer._epoch_nanos
            if cycles := run(address, budget):
                core.n, core.z, core.c, core.v = ours.n, ours.z, ours.c, ours.v
                core.pm = ours.masked
                tick(cycles * _CYCLE_NS)
                if cycles >= budget:
                    continue
        tick(core.execute_instruction() * _CYCLE_NS)
