"""Steps that might end a proof of a formula. They may be wrong: nothing here is trusted.

A tactic looks at one way of writing the formula, and yields proposals. The search tries the tactics
in the order of these lists, which is that of the book, so that a proof uses the lightest tools.
"""

from ..steps import Kind
from . import construction, counting, distances, features, integrals, stationary
from .proposals import Tactic

# Each group is tried on several ways of writing the formula, before the next group is tried at all.
TACTICS: dict[Kind, list[list[Tactic]]] = {
    Kind.KERNEL: [
        [
            construction.known_kernel,
            features.one_feature,
            counting.spline,
            construction.power,
            construction.exponential,
            construction.product,
            construction.geometric_sum,
            construction.plain_sum,
            construction.over_coordinates,
            counting.indicator,
            counting.minimum,
            counting.divisors,
            features.few_features,
            construction.series,
            construction.regrouped_sum,
        ],
        [counting.ordered_factors, features.many_features],
        [construction.covariance, construction.one_summation],
        [
            integrals.known_integral,
            integrals.of_exponentials,
            stationary.convex_profile,
            distances.schoenberg,
            counting.mapped,
        ],
        [
            distances.origin,
            features.shifted,
            stationary.exponential_profile,
            construction.denominator,
        ],
    ],
    Kind.CND: [
        [distances.separate_terms, distances.minus_kernel, distances.concave, distances.sums],
        [distances.guessed_terms],
    ],
}
