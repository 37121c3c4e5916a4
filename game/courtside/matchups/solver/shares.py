"""How much each outcome of a play matters to its value, which tells the search where to look.

An outcome's *share* is the chance that best play leads there. A *rival*, a pick that best play leaves
out, gets a little too, less the worse it looks: a closer look may show that it is the better one.

A *stall* is a run of draws with empty benches, where a draw changes nothing but the count of plays. Searching each of
up to 100 such positions would repeat the same work. So a draw there skips to the next *stop*, and the plays between are
taken to offer the same choices. From the last stop on nothing is skipped, because the limit of M12 is near enough to
change what the choices are worth.
"""

from collections.abc import Sequence
from operator import mul

from courtside.matchups.solver import matrix
from courtside.matchups.solver.matrix import in_rows
from courtside.matchups.solver.packed import BENCHES, PLAYED, SCORES

_RIVAL = 0.2
"""The weight of a rival that looks as good as the best, and the least weight of a pick that is used."""
_NEAR = 0.1
"""How much worse a rival looks when its weight has halved."""
_PULL = _RIVAL * _NEAR

Weighed = tuple[float, tuple[float, ...]]
"""A play's value, and the shares of its outcomes, row by row."""


def weigh(values: list[float], width: int) -> Weighed:
    results = in_rows(values, width)
    value, rows, columns = matrix.solve(results)
    column_weights = columns.copy()
    for j, chance in enumerate(columns):
        if not chance:
            column_weights[j] = _PULL / (_NEAR + sum(map(mul, values[j::width], rows)) - value)
        elif chance < _RIVAL:
            column_weights[j] = _RIVAL
    shares = []
    for i, chance in enumerate(rows):
        if chance:
            used = chance if chance > _RIVAL else _RIVAL
            for weight in column_weights:
                shares.append(used * weight)
        else:
            rival = _PULL / (_NEAR + value - sum(map(mul, results[i], columns)))
            for weight in columns:
                shares.append(rival * weight)
    return value, tuple(shares)


def weigh_square(a: float, b: float, c: float, d: float) -> Weighed:
    """`weigh` in closed form for a play with two picks a side, the commonest kind. Its rows are (a, b) and (c, d)."""
    if c <= a <= b:
        return a, (1.0, _PULL / (_NEAR + b - a), _PULL / (_NEAR + a - c), 0.0)
    if d <= b <= a:
        return b, (_PULL / (_NEAR + a - b), 1.0, 0.0, _PULL / (_NEAR + b - d))
    if a <= c <= d:
        return c, (_PULL / (_NEAR + c - a), 0.0, 1.0, _PULL / (_NEAR + d - c))
    if b <= d <= c:
        return d, (0.0, _PULL / (_NEAR + d - b), _PULL / (_NEAR + c - d), 1.0)
    spread = (a - b) + (d - c)
    top, left = (d - c) / spread, (d - b) / spread
    value, bottom, right = b + (a - b) * left, 1 - top, 1 - left
    if top < _RIVAL:
        top = _RIVAL
    elif bottom < _RIVAL:
        bottom = _RIVAL
    if left < _RIVAL:
        left = _RIVAL
    elif right < _RIVAL:
        right = _RIVAL
    return value, (top * left, top * right, bottom * left, bottom * right)


_STOPS = (30, 50, 62, 70, 75, 79, 82, 84, 86)
_SETTLED = 1e-5
_LEAST_REPEAT = 0.7
"""A draw is searched as if it were at least this likely to be played again: it may turn out to be."""


def skip(key: int, outcomes: tuple[int, ...]) -> tuple[int, ...]:
    """The outcomes of a position with empty benches, with each draw leading to the next stop."""
    played = key >> PLAYED
    stop = next((stop for stop in _STOPS if stop > played), played + 1)
    drawn, skipped = key + (1 << PLAYED), key + (stop - played << PLAYED)
    return tuple(skipped if outcome == drawn else outcome for outcome in outcomes)


def skipping(key: int, outcomes: Sequence[int]) -> list[int]:
    """The cells whose draw skips any plays. Their values are close, but never proved."""
    return [
        cell
        for cell, outcome in enumerate(outcomes)
        if outcome > SCORES and not outcome & BENCHES and outcome - key > 1 << PLAYED
    ]


def unskip(key: int, outcomes: Sequence[int], values: list[float], width: int) -> float:
    """Bring each draw's value back from the stop to the next play, and say how much the stop counts."""
    cells = skipping(key, outcomes)
    left = (outcomes[cells[0]] - key >> PLAYED) - 1 if cells else 0
    reach, done = 1.0, 0
    while left:
        before = values[cells[0]]
        value, rows, columns = matrix.solve(in_rows(values, width))
        again = min(sum(rows[cell // width] * columns[cell % width] for cell in cells), 1.0)
        # While the mixes stay as they are, the steps of many plays make a geometric series.
        plays = min(left, 1 + done // 2) if abs(value - before) > _SETTLED else left
        gain = (1 - again**plays) / (1 - again) if again < 0.999 else 1
        after = min(max(before + (value - before) * gain, min(values)), max(values))
        for cell in cells:
            values[cell] = after
        reach *= max(again, _LEAST_REPEAT) ** plays
        left, done = left - plays, done + plays
    return reach


def weigh_stall(key: int, outcomes: Sequence[int], values: list[float], width: int) -> Weighed:
    reach = unskip(key, outcomes, values, width)
    value, shares = weigh(values, width)
    cells = skipping(key, outcomes)
    return value, tuple(share * reach if cell in cells else share for cell, share in enumerate(shares))
