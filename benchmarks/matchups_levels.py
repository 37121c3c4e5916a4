"""Play the levels against each other, and count the ties of quick games.

    python -m benchmarks.matchups_levels levels [--games N] [--batches B]
    python -m benchmarks.matchups_levels ties [--games N] [--picks LEVEL]

The Legend's thinking is counted in batches and not in seconds, so that every machine gets one result.
"""

import argparse
from collections import Counter
from itertools import islice, product
from random import Random

from courtside.matchups.bots import Level, bot_lineup, draw, quick_lineup, quick_mix
from courtside.matchups.program import STARTER_LINEUP, STARTER_PROGRAM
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


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the levels against each other.")
    parser.add_argument("what", choices=["ratings", "ties"])
    parser.add_argument("--games", type=int, default=400, help="for each figure")
    parser.add_argument("--batches", type=int, default=1, help="the Legend's work for each pick")
    parser.add_argument(
        "--picks", type=Level, default=Level.ROOKIE, help="the level that the player picks like"
    )
    args = parser.parse_args()
    if args.what == "ties":
        ties(args.games, args.picks, args.batches)


if __name__ == "__main__":
    main()
