"""The steps that are proposed for sums, products, powers and series of kernels."""

import pytest

from kerncourse.validity.formulas.proof.tactics.construction import (
    covariance,
    denominator,
    exponential,
    geometric_sum,
    known_kernel,
    one_summation,
    over_coordinates,
    plain_sum,
    power,
    product,
    regrouped_sum,
    series,
)


@pytest.mark.parametrize(
    ("tactic", "goal", "step"),
    [
        (known_kernel, "c^2", "constant: c²"),
        (known_kernel, "x y", "linear: "),
        (known_kernel, "x^T y | ℝᵈ", "linear: "),
        (known_kernel, "k1(x, y)", "assumed: k₁"),
        (known_kernel, "phi(x)^T phi(y) | ℝᵈ", "any_features: <phi>"),
        (known_kernel, "k1(y^2, x^2)", "assumed_after_map: k₁; x²"),
        (known_kernel, "y^T A x | ℝᵈ | A psd", "semidefinite_form: A; x_i"),
        (power, "(x y + 1)^p | ℝ | p in N", "power: x y + 1"),
        (power, "(-1 - k1(x, y))^2", "power: k₁(x, y) + 1"),
        (exponential, "exp(x y + 1)", "exponential: x y + 1"),
        (exponential, "exp(x y - 1)", "scale: exp(x y)"),
        (exponential, "exp(x y + x + y)", "weigh: exp(x y)"),
        (exponential, "exp(-(x - y)^2)", "weigh: exp(2 x y)"),
        (exponential, "exp(x y - abs(x - y))", "multiply: exp(x y); exp(−|x − y|)"),
        (product, "3 x y exp(x y)", "scale: x y exp(x y)"),
        (product, "-3/(x y - 1) | ℝ | 0 < x < 1", "scale: 1/(1 − x y)"),
        (product, "c log(1 - x y) | ℝ | 0 < x < 1, c < 0", "scale: −log(1 − x y)"),
        (product, "x y exp(x y)", "weigh: exp(x y)"),
        (product, "(x - 1) (1 - y) log(1 - x y) | ℝ | 0 < x < 1", "weigh: −log(1 − x y)"),
        (product, "4 x y", "scale: x y"),
        (product, "2 (c - 1) (x y + 1) | ℝ | c >= 1", "scale: x y + 1"),
        (product, "exp(x + y) cos(x - y)", "weigh: cos(x − y)"),
        (product, "cos(x - y) exp(x y)", "multiply: cos(x − y); exp(x y)"),
        (product, "cos(x - y) exp(x y)/2^(x y)", "multiply: 2^(−x y) exp(x y); cos(x − y)"),
        (
            product,
            "[x > 0] [y > 0] min(x, y) exp(x y)",
            "multiply: [x > 0] [y > 0] min(x, y); exp(x y)",
        ),
        (geometric_sum, "(1 - (x y)^p)/(1 - x y) | ℝ | 0 < x < 1, p in N", "geometric_sum: x y"),
        (denominator, "1/(x + y + x y) | ℝ | x > 0", "weigh: 1/(1/x + 1/y + 1)"),
        (denominator, "(x + y + 3 x y)^-2 | ℝ | x > 0", "weigh: 1/(1/x + 1/y + 3)²"),
        (denominator, "1/(exp(x - y) + exp(y - x))", "weigh: 1/(exp(−2 x) + exp(−2 y))"),
        (plain_sum, "x y + exp(x y)", "add: exp(x y); x y"),
        (plain_sum, "x y + 1", "add: 1; x y"),
        (plain_sum, "x y + c + 1 | ℝ | c > -1", "add: c + 1; x y"),
        (plain_sum, "x y + x^2 y^2 + 1", "features: 1; x; x²"),
        (regrouped_sum, "x y + x + y + 1 + exp(x y)", "add: exp(x y); x y + x + y + 1"),
        (regrouped_sum, "exp(x y) - 1 + cos(x - y)", "add: cos(x − y); exp(x y) − 1"),
        (
            regrouped_sum,
            "x + y - abs(x - y) + exp(x y) | ℝ | x > 0",
            "add: exp(x y); x + y − |x − y|",
        ),
        (
            regrouped_sum,
            "exp(x y) + cosh(x y) - 2 + sinh(x y)",
            "add: exp(x y) + cosh(x y) − 2; sinh(x y)",
        ),
        (regrouped_sum, "exp(x y) - x y + x^2 y^2", "add: exp(x y) − x y; x² y²"),
        (over_coordinates, "x^T y | ℝᵈ", "summation: x_i y_i"),
        (over_coordinates, "P(A ∩ B) | sets", "summation: [i ∈ A] [i ∈ B]"),
        (over_coordinates, r"\prod_i (1 + x_i y_i) | ℝᵈ", "coordinate_product: x_i y_i + 1"),
        (over_coordinates, r"\sum_{n=2}^m (x y)^n | ℝ | m in N", "finite_sum: (x y)^n"),
        (covariance, "P(A ∩ B) - P(A) P(B) | sets", "summation: ([i ∈ A] − P(A)) ([i ∈ B] − P(B))"),
        (
            covariance,
            r"d x^T y - (\sum_i x_i)(\sum_i y_i) | ℝᵈ",
            "scale: Σ_i (x_i − (Σ_i x_i)/d) (y_i − (Σ_i y_i)/d)",
        ),
        (
            one_summation,
            "1 - P(A ∪ B) | sets",
            "summation: [i ∈ A] [i ∈ B] − [i ∈ A] − [i ∈ B] + 1",
        ),
        (
            one_summation,
            r"d - \sum_i abs(x_i - y_i) | ℝᵈ | 0 < x < 1",
            "summation: 1 − |x_i − y_i|",
        ),
        (
            one_summation,
            r"\sum_i min(x_i, y_i) - x^T y | ℝᵈ | 0 < x < 1",
            "summation: min(x_i, y_i) − x_i y_i",
        ),
        (
            one_summation,
            r"2 d - 2 \sum_i abs(x_i - y_i) | ℝᵈ | 0 < x < 1",
            "summation: 2 − 2 |x_i − y_i|",
        ),
        (series, "cosh(x y) - 1", "power_series: x y"),
        (series, "1/(1 - a x y) | ℝ | 0 < x < 1, 0 < a < 1", "power_series: x y"),
        (series, "-log(1 - min(x, y) + x y) | ℝ | 0 < x < 1/2", "power_series: min(x, y) − x y"),
        (series, "(9 - x y - x^2 y^2)^-2 | ℝ | 0 < x < 1", "power_series: x² y² + x y"),
    ],
)
def test_a_tactic_proposes_the_step_to_its_goal(first_step, tactic, goal, step):
    assert first_step(tactic, goal) == step


def test_a_common_factor_is_also_taken_out_of_one_summation(right_steps):
    goal = r"2 d - 2 \sum_i abs(x_i - y_i) | ℝᵈ | 0 < x < 1"
    assert "scale: Σ_i (1 − |x_i − y_i|)" in right_steps(one_summation, goal)
