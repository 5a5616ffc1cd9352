"""Starts a user's firmware in the simulator, before it is put on a board."""

import contextlib
import sys
import tempfile
from typing import TYPE_CHECKING

from oxo.games import PLAYING

from .._errors import CodeError, OxobotError
from .._firmware import Firmware, FirmwareCrash
from .._robot.requests import Requests
from .._waiting import IN_TAB, Event, start
from .factory import simulate
from .port import LockstepPort
from .processors.machine import NotSimulated
from .stage import Stage

if TYPE_CHECKING:
    from oxo.config import Config

_PATIENCE_S = 20
_SETTLE_S = 1  # of the robot's time
_UNCHECKED = "Nothing was changed" + ". If only the simulator is at fault, add --unchecked" * (
    not IN_TAB
)


def try_out(firmware: Firmware, config: "Config | None") -> str:
    """Gives why the trial could not be finished, if it could not. A crash is an error."""
    failures: list[Exception] = []
    ended = Event()

    def run() -> None:
        try:
            _play(firmware, config)
        except Exception as failure:
            failures.append(failure)
        finally:
            ended.set()

    # A user's code may print, write files, or never return.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(sys.stderr),
    ):
        start(run)
        ended.wait(_PATIENCE_S)
    if not ended.is_set():
        raise FirmwareCrash(
            f"in the simulator, the firmware was still busy after {_PATIENCE_S} s. Your code must"
            f" return, with no endless loop. {_UNCHECKED}"
        )
    for failure in failures:
        if _needs_a_real_board(cause := failure.__cause__):
            return str(cause)
        if not isinstance(failure, OxobotError):
            raise failure
        place = (failure.path, failure.line) if isinstance(failure, CodeError) else ()
        raise FirmwareCrash(f"in the simulator, {failure}\n{_UNCHECKED}", *place)
    return ""


def _play(firmware: Firmware, config: "Config | None") -> None:
    port = LockstepPort(simulate(stage=Stage.BARE, firmware=firmware, config=config))
    ask, declared = Requests(robot := port.robot()), firmware.declared()
    robot.new_game("robot")
    while (status := robot.status()).result == PLAYING:
        if status.state == "your-turn":
            ask.play(str(status.board.index(".") + 1))
        port.run(_SETTLE_S)
    port.run(_SETTLE_S)
    for game in declared.games:
        robot.think(".........", game=game)
    for player in declared.players:
        if (game := player.get("games", ["classic"])[0]) in ("classic", *declared.games):
            robot.think(".........", game=game, player=player["name"])


def _needs_a_real_board(cause: BaseException | None) -> bool:
    """It uses a module, a file or a device that only a board would have."""
    if isinstance(cause, ModuleNotFoundError):
        return not (cause.name or "").startswith("oxo")
    return isinstance(cause, NotSimulated | OSError)
