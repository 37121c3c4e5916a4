"""Write fresh, exactly solved positions in the format of the yardstick. It needs a C compiler.

    python -m benchmarks.matchups_reference --games 24 --seed 1 [--bench 3] > fresh.jsonl
    python -m benchmarks.matchups_reference --check

`--check` compares this reference with the positions in tests/cases instead.
"""

import argparse
import atexit
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, product
from pathlib import Path
from random import Random

from benchmarks.matchups_yardstick import read_cases
from courtside.base.fields import Json
from courtside.matchups import script
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.rules import (
    BENCH_PLAYS,
    KINDS,
    LINEUP_SIZE,
    STREETBALL_BENCH,
    Cycle,
    HouseRules,
    Position,
    Side,
    lineup_fault,
    play,
)

SLOT_PAIRS = list(product(range(LINEUP_SIZE), repeat=2))


@cache
def _program(bench: int) -> Path:
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    source, program = Path(__file__).with_suffix(".c"), folder / "reference"
    flags = ["-O3", "-march=native", "-fno-trapping-math", f"-DBENCH={bench}"]
    subprocess.run(["cc", *flags, source, "-o", program], check=True)
    return program


def exact_values(positions: Sequence[Position]) -> list[float]:
    """The values of positions that all have the same lineups. It takes seconds, however many they are."""
    numbers = [change for picks in SLOT_PAIRS for change in positions[0].clash(*picks).change]
    for game in positions:
        numbers += [game.played, *game.scores, *game.benches[Side.YOU], *game.benches[Side.BOT]]
    text = " ".join(map(str, numbers))
    out = subprocess.run(
        [_program(positions[0].house.bench)], input=text, text=True, stdout=subprocess.PIPE, check=True
    ).stdout
    found = dict(line.split() for line in out.splitlines())
    return [float(found[str(number)]) for number in range(len(positions))]


def expectations(positions: Sequence[Position]) -> list[Json]:
    slots = [(game.available(Side.YOU), game.available(Side.BOT)) for game in positions]
    after = [
        play(game, *picks) for game, free in zip(positions, slots, strict=True) for picks in product(*free)
    ]
    values = iter(exact_values([*after, *positions]))
    matrices = [[[next(values) for _ in columns] for _ in rows] for rows, columns in slots]
    return [
        {"rows": rows, "columns": columns, "matrix": matrix, "value": next(values)}
        for (rows, columns), matrix in zip(slots, matrices, strict=True)
    ]


def draws(game: Position) -> list[script.Picks]:
    free = product(game.available(Side.YOU), game.available(Side.BOT))
    return [picks for picks in free if game.clash(*picks).winner is None]


def random_game(rng: Random, least_draws: int, bench: int) -> Position:
    """Random lineups in which at least this many of the 25 pairs draw."""
    while True:
        house = HouseRules(rng.choice(list(Cycle)), bench)
        yours = bot_lineup(Level.ROOKIE, house, rng)
        bots = tuple(rng.choices(KINDS, k=LINEUP_SIZE))
        game = Position((yours, bots), house)
        if not lineup_fault(bots) and len(draws(game)) >= least_draws:
            return game


def random_plays(start: Position, rng: Random, length: int, opening_draws: int = 0) -> list[script.Picks]:
    """Up to `length` random plays after some draws, ending where there is a choice to make."""
    plays = draws(start)[:1] * opening_draws
    game, kept = script.replay(start, plays)[-1], len(plays)
    for _ in range(length):
        plays.append((rng.choice(game.available(Side.YOU)), rng.choice(game.available(Side.BOT))))
        game = play(game, *plays[-1])
        if game.result:
            break
        if not game.forced:
            kept = len(plays)
    return plays[:kept]


def fresh_cases(games: int, rng: Random, bench: int) -> Iterator[Json]:
    """A third of the games are any, a third have 4 or more drawing pairs, and a third 6 or more."""
    for number in range(games):
        start = random_game(rng, (0, 4, 6)[number % 3], bench)
        lines = [random_plays(start, rng, length) for length in (0, 1, 2, 3, 12)]
        lines.append(random_plays(start, rng, rng.randrange(3), opening_draws=rng.randrange(60, 96)))
        lines = [plays for index, plays in enumerate(lines) if plays not in lines[:index]]
        positions = [script.replay(start, plays)[-1] for plays in lines]
        for plays, expect in zip(lines, expectations(positions), strict=True):
            yield {**script.write_script(start, plays), "expect": expect}


def check() -> None:
    worst = 0.0
    for start, group in groupby(read_cases(), key=lambda case: script.read_script(case)[0]):
        cases = list(group)
        values = exact_values([script.replay(start, script.read_script(case)[1])[-1] for case in cases])
        worst = max(worst, *(abs(case["expect"]["value"] - v) for case, v in zip(cases, values, strict=True)))
    print(f"The largest difference in a value is {worst:.6f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write exactly solved positions, one on each line.")
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bench", type=int, choices=[BENCH_PLAYS, STREETBALL_BENCH], default=BENCH_PLAYS)
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    if args.check:
        check()
        return
    for case in fresh_cases(args.games, Random(args.seed), args.bench):
        print(json.dumps(case), flush=True)


if __name__ == "__main__":
    main()
