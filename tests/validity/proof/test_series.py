"""Power series of profiles, against their derivatives at 0."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.profiles.series import N, expansion
from kerncourse.validity.formulas.proof.space import U
from tests.validity.proof.letters import a, b, c, term
from tests.validity.proof.spaces import LINE, words

SOME_PARAMETERS = {a: sp.Rational(2, 3), b: 5, c: -2}


def coefficient(g, n):
    return g.subs(SOME_PARAMETERS).diff(U, n).subs(U, 0) / sp.factorial(n)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("3/(2 - u)", 0),
        ("3/(2 - u)**2", 0),
        ("1/(3 - 2*u)**3", 0),
        ("-1/(u - 1)**5", 0),
        ("1/sqrt(4 - u)", 0),
        ("(1 - u)**-a", 0),
        ("2 - sqrt(4 - 3*u)", 1),
        ("(1 - u)**(3/2) + 2*u", 2),
        ("1 + 2*u**2 - (1 - u)**(5/2)", 3),
        ("-log(1 - u/3)", 1),
        ("2*log(2 + u) - 3*log(1 - u)", 1),
        ("1/(1 - u) + 1/(2 + u)", 0),
        ("1/(1 - 2*u) - 1/(1 - u)", 0),
        ("exp(2*u + 1) - 1 - u", 2),
        ("exp((a + b)*u) - exp(a*u)", 0),
        ("exp(3*u) - 2*exp(2*u) + exp(u) + exp(4*u)", 0),
        ("cosh(c**2*u)", 0),
        ("3*cosh(u) - 2*cos(u)", 0),
        ("sinh(2*u) + sin(u)", 0),
        ("exp(u) - sin(u) + 1/(1 - u)", 0),
    ],
)
def test_the_general_coefficient_is_that_of_the_series(text, first):
    g = term(text)
    series = expansion(g, LINE)
    assert series.first == first
    for n in range(first, first + 4):
        printed = series.general.subs(SOME_PARAMETERS).subs(N, n).doit()
        assert sp.expand(printed - coefficient(g, n)) == 0


@pytest.mark.parametrize(
    ("text", "radii"),
    [
        ("exp(u) + cosh(u)", []),
        ("3/(2 - u)**2", [("2", False)]),
        ("1/(a - b*u)", [("a/b", False)]),
        ("1/sqrt(4 - u)", [("4", False)]),
        ("2 - sqrt(4 - 3*u)", [("4/3", True)]),
        ("-log(1 - 2*u)", [("1/2", False)]),
        ("1/(1 - u) + 1/(3 + 2*u)", [("1", False), ("3/2", False)]),
        ("asin(3*u)", [("1/3", True)]),
        ("2*sin(3*u)/cos(3*u) + u**2", [("pi/6", False)]),
        ("cos(a*u)**-b", [("pi/(2*a)", False)]),
    ],
)
def test_a_series_converges_up_to_the_nearest_singularity(text, radii):
    expected = {(term(length), with_ends) for length, with_ends in radii}
    assert set(expansion(term(text), LINE).radii) == expected


@pytest.mark.parametrize(
    "text",
    [
        # From the start.
        "1/(u - 1)",
        "1/(1 + u)",
        "-log(2 - u)",
        "exp(u) - 2*log(2 - u)",
        "1/(1 - u) + 2*(1 - u)**(3/2)",
        "-asin(u)",
        "asin(-u)",
        "asin(u) - u**2",
        "sin(u)*cos(u)",
        "sqrt(cos(u))",
        "cos(u) + 9",
        "cosh(u) + sin(u)",
        "sinh(u) + cos(u)",
        "cosh(u) - 2*cos(u) + 1",
        "log(1 + u) - log(1 - u/2)",
        # Only late.
        "(1 - u)**(5/2) + 9*u",
        "100*exp(u) - exp(2*u)",
        "exp(3*u) - 9*exp(2*u) + 99*exp(u)/5",
        "100/(1 - u) - 1/(1 - 2*u)",
        "100/(1 - u) - 1/(1 - u)**2",
        "100/cos(u) - 1/cos(u)**2",
        "exp(u) - u**12/10**8",
        # For some parameters.
        "exp(c*u)",
        "c*exp(u)",
        "asin(c*u)",
        "1/(1 - c*u)",
        "(1 - u)**c",
        "2*exp(a*u) - exp(b*u)",
        "2*exp(b*u) - exp(a*u)/(1 + a)",
    ],
)
def test_a_negative_coefficient_is_found(text):
    assert expansion(term(text), LINE) is None


@pytest.mark.parametrize(
    "text",
    [
        "1/u",
        "-log(u)",
        "-log(u - 1)",
        "(u - 1)**(-1/2)",
        "1/(c**2 - u)",
        "exp(u/c**2)",
        "exp(u + 1/c)",
        "exp(u)/c**2",
        "exp(u) + 1/c**2",
    ],
)
def test_a_series_needs_a_real_value_about_zero(text):
    assert expansion(term(text), LINE) is None


@pytest.mark.parametrize(
    "text",
    [
        "1 + u",
        "atan(u)",
        "exp(u - u**2)",
        "exp(u + u**3)",
        "1/(1 - u - u**3)",
        "(1 - u)**(-u**2)",
        "cos(u)**-u",
        "cos(2*u)/cos(u)",
        "asin(u + 1/2)",
    ],
)
def test_another_kind_of_function_is_not_taken_for_a_known_one(text):
    assert expansion(term(text), LINE) is None


def test_coefficients_up_to_degree_30_are_computed_one_by_one():
    assert expansion(term("exp(u) + u**30"), LINE) is not None
    assert expansion(term("(1 - u)**(59/2) + (1 + u)**30"), LINE) is not None
    assert expansion(term("exp(u) + u**31"), LINE) is None


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("1/(1 - 2*u)", "By the geometric series, g(u) = 1 + 2 u + 4 u² + 8 u³ + …."),
        ("1/(1 - 2*u)", "The coefficient of u^n is 2^n, so"),
        ("1/(1 - u)**2", "By the binomial series"),
        ("1/(1 - u)**2", "The coefficient of u^n is n + 1, so"),
        ("1/(1 - u)**3", "The coefficient of u^n is (n + 1) (n + 2)/2, so"),
        ("-log(1 - u)", "g(u) = u + u²/2 + u³/3 + …. The coefficient of u^n for n ≥ 1 is 1/n, so"),
        ("exp(u) + u**5", "+ u⁴/24 + 121 u⁵/120 + …. The coefficient of u^n for n ≥ 6 is 1/n!, so"),
        ("cosh(u) - cos(u)", "is 1/n! times 0, 0, 2, 0 in turn"),
        ("cosh(u) - cos(u) + 1", "for n ≥ 1 is 1/n! times 0, 2, 0, 0 in turn"),
        ("sin(u)/cos(u)", "tan′ = 1 + tan²"),
        ("1/cos(u)", "its integral −log(cos(v))"),
    ],
)
def test_the_reason_shows_the_series(text, part):
    assert part in words(expansion(term(text), LINE).why)


@pytest.mark.parametrize("text", ["cosh(2*u) - cos(2*u)", "cosh(u) - cos(u) + 1/(1 - u)"])
def test_coefficients_are_not_said_to_repeat_unless_they_do(text):
    assert "in turn" not in words(expansion(term(text), LINE).why)


def test_the_printed_coefficients_of_the_arcsine_are_right():
    printed = dict(expansion(sp.asin(U), LINE).why.values)["c"]
    for n in range(4):
        assert printed.subs(N, n) == coefficient(sp.asin(U), 2 * n + 1)
