"""What the robot's own counts say of its health."""

from collections.abc import Iterator

from .._robot.requests import Counts
from .visit import Finding

_FEWEST_FOR_A_FAULT, _RAREST_FAULT = 3, 5  # three mishaps, in one try of five or oftener
_BY_POCKET = {
    "misses": ("is missed", "tighten the horns, check the magnet, and run `oxobot calibrate`"),
    "jams": ("jams", "smooth its funnel, and run `oxobot calibrate`"),
}
_TOTALS = {
    "stalls": ("the arm was blocked", "if nothing was in its way, slacken its leads"),
    "lost": ("a token went missing", "if it fell from the head, check the magnet"),
    "cuts": ("the power went in mid-move", "if nobody cut it, the supply is too weak"),
}


def judge_counts(counts: Counts) -> Iterator[Finding]:
    yield Finding("ok", "history", f"games played: {counts.games}; resets: {counts.resets}")
    for name, (what, cure) in _TOTALS.items():
        if times := getattr(counts, name):
            often = "once" if times == 1 else f"{times} times"
            yield Finding("note", "history", f"{what} {often}: {cure}")
    for name, (what, cure) in _BY_POCKET.items():
        for pocket, times in sorted(getattr(counts, name).items()):
            tries = counts.tries[pocket]
            share = f"{times} of {tries} {'try' if tries == 1 else 'tries'}"
            text = f"pocket {pocket} {what} in {share}"
            if times >= _FEWEST_FOR_A_FAULT and times * _RAREST_FAULT >= tries:
                yield Finding("FAULT", "history", f"{text}: {cure}")
            else:
                yield Finding("note", "history", f"{text}; if that goes on, {cure}")
