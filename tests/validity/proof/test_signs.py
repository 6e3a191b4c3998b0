"""What is true of a formula's sign is shown, and the nearest false statement is not."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.ranges import Range, closed
from kerncourse.validity.formulas.proof.signs import (
    inner_products,
    is_small,
    merge_sums,
    nonnegative,
    nonzero,
    positive,
    term_count,
    values,
)
from kerncourse.validity.formulas.proof.terms import Entry, Probability, Total

# ">": it is positive. "≥": it is not negative, and is 0 somewhere. "±": it is negative somewhere.
SIGNS = {
    "numbers": [
        ("pi - 3", ">"),
        ("0", "≥"),
        ("3 - pi", "±"),
        ("log(6) - log(2) - log(3) - 10^-150", "±"),
        ("c^floor(pi) | ℝ | -1 <= c <= 1", "±"),
    ],
    "factors and powers": [
        ("(x - x^2) (2 - x) | ℝ | 0 < x < 1", ">"),
        ("(x - x^2) (1 - 2 x) | ℝ | 0 < x < 1", "±"),
        ("(a - b) exp(x) | ℝ | a >= b", "≥"),
        ("(a - b)^2 | ℝ | a < b", ">"),
        ("(a - b)^2 | ℝ | a <= b", "≥"),
        ("(a - b)^3 | ℝ | a > b", ">"),
        ("(a - b)^3 | ℝ | a < b", "±"),
        ("exp(2 x) - 2 exp(x) + 1", "≥"),
        ("(exp(x) + 1)^2 - 2 exp(x) - 1", ">"),
    ],
    "conditions that link letters": [
        ("a - b | ℝ | a >= b", "≥"),
        ("a - b | ℝ | a > b", ">"),
        ("b - a | ℝ | a > b", "±"),
        ("a - b + 1 | ℝ | a >= b", ">"),
        ("a - 2 b | ℝ | a >= b", "±"),
        ("a/2 - b/3 | ℝ | 3 a > 2 b", ">"),
        ("a - c | ℝ | a >= b, b >= c", "≥"),
        ("a - c | ℝ | a > b, b >= c", ">"),
        ("a - c | ℝ | a >= b, b > c", ">"),
        ("a - c | ℝ | a >= b, c >= b", "±"),
        ("2 c - x - y | ℝ | x <= c", "≥"),
        ("a | ℝ | (a + 1)^2 >= a^2 + 2 a + 1", "±"),
    ],
    "quadratics": [
        ("x^2 - 2 x y + y^2", "≥"),
        ("x^2 - 3 x y + y^2", "±"),
        ("x^2 - x y + y^2", "≥"),
        ("x^2 - x y + y^2 + 1", ">"),
        ("x^2 + x + 1", ">"),
        ("3 x^2 + 6 x + 4", ">"),
        ("3 x^2 + 6 x + 2.999", "±"),
        ("3 x^2 + x + 1/12 + y^2", "≥"),
        ("1 + x - x^2", "±"),
        ("x^3 + x^2 + x + 1", "±"),
    ],
    "bounded variables": [
        ("x - x^2 | ℝ | 0 <= x <= 1", "≥"),
        ("x - x^2 | ℝ | 0 < x <= 1", "≥"),
        ("x - x^2 | ℝ | 0 <= x < 1", "≥"),
        ("x - x^2 | ℝ | 0 < x < 1", ">"),
        ("x - x^2 | ℝ | 0 < x < 1.001", "±"),
        ("x + y - 2 x y | ℝ | 0 <= x <= 1", "≥"),
        ("5 x + 5 y - 2 x y - 12 | ℝ | 2 < x < 3", ">"),
        ("5 x + 5 y - 2 x y - 12 | ℝ | 1.99 < x < 3", "±"),
        ("5 x + 5 y - 2 x y - 12 | ℝ | 2 < x < 3.01", "±"),
        ("x y - x - y | ℝ | x > 2", ">"),
        ("x y - x - y | ℝ | x > 1.99", "±"),
        ("a b x y - x y + x + y - 1 - a b | ℝ | x > 1, a > 1, b > 1", ">"),
        ("sign(x) - 1/2 | ℝ | 0 <= x <= 1", "±"),
        ("[x > 0] - 1/2 | ℝ | x >= 0", "±"),
    ],
    "waves": [
        ("1 + q^2 - 2 q cos(x) | ℝ | 0 < q < 1", ">"),
        ("1 + q^2 - 2 q cos(x) | ℝ | 0 < q <= 1", "≥"),
        ("1 + q^2 - 2 q sin(x)", "≥"),
        ("1 + q^2 - 2.01 q cos(x) | ℝ | q > 0", "±"),
        ("1 + q^2 + 2.01 q cos(x) | ℝ | q > 0", "±"),
        ("cos(x)^2 - 1/2", "±"),
    ],
    "roots": [
        ("1 + x/sqrt(1 + x^2)", ">"),
        ("3 - 3 x/sqrt(1 + x^2)", ">"),
        ("1/2 + x/sqrt(1 + 4 x^2)", ">"),
        ("1 - sqrt(x)/sqrt(1 + x) | ℝ | x > 0", ">"),
        ("3 + 3.01 x/sqrt(1 + x^2)", "±"),
        ("-1 + x/sqrt(1 + x^2)", "±"),
        ("x/sqrt(1 + x^2)", "±"),
    ],
    "inner products": [
        ("1 - x^T y | ℝᵈ | norm(x) < 1", ">"),
        ("1 + x^T y | ℝᵈ | norm(x) <= 1", "≥"),
        ("1 - x^T y | ℝᵈ | norm(x) < 1.001", "±"),
        ("1 - x^T y | ℝᵈ | norm(x) > 1", "±"),
        ("4 - x^T y | ℝᵈ | norm(x) < 2", ">"),
        ("3.99 - x^T y | ℝᵈ | norm(x) < 2", "±"),
        ("r^2 - x^T y | ℝᵈ | norm(x) <= r", "≥"),
        ("x^T x + y^T y - 2 x^T y | ℝᵈ", "≥"),
        ("x^T x + y^T y - 2.01 x^T y | ℝᵈ", "±"),
        ("x^T x + y^T y - x^T y | ℝᵈ | x != 0", ">"),
        ("(x^T x) (y^T y) - (x^T y)^2 | ℝᵈ", "≥"),
        ("(x^T x) (y^T y) - 1.01 (x^T y)^2 | ℝᵈ", "±"),
        ("(x^T y)^2 - (x^T x) (y^T y) | ℝᵈ", "±"),
        ("1 - x^T y/(norm(x) norm(y)) | ℝᵈ | x != 0", "≥"),
        ("x^T A x | ℝᵈ | A psd", "≥"),
        ("x^T A^{-1} x | ℝᵈ | A pd", "≥"),
        ("x^T A x | ℝᵈ | A symmetric", "±"),
        ("x^T A y | ℝᵈ | A psd", "±"),
        ("x^T A x + y^T A y - 2 x^T A y | ℝᵈ | A psd", "≥"),
        ("x^T A x + y^T A y - 2 x^T A y | ℝᵈ | A symmetric", "±"),
        ("k1(x, x)", "≥"),
        ("k1(x, y)", "±"),
        ("k1(x, x) + k1(y, y) - 2 k1(x, y)", "≥"),
        ("k1(x, x) + k1(y, y) - 3 k1(x, y)", "±"),
        ("k1(x, x) + k1(y, y) - 2 k2(x, y)", "±"),
    ],
    "sums and products": [
        (r"\sum_i x_i | ℝᵈ | x > 0", ">"),
        (r"\sum_i x_i | ℝᵈ | x >= 0", "≥"),
        (r"\sum_i x_i | ℝᵈ", "±"),
        (r"\sum_i (x_i - x_i^2) | ℝᵈ | 0 < x < 1", ">"),
        (r"\sum_i (x_i - x_i^2) | ℝᵈ | 0 <= x <= 1", "≥"),
        (r"1 - \sum_i x_i | ℝᵈ | 0 < x < 0.001", "±"),
        (r"20 - \sum_i x_i | ℝ²⁰ | 0 <= x <= 1", "≥"),
        (r"19.99 - \sum_i x_i | ℝ²⁰ | 0 <= x <= 1", "±"),
        (r"(\sum_i x_i) - (\sum_i x_i^2) | ℝᵈ | 0 < x < 1", ">"),
        (r"(\sum_i x_i) - 2 (\sum_i x_i^2) | ℝᵈ | 0 < x < 1", "±"),
        (r"\sum_i (x_i^2 - x_i y_i + y_i^2) | ℝᵈ | x != 0", ">"),
        (r"\sum_i (x_i - y_i)^2 | ℝᵈ | x != 0", "≥"),
        (r"\sum_i (x_i^2 + y_i^2) | ℝᵈ | norm(x) <= 1", "≥"),
        (r"(\sum_i x_i)^2 - d (\sum_i x_i^2) | ℝᵈ | x > 0", "±"),
        (r"\prod_i x_i | ℝᵈ | x > 0", ">"),
        (r"\prod_i x_i | ℝᵈ | x >= 0", "≥"),
        (r"\prod_i x_i | ℝᵈ | x < 0", "±"),
        (r"\sum_{n=1}^m exp(n x) | ℝ | m in N_0", "≥"),
        (r"\sum_{n=1}^m n x | ℝ | m in N", "±"),
    ],
    "sets": [
        ("size(A ∪ B) | sets | size(A) > 0", ">"),
        ("size(A ∩ B) | sets | size(A) > 0", "≥"),
        ("size(A ∪ B) | sets | P(A) >= 0", "≥"),
        ("P(A ∪ B) | sets | size(A) > 0", "≥"),
        ("size(A) - size(A ∩ B) | sets", "≥"),
        ("size(A) - P(A ∩ B) - size(B) | sets", "±"),
        ("size(A) - 2 size(A ∩ B) | sets", "±"),
        ("1 - P(A) | sets", "≥"),
        ("1 - size(A) | sets", "±"),
    ],
}


@pytest.mark.parametrize(("case", "sign"), [row for rows in SIGNS.values() for row in rows])
def test_the_sign_is_shown_and_no_stronger_one(state, case, sign):
    setting = state(case)
    assert positive(setting.formula, setting.space) == (sign == ">")
    assert nonnegative(setting.formula, setting.space) == (sign != "±")


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("x | ℝ | x > 0", True),
        ("x | ℝ | x < 0", True),
        ("x | ℝ | x != 0", True),
        ("x | ℝ | x >= 0", False),
        ("x^3 y | ℝ | x != 0", True),
        ("c x | ℝ | x != 0", False),
        ("x^3", False),
        ("x + y | ℝ | x != 0", False),
    ],
)
def test_never_zero(state, case, expected):
    setting = state(case)
    assert nonzero(setting.formula, setting.space) == expected


def test_all_conditions_on_a_letter_bound_it_together(state):
    setting = state("c | ℝ | c >= 1, c <= 3, c <= 5")
    assert values(setting.formula, setting.space) == closed(1, 3)
    assert values(setting.space.x[0], setting.space) == Range()


def test_sums_of_one_kind_are_merged_unless_a_factor_depends_on_i():
    a, b = Entry("a", real=True), Entry("b", real=True)
    assert merge_sums(2 * Total(a) - 3 * Total(b) + 1) == Total(2 * a - 3 * b) + 1
    for apart in (Total(a) + Probability(b), a * Total(b) + Total(a), Total(a) * Total(b)):
        assert merge_sums(apart) == apart


@pytest.mark.parametrize(
    ("case", "count"),
    [
        ("x^T y + k1(x, y) + k1(x, x) + x^T x | ℝᵈ", 2),
        (r"\sum_i y_i | ℝᵈ", 0),
        (r"k1(x, y) \sum_i x_i | ℝᵈ", 1),
        (r"\sum_i k1(x_i, y_i) | ℝᵈ", 0),
        (r"\sum_{n=1}^m k1(n x, y) | ℝ | m in N", 0),
    ],
)
def test_an_inner_product_is_of_two_vectors_and_has_one_angle(state, case, count):
    setting = state(case)
    assert len(inner_products(setting.formula, setting.space)) == count


@pytest.mark.parametrize(
    "text",
    ["a", "a + b + c", "(a + b)*(c + d + f)", "(a + b + c)**4", "(a + b)**3*(c + d)**2 + f"],
)
def test_the_count_of_terms_is_that_of_multiplying_out(text):
    e = sp.sympify(text)
    assert term_count(e) == len(sp.Add.make_args(sp.expand(e)))


@pytest.mark.parametrize(
    ("text", "count"),
    [("exp((a + b)**2)", 3), ("Max(a + b, c)", 2), ("sqrt(a + b)", 2), ("1/(a + b)**3", 4)],
)
def test_terms_within_a_function_count_too(text, count):
    assert term_count(sp.sympify(text)) == count


def test_what_would_take_too_long_is_not_multiplied_out(state):
    letters = sp.symbols("a:z")
    assert is_small(sum(letters[:3]) ** 5)
    assert not is_small(sum(letters) ** 1000)
    assert not is_small(
        sp.Mul(*(sp.Abs(a + k, evaluate=False) for a in letters for k in (1, 2, 3)))
    )
    setting = state("(a + b + c + x + y)^200 - 1")
    assert not nonnegative(setting.formula, setting.space)
