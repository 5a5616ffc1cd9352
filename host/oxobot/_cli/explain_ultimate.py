"""`explain --game ultimate`: the turning points of the moves so far, and the best moves now."""

import json
from collections.abc import Iterable

from oxo.games import MARK, PLAYING, ultimate

from .._play.game_so_far import GameSoFar
from .._play.session import RESULTS
from .._play.study import REVIEW_NODES, Candidate, ReviewedMove, best_moves, review
from .big_board import big_board
from .printing import plain_console


def print_study(game: GameSoFar, nodes: int | None) -> None:
    position, out = game.position, plain_console()
    if game.moves:
        _print_review(review(game.start, game.moves, nodes or REVIEW_NODES))
    out.print(big_board(position, [move + 1 for move in game.moves[-1:]]))
    if (result := ultimate.result(position)) != PLAYING:
        print(f"{RESULTS[result]}.")
        return
    print(f"{position[MARK]} to move. Its best moves, and its chance after each:", flush=True)
    for rank, found in enumerate(_candidates(game, nodes)):
        move = ultimate.move_text(found.move)
        print(f"{' ' if rank else '*'} {move}  {found.chance:4.0%}  {found.reason}")


def print_study_as_json(game: GameSoFar, nodes: int | None) -> None:
    position, name = game.position, ultimate.move_text
    candidates = _candidates(game, nodes)
    reviewed = review(game.start, game.moves, nodes or REVIEW_NODES) if game.moves else ()
    study = {
        "position": ultimate.text(position),
        "status": ultimate.result(position),
        "turn": position[MARK].lower() if candidates else None,
        "moves": [
            {
                "move": name(found.move),
                "chance": round(found.chance, 3),
                "line": [name(move) for move in found.line],
                "best": found is candidates[0],
                "reason": found.reason,
            }
            for found in candidates
        ],
        "review": [
            {
                "turn": played.position[MARK].lower(),
                "move": name(played.move),
                "best_move": name(played.best),
                "x_chance": round(played.x_chance, 3),
                "threw_away": played.threw_away,
            }
            for played in reviewed
        ],
    }
    print(json.dumps(study))


def _candidates(game: GameSoFar, nodes: int | None) -> list[Candidate]:
    return best_moves(game.position, nodes=nodes) if ultimate.moves(game.position) else []


def _print_review(reviewed: Iterable[ReviewedMove]) -> None:
    print("    move  X's chance")
    for number, played in enumerate(reviewed, 1):
        move, best = ultimate.move_text(played.move), ultimate.move_text(played.best)
        remark = f"  ?? throws it away: {best} was better" * played.threw_away
        row = f"{number:2}  {played.position[MARK]} {move}  {played.x_chance:4.0%}{remark}"
        print(row, flush=True)
