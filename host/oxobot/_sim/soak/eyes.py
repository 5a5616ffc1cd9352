"""What a person sees in the nine lights, and what the printed card makes of it."""

from collections import deque
from dataclasses import dataclass

from oxo.table.lights import BEAT_SHIFT

from ..table import Table

_MARKS = str.maketrans("xboagrw?", "XXOO....")
_BEAT_S = (1 << BEAT_SHIFT) / 1000
# The card's signs, by their two frames.
_SIGNS = {
    ("." * 9, "r.r.r.r.r"): "hands away",
    ("." * 9, "w.ww.ww.w"): "tap",
    ("." * 9, ".r.rrr.r."): "grown-up",
    ("." * 9, ".a...a.a."): "rack",
}


def cells_of(frame: str, letters: str) -> list[int]:
    return [cell for cell, letter in enumerate(frame) if letter in letters]


def marks_in(frame: str) -> str:
    """Blue is X and amber is O, bright or faint."""
    return frame.translate(_MARKS)


@dataclass(frozen=True)
class Sight:
    kind: str  # one of the signs; `cells`, or `place` if they flash amber; or `result`
    cells: list[int]  # that flash
    between: str  # the lights between flashes


class Eyes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._lights: list[tuple[int, int, int]] = []
        self.frame = "." * 9  # a letter for each light's colour
        self._changes = deque([(table.time_s, self.frame)], maxlen=40)

    def watch(self) -> None:
        """Call after every step of the simulation."""
        if self._table.lights != self._lights:
            self._lights = list(self._table.lights)
            self.frame = self._table.light_letters()
            self._changes.append((self._table.time_s, self.frame))

    def oldest(self) -> list[int]:
        """The cell, if any, that blinks blue among the green ones."""
        frames = [
            frame
            for frame in self._last_beats(4)
            if cells_of(frame, "g") == cells_of(self.frame, "g")
        ]
        return [cell for frame in frames for cell in cells_of(frame, "b")][:1]

    def read_card(self) -> Sight | None:
        """None unless the lights have twice shown a picture that asks for something."""
        frames = self._last_beats(16)
        if frames[:8] != frames[8:] or len(set(frames)) != 2 or self.frame not in frames:
            return None
        if any("g" in frame for frame in frames):
            return None
        between, flash = sorted(set(frames), key=lambda frame: len(cells_of(frame, "barw")))
        cells = [cell for cell in range(9) if flash[cell] != between[cell]]
        if sign := _SIGNS.get((between, flash)):
            return Sight(sign, [], between)
        if "r" in flash:
            return Sight("cells", cells, between)
        if len(cells) == 1 and (between[cells[0]], flash[cells[0]]) == ("o", "a"):
            return Sight("place", cells, between)
        is_a_win = len(cells) > 2 and "." not in [between[cell] for cell in cells]
        is_a_draw = flash == "w" * 9 and between != "." * 9  # In vanishing, some cells are empty.
        return Sight("result", cells, between) if is_a_win or is_a_draw else None

    def _last_beats(self, count: int) -> list[str]:
        """The middle of each, earliest first."""
        changed_s = self._changes[-1][0]
        end_s = changed_s + (self._table.time_s - changed_s) // _BEAT_S * _BEAT_S
        times_s = [end_s - (beat + 0.5) * _BEAT_S for beat in reversed(range(count))]
        return [
            next((frame for at_s, frame in reversed(self._changes) if at_s <= time_s), "")
            for time_s in times_s
        ]
