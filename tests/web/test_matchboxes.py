"""The page follows a game and its memory apart, so it may hear of them in any order."""

import asyncio

import pytest

from oxobot._memories.learners import LaptopMemory, Learning
from oxobot._play.progress import Progress
from oxobot._web.learner_panel import LearnerPanel

WON_BY_MENACE = "2516783"
ANOTHER_GAME = "24163"
# Michie's boxes begin with 4, 3, 2 and 1 beads of each colour, and a win adds 3.
LESSON = [(4, 7), (3, 6), (2, 5), (1, 4)]


def game_of(cells):
    game = Progress("classic", "O")
    for cell in cells:
        game = game.after(game.rules.parse_move(cell))
    return game


def learns(cells):
    game, learning = game_of(cells), Learning(LaptopMemory("menace", "classic"))
    learning.learn(game.positions[0], game.moves, "O")
    learning.save()


def follows(panel, cells, plies):
    for ply in plies:
        panel.see("menace", game_of(cells[:ply]), ply == len(cells))


def picked(panel):
    asyncio.run(panel.refresh())
    colours = [colour for box in panel.view()["boxes"] for colour in box["colours"]]
    return [(colour["beads"], colour["now"]) for colour in colours if colour["drawn"]]


@pytest.fixture
def panel():
    panel = LearnerPanel(LaptopMemory)
    follows(panel, WON_BY_MENACE, [0])
    assert picked(panel) == []
    return panel


@pytest.mark.parametrize("plies_heard", range(8))
def test_every_box_shows_the_lesson_however_late_the_moves_are_heard_of(panel, plies_heard):
    follows(panel, WON_BY_MENACE, range(plies_heard + 1))
    learns(WON_BY_MENACE)
    picked(panel)
    follows(panel, WON_BY_MENACE, range(plies_heard + 1, 8))
    assert picked(panel) == LESSON


def test_the_last_games_lesson_may_be_read_after_the_next_game_has_begun(panel):
    follows(panel, WON_BY_MENACE, [*range(8), 0, 1])
    learns(WON_BY_MENACE)
    assert picked(panel) == [(7, 7)]
    follows(panel, WON_BY_MENACE, range(2, 8))
    learns(WON_BY_MENACE)
    assert picked(panel) == [(beads, beads + 3) for _, beads in LESSON]


def test_a_game_played_twice_does_not_show_the_first_ones_lesson(panel):
    follows(panel, WON_BY_MENACE, range(8))
    learns(WON_BY_MENACE)
    picked(panel)
    follows(panel, WON_BY_MENACE, range(8))
    assert picked(panel) == [(beads, beads) for _, beads in LESSON]


@pytest.mark.parametrize("is_learnt", [False, True])
def test_a_game_from_a_terminal_is_not_shown_as_this_ones_lesson(panel, is_learnt):
    follows(panel, WON_BY_MENACE, range(8))
    if is_learnt:
        learns(WON_BY_MENACE)
        picked(panel)
    learns(ANOTHER_GAME)
    assert [beads == now for beads, now in picked(panel)] == [True] * 4
