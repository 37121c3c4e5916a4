"""Hill-climbing a book against a bot, to see how predictable the bot is.

Blind changes mostly waste their games, so each change is first picked from hundreds by trying them on
recordings of what the bot has just done. It is kept if it then does better against the bot itself, on
the same seeds. The climb starts from many strong books, and drops the weaker ones as it goes.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from training.hunters import fitness
from training.league import Books, Numbers, climb

Quarry: TypeAlias = Callable[[Books, int, int], tuple[Numbers, Books]]
"""Plays a book for a number of games from a seed. Gives the book's margins, and recordings of the bot."""

STAGES = ((32, 0.1), (8, 0.25), (3, 0.3), (1, 0.35))  # How many books climb, and their share of the games.
TRIAL = 150


def _improve(rng: Generator, play: Quarry, book: Books, games: int) -> tuple[Books, float]:
    """The book after climbing for about this many games, and its recent fitness."""
    recent: list[float] = []
    recordings: list[Books] = []
    for _ in range(max(1, -(-games // (2 * TRIAL)))):
        seed = int(rng.integers(1, 10**12))
        margins, recording = play(book, TRIAL, seed)
        recordings = [*recordings[-2:], recording]
        changed = climb(rng, book, np.concatenate(recordings, axis=-1), int(rng.integers(1, 4)), mirror=False)
        recent.append(fitness(margins))
        if fitness(play(changed, TRIAL, seed)[0]) > fitness(margins):
            book = changed
    return book, float(np.mean(recent[-5:]))


def best_response(rng: Generator, play: Quarry, starts: Books, games: int) -> Books:
    books = np.split(starts, starts.shape[-1], axis=-1)
    for count, share in STAGES:
        climbed = [_improve(rng, play, book, int(games * share / count)) for book in books[:count]]
        books = [book for book, _ in sorted(climbed, key=lambda pair: -pair[1])]
    return books[0]
