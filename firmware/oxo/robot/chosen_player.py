"""Which player the robot is, at which game, and what it has learned; and the score against it.

A player may be a user's own, and take any time. So the arm is rested before one is called.
"""

from .. import games, heap, loader, players
from ..players.entry import checked, find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..games.classic import Position
    from ..rng import Random
    from ..store import Store
    from .table_game import TableGame

_SEARCHS_BLOCKS_BYTES = (19_552, 2320, 2064, 2064, 2064, 1680)  # as in `search.workspace.Blocks`


class ChosenPlayer:
    def __init__(
        self, store: "Store", rng: "Random", poll: "Callable[[], bool]", rest: "Callable[[], None]"
    ) -> None:
        """`rest` takes the arm's power away."""
        self._store, self._rng, self._poll, self._rest = store, rng, poll, rest
        self._loaded: Any = None
        self._guest: Any = None  # the last that a laptop asked for, and what it asked
        self._stale = True  # the chosen player has yet to be loaded
        self._in_heap: str | None = None  # the one player whose code is loaded
        self.name, self.game = "", ""
        self.depth: int | None = None
        self._first_mark: str | None = None  # if a laptop has said who starts each game
        self.score: tuple[int, int, int] = (0, 0, 0)
        self.recall_choice()

    def recall_choice(self) -> None:
        """As it was last stored."""
        if not self._store.load(
            "settings", lambda kept: self._adopt(kept["player"], kept["depth"], kept.get("game"))
        ):
            self._adopt(players.DEFAULT, None, None)
        # A visitor's choices at an exhibit change the player and the game, and not these.
        self._kept_player, self._kept_game = (self.name, self.depth), self.game

    def become(self, name: str, depth: int | None, for_good: bool = True) -> None:
        self._adopt(name, depth, self.game)
        if for_good:
            game = self._kept_game if players.plays(name, self._kept_game) else self.game
            self._keep((name, depth), game)

    def take_up(self, game: str, for_good: bool = True) -> None:
        if game not in games.ON_TABLE:
            raise ValueError(f"the table plays {', '.join(games.ON_TABLE)}")
        if self.holds_search():  # A Pico W has no room for it beside a game and the arm's work.
            self.unload()
        games.load(game)
        name, depth = _same_or_default((self.name, self.depth), game)
        self._adopt(name, depth, game)
        if for_good:
            self._keep(_same_or_default(self._kept_player, game), self.game)

    def step_level(self, for_good: bool) -> int:
        """Go on to the next level, round and round, and give its number from 0."""
        now, levels = (self.name, self.depth), players.levels(self.game)
        level = (levels.index(now) + 1) % len(levels) if now in levels else 0
        self.become(levels[level][0], levels[level][1], for_good)
        return level

    def summon(self, name: str, depth: int | None, game: str) -> "Any":
        """Any player, with its memory. Only one stays in RAM."""
        if (name, depth, game) == (self.name, self.depth, self.game):
            return self.load()
        if name in players.LEARNERS:
            return self._recall(name, depth, game)
        if self._guest is None or self._guest[0] != (name, depth, game):
            self._guest = None
            self._guest = (name, depth, game), self._recall(name, depth, game)
        return self._guest[1]

    def load(self) -> "Any":
        """The chosen player. A memory that other programs share is read again each time."""
        if self._loaded is None or (self._store.is_shared and self.name in players.LEARNERS):
            self._loaded = self._recall(self.name, self.depth, self.game)
        return self._loaded

    def prepare(self) -> None:
        """In an idle moment. Another player that a laptop has asked for may be wanted again."""
        if self._stale or self._in_heap is None:
            self._stale = False
            self.load()

    def holds_search(self) -> bool:
        return self._in_heap == "search"

    def make_room_for(self, name: str, game: str) -> None:
        if self._in_heap != name:
            self.unload(game)
            if name == "search":
                loader.unload("robot.screen_words")
                heap.hold_room(*_SEARCHS_BLOCKS_BYTES)
            self._in_heap = name

    def unload(self, spared_game: str = "") -> None:
        """A Pico W has no room for a learner, the search and a calibration at once."""
        self._loaded = self._guest = self._in_heap = None
        helpers = "learning", "slots", "reasons", "foresight", "vetted", "cache"
        for name in players.NAMES + helpers:
            loader.unload("players." + name)
        loader.unload("games.trios")
        heap.hold_room()
        for name in games.NAMES:
            if name not in ("classic", self.game, spared_game):
                loader.unload("games." + name)

    def choose(self, position: "Position") -> tuple[int, str]:
        return self.ask(self.load(), position, None, lambda: False)

    def ask(
        self, player: "Any", position: "Any", rng: "Random | None", hurry: "Callable[[], bool]"
    ) -> tuple[int, str]:
        self._rest()
        move, reason = player.choose(position, rng or self._rng, lambda: self._poll() or hurry())
        return move, reason

    def first_mark(self) -> str:
        """Who starts when nobody says."""
        return self._first_mark or ("O" if players.starts(self.name) else "X")

    def let_start(self, mark: str) -> None:
        """Each game, for as long as this is the player."""
        self._first_mark = mark

    def count(self, result: str) -> None:
        you, me, drawn = self.score
        won, lost = result == games.O_WON, result == games.X_WON
        self.score = you + lost, me + won, drawn + (not (won or lost))

    def forget_score(self) -> None:
        self.score = 0, 0, 0

    def games_learned(self, game: "TableGame") -> int | None:
        """By the learner that played this game, or None if its player does not learn."""
        if game.player not in players.LEARNERS or not players.plays(game.player, game.name):
            return None
        self._rest()
        return int(self.summon(game.player, None, game.name).games)

    def learn(self, game: "TableGame") -> str:
        """Give what it has learned in words, if it has any for that."""
        lessons = [""]

        def learned() -> "Any":
            learner, (start, moves) = self.summon(game.player, None, game.name), game.players_part()
            if hasattr(learner, "learn_aloud"):
                lessons.append(learner.learn_aloud(start, moves))
            else:
                learner.learn(start, moves, "O")
            return learner.dump()

        self._store.update(players.memory_name(game.player, game.name), learned)
        return lessons[-1]

    def forget(self, name: str, game: str, preset: str | None) -> None:
        if not find(name, players.ON_PICO).learns:
            raise ValueError(f"the {name} player does not learn")
        player = self._make(name, None, game)
        player.reset(preset)
        self._store.save(players.memory_name(name, game), player.dump())
        self.reread(players.memory_name(name, game))

    def reread(self, record: str) -> None:
        """The stored record has been replaced, and it outranks what is in RAM."""
        if record == players.memory_name(self.name, self.game):
            self._loaded, self._stale = None, True

    def text(self) -> str:
        return self.name if self.depth is None else f"{self.name} {self.depth}"

    def _keep(self, player: tuple[str, int | None], game: str) -> None:
        self._kept_player, self._kept_game = player, game
        self._store.save("settings", {"player": player[0], "depth": player[1], "game": game})

    def _make(self, name: str, depth: int | None, game: str) -> "Any":
        self._rest()
        return players.make(name, depth, game)

    def _adopt(self, name: str, depth: int | None, game: str | None) -> bool:
        game = game or "classic"
        checked(name, game, depth, players.ON_PICO)
        if (name, depth, game) != (self.name, self.depth, self.game):
            self._first_mark = None
            self.forget_score()
        self.game = games.ON_TABLE[games.ON_TABLE.index(game)]
        self.name, self.depth, self._loaded = name, depth, None
        self._stale = True
        return True

    def _recall(self, name: str, depth: int | None, game: str) -> "Any":
        checked(name, game, depth, players.ON_PICO)
        self.make_room_for(name, game)
        player = self._make(name, depth, game)
        if name in players.LEARNERS:
            self._store.load(players.memory_name(name, game), player.load)
        return player


def _same_or_default(player: tuple[str, int | None], game: str) -> tuple[str, int | None]:
    return player if players.plays(player[0], game) else (players.default(game), None)
