"""`oxobot web` as a process, and its page in Chromium."""

import os
import shutil
from contextlib import contextmanager
from dataclasses import dataclass
from subprocess import Popen

import pytest

from tests.command import LAUNCH, OXOBOT, started

DESKTOP = {"viewport": {"width": 1280, "height": 860}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 90_000
also_in_a_tab = pytest.mark.parametrize("python_runs", ["served", "in a tab"])
_PARKED = """() => {
    const [was, arm] = [window.armWas, document.querySelector("#table .arm")];
    window.armWas = arm.innerHTML;
    return was === arm.innerHTML && Boolean(arm.querySelector(".token:not([hidden])"));
}"""


@dataclass
class Site:
    url: str
    process: Popen

    @property
    def address(self):
        return self.url.split("/")[2]

    def watchers_url(self):
        return next(line.strip() for line in self.process.stdout if "?watch=" in line)


@contextmanager
def site(*words, listen="127.0.0.1:0", seed=1, speed=1):
    command = OXOBOT if speed == 1 else [*LAUNCH, "tests.web.hurried", str(speed)]
    words = "web", "--no-browser", "--listen", listen, "--seed", seed, *words
    with started(*words, command=command) as process:
        url = process.stdout.readline().strip()
        assert url, process.stderr.read()
        yield Site(url, process)
        process.terminate()
        assert "Traceback" not in (said := process.communicate(timeout=20)[1]), said


@contextmanager
def driver():
    from playwright.sync_api import expect, sync_playwright

    assert shutil.which("chromium"), "this needs Chromium: apt-get install chromium"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


@contextmanager
def chromium(*arguments):
    with driver() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)


class Visitor:
    """One tab. `complaints` gathers what its console says is wrong."""

    def __init__(self, browser, url, **options):
        """`browser` may be a context, whose tabs share their storage and its options."""
        self.page = browser.new_page(**(DESKTOP | options if hasattr(browser, "contexts") else {}))
        self.page.set_default_timeout(PATIENCE_MS)
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", lambda message: self.complaints.append(message.text))
        self.page.goto(url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def pocket(self, name):
        return self.page.locator(f"#table [data-name='{name}']")

    def panel(self, name):
        self.page.get_by_role("tab", name=name).click()

    def sees(self, selector, text):
        from playwright.sync_api import expect

        expect(self.page.locator(selector)).to_contain_text(text, use_inner_text=True)

    def waits_for_turn(self, moves=0):
        self.page.wait_for_selector(
            f"#moves li:nth-child({moves})" if moves else "#moves:empty", state="attached"
        )
        self.sees("#headline", "Your move")

    def waits_for_arm(self):
        """Until it is parked with a token. A move before that may make it check the table."""
        self.page.wait_for_function(_PARKED, polling=500)

    def plays(self, cells, after=0):
        """Each in its turn, when `after` moves have been made before the first."""
        for made, cell in enumerate(cells):
            self.waits_for_turn(after + 2 * made)
            self.pocket(cell).click()

    def drags(self, source, pocket):
        self.pocket(source).drag_to(self.pocket(pocket))

    def chooses(self, want, name=None, first=None):
        self.page.select_option("#want", want)
        if name:
            self.page.select_option("#player", name)
        if first:
            self.page.select_option("#first", first)
        name = self.page.input_value("#player")
        self.button("New game").click()
        self.sees("#against", name)

    def injects(self, fault, part=None):
        self.panel("Mischief")
        self.page.select_option("#fault", fault)
        if part:
            self.page.select_option("#part", part)
        self.button("Inject").click()
        self.sees("#injected", fault)

    def has_it_done(self, need, where="#news"):
        self.sees(where, need)
        self.page.locator(where).get_by_role("button", name="Do it for me").click()

    def downloads(self, button):
        with self.page.expect_download() as download:
            self.button(button).click()
        return download.value.path()

    def uploads(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files(path)

    def writes(self, text):
        """In place of all that the editor shows."""
        self.page.locator("#editor .cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def looks_at(self, name):
        """For a person to judge: with OXOBOT_SHOTS set, a screenshot goes in that folder."""
        if folder := os.environ.get("OXOBOT_SHOTS"):
            self.page.evaluate("scrollTo(0, 0)")
            self.page.screenshot(path=f"{folder}/{name}.png", full_page=True)
