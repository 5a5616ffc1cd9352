"""Runs the `oxobot` command, and `oxobot sim`, as real processes."""

import os
import signal
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pipe
from pathlib import Path

from tests.lockstep import SCHEME

LAUNCH = [sys.executable, str(Path(__file__).with_name("launch.py"))]
OXOBOT = [*LAUNCH, "oxobot"]
_idle_forkers = defaultdict(list)  # by the variables that Python reads only as it starts


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()


@dataclass
class Served:
    port: str
    hand: str
    process: subprocess.Popen

    @property
    def options(self):
        return "--port", self.port, "--hand", self.hand


def run(*words, stdin="", command=OXOBOT, timeout=500, **options):
    """Run to the end. Whatever happens, there must be no traceback."""
    typed, words = stdin.encode() if isinstance(stdin, str) else stdin, [*map(str, words)]
    if command is OXOBOT and set(options) <= {"cwd"} and SCHEME not in "".join(words):
        code, out, err = _run_forked(words, typed, timeout, **options)
    else:
        ran = subprocess.run(
            [*command, *words], input=typed, capture_output=True, timeout=timeout, **options
        )
        code, out, err = ran.returncode, ran.stdout, ran.stderr
    assert b"Traceback" not in err, err.decode()
    return Ran(code, out.decode(), err.decode())


def _run_forked(words, typed, timeout, cwd="."):
    """Most commands take less time than their imports, so fork a process that has done those."""
    start_up = frozenset(
        v for v in os.environ.items() if v[0].startswith(("PYTHON", "LC_", "LANG"))
    )
    idle = _idle_forkers[start_up]
    try:
        process, forker = idle.pop()
    except IndexError:
        process, forker = _start_forker()
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        for path, content in zip(streams, (typed, b"", b""), strict=True):
            path.write_bytes(content)
        forker.send((words, dict(os.environ), os.path.abspath(cwd), streams, round(timeout)))
        code = forker.recv()
        idle.append((process, forker))
        assert code != -signal.SIGALRM, f"{words} took over {timeout} s"
        return code, streams[1].read_bytes(), streams[2].read_bytes()


def _start_forker():
    """It ends when this process does, as its socket closes."""
    ours, theirs = Pipe()
    with theirs:
        command = [*LAUNCH, "--forks", str(theirs.fileno())]
        streams = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
        return subprocess.Popen(command, pass_fds=[theirs.fileno()], **streams), ours


@contextmanager
def started(*words, command=OXOBOT):
    """A process with its three streams piped as text, which is ended on leaving."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell starts background jobs deaf to Ctrl-C, and they pass that on.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [*command, *map(str, words)]
    with subprocess.Popen(command, text=True, preexec_fn=heed, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def served(*words, seed=1, speed=50):
    """`oxobot sim`, with these further options."""
    with started("sim", "--seed", seed, "--speed", speed, *words) as process:
        port, hand = process.stdout.readline().strip(), process.stdout.readline().strip()
        assert hand, process.stderr.read()
        yield Served(port, hand, process)
