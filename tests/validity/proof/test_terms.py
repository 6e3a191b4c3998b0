"""The prover's own terms simplify only where that keeps their value."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof import terms
from kerncourse.validity.formulas.proof.terms import (
    DIMENSION,
    AnyKernel,
    Entry,
    Form,
    Image,
    IsNonnegative,
    IsPositive,
    IsZero,
    Max,
    Member,
    Min,
    Name,
    Product,
    Size,
    Total,
)

c, x, y = sp.symbols("c x y", real=True)
u, v, w = (Entry(name, real=True) for name in "uvw")
A = Name("A")
HALF = sp.S.Half


@pytest.mark.parametrize(
    ("term", "arguments", "expected"),
    [
        (Min, (3, -HALF, 2), -HALF),
        (Max, (3, -HALF, 2), 3),
        (terms.Gcd, (12, 18), 6),
        (terms.Lcm, (18, 12), 36),
        (terms.Floor, (-HALF,), -1),
        (terms.Ceiling, (HALF,), 1),
        (terms.Sign, (-HALF,), -1),
        (terms.Factorial, (4,), 24),
        (terms.Binomial, (5, 2), 10),
        (terms.Mod, (-1, 3), 2),
        (terms.Sinc, (0,), 1),
    ],
)
def test_an_operation_on_fractions_is_carried_out(term, arguments, expected):
    assert term(*arguments) == expected


@pytest.mark.parametrize(
    ("term", "arguments"),
    [
        (terms.Gcd, (x, y)),
        (terms.Gcd, (HALF, 2)),
        (terms.Factorial, (-1,)),
        (terms.Mod, (1, 0)),
        (terms.Floor, (sp.pi,)),
        (terms.Sinc, (1,)),
        (IsPositive, (sp.pi - 3,)),
    ],
)
def test_any_other_stays_as_it_is(term, arguments):
    e = term(*arguments)
    assert isinstance(e, term)
    assert set(e.args) == set(arguments)
    assert not e.evalf().is_Number


@pytest.mark.parametrize(
    ("indicator", "expected"),
    [(IsPositive, [0, 0, 1]), (IsNonnegative, [0, 1, 1]), (IsZero, [0, 1, 0])],
)
def test_an_indicator_below_at_and_above_zero(indicator, expected):
    assert [indicator(gap) for gap in (-HALF, 0, HALF)] == expected


@pytest.mark.parametrize("bit", [IsPositive(x), Member("a", real=True)], ids=str)
def test_zero_or_one_is_its_own_positive_power_only(bit):
    assert bit**3 == sp.sqrt(bit) == bit
    assert bit**-1 != bit
    assert bit**c != bit


def test_equal_terms_look_alike():
    assert terms.Gcd(x, y) == terms.Gcd(y, x)
    assert Min(y, Min(x, c), x) == Min(c, x, y)
    assert Min(x, x) == x
    assert IsZero(x - y) == IsZero(y - x)
    assert terms.Sinc(-x) == terms.Sinc(x)
    assert AnyKernel(A, x, y) == AnyKernel(A, y, x)
    assert AnyKernel(A, x, 2 * x) == AnyKernel(A, 2 * x, x)
    assert Form(A, u, v) == Form(A, v, u)


def test_different_terms_stay_different():
    assert terms.Mod(x, y) != terms.Mod(y, x)
    assert AnyKernel(A, x, x) != AnyKernel(A, x, y)
    assert IsPositive(-x) != IsPositive(x)
    assert set(Min(x, Max(y, c)).args) == {x, Max(y, c)}
    assert set(Min(x, y, c).args) == {x, y, c}


def test_a_sum_over_the_coordinates_is_linear():
    assert Total(0) == Size(0) == 0
    assert Total(c) == c * DIMENSION
    assert terms.Probability(c) == c
    assert isinstance(Size(1), Size)  # the number of all elements is not known
    assert Total(3 * c * u * Total(v)) == 3 * c * Total(u) * Total(v)
    assert sp.expand(Total((u + c) ** 2)) == Total(u**2) + 2 * c * Total(u) + c**2 * DIMENSION


def test_a_product_over_the_coordinates_is_not():
    assert Product(c) == c**DIMENSION
    assert Product(c * u).args == (c * u,)
    assert sp.expand(Product(u + v)) == Product(u + v)


def test_a_form_is_bilinear():
    assert Form(A, u, v).args == (A, u, v)
    assert Form(A, 0, u) == Form(A, u, 0) == 0
    assert Form(A, 2 * u, 3 * c * v) == 6 * c * Form(A, u, v)
    assert sp.expand(Form(A, u - v, u + w)) == (
        Form(A, u, u) + Form(A, u, w) - Form(A, u, v) - Form(A, v, w)
    )


def test_the_image_under_a_matrix_is_linear():
    assert Image(A, u).args == (A, u)
    assert Image(A, 0) == 0
    assert Image(A, 2 * u - c * v) == 2 * Image(A, u) - c * Image(A, v)


def test_an_entry_is_loose_unless_a_binder_holds_it():
    e = c * sp.exp(u) * Total(u * v) * Image(A, w)
    assert terms.loose_entries(e) == {u, Image(A, w)}
    assert terms.split_loose(e) == (c * Total(u * v), sp.exp(u) * Image(A, w))
    assert terms.replace_loose(e, {u: x, v: x, w: x}) == e.xreplace({sp.exp(u): sp.exp(x)})
    assert terms.binds(e, v)
    assert not terms.binds(e, c)
    assert terms.binds(terms.Series(x, c, 0, 3), x)
