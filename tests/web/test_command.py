"""Starting and ending `oxobot web`."""

import signal
import subprocess

import psutil
import pytest

from tests.command import started
from tests.examples import arguments, runs
from tests.rig import ROOT
from tests.web.talk import talking


@pytest.mark.slow
@runs("README.md", sh=r"^(make|oxobot) web\b")
def test_it_listens_on_loopback_opens_a_browser_and_ends_on_ctrl_c(sh, tmp_path, monkeypatch):
    dry = ["make", "--just-print", "--old-file=.venv/ready", "web"]
    assert subprocess.check_output(dry, cwd=ROOT, text=True).count("bin/oxobot web\n") == 1
    assert {" ".join(line.split()[:2]) for line in sh} == {"make web", "oxobot web"}
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nprintf %s "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with started("web") as process:
        url = process.stdout.readline().strip()
        with talking(url) as talk:
            talk.until(lambda view: view["scene"]["held"] and opened.exists())
            sockets = psutil.Process(process.pid).net_connections()
            assert opened.read_text() == url and {s.laddr.ip for s in sockets} == {"127.0.0.1"}
            process.send_signal(signal.SIGINT)
            assert talk.hung_up()[0] == 1001
        assert process.wait(20) == 0 and process.stderr.read().splitlines() == [
            "An address with watch= can only watch.",
            "Ctrl-C ends the page.",
        ]


@runs("docs/use/web.md", sh="")
def test_the_address_for_a_phone_carries_a_token(sh):
    [line] = sh
    with started(*arguments(line.replace(":8000", ":0")), "--no-browser") as process:
        url = process.stdout.readline().strip()
        assert url.startswith("http://127.0.0.1:") and "?token=" in url
        with talking(url) as talk:
            talk.until(lambda view: view["game"]["headline"])
        assert "can move the arm" in process.stderr.readline()
