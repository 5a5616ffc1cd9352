"""`oxobot play`: a game in the terminal."""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from enum import StrEnum
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Annotated

import typer

from oxo.games import MARK, PLAYING, ultimate

from .._errors import OxobotError
from .._firmware import in_use
from .._play.game_so_far import GameSoFar, read_game
from .._robot.client import TIMEOUT_S
from .options import (
    PLAYER_NAMES,
    ConfigFile,
    Depth,
    FirmataPort,
    FirmwareInUse,
    GameOrTables,
    HandPort,
    Nodes,
    Port,
    Rules,
    Seconds,
    Seed,
    Timeout,
    rules_of,
    seed_or_new,
    tidy_name,
)
from .robots import check_simulated, robot_on, simulated_robot

if TYPE_CHECKING:
    from .._play.on_screen import ScreenSession
    from .._play.opponents import Opponent
    from .._players.budget import Budget

_UNWATCHED_SPEED = 50


class First(StrEnum):
    HUMAN = "human"
    ROBOT = "robot"


def play(
    port: Port = None,
    firmata: FirmataPort = None,
    player: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"One of {PLAYER_NAMES}. Or run:COMMAND, a program that plays ultimate over"
            " CodinGame's protocol.",
        ),
    ] = None,
    depth: Depth = None,
    first: Annotated[
        First | None,
        typer.Option(
            metavar="human|robot",
            case_sensitive=False,
            help="Who starts; you do, except against menace at the classic game.",
        ),
    ] = None,
    game: GameOrTables = None,
    rules: Rules = None,
    begin_at: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="POSITION",
            help="In ultimate, begin after these moves, such as 'ee ea ae', or at this position.",
        ),
    ] = None,
    nodes: Nodes = None,
    seconds: Seconds = None,
    seed: Seed = None,
    hand: HandPort = None,
    firmware: FirmwareInUse = None,
    config: ConfigFile = None,
    timeout: Timeout = TIMEOUT_S,
) -> None:
    """Play a simulated robot or, with --port or --firmata, follow the game on a real one."""
    from .._memories.finished import check_game_can_be_kept
    from .._play.on_table import TableSession
    from .._play.opponents import opponent
    from .._players import entry_of
    from .._players.budget import Budget
    from .._robot.requests import Requests
    from .._sim.remote import RemoteHand
    from .._sim.server import Server
    from .terminal import play_in_terminal

    if sys.stdin is None:
        raise OxobotError("standard input is closed: your moves are read from it")
    if hand and not port:
        raise OxobotError("--hand goes with --port: give both ports that `oxobot sim` printed")
    check_simulated(port, firmata, firmware, config)
    seed = seed_or_new(seed)
    budget = Budget(depth, nodes, seconds)
    taken_up = None if begin_at is None else _game_to_take_up(begin_at, game, first)
    runs_program = _names_a_program(player)
    player = player if runs_program else tidy_name(player)
    game = game or ("ultimate" if taken_up or rules or runs_program else None)
    played_by = rules_of(game, rules)
    not_for_programs = {
        "--game": None if game == "ultimate" else game,
        "--from": begin_at,
        "--port": port,
        "--nodes": nodes,
        "--depth": depth,
    }
    unfit = [name for name, value in not_for_programs.items() if value is not None]
    if runs_program and unfit:
        raise OxobotError(
            "a program plays ultimate from the start, on the laptop and by the clock:"
            f" leave out {' and '.join(unfit)}"
        )
    if game and game not in in_use.games.ON_TABLE:
        if game == "ultimate" and firmata:
            raise OxobotError("an Uno cannot play ultimate: leave out --firmata")
        if game != "ultimate" and (port or firmata):
            raise OxobotError(f"{game} is played on screen, with no robot: leave out the port")
        again: dict[str, object] = {
            "rules": rules,
            "player": player,
            "nodes": nodes,
            "seconds": seconds,
            "port": port,
            "firmware": firmware,
        }
        connect = None if port is None else partial(robot_on, port, timeout=timeout)
        with (
            _program(player, budget)
            if player and runs_program
            else opponent(game, player, budget, connect, played_by)
        ) as chosen:
            sessions = _screen_sessions(game, chosen, seed, taken_up, played_by)
            play_in_terminal(sessions, first, lambda session: _what_to_type_next(session, again))
        return
    usual = in_use.players.default(game or "classic")
    if port is None or budget.limits_a_search:  # a robot's own firmware may know other players
        entry = entry_of(player or usual, game or "classic", depth)
        budget.check(entry)
        check_game_can_be_kept(entry.name, game or "classic")
    with ExitStack() as stack:
        if port is None and firmata is None:
            watched = sys.stdin.isatty() and sys.stdout.isatty()
            speed = 1 if watched else _UNWATCHED_SPEED
            server = Server(simulated_robot(seed, config), speed)
            stack.enter_context(server.in_background())
            port, hand = server.robot.name, server.hand.name
            _show_seed(seed)
        robot = stack.enter_context(robot_on(port, firmata, timeout))
        if game:
            Requests(robot).choose_game(game)
        if player or depth is not None:
            Requests(robot).choose_player(player or usual, depth)
        do_by_hand = stack.enter_context(RemoteHand(hand)).do if hand else None
        tidies = firmata is not None
        play_in_terminal((TableSession(robot, do_by_hand, tidies) for _ in count()), first)


def _names_a_program(player: object) -> bool:
    return str(player).lstrip().lower().startswith("run:")


def _program(typed: str, budget: "Budget") -> AbstractContextManager["Opponent"]:
    from .._lab.contestants import Contestant
    from .._play.against_program import AgainstProgram

    return closing(AgainstProgram(Contestant.named_or_run(typed).load("ultimate", budget)))


def _show_seed(seed: int) -> None:
    print(f"Playing with --seed {seed}.", file=sys.stderr)


def _game_to_take_up(typed: str, game: str | None, first: First | None) -> GameSoFar:
    if game not in (None, "ultimate"):
        raise OxobotError(f"--from goes with --game ultimate, not {game}")
    so_far = read_game(typed, first=first and ("O" if first == First.ROBOT else "X"))
    ultimate.check_playing(so_far.position)
    return so_far


def _screen_sessions(
    game: str, opponent: "Opponent", first_seed: int, taken_up: GameSoFar | None, rules: str
) -> Iterator["ScreenSession"]:
    from .._play.on_screen import ScreenSession

    for seed in count(first_seed):
        _show_seed(seed)
        yield ScreenSession(game, opponent, seed, taken_up if seed == first_seed else None, rules)


def _what_to_type_next(session: "ScreenSession", options: dict[str, object]) -> str:
    """The command that takes a game of Ultimate up again or, once it is over, reviews it."""
    if session.game != "ultimate" or not session.progress.moves:
        return ""
    so_far = GameSoFar(session.progress.positions[0], session.progress.moves)
    robot_began = so_far.from_empty_board and so_far.start[MARK] == "O"
    if session.result == PLAYING and not _names_a_program(options["player"]):
        purpose, words = "To take it up again", ["play", "--game", "ultimate"]
        given = {**options, "first": First.ROBOT if robot_began else None, "from": so_far.text()}
        for name, value in given.items():
            words += [f"--{name}", str(value)] * (value is not None)
    else:
        purpose, words = "To see where it turned", ["explain", "--game", "ultimate"]
        words += ["--rules", session.rules] * (session.rules != ultimate.STANDARD)
        words += ["--turn", so_far.position[MARK].lower()] * robot_began + [so_far.text()]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"{purpose}: oxobot {join(words)}"
