"""Show how the season gets harder, or choose its teams again and write them to lineups.json.

    python -m benchmarks.matchups_season [--games N] [--choose]

Work is counted in batches and not in seconds, so that every machine gets one result.
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nlargest, nsmallest
from itertools import combinations, islice
from random import Random

from benchmarks.matchups_lineups import CYCLE, FILE, families, in_order, turns, view
from courtside.matchups.bots import WORTH, Level, draw, fit_for_first_game, quick_mix
from courtside.matchups.profile import STARTER_LINEUP, STARTER_PROGRAM
from courtside.matchups.rules import (
    KINDS,
    PUBLISHED,
    Lineup,
    Position,
    Side,
    codes,
    defense_count,
    forced_run,
    lineup_fault,
    play,
)
from courtside.matchups.season import TEAMS, team_lineup
from courtside.matchups.solver.advice import sketch
from courtside.matchups.solver.thinking import Solver, View

TARGETS = ((0.88, 1.00), (0.72, 0.97), (0.58, 0.92), (0.52, 0.85), (0.44, 0.76), (0.36, 0.67))
"""For the first teams: the value against each of the starter lineup, and of the starter Program's best."""
BATCHES = 6
OWNED = [lineup for lineup in combinations(in_order(tuple(STARTER_PROGRAM)), 5) if not lineup_fault(lineup)]
COLLECTED = [lineup for lineup in combinations(KINDS, 5) if not lineup_fault(lineup)]
"""The lineups of a player who owns one of each kind."""


@cache
def every_lineup() -> list[Lineup]:
    return [lineup for family in families() for lineup in turns(family)]


def counter(team: Lineup, options: Iterable[Lineup]) -> Lineup:
    shortlist = nlargest(5, options, key=lambda lineup: sketch(lineup, team, PUBLISHED))
    return max(shortlist, key=lambda lineup: view(lineup, team, BATCHES).value)


@cache
def sketched(team: Lineup) -> tuple[float, float]:
    return sketch(STARTER_LINEUP, team, PUBLISHED), max(sketch(lineup, team, PUBLISHED) for lineup in OWNED)


def solved(team: Lineup) -> tuple[float, float]:
    return view(STARTER_LINEUP, team, BATCHES).value, view(counter(team, OWNED), team, BATCHES).value


def nearest(target: tuple[float, float], pool: Sequence[Lineup]) -> Lineup:
    def miss(found: tuple[float, float]) -> float:
        return abs(found[0] - target[0]) + 2 * abs(found[1] - target[1])

    shortlist = nsmallest(6, pool, key=lambda team: miss(sketched(team)))
    return min(shortlist, key=lambda team: miss(solved(team)))


def hardest(pool: Sequence[Lineup], count: int) -> list[Lineup]:
    """The hardest lineups, in rising order: the last is the hardest to counter and punishes careless picks most."""

    def roughly(team: Lineup) -> float:
        return sum(sketched(team)) + max(sketch(lineup, team, PUBLISHED) for lineup in COLLECTED)

    def ease(team: Lineup) -> float:
        best = counter(team, COLLECTED)
        careless = results(best, team, Level.LEGEND, 100, [Level.ROOKIE])[0]
        return sum(solved(team)) + view(best, team, BATCHES).value + careless

    shortlist = nsmallest(10, nsmallest(50, pool, key=lambda team: sum(sketched(team))), key=roughly)
    return nsmallest(count, shortlist, key=ease)[::-1]


def first_rival(pool: Sequence[Lineup]) -> Lineup:
    """The easiest for the starter lineup that has more than one style, and is fit for a first game."""
    fit = (
        team
        for team in pool
        if len({token.style for token in team}) > 1 and fit_for_first_game(STARTER_LINEUP, team, PUBLISHED)
    )
    return max(fit, key=lambda team: sketch(STARTER_LINEUP, team, PUBLISHED))


def choose() -> None:
    """Teams hold four kinds or more, with some Defense, so that there is something to decide."""
    mixed = [lineup for lineup in every_lineup() if len(set(lineup)) >= 4 and defense_count(lineup)]
    strongest = nsmallest(500, mixed, key=lambda team: sketch(STARTER_LINEUP, team, PUBLISHED))
    pool = [*Random(1).sample(mixed, 2000), *strongest]
    teams = []
    for target in TARGETS:
        teams.append(nearest(target, pool))
        pool = [lineup for lineup in pool if len(set(lineup) - set(teams[-1])) >= 2]
    teams += hardest(pool, len(TEAMS) - len(teams))
    chosen = {"season": [codes(team) for team in teams], "first": codes(first_rival(mixed))}
    FILE.write_text(json.dumps(json.loads(FILE.read_text()) | chosen, indent=1) + "\n")


def results(yours: Lineup, team: Lineup, level: Level, games: int, players: Iterable[Level]) -> list[float]:
    """Your mean result when you pick as each of `players` does."""
    solver, rng = Solver((yours, team), PUBLISHED), Random(1)

    @cache
    def look(game: Position) -> View:
        for _ in islice(solver.think(game), 1 if game.played else BATCHES):
            pass
        return solver.view(game)

    def pick(game: Position, side: Side, by: Level) -> int:
        solves = by is Level.LEGEND and len(game.choices(side)) > 1
        return draw(look(game).mixes[side] if solves else quick_mix(by, game, side), rng.random())

    def one(you: Level) -> float:
        game = Position((yours, team), PUBLISHED)
        while not game.result:
            game = forced_run(play(game, pick(game, Side.YOU, you), pick(game, Side.BOT, level)))[1]
        return WORTH[game.result]

    return [sum(one(you) for _ in range(games)) / games for you in players]


def curve(games: int) -> None:
    players = (Level.ROOKIE, Level.LEGEND)
    print("Your mean result with random picks / the solver's picks.")
    print("| Team | Level | Starter lineup | Best of the starter tokens | Best of all 18 kinds |")
    for number, (name, level, *_) in enumerate(TEAMS):
        team = team_lineup(number, CYCLE)
        brought = (STARTER_LINEUP, counter(team, OWNED), counter(team, COLLECTED))
        cells = ["{:.0%} / {:.0%}".format(*results(yours, team, level, games, players)) for yours in brought]
        print(f"| {number + 1}. {name} | {level.title()} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Show how the season gets harder.")
    parser.add_argument("--games", type=int, default=100, help="for each figure")
    parser.add_argument("--choose", action="store_true", help="choose the teams again")
    args = parser.parse_args()
    if args.choose:
        choose()
    else:
        curve(args.games)


if __name__ == "__main__":
    main()
