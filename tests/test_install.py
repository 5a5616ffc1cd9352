"""Both ways of installing give a whole product, far from the checkout."""

import shlex
import subprocess
import sys
import zipfile
from urllib.request import urlopen

import pytest

from oxobot._care.doctor import Doctor
from oxobot._robot.requests import Requests
from oxobot._sim.factory import emulate
from tests.command import run
from tests.config.builds import MOVED, MOVED_TOML
from tests.downloads import micropython_uf2
from tests.examples import runs
from tests.rig import ROOT, Rig
from tests.web.tab import written_site

USERS_TEST = """\
from oxobot._firmware import find_firmware
def test_it(oxobot_sim):
    oxobot_sim.play(1)
    assert oxobot_sim.board == "X...O...."
    assert "site-packages" in find_firmware().main.parts and find_firmware().main.is_file()
"""


def call(*words, **options):
    subprocess.run(words, check=True, **options)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Those of a new virtual environment."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_COMPILE", "false")  # most of an install's time, and little is run
    call(sys.executable, "-m", "venv", "--without-pip", "venv")
    return tmp_path / "venv" / "bin"


def pip_install(programs, *packages):
    call(sys.executable, "-m", "pip", "--python", programs / "python", "install", "-q", *packages)


def names_in(site):
    """Its files, and those of its Python."""
    with zipfile.ZipFile(site / "oxobot.zip") as archive:
        return {path.name for path in site.iterdir()} | set(archive.namelist())


def assert_it_plays(program):
    ran = run("play", "--seed", 1, stdin="1\n2\n7\n6\n8\n9\n", command=[program])
    assert (ran.code, ran.lines[-1]) == (0, "A draw")


def assert_it_serves_the_page(program):
    words = "web", "--no-browser", "--listen", "127.0.0.1:0"
    with subprocess.Popen([program, *words], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            for file in (ROOT / "host" / "oxobot" / "_web" / "static").iterdir():
                assert urlopen(url + file.name, timeout=300).read(), file.name
        finally:
            server.kill()


@pytest.mark.slow
@runs("README.md", sh="^pipx install")
def test_pipx_installs_the_clone(sh, programs, tmp_path, monkeypatch):
    [line] = sh
    for name in ("HOME", "BIN_DIR", "MAN_DIR"):
        monkeypatch.setenv(f"PIPX_{name}", str(tmp_path / name))
    pip_install(programs, "pipx")
    call(programs / "pipx", *shlex.split(line, comments=True)[1:], cwd=ROOT)
    assert_it_plays(tmp_path / "BIN_DIR" / "oxobot")
    assert_it_serves_the_page(tmp_path / "BIN_DIR" / "oxobot")


@pytest.mark.slow
def test_pip_installs_what_is_committed_with_its_fixture(programs, tmp_path):
    pip_install(programs, f"git+{ROOT.as_uri()}")
    assert_it_plays(programs / "oxobot")
    pip_install(programs, "pytest")
    (tmp_path / "test_mine.py").write_text(USERS_TEST)
    call(programs / "pytest", "-q", "test_mine.py")


@pytest.mark.slow
def test_a_wheel_writes_a_site_and_flashes_examines_and_soaks_a_robot_with_every_pin_moved(
    programs, tmp_path
):
    call(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT)
    pip_install(programs, *tmp_path.glob("*.whl"))
    (tmp_path / "robot.toml").write_text(MOVED_TOML)
    oxobot, mine = {"command": [programs / "oxobot"]}, ("--config", "robot.toml", "--firmware", "f")
    assert run("site", "robots", **oxobot).code == 0
    assert names_in(tmp_path / "robots") == names_in(written_site()) - {"oxobot-pico.uf2"}
    assert run("firmware", "f", **oxobot).code == 0
    assert run("soak", "--games", 4, *mine, **oxobot).code == 0
    image = "--micropython", micropython_uf2(), "--output", "robot.uf2"
    assert run("flash", *image, *mine, **oxobot).code == 0
    rig = Rig(emulate(tmp_path / "robot.uf2"))
    assert Requests(rig.robot).config() == rig.table.config == MOVED
    findings = list(Doctor(rig.robot, None, print).examine())
    assert findings[-1].part == "lift servo" and "FAULT" not in {f.verdict for f in findings}
    rig.play(1)
    assert rig.board == "X...O...." and rig.lit() == (set(), {5})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("missing", "package"), [("littlefs", "littlefs-python"), ("mpy_cross", "mpy-cross")]
)
def test_without_a_part_that_needs_a_compiler_only_flashing_says_so(missing, package, tmp_path):
    program = f"import sys; sys.modules['{missing}'] = None; from oxobot._cli import main; main()"
    oxobot = {"command": [sys.executable, "-c", program]}
    assert run("move", "X....OX..", **oxobot).out == "4\n"
    assert "no-port" in run("doctor", "--port", "no-port", **oxobot).out
    image = "--micropython", micropython_uf2(), "--output", tmp_path / "robot.uf2"
    assert f"needs {package}" in run("flash", *image, **oxobot).err
