"""Points are read alike from every container, and a refusal says where the fault is."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import kerncourse as kc
from kerncourse.kernels.points import all_finite, as_points, as_strings, as_vectors, each


@pytest.mark.parametrize(
    "X, rows",
    [
        ([1.5], [[1.5]]),
        ([2], [[2]]),
        ([1.5, 2.5], [[1.5], [2.5]]),
        ((1.5,), [[1.5]]),
        (np.array([1.5, 2.5]), [[1.5], [2.5]]),
        (np.array([[1, 2]]), [[1, 2]]),
        (np.array([[1.5, 2]], dtype=object), [[1.5, 2]]),
        ([[1.5, 2]], [[1.5, 2]]),
        ([np.array([1.5, 2])], [[1.5, 2]]),
        ([np.array([1, 2])], [[1, 2]]),
        ([np.array(1.5)], [[1.5]]),
        ([np.array([1.5, 2]), np.array([3.5, 4])], [[1.5, 2], [3.5, 4]]),
        ([True, 2**70], [[1], [2.0**70]]),
        (range(2), [[0], [1]]),
        (np.ma.masked_array([1, 2], mask=False), [[1], [2]]),
        (pd.DataFrame({"a": [1, 2], "b": [True, False]}), [[1, 1], [2, 0]]),
    ],
)
def test_numbers_become_rows_of_floats(X, rows):
    vectors = as_vectors(X, "X")
    assert vectors.dtype == float
    assert vectors.tolist() == rows


@pytest.mark.parametrize(
    "X, message",
    [
        (np.array([[1.0], [np.nan]]), r"^X has a gap \(NaN\) in row 1"),
        (np.array([[1, 2, 3], [4, 5, -np.inf]]), "^Column 2 of X has infinity in row 1"),
        ([[1, 2], [np.nan, 3], [4, np.inf]], "^Column 0 of X has a gap .* in row 1"),
        (np.ma.masked_array([1, 2], mask=[False, True]), "masked entries"),
        (np.empty((0, 2)), "no rows"),
        (np.empty((2, 0)), "0 feature"),
        (np.ones((1, 2, 2)), r"shape \(1, 2, 2\): flatten"),
        ([np.ones((2, 2))], r"shape \(1, 2, 2\): flatten"),
        (np.array(1.5), "list or array of points"),
        ({"a": 1}, "list or array of points, not dict"),
        ([1, b"2"], "text, such as b'2' in row 1"),
        (["1", "2", "n/a"], "text, such as 'n/a' in row 2"),
        (["1", "2.5", "3,5"], "holds '3,5' in row 2"),
        (["1", "2.5", "3"], "holds '2.5' in row 1"),
    ],
)
def test_a_refusal_points_at_the_likeliest_cause(X, message):
    with pytest.raises((TypeError, ValueError), match=message):
        as_vectors(X, "X")


def test_a_message_quotes_only_the_beginning_of_a_long_entry():
    with pytest.raises(TypeError, match="such as 'Once upon a time") as refusal:
        as_vectors(["Once upon a time" * 1000], "X")
    assert len(str(refusal.value)) < 300


def test_strings_that_look_like_gaps_are_strings():
    assert as_strings(["nan", "None", "<NA>"], "X").tolist() == ["nan", "None", "<NA>"]


@pytest.mark.parametrize(
    "X", [[["ab"], ("c",)], np.array([["ab"], ["c"]]), [np.array(["ab"]), "c"]]
)
def test_a_table_of_one_column_is_a_list_of_strings(X):
    assert as_strings(X, "X").tolist() == ["ab", "c"]


def test_the_columns_of_two_tables_must_not_be_in_different_orders():
    k = kc.Linear()
    X = pd.DataFrame({"a": [1], "b": [10]})
    with pytest.raises(ValueError, match=r"Y has the columns of X.*order \['a', 'b'\]"):
        k.gram(X, X[["b", "a"]])
    assert k.gram(X, X.copy()) == k.gram(X, X.rename(columns=str.upper)) == 101


@pytest.mark.parametrize(
    "X, expected",
    [
        (np.array([7], "u1"), 7),
        (np.array([7], "i8"), 7),
        (np.array([0.5], "f4"), 0.5),
        (np.array([True]), True),
        (np.array(["ab"]), "ab"),
        ([np.int8(7)], 7),
        ([(np.int8(7), "a")], (7, "a")),
        ([{7}], {7}),
    ],
)
def test_a_function_gets_single_values_as_python_objects(X, expected):
    assert repr(each(as_points(X, "X"))) == repr([expected])


@pytest.mark.parametrize("container", [np.array, list])
@pytest.mark.parametrize(
    "given, widened",
    [("u1", "i8"), ("i4", "i8"), ("u8", "u8"), ("f2", "f8"), ("f8", "f8"), ("?", "?"), ("O", "O")],
)
def test_a_function_gets_rows_with_64_bits(container, given, widened):
    [row] = each(as_points(container(np.array([[1, 0]], given)), "X"))
    assert row.dtype == widened
    assert_array_equal(row, [1, 0])


def test_a_function_gets_the_very_list_that_is_a_point():
    point = ["a", 1]
    assert each(as_points([point], "X"))[0] is point


@pytest.mark.parametrize("size", [3, 10**5])
@pytest.mark.parametrize("fault", [np.nan, np.inf, -np.inf])
def test_one_entry_that_is_not_finite_is_noticed_among_huge_ones(size, fault):
    values = np.full(size, 1e308)
    assert all_finite(values)
    values[1] = fault
    assert not all_finite(values)
