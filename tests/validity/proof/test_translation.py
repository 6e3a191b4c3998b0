"""A tree keeps its values on the way to SymPy's terms and back, or it is refused."""

import itertools

import pytest

from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.intervals import overlap
from kerncourse.validity.formulas.proof import samples, terms
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.trees import as_tree

NUMBERS = [
    "-x + 2 y - x y/3 + pi + e^x + c^2",
    "sqrt(x) + log(y) + x^y + abs(x - y) + norm(x - 2 y) + <x, y> | ℝ | x > 0",
    "sin(x) + 2 cos(y) + 3 tan(x) + sinh(x) + 2 cosh(y) + 3 tanh(x)",
    "arcsin(x) + 2 arccos(y) + 3 arctan(x) | ℝ | -1 < x < 1",
    "min(x, y, 1) + 2 max(x, y) + floor(x) + 2 ceil(y) + 4 sign(x)",
    "gcd(x, y) + 2 lcm(x, y) + x! + binomial(x + y, y) + (x mod y) | ℕ",
    "k1(x, y) + 2 k2(x^2, 1) + f(x) - g(y + 1)",
]
CONDITIONS = [
    "[x = y] + 2 [x != y] + 4 [x < y] + 8 [x <= y] + 16 [x > y] + 32 [x >= y]",
    "[x > 0 and y > 0] + 2 [x > 0 or y > 0 or x = y]",
    "x^2 if x < y else y + 3",
    "x + 2 if x != y else sin(y)",
    "[x = y] + 2 [x < y] + 4 [x != 0] | ℝᵈ",
    "[x = y] + 2 [x < y] | ℝ²",
    "[A = B] + 2 [A ∩ B != A] | sets",
    "3 sin(2 (x - y))/(2 (x - y)) if x != y else 3",
    "2 if x = y else sin(2 (x - y))/(x - y)",
    "sin(c (x - y))/(x - y) if x != y else c | ℝ | c > 0",
]
VECTORS = [
    "x^T y + norm(2 x - y/3) + <-x, w + y> | ℝᵈ | w in R^d",
    "x^T y + norm(2 x - y/3) + <-x, w + y> + x_2 w_1 | ℝ² | w in R^2",
    "x_1 y_2 + (x - 2 y)[2] + x[d] + y[m] | ℝᵈ | d >= 2, m in N, m <= d",
    "k1(x, 2 y - x) + f(x + y) + k2(x_1, y_1) + k3(x - x, y) | ℝᵈ",
    "k1(x, 2 y - x) + f(y) | ℝ²",
    "x^T A y + (x - y)^T A (x - y) | ℝᵈ | A symmetric",
    "x^T A y + 2 y^T A^T x + 4 x^T A^T y | ℝᵈ | A matrix",
    "x^T A^T A y + <A x, y> + x^T A B A y | ℝᵈ | A matrix, B matrix",
    "x^T A^{-1} y + x^T A^T y + norm(A^{-1} x) | ℝᵈ | A pd",
    "x^T (2 A - B) y + x^T (-A + B) y | ℝᵈ | A psd, B matrix",
    "k1(A x, A^T y) | ℝᵈ | A matrix",
]
INDICES = [
    r"(\sum_i i x_i y_i) + (\prod_i (1 + x_i)) + (\min_i x_i) + 2 (\max_i y_i) | ℝᵈ",
    r"(\sum_i i x_i y_i) + (\prod_i (1 + x_i)) + (\min_i x_i) + 2 (\max_i y_i) | ℝ²",
    r"\sum_i \sum_j i x_i y_j^2 (x_j + y_i) | ℝᵈ",
    r"\sum_i \sum_j \sum_l x_i y_j^2 x_l^3 | ℝᵈ",
    r"\sum_i (x_i x^T y) | ℝᵈ",
    r"(\sum_{n=2}^4 n x^n) + (\prod_{n=0}^2 (x - n)) + (\prod_{n=3}^3 n y)",
    r"(\prod_{n=-2}^1 (x + n)) + (\prod_{n=99}^{100} (y + n))",
    r"(\sum_{n=2}^1 x) + (\sum_{n=1}^{40} n y)",
    r"(\sum_{n=0}^m (x + sign(n))) + (\sum_{k=1}^m k y) | ℝ | m in N",
    r"\sum_{i=2}^d x_i y_i | ℝᵈ",
]
SETS = [
    "size(A ∩ B) + 2 size(A ∪ B) + 4 size(A ∖ B) + 8 size(A △ B) | sets",
    "P(A ∩ B) + 2 P(A ∪ B) + 4 P(B ∖ A) + 8 P(A △ B) + 16 P(A^c) | sets",
    "k1(A, B) + k2(A ∩ B, A △ B) + f(B ∖ A) + g(size(A)) | sets",
]


@pytest.mark.parametrize("case", NUMBERS + CONDITIONS + VECTORS + INDICES + SETS)
def test_the_term_has_the_values_of_the_tree(pose, case):
    problem = pose(case)
    choice = next(samples.choices(problem))
    points = samples.special_points(problem, choice, 1) + samples.points(problem, choice, 3)
    ways = list(settings(problem))
    assert ways
    for setting, x, y in itertools.product(ways, points, points):
        typed = value(problem.tree, problem, choice, x, y)
        assert overlap(typed, value(as_tree(setting.formula, setting), problem, choice, x, y))


@pytest.mark.parametrize(
    "case",
    [
        r"\sum_i \sum_j min(x_i, y_j) | ℝᵈ",
        r"\sum_i \prod_j (x_i + y_j) | ℝᵈ",
        r"\sum_i norm(x_i y) | ℝᵈ",
        r"\sum_{i=1}^{d-1} x[i + 1] | ℝᵈ",
        "x[c] | ℝᵈ | 1 <= c <= d",
        "(A x)[1] | ℝᵈ | A matrix",
        "(A x)[1] | ℝ² | A psd",
        "x^T A^{-1} y | ℝᵈ | A psd",
        "x^T ((1 + x^T x) A)^{-1} y | ℝᵈ | A pd",
        r"\prod_{n=1}^m (x + n) | ℝ | m in N",
        r"\sum_{n=-1}^m x | ℝ | m in N",
        r"\sum_{n=m}^5 x | ℝ | m in N",
        r"\sum_{n=1}^c x",
    ],
)
def test_what_the_terms_cannot_express_is_refused(pose, case):
    assert list(settings(pose(case))) == []


@pytest.mark.parametrize(("index", "exists"), [("n - 1", False), ("n", True), ("n + 1", False)])
def test_a_coordinate_that_is_written_out_must_exist(pose, index, exists):
    ways = settings(pose(rf"\sum_{{n=1}}^2 x[{index}] | ℝ²"))
    assert any(not setting.space.has_entries for setting in ways) == exists


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("x^T A y | ℝᵈ | A psd", terms.Form),
        ("<A x, y> | ℝᵈ | A psd", terms.Form),
        ("x^T A y | ℝᵈ | A matrix", terms.Total),
        (r"\sum_i x_i | ℝ²⁰", terms.Total),
        (r"\sum_{n=1}^{100} x^n", terms.Series),
        ("sin(x - y)/(x - y) if x != y else 1", terms.Sinc),
    ],
)
def test_a_formula_becomes_the_term_that_the_rules_know(state, case, expected):
    assert isinstance(state(case).formula, expected)


def test_matrices_are_shared_out_between_the_two_sides(state):
    squared_length = state("norm(A x)^2 | ℝᵈ | A matrix").formula
    assert state("x^T A^T A x | ℝᵈ | A matrix").formula == squared_length
    assert state("<A^T (A x), x> | ℝᵈ | A matrix").formula == squared_length


@pytest.mark.parametrize(
    "case",
    [
        "sin(x - y)/(x - y) if x != y else 1",
        "sin(c (x - y))/(c (x - y)) if x != y else 1 | ℝ | c > 0",
        "sin(x^T y)/(x^T y) if x^T y != 0 else 1 | ℝᵈ",
        r"\prod_i (sin(x_i - y_i)/(x_i - y_i) if x_i != y_i else 1) | ℝᵈ",
    ],
)
def test_the_gap_in_sin_u_over_u_is_filled(state, case):
    setting = state(case)
    assert setting.formula.has(terms.Sinc)
    assert setting.doubtful is None


@pytest.mark.parametrize(
    "case",
    [
        "sin(x - y)/(x - y) if x != y else 2",
        "sin(x - y)/(x - y) if x > y else 1",
        "sin(x - y)/(x - y) if x = y else 1",
        "sin(x - y)/(x - y) if x != 2 y else 1",
        "sin(x (x - y))/(x (x - y)) if x != y else 1 | ℝ | x > 0",
        "sin(c (x - y))/(x - y) if x != y else c",
        "sin(c + 1)/(c + 1) if c != 0 else 1 | ℝ | c >= 0",
        "sin(x - y)/(x - y) if x != y else (x - y)/(x - y)",
        "(sin(x - y)/(x - y) if x != y else 1) + (x - y)/(x - y)",
        r"y_1 \sum_i ((sin(x_i)/x_i) ((\prod_j x_j^2)/(\prod_j x_j^2)) if x_i != 0 else 1) | ℝᵈ",
    ],
)
def test_a_near_miss_is_not_taken_for_it(state, case):
    setting = state(case)
    assert setting.doubtful or not setting.formula.has(terms.Sinc)
