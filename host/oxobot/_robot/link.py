"""Requests and replies over a serial port, sealed so that noise cannot garble or repeat them."""

import errno
import re
import time
from collections import deque
from collections.abc import Callable
from random import Random

import serial

from oxo.requests.wire import LONGEST_LINE, seal

from .._errors import REPLUG, AtPrompt, Busy, Changed, LinkError, RequestError, Stopped

PORT_BUSY = "error port busy"  # what a served simulator tells a second program
POLL_SECONDS = 0.02
_RESEND_SECONDS = 1.0
_RESEND_AFTER_DAMAGE_SECONDS = 0.05
# This ends a line that someone left half typed, so that it is refused and not obeyed. The Ctrl-D
# and Ctrl-B in it bring the raw REPL, which is otherwise silent, to the usual prompt.
_SPOILER = " *\x04\x02"
_UNREAD_BYTES_KEPT = 16384
_EVENTS_KEPT = 1000
_BAUD = 115200  # USB ignores it, except that 1200 would reboot the board
_REFUSALS = {"busy": Busy, "changed": Changed, "stopped": Stopped}  # from `error KIND: WORDS`
_SEALED = re.compile(r" #\d+ \*[0-9a-f]{8}$")


def open_port(name: str | serial.SerialBase, baud: int = _BAUD) -> serial.SerialBase:
    """A port that is open already is given back."""
    if isinstance(name, serial.SerialBase):
        return name
    if not name.strip():
        raise LinkError("the port's name is empty: give one like COM3 or /dev/ttyACM0")
    try:
        return serial.serial_for_url(
            name, baud, timeout=POLL_SECONDS, write_timeout=5, exclusive=True
        )
    except (OSError, ValueError) as error:
        raise LinkError(_why_unopened(name, error)) from error


def _busy(name: str | None) -> str:
    return f"port {name} is busy: close Thonny, mpremote or whatever else has it open"


def _why_unopened(name: str, error: Exception) -> str:
    # On Windows pyserial keeps the cause only as text, and a busy port is "access denied".
    number, text = getattr(error, "errno", None), str(error)
    if number == errno.ENOENT or "FileNotFoundError" in text:
        return (
            f"port {name} is missing: plug the robot in with a cable that carries data, and"
            " list the ports with `python -m serial.tools.list_ports`"
        )
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return _busy(name)
    if number in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to use port {name}: join its group, usually with"
            " `sudo usermod -aG dialout $USER`, then log out and in"
        )
    if isinstance(error.__context__, ConnectionRefusedError):
        return f"port {name} is missing: nothing listens there. Start `oxobot sim` and use its port"
    if name.startswith("socket://") and not re.match(r"socket://.+:\d+", name):
        return f"{name} has no port number: give all of it, as in socket://127.0.0.1:40000"
    return f"{name} is not a usable serial port: give one like COM3 or /dev/ttyACM0 ({text})"


class Link:
    def __init__(
        self,
        port: serial.SerialBase,
        timeout: float,
        now: Callable[[], float] = time.monotonic,
        chance: Random | None = None,
    ) -> None:
        self.port = port
        self.timeout = timeout
        self._now = now
        self._received = b""
        self._preface = _SPOILER
        self._events: deque[str] = deque(maxlen=_EVENTS_KEPT)
        self.on_event: Callable[[str], None] = self._events.append
        self._sequence = (chance or Random()).randrange(10**5, 10**6)  # not the last program's

    def request(self, text: str, timeout: float | None = None) -> str:
        """Give what follows `ok`. The request is repeated until answered, and done only once."""
        self._sequence += 1
        tag = f"#{self._sequence}"
        if not (text.isascii() and text.isprintable()):
            raise RequestError("a request is one line of printable ASCII")
        line = seal(f"{tag} {text}")
        if len(line) > LONGEST_LINE:
            raise RequestError(f"the request is longer than the robot's {LONGEST_LINE} bytes")
        timeout = self.timeout if timeout is None else timeout
        deadline, patience = self._now() + timeout, _RESEND_SECONDS
        heard, spoke = "", False
        while True:
            # MicroPython's prompt heeds only CR, and is recognised by what it answers.
            self._write(f"{self._preface}\r\n{line}\r\n")
            self._preface = ""
            resend_at = min(deadline, self._now() + patience)
            if timeout > self.timeout:  # slow work, behind which repeats would only pile up
                patience *= 4
            while (reply := self._read_line(resend_at)) is not None:
                body = reply.rpartition(" *")[0]
                intact = seal(body) == reply and body.startswith(("ok ", "error "))
                if intact and body.endswith(f" {tag}"):
                    verdict, _, rest = body.removesuffix(f" {tag}").partition(" ")
                    if verdict != "ok":
                        raise _REFUSALS.get(rest.partition(":")[0], RequestError)(rest)
                    return rest
                if reply == PORT_BUSY:
                    raise LinkError(_busy(self.port.name))
                if intact or self._keep_event(reply):
                    spoke = True
                elif reply.strip():
                    heard = (heard + reply)[-_UNREAD_BYTES_KEPT:]
                    resend_at = min(resend_at, self._now() + _RESEND_AFTER_DAMAGE_SECONDS)
                if self._now() >= deadline:  # some devices never stop talking
                    break
            if self._now() >= deadline:
                heard += self._received.decode("ascii", "replace")
                raise (AtPrompt if ">>>" in heard else LinkError)(self._why(heard, spoke, timeout))

    def interject(self, text: str) -> None:
        """From any thread, even while a request is open, and with no wait for a reply.

        It is not sealed, so the robot still knows a repeat of the open request for one.
        """
        self._write(f"\r\n{text}\r\n")

    def next_event(self, timeout: float) -> str | None:
        deadline = self._now() + timeout
        while not self._events and (line := self._read_line(deadline)) is not None:
            self._keep_event(line)
            if self._now() >= deadline + POLL_SECONDS:  # some devices never stop talking
                break
        return self._events.popleft() if self._events else None

    def _keep_event(self, line: str) -> bool:
        clean = line.isascii() and line.isprintable() and not _SEALED.search(line)
        if is_event := clean and line.startswith("event "):
            self.on_event(line.removeprefix("event "))
        return is_event

    def _why(self, heard: str, spoke: bool, timeout: float) -> str:
        if ">>>" in heard:
            return (
                f"MicroPython is on {self.port.name}, but the robot's program is not running:"
                f" run `oxobot doctor`, which starts it; or {REPLUG}"
            )
        if heard.count("error damaged") > 1 or re.search(r"ok [^#]*#\d+ \*", heard):
            return f"the line to the robot on {self.port.name} is too noisy: try another cable"
        if spoke or heard.startswith(("ok ", "error damaged", "error the line has")):
            return (
                f"the robot on {self.port.name} timed out: it did not answer within {timeout:g} s."
                " If it is only slow, as an emulated one is, give it longer, with --timeout"
            )
        what = "answers, but not as an oxobot"
        what = what if heard else f"is silent, and timed out after {timeout:g} s"
        return (
            f"port {self.port.name} {what}: check that it is the robot's port and that no other"
            f" program is using it. Then {REPLUG}. If the board runs another program, run"
            " `oxobot flash`; and if it is only slow, give it longer, with --timeout"
        )

    def _read_line(self, deadline: float) -> str | None:
        while b"\n" not in self._received:
            try:
                waiting = self.port.in_waiting  # type: ignore[attr-defined]
                self._received += self.port.read(waiting or 1)
            except OSError as error:
                raise self._lost() from error
            self._received = self._received[-_UNREAD_BYTES_KEPT:]
            if self._now() >= deadline and b"\n" not in self._received:
                return None
        line, _, self._received = self._received.partition(b"\n")
        # A line that a restart broke off ends in a second CR, which keeps it from being believed.
        return line.decode("ascii", "replace").removesuffix("\r")

    def _write(self, text: str) -> None:
        try:
            self.port.write(text.encode())
        except OSError as error:
            raise self._lost() from error

    def _lost(self) -> LinkError:
        return LinkError(f"lost the robot on {self.port.name}: check its cable and power")
