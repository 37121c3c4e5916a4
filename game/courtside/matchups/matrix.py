"""Zero-sum matrix games. The row side wants a high result and the column side a low one.

A *mix* is a chance for each pick. The *value* is the result that both sides can guarantee with one.
"""

from collections.abc import Sequence
from operator import mul

Matrix = Sequence[Sequence[float]]
Solution = tuple[float, list[float], list[float]]
"""The value, the rows' mix and the columns' mix."""

_ROUNDING = 1e-11


def solve(matrix: Matrix) -> Solution:
    """Solve a game whose results lie between about 0 and 1."""
    floors = list(map(min, matrix))
    ceilings = list(map(max, zip(*matrix, strict=True)))
    floor, ceiling = max(floors), min(ceilings)
    if ceiling - floor > _ROUNDING:
        return _simplex(matrix, floor, ceiling)
    rows, columns = [0.0] * len(floors), [0.0] * len(ceilings)
    rows[floors.index(floor)] = columns[ceilings.index(ceiling)] = 1.0
    return floor, rows, columns


def against(matrix: Matrix, columns: Sequence[float]) -> list[float]:
    """Each row's expected result against a mix of the columns."""
    return [sum(map(mul, row, columns)) for row in matrix]


def _simplex(matrix: Matrix, floor: float, ceiling: float) -> Solution:
    """Maximise sum(y) with (matrix + 1) y <= 1, on a condensed tableau. Bland's rule ends any cycling."""
    height, width = len(matrix), len(matrix[0])
    tableau = [[*(cell + 1 for cell in row), 1.0] for row in matrix]
    tableau.append([-1.0] * width + [0.0])
    across, down = list(range(width)), list(range(width, width + height))
    while entering := [(across[j], j) for j in range(width) if tableau[-1][j] < -_ROUNDING]:
        j = min(entering)[1]
        i = min((row[-1] / row[j], down[i], i) for i, row in enumerate(tableau[:-1]) if row[j] > _ROUNDING)[2]
        pivot = tableau[i][j]
        tableau[i][j] = 1.0
        scaled = tableau[i] = [cell / pivot for cell in tableau[i]]
        for k, row in enumerate(tableau):
            if k != i and (factor := row[j]):
                row[j] = 0.0
                tableau[k] = [cell - factor * other for cell, other in zip(row, scaled, strict=True)]
        across[j], down[i] = down[i], across[j]
    amounts = [0.0] * (width + height)
    for j, label in enumerate(across):
        if label >= width:
            amounts[label] = tableau[-1][j]
    for i, label in enumerate(down):
        if label < width:
            amounts[label] = tableau[i][-1]
    value = min(max(1 / tableau[-1][-1] - 1, floor), ceiling)
    return value, _mix(amounts[width:]), _mix(amounts[:width])


def _mix(amounts: list[float]) -> list[float]:
    amounts = [amount if amount > _ROUNDING else 0.0 for amount in amounts]
    total = sum(amounts)
    return [amount / total for amount in amounts]
