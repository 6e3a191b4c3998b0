"""Which points of a set are used, how their values are scaled, and how alike they are."""

import math
from fractions import Fraction

import numpy as np
import pytest

from kerncourse.validity.functions.candidate import Candidate
from kerncourse.validity.functions.sample import Sample, as_table


def sample_of(k, points, movable=False):
    with np.errstate(all="ignore"):
        return Sample(Candidate(k), list(points), movable)


def of_matrix(K, points=None, movable=False):
    """With letters for points, unless they are given."""
    points = points or list("abcdefgh"[: len(K)])
    return sample_of(lambda x, y: K[points.index(x)][points.index(y)], points, movable)


def gaussian(x, y):
    return 7 * math.exp(-((x - y) ** 2))


@pytest.mark.parametrize("size", [1e-270, 1e-20, 1, 1e280])
def test_values_of_any_size_are_scaled_to_cosines(size):
    sample = of_matrix(size * np.array([[4, -3], [-3, 9]]) / 7)
    assert pytest.approx(np.array([[1, -0.5], [-0.5, 1]]), rel=1e-5) == sample.C


def test_a_diagonal_entry_that_cancellation_could_have_left_is_no_scale():
    sample = of_matrix([[1 / 3, 1e-17], [1e-17, -1e-16]])
    assert np.abs(sample.C[1]).max() < sample.tolerance / 100


@pytest.mark.parametrize("movable", [True, False])
@pytest.mark.parametrize("last_digit", [2**-26, 2**-45])
def test_an_error_of_a_few_last_digits_is_within_the_tolerance(last_digit, movable):
    sample = of_matrix(last_digit * np.array([[1, 4], [4, 3]]), movable=movable)
    assert 2 < sample.tolerance * sample.s.min() ** 2 / last_digit < 20


@pytest.mark.parametrize(
    ("size", "points", "movable", "is_scale"),
    [
        (1e-15, [1.0, 2.0], False, False),  # perhaps 0.3 (1 − cos r), with one digit left
        (1e-15, [1.0, 2.0], True, True),  # nudges will tell
        (1e-15, ["a", "b"], False, True),
        (1e-18, [1.0, 2.0], False, True),  # less than the last digit of 1
        (Fraction(1, 10**15), [1.0, 2.0], False, True),
    ],
)
def test_small_floats_at_fixed_numbers_may_be_what_is_left_of_terms_near_one(
    size, points, movable, is_scale
):
    sample = of_matrix([[size / 3, size / 7], [size / 7, size / 3]], points, movable)
    assert sample.C[0, 0] == (
        pytest.approx(1, abs=0.01) if is_scale else pytest.approx(0, abs=1e-6)
    )


def test_a_single_point_has_the_length_one():
    assert of_matrix([[1 / 3]], [0.5]).C.item() == pytest.approx(1, rel=1e-5)


def test_exact_values_are_allowed_less_rounding_than_floats():
    exact = of_matrix([[3, Fraction(1, 2**40)], [Fraction(1, 2**40), 3]], movable=True)
    mixed = of_matrix([[3, 0.5], [0.5, 3]], movable=True)
    assert exact.exact and not mixed.exact
    assert 100 * np.finfo(float).eps < exact.tolerance < mixed.tolerance


@pytest.mark.parametrize("value", [math.nan, math.inf, 1e300, -1e300, 10**400], ids=type)
def test_the_fewest_points_are_left_out_that_remove_an_unusable_value(value):
    assert of_matrix([[1, 0, 0], [0, value, 0], [0, 0, 1]]).points == ["a", "c"]
    in_row = [[1, 0, 0, 0], [0, 1, 0, 0], [value, value, 1, 0], [0, 0, 0, 1]]
    assert of_matrix(in_row).points == ["a", "b", "d"]
    assert of_matrix(list(zip(*in_row, strict=True))).points == ["a", "b", "d"]


@pytest.mark.parametrize(
    ("diagonal", "points", "movable", "kept"),
    [
        ([0.0, 0.0, 1.0], [0, 1, 2], False, [0, 2]),
        ([0.0, 1e-300, 1.0], [0, 1, 2], True, [2]),
        ([0.0, 0.0, 1.0], ["", "a", "b"], False, ["", "a", "b"]),
        ([0.0, 0.0, 0.0], [0, 1, 2], True, [0, 1, 2]),  # as for a distance
        ([0, 0, 1], [0, 1, 2], True, [0, 1, 2]),  # integers do not underflow
    ],
)
def test_a_zero_that_may_be_an_underflow_is_left_out(diagonal, points, movable, kept):
    assert of_matrix(np.diag(diagonal).tolist(), points, movable).points == kept


@pytest.mark.parametrize(
    ("diagonal", "overflows"),
    [([1, 2], False), ([1, math.nan], False), ([math.nan, math.nan], True), ([1, 10**400], True)],
)
def test_a_set_overflows_if_it_has_no_value_or_one_beyond_the_floats(diagonal, overflows):
    first, second = diagonal
    assert of_matrix([[first, 0], [0, second]]).overflows is overflows


def test_a_large_integer_counts_only_against_the_set_that_gave_it():
    candidate = Candidate(lambda x, y: np.int8(x * y))
    assert Sample(candidate, [1, 10], movable=False).wraps
    assert not Sample(candidate, [1, 2], movable=False).wraps


@pytest.mark.parametrize(
    ("points", "in_full"),
    [(range(41), True), (list(map(str, range(40))), True), (list(map(str, range(41))), False)],
)
def test_fixed_points_get_both_halves_of_their_matrix_unless_they_are_many_strings(points, in_full):
    K = sample_of(lambda x, y: int(x), points).K
    assert (K[-1, -2] != K[-2, -1]) == in_full


@pytest.mark.parametrize("spacing", [1e-9, 0.5, 1, 40])
def test_the_likeness_is_the_cosine_of_typical_neighbours(spacing):
    sample = sample_of(gaussian, [0, spacing, 2 * spacing, 3 * spacing, 1000])
    assert sample.likeness == pytest.approx(math.exp(-(spacing**2)))


def test_no_points_are_not_alike():
    assert sample_of(lambda x, y: math.nan, [1, 2]).likeness == 0


@pytest.mark.parametrize(
    ("points", "crowded", "flat"),
    [
        (np.arange(12) * 0.01, True, True),  # neighbours have the cosine 0.9999, the ends 0.988
        (np.arange(18) * 0.01, True, False),  # the ends have 0.972
        (np.arange(3) * 0.04, True, False),  # neighbours have 0.9984
        (np.arange(3) * 0.4, True, False),  # 0.85
        (np.arange(3) * 0.6, False, False),  # 0.70
        ([0, 0.001, 0.002, 0.003, 50], True, False),
    ],
)
def test_a_set_is_crowded_if_most_pairs_are_alike_and_flat_if_all_are(points, crowded, flat):
    sample = sample_of(gaussian, points)
    assert (sample.crowded, sample.flat) == (crowded, flat)


def test_a_point_of_length_zero_does_not_spoil_flatness():
    assert sample_of(lambda x, y: x * y, range(-2, 3)).flat


def test_numbers_and_rows_of_equal_length_make_a_table():
    assert as_table([1, 2.5]).tolist() == [1, 2.5]
    assert as_table([np.array([1, 2]), np.array([3, 4])]).tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    "points",
    [["1", "2"], [(1, 2), (3, 4)], [np.ones(2), np.ones(3)], [True, False], [1, 10**30]],
    ids=repr,
)
def test_other_points_make_none(points):
    assert as_table(points) is None
