import pytest

from oxobot._memories.learners import LaptopMemory
from oxobot._players import load_player
from tests.command import run, served
from tests.downloads import micropython_uf2

pytestmark = pytest.mark.slow

_EVERY_CELL = "\n".join("123456789")
_EVERY_PAWN_MOVE = "\n".join(f"{a}{b}" for a in "456789" for b in "123456") + "\n"
_ENDINGS = ("The robot wins", "You win", "A draw")


@pytest.mark.parametrize("name", ["menace", "ucb", "selfplay"])
def test_play_teaches_the_data_folders_learner(name):
    for _ in range(2):
        assert run("play", "--player", name, "--seed", 1, stdin=_EVERY_CELL).lines[-1] in _ENDINGS
    assert load_player(name).games == 2


def test_menace_starts_unless_told():
    def opening(*words):
        ran = run("play", "--seed", 1, *words, stdin="1\n2\n")
        return next(line for line in ran.lines if "play" in line)

    assert opening("--player", "menace").startswith("The robot plays")
    assert opening("--player", "menace", "--first", "human") == "You play 1."


@pytest.mark.parametrize("name", ["menace", "selfplay"])
def test_hexapawn_is_played_on_screen_and_learned(name):
    ran = run("play", "--game", "hexapawn", "--player", name, stdin=_EVERY_PAWN_MOVE * 4)
    assert ran.lines[-1] in _ENDINGS[:2] and "Try again" in ran.err
    assert load_player(name, game="hexapawn").games == 1 and load_player(name).games == 0


def test_an_unfinished_game_teaches_nothing():
    run("play", "--game", "hexapawn", "--player", "selfplay", stdin="85\n")
    assert not LaptopMemory("selfplay", "hexapawn").path.exists()


def test_a_hexapawn_move_is_the_same_here_and_on_a_robot():
    words = "move", "--game", "hexapawn", "--seed", 3, "OOO...XXX"
    with served("--stage", "bare") as sim:
        assert run(*words).lines == run(*words, "--port", sim.port).lines
    assert run(*words).lines[0] in ("74", "85", "96")


@pytest.mark.parametrize("command", [("move", "X........"), ("play",)])
def test_a_damaged_memory_is_refused_and_left_alone(command):
    run("play", "--player", "menace", "--seed", 1, stdin=_EVERY_CELL)
    path = LaptopMemory("menace", "classic").path
    path.write_bytes(damaged := path.read_bytes()[:-1])
    ran = run(*command, "--player", "menace")
    assert ran.code == 1 and "damaged" in ran.err and path.read_bytes() == damaged


def test_move_gives_a_learners_reason_apart_from_its_cell():
    ran = run("move", "--player", "menace", "X........")
    assert len(ran.out.strip()) == 1 and "bead" in ran.err


def test_an_output_never_replaces_a_file_of_another_kind(tmp_path):
    (kept := tmp_path / "robot.json").write_text("precious")
    train = "train", "menace", "--games", 0, "--memory-csv"
    for command in (train, ("flash", "--micropython", micropython_uf2(), "--output")):
        ran = run(*command, kept)
        assert ran.code == 1 and "exists" in ran.err and kept.read_text() == "precious"


def test_the_person_starts_at_hexapawn_even_against_menace():
    ran = run("play", "--game", "hexapawn", "--player", "menace", stdin="85\n")
    assert next(line for line in ran.lines if " play" in line) == "You play 85."
