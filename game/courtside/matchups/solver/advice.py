"""Lineup advice: how a lineup fares against a mix of others, and the best one in a Program.

A lineup's *value* against another is your expected result at tip-off, with best play on both sides.
"""

from bisect import insort
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from heapq import nlargest
from time import perf_counter
from typing import NamedTuple

from courtside.base.errors import IllegalError
from courtside.matchups.bots import DRAW, Rivals, decisive, lap_totals
from courtside.matchups.rules import (
    KINDS,
    LINEUP_SIZE,
    MOST_DEFENSE,
    HouseRules,
    Lineup,
    Position,
    Strategy,
    Token,
    defense_count,
)
from courtside.matchups.solver.guess import race
from courtside.matchups.solver.streetball import Walk
from courtside.matchups.solver.thinking import Solver

_ORDER = {kind: place for place, kind in enumerate(KINDS)}
_MOST_CHANGE = 15
_SHORTLIST = 8
_GLANCE = 0.05
"""The seconds that a shortlisted lineup needs for each rival, if the solver is to beat the sketch."""
_STREETBALL_GLANCE = 0.15
_SKETCH_TIME = 0.3
"""The most of a suggestion's time that goes on the shortlist."""


class Meeting(NamedTuple):
    rival: Lineup
    chance: float
    value: float
    exact: bool = False


class Rating(NamedTuple):
    """A lineup against each rival that it may meet."""

    lineup: Lineup
    meetings: tuple[Meeting, ...]

    @property
    def value(self) -> float:
        return min(1.0, sum(meeting.chance * meeting.value for meeting in self.meetings))

    @property
    def exact(self) -> bool:
        return all(meeting.exact for meeting in self.meetings)


def sketch(lineup: Lineup, rival: Lineup, house: HouseRules) -> float:
    """A rough value, at once. With the published bench it is the mean race of the pairings with fewest draws."""
    if house.streetball:
        return Walk((lineup, rival), house.cycle).chance((0, 0))
    totals = lap_totals(lineup, rival, house.cycle)
    races, more_draws = _races(), min(totals) + DRAW // 2
    results = [races[total] for total in totals if total < more_draws]
    return sum(results) / len(results)


def _sketched(lineup: Lineup, rivals: Rivals, house: HouseRules) -> Rating:
    return Rating(
        lineup, tuple(Meeting(rival, chance, sketch(lineup, rival, house)) for rival, chance in rivals)
    )


def rate(lineup: Lineup, rivals: Rivals, house: HouseRules, seconds: float) -> Iterator[tuple[float, Rating]]:
    """The progress from 0 to 1, and the rating so far. Each value is a sketch until the solver gets to it."""
    deadline = perf_counter() + seconds
    likeliest_first = sorted(decisive(lineup, rivals, house), key=lambda rival: -rival[1])
    meetings = list(_sketched(lineup, likeliest_first, house).meetings)
    for done, (rival, chance) in enumerate(likeliest_first):
        so_far = done / len(meetings), Rating(lineup, tuple(meetings))
        yield so_far
        if perf_counter() < deadline:
            game = Position((lineup, rival), house)
            solver = Solver(game.lineups, house)
            for _ in solver.think(game, (deadline - perf_counter()) / (len(meetings) - done)):
                yield so_far
            view = solver.view(game)
            meetings[done] = Meeting(rival, chance, view.value, view.exact)
    yield 1.0, Rating(lineup, tuple(meetings))


def suggest(
    program: Mapping[Token, int], rivals: Rivals, house: HouseRules, seconds: float
) -> Iterator[tuple[float, Rating]]:
    """The progress, and the best lineup so far. Sketches make a shortlist; the solver halves it."""
    deadline = perf_counter() + seconds
    ratings: dict[Lineup, Rating] = {}

    def progress() -> float:
        return min(0.99, 1 - (deadline - perf_counter()) / seconds) if seconds else 0.0

    def best(lineups: Iterable[Lineup], count: int) -> list[Lineup]:
        return nlargest(count, lineups, key=lambda lineup: ratings[lineup].value)

    for leader in _explore(program, rivals, house, ratings):
        yield progress(), leader
        if perf_counter() > deadline - (1 - _SKETCH_TIME) * seconds:
            break
    glance = _STREETBALL_GLANCE if house.streetball else _GLANCE
    shortlist = best(ratings, max(2, int(min(_SHORTLIST, seconds / len(leader.meetings) / glance))))
    while perf_counter() < deadline:
        rounds_left = max(1, (len(shortlist) - 1).bit_length())
        allowed = (deadline - perf_counter()) / rounds_left / len(shortlist)
        leader = ratings[shortlist[0]]
        for lineup in shortlist:
            for _, rating in rate(lineup, rivals, house, min(allowed, deadline - perf_counter())):
                ratings[lineup] = rating
                yield progress(), leader
        shortlist = best(shortlist, (len(shortlist) + 1) // 2)
        if len(shortlist) == 1:
            break
    yield 1.0, ratings[shortlist[0]]


def _explore(
    program: Mapping[Token, int], rivals: Rivals, house: HouseRules, ratings: dict[Lineup, Rating]
) -> Iterator[Rating]:
    """Fill `ratings` with sketches, always swapping one token of the best lineup not yet varied."""
    fresh, best = [_first_lineup(program)], None
    unvaried: list[Rating] = []
    while True:
        for lineup in fresh:
            if lineup not in ratings:
                rating = ratings[lineup] = _sketched(lineup, decisive(lineup, rivals, house), house)
                insort(unvaried, rating, key=lambda each: each.value)
                best = rating if best is None or rating.value > best.value else best
                yield best
        if not unvaried:
            return
        fresh = list(_swaps(unvaried.pop().lineup, program))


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


@cache
def _races() -> dict[int, float]:
    """Your expected result from tip-off, for each sum of five packed changes."""
    totals = range(-_MOST_CHANGE, _MOST_CHANGE + 1)
    races = {
        yours * 32 + bots: race((0, 0), [(complex(yours, bots), 1.0)]) for yours in totals for bots in totals
    }
    return {
        total + draws * DRAW: chance for total, chance in races.items() for draws in range(LINEUP_SIZE + 1)
    }
