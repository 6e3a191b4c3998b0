"""Factorising K + sI with the least jitter, and judging the solution."""

import numpy as np
import pytest
from scipy.linalg import LinAlgWarning
from sklearn.exceptions import DataConversionWarning

import kerncourse as kc
from kerncourse.models.base import Precomputed
from kerncourse.models.cholesky import (
    Factor,
    Indefinite,
    check_solution,
    factorise,
    mean_variance,
    read_targets,
)

pytestmark = pytest.mark.filterwarnings("error")
any_unit = pytest.mark.parametrize("unit", [1e-30, 1, 1e30])


def factor_of(K, s=0.0):
    return factorise(Precomputed(np.array(K, dtype=float)), np.arange(len(K)), s)


@any_unit
def test_a_factor_by_hand(unit):
    factor = factor_of(unit * np.array([[3, 2], [2, 8]]), s=unit * np.array([1, 2]))
    assert factor.L / np.sqrt(unit) == pytest.approx(np.array([[2, 0], [1, 3]]))
    assert factor.diagonal / unit == pytest.approx([3, 8])
    assert factor.solve(unit * np.array([2.0, -8])) == pytest.approx([1, -1])
    assert factor.jitter == 0


@any_unit
@pytest.mark.parametrize(
    ("eigenvalue", "jitter"),
    [(1e-13, 0), (1e-15, 1e-12), (0, 1e-12), (-1.5e-12, 1e-10), (-1.5e-10, 1e-8), (-0.9e-8, 1e-8)],
)
def test_the_least_jitter_that_outweighs_the_smallest_eigenvalue(unit, eigenvalue, jitter):
    K = [[1, 1 - eigenvalue], [1 - eigenvalue, 1]]
    assert factor_of(unit * np.array(K)).jitter / unit == pytest.approx(jitter, rel=1e-9, abs=0)


@any_unit
def test_an_eigenvalue_beyond_the_largest_jitter_is_no_rounding(unit):
    with pytest.raises(Indefinite, match="not symmetric and positive semidefinite"):
        factor_of(unit * np.array([[1, 1 + 1.1e-8], [1 + 1.1e-8, 1]]))


@any_unit
@pytest.mark.parametrize("place", [(0, 1), (1, 0), (3, 9), (9, 8)])
def test_one_entry_that_differs_from_its_mirror_image_is_noticed(unit, place):
    K = np.eye(10)
    K[place] = 1e-5
    with pytest.raises(Indefinite):
        factor_of(unit * K)


@any_unit
def test_asymmetry_in_the_ninth_digit_of_every_entry_is_rounding(unit):
    K = np.eye(50) + 5e-9 * np.tri(50)
    assert factor_of(unit * K).jitter == 0


@pytest.mark.parametrize(("diagonal", "size"), [([1, 5], 3), ([-1, 5], 3), ([0, 0], 1)])
def test_the_mean_variance_can_always_serve_as_a_unit(diagonal, size):
    assert mean_variance(kc.Linear(), np.array(diagonal, dtype=float)) == size


def judge(y, missed, s):
    """Check a solution whose jitter moves the fitted values by `missed`."""
    jitter = 1e-8
    factor = Factor(np.eye(2), jitter, diagonal=np.array([1.0, 7.0]))
    check_solution(factor, np.array([0, -missed / jitter]), np.array(y), s, "lam")


@any_unit
@pytest.mark.parametrize(
    ("y", "spread"),
    [([95, 105], 5), ([-3, -3], 3), ([0.3, 0.1 + 0.2], 0.3), ([1, 1 + 2e-12], 1e-12)],
    ids=["varying", "constant", "constant but for rounding", "barely varying"],
)
def test_jitter_may_move_the_fit_by_one_percent_of_the_spread_of_y(unit, y, spread):
    y = unit * np.array(y)
    with pytest.warns(LinAlgWarning, match="jitter of 1.0e-08 was added to lam"):
        judge(y, 0.0099 * spread * unit, s=1)
    with pytest.raises(ValueError, match=r"Rounding.*k\(x, x\) reaches 7,.*raise lam"):
        judge(y, 0.0101 * spread * unit, s=1)


@any_unit
def test_an_exact_fit_may_miss_by_a_thousandth_of_the_largest_target(unit):
    y = unit * np.array([0, -50])
    with pytest.warns(LinAlgWarning):
        judge(y, 0.049 * unit, s=0)
    with pytest.raises(ValueError, match="With lam=0 the fit must pass through every point"):
        judge(y, 0.051 * unit, s=0)


def test_targets_that_are_all_zero_are_fitted_exactly():
    model = kc.KernelRidge(kc.Gaussian(1), lam=0).fit([[0], [1]], [0, 0])
    assert model.predict([[0.5]]) == 0


def test_a_column_of_targets_is_read_with_scikit_learns_warning():
    with pytest.warns(DataConversionWarning, match="column-vector"):
        assert read_targets([[1], [2]], 2).tolist() == [1, 2]
    assert read_targets([1, 2], 2).tolist() == [1, 2]
