"""Keeps MicroPython's heap quick to search, and its free room in large blocks."""

import gc

from .compat import ON_MICROPYTHON

# MicroPython allocates by searching the heap from the bottom, past all the loaded code, which
# doubles the time of a tick. So room is held here, ahead of that code, until `start` frees it.
_nursery = [bytearray(20_000 if ON_MICROPYTHON else 0)]
if ON_MICROPYTHON:
    gc.threshold(60_000)  # Otherwise the code would be strewn among the garbage of loading it.


def open_nursery() -> None:
    """Call this once the robot is built. From then on, garbage is collected when the arm rests."""
    hold_room(0)
    gc.threshold(-1)


def hold_room(size: int) -> None:
    """Keep one block whole while code is loaded around it. A size of 0 gives the block up."""
    if ON_MICROPYTHON:
        _nursery.clear()
        gc.collect()
        _nursery.append(bytearray(size))


def collect_garbage() -> None:
    if ON_MICROPYTHON:
        gc.collect()


def used_and_free() -> tuple[int, int] | None:
    """In bytes, or None where the heap has no fixed size."""
    if not ON_MICROPYTHON:
        return None
    gc.collect()
    return gc.mem_alloc(), gc.mem_free()
