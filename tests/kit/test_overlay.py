"""A folder that holds only a user's own files: players and games that declare themselves."""

import json
import sys
from contextlib import nullcontext
from functools import cache

import pytest

from oxobot import OxobotError
from oxobot._firmware import find_firmware
from oxobot._flash import firmware_files
from oxobot._flash.models import PICO
from oxobot._sim import trial
from oxobot._sim.stage import Stage
from tests.command import run, served
from tests.downloads import micropython_uf2
from tests.emulated import emulated_rig
from tests.examples import arguments, runs
from tests.kit.test_walk_through import code_on
from tests.rig import ROOT, Rig
from tests.web.browser import site
from tests.web.talk import talking

[CORNERS], [MISERE] = (code_on(f"docs/inside/add-a-{what}.md") for what in ("player", "game"))
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@pytest.fixture
def mine(tmp_path):
    run("firmware", mine := tmp_path / "mine")
    (mine / "oxo/players/corners.py").write_text(CORNERS)
    (mine / "oxo/games/misere.py").write_text(MISERE, encoding="utf-8-sig", newline="\r\n")
    return mine


def test_a_new_folder_is_small_and_a_whole_copy_is_the_same_firmware(tmp_path):
    run("firmware", tmp_path / "few")
    run("firmware", tmp_path / "all", "--all")
    assert len([path for path in (tmp_path / "few").rglob("*") if path.is_file()]) <= 10
    assert (tmp_path / "all/oxo/robot/interlock.py").is_file()
    few, every = (find_firmware(tmp_path / name).sources() for name in ("few", "all"))
    assert few == every == find_firmware().sources()


@runs("docs/inside/add-a-player.md", python="")
def test_a_player_moves_plays_matches_and_is_on_the_button(python, mine):
    own = "--firmware", mine
    assert run("move", "X.O...X..", "--player", "corners", *own).out == "9\n"
    assert "20 classic games" in run("arena", "corners", "menace", "--games", 20, *own).out
    assert "unknown player" in run("arena", "corners", "random").err
    assert "has seen 9 games" in run("train", "ucb", "--against", "corners", "--games", 9, *own).out
    rig = Rig(stage=Stage.LIGHTS, firmware=find_firmware(mine))
    rig.ask("player selfplay")
    rig.hand("press 1.2")
    assert rig.ask("player") == "corners"


def test_a_crash_shows_the_calls_that_led_to_it(mine):
    broken = CORNERS.replace("= position", "= halve(1)") + "def halve(n):\n    return n / 0\n"
    (mine / "oxo/players/corners.py").write_text(broken)
    for words in (["move", "start", "--player"], ["arena", "random"], ["play", "--player"]):
        said = run(*words, "corners", "--firmware", mine, stdin="1\n").err
        assert "corners.py, line 17: ZeroDivisionError" in said
        assert "called from players/corners.py, line 11, in choose" in said
        assert said.count("called from") == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("classic.any_of(free & classic.CORNERS, rng)", "9", "corners.py chose 9"),
        (', "likes corners"', "", "corners.py: `choose` must give a move and a reason"),
        ('"Corners",', '"Corners", "learns": "memory",', "corners.py: its class lacks `best`"),
        ("class Corners", "class Edges", "corners.py must define `Corners`"),
        ("PLAYER", "PLAYR", "corners.py has no line PLAYER"),
    ],
)
def test_a_players_mistake_is_named(mine, old, new, words):
    (mine / "oxo/players/corners.py").write_text(CORNERS.replace(old, new))
    for line in (["move", "start", "--player"], ["arena", "random"], ["play", "--player"]):
        assert words in run(*line, "corners", "--firmware", mine, stdin="1\n").err


def test_a_misspelt_name_from_another_own_file_is_shown_where_it_is_misspelt(mine):
    (mine / "oxo/mine.py").write_text("REASON = 'likes corners'\n")
    misspelt = CORNERS.replace('"likes corners"', "mine.RAESON") + "from .. import mine\n"
    (mine / "oxo/players/corners.py").write_text(misspelt)
    said = run("move", "start", "--player", "corners", "--firmware", mine).err
    assert "crashed in players/corners.py, line" in said and "mine.RAESON" in said


@pytest.mark.parametrize(("seconds", "crashes"), [(2.9, False), (3, True)])
def test_a_hook_that_would_set_off_a_picos_watchdog_is_a_crash(mine, seconds, crashes):
    hook = f"import time\ndef on_event(kind, text):\n    time.sleep({seconds})\n"
    (mine / "oxo/hooks.py").write_text(hook)
    rig = Rig(stage=Stage.BARE, firmware=find_firmware(mine))
    crash = pytest.raises(OxobotError, match=r"hooks\.py, line 3, in on_event")
    with crash if crashes else nullcontext():
        rig.ask("new robot")
        rig.wait(10)
        assert rig.robot.status().board.count("O") == 1


def test_a_zip_or_the_folder_above_is_told_from_a_firmware_folder(mine):
    assert "unzip it first" in run("play", "--firmware", "mine.zip").err
    assert f"did you mean {mine}?" in run("play", "--firmware", mine.parent).err


def test_a_pytest_that_lacks_oxobot_says_what_to_install(mine):
    without = [sys.executable, "-m", "pytest", "-p", "no:oxobot"]
    ran = run(mine, command=without, cwd=mine)
    assert ran.code and "pipx inject" in ran.err


def test_a_learner_of_ones_own_is_trained_and_sent_to_the_robot(mine):
    source = (ROOT / "firmware/oxo/players/ucb.py").read_text()
    declared = 'PLAYER = {"class_name": "Bandit", "learns": "memory"}\n'
    (mine / "oxo/players/bandit.py").write_text(source + declared)
    own = "--firmware", mine
    for games in (7, 14):
        assert f"has seen {games} games" in run("train", "bandit", "--games", 7, *own).out
    with served("--stage", "bare", *own) as sim:
        assert run("memory", "send", "bandit", "--port", sim.port, *own).code == 0
        assert "bandit    classic   14 games" in run("memory", "list", "--port", sim.port, *own).out


@runs("docs/inside/add-a-game.md", sh="", python="")
def test_the_page_on_games_works(sh, python, mine):
    explained, moved, matched, played = (
        run(*arguments(line), stdin="\n".join("123456789"), cwd=mine.parent) for line in sh
    )
    assert "it is a draw" in explained.out and int(moved.out) in range(2, 10)
    assert "1,000 misere games" in matched.out and "three in a row loses" in played.err
    assert played.lines[-1] in ("You win", "The robot wins", "Draw")


@cache
def misere_value(board, mark):
    """For the side to move, by a search that shares nothing with the product."""
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return 1
    other = "O" if mark == "X" else "X"
    later = (board[:n] + mark + board[n + 1 :] for n in range(9) if board[n] == ".")
    return max((-misere_value(each, other) for each in later), default=0)


def test_explain_solves_it(mine):
    boards = [
        "".join("X" if n == x else "O" if n == o else "." for n in range(9))
        for x in range(9)
        for o in range(9)
        if x != o
    ]
    said = run(
        "explain", "-", "--json", "--game", "misere", "--firmware", mine, stdin="\n".join(boards)
    )
    verdicts = [json.loads(line)["verdict"] for line in said.lines]
    assert verdicts == [("draw", "win", "loss")[misere_value(board, "X")] for board in boards]
    assert "O has won" in run("move", "XXXOO....", "--game", "misere", "--firmware", mine).err


def test_the_button_steps_through_the_games_and_the_arm_plays_by_its_rules(mine):
    declared = '"Corners", "games": ["misere"], "default_for": "misere",'
    (mine / "oxo/players/corners.py").write_text(CORNERS.replace('"Corners",', declared))
    rig, games = Rig(firmware=find_firmware(mine), pins={"screen": "none"}), []
    for _ in range(5):
        rig.hand("tap 2")
        rig.wait(1)
        games.append(rig.robot.status().game)
    assert games == ["vanishing", "misere", "classic", "vanishing", "misere"]
    assert rig.lit()[1] == {1}
    rig.hand("power-cut")
    assert rig.ask("player") == "corners"
    rig.play(2)
    rig.play(5)
    rig.hand("put 8")
    assert rig.expect("over") == "over o_won 2-5-8"


def test_a_robot_that_plays_it_is_followed_only_with_the_rules(mine):
    own = "--firmware", mine
    with served("--stage", "bare", *own) as sim:
        assert (
            "You play 1."
            in run("play", "--game", "misere", "--port", sim.port, *own, stdin="1").out
        )
        assert "--firmware" in run("play", "--port", sim.port).err


def test_the_page_offers_and_plays_it(mine):
    with site("--firmware", mine, speed=25) as running, talking(running.url) as talk:
        talk.say("new", "misere", "random", "", "human")
        talk.until(
            lambda view: view["game"]["name"] == "misere" and "misere" in view["setup"]["rules"]
        )
        talk.until(lambda view: view["game"]["insight"]["moves"][0]["move"] == "5")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("players/a.py", "PLAYER = 'A'", "names its class"),
        ("players/a.py", "PLAYER = {'class_name': A}", "line 1: .* in quotes"),
        ("players/a.py", "PLAYER = {'class_name': 'A', 'game': 'x'}", "no key 'game'"),
        ("players/a.py", "PLAYER = {'class_name': 'A', 'games': ['go']}", "games cannot be"),
        ("players/a.py", "PLAYER = {'class_name': 'A', 'button': [3]}", "budget must be"),
        ("players/a.py", "PLAYER = {'class_name': 'A', 'default_for': 'misere'}", "not in its"),
        ("players/a.py", "PLAYER = {", "is not Python"),
        ("players/menace.py", "PLAYER = {'class_name': 'A'}", "rename it"),
        ("games/misère.py", "GAME = 'A'", "rename it"),
        ("games/a.py", "GAME = {}", "a line of text"),
    ],
)
def test_a_bad_declaration_is_named(mine, name, text, words):
    (mine / "oxo" / name).write_text(text)
    with pytest.raises(OxobotError, match=words):
        firmware_files(find_firmware(mine), PICO)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "line", "is_flashed"),
    [
        ("hooks.py", "from machine import Pin\nbuzzer = Pim(17)", False),
        ("hooks.py", "from machine import Pim", False),
        ("hooks.py", "def on_event(kind, text): kind == 'over' and print(knid)", False),
        ("players/corners.py", "clasic.CORNERS", False),
        ("games/misere.py", "def result(position): pass", False),
        ("hooks.py", "from machine import UART", True),
        ("hooks.py", "import rp2", True),
        ("hooks.py", "open('tune.txt')", True),
        ("hooks.py", "open('log.txt', 'w').close()", True),
    ],
)
def test_flash_refuses_what_crashes_in_the_simulator(mine, name, line, is_flashed):
    with (mine / "oxo" / name).open("a") as file:
        file.write(line + "\n")
    words = "flash", "--firmware", mine, "--micropython", micropython_uf2(), "--output", "out.uf2"
    ran = run(*words, cwd=mine)
    assert (ran.code == 0) == (mine / "out.uf2").exists() == is_flashed, ran.err
    assert not (mine / "log.txt").exists()
    if "Pim(" in line:
        assert "hooks.py, line 11: NameError" in ran.err
        assert run(*words, "--unchecked", cwd=mine).code == 0


def test_code_that_does_not_return_is_refused(mine, monkeypatch):
    (mine / "oxo/hooks.py").write_text("import threading\nthreading.Event().wait()")
    monkeypatch.setattr(trial, "_PATIENCE_S", 0.5)
    with pytest.raises(OxobotError, match="no endless loop"):
        trial.try_out(find_firmware(mine), None)


@pytest.mark.slow
def test_it_all_runs_on_the_emulated_chip(mine):
    hook = (
        "def halve(n):\n return n // 0\ndef on_event(kind, text):\n kind == 'over' and halve(1)\n"
    )
    (mine / "oxo/hooks.py").write_text(hook)
    rig = emulated_rig(stage=Stage.BARE, firmware=find_firmware(mine))
    rig.robot.request("hello", timeout=30)
    assert rig.robot.think("X.O...X..", player="corners").move == "9"
    assert rig.robot.think("XX.OOXXOO", game="misere").move == "3"
    rig.robot.new_game(game="misere")
    while rig.ask("crash") == "none":
        if (status := rig.robot.status()).state == "your-turn":
            rig.ask(f"play {status.board.index('.') + 1}")
        rig.wait(0.5)
    assert 'line 2, in halve; called from File "oxo/hooks.py", line 4' in rig.ask("crash")
