"""Fitting the hyperparameters of a Gaussian process."""

import warnings
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import hadamard
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, WhiteKernel

import kerncourse as kc
from kerncourse.models import loss, search

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
X, NEW = rng.uniform(0, 20, (50, 1)), np.linspace(1, 19, 30)[:, None]
Y = np.sin(X[:, 0]) + 0.1 * rng.normal(size=50)
G = kc.Gaussian(1)


def fit(kernel=None, x=X, y=Y, **options):
    return kc.GaussianProcess(kernel, **options).fit(x, y)


def error(predictions):
    return np.sqrt(np.mean((predictions - np.sin(NEW[:, 0])) ** 2))


def test_the_optimum_is_scikit_learns():
    ours = fit(1.0 * G, center_y=False)
    theirs = GaussianProcessRegressor(1.0 * RBF(1) + WhiteKernel(0.1), alpha=0).fit(X, Y)
    theta = np.append(ours.kernel_.log_parameters, np.log(ours.noise_))
    assert theta == pytest.approx(theirs.kernel_.theta, abs=1e-3)
    assert ours.log_marginal_likelihood_ == pytest.approx(theirs.log_marginal_likelihood_value_)


@pytest.mark.parametrize(
    "kernel",
    [
        None,
        1.0 * G,
        1.0 * kc.Matern(1, 2.5) + 1,
        1.0 * kc.RationalQuadratic(1, 1),
        1.0 * kc.Gaussian(10) * kc.Periodic(1, 6),
        1.0 * G + 1.0 * kc.Polynomial(2, 1),
        (1.0 * G) ** 2,
        (1.0 * G).on(sum),
        1.0 * (1.0 * G + kc.Linear()),
    ],
    ids=repr,
)
def test_the_fit_is_the_same_in_other_units(kernel):
    warnings.filterwarnings("ignore", "The search ended on a bound")  # some terms are not needed
    mean, std = fit(kernel, restarts=1).predict(NEW, return_std=True)
    assert error(mean) < 0.1
    for x_unit, y_unit in [(1e3, 1e-4), (1e-4, 1e3)]:
        model = fit(kernel, x_unit * X, y_unit * Y, restarts=1)
        other = model.predict(x_unit * NEW, return_std=True)
        assert np.array(other) / y_unit == pytest.approx(np.array([mean, std]), abs=1e-3)


@pytest.mark.parametrize("kernel", [None, 1.0 * G])
@pytest.mark.parametrize("unit", [1e-170, 1e170])
def test_inputs_too_extreme_to_square(kernel, unit):
    assert error(fit(kernel, unit * X).predict(unit * NEW)) < 0.1


@pytest.mark.parametrize("restarts", [0, 2])
def test_a_bare_kernel_finds_the_scale_of_x(restarts):
    model = fit(G, 1e6 * X, restarts=restarts)
    assert model.kernel_.sigma == pytest.approx(1e6 * fit(G).kernel_.sigma, rel=1e-3)


@pytest.mark.parametrize("unit", [1e3, 1e-3])
def test_a_bare_kernel_gets_an_amplitude_when_it_needs_one(unit):
    with pytest.warns(UserWarning, match=r"amplitudes in 1 \* Gaussian"):
        model = fit(G, 1e3 * X, unit * Y)
    assert model.predict(1e3 * NEW) / unit == pytest.approx(fit(1.0 * G).predict(NEW), abs=1e-3)


def test_held_parameters_stay():
    model = fit(1.0 * kc.Periodic(1, 2e3 * np.pi).fixed("period"), 1e3 * X, 1e3 * Y)
    assert model.kernel_.paths["period"] == 2e3 * np.pi
    assert error(model.predict(1e3 * NEW) / 1e3) < 0.05
    model = fit(G.fixed())
    assert model.kernel_ == G.fixed()
    assert model.noise_ == pytest.approx(0.01, rel=0.5)


@pytest.mark.parametrize("kernel", [None, 1.0 * kc.ARD([1, 1, 1])])
def test_unix_times_beside_tiny_and_constant_columns(kernel):
    z = np.random.default_rng(1).normal(size=50)
    y = Y + np.tanh(z)
    plain = fit(None, np.column_stack([X, z]), y)
    frame = pd.DataFrame({"time": 1.7e9 + 86400 * X[:, 0], "tiny": 1e-4 * z, "constant": 0.1})
    model = fit(kernel, frame, y)
    time, tiny = plain.length_scales_.values()
    expected = {"time": 86400 * time, "tiny": 1e-4 * tiny, "constant": 1e9}
    assert model.length_scales_ == pytest.approx(expected, rel=1e-2)
    assert model.predict(frame.assign(constant=5)) == pytest.approx(model.predict(frame))


@pytest.mark.parametrize("level", [0, 0.1, 1e9])
def test_constant_targets(level):
    with pytest.warns(ConvergenceWarning, match=r"amplitude \(lower\).*noise \(lower\)"):
        mean, std = fit(y=np.full(50, level)).predict(NEW, return_std=True)
    assert (mean == level).all()
    assert std.max() < 1e-3


def test_a_bound_is_reported_by_name():
    frame = pd.DataFrame({"x": X[:, 0], "idle": np.random.default_rng(1).normal(size=50)})
    with pytest.warns(ConvergenceWarning, match=r"length_scales\[idle\] \(upper\)"):
        model = fit(None, frame, np.sin(X[:, 0]))
    assert model.length_scales_["idle"] == pytest.approx(1e5 * 2**0.5 * frame.idle.std(ddof=0))
    assert model.noise_ == pytest.approx(1e-8 * np.sin(X).var())


def test_a_given_value_widens_the_bounds():
    x = np.vstack([X, [[1e9]]])  # one stray input inflates the data's scale
    assert error(fit(1.0 * G, x, np.append(Y, 0)).predict(NEW)) < 0.1


def test_an_early_stop_is_reported(monkeypatch):
    monkeypatch.setattr(search, "MAX_STEPS", 1)
    with pytest.warns(ConvergenceWarning, match="stopped early"):
        assert not any(optimum.converged for optimum in fit().optima_)


def test_every_start_is_kept_and_shown(capsys):
    model = fit(1.0 * G, restarts=3, verbose=True)
    assert [optimum.start for optimum in model.optima_] == ["given", "data", "random", "random"]
    lines = capsys.readouterr().out.splitlines()
    for optimum, line in zip(model.optima_, lines, strict=True):
        value = kc.log_marginal_likelihood(optimum.kernel, optimum.noise, X, Y - Y.mean())
        assert optimum.log_marginal_likelihood == pytest.approx(value)
        assert f"{value:.2f} from a {optimum.start} start" in line
    assert [optimum.start for optimum in fit(1.0 * G, restarts=0).optima_] == ["given"]
    assert [optimum.start for optimum in fit(restarts=1).optima_] == ["data", "random"]
    assert capsys.readouterr().out == ""


def test_there_are_two_restarts_by_default():
    assert [optimum.start for optimum in fit(1.0 * G).optima_] == ["given", "data", "random"]


def test_restarts_escape_a_poor_optimum():
    model = fit(0.5 * kc.Gaussian(1e-5))
    first, *others = (optimum.log_marginal_likelihood for optimum in model.optima_)
    assert model.log_marginal_likelihood_ == pytest.approx(max(others))
    assert max(others) > first + 20


def test_restarts_are_seeded():
    unseeded, zero, one = (fit(1.0 * G, X[:15], Y[:15], random_state=s) for s in (None, 0, 1))
    assert unseeded.optima_ == zero.optima_ != one.optima_


def test_a_trend_does_not_hide_a_short_length_scale():
    t = np.arange(200)[:, None] / 12
    y = 3 * t[:, 0] + np.sin(2 * np.pi * t[:, 0]) + np.random.default_rng(1).normal(0, 0.1, 200)
    assert fit(None, t, y, restarts=0).noise_ < 0.05


def test_strings_get_an_amplitude_and_noise():
    words = ["".join(word) for word in np.random.default_rng(1).choice(list("abc"), (50, 12))]
    y = np.array([word.count("ab") for word in words]) + Y - np.sin(X[:, 0])
    assert fit(1.0 * kc.Spectrum(2), words, 1e3 * y).noise_ == pytest.approx(1e4, rel=0.6)


def test_known_noise_is_held_while_the_rest_is_fitted():
    known = np.linspace(0, 0.005, 50)
    ours = kc.GaussianProcess(1.0 * G, center_y=False).fit(X, Y, known_noise=known)
    theirs = GaussianProcessRegressor(1.0 * RBF(1) + WhiteKernel(0.1), alpha=known).fit(X, Y)
    theta = np.append(ours.kernel_.log_parameters, np.log(ours.noise_))
    assert theta == pytest.approx(theirs.kernel_.theta, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "sizes, weights",
    [([1, 100, 1e4], [1, 1, 1]), ([1, 100, 1e4], [1, 1e-2, 1e-4]), ([1e-3, 1, 10], [1e3] * 3)],
)
def test_noise_is_found_among_inputs_of_very_unequal_size(seed, sizes, weights):
    draw = np.random.default_rng(seed)
    x = draw.normal(size=(100, 3)) * sizes
    y = x @ weights + 0.1 * draw.normal(size=100)
    model = fit(1.0 * kc.Linear(), x, y, center_y=False)
    assert (model.noise_**0.5, model.jitter_) == (pytest.approx(0.1, rel=0.2), 0)


def test_noise_that_rounding_hides_is_reported_and_not_replaced_by_jitter():
    with pytest.warns(ConvergenceWarning, match=r"noise \(lower\).*need scaling"):
        warnings.filterwarnings("ignore", "The search for hyperparameters stopped early")
        model = fit(kc.Constant(1e18).fixed(), y=1e9 + Y, center_y=False)
    assert model.jitter_ == 0


def test_a_long_search_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr(loss, "PROGRESS_SECONDS", 0)
    model = fit(restarts=0, verbose=True)
    *trials, result = capsys.readouterr().out.splitlines()
    assert result.startswith("start 1:") and trials[0].startswith("  trial 1:")
    assert trials[-1].endswith(f"likelihood {model.log_marginal_likelihood_:.2f}")
    fit(restarts=0)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("unit", [1e-3, 1e3])
@pytest.mark.parametrize(
    ("share", "explained", "refused"),
    [(0.8e-7, 0, True), (1.2e-7, 0, False), (0.8e-7, 0.07, True), (0.8e-7, 0.2, False)],
)
def test_finding_only_noise_is_refused_if_an_input_has_under_1e_7_of_the_squared_length(
    unit, share, explained, refused
):
    warnings.filterwarnings("ignore", "The search ended on a bound")  # no amplitude is needed
    large, small, noise = hadamard(64)[1:4]  # uncorrelated, with the variance 1
    points = 1e3 * np.c_[large, np.sqrt(share) * small]
    y = unit * (np.sqrt(explained) * large + np.sqrt(1 - explained) * noise)
    model = kc.GaussianProcess(1.0 * kc.Linear(), restarts=0)
    with pytest.raises(ValueError, match="finds only noise") if refused else nullcontext():
        assert model.fit(points, y).noise_ == pytest.approx((1 - explained) * unit**2, rel=0.05)
