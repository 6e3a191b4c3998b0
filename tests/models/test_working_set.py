"""Choosing the coefficients among which SMO steps, and updating the others."""

import numpy as np
import pytest

from kerncourse.models._working_set import WORKING_SET, K_times, submatrix, subtract, working_set

K = np.array([[4.0, 1, 2], [1, 5, 3], [2, 3, 6]])
TWICE = np.block([[K, K], [K, K]])  # the matrix of a β that runs through the points twice
NOBODY = np.empty(0, dtype=int)


@pytest.mark.parametrize("S", [[1], [2, 0], [0, 3], [5, 1, 3]])
def test_coefficient_i_belongs_to_point_i_mod_n(S):
    assert submatrix(K, np.array(S)).tolist() == TWICE[np.ix_(S, S)].tolist()


@pytest.mark.parametrize("change", [[1, -1, 2], [0, 1, 0], [0, 0, 0]])
def test_the_change_in_K_beta(change):
    S = np.array([5, 1, 3])
    change = np.array(change, dtype=float)
    assert K_times(K, S, change, size=6).tolist() == (TWICE[:, S] @ change).tolist()


def test_a_step_changes_both_copies_of_the_gradient_and_keeps_their_infinities():
    up = np.array([1, -np.inf, 3])
    down = np.array([np.inf, 2, 3])
    subtract(0.5, np.array([4.0, 2, -2]), up, down)
    assert up.tolist() == [-1, -np.inf, 4]
    assert down.tolist() == [np.inf, 1, 4]


@pytest.mark.parametrize("n", [2, WORKING_SET])
def test_a_problem_that_fits_is_solved_whole(n):
    g = np.linspace(-1, 1, n)
    chosen, goal = working_set(g, g, NOBODY, tol=1e-3)
    assert (chosen.tolist(), goal) == (list(range(n)), 1e-3)


def test_a_set_is_filled_with_the_worst_violators_and_those_that_moved_furthest():
    g = np.random.default_rng(0).permutation(10 * WORKING_SET).astype(float)
    ranked = g.argsort()
    last_moved = ranked[4 * WORKING_SET : 5 * WORKING_SET]
    chosen, _ = working_set(g, g, last_moved, tol=1e-3)
    assert len(set(chosen)) == WORKING_SET
    assert {*ranked[:10], *ranked[-10:], *last_moved[:10]} <= set(chosen)
    assert last_moved[-1] not in chosen


@pytest.mark.parametrize("level", [-100, 0, 100])
@pytest.mark.parametrize("violation", [0.1, 8])
def test_the_goal_of_a_set_lies_between_tol_and_the_present_violation(level, violation):
    g = level + np.linspace(0, violation, 2 * WORKING_SET)
    _, goal = working_set(g, g, NOBODY, tol=1e-3)
    assert 1e-3 < goal < violation
    _, goal = working_set(g, g, NOBODY, tol=0.99 * violation)
    assert goal == 0.99 * violation
