"""A league of playbooks, each climbed as a best response to earlier ones.

A *book* is an array of genes, [gene, seat]: the start, then eight each of actions, actions without a
ball, turns to the left, and purchases. Books are stacked along a last axis.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from courtside.blacktop.rules.engine import SHOOT
from training.matches import AnyArray, opening, total

Books: TypeAlias = NDArray[np.int8]
Numbers: TypeAlias = NDArray[Any]

START, ACTION, OTHERWISE, LEFT, BUY = 0, 1, 9, 17, 25
GENES = 33
CHOICES = np.array([6] + [4] * 8 + [3] * 8 + [2] * 8 + [2] * 8)
MUTANTS = 96


def random_books(rng: Generator, count: int) -> Books:
    books: Books = (rng.random((GENES, 4, count)) * CHOICES[:, None, None]).astype(np.int8)
    books[BUY:] = rng.random((8, 4, count)) < 0.15
    return books


def book_actions(books: AnyArray, played: AnyArray, balls: AnyArray) -> AnyArray:
    actions = books[ACTION + played]
    return actions + ((actions == SHOOT) & (balls == 0)) * (books[OTHERWISE + played] + 1)


def book_purchases(books: AnyArray) -> list[AnyArray]:
    """The balls bought in each round. A seat has garnets for its first purchase only."""
    return [total((books[BUY + played] > 0) & ~books[BUY : BUY + played].any(0)) for played in range(8)]


def margins(ours: Books, theirs: Books, mirrored: Numbers) -> Numbers:
    books = np.concatenate([ours, theirs[..., ::-1]], axis=-1)
    matches = opening(books[START], mirrored)
    for played, bought in enumerate(book_purchases(books)):
        matches = matches.after(book_actions(books, played, matches.balls), books[LEFT + played], bought)
    return np.asarray(matches.lead()[: len(mirrored)])


def table(ours: Books, theirs: Books, mirrored: Numbers) -> Numbers:
    """The margin of each of our books against each of theirs."""
    rows, columns = ours.shape[-1], theirs.shape[-1]
    flat = margins(np.repeat(ours, columns, -1), np.tile(theirs, rows), np.tile(mirrored, rows))
    return flat.reshape(rows, columns)


def mutated(rng: Generator, books: Books) -> Books:
    """A small change to each book: single genes, a detour, or a seat joining a teammate for a while."""
    count = books.shape[-1]
    each, books, fresh = np.arange(count), books.copy(), random_books(rng, count)
    seat, mate = rng.integers(4, size=(2, count))
    kind, first = rng.integers(8, size=(2, count))
    for _ in range(2):
        gene = np.where(rng.random(count) < 0.4, ACTION + first, rng.integers(GENES, size=count))
        books[gene, seat, each] = fresh[gene, seat, each]
        first = np.where(rng.random(count) < 0.5, first, rng.integers(8, size=count))
    detour = kind < 2
    for played in (first, np.minimum(first + 1, 7)):
        books[LEFT + played, seat, each] ^= detour
    joins = each[kind == 2]
    for route in (START, *range(LEFT, BUY)):
        books[route, seat[joins], joins] = books[route, mate[joins], joins]
    rebuys = each[kind == 3]
    books[BUY:, seat[rebuys], rebuys] = np.arange(8)[:, None] == first[rebuys]
    return books


def _repeating(books: Books, period: int) -> Books:
    """People write plans that repeat, so some of the league's do too."""
    for part in (ACTION, OTHERWISE, LEFT):
        books[part : part + 8] = books[part + np.arange(8) % period]
    if period == 2:
        books[LEFT + 1 : BUY : 2] = 1 - books[LEFT]
    return books


def climb(
    rng: Generator, book: Books, opponents: Books, steps: int, period: int = 8, mirror: bool = True
) -> Books:
    mirrored = np.logical_and(rng.random(opponents.shape[-1]) < 0.5, mirror)
    for _ in range(steps):
        tried = mutated(rng, np.repeat(book, MUTANTS, -1))
        tried[..., -1:] = book
        results = table(_repeating(tried, period), opponents, mirrored)
        book = tried[..., [np.argmax((np.sign(results) + results / 12).mean(1))]]
    return book


def equilibrium(payoffs: Numbers) -> Numbers:
    """The mix of books that is hardest to beat, roughly, by multiplicative weights."""
    gains, mix = np.zeros(len(payoffs)), np.zeros(len(payoffs))
    for _ in range(300):
        weights = np.exp(gains - gains.max())
        weights /= weights.sum()
        gains += payoffs @ weights
        mix += weights
    return mix / float(mix.sum())


def league(rng: Generator, size: int) -> Books:
    """Double oracle, loosened for variety: few opponents or many, from the best mix or from any."""
    books = random_books(rng, 8)
    payoffs = np.zeros((size + 8, size + 8))
    while (count := books.shape[-1]) < size + 8:
        mix = equilibrium(payoffs[:count, :count])
        evenness = rng.choice([0.1, 0.5, 1.0])
        picked = rng.choice(count, rng.choice([4, 12, 32, 48]), p=(1 - evenness) * mix + evenness / count)
        period = rng.choice([2, 4, 8], p=[0.15, 0.05, 0.8])
        start = books[..., [rng.choice(count, p=mix)]] if rng.random() < 0.25 else random_books(rng, 1)
        book = climb(rng, start, books[..., picked], 20 if period == 2 else rng.choice([40, 80]), period)
        results = sum(np.sign(table(book, books, np.full(count, way))[0]) for way in (False, True)) / 2
        payoffs[count, :count], payoffs[:count, count] = results, -results
        books = np.concatenate([books, book], axis=-1)
    return books[..., 8:]


def casuals(rng: Generator, size: int) -> Books:
    """Half-made plans, such as a newcomer has: without them the network expects everyone to play well."""
    books = []
    for _ in range(size):
        steps, period = int(rng.integers(1, 12)), rng.choice([2, 4, 8])
        books.append(climb(rng, random_books(rng, 1), random_books(rng, 8), steps, period))
    return np.concatenate(books, axis=-1)
