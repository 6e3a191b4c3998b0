"""The sign of a number is exact, or is refused."""

from fractions import Fraction

import pytest
import sympy as sp
from sympy import E, oo, pi, sqrt

from kerncourse.validity.formulas.intervals import ends
from kerncourse.validity.formulas.proof import terms
from kerncourse.validity.formulas.proof.constants import by_size, compare, enclose, sign

THIRD = sp.Rational(1, 3)
TINY = sp.Rational(1, 10**60)
FUNCTIONS = [sp.exp, sp.log, sp.sin, sp.cos, sp.sinh, sp.cosh, sp.tanh, sp.asin, sp.acos, sp.atan]
ZERO_BY_ALGEBRA = (1 + sqrt(2)) ** 2 - 3 - 2 * sqrt(2)


@pytest.mark.parametrize(
    "c",
    [
        pi,
        E,
        pi + E + 1,
        -2 * pi * E,
        2**pi,
        sp.Abs(1 - pi, evaluate=False),
        *(function(THIRD) for function in FUNCTIONS),
    ],
    ids=str,
)
def test_an_enclosure_holds_the_number_and_is_tight(c):
    low, high = map(Fraction, ends(enclose(c)))
    assert low < Fraction(str(c.evalf(150))) < high
    assert high - low < Fraction(1, 10**90)


@pytest.mark.parametrize(
    ("c", "expected"),
    [
        (THIRD, Fraction(1, 3)),
        (terms.Floor(pi), 3),
        (terms.Ceiling(pi), 4),
        (terms.Min(3, pi), 3),
        (terms.IsPositive(pi - 3), 1),
        (terms.IsPositive(3 - pi), 0),
        (terms.IsPositive(ZERO_BY_ALGEBRA), 0),
        (terms.IsNonnegative(ZERO_BY_ALGEBRA), 1),
        (terms.IsZero(pi - 3), 0),
    ],
    ids=str,
)
def test_a_fraction_stays_exact(c, expected):
    assert enclose(c) == expected


@pytest.mark.parametrize(
    ("c", "expected"),
    [
        (oo, 1),
        (-oo, -1),
        (sp.S.Zero, 0),
        (ZERO_BY_ALGEBRA, 0),
        (ZERO_BY_ALGEBRA + TINY, 1),
        (ZERO_BY_ALGEBRA - TINY, -1),
        (sp.exp(pi * sqrt(163)) - (640320**3 + 744), -1),  # the same float, and 7.5e-13 apart
    ],
    ids=str,
)
def test_the_sign(c, expected):
    assert sign(c) == expected


@pytest.mark.parametrize(
    "c",
    [sp.log(6) - sp.log(2) - sp.log(3) + TINY**2, sp.I, sp.zoo, sp.asin(2), sp.erf(1)],
    ids=str,
)
def test_a_sign_that_is_not_certain_is_refused(c):
    with pytest.raises(ArithmeticError):
        sign(c)


def test_numbers_and_infinities_are_put_in_order():
    in_order = [-oo, -pi, sp.S.Zero, E, pi, sp.Rational(22, 7), oo]
    for i, a in enumerate(in_order):
        for j, b in enumerate(in_order):
            assert compare(a, b) == sp.sign(i - j)
    assert sorted(reversed(in_order), key=by_size) == in_order
