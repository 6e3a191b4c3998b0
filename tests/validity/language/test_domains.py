"""The domain in exact numbers, and what the conditions on the points leave of it."""

import itertools
import operator
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.domains import Listed
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.membership import between
from kerncourse.validity.formulas.printing import domain_text

LINE = kc.Reals()
SPACE = kc.Reals("d")
RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@pytest.mark.parametrize(
    ("domain", "where", "expected"),
    [
        (kc.Reals(low=0.1, high=2), "", "(0.1, 2)"),
        (kc.Reals(3, high=0), "", "(-∞, 0)^3"),
        (kc.Reals("n"), "", "ℝ^n"),
        (kc.Integers(-2, 5), "", "the integers from -2 to 5"),
        (kc.Integers(1), "", "the integers from 1"),
        (LINE, "0 <= x < 1", "[0, 1)"),
        (LINE, "1 >= x > -1/2", "(-0.5, 1]"),
        (LINE, "y > 0", "(0, ∞)"),
        (LINE, "x, y ∈ ]0, 1]", "(0, 1]"),
        (LINE, "0 <= x, y <= 1", "[0, 1]"),
        (LINE, "x in Z", "the integers"),
        (LINE, "x in N, x < 9", "the integers from 1 to 8"),
        (LINE, "2 <= x <= 2", "the 1 given point"),
        (kc.Reals(2), "2 <= x <= 2", "the 1 given point"),
        (SPACE, "2 <= x <= 2", "[2, 2]^d"),
        (SPACE, "x_i >= 0", "[0, ∞)^d"),
        (SPACE, "x_k >= 0", "[0, ∞)^d"),
        (SPACE, "x in R_+^D", "[0, ∞)^d"),
        (kc.Reals(2), "x in R^2_++", "(0, ∞)^2"),
        (SPACE, "x in {0, 1}^d", "the vectors in ℝ^d of integers from 0 to 1"),
        (SPACE, "x_i in N", "the vectors in ℝ^d of integers from 1"),
        # What is no bound by a fraction stays a condition.
        (LINE, "x ≠ 0, y ≠ 0", "ℝ with x ≠ 0"),
        (LINE, "x < pi", "ℝ with x < pi"),
        (LINE, "x < 2c", "ℝ with x < 2*c"),
        (LINE, "x < c", "ℝ with x < c"),
        (LINE, "x^2 < 1", "ℝ with x^2 < 1"),
        (LINE, "x < 0 or x > 1", "ℝ with x < 0 or x > 1"),
        (SPACE, "‖x‖<1, c>0", "ℝ^d with norm(x) < 1"),
        (SPACE, "x_1 > 0, x_d > 0", "ℝ^d with x[1] > 0 and x[d] > 0"),
        (SPACE, "x in R^d ∖ {0}", "ℝ^d with norm(x) > 0"),
        (kc.Sets(), "A nonempty", "the finite sets with size(A) > 0"),
        ([1, 2, 3], "x > c", "the 3 given points with x > c"),
        ([1, 2, 3], "k1(x, x) = 1", "the 3 given points with k1(x, x) = 1"),
        ([1, 2, 3], "f function, f(x) > 0", "the 3 given points with f(x) > 0"),
    ],
)
def test_the_domain_as_it_is_understood(domain, where, expected):
    assert domain_text(read("1", domain, where)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("X = (−1, 1), K(x, x′) = xx′", "(-1, 1)"),
        ("X = R+, K(x_i, x_j) = x_i x_j", "[0, ∞)"),
        ("k : N × N → R, k(x, y) = xy", "the integers from 1"),
        ("2 × x > 1, K(x, y) = xy", "ℝ with 2*x > 1"),
        ("∀x, y ∈ R+, K(x, y) = xy", "[0, ∞)"),
        ("k(x_i, x_j) = x_i x_j, x_i > 0", "(0, ∞)"),
    ],
)
def test_a_sheet_may_give_the_domain_beside_the_formula(text, expected):
    assert domain_text(read(text, LINE)) == expected


@pytest.mark.parametrize("domain", [kc.Reals(low=-2, high=2), kc.Integers(-2, 2)])
@pytest.mark.parametrize("signs", list(itertools.product(("<", "<="), repeat=2)))
@pytest.mark.parametrize("side", [1, -1])
def test_two_bounds_on_one_side_leave_the_points_that_meet_both(domain, signs, side):
    signs = [sign if side == 1 else sign.replace("<", ">") for sign in signs]
    grid = [Fraction(n, 4) for n in range(-12, 13)]
    given = [t for t in grid if (abs(t) < 2 if isinstance(domain, kc.Reals) else t in range(-2, 3))]
    for ends in itertools.product((side * 0.5, side, side * 2), repeat=2):
        bounds = list(zip(signs, ends, strict=True))
        region = read("1", domain, ", ".join(f"x {sign} {end}" for sign, end in bounds)).region
        expected = [t for t in given if all(RELATIONS[sign](t, end) for sign, end in bounds)]
        assert [t for t in grid if between(t, region)] == expected, bounds


@pytest.mark.parametrize(
    ("domain", "where", "points", "kind"),
    [
        ([0.1, 2, Fraction(1, 3), 2.0], "", [["1/10"], ["2"], ["1/3"]], "reals"),
        ({8, 1}, "", [["1"], ["8"]], "integers"),
        (Listed([[1, 2], (3, 4)]), "", [["1", "2"], ["3", "4"]], "integers"),
        (np.array([[0.1, 1]], dtype=np.float32), "", [["1/10", "1"]], "reals"),
        (np.array([True, False]), "", [["1"], ["0"]], "integers"),
        (range(1, 4), "x > 1", [["2"], ["3"]], "integers"),
        ([0.5, 1, 2], "x in Z", [["1"], ["2"]], "integers"),
        ([[1, 2], [3, -4]], "x_i > 0", [["1", "2"]], "integers"),
        (kc.Reals(2), "1/2 <= x <= 0.5", [["1/2", "1/2"]], "reals"),
    ],
)
def test_listed_points_are_the_decimals_that_they_print_as(domain, where, points, kind):
    region = read("1", domain, where).region
    assert [list(map(str, point)) for point in region.listed] == points
    assert region.kind == kind


@pytest.mark.parametrize(
    ("domain", "where", "words"),
    [
        (LINE, "x < y", "cannot tie the two points together"),
        (LINE, "x > 1, x < 0", "No point of the domain meets the conditions"),
        (LINE, "x >= 1, x < 1", "No point of the domain meets the conditions"),
        (kc.Integers(0), "1 < x < 2", "No point of the domain meets the conditions"),
        ([1, 2], "x > 2", "No point of the domain meets the conditions"),
        (LINE, "x in R^d", 'pass the domain kc.Reals("d")'),
        (SPACE, "x in R^3", "vectors of length 3: pass kc.Reals(3)"),
        ([], "", "at least one point"),
        ([[]], "", "at least one point"),
        ([[1], [1, 2]], "", "points of one dimension"),
        ([1, np.nan], "", "needs finite points"),
    ],
)
def test_a_domain_that_has_no_points_or_does_not_fit_is_refused(refusal, domain, where, words):
    assert words in refusal("1", domain, where)


@pytest.mark.parametrize("domain", [kc.Strings("ab"), ["a", "b"]])
def test_strings_are_out_of_scope(domain):
    with pytest.raises(TypeError, match="strings are out of scope"):
        kc.check("x*y", domain)


@pytest.mark.parametrize("domain", ["R", 3, [1j]])
def test_anything_else_is_told_what_a_domain_is(domain):
    with pytest.raises(TypeError, match=r"A formula needs a domain: kc.Reals\(\)"):
        read("x*y", domain)
