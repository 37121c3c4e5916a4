"""How much each outcome of a play matters to its value, which tells the search where to look.

An outcome's *share* is the chance that best play leads there. A *rival*, a pick that best play leaves
out, gets a little too, less the worse it looks: a closer look may show that it is the better one.
"""

from operator import mul

from courtside.matchups import matrix

_RIVAL = 0.2
"""The weight of a rival that looks as good as the best, and the least weight of a pick that is used."""
_NEAR = 0.1
"""How much worse a rival looks when its weight has halved."""
_PULL = _RIVAL * _NEAR

Weighed = tuple[float, tuple[float, ...]]
"""A play's value, and the shares of its outcomes, row by row."""


def in_rows(values: list[float], width: int) -> list[list[float]]:
    return [values[start : start + width] for start in range(0, len(values), width)]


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
    """`weigh` in closed form for the rows (a, b) and (c, d), as most plays are."""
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
