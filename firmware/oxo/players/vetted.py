"""Stands between the robot and a user's own player, and names the mistakes that it makes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..games import Game

_OF_A_LEARNER = ("best", "explore", "learn", "games", "reset", "dump", "load")


class Mistake(TypeError):
    """No line of the user's is in its traceback, so `place` gives the file, and a word to find."""

    place = "", ""


class Vetted:
    def __init__(self, player: "Any", name: str, rules: "Game", learns: bool) -> None:
        self._player, self._rules, self._file = player, rules, f"players/{name}.py"
        for needed in ("choose",) + _OF_A_LEARNER * learns:
            if not hasattr(player, needed):
                raise self._mistake("class ", f": its class lacks `{needed}`")
        if learns and not isinstance(player.dump(), bytes):
            raise self._mistake("def dump", ": `dump` must give bytes")

    def __getattr__(self, name: str) -> "Any":
        found = getattr(self._player, name)
        if name in ("best", "explore"):
            return lambda position, rng: self._legal(found(position, rng), position, name)
        return found

    def choose(self, position: "Any", rng: "Any", poll: "Any") -> tuple[int, str]:
        chosen = self._player.choose(position, rng, poll)
        if not (isinstance(chosen, tuple) and len(chosen) == 2 and isinstance(chosen[1], str)):
            wanted = 'a move and a reason, as in `return 4, "the centre"`'
            raise self._mistake("def choose", f": `choose` must give {wanted}, not {chosen}")
        return self._legal(chosen[0], position, "choose"), chosen[1]

    def _legal(self, move: int, position: "Any", method: str) -> int:
        if move not in (legal := self._rules.moves(position)):
            said = f" chose {move!r}, and the legal moves are {legal}. Cells count from 0 here"
            raise self._mistake("def " + method, said)
        return move

    def _mistake(self, word: str, text: str) -> Mistake:
        mistake = Mistake(self._file + text)
        mistake.place = self._file, word
        return mistake
