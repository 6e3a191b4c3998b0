"""Calling a function that may fail, overflow, have a slip or write into its arguments."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.functions.candidate import Candidate, floats


@pytest.mark.parametrize(
    ("returned", "value"),
    [
        (10**400, 10**400),
        (Fraction(1, 3), Fraction(1, 3)),
        (np.int64(2**62 + 1), 2**62 + 1),
        (np.True_, True),
        (np.float32(0.5), 0.5),
        (np.array([0.25]), 0.25),
        (2.5 + 0j, 2.5),
        (Decimal("0.5"), 0.5),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_becomes_a_python_number_and_stays_exact(returned, value):
    found = Candidate(lambda x, y: returned).matrix([0]).item()
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("returned", [math.inf, math.nan, 1j, "1", np.ones(2)], ids=repr)
def test_what_is_no_finite_real_number_is_missing(returned):
    candidate = Candidate(lambda x, y: returned)
    assert math.isnan(candidate.matrix([0]).item())
    assert candidate.failure and not candidate.defined


def test_the_first_failure_is_kept():
    candidate = Candidate(lambda x, y: math.sqrt(1 / x))
    assert candidate.diagonal([0, -1, 4]) == pytest.approx([math.nan, math.nan, 0.5], nan_ok=True)
    assert candidate.failure.startswith("ZeroDivisionError") and candidate.defined


def test_an_overflow_on_the_way_does_not_pass_for_zero():
    candidate = Candidate(lambda x, y: 1 / np.exp(x * y))
    assert np.isnan(candidate.diagonal([1.0, 30.0])).tolist() == [False, True]
    assert np.isnan(floats(candidate.matrix([1.0, 30.0]))).tolist() == [[0, 0], [0, 1]]


def test_half_a_matrix_shows_an_asymmetry_with_either_of_the_first_two_points():
    candidate = Candidate(lambda x, y: 10 * x + y)
    assert candidate.matrix([1, 2, 3, 4])[3].tolist() == [41, 42, 43, 44]
    assert candidate.matrix([1, 2, 3, 4], half=True).tolist() == [
        [11, 12, 13, 14],
        [21, 22, 23, 24],
        [31, 32, 33, 34],
        [41, 42, 34, 44],
    ]


def test_a_function_may_write_into_either_argument():
    def k(x, y):
        x *= 2
        y *= 3
        return x @ y

    points = [np.array([1.0]), np.array([10.0])]
    assert Candidate(k).matrix(points).tolist() == [[6, 60], [60, 600]]
    assert np.ravel(points).tolist() == [1, 10]


def test_a_point_beside_an_array_stays_what_it_is():
    K = Candidate(lambda x, y: isinstance(y, str)).matrix([np.ones(2), "ab"])
    assert K.tolist() == [[False, True], [False, True]]


def test_an_integer_beyond_the_floats_becomes_infinite():
    assert floats(np.array([10**400, 10**308, -3], dtype=object)).tolist() == [math.inf, 1e308, -3]


def test_outside_its_domain_a_function_may_fail_in_any_way():
    def k(x, y):
        return x.bit_length() if x < 2 else math.exp(x * y)

    K = Candidate(k).moved([0.5, 100.0], in_domain=False)
    assert pytest.approx(np.array([[math.nan] * 2, [math.exp(50), math.inf]]), nan_ok=True) == K
    with pytest.raises(AttributeError):
        Candidate(k).moved([0.5], in_domain=True)


@pytest.mark.parametrize("wrap", [lambda k: k, kc.Custom, lambda k: 2 * kc.Custom(k)])
@pytest.mark.parametrize(
    "slip, error",
    [
        (lambda x: mn(x), NameError),  # noqa: F821
        (lambda x: math.sqr(x), AttributeError),
        (lambda x: round(x, digits=2), TypeError),
        (lambda x: x(2), TypeError),
    ],
)
def test_a_slip_in_one_branch_surfaces(wrap, slip, error):
    with pytest.raises(error):
        kc.check(wrap(lambda x, y: 1.0 if x < 3 else slip(x)), [1.0, 2.0, 5.0])


def test_a_point_of_the_wrong_type_is_left_out_and_is_no_slip():
    verdict = kc.check(lambda x, y: x * y + 1, [1.0, "a", 2.0])
    assert verdict.status == "undecided" and "left out: TypeError" in str(verdict)


def test_a_kernel_that_overflows_somewhere_is_tested_elsewhere():
    assert kc.check(kc.exp(kc.Linear()) * kc.Sigmoid(1, -1), [1e3, 0.5]).points == [0.5]
