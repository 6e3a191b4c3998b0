"""True identities are shown, and the nearest false ones are not."""

import itertools

import pytest

from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.intervals import overlap
from kerncourse.validity.formulas.proof import samples
from kerncourse.validity.formulas.proof.identities import (
    same,
    same_by_algebra,
    same_by_cases,
    same_by_lengths,
    same_by_moduli,
    tidy,
)
from kerncourse.validity.formulas.proof.trees import as_tree


@pytest.fixture
def sides(state):
    """The two terms and the space of "left == right | domain | conditions"."""

    def both(case):
        equation, *place = case.split(" | ")
        # As arguments of two functions, the sides are kept apart while they are translated.
        left, right = equation.split(" == ")
        setting = state(" | ".join([f"f({left}) + 2 g({right})", *place]))
        calls = sorted(setting.formula.args, key=lambda term: term.is_Mul)
        return *(call.as_coeff_Mul()[1].args[1] for call in calls), setting.space

    return both


TIDIED = [
    "abs(x) == x | ℝ | x >= 0",
    "abs(x) == -x | ℝ | x <= 0",
    "abs(x (y - 1)) == abs(x) abs(y - 1)",
    "min(x, 1, 2 + y) == x | ℝ | 0 <= x <= 1",
    "max(x, 1) == 1 | ℝ | x <= 1",
    "max(1, min(x, y)) == min(max(1, x), max(1, y))",
    "sign(x y) == sign(x) sign(y)",
    "sign(-c x) == -sign(x) | ℝ | c > 0",
    "lcm(x, y) == x y/gcd(x, y) | ℕ",
    "binomial(x + y, x) == (x + y)!/(x! y!) | ℕ₀",
    "exp(c log(x)) == x^c | ℝ | x > 0",
    "arccos(x) == pi/2 - arcsin(x) | ℝ | -1 <= x <= 1",
    "cos(2 abs(x - y)) == cos(2 (x - y))",
    "cosh(pi abs(x)) == cosh(pi x) | ℤ",
    "cos(pi (x - y)) == (-1)^x (-1)^y | ℤ",
    "(-1)^(3 x - 2 y + 1) == -(-1)^(3 x) (-1)^(2 y) | ℤ",
    "sin(abs(x))^2 == sin(x)^2",
    "(sin(abs(x))/abs(x) if x != 0 else 1) == (sin(x)/x if x != 0 else 1)",
    "[x > 1]^(1 + y^2) == [x > 1]",
    "0^x == 0 | ℝ | x > 0",
    "sqrt(x y) == sqrt(x) sqrt(y) | ℝ | x >= 0",
    "sqrt(x y) == sqrt(-x) sqrt(-y) | ℝ | x < 0",
    "(x^3 y)^p == x^(3 p) y^p | ℝ | x > 0",
    "(c^2 y)^x == exp(x (2 log(c) + log(y))) | ℝ | x > 0, c > 0",
    "c^x == exp(x log(c)) | ℤ | c > 0",
    "log(x^3/y) == 3 log(x) - log(y) | ℝ | x > 0",
    r"2 (\prod_i x_i)^2/(\prod_i y_i) == 2 \prod_i (x_i^2/y_i) | ℝᵈ | x > 0",
    r"\sum_i 1 == 20 | ℝ²⁰",
    "[x > 0] == 1 | ℝ | x > 0",
    "[x >= 0] == 1 | ℝ | x >= 0",
    "[x > 0] == 0 | ℝ | x <= 0",
    "[x >= 0] == 0 | ℝ | x < 0",
    "[x >= 0] == [x = 0] | ℝ | x <= 0",
    "[x >= 0] == [x > 0] | ℝ | x != 0",
    "[x < 0] == 1 - [x > 0] | ℝ | x != 0",
    "[x = 0] == 0 | ℝ | x != 0",
    "[abs(x - y) = 0] == [x = y]",
    "[x y > 0] == [x > 0] [y > 0] + [x < 0] [y < 0]",
    "[min(x, y) > 1] == [x > 1] [y > 1]",
    "[max(x, y) < 1] == [x < 1] [y < 1]",
    "[(x - y) mod 3 = 0] == [x mod 3 = y mod 3] | ℤ",
    "[abs(x - y) mod 3 = 0] == [x mod 3 = y mod 3] | ℤ",
    "[(x + y) mod 2 = 0] == [x mod 2 = y mod 2] | ℤ",
    "y (1 - x)^2 [2 x <= 2] == y max(0, 1 - x)^2",
    "(1 - x) [x < 1] == max(0, 1 - x)",
]


@pytest.mark.parametrize("case", TIDIED)
def test_tidying_gives_the_plainer_form(sides, case):
    left, right, space = sides(case)
    assert tidy(left, space) == right


@pytest.mark.parametrize(
    "case",
    [
        "abs(x) | ℝ | x > -0.001",
        "min(x, 1) | ℝ | x < 1.001",
        "min(1, max(x, y))",
        "max(x, min(y, 1))",
        "sign(x) | ℝ | x >= 0",
        "lcm(x, y) | ℕ₀",
        "binomial(x, y) | ℕ₀",
        "exp(y log(x)) | ℝ | x > 0",
        "cos(pi x)",
        "cos(pi x/2) | ℤ",
        "(-1)^(x/2 - y/2) | ℤ",
        "(-2)^(x - y) | ℤ",
        "sin(abs(x))^3",
        "0^x | ℝ | x >= 0",
        "sqrt(x y)",
        "log(x y)",
        "c^x | ℕ | c >= 0",
        r"2 (\prod_i x_i)^2 | ℝᵈ",
        r"sqrt(\prod_i x_i^2) (\prod_i y_i) | ℝᵈ",
        "d | ℝᵈ | 2 <= d <= 3",
        "[x > 0] | ℝ | x >= 0",
        "[x >= 0]",
        "[x < 0]",
        "[(x + y) (x - y) > 0]",
        "[c x > 0]",
        "(1 - x) [x > 1]",
        "(1 - x) [x < 2]",
        "(1 - x)^p [x < 1] | ℝ | p in N_0",
        "(1 - x) [c (1 - x) > 0]",
        "(1 - x) [(1 + x^2) (1 - x) > 0]",
        "x [x > 0]",
    ],
)
def test_tidying_leaves_what_it_cannot_improve(state, case):
    setting = state(case)
    assert tidy(setting.formula, setting.space) == setting.formula


def test_factoring_first_splits_more_but_keeps_a_distance_whole(sides):
    left, right, space = sides("abs(x^2 - y^2) == abs(x - y) abs(x + y)")
    assert tidy(left, space) == left
    assert tidy(left, space, factor=True) == right
    left, right, space = sides("abs(c - c norm(x - y)^2) == abs(c) abs(1 - norm(x - y)^2) | ℝᵈ")
    assert tidy(left, space, factor=True) == right


@pytest.mark.parametrize(
    ("case", "is_used"),
    [
        ("min(x, y) == x", True),
        ("max(x, y) == y", True),
        ("abs(x - y) == y - x", True),
        ("[x <= y] == 1", True),
        ("[x > y] == 0", True),
        ("min(exp(-x), exp(-y)) == exp(-y)", True),
        ("min(sqrt(x), sqrt(y)) == sqrt(x) | ℝ | x >= 0", True),
        ("[(y - x) exp(x) >= 0] == 1", True),
        ("[(y - x) exp(y) >= 0] == 1", True),
        ("min(x^2, y^2) == x^2 | ℝ | x >= 0", True),
        ("min(x^2, y^2) == x^2", False),
        ("min(x + 1, y) == x + 1", False),
        ("min(-1/x, -1/y) == -1/x | ℝ | x != 0", False),
        ("min(x - 2 floor(x), y - 2 floor(y)) == x - 2 floor(x)", False),
        ("min(x_2, y_2) == x_2 | ℝ²", False),
    ],
)
def test_the_order_of_the_points_is_used_only_for_what_rises(sides, case, is_used):
    left, right, space = sides(case)
    first_coordinates = space.x[0], space.y[0]
    assert tidy(left, space, first_coordinates) == (right if is_used else left)


@pytest.mark.parametrize(
    ("test", "case"),
    [
        (same_by_algebra, "x y == x y"),
        (same_by_algebra, "(x + y)^2 == x^2 + 2 x y + y^2"),
        (same_by_algebra, "1/x + 1/y == (x + y)/(x y) | ℝ | x > 0"),
        (same_by_algebra, "cos(x - y) == cos(x) cos(y) + sin(x) sin(y)"),
        (same_by_algebra, "tanh(x) == 1 - 2/(exp(2 x) + 1)"),
        (same_by_algebra, "log(x^2) == 2 log(abs(x)) | ℝ | x > 0"),
        (same_by_algebra, "norm(x - y)^2 == x^T x - 2 x^T y + y^T y | ℝᵈ"),
        (same_by_lengths, "norm(x - y)^2 == 2 - 2 x^T y | ℝᵈ | norm(x) = 1"),
        (same_by_lengths, "norm(x - y)^2 == 18 - 2 x^T y | ℝᵈ | norm(x) = 3"),
        (same_by_moduli, "2 min(f(x), f(y)) == f(x) + f(y) - abs(f(x) - f(y))"),
        (same_by_moduli, "2 max(f(x), f(y)) == f(x) + f(y) + abs(f(x) - f(y))"),
        (same_by_moduli, "min(x, y) max(x, y) == x y"),
        (same_by_cases, "min(x, y)^2 == min(x^2, y^2) | ℝ | x >= 0"),
        (same_by_cases, "exp(min(x, y)) == min(exp(x), exp(y))"),
    ],
)
def test_a_true_identity_is_shown(sides, test, case):
    assert test(*sides(case))
    assert same(*sides(case))


@pytest.mark.parametrize(
    "case",
    [
        "x y == x y + 10^-200",
        "(x + 1)^2 == x^2 + 2 x",
        "x == -x",
        "cos(x + y) == cos(x) cos(y) + sin(x) sin(y)",
        "sqrt(x^2) == x",
        "min(x, y) == x",
        "min(x, y) == y",
        "min(x, y) == -max(x, y)",
        "min(x, y)^2 == min(x^2, y^2)",
        "min(-1/x, -1/y) == -1/min(x, y) | ℝ | x != 0",
        "min(x, y, 1) == min(x, y)",
        "min(x_1, y_1) + min(x_2, y_2) == min(x_1 + x_2, y_1 + y_2) | ℝ²",
        r"\prod_i min(x_i, y_i) == min(\prod_i x_i, \prod_i y_i) | ℝᵈ | x > 0",
        "norm(x - y)^2 == 2 - 2 x^T y | ℝᵈ | norm(x) <= 1",
        "norm(x - y)^2 == 2 - 2 x^T y | ℝᵈ | 1 <= norm(x) <= 2",
        "[(x + y) mod 3 = 0] == [(x - y) mod 3 = 0] | ℕ",
        "[(x + y) mod 2 = 0] == [(x - y) mod 2 = 0]",
        "[(x + y + 1) mod 2 = 0] == [(x - y) mod 2 = 0] | ℕ",
    ],
)
def test_a_false_identity_is_not(sides, case):
    assert not same(*sides(case))


def test_each_argument_is_named_only_where_it_is_used(sides):
    """The written proof says that it puts in lengths, or treats two cases."""
    plain = sides("(x + y)^2 == x^2 + 2 x y + y^2")
    assert not same_by_lengths(*plain)
    assert not same_by_cases(*plain)


@pytest.mark.parametrize("domain", ["ℝ", "ℕ₀", "ℝ | 0 < x <= 1", "ℝ | -1 <= x < 0"])
@pytest.mark.parametrize(
    "text",
    [
        "min(x, 1 - y) + max(1/2, min(x, y)) + abs(x) - 2 abs(x y)",
        "[x y > 0] + 2 [min(x, y) > 1/2] + 4 [max(x, y) < 1/2] + 8 [x >= y] + 16 [x^2 <= 0]",
        "sign(x y) + sqrt(x^2 y^4) + log((1 + x^2)/(2 + y^2)) + 2^(-x y)",
        "cos(pi abs(x - y)) + (1 - x) [x <= 1] + [x > 1/2]^(y^2) + [(x + 3 y) mod 2 = 0]",
    ],
)
def test_tidying_changes_no_value(state, text, domain):
    setting = state(f"{text} | {domain}")
    problem = setting.problem
    tidied = as_tree(tidy(setting.formula, setting.space, factor=True), setting)
    choice = next(samples.choices(problem))
    for x, y in itertools.product(samples.special_points(problem, choice, 4), repeat=2):
        typed = value(problem.tree, problem, choice, x, y)
        assert overlap(typed, value(tidied, problem, choice, x, y))
