"""Fit the weights of the solver's guess to exact values. It needs SciPy and a C compiler.

    python -m benchmarks.matchups_fit [--games N]

It starts from the present weights, and prints them again for game/courtside/matchups/guess.py.
"""

import argparse
from collections.abc import Sequence
from random import Random
from statistics import fmean

from scipy.optimize import least_squares

from benchmarks.matchups_reference import exact_values, random_game
from courtside.matchups.rules import Position, Side, play
from courtside.matchups.solver.guess import Guess, Weights
from courtside.matchups.solver.packed import Packed

SEED = 100
"""Not the seed of the positions that the solver is scored on."""


def guessed_positions(start: Position, rng: Random, count: int = 500) -> list[Position]:
    """Positions of the kind that the search guesses at: past the opening, with a choice opened by a draw."""
    found: list[Position] = []
    while len(found) < count:
        game = start
        while not game.result and game.played < 30:
            if game.played >= 4 and len(game.available(Side.YOU)) > 1:
                found.append(game)
            game = play(game, *(rng.choice(game.available(side)) for side in Side))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the solver's guess.")
    parser.add_argument("--games", type=int, default=27)
    rng = Random(SEED)
    samples = []
    for number in range(parser.parse_args().games):
        start = random_game(rng, (1, 4, 6)[number % 3])
        positions = guessed_positions(start, rng)
        packed = Packed(start.lineups, start.cycle)
        facts = [(game.scores, *packed.pairing(packed.key(game))) for game in positions]
        samples.append((start, facts, exact_values(positions)))

    def errors(weights: Sequence[float]) -> list[float]:
        found = []
        for start, facts, values in samples:
            guess = Guess(start.lineups, start.cycle, Weights(*map(float, weights)))
            for (scores, benched, free, count), value in zip(facts, values, strict=True):
                found.append(guess.chance(scores, guess.lean(benched, free, count <= 2), count <= 2) - value)
        return found

    fitted = least_squares(errors, Weights(), bounds=(0, 20), max_nfev=8).x.round(3)
    for name, weights in (("Present", Weights()), ("Fitted", fitted)):
        print(f"{name}: root mean square error {fmean(error**2 for error in errors(weights)) ** 0.5:.4f}")
    print(Weights(*fitted.tolist()))


if __name__ == "__main__":
    main()
