import re

import pytest

import oxobot
from oxobot._play.on_table import TableSession
from oxobot._sim.factory import simulate
from oxobot._sim.port import LockstepPort
from oxobot._sim.stage import Stage
from tests.command import served
from tests.examples import SHOWN_PORT, runs
from tests.rig import ROOT

PAGE = (ROOT / "docs/reference/python.md").read_text(encoding="utf-8")


def bare(seed=0):
    sim = simulate(seed, Stage.BARE)
    return sim, LockstepPort(sim).robot()


def test_think_passes_on_its_options(oxobot_sim):
    think = oxobot_sim.robot.think
    assert think("x x .\r\no o .\r\n. . .").move == "3"
    assert think("XX.OO....", turn="o").move == "6"
    assert "1-4-7" in think("X....OX..").reason
    moves = [think("." * 9, player="random", seed=seed % 8).move for seed in range(16)]
    assert moves[:8] == moves[8:] and len(set(moves)) > 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [("think X", "wrong length"), ("stop\nnew", "one line"), ("é", "ASCII"), ("x" * 999, "longer")],
    ids=range(4),
)
def test_a_refused_request_leaves_the_link_usable(text, cause):
    _, robot = bare()
    with pytest.raises(oxobot.RequestError, match=cause):
        robot.request(text)
    assert robot.status().state == "your-turn"


def test_events_are_kept_across_requests_and_end_when_it_is_quiet():
    sim, robot = bare()
    robot.new_game("robot")
    robot.think("X........")
    began_s = sim.table.time_s
    assert [event.kind for event in robot.events(timeout=2)] == ["new", "choice", "move"]
    assert sim.table.time_s - began_s == pytest.approx(2, abs=0.5)


def test_a_request_times_out_and_the_link_recovers():
    sim, robot = bare()
    sim.faults.inject("unplug")
    with pytest.raises(oxobot.LinkError, match="silent"):
        robot.request("hello", timeout=2)
    assert sim.table.time_s == pytest.approx(2, abs=0.5)
    sim.faults.mend()
    assert robot.status().board == "." * 9


def test_a_line_left_half_typed_is_not_obeyed():
    sim, robot = bare()
    sim.send(b"play 5")
    robot.request("hello")
    assert robot.status().board == "." * 9


def test_noise_neither_garbles_nor_repeats_a_request():
    sim, robot = bare()
    sim.faults.inject("noise")
    for _ in range(50):
        robot.new_game()
        robot.request("play 1")  # done twice, it would be refused
        assert robot.think("XX.OO....").move == "3"


def test_a_line_too_noisy_to_use_is_called_that():
    sim, robot = bare()
    sim.faults.carry = lambda data: data.replace(b"hello", b"jello")
    with pytest.raises(oxobot.LinkError, match="too noisy"):
        robot.request("hello")


def play_out(session, sim):
    """Take the first free cell each turn; give the marks told, and what else was told."""
    told = []
    while not session.over:
        assert sim.table.time_s < 300, f"stuck after {told}"
        if session.persons_turn:
            session.play(str(session.board.index(".") + 1))
        if news := session.follow():
            told.append(news.mark or news.kind)
    return "".join(told)


@pytest.mark.parametrize("first", ["human", "robot"])
@pytest.mark.parametrize("trouble", ["noise", "no events"])
def test_a_game_is_followed_truly_over_a_bad_line(trouble, first):
    for seed in range(15):
        sim, robot = bare(seed)
        if trouble == "noise":
            sim.faults.inject("noise")
        else:
            sim.faults.carry = lambda data: re.sub(rb"event .*\n", b"", data)
        session = TableSession(robot)
        session.start(first)
        told = play_out(session, sim)
        status = robot.status()
        assert (session.board, session.result) == (status.board, status.result)
        assert told == (("XO" if first == "human" else "OX") * 5)[: 9 - status.board.count(".")]


def test_a_robot_that_restarts_in_mid_game_is_followed():
    sim, robot = bare()
    session = TableSession(robot)
    session.start(None)
    session.follow()
    session.play("5")
    while not session.persons_turn:
        session.follow()
    sim.processor.power_cycle()
    assert play_out(session, sim).startswith("restartXO")
    assert session.board == robot.status().board


def test_the_fixture_waits_for_its_turn_and_leaves_the_events(oxobot_sim):
    oxobot_sim.robot.new_game("robot")
    oxobot_sim.play(2)
    assert sorted(oxobot_sim.board.replace(".", "")) == ["O", "O", "X"]
    moves = [event.text[0] for event in oxobot_sim.robot.events(1) if event.kind == "move"]
    assert moves == ["O", "X", "O"]


def test_the_fixture_says_why_the_robot_did_not_answer(oxobot_sim):
    oxobot_sim.wait(2)
    oxobot_sim.hand("fault no-power")
    with pytest.raises(pytest.fail.Exception, match="no-power"):
        oxobot_sim.play(1)


@runs("docs/reference/python.md", python="oxobot.connect")
def test_the_client_example_of_the_page(python, capsys):
    [source] = python
    with served() as sim:
        exec(source.replace(SHOWN_PORT, sim.port), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", source)


@runs("docs/reference/python.md", python="oxobot_sim")
def test_the_fixture_example_of_the_page(python, oxobot_sim):
    [source], names = python, {}
    exec(source, names)
    names["test_the_robot_blocks"](oxobot_sim)


def test_the_page_has_every_public_name():
    assert [name for name in oxobot.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


def test_a_line_broken_by_a_power_cut_is_dropped():
    sim, robot = bare()
    whole = b"event move O 5 X...O....\r\n"
    for length in range(len(whole)):
        robot.status()
        sim.processor.power_cycle()
        sim.processor.usb.to_host[:0] = whole[:length]
        robot.new_game()
        assert [f"{event.kind} {event.text}" for event in robot.events(0.1)] == ["new human"]


def test_a_slow_robot_is_not_called_a_stranger():
    sim, robot = bare()
    sim.faults.carry = lambda data: re.sub(rb"ok .*\n", b"", data)
    with pytest.raises(oxobot.LinkError, match=r"timed out.* within 1 s"):
        robot.request("hello", timeout=1)
