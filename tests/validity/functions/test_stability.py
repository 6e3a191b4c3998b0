"""A counterexample is not believed if its values move when they are computed in another way."""

import math

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.functions import arithmetic
from kerncourse.validity.functions.arithmetic import OVERFLOW, ROUNDING
from kerncourse.validity.functions.candidate import Candidate
from kerncourse.validity.functions.sample import Sample
from kerncourse.validity.functions.stability import instability
from kerncourse.validity.search.defects import Witness

FLOATS = [float(i) for i in range(12)]
INTEGERS = list(range(12))


def reason(k, points, weights, movable=False):
    """Against the witness on the first two of the points."""
    candidate = Candidate(k)
    pair = points[:2]
    witness = Witness(pair, candidate.matrix(pair), weights)
    assert witness.holds()
    with np.errstate(all="ignore"):
        return instability(candidate, witness, Sample(candidate, points, movable))


def wavering(cosines, change, at=(0, 1)):
    """Points of length 10, 20, … The first two have these cosines, and all others a cosine of ½.

    One cosine changes if the points come in another type than Python's own.
    """

    def k(x, y):
        i, j = int(x), int(y)
        cosine = {(0, 1): cosines[0], (1, 0): cosines[1]}.get((i, j), 1 if i == j else 0.5)
        if (i, j) == at and type(x) not in (int, float):
            cosine += change
        return 100 * (i + 1) * (j + 1) * cosine

    return k


@pytest.mark.parametrize(("points", "why"), [(FLOATS, ROUNDING), (INTEGERS, OVERFLOW)])
@pytest.mark.parametrize(
    ("cosines", "weights", "depth"),
    [
        ((1.2, 1.2), [2, -1], 0.1),  # (2 · 1.2 − 2) / 4
        ((-3, -3), [2, 1], 1),
        ((0.3, 0.7), None, 0.2),
        ((0.7, 0.3), None, 0.2),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_value_may_move_by_a_quarter_of_the_defect(points, why, cosines, weights, depth, sign):
    assert reason(wavering(cosines, sign * 0.24 * depth), points, weights) == ""
    assert reason(wavering(cosines, sign * 0.26 * depth), points, weights) == why


@pytest.mark.parametrize(("point", "why"), [(2, ROUNDING), (7, ROUNDING), (8, "")])
def test_a_short_witness_is_tested_with_its_neighbours_up_to_eight_points(point, why):
    assert reason(wavering((2, 2), 1, at=(point, point)), FLOATS, [2, -1]) == why


def test_floats_in_the_place_of_integers_may_round_by_more_than_a_faint_defect():
    faint = (1 + 1e-13, 1 + 1e-13)
    assert reason(wavering(faint, 1e-11), INTEGERS, [2, -1]) == ""
    assert reason(wavering(faint, 1e-7), INTEGERS, [2, -1]) == OVERFLOW
    assert reason(wavering(faint, 1e-11), FLOATS, [2, -1]) == ROUNDING


def test_an_exact_defect_may_be_fainter_than_the_rounding_of_floats():
    def k(x, y):
        rounding = 100 * isinstance(x, np.longdouble)
        return 10**14 + int(x != y) + rounding

    assert reason(k, [0.0, 1.0], [1, -1]) == ""


def test_a_function_that_refuses_other_types_is_believed():
    def k(x, y):
        return {int: 1 + (x != y)}[type(x)]

    assert reason(k, [0, 1], [1, -1]) == ""


@pytest.mark.skipif(not arithmetic.DIRECTIONS, reason="rounding cannot be set")
def test_cancellation_is_seen_on_points_that_are_no_numbers():
    def k(s, t):  # the constant 0.6, as the terms would give it with more digits
        return (2.0**52 * (s != t) + 0.6) - 2.0**52 * (s != t)

    assert reason(k, ["a", "b"], [1, -1]) == ROUNDING


def with_a_zero(cosine):
    """No kernel: the points 0 and 1 are unrelated, but both are like every other point."""
    return lambda x, y: 9 * (1.0 if x == y else 0.0 if x + y == 1 else cosine)


@pytest.mark.parametrize(
    ("points", "cosine", "movable", "why"),
    [
        ([5.0, 6.0, 0.0, 1.0], 0.9, False, ROUNDING),
        ([3.5, 2.5, 0.0, 1.0], 0.9, False, ROUNDING),
        ([3.0, 2.5, 0.0, 1.0], 0.9, False, ""),  # 0 and 1 are not much closer than 0 and 3
        ([5.0, 6.0, 0.0, 1.0], 0.5, False, ""),  # the distant points are not alike
        ([5.0, 6.0, 0.0, 1.0], 0.9, True, ""),  # here the nudges would have shown it
    ],
)
def test_a_zero_between_close_points_is_cancellation_if_distant_ones_are_alike(
    points, cosine, movable, why
):
    def k(x, y):  # with an asymmetry between the first two points, as the defect
        return with_a_zero(cosine)(x, y) * (0.5 if [x, y] == points[:2] else 1)

    assert reason(k, points, None, movable) == why


def test_a_zero_is_believed_if_no_points_are_alike():
    assert reason(lambda x, y: -float(x == y), [0.0, 0.001], [1, 1]) == ""


def test_the_distance_of_rows_is_that_of_their_farthest_coordinates():
    def k(x, y):
        return with_a_zero(0.9)(x[1], y[1]) * (0.5 if (x[1], y[1]) == (5, 6) else 1)

    rows = [np.array([7.0, c]) for c in (5, 6, 0, 1)]
    assert reason(k, rows, None) == ROUNDING


def test_the_verdict_says_that_the_values_depend_on_rounding():
    verdict = kc.check(lambda x, y: (1 - (x * y) ** 3) / (1 - x * y), kc.Reals(1, -1, 1))
    assert "not believed: its values there depend on how the computer rounds" in str(verdict)


def test_cancellation_among_large_values_is_taken_for_rounding():
    points = [100_000.3, 123_456.7, 2.7, 3.1, 4.3, 5.9]
    assert kc.check(lambda x, y: (1e17 + x * y) - 1e17, points).status == "undecided"


@pytest.mark.parametrize("width", [5904, 4100, 7333])
def test_the_last_digit_of_a_tangent_is_no_defect(width):
    def k(x, y):
        return 3.7 * (math.tan(x * y / width**2) - x * y / width**2)

    assert kc.check(k, kc.Integers(1, width - 1)).status == "undecided"
