"""How the static page arrives: from any server, from no other, offline, or not at all."""

import re

import pytest

from tests.web.browser import Visitor
from tests.web.tab import static_site, written_site

pytestmark = pytest.mark.slow

NOTE_PROGRESS = """window.said = new Set();
new MutationObserver(() => said.add(document.querySelector("#loading p")?.textContent))
    .observe(document, { subtree: true, childList: true })"""


def test_it_shows_its_progress_asks_only_its_own_folder_and_then_works_offline(profile):
    asked = []
    profile.on("request", lambda request: asked.append(request.url))
    profile.add_init_script(NOTE_PROGRESS)
    with static_site(speed=6) as url:
        visitor = Visitor(profile, url)
        visitor.waits_for_turn()
        said = "\n".join(filter(None, visitor.page.evaluate("[...said]")))
        assert len(re.findall(r"[\d.]+ of [\d.]+ MB", said)) > 3 and "Starting Python" in said
        visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
    assert f"{url}python.wasm" in asked
    assert [each for each in asked if not each.startswith((url, "blob:"))] == []
    profile.new_cdp_session(visitor.page).send("Network.clearBrowserCache")
    visitor.page.close()
    visitor = Visitor(profile, f"{url}?from=bookmark")
    visitor.plays("1")
    visitor.sees("#moves", "Takes the centre")
    visitor.panel("Change it")
    visitor.button("Run").click()
    visitor.sees("#running", "The robot runs your files")


@pytest.mark.parametrize("lacking", ["WebAssembly.Suspending", "window.WebAssembly"])
def test_an_old_browser_is_told_so_and_fetches_nothing_large(profile, lacking):
    asked = []
    profile.on("request", lambda request: asked.append(request.url))
    profile.add_init_script(f"delete {lacking}")
    with static_site() as url:
        visitor = Visitor(profile, url)
        visitor.sees("#loading", "This browser is too old")
        visitor.looks_at("too-old")
    assert not any(each.endswith((".wasm", ".zip")) for each in asked)


def test_a_page_opened_from_the_disk_says_that_it_needs_a_server(profile):
    Visitor(profile, (written_site() / "index.html").as_uri()).sees("#loading", "web server")


def test_a_missing_file_is_named(profile):
    profile.route("**/oxobot.zip", lambda route: route.fulfill(status=404))
    with static_site() as url:
        visitor = Visitor(profile, url)
        visitor.sees("#loading", "oxobot.zip is missing")
        visitor.page.wait_for_load_state("networkidle")
        assert "oxobot.zip is missing" in visitor.page.inner_text("#loading")


def test_on_a_classrooms_plain_http_only_the_pico_is_missing(open_tab):
    visitor = open_tab(in_classroom=True)
    assert visitor.page.evaluate("isSecureContext") is False
    visitor.button("Connect a Pico").click()
    visitor.sees("#pico", "only from a page on HTTPS or on localhost")
    assert visitor.page.is_hidden("#connect")
    visitor.plays("1")
    visitor.waits_for_turn(2)


def test_a_simulator_that_cannot_keep_pace_leaves_time_for_the_rest_of_the_page(profile):
    with static_site(speed=1000) as url:
        visitor = Visitor(profile, url)
        visitor.button("Hexapawn").click()
        visitor.button("10,000").click()
        visitor.sees("#seen", "10,000 games")
