"""Train the network by self-play, and against a pool of books that hunters keep adding to."""

import argparse
import time

import numpy as np

from training.hunters import Hunters
from training.league import mutated, random_books
from training.network import Optimiser, untrained
from training.rollout import Rollout

HUNTERS, HUNTER_GAMES, POOL_GAMES, RANDOM_GAMES, PAIRS = 4, 16, 124, 4, 96
HUNT = 1000  # Steps in a hunter's life.
REPORT = 500


def _score(margins):
    return (np.sign(margins) + 1) / 2


def train(rng, weights, pool, args):
    optimiser, hunters = Optimiser(weights), Hunters(rng, HUNTERS, HUNTER_GAMES)
    average = {name: values.copy() for name, values in weights.items()}
    threat = np.full(pool.shape[-1], 0.5)  # Each book's recent score against the network.
    hunted, scores = np.full(HUNTERS, 0.5), []
    hunts, pooled = np.s_[: HUNTERS * HUNTER_GAMES], np.s_[HUNTERS * HUNTER_GAMES :]
    for step in range(1, args.steps + 1):
        rate, temperature, greed = (
            float(np.interp(step, (0, args.steps), ends))
            for ends in (args.rate, args.temperature, args.greed)
        )
        odds = np.exp(5 * threat)
        picked = rng.choice(len(odds), POOL_GAMES, p=odds / odds.sum())
        books = pool[..., picked]
        for share in (2, 4, 8):  # The network should learn kinds of plan, not the pool by heart.
            books[..., : POOL_GAMES // share] = mutated(rng, books[..., : POOL_GAMES // share])
        books = np.concatenate([hunters.draw(), books, random_books(rng, RANDOM_GAMES)], axis=-1)
        rollout = Rollout(rng, weights, books, PAIRS, mishaps=0.04)
        slopes, advantages = rollout.lesson(temperature, greed)
        optimiser.step(slopes, rate)
        hunters.learn(advantages[:, hunts])
        for name, values in weights.items():
            average[name] += (values - average[name]) / min(step / 4 + 1, args.steps / 16)

        lost = _score(-rollout.margins)
        threat[picked] += 0.02 * (lost[pooled][:POOL_GAMES] - threat[picked])
        hunted += 0.02 * (lost[hunts].reshape(HUNTERS, -1).mean(1) - hunted)
        scores.append(1 - lost[pooled][:POOL_GAMES].mean())
        if step % (HUNT // HUNTERS) == 0:
            hunter = step * HUNTERS // HUNT % HUNTERS
            pool = np.concatenate([pool, hunters.book(hunter)[..., None]], axis=-1)
            threat = np.append(threat, hunted[hunter])
            hunters.restart(hunter, pool[..., rng.choice(picked)] if rng.random() < 0.6 else None)
        if step % REPORT == 0 or step == args.steps:
            against = f"against the pool {np.mean(scores[-REPORT:]):.3f}, its best book {threat.max():.2f}"
            print(
                f"step {step}, {time.process_time():.0f} s: {against}, hunters {hunted.round(2)}", flush=True
            )
            np.savez(args.out, pool=pool, **average)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", help="the .npz file to write")
    parser.add_argument("--resume", help="a .npz file to go on from, with its pool")
    parser.add_argument("--league", help="a .npy file of books to add to the pool")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    for name, ends in (("rate", (2e-3, 5e-4)), ("temperature", (0.02, 0.01)), ("greed", (0.8, 0.3))):
        parser.add_argument(f"--{name}", type=float, nargs=2, default=ends, metavar=("FIRST", "LAST"))
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    weights = dict(np.load(args.resume)) if args.resume else untrained(rng) | {"pool": random_books(rng, 0)}
    pools = [weights.pop("pool"), *([np.load(args.league)] if args.league else [])]
    train(rng, weights, np.concatenate(pools, axis=-1), args)


if __name__ == "__main__":
    main()
