"""The solver's guess at a position of the published game that it has not searched.

Most games settle into one *pairing* of the ten tokens, with no draw in it, which then repeats until a
side wins the *race* to 7 or -11. The guess averages that race over the pairings, then leans towards
the one that the benches show. A change of the scores is written `yours + bots * 1j`.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from math import exp, log
from typing import NamedTuple

from courtside.matchups.rules import LOSING_SCORE, WINNING_SCORE, Cycle, Lineup, clash
from courtside.matchups.solver.packed import Packed


class Weights(NamedTuple):
    """Fitted to exact values; see benchmarks/matchups_fit.py. *Tight* is two tokens free, *loose* more."""

    rise_luck: float = 0.39
    rise_slack: float = 0.74
    fall_luck: float = 0.43
    fall_slack: float = 0.19
    slowest: float = 0.069
    sharpness: float = 5.15
    tight_race: float = 1.0
    loose_race: float = 1.18
    tight_lean: float = 0.73
    loose_lean: float = 0.34
    free: float = 1.46
    usual: float = 0.31
    near_winning: float = 1.14
    near_losing: float = 1.9
    nearness: float = 1.78
    lead: float = 0.037


_FITTED = Weights()
_NEVER_SURE = 0.001


def race(
    scores: tuple[int, int], pairings: Iterable[tuple[complex, float]], weights: Weights = _FITTED
) -> float:
    """The chance that you get there first. A pairing is given by what its five plays score, and its chance."""
    rise_luck, rise_slack, fall_luck, fall_slack, slowest, sharpness = weights[:6]
    your_rise, bots_rise = (WINNING_SCORE - score + rise_slack for score in scores)
    your_fall, bots_fall = (score - LOSING_SCORE + fall_slack for score in scores)
    chance = 0.0
    for total, share in pairings:
        your_pace = max((total.real + rise_luck) / your_rise, (fall_luck - total.imag) / bots_fall, slowest)
        bots_pace = max((total.imag + rise_luck) / bots_rise, (fall_luck - total.real) / your_fall, slowest)
        chance += share / (1 + (bots_pace / your_pace) ** sharpness)
    return chance


class Guess:
    """Guesses for one game."""

    grain = 2
    """The steps in a point, to which the search rounds a lean."""

    def __init__(
        self, lineups: tuple[Lineup, Lineup], cycle: Cycle, packed: Packed, weights: Weights = _FITTED
    ) -> None:
        self._packed = packed
        changes = [
            [complex(*clash(yours, bots, cycle).change) for bots in lineups[1]] for yours in lineups[0]
        ]
        pairings = [
            list(map(list.__getitem__, changes, order)) for order in permutations(range(len(changes)))
        ]
        fewest_draws = min(pairing.count(0) for pairing in pairings)
        totals = Counter(sum(pairing) for pairing in pairings if pairing.count(0) == fewest_draws)
        self._pairings = [(total, count / totals.total()) for total, count in totals.items()]
        self._usual = sum(total * share for total, share in self._pairings)
        self._weights = weights
        self._by_scores: dict[tuple[int, int], tuple[float, float, float]] = {}

    def lean(self, benches: int) -> tuple[complex, bool]:
        """How the pairing on the benches is likely to move the scores, beyond what any would; and if it is tight."""
        w = self._weights
        benched, free, count = self._packed.pairing(benches)
        pull = benched + w.free * free - w.usual * self._usual
        return (w.tight_lean if count <= 2 else w.loose_lean) * pull, count <= 2

    def chance(self, scores: tuple[int, int], lean: complex = 0, tight: bool = False) -> float:
        """Your expected result in an unfinished game."""
        w = self._weights
        if scores not in self._by_scores:
            first = race(scores, self._pairings, w)
            odds = log((first + _NEVER_SURE) / (1 - first + _NEVER_SURE))
            self._by_scores[scores] = odds, self._point(scores[0]), self._point(scores[1])
        odds, your_point, bots_point = self._by_scores[scores]
        odds = (w.tight_race if tight else w.loose_race) * odds + w.lead * (scores[0] - scores[1])
        return 1 / (1 + exp(-(odds + your_point * lean.real - bots_point * lean.imag)))

    def _point(self, score: int) -> float:
        """What a point is worth in log odds: most, near either end of the track."""
        w = self._weights
        return w.near_winning / (WINNING_SCORE - score + w.nearness) + w.near_losing / (
            score - LOSING_SCORE + w.nearness
        )
