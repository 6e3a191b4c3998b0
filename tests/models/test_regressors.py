"""What kernel ridge and the Gaussian process have in common."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import kerncourse as kc

rng = np.random.default_rng(0)
X = rng.uniform(-3, 3, (40, 1))
Y = np.sin(2 * X[:, 0]) + 0.1 * rng.normal(size=40)


@pytest.fixture(params=[kc.KernelRidge(lam=0.01), kc.GaussianProcess(noise=0.01, optimize=False)])
def model(request):
    return clone(request.param)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@parametrize_with_checks([kc.KernelRidge(), kc.GaussianProcess(restarts=0)])
def test_estimator_checks(estimator, check, monkeypatch):
    # These check conventions, so the search need not reach its optimum.
    monkeypatch.setattr("kerncourse.models.search.MAX_STEPS", 3)
    check(estimator)


def test_a_grid_search_in_a_pipeline_really_varies_the_width(model):
    pipeline = make_pipeline(StandardScaler(), model.set_params(kernel=kc.Gaussian(1)))
    name = f"{pipeline.steps[-1][0]}__kernel__sigma"
    search = GridSearchCV(pipeline, {name: [0.001, 0.5, 100]}, cv=4).fit(X, Y)
    assert search.best_params_ == {name: 0.5}
    assert search.best_score_ > 0.9
    assert np.array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))


def test_strings(model):
    words = ["".join(rng.choice(list("ab"), 12)) for _ in range(40)]
    y = np.array([word.count("ab") for word in words])
    model.set_params(kernel=kc.Spectrum(2)).fit(words[:30], y[:30])
    assert model.predict(words[30:]) == pytest.approx(y[30:], abs=0.3)
    with pytest.raises((TypeError, ValueError), match="one string"):
        model.predict("abab")


def test_data_frames(model):
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 0] ** 2})
    plain = clone(model).fit(frame.to_numpy(), Y).predict(frame.to_numpy())
    assert model.fit(frame, pd.Series(Y)).predict(frame) == pytest.approx(plain)
    with pytest.raises(ValueError, match="feature names"):
        model.predict(frame[["b", "a"]])


def test_the_limit_refuses_fitting_at_once_and_spares_prediction(model, limit_entries):
    limit_entries(40 * 40)

    def never(x, y):
        raise AssertionError("the kernel was evaluated")

    with pytest.raises(MemoryError, match="Nystroem"):
        kc.GaussianProcess(1.0 * kc.Custom(never)).fit(np.zeros((41, 1)), np.arange(41))
    with pytest.raises(MemoryError, match="Nystroem"):
        model.fit(np.zeros((41, 1)), np.arange(41))
    model.fit(X, Y)
    assert model.predict(np.tile(X, (3, 1))) == pytest.approx(np.tile(model.predict(X), 3))
    if isinstance(model, kc.GaussianProcess):
        mean, std = model.predict(np.tile(X, (3, 1)), return_std=True)
        assert mean == pytest.approx(np.tile(model.predict(X), 3))
        assert std == pytest.approx(np.tile(model.predict(X, return_std=True)[1], 3))


def test_too_many_samples_are_refused(limit_entries):
    limit_entries(40 * 40)
    assert kc.GaussianProcess().sample(X, 40).shape == (40, 40)
    with pytest.raises(MemoryError, match="40 × 41 table of draws"):
        kc.GaussianProcess().sample(X, 41)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [kc.KernelRidge, kc.GaussianProcess])
def test_a_kernel_at_the_edge_of_overflow_is_refused(kind):
    with pytest.raises(OverflowError, match="scale the inputs"):
        kind(kc.Linear()).fit(4e153 * X, Y)


def test_the_callers_arrays_are_neither_changed_nor_kept(model):
    x, y = X.copy(), Y + 5
    before = model.fit(x, y).predict(X)
    assert np.array_equal(y, Y + 5)
    x[:], y[:] = 0, 0
    assert np.array_equal(model.predict(X), before)


@pytest.mark.parametrize(
    "x, y, message",
    [
        (X, Y[:-1], "40 points but y has 39"),
        (X, np.where(Y > 0, np.nan, Y), "y has a gap"),
        (X, ["high"] * 40, "y holds text"),
        (X, np.column_stack([Y, Y]), "y has 2 columns"),
        (X, None, "y is None"),
        (X[:, 0], Y, "Reshape"),
        (X[:0], Y[:0], "no rows"),
    ],
)
def test_bad_data(model, x, y, message):
    with pytest.raises((TypeError, ValueError), match=message):
        model.fit(x, y)


@pytest.mark.parametrize(
    "function", [lambda x, y: -abs(x - y), lambda x, y: (x == y) + 0.001 * (x - y)]
)
@pytest.mark.filterwarnings("ignore:The variance of")
def test_what_is_no_kernel_is_refused(model, function):
    for estimator in (model, kc.GaussianProcess(noise=0)):
        with pytest.raises(ValueError, match="Custom.*not symmetric and positive semidefinite"):
            estimator.set_params(kernel=kc.Custom(function)).fit(X[:8], Y[:8])
