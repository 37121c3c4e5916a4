"""What the scout believes about the opponents between two rounds.

Everything here is a table of odds whose *keys* are all that is still possible. A key is dropped only
when the rules exclude it, so what the keys agree on is certain; the odds are merely estimates.

Where the four stand is tracked jointly and what they hold only by location, and teammates who do not
share may be anywhere. That keeps a few impossible cases in, and never leaves a possible one out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, product
from math import prod
from typing import TypeVar

from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.state import RING, SEATS, TEAM_SIZE
from courtside.blacktop.scout import habits

K = TypeVar("K")
Lineup = tuple[int, ...]
"""How many opponents stand in each location."""
PLACES = range(len(RING))


@dataclass(frozen=True, slots=True)
class Belief:
    """`hands` has the balls of any one opponent, by location. `bought` is by all who do not share, who
    hold that many balls plus `unbought`. `last` has the opponents' actions last round, by location."""

    lineups: Mapping[Lineup, float]
    hands: Sequence[Mapping[int, float]]
    bought: Mapping[int, float]
    unbought: int
    purse: int
    last: Sequence[frozenset[tuple[int, ...]]] = ()

    def action_chances(self, here: int) -> list[float]:
        """For one opponent in a location."""
        armed = sum(odds for balls, odds in self.hands[here].items() if balls)
        pairs = zip(habits.actions(here, True), habits.actions(here, False), strict=True)
        return [armed * with_ball + max(0.0, 1 - armed) * without for with_ball, without in pairs]


def scaled(pairs: Iterable[tuple[K, float]]) -> dict[K, float]:
    """Summed by key, and scaled to add up to 1."""
    found: dict[K, float] = defaultdict(float)
    for key, odds in pairs:
        found[key] += odds
    total = sum(found.values())
    return {key: odds / total if total else 1 / len(found) for key, odds in found.items()}


def mean(odds: Mapping[int, float]) -> float:
    return sum(value * chance for value, chance in odds.items())


def _lineup(places: Sequence[int]) -> Lineup:
    return tuple(map(places.count, PLACES))


def opening_belief(sharing: int, garnets: int) -> Belief:
    """`garnets` is the most that any player outside the `sharing` teammates brought."""
    starts = combinations_with_replacement(PLACES, TEAM_SIZE)
    lineups = {_lineup(places): habits.chance_of(places, habits.START) for places in starts}
    others = len(SEATS) - sharing
    return Belief(lineups, [{1: 1.0}] * len(RING), {0: 1.0}, others, others * (garnets // BALL_PRICE))


def held_between(belief: Belief) -> tuple[int, int]:
    """The fewest and the most balls that the four opponents' hands allow."""
    fours = [
        [belief.hands[here] for here in PLACES for _ in range(lineup[here])] for lineup in belief.lineups
    ]
    return min(sum(map(min, four)) for four in fours), max(sum(map(max, four)) for four in fours)


@cache
def _next_lineups(lineup: Lineup) -> dict[Lineup, float]:
    choices = product(*(habits.moves(here) for here in PLACES for _ in range(lineup[here])))
    return scaled((_lineup([to for to, _ in each]), prod(odds for _, odds in each)) for each in choices)


def leaning(
    hands: list[dict[int, float]], lineups: Mapping[Lineup, float], total: float
) -> list[dict[int, float]]:
    """The same hands, with their odds tilted until the four are expected to hold `total` balls."""
    crowds = [sum(lineup[here] * odds for lineup, odds in lineups.items()) for here in PLACES]
    low, high = 0.1, 4.0
    for _ in range(8):
        tilt = (low * high) ** 0.5
        tilted = [scaled((balls, odds * tilt**balls) for balls, odds in hand.items()) for hand in hands]
        expected = sum(crowd * mean(hand) for crowd, hand in zip(crowds, tilted, strict=True))
        low, high = (tilt, high) if expected < total else (low, tilt)
    return tilted


def after_moving(lineups: Mapping[Lineup, float]) -> Iterator[tuple[Lineup, float]]:
    for lineup, odds in lineups.items():
        for onward, chance in _next_lineups(lineup).items():
            yield onward, odds * chance
