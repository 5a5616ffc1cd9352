"""Replaces the firmware on a running board, so that no moment leaves a mixture of two.

The new files are gathered and checked in a folder of their own, then renamed into place.
"""

import base64
import hashlib
import re
from collections.abc import Callable

from oxo.store import DATA_FOLDER

from .._errors import BOOTSEL, CodeError, LinkError, OxobotError
from .._files import keep_folder
from .._firmware import Firmware
from .._robot.records import Records
from . import records
from .compiler import Compiler, check_loader, firmware_files, with_mpy_cross
from .models import Model, board_of_machine
from .repl import Repl

Report = Callable[[str, int, int], None]  # the step, bytes done and bytes in all

_STAGE = "oxobot.new"
_CHUNK_BYTES = 3072

# Runs on the board.
_TOOLS = """
import os, hashlib
from binascii import a2b_base64 as decode, hexlify
def kind(path):
 try: return os.stat(path)[0] & 0xc000
 except OSError: return 0
def chunks(path):
 with open(path, 'rb') as file:
  while chunk := file.read(1024): yield chunk
def hashes(root, paths=['main.py', 'oxo']):
 found = {}
 for path in paths:
  if kind(root + path) == 0x4000:
   found.update(hashes(root, [path + '/' + name for name in os.listdir(root + path)]))
  elif kind(root + path):
   sha = hashlib.sha256()
   for chunk in chunks(root + path): sha.update(chunk)
   found[path] = hexlify(sha.digest()).decode()
 return found
def remove(path):
 if kind(path) == 0x4000:
  for name in os.listdir(path): remove(path + '/' + name)
  os.rmdir(path)
 elif kind(path): os.remove(path)
def copy(source, target):
 with open(target, 'wb') as file:
  for chunk in chunks(source): file.write(chunk)
def append(path, text):
 with open(path, 'ab') as file: file.write(decode(text))
def complaint(path):
 try:
  with open(path) as file: compile(file.read(), 'file', 'exec')
 except Exception as error:
  __import__('sys').print_exception(error)
os.chdir('/')
"""


def update(
    repl: Repl,
    firmware: Firmware,
    expected: Model | None,
    report: Report,
    given: Records | None = None,
    compiler: Compiler = with_mpy_cross,
) -> None:
    """Leaves the board running, with the old firmware if the new one is refused."""
    report("Stopping the board", 0, 0)
    repl.enter()
    try:
        files = firmware_files(firmware, _identify(repl, expected), compiler)
        report("Reading what is there", 0, 0)
        repl.run(f"{_TOOLS}remove({_STAGE!r})")
        if repl.boot_py_hangs and repl.value("kind('boot.py')"):
            report(f"Keeping a boot.py that never ends as {_set_aside(repl, 'boot.py')}", 0, 0)
        if repl.value(f"kind({DATA_FOLDER!r}) == 0x8000"):
            report(f"Keeping the file {DATA_FOLDER} as {_set_aside(repl, DATA_FOLDER)}", 0, 0)
        # The records come first, so that the firmware never runs without the robot's wiring.
        if put_back := records.tend(repl, given or {}):
            report(f"The board had been erased. Put back its records: {', '.join(put_back)}", 0, 0)
        _replace(repl, files, report)
    except LinkError:
        raise
    except OxobotError:
        repl.restart()
        raise
    report("Starting the firmware", 0, 0)
    repl.restart()


def _identify(repl: Repl, expected: Model | None) -> Model:
    name, machine, mpy = repl.value(
        "[(it.name, __import__('os').uname().machine, getattr(it, '_mpy', 0))"
        " for it in [__import__('sys').implementation]][0]"
    )
    if name != "micropython":
        raise OxobotError(
            f"the board runs {name!a}, not MicroPython: copy its files from its drive, if you want"
            f" them. Then {BOOTSEL}, and run `oxobot flash`"
        )
    board = board_of_machine(machine)
    if expected and expected != board:
        raise OxobotError(
            f"the board runs MicroPython for a {board.name}, not a {expected.name}: leave out"
            f" --board and --micropython. Or, to replace its MicroPython, {BOOTSEL}"
        )
    check_loader(mpy, board)
    return board


def _set_aside(repl: Repl, name: str) -> str:
    stem, dot, ending = name.partition(".")
    sha = repl.value(f"hashes('', [{name!r}])")[name]
    new_name = f"{stem}-{sha[:8]}{dot}{ending}"
    repl.run(f"os.rename({name!r}, {new_name!r})")
    return new_name


def _replace(repl: Repl, files: dict[str, bytes], report: Report) -> None:
    wanted = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
    installed = repl.value("hashes('')")
    if installed == wanted:
        report("The firmware is up to date", 0, 0)
        return
    unchanged = [path for path in files if installed.get(path) == wanted[path]]
    # Whatever was compiled has its source elsewhere. Any other file may be the only copy.
    own = [p for p in installed if p not in unchanged and not p.endswith((".mpy", ".pack"))]
    if own:
        keep_folder(f"The board's {', '.join(own)}", "board", {p: repl.read(p) for p in own})
    try:
        _stage(repl, files, unchanged, report)
        report("Verifying", 0, 0)
        staged = repl.value(f"hashes('{_STAGE}/')")
        if wrong := [path for path in wanted if staged.get(path) != wanted[path]]:
            raise OxobotError(
                f"{wrong[0]} did not arrive intact, so the firmware was left as it was:"
                " try again, with another cable"
            )
        for path in files:
            if path.endswith(".py") and path not in unchanged:
                _check_compiles(repl, path)
    except LinkError:
        raise
    except OxobotError:
        repl.run(f"remove({_STAGE!r})")  # the robot needs room to save
        raise
    report("Switching over", 0, 0)
    _switch(repl, installed, "main.py" in unchanged, report)
    repl.run(f"remove({_STAGE!r})")


def _check_compiles(repl: Repl, path: str) -> None:
    """The board itself must judge a file that comes as source, before that can stop the robot."""
    if said := repl.run(f"complaint({f'{_STAGE}/{path}'!r})").decode("ascii", "replace").strip():
        line = re.search(r'"file", line (\d{1,6})', said)
        cause = "".join(filter(str.isprintable, said.splitlines()[-1]))
        raise CodeError(
            f"{path} does not compile for MicroPython, so the firmware was left as it was: {cause}",
            path,
            int(line[1]) if line else None,
        )


def _stage(repl: Repl, files: dict[str, bytes], unchanged: list[str], report: Report) -> None:
    paths = [f"{_STAGE}/{path}" for path in files]
    folders = {path[:at] for path in paths for at, letter in enumerate(path) if letter == "/"}
    repl.run(f"for path in {sorted(folders)!r}: os.mkdir(path)")
    done_bytes, all_bytes = 0, sum(map(len, files.values()))
    for path, data in files.items():
        report("Writing", done_bytes, all_bytes)
        target = f"{_STAGE}/{path}"
        if path in unchanged:
            repl.run(f"copy({path!r}, {target!r})")
        else:
            for at in range(0, len(data) or 1, _CHUNK_BYTES):
                repl.run(f"append({target!r}, {base64.b64encode(data[at : at + _CHUNK_BYTES])!r})")
        done_bytes += len(data)
    report("Writing", done_bytes, all_bytes)


def _switch(repl: Repl, installed: dict[str, str], same_main: bool, report: Report) -> None:
    """Each rename is atomic. A main.py that changes leaves first and comes last.

    The whole old package goes, since a .py file left in it would be run instead of its .mpy.
    """
    steps = []
    if "main.py" in installed and not same_main:
        foreign = len(installed) == 1
        kept = f"main-{installed['main.py'][:8]}.py" if foreign else f"{_STAGE}/old-main.py"
        steps.append(f"os.rename('main.py', {kept!r})")
        if foreign:
            report(f"Keeping the board's own main.py as {kept}", 0, 0)
    steps.append(f"if kind('oxo'): os.rename('oxo', '{_STAGE}/old')")
    steps.append(f"os.rename('{_STAGE}/oxo', 'oxo')")
    steps.append(f"os.rename('{_STAGE}/main.py', 'main.py')")
    repl.run("\n".join(steps))  # as one command, which a board with its own supply finishes
