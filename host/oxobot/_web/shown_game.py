"""What the page shows of any game: its moves, the opponent, and the score against that one."""

from collections import Counter
from typing import Any

from oxo.games import DRAW, MARK, O_WON, PLAYING, X_WON

from .._play.progress import Progress
from .learner_panel import LearnerPanel


class ShownGame:
    def __init__(self, name: str, learner: LearnerPanel) -> None:
        self.learner = learner
        self._game, self._player, self._level = Progress(name), "", ""
        self._score = Counter[str]()

    def _go_to(self, game: Progress, player: str, level: str) -> None:
        """The score starts afresh with each opponent, as on the robot's own screen."""
        if (game.name, player, level) != (self._game.name, self._player, self._level):
            self._score.clear()
        elif self._game.result == PLAYING != game.result:
            self._score[game.result] += 1
        self._game, self._player, self._level = game, player, level

    def _view(self, listed: Progress) -> dict[str, Any]:
        """`listed` may be a move ahead of the game, while the arm is making that move."""
        plies = zip(listed.positions, listed.moves, listed.reasons, strict=False)
        return {
            "name": listed.name,
            "player": self._player,
            "level": self._level,
            "first": "human" if listed.first == "X" else "robot",
            "score": [self._score[result] for result in (X_WON, O_WON, DRAW)],
            "moves": [
                {"mark": position[MARK], "move": listed.rules.move_text(move), "reason": reason}
                for position, move, reason in plies
            ],
        }
