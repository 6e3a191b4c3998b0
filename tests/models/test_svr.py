"""Support vector regression and the one-class SVM: their duals, and the scales of their `tol`."""

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.models import svr

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 3))
NEW = rng.normal(size=(9, 3))
TARGET = np.sin(2 * X[:, 0]) + X[:, 1] + 0.3 * rng.normal(size=60)
Y = np.digitize(TARGET, [-0.5, 0.5])
k = kc.Gaussian.from_gamma(0.4)


@pytest.mark.parametrize(
    ("C", "epsilon", "slope"), [(9, 0, 2), (9, 0.5, 1.5), (0.25, 0.5, 0.5), (9, 2, 0)]
)
def test_the_flattest_line_through_the_tubes_of_two_points(C, epsilon, slope):
    model = kc.SVR(kc.Linear(), C, epsilon).fit([[-1], [1]], [8, 12])
    assert model.predict([[0], [1]]) == pytest.approx([10, 10 + slope])


def test_constant_targets_need_no_support_vector():
    model = kc.SVR(k, epsilon=0).fit(X, np.full(60, 7))
    assert model.support_.size == 0 and model.predict(NEW).tolist() == [7] * 9


def test_targets_without_weight_have_no_say():
    weights = np.where(np.arange(60) < 20, 0.5, 0)
    ours = kc.SVR(k, 1e-6, 1e-8).fit(X, np.where(weights, 1e-6 * TARGET, 1e12), weights)
    alone = kc.SVR(k, 0.5, 0.01).fit(X[:20], TARGET[:20])
    assert 1e6 * ours.predict(NEW) == pytest.approx(alone.predict(NEW), abs=0.01)


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_tol_is_absolute_unless_the_targets_vary_by_less_than_one(unit):
    # The line through (−1, 0) and (1, unit). At the start, the violation is their difference.
    def steps(tol):
        return kc.SVR(kc.Linear(), 1e3, 0, tol).fit([[-1], [1]], [0, unit]).n_iter_

    assert steps(0.99 * max(unit, 1)) == 1
    assert steps(1.01 * max(unit, 1)) == 0


@pytest.mark.parametrize(
    ("y", "expected"),
    [
        ([5, 5], 0),
        ([5, 8, 8], 3),
        ([0.3, 0.1 + 0.2, 1.3], 1),
        ([1e20, 1e20 + 2e4, 3e20], 2e20),
        ([0, 1e-9, 1], 4),  # two close values do not set the scale
        ([0, 1, 2, 1e9], 8),
        ([*range(18), -1e9, 1e9], 20),
        ([*range(10), *range(100, 3100, 100), 0, 0, 0], 4 * 100),
    ],
)
def test_the_range_of_the_targets_is_four_times_that_of_their_densest_quarter(y, expected):
    assert svr._robust_range(np.array(y, dtype=float)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("K", "expected"),
    [
        (np.eye(4), 1 / 4),
        (1 + 1e-3 * np.eye(4), 2e-3),
        (np.diag([0, 0, 0, 0, 5]), 1),
        (np.full((3, 3), 0.5), 0.5),
        (np.zeros((3, 3)), 1),
    ],
    ids=["narrow", "wide", "mostly without features", "constant", "zero"],
)
def test_how_much_a_one_class_score_can_vary(K, expected):
    assert svr._contrast(K) == pytest.approx(expected)


def test_the_mean_distance_from_the_tube():
    residuals = np.array([0.25, -3, 1.5])
    assert svr._tube_loss(residuals, 0.5, weights=np.array([1, 2, 1])) == (0 + 2 * 2.5 + 1) / 4


@pytest.mark.parametrize("unit", [1e-3, 1e3])
def test_an_indefinite_fit_may_be_worse_than_a_constant_by_one_percent_of_the_range(unit):
    # With this negative curvature each β runs to its wall, and f moves away from y by C.
    K = np.diag([1, -3])

    def fit(C):
        with pytest.warns(UserWarning, match="indefinite"):
            return kc.SVR("precomputed", C * unit, 0).fit(K, [0, 4 * unit])

    assert fit(C=0.039).predict(K) / unit == pytest.approx([2.039, 1.961])
    with pytest.raises(ValueError, match="SVR finds no valid fit"):
        fit(C=0.041)


def test_an_indefinite_kernel_that_fits_well_is_kept_whatever_its_bias():
    x = np.array([10.0, 11, 12])
    K = np.outer(x, x) - 0.1 * np.eye(3)
    with pytest.warns(UserWarning, match="indefinite"):
        model = kc.SVR("precomputed").fit(K, x)
    assert model.predict(K) == pytest.approx(x, abs=0.3)


def test_rounding_is_refused_with_the_largest_value_of_the_kernel():
    with pytest.raises(ValueError, match=r"Rounding.*reaches 1e\+18"):
        kc.SVR(kc.Linear()).fit([[1], [1e9], [1e9]], [0, 0, 5])


def test_one_class_on_a_line_by_hand():
    # Σβ = 1.5 goes to the points nearest to the origin, so w = 2 and the boundary is at x = 2.
    model = kc.OneClassSVM(kc.Linear(), nu=0.5).fit([[3], [2], [1]])
    assert (model.support_.tolist(), model.dual_coef_.tolist()) == ([1, 2], [[0.5, 1]])
    assert model.score_samples([[5]]) == pytest.approx([10])
    assert model.decision_function([[5]]) == pytest.approx([6])
    assert model.predict([[1], [2 - 1e-6], [2], [3]]).tolist() == [-1, -1, 1, 1]


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_point_on_the_boundary_stays_inside_when_its_kernel_values_are_rounded(unit):
    x = unit * np.array([[3], [2], [1], [1e-6]])
    model = kc.OneClassSVM(kc.Linear(), nu=0.625).fit(x)
    assert model.predict(x[1] * np.array([[1 - 1e-12], [1 - 1e-9]])).tolist() == [1, -1]


def test_without_features_no_point_is_an_outlier():
    assert kc.OneClassSVM(kc.Spectrum(3)).fit_predict(["a", "b"]).tolist() == [1, 1]


@pytest.mark.parametrize("nu", [0.01, 0.2, 0.5, 1])
def test_nu_lies_between_the_shares_of_outliers_and_support_vectors(nu):
    model = kc.OneClassSVM(k, nu).fit(X)
    assert (model.predict(X) < 0).mean() <= nu <= len(model.support_) / len(X)


def test_small_units_do_not_stop_the_solver_early():
    small = kc.SVR(k, 1e-9, 1e-10).fit(X, 1e-9 * TARGET).predict(NEW)
    assert 1e9 * small == pytest.approx(kc.SVR(k).fit(X, TARGET).predict(NEW), abs=0.01)
    small = kc.OneClassSVM(1e-9 * k).fit(X).decision_function(NEW)
    assert 1e9 * small == pytest.approx(kc.OneClassSVM(k).fit(X).decision_function(NEW), abs=0.02)


@pytest.mark.parametrize("kind", [kc.SVR, kc.OneClassSVM])
def test_an_indefinite_kernel_is_reported(kind):
    with pytest.warns(UserWarning, match="indefinite") as caught:
        kind(kc.Sigmoid(0.1, -1)).fit(X, Y)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("nu", [0, 1.01])
def test_nu_must_be_a_share(nu):
    with pytest.raises(ValueError, match="nu must be a share"):
        kc.OneClassSVM(nu=nu).fit(X)
