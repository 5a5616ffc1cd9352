"""Connect a Pico, through Chromium's real Web Serial, to the simulator and the emulated chip."""

import re
import zipfile
from contextlib import ExitStack, contextmanager

import pytest

from oxo import store
from oxobot._firmware import find_firmware
from oxobot._flash import firmware_files, read_files, read_image, write_files
from oxobot._flash.models import PICO
from oxobot._memories.backup import read_file
from oxobot._sim.endpoints import PtyEndpoint
from oxobot._sim.factory import emulate, simulate
from oxobot._sim.server import Server
from oxobot._sim.stage import Stage
from tests.downloads import micropython_uf2
from tests.emulated import emulated_rig
from tests.flash.kit import stored
from tests.site.web_serial import browser_with_pico
from tests.web.browser import Visitor, driver
from tests.web.tab import static_site

pytestmark = pytest.mark.slow

EMULATED_MS = 900_000
SETTINGS = store.pack("settings", {"player": "linear", "depth": None, "game": "classic"})


@pytest.fixture
def plugged_in(tmp_path):
    @contextmanager
    def plugged_in(sim, speed=1, timeout=30):
        with ExitStack() as stack:
            server = Server(sim, speed, PtyEndpoint())
            stack.enter_context(server.in_background())
            url = stack.enter_context(static_site(timeout=timeout))
            playwright = stack.enter_context(driver())
            browser = browser_with_pico(playwright, tmp_path, url, server.robot.name)
            visitor = Visitor(stack.enter_context(browser), url)
            visitor.page.on("dialog", lambda dialog: dialog.accept())
            visitor.waits_for_turn()
            visitor.button("Connect a Pico").click()
            yield visitor
        assert visitor.complaints == []

    return plugged_in


def connects(visitor):
    visitor.button("Connect").click()
    visitor.sees("#pico-says", "The page plays with the Pico")


def waits_until(visitor, condition):
    for _ in range(2000):
        if condition():
            return
        visitor.page.wait_for_timeout(50)
    raise AssertionError("it never happened")


def test_the_page_plays_with_it_tends_it_and_backs_it_up(plugged_in):
    sim = simulate(1)
    with plugged_in(sim, speed=4) as visitor:
        connects(visitor)
        visitor.sees("#link", "Connected")
        visitor.chooses("One that learns", "menace", "human")
        visitor.button("100").click()
        visitor.sees("#seen", "100 games")
        visitor.waits_for_turn()
        sim.hand.put(0, "X")
        visitor.waits_for_turn(2)
        assert sim.table.tokens.board().count("O") == 1
        visitor.panel("Workshop")
        visitor.sees("#sensors li:first-child", "token")
        visitor.looks_at("pico")
        visitor.panel("Files")
        backup = visitor.downloads("oxobot-backup.json")
        assert {"menace", "calibration"} <= read_file(backup).keys()
        visitor.panel("Its mind")
        visitor.button("Reset").click()
        visitor.button("Yes, forget").click()
        visitor.sees("#seen", re.compile("^0 games"))
        visitor.panel("Files")
        visitor.uploads("Restore a backup", backup)
        visitor.sees("#loaded", "Restored")
        visitor.panel("Its mind")
        visitor.sees("#seen", "100 games")
        visitor.button("Disconnect").click()
        visitor.sees("#link", "Simulated")
        connects(visitor)


def test_stop_reaches_the_arm_while_the_worker_is_stuck(plugged_in):
    sim = simulate(1)
    with plugged_in(sim) as visitor:
        connects(visitor)
        visitor.panel("Workshop")
        visitor.button("Centre the servos").click()
        waits_until(visitor, lambda: sim.table.servos_switched_on)
        visitor.page.workers[0].evaluate("setTimeout(() => { for (;;); })")
        visitor.page.evaluate("import('./live.js').then(({ say }) => say('request', 'stop'))")
        visitor.page.wait_for_timeout(500)
        assert sim.table.servos_switched_on
        visitor.button("Stop").click()
        waits_until(visitor, lambda: not sim.table.servos_switched_on)
        visitor.button("Disconnect").click()
        visitor.sees("#link", "Simulated")
        connects(visitor)
        visitor.sees("#headline", "Stopped")


def installs(visitor):
    visitor.button("Install the firmware").click()
    visitor.page.wait_for_selector("#installing")
    visitor.page.wait_for_selector("#installing", state="hidden", timeout=EMULATED_MS)
    visitor.sees("#pico-says", "The firmware is installed. The page plays with the Pico")


def test_an_update_of_what_the_command_installed_changes_nothing(plugged_in):
    sim = emulated_rig(stage=Stage.BARE).sim
    with plugged_in(sim) as visitor:
        connects(visitor)
        installs(visitor)
        visitor.panel("Files")
        visitor.sees("#saved", "what a Pico held when it was last seen")
    held = {path: data for path, data in stored(sim).items() if not path.startswith("data/")}
    assert held == firmware_files(find_firmware(), PICO)


def test_it_installs_a_users_files_on_a_used_board_and_keeps_what_was_there(plugged_in):
    sim = emulate(micropython_uf2(), stage=Stage.BARE)
    flash, old_program = bytearray(sim.processor.flash), b"print('my old program')"
    write_files(flash, PICO, {"data/settings": SETTINGS, "main.py": old_program})
    sim.processor.flash[:] = flash
    with plugged_in(sim, timeout=15) as visitor:
        visitor.button("Connect").click()
        visitor.sees("#pico-says", "no robot's program is running")
        visitor.looks_at("no-firmware")
        visitor.panel("Change it")
        visitor.writes("def on_event(kind, text):\n    return 1 / 0\n")
        visitor.page.get_by_label("with my files").check()
        visitor.button("Install the firmware").click()
        visitor.sees("#pico-trouble", "Nothing was changed")
        visitor.sees(".cm-line:has(.cm-lintRange-error)", "1 / 0")
        assert stored(sim)["main.py"] == old_program
        # It uses a name that the bundled firmware's own build shortens.
        visitor.writes(
            "from machine import Pin\nfrom .table.geometry import POCKET_NAMES\n"
            "def on_event(kind, text):\n    Pin(len(POCKET_NAMES) + 3, Pin.OUT).on()\n"
        )
        visitor.button("Add").click()
        installs(visitor)
        assert stored(sim)["data/settings"] == SETTINGS
        visitor.panel("Files")
        visitor.sees("#saved", "kept before it was replaced")
        kept = visitor.downloads(visitor.page.inner_text("#saved button:has-text('board-')"))
        with zipfile.ZipFile(kept) as archive:
            assert [archive.read(name) for name in archive.namelist()] == [old_program]
        visitor.panel("Its mind")
        visitor.chooses("Your own player", "corners")
        visitor.plays("5")
        visitor.sees("#latest", "likes corners")
        waits_until(visitor, lambda: sim.table.levels.get(17))


def test_a_new_board_is_offered_an_image_that_holds_the_firmware(plugged_in, tmp_path):
    with plugged_in(simulate(stage=Stage.BARE)) as visitor:
        visitor.page.get_by_text("A new board").click()
        with visitor.page.expect_download() as download:
            visitor.page.get_by_role("link", name="for a Pico").click()
        download.value.save_as(tmp_path / "new.uf2")
    files = read_files(read_image(tmp_path / "new.uf2").flash(), PICO)
    assert files == firmware_files(find_firmware(), PICO)
