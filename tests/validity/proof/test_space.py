"""What a space knows of its points, and what is kept when it is widened."""

from dataclasses import replace

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.ranges import NONNEGATIVE, POSITIVE, Range, closed
from kerncourse.validity.formulas.proof.space import Fact, Space, U, V, apply, is_profile
from kerncourse.validity.formulas.proof.terms import Entry, Series, Total

c, x, y, x2, y2 = sp.symbols("c x y x2 y2", real=True)
n = sp.Symbol("n", integer=True)
xi, yi = Entry("xi", real=True), Entry("yi", real=True)
LINE = Space((x,), (y,), Range())
PLANE = Space((x, x2), (y, y2), Range())
ANY_DIMENSION = Space((x, xi), (y, yi), Range())


def test_the_points_are_exchanged_and_made_equal():
    e = c * x - y2
    assert PLANE.swap(e) == c * y - x2
    assert PLANE.diagonal(e) == c * x - x2
    assert PLANE.at(e, (2, 3), (5, 7)) == 2 * c - 7


@pytest.mark.parametrize(
    ("e", "is_constant", "is_mixed"),
    [(c, True, False), (x * x2, False, False), (y2, False, False), (x + y2, False, True)],
)
def test_on_which_points_a_term_depends(e, is_constant, is_mixed):
    assert PLANE.is_constant(e) == is_constant
    assert PLANE.is_mixed(e) == is_mixed


@pytest.mark.parametrize(
    ("case", "has_entries", "of_sets"),
    [
        ("x y", False, False),
        ("x_1 y_2 | ℝ²", False, False),
        ("x^T y | ℝᵈ", True, False),
        ("x_1 y_1 | ℝᵈ", True, False),
        ("size(A ∩ B) | sets", True, True),
    ],
)
def test_the_kind_of_points(state, case, has_entries, of_sets):
    space = state(case).space
    assert (space.has_entries, space.of_sets) == (has_entries, of_sets)


def test_whole_numbers():
    integers = replace(LINE, whole=True)
    assert integers.is_whole(x * y - n)
    assert LINE.is_whole(2 * n)
    assert not LINE.is_whole(x)
    for e in (x / 2, x**y, c * x):
        assert not integers.is_whole(e)


def test_an_axis_is_the_only_coordinate_that_is_used():
    assert PLANE.axis(c * x2 - y2) == PLANE.axis(y2) == (x2, y2)
    assert ANY_DIMENSION.axis(xi - yi) == (xi, yi)
    assert PLANE.axis(c) is None
    assert PLANE.axis(x - y2) is None
    assert ANY_DIMENSION.axis(xi - Total(yi)) is None


def test_widening_forgets_what_is_known_of_the_points_only():
    of_parameters = replace(LINE.assuming(c, POSITIVE), facts=(Fact(c - n, True),))
    narrow = replace(
        of_parameters.assuming(x**2, POSITIVE),
        range=closed(0, 9),
        whole=True,
        facts=(*of_parameters.facts, Fact(c - x, True)),
    )
    assert narrow.widened(Range()) == of_parameters
    assert narrow.line(POSITIVE) == replace(of_parameters, x=(U,), y=(V,), range=POSITIVE)


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        (replace(LINE, range=POSITIVE), replace(LINE, range=NONNEGATIVE)),
        (replace(LINE, whole=True), LINE),
        (LINE.assuming(x**2, POSITIVE), LINE),
    ],
)
def test_a_space_lies_in_a_wider_one_only(narrow, wide):
    assert narrow.lies_in(narrow)
    assert narrow.lies_in(wide)
    assert not wide.lies_in(narrow)


def test_a_space_does_not_lie_in_one_that_assumes_more_of_a_parameter():
    assert not LINE.lies_in(LINE.assuming(c, POSITIVE))


def test_a_profile_depends_on_one_number_and_the_parameters():
    assert is_profile(sp.exp(c * U), LINE)
    assert apply(sp.exp(c * U), x * y) == sp.exp(c * x * y)
    for g in (x * U, U * V, Total(sp.exp(U * Entry("a"))), U * Series(c, n, 0, 3)):
        assert not is_profile(g, LINE)
