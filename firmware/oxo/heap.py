"""Keeps MicroPython's heap quick to search, and its free room in large blocks."""

import gc

from .compat import ON_MICROPYTHON

# MicroPython allocates by searching the heap from the bottom, even for some calls. If it has to pass
# all the loaded code, a tick takes half as long again. So a nursery for the ticks' garbage is kept
# at the bottom, by holding that room whenever code is loaded.
_NURSERY_BYTES = 24_000
_held: list[bytearray] = []
if ON_MICROPYTHON:
    gc.collect()
    _held.append(bytearray(_NURSERY_BYTES))
    gc.threshold(60_000)  # Otherwise the code would be strewn among the garbage of loading it.


def open_nursery() -> None:
    """Call this once the robot is built. From then on, garbage is collected when the arm rests."""
    hold_room(0)
    gc.threshold(-1)


def hold_room(size: int) -> None:
    """Keep one block whole while code is loaded around it. A size of 0 gives the block up."""
    if ON_MICROPYTHON:
        _held.clear()
        gc.collect()
        if size:
            _held.append(bytearray(size))


class Loading:
    """What is loaded within this `with` is packed tightly, and lies outside the nursery."""

    def __enter__(self) -> None:
        self._is_outermost = ON_MICROPYTHON and gc.threshold() < 0  # Start-up sees to it too.
        if self._is_outermost:
            gc.collect()
            try:
                self._nursery: object = _held or bytearray(_NURSERY_BYTES * 3 // 4)
            except MemoryError:
                pass
            gc.threshold(12_000)

    def __exit__(self, *exception: object) -> None:
        self._nursery = None
        if self._is_outermost:
            gc.threshold(-1)


def collect_garbage() -> None:
    if ON_MICROPYTHON:
        gc.collect()


def used_and_free() -> tuple[int, int] | None:
    """In bytes, or None where the heap has no fixed size."""
    if not ON_MICROPYTHON:
        return None
    gc.collect()
    return gc.mem_alloc(), gc.mem_free()
