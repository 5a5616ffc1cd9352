"""Lets the search's source run both as machine code on MicroPython and as plain Python.

MicroPython's compiler knows these names when it sees them, and makes machine code of a viper
function. Elsewhere they must do nothing.
"""

from ...compat import ON_MICROPYTHON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Function = TypeVar("Function")


def const(value: int) -> int:
    return value


if TYPE_CHECKING:

    class ptr8:
        def __init__(self, buffer: object) -> None: ...
        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...

else:

    def ptr8(buffer):
        return buffer


ptr16 = ptr8
ptr32 = ptr8

if TYPE_CHECKING:

    def addressof(buffer: object) -> int: ...

elif ON_MICROPYTHON:
    import uctypes

    addressof = uctypes.addressof
else:

    class addressof(dict):
        """Enough of an address for `ptr32(offset + address)`: the sum is a view from there on."""

        __radd__ = dict.__getitem__

        def __init__(self, buffer):
            self._view = memoryview(buffer)

        def __missing__(self, offset):
            self[offset] = view = self._view[offset // self._view.itemsize :]
            return view


class micropython:
    @staticmethod
    def viper(function: "Function") -> "Function":
        return function
