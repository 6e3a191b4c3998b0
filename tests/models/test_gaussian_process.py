"""The posterior at given hyperparameters."""

import numpy as np
import pytest
from scipy.linalg import LinAlgWarning, sqrtm
from sklearn.exceptions import NotFittedError
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

import kerncourse as kc

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
X, NEW = rng.normal(size=(20, 2)), rng.normal(size=(5, 2))
Y = 3 + np.sin(X[:, 0]) + 0.1 * rng.normal(size=20)
KERNEL = 2 * kc.ARD([0.5, 2])


def process(kernel=KERNEL, noise=0.1, center_y=False):
    return kc.GaussianProcess(kernel, noise, optimize=False, center_y=center_y)


def test_two_observations_at_one_point():
    model = process(kc.Gaussian(1), 1).fit([[0], [0]], [1, 3])
    assert np.ravel(model.predict([[0]], return_std=True)) == pytest.approx([4 / 3, 3**-0.5])
    assert model.predict([[0]], return_std=True, noisy=True)[1] == pytest.approx([2 * 3**-0.5])
    assert (model.kernel_, model.noise_, model.optima_, model.jitter_) == (kc.Gaussian(1), 1, [], 0)


@pytest.mark.parametrize("amplitude", [1, 2, 3, 0.7])  # for some, a plain Cholesky gets through
@pytest.mark.parametrize("optimize", [False, True])
def test_without_noise_they_are_refused(amplitude, optimize):
    model = kc.GaussianProcess(amplitude * kc.Gaussian(1), 0, optimize=optimize)
    with pytest.raises(ValueError, match="Set noise above 0"):
        model.fit([[0], [0]], [1, 3])


def test_exact_data_get_jitter_and_a_warning():
    x = np.linspace(0, 1, 50)[:, None]
    with pytest.warns(LinAlgWarning, match="jitter of 1.0e-12"):
        model = process(kc.Gaussian(1), 0).fit(x, np.sin(x[:, 0]))
    mean, std = model.predict(x, return_std=True)
    assert model.jitter_ == 1e-12
    assert mean == pytest.approx(np.sin(x[:, 0]), abs=1e-5)
    assert std == pytest.approx(0, abs=1e-5)


def test_scikit_learn_agrees():
    ours = process().fit(X, Y)
    theirs = GaussianProcessRegressor(2 * RBF([0.5, 2]), alpha=0.1, optimizer=None).fit(X, Y)
    mean, covariance = theirs.predict(NEW, return_cov=True)
    assert ours.log_marginal_likelihood_ == pytest.approx(theirs.log_marginal_likelihood_value_)
    assert ours.predict(NEW) == pytest.approx(mean)
    assert ours.predict(NEW, return_std=True)[1] ** 2 == pytest.approx(covariance.diagonal())
    assert ours.predict(NEW, return_cov=True)[1] == pytest.approx(covariance)
    noisy = ours.predict(NEW, return_cov=True, noisy=True)
    assert noisy[0] == pytest.approx(mean)
    assert noisy[1] == pytest.approx(covariance + 0.1 * np.eye(5))


def test_the_mean_is_kernel_ridge():
    ridge = kc.KernelRidge(KERNEL, lam=0.1, fit_intercept=False).fit(X, Y)
    assert process().fit(X, Y).predict(NEW) == pytest.approx(ridge.predict(NEW))


@pytest.mark.parametrize("center_y, level", [(False, 0), (True, Y.mean())])
def test_far_from_the_data_the_prior_returns(center_y, level):
    model = process(center_y=center_y).fit(X, Y)
    assert model.predict([[99, 99]]) == pytest.approx([level])
    assert np.ravel(model.predict([[99, 99]], return_std=True)) == pytest.approx([level, 2**0.5])


def test_the_defaults_come_from_the_data():
    model = kc.GaussianProcess(optimize=False).fit(X, Y)
    assert model.noise_ == pytest.approx(Y.var() / 10)
    assert np.exp(model.kernel_.log_parameters) == pytest.approx([Y.var(), *2**0.5 * X.std(axis=0)])


def test_prior_samples_exist_where_cholesky_fails():
    x, kernel = np.linspace(0, 1, 50)[:, None], kc.Gaussian(1)
    with pytest.raises(np.linalg.LinAlgError):
        np.linalg.cholesky(kernel.gram(x))
    model = kc.GaussianProcess(kernel)
    draws = model.sample(x, 20_000, random_state=0)
    assert draws @ draws.T / 20_000 == pytest.approx(kernel.gram(x), abs=0.04)
    with pytest.raises(NotFittedError):
        model.predict(x)


def test_posterior_samples():
    model = process(center_y=True).fit(X, Y)
    mean, covariance = model.predict(NEW, return_cov=True)
    draws = model.sample(NEW, 20_000, random_state=0)
    assert draws.mean(axis=1) == pytest.approx(mean, abs=0.03)
    assert np.cov(draws) == pytest.approx(covariance, abs=0.03)


def test_samples_follow_the_seed():
    seeded = kc.GaussianProcess(KERNEL, random_state=3)
    assert seeded.sample(NEW).shape == (5, 1)
    assert seeded.sample(NEW) == pytest.approx(process().sample(NEW, 4, random_state=3)[:, :1])
    assert not np.allclose(seeded.sample(NEW), seeded.sample(NEW, random_state=4))


def test_negative_variances_beyond_rounding_are_refused():
    kernel = kc.Custom(lambda x, y: 1 + abs(x[0] - y[0]))
    with pytest.raises(ValueError, match="semidefinite"):
        process(kernel).sample([[0], [1]])
    with pytest.raises(ValueError, match="semidefinite"):
        process(kernel).fit([[0]], [1]).predict([[1]], return_std=True)


def test_length_scales_need_one_ard_or_such_a_matern():
    matern = kc.Matern([3, 4], 1.5)
    assert process(2 * matern + kc.Matern(1, 1.5)).fit(X, Y).length_scales_ == {"x0": 3, "x1": 4}
    assert process(KERNEL + kc.Linear()).fit(X, Y).length_scales_ == {"x0": 0.5, "x1": 2}
    for kernel in (kc.Gaussian(1), KERNEL + KERNEL, KERNEL * matern, KERNEL.on(np.flip)):
        with pytest.raises(AttributeError, match="exactly one ARD"):
            _ = process(kernel).fit(X, Y).length_scales_


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: process(noise=-1).fit(X, Y), "noise must be"),
        (lambda: kc.GaussianProcess(restarts=-1).fit(X, Y), "restarts must be"),
        (lambda: process().fit(X, 1e160 * Y), "too extreme"),
        (lambda: process().fit(X, 1e-170 * Y), "too extreme"),
        (lambda: process().sample(X, 0), "n_samples must be"),
        (lambda: process().fit(X, Y).predict(X, return_std=True, return_cov=True), "not both"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_one_observation_with_the_default_kernel():
    model = process(None, center_y=True).fit([[2, 0]], [7])
    assert model.predict([[2, 0], [50, 1]]) == pytest.approx([7, 7])


def test_a_seed_fixes_the_draws_as_mean_plus_root_times_normals():
    model = process().fit(X, Y)
    mean, covariance = model.predict(NEW, return_cov=True)
    normals = np.random.RandomState(4).standard_normal((3, len(NEW)))
    np.testing.assert_allclose(model.sample(NEW, 3, 4).T, mean + normals @ sqrtm(covariance))


def test_a_repeated_point_without_noise_is_fitted_when_some_target_is_zero():
    with pytest.warns(LinAlgWarning, match="jitter"):
        model = process(kc.Gaussian(1), 0).fit([[0], [0], [1]], [2, 2, 0])
    assert model.predict([[0], [1]]) == pytest.approx([2, 0], abs=1e-9)


def test_an_asymmetry_in_the_ninth_digit_is_taken_for_rounding():
    k = kc.Custom(lambda x, y: KERNEL(x, y) * (1 + 2e-9 * np.sign(x[0] - y[0])))
    expected = process().fit(X, Y).predict(NEW)
    assert process(k).fit(X, Y).predict(NEW) == pytest.approx(expected, abs=1e-5)


KNOWN = np.linspace(0, 0.5, 20)


@pytest.mark.parametrize("noise", [0, 0.1])
def test_known_noise_is_scikit_learns_alpha(noise):
    ours = process(noise=noise).fit(X, Y, known_noise=KNOWN)
    theirs = GaussianProcessRegressor(2 * RBF([0.5, 2]), alpha=KNOWN + noise, optimizer=None)
    mean, std = theirs.fit(X, Y).predict(NEW, return_std=True)
    assert ours.log_marginal_likelihood_ == pytest.approx(theirs.log_marginal_likelihood_value_)
    assert np.array(ours.predict(NEW, return_std=True)) == pytest.approx(np.array([mean, std]))
    assert ours.predict(NEW, return_std=True, noisy=True)[1] ** 2 == pytest.approx(std**2 + noise)


def test_one_known_variance_holds_for_all_points():
    shared = process(noise=0).fit(X, Y, known_noise=0.1)
    assert shared.predict(NEW) == pytest.approx(process(noise=0.1).fit(X, Y).predict(NEW))


@pytest.mark.parametrize(
    "known, message",
    [
        (KNOWN[:5], "known_noise has 5 values: give one for each of 20"),
        (np.diag(KNOWN), "known_noise has 400 values"),
        (-KNOWN, "known_noise is negative in row 19"),
        (-1, "known_noise must be 0 or positive"),
        (KNOWN * np.nan, "known_noise has a gap"),
        ("0.1", "known_noise must be a number"),
    ],
)
def test_bad_known_noise(known, message):
    with pytest.raises((ValueError, TypeError), match=message):
        process().fit(X, Y, known_noise=known)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_variance_may_be_negative_by_a_hundred_thousandth_of_the_largest_prior(unit):
    def std_at_the_twin(excess):
        # Point 1 covaries with the observed point 0 a little more than is possible.
        K = unit * np.array([[1, 1, 0], [1, 1 - excess, 0], [0, 0, 1e-3]])
        model = process(kc.Custom(lambda x, y: K[int(x[0]), int(y[0])]), noise=0).fit([[0]], [1])
        return model.predict([[1], [2]], return_std=True)[1][0]

    assert std_at_the_twin(0.9e-5) == 0
    with pytest.raises(ValueError, match="semidefinite"):
        std_at_the_twin(1.1e-5)


def test_the_defaults_without_centring_give_the_kernel_the_level_and_the_noise_the_scatter():
    model = kc.GaussianProcess(optimize=False, center_y=False).fit([[0], [2]], [-1, 3])
    assert (model.kernel_.amplitude, model.noise_) == pytest.approx((5, 0.4))
