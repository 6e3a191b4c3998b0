"""A formula is taken apart into the parts that a reader would name."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.space import U
from kerncourse.validity.formulas.proof.tactics import parts
from kerncourse.validity.formulas.proof.terms import Min
from tests.validity.proof.letters import term, x, y
from tests.validity.proof.spaces import ABOVE_ZERO, LINE


def terms(*texts):
    return tuple(map(term, texts))


def test_a_sum_is_separated_by_its_points():
    found = parts.separate(term("x**2 + y**2 + 3 + c + x*y - cos(x - y)"), LINE)
    assert found == terms("x**2 + 3/2 + c/2", "x*y - cos(x - y)")


def test_a_product_is_split_by_its_points():
    found = parts.split(term("3*c*x*sin(x)*cos(y)*exp(x*y)"), LINE)
    assert found == terms("3*c", "x*sin(x)", "cos(y)", "exp(x*y)")


@pytest.mark.parametrize(
    ("product", "c", "h", "rest"),
    [
        ("3*x*y*cos(x - y)", "3", "x", "cos(x - y)"),
        ("(1 - x)*(y - 1)", "-1", "1 - x", "1"),
        ("exp(2*(x + y))*exp(x*y)", "1", "exp(2*x)", "exp(x*y)"),
        ("2**(x + y)", "1", "exp(x*log(2))", "1"),
        ("sqrt(x*y + x + y + 1)", "1", "sqrt(x + 1)", "1"),
        ("exp(-(x - y)**2)", "1", "1", "exp(-(x - y)**2)"),
        ("sqrt(x**2 + x)*sqrt(y**2 + y)", "1", "sqrt(x**2 + x)", "1"),
    ],
)
def test_the_outer_product_in_a_product_is_found(product, c, h, rest):
    assert parts.outer_factors(term(product), ABOVE_ZERO) == terms(c, h, rest)


@pytest.mark.parametrize(
    ("total", "groups"),
    [
        ("x*y + x + y + exp(x*y)", ["x*y + x + y", "exp(x*y)"]),
        ("x*exp(x*y) + y*exp(x*y) + 1", ["x*exp(x*y) + y*exp(x*y)", "1"]),
        ("(x + y)**2 - x**2 - y**2", ["(x + y)**2 - x**2 - y**2"]),
        ("(x*y + 1)**20 + x*y", ["(x*y + 1)**20", "x*y"]),
    ],
)
def test_terms_are_grouped_by_their_mixed_factor(total, groups):
    assert set(parts.groups(term(total), LINE)) == set(terms(*groups))


@pytest.mark.parametrize(
    ("formula", "readings"),
    [
        ("exp(2*x*y + 1) - x*y", [("exp(2*u + 1) - u", "x*y")]),
        ("cosh(3*a*x*y)", [("cosh(3*a*u)", "x*y"), ("cosh(3*u)", "a*x*y")]),
        ("1/(1 + 2*x + 2*y)", [("1/(1 + 2*u)", "x + y")]),
        ("sqrt(x + y)", [("sqrt(u)", "x + y")]),
        ("exp(-Abs(x - y))", [("exp(-u)", "Abs(x - y)"), ("exp(-Abs(u))", "x - y")]),
        (
            "(1 + sqrt(x + y))**2",
            [("(1 + sqrt(u))**2", "x + y"), ("(1 + u)**2", "sqrt(x + y)")],
        ),
        ("(1 + x*y)**3", []),
        ("exp(x*y) + x", []),
        ("exp(x)", []),
    ],
)
def test_a_formula_is_read_as_a_function_of_one_argument(formula, readings):
    assert set(parts.profiles(term(formula), LINE)) == {terms(*pair) for pair in readings}


def test_a_minimum_is_an_argument_and_no_function():
    assert parts.profiles(sp.exp(Min(x * y, 1)), LINE) == [(sp.exp(U), Min(x * y, 1))]


@pytest.mark.parametrize(
    ("formula", "u", "folded"),
    [
        ("exp(x*y) + x*y", "x*y", "exp(u) + u"),
        ("log(3*x + 3*y)", "x + y", "log(3*u)"),
        ("log(1 + a*x + a*y)", "x + y", "log(1 + a*u)"),
        ("log(1 + 6*x + 9*y)", "2*x + 3*y", "log(1 + 3*u)"),
        ("log(1 + x + 2*y)", "x + y", "log(1 + x + 2*y)"),
        ("log(1 + c)", "x + y", "log(1 + c)"),
    ],
)
def test_each_multiple_of_an_argument_is_folded(formula, u, folded):
    assert parts.fold(term(formula), term(u), U) == term(folded)
