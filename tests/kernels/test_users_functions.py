"""A user's function gives its true value, whatever the type of the numbers in the points."""

import math
import operator
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import rbf_kernel

import kerncourse as kc

L = kc.Linear()
CONTAINERS = [np.array, list, pd.DataFrame, lambda X: [tuple(x) for x in X]]


@pytest.mark.parametrize("dtype", ["u1", "i2", "u2", "i4", "u8", "f2", "f4", "?"])
@pytest.mark.parametrize("container", CONTAINERS)
def test_a_function_gives_the_same_for_every_type_of_number(dtype, container):
    rows = np.array([[200, 100], [100, 200]]).astype(dtype)
    X, F = container(rows), rows.astype(float)
    fifth = (F**2).sum(axis=1) ** 5  # beyond 64 bits
    for k, expected in [
        (kc.Custom(np.dot), F @ F.T),
        (kc.Custom(lambda x, y: (np.dot(x, y) + 1) ** 9), (F @ F.T + 1) ** 9),
        (L.on(np.square), F**2 @ F.T**2),
        (kc.outer(lambda x: np.dot(x, x)), np.outer(*[(F**2).sum(axis=1)] * 2)),
        (kc.Counts(lambda x: {"a": np.dot(x, x) ** 5}), np.outer(fifth, fifth)),
        (kc.convolution(L, lambda x: iter([np.dot(x, x) ** 5])), np.outer(fifth, fifth)),
        (L.on(lambda x: [np.dot(x, x) ** 5]), np.outer(fifth, fifth)),
        (kc.tensor(kc.Custom(operator.mul), L), np.outer(*[F.prod(axis=1)] * 2)),
    ]:
        assert_allclose(k.gram(X), expected, rtol=1e-12)


def test_wide_integers_and_booleans_do_not_wrap_inside_a_function():
    X = np.array([[60000, 1], [2, 70000]])
    assert_allclose(L.on(lambda x: x**5).gram(X), L.gram(X.astype(float) ** 5))
    assert kc.Custom(lambda x, y: float(x @ y))(np.ones(3, bool), np.ones(3, bool)) == 3
    assert kc.Custom(lambda x, y: np.exp(-np.abs(x - y).sum()))(*np.eye(2, dtype="u8")) == np.exp(
        -2
    )
    assert kc.Custom(lambda x, y: (np.dot(x, y) + 1) ** 2)(10**6, 10**6) == pytest.approx(1e24)


def test_a_function_that_needs_whole_numbers_still_gets_them():
    x, y, big = np.array([4, 6], "u1"), np.array([6, 9], "u1"), np.array([10**9 + 1])
    assert kc.Custom(lambda x, y: np.gcd(x, y).prod())(x, y) == 6
    assert kc.convolution(kc.Custom(math.gcd), list)(x, y) == 2 + 1 + 6 + 3
    assert kc.Spectrum(2).on(lambda x: "".join(map(str, x)))(x, x) == 1
    assert kc.Custom(lambda x, y: (~x & ~y).sum())(x > 5, y > 7) == 1
    assert kc.Custom(lambda x, y: (x @ y) % 2)(big, big) == 1
    assert kc.Custom(lambda x, y: np.exp(x - y).sum())(big**2, big**2 + 1) == np.exp(-1)


def test_keys_and_parts_are_kept_from_wrapping_and_stay_whole_if_they_must():
    x, y = np.array([2**32, 3]), np.array([2**33, 3])  # both first squares wrap to 0
    assert kc.Counts(lambda x: Counter(x * x))(x, y) == 1
    assert kc.convolution(L, lambda x: [x, x * x])(x, y) == pytest.approx(2.0**130)
    assert kc.Counts(lambda x: Counter(map(str, x)))(x, y) == 1
    assert kc.Counts(lambda x: {x.tobytes(): 2})(x, x) == 4
    assert kc.convolution(kc.Spectrum(1), lambda x: map(bin, x[1:]))(x, y) == 1 + 1 + 4


def test_ridge_fits_a_function_of_float32_rows():
    X = np.random.default_rng(0).normal(size=(40, 3)).astype(np.float32)
    model = kc.KernelRidge(kc.Custom(np.dot), lam=1e-8).fit(X, X.sum(axis=1))
    assert_allclose(model.predict(X), X.sum(axis=1), atol=1e-4)


@pytest.mark.parametrize("function", [rbf_kernel, cdist])
def test_a_function_of_matrices_is_told_the_cure(function):
    with pytest.raises(ValueError, match=r"two matrices.*Custom\(lambda x, y: \w+\(\[x\], \[y\]\)"):
        kc.Custom(function).gram(np.eye(2))
    cured = kc.Custom(lambda x, y: function([x], [y]))
    assert_allclose(cured.gram(np.eye(2)), function(np.eye(2), np.eye(2)))


NOW = 2**60  # a time in nanoseconds, of which a float loses the last digits
FINGERPRINT = np.array([0b1100], "u8")


@pytest.mark.parametrize(
    "function, x, y, expected",
    [
        # The integers wrap, and floats are right.
        (lambda x, y: float(x @ y), [2**32], [2**32], 2**64),
        (np.dot, [NOW + 1], [NOW], 2**120),
        (lambda x, y: np.exp(-((x - y) ** 2) / 2.0**64).sum(), [NOW], [NOW + 2**32], 1 / math.e),
        (lambda x, y: math.log(x @ y + 1), [2**32], [2**32], 64 * math.log(2)),
        (lambda x, y: (x @ y) * 1e-30, [2**32], [2**32], 2**64 / 1e30),
        (lambda x, y: 1 + (x @ y) / 2**84, [2**32], [2**32], 1 + 2**-20),
        # The integers wrap, and floats fail or lose the digits that matter.
        (lambda x, y: np.gcd(x, y).prod(), [12] * 20, [18] * 20, 6**20),
        (lambda x, y: np.lcm(x, y).prod(), [12] * 20, [18] * 20, 36**20),
        (lambda x, y: (x @ y) % 1000, [10**10 + 7], [10**10 + 3], 21),
        # The integers are right, and another type of number is not.
        (lambda x, y: (x - y).sum(), [NOW + 3], [NOW], 3),
        (lambda x, y: np.exp(x - y).sum(), [NOW + 1], [NOW], math.e),
        (lambda x, y: np.bincount(x, minlength=3) @ np.bincount(y), [1, 1], [1, 2], 2),
        (lambda x, y: (~(x ^ y) >> np.uint64(62)).sum(), FINGERPRINT, FINGERPRINT, 3),
        (lambda x, y: (~x).sum(), [True, False], [True, True], 1),
        (lambda x, y: str(x).count("True"), [True, False], [True, True], 1),
    ],
)
def test_a_function_of_integer_rows_has_its_true_value(function, x, y, expected):
    k = kc.Custom(function)
    x, y = np.array(x), np.array(y)
    assert k(x, y) == pytest.approx(expected, rel=1e-12, abs=0)
    assert k._pair(x, y) == pytest.approx(expected, rel=1e-12, abs=0)


def test_one_pair_that_wraps_is_found_among_many_that_do_not():
    X = np.arange(1, 41).reshape(20, 2)
    X[13, 0] = 2**32
    exact = (X.astype(object) @ X.T.astype(object)).astype(float)
    k = kc.Custom(lambda x, y: x @ y)
    assert_allclose(k.gram(X), exact, rtol=1e-15)
    assert_allclose(k.gram(X[10:15], X), exact[10:15], rtol=1e-15)


def test_integer_rows_beside_rows_of_floats():
    k = kc.Custom(lambda x, y: (x @ x) * (y @ y))
    integers, floats = np.array([[2**32]]), np.array([[0.5]])
    assert k.gram(integers, floats) == k.gram(floats, integers) == 2**62


@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: math.exp(x @ y),  # xᵀy wraps to 0
        lambda x, y: np.exp(x @ y),
        lambda x, y: 2 ** (x @ y),
        lambda x, y: np.gcd(x, y).prod() ** 40,
    ],
)
def test_a_value_beyond_all_floats_is_an_error_even_if_it_wraps_to_a_small_one(function):
    with pytest.raises(OverflowError, match="overflows"):
        kc.Custom(function).gram(np.array([[2**32]]))


def test_a_list_of_integers_stays_a_list():
    with_bias = L.on(lambda x: np.array(x + [1]))
    assert with_bias([2, 3], [4, 5]) == 2 * 4 + 3 * 5 + 1
    assert kc.Custom(lambda x, y: np.gcd.reduce(x + y))([4, 8], [6, 10]) == 2


def test_points_that_are_no_numbers_reach_the_function_as_they_are():
    shared = kc.Custom(lambda x, y: np.isin(x, y).sum())
    assert shared.gram(np.array([["a", "b"], ["b", "c"]])).tolist() == [[2, 1], [1, 2]]
    assert kc.Custom(lambda x, y: np.int64(len(x & y)))({1, 2}, {2, 3}) == 1


def test_a_function_that_fails_on_its_own_points_shows_its_own_error():
    with pytest.raises(IndexError, match="out of bounds"):
        kc.Custom(lambda x, y: x[2] * y[2]).gram(np.eye(2, dtype=int))
