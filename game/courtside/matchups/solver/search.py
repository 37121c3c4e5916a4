"""A best-first search that spends its time where the answer depends on a guess.

A searched position has a *value*, from the matrix game of its outcomes, and gives each outcome a
*share*. Its *doubt* is the largest product of shares down to a guess, times that guess's own doubt;
0 means that its value is proved. `deepen` follows every line whose doubt is above a *bar*, then lowers it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import mul
from typing import TypeVar

from courtside.matchups.rules import MOST_PLAYS, HouseRules, Lineup
from courtside.matchups.solver.guess import Guess
from courtside.matchups.solver.matrix import in_rows
from courtside.matchups.solver.packed import BENCHES, LOST, PLAYED, SCORES, TIED, WON, Packed, unpack_scores
from courtside.matchups.solver.shares import skip, skipping, unskip, weigh, weigh_square, weigh_stall
from courtside.matchups.solver.streetball import StreetballGuess

_Value = TypeVar("_Value")

_Node = tuple[float, float, tuple[int, ...], int, tuple[float, ...]]
"""Value, doubt, outcomes row by row, the length of a row, and the outcomes' shares.

Tuples of numbers are small, and the garbage collector soon stops looking at them."""

_FINISHED: dict[int, _Node] = {
    WON: (1.0, 0.0, (), 0, ()),
    LOST: (0.0, 0.0, (), 0, ()),
    TIED: (0.5, 0.0, (), 0, ()),
}

_LEAST_SHARE = 0.08
"""Every pick in the position asked about is judged, even a bad one."""
_BAR_FALL = 0.5
_NEGLIGIBLE = 1e-14
"""A doubt that is not worth searching."""
_LOOSE_DOUBT = 0.6
"""With more than two tokens free, a guess is better and a closer look costs more."""

_LATE = 64 << PLAYED
_TWIN = (1 << PLAYED) - 1 | _LATE
"""Masks out the plays made, unless the game is late. Before that the count seldom matters, so a
position's *twin*, searched at another count, is the best guess at it."""
_TWIN_DOUBT = 0.01


class _Lazy(dict[int, _Value]):
    """A table that fills itself. Looking up what it has is faster than calling a cached function."""

    def __init__(self, make: Callable[[int], _Value]) -> None:
        self._make = make

    def __missing__(self, key: int) -> _Value:
        self[key] = value = self._make(key)
        return value


def _unsearched(guess: Guess | StreetballGuess) -> dict[int, dict[int, _Node]]:
    """Guessed nodes, by a key without its scores, then by the scores. Benches that lean alike share them."""

    @cache
    def by_scores(yours: int, bots: int, tight: bool, trust: float) -> dict[int, _Node]:
        def node(scores: int) -> _Node:
            chance = guess.chance(unpack_scores(scores), complex(yours, bots) / guess.grain, tight)
            doubt = (chance * (1 - chance)) ** 0.7 * (1 if tight else _LOOSE_DOUBT)
            return 0.5 + (chance - 0.5) * trust, doubt, (), 0, ()

        return _Lazy(node)

    def rounded(benches: int) -> tuple[int, int, bool]:
        lean, tight = guess.lean(benches)
        return round(lean.real * guess.grain), round(lean.imag * guess.grain), tight

    leans = _Lazy(rounded)
    # As the plays run out, a tie grows likely.
    trusts = [round(left**2 / (left**2 + 36), 1) for left in range(MOST_PLAYS, 0, -1)]
    return _Lazy(lambda key: by_scores(*leans[key & BENCHES], trusts[key >> PLAYED]))


class Search:
    """What is known so far of the game between two lineups."""

    def __init__(self, lineups: tuple[Lineup, Lineup], house: HouseRules) -> None:
        self.packed = Packed(lineups, house)
        self.guess = (StreetballGuess if house.streetball else Guess)(lineups, house.cycle, self.packed)
        self._unsearched = _unsearched(self.guess)
        self._preparation = self.guess.prepare() if isinstance(self.guess, StreetballGuess) else None
        self._table = dict(_FINISHED)
        self._twins: dict[int, _Node] = {}
        self._budget = 0

    def __len__(self) -> int:
        return len(self._table)

    def prepare(self) -> Iterator[None]:
        """The work that must come before `deepen`. If it is given up, the next call takes it up again."""
        if self._preparation:
            for _ in self._preparation:  # With `yield from`, giving up here would close that generator too.
                yield
            self._preparation, self._unsearched = None, _unsearched(self.guess)

    def results(self, key: int) -> tuple[list[list[float]], bool]:
        """Your expected result for each pair of picks, and whether all of them are proved."""
        outcomes, width = self._outcomes(key)
        nodes = self._nodes(outcomes)
        values = [node[0] for node in nodes]
        proved = not any(node[1] for node in nodes)
        if not key & BENCHES and skipping(key, outcomes):
            unskip(key, outcomes, values, width)
            proved = False
        return in_rows(values, width), proved

    def deepen(self, key: int, batch: int) -> Iterator[None]:
        """Search on from a position, pausing after each `batch` of work, until nothing is left in doubt."""
        outcomes, width = self._outcomes(key)
        bar = 1.0
        self._budget = batch
        while True:
            nodes = self._nodes(outcomes)
            values = [node[0] for node in nodes]
            weighed = weigh(values, width) if key & BENCHES else weigh_stall(key, outcomes, values, width)
            shares = [share + _LEAST_SHARE for share in weighed[1]]
            if not key & BENCHES:
                for cell in skipping(key, outcomes):
                    shares[cell] = weighed[1][cell] + _LEAST_SHARE / 100
            doubts = [share * node[1] for share, node in zip(shares, nodes, strict=True)]
            if max(doubts) < _NEGLIGIBLE:
                return
            if max(doubts) <= bar:
                bar = max(doubts) * _BAR_FALL
            for outcome, share, doubt in zip(outcomes, shares, doubts, strict=True):
                if doubt > bar and self._budget > 0:
                    self._refine(outcome, bar / share)
            self._budget -= 1
            if self._budget <= 0:
                yield
                self._budget = batch

    def keep_only(self, key: int, batch: int) -> Iterator[None]:
        """Forget the positions that cannot follow this one, pausing after each `batch`."""
        kept = dict(_FINISHED)
        waiting = list(self._outcomes(key)[0])
        while waiting:
            key = waiting.pop()
            if key not in kept and (node := self._table.get(key)):
                kept[key] = node
                waiting += node[2]
                if not len(kept) % batch:
                    yield
        forgotten = self._table, self._twins
        self._table, self._twins = kept, {}
        for old in forgotten:
            while old:  # Freeing a large table in one go would be a long pause.
                for _ in range(min(len(old), batch)):
                    old.popitem()
                yield

    def _nodes(self, keys: Sequence[int]) -> list[_Node]:
        find, twin, unsearched = self._table.get, self._twins.get, self._unsearched
        return [find(key) or twin(key & _TWIN) or unsearched[key & ~SCORES][key & SCORES] for key in keys]

    def _outcomes(self, key: int) -> tuple[tuple[int, ...], int]:
        outcomes, width = self.packed.outcomes(key)
        return outcomes if key & BENCHES else skip(key, outcomes), width

    def _refine(self, key: int, bar: float) -> _Node:
        """Search below a position until its doubt is under the bar, or the budget is spent."""
        if node := self._table.get(key):
            value, doubt, outcomes, width, shares = node
            if not doubt:
                return node
        else:
            outcomes, width = self.packed.outcomes(key) if key & BENCHES else self._outcomes(key)
            shares = ()
            self._budget -= len(outcomes)
        nodes = self._nodes(outcomes)
        square = width == 2 and len(outcomes) == 4 and key & BENCHES
        while True:
            for cell, share in enumerate(shares):
                if share * nodes[cell][1] > bar and self._budget > 0:
                    nodes[cell] = self._refine(outcomes[cell], bar / share)
            if square:
                a, b, c, d = nodes
                value, shares = weigh_square(a[0], b[0], c[0], d[0])
                doubt = max(a[1] * shares[0], b[1] * shares[1], c[1] * shares[2], d[1] * shares[3])
            else:
                values = [node[0] for node in nodes]
                value, shares = (
                    weigh(values, width) if key & BENCHES else weigh_stall(key, outcomes, values, width)
                )
                doubt = max(map(mul, shares, [node[1] for node in nodes]))
                if not key & BENCHES and skipping(key, outcomes):
                    doubt = max(doubt, _NEGLIGIBLE / 10)
            if value >= 1.0 or value <= 0.0:
                node = _FINISHED[WON if value > 0.5 else LOST]
            elif not doubt:
                node = (value, 0.0, (), 0, ())
            elif doubt <= bar or self._budget <= 0:
                node = (value, doubt, outcomes, width, shares)
            else:
                continue
            self._keep(key, node)
            return node

    def _keep(self, key: int, node: _Node) -> None:
        self._table[key] = node
        if key & BENCHES and key < _LATE:
            if node[1] < _TWIN_DOUBT:
                self._twins[key & _TWIN] = (node[0], _TWIN_DOUBT, (), 0, ())
            elif node[1] <= self._twins.get(key & _TWIN, node)[1]:
                self._twins[key & _TWIN] = node
