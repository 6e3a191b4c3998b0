"""A conclusion that differs from the typed formula in one small place is noticed."""

import pytest

from kerncourse.validity.formulas.proof.comparison import MismatchWarning, matches

# What is added to the typed formula 0, and is missing from the conclusion.
DIFFERENCES = {
    "everywhere, but tiny": ["10^-80", "exp(x) 10^-80"],
    "at an end": [
        "[x = y] [x^2 = 49] | ℝ | 7 <= x < 9",
        "[y^2 = 81] | ℝ | 7 < x <= 9",
        "floor(1/x) | ℕ",
        "[x^T x = 81] | ℝᵈ | norm(x) <= 9",
        "0^size(A ∪ B) | sets",
    ],
    "at a number of the text": [
        "[x = 70] [y = 70]",
        "[x = -70]",
        "[y = 1/70]",
        "0^abs(x)",
        "[70 < x < 70.001]",
        "[x > 1000]",
        "[x > 1000] | ℕ",
        "[size(A) = 37] | sets",
        "[x = c]",
    ],
    "on the diagonal, or off it": [
        "[x = y] [x != floor(x)]",
        "[x = y] [x_1 != x_2] | ℝ²",
        "[x < y]",
        "[x > y]",
        "[x_1 < y_1] [x_2 > y_2] | ℝ²",
        "size(A ∖ B) size(B ∖ A) size(A ∩ B) | sets",
    ],
    "for one sign": [
        "abs(x) - x",
        "abs(x y) - x y",
        "abs(x) - x | ℤ",
        "abs(c) - c",
        "x y (abs(a b) - a b)",
        "x y [a < 0] [b < 0]",
        "abs(n) - n | ℝ | n in Z",
        "abs(w_1) - w_1 | ℝᵈ | w in R^d",
    ],
    "in one dimension": [f"[d = {d}] | ℝᵈ" for d in (1, 2, 3, 4, 12)],
    "at a parameter's bound": [
        "0^c | ℝ | c >= 0",
        "floor(p/2) | ℝ | 0 < p <= 2",
        "[a = 0] [x = y] | ℝ | a >= 0, b >= 0, c >= 0",
        "[c = 0] [x = 0] | ℝ | a >= 0, b >= 0, c >= 0, x >= 0",
        "[c = 0] [x^2 = 81] | ℝ | c >= 0, 7 <= x <= 9",
        "[c = 0] [x_1 != x_2] [x != y] | ℝ² | c >= 0",
        "[a = b] | ℝ | a >= b",
        "floor(1/n) | ℝ | n in N",
        "[x^T A x = 0] [x != 0] | ℝᵈ | A psd",
    ],
    "in what is left open": [
        "x^T A y - y^T A x | ℝᵈ | A matrix",
        "k1(x, y) - k1(x - y, 0)",
        "P(A) - P(B) | sets",
    ],
}


@pytest.mark.parametrize("case", [case for cases in DIFFERENCES.values() for case in cases])
def test_a_planted_difference_is_noticed(state, case):
    setting = state(case)
    with pytest.warns(MismatchWarning):
        assert not matches(0 * setting.formula, setting)


@pytest.mark.parametrize(
    "case",
    [
        "exp(x) exp(y)",
        "(x y)^p | ℝ | x >= 0, p >= 0",
        "1/(1 - x^T y) | ℝ² | norm(x) < 1",
        "size(A ∩ B) | sets",
        "exp(x y) | ℝ | x <= 10^9",  # at that end there is no telling, and that is no difference
    ],
)
def test_the_same_function_matches(state, case):
    setting = state(case)
    assert matches(setting.formula, setting)


@pytest.mark.parametrize("case", ["x/x", "c/c | ℝ | c >= 0", "sqrt(x)^2"])
def test_a_typed_formula_that_lacks_a_value_does_not_match(state, case):
    setting = state(case)
    with pytest.warns(MismatchWarning):
        assert not matches(setting.formula, setting)


@pytest.mark.parametrize("case", ["x y | ℝ | x^2 < 0", "c | ℝ | c^2 < 0", "exp(x) | ℝ | x > 10^9"])
def test_nothing_matches_where_nothing_can_be_compared(state, case):
    setting = state(case)
    assert not matches(setting.formula, setting)
