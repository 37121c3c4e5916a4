"""95% confidence intervals for the results of many games."""

from math import sqrt
from typing import NamedTuple

Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion(hits: float, games: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1. Ties counted as half make it a little wide."""
    if not games:
        return Estimate(0.0, 0.0, 1.0)
    share = hits / games
    spread = Z * Z / games
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return Estimate(share, max(0.0, centre - half), min(1.0, centre + half))
