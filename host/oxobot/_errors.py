"""What can go wrong, in words meant for a person."""

# A finished robot's supply keeps its Pico running, so pulling the USB cable alone resets nothing.
_POWER_OFF = "unplug the board, switch off its 5 V supply if it has one"
REPLUG = f"{_POWER_OFF}, and plug it in again"
BOOTSEL = f"{_POWER_OFF}, and hold BOOTSEL as you plug it in"


class OxobotError(Exception):
    """Base of every error that oxobot reports. Its text names the cause."""


class LinkError(OxobotError):
    """The port cannot be opened, was lost, or the robot on it does not answer."""


class RequestError(OxobotError):
    """The robot understood the request and refused it."""


class CodeError(OxobotError):
    """Something is wrong in a firmware's file. `path` is the one on the board, if known."""

    def __init__(self, text: str, path: str = "", line: int | None = None) -> None:
        super().__init__(text)
        self.path, self.line = path, line


class AtPrompt(LinkError):
    """MicroPython answers on the port, in place of the robot."""


class Outdated(LinkError):
    """The robot's firmware is older than this oxobot."""


class Busy(RequestError):
    """The robot may grant the same request a little later."""


class Changed(RequestError):
    """The robot has changed a record since it was read, so it has not stored the new one."""


class Stopped(RequestError):
    """The request would move the arm of a robot that is stopped."""

    @classmethod
    def saying(cls, words: str) -> "Stopped":
        return cls(f"the robot is stopped, so its arm was not moved. It says: {words}")


class Nonsense(LinkError):
    """A reply does not have the form that the protocol gives it."""
