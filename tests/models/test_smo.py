"""The general solver, its direct solve, and machines that step together."""

import tracemalloc

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine
from sklearn.svm import SVC

import kerncourse as kc
from kerncourse.models import _lockstep, one_vs_one, smo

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


def clouds(counts):
    rng = np.random.default_rng(0)
    y = rng.permutation(np.repeat(range(len(counts)), counts))
    return rng.normal(size=(len(counts), 4))[y] + rng.normal(size=(len(y), 4)), y


@pytest.mark.parametrize(("shared", "batch"), [(4096, 2**15), (4096, 400), (200, 2**15), (9, 400)])
def test_many_classes_agree_with_libsvm_however_they_are_grouped(monkeypatch, shared, batch):
    monkeypatch.setattr(one_vs_one, "SHARED", shared)
    monkeypatch.setattr(one_vs_one, "BATCH", batch)
    X, y = clouds([1, 20, *range(12, 20), *range(12, 20)])
    ours = kc.SVM(kc.Gaussian.from_gamma(0.4), 3, 1e-8).fit(X, y)
    peer = SVC(gamma=0.4, C=3, tol=1e-8, break_ties=True).fit(X, y)
    np.testing.assert_array_equal(ours.support_, peer.support_)
    np.testing.assert_allclose(ours.dual_coef_, peer.dual_coef_, atol=1e-3)
    np.testing.assert_allclose(ours.decision_function(X), peer.decision_function(X), atol=1e-4)


def test_machines_that_step_together_take_the_plain_steps(monkeypatch):
    X, y = clouds(range(8, 18))
    together = kc.SVM(tol=0.1).fit(X, y)
    monkeypatch.setattr(_lockstep, "FEW", 45)
    alone = kc.SVM(tol=0.1).fit(X, y)
    # A step to the top leaves gᵢ = gⱼ. Rounding breaks that tie, so a few machines part ways.
    assert np.mean(together.n_iter_ == alone.n_iter_) > 0.7
    assert np.isclose(together.dual_coef_, alone.dual_coef_).mean() > 0.8


def test_one_prediction_among_200_classes_needs_little_memory():
    X, y = clouds([3] * 200)
    model = kc.SVM().fit(X, y)
    tracemalloc.start()
    model.predict(X[:1])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * 2**20
