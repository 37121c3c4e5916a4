"""The network's opponents: a pool of books, and hunters that keep climbing against it while it learns."""

import numpy as np
from numpy.random import Generator

from training.league import Books, Numbers, climb, mutated, random_books

HUNTERS, POOL_GAMES, RANDOM_GAMES = 8, 46, 2
GAMES, WINDOW = 5, 24  # A hunter's two books each play this many games a step, and are compared this often.
HUNT = 1200  # Steps in a hunter's life.


def fitness(margins: Numbers) -> float:
    """Smoother than the share of wins, so that fewer games tell two books apart."""
    return float(np.tanh(margins / 4).mean())


def scores(margins: Numbers) -> Numbers:
    """1 for a win, and half for a tie."""
    return np.asarray((np.sign(margins) + 1) / 2)


class Hunter:
    """A book, and a challenger that did better against recordings of the network."""

    def __init__(self, book: Books) -> None:
        self.book = self.challenger = book
        self.margins: list[Numbers] = []
        self.recordings: list[Books] = []
        self.score = 0.3

    def books(self) -> Books:
        return np.repeat(np.concatenate([self.book, self.challenger], axis=-1), GAMES, axis=-1)

    def learn(self, rng: Generator, margins: Numbers, recordings: Books) -> None:
        self.margins.append(margins)
        self.recordings = [*self.recordings[1 - WINDOW :], recordings]
        self.score += 0.01 * (float(scores(margins[:GAMES]).mean()) - self.score)
        if len(self.margins) < WINDOW:
            return
        held, challenged = np.split(np.array(self.margins), 2, axis=1)
        if fitness(challenged) > fitness(held):
            self.book = self.challenger
        opponents = np.concatenate(self.recordings, axis=-1)
        self.challenger = climb(rng, self.book, opponents, int(rng.integers(1, 3)), mirror=False)
        self.margins = []


class Opponents:
    """Of the pool's books, those that have lately done best against the network come up most."""

    def __init__(self, rng: Generator, pool: Books) -> None:
        self.rng, self.pool, self.threat = rng, pool, np.full(pool.shape[-1], 0.3)
        self.hunters = [Hunter(pool[..., self._pick(1, bias=0)]) for _ in range(HUNTERS)]
        self.steps = 0

    def _pick(self, count: int, bias: float) -> Numbers:
        odds = np.exp(bias * self.threat)
        return self.rng.choice(len(odds), count, p=odds / odds.sum())

    def draw(self) -> Books:
        """The books for one step: the hunters', some of the pool's, and a few at random."""
        self.drawn = self._pick(POOL_GAMES, bias=6)
        books = self.pool[..., self.drawn]
        for share in (2, 4):  # The network should learn kinds of plan, not the pool by heart.
            books[..., : POOL_GAMES // share] = mutated(self.rng, books[..., : POOL_GAMES // share])
        hunting = [hunter.books() for hunter in self.hunters]
        return np.concatenate([*hunting, books, random_books(self.rng, RANDOM_GAMES)], axis=-1)

    def learn(self, margins: Numbers, recordings: Books) -> None:
        """From the network's sides: those that met the books drawn, and then those that met each other."""
        ends = 2 * GAMES * np.arange(1, HUNTERS + 1)
        *hunted, rest = np.split(-margins, ends)
        for hunter, *its in zip(self.hunters, hunted, np.split(recordings, ends, axis=-1), strict=False):
            hunter.learn(self.rng, *its)
        self.threat[self.drawn] += 0.03 * (scores(rest[:POOL_GAMES]) - self.threat[self.drawn])
        self.steps += 1
        if self.steps % (HUNT // HUNTERS) == 0:
            self._retire_oldest(recordings[..., -1:].copy())

    def _retire_oldest(self, own_game: Books) -> None:
        """The hunter that replaces it starts from the pool, or from a game that the network played against itself."""
        elders = self.hunters[: HUNTERS // 2]
        self.pool = np.concatenate([self.pool, *(hunter.book for hunter in elders)], axis=-1)
        self.threat = np.append(self.threat, [hunter.score for hunter in elders])
        start = own_game if self.rng.random() < 0.5 else self.pool[..., self._pick(1, bias=15)]
        self.hunters = [*self.hunters[1:], Hunter(start)]
