"""Kernel ridge regression, by hand and against scikit-learn."""

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

import kerncourse as kc

rng = np.random.default_rng(0)
X, NEW = rng.normal(size=(30, 3)), rng.normal(size=(7, 3))
Y = 5 + np.sin(X[:, 0]) + 0.1 * rng.normal(size=30)


def test_the_intercept_is_not_penalised():
    model = kc.KernelRidge(kc.Linear()).fit([[0], [1], [2]], [100, 101, 102])
    assert model.predict([[0], [3]]) == pytest.approx([100 + 1 / 3, 102 + 1 / 3])
    assert model.intercept_ == pytest.approx(100 + 1 / 3)
    assert model.dual_coef_ == pytest.approx([-1 / 3, 0, 1 / 3])
    assert model.jitter_ == 0


def test_the_linear_kernel_gives_ridge_regression():
    ours = kc.KernelRidge(kc.Linear(), lam=3).fit(X, Y)
    assert ours.predict(NEW) == pytest.approx(Ridge(alpha=3).fit(X, Y).predict(NEW))


def test_without_intercept_it_is_scikit_learns():
    ours = kc.KernelRidge(kc.Gaussian.from_gamma(0.3), lam=0.2, fit_intercept=False).fit(X, Y)
    theirs = KernelRidge(kernel="rbf", gamma=0.3, alpha=0.2).fit(X, Y)
    assert ours.dual_coef_ == pytest.approx(theirs.dual_coef_)
    assert ours.predict(NEW) == pytest.approx(theirs.predict(NEW))


def test_the_default_kernel_follows_the_units():
    plain = kc.KernelRidge().fit(X, Y).predict(NEW)
    moved = kc.KernelRidge().fit(1e3 * X + 1.7e9, 1e-3 * Y + 7).predict(1e3 * NEW + 1.7e9)
    assert (moved - 7) * 1e3 == pytest.approx(plain)


def test_no_penalty_interpolates():
    assert kc.KernelRidge(kc.Gaussian(0.5), lam=0).fit(X, Y).predict(X) == pytest.approx(Y)


def test_no_penalty_cannot_fit_two_targets_at_one_point():
    with pytest.raises(ValueError, match="Set lam above 0"):
        kc.KernelRidge(kc.Gaussian(1), lam=0).fit([[0], [0]], [1, 3])


def test_a_penalty_lost_in_rounding_is_refused():
    x = 1.7e9 + np.arange(20.0)[:, None]
    with pytest.raises(ValueError, match=r"Rounding.*2.89e\+18.*Scale the inputs.*raise lam"):
        kc.KernelRidge(kc.Linear()).fit(x, np.arange(20.0))


def test_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="lam must be 0 or positive"):
        kc.KernelRidge(lam=-1).fit(X, Y)


def test_a_huge_penalty_leaves_the_weighted_mean():
    model = kc.KernelRidge(kc.Linear(), lam=1e299).fit([[0], [1], [2]], [0, 4, 9], [1, 3, 0])
    assert model.predict([[7]]) == pytest.approx([3])


@pytest.mark.parametrize(("lam", "weight"), [(1e301, 1), (1, 1e-301)])
def test_a_penalty_that_leaves_no_point_any_weight_is_named(lam, weight):
    with pytest.raises(ValueError, match="lam=.* overflows when divided by the weights"):
        kc.KernelRidge(lam=lam).fit(X, Y, np.full(len(X), weight))


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("weight", [0, 1e-320])
def test_a_point_of_no_weight_is_left_out(lam, weight):
    points = [[0], [1], [5]]
    model = kc.KernelRidge(kc.Gaussian(1), lam).fit(points, [1, 2, 50], [1, 1, weight * lam])
    without = kc.KernelRidge(kc.Gaussian(1), lam).fit(points[:2], [1, 2])
    assert model.dual_coef_ == pytest.approx([*without.dual_coef_, 0])


def test_the_level_of_the_targets_does_not_excuse_a_ruined_fit():
    with pytest.raises(ValueError, match="Set lam above 0"):
        kc.KernelRidge(kc.Gaussian(1), lam=0).fit([[0], [0]], [1e9 + 1, 1e9 + 3])
