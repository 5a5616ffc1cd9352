"""Restarts a robot that has fallen to MicroPython's prompt, and learns why if it falls again."""

from collections.abc import Callable

from .._errors import AtPrompt, LinkError
from .client import Robot, connect_current
from .link import open_port

_SOFT_REBOOT = b"\x03\x02\x04"  # abandon the line, leave a raw prompt, and run main.py again
_BOOT_S = 5


def revive(port: str, timeout: float, tell: Callable[[str], None]) -> Robot:
    try:
        return connect_current(port, timeout)
    except AtPrompt:
        tell("The board is at MicroPython's prompt: starting the robot's program.")
    with open_port(port) as line:
        line.timeout = _BOOT_S + timeout
        line.write(_SOFT_REBOOT)
        line.read_until(b"soft reboot")
        heard = line.read_until(b">>> ").decode("ascii", "replace")
    if not heard.endswith(">>> "):
        return connect_current(port, timeout)
    if "Traceback" not in heard:
        raise LinkError("the board has MicroPython but no robot: run `oxobot flash`")
    trace = heard.partition("\nMicroPython v")[0].strip().splitlines()
    cause = " ".join(" ".join(trace[-2:]).split())
    raise LinkError(f"the firmware crashes as it starts ({cause!a}): run `oxobot flash`")
