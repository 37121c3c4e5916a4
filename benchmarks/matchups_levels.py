"""Play the levels against each other.

    python -m benchmarks.matchups_levels [--games N] [--batches B] [--same-lineups]

The Legend's thinking is counted in batches and not in seconds, so that every machine gets one result.
"""

import argparse
from collections import Counter
from itertools import islice
from random import Random

from courtside.base.stats import proportion
from courtside.matchups.bots import Level, bot_lineup, draw, quick_mix
from courtside.matchups.rules import Cycle, HouseRules, Position, Result, Side, forced_run, play
from courtside.matchups.solver.thinking import Solver

PAIRS = [(Level.PRO, Level.ROOKIE), (Level.LEGEND, Level.ROOKIE), (Level.LEGEND, Level.PRO)]


def play_game(levels: tuple[Level, Level], rng: Random, batches: int, same_lineups: bool) -> Result:
    house = HouseRules(rng.choice(list(Cycle)))
    if same_lineups:
        lineups = (bot_lineup(Level.ROOKIE, house, rng),) * 2
    else:
        lineups = (bot_lineup(levels[0], house, rng), bot_lineup(levels[1], house, rng))
    game = Position(lineups, house)
    solver = Solver(lineups, house) if Level.LEGEND in levels else None

    def pick(side: Side) -> int:
        if not solver or levels[side] is not Level.LEGEND or len(game.choices(side)) == 1:
            return draw(quick_mix(levels[side], game, side), rng.random())
        for _ in islice(solver.think(game), batches):
            pass
        return draw(solver.view(game).mixes[side], rng.random())

    while not game.result:
        game = forced_run(play(game, pick(Side.YOU), pick(Side.BOT)))[1]
    return game.result


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the levels against each other.")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--batches", type=int, default=2, help="the Legend's work for each pick")
    parser.add_argument("--same-lineups", action="store_true", help="give both sides one random lineup")
    args = parser.parse_args()
    for levels in PAIRS:
        rng = Random(1)
        results = Counter(play_game(levels, rng, args.batches, args.same_lineups) for _ in range(args.games))
        share = proportion(results[Result.WIN] + results[Result.TIE] / 2, args.games)
        print(
            f"{levels[0]} against {levels[1]}: {share.value:.1%} ({share.low:.1%} to {share.high:.1%}); "
            f"won {results[Result.WIN]}, tied {results[Result.TIE]}, lost {results[Result.LOSS]}",
            flush=True,
        )


if __name__ == "__main__":
    main()
