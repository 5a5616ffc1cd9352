from contextlib import ExitStack

import pytest

from tests.rig import altered_firmware
from tests.web.browser import Visitor, chromium, site


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a tab on the last site, or on a new one if given its words.

    The test fails if a tab's console says anything.
    """
    visitors, sites = [], []
    with ExitStack() as stack:

        def visit(*words, speed=4, **options):
            if words or not sites:
                sites.append(stack.enter_context(site(*words, speed=speed)))
            visitors.append(Visitor(browser, sites[-1].url, **options))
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
