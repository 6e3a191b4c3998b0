"""The steps that are proposed for minima, indicators, divisors and maps to the line."""

import pytest

from kerncourse.validity.formulas.proof.tactics.counting import (
    divisors,
    indicator,
    mapped,
    minimum,
    ordered_factors,
    spline,
)


@pytest.mark.parametrize(
    ("tactic", "goal", "step"),
    [
        (indicator, "[x = y]", "equality: x"),
        (indicator, "[y^2 = x^2]", "equality: x²"),
        (indicator, "[x^2 + x = y^2 + y]", "equality: x² + x"),
        (indicator, "[x^3 + x^5 = y^3 + y^5]", "equality: x⁵ + x³"),
        (indicator, "[x = y] | ℝᵈ", "equality: x"),
        (indicator, "[y = x] | ℝᵈ", "equality: x"),
        (indicator, "[A = B] | sets", "equality: A"),
        (indicator, "[(x_1 - y_1)^2 + (x_2 - y_2)^2 = 0] | ℝᵈ", "equality: (x₁, x₂)"),
        (minimum, "min(x, y) | ℝ | x > 0", "minimum: x"),
        (minimum, "1/max(x, y) | ℝ | x > 0", "minimum: 1/x"),
        (minimum, "min(2 x/y, 2 y/x) | ℝ | x > 0", "crossed_minimum: 2/x; x"),
        (ordered_factors, "exp(-abs(x - y))", "weigh: min(exp(2 x), exp(2 y))"),
        (ordered_factors, "min(x, y) - x y | ℝ | 0 < x < 1", "weigh: min(x/(1 − x), y/(1 − y))"),
        (ordered_factors, "min(x, y) - x y | ℝ | 0 <= x <= 1", "crossed_minimum: x; 1 − x"),
        (spline, "min(x, y)^2 (3 max(x, y) - min(x, y))/6 | ℝ | x >= 0", "spline: x; 1"),
        (
            spline,
            "min(x, y)^3 (10 max(x, y)^2 - 5 x y + min(x, y)^2)/30 | ℝ | x >= 0",
            "spline: x; 2",
        ),
        (divisors, "gcd(y + 1, x + 1) | ℕ₀", "common_divisor: x + 1"),
        (divisors, "log(gcd(x, y)) | ℕ", "log_common_divisor: x"),
        (divisors, "gcd(x, y) - 1 | ℕ", "power_series: log(gcd(x, y))"),
        (mapped, "exp(-abs(f(x) - f(y)))", "mapping: exp(−|r − s|)"),
        (mapped, "exp(-abs(x^3 - y^3))", "mapping: exp(−|r − s|)"),
        (mapped, "min(P(A), P(B)) - P(A) P(B) | sets", "mapping: min(r, s) − r s"),
        (mapped, "min(x^2 + x, y^2 + y) | ℝ | x > 0", "mapping: min(r, s)"),
        (mapped, "gcd(x^2 + 1, y^2 + 1)^2 | ℕ", "mapping: gcd(r, s)²"),
        (mapped, "exp(-abs(y^2 + y - x^2 - x))", "mapping: exp(−|r − s|)"),
        (mapped, "min(-1/x, -1/y) | ℝ | x < 0", "mapping: min(−r, −s)"),
    ],
)
def test_a_tactic_proposes_the_step_to_its_goal(first_step, tactic, goal, step):
    assert first_step(tactic, goal) == step


def test_a_spline_is_parted_from_a_factor_and_from_a_rest(first_step):
    six_splines = "min(x, y)^2 (3 max(x, y) - min(x, y))"
    assert first_step(spline, f"{six_splines} | ℝ | x >= 0").startswith("scale: ")
    assert first_step(spline, f"{six_splines} + 1 | ℝ | x >= 0").startswith("add: 1; ")
