"""The lesson, followed in the page as a pupil and a teacher would."""

import re
from contextlib import closing, suppress

import pytest

from tests.command import served
from tests.examples import arguments, runs
from tests.rig import ROOT
from tests.web.browser import Visitor, site
from tests.web.tab import static_site

pytestmark = pytest.mark.slow

LESSON, WORKSHEET = (
    " ".join((ROOT / "docs/use" / name).read_text("utf-8").split())
    for name in ("lesson.md", "worksheet.md")
)
CHROMEBOOK = {"viewport": {"width": 1366, "height": 650}}
REWARDS = {"The robot wins": 3, "A draw": 1, "You win": -1}


def named(words):
    assert f"**{words}**" in LESSON or f"`{words}`" in LESSON
    return words


def presses(visitor, *buttons):
    for button in buttons:
        visitor.button(named(button)).click()


def meets_menace(visitor):
    visitor.page.get_by_role("combobox", name=named("Opponent")).select_option(
        named("One that learns")
    )
    presses(visitor, "New game")
    visitor.sees("#learning", f"{named('Learning')} {named('0 games so far')}")
    visitor.waits_for_turn(1)
    visitor.sees("#latest", named("this move has 4 of the box's 12 (33%)"))


def moves(visitor):
    return [chip[-1] for chip in visitor.page.locator("#moves .chip").all_inner_texts()]


def plays_a_game(pupil):
    """Gives the beads that each of MENACE's moves has earned."""
    from playwright.sync_api import TimeoutError as BrowserTimeout

    cure = "#news .cure:visible"
    while True:
        pupil.page.wait_for_selector(
            f"#again:visible, {cure}, #headline:text('{named('Your move')}')"
        )
        if pupil.page.is_visible("#again"):
            return REWARDS[pupil.page.inner_text("#headline")]
        made = moves(pupil)
        if pupil.page.is_visible(cure):
            pupil.page.dispatch_event("#news .cure", "click")
        elif len(made) % 2:
            pupil.pocket(next(cell for cell in "513792468" if cell not in made)).click()
        # A click on a cell that the arm is passing over is refused, and a pupil tries again.
        with suppress(BrowserTimeout):
            pupil.page.wait_for_selector(f"#moves li:nth-child({len(made) + 1})", timeout=5000)


def test_a_pupil_sees_what_the_lesson_says(browser):
    with static_site(speed=12) as url, closing((pupil := Visitor(browser, url, **CHROMEBOOK)).page):
        meets_menace(pupil)

        reward = plays_a_game(pupil)
        pupil.sees("#beads", named("Matchboxes opened in this game"))
        pupil.sees("#seen", "1 game so far")
        change = f"4 → {4 + reward} {reward:+} ◂ {named('picked')}".replace("-", "−")
        for row, cells in enumerate(map(named, ("1 3 7 9", "2 4 6 8", "5")), start=2):
            beads = change if moves(pupil)[0] in cells else 4
            pupil.sees(f".box:first-child tr:nth-child({row})", f"{cells} {beads}")
        changes = pupil.page.locator(".box .drawn .chip").all_inner_texts()
        assert changes == [change.split()[3]] * len(moves(pupil)[:8:2])  # a ninth has no box
        pupil.looks_at("lesson-boxes")

        practised = 0
        for button in (None, "100", "1,000", "10,000"):
            if button:
                presses(pupil, button)
                practised += int(button.replace(",", ""))
                pupil.sees("#seen", f"{practised + 1:,} games")
            pupil.sees("#tested", named("Tested against random play"))
            wins, _, losses = map(int, re.findall(r"\d+", pupil.page.inner_text("#tested")))
            promised = re.search(rf"\| {practised:,} \| (\d+)% \| (\d+)% \|", LESSON).groups()
            assert [wins, losses] == pytest.approx([*map(int, promised)], abs=15)
        beads = pupil.page.locator(".box:first-child td:nth-child(2)").all_inner_texts()
        total = sum(int(re.sub(r"\D", "", count)) for count in beads)
        pupil.looks_at("lesson-practised")
        presses(pupil, "Play again")
        pupil.sees("#latest", re.compile(f"of the box's {total} "))

        # The next class finds this memory, and empties it.
        presses(pupil, "Reset", "Yes, forget")
        pupil.sees("#seen", re.compile("^0 games"))
        pupil.panel(named("Files"))
        assert pupil.downloads(named("menace.memory")).stat().st_size
        presses(pupil, "Hexapawn")
        pupil.sees("#against", "menace")
    assert pupil.complaints == []


def test_the_worksheet_has_the_lessons_steps_and_buttons():
    steps = re.findall(r"## (\d\. .*?) \((\d+) minutes\)", LESSON)
    assert sum(int(minutes) for _, minutes in steps) == 45
    assert all(f"## {step} " in WORKSHEET for step, _ in steps)
    assert re.findall(r"\*\*(\d)\.\*\*", WORKSHEET) == re.findall(r"\| (\d)\. ", LESSON)
    assert all(map(named, re.findall(r"\*\*([A-Z][\w ]+|[\d,]+)\*\*", WORKSHEET)))


@runs("docs/use/lesson.md", sh="")
def test_the_class_watches_its_real_robot(sh, browser):
    [line] = sh
    with served(speed=12) as sim:
        command, *port, option, _ = arguments(line, sim.port)
        assert (command, option) == ("web", "--listen")  # `site` gives these, on a free port
        with site(*port) as running:
            teacher, pupil = Visitor(browser, running.url), Visitor(browser, running.watchers_url())
            with closing(teacher.page), closing(pupil.page):
                meets_menace(teacher)
                pupil.sees("#link", named("Watching"))
                pupil.sees("#moves", "4 of the box's 12")
                pupil.sees("#boxes", "picked")
                assert not pupil.button("New game").is_visible()
                presses(teacher, "10,000")
                pupil.sees("#seen", "10,000 games")
                pupil.looks_at("lesson-watching")
    assert teacher.complaints + pupil.complaints == []
