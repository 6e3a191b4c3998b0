"""Tactics on formulas that are not theirs. A needless proposal uses up the search's claims."""

import itertools

import pytest

from kerncourse.validity.formulas.proof.guide import Guide
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.tactics import (
    TACTICS,
    construction,
    counting,
    distances,
    features,
    integrals,
    stationary,
)

EVERY = list(itertools.chain(*(group for groups in TACTICS.values() for group in groups)))


@pytest.mark.parametrize(
    "case",
    [
        "2",
        "x y + x",
        "(x y + 1)^3",
        "2^(x y)",
        "x exp(x - y)",
        "1/(1 + (x - y)^2)",
        "min(x, y, 1)",
        "abs(x) abs(y)",
        "log(1 + x^2 y^2)",
        "[x = y]",
        "gcd(x y, 2) | ℕ",
        "k1(x, 0) + k1(1, y)",
        "max(x_1, y_2) | ℝ²",
        "norm(x - y) | ℝᵈ",
        "x^T y + x_1 | ℝᵈ",
        "size(A ∪ B) - P(A) | sets",
    ],
)
def test_a_tactic_copes_with_a_formula_of_any_shape(pose, case):
    """The search would swallow an error, and with it the tactic's later proposals."""
    setting = next(settings(pose(case)))
    guide = Guide(setting)
    for tactic in EVERY:
        for proposal in tactic(setting.formula, setting.space, guide):
            assert setting.formula not in proposal.on or proposal.rule.needs != proposal.rule.gives


@pytest.mark.parametrize(
    ("tactic", "cases"),
    [
        (construction.known_kernel, "exp(x y)"),
        (construction.power, "x y; sqrt(x^2 + y^2); 2^(x y) | ℕ"),
        (construction.exponential, "cosh(x y)"),
        (construction.product, "x y + 1; x y"),
        (construction.geometric_sum, "x y; (1 - (x y + 1)^3)/(1 - x y)"),
        (construction.denominator, "x y; (x + y + x y)^2 | ℝ | x > 0; 1/(x + y); 1/(1 + x y)"),
        (construction.denominator, "1/(2 + cos(x - y))"),
        (construction.plain_sum, "x y"),
        (construction.regrouped_sum, "x y; x + y"),
        (construction.over_coordinates, "exp(x^T y) | ℝᵈ"),
        (construction.covariance, "x^T y | ℝᵈ; x^T x + 1 | ℝᵈ; exp(x^T y) + 1 | ℝᵈ"),
        (construction.covariance, "norm(x - y)^2 + 1 | ℝᵈ"),
        (construction.one_summation, "x^T y | ℝᵈ; x y + 1; exp(x^T y) + 1 | ℝᵈ"),
        (construction.series, "x y + 1; 1/(x y + x^2 y^2 + x); (2 + x + y^2)^(x y) | ℕ"),
        (counting.indicator, "[x > y]"),
        (counting.minimum, "x y"),
        (counting.ordered_factors, "x y; min(x, y); abs(x - y) + 1; min(x, 1); min(x_1, y_2) | ℝᵈ"),
        (counting.spline, "x^3 y^3; min(x, y); min(x, y)^4; exp(min(x, y)); min(x_1, y_2) | ℝᵈ"),
        (counting.divisors, "x y | ℕ"),
        (counting.mapped, "exp(x^2 y^2); abs(2 x - 2 y); min(x^2, y^2) + x y; max(0, x y)"),
        (distances.schoenberg, "x y"),
        (distances.origin, "x y; x + y; 1 - log(x - y)"),
        (distances.separate_terms, "x + y + x y"),
        (distances.minus_kernel, "x + y"),
        (distances.concave, "x y; exp(x y)"),
        (distances.sums, "x + y; abs(x - y)"),
        (features.one_feature, "x y + 1; 2 x y; x y exp(x y)"),
        (features.few_features, "(x y + 1)^6"),
        (features.shifted, "x y; 1 + 1/(x + y); 1 + size(A ∩ B) | sets"),
        (integrals.known_integral, "x y"),
        (integrals.of_exponentials, "x y; exp(-abs(x - y))"),
        (stationary.convex_profile, "x y; exp(-abs(x - y)); abs(x_1 - y_2) | ℝᵈ"),
        (stationary.exponential_profile, "abs(x - y); exp(x^T y) | ℝᵈ"),
    ],
)
def test_a_tactic_proposes_nothing_for_another_shape(pose, tactic, cases):
    for case in cases.split("; "):
        setting = next(settings(pose(case)))
        assert list(tactic(setting.formula, setting.space, Guide(setting))) == [], case
