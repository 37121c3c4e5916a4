"""Books in the making that learn, by policy gradient, to beat the network as it is now."""

import numpy as np

from training.league import BUY, CHOICES, GENES, random_books
from training.network import policy_gradient, sample, softmax

_ROUND_OF_GENE = np.array([0, *[1 + gene % 8 for gene in range(GENES - 1)]])
_OPTIONS = np.arange(CHOICES.max())[:, None, None]
_RATE = 0.04


class Hunters:
    """Each hunter holds odds for every gene, [option, gene, seat], which harden until it is a book."""

    def __init__(self, rng, count, games):
        self.rng, self.games = rng, games
        self.logits, self.power = np.zeros((2, len(_OPTIONS), GENES, 4, count), np.float32)
        for hunter in range(count):
            self.restart(hunter)

    def restart(self, hunter, book=None):
        """Begin near `book`, or with no plan beyond a start."""
        lean = np.full((GENES, 1), 0.0 if book is None else 2.5)
        lean[0] = 3
        book = random_books(self.rng, 1)[..., 0] if book is None else book
        self.logits[..., hunter] = lean * (book == _OPTIONS) - 50 * (CHOICES[:, None] <= _OPTIONS)
        self.logits[0, BUY:, :, hunter] += 1.5
        self.power[..., hunter] = 0.1

    def book(self, hunter):
        return self.logits[..., hunter].argmax(0).astype(np.int8)

    def draw(self):
        self.chances = np.repeat(softmax(self.logits), self.games, axis=-1)
        self.drawn = sample(self.rng, self.chances)
        return self.drawn

    def learn(self, advantages):
        """`advantages` are the network's, against the books drawn: the pre-game round's, then each round's."""
        gains = -advantages.reshape(9, -1, self.games)
        gains = (gains - gains.mean(-1, keepdims=True)).reshape(9, -1)
        slope = policy_gradient(self.chances, self.drawn, gains[_ROUND_OF_GENE, None], 0.002)
        slope = slope.reshape(*self.logits.shape, self.games).sum(-1)
        self.power += 0.01 * (slope * slope - self.power)
        self.logits += _RATE * slope / (np.sqrt(self.power) + 0.01)
