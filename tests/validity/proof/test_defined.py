"""A formula is said to have a value everywhere, or to be continuous, only if it does or is."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.signs import continuous, defined, of_x

# A formula, where it has a value everywhere, and a slightly wider place where it has not.
EDGES = [
    ("log(x)", "ℝ | x > 0", "ℝ | x >= 0"),
    ("sqrt(x)", "ℝ | x >= 0", "ℝ | x > -0.001"),
    ("1/x", "ℝ | x < 0", "ℝ | x <= 0"),
    ("1/x", "ℝ | x != 0", "ℝ"),
    ("1/sqrt(x)", "ℝ | x > 0", "ℝ | x >= 0"),
    ("exp(1/x) + 1", "ℝ | x > 0", "ℝ | x >= 0"),
    ("tan(x)", "ℝ | -1.57 < x < 1.57", "ℝ | 0 < x < 1.58"),
    ("arcsin(x)", "ℝ | -1 <= x <= 1", "ℝ | -1 <= x < 1.001"),
    ("arccos(x)", "ℝ | -1 <= x <= 1", "ℝ | -1.001 < x <= 1"),
    ("x^p", "ℝ | p in N_0", "ℝ | p in Z"),
    ("x^p", "ℝ | p in N", "ℝ | p > 1"),
    ("x^p", "ℝ | x < 0, p in Z", "ℝ | x < 0"),
    ("x^p", "ℝ | x >= 0, p >= 0", "ℝ | x >= 0, p > -0.001"),
    ("(-2)^x", "ℤ", "ℝ"),
    ("gcd(x, c)", "ℤ | c in Z", "ℤ"),
    ("lcm(x, c)", "ℤ | c in Z", "ℝ | c in Z"),
    ("x!", "ℕ₀", "ℤ"),
    ("x!", "ℕ₀", "ℝ | x > 0"),
    ("binomial(x, n)", "ℕ₀ | n in N_0", "ℕ₀ | n in Z"),
    ("x mod y", "ℕ", "ℕ₀"),
    ("1/norm(x)", "ℝᵈ | x != 0", "ℝᵈ"),
    (r"\sum_i log(x_i)", "ℝᵈ | x > 0", "ℝᵈ | x_1 > 0"),
    ("1/size(A ∪ B)", "sets | size(A) > 0", "sets"),
]


@pytest.mark.parametrize(("text", "within", "beyond"), EDGES)
def test_a_value_everywhere_up_to_the_edge_and_not_beyond(state, text, within, beyond):
    inner = state(f"{text} | {within}")
    assert defined(inner.formula, inner.space)
    assert inner.doubtful is None
    outer = state(f"{text} | {beyond}")
    assert not defined(outer.formula, outer.space)
    assert outer.doubtful is not None


def test_only_real_numbers_and_known_functions_have_a_value(state):
    setting = state("pi + e + abs(x) + floor(y)/3 + k1(x, y)")
    assert defined(setting.formula, setting.space)
    (x,) = setting.space.x
    for e in (sp.I, sp.oo, sp.zoo, sp.nan, sp.Float(0.5), sp.tan(x), sp.gamma(x)):
        assert not defined(e + x, setting.space)


def test_functions_of_the_first_point(state):
    space = state("x y").space
    x, y = space.variables
    assert of_x(space, x**2, sp.S.One)
    assert not of_x(space, x, x + y)
    assert not of_x(space, x, 1 / x)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("x^2 + exp(x) sin(y)", True),
        ("sqrt(x) | ℝ | x >= 0", True),
        ("x floor(c) + abs(c)", True),
        ("x^p | ℝ | x >= 0, p >= 0", True),
        ("c^x | ℝ | x >= 0, c > 0", True),
        ("c^x | ℝ | x >= 0, c >= 0", False),
        ("1/x", False),
        ("1 + abs(x)", False),
        ("floor(x)", False),
        ("f(x)", False),
        ("x | ℕ", False),
    ],
)
def test_continuous_and_built_without_corners(state, case, expected):
    setting = state(case)
    assert continuous(setting.formula, setting.space) == expected
