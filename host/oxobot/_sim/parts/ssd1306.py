"""A 128 x 64 OLED module on I2C, by sections 8 to 10 of the SSD1306's datasheet."""

from random import Random

ADDRESS, WIDTH, PAGES = 0x3C, 128, 8
# By command, how many bytes follow it.
_ARGUMENTS = dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_ARGUMENTS |= {0x21: 2, 0x22: 2, 0xA3: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5}
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)


class Ssd1306:
    def __init__(self, fitted: bool) -> None:
        self._fitted, self.loose = fitted, False
        self.bytes_taken = self.resets = 0
        self.reset()

    def reset(self) -> None:
        """As its power comes: dark, with noise in its memory."""
        self.resets += 1
        self._ram = bytearray(Random(0).randbytes(WIDTH * PAGES))
        self._settings = {0x20: _BY_PAGE, 0x8D: 0x10, 0xA8: 63, 0xD3: 0, 0xDA: 0x12}
        self._switches = {0xA0: 0, 0xA4: 0, 0xA6: 0, 0xAE: 0, 0xC0: 0}
        self._columns, self._pages = (0, WIDTH - 1), (0, PAGES - 1)
        self._column = self._page = self._start_line = 0
        self._command: list[int] = []

    def answers(self, address: int) -> bool:
        return self._fitted and not self.loose and address == ADDRESS

    def take(self, transfer: bytes) -> None:
        """What follows the address. A control byte's top bit says that another follows one byte."""
        self.bytes_taken += len(transfer)
        while transfer:
            control, end = transfer[0], 2 if transfer[0] & 0x80 else len(transfer)
            for byte in transfer[1:end]:
                (self._store if control & 0x40 else self._obey)(byte)
            transfer = transfer[end:]

    def pixels(self) -> list[str]:
        """Rows of # and ., as the usual module shows them, which is upside down until remapped."""
        settings, switches = self._settings, self._switches
        glows = switches[0xAE] and settings[0x8D] & 4 and not self.loose
        rows = []
        for y in range(64):
            line = y if switches[0xC0] else 63 - y
            if not settings[0xDA] & 0x10:  # the panel's rows alternate between the chip's sides
                line = line // 2 + 32 * (line % 2)
            page, bit = divmod((line + self._start_line + settings[0xD3]) % 64, 8)
            bits = [byte >> bit & 1 for byte in self._ram[page * WIDTH : (page + 1) * WIDTH]]
            shown = glows and line <= settings[0xA8]
            row = "".join(".#"[bool(shown) and (b | switches[0xA4]) ^ switches[0xA6]] for b in bits)
            rows.append(row if switches[0xA0] else row[::-1])
        return rows

    def _obey(self, byte: int) -> None:
        self._command.append(byte)
        code, *arguments = self._command
        if len(arguments) < _ARGUMENTS.get(code, 0):
            return
        self._command = []
        by_page = self._settings[0x20] == _BY_PAGE
        if code == 0x21:
            self._columns, self._column = (arguments[0], arguments[1]), arguments[0] & 127
        elif code == 0x22:
            self._pages, self._page = (arguments[0], arguments[1]), arguments[0] & 7
        elif arguments:
            self._settings[code] = arguments[0]
        elif code < 0x20 and by_page:
            kept, shift = (0x0F, 4) if code & 0x10 else (0xF0, 0)
            self._column = (self._column & kept | (code & 15) << shift) & 127
        elif code & 0xF8 == 0xB0 and by_page:
            self._page = code & 7
        elif code & 0xC0 == 0x40:
            self._start_line = code & 63
        elif code & 0xF0 == 0xC0:
            self._switches[0xC0] = code >> 3 & 1
        elif code & ~1 in self._switches:
            self._switches[code & ~1] = code & 1

    def _store(self, byte: int) -> None:
        self._ram[self._page * WIDTH + self._column] = byte
        mode = self._settings[0x20]
        if mode == _BY_PAGE:
            self._column = (self._column + 1) % WIDTH
            return
        next_column = self._columns[0] if self._column >= self._columns[1] else self._column + 1
        next_page = self._pages[0] if self._page >= self._pages[1] else self._page + 1
        if mode == _HORIZONTAL or next_page <= self._page:
            wrapped, self._column = next_column <= self._column, next_column & 127
        if mode == _VERTICAL or wrapped:
            self._page = next_page & 7
