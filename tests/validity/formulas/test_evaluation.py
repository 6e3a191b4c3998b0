"""The value of a tree, exactly and in floats, against calculations by hand."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.formulas import floats
from kerncourse.validity.formulas.evaluation import inverse, value
from kerncourse.validity.formulas.intervals import OPERATIONS, Uncertain, Undefined, middle, operate
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.tree import Choice, Problem, Region, X, Y, operation
from tests.validity.formulas.values import exact

LINE = kc.Reals()
PLANE = kc.Reals(2)
SETS = kc.Sets()
BINARY = ("add", "sub", "mul", "div", "pow", "min", "max", "mod", "gcd", "lcm", "binomial")


def posed(text, domain, x, y, **values):
    """The problem, a choice in the points' dimension, and the two points."""
    x, y = (exact(point if isinstance(point, tuple | set) else (point,)) for point in (x, y))
    choice = Choice(
        dimension=1 if domain == SETS else len(x),
        values={name: exact(given) for name, given in {"A": ((1, 2), (3, 4)), **values}.items()},
        formulas={"k1": operation("sub", X, Y), "f": operation("mul", X, X)},
        probabilities=(Fraction(1, 4), Fraction(3, 4)),
    )
    return read(text, domain), choice, x, y


def exactly(problem, choice, x, y):
    return value(problem.tree, problem, choice, x, y)


def in_floats(problem, choice, x, y):
    return floats.gram(problem, choice, [x, y])[0, 1]


@pytest.mark.parametrize(
    ("text", "domain", "x", "y", "expected"),
    [
        ("min(9, max(1, x), max(y, min(0, x)))", LINE, 2, 3, 2),
        ("0^(x - 2) + (-y)^3 + 4^(-1/2)", LINE, 2, 3, -25.5),
        ("gcd(x, y) + 10 lcm(x, y) + x! + binomial(y, x) + (y mod x)", LINE, 4, 6, 163),
        ("floor(pi x) + 100 floor(e y)", LINE, 10, 10, 2731),
        ("k1(x, 2y) + 10 f(x + 1)", LINE, 2, 3, 86),
        ("sum_{i=2}^4 i x", LINE, 2, 3, 18),
        ("sum_{i=3}^2 x + 10 prod_{i=3}^2 y", LINE, 2, 3, 10),
        ("[x < y and y < 0] + 2[x < y or y < 0]", LINE, 2, 3, 2),
        ("[y < 0 and x < y] + 2[y < 0 or x < y]", LINE, 2, 3, 2),
        ("[0 < x and x < y] + 2[y < 0 or x > y]", LINE, 2, 3, 1),
        ("[x != 0 and 1/x > 1] + 2[x = 0 or 1/x > 1]", LINE, 0, 3, 2),
        ("1/(x - y) if x != y else 7", LINE, 2, 2, 7),
        ("x^T y + 100 norm(x) + norm(y)^2", PLANE, (3, 4), (1, 2), 516),
        ("(2x - y/2)^T (-y)", PLANE, (3, 4), (1, 2), -19.5),
        ("x_1 + 10 x_2 + 100 y_2", PLANE, (3, 4), (1, 2), 243),
        ("prod_i (x_i + i y_i) + max_i x_i + 100 min_i y_i", PLANE, (3, 4), (1, 2), 136),
        ("d + x_3", kc.Reals("d"), (1, 2, 30), (0, 0, 0), 33),
        ("[x = y] + 2[x != y]", PLANE, (3, 4), (3, 2), 2),
        ("[x = y] + 2[x != y]", PLANE, (3, 4), (4, 3), 2),
        ("[x = y] + 2[x != y]", PLANE, (3, 4), (3, 4), 1),
        ("[x > 3] + 2[y > 2] + 4[x > 2]", PLANE, (3, 4), (3, 2), 4),
        ("x^T A y + 100 x^T A^T y", PLANE, (1, 0), (0, 1), 302),
        ("x^T A^{-1} y", PLANE, (1, 0), (1, 0), -2),
        ("x^T A^{-1} y", PLANE, (0, 1), (1, 0), 1.5),
        ("y^T A y + y^T (x_1 A)^{-1} y", PLANE, (4, 0), (1, 0), 0.5),
        ("y^T A y + y^T (x_1 A)^{-1} y", PLANE, (0.25, 0), (1, 0), -7),
        ("|A ∩ B| + 10|A ∪ B| + 100|A - B| + 1000|A △ B|", SETS, {1, 2, 3}, {3, 4}, 3241),
        ("[A = B] + 2[A != B]", SETS, {1, 2}, {3}, 2),
        ("[A = B] + 2[A != B] + |A|", SETS, set(), set(), 1),
        ("P(A) - P(B)", SETS, {1, 2}, {2, 3}, 0.25),
    ],
)
def test_both_evaluators_give_the_value_worked_by_hand(text, domain, x, y, expected):
    case = posed(text, domain, x, y)
    assert exactly(*case) == expected
    assert in_floats(*case) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("relation", "below_at_above"),
    [
        ("=", [0, 1, 0]),
        ("!=", [1, 0, 1]),
        ("<", [1, 0, 0]),
        ("<=", [1, 1, 0]),
        (">", [0, 0, 1]),
        (">=", [0, 1, 1]),
    ],
)
def test_a_relation_holds_on_its_own_side(relation, below_at_above):
    cases = [posed(f"[x {relation} y]", LINE, x, 5) for x in (3, 5, 7)]
    assert [exactly(*case) for case in cases] == below_at_above
    assert [in_floats(*case) for case in cases] == below_at_above


@pytest.mark.parametrize("name", OPERATIONS)
def test_floats_have_a_value_just_where_the_exact_operation_has_one(name):
    numbers = [Fraction(n, 2) for n in (-4, -2, -1, 0, 1, 2, 3, 4, 6, 12)]
    arity = 2 if name in BINARY else 1
    problem = Problem(operation(name, *[X, Y][:arity]), Region("reals"))
    K = floats.gram(problem, Choice(), [(a,) for a in numbers])
    for (i, a), (j, b) in itertools.product(enumerate(numbers), repeat=2):
        try:
            expected = float(middle(operate(name, *[a, b][:arity])))
        except Undefined:
            expected = math.nan
        assert K[i, j] == pytest.approx(expected, nan_ok=True), (a, b)


@pytest.mark.parametrize(
    ("text", "domain", "x", "y", "values"),
    [
        ("x/x", LINE, 0, 1, {}),
        ("exp(-1/x^2)", LINE, 0, 1, {}),
        ("exp(-x^(-2))", LINE, 0, 1, {}),
        ("exp(log(x))", LINE, 0, 1, {}),
        ("(1/x)^0", LINE, 0, 1, {}),
        ("y^(1/x)", LINE, 0, 1, {}),
        ("[1/x > 0]", LINE, 0, 1, {}),
        ("[1/x > 0 or y > 0]", LINE, 0, 1, {}),
        ("x[m]", PLANE, (1, 2), (1, 2), {"m": 0}),
        ("x[m]", PLANE, (1, 2), (1, 2), {"m": 3}),
        ("x[m]", PLANE, (1, 2), (1, 2), {"m": 1.5}),
        ("max_{i=2}^m i x", LINE, 1, 1, {"m": 1}),
        ("x^T A^{-1} y", PLANE, (1, 0), (1, 0), {"A": ((1, 2), (2, 4))}),
        ("y^T A y + y^T (x_1 A)^{-1} y", PLANE, (0, 1), (1, 0), {}),
    ],
)
def test_a_missing_value_is_never_made_up(text, domain, x, y, values):
    case = posed(text, domain, x, y, **values)
    with pytest.raises(Undefined):
        exactly(*case)
    assert math.isnan(in_floats(*case))


@pytest.mark.parametrize(
    ("text", "most"),
    [("sum_{i=1}^m x", 1000), ("sum_{i=5}^m x", 1004), ("sum_{j=1}^{20} sum_{i=1}^m x", 50)],
)
def test_a_thousand_terms_are_summed_and_no_more(text, most):
    assert exactly(*posed(text, LINE, 1, 1, m=most)) == 1000
    with pytest.raises(Uncertain):
        exactly(*posed(text, LINE, 1, 1, m=most + 1))


@pytest.mark.parametrize(
    "rows", [((4,),), ((0, 2), (3, 0)), ((1, 1, 0), (1, 1, 2), (0, 3, 5))], ids=str
)
def test_a_matrix_times_its_inverse_is_the_identity(rows):
    product = np.array(exact(rows)) @ np.array(inverse(exact(rows)))
    assert (product == np.eye(len(rows))).all()


def test_in_one_dimension_the_inverse_is_the_reciprocal():
    case = posed("x^T A^{-1} y", kc.Reals("d"), 2, 3, A=((4,),))
    assert exactly(*case) == in_floats(*case) == 1.5


@pytest.mark.parametrize(
    ("text", "x", "expected"),
    [
        ("x", 10**100, 1e100),
        ("x", -(10**200), math.nan),  # its square would overflow
        ("c x", 0, math.nan),
        ("x!/(x - 1)!", 170, 170),
        ("1/x!", 171, math.nan),
        ("gcd(x, 3)", 2**53 - 2, 3),
        ("gcd(x, 3)", 2**53 + 1, math.nan),  # a multiple of 3, whose float is none
    ],
)
def test_floats_give_no_value_beyond_their_range(text, x, expected):
    result = in_floats(*posed(text, LINE, x, x, c=10**400))
    assert result == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("", [-2, 0, 1, 2]),
        ("x^2 > 1", [-2, 2]),
        ("1/x < 1", [-2, 2]),
        ("x^2 > 1, x^3 > 1", [2]),
        ("x^2 < 0", []),
    ],
)
def test_floats_keep_the_points_that_meet_every_condition(where, kept):
    problem = read("x y", LINE, where)
    assert floats.inside(problem, Choice(), [-2, 0, 1, 2]) == kept
    assert floats.inside(problem, Choice(), []) == []
