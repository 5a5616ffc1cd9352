"""Wins, draws and losses, and how far their shares can be trusted."""

import math
from collections import Counter
from statistics import NormalDist

OUTCOMES = WINS, DRAWS, LOSSES = "wins", "draws", "losses"
CONFIDENCE = 0.95

Tally = Counter[str]  # games, by outcome


def games_text(games: int, noun: str = "game") -> str:
    return f"{games:,} {noun}{'' if games == 1 else 's'}"


def wilson(count: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which stays honest for shares of none and of all."""
    if not games:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (count + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return middle - reach if count else 0.0, middle + reach if count < games else 1.0
