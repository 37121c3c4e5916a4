"""Train the network by self-play, and against a pool of books that hunters keep adding to."""

import argparse
import time

import numpy as np

from training.hunters import Hunter
from training.league import mutated, random_books
from training.network import Optimiser, untrained
from training.rollout import Rollout

HUNTERS, POOL_GAMES, RANDOM_GAMES, PAIRS = 8, 54, 2, 124
HUNT = 1200  # Steps in a hunter's life.
REPORT = 500


class Pool:
    """Books to practise against. Those that have lately done best against the network come up most."""

    def __init__(self, books):
        self.books, self.threat = books, np.full(books.shape[-1], 0.3)

    def add(self, book, threat):
        self.books = np.concatenate([self.books, book], axis=-1)
        self.threat = np.append(self.threat, threat)

    def pick(self, rng, count, bias):
        odds = np.exp(bias * self.threat)
        return rng.choice(len(odds), count, p=odds / odds.sum())

    def draw(self, rng):
        self.drawn = self.pick(rng, POOL_GAMES, bias=6)
        books = self.books[..., self.drawn]
        for share in (2, 4):  # The network should learn kinds of plan, not the pool by heart.
            books[..., : POOL_GAMES // share] = mutated(rng, books[..., : POOL_GAMES // share])
        return books

    def learn(self, margins):
        scores = (np.sign(margins) + 1) / 2
        self.threat[self.drawn] += 0.03 * (scores - self.threat[self.drawn])


def train(rng, weights, pool, args):
    optimiser, average = Optimiser(weights), {name: values.copy() for name, values in weights.items()}
    hunters = [Hunter(pool.books[..., pool.pick(rng, 1, bias=0)]) for _ in range(HUNTERS)]
    for step in range(1, args.steps + 1):
        schedules = (args.rate, args.temperature, args.greed)
        rate, temperature, greed = (float(np.interp(step, (0, args.steps), ends)) for ends in schedules)
        books = [*(hunter.books() for hunter in hunters), pool.draw(rng), random_books(rng, RANDOM_GAMES)]
        rollout = Rollout(rng, weights, np.concatenate(books, axis=-1), PAIRS, mishaps=0.04)
        optimiser.step(rollout.lesson(temperature, greed), rate)
        for name, values in weights.items():  # What is shipped is a running average, which wobbles less.
            average[name] += (values - average[name]) / min(step / 4 + 1, args.steps / 10)

        ends = np.cumsum([part.shape[-1] for part in books])
        margins, recordings = np.split(-rollout.margins, ends), np.split(rollout.recordings, ends, axis=-1)
        for hunter, its_margins, its_recordings in zip(hunters, margins, recordings, strict=False):
            hunter.learn(rng, its_margins, its_recordings)
        pool.learn(margins[HUNTERS])
        if step % (HUNT // HUNTERS) == 0:
            for hunter in hunters[:4]:
                pool.add(hunter.book, hunter.score)
            # A new hunter starts from the pool, or from a game that the network played against itself.
            start = recordings[-1][..., :1] if rng.random() < 0.5 else pool.books[..., pool.pick(rng, 1, 15)]
            hunters = [*hunters[1:], Hunter(start.copy())]
        if step % REPORT == 0 or step == args.steps:
            scores = np.round([hunter.score for hunter in hunters], 2)
            print(f"step {step}, {time.process_time():.0f} s: the hunters score {scores}", flush=True)
            np.savez(args.out, pool=pool.books, **average)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", help="the .npz file to write")
    parser.add_argument("--resume", help="a .npz file to go on from, with its pool")
    parser.add_argument("--books", nargs="*", default=[], help=".npy files of books to add to the pool")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    for name, ends in (("rate", (2e-3, 5e-4)), ("temperature", (0.02, 0.01)), ("greed", (0.8, 0.3))):
        parser.add_argument(f"--{name}", type=float, nargs=2, default=ends, metavar=("FIRST", "LAST"))
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    weights = dict(np.load(args.resume)) if args.resume else untrained(rng) | {"pool": random_books(rng, 0)}
    pools = [weights.pop("pool"), *map(np.load, args.books)]
    train(rng, weights, Pool(np.concatenate(pools, axis=-1)), args)


if __name__ == "__main__":
    main()
