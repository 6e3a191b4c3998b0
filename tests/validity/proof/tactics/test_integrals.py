"""The steps that are proposed for integrals of kernels."""

import pytest

from kerncourse.validity.formulas.proof.tactics.integrals import known_integral, of_exponentials


@pytest.mark.parametrize(
    ("tactic", "goal", "step"),
    [
        (known_integral, "(x + y + 2)! | ℕ₀", "factorial_of_sum: x + 1"),
        (known_integral, "sin(2 (x - y))/(2 (x - y)) if x != y else 1", "sinc: 2 x"),
        (of_exponentials, "1/(x + y) | ℝ | x > 0", "inverse_power: exp(−t (x + y))"),
        (of_exponentials, "(2 + (x - y)^2)^-a | ℝ | a > 0", "inverse_power: exp(−t (x − y)²)"),
        (of_exponentials, "log(1 + 1/(x + y)) | ℝ | x > 0", "mixture: exp(−t (x + y))"),
        (of_exponentials, "(1 + abs(x - y)) exp(-abs(x - y))", "mixture: exp(−t (x − y)²)"),
        (of_exponentials, "1/cosh(norm(x - y)) | ℝᵈ", "mixture: exp(−t ‖x − y‖²)"),
    ],
)
def test_a_tactic_proposes_the_step_to_its_goal(first_step, tactic, goal, step):
    assert first_step(tactic, goal) == step
