"""The guard over the docs' examples, and those examples that no other test has a use for."""

import importlib
import re
import sys
from pathlib import Path

import pytest
import typer

import oxobot
from oxo.games import hexapawn
from oxobot._cli import app
from tests.command import run, served
from tests.examples import PAGES, arguments, examples_in, handed_out, runs
from tests.rig import ROOT

# By page, what is not handed to a test, and why.
EXCUSED = {
    "README.md": (r"make test\b", "it is what runs these tests"),
    "docs/use/install.md": (r"pipx install \.$", "the README's same line is run"),
}


def not_run(page, root=ROOT):
    excused, _ = EXCUSED.get(page, (r"(?!)", ""))
    left = (example for example in examples_in(page, root) if example not in handed_out)
    return [example.text for example in left if not re.match(excused, example.text)]


@pytest.fixture(scope="module")
def _every_test_loaded():
    for path in ROOT.glob("tests/**/test_*.py"):
        if "@runs(" in path.read_text(encoding="utf-8"):
            importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))


@pytest.mark.usefixtures("_every_test_loaded")
@pytest.mark.parametrize("page", [page.relative_to(ROOT).as_posix() for page in PAGES])
def test_every_example_has_a_test(page):
    assert not_run(page) == [], "give each to a test with @runs, or say in EXCUSED why not"


def test_the_guard_sees_each_way_to_write_an_example(tmp_path):
    page = "    a\n    b\n\n1. Then:\n\n       c\n\n```sh\nd\n```\n\n```\ne\n```\n"
    (tmp_path / "README.md").write_text(page)
    assert not_run("README.md", tmp_path) == ["a", "b", "c", "d", "e\n"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_named_in_a_sentence_exist_with_their_options(page):
    for named in re.findall(r"`oxobot ([a-z-][^`]*)`", page.read_text(encoding="utf-8")):
        command, words = typer.main.get_command(app), named.split()
        while words and hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        known = {"--help", *(name for option in command.params for name in option.opts)}
        assert {word for word in words if word.startswith("--")} <= known, named


def typed_in_order(lines, folder):
    """What they print, with a bare robot plugged in and a person who tries each cell in turn."""
    printed = ""
    with served("--stage", "bare") as sim:
        with oxobot.connect(sim.port) as robot:
            robot.request("forget menace")  # so that it has a memory to fetch
        for line in lines:
            ran = run(*arguments(line, sim.port), stdin="\n".join("123456789"), cwd=folder)
            assert ran.code == 0 and ran.out, (line, ran.err)
            printed += ran.out
    return printed


@pytest.mark.slow
@runs(
    "docs/use/playing.md",
    "docs/use/ultimate.md",
    "docs/use/vanishing.md",
    sh="",
)
def test_a_pages_commands_work(sh, tmp_path):
    assert typed_in_order(sh, tmp_path)


@pytest.mark.slow
@runs("docs/use/care.md", sh="^oxobot (?!exercise)")
def test_the_commands_of_care_work(sh, tmp_path):
    assert typed_in_order(sh, tmp_path)


@runs("docs/use/install.md", sh="^oxobot")
def test_the_first_command_after_installing(sh, tmp_path):
    assert "You play 1." in typed_in_order(sh, tmp_path)


@pytest.mark.slow
@runs("docs/use/lab.md", sh="", text="")
def test_the_lab_prints_and_draws_what_is_shown(sh, text, tmp_path):
    printed = typed_in_order(sh, tmp_path)
    assert all(shown in printed for shown in text)
    assert pictures_shown("lab.md") == {path.name for path in tmp_path.glob("*.png")}


def pictures_shown(page):
    return set(re.findall(r"\(\.\./pictures/(.*?)\)", (ROOT / "docs/use" / page).read_text()))


@pytest.mark.slow
@runs("docs/reference/cases.md", sh="")
@runs("docs/reference/formats.md", text="")
def test_the_games_database_takes_the_file_that_is_shown(sh, text, tmp_path):
    typed_in_order(sh, tmp_path)
    (file := tmp_path / "shown.txt").write_text(*text)
    assert run("games", "import", file).out == "Imported 1 game.\n"
    assert run("games", "count").out == "101\n"


@pytest.mark.slow
@runs("README.md", sh=r"^(make|oxobot) play\b", text="You play")
def test_the_readmes_game_is_real(sh, text):
    [shown] = text
    cells = "\n".join(re.findall(r"You play (\d)", shown))
    programs = Path(sys.executable).parent
    # `make test` has been through the same set-up, and another would pull it from under the tests.
    make = ["make", "--old-file=.venv/ready", f"BIN={programs}"]
    for line in sh:
        program, *words = line.partition("#")[0].split()
        command = make if program == "make" else [programs / program]
        played = run(*words, stdin=cells, command=command, cwd=ROOT)
        lines = (line.rstrip() for line in played.lines)
        assert all(line in lines for line in shown.splitlines())


@runs("docs/reference/simulator.md", sh="^oxobot sim (?!--chip)")
def test_the_simulator_prints_the_robots_port_and_then_the_hands(sh):
    for line in sh:
        with served(*arguments(line)[1:]) as sim:
            assert "You play 1." in run("play", *sim.options, stdin="1").lines


@runs("docs/reference/learners.md", text=r"O \| O \| O")
def test_hexapawn_starts_as_it_is_drawn(text):
    [drawn] = text
    assert "".join(re.findall("[XO.]", drawn)) == hexapawn.text(hexapawn.start())
