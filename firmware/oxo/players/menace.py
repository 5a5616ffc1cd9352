"""Michie's matchboxes: a box for each position, beads for its moves, and one bead drawn blind.

Moves that make the same position, up to symmetry, share a colour of bead.
"""

import struct

from ..games import MARK, shown
from .cache import cached
from .learning import MOST_GAMES, Replay, require, unpack
from .slots import KEY_BITS, SLOTS, Slots, choices, every_position, known_positions, zeros

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..games import Game
    from ..games.classic import Position
    from ..rng import Random
    from . import Poll

PRESETS = ("michie", "simple")
_REWARDS = ((3, 1, -1), (1, 0, -1))  # for each preset: beads for a win, a draw and a loss
_FIRST_BEADS = (4, 3, 2, 1)  # of each colour, for its first move, its second...
_MOST_BEADS = 3_500  # of one colour, so that nine colours stay within the random source's range
_TRAY = 2_700  # the classic game's 593 boxes and their 2,062 colours fit
_HEADER, _HEADER_BYTES = "<IBH", 7  # games, preset, boxes
_BEADS = [f"<{colours}H" for colours in range(10)]


class Menace:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._replay = Replay(game)
        self._key = cached(game.key)
        self.preset = PRESETS[0]
        self.reset()

    def reset(self, preset: str | None = None) -> None:
        """Forget every game. The preset stays unless another is named."""
        if preset is not None and preset not in PRESETS:
            raise ValueError(f"unknown preset {shown(preset)}: choose from {', '.join(PRESETS)}")
        self._shelf, self.games, self.preset = _Shelf(), 0, preset or self.preset

    def choose(self, position: "Position", rng: "Random", poll: "Poll") -> tuple[int, str]:
        colours = choices(self._game, position)
        if _forced(colours):
            return colours[0][1][0], "the only move, so it needs no box"
        beads = self._beads(position, len(colours))
        move, colour = _draw(colours, beads, rng)
        total = sum(beads)
        chance = (200 * beads[colour] + total) // (2 * total) or "under 1"
        return move, f"drew a bead: this move has {beads[colour]} of the box's {total} ({chance}%)"

    def best(self, position: "Position", rng: "Random") -> int:
        colours = choices(self._game, position)
        if _forced(colours):
            return colours[0][1][0]
        return _draw(colours, self._beads(position, len(colours)), rng)[0]

    explore = best  # the blind draw is all the exploring it does

    def learn(self, start: "Position", moves: "Sequence[int]", marks: str) -> None:
        passed = self._replay.positions(start, moves, marks)
        rewards = _REWARDS[PRESETS.index(self.preset)]
        for turn, move in enumerate(moves):
            mark = passed[turn][MARK]
            if mark in marks:
                self._reward(passed[turn], move, rewards[self._replay.ending(passed[-1], mark)])
        self.games = min(self.games + 1, MOST_GAMES)

    def learn_aloud(self, start: "Position", moves: "Sequence[int]") -> str:
        """Learn as O, and say what became of the beads of each move that it drew."""
        turns = [
            t for t in zip(self._replay.positions(start, moves, "O"), moves) if t[0][MARK] == "O"
        ]

        def beads() -> list[tuple[int, int]]:
            return [(move, n) for at, move in turns for cells, n in self.box(at) if move in cells]

        before = beads()
        self.learn(start, moves, "O")
        changes = [
            f"{self._game.move_text(move)}: {was} to {now}"
            for (move, was), (_, now) in zip(before, beads())
        ]
        return "beads for " + "; for ".join(changes) if changes else ""

    def _reward(self, position: "Position", move: int, reward: int) -> None:
        colours = choices(self._game, position)
        if _forced(colours):
            return
        beads = self._beads(position, len(colours))
        for colour, (_, moves) in enumerate(colours):
            if move in moves:
                beads[colour] = max(beads[colour] + reward, 0)
        if not any(beads):
            beads = self._new_box(position, len(colours))
        elif max(beads) > _MOST_BEADS:
            beads = [(count + 1) // 2 for count in beads]
        self._shelf.put(self._key(position), beads)

    def _beads(self, position: "Position", colours: int) -> list[int]:
        beads = self._shelf.get(self._key(position))
        return beads if len(beads) == colours else self._new_box(position, colours)

    def _new_box(self, position: "Position", colours: int) -> list[int]:
        return [_FIRST_BEADS[self._game.turns_taken(position)]] * colours

    def box(self, position: "Position") -> "list[tuple[list[int], int]]":
        """The moves of each colour, and its beads. A forced move has no box."""
        colours = choices(self._game, position)
        if _forced(colours):
            return []
        beads = self._beads(position, len(colours))
        return sorted([(moves, beads[colour]) for colour, (_, moves) in enumerate(colours)])

    def boxes(self) -> "list[tuple[Position, dict[int, int]]]":
        """Every box, earliest first: a position, and the beads for one move of each colour."""
        found = []
        for position in every_position(self._game).values():
            if len(self._game.moves(position)) > 1:
                found.append((position, {moves[0]: beads for moves, beads in self.box(position)}))
        return found

    def dump(self) -> bytes:
        shelf = self._shelf
        slots = shelf.slots.in_order(shelf.places)
        data = bytearray(_HEADER_BYTES + 2 * (len(slots) + shelf.filled))
        struct.pack_into(_HEADER, data, 0, self.games, PRESETS.index(self.preset), len(slots))
        offset = _HEADER_BYTES
        for slot in slots:
            place = shelf.places[slot]
            colours = shelf.tray[place - 1]
            struct.pack_into("<I", data, offset, colours << KEY_BITS | shelf.slots.keys[slot])
            offset += 4
            for index in range(place, place + colours):  # slices would be slow to allocate
                struct.pack_into("<H", data, offset, shelf.tray[index])
                offset += 2
        return bytes(data)

    def load(self, data: bytes) -> None:
        games, preset, boxes = unpack(_HEADER, data)
        require(games <= MOST_GAMES and preset < len(PRESETS), "its header is impossible")
        shelf, known, offset, last = _Shelf(), known_positions(self._game), _HEADER_BYTES, -1
        for _ in range(boxes):
            label = unpack("<I", data, offset)[0]
            colours, key = label >> KEY_BITS, label % (1 << KEY_BITS)
            require(key > last and 1 <= colours <= 9, "a box has a bad label")
            if known is not None:
                require(
                    key in known and self._fits(known[key], colours), "a box is not this game's"
                )
            beads = unpack(_BEADS[colours], data, offset + 4)
            require(0 < max(beads) <= _MOST_BEADS, "a box is empty or overfull")
            shelf.put(key, beads)
            offset, last = offset + 4 + 2 * colours, key
        require(offset == len(data), "it is too long")
        self._shelf, self.games, self.preset = shelf, games, PRESETS[preset]

    def _fits(self, position: "Position", colours: int) -> bool:
        return len(self._game.moves(position)) > 1 and len(choices(self._game, position)) == colours


class _Shelf:
    """The boxes in use, end to end in one tray: how many colours, then the beads of each."""

    def __init__(self) -> None:
        self.slots = Slots()
        self.places = zeros("H", 2, SLOTS)  # where a slot's beads begin; 0 for no box
        self.filled = 0
        self.tray = zeros("H", 2, _TRAY)

    def get(self, key: int) -> list[int]:
        place = self.places[self.slots.find(key)]
        return list(self.tray[place : place + self.tray[place - 1]]) if place else []

    def put(self, key: int, beads: "Sequence[int]") -> None:
        slot, colours = self.slots.claim(key), len(beads)
        if not self.places[slot]:
            require(self.filled + colours < _TRAY, "it holds more boxes than the game has")
            self.tray[self.filled] = colours
            self.places[slot] = self.filled + 1
            self.filled += 1 + colours
        place = self.places[slot]
        if self.tray[place - 1] == colours:  # a misfit that a Pico has loaded is never used
            for colour in range(colours):
                self.tray[place + colour] = beads[colour]


def _forced(colours: list[tuple[int, list[int]]]) -> bool:
    return len(colours) == 1 and len(colours[0][1]) == 1


def _draw(colours: list[tuple[int, list[int]]], beads: list[int], rng: "Random") -> tuple[int, int]:
    """A move, and the colour of its bead."""
    bead, colour = rng.randrange(sum(beads)), 0
    while bead >= beads[colour]:
        bead -= beads[colour]
        colour += 1
    moves = colours[colour][1]
    return moves[rng.randrange(len(moves)) if len(moves) > 1 else 0], colour
