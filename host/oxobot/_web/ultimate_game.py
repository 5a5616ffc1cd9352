"""Ultimate on the page: besides playing, undo, a hint, a finished game's review, and the lights."""

import asyncio
from typing import Any

from oxo.games import PLAYING, ultimate

from .._errors import OxobotError
from .._play.on_screen import ScreenSession
from .._play.progress import Progress
from .._play.study import REVIEW_NODES, ReviewedMove, best_moves, review, with_worst_marked
from .._waiting import give_way
from .screen_game import ScreenGame
from .shared_robot import SharedRobot


class UltimateGame(ScreenGame):
    def __init__(self, seed: int, pico: SharedRobot | None) -> None:
        super().__init__("ultimate", seed, pico)
        self._studied: Progress | None = None  # the hints and the review are of this game alone
        self._hints: list[dict[str, Any]] = []
        self._review: list[dict[str, Any]] = []
        self._lit: Any = None

    async def undo(self) -> None:
        (session := self._at_your_turn()).undo()
        self._show(session.progress)

    async def hint(self) -> None:
        self._at_your_turn()
        game = self._study()

        def is_outdated() -> bool:
            give_way()
            return game is not self._game

        found = await asyncio.to_thread(
            best_moves, game.position, nodes=REVIEW_NODES, poll=is_outdated
        )
        if game is self._game:
            self._hints = [{"move": ultimate.move_text(f.move), "chance": f.chance} for f in found]

    async def review(self) -> None:
        if self._game.result == PLAYING or self._studied is self._game:
            return
        game = self._study()
        moves, judged = review(game.positions[0], game.moves, poll=give_way), list[ReviewedMove]()
        while (played := await asyncio.to_thread(next, moves, None)) and game is self._game:
            judged.append(played)
            whole = len(judged) == len(game.moves)
            self._review = list(map(_step, with_worst_marked(judged) if whole else judged))

    async def light_and_follow(self, shown: bool) -> None:
        """A Pico's lights show the big board while the page does. A search would hold them up."""
        position = self._game.position if shown else None
        if (lights := self._lights) and position != self._lit:
            self._lit = position
            await asyncio.to_thread(lambda: lights.show(position) if position else lights.hide())
        await self.follow()

    def close(self) -> None:
        self._game = self._game.up_to(0)  # which ends any study of it
        if self._pico and self._lights and self._session:
            self._pico.interject("lights")  # which ends a search too
            self._lights.close()

    def view(self) -> dict[str, Any]:
        game, view = self._game, super().view()
        studied = self._studied is game
        view |= _boards(game.position)
        return view | {
            "can_undo": bool(view["legal"]) and len(game.moves) > 1,
            "hints": self._hints if studied and view["legal"] else None,
            "review": self._review if studied else [],
        }

    def _at_your_turn(self) -> ScreenSession:
        if not (self._session and self._game.turn == "X" and self._game.result == PLAYING):
            raise OxobotError("it is not your turn")
        return self._session

    def _study(self) -> Progress:
        self._studied, self._hints, self._review = self._game, [], []
        return self._game


def _boards(position: Any) -> dict[str, str]:
    _, boards, cells = ultimate.text(position).split(";")
    return {"boards": boards, "board": cells.replace("/", "")}


def _step(played: ReviewedMove) -> dict[str, Any]:
    verdict = "worst" if played.worst else "blunder" if played.threw_away else ""
    better = ultimate.move_text(played.best) if verdict and played.best != played.move else ""
    boards = _boards(ultimate.after(played.position, played.move))
    return boards | {"chance": played.x_chance, "verdict": verdict, "better": better}
