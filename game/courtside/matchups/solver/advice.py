"""Lineup advice: how a lineup fares against a mix of others, and the best one in a Program.

A lineup's *value* against another is your expected result at tip-off, with best play on both sides.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import permutations
from time import perf_counter

from courtside.base.errors import IllegalError
from courtside.matchups.rules import (
    KINDS,
    LINEUP_SIZE,
    MOST_DEFENSE,
    Cycle,
    HouseRules,
    Lineup,
    Position,
    Strategy,
    Token,
    clash,
    defense_count,
)
from courtside.matchups.solver.guess import race
from courtside.matchups.solver.thinking import Solver

Rivals = Sequence[tuple[Lineup, float]]
"""Lineups, each with its chance of being met."""

_PAIRINGS = list(permutations(range(LINEUP_SIZE)))
_ORDER = {kind: place for place, kind in enumerate(KINDS)}
_MOST_CHANGE = 15
_DRAW = 4096
"""A draw as a packed change: larger than any sum of the others, so that draws can be counted."""
_SHORTLIST = 8
_GLANCE = 0.05
"""The seconds that a shortlisted lineup needs for each rival, if the solver is to beat the sketch."""
_SKETCH_TIME = 0.3
"""The most of a suggestion's time that goes on the shortlist."""


def sketch(lineup: Lineup, rival: Lineup, cycle: Cycle) -> float:
    """A rough value, at once: the mean race over the pairings of the tokens that have the fewest draws."""
    a, b, c, d, e = map(_changes(rival, cycle).__getitem__, lineup)
    totals = [a[i] + b[j] + c[k] + d[m] + e[n] for i, j, k, m, n in _PAIRINGS]
    races, more_draws = _races(), min(totals) + _DRAW // 2
    results = [races[total] for total in totals if total < more_draws]
    return sum(results) / len(results)


def rate(
    lineup: Lineup, rivals: Rivals, house: HouseRules, seconds: float
) -> Iterator[tuple[float, list[float]]]:
    """The progress from 0 to 1, and the value against each rival: a sketch until the solver gets to it."""
    deadline = perf_counter() + seconds
    values = [sketch(lineup, rival, house.cycle) for rival, _ in rivals]
    likeliest_first = sorted(range(len(rivals)), key=lambda index: -rivals[index][1])
    for done, index in enumerate(likeliest_first):
        yield done / len(rivals), values
        if perf_counter() < deadline:
            game = Position((lineup, rivals[index][0]), house)
            solver = Solver(game.lineups, house)
            for _ in solver.think(game, (deadline - perf_counter()) / (len(rivals) - done)):
                yield done / len(rivals), values
            values[index] = solver.view(game).value
    yield 1.0, values


def average(values: Sequence[float], rivals: Rivals) -> float:
    return min(1.0, sum(value * chance for value, (_, chance) in zip(values, rivals, strict=True)))


def suggest(
    program: Mapping[Token, int], rivals: Rivals, house: HouseRules, seconds: float
) -> Iterator[tuple[float, Lineup, float]]:
    """The progress, the best lineup so far and its value. Sketches make a shortlist; the solver halves it."""
    deadline = perf_counter() + seconds
    values: dict[Lineup, float] = {}

    def progress() -> float:
        return min(0.99, 1 - (deadline - perf_counter()) / seconds) if seconds else 0.0

    for best in _explore(program, rivals, house.cycle, values):
        yield progress(), best, values[best]
        if perf_counter() > deadline - (1 - _SKETCH_TIME) * seconds:
            break
    affordable = max(2, int(min(_SHORTLIST, seconds / len(rivals) / _GLANCE)))
    shortlist = sorted(values, key=values.__getitem__, reverse=True)[:affordable]
    while perf_counter() < deadline:
        rounds_left = max(1, (len(shortlist) - 1).bit_length())
        allowed = (deadline - perf_counter()) / rounds_left / len(shortlist)
        leader = shortlist[0], values[shortlist[0]]
        for lineup in shortlist:
            for _, found in rate(lineup, rivals, house, min(allowed, deadline - perf_counter())):
                values[lineup] = average(found, rivals)
                yield progress(), *leader
        shortlist = sorted(shortlist, key=values.__getitem__, reverse=True)[: (len(shortlist) + 1) // 2]
        if len(shortlist) == 1:
            break
    yield 1.0, shortlist[0], values[shortlist[0]]


def _explore(
    program: Mapping[Token, int], rivals: Rivals, cycle: Cycle, values: dict[Lineup, float]
) -> Iterator[Lineup]:
    """Fill `values` with sketches, always swapping one token of the best lineup not yet varied."""
    best = _first_lineup(program)
    fresh, unvaried = [best], []
    while True:
        for lineup in fresh:
            if lineup not in values:
                values[lineup] = average([sketch(lineup, rival, cycle) for rival, _ in rivals], rivals)
                unvaried.append(lineup)
                best = max(best, lineup, key=values.__getitem__)
                yield best
        if not unvaried:
            return
        unvaried.sort(key=values.__getitem__)
        fresh = list(_swaps(unvaried.pop(), program))


def _first_lineup(program: Mapping[Token, int]) -> Lineup:
    owned = [kind for kind in KINDS for _ in range(min(program.get(kind, 0), LINEUP_SIZE))]
    if len(owned) < LINEUP_SIZE:
        raise IllegalError(f"a lineup needs {LINEUP_SIZE} tokens, and the Program has {len(owned)} (M2)")
    lineup = tuple(owned[:LINEUP_SIZE])  # KINDS lists Offense first.
    if defense_count(lineup) > MOST_DEFENSE:
        raise IllegalError(
            f"a lineup needs at least {LINEUP_SIZE - MOST_DEFENSE} {Strategy.OFFENSE} tokens (M3)"
        )
    return lineup


def _swaps(lineup: Lineup, program: Mapping[Token, int]) -> Iterator[Lineup]:
    used = Counter(lineup)
    spare = [kind for kind in KINDS if program.get(kind, 0) > used[kind]]
    for slot in map(lineup.index, used):
        for kind in spare:
            swapped = (*lineup[:slot], kind, *lineup[slot + 1 :])
            if defense_count(swapped) <= MOST_DEFENSE:
                yield tuple(sorted(swapped, key=_ORDER.__getitem__))


@lru_cache(maxsize=256)
def _changes(rival: Lineup, cycle: Cycle) -> dict[Token, list[int]]:
    """What each kind does to the scores against each of the rival's tokens, packed so that they add up."""
    changes = {kind: [clash(kind, token, cycle).change for token in rival] for kind in KINDS}
    return {kind: [yours * 32 + bots or _DRAW for yours, bots in row] for kind, row in changes.items()}


@cache
def _races() -> dict[int, float]:
    """Your expected result from tip-off, for each sum of five packed changes."""
    totals = range(-_MOST_CHANGE, _MOST_CHANGE + 1)
    races = {
        yours * 32 + bots: race((0, 0), [(complex(yours, bots), 1.0)]) for yours in totals for bots in totals
    }
    return {
        total + draws * _DRAW: chance for total, chance in races.items() for draws in range(LINEUP_SIZE + 1)
    }
