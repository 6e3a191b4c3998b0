"""The steps that are proposed for functions of the distance on the line."""

import pytest

from kerncourse.validity.formulas.proof.tactics.stationary import (
    convex_profile,
    exponential_profile,
)


@pytest.mark.parametrize(
    ("tactic", "goal", "step"),
    [
        (convex_profile, "max(0, 1 - abs(x - y))^2", "polya: max(0, 1 − u)²; x"),
        (convex_profile, "1 - min(1, abs(x - y))", "polya: max(0, 1 − u); x"),
        (convex_profile, "1/(1 + abs(x_2 - y_2)) | ℝᵈ", "polya: 1/(u + 1); x₂"),
        (convex_profile, "1 + min(x, y) - max(x, y) | ℝ | 0 < x < 1", "polya: 1 − u; x"),
        (convex_profile, "1 - abs(x - y) | ℝ | -1 < x < 1", "cosine_series: 1 − u; x"),
        (
            convex_profile,
            "1/6 - abs(x - y) + (x - y)^2 | ℝ | 0 < x < 1",
            "cosine_series: u² − u + 1/6; x",
        ),
        (exponential_profile, "(1 + abs(x - y)) exp(-abs(x - y))", "bochner: (u + 1) exp(−u); x"),
        (
            exponential_profile,
            "(1 - (x - y)^2) exp(-(x - y)^2/2)",
            "bochner: (1 − u²) exp(−u²/2); x",
        ),
        (exponential_profile, "exp(-exp(abs(x - y)))", "polya: exp(−exp(u)); x"),
    ],
)
def test_a_tactic_proposes_the_step_to_its_goal(first_step, tactic, goal, step):
    assert first_step(tactic, goal) == step
