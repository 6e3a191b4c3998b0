"""The steps that are proposed for CND functions, and for the kernels that they give."""

import pytest

from kerncourse.validity.formulas.proof.tactics.distances import (
    concave,
    guessed_terms,
    minus_kernel,
    origin,
    schoenberg,
    separate_terms,
    sums,
)


@pytest.mark.parametrize(
    ("tactic", "goal", "step"),
    [
        (schoenberg, "exp(-3 abs(x - y))", "schoenberg: |x − y|"),
        (schoenberg, "exp(3 cos(x - y))", "schoenberg: −cos(x − y)"),
        (origin, "abs(x) + abs(y) - abs(x - y)", "origin: |x − y|"),
        (origin, "norm(x) + norm(y) - norm(x - y) | ℝᵈ", "origin: ‖x − y‖"),
        (origin, "x_1 y_1 + x_2 y_2 | ℝ²", "origin: −x₁ y₁ − x₂ y₂"),
        (origin, "sqrt(x) + sqrt(y) - sqrt(x + y) | ℝ | x > 1", "origin: √(x + y)"),
        (origin, "log(x + 1) + log(y + 1) - log(x + y) - log(2) | ℝ | x > 1", "origin: log(x + y)"),
        (origin, "abs(x) + abs(y) - abs(x - y) + 1", "add: 1; |x| + |y| − |x − y|"),
        (separate_terms, "x^2 + y^2 + 1", "separate_terms: x² + 1/2"),
        (minus_kernel, "1 - 3 cos(x - y)", "minus_kernel: cos(x − y)"),
        (minus_kernel, "(x - y)^2", "minus_kernel: x y"),
        (minus_kernel, "2 log(1 - x y) | ℝ | 0 < x < 1", "minus_kernel: −log(1 − x y)"),
        (concave, "abs(x - y)", "root: (x − y)²"),
        (concave, "abs(x - y)^(3/2)", "root: (x − y)²"),
        (concave, "(x + y)^(1/3) | ℝ | x > 0", "root: x + y"),
        (concave, "log(1 + (x - y)^2)", "log_one_plus: (x − y)²"),
        (concave, "log(x + y) | ℝ | x > 0", "logarithm: x + y"),
        (sums, r"\sum_i abs(x_i - y_i) | ℝᵈ", "summed_distances: |x_i − y_i|"),
        (sums, "3 abs(x - y)", "weighted_sum: |x − y|"),
        (sums, "-3 cos(x - y)", "weighted_sum: −cos(x − y)"),
        (sums, "abs(x - y) + x + y", "weighted_sum: x + y; |x − y|"),
        (sums, "2 abs(x - y) + (x - y)^2", "weighted_sum: (x − y)²; |x − y|"),
        (guessed_terms, "(x - y)^2/(x + y) | ℝ | x > 0", "minus_kernel: x y/(x + y)"),
        (guessed_terms, "min(1, abs(x - y))", "minus_kernel: 1 − min(1, |x − y|)"),
        (guessed_terms, "min(3, abs(x - y))", "minus_kernel: 3 − min(3, |x − y|)"),
    ],
)
def test_a_tactic_proposes_the_step_to_its_goal(first_step, tactic, goal, step):
    assert first_step(tactic, goal) == step
