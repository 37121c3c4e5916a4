"""Choose the lineups in game/courtside/matchups/lineups.json. It takes some minutes.

    python -m benchmarks.matchups_lineups [rookie] [pro] [legend] [streetball] [daily]

The Legend's mix is an equilibrium of the game of choosing lineups, found by repeated best response:
solve the game among the lineups found so far, look for the lineup that does best against that mix, add it.
It is the game against a player who answers the mix half the time, and otherwise brings any lineup.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from heapq import nlargest
from itertools import combinations_with_replacement, islice
from pathlib import Path
from random import Random
from statistics import fmean

from courtside.matchups import bots
from courtside.matchups.bots import TURNS, Level, bot_lineup, turned
from courtside.matchups.rules import (
    KINDS,
    LINEUP_SIZE,
    PUBLISHED,
    STREETBALL,
    Cycle,
    Lineup,
    Position,
    Side,
    codes,
    defense_count,
    lineup_fault,
)
from courtside.matchups.solver import matrix
from courtside.matchups.solver.advice import sketch
from courtside.matchups.solver.thinking import Solver, View

FILE = Path(bots.__file__).with_name("lineups.json")
CYCLE = Cycle.STANDARD
DAILY_GAMES = 61
FIELD = 20
FIELD_WEIGHT = 1.0
SKILL = 0.12
"""About what better picks add to an even game. They add nothing to one that the lineups have decided."""

Mix = dict[Lineup, float]
Measure = Callable[[Lineup, Lineup], float]


@cache
def view(yours: Lineup, bots: Lineup, batches: int) -> View:
    """Work is counted in batches and not in seconds, so that every machine chooses the same lineups."""
    game = Position((yours, bots))
    solver = Solver(game.lineups, game.house)
    for _ in islice(solver.think(game), batches):
        pass
    return solver.view(game)


def in_order(lineup: Lineup) -> Lineup:
    return tuple(sorted(lineup, key=KINDS.index))


@cache
def turns(lineup: Lineup) -> list[Lineup]:
    return [in_order(turned(lineup, turn)) for turn in TURNS]


def families() -> list[Lineup]:
    """Every legal lineup, but only one of each three that differ by a turn of the styles."""
    every = combinations_with_replacement(KINDS, LINEUP_SIZE)
    return [
        lineup for lineup in every if not lineup_fault(lineup) and lineup == min(turns(lineup), key=codes)
    ]


@cache
def roughly(lineup: Lineup, family: Lineup) -> float:
    return fmean(sketch(lineup, rival, PUBLISHED) for rival in turns(family))


def searched(lineup: Lineup, family: Lineup, batches: int) -> float:
    if codes(lineup) >= codes(family):
        return 0.5 if lineup == family else 1 - searched(family, lineup, batches)
    return fmean(view(lineup, rival, batches).value for rival in turns(family))


@cache
def strength(lineup: Lineup) -> float:
    """Roughly how a lineup fares against a weaker player with a lineup made at random."""
    values = [
        sketch(lineup, rival, PUBLISHED) for family in random_lineups(0)[:FIELD] for rival in turns(family)
    ]
    return fmean(value + SKILL * 4 * value * (1 - value) for value in values)


def worth(lineup: Lineup, mix: Mix, measure: Measure) -> float:
    return sum(
        chance * (measure(lineup, family) + FIELD_WEIGHT * (strength(lineup) - strength(family)))
        for family, chance in mix.items()
    )


def equilibrium(pool: list[Lineup], stages: list[tuple[Measure, int]]) -> Mix:
    """Each stage keeps the best few replies by its measure. The last measure is the judge."""
    everything, judge = families(), stages[-1][0]
    while True:
        chances = matrix.solve([[worth(lineup, {family: 1}, judge) for family in pool] for lineup in pool])[1]
        mix = {family: chance for family, chance in zip(pool, chances, strict=True) if chance > 0}
        replies = [lineup for lineup in everything if lineup not in pool]
        for measure, kept in stages:
            replies = nlargest(kept, replies, key=partial(worth, mix=mix, measure=measure))
        value = worth(replies[0], mix, judge)
        print(f"{len(mix)} of {len(pool)} families; {codes(replies[0])} gets {value:.3f}", flush=True)
        if value < 0.52:
            return mix
        pool = [*pool, *(reply for reply in replies if worth(reply, mix, judge) > 0.5)]


def legend() -> dict[str, float]:
    glance, look = partial(searched, batches=1), partial(searched, batches=8)
    mix = equilibrium([max(families(), key=strength)], [(roughly, 1)])
    mix = equilibrium(list(mix), [(roughly, 30), (glance, 5), (look, 3)])
    counters = families()
    stages: list[tuple[Measure, int]] = [(roughly, 20), (glance, 3), (look, 1)]
    for measure, kept in stages:
        scores = {
            lineup: sum(p * measure(lineup, family) for family, p in mix.items()) for lineup in counters
        }
        counters = nlargest(kept, counters, key=scores.__getitem__)
    print(f"The best counter found among all lineups, {codes(counters[0])}, gets {scores[counters[0]]:.3f}")
    return {codes(family): round(chance, 2) for family, chance in mix.items() if chance >= 0.02}


def streetball() -> dict[str, float]:
    """The Legend's lineups for Streetball: the strongest against a field, each two tokens from the others.

    The very strongest have three Defense tokens, but those often tie with a player who defends too.
    """
    field = [
        turned(lineup, turn) for lineup in sorted(random_lineups(0), key=strength)[150::15] for turn in TURNS
    ]

    def against(rivals: list[Lineup]) -> Callable[[Lineup], float]:
        return lambda lineup: fmean(sketch(lineup, rival, STREETBALL) for rival in rivals)

    chosen: list[Lineup] = []
    for defense, count in ((3, 4), (2, 6), (1, 2)):
        pool = [lineup for lineup in families() if defense_count(lineup) == defense]
        pool = sorted(nlargest(400, pool, key=against(field[-6:])), key=against(field), reverse=True)
        for _ in range(count):
            chosen.append(pool[0])
            pool = [
                lineup
                for lineup in pool
                if all((Counter(lineup) - Counter(twin)).total() >= 2 for twin in turns(pool[0]))
            ]
    return dict.fromkeys(map(codes, chosen), 1)


def spread(pool: list[Lineup], count: int) -> dict[str, float]:
    """Lineups evenly spaced by strength."""
    pool = sorted(pool, key=strength)
    return {codes(pool[len(pool) * (2 * place + 1) // (2 * count)]): 1 for place in range(count)}


@cache
def random_lineups(seed: int) -> list[Lineup]:
    rng = Random(seed)
    return [in_order(bot_lineup(Level.ROOKIE, PUBLISHED, rng)) for _ in range(300)]


def rookie() -> dict[str, float]:
    return spread(random_lineups(1), 6)


def pro() -> dict[str, float]:
    """Varied lineups from the strongest fifth, and enough that some are left when those that may tie are not."""
    pool = sorted(random_lineups(2), key=strength)
    return spread([lineup for lineup in pool[-len(pool) // 5 :] if varied(lineup)], 12)


def varied(lineup: Lineup) -> bool:
    return len(set(lineup)) == LINEUP_SIZE and defense_count(lineup) > 0


def daily() -> list[list[str]]:
    """Close games in which each side can open badly."""
    rng = Random(3)
    found: list[list[str]] = []
    while len(found) < DAILY_GAMES:
        yours, bots = (in_order(bot_lineup(Level.ROOKIE, PUBLISHED, rng)) for _ in Side)
        pair = yours, bots
        if not all(map(varied, pair)) or abs(sketch(*pair, PUBLISHED) - 0.5) > 0.08:
            continue
        if all(interesting(view(*pair, batches)) for batches in (1, 25)):
            found.append([codes(lineup) for lineup in pair])
    return found


def interesting(opening: View) -> bool:
    results = opening.results.values()
    mixed = all(max(mix) < 0.7 for mix in opening.mixes)
    return abs(opening.value - 0.5) < 0.05 and mixed and max(results) - min(results) > 0.3


def main() -> None:
    parts = {"rookie": rookie, "pro": pro, "legend": legend, "streetball": streetball, "daily": daily}
    for name in sys.argv[1:] or parts:
        chosen = parts[name]()
        stored = json.loads(FILE.read_text()) | {name: chosen}
        FILE.write_text(json.dumps(stored, indent=1) + "\n")


if __name__ == "__main__":
    main()
