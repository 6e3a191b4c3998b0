"""The guide keeps every true claim, and drops those that are plainly false."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.guide import Guide
from kerncourse.validity.formulas.proof.ranges import Range, closed
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.steps import Claim, Kind
from kerncourse.validity.formulas.proof.terms import Min
from tests.validity.proof.letters import r, s


@pytest.fixture
def ask(pose):
    """A guide for the case, with its formula and its space."""

    def guide(case):
        setting = next(settings(pose(case)))
        return Guide(setting), setting.formula, setting.space

    return guide


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("x y", True),
        ("0", True),
        ("-1/1000", False),
        ("x + y", False),
        ("x^2 y + 9 [x = y]", False),  # its lower triangle is that of a kernel
        ("min(x, y)", False),
        ("min(x, y) | ℝ | x > 0", True),
        ("x y - 10^-5", False),
        ("size(A ∩ B) | sets", True),
        ("size(A ∪ B) | sets", False),
        # Rounding is no reason to drop a kernel, whatever its scale.
        ("10^6 (x y + 1)^2", True),
        ("10^6 max(0, x - 1) max(0, y - 1) + 10^-9", True),
        ("cos(x - y) - cos(x) cos(y) - sin(x) sin(y)", True),
        ("10^9 (cos(x - y) - cos(x) cos(y) - sin(x) sin(y)) + 10^7 [x > 1] [y > 1]", True),
        # Nor does its scale save a formula that is none.
        ("(x + y)/10^4", False),
        ("exp(99 x y) [x > 0] [y > 0] - 1", False),
        # Floats tell nothing here.
        ("10^9 (x y + 9) - 1", True),
        ("sqrt(2 - (x - y)^2)", True),
    ],
)
def test_a_formula_seems_to_be_a_kernel(ask, case, expected):
    guide, formula, space = ask(case)
    assert guide.is_kernel(formula, space) == expected


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("(x - y)^2", True),
        ("(x - y)^2 + 7", True),
        ("(x - y)^2 - 7", True),
        ("x^3 + y^3", True),
        ("abs(x - y) + x + y", True),
        ("-x y", True),
        ("x y", False),
        ("abs(x - y)^3", False),
        ("x - y", False),
    ],
)
def test_a_formula_seems_to_be_conditionally_negative_definite(ask, case, expected):
    guide, formula, space = ask(case)
    assert guide.is_plausible(Claim(formula, space, Kind.CND)) == expected


@pytest.mark.parametrize("case", ["(d - 2.5) x^T y | ℝᵈ", "(2.5 - d) x^T y | ℝᵈ"])
def test_more_than_one_dimension_is_tried(ask, case):
    guide, formula, space = ask(case)
    assert not guide.is_kernel(formula, space)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("-1 - x y", True),
        ("min(0, x)", True),
        ("x + y", False),
        ("1 + x y", False),
        ("x - y", False),
        ("-1/10^12", False),  # it may be rounding
    ],
)
def test_a_formula_seems_negative_on_the_diagonal(ask, case, expected):
    guide, formula, space = ask(case)
    assert guide.is_negative(formula, space) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("cos(x - y)", "cos(x) cos(y) + sin(x) sin(y)", True),
        ("10^15 cos(x - y)", "10^15 (cos(x) cos(y) + sin(x) sin(y))", True),
        ("0", "cos(x)^2 + sin(x)^2 - 1", True),
        ("sign((x - y)^2)", "1", True),  # as rounding may differ at a jump
        ("x y", "-x y", False),
        ("x y", "x y + 1/1000", False),
        ("x - y", "abs(x - y)", False),
    ],
)
def test_two_formulas_seem_to_agree(ask, first, second, expected):
    guide, a, space = ask(first)
    _, b, _ = ask(second)
    assert guide.agree(a, b, space) == expected


@pytest.mark.parametrize(
    ("range", "whole"),
    [
        (Range(), False),
        (Range(sp.S(100)), False),
        (Range(high=sp.S(-100)), False),
        (Range(sp.S(3), sp.pi), False),
        (Range(sp.S.Zero), True),
        (closed(-7, -3), True),
    ],
    ids=str,
)
def test_a_mapped_claim_is_tried_within_its_own_range(ask, range, whole):
    guide, _, space = ask("x y | ℝ | 0 < x < 1")
    line = space.line(range, r, s, whole)
    (K,) = guide.matrices(r, line)
    points = set(K[:, 0])
    assert len(points) > 2
    assert all(range.covers(closed(sp.Rational(p), sp.Rational(p))) for p in points)
    assert all(point.is_integer() for point in points) == whole


def test_both_signs_are_among_the_points_of_a_whole_line(ask):
    guide, _, space = ask("x y | ℝ | 0 < x < 1")
    line = space.line(Range(), r, s)
    assert not guide.is_kernel(Min(r, s), line)
    assert not guide.is_kernel(Min(-r, -s), line)
