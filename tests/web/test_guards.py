"""The page moves an arm: who may reach it, and how much they may say."""

import http.client
import json
import random
from contextlib import ExitStack, closing

import aiohttp
import pytest

from oxobot._web import guards
from tests.command import run
from tests.web.browser import site
from tests.web.talk import talking


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OXOBOT_HOME", str(tmp_path_factory.mktemp("home")))
        with site() as running:
            yield running


def get(address, path="/", **headers):
    with closing(http.client.HTTPConnection(address, timeout=20)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


def test_the_page_may_load_only_its_own_files_and_never_be_framed(local):
    status, text, headers = get(local.address)
    assert status == 200 and "<title>oxobot" in text and "token" not in local.url
    assert "default-src 'self'; frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_the_served_page_has_no_editor(local):
    assert "Change it" not in get(local.address)[1]
    assert get(local.address, "/editor.js")[0] == 404


@pytest.mark.parametrize(
    "path", ["/../page_state.py", "/%2e%2e/page_state.py", "/..", "/page_state.py", "/no.js"]
)
def test_only_the_pages_files_are_served(local, path):
    assert get(local.address, path)[0] == 404


@pytest.mark.parametrize("host", ["evil.example", "127.0.0.1.evil.example:80", "", "[", "a:b"])
def test_a_foreign_host_is_refused(local, host):
    assert get(local.address, Host=host)[0] in (400, 403)


def test_localhost_is_not_foreign(local):
    assert get(local.address, Host=local.address.replace("127.0.0.1", "localhost"))[0] == 200


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_gets_no_socket(local, origin):
    refused = pytest.raises(aiohttp.WSServerHandshakeError, match="403")
    with refused, talking(local.url, Origin=origin):
        pass


def test_beyond_loopback_everything_needs_the_token():
    with site(listen="0.0.0.0:0") as running:
        token = running.url.partition("?token=")[2]
        address = f"127.0.0.1:{running.address.rpartition(':')[2]}"
        for path in ("/", "/main.js", "/live", "/?token=", f"/?token={token}x", "/?token=%C3%A9"):
            assert get(address, path)[0] == 403, path
        status, _, headers = get(address, f"/?token={token}")
        assert status == 200 and len(token) >= 20 and "HttpOnly" in headers["Set-Cookie"]
        assert get(address, "/main.js", Cookie=headers["Set-Cookie"].split(";")[0])[0] == 200
        assert get(address, f"/?token={token}", Host="evil.example")[0] == 403
        with talking(f"http://{address}/?token={token}") as talk:
            talk.until(lambda view: view["setup"]["simulated"])


def test_a_long_message_ends_the_talk(local):
    with talking(local.url) as talk:
        fits = json.dumps(["x"]).ljust(guards.MESSAGE_BYTES - 1)
        assert "cannot" in talk.refusal(text=fits)
        talk.send(fits + "  ")
        assert talk.hung_up()[0] == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


def test_a_flood_ends_the_talk(local):
    with talking(local.url) as talk:
        for _ in range(2 * guards.BURST):
            talk.say("watch")
        assert talk.hung_up() == (1008, "more than 20 messages a second")


def test_the_allowance_refills_at_the_stated_rate():
    now = [0.0]
    allowance = guards.Allowance(lambda: now[0])
    now[0] = 1000
    assert all(allowance.spend() for _ in range(guards.BURST))
    now[0] += 1
    assert sum(allowance.spend() for _ in range(99)) == guards.MESSAGES_A_SECOND


def test_one_page_too_many_is_told_so():
    with site() as running, ExitStack() as stack:
        talks = [stack.enter_context(talking(running.url)) for _ in range(guards.MOST_PAGES + 1)]
        assert talks[-1].hung_up() == (1008, "16 pages are open already")
        talks[-2].until(lambda view: view["game"])


@pytest.mark.parametrize("listen", ["127.0.0.1:0", "0.0.0.0:0"])
def test_the_second_address_sees_the_game_and_can_ask_nothing(listen):
    with site(listen=listen) as running:
        url = running.watchers_url()
        with talking(running.url) as teacher, talking(url) as pupil:
            pupil.until(lambda view: view["watching"] and view["game"]["headline"] == "Your move")
            for words in (["play", "1"], ["request", "calibrate"], ["request", "stop"], ["report"]):
                assert pupil.refusal(*words) == "this address can only watch"
            teacher.say("play", "9")
            assert not teacher.until(lambda view: view["game"]["moves"])["watching"]
            view = pupil.until(lambda view: len(view["game"]["moves"]) == 2)
            assert view["game"]["moves"][0]["move"] == "9"
            assert "token" not in running.url or running.url.split("=")[1] not in json.dumps(view)


def test_no_way_of_offering_the_watchers_token_gives_more():
    with site(listen="0.0.0.0:0") as running:
        url, token = running.watchers_url().split("?watch=")
        cookie = get(url.split("/")[2], f"/?watch={token}")[2]["Set-Cookie"].split(";")[0]
        for query, headers in ((f"?token={token}", {}), ("", {"Cookie": cookie})):
            with talking(url + query, **headers) as pupil:
                assert "only watch" in pupil.refusal("play", "1")
        assert get(url.split("/")[2], "/?watch=only")[0] == 403


def test_forty_may_watch_and_leave_the_teacher_room():
    with site() as running, ExitStack() as stack:
        url = running.watchers_url()
        pupils = [stack.enter_context(talking(url)) for _ in range(41)]
        assert pupils.pop().hung_up() == (1008, "40 pages are watching already")
        stack.enter_context(talking(running.url)).say("play", "5")
        for pupil in pupils:
            pupil.until(lambda view: view["game"]["moves"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "JSON list"),
        ("[" * 1000, "JSON list"),
        ('["play", 5]', "JSON list"),
        ('["play"]', "number of words"),
        ('["show", "chess"]', "no game"),
        ('["new", "classic", "search", "", "human"]', "does not play classic"),
        ('["new", "classic", "lookahead", "godlike", "human"]', "no level"),
        ('["request", "restore none"]', "cannot send"),
        ('["jog", "elbow", "1\\r\\nrestore none"]', "whole number"),
        ('["jog", "elbow", "201"]', "at most 200"),
        ('["hand", "put", "1\\nput 2"]', "no control"),
        ('["hand", "take", "9"]', "pocket 9 is empty"),
        ('["hand", "loose", "1"]', "no loose token"),
        ('["practise", "menace", "100"]', "does not learn"),
        ('["reset", "menace"]', "does not learn"),
        ('["undo"]', "not your turn"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(local, text, cause):
    with talking(local.url) as talk:
        assert cause in talk.refusal(text=text)


def test_odd_words_never_break_the_server(local):
    rng = random.Random(8)
    actions = ["show", "new", "play", "practise", "request", "jog", "hand", "cure", "reset"]
    odd = ["", " ", "é", "\ud800", "-", "{}", "{0.x}", "9" * 99, "\0", "put", "place", "elbow"]
    for _ in range(4):
        with talking(local.url) as talk:
            for _ in range(guards.BURST - 5):
                talk.say(rng.choice(actions), *rng.choices(odd, k=rng.randint(1, 4)))
            talk.say("nothing")
            view = talk.until(lambda view: "'nothing'" in view["refusal"] and view["link"])
            assert not view["link"]["lost"]


@pytest.mark.parametrize("listen", ["8000", "127.0.0.1", ":80", "127.0.0.1:99999", "127.0.0.1:٨"])
def test_a_bad_address_is_refused(listen):
    ran = run("web", "--listen", listen)
    assert ran.code == 1 and "HOST:PORT" in ran.err and not ran.out


def test_an_address_in_use_is_refused(local):
    ran = run("web", "--listen", local.address)
    assert ran.code == 1 and f"cannot listen on {local.address}" in ran.err
