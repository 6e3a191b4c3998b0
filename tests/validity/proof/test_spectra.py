"""The shape of a profile, and its spectrum against quadrature."""

import mpmath
import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.profiles.spectra import (
    FREQUENCY,
    convex_and_falling,
    spectrum,
)
from kerncourse.validity.formulas.proof.space import U
from kerncourse.validity.formulas.proof.terms import Max, Min
from tests.validity.proof.letters import a, c, half, term, tiny
from tests.validity.proof.spaces import LINE, words

HAT = Max(0, 1 - U)


@pytest.mark.parametrize(
    ("g", "reach", "expected"),
    [
        (sp.exp(-U), sp.oo, True),
        (1 - U, sp.oo, True),
        (-sp.sqrt(U), sp.oo, True),  # continuous at 0, though its slope is not
        (-sp.log(U), sp.oo, False),
        (sp.exp(U), sp.oo, False),
        (sp.exp(-(U**2)), sp.oo, False),
        ((1 - U) ** 2, 1, True),
        ((1 - U) ** 2, 1 + tiny, False),
        ((1 - U) ** 3, 1, True),
        ((1 - U) ** 3, 1 + tiny, False),
        (-sp.log(1 + U) + 1 / (U - 2), 1, False),
        (sp.sqrt(1 - U), 1, False),
        (((U - 1) ** 2) ** sp.Rational(1, 3), 2, False),
        (c * U, 1, False),
        # Cut off at 0.
        (HAT, sp.oo, True),
        (HAT**3, sp.oo, True),
        (Max(0, 1 - U / a) ** (1 + c**2), sp.oo, True),
        (Max(0, tiny - U), sp.oo, True),
        (HAT**half, sp.oo, False),
        (HAT**-1, sp.oo, False),
        (HAT ** (1 + U), sp.oo, False),
        (Max(0, 1 + U), sp.oo, False),
        (Max(0, 1 - c * U), sp.oo, False),
        (Max(0, 1 - U**2), sp.oo, False),
        (Max(0, 1 - U - U**2), sp.oo, False),
        (Max(0, 1 - 2 * U, U), sp.oo, False),
        (Max(U, 1 - 2 * U), sp.oo, False),
        (Min(0, 1 - U), sp.oo, False),
    ],
    ids=str,
)
def test_a_profile_is_convex_and_falling(g, reach, expected):
    assert (convex_and_falling(g, sp.S(reach), LINE) is not None) == expected


@pytest.mark.parametrize("g", [Max(0, 2 * sp.exp(-U) - 1), HAT ** (2 + sp.exp(U))], ids=str)
def test_only_a_fixed_power_of_a_line_is_cut_off(g):
    assert convex_and_falling(g, sp.oo, LINE) is None


@pytest.mark.parametrize(
    ("g", "reach", "part"),
    [
        (sp.exp(-2 * U), sp.oo, "For u > 0, −g′(u) is 2 exp(−2 u) ≥ 0, and g″(u) is 4 exp(−2 u)"),
        (1 - 2 * U, 3, "For 0 < u < 3, −g′(u) is 2 ≥ 0, and g″(u) is 0 ≥ 0."),
        (Max(0, 3 - 2 * U) ** 2, sp.oo, "is 0 from u = 3/2 on"),
        (Max(0, 3 - 2 * U) ** 2, sp.oo, "g″(u) is 8 ≥ 0."),
    ],
    ids=str,
)
def test_the_reason_shows_both_derivatives(g, reach, part):
    assert part in words(convex_and_falling(g, sp.S(reach), LINE).why)


@pytest.mark.parametrize(
    "text",
    [
        "exp(-2*u)",
        "3*u**2*exp(a - a*u)",
        "exp(-u)*cos(u + 1)",
        "u*exp(-u)*cos(3*u)",
        "exp(-2*u)*sin(u) + exp(-u)",
        "exp(-a*u**2)",
        "(2 - u**2)*exp(1 - u**2/3)",
        "u**4*exp(-u**2)",
    ],
)
def test_the_spectrum_is_the_integral(text):
    g = term(text)
    integrand = sp.lambdify(U, 2 * g.subs(a, 3) * sp.cos(1.5 * U), "mpmath")
    expected = mpmath.fp.quad(integrand, mpmath.fp.linspace(0, 40, 11))
    assert float(spectrum(g, LINE).subs({FREQUENCY: 1.5, a: 3})) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        # The integral diverges, at least for some parameters.
        "1",
        "cos(u)",
        "exp(u)",
        "exp(u**2)",
        "exp(-u)/u",
        "exp(-c**2*u)",
        "exp(-c**2*u**2)",
        "exp(-cos(2)*u)",
        # A rate has no value for c = 0.
        "exp(-u - u/c**2)",
        "exp(-u)*cos(u/c)",
        "exp(-u**2 - u**2/c**2)",
        # A term is of neither kind.
        "sqrt(u)*exp(-u)",
        "log(1 + u)*exp(-u)",
        "u*exp(-u**2)",
        "exp(-u**3)",
        "exp(-u - u**2)",
        "1/(1 + exp(u))",
    ],
)
def test_no_spectrum_is_given_for_another_profile(text):
    assert spectrum(term(text), LINE) is None


def test_a_term_has_at_most_the_twelfth_power():
    assert spectrum(term("u**12*exp(-u**2)"), LINE) is not None
    assert spectrum(term("u**13*exp(-u)"), LINE) is None
