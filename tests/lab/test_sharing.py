"""Several programs use one data folder, and the disk may refuse any of them."""

import os
import resource
import sqlite3
import threading
from contextlib import closing

import pytest

from oxo.games import classic, ultimate
from oxobot._data_folder import data_folder
from oxobot._memories.games.database import database_path
from oxobot._memories.learners import LaptopMemory, Learning
from oxobot._players import load_player
from tests.command import OXOBOT, run, started
from tests.games.test_ultimate import random_game
from tests.web.browser import site
from tests.web.talk import talking

pytestmark = pytest.mark.slow

EVERY_MOVE = {
    "classic": "\n".join("123456789"),
    "hexapawn": "".join(f"{a}{b}\n" for a in "456789" for b in "123456") * 4,
}
MEANWHILE = [("train menace --games 500", 503), ("memory reset menace", 1)]
# Root ignores permissions unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0) + OXOBOT


def with_files_up_to(size):
    return {
        "command": list(OXOBOT),
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    }


@pytest.mark.parametrize("game", EVERY_MOVE)
@pytest.mark.parametrize(("meanwhile", "games"), MEANWHILE)
def test_a_game_is_added_to_the_newest_memory(meanwhile, games, game):
    run("train", "menace", "--games", 2, "--game", game)
    with started("play", "--player", "menace", "--game", game, "--first", "robot") as play:
        next(line for line in play.stdout if "The robot plays" in line)
        assert run(*meanwhile.split(), "--game", game).code == 0
        play.communicate(EVERY_MOVE[game])
    assert load_player("menace", game=game).games == games


def test_the_page_adds_its_games_and_practice_to_the_newest_memory():
    with site() as running, talking(running.url) as talk:
        talk.say("new", "classic", "menace", "", "human")
        talk.until(lambda view: view["learner"]["games"] == 0)
        run("train", "menace", "--games", 500)
        talk.say("practise", "menace", "100")
        talk.until(lambda view: view["learner"]["games"] == 600)
    assert load_player("menace").games == 600


def test_no_game_is_lost_among_many_learners():
    def learn():
        learning = Learning(LaptopMemory("ucb", "classic"))
        for _ in range(40):
            learning.learn(classic.start(), [0, 3, 1, 4, 2], "XO")
            learning.save()

    threads = [threading.Thread(target=learn) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert load_player("ucb").games == 160


@pytest.mark.parametrize(
    "words",
    [
        "play --player menace",
        "play --game hexapawn",
        "play --game ultimate --nodes 5",
        "train menace --games 100000000",
        "train cases --games 100000000",
    ],
)
def test_a_read_only_folder_is_named_before_starting(words):
    run("train", "menace", "--games", 1)
    run("games", "count")
    for path in (data_folder(), *data_folder().rglob("*")):
        path.chmod(0o555)
    ran = run(*words.split(), command=AS_A_USER, stdin=EVERY_MOVE["classic"])
    assert (ran.code, ran.out) == (1, "") and str(data_folder()) in ran.err


def test_a_full_disk_is_named_before_starting():
    ran = run("play", "--player", "menace", stdin="1", **with_files_up_to(1000))
    assert (ran.code, ran.out) == (1, "") and "would be lost" in ran.err


@pytest.mark.parametrize(
    "words",
    ["memory export menace", "train menace --games 0 --memory-csv", "memory reset menace #"],
)
def test_a_file_that_cannot_be_finished_does_not_appear(words, tmp_path):
    run("train", "menace", "--games", 500)
    command = f"{words} {tmp_path / 'out.csv'}".partition("#")[0].split()

    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before, ran = files(), run(*command, **with_files_up_to(1000))
    assert ran.code == 1 and "cannot write" in ran.err and files() == before
    assert run(*command).code == 0 and files() != before


@pytest.fixture
def games_file(tmp_path):
    lines = (" ".join(map(ultimate.move_text, random_game(seed)[1])) for seed in range(300))
    (path := tmp_path / "games.txt").write_text("\n".join(lines))
    return path


def test_two_imports_at_once_store_each_game_once(games_file):
    with (
        started("games", "import", games_file) as one,
        started("games", "import", games_file) as two,
    ):
        assert one.wait() == two.wait() == 0
    assert run("games", "count").out == "300\n"


@pytest.mark.parametrize(
    "damage",
    [
        "moves = CAST(X'ff' || substr(moves, 2) AS BLOB)",
        "moves = substr(moves, 1, 9)",
        "moves = 7",
        "starter = CAST(X'ff' AS TEXT)",
    ],
)
def test_a_damaged_game_costs_no_other(damage, games_file, tmp_path):
    games_file.write_text("\n".join(games_file.read_text().splitlines()[:5]))
    run("games", "import", games_file)
    with closing(sqlite3.connect(database_path())) as sql, sql:
        sql.execute(f"UPDATE games SET {damage} WHERE id = 2")
    ran = run("games", "export", tmp_path / "rest.txt")
    assert ran.code == 1 and "1 game" in ran.err and "damaged" in ran.err
    assert run("games", "clear").code == 0 and run("games", "count").out == "0\n"
    assert {path.suffix for path in data_folder().glob("replaced/*")} == {".txt", ".damaged"}
    assert run("games", "import", tmp_path / "rest.txt").out == "Imported 4 games.\n"
