"""Each rule gives the function of its theorem, and the reason that it prints is true."""

from dataclasses import replace

import mpmath
import pytest
import sympy as sp
from sympy import exp, log, sqrt

from kerncourse.validity.formulas.proof import rules, terms
from kerncourse.validity.formulas.proof.ranges import Range, closed
from kerncourse.validity.formulas.proof.rules import construction as build
from kerncourse.validity.formulas.proof.rules import counting, distances, integrals, stationary
from kerncourse.validity.formulas.proof.sentences import joined
from kerncourse.validity.formulas.proof.space import U, V
from kerncourse.validity.formulas.proof.steps import Rule
from kerncourse.validity.formulas.proof.terms import AnyKernel, Column, IsZero, Min, Total, Vector
from tests.validity.proof import letters, spaces
from tests.validity.proof.letters import A, a, c, half, k1, m, n, phi, r, s, t, x, xi, y, yi
from tests.validity.proof.spaces import ABOVE_ZERO, FROM_ZERO, LINE, NATURAL, OPEN, PLANE, VECTORS

x2, y2 = letters.x2, letters.y2
in_x, in_y = letters.in_x, letters.in_y
SQUARE = (x - y) ** 2
DISTANCE = abs(x - y)
BELL = exp(-t * SQUARE)
OUTER = exp(-t * (x + y))
LOW = Min(x, y)
SINES = sp.sin(x) * sp.sin(y)

# The rule, its space, premises and data; and then the function that it must give.
GIVES = [
    (build.constant, LINE, [], [c**2], c**2),
    (build.linear, LINE, [], [], x * y),
    (build.linear, PLANE, [], [], x * y + x2 * y2),
    (build.linear, spaces.NAMED, [], [], Total(xi * yi)),
    (build.outer, LINE, [], [x + 1], (x + 1) * (y + 1)),
    (build.features, LINE, [], [2, x, sp.sin(x)], 4 + x * y + SINES),
    (build.semidefinite_form, VECTORS, [], [A, 2 * xi], 4 * terms.Form(A, xi, yi)),
    (build.assumed, LINE, [], [k1], AnyKernel(k1, x, y)),
    (build.assumed, PLANE, [], [k1], AnyKernel(k1, Column(x, x2), Column(y, y2))),
    (build.assumed, spaces.NAMED, [], [k1], AnyKernel(k1, Vector(xi), Vector(yi))),
    (build.assumed_after_map, LINE, [], [k1, x**2], AnyKernel(k1, x**2, y**2)),
    (build.any_features, LINE, [], [phi], AnyKernel(phi, x, y)),
    (build.mapping, LINE, [spaces.mapped(r * s + 1, Range())], [sp.sin(x)], SINES + 1),
    (build.scale, LINE, [x * y], [3], 3 * x * y),
    (build.weigh, LINE, [1 + x * y], [sp.sin(x)], (1 + x * y) * SINES),
    (build.add, LINE, [1, x * y, SINES], [], 1 + x * y + SINES),
    (build.multiply, LINE, [2, x * y, SINES], [], 2 * x * y * SINES),
    (build.power, LINE, [1 + x * y], [3], (1 + x * y) ** 3),
    (build.power, LINE, [1 + x * y], [n], (1 + x * y) ** n),
    (build.exponential, LINE, [x * y], [], exp(x * y)),
    (build.power_series, OPEN, [x * y], [1 / (1 - U)], 1 / (1 - x * y)),
    (build.geometric_sum, OPEN, [x * y], [3], 1 + x * y + (x * y) ** 2),
    (build.summation, VECTORS, [exp(xi * yi)], [Total(xi)], Total(exp(xi * yi))),
    (build.summation, spaces.SETS, [in_x * in_y], [terms.Size(in_x)], terms.Size(in_x * in_y)),
    (build.coordinate_product, VECTORS, [1 + xi * yi], [], terms.Product(1 + xi * yi)),
    (build.finite_sum, LINE, [(x * y) ** m], [m, 0, n], terms.Series((x * y) ** m, m, 0, n)),
    # The feature x becomes x + x² (2x).
    (build.shifted_features, LINE, [x * y], [x**2, 2 * x], (x + 2 * x**3) * (y + 2 * y**3)),
    (counting.minimum, LINE, [], [x**2], Min(x**2, y**2)),
    (counting.crossed_minimum, FROM_ZERO, [], [x, exp(x)], Min(x * exp(y), y * exp(x))),
    (counting.spline, FROM_ZERO, [], [x, 1], x * y * LOW - (x + y) * LOW**2 / 2 + LOW**3 / 3),
    (counting.equality, LINE, [], [x**2], IsZero(x**2 - y**2)),
    (counting.equality, PLANE, [], [Column(x, x2)], IsZero(SQUARE + (x2 - y2) ** 2)),
    (counting.equality, VECTORS, [], [Vector(xi)], IsZero(Total((xi - yi) ** 2))),
    (counting.equality, spaces.SETS, [], [Vector(in_x)], IsZero(terms.Size((in_x - in_y) ** 2))),
    (counting.common_divisor, NATURAL, [], [x + 1], terms.Gcd(x + 1, y + 1)),
    (counting.log_common_divisor, NATURAL, [], [x], log(terms.Gcd(x, y))),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 2, 3], (2 + SQUARE) ** -3),
    (integrals.mixture, LINE, [BELL], [SQUARE, t, exp(-sqrt(U))], exp(-DISTANCE)),
    (integrals.factorial_of_sum, NATURAL, [], [2 * x], terms.Factorial(2 * x + 2 * y)),
    (integrals.sinc, LINE, [], [x**2], terms.Sinc(x**2 - y**2)),
    (distances.separate_terms, LINE, [], [x**3], x**3 + y**3),
    (distances.minus_kernel, LINE, [x * y], [x**2, 2], SQUARE),
    (distances.weighted_sum, LINE, [SQUARE, x + y], [2, a], 2 * SQUARE + a * (x + y)),
    (distances.summed_distances, VECTORS, [abs(xi - yi)], [Total(xi)], Total(abs(xi - yi))),
    (distances.root, LINE, [SQUARE], [half], DISTANCE),
    (distances.log_one_plus, LINE, [SQUARE], [], log(1 + SQUARE)),
    (distances.logarithm, ABOVE_ZERO, [x + y], [], log(x + y)),
    (distances.schoenberg, LINE, [SQUARE], [3], exp(-3 * SQUARE)),
    (distances.origin, LINE, [SQUARE + 5], [1], 2 * (x - 1) * (y - 1)),
    (stationary.polya, LINE, [], [1 / (1 + U), x], 1 / (1 + DISTANCE)),
    (stationary.cosine_series, OPEN, [], [1 - U, x], 1 - DISTANCE),
    (stationary.bochner, PLANE, [], [exp(-U), x2], exp(-abs(x2 - y2))),
]


@pytest.mark.parametrize(
    ("rule", "space", "premises", "data", "expected"), GIVES, ids=[row[0].name for row in GIVES]
)
def test_a_rule_gives_its_function(rule, space, premises, data, expected):
    found = spaces.conclusion(rule, space, premises, data)
    assert sp.cancel(found.formula - expected) == 0
    if found.shown is not None:
        assert sp.cancel(found.shown.replace(terms.InOrder, sp.Mul) - expected) == 0


def test_no_rule_is_without_its_function():
    modules = [module for name, module in vars(rules).items() if not name.startswith("_")]
    every = {rule for module in modules for rule in vars(module).values() if isinstance(rule, Rule)}
    assert every == {row[0] for row in GIVES}


def test_a_spline_is_its_integral():
    formula = spaces.conclusion(counting.spline, FROM_ZERO, [], [x, 3]).formula
    expected = mpmath.quad(lambda v: (2 - v) ** 3 * (5 - v) ** 3, [0, 2])
    assert float(formula.subs({x: 2, y: 5})) == pytest.approx(float(expected))


@pytest.mark.parametrize(
    ("rule", "premises", "data", "variable", "divisor"),
    [
        (integrals.inverse_power, [BELL], [SQUARE, t, 2, 4], t, sp.gamma(4)),
        (integrals.inverse_power, [OUTER], [x + y, t, 3, 1], t, 1),
        (integrals.factorial_of_sum, [], [2 * x], V, 1),
    ],
)
def test_the_printed_integral_is_the_kernel(rule, premises, data, variable, divisor):
    found = spaces.conclusion(rule, NATURAL, premises, data)
    integrand = sp.Mul(*dict(found.reason.values)["integrand"].args).subs({x: 1, y: 3})
    integral = mpmath.quad(sp.lambdify(variable, integrand, "mpmath"), [0, mpmath.inf])
    assert float(integral / divisor) == pytest.approx(float(found.formula.subs({x: 1, y: 3})))


INVERSE = terms.Inverse(A)
DEFINITE = replace(VECTORS, semidefinite=(A, INVERSE))
BERNOULLI = U**2 - U + sp.Rational(1, 6)
SHIFTED = spaces.on(closed(3, 5))

# The rule, its space, premises and data; and then a part of what it must say.
SAYS = [
    (build.constant, LINE, [], [2], "a constant that is not negative"),
    (build.constant, LINE, [], [c**2], "and c² ≥ 0"),
    (build.semidefinite_form, DEFINITE, [], [A, xi], "has no negative eigenvalue"),
    (build.semidefinite_form, DEFINITE, [], [INVERSE, xi], "reciprocals of positive ones"),
    (build.scale, LINE, [x * y], [2], "times the positive number 2"),
    (build.scale, LINE, [x * y], [0], "times the constant 0"),
    (build.scale, LINE, [x * y], [a], "times the constant a, and a ≥ 0"),
    (build.power, LINE, [x * y], [n], "a whole number, and n > 0."),
    (build.power, LINE, [x * y], [m], "m ≥ 0. An empty product is the kernel 1."),
    (build.power_series, LINE, [x * y], [exp(U)], "It converges for all u."),
    (build.power_series, OPEN, [x * y], [1 / (2 - U)], "for |u| < 2. On the diagonal"),
    (build.power_series, spaces.CLOSED, [x * y], [sp.asin(U)], "for |u| ≤ 1. On the diagonal"),
    (counting.crossed_minimum, FROM_ZERO, [], [x, 1 + x], "v(x) = x + 1 and h(x) = x/(x + 1)"),
    (counting.crossed_minimum, FROM_ZERO, [], [1, x], "Where v(x) = 0, put h(x) = 0"),
    (counting.spline, FROM_ZERO, [], [x, 1], "max(0, x − v) max(0, y − v) dv"),
    (counting.spline, FROM_ZERO, [], [x, 2], "max(0, x − v)^2 max(0, y − v)^2 dv"),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 2, 1], "the integral ∫_0^∞"),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 2, 1], "because (x − y)² + 2 > 0."),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 2, 2], "v = t ((x − y)² + 2) turns it"),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 2, a], "(1/Γ(a)) ∫_0^∞"),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 2, a], ", and a > 0."),
    (integrals.inverse_power, NATURAL, [OUTER], [x + y, t, 0, 1], "exp(−t x) · exp(−t y) dt"),
    (integrals.mixture, LINE, [BELL], [SQUARE, t, exp(-U)], "and, by continuity, at 0"),
    (integrals.mixture, NATURAL, [OUTER], [x + y, t, 1 / U], "u > 0, and x + y > 0"),
    (distances.minus_kernel, LINE, [x * y], [x, 1], "h(x) + h(y) − k(x, y)"),
    (distances.minus_kernel, LINE, [x * y], [x, 2], "h(x) + h(y) − 2 k(x, y)"),
    (distances.weighted_sum, LINE, [SQUARE, x + y], [1, 1], "it is the sum of step 1"),
    (distances.weighted_sum, LINE, [SQUARE], [2], "it is step 1 times a constant, with 2 ≥ 0"),
    (distances.weighted_sum, LINE, [SQUARE, x + y], [1, a], "each times a constant, with a ≥ 0"),
    (distances.log_one_plus, LINE, [x + y - 2 * LOW], [], "is not negative: a CND function has"),
    (distances.logarithm, LINE, [1 + x + y - 2 * LOW], [], "is positive: a CND function has"),
    (distances.schoenberg, LINE, [SQUARE], [1], "it is exp(−ψ)"),
    (distances.schoenberg, LINE, [SQUARE], [2], "it is exp(−2 ψ), where ψ is step 1 and 2 > 0"),
    (distances.schoenberg, LINE, [SQUARE], [c**2], "If this factor is 0, it is the constant 1."),
    (stationary.polya, LINE, [], [exp(-U), x], "There, g(u) is exp(−u) ≥ 0."),
    (stationary.polya, SHIFTED, [], [2 - U, x], "No distance exceeds 2."),
    (stationary.cosine_series, SHIFTED, [], [3 - U, x], "with the period 4. This changes no"),
    (stationary.cosine_series, SHIFTED, [], [3 - U, x], "∫_0^(2) g(u) du, which is 4 ≥ 0."),
    (stationary.cosine_series, spaces.UNIT, [], [BERNOULLI, x], "period 1. Since g(1 − u) = g(u)"),
    (stationary.cosine_series, spaces.UNIT, [], [BERNOULLI, x], "g(u) du, which is 0 ≥ 0."),
    (stationary.bochner, LINE, [], [exp(-U), x], "as 2/(ω² + 1) ≥ 0."),
]


def said(rule, space, premises, data):
    found = spaces.conclusion(rule, space, premises, data)
    return spaces.words(joined(" ", [part for part in (found.reason, found.details) if part]))


@pytest.mark.parametrize(
    ("rule", "space", "premises", "data", "part"), SAYS, ids=[row[0].name for row in SAYS]
)
def test_a_rule_says_why(rule, space, premises, data, part):
    assert part in said(rule, space, premises, data)


@pytest.mark.parametrize(
    ("rule", "space", "premises", "data", "part"),
    [
        (build.power, LINE, [x * y], [n], "empty product"),
        (counting.crossed_minimum, ABOVE_ZERO, [], [1, x], "Where v(x) = 0"),
        (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 2, 1], "Γ"),
        (distances.schoenberg, LINE, [SQUARE], [a], "If this factor is 0"),
        (stationary.polya, LINE, [], [terms.Max(0, 1 - U), x], "There, g(u) is"),
        (stationary.polya, SHIFTED, [], [exp(-U), x], "as a constant"),
    ],
)
def test_a_rule_leaves_out_a_case_that_cannot_occur(rule, space, premises, data, part):
    assert part not in said(rule, space, premises, data)
