import random

import pytest

from oxo.games import InvalidText, ultimate
from oxobot._play.game_so_far import GameSoFar, read_game
from tests.games.test_ultimate import line, random_game


def as_people_type(moves, rng):
    def spelt(move):
        names = rng.choice(["abcdefghi", "ABCDEFGHI", "123456789"])
        return names[move // 9] + rng.choice(["", "", "/", "-", " "]) + names[move % 9]

    gaps = " ", ", ", ",", "\r\n", "\t", "\u00a0", "   "
    return "".join(rng.choice(gaps) + spelt(move) for move in moves) + rng.choice(gaps)


def test_moves_are_read_however_they_are_typed():
    for seed in range(0, 200, 2):
        rng, (positions, moves) = random.Random(seed), random_game(seed)
        plies = rng.randint(1, len(moves))
        game = read_game(as_people_type(moves[:plies], rng))
        assert (game.moves, game.position) == (tuple(moves[:plies]), positions[plies])


def test_a_games_text_is_read_back_from_any_position():
    for seed in range(50):
        rng, (positions, moves) = random.Random(seed), random_game(seed)
        begin, end = sorted(rng.choices([0, *range(len(moves))], k=2))
        game = GameSoFar(positions[begin], tuple(moves[begin:end]))
        assert read_game(game.text(), turn=positions[end][2]) == game


@pytest.mark.parametrize(
    ("typed", "moves"),
    [(" Start\n", ""), ("start ee", "ee"), ("start moves ee", "ee"), ("eeea15", "ee ea ae")],
)
def test_other_spellings(typed, moves):
    assert read_game(typed).position == line(moves)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "type start"),
        ("X...O...X", "type start"),
        ("ee ea bb", "move 3 cannot be bb: X must play in board a, not b"),
        ("ee ee", "move 2 cannot be ee: cell e of board e is taken"),
        ("ee e ae a", "move 2: 'e' is not a move"),
        ("ee eaa e", "move 2: 'eaa' is not a move"),
        ("ee e5", "move 2: 'e5' is not a move"),
        ("ee \x1b[2J", "move 2: '<U\\+001B>"),
        ("X;.........;... moves ee", "9 boards"),
    ],
)
def test_a_bad_game_is_refused_with_the_move_and_the_reason(typed, why):
    with pytest.raises(InvalidText, match=why):
        read_game(typed)


def test_noise_is_a_game_or_a_message():
    rng, outcomes = random.Random(1), set()
    pieces = [*"aeei559;/ ,XO.@\0İ²", "start", "moves", "ee", ultimate.text(line("ee"))]
    for _ in range(2000):
        try:
            game = read_game("".join(rng.choices(pieces, k=rng.randrange(6))))
            assert read_game(game.text()) == game
            outcomes.add("game")
        except InvalidText as error:
            assert str(error).isascii() and str(error).isprintable()
            outcomes.add("message")
    assert outcomes == {"game", "message"}
