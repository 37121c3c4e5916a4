"""Books that keep climbing against the network while it learns, and so show it where it is predictable."""

import numpy as np

from training.league import climb

GAMES, WINDOW = 5, 24  # A hunter's two books each play this many games a step, and are compared this often.


def fitness(margins):
    """Smoother than the share of wins, so that fewer games tell two books apart."""
    return np.tanh(margins / 4).mean()


class Hunter:
    """A book, and a challenger that did better against recordings of the network."""

    def __init__(self, book):
        self.book = self.challenger = book
        self.margins, self.recordings = [], []
        self.score = 0.3

    def books(self):
        return np.repeat(np.concatenate([self.book, self.challenger], axis=-1), GAMES, axis=-1)

    def learn(self, rng, margins, recordings):
        self.margins.append(margins)
        self.recordings = [*self.recordings[1 - WINDOW :], recordings]
        self.score += 0.01 * ((np.sign(margins[:GAMES]).mean() + 1) / 2 - self.score)
        if len(self.margins) < WINDOW:
            return
        held, challenged = np.split(np.array(self.margins), 2, axis=1)
        if fitness(challenged) > fitness(held):
            self.book = self.challenger
        opponents = np.concatenate(self.recordings, axis=-1)
        self.challenger = climb(rng, self.book, opponents, rng.integers(1, 3), mirror=False)
        self.margins = []
