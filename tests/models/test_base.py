"""What all models share: their defaults, their default kernel, and surviving a failed fit."""

import numpy as np
import pytest
from sklearn import kernel_approximation, svm
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression, Ridge

import kerncourse as kc
from kerncourse.models.base import spreads

X = np.arange(6.0)[:, None]
y = np.array([0, 1, 0, 1, 1, 1])
MODELS = [kc.SVM(), kc.Pegasos(), kc.KernelRidge(), kc.GaussianProcess(optimize=False)]


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_failed_fit_leaves_the_model_as_it_was(model):
    def fail():
        with pytest.raises(ValueError, match="X has 6 points"):
            model.fit(np.hstack([X, X]), y[:3])

    fail()
    with pytest.raises(NotFittedError):
        model.predict(X)
    before = model.fit(X, y).predict(X)
    fail()
    np.testing.assert_array_equal(model.predict(X), before)


@pytest.mark.parametrize(
    ("ours", "peer", "names"),
    [
        (kc.SVM(), svm.SVC(), {"C": "C", "tol": "tol"}),
        (kc.SVR(), svm.SVR(), {"C": "C", "epsilon": "epsilon", "tol": "tol"}),
        (kc.OneClassSVM(), svm.OneClassSVM(), {"nu": "nu", "tol": "tol"}),
        (kc.KernelLogistic(), LogisticRegression(), {"C": "C"}),
        (kc.KernelRidge(), Ridge(), {"lam": "alpha", "fit_intercept": "fit_intercept"}),
        (kc.Nystroem(), kernel_approximation.Nystroem(), {"n_components": "n_components"}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_the_defaults_are_those_of_scikit_learn(ours, peer, names):
    for our_name, their_name in names.items():
        assert getattr(ours, our_name) == getattr(peer, their_name)


@pytest.mark.parametrize(
    ("points", "weights", "summed_variance"),
    [
        ([[0, 0], [6, 8]], None, 9 + 16),
        ([[0, 7], [4, 7]], [3, 1], 3),
        ([[0], [2], [1e300]], [1, 1, 0], 1),
    ],
)
def test_the_default_gaussian_has_the_summed_variance_as_two_sigma_squared(
    points, weights, summed_variance
):
    model = kc.KernelRidge().fit(points, range(len(points)), weights)
    assert 2 * model.kernel_.sigma**2 == pytest.approx(summed_variance)


def test_equal_points_get_the_standard_gaussian():
    assert kc.KernelRidge().fit([[0.1, 7]] * 3, [1, 2, 3]).kernel_ == kc.Gaussian(1)


@pytest.mark.parametrize("unit", [1e-300, 1, 1e300])
def test_spreads_in_any_unit_and_exactly_zero_for_a_constant(unit):
    columns = unit * np.array([[0.1, 1, -3], [0.1, 1, 3], [0.1, 4, 0]])
    assert spreads(columns) / unit == pytest.approx([0, 2**0.5, 6**0.5], rel=1e-12, abs=0)


def test_spreads_keep_their_digits_far_from_the_origin():
    assert spreads(1e15 + np.array([0.0, 0, 3])) == pytest.approx(2**0.5, rel=1e-12)


def test_only_deep_parameters_reach_into_the_kernel():
    model = kc.SVM(kc.Gaussian(2))
    assert model.get_params()["kernel__sigma"] == 2
    assert "kernel__sigma" not in model.get_params(deep=False)
    assert "kernel__sigma" not in kc.SVM().get_params()


def test_a_new_kernel_and_its_parameter_can_be_set_together():
    model = kc.SVM().set_params(kernel=kc.Gaussian(2), kernel__sigma=3, C=5)
    assert (model.kernel, model.C) == (kc.Gaussian(3), 5)


@pytest.mark.parametrize("kind", [kc.GaussianProcess, kc.Nystroem])
def test_a_model_that_needs_the_points_takes_no_matrix(kind):
    with pytest.raises(TypeError, match="kernel must be a kernel.*'precomputed'"):
        kind("precomputed").fit(np.eye(6), y)


def test_a_fitted_model_drops_its_precomputed_matrix():
    assert kc.SVM("precomputed").fit(np.eye(6), y).kernel_.matrix.size == 0
