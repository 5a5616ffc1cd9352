"""The game that Run begins with: the one that was on, but with the file that is being edited."""

from pathlib import PurePosixPath

from .._errors import OxobotError
from .._firmware import Firmware, in_use
from .._web.choices import Choice, choose


def after_run(firmware: Firmware, edited: str, game: str, player: str, level: str) -> Choice | None:
    declared, (kind, name) = firmware.declared(), PurePosixPath(edited).with_suffix("").parts[-2:]
    own_players = {each["name"]: each.get("games", ["classic"]) for each in declared.players}
    if kind == "players" and name in own_players:
        game = game if game in own_players[name] else own_players[name][0]
        player, level = name, level * (player == name)
    elif kind == "games" and name in declared.games:
        game = name
        if not in_use.players.plays(player, game):
            player, level = in_use.players.default(game), ""
    try:
        return choose(game, player, level, "human")
    except OxobotError:  # The user has deleted that game or player.
        return None
