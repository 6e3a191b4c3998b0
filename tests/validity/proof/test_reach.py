"""Kernels of each kind are proved, and by the rule that a student would choose."""

import pytest

from kerncourse.validity.formulas.proof import prove

BY_RULE = {
    "constant": ["c | ℝ | c >= 0", "k1(0, 0)", "0"],
    "linear": ["x^T y | ℝᵈ", "x_1 y_1 + x_2 y_2 | ℝ²"],
    "outer": [
        "exp(x + y)",
        "(-1)^(x - y) | ℕ₀",
        "a^(x + y) | ℕ₀ | a > 0",
        "sign(x y)",
        "1 if x y > 0 else -1 | ℝ | x != 0",
    ],
    "features": ["[x y > 0]", "cos(w^T (x - y)) | ℝᵈ | w in R^d", "1 + x + y + 2 x y"],
    "semidefinite_form": ["x^T A y | ℝᵈ | A psd", "x^T A^{-1} y | ℝ² | A pd"],
    "assumed_after_map": ["k1(f(x), f(y))", "k1(A x, A y) | ℝᵈ | A matrix"],
    "mapping": ["max(0, 1 - abs(f(x) - f(y)))"],
    "scale": ["a k1(x, y) | ℝ | a > 0", "norm(x + y)^2 - norm(x - y)^2 | ℝᵈ"],
    "weigh": [
        "exp(-norm(x - y)^2/(2 sigma^2)) | ℝᵈ | sigma > 0",
        "x^T y/(norm(x) norm(y)) | ℝᵈ | x != 0",
        "exp(-(x - y)^T A (x - y)) | ℝᵈ | A psd",
        "rho^abs(x - y) | ℝ | 0 < rho < 1",
        "binomial(x + y, x) | ℕ₀",
        "size(A ∩ B)/sqrt(size(A) size(B)) | sets | size(A) > 0",
    ],
    "add": [
        "a + b k1(x, y) + c k1(x, y)^2 | ℝ | a >= 0, b >= 0, c >= 0",
        "a if x = y else b | ℝ | a >= b, b >= 0",
        "2 - norm(x - y)^2/2 | ℝᵈ | norm(x) = 1",
        "x_1 y_1 + x^T y | ℝᵈ",
        "t k1(x, y) + (1 - t) k2(x, y) | ℝ | 0 <= t <= 1",
        r"\sum_{i=1}^N a_i (x^T y)^i + a_0 | ℝᵈ | a_i >= 0, a_0 >= 0",
    ],
    "multiply": [
        "size(A ∩ B)/size(A ∪ B) | sets | size(A) > 0",
        "x^T y/(x^T x + y^T y - x^T y) | ℝᵈ | x != 0",
    ],
    "power": ["(x^T y + c)^p | ℝᵈ | c >= 0, p in N", r"\sum_i \sum_j x_i x_j y_i y_j | ℝᵈ"],
    "exponential": ["2^size(A ∩ B) | sets", "a^(x y) | ℕ₀ | a >= 1"],
    "power_series": [
        "1/(1 - x^T y) | ℝᵈ | norm(x) < 1",
        "1/(r^2 - x^T y) | ℝᵈ | norm(x) < r",
        "(1 - x y)^(-a) | ℝ | -1 < x < 1, a > 0",
        "1 - sqrt(1 - x y) | ℝ | -1 <= x <= 1",
        "tan(x y) | ℝ | -1 < x < 1",
        "1/cos(x y) | ℝ | -1 < x < 1",
        "arcsin(2 x^T y/sqrt((1 + 2 x^T x)(1 + 2 y^T y))) | ℝᵈ",
        "1/(1 - 2 q cos(x - y) + q^2) | ℝ | 0 < q < 1",
        "3^(x y) - 2^(x y)",
        "cosh(x y) - cos(x y)",
        "gcd(x, y) - 1 | ℕ",
    ],
    "geometric_sum": ["(1 - (x y)^p)/(1 - x y) | ℝ | -1 < x < 1, p in N"],
    "summation": [
        r"\sum_i min(x_i, y_i) | ℝᵈ | x > 0",
        r"\sum_i [x_i = y_i] | ℝᵈ",
        r"x^T y - (\sum_i x_i)(\sum_i y_i)/d | ℝᵈ",
        "x^T A^T A y | ℝᵈ | A matrix",
        "size(A ∩ B) | sets",
        "P(A ∩ B) - P(A) P(B) | sets",
        "1 - P(A ∪ B) | sets",
        r"d - \sum_i abs(x_i - y_i) | ℝᵈ | 0 < x < 1",
    ],
    "coordinate_product": [
        r"\prod_i (1 + a_i x_i y_i) | ℝᵈ | a_i >= 0",
        r"(\prod_i min(x_i, y_i))/(\prod_i max(x_i, y_i)) | ℝᵈ | x > 0",
    ],
    "finite_sum": [r"\sum_{n=0}^m (x y)^n/n! | ℝ | m in N", r"\sum_{i=2}^d x_i y_i | ℝᵈ"],
    "shifted_features": ["k1(x, y) - k1(x, z) - k1(z, y) + k1(z, z) | ℝᵈ | z in R^d"],
    "minimum": [
        "min(x, y) | ℝ | x >= 0",
        "sqrt(min(x, y)) | ℝ | x >= 0",
        "max(0, min(x, y))",
        "c - max(x, y) | ℝ | x <= c",
        "min(9, max(1, x), max(y, min(0, x))) | ℝ | 1 < x < 9",
    ],
    "crossed_minimum": ["min(x, y) - x y | ℝ | 0 <= x <= 1", "min(f(x)^2 g(y)^2, f(y)^2 g(x)^2)"],
    "spline": ["min(x, y)^2 (3 max(x, y) - min(x, y))/6 | ℝ | x >= 0"],
    "equality": ["[x = y]", "[x = y] | ℝᵈ", "[A = B] | sets", "[(x + y) mod 2 = 0] | ℕ₀"],
    "common_divisor": ["gcd(x + 1, y + 1) | ℕ₀"],
    "log_common_divisor": ["log(gcd(x, y)) | ℕ"],
    "inverse_power": [
        "(x + y)^(-p) | ℝ | x > 0, p > 0",
        "1/(c^2 + (x - y)^2) | ℝ | c != 0",
        "(1 + norm(x - y)^2/(2 a l^2))^(-a) | ℝᵈ | a > 0, l > 0",
    ],
    "mixture": [
        "(1 + norm(x - y)/l) exp(-norm(x - y)/l) | ℝᵈ | l > 0",
        "log(1 + 1/(x + y)) | ℝ | x > 0",
    ],
    "factorial_of_sum": ["(x + y)! | ℕ₀"],
    "sinc": ["sin(x - y)/(x - y) if x != y else 1"],
    "schoenberg": [
        "exp(-norm(x - y)^p) | ℝᵈ | 0 < p <= 2",
        r"exp(-c \sum_i abs(x_i - y_i)) | ℝᵈ | c > 0",
        "exp(-(x - y)^2/(x + y)) | ℝ | x > 0",
    ],
    "origin": [
        "norm(x)^p + norm(y)^p - norm(x - y)^p | ℝᵈ | 0 < p <= 2",
        "log(1 + x^2) + log(1 + y^2) - log(1 + (x - y)^2)",
    ],
    "polya": ["max(0, 1 - abs(x - y)/a)^p | ℝ | a > 0, p >= 1", "1 - abs(x - y) | ℝ | 0 <= x <= 1"],
    "cosine_series": [
        "1 - abs(x - y) | ℝ | -1 < x < 1",
        "1/6 - abs(x - y) + (x - y)^2 | ℝ | 0 < x < 1",
    ],
    "bochner": ["2 exp(-abs(x - y)) - exp(-2 abs(x - y))", "(1 - (x - y)^2) exp(-(x - y)^2/2)"],
}


@pytest.mark.parametrize(
    ("rule", "case"), [(rule, case) for rule, cases in BY_RULE.items() for case in cases]
)
def test_the_last_step_uses_the_rule(pose, rule, case):
    assert prove(pose(case)).lines[-1].rule == rule


@pytest.mark.parametrize(
    "case",
    [
        "exp(-abs(sqrt(x) - sqrt(y))) | ℝ | 0 < x < 2",
        "pi - abs(pi x - pi y) | ℝ | 0 < x < 1",
        "max(0, 1 - abs(sqrt(x) - sqrt(y))) | ℝ | 0 < x < 2",
    ],
)
def test_a_map_may_have_irrational_ends(pose, case):
    assert prove(pose(case))
