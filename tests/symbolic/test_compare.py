"""A relation is proved, shown to be false, or left undecided, and never wrongly."""

import pytest
import sympy as sp

from kerncourse.symbolic import UNDECIDED, fault, read, value

SCOPE = {
    "s": sp.Symbol("s", positive=True),
    "z": sp.Symbol("z", negative=True),
    "k": sp.Symbol("k", integer=True),
    "e": sp.Symbol("e", even=True, positive=True),
    "p": sp.Symbol("p", prime=True),
    "f": sp.Function("f", real=True),
}


def judge(left, relation, right):
    return fault(value(read(left), SCOPE), relation, value(read(right), SCOPE))


@pytest.mark.parametrize(
    "relation, holds_for",
    [("<", [1]), ("<=", [1, 2]), ("=", [2]), (">=", [2, 3]), (">", [3])],
)
@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_relation_on_numbers(relation, holds_for, number):
    assert judge(str(number), relation, "2") == (None if number in holds_for else "is false")


@pytest.mark.parametrize(
    "left, relation, right",
    [
        ("(x + 1)**2", "=", "x**2 + 2*x + 1"),
        ("1/x + 1/y", "=", "(x + y) / (x*y)"),
        ("sin(x)**2 + cos(x)**2", "=", "1"),
        ("x**2 + y**2", ">=", "2*x*y"),
        ("max(x, y) - min(x, y)", "=", "abs(x - y)"),
        ("z", "<", "s"),
        ("[s, 1]", ">", "0"),
        ("[1, 2]", "<=", "[1, 3]"),
        ("[1, 2].T", "<=", "[1, 3].T"),
        ("[[0, 0], [0, 0]]", "=", "0"),
    ],
)
def test_what_is_true_is_proved(left, relation, right):
    assert judge(left, relation, right) is None


@pytest.mark.parametrize(
    "left, relation, right",
    [
        ("x", "=", "x + 1e-15"),
        ("abs(x) + abs(y)", "=", "x + y"),  # only where one is negative
        ("abs(x) + abs(y)", "=", "-x - y"),  # only where one is positive
        ("z", ">=", "0"),
        ("s", "<=", "0"),
        ("(x + 1)**2", ">", "x**2 + 2*x + 1"),
        ("sin(pi * s)", "=", "0"),  # true of whole numbers
        ("[1, 2]", "<=", "[1, 1]"),
        ("[0, 1]", "=", "0"),
    ],
)
def test_what_a_sample_contradicts_is_false(left, relation, right):
    assert judge(left, relation, right) == "is false"


@pytest.mark.parametrize(
    "left, relation, right",
    [
        ("exp(x)", ">=", "1 + x"),
        ("exp(z)", "<=", "1 / (1 - z)"),
        ("s", ">=", "log(1 + s)"),
        ("k**2", ">=", "abs(k)"),  # of whole numbers only
        ("2**p", ">=", "p + 2"),  # but not for 1
        ("cos(pi * e / 2)**2", ">=", "1/2"),  # but not for odd numbers
        ("f(x)**2 + 1", ">=", "f(x)"),
    ],
)
def test_what_is_true_is_never_called_false(left, relation, right):
    assert judge(left, relation, right) in (None, UNDECIDED)


@pytest.mark.parametrize(
    "left, relation, right",
    [
        ("x", "=", "x + 1e-60"),
        ("abs(s - 100)", "=", "100 - s"),
        ("x**2", ">", "0"),
        ("1/x + 1/y", ">", "(x + y) / (x*y)"),
        ("gcd(k, k + 1000)", "<=", "999"),
    ],
)
def test_what_is_false_where_no_sample_shows_it_is_not_proved(left, relation, right):
    assert judge(left, relation, right) is not None


def test_shapes_must_agree_unless_the_right_side_is_zero():
    assert "turns shape (2, 1) into (1, 2)" in judge("[1, 1]", "=", "[1, 1].T")
    assert "turns shape (2, 1) into (1, 1)" in judge("[1, 1]", "=", "1")


def test_an_inequality_between_matrices_is_refused():
    assert "two meanings" in judge("[[1, 2], [2, 1]]", ">=", "0")


def test_an_unknown_relation_is_refused():
    with pytest.raises(ValueError, match="relation must be one of.*not '!='"):
        judge("1", "!=", "2")
