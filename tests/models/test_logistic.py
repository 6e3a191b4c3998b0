"""Kernel logistic regression: its features, its optimum, and its test of that optimum."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import kerncourse as kc
from kerncourse.models import logistic

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 3))
TARGET = np.sin(2 * X[:, 0]) + X[:, 1] + 0.3 * rng.normal(size=60)
Y = np.digitize(TARGET, [-0.5, 0.5])
k = kc.Gaussian.from_gamma(0.4)


@pytest.mark.parametrize("most_unknowns", [0, 1000], ids=["conjugate gradients", "Cholesky"])
def test_logistic_coefficients_are_C_times_the_residuals(monkeypatch, most_unknowns):
    monkeypatch.setattr(logistic, "MOST_UNKNOWNS", most_unknowns)
    model = kc.KernelLogistic(7 * k, C=2).fit(X, Y)
    residuals = np.eye(3)[Y] - model.predict_proba(X)
    np.testing.assert_allclose(model.dual_coef_.T, 2 * residuals, atol=1e-5)


def test_logistic_regression_without_features_gives_the_shares_of_the_classes():
    model = kc.KernelLogistic(kc.Spectrum(5)).fit(["a", "b", "c", "d"], [0, 1, 1, 1])
    assert model.predict_proba(["abcde"])[0] == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_only_as_many_points_are_kept_as_the_features_have_dimensions(rank):
    points = X[:, :rank] + 5
    model = kc.KernelLogistic(kc.Linear()).fit(points, Y)
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(points, Y)
    assert len(model.support_) == rank
    assert model.predict_proba(points) == pytest.approx(peer.predict_proba(points), abs=1e-6)


def test_an_unfinished_logistic_fit_is_refused(monkeypatch):
    monkeypatch.setattr(logistic, "GRADIENT_TOL", 0.1)
    with pytest.raises(ValueError, match="Scale the inputs.*lower C"):
        kc.KernelLogistic(kc.Linear(), C=1000).fit(X, X[:, 0] > 0)


@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("weight", [0.1, 10])
def test_a_fit_is_accurate_while_its_mean_loss_is_within_a_ten_thousandth_of_the_least(C, weight):
    x = np.linspace(-3, 3, 40)[:, None]
    y = np.array([0, 0, 0, 1] * 5 + [0, 1, 1, 1] * 5)
    weights = np.full(40, weight)
    K = x @ x.T
    features = logistic._features(K)
    linear = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)
    best = linear.fit(features.centred, y, weights).coef_.item()

    def mean_loss(w):
        f = w * features.centred[:, 0] + linear.intercept_
        return np.logaddexp(0, -(2 * y - 1) * f).mean() + w**2 / (2 * C * weights.sum())

    tried = best + np.geomspace(1e-4, 0.1, 200)
    excess = np.array([mean_loss(w) - mean_loss(best) for w in tried])
    for wanted, accurate in (0.8e-4, True), (1.25e-4, False):
        linear.coef_[:] = np.interp(wanted, excess, tried)
        assert logistic._is_accurate(linear, K, features, np.zeros((1, 40)), y, weights) == accurate


def test_one_unfinished_weight_among_several_makes_a_fit_inaccurate():
    K = X @ X.T
    features = logistic._features(K)
    linear = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(features.centred, Y)
    arguments = (K, features, np.zeros((3, 60)), Y, np.ones(60))
    assert logistic._is_accurate(linear, *arguments)
    linear.coef_[1, 2] += 0.1
    assert not logistic._is_accurate(linear, *arguments)


def test_coefficients_that_cancel_in_one_class_make_a_fit_inaccurate():
    K = X @ X.T
    features = logistic._features(K)
    linear = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(features.centred, Y)
    beta = np.zeros((3, 60))
    beta[1, :2] = 1e15, -1e15
    assert not logistic._is_accurate(linear, K, features, beta, Y, np.ones(60))


def test_the_refusal_gives_the_largest_value_of_the_kernel():
    points = np.c_[np.linspace(1e9, 2e9, 60), X[:, 1]]
    with pytest.raises(ValueError, match=r"Rounding.*reaches 4e\+18.*lower C"):
        kc.KernelLogistic(kc.Linear()).fit(points, X[:, 1] > 0)


@pytest.mark.parametrize("labels", [[0, 1, 0, 1], [0, 1, 2, 2]])
def test_a_negative_part_of_the_kernel_may_move_the_log_odds_by_a_hundredth(labels):
    # Without features, the first point has the residual ½ or ¾. Its f moves by that times K₀₀.
    residual = 1 - labels.count(0) / 4

    def fit(moved):
        return kc.KernelLogistic("precomputed").fit(np.diag([-moved / residual, 0, 0, 0]), labels)

    with pytest.warns(UserWarning, match="indefinite"):
        fit(moved=0.009)
    with pytest.raises(ValueError, match="indefinite.*KernelLogistic finds no valid fit"):
        fit(moved=0.011)
