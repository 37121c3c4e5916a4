"""The solver's guess at a position of Streetball that it has not searched.

The cards never lock, so a game is a long walk of the two scores. Setting the scores aside leaves a game of benches
alone, which has a few thousand positions and is solved roughly in a few sweeps. It gives the walk's *drift*, and
each bench's *lean*: the points that it is worth beyond an average bench. The guess is a race to 7 or -11 at that
drift, from the scores plus the lean. A change of the scores is written `yours + bots * 1j`.
"""

from collections.abc import Iterator
from itertools import combinations
from math import hypot
from typing import NamedTuple

from courtside.matchups.rules import LINEUP_SIZE, LOSING_SCORE, WINNING_SCORE, Cycle, Lineup, clash
from courtside.matchups.solver import matrix
from courtside.matchups.solver.packed import Packed


class Weights(NamedTuple):
    """Fitted to exact values; see benchmarks/matchups_fit.py."""

    drift: float = 0.61
    lean: float = 1.06
    rise_luck: float = 0.38
    rise_slack: float = 1.23
    fall_luck: float = -0.65
    sharpness: float = 2.21
    noise: float = 0.76
    rough_mean: float = 6.08
    rough_edge: float = 1.72


_FITTED = Weights()
_SWEEPS = 4
_DISCOUNT = 0.95
_BATCH = 500
"""Benches between two pauses: about 3 ms."""
_HANDS = list(combinations(range(LINEUP_SIZE), 2))


class Walk:
    """The race between two lineups, at a drift that is judged from single plays until a better one is set."""

    def __init__(self, lineups: tuple[Lineup, Lineup], cycle: Cycle, weights: Weights = _FITTED) -> None:
        changes = [
            [complex(*clash(yours, bots, cycle).change) for bots in lineups[1]] for yours in lineups[0]
        ]
        every = [change for row in changes for change in row]
        mean = sum(every) / len(every)
        edge = _edge([[change.real - change.imag for change in row] for row in changes]) - (
            mean.real - mean.imag
        )
        self.drift = weights.rough_mean * mean + weights.rough_edge * edge * (1 - 1j)
        # Big swings make the race less sure.
        swing = sum(abs(change) ** 2 for change in every) / len(every)
        self._sharpness = weights.sharpness * (4 / max(swing, 1)) ** weights.noise
        self._weights = weights

    def chance(self, scores: tuple[int, int], lean: complex = 0) -> float:
        """Your expected result in an unfinished game."""
        w = self._weights
        yours, bots = scores[0] + w.lean * lean.real, scores[1] + w.lean * lean.imag
        your_drift, bots_drift = w.drift * self.drift.real, w.drift * self.drift.imag
        ratio = self._pace(bots, yours, bots_drift, your_drift) / self._pace(
            yours, bots, your_drift, bots_drift
        )
        return float(1 / (1 + ratio**self._sharpness))

    def _pace(self, own: float, other: float, own_drift: float, other_drift: float) -> float:
        """How fast a side nears a win, by its own rise or by the other's fall."""
        w = self._weights
        rise = _positive(own_drift + w.rise_luck) / (_positive(WINNING_SCORE - own) + w.rise_slack)
        return hypot(rise, _positive(w.fall_luck - other_drift) / _positive(other - LOSING_SCORE))


def _positive(number: float) -> float:
    """A smooth `max(number, 0)` that never reaches 0."""
    return (number + hypot(number, 1)) / 2


def _edge(gains: list[list[float]]) -> float:
    """Your mean gain in a play where each side has two tokens free and picks the safer."""
    total = 0.0
    for i, j in _HANDS:
        upper, lower = gains[i], gains[j]
        highs = list(map(max, upper, lower))
        for k, m in _HANDS:
            total += max(min(upper[k], upper[m]), min(lower[k], lower[m])) + min(highs[k], highs[m])
    return total / len(_HANDS) ** 2 / 2


class StreetballGuess:
    """Guesses for one game. They are rough until `prepare` has run to its end."""

    grain = 4
    """The steps in a point, to which the search rounds a lean."""

    def __init__(self, lineups: tuple[Lineup, Lineup], cycle: Cycle, packed: Packed) -> None:
        self.walk = Walk(lineups, cycle)
        self._packed = packed
        self._leans: dict[int, complex] = {}

    def prepare(self) -> Iterator[None]:
        """Solve the game of benches, pausing every few milliseconds."""
        found, places = [0], {0: 0}
        plays = []
        for benches in found:
            changes, following, width = self._packed.bench_plays(benches)
            for after in following:
                if after not in places:
                    places[after] = len(found)
                    found.append(after)
            plays.append((changes, [places[after] for after in following], width))
            if not len(plays) % _BATCH:
                yield
        ahead = [0j] * len(found)
        for _ in range(_SWEEPS):
            for place in reversed(range(len(found))):
                changes, following, width = plays[place]
                outlooks = [change + ahead[after] for change, after in zip(changes, following, strict=True)]
                ahead[place] = _DISCOUNT * _under_best_play(outlooks, width)
                if not place % _BATCH:
                    yield
        self.walk.drift = drift = sum(ahead) / len(ahead)
        self._leans = {benches: ahead[place] - drift for benches, place in places.items()}

    def lean(self, benches: int) -> tuple[complex, bool]:
        """The lean, and whether each side has only two tokens free."""
        return self._leans.get(benches, 0j), self._packed.free_count(benches) <= 2

    def chance(self, scores: tuple[int, int], lean: complex = 0, _tight: bool = False) -> float:
        return self.walk.chance(scores, lean)


def _under_best_play(outlooks: list[complex], width: int) -> complex:
    """The mean of a play's outlooks, row by row, when each side plays for the lead."""
    leads = [outlook.real - outlook.imag for outlook in outlooks]
    if width == 2 and len(leads) == 4:  # Most plays have two picks a side.
        a, b, c, d = leads
        saddles = (c <= a <= b, d <= b <= a, a <= c <= d, b <= d <= c)
        if True in saddles:
            return outlooks[saddles.index(True)]
        spread = (a - b) + (d - c)
        rows, columns = [(d - c) / spread, (a - b) / spread], [(d - b) / spread, (a - c) / spread]
    else:
        _, rows, columns = matrix.solve(matrix.in_rows([0.5 + lead / 128 for lead in leads], width))
    return sum(outlook * rows[cell // width] * columns[cell % width] for cell, outlook in enumerate(outlooks))
