"""A formula in Python's or NumPy's notation has the value that Python gives it."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.intervals import ends
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.tree import Choice

OPERATORS = ("+", "-", "*", "/", "%", "**")
RELATIONS = ("==", "!=", "<", "<=", ">", ">=")


def assert_as_in_python(text, x, y):
    problem = read(text, kc.Reals(np.size(x)))
    points = (tuple(map(Fraction, np.ravel(point).tolist())) for point in (x, y))
    found = value(problem.tree, problem, Choice(np.size(x)), *points)
    expected = eval(text, {"x": x, "y": y, "np": np, "math": math})
    assert float(ends(found)[0]) == pytest.approx(expected, rel=1e-12, abs=0), text


@pytest.mark.parametrize(("first", "second"), list(itertools.product(OPERATORS, repeat=2)))
def test_operators_and_signs_bind_as_in_python(first, second):
    for a, b in itertools.product(("", "-"), repeat=2):
        last = "3" if first == "**" and b else f"{b}3"  # 5**-2**-3 is not real in every order
        assert_as_in_python(f"{a}x {first} {b}y {second} {last}", 5, 2)


@pytest.mark.parametrize("relation", RELATIONS)
@pytest.mark.parametrize("x", [1, 2, 3])
def test_relations_hold_as_in_python(relation, x):
    assert_as_in_python(f"(x {relation} y) + 1", x, 2)


@pytest.mark.parametrize(
    "text",
    [
        "1 if x > 0 or y > 0 and x > y else 2",
        "1 if x > 0 and y > 0 or x > y else 2",
        "1 + x if x > 0 else 2 if y > 0 else 3 + y",
        "1 + (-2 < x <= y < 2)",
        "1 + (2 > x >= y == 1)",
    ],
)
def test_conditions_bind_as_in_python(text):
    for x, y in itertools.product((-2, -1, 1), repeat=2):
        assert_as_in_python(text, x, y)


@pytest.mark.parametrize(
    "text",
    [
        "2e-1*x*y",
        "1.5E+2*x + .5*y + 2.*x",
        "1_000*x + 1e-300*y",
        "0x1F*x + 0b101*y + 0O17",
        "--x + -+y - ---x",
        "x**+2 * y**--2",
        "x**-y*2",
        "max(0,1-abs(x-y)/8)",
        "min(x, y, 0.5,)",
        "math.pi*math.e**x/np.e**y",
        "np.log2(x) + np.log10(y) + np.log(x)",
        "math.asin(1/x) + 2*math.acos(1/x) + 4*math.atan(y)",
        "np.sinh(x) + 2*np.cosh(x) + 4*np.tanh(y) + np.tan(y)",
        "math.floor(x/y) + 10*math.ceil(x/y) + 100*np.sign(y - x)",
        "math.gcd(x + 1, y) + 10*math.lcm(x, y) + math.factorial(x)",
        "np.minimum(x, y) + 10*np.maximum(x, y) + 100*np.mod(x, y)",
    ],
)
def test_numbers_and_functions_are_pythons(text):
    assert_as_in_python(text, 5, 2)


@pytest.mark.parametrize(
    "text",
    [
        "x @ y + 1",
        "2*x @ y / 3",
        "-x @ -y * 2",
        "x.T @ (x - y)",
        "np.dot(x/2, y) + np.inner(x, x)",
        "np.exp(-np.linalg.norm(x - y)**2)",
        "np.linalg.norm(x - y, 1) + 10*np.linalg.norm(x, 2) + 100*np.linalg.norm(y, 3)",
        "np.sum(x*y) + np.sum(x)*np.sum(y)",
        "np.sum(x)**2",
        "np.sum((x - y)**2) + np.sum(x**3)",
        "np.sum(np.minimum(x, y)) + np.sum(x == y)",
        "np.prod(1 + x*y)*np.exp(2)",
        "np.sum(x*y/np.linalg.norm(x))",
        "np.sum(x*np.dot(x, y)*y)",
        "np.sum(x/np.sum(y*np.sum(x))*y)",
    ],
)
def test_vectors_are_numpys(text):
    assert_as_in_python(text, np.array([1.0, -2.0, 5.0]), np.array([3.0, 0.5, 5.0]))


def test_no_code_is_run(refusal, tmp_path):
    trace = tmp_path / "trace"
    assert refusal(f"open({str(trace)!r}, 'w')")
    assert not trace.exists()
