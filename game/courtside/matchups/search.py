"""A best-first search that spends its time where the answer depends on a guess.

Each searched position has a *value*, from the matrix game of its outcomes, and gives each outcome a
*share*: the chance that best play goes there, or a little if a pick that is nearly as good does.
A position's *doubt* is the largest product of shares down to a guess, times that guess's own doubt;
0 means that its value is proved. `deepen` follows every line whose doubt is above a bar, then lowers it.
"""

from collections.abc import Iterator, Sequence
from math import sqrt
from operator import mul

from courtside.matchups import guess, matrix
from courtside.matchups.packed import BENCHES, ENDINGS, PLAYED, SCORES, TIED, Packed
from courtside.matchups.rules import Cycle
from courtside.matchups.tokens import Lineup

_Node = tuple[float, float, tuple[int, ...], int, Sequence[float]]
"""Value, doubt, outcomes row by row, the length of a row, and the outcomes' shares."""

_WON: _Node = (1.0, 0.0, (), 0, ())
_LOST: _Node = (0.0, 0.0, (), 0, ())

_RIVAL = 0.3
"""The share of a pick that is as good as the best but unused."""
_NEAR = 0.15
"""How much worse a pick is when that share has halved."""
_ROOT_SHARE = 0.02
_BAR_FALL = 0.5
_NEGLIGIBLE = 1e-9
"""A doubt that is not worth searching."""

_STALL_STOPS = (40, 60, 72, 80, 85, 88, 90)


class Search:
    """What is known so far of the game between two lineups."""

    def __init__(self, lineups: tuple[Lineup, Lineup], cycle: Cycle) -> None:
        self.packed = Packed(lineups, cycle)
        self.guesses = guess.chances(lineups, cycle)
        self._unsearched: list[_Node] = [
            (chance, 0.0 if ending else sqrt(chance * (1 - chance)), (), 0, ())
            for chance, ending in zip(self.guesses, ENDINGS, strict=True)
        ]
        self._unsearched[TIED] = (0.5, 0.0, (), 0, ())
        self._table: dict[int, _Node] = {}
        self._budget = 0

    def __len__(self) -> int:
        return len(self._table)

    def results(self, key: int) -> tuple[list[list[float]], bool]:
        """Your expected result for each pair of picks, and whether all of them are proved."""
        outcomes, width = self._outcomes(key)
        nodes = self._nodes(outcomes)
        values = [node[0] for node in nodes]
        if stall := _stall(key, outcomes):
            values = _stalled(values, width, *stall)[0]
        return _rows(values, width), not stall and not any(node[1] for node in nodes)

    def deepen(self, key: int, batch: int) -> Iterator[None]:
        """Search on from a position, pausing after each `batch` new ones, until nothing is left in doubt."""
        outcomes, width = self._outcomes(key)
        bar = 1.0
        self._budget = batch
        while True:
            nodes = self._nodes(outcomes)
            # Every pick is judged here, even a bad one, so no share is 0.
            shares = [share + _ROOT_SHARE for share in _weigh(key, outcomes, width, nodes)[1]]
            doubts = [share * node[1] for share, node in zip(shares, nodes, strict=True)]
            if max(doubts) < _NEGLIGIBLE:
                return
            if max(doubts) <= bar:
                bar = max(doubts) * _BAR_FALL
            for outcome, share, doubt in zip(outcomes, shares, doubts, strict=True):
                if doubt > bar and self._budget > 0:
                    self._refine(outcome, bar / share)
            if self._budget <= 0:
                yield
                self._budget = batch

    def keep_only(self, key: int, batch: int) -> Iterator[None]:
        """Forget the positions that cannot follow this one, pausing after each `batch`."""
        kept: dict[int, _Node] = {}
        waiting = list(self._outcomes(key)[0])
        while waiting:
            key = waiting.pop()
            if key not in kept and (node := self._table.get(key)):
                kept[key] = node
                waiting += node[2]
                if not len(kept) % batch:
                    yield
        old, self._table = self._table, kept
        while old:  # Freeing a large table in one go would be a long pause.
            for _ in range(min(len(old), batch)):
                old.popitem()
            yield

    def _nodes(self, keys: Sequence[int]) -> list[_Node]:
        find, unsearched = self._table.get, self._unsearched
        return [find(key) or unsearched[key & SCORES] for key in keys]

    def _outcomes(self, key: int) -> tuple[tuple[int, ...], int]:
        outcomes, width = self.packed.outcomes(key)
        played = key >> PLAYED
        if key & BENCHES or played >= _STALL_STOPS[-1]:
            return outcomes, width
        stop = next(stop for stop in _STALL_STOPS if stop > played)
        drawn, skipped = key + (1 << PLAYED), key + (stop - played << PLAYED)
        return tuple(skipped if outcome == drawn else outcome for outcome in outcomes), width

    def _refine(self, key: int, bar: float) -> None:
        """Search below a position until its doubt is under the bar, or the budget is spent."""
        find, unsearched = self._table.get, self._unsearched
        if node := find(key):
            value, doubt, outcomes, width, shares = node
            if not doubt:
                return
        else:
            self._budget -= 1
            outcomes, width = self.packed.outcomes(key) if key & BENCHES else self._outcomes(key)
            shares = ()
        while True:
            for outcome, share in zip(outcomes, shares):  # noqa: B905 (a new position has no shares yet)
                if share * (find(outcome) or unsearched[outcome & SCORES])[1] > bar and self._budget > 0:
                    self._refine(outcome, bar / share)
            if width == 2 and len(outcomes) == 4 and key & BENCHES:
                first, second, third, fourth = outcomes
                a = find(first) or unsearched[first & SCORES]
                b = find(second) or unsearched[second & SCORES]
                c = find(third) or unsearched[third & SCORES]
                d = find(fourth) or unsearched[fourth & SCORES]
                value, shares = _weigh_square(a[0], b[0], c[0], d[0])
                doubt = max(a[1] * shares[0], b[1] * shares[1], c[1] * shares[2], d[1] * shares[3])
            else:
                nodes = self._nodes(outcomes)
                value, shares = _weigh(key, outcomes, width, nodes)
                doubt = max(map(mul, shares, [node[1] for node in nodes]))
                if not key & BENCHES and _stall(key, outcomes):
                    doubt = max(doubt, 1e-30)
            if value == 1.0 or value == 0.0:
                self._table[key] = _WON if value else _LOST
                return
            if doubt <= bar or self._budget <= 0:
                self._table[key] = (
                    (value, doubt, outcomes, width, shares) if doubt else (value, 0.0, (), 0, ())
                )
                return


def _rows(cells: list[float], width: int) -> list[list[float]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _stall(key: int, outcomes: Sequence[int]) -> tuple[list[int], int] | None:
    if key & BENCHES:
        return None
    cells = [cell for cell, outcome in enumerate(outcomes) if outcome > SCORES and not outcome & BENCHES]
    plays = outcomes[cells[0]] - key >> PLAYED if cells else 0
    return (cells, plays) if plays > 1 else None


def _stalled(values: list[float], width: int, cells: list[int], plays: int) -> tuple[list[float], float]:
    values = values.copy()
    reach = 1.0
    left = plays - 1
    while left:
        before = values[cells[0]]
        value, rows, columns = matrix.solve(_rows(values, width))
        again = min(sum(rows[cell // width] * columns[cell % width] for cell in cells), 1.0)
        leap = min(left, 1 + (plays - left) // 2)
        gain = (1 - again**leap) / (1 - again) if again < 0.999 else 1
        after = min(max(before + (value - before) * gain, min(values)), max(values))
        if abs(after - before) < 1e-5:
            leap = left
        reach *= max(again, 0.7) ** leap
        left -= leap
        for cell in cells:
            values[cell] = after
    return values, reach


def _weigh(key: int, outcomes: Sequence[int], width: int, nodes: list[_Node]) -> tuple[float, list[float]]:
    """A position's value, and the shares of its outcomes."""
    values = [node[0] for node in nodes]
    stall = _stall(key, outcomes)
    if stall:
        values, reach = _stalled(values, width, *stall)
    results = _rows(values, width)
    value, rows, columns = matrix.solve(results)
    row_weights = [
        max(chance, _RIVAL) if chance else _RIVAL * _NEAR / (_NEAR + value - sum(map(mul, row, columns)))
        for chance, row in zip(rows, results, strict=True)
    ]
    column_weights = [
        max(chance, _RIVAL)
        if chance
        else _RIVAL * _NEAR / (_NEAR + sum(map(mul, values[j::width], rows)) - value)
        for j, chance in enumerate(columns)
    ]
    shares = [
        max(row * column_weight, row_weight * column)
        for row, row_weight in zip(rows, row_weights, strict=True)
        for column, column_weight in zip(columns, column_weights, strict=True)
    ]
    if stall:
        for cell in stall[0]:
            shares[cell] *= reach
    return value, shares


def _weigh_square(a: float, b: float, c: float, d: float) -> tuple[float, tuple[float, ...]]:
    """`_weigh` in closed form for the rows (a, b) and (c, d), which is most positions."""
    rival = _RIVAL * _NEAR
    if c <= a <= b:
        return a, (1.0, rival / (_NEAR + b - a), rival / (_NEAR + a - c), 0.0)
    if d <= b <= a:
        return b, (rival / (_NEAR + a - b), 1.0, 0.0, rival / (_NEAR + b - d))
    if a <= c <= d:
        return c, (rival / (_NEAR + c - a), 0.0, 1.0, rival / (_NEAR + d - c))
    if b <= d <= c:
        return d, (0.0, rival / (_NEAR + d - b), rival / (_NEAR + c - d), 1.0)
    spread = (a - b) + (d - c)
    top, left = (d - c) / spread, (d - b) / spread
    bottom, right = 1 - top, 1 - left
    return b + (a - b) * left, (top * left, top * right, bottom * left, bottom * right)
