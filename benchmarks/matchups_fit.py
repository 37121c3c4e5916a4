"""Fit the weights of the solver's guess to exact values. It needs SciPy and a C compiler.

    python -m benchmarks.matchups_fit [--games N] [--streetball]

It starts from the present weights, and prints them again for guess.py or streetball.py in matchups/solver.
"""

import argparse
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from scipy.optimize import least_squares

from benchmarks.matchups_reference import exact_values, random_game
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.rules import BENCH_PLAYS, STREETBALL, Position, Side, play
from courtside.matchups.solver import guess, streetball
from courtside.matchups.solver.packed import BENCHES, Packed

SEED = 100
"""Not the seed of the positions that the solver is scored on."""

Sample = tuple[list[Position], list[float]]
"""Positions of one game, and their exact values."""
Errors = Callable[[Sequence[float]], list[float]]


def guessed_positions(start: Position, rng: Random, count: int = 500) -> list[Position]:
    """Positions of the kind that the search guesses at: past the opening, with a choice to make."""
    found: list[Position] = []
    while len(found) < count:
        game = start
        while not game.result and game.played < 30:
            if game.played >= 4 and len(game.available(Side.YOU)) > 1:
                found.append(game)
            game = play(game, *(rng.choice(game.available(side)) for side in Side))
    return found


def published_errors(samples: Sequence[Sample]) -> Errors:
    facts = []
    for positions, _ in samples:
        packed = Packed(positions[0].lineups, positions[0].house)
        facts.append((packed, [packed.key(game) & BENCHES for game in positions]))

    def errors(weights: Sequence[float]) -> list[float]:
        found = []
        for (positions, values), (packed, keys) in zip(samples, facts, strict=True):
            start = positions[0]
            guesses = guess.Guess(start.lineups, start.cycle, packed, guess.Weights(*map(float, weights)))
            for game, key, value in zip(positions, keys, values, strict=True):
                found.append(guesses.chance(game.scores, *guesses.lean(key)) - value)
        return found

    return errors


def streetball_errors(samples: Sequence[Sample]) -> Errors:
    """The errors of the prepared guess at each position, and of the rough drift in each game."""
    facts = []
    for positions, _ in samples:
        start = positions[0]
        packed = Packed(start.lineups, start.house)
        guesses = streetball.StreetballGuess(start.lineups, start.cycle, packed)
        list(guesses.prepare())
        facts.append(
            (guesses.walk.drift, [guesses.lean(packed.key(game) & BENCHES)[0] for game in positions])
        )

    def errors(weights: Sequence[float]) -> list[float]:
        found = []
        for (positions, values), (drift, leans) in zip(samples, facts, strict=True):
            walk = streetball.Walk(
                positions[0].lineups, positions[0].cycle, streetball.Weights(*map(float, weights))
            )
            found.append(abs(walk.drift - drift) / 10)
            walk.drift = drift
            for game, lean, value in zip(positions, leans, values, strict=True):
                found.append(walk.chance(game.scores, lean) - value)
        return found

    return errors


def fit(errors: Errors, present: Sequence[float], least: float) -> list[float]:
    fitted: list[float] = least_squares(errors, present, bounds=(least, 20), max_nfev=8).x.round(3).tolist()
    for name, weights in (("Present", present), ("Fitted", fitted)):
        print(f"{name}: root mean square error {fmean(error**2 for error in errors(weights)) ** 0.5:.4f}")
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the solver's guess.")
    parser.add_argument("--games", type=int, default=27)
    parser.add_argument("--streetball", action="store_true")
    args, rng = parser.parse_args(), Random(SEED)
    samples = []
    for number in range(args.games):
        if args.streetball:
            yours, bots = (bot_lineup(rng.choice(list(Level)), STREETBALL, rng) for _ in Side)
            start = Position((yours, bots), STREETBALL)
        else:
            start = random_game(rng, (1, 4, 6)[number % 3], BENCH_PLAYS)
        positions = guessed_positions(start, rng)
        samples.append((positions, exact_values(positions)))
    if args.streetball:
        print(streetball.Weights(*fit(streetball_errors(samples), streetball.Weights(), -20)))
    else:
        print(guess.Weights(*fit(published_errors(samples), guess.Weights(), 0)))


if __name__ == "__main__":
    main()
