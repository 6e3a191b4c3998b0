"""What `check` takes as a candidate and a domain, and what it says about bad input."""

import math

import numpy as np
import pytest

import kerncourse as kc


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: kc.check(3, [1]), TypeError, "candidate must be a function"),
        (lambda: kc.check(kc.Linear), TypeError, "is a class"),
        (lambda: kc.check(min), TypeError, "needs a domain"),
        (lambda: kc.check(min, "ab"), TypeError, "domain must be"),
        (lambda: kc.check(min, kc.Reals), TypeError, "domain must be"),
        (lambda: kc.check(min, []), ValueError, "domain has no rows"),
        (lambda: kc.check(lambda x: x, [1]), ValueError, "positional argument"),
        (lambda: kc.check(lambda x, y: x * y, kc.Reals(2)), ValueError, "no finite real number"),
        (lambda: kc.check(lambda x, y: "1", [1]), ValueError, "no finite real number"),
        (lambda: kc.check(lambda x, y: math.nan, [1]), ValueError, "the value is nan"),
        (lambda: kc.check(min, [1], where="x > 0"), TypeError, "where is for typed formulas"),
        (lambda: kc.check(min, kc.Reals("d")), ValueError, "give dim as a number"),
        (lambda: kc.check(min, kc.Reals(1, 5, 5 + 1e-15)), ValueError, "too narrow to search"),
        (lambda: bool(kc.check(kc.Linear())), TypeError, "status"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("seconds", [0, -1, math.nan, "5"])
def test_a_bad_time_limit_is_named(seconds):
    with pytest.raises(ValueError, match="seconds must be a positive number"):
        kc.check(min, [1], seconds=seconds)


@pytest.mark.parametrize("seconds", [0.9, 600, math.inf])
def test_any_positive_time_limit_is_accepted(seconds):
    assert kc.check(kc.Linear(), seconds=seconds).status == "proved"


@pytest.mark.parametrize("points", [[1, 2], (1, 2), range(1, 3), {2, 1}, iter([1, 2])], ids=type)
def test_any_collection_of_points_is_a_domain(points):
    verdict = kc.check(max, points)
    assert (verdict.points, verdict.domain) == ([1, 2], "the 2 given points")


@pytest.mark.parametrize("kappa, theta", [(1, 0), (1, 5), (-1, 1), (1e-12, 1), (1e12, 0), (2, -1)])
def test_the_sigmoid_needs_no_domain(kappa, theta):
    verdict = kc.check(kc.Sigmoid(kappa, theta))
    x, a = np.array(verdict.points), verdict.weights
    assert a @ np.tanh(kappa * np.outer(x, x) + theta) @ a < 0


@pytest.mark.parametrize(
    ("factor", "shape"),
    [
        (kc.Gaussian(1), ()),
        (kc.ARD([2]), ()),
        (kc.ARD([1, 2, 3]), (3,)),
        (kc.Matern([1, 2], 0.5), (2,)),
    ],
    ids=repr,
)
def test_the_default_domain_has_the_dimension_of_the_length_scales(factor, shape):
    assert np.shape(kc.check(kc.Sigmoid(1, -1) * factor).points[0]) == shape


def test_an_undecided_kernel_names_the_first_part_without_a_proof_and_what_was_tried():
    verdict = kc.check(kc.Linear() + kc.Custom(min) + kc.Sigmoid(0, 1), [1, 2])
    assert str(verdict).splitlines()[1] == "There is no proof, because no rule covers Custom(min)"
    assert "were tested on one set" in str(verdict)
