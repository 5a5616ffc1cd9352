"""Lines in and lines out, without ever waiting for the host."""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Stream(Protocol):
        def read(self, most: int) -> bytes:
            """What has arrived, which may be nothing."""

        def write(self, data: bytes) -> int:
            """Send what can go without waiting, and say how much that was."""


LONGEST_LINE = 250
_OUTBOX_LINES = 16
_READ_AHEAD_BYTES = 1024
# A restart may have broken off a line. This ends it, and the extra CR marks it as broken.
_FRESH_START = b"\r\r\n"
_CR, _LF, _TAB, _BACKSPACE, _DELETE = 13, 10, 9, 8, 127


def seal(text: str) -> str:
    return f"{text} *{crc32(text.encode()):08x}"


class Wire:
    def __init__(self, stream: "Stream") -> None:
        self._stream = stream
        self._unread = b""
        self._line = bytearray(LONGEST_LINE)
        self._length = 0
        self._fault = ""
        self._line_ended = False
        self._outbox: list[bytes] = []
        self._last_request = self._last_reply = ""
        stream.write(_FRESH_START)

    def announce(self, text: str) -> None:
        """Events are the first to go when nobody reads: `status` and `need` say the same."""
        if len(self._outbox) < _OUTBOX_LINES:
            self._send("event " + text)

    def receive(self, most: int) -> None:
        """Take in at most so many bytes, up to the end of a request."""
        # A reply is never dropped, so requests wait until the host reads.
        if self._line_ended or len(self._outbox) > _OUTBOX_LINES:
            return
        data = self._unread or self._stream.read(most)
        self._unread = b""
        for index in range(len(data)):
            byte = data[index]
            if byte != _CR and byte != _LF:
                self._take(byte)
            elif self._length or self._fault:
                self._unread, self._line_ended = data[index + 1 :], True
                return

    def reply(self, answer: "Callable[[str], str]") -> bool:
        """Say whether a request was waiting."""
        waiting, self._line_ended = self._line_ended, False
        if waiting:
            self._end_line(answer)
        return waiting

    def kept_waiting(self, unless: str) -> bool:
        """While a request is being answered: is one without this word waiting behind it?"""
        if len(self._unread) < _READ_AHEAD_BYTES:
            self._unread += self._stream.read(_READ_AHEAD_BYTES // 16)
        if len(self._unread) < 3:  # usually nothing, or the rest of a line end
            return False
        lines = self._unread.lower().replace(b"\r", b"\n").split(b"\n")[:-1]
        return any(line.strip() and unless.encode() not in line for line in lines)

    def transmit(self, most: int) -> None:
        outbox = self._outbox
        while outbox and most > 0:
            sent = self._stream.write(outbox[0][:most])
            most -= sent
            if sent < len(outbox[0]):
                outbox[0] = outbox[0][sent:]
                return
            outbox.pop(0)

    def _take(self, byte: int) -> None:
        if 32 <= byte < _DELETE or byte == _TAB:
            if self._length == LONGEST_LINE:
                self._fault = f"the line is longer than {LONGEST_LINE} bytes"
            else:
                self._line[self._length] = byte
                self._length += 1
        elif byte in (_BACKSPACE, _DELETE):
            self._length = max(self._length - 1, 0)
        else:
            self._fault = self._fault or "the line has bytes that are not printable ASCII"

    def _end_line(self, answer: "Callable[[str], str]") -> None:
        line, fault = bytes(self._line[: self._length]).decode().strip(), self._fault
        self._length, self._fault = 0, ""
        if fault:
            self._send("error " + fault)
        elif line.startswith("#") or " *" in line:
            self._send(self._answer_sealed(line, answer))
        elif line:
            self._send(answer(line))

    def _answer_sealed(self, line: str, answer: "Callable[[str], str]") -> str:
        """`#7 request *crc` is done once, however often it is repeated."""
        if line != self._last_request:
            text = line.rpartition(" *")[0]
            tag, _, request = text.partition(" ")
            if not (tag[:1] == "#" and tag[1:].isdigit() and seal(text) == line):
                return "error damaged: the sequence number or the checksum is wrong"
            self._last_request, self._last_reply = line, seal(answer(request) + " " + tag)
        return self._last_reply

    def _send(self, text: str) -> None:
        self._outbox.append(text.encode() + b"\r\n")
