"""`oxobot arena`: many games between two players."""

import json
from collections import Counter
from contextlib import ExitStack
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oxo.games import ultimate
from oxo.players.entry import STORED_GAMES, Entry

from .._errors import OxobotError
from .._files import writing
from .._firmware import in_use
from .._players import load_player
from .._players.budget import Budget, searching
from .options import (
    PLAYER_NAMES,
    FirmwareInUse,
    Nodes,
    Rules,
    Seconds,
    Seed,
    rules_of,
    seed_or_new,
    tidy_name,
)
from .printing import plain_console, with_progress

if TYPE_CHECKING:
    from .._lab.referee import Forfeit
    from .._lab.results import Results

_PLAYER_HELP = (
    f"One of {PLAYER_NAMES}. It may have its own depth, nodes or seconds: lookahead:3, search:5000,"
    " search:0.5s. In ultimate, run:COMMAND or run:0.1s:COMMAND is a program that speaks"
    " CodinGame's protocol."
)
_USUAL_GAMES, SEARCHERS_GAMES = 1000, 10

AnyGame = Annotated[
    str | None,
    typer.Option(
        metavar="GAME",
        callback=tidy_name,
        help="The game: classic, hexapawn, ultimate or vanishing. The default is classic, unless"
        " a player cannot play it.",
    ),
]
Opening = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=0,
        max=16,  # no game of Ultimate is over so soon
        help="In ultimate, how many first moves are random: 4 if a player searches"
        " and no program plays, else 0.",
    ),
]


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=_PLAYER_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=100_000_000,
            help="By default 1,000, or 10 if a player searches or is a program.",
        ),
    ] = None,
    seed: Seed = None,
    game: AnyGame = None,
    rules: Rules = None,
    nodes: Nodes = None,
    seconds: Seconds = None,
    opening: Opening = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="In ultimate, write the games for `explain` and `games import`."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    firmware: FirmwareInUse = None,
) -> None:
    """Play A against B, starting by turns, and give A's results. Neither learns.

    When a program plays, the rules are most-boards unless you give others.
    """
    from .._lab.contestants import (
        PROGRAM,
        Contestant,
        check_shared_budget,
        opening_plies,
        usual_game,
    )
    from .._lab.match import SEATS, Dice, Matchmaker, mover
    from .._lab.programs import Program
    from .._lab.referee import Forfeit, refereed_match
    from .._lab.results import BOTH, Results, game_line
    from .._lab.tally import CONFIDENCE, games_text
    from .._memories.games.exchange import HEADING

    console = plain_console(stderr=True)
    budget, forfeits = Budget(None, nodes, seconds), dict[int, Forfeit]()

    def tell(forfeit: Forfeit) -> None:
        forfeits[forfeit.game] = forfeit
        who = f"Game {forfeit.game} is lost by {forfeit.side.upper()}"
        console.print(f"{who}: {forfeit.text}. The game so far: {forfeit.moves}")

    pair = Contestant.named_or_run(a), Contestant.named_or_run(b)
    a, b = (
        typed.strip() if contestant.entry is PROGRAM else typed.strip().lower()
        for typed, contestant in zip((a, b), pair, strict=True)
    )
    entries = [contestant.entry for contestant in pair]
    if game is None:
        game = "ultimate" if rules else usual_game(*entries)
    rules = rules_of(game, rules, ultimate.MOST_BOARDS if PROGRAM in entries else ultimate.STANDARD)
    if save and game != "ultimate":
        raise OxobotError("--save goes with --game ultimate")
    loaded = [contestant.load(game, budget, rules) for contestant in pair]
    check_shared_budget(budget, *pair)
    for entry in dict.fromkeys(entries):
        if _has_learnt_nothing(entry, game):
            console.print(f"{entry.name} has learnt nothing yet: see `oxobot train`.")
    slow = searching(*entries) or PROGRAM in entries
    games = games or (SEARCHERS_GAMES if slow else _USUAL_GAMES)
    matchmaker = Matchmaker(game, opening_plies(opening, game, *entries), rules)
    seed = seed_or_new(seed)
    results, listed = Results(), []
    by_rules = f" by the {rules} rules" * (game == "ultimate")
    if PROGRAM in entries:
        own, rival = (side if isinstance(side, Program) else mover(side) for side in loaded)
        match = refereed_match(matchmaker, own, rival, Dice(seed), tell)
    else:
        match = matchmaker.match(mover(loaded[0]), mover(loaded[1]), Dice(seed))
    shown = with_progress(islice(match, games), "Playing", games, console)
    with ExitStack() as stack:
        if file := save and stack.enter_context(writing(save, "w")):
            print(f"{HEADING}\n# Played with --rules {rules} --seed {seed}", file=file)
        try:
            for number, played in enumerate(shown, 1):
                results.add(played)
                if file:
                    cause = forfeits[number].cause if number in forfeits else ""
                    print(game_line(number, played, a, b, cause), file=file)
                if as_json and game == "ultimate":
                    moves = " ".join(map(ultimate.move_text, played.moves))
                    listed.append(played._asdict() | {"moves": moves})
        except KeyboardInterrupt:
            if results.tally(BOTH):
                console.print("Stopped early: these are the games that were finished.")
            else:
                console.print("Stopped before any game was finished.")
    finished = results.tally(BOTH).total()
    if as_json:
        about = {"a": a, "b": b, "game": game, "seed": seed, "confidence": CONFIDENCE}
        about |= {"rules": rules, "played": listed} if game == "ultimate" else {}
        seats = {seat: results.summary(seat) for seat in SEATS}
        lost = [asdict(forfeit) for forfeit in forfeits.values()]
        print(json.dumps({**about, **results.summary(BOTH), "seats": seats, "forfeits": lost}))
    elif finished:
        print(f"{a} against {b}: {games_text(finished, f'{game} game')}{by_rules}, seed {seed}")
        _print_table(results)
        _print_forfeits(list(forfeits.values()))
    if save:
        explain = f"oxobot explain --game ultimate --rules {rules}"
        console.print(f"Saved in {save}. To see where a game turned, give its moves to: {explain}")
    raise typer.Exit(0 if finished == games else 130)


def _has_learnt_nothing(entry: Entry, game: str) -> bool:
    if entry.learns == STORED_GAMES:
        return not load_player(entry.name, game=game).database.totals().games
    return entry.name in in_use.players.LEARNERS and not load_player(entry.name, game=game).games


def _print_forfeits(forfeits: "list[Forfeit]") -> None:
    from .._lab.tally import games_text

    for (side, cause), count in sorted(Counter((f.side, f.cause) for f in forfeits).items()):
        print(f"{side.upper()} forfeited {games_text(count)}: {cause}")


def _print_table(results: "Results") -> None:
    from .._lab.match import SEATS
    from .._lab.results import BOTH
    from .._lab.tally import CONFIDENCE, OUTCOMES

    summaries = {seat: results.summary(seat) for seat in (*SEATS, BOTH) if results.tally(seat)}
    any_sure = any(summary["intervals"] for summary in summaries.values())
    print(f"{'games':>28}{'share':>9}" + f"   {CONFIDENCE:.0%} interval" * any_sure)
    for seat, summary in summaries.items():
        for outcome in OUTCOMES:
            label, count = seat if outcome == OUTCOMES[0] else "", summary[outcome]
            row = f"{label:<10}{outcome:<7}{count:>11,}{count / summary['games']:>9.2%}"
            if intervals := summary["intervals"]:
                row += "   {:.2%} to {:.2%}".format(*intervals[outcome])
            print(row)
    for seat in filter(results.repeats_one_game, SEATS):
        games = results.tally(seat).total()
        print(f"All {games:,} games with A {seat} were the same game, so they count only as one.")
