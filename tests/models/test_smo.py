"""The general solver: its step, its certificate, and its verdict on a solution."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine
from sklearn.exceptions import ConvergenceWarning

import kerncourse as kc
from kerncourse.models import smo

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("C", [[0.25, 2], [2, 0.25]])
def test_the_smaller_bound_holds_both_coefficients(C):
    model = kc.SVM("precomputed").fit(np.diag([2, 3]), [0, 1], sample_weight=C)
    assert model.dual_coef_.tolist() == [[-0.25, 0.25]]


@pytest.mark.parametrize("seed", range(4))
def test_any_linear_term_box_and_start(seed):
    rng = np.random.default_rng(seed)
    K, p = kc.Linear().gram(rng.normal(size=(15, 4))), rng.normal(size=15)
    A, start, B = np.sort(rng.normal(size=(3, 15)), axis=0)
    before = start.copy()
    best = minimize(
        lambda beta: beta @ K @ beta / 2 - p @ beta,
        start,
        bounds=np.c_[A, B],
        constraints={"type": "eq", "fun": lambda beta: beta.sum() - start.sum()},
        tol=1e-12,
    )
    for tol in 0.5, 1e-9:
        found = smo.maximise(K, p, A, B, start, tol)
        shortfall = found.beta @ K @ found.beta / 2 - p @ found.beta - best.fun
        assert -1e-7 < shortfall < found.gap + 1e-7
        assert np.array_equal(found.beta.clip(A, B), found.beta)
        assert found.beta.sum() == pytest.approx(start.sum())
    assert found.gap < 1e-7 and np.array_equal(start, before)


@pytest.mark.parametrize(("load", "C"), [(load_breast_cancer, 1), (load_wine, 100)])
def test_unscaled_inputs_reach_the_optimum(load, C):
    X, y = load(return_X_y=True)
    y = np.where(y == 1, 1, -1)
    model = kc.SVM(kc.Linear(), C).fit(X, y)
    beta, w = model.dual_coef_[0], model.dual_coef_[0] @ model.support_vectors_
    primal = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + model.intercept_)).sum()
    # No solver can get below the dual objective of a feasible α.
    alpha = y[model.support_] * beta
    assert alpha.min() > 0 and alpha.max() <= C and abs(beta.sum()) < 1e-9 * C
    assert primal < 1.001 * (alpha.sum() - w @ w / 2) and model.duality_gap_ < 1e-3 * primal


def test_regression_on_unscaled_inputs_reaches_the_optimum():
    X, y = load_diabetes(return_X_y=True, scaled=False)
    model = kc.SVR(kc.Linear(), C=10).fit(X, y)
    beta, w = model.dual_coef_[0], model.dual_coef_[0] @ model.support_vectors_
    primal = w @ w / 2 + 10 * np.maximum(0, np.abs(y - model.predict(X)) - 0.1).sum()
    assert primal == pytest.approx(y[model.support_] @ beta - 0.1 * np.abs(beta).sum() - w @ w / 2)


@pytest.mark.parametrize(
    ("lower", "upper", "expected"),
    [
        ([-9, -9], [9, 9], [1.5, -0.5]),  # h = (g₀ − g₁) / q = 2 / 4
        ([-9, -9], [1.25, 9], [1.25, -0.25]),
        ([-9, -0.125], [9, 9], [1.125, -0.125]),
        ([-9, -0.25], [1.25, 9], [1.25, -0.25]),
    ],
    ids=["to the top", "i meets its wall", "j meets its wall", "both do"],
)
def test_one_step_by_hand(lower, upper, expected):
    K = np.array([[2.0, 1], [1, 4]])
    g = np.array([3.0, 1])
    found = smo.climb(K, g, np.array([1.0, 0]), np.array(lower), np.array(upper), 1e-9, limit=9)
    assert found == (expected, 1)


def from_zero(K, g, tol, limit):
    box = np.full(len(g), 99.0)
    return smo.climb(np.array(K, dtype=float), np.array(g, float), 0 * box, -box, box, tol, limit)


def test_the_partner_is_chosen_by_its_gain_and_not_by_its_slope():
    # With point 0, point 1 gains 4² / (2 · 16) and point 2 gains 2² / (2 · 2).
    assert from_zero(np.diag([1, 15, 1]), [4, 0, 2], tol=0.1, limit=1) == ([1, 0, -1], 1)


@pytest.mark.parametrize(("tol", "steps"), [(2, 1), (3, 1), (4, 1), (4.01, 0)])
def test_the_climb_goes_on_while_any_pair_violates_by_tol(tol, steps):
    assert from_zero(np.diag([1, 15, 1]), [4, 0, 2], tol, limit=1)[1] == steps


@pytest.mark.parametrize(
    ("beta", "b", "gap", "violation"),
    [
        ([1, 1, 1], 3, 2 + 1 + 3, 5),  # all are free, so b is the mean of g
        ([0, 1, 2], 2, 0, 0),
        ([2, 1, 0], 2, 2 + 8, 5),
        ([0, 0, 2], 4, 0, 0),  # every b from 2 to 6 is optimal
        ([2, 0, 2], 1.5, 1 + 1, 1),
        ([0, 0, 0], 6, 0, 0),  # none can fall, so b may be anything from 6 up
        ([2, 2, 2], 1, 0, 0),
    ],
)
def test_certificates_by_hand(beta, b, gap, violation):
    g = np.array([1.0, 2, 6])
    found = smo.certificate(g, np.array(beta, dtype=float), np.zeros(3), np.full(3, 2.0))
    assert found == (b, gap, violation)


def judge(violation=0.0, error=0.0, b=0.0):
    """Check a solution for tol = 0.01 and a margin of 50."""
    found = smo.Solution(np.zeros(2), b, gap=3, violation=violation, steps=1234)
    return smo.check(found, error, largest=7, tol=0.01, margin=50)


def test_a_solution_within_tol_and_with_rounding_up_to_one_percent_of_the_margin_passes():
    assert judge(violation=0.0099, error=0.5) is None


@pytest.mark.parametrize("violation", [0.01, 5])
def test_a_violation_from_tol_up_to_a_tenth_of_the_margin_is_a_warning(violation):
    with pytest.warns(ConvergenceWarning, match="1,234 steps.*gap of 3.*short of tol=0.01"):
        judge(violation)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"violation": 5.01}, "far from the optimum"),
        ({"error": 0.501}, "Rounding errors ruin"),
        ({"error": np.inf}, "overflows"),
        ({"violation": np.nan}, "overflows"),
        ({"b": -np.inf}, "overflows"),
    ],
)
def test_anything_worse_is_refused(fault, message):
    with pytest.raises(ValueError, match=f"{message}.*reaches 7.*lower C"):
        judge(**fault)


def is_exact(n, tol):
    """Whether an easy problem whose n coefficients all end free is solved up to rounding."""
    rng = np.random.default_rng(0)
    K = np.diag(rng.uniform(1, 2, n))
    box = np.full(n, 99.0)
    found = smo.maximise(K, rng.uniform(-0.01, 0.01, n), -box, box, np.zeros(n), tol)
    assert found.violation < tol
    return found.violation < 1e-9


def test_a_direct_solve_ends_the_fit_for_a_fine_tol_and_up_to_256_free_coefficients():
    assert is_exact(20, tol=0.001) and not is_exact(20, tol=0.0011)
    assert is_exact(256, tol=1e-4) and not is_exact(257, tol=1e-4)


def test_coefficients_on_their_walls_do_not_count_among_the_free_ones():
    p = np.r_[np.full(300, 9), np.full(300, -9), np.linspace(-0.5, 0.5, 10)]
    K = np.diag(np.linspace(1, 2, 610) ** 2)
    start = np.round(p / 9)
    found = smo.maximise(K, p, -np.ones(610), np.ones(610), start, tol=1e-3)
    assert found.violation < 1e-9


def test_a_gradient_that_overflows_ends_the_solve_at_once():
    box = np.full(2, 9.0)
    with np.errstate(invalid="ignore"):
        found = smo.maximise(np.eye(2), np.array([np.inf, 0]), -box, box, np.zeros(2), tol=1e-3)
    assert found.steps == 0 and not np.isfinite(found.violation)
