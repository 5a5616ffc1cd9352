from contextlib import ExitStack

import pytest

from tests.rig import altered_firmware
from tests.web.browser import Visitor, chromium, site
from tests.web.tab import static_site


@pytest.fixture(scope="module")
def browser():
    # The tests check where the page scrolls to, and not the animation that takes it there.
    with chromium("--disable-smooth-scrolling") as launched:
        yield launched


@pytest.fixture
def python_runs():
    return "served"


@pytest.fixture
def visit(browser, python_runs):
    """Opens a tab on the last site, or on a new one if given its words.

    The test fails if a tab's console says anything.
    """
    visitors, urls = [], []
    with ExitStack() as stack:

        def visit(*words, speed=4, **options):
            if python_runs == "in a tab":
                assert not (words or urls), "each tab has a robot of its own"
                urls.append(stack.enter_context(static_site(speed=speed)))
            elif words or not urls:
                urls.append(stack.enter_context(site(*words, speed=speed)).url)
            visitors.append(Visitor(browser, urls[-1], **options))
            stack.callback(visitors[-1].page.close)
            return visitors[-1]

        yield visit
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []


@pytest.fixture
def pondering(tmp_path):
    """A firmware whose `random` thinks until it is hurried, or until the file `gate` exists."""
    folder, gate, answer = tmp_path / "pondering", tmp_path / "gate", "        return self.best("
    wait = f"""\
        import pathlib, threading
        while not (pathlib.Path({str(gate)!r}).exists() or poll()):
            threading.Event().wait(0.01)
"""
    never_late = "players/entry.py", "10_000_000, 60", "10_000_000, 60_000"
    altered_firmware(folder, ("players/random.py", answer, wait + answer), never_late)
    yield folder, gate
    gate.touch()
