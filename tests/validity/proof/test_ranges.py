"""The range of each operation, with the ends that are taken and those that are not."""

import pytest
import sympy as sp
from sympy import Abs, acos, asin, atan, cos, cosh, exp, log, pi, sin, sinh, sqrt, tanh

from kerncourse.validity.formulas.proof import terms
from kerncourse.validity.formulas.proof.ranges import Range, closed, values
from kerncourse.validity.formulas.proof.terms import Floor, Max, Min
from tests.validity.proof.spans import span

x, y = sp.symbols("x y", real=True)
n = sp.Symbol("n", integer=True)
LINE = "(-oo, oo)"


@pytest.mark.parametrize(
    ("text", "is_positive", "is_nonnegative"),
    [
        ("[1, 2]", True, True),
        ("(0, 1]", True, True),
        ("[0, 1]", False, True),
        ("(-1/1000, 1]", False, False),
        (LINE, False, False),
    ],
)
def test_the_sign_of_a_range(text, is_positive, is_nonnegative):
    assert span(text).is_positive() == is_positive
    assert span(text).is_nonnegative() == is_nonnegative


def test_only_finite_ends_are_closed():
    assert closed(0, 1) == span("[0, 1]")
    assert closed(-sp.oo, sp.oo) == Range() == span(LINE)
    assert closed(0, 1).interior() == span("(0, 1)")


@pytest.mark.parametrize(
    ("a", "b", "common"),
    [
        ("[0, 2)", "(1, 3]", "(1, 2)"),
        ("(0, 2]", "[1, 3)", "[1, 2]"),
        ("[0, 1)", "(0, 1]", "(0, 1)"),
        ("[3, pi]", LINE, "[3, pi]"),
    ],
)
def test_what_two_ranges_have_in_common(a, b, common):
    assert span(a).meet(span(b)) == span(b).meet(span(a)) == span(common)


@pytest.mark.parametrize(
    ("wide", "narrow"),
    [("[0, 1)", "(0, 1)"), ("(0, 1]", "(0, 1)"), ("(0, 4)", "[1, pi]"), (LINE, "[0, oo)")],
)
def test_a_range_covers_a_narrower_one_only(wide, narrow):
    assert span(wide).covers(span(wide))
    assert span(wide).covers(span(narrow))
    assert not span(narrow).covers(span(wide))


@pytest.mark.parametrize(
    ("e", "of_x", "expected"),
    [
        (pi, LINE, "[pi, pi]"),
        (1 - x, "(0, 3]", "[-2, 1)"),
        (Abs(x), "(-1, 2)", "[0, 2)"),
        (Abs(x), "(-1/2, 1/2]", "[0, 1/2]"),
        (Abs(x), "[-2, 0)", "(0, 2]"),
        (Abs(x), "(0, 2)", "(0, 2)"),
        (Abs(x), "[-3, -2)", "(2, 3]"),
        (Abs(x), "[2, 3)", "[2, 3)"),
        (x**2, "(-3, 2]", "[0, 9)"),
        (x**3, "(-3, 2]", "(-27, 8]"),
        (x ** Floor(pi), "(-3, 2]", "(-27, 8]"),
        (x ** -Floor(pi), "[-2, -1]", "[-1, -1/8]"),
        (x**-2, "[-3, 2]", "[1/9, oo)"),
        (x**-2, "(2, 3]", "[1/9, 1/4)"),
        (1 / x, "(0, 2]", "[1/2, oo)"),
        (1 / x, "[2, oo)", "(0, 1/2]"),
        (1 / x, "[-2, 0)", "(-oo, -1/2]"),
        (1 / x, "(-oo, -2]", "[-1/2, 0)"),
        (1 / x, "[-2, 1]", LINE),
        (sqrt(x), "[0, 9)", "[0, 3)"),
        (1 / sqrt(x), "(0, 9]", "[1/3, oo)"),
        (2**x, "(0, 3]", "(1, 8]"),
        (sp.S.Half**x, "[0, oo)", "(0, 1]"),
        (exp(x), "(-oo, 1]", "(0, E]"),
        (log(x), "[0, 2]", "(-oo, log(2)]"),
        (log(x), "[1, oo)", "[0, oo)"),
        (sinh(x), "(0, 1]", "(0, sinh(1)]"),
        (cosh(x), "(-2, 1)", "[1, cosh(2))"),
        (tanh(x), LINE, "(-1, 1)"),
        (atan(x), "[0, oo)", "[0, pi/2)"),
        (asin(x), LINE, "[-pi/2, pi/2]"),
        (asin(x), "(0, 1/2]", "(0, pi/6]"),
        (acos(x), "(0, 5)", "[0, pi/2)"),
        (cos(x), "(-pi/2, pi/3)", "(0, 1]"),
        (cos(x), "(0, pi)", "(-1, 1)"),
        (cos(x), "(0, 4)", "[-1, 1]"),
        (sin(x), "(-pi/2, pi/6]", "(-1, 1/2]"),
        (sin(x), "(-pi/2, 0)", "(-1, 0)"),
        (sin(x), "(0, pi)", "(0, 1]"),
        (sin(x), "(0, 2)", "(0, 1]"),
        (sin(x), "[pi, 3*pi/2)", "(-1, 0]"),
        (sin(x), "(-2, 1)", "[-1, 1]"),
        (terms.Smallest(x), "(1, 2]", "(1, 2]"),
        (terms.Largest(x), "(1, 2]", "(1, 2]"),
        (Floor(x), "(0, oo)", "[0, oo)"),
        (terms.Ceiling(x), "[0, oo)", "[0, oo)"),
        (terms.Factorial(x), "[0, oo)", "[1, oo)"),
        (terms.IsPositive(x), LINE, "[0, 1]"),
        (terms.Sign(x), LINE, "[-1, 1]"),
    ],
    ids=str,
)
def test_the_range_of_a_function_is_its_image(e, of_x, expected):
    assert values(e, {x: span(of_x)}) == span(expected)


@pytest.mark.parametrize(
    ("e", "of_x", "of_y", "expected"),
    [
        (x + y, "[1, 2]", "[3, 5]", "[4, 7]"),
        (x + y, "(1, 2]", "[3, 5)", "(4, 7)"),
        (x + y, "(-oo, 2]", "[3, 5]", "(-oo, 7]"),
        (x + y, "[1, 2]", "[3, oo)", "[4, oo)"),
        (x * y, "[2, 3]", "[4, 5)", "[8, 15)"),
        (x * y, "[-2, 3]", "(-5, 4]", "(-15, 12]"),
        (x * y, "(0, 1]", "[1, oo)", "(0, oo)"),
        (x * y, "[0, 1]", "(1, oo)", "[0, oo)"),
        (x * y, "(0, 1)", "(0, 1)", "(0, 1)"),
        (x * y, "[-2, -1]", "[1, oo)", "(-oo, -1]"),
        (x * y, "(-oo, -1]", "(-oo, -2]", "[2, oo)"),
        (x * y, "[0, 0]", LINE, "[0, 0]"),
        (Min(x, y), "[0, 3]", "(1, 2)", "[0, 2)"),
        (Min(x, y), "[0, 1)", "(0, 1]", "[0, 1)"),
        (Min(x, y), "(0, 1]", "[1, 3)", "(0, 1]"),
        (Max(x, y), "[0, 3]", "(1, 2)", "(1, 3]"),
        (Max(x, y), "[0, 1)", "(0, 1]", "(0, 1]"),
        (terms.Gcd(x, y), "[1, oo)", "[1, oo)", "[1, oo)"),
        (terms.Gcd(x, y), "[0, oo)", "[0, oo)", "[0, oo)"),
        (terms.Lcm(x, y), "[0, oo)", "[1, oo)", "[0, oo)"),
    ],
    ids=str,
)
def test_the_range_of_a_symmetric_operation_is_its_image(e, of_x, of_y, expected):
    assert values(e, {x: span(of_x), y: span(of_y)}) == span(expected)
    assert values(e, {y: span(of_x), x: span(of_y)}) == span(expected)


@pytest.mark.parametrize(
    ("e", "of_x", "exponents", "expected"),
    [
        (x**n, "[2, 3]", "[1, 2]", "[2, 9]"),
        (x**n, "[0, 1]", "[0, oo)", "[0, 1]"),
        (x**n, "[0, 2]", "[0, oo)", "[0, oo)"),
        (x**n, "[0, 1]", "[-1, oo)", "[0, oo)"),
        (x ** (2 * n), "[-1, 1]", "[0, oo)", "[0, 1]"),
        (x ** (2 * n), "[-2, 1]", "[0, oo)", "[0, oo)"),
        (x**n, "(-oo, 1]", "[0, oo)", LINE),
    ],
    ids=str,
)
def test_a_power_whose_exponent_varies(e, of_x, exponents, expected):
    assert values(e, {x: span(of_x), n: span(exponents)}) == span(expected)


@pytest.mark.parametrize(
    ("assumed", "expected"),
    [
        ({"real": True}, LINE),
        ({"nonnegative": True}, "[0, oo)"),
        ({"positive": True}, "(0, oo)"),
        ({"positive": True, "integer": True}, "[1, oo)"),
    ],
)
def test_a_letter_has_the_range_that_it_was_declared_with(assumed, expected):
    assert values(sp.Symbol("t", **assumed), {}) == span(expected)


def test_what_is_known_of_a_part_narrows_the_whole():
    assert values(1 + exp(x), {exp(x): span("(-oo, 2]")}) == span("(1, 3]")
    assert values(x**2, {Abs(x): span("(0, 3]")}) == span("(0, 9]")
    assert values(x**3, {Abs(x): span("(0, 2]")}).covers(span("[-8, 8]"))


def test_crude_ranges_still_hold_all_values():
    assert values(Floor(x), {x: span("[-1/2, 1]")}).covers(span("[-1, 1]"))
    assert values(terms.Mod(x, y), {}) == span(LINE)
    assert values(terms.Sinc(x), {}).covers(span("[-1/4, 1]"))


def test_infinity_absorbs_an_end_whose_sign_sympy_does_not_know():
    c = sqrt(Floor(pi) - 1)
    assert values(x + y, {x: closed(c, c)}) == span(LINE)
    assert values(x * y, {x: closed(c, c), y: span("(0, oo)")}) == span("(0, oo)")


def test_a_power_to_a_disguised_zero_is_one():
    zero = (1 + sqrt(2)) ** 2 - 3 - 2 * sqrt(2)
    assert values(x**zero, {x: span("[0, 1]")}).covers(span("[1, 1]"))


@pytest.mark.parametrize("huge", [sp.S(10) ** 5000, sp.S(10) ** -5000], ids=["large", "small"])
def test_an_end_with_thousands_of_digits_gives_way_but_keeps_its_sign(huge):
    assert values(2 * x, {x: closed(huge, 2 * huge)}) == span("(0, oo)")
    assert values(2 * x, {x: closed(-2 * huge, -huge)}) == span("(-oo, 0)")


def test_an_exponential_that_would_overflow_is_still_bounded():
    far = 10**9
    assert values(exp(x), {x: closed(far, far)}) == span("(1, oo)")
    assert values(exp(x), {x: closed(-far, -far)}) == span("(0, 1)")
    assert values(cosh(x), {x: closed(-far, 1)}) == span("[1, oo)")
    assert values(2**x, {x: closed(0, far)}) == span("[1, oo)")


def test_a_number_that_is_not_real_has_no_range():
    with pytest.raises(ArithmeticError):
        values(x + sp.I, {})
