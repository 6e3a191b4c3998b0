"""A setting assumes what the conditions say, and never more."""

import pytest

from kerncourse.validity.formulas.printing import as_text
from kerncourse.validity.formulas.proof.ranges import closed
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.signs import values
from tests.validity.proof.spans import span


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("x", "(-oo, oo)"),
        ("y | ℝ | 0 < x <= 2", "(0, 2]"),
        ("y | ℝ | -1 <= x < pi", "[-1, pi)"),
        ("y | ℕ", "[1, oo)"),
        ("P(A) | sets", "[0, 1]"),
        ("c | ℝ | 2 c - 3 > 0", "(3/2, oo)"),
        ("c | ℝ | 3 - 2 c >= 0", "(-oo, 3/2]"),
        ("c | ℝ | c < -2", "(-oo, -2)"),
        ("c | ℝ | c = 2", "[2, 2]"),
        ("abs(c) | ℝ | c != 0", "(0, oo)"),
        ("c | ℝ | c != 0", "(-oo, oo)"),
        ("c | ℝ | c > 0 and c < 1", "(0, 1)"),
        ("c | ℝ | c > 1 or c < -1", "(-oo, oo)"),
        ("c | ℝ | c - c >= 0", "(-oo, oo)"),
        ("c | ℝ | ((1 + sqrt(2))^2 - 3 - 2 sqrt(2)) c >= 0", "(-oo, oo)"),
        # A whole number gets whole ends.
        ("n | ℝ | n in Z, 0 < n < 5", "[1, 4]"),
        ("n | ℝ | n in Z, 0 <= n <= 5", "[0, 5]"),
        ("n | ℝ | n in Z, -2.5 < n < 2.5", "[-2, 2]"),
        ("n | ℝ | n in Z, -2.5 <= n <= 2.5", "[-2, 2]"),
        ("n | ℝ | n in Z, n < pi", "(-oo, pi)"),
        # Moduli and roots are resolved.
        ("c | ℝ | abs(c - 1) < 2", "(-1, 3)"),
        ("c | ℝ | abs(c - 1) > 2", "(-oo, oo)"),
        ("c^2 | ℝ | abs(c) <= 3", "[0, 9]"),
        ("c^2 | ℝ | abs(c) > 3", "(9, oo)"),
        ("c | ℝ | sqrt(c) < 3", "(-oo, 9)"),
        ("c | ℝ | sqrt(c) >= 3", "[9, oo)"),
        ("c | ℝ | c^3 > 3", "(-oo, oo)"),
        ("r | ℝᵈ | norm(x) < r", "(0, oo)"),
        ("r | ℝᵈ | norm(x) > r", "(-oo, oo)"),
        ("y^T y | ℝᵈ | norm(x) <= 3", "[0, 9]"),
        ("y^T y | ℝᵈ | norm(x) > 3", "(9, oo)"),
        ("y^T y | ℝᵈ | norm(x) > -1/2", "[0, oo)"),
        ("y^T y | ℝᵈ | x != 0", "(0, oo)"),
        ("size(B) | sets | size(A) != 0", "(0, oo)"),
        # What is said of each coordinate holds for a named one, but not the other way round.
        ("a_2 | ℝᵈ | a in R^d, a_i >= 1", "[1, oo)"),
        ("a_1 + a_2 | ℝ² | a in R^2, a_i >= 1", "[2, oo)"),
        (r"\sum_i a_i | ℝᵈ | a in R^d, a_1 >= 1", "(-oo, oo)"),
        ("x_1 | ℝᵈ | A matrix, A x > 0", "(-oo, oo)"),
        ("x^T A^{-1} x | ℝᵈ | A pd", "[0, oo)"),
        (r"\sum_i 1 | ℝ²⁰", "[20, 20]"),
        (r"\sum_i 1 | ℝᵈ", "[1, oo)"),
    ],
)
def test_the_range_that_the_conditions_give(state, case, expected):
    setting = state(case)
    assert values(setting.formula, setting.space) == span(expected)


def test_an_element_lies_in_a_set_or_not(state):
    assert state("size(A) | sets").space.range == closed(0, 1)


@pytest.mark.parametrize(
    ("case", "by_entries"),
    [
        ("x y", [False]),
        ("x_1 y_1 | ℝᵈ", [True]),
        ("x^T y | ℝ²", [True, False]),
        (r"\sum_i x_i y_i | ℝ²", [True, False]),
        ("x_1 y_1 | ℝ²", [False, True]),
        ("x_1 y_1 | ℝ²⁰", [True, False]),
        ("x^T A y | ℝ² | A psd", [True]),
    ],
)
def test_coordinates_are_written_out_first_only_if_they_are_few_and_named(pose, case, by_entries):
    assert [setting.space.has_entries for setting in settings(pose(case))] == by_entries


@pytest.mark.parametrize(
    ("case", "part"),
    [
        ("1 + x/x", "x/x"),
        ("exp(log(x))", "log(x)"),
        ("sqrt(x)^2", "sqrt(x)"),
        ("0 tan(x)", "tan(x)"),
        ("1/x if x > 0 else 0", "1/x"),
        ("1/k1(x, y)", "1/k1(x, y)"),
        (r"\sum_{n=0}^m x/n | ℝ | m in N", "x/n"),
        ("x[m] | ℝᵈ | m in N", "x[m]"),
        ("x[m] | ℝᵈ | m in N_0, m <= d", "x[m]"),
        (r"\sum_{i=2}^{d+1} x_i | ℝᵈ", "x[i]"),
    ],
)
def test_a_part_that_may_have_no_value_is_named_although_sympy_drops_it(state, case, part):
    setting = state(case)
    assert as_text(setting.doubtful, setting.problem) == part


@pytest.mark.parametrize(
    "case",
    [
        "1 + x/x | ℝ | x > 0",
        "x | ℝ | 1/x > 1",
        "gcd(x, y) | ℤ",
        r"\sum_{n=1}^m x/n | ℝ | m in N",
        "x_1 + x[d] | ℝᵈ",
        "x_2 | ℝᵈ | d >= 2",
        "x[m] | ℝᵈ | m in N, m <= d",
        r"\sum_{i=2}^d x_i | ℝᵈ",
    ],
)
def test_no_part_is_doubted_without_cause(state, case):
    assert state(case).doubtful is None


@pytest.mark.parametrize(
    ("case", "is_assumed"),
    [("k1(x, y)/sqrt(k1(x, x) k1(y, y))", True), ("k1(x, y)", False), ("k1(x, y)/x", False)],
)
def test_a_positive_diagonal_is_assumed_only_where_that_gives_a_value(state, case, is_assumed):
    setting = state(case)
    assert setting.space.positive_diagonal == is_assumed
    assert not (is_assumed and setting.doubtful)
