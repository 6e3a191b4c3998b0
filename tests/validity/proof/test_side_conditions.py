"""Each rule is refused just beyond the edge of each side condition, and accepted just within."""

import pytest
import sympy as sp
from sympy import cos, exp, log, sqrt

from kerncourse.validity.formulas.proof.ranges import POSITIVE, Range, closed
from kerncourse.validity.formulas.proof.rules import construction as build
from kerncourse.validity.formulas.proof.rules import counting, distances, integrals, stationary
from kerncourse.validity.formulas.proof.space import U, V
from kerncourse.validity.formulas.proof.steps import Claim
from kerncourse.validity.formulas.proof.terms import Max, Min, Name, Product, Series, Size, Total
from tests.validity.proof import spaces
from tests.validity.proof.letters import A, a, c, half, k1, m, n, phi, r, s, t, tiny, x, xi, y, yi
from tests.validity.proof.spaces import ABOVE_ZERO, CLOSED, FROM_ZERO, LINE, NATURAL, OPEN, VECTORS

SQUARE = (x - y) ** 2
BELL = exp(-t * SQUARE)
CAUCHY = 1 / (1 + U)
HAT = Max(0, 1 - U)
INTERSECTION = Size(spaces.SETS.x[0] * spaces.SETS.y[0])
BOUNDED = LINE.assuming(x**2, closed(0, 1))  # a space with a condition on its points

# Premises on the line onto which a map leads.
RS = spaces.mapped(r * s, Range())
MINIMUM = spaces.mapped(Min(r, s), POSITIVE)
MINIMUM_FROM_ZERO = spaces.mapped(Min(r, s), closed(0, sp.oo))
WHOLE_MINIMUM = spaces.mapped(Min(r, s), POSITIVE, whole=True)
IF_C_IS_POSITIVE = Claim(c * r * s, RS.space.assuming(c, POSITIVE))

# The rule, its space, premises and data; and then the one of these that must break it.
EDGES = [
    (build.constant, LINE, [], [0], {"data": [-tiny]}),
    (build.constant, LINE, [], [c**2], {"data": [x**2]}),
    (build.linear, VECTORS, [], [], {"space": spaces.SETS}),
    (build.outer, LINE, [], [x], {"data": [x - y]}),
    (build.outer, ABOVE_ZERO, [], [1 / x], {"space": FROM_ZERO}),
    (build.features, FROM_ZERO, [], [1, sqrt(x)], {"space": LINE}),
    (build.features, LINE, [], [1, x], {"data": [1, sp.I * x]}),
    (build.semidefinite_form, VECTORS, [], [A, xi], {"data": [Name("B"), xi]}),
    (build.semidefinite_form, VECTORS, [], [A, xi], {"data": [A, xi - yi]}),
    (build.assumed, LINE, [], [k1], {"data": [phi]}),
    (build.any_features, LINE, [], [phi], {"data": [k1]}),
    (build.assumed_after_map, LINE, [], [k1, -x], {"data": [k1, x + y]}),
    (build.assumed_after_map, LINE, [], [k1, -x], {"data": [phi, -x]}),
    (build.mapping, FROM_ZERO, [MINIMUM_FROM_ZERO], [x], {"premises": [MINIMUM]}),
    (build.mapping, NATURAL, [WHOLE_MINIMUM], [x], {"data": [x / 2]}),
    (build.mapping, NATURAL, [MINIMUM], [x / 2], {"data": [x + y]}),
    (build.mapping, LINE, [RS], [x], {"premises": [IF_C_IS_POSITIVE]}),
    (build.mapping, LINE, [RS], [x], {"premises": [Claim(x * r * s, RS.space)]}),
    (build.mapping, LINE, [RS], [x], {"premises": [Claim(Series(n, n, 1, 9), RS.space)]}),
    (build.mapping, LINE, [RS], [x], {"premises": [Claim(Total(exp(r * s * xi)), RS.space)]}),
    (build.scale, LINE, [x * y], [c**2], {"data": [c]}),
    (build.scale, LINE, [x * y], [0], {"data": [x**2]}),
    (build.weigh, LINE, [x * y], [x], {"data": [x * y]}),
    (build.power, LINE, [x * y], [0], {"data": [-1]}),
    (build.power, ABOVE_ZERO, [x * y], [n], {"data": [n + half]}),
    (build.power, NATURAL, [x * y], [2], {"data": [x]}),
    (build.geometric_sum, OPEN, [x * y], [1], {"data": [0]}),
    (build.geometric_sum, OPEN, [x * y], [2], {"data": [3 * half]}),
    (build.geometric_sum, NATURAL, [2 * x * y], [2], {"data": [x]}),
    (build.power_series, OPEN, [x * y], [1 / (1 - U)], {"space": CLOSED}),
    (build.power_series, OPEN, [x * y], [-log(1 - U)], {"space": CLOSED}),
    (build.power_series, OPEN, [x * y], [1 / (1 - U)], {"data": [1 / (1 + U)]}),
    (build.power_series, OPEN, [x * y], [1 / (1 - U)], {"data": [1 / (1 - U) + 1 / (1 - 2 * U)]}),
    (build.power_series, CLOSED, [x * y], [1 - sqrt(1 - U)], {"premises": [x * y + tiny]}),
    (build.power_series, CLOSED, [x * y], [sp.asin(U)], {"data": [sp.asin(U) - tiny]}),
    (build.power_series, CLOSED, [x * y], [sp.asin(U)], {"data": [sp.asin(2 * U)]}),
    (build.power_series, OPEN, [x * y], [1 / cos(U)], {"data": [sqrt(cos(U))]}),
    (build.power_series, OPEN, [x * y], [1 / cos(3 * U / 2)], {"data": [1 / cos(2 * U)]}),
    (build.power_series, LINE, [x * y], [exp(U) - 1], {"data": [exp(U) - 1 - tiny]}),
    (build.power_series, LINE, [x * y], [exp(U)], {"data": [x**2 * exp(U)]}),
    (build.power_series, LINE, [x * y], [exp(c**2 * U)], {"data": [exp(c * U)]}),
    (build.summation, VECTORS, [xi * yi], [Total(xi)], {"data": [Product(xi)]}),
    (build.finite_sum, LINE, [n * x * y], [n, 1, 9], {"data": [n, 0, 9]}),
    (build.finite_sum, LINE, [m * x * y], [m, 0, 9], {"data": [m, -1, 9]}),
    (build.finite_sum, LINE, [n * x * y], [n, 2, 9], {"data": [n, 3 * half, 9]}),
    (build.finite_sum, NATURAL, [n * x * y], [n, 1, 9], {"data": [n, 1, x]}),
    (build.shifted_features, ABOVE_ZERO, [Min(x, y)], [1, 1], {"data": [1, 0]}),
    (build.shifted_features, LINE, [x * y], [x, -x], {"data": [y, -x]}),
    (build.shifted_features, LINE, [x * y], [1, -x], {"data": [1, y]}),
    (build.shifted_features, ABOVE_ZERO, [x * y], [1, half], {"space": NATURAL}),
    (build.shifted_features, LINE, [x * y], [1, 2], {"space": BOUNDED}),
    (build.shifted_features, LINE, [x * y], [1, 0], {"premises": [1 / (x * y)]}),
    (build.shifted_features, LINE, [x * y], [1, 0], {"premises": [Series(n * x * y, n, 1, 9)]}),
    (build.shifted_features, spaces.SETS, [INTERSECTION], [1, 0], {"data": [1, half]}),
    (build.shifted_features, spaces.NAMED, [x * y], [1, 0, 0, xi], {"data": [1, 0, xi, xi]}),
    (counting.minimum, FROM_ZERO, [], [x], {"data": [x - tiny]}),
    (counting.minimum, FROM_ZERO, [], [x], {"data": [x + y]}),
    (counting.crossed_minimum, FROM_ZERO, [], [x, x**2], {"space": LINE}),
    (counting.crossed_minimum, FROM_ZERO, [], [x**2, x], {"space": LINE}),
    (counting.crossed_minimum, FROM_ZERO, [], [1, x], {"data": [1, y]}),
    (counting.spline, FROM_ZERO, [], [x, 1], {"space": LINE}),
    (counting.spline, FROM_ZERO, [], [x, 1], {"data": [y, 1]}),
    (counting.spline, FROM_ZERO, [], [x, 1], {"data": [x, 0]}),
    (counting.spline, FROM_ZERO, [], [x, 2], {"data": [x, 3 * half]}),
    (counting.equality, LINE, [], [x**2], {"data": [x * y]}),
    (counting.common_divisor, NATURAL, [], [x], {"space": spaces.COUNTS}),
    (counting.common_divisor, NATURAL, [], [x], {"data": [x + y]}),
    (counting.log_common_divisor, NATURAL, [], [x], {"space": ABOVE_ZERO}),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, tiny, 1], {"data": [SQUARE, t, 0, 1]}),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 1, tiny], {"data": [SQUARE, t, 1, -tiny]}),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 1, 1], {"data": [SQUARE, t, 1 + x**2, 1]}),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 1, 1], {"data": [SQUARE, t, 1, 1 + x**2]}),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 1, 1], {"data": [SQUARE, t, t, 1]}),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 1, 1], {"data": [t * SQUARE, 1, 1, 1]}),
    (integrals.inverse_power, LINE, [BELL], [SQUARE, t, 1, 1], {"premises": [exp(-SQUARE)]}),
    (integrals.mixture, LINE, [BELL], [SQUARE, t, CAUCHY], {"data": [SQUARE, t, 1 / (1 + U**2)]}),
    (integrals.mixture, LINE, [BELL], [SQUARE, t, CAUCHY], {"data": [SQUARE, t, 1 / U]}),
    (integrals.mixture, LINE, [BELL], [SQUARE, t, CAUCHY], {"data": [SQUARE, t, CAUCHY - 0**U]}),
    (integrals.mixture, LINE, [BELL], [SQUARE, t, CAUCHY], {"data": [SQUARE, t, x**2 * CAUCHY]}),
    (integrals.mixture, LINE, [BELL], [SQUARE, t, CAUCHY], {"data": [SQUARE, t, t * CAUCHY]}),
    (integrals.mixture, ABOVE_ZERO, [exp(-t * (x + y))], [x + y, t, 1 / U], {"space": FROM_ZERO}),
    (integrals.mixture, FROM_ZERO, [exp(-t * (x + y))], [x + y, t, CAUCHY], {"space": OPEN}),
    (integrals.factorial_of_sum, spaces.COUNTS, [], [x], {"data": [x - 1]}),
    (integrals.factorial_of_sum, spaces.COUNTS, [], [x], {"data": [x * y]}),
    (integrals.sinc, LINE, [], [x], {"data": [x * y]}),
    (distances.separate_terms, LINE, [], [x], {"data": [x * y]}),
    (distances.minus_kernel, LINE, [x * y], [x, tiny], {"data": [x, 0]}),
    (distances.minus_kernel, LINE, [x * y], [x, 1], {"data": [x, 1 + x**2]}),
    (distances.minus_kernel, LINE, [x * y], [x, 1], {"data": [x * y, 1]}),
    (distances.weighted_sum, LINE, [SQUARE], [0], {"data": [-tiny]}),
    (distances.weighted_sum, LINE, [SQUARE, x + y], [1, c**2], {"data": [1, x**2]}),
    (distances.summed_distances, VECTORS, [xi + yi], [Total(xi)], {"data": [Product(xi)]}),
    (distances.root, LINE, [SQUARE], [1], {"data": [1 + tiny]}),
    (distances.root, LINE, [SQUARE], [tiny], {"data": [0]}),
    (distances.root, LINE, [SQUARE], [1 / (1 + c**2)], {"data": [1 / (1 + x**2)]}),
    (distances.root, FROM_ZERO, [x + y], [half], {"space": LINE}),
    (distances.log_one_plus, LINE, [SQUARE], [], {"premises": [SQUARE - tiny]}),
    (distances.log_one_plus, LINE, [1 - cos(x - y)], [], {"premises": [-cos(x - y)]}),
    (distances.logarithm, ABOVE_ZERO, [x + y], [], {"space": FROM_ZERO}),
    (distances.schoenberg, LINE, [SQUARE], [0], {"data": [-tiny]}),
    (distances.schoenberg, LINE, [SQUARE], [c**2], {"data": [x**2]}),
    (distances.origin, FROM_ZERO, [sqrt(x + y)], [0], {"data": [-tiny]}),
    (distances.origin, LINE, [SQUARE], [c], {"data": [x]}),
    (distances.origin, LINE, [SQUARE], [0], {"premises": [1 / x + 1 / y]}),
    (distances.origin, LINE, [SQUARE], [0], {"premises": [Series(n * SQUARE, n, 1, 9)]}),
    (stationary.polya, spaces.UNIT, [], [1 - U, x], {"space": spaces.on(closed(0, 1 + tiny))}),
    (stationary.polya, LINE, [], [HAT, x], {"data": [HAT ** (1 - tiny), x]}),
    (stationary.polya, LINE, [], [HAT, x], {"data": [Max(0, 1 + U), x]}),
    (stationary.polya, LINE, [], [HAT, x], {"data": [HAT, x**3]}),
    (stationary.polya, LINE, [], [c**2 * exp(-U), x], {"data": [x**2 * exp(-U), x]}),
    (stationary.polya, LINE, [], [c**2 * exp(-U), x], {"data": [V**2 * exp(-U), x]}),
    (stationary.polya, LINE, [], [exp(-U), x], {"data": [exp(-U) - tiny, x]}),
    (stationary.polya, LINE, [], [exp(-U), x], {"data": [exp(-U) - 0**U, x]}),
    (stationary.polya, LINE, [], [exp(-U), x], {"data": [exp(U), x]}),
    (stationary.polya, spaces.on(closed(3, 4)), [], [1 - U, x], {"data": [1 - tiny - U, x]}),
    (stationary.polya, spaces.on(closed(3, 3)), [], [exp(-U), x], {"data": [-tiny - U, x]}),
    (stationary.polya, spaces.on(closed(3, 3)), [], [exp(-U), x], {"data": [1 - U, x]}),
    (stationary.cosine_series, OPEN, [], [1 - U, x], {"data": [1 - tiny - U, x]}),
    (stationary.cosine_series, OPEN, [], [1 - U, x], {"data": [9 - U**2, x]}),
    (stationary.cosine_series, OPEN, [], [1 - U, x], {"data": [exp(-U), x]}),
    (stationary.cosine_series, OPEN, [], [1 - U, x], {"space": LINE}),
    (stationary.cosine_series, OPEN, [], [1 - U, x], {"space": spaces.on(closed(3, 3))}),
    # The Bernoulli polynomial has the mean 0, and is its own mirror image on [0, 1] only.
    (stationary.cosine_series, spaces.UNIT, [], [sp.bernoulli(2, U), x], {"space": OPEN}),
    (stationary.bochner, LINE, [], [(1 + U) * exp(-U), x], {"data": [(1 - tiny + U) * exp(-U), x]}),
    (stationary.bochner, LINE, [], [exp(-U), x], {"data": [-exp(U), x]}),
    (stationary.bochner, LINE, [], [exp(-(U**2)), x], {"data": [exp(-(U**3)), x]}),
    (stationary.bochner, LINE, [], [exp(-U) / a**2, x], {"data": [exp(-U) / c**2, x]}),
]


@pytest.mark.parametrize(
    ("rule", "space", "premises", "data", "change"), EDGES, ids=[edge[0].name for edge in EDGES]
)
def test_a_rule_ends_at_its_edge(rule, space, premises, data, change):
    within = {"space": space, "premises": premises, "data": data}
    assert spaces.conclusion(rule, **within) is not None
    assert spaces.conclusion(rule, **within | change) is None
