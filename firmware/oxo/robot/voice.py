"""What the screen says: the game, the level and the score; and the reason for a move, or a need."""

from ..games import DRAW, O_WON, PLAYING, X_WON
from ..screen import COLUMNS, ROWS, Screen
from ..table.geometry import first_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..table import Table
    from .chosen_player import ChosenPlayer
    from .menu import Menu
    from .needs import Need
    from .table_game import TableGame

_PAGE_MS = 5000  # it is also written again so often, in case a loose wire has cleared it
_REST_MS = 120_000
_ENDINGS = {X_WON: "You win!", O_WON: "I win.", DRAW: "A draw."}


def _wrapped(text: str) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + len(word) >= COLUMNS:
            lines.append("")
        lines[-1] += " " + word if lines[-1] else word
    return lines


class Voice:
    def __init__(self, table: "Table", player: "ChosenPlayer", need: "Need") -> None:
        self._clock, self._button, self._sensors = table.clock, table.button, table.sensors
        self._screen, self._player, self._need = Screen(table.send_to_screen), player, need
        self._subject: object = None
        self._since_ms, self._page = 0, -1
        self._lesson = ""
        self._opponent: object = None
        self._score = [0, 0, 0]

    def hear(self, kind: str, text: str) -> None:
        if kind == "over":
            self._score[(X_WON, O_WON, DRAW).index(text.split()[0])] += 1
        elif kind in ("new", "learned"):
            self._lesson = text if kind == "learned" else ""

    def forget_score(self) -> None:
        self._score, self._subject = [0, 0, 0], None

    def tick(self, game: "TableGame", cursor: int, menu: "Menu | None") -> None:
        """Writing to the screen takes some milliseconds, so call this only while the arm rests."""
        clock, player = self._clock, self._player
        if (opponent := (player.game, player.name, player.depth)) != self._opponent:
            self._opponent = opponent
            self.forget_score()
        asked = self._need.kind, self._need.pockets
        pressed = self._button.presses, cursor, menu and menu.at
        if (subject := (game, game.position, game.placing, asked, pressed)) != self._subject:
            self._subject, self._since_ms, self._page = subject, clock.ticks_ms(), -1
        if self._page == _REST_MS // _PAGE_MS:
            return
        page = min(clock.ticks_diff(clock.ticks_ms(), self._since_ms), _REST_MS) // _PAGE_MS
        if page == self._page:
            self._screen.write_a_row()
        elif page == _REST_MS // _PAGE_MS:
            self._screen.rest()
        else:
            lines = menu.lines() if menu else self._lines(game, cursor)
            first = page % ((len(lines) - 1) // ROWS + 1) * ROWS
            self._screen.show(lines[first : first + ROWS])
        self._page = page

    def _lines(self, game: "TableGame", cursor: int) -> list[str]:
        if self._need.kind and (self._need.kind != "clear" or game.result == PLAYING):
            return _wrapped(self._need.words())
        lines = [
            f"{self._player.game} {self._player.text()}",
            "you {} me {} drawn {}".format(*self._score),
        ]
        if not game.moves and not game.robots_turn():
            begin = "Drop an X to begin." if self._sensors.fitted else "3 taps: you begin"
            return lines + ["", begin, "1 tap: I begin", "2 taps: menu", "hold: next level"]
        if game.result != PLAYING:
            lines.append(_ENDINGS[game.result])
        if game.moves and not game.robots_turn():
            lines += _wrapped(f"I play {game.moves[-1] + 1}: {game.reason}.")
        if game.result != PLAYING:
            lines += _wrapped(self._lesson) if self._lesson else []
        elif cursor:
            lines.append("tap: next  hold: play")
        elif game.leaving and not game.robots_turn():
            lines.append(f"Your oldest is in {first_in(game.leaving) + 1}.")
        return lines
