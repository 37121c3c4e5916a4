from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from courtside.matchups.solver.matrix import solve
from courtside.matchups.solver.shares import weigh, weigh_square


def matrices(cells):
    return st.integers(1, 5).flatmap(
        lambda width: st.lists(st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=5)
    )


def scipy_value(matrix):
    height, width = np.shape(matrix)
    found = linprog(
        [0] * height + [-1],
        A_ub=np.hstack([-np.transpose(matrix), np.ones((width, 1))]),
        b_ub=[0] * width,
        A_eq=[[1] * height + [0]],
        b_eq=[1],
    )
    return -found.fun


def assert_equilibrium(matrix):
    value, rows, columns = solve(matrix)
    for mix in (rows, columns):
        assert min(mix) >= 0
        assert sum(mix) == pytest.approx(1)
    assert min(np.dot(rows, matrix)) >= value - 1e-6
    assert max(np.dot(matrix, columns)) <= value + 1e-6
    return value


@given(matrices(st.floats(0, 1)))
def test_any_matrix_has_scipys_value(matrix):
    assert assert_equilibrium(matrix) == pytest.approx(scipy_value(matrix), abs=1e-6)


@given(matrices(st.sampled_from([0.0, 0.5, 1.0])))
def test_a_matrix_full_of_ties_has_scipys_value(matrix):
    assert assert_equilibrium(matrix) == pytest.approx(scipy_value(matrix), abs=1e-6)


@pytest.mark.parametrize("noise", [0, 1e-15, 1e-12, 1e-10, 1e-8, 1e-6, 1e-3, 1])
def test_nearly_degenerate_matrices_are_solved(noise):
    rng = Random(1)
    for _ in range(600):
        height, width = rng.randint(2, 5), rng.randint(2, 5)
        rows = [[rng.choice([0, 1 / 3, 0.5, 1]) for _ in range(width)] for _ in range(height)]
        rows[0] = rng.choice(rows)
        assert_equilibrium([[cell + noise * rng.random() for cell in row] for row in rows])


def test_rock_paper_scissors_is_played_evenly():
    value, rows, columns = solve([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]])
    assert [value, *rows, *columns] == pytest.approx([0.5] + [1 / 3] * 6)


def test_the_closed_form_of_the_shares_equals_the_general_one():
    rng = Random(1)
    for _ in range(300):
        cells = [rng.random() for _ in range(4)]
        (value, shares), (general_value, general_shares) = weigh_square(*cells), weigh(cells, 2)
        assert [value, *shares] == pytest.approx([general_value, *general_shares])
