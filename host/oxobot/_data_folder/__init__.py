"""Where oxobot keeps a user's files."""

import itertools
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from oxo.store import LARGEST_RECORD_BYTES

from .._errors import OxobotError
from .._waiting import IN_TAB

_CURE = "Mend that, or name another data folder in OXOBOT_HOME"
_CURE_IN_TAB = "Let this site store data in the browser, or make room on the disk"


def data_folder() -> Path:
    """The folder may not exist yet."""
    if named := os.environ.get("OXOBOT_HOME"):
        return Path(named)
    import platformdirs

    return platformdirs.user_data_path("oxobot", False)


def changing() -> AbstractContextManager[None]:
    """Around every write to the folder. In a tab, that is when the browser is given it to keep."""
    if not IN_TAB:
        return nullcontext()
    from . import in_tab

    return in_tab.changing(data_folder())


def check_writable(folder: Path, so: str = "what is learnt would be lost") -> None:
    """Before a game or a training, so that it is not played and then lost."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with changing(), tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(LARGEST_RECORD_BYTES))
            file.flush()
    except OSError as error:
        what, cure = (error.strerror, _CURE_IN_TAB)
        if not IN_TAB:
            what, cure = f"cannot write in {folder} ({error.strerror})", _CURE
        raise OxobotError(f"{what}, so {so}. {cure}") from error


@contextmanager
def locked(name: str) -> Iterator[None]:
    """No other program or thread holds this name meanwhile. One that dies lets go of it."""
    with changing() if IN_TAB else _file_lock(name):
        yield


def _file_lock(name: str) -> AbstractContextManager[object]:
    from filelock import FileLock

    folder = data_folder() / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / name, is_singleton=True)


def new_keeping_path(name: str, ending: str) -> Path:
    """An unused name for a copy of something that is about to be replaced."""
    check_writable(folder := data_folder() / "replaced", "nothing can be replaced safely")
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    second = time.strftime("%Y%m%d-%H%M%S", time.localtime(seconds))
    # Windows' clock stands still for 16 ms at a time, so the moment alone may have been used.
    moments = itertools.count(nanoseconds)
    paths = (folder / f"{name}-{second}-{moment:09}{ending}" for moment in moments)
    return next(path for path in paths if not path.exists())
