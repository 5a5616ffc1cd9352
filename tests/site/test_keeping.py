"""What a tab learns is kept in the browser, and is the laptop's to read."""

import re

import pytest

from oxobot._memories.learners import LaptopMemory
from tests.command import run
from tests.rig import ROOT
from tests.web.test_screen_games import play_out, ultimate

pytestmark = pytest.mark.slow

# Version 1 of the browser's storage, written as the page's own code does not write it.
STORE_VERSION_1 = """([path, bytes]) => new Promise((resolve) => {
    localStorage.setItem("oxobot 1 file oxo/players/old.py", "# written long ago");
    const opening = indexedDB.open("oxobot", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("files", { keyPath: "path" });
        store.createIndex("change", "change");
        store.put({ path, data: new Uint8Array(bytes), change: 7 });
        store.put({ path: "memory/ucb", change: 8 });
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


def at_hexapawn(visitor):
    visitor.button("Hexapawn").click()
    visitor.sees("#against", "menace")
    return visitor


def test_two_tabs_that_learn_at_once_lose_nothing(open_tab):
    tabs = [at_hexapawn(open_tab(in_classroom=True)) for _ in range(2)]
    for tab, games in zip(tabs, ("10,000", "1,000"), strict=True):
        tab.button(games).click()
    for tab in tabs:
        play_out(tab, "#hexapawn")
    for tab in tabs:
        tab.sees("#seen", "11,002 games")
        tab.page.close()
    at_hexapawn(open_tab(in_classroom=True)).sees("#seen", "11,002 games")


def test_a_memory_goes_to_the_laptop_and_back(open_tab, tmp_path):
    visitor = open_tab()
    visitor.chooses("One that learns", "menace")
    visitor.button("100").click()
    visitor.sees("#seen", "100 games")
    visitor.panel("Files")
    assert "100 games" in run("memory", "import", "menace", visitor.downloads("menace.memory")).out
    run("train", "menace", "--games", 23)
    run("memory", "export", "menace", tmp_path / "class.memory")
    visitor.uploads("Load a memory or games", tmp_path / "class.memory")
    visitor.sees("#loaded", "123 games")
    visitor.sees("#saved", re.compile("(kept before it was replaced.*){2}", re.DOTALL))
    visitor.looks_at("files")
    kept = visitor.page.inner_text("#saved li:has-text('kept before') button")
    assert "100 games" in run("memory", "import", "menace", visitor.downloads(kept)).out
    for content, cause in [
        ((tmp_path / "class.memory").read_bytes()[:-9], "bad.memory is damaged"),
        (b"Dear diary", "neither a learner's memory nor a file of games"),
    ]:
        (tmp_path / "bad.memory").write_bytes(content)
        visitor.uploads("Load a memory or games", tmp_path / "bad.memory")
        visitor.sees("#refusal", re.compile(f"^(?!.*/tmp).*{cause}", re.I))
    visitor.panel("Its mind")
    visitor.sees("#seen", "123 games")


def test_games_of_ultimate_from_two_tabs_and_a_file_are_all_kept(open_tab, tmp_path):
    run("arena", "random", "random", "--game", "ultimate", "--games", 5, "--save", tmp_path / "5")
    tabs = [ultimate(open_tab(), "random") for _ in range(2)]
    for tab in tabs:
        play_out(tab, "#ultimate")
    tabs[0].panel("Files")
    tabs[0].uploads("Load a memory or games", tmp_path / "5")
    tabs[0].sees("#loaded", "Loaded 5 games")
    tabs[1].page.reload()
    tabs[1].panel("Files")
    tabs[1].sees("#saved", "7 games of Ultimate")
    assert run("games", "import", tabs[1].downloads("games.txt")).out == "Imported 7 games.\n"
    tabs[1].button("Ultimate").click()
    tabs[1].page.wait_for_selector("#ultimate .legal")
    tabs[1].panel("Its mind")
    tabs[1].chooses("One that learns", "cases", "robot")
    tabs[1].sees("#moves", "was the winner's")


def test_the_robot_is_not_lost_during_a_long_practice_and_stop_is_heard(open_tab):
    visitor = open_tab()
    visitor.chooses("One that learns", "selfplay")
    visitor.page.evaluate(
        "new MutationObserver(() => console.log('lost')).observe(lost, {attributes: true})"
    )
    visitor.button("10,000").click()
    visitor.sees("#tested", "Practising")
    visitor.button("Stop").click()
    visitor.sees("#headline", "Stopped")
    assert "Practising" in visitor.page.inner_text("#tested")
    visitor.sees("#seen", "10,000 games")


def test_what_version_1_stored_in_a_browser_opens(profile, open_tab):
    [sample] = ROOT.glob("tests/release/samples/*/memory/menace")
    visitor = open_tab()
    url = visitor.page.url
    visitor.page.goto(f"{url}licences.txt")
    visitor.page.evaluate(
        "new Promise((done) => indexedDB.deleteDatabase('oxobot').onsuccess = done)"
    )
    visitor.page.evaluate(STORE_VERSION_1, ["memory/menace", list(sample.read_bytes())])
    visitor.page.goto(url)
    visitor.chooses("One that learns", "menace")
    games = LaptopMemory("menace", "classic").unpack(sample.read_bytes(), "the sample").games
    visitor.sees("#seen", f"{games:,} games")
    visitor.panel("Change it")
    visitor.sees("#editor", "# written long ago")


def test_a_browser_that_stores_nothing_plays_and_refuses_a_learner_before_the_game(
    profile, open_tab
):
    def forbidding(route):
        forbid = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
        route.fulfill(body=forbid + route.fetch().text(), content_type="text/javascript")

    profile.route("**/storage.js", forbidding)
    visitor = open_tab()
    visitor.page.select_option("#want", "One that learns")
    visitor.button("New game").click()
    visitor.sees("#refusal", "Let this site store data")
    visitor.plays("1")
    visitor.waits_for_turn(2)
