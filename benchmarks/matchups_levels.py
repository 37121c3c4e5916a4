"""Measure the levels' and the teams' strengths, and count the ties of quick games.

    python -m benchmarks.matchups_levels levels [--games N] [--batches B]
    python -m benchmarks.matchups_levels teams [--games N] [--batches B]
    python -m benchmarks.matchups_levels ties [--games N] [--picks LEVEL]

The Legend's thinking is counted in batches and not in seconds, so that every machine gets one result.
"""

import argparse
from collections import Counter
from itertools import combinations, islice, product
from math import log10
from random import Random
from statistics import fmean

from courtside.base.stats import proportion
from courtside.matchups.bots import WORTH, Level, bot_lineup, draw, quick_lineup, quick_mix
from courtside.matchups.profile import STARTER_LINEUP, STARTER_PROGRAM
from courtside.matchups.rules import (
    LINEUP_SIZE,
    PUBLISHED,
    STREETBALL,
    Cycle,
    HouseRules,
    Lineup,
    Position,
    Result,
    Side,
    forced_run,
    lineup_fault,
    play,
)
from courtside.matchups.season import TEAMS, team_lineup
from courtside.matchups.solver.thinking import Solver

Levels = tuple[Level, Level]
HOUSES = {"Published": PUBLISHED, "Streetball": STREETBALL}


def play_out(game: Position, levels: Levels, rng: Random, batches: int = 1) -> Result:
    solver = Solver(game.lineups, game.house) if Level.LEGEND in levels else None
    if solver:
        solver.prepare()
    while not (game := forced_run(game)[1]).result:
        mixes = [
            quick_mix(level, game, side)
            for level, side in zip(levels, Side, strict=True)
            if level is not Level.LEGEND
        ]
        if solver:
            for _ in islice(solver.think(game), batches):
                pass
            best = solver.view(game).mixes
            for side in Side:
                if levels[side] is Level.LEGEND:
                    mixes.insert(side, best[side])
        game = play(game, *(draw(mix, rng.random()) for mix in mixes))
    return game.result


def quick_game(yours: Lineup, level: Level, house: HouseRules, rng: Random) -> Position:
    return Position((yours, quick_lineup(level, yours, house, rng)), house)


def any_cycle(house: HouseRules, rng: Random) -> HouseRules:
    return house._replace(cycle=rng.choice(list(Cycle)))


def players_lineups(house: HouseRules, rng: Random) -> dict[str, Lineup]:
    while lineup_fault(owned := tuple(rng.sample(list(STARTER_PROGRAM), LINEUP_SIZE))):
        pass
    like_bots = {f"{level.title()}'s": bot_lineup(level, house, rng) for level in Level}
    return {"Starter": STARTER_LINEUP, "Starter tokens": owned, **like_bots}


def ties(games: int, picks: Level, batches: int) -> None:
    for (name, rules), level in product(HOUSES.items(), Level):
        rng, tied = Random(1), Counter[str]()
        for _ in range(games):
            house = any_cycle(rules, rng)
            for kind, yours in players_lineups(house, rng).items():
                game = quick_game(yours, level, house, rng)
                tied[kind] += play_out(game, (picks, level), rng, batches) is Result.TIE
        print(
            f"{name}, {level}: {tied.total() / games / len(tied):.2%} tied; of {games} each, {dict(tied)}",
            flush=True,
        )


def levels(games: int, batches: int) -> None:
    """Each side brings its own lineup, and the weaker level's is the one that is known first."""
    for (name, rules), (weaker, stronger) in product(HOUSES.items(), combinations(Level, 2)):
        rng, results = Random(1), Counter[Result]()
        for _ in range(games):
            house = any_cycle(rules, rng)
            game = quick_game(bot_lineup(weaker, house, rng), stronger, house, rng)
            results[play_out(game, (weaker, stronger), rng, batches)] += 1
        share = proportion(results[Result.LOSS] + results[Result.TIE] / 2, games)
        print(
            f"{name}, {stronger} against {weaker}: {share.value:.1%} ({share.low:.1%} to {share.high:.1%}), "
            f"{elo(share.value):+.0f} Elo, {results[Result.TIE]} tied",
            flush=True,
        )


def teams(games: int, batches: int) -> None:
    """Each team against the Rookie, who brings any lineup."""
    for number, team in enumerate(TEAMS):
        rng, lineup = Random(1), team_lineup(number, Cycle.STANDARD)
        brought = [bot_lineup(Level.ROOKIE, PUBLISHED, rng) for _ in range(games)]
        results = [
            play_out(Position((yours, lineup)), (Level.ROOKIE, team.level), rng, batches) for yours in brought
        ]
        share = 1 - fmean(WORTH[result] for result in results)
        print(f"{team.name}: {share:.1%}, {elo(share):+.0f} Elo", flush=True)


def elo(share: float) -> float:
    """The lead in rating at which this share of the points is expected."""
    return 400 * log10(share / (1 - share))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots by playing games.")
    parser.add_argument("what", choices=["levels", "teams", "ties"])
    parser.add_argument("--games", type=int, default=400, help="for each figure")
    parser.add_argument("--batches", type=int, default=1, help="the Legend's work for each pick")
    parser.add_argument("--picks", type=Level, default=Level.PRO, help="the level that the player picks like")
    args = parser.parse_args()
    if args.what == "ties":
        ties(args.games, args.picks, args.batches)
    else:
        {"levels": levels, "teams": teams}[args.what](args.games, args.batches)


if __name__ == "__main__":
    main()
