"""What a score of `search` means for the result."""

import math

SCORE_A_LOGIT = 640  # fitted by the `odds` benchmark


def winning_chance(score: int) -> float:
    """For the side to move, from 0 to 1. A draw counts a half."""
    return (1 + math.tanh(score / SCORE_A_LOGIT / 2)) / 2
