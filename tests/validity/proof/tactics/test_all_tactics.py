"""What holds of every tactic in `TACTICS`."""

import itertools

import pytest

from kerncourse.validity.formulas.proof.guide import Guide
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.tactics import TACTICS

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
