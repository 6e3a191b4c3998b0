"""Each rewriting gives its own form of the same function."""

import pytest

from kerncourse.validity.formulas.proof import prove
from kerncourse.validity.formulas.proof.notation import Notation
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.tactics import rewritings


@pytest.mark.parametrize(
    ("rewriting", "case", "form"),
    [
        (rewritings.as_written, "abs(x) | ℝ | x > 0", "|x|"),
        (rewritings.half_angles, "abs(x) | ℝ | x > 0", "x"),
        (rewritings.half_angles, "sin(3 x)^2 + sin(y)", "sin(y) + 1/2 − cos(6 x)/2"),
        (rewritings.one_exponential, "exp(x y) exp(-x)", "exp(x y − x)"),
        (rewritings.open_sums, "norm(x - y)^4 | ℝᵈ", "(‖x‖² + ‖y‖² − 2 ⟨x, y⟩)²"),
        (rewritings.multiplied_out, "exp(x) (exp(y) + (x - y)^2)", "exp(x) (x − y)² + exp(x + y)"),
        (rewritings.factored, "x cos(x - y) + y cos(x - y)", "(x + y) cos(x − y)"),
        (rewritings.by_moduli, "2 max(x, y)", "|x − y| + x + y"),
        (rewritings.by_minima, "max(x, y)", "x + y − min(x, y)"),
        (rewritings.by_minima, "max(x, y, 1)", "max(1, x, y)"),
        (rewritings.trigonometric, "cos(x) cos(y) + sin(x) sin(y)", "cos(x − y)"),
        (rewritings.by_exponentials, "cosh(x y) - sinh(x y)", "exp(−x y)"),
    ],
)
def test_a_rewriting_gives_its_form(pose, rewriting, case, form):
    setting = next(settings(pose(case)))
    found = rewritings.rewritten(setting.formula, setting.space, rewriting)
    assert Notation(setting, {}, tex=False).show(found) == form


@pytest.mark.parametrize(
    "case", ["exp(-x^T y) exp(-norm(x - y)^2) | ℝᵈ", "1/(1 - tanh(x y))", "sin(x y)^2 + cos(x y)^2"]
)
def test_a_kernel_in_disguise_is_proved(pose, case):
    assert prove(pose(case))
