"""What the prover says of one expression, against numbers."""

import itertools

import pytest
import sympy as sp

from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.intervals import middle
from kerncourse.validity.formulas.proof import samples
from kerncourse.validity.formulas.proof.identities import same, tidy
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.signs import nonnegative, positive, values
from kerncourse.validity.formulas.proof.trees import as_tree

EXPRESSIONS = """
    x y - x; cos(x y); sin(x + 1); min(x, 1 - y); max(x, 2 y); 2^(-x y); x^3; cosh(x);
    1/(x - 9/4); (x - 9/4)^-2; (x - 9/4)^-3; abs(x) - 2 abs(y); floor(x); arctan(x);
    [x y > 0]; [min(x, y) > 1/2]; [max(x, y) < 1/2]; [x >= y]; [x^2 <= 0]; sign(x y);
    sqrt(x^2 y^4); log((1 + x^2)/(2 + y^2)); cos(pi abs(x - y)); (1 - x) [x <= 1];
    max(1/2, min(x, y)); [x > 1/2]^(y^2); [1 - x > 0]; [-x^2 - 1 > y]
"""


@pytest.mark.parametrize("domain", ["ℝ", "ℕ₀", "ℝ | 0 < x <= 1", "ℝ | -1 <= x < 0"])
def test_ranges_and_tidied_forms_fit_every_value(pose, domain):
    for text in map(str.strip, EXPRESSIONS.split(";")):
        problem = pose(f"{text} | {domain}")
        setting = next(settings(problem))
        bounds = values(setting.formula, setting.space)
        tidied = as_tree(tidy(setting.formula, setting.space, factor=True), setting)
        choice = next(samples.choices(problem))
        for a, b in itertools.product(samples.special_points(problem, choice, 5), repeat=2):
            if a[0] == 9 / 4:
                continue
            typed = float(middle(value(problem.tree, problem, choice, a, b)))
            assert float(bounds.low) - 1e-12 <= typed <= float(bounds.high) + 1e-12, text
            assert float(middle(value(tidied, problem, choice, a, b))) == pytest.approx(typed), text


@pytest.mark.parametrize(
    ("case", "sign"),
    [
        ("x^2 - 2 x y + y^2", "≥"),
        ("x^2 - 3 x y + y^2", "?"),
        ("x^2 - x y + y^2 + 1", ">"),
        ("x - x^2 | ℝ | 0 <= x <= 1", "≥"),
        ("x - x^2 | ℝ | 0 < x < 1", ">"),
        ("1 - x^T y | ℝᵈ | norm(x) < 1", ">"),
        ("1 - x^T y | ℝᵈ | norm(x) <= 1", "≥"),
        ("1 - x^T y | ℝᵈ | norm(x) > 1", "?"),
        ("r^2 - x^T y | ℝᵈ | norm(x) <= r", "≥"),
        ("x^T x - 4 | ℝᵈ | norm(x) > 2", ">"),
        ("x^T x - 4 | ℝᵈ | norm(x) > -2", "?"),
        ("2 - x | ℝ | abs(x) < 2", ">"),
        ("x^2 | ℝ | x != 0", ">"),
        ("x | ℝ | x != 0", "?"),
        ("n - 1 | ℝ | n in Z, n > 0", "≥"),
        ("2 - n | ℝ | n in Z, n < 2.5", "≥"),
        ("n - 1 | ℝ | n > 0", "?"),
        ("a - b | ℝ | a >= b", "≥"),
        ("a - 2 b | ℝ | a >= b", "?"),
        ("1 + q^2 - 2 q cos(x) | ℝ | 0 < q <= 1", "≥"),
        ("1 + x/sqrt(1 + x^2)", ">"),
        ("1 + 2 x/sqrt(1 + x^2)", "?"),
        ("x^T A x | ℝᵈ | A psd", "≥"),
        ("x^T A y | ℝᵈ | A psd", "?"),
        ("k1(x, x) + k1(y, y) - 2 k1(x, y)", "≥"),
        ("k1(x, x) + k1(y, y) - 3 k1(x, y)", "?"),
        ("size(A ∪ B) | sets | size(A) > 0", ">"),
        ("size(A ∩ B) | sets | size(A) > 0", "≥"),
        ("1 - P(A) | sets", "≥"),
        ("1 - size(A) | sets", "?"),
        (r"\prod_i x_i | ℝᵈ | x >= 0", "≥"),
        (r"\prod_i x_i | ℝᵈ | x < 0", "?"),
    ],
)
def test_signs_are_exact(pose, case, sign):
    setting = next(settings(pose(case)))
    found = positive(setting.formula, setting.space), nonnegative(setting.formula, setting.space)
    assert found == {">": (True, True), "≥": (False, True), "?": (False, False)}[sign]


@pytest.mark.parametrize(
    ("difference", "expected"),
    [
        ("min(x, y)^2 - min(x^2, y^2) | ℝ | x >= 0", True),
        ("min(x, y)^2 - min(x^2, y^2)", False),
        ("min(x, y) - x", False),
        ("max(x, y) - y", False),
        ("min(-1/x, -1/y) + 1/min(x, y) | ℝ | x != 0", False),
        ("sqrt(x^2) - x", False),
        ("log(x^2) - 2 log(abs(x)) | ℝ | x > 0", True),
        ("norm(x - y)^2 - 2 + 2 x^T y | ℝᵈ | norm(x) = 1", True),
        ("norm(x - y)^2 - 2 + 2 x^T y | ℝᵈ | norm(x) <= 1", False),
        ("[(x + y) mod 3 = 0] - [(x - y) mod 3 = 0] | ℕ", False),
        ("[(x + y) mod 2 = 0] - [(x - y) mod 2 = 0]", False),
    ],
)
def test_identities_are_exact(pose, difference, expected):
    setting = next(settings(pose(difference)))
    assert same(setting.formula, sp.S.Zero, setting.space) == expected
