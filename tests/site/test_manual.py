"""The manual that `make site` renders, on a plain web server and under a path."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.examples import PAGES
from tests.rig import ROOT
from tests.web.browser import PHONE, Visitor
from tests.web.tab import static_site

pytestmark = pytest.mark.slow

BLOCKS = "h1", "h2", "h3", "h4", "ul", "ol", "li", "table", "tr", "pre", "hr"


class Parsed(HTMLParser):
    """`reading` is the text without its white space, and with the start of each block."""

    def __init__(self, html):
        super().__init__()
        self.links, self.anchors, self.reading = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.anchors |= {value for name, value in attributes if name == "id"}
        self.reading += [f"<{tag}>"] * (tag in BLOCKS)

    def handle_data(self, data):
        self.reading += data.split()


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    build = sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder
    subprocess.run(build, cwd=ROOT, check=True)
    return folder


@pytest.fixture
def read(manual, browser):
    """Opens a page. The test fails if it asks for anything outside the manual, or complains."""
    asked, visitors = [], []
    with ExitStack() as stack:
        url = stack.enter_context(static_site(manual))

        def read(page, **options):
            context = stack.enter_context(browser.new_context(**options))
            context.on("request", lambda request: asked.append(request.url))
            visitors.append(Visitor(context, url + page))
            return visitors[-1]

        yield read
    assert [each for each in asked if not each.startswith(url)] == []
    said = [complaint for visitor in visitors for complaint in visitor.complaints]
    assert [each for each in said if not re.search("search", each, re.I)] == []  # its progress


def rendered(page):
    name = page.relative_to(ROOT).with_suffix(".html")
    return name.with_stem("index") if name.stem == "README" else name


def test_every_link_leads_somewhere_and_nothing_else_is_published(manual):
    pages = {path: Parsed(path.read_text("utf-8")) for path in manual.rglob("*.html")}
    reached = set()
    for path, page in pages.items():
        for link in map(urlsplit, page.links):
            if not link.scheme:
                target = (path.parent / unquote(link.path or path.name)).resolve()
                assert target.is_file() and target.is_relative_to(manual), (path, link)
                assert not link.fragment or link.fragment in pages[target].anchors, (path, link)
                reached.add(target)
    rest = {path for path in manual.rglob("*") if path.is_file()} - reached
    rest -= set(manual.glob("sitemap.*"))  # which MkDocs always writes
    assert [path for path in rest if path.parent != manual / "search"] == []
    assert (manual / "hardware/step/base.step").is_file()  # the guide links to its folder


def test_each_page_reads_as_it_does_on_github(manual):
    """MkDocs has another dialect of Markdown, which is stricter about lists."""
    for page in PAGES:
        html = (manual / rendered(page)).read_text("utf-8")
        shown = re.search("<main>(.*)</main>", html, re.S)[1]
        meant = MarkdownIt().enable("table").render(page.read_text("utf-8"))
        assert Parsed(shown).reading == Parsed(meant).reading, page


def test_each_page_fits_a_phone_and_shows_its_pictures(read):
    visitor = read("", **PHONE)
    url = visitor.page.url
    for page in PAGES:
        visitor.page.goto(url + rendered(page).as_posix())
        assert visitor.page.evaluate("[...document.images].every((each) => each.naturalWidth)")
        width = visitor.page.evaluate("document.documentElement.scrollWidth")
        assert width <= PHONE["viewport"]["width"], page


def test_the_search_finds_a_page(read):
    visitor = read("hardware/guide.html")
    visitor.looks_at("manual")
    visitor.page.get_by_label("Search").press_sequentially("matchboxes", delay=50)
    found = visitor.page.locator("#mkdocs-search-results a[href*='lesson.html']").first
    while not found.is_visible():  # MkDocs heeds keys only once its index has loaded.
        visitor.page.get_by_label("Search").press("End", delay=200)
    found.click()
    visitor.sees("h1", "A lesson with MENACE")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_worksheet_prints_on_two_pages(read, paper, tmp_path):
    path = Path(os.environ.get("OXOBOT_SHOTS", tmp_path), f"worksheet-{paper}.pdf")
    printed = read("docs/use/worksheet.html").page.pdf(format=paper, path=path)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 2
