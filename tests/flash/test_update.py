"""Updates of real MicroPython on the emulated chip."""

import base64
import itertools
from unittest.mock import ANY

import pytest

from oxobot import LinkError, OxobotError, connect
from oxobot._firmware import find_firmware
from oxobot._flash import firmware_files
from oxobot._flash.models import PICO, board_named
from oxobot._flash.repl import Repl
from oxobot._flash.update import update
from tests.command import run, served
from tests.downloads import micropython_uf2
from tests.examples import arguments, runs
from tests.flash.kit import RECORDS, Cable, board_with, stored, tiny_firmware
from tests.lockstep import port_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("chips_clock")]


@pytest.fixture
def old(tmp_path):
    return tiny_firmware(tmp_path / "old", "old")


@pytest.fixture
def new(tmp_path):
    return tiny_firmware(tmp_path / "new", "new")


def flash(repl, firmware, board=None):
    update(repl, firmware, board, lambda *progress: None)
    return repl.hello()


def holds(sim, firmware):
    return stored(sim) == firmware_files(firmware, PICO) | RECORDS


def test_source_that_the_board_cannot_compile_is_refused_at_its_line(old, new, tmp_path):
    """A browser has no mpy-cross to find this first, and CPython accepts it."""
    (tmp_path / "new/oxo/hooks.py").write_text("x = 1\nmatch x:\n    case _: pass\n")
    sim = board_with(old)
    repl = Repl(Cable(sim))
    with pytest.raises(OxobotError, match=r"oxo/hooks\.py does not compile") as refusal:
        update(repl, new, None, lambda *progress: None, compiler=lambda *module: None)
    assert refusal.value.line == 2
    assert repl.hello() == "oxobot old" and holds(sim, old)


@runs("docs/reference/simulator.md", sh=r"\.uf2")
def test_the_output_image_boots_and_answers(sh, tmp_path, monkeypatch):
    make_image, boot = map(arguments, sh)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "RPI_PICO.uf2").symlink_to(micropython_uf2())
    assert run(*make_image).code == 0
    with served(*boot[1:]) as sim, connect(sim.port, timeout=600) as robot:
        assert robot.think("X........").move == "5"


@runs("docs/use/flashing.md", sh="^oxobot flash$")
def test_the_command_installs_the_whole_firmware_and_keeps_the_records(sh):
    [line] = sh
    records = {"data/learning": bytes(range(256)), "notes.txt": b"mine"}
    sim = board_with(files=records | {"main.py": b"import oxo", "oxo/start.py": b"1/0"})
    with port_of(sim) as port:
        done = run(*arguments(line, port), timeout=1500)
    assert done.out.startswith("oxobot ") and "Verifying" in done.err, done.err
    assert stored(sim) == firmware_files(find_firmware(), PICO) | records | {"data/interlock": ANY}


def test_only_changes_are_sent_and_a_second_flash_writes_nothing(old, new):
    for firmware in (old, new):
        (firmware.package / "table.bin").write_bytes(bytes(range(256)) * 40)
    sim = board_with(old)
    cable = Cable(sim)
    cable.pull_after = 6000
    assert flash(Repl(cable), new) == "oxobot new" and holds(sim, new)
    before = bytes(sim.processor.flash)
    assert flash(Repl(Cable(sim)), new) == "oxobot new"
    assert bytes(sim.processor.flash) == before


def test_a_board_that_is_just_starting_is_updated(old, new):
    sim = board_with(old)
    sim.processor.power_cycle()
    assert flash(Repl(Cable(sim)), new) == "oxobot new" and holds(sim, new)


def test_someones_own_looping_program_is_kept(new):
    program = b"while True: pass"
    sim = board_with(files={"main.py": program})
    assert flash(Repl(Cable(sim)), new) == "oxobot new"
    assert [data for path, data in stored(sim).items() if path.startswith("main-")] == [program]


class Interrupted(Repl):
    """Loses the cable after some steps. Each rename of the switch counts as one."""

    steps_left = 0

    def run(self, code):
        printed = b""
        switches = "os.rename" in code and "def " not in code
        for step in code.splitlines() if switches else [code]:
            if not self.steps_left:
                raise LinkError("pulled")
            self.steps_left -= 1
            printed = super().run(step)
        return printed


def test_a_power_cut_after_each_step(old, new):
    sim, outcomes = board_with(old), []
    at_first = bytes(sim.processor.flash)

    def power_on():
        sim.processor.power_cycle()
        cable = Cable(sim)
        cable.run(0.5)
        return Repl(cable)

    for steps in itertools.count(8):  # the first eight only read
        repl = Interrupted(Cable(sim))
        repl.steps_left = steps
        try:
            flash(repl, new)
            break
        except LinkError as error:
            assert str(error) == "pulled"
        repl = power_on()
        if "main.py" in stored(sim):
            outcomes.append(repl.hello())
        else:
            outcomes.append("the prompt")
        assert flash(repl, new) == "oxobot new" and holds(sim, new)
        sim.processor.flash[:] = at_first
        power_on()
    in_turn = [outcome for outcome, _ in itertools.groupby(outcomes)]
    assert in_turn == ["oxobot old", "the prompt", "oxobot new"]


@pytest.mark.parametrize("sent_bytes", [3, 600, 1700])
def test_a_cable_pulled_in_mid_command_from_a_board_with_its_own_supply(old, new, sent_bytes):
    sim = board_with(old)
    cable = Cable(sim)
    cable.pull_after = sent_bytes
    with pytest.raises(LinkError, match="run `oxobot flash` again"):
        flash(Repl(cable), new)
    cable.run(0.2)
    assert flash(Repl(Cable(sim)), new) == "oxobot new" and holds(sim, new)


def test_a_file_garbled_on_the_way_leaves_the_old_firmware_running(old, new, monkeypatch):
    sim, encode = board_with(old), base64.b64encode
    repl = Repl(Cable(sim))
    monkeypatch.setattr(base64, "b64encode", lambda data: encode(data.replace(b"hello", b"jello")))
    with pytest.raises(OxobotError, match=r"oxo/talk\.mpy did not arrive intact"):
        flash(repl, new)
    assert repl.hello() == "oxobot old" and holds(sim, old)


def test_a_full_flash_leaves_the_old_firmware_running(old, new):
    sim = board_with(old, {"big": bytes(343 * 4088)})
    (new.package / "table.bin").write_bytes(bytes(9000))
    before, repl = stored(sim), Repl(Cable(sim))
    with pytest.raises(OxobotError, match="flash is full"):
        flash(repl, new)
    assert repl.hello() == "oxobot old" and stored(sim) == before


def test_another_board_than_the_named_one_is_left_running(old, new):
    sim = board_with(old)
    repl = Repl(Cable(sim))
    with pytest.raises(OxobotError, match="for a Pico, not a Pico W"):
        flash(repl, new, board_named("pico-w"))
    assert repl.hello() == "oxobot old" and holds(sim, old)


def test_a_crash_at_start_is_named_and_the_next_flash_cures_it(old, new):
    (old.package / "talk.py").write_text("x = 0\n1 // x\n")
    sim = board_with()
    with pytest.raises(OxobotError, match=r"talk\.py\", line 2.*ZeroDivisionError"):
        flash(Repl(Cable(sim)), old)
    assert flash(Repl(Cable(sim)), new) == "oxobot new" and holds(sim, new)


def test_a_config_is_stored_before_the_firmware_first_runs(tmp_path):
    sim, firmware = board_with(files={}), tiny_firmware(tmp_path / "f", "new")
    for record in (b"first", b"second"):
        update(Repl(Cable(sim)), firmware, None, lambda *_: None, {"config": record})
        assert stored(sim) == firmware_files(firmware, PICO) | {"data/config": record}
