"""Reads what a user's players and games say of themselves, without running their files."""

import ast
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from oxo import games
from oxo.players import catalogue
from oxo.players.entry import DEPTH, MEMORY, Entry

from .._errors import CodeError

_NAME = re.compile(r"[a-z][a-z0-9_]{0,19}")  # It must be typed, sent, stored and shown.
_USUAL = {name: each.default for name, each in inspect.signature(Entry).parameters.items()}
_KINDS = {
    "class_name": str,
    "about": str,
    "games": tuple,
    "default_for": tuple,
    "button": tuple,
    "starts": bool,
    "budget": str,
    "learns": str,
    "training_games": int,
}
_CHOICES = {"budget": DEPTH, "learns": MEMORY}

Said = TypeVar("Said")


@dataclass
class Declared:
    games: dict[str, str] = field(default_factory=dict)  # a line about each, by name
    players: list[dict[str, Any]] = field(default_factory=list)  # the arguments of each `Entry`

    def as_module(self) -> dict[str, Any]:
        """The contents of `oxo/added.py`."""
        return {"GAMES": tuple(self.games), "PLAYERS": tuple(self.players)}


class _Wrong(Exception):
    """What is wrong with a declaration."""


def declared_in(package: Path) -> Declared:
    declared = Declared()
    for path in sorted(package.glob("games/[!.]*.py")):
        if (about := _read("GAME", path, games.NAMES, _game)) is not None:
            declared.games[path.stem] = about
    taken = tuple(entry.name for entry in catalogue.PLAYERS)
    check = partial(_player, all_games=(*games.NAMES, *declared.games))
    for path in sorted(package.glob("players/[!.]*.py")):
        if (entry := _read("PLAYER", path, taken, check)) is not None:
            declared.players.append({"name": path.stem} | entry)
    return declared


def _read(
    variable: str, path: Path, taken: tuple[str, ...], check: Callable[[object], Said]
) -> Said | None:
    source, on_board = path.read_bytes(), f"oxo/{path.parent.name}/{path.name}"
    if variable.encode() not in source:
        return None
    try:
        statements = ast.parse(source, path).body
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None)
        raise CodeError(f"{path} is not Python: {error}", on_board, line) from None
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value, lineno=line) if name == variable:
                try:
                    _check_name(path.stem, taken)
                    said = _literal(variable, value)
                    return None if said is None else check(said)
                except _Wrong as wrong:
                    raise CodeError(f"{path}, line {line}: {wrong}", on_board, line) from None
    return None


def _check_name(name: str, taken: tuple[str, ...]) -> None:
    if not _NAME.fullmatch(name) or name in taken:
        raise _Wrong(
            f"rename it, with up to 20 of a to z, digits and _, and to none of {', '.join(taken)}"
        )


def _literal(variable: str, value: ast.expr) -> object:
    try:
        return ast.literal_eval(value)
    except (ValueError, TypeError):
        raise _Wrong(
            f"{variable} is read without running the file, so write its text in quotes, and use no"
            " names in it"
        ) from None


def _game(said: object) -> str:
    if not isinstance(said, str):
        raise _Wrong("GAME is a line of text about the game")
    return said


def _player(said: object, all_games: tuple[str, ...]) -> dict[str, Any]:
    if not (isinstance(said, dict) and "class_name" in said):
        raise _Wrong('PLAYER names its class, as in {"class_name": "Corners"}')
    entry: dict[str, Any] = {"about": "", "button": (None,)}
    for key, value in said.items():
        if key not in _KINDS:
            raise _Wrong(f"PLAYER has no key {key!r}: choose from {', '.join(_KINDS)}")
        if _KINDS[key] is tuple:  # People forget the comma in ("classic",).
            value = tuple(value) if isinstance(value, list | tuple) else (value,)
        if not _fits(key, value, all_games):
            raise _Wrong(f"PLAYER's {key} cannot be {value!r}")
        entry[key] = value
    if not set(entry.get("default_for", ())) <= set(entry.get("games", _USUAL["games"])):
        raise _Wrong("PLAYER's default_for names a game that is not in its games")
    if entry.get("budget") != DEPTH and any(entry["button"]):
        raise _Wrong(f"PLAYER's button has depths, so its budget must be {DEPTH!r}")
    return entry


def _fits(key: str, value: Any, all_games: tuple[str, ...]) -> bool:
    if key in ("games", "default_for"):
        return bool(value) and all(game in all_games for game in value)
    if key == "button":
        return all(
            depth is None or (type(depth) is int and depth in range(1, 10)) for depth in value
        )
    return type(value) is _KINDS[key] and value == _CHOICES.get(key, value)
