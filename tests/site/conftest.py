from contextlib import ExitStack

import pytest

from tests.web.browser import DESKTOP, Visitor, chromium
from tests.web.tab import static_site

# A name that is not localhost makes the page as insecure as a classroom's plain HTTP does.
CLASSROOM = "classroom.test"


@pytest.fixture(scope="module")
def browser():
    with chromium(f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1") as launched:
        yield launched


@pytest.fixture
def profile(browser):
    with browser.new_context(**DESKTOP) as context:
        yield context


@pytest.fixture
def open_tab(profile):
    """All of a test's tabs are one visitor's. The test fails if a tab's console says anything."""
    visitors = []
    with ExitStack() as stack:
        url = stack.enter_context(static_site(speed=6))

        def open_tab(in_classroom=False):
            visitors.append(Visitor(profile, url.replace("127.0.0.1", CLASSROOM, in_classroom)))
            visitors[-1].waits_for_turn()
            return visitors[-1]

        yield open_tab
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []
