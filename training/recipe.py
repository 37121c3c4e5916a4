"""The numbers that shape a training run. Those of its opponents are in `hunters`."""

from typing import NamedTuple

PAIRS = 64  # Matches against itself in each step, beside those against books.
MISHAPS = 0.04  # The share of teams with a stray teammate, and of matches thrown into a random position.
AVERAGED = 0.1  # About this last part of a run is averaged into its result.


class Plan(NamedTuple):
    """`league` and `casuals` are the numbers of good and half-made books that the pool begins with."""

    seed: int = 1
    steps: int = 8000
    league: int = 120
    casuals: int = 200


class Settings(NamedTuple):
    """They slide from FIRST to LAST as the run goes on."""

    rate: float  # The learning rate.
    temperature: float  # The reward for keeping each choice uncertain.
    opening_temperature: float  # The same, for the starting locations.
    greed: float  # The margin's part of the prize. The rest is for the win.
    trace: float  # How far a round is judged by the rounds after it, and not by the critic: TD(λ)'s λ.
    doubt: float  # How far the critic's prices are corrected by what really happened.
    forecast: float  # The weight of foretelling the opponents' orders.


FIRST = Settings(
    rate=3.5e-3, temperature=0.04, opening_temperature=0.04, greed=0.9, trace=0.6, doubt=0.3, forecast=0.02
)
LAST = Settings(
    rate=3e-4, temperature=0.012, opening_temperature=0.02, greed=0.4, trace=0.7, doubt=0.4, forecast=0.02
)


def settings_at(progress: float) -> Settings:
    return Settings(*(first + (last - first) * progress for first, last in zip(FIRST, LAST, strict=True)))
