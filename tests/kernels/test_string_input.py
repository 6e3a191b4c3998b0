"""Strings are read alike from every container, and bad ones are refused with the cause."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import kerncourse as kc

KERNELS = [kc.Spectrum(2), kc.AllSubstrings(0.7), kc.Subsequence(2, 0.7)]


@pytest.mark.parametrize("k", [*KERNELS, 2 * kc.Spectrum(2).normalized() + 1], ids=repr)
def test_every_container_gives_the_same(k):
    X = ["abab", "", "bab"]
    column = pd.Series(X, index=[7, 3, 5])
    tables = [column.to_frame("text"), np.array(X)[:, None], [[x] for x in X]]
    columns = [column, column.astype("string"), column.astype("category")]
    for given_X in [tuple(X), iter(X), np.array(X), np.array(X, object), *columns, *tables]:
        assert_array_equal(k.gram(given_X), k.gram(X))


@pytest.mark.parametrize("k", KERNELS, ids=repr)
@pytest.mark.parametrize(
    ("X", "error", "message"),
    [
        ("abc", TypeError, "X is one string"),
        ([], ValueError, "no rows"),
        (["a", None], ValueError, "gap .* in row 1"),
        (pd.Series(["a", np.nan]), ValueError, "gap .* in row 1"),
        (pd.Series(["a", None], dtype="string"), ValueError, "gap .* in row 1"),
        (["a", b"b"], TypeError, "bytes in row 1"),
        (np.array([b"a"]), TypeError, "bytes in row 0"),
        (["a", 3], TypeError, "must hold strings, but row 1 is 3"),
        (np.ones(3), TypeError, "must hold strings"),
        ([["two", "words"]], TypeError, "kc.Counts"),
        (pd.DataFrame({"a": ["x"], "b": ["y"]}), ValueError, "one column"),
    ],
)
def test_bad_points(k, X, error, message):
    with pytest.raises(error, match=message):
        k.gram(X)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: kc.Spectrum(0), "q must"),
        (lambda: kc.Spectrum(2.5), "q must"),
        (lambda: kc.Spectrum(2).counts(["ab"]), "s must be one string"),
        (lambda: kc.AllSubstrings(0), "decay must"),
        (lambda: kc.Subsequence(0, 0.5), "q must"),
        (lambda: kc.Subsequence(2, -1), "decay must"),
        (lambda: kc.Counts({}), "features must be a function"),
        (lambda: kc.Counts(str.split)("a b", "a"), "split returned list.*Counter"),
        (lambda: kc.Counts(dict)({"a": "1"}, {}), "maps 'a' to '1'"),
        (lambda: kc.Counts(dict)({"a": np.nan}, {}), "maps 'a' to nan"),
        (lambda: kc.Counts(dict)({"a": np.ones(2)}, {}), "finite number"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
