"""`move` and `explain`: questions about a position, with no game in progress."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

import typer

from oxo.games import PLAYING, IllegalMove, InvalidText

from .._errors import OxobotError
from .._firmware import in_use
from .._play.game_so_far import read_game
from .._play.session import RESULTS
from .._play.verdicts import Report, report
from .._players.budget import MOST_NODES, Budget
from .._robot.client import TIMEOUT_S
from .options import (
    Depth,
    FirmwareInUse,
    Game,
    Nodes,
    PlayerName,
    Port,
    Rules,
    Seconds,
    Seed,
    Timeout,
    rules_of,
)
from .robots import check_simulated, robot_on

# A position may begin with a dash, so words that look like options must reach `_check_words`.
POSITION_SETTINGS: dict[str, Any] = {"ignore_unknown_options": True}
LONGEST_LINE = 1000  # characters


def _check_words(context: typer.Context, words: list[str]) -> list[str]:
    for word in words:
        letters = word.lstrip("-")
        if letters != word and letters[:1].isalpha() and set(letters.upper()) - set("XOB0._-,/| "):
            context.fail(f"No such option: {word[:40]!a}")
    return words


def _check_turn(turn: str | None) -> str | None:
    if turn is not None and turn.lower() not in ("x", "o"):
        raise typer.BadParameter("the turn is x or o")
    return turn and turn.lower()


Words = Annotated[
    list[str],
    typer.Argument(
        metavar="POSITION",
        help="start, or nine cells row by row, such as X...O...X. In vanishing and ultimate, the"
        " moves so far: 2 5 1, or ee ea ae. In ultimate, also 'side;macro;nine/boards'."
        " Or - to answer each line of stdin.",
        callback=_check_words,
        show_default=False,
    ),
]
Turn = Annotated[
    str | None,
    typer.Option(
        metavar="x|o",
        help="Who is to move, where the position leaves that open. X unless given.",
        callback=_check_turn,
        show_default=False,
    ),
]


def move(
    words: Words,
    game: Game = "classic",
    rules: Rules = None,
    player: PlayerName = None,
    depth: Depth = None,
    nodes: Nodes = None,
    seconds: Seconds = None,
    turn: Turn = None,
    seed: Seed = None,
    port: Port = None,
    firmware: FirmwareInUse = None,
    timeout: Timeout = TIMEOUT_S,
) -> None:
    """Print the robot's move in a position: in the classic game, a cell from 1 to 9."""
    from .._play.opponents import opponent

    module, budget = in_use.games.load(game), Budget(depth, nodes, seconds)
    check_simulated(port, None, firmware)
    connect = None if port is None else partial(robot_on, port, timeout=timeout)
    with opponent(game, player, budget, connect, rules_of(game, rules)) as chosen:

        def answer(typed: str) -> None:
            position = _read_position(game, typed, turn)
            module.check_playing(position)
            choice, reason = chosen.answer(position, seed)
            print(module.move_text(choice))
            if reason and (game == "ultimate" or chosen.name in in_use.players.LEARNERS):
                print(reason, file=sys.stderr)

        _answer_each(words, answer)


def explain(
    words: Words,
    game: Game = "classic",
    rules: Rules = None,
    turn: Turn = None,
    nodes: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MOST_NODES,
            help="In ultimate, how many positions to examine in judging each move.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a position.")] = False,
    firmware: FirmwareInUse = None,
) -> None:
    """Show who wins a position with best play, and what each move does.

    In ultimate: the best few moves, and which of the moves so far threw the game away.
    """
    played_by = rules_of(game, rules)
    if game == "ultimate":
        from .explain_ultimate import print_study, print_study_as_json

        def study(typed: str) -> None:
            so_far = read_game(typed, turn)
            if words == ["-"] and not as_json:
                print(f"\n{typed.strip()}")
            (print_study_as_json if as_json else print_study)(so_far, nodes, played_by)

        return _answer_each(words, study)
    if nodes:
        raise OxobotError(f"--nodes goes with --game ultimate: {game} is solved exactly")

    def answer(typed: str) -> None:
        position = _read_position(game, typed, turn)
        if as_json:
            print(json.dumps(report(position, game)))
        else:
            _print_table(report(position, game), position if game == "vanishing" else None)

    _answer_each(words, answer)


def _read_position(game: str, typed: str, turn: str | None) -> Any:
    try:
        return _parse(game, typed, turn)
    except InvalidText as error:
        # Hexapawn is not offered: it shares the classic notation, so a slip could pass for it.
        others = [name for name in ("vanishing", "ultimate") if _reads_as(name, typed, turn)]
        if game != "classic" or not others:
            raise
        raise InvalidText(f"{error}; or give --game {' or '.join(others)}") from None


def _reads_as(game: str, typed: str, turn: str | None) -> bool:
    try:
        _parse(game, typed, turn)
    except InvalidText:
        return False
    return True


def _parse(game: str, typed: str, turn: str | None) -> Any:
    if game == "ultimate":
        return read_game(typed, turn).position
    if typed.strip().lower() == "start":
        return in_use.games.load(game).start((turn or "X").upper())
    return in_use.games.load(game).parse(typed, turn)


def _answer_each(words: list[str], answer: Callable[[str], None]) -> None:
    if words != ["-"]:
        return _answer_words(words, answer)
    failed = any_comment = any_position = False
    for line in _stdin_lines():
        try:
            if len(line) > LONGEST_LINE:
                raise InvalidText(f"wrong length: the line is over {LONGEST_LINE} characters")
            if line.lstrip().startswith("#"):
                any_comment = True
            elif line.strip():
                any_position = True
                answer(line)
        except (InvalidText, IllegalMove) as error:
            print(f"error: {error}")
            failed = True
        sys.stdout.flush()
    if any_comment and not any_position:
        print("Every line is a comment, as a forfeited game is: nothing was read.", file=sys.stderr)
    if failed:
        raise typer.Exit(1)


def _answer_words(words: list[str], answer: Callable[[str], None]) -> None:
    typed = " ".join(words)
    try:
        answer(typed)
    except InvalidText as error:
        if not os.path.isfile(typed):
            raise
        raise InvalidText(f"{error}; to read a file, end the command with - < FILE") from None


def _stdin_lines() -> Iterator[str]:
    """Each line as it arrives. A huge one is cut just past the limit, and never held whole."""
    if sys.stdin is None:
        raise OxobotError("standard input is closed: with - the positions are read from it")
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stdin:
        while line := stdin.readline(LONGEST_LINE + 1):
            yield line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = stdin.readline(1 << 16)


def _print_table(report: Report, of_vanishing: Any) -> None:
    from rich.console import Console

    from .board import board, with_oldest

    best = [int(entry["move"][-1]) for entry in report["moves"] if entry["best"]]
    Console().print(board(with_oldest(of_vanishing) if of_vanishing else report["position"], best))
    print(_headline(report))
    for entry in report["moves"]:
        verdict = entry["verdict"]
        if entry["moves_to_end"]:
            verdict += f" in {entry['moves_to_end']}"
        print(f"{'*' if entry['best'] else ' '} {entry['move']}  {verdict:9}  {entry['reason']}")


def _headline(report: Report) -> str:
    if report["status"] != PLAYING:
        return RESULTS[report["status"]] + "."
    mover, other = ("X", "O") if report["turn"] == "x" else ("O", "X")
    moves = report["moves_to_end"]
    if moves is None:
        return f"{mover} to move. With best play (*) it is a draw."
    winner = mover if report["verdict"] == "win" else other
    return f"{mover} to move. With best play (*) {winner} wins in {moves} move{'s' * (moves > 1)}."
