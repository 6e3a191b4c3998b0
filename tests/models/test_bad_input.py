"""Every model meets the same bad input, and names the cause."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.exceptions import NotFittedError

import kerncourse as kc

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning",
    "ignore:The variance of",
    "error::RuntimeWarning",
)

QUICK = {
    kc.SVM: {},
    kc.Pegasos: {"steps": 200, "random_state": 0},
    kc.KernelRidge: {},
    kc.SVR: {},
    kc.OneClassSVM: {},
    kc.KernelLogistic: {},
    kc.GaussianProcess: {"restarts": 0},
    kc.Nystroem: {"random_state": 0},
}
CLASSIFIERS = [kc.SVM, kc.Pegasos, kc.KernelLogistic]
REGRESSORS = [kc.KernelRidge, kc.GaussianProcess, kc.SVR]
every_model = pytest.mark.parametrize("kind", QUICK)

X, y = np.random.default_rng(0).normal(size=(12, 2)), np.arange(12) % 2
FRAME = pd.DataFrame(X, columns=["width", "height"])
STRINGS = ["ab" * i + "cd" for i in range(12)]


def make(kind, kernel=None, **parameters):
    return kind(kernel, **QUICK[kind] | parameters)


@cache
def fitted(kind, kernel, to_frame):
    options = {"optimize": False} if kind is kc.GaussianProcess else {}
    return make(kind, kernel, **options).fit(FRAME if to_frame else X, y)


def use(model, points):
    """The model's real-valued output."""
    method = next(m for m in ("transform", "decision_function", "predict") if hasattr(model, m))
    return getattr(model, method)(points)


def with_height(usual, odd):
    return FRAME.assign(height=[usual] * 7 + [odd] + [usual] * 4)


def refused(message):
    return pytest.raises((ValueError, TypeError), match=message)


BAD_VECTORS = {
    "NaN": (with_height(1.0, np.nan).to_numpy(), "Column 1 of X has a gap.*row 7: drop"),
    "infinity": (with_height(1.0, -np.inf).to_numpy(), "Column 1 of X has infinity in row 7"),
    "masked": (np.ma.masked_equal(with_height(1.0, -999.0).to_numpy(), -999), "X.*(gap|mask)"),
    "no rows": (FRAME[:0], "X has no rows"),
    "nothing": (None, "X must be a list or array"),
    "flat": (X[:, 0], "X is a flat list.*reshape"),
    "ragged": ([[1, 2], [3]] * 6, "X differ in length"),
    "sparse": (csr_array(X), r"X.toarray\(\)"),
    "complex": (X + 1j, "Complex.*split X"),
    "strings": (STRINGS, "X holds text.*kc.Spectrum"),
    "one string": ("abab", r"X is one string.*\[X\]"),
    "frame, gap": (with_height(1.0, np.nan), "'height' of X has a gap.*row 7"),
    "frame, NA": (with_height(1, None).convert_dtypes(), "'height' of X has a gap.*row 7"),
    "frame, word": (with_height("1.5", "n/a"), "'height' of X holds text.*'n/a' in row 7"),
    "frame, dash": (with_height("1.5", "-"), "'height' of X holds text.*'-' in row 7"),
    "frame, blank": (with_height("1.5", " "), "'height' of X.*row 7"),
    "frame, decimal comma": (with_height("2", "1,5"), "'height' of X.*row 7.*decimal=','"),
    "frame, thousands": (with_height("2.5", "1,234.5"), "'height' of X.*row 7.*thousands=','"),
    "frame, word among commas": (with_height("1,5", "n/a"), "'height'.*text.*'n/a' in row 7"),
    "frame, thousands point": (with_height("800", "1.091"), "'height' of X.*thousands="),
    "frame, category": (with_height("a", "b").astype({"height": "category"}), "'height'.*text"),
    "frame, dates": (FRAME.assign(height=pd.Timestamp("2020-01-01")), "'height'.*convert"),
}
BAD_STRINGS = {
    "numbers": (list(range(12)), "X must hold strings.*kc.Gaussian"),
    "a table of numbers": (X, "X.*string"),
    "one string": ("abab", r"X is one string.*\[X\]"),
    "gap": (pd.Series([*STRINGS[:11], None]), "X has a gap.*row 11"),
    "bytes": ([s.encode() for s in STRINGS], "X holds bytes.*decode"),
    "no rows": ([], "X has no rows"),
}


@every_model
@pytest.mark.parametrize(
    "kernel", [None, 2 * kc.Gaussian(1.0) + kc.Linear()], ids=["default", "sum"]
)
@pytest.mark.parametrize("fault", BAD_VECTORS)
def test_bad_vectors_in_fitting_and_in_use(kind, kernel, fault):
    points, message = BAD_VECTORS[fault]
    with refused(message):
        make(kind, kernel).fit(points, y)
    model = fitted(kind, kernel, isinstance(points, pd.DataFrame))
    with refused(message):
        use(model, points)


@every_model
@pytest.mark.parametrize("fault", BAD_STRINGS)
def test_bad_strings_in_fitting_and_in_use(kind, fault):
    points, message = BAD_STRINGS[fault]
    with refused(message):
        make(kind, kc.Spectrum(2)).fit(points, y)
    options = {"optimize": False} if kind is kc.GaussianProcess else {}
    model = make(kind, kc.Spectrum(2).normalized(), **options).fit(STRINGS, y)
    with refused(message):
        use(model, points)


@every_model
def test_a_frame_of_mixed_number_types_gives_what_its_array_gives(kind):
    frame = FRAME.assign(count=pd.array(range(12), dtype="Int64"), flag=X[:, 0] > 0)
    frame.index = frame.index[::-1]
    array = frame.to_numpy(float)
    found = use(make(kind).fit(frame, pd.Series(y, frame.index)), frame)
    np.testing.assert_allclose(found, use(make(kind).fit(array, y), array), atol=1e-6)


@every_model
def test_new_points_need_a_fit_and_the_same_columns(kind):
    with pytest.raises(NotFittedError):
        use(make(kind), X)
    with refused("X has 3 features.*expecting 2"):
        use(make(kind).fit(X, y), np.ones((2, 3)))
    with refused("same order"):
        use(make(kind).fit(FRAME, y), FRAME[["height", "width"]])


@pytest.mark.parametrize("kind", CLASSIFIERS + REGRESSORS)
@pytest.mark.parametrize(
    ("targets", "message"),
    [
        (y[:5], "X has 12 points but y has 5"),
        (None, "y is None"),
        ([*y[:11], np.nan], "y has.*row 11: drop"),
        ([*y[:11], np.inf], "y has inf.*row 11"),
        (pd.Series([*y[:11], None], dtype="Int64"), "y has.*row 11: drop"),
        (np.c_[y, y], "y (has 2 columns|should be a 1d array)"),
    ],
)
def test_bad_targets(kind, targets, message):
    with refused(message):
        make(kind).fit(X, targets)


@pytest.mark.parametrize("kind", CLASSIFIERS)
def test_a_classifier_needs_classes(kind):
    with refused("y has only one class.*at least two"):
        make(kind).fit(X, ["same"] * 12)
    with refused("y holds continuous values.*kc.KernelRidge"):
        make(kind).fit(X, X[:, 0])


@pytest.mark.parametrize("kind", REGRESSORS)
def test_a_regressor_needs_numbers(kind):
    with refused("y holds text"):
        make(kind).fit(X, ["low", "high"] * 6)
    with refused("y holds '1,5'.*decimal=','"):
        make(kind).fit(X, pd.Series(["1,5", "2"] * 6))


@every_model
@pytest.mark.parametrize("kernel", ["rbf", kc.Gaussian, np.dot])
def test_the_kernel_must_be_one(kind, kernel):
    with refused("kernel must be a kernel such as"):
        make(kind, kernel).fit(X, y)


@pytest.mark.parametrize("value", [-1, np.nan, np.inf, "1"])
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (kc.SVM, "C"),
        (kc.SVM, "tol"),
        (kc.SVM, "class_weight"),
        (kc.SVR, "C"),
        (kc.SVR, "epsilon"),
        (kc.SVR, "tol"),
        (kc.OneClassSVM, "nu"),
        (kc.KernelLogistic, "C"),
        (kc.Pegasos, "lam"),
        (kc.Pegasos, "steps"),
        (kc.KernelRidge, "lam"),
        (kc.GaussianProcess, "noise"),
        (kc.GaussianProcess, "restarts"),
        (kc.Nystroem, "n_components"),
    ],
)
def test_a_parameter_out_of_range_is_named(kind, name, value):
    with refused(f"^{name} must be"):
        make(kind, **{name: value}).fit(X, y)


@every_model
def test_an_overflowing_kernel_is_an_error(kind):
    with refused("overflows.*scale the inputs"):
        make(kind, kc.Polynomial(200, c=1.0)).fit(100 * X, y)
    model = make(kind, kc.Polynomial(3, c=1.0)).fit(X, y)
    with refused("overflows.*scale the inputs"):
        use(model, 1e200 * X)


@pytest.mark.parametrize("kind", [*REGRESSORS, kc.Nystroem])
def test_overflow_in_solving_is_an_error(kind):
    with pytest.raises((ValueError, OverflowError), match="overflow"):
        make(kind, kc.Linear()).fit(4e153 * X, y)  # every entry of K is finite, but no sum is


def test_overflow_in_the_weighted_sum_is_an_error():
    model = kc.KernelRidge(kc.Linear()).fit(1e-3 * X, 1e3 * y)
    with refused("overflow"):
        model.predict([[1.7e308, 1.7e308]])


@every_model
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_default_kernel_suits_any_unit(kind, unit):
    options = {"optimize": False} if kind is kc.GaussianProcess else {}
    found = use(make(kind, **options).fit(unit * X, y), unit * X)
    np.testing.assert_allclose(found, use(make(kind, **options).fit(X, y), X), atol=1e-2)
