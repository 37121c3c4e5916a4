"""Zero-sum matrix games. The row side wants a high result and the column side a low one.

A *mix* is a chance for each pick. The *value* is the result that both sides can guarantee with one.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

Matrix = Sequence[Sequence[float]]
Solution = tuple[float, list[float], list[float]]
"""The value, the rows' mix and the columns' mix."""

_ROUNDING = 1e-11
_FLAT = 1e-8
"""Dividing by less than this would magnify rounding errors too much."""


def in_rows(values: list[float], width: int) -> list[list[float]]:
    return [values[start : start + width] for start in range(0, len(values), width)]


def solve(matrix: Matrix) -> Solution:
    """Solve a game whose results lie between about 0 and 1."""
    floors = list(map(min, matrix))
    ceilings = list(map(max, *matrix)) if len(floors) > 1 else list(matrix[0])
    floor, ceiling = max(floors), min(ceilings)
    height, width = len(floors), len(ceilings)
    if ceiling - floor <= _ROUNDING:
        rows, columns = [0.0] * height, [0.0] * width
        rows[floors.index(floor)] = columns[ceilings.index(ceiling)] = 1.0
        return floor, rows, columns
    if height == width == 3 and (found := _three_each(matrix)):
        return found
    if height * width <= 12 and (found := _two_each(matrix, height, width)):
        return found
    return _simplex(matrix, height, width)


def _three_each(matrix: Matrix) -> Solution | None:
    """The solution of a 3 by 3 game, if it uses every pick. Each mix makes the other's picks equal."""
    (a, b, c), (d, e, f), (g, h, i) = matrix
    p, q, r, s = e - b - d + a, f - c - d + a, h - b - g + a, i - c - g + a
    scale = p * s - q * r
    if -_FLAT < scale < _FLAT:
        return None
    y1, y2 = ((a - d) * s - (a - g) * q) / scale, ((a - g) * p - (a - d) * r) / scale
    if y1 < _ROUNDING or y2 < _ROUNDING or y1 + y2 > 1 - _ROUNDING:
        return None
    x1, x2 = ((a - b) * s - (a - c) * r) / scale, ((a - c) * p - (a - b) * q) / scale
    if x1 < _ROUNDING or x2 < _ROUNDING or x1 + x2 > 1 - _ROUNDING:
        return None
    return a + (b - a) * y1 + (c - a) * y2, [1 - (x1 + x2), x1, x2], [1 - (y1 + y2), y1, y2]


@cache
def _pairs(count: int) -> list[tuple[int, int]]:
    return list(combinations(range(count), 2))


def _two_each(matrix: Matrix, height: int, width: int) -> Solution | None:
    """A solution in which each side mixes two picks, if there is one."""
    column_pairs = _pairs(width)
    for i, k in _pairs(height):
        upper, lower = matrix[i], matrix[k]
        for j, m in column_pairs:
            a, b, c, d = upper[j], upper[m], lower[j], lower[m]
            if (a > c) is (b > d) or (a > b) is (c > d):
                continue
            spread = (a - b) + (d - c)
            top, left = (d - c) / spread, (d - b) / spread
            if not 0 <= left <= 1:
                continue
            bottom, right = 1 - top, 1 - left
            value = b + (a - b) * left
            for row in matrix:
                if row[j] * left + row[m] * right > value + _ROUNDING:
                    break
            else:
                for column in range(width):
                    if upper[column] * top + lower[column] * bottom < value - _ROUNDING:
                        break
                else:
                    rows, columns = [0.0] * height, [0.0] * width
                    top, left = round(top, 14), round(left, 14)  # A rounding error is not a chance.
                    rows[i], rows[k], columns[j], columns[m] = top, 1 - top, left, 1 - left
                    return value, rows, columns
    return None


def _simplex(matrix: Matrix, height: int, width: int) -> Solution:
    """Maximise sum(y) with (matrix + 1) y <= 1, on a condensed tableau."""
    tableau = [[cell + 1 for cell in row] + [1.0] for row in matrix]
    costs = [-1.0] * width + [0.0]
    everything = [*tableau, costs]
    across, down = list(range(width)), list(range(width, width + height))
    cells = range(width + 1)
    pivots = 0
    while (steepest := min(costs)) < -_FLAT:
        pivots += 1
        j = costs.index(steepest)
        if pivots > height * width:  # Bland's rule is slower, but cannot go round in a circle.
            j = min((across[j], j) for j in range(width) if costs[j] < -_FLAT)[1]
        i, tightest = -1, float("inf")
        for k, row in enumerate(tableau):
            if row[j] > _FLAT:
                room = max(row[width], 0.0) / row[j]
                if room < tightest or (room == tightest and down[k] < down[i]):
                    i, tightest = k, room
        chosen = tableau[i]
        pivot, chosen[j], chosen[width] = chosen[j], 1.0, max(chosen[width], 0.0)
        for m in cells:
            chosen[m] /= pivot
        for row in everything:
            if row is not chosen:
                factor, row[j] = row[j], 0.0
                for m in cells:
                    row[m] -= factor * chosen[m]
        across[j], down[i] = down[i], across[j]
    value = 1 / costs[width]
    rows, columns = [0.0] * height, [0.0] * width
    for j, label in enumerate(across):
        if label >= width and costs[j] > _ROUNDING:
            rows[label - width] = costs[j] * value
    for i, label in enumerate(down):
        if label < width and tableau[i][width] > _ROUNDING:
            columns[label] = tableau[i][width] * value
    return value - 1, rows, columns
