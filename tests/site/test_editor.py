"""Change it: a user's own files, in the tab."""

import re
import subprocess
import sys
import zipfile

import pytest

from tests.command import run

pytestmark = pytest.mark.slow

# Notes each tone as it starts, and a 0 as it stops.
LISTEN = """window.heard = [];
const { start, stop } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function () {
    heard.push(this.frequency.value);
    start.call(this);
};
OscillatorNode.prototype.stop = function () { heard.push(0); stop.call(this) }"""
PLAYER = """\
PLAYER = {{"class_name": "C"}}
class C:
    def choose(self, position, rng, poll):
        {}
"""
TUNE = """\
import time
from machine import PWM, Pin

buzzer, led = PWM(Pin(17), freq=100, duty_u16=0), Pin("LED", Pin.OUT)
Pin(6, Pin.IN, Pin.PULL_UP).irq(lambda pin: led.value(not pin.value()))

def on_event(kind, text):
    if kind == "move" and text[0] == "O":
        print("<b>heard</b>", text)
        for hz in (440, 660):
            buzzer.freq(hz)
            buzzer.duty_u16(32768)
            time.sleep_ms(500)
        buzzer.duty_u16(0)
"""


@pytest.fixture
def coder(profile, open_tab):
    profile.add_init_script(LISTEN)
    visitor = open_tab()
    visitor.page.on("dialog", lambda dialog: dialog.accept())
    visitor.panel("Change it")
    visitor.sees("#editor", "buzzer")
    return visitor


def runs_it(visitor):
    visitor.button("Run").click()
    visitor.sees("#running", "The robot runs your files")


def adds(visitor, kind):
    visitor.page.select_option("#kind", kind)
    visitor.button("Add").click()


def marked_line(visitor):
    return visitor.page.locator(".cm-line:has(.cm-lintRange-error)").inner_text().strip()


def test_the_example_buzzes_at_a_win_and_the_folder_is_one_for_the_laptop(coder, tmp_path):
    runs_it(coder)
    coder.sees("#pins", "GP17: low")
    coder.plays("124")
    coder.page.wait_for_function("() => heard.length == 2")
    assert coder.page.evaluate("heard") == [880, 0]
    adds(coder, "a player")
    adds(coder, "a game")
    coder.sees("#running", "You have changed your files")
    runs_it(coder)
    assert coder.page.input_value("#rules") == "misere"
    coder.page.select_option("#file", "oxo/players/corners.py")
    runs_it(coder)
    coder.looks_at("editor")
    coder.page.select_option("#file", "oxo/hooks.py")
    runs_it(coder)  # which keeps the opponent
    coder.plays("5")
    coder.sees("#latest", "likes corners")
    coder.page.fill("#name", "Trios.py")
    coder.button("Add").click()
    coder.sees("#refusal", "has its own oxo/games/trios.py")
    zipfile.ZipFile(coder.downloads("Download the folder")).extractall(tmp_path)
    mine = tmp_path / "mine"
    assert run("move", "....X....", "--player", "corners", "--firmware", mine).out.strip() in "1379"
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=mine, check=True)


def test_a_tune_is_heard_note_by_note_a_switch_works_and_prints_stay_text(coder):
    coder.writes(TUNE)
    coder.page.keyboard.type("#19")  # Digits in the editor are no moves.
    runs_it(coder)
    coder.plays("1")
    coder.sees("#printed", "<b>heard</b> O 5 X...O....")
    coder.page.wait_for_function("() => heard.length == 4")
    assert coder.page.evaluate("heard") == [440, 0, 660, 0]
    coder.page.select_option("#switch-pin", "6")
    coder.button("Join it to ground").click()
    coder.sees("#pins", "GP25, the LED: high")


def test_each_kind_of_error_shows_at_its_line_and_the_robot_plays_on(coder):
    hook = "def on_event(kind, text):\n    if kind == 'move':\n        {}\n    pass\n"
    for wrong, cause in [("print('a'", "never closed"), ("import typing", "a Pico lacks")]:
        coder.writes(hook.format(wrong))
        coder.button("Run").click()
        coder.sees("#mistake", cause)
        assert marked_line(coder) == wrong
    coder.writes(hook.format("1 / 0"))
    runs_it(coder)
    assert coder.page.is_hidden("#mistake") and not coder.page.locator(".cm-lintRange").count()
    coder.panel("Its mind")
    coder.plays("1")
    coder.sees("#mistake", "ZeroDivisionError")
    assert marked_line(coder) == "1 / 0"
    coder.sees("#running", "runs without your files")
    coder.looks_at("mistake")
    coder.writes("def on_event(kind, text): pass")
    adds(coder, "a player")
    coder.writes('"A player."\nPLAYER = {"class_name": "C", "colour": 1}\n')
    coder.page.select_option("#file", "oxo/hooks.py")
    coder.button("Run").click()
    coder.sees("#mistake", re.compile("^oxo/players/corners.py, line 2: PLAYER has no key"))
    assert marked_line(coder).startswith("PLAYER")
    coder.plays("1")
    coder.sees("#latest", "The robot plays 5")


def test_what_a_player_or_a_hook_fails_to_give_is_shown_in_its_own_file(coder):
    coder.writes("def on_evnt(kind, text): pass")
    coder.button("Run").click()
    coder.sees("#mistake", "must define `on_event`")
    coder.writes("def on_event(kind, text): pass")
    adds(coder, "a player")
    coder.writes(PLAYER.format("return 9, 'nine'"))
    runs_it(coder)
    coder.plays("1")
    coder.page.evaluate("scrollTo(0, 9999)")
    coder.sees("#mistake", "Cells count from 0")
    assert marked_line(coder).startswith("def choose")
    assert coder.page.locator("#mistake").bounding_box()["y"] > 0


def test_run_keeps_a_game_that_is_played_on_the_screen(coder):
    coder.button("Hexapawn").click()
    coder.page.wait_for_selector("#hexapawn:visible")
    coder.panel("Its mind")
    coder.chooses("An easier game", "random")
    coder.panel("Change it")
    runs_it(coder)
    coder.sees("#latest", "against random")
    assert coder.page.is_visible("#hexapawn")


@pytest.mark.parametrize(
    ("loop", "has_a_line"),
    [
        ("while True: print('again')", True),
        ("while True: poll()", True),
        ("min(iter(int, 1))", False),
    ],
    ids=["that never gives way", "that polls", "inside Python itself"],
)
def test_an_endless_loop_is_stopped_and_its_text_outlives_a_reload_unrun(coder, loop, has_a_line):
    adds(coder, "a player")
    coder.writes(PLAYER.format(loop))
    runs_it(coder)
    coder.plays("1")
    coder.sees("#mistake", "without returning")
    assert not has_a_line or marked_line(coder) == loop
    coder.sees("#running", "runs without your files")
    coder.page.reload()
    coder.waits_for_turn()
    coder.panel("Change it")
    coder.page.select_option("#file", "oxo/players/corners.py")
    coder.sees("#editor", loop)
    assert "Your own player" not in coder.page.inner_text("#want")


def test_two_tabs_keep_each_others_text_and_a_zip_is_opened_but_not_run(coder, open_tab, tmp_path):
    other = open_tab()
    other.panel("Change it")
    adds(other, "a game")
    coder.writes("print('mine')")
    other.page.select_option("#file", "oxo/hooks.py")
    other.sees("#editor", "print('mine')")
    coder.page.select_option("#file", "oxo/games/misere.py")
    with zipfile.ZipFile(tmp_path / "theirs.zip", "w") as archive:
        archive.writestr("theirs/oxo/hooks.py", "\ufeffprint('é theirs')\r\nx = 1\r\n")
        archive.writestr("__MACOSX/theirs/oxo/._hooks.py", b"\xff")
    coder.uploads("Open a folder's zip", tmp_path / "theirs.zip")
    coder.sees("#editor", "print('é theirs')")
    assert coder.page.is_hidden("#prints") and "without your" in coder.page.inner_text("#running")
    coder.uploads("Open a folder's zip", __file__)
    coder.sees("#refusal", "no zip file")
