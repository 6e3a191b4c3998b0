"""Pegasos against its primal form and against a general solver."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import hinge_loss

import kerncourse as kc
from kerncourse.models import pegasos

pytestmark = pytest.mark.filterwarnings("error")
X, LABELS = make_moons(60, noise=0.25, random_state=0)
Y = 2 * LABELS - 1


def primal_run(lam, steps, seed):
    w, counts = np.zeros(2), np.zeros(len(X))
    for t, i in enumerate(np.random.RandomState(seed).randint(len(X), size=steps), start=1):
        violated = Y[i] * w @ X[i] < 1
        w = (1 - 1 / t) * w + violated * Y[i] * X[i] / (lam * t)
        counts[i] += violated
    return w, counts


@pytest.mark.parametrize("steps", [1, 2, 3, 10, 500])
@pytest.mark.parametrize("batch_points", [7, 2048])
def test_follows_the_primal_algorithm_step_for_step(steps, batch_points, monkeypatch):
    monkeypatch.setattr(pegasos, "BATCH_POINTS", batch_points)
    model = kc.Pegasos(kc.Linear(), 0.7, steps, random_state=3).fit(X, Y)
    w, counts = primal_run(0.7, steps, seed=3)
    np.testing.assert_array_equal(model.alpha_, [counts])
    np.testing.assert_allclose(model.decision_function(X), X @ w)


def test_a_point_exactly_on_the_margin_is_no_violation():
    # yx = 1 for both points, so with λ = 1/4 the margin after t steps is 4 Σα / t.
    counts = [
        kc.Pegasos(kc.Linear(), 0.25, steps, 0).fit([[-1], [1]], [0, 1]).alpha_.sum()
        for steps in (5, 6)
    ]
    assert counts == [1, 2]


def test_converges_to_the_optimum_without_a_bias():
    k, lam = kc.Gaussian(0.7), 0.02
    K = k.gram(X)
    Q = K * np.outer(Y, Y)
    dual = minimize(
        lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1),
        np.zeros(60),
        jac=True,
        bounds=[(0, 1 / (lam * 60))] * 60,
        tol=1e-14,
    )
    excess = []
    for steps in 1000, 300_000:
        model = kc.Pegasos(k, lam, steps, random_state=0).fit(X, Y)
        beta, f = model.alpha_[0] * Y / (lam * steps), model.decision_function(X)
        excess.append(lam / 2 * beta @ K @ beta + np.maximum(0, 1 - Y * f).mean() + lam * dual.fun)
    assert 0 <= excess[1] < min(2e-4, excess[0] / 30)
    # The objective is λ-strongly convex and k(x, x) = 1, so the excess bounds the error of f.
    np.testing.assert_allclose(f, K @ (dual.x * Y), atol=np.sqrt(2 * excess[1] / lam))


def test_each_class_is_trained_against_the_rest():
    points, y = make_blobs(90, random_state=0)
    model = kc.Pegasos(steps=800, random_state=1).fit(points, y)
    for c in range(3):
        alone = kc.Pegasos(steps=800, random_state=1).fit(points, y == c)
        np.testing.assert_array_equal(model.alpha_[c], alone.alpha_[0])
        np.testing.assert_allclose(
            model.decision_function(points)[:, c], alone.decision_function(points)
        )


def test_the_seed_matters():
    first, second = (kc.Pegasos(steps=200, random_state=s).fit(X, Y).alpha_ for s in (0, 1))
    assert (first != second).any()


def test_too_few_steps_for_the_scale_are_refused():
    with pytest.raises(ValueError, match="after 300 steps, far from.*Scale the inputs"):
        kc.Pegasos(kc.Linear(), steps=300, random_state=0).fit(1000 * X, Y)


def test_overflow_is_an_error():
    with pytest.raises(ValueError, match="overflows with lam"):
        kc.Pegasos(kc.Linear(), 1e-300, 50, random_state=0).fit(1e100 * X, Y)


@pytest.mark.parametrize("settings", [{"lam": 0}, {"steps": 0}, {"steps": 2.5}])
def test_bad_settings(settings):
    with pytest.raises(ValueError, match=f"{next(iter(settings))} must be"):
        kc.Pegasos(**settings).fit(X, Y)


def test_the_error_gives_the_hinge_loss_of_the_worst_class(monkeypatch):
    points, y = make_blobs(90, cluster_std=3, random_state=0)
    model = kc.Pegasos(kc.Linear(), steps=100, random_state=0)
    with pytest.raises(ValueError) as caught:
        model.fit(points, y)
    monkeypatch.setattr(pegasos, "LOST", np.inf)
    f = model.fit(points, y).decision_function(points)
    losses = [hinge_loss(y == c, f[:, c]) for c in range(3)]
    assert f"loss is {max(losses):.3g}," in str(caught.value)


def test_a_mean_hinge_loss_above_two_is_refused():
    # One step gives w = ±1/λ. So one point has the loss 0, and its twin 1 + 1/λ.
    def fit(lam):
        return kc.Pegasos(kc.Linear(), lam, steps=1, random_state=0).fit([[1], [1]], [0, 1])

    assert abs(fit(lam=1 / 3).decision_function([[1]])) == 3
    with pytest.raises(ValueError, match="mean hinge loss is 2.05"):
        fit(lam=1 / 3.1)


def test_the_first_draw_always_counts():
    alpha = pegasos.descend(np.eye(2), np.array([1, -1]), 1, np.array([0]), 0, np.zeros(2))
    assert alpha.tolist() == [1, 0]


def test_the_defaults_are_those_of_appendix_e():
    found = kc.Pegasos(kc.Linear(), random_state=3).fit(X, Y)
    w, _ = primal_run(lam=0.01, steps=10_000, seed=3)
    np.testing.assert_allclose(found.decision_function(X), X @ w)
