"""The code that a refutation trusts: intervals, the evaluator and the certificate."""

import itertools
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest

import kerncourse as kc
from kerncourse.validity.formulas import floats, intervals
from kerncourse.validity.formulas.certificate import certify
from kerncourse.validity.formulas.choices import choices
from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.intervals import Interval, Uncertain, Undefined, ends, operate
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.refutation import quick_refutation
from kerncourse.validity.formulas.tree import Choice

LINE, PLANE = kc.Reals(), kc.Reals(2)
TINY = Fraction(1, 2**110)
NUMBERS = [*map(Fraction, ["1/3", "-2/7", "9/10", "22/7", "-40", "1001/3"]), TINY, 1 - TINY]
UNARY = {name: getattr(mpmath, name) for name in ("exp", "log", "sqrt", "sign", "floor", "ceil")}
UNARY |= {name: getattr(mpmath, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
UNARY |= {"arcsin": mpmath.asin, "arccos": mpmath.acos, "arctan": mpmath.atan, "abs": abs}
BINARY = {"add": mpmath.fadd, "sub": mpmath.fsub, "mul": mpmath.fmul, "div": mpmath.fdiv}
BINARY |= {"pow": mpmath.power, "min": min, "max": max}


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(400):
        yield


def real(number):
    number = Fraction(number)
    return mpmath.mpf(number.numerator) / number.denominator


def encloses(result, true):
    low, high = map(real, ends(result))
    slack = abs(true) * mpmath.mpf(10) ** -390
    return low - slack <= true <= high + slack


@pytest.mark.parametrize("name", UNARY)
def test_a_function_is_enclosed_tightly_or_has_no_value(name):
    for a in NUMBERS:
        true = UNARY[name](real(a))
        if isinstance(true, mpmath.mpc):
            with pytest.raises(Undefined):
                operate(name, a)
            continue
        result = operate(name, a)
        low, high = map(real, ends(result))
        assert encloses(result, true)
        assert high - low < 1e-70 * max(1, abs(true))


@pytest.mark.parametrize("name", BINARY)
def test_an_operation_on_wide_intervals_holds_its_value_at_every_corner(name):
    spans = [("0.25", "0.5"), ("2", "3"), ("-3", "-2"), ("-1", "2"), ("0.4", "2.5")]
    for first, second in itertools.product(spans, repeat=2):
        a, b = (Interval(*map(Decimal, span)) for span in (first, second))
        if (name == "div" and second == ("-1", "2")) or (name == "pow" and a.low < 0):
            with pytest.raises(ArithmeticError):
                operate(name, a, b)
            continue
        for u, v in itertools.product(first, second):
            assert encloses(operate(name, a, b), BINARY[name](real(u), real(v)))


@pytest.mark.parametrize("name", ["exp", "log", "sqrt", "sin", "cos", "tanh", "arctan", "abs"])
def test_a_function_of_a_wide_interval_holds_its_values(name):
    result = operate(name, Interval(Decimal("0.5"), Decimal("0.625")))
    assert all(encloses(result, UNARY[name](real(a))) for a in ("0.5", "0.55", "0.625"))


@pytest.mark.parametrize("name", ["sign", "floor", "log", "sqrt"])
def test_nothing_is_guessed_of_a_number_that_may_be_zero(name):
    with pytest.raises(Uncertain):
        operate(name, operate("sin", intervals.PI))


@pytest.mark.parametrize(
    ("text", "domain", "x", "y", "expected"),
    [
        ("min(9, max(1, x), max(y, min(0, x)))", LINE, (2,), (3,), 2),
        ("0^(x - 2) + (-y)^3 + 4^(-1/2)", LINE, (2,), (3,), -25.5),
        ("gcd(x, y) + 10 lcm(x, y) + x! + binomial(y, x) + y mod x", LINE, (4,), (6,), 163),
        (
            "[x < y] + 2[x <= x] + 4[x > y] + 8[x >= y] + 16[x != y] + 32[x < x]",
            LINE,
            (2,),
            (3,),
            19,
        ),
        ("[x < y and y < 0] + 2[x < y or y < 0]", LINE, (2,), (3,), 2),
        ("1/(x - y) if x != y else 7", LINE, (2,), (2,), 7),
        ("x^T y + 100 norm(x) + norm(y)^2", PLANE, (3, 4), (1, 2), 516),
        ("prod_i (x_i + i y_i) + max_i x_i", PLANE, (3, 4), (1, 2), 36),
        ("[x = y] + 2[x > 3] + 4[x > 2]", PLANE, (3, 4), (3, 2), 4),
        ("x^T A y + 100 x^T A^T y", PLANE, (1, 0), (0, 1), 302),
        ("x^T A^{-1} y", PLANE, (1, 0), (1, 0), -2),
        ("|A ∩ B| + 10|A ∪ B| + 100|A - B| + 1000|A △ B|", kc.Sets(), {1, 2, 3}, {3, 4}, 3241),
        ("P(A) - P(B)", kc.Sets(), {1, 2}, {2, 3}, 0.25),
    ],
)
def test_both_evaluators_give_the_value_worked_by_hand(text, domain, x, y, expected):
    problem = read(text, domain)
    matrix = tuple(tuple(map(Fraction, row)) for row in [(1, 2), (3, 4)])
    masses = (Fraction(1, 4), Fraction(3, 4))
    choice = Choice(problem.region.dimension, {"A": matrix}, probabilities=masses)
    x, y = (frozenset(p) if isinstance(p, set) else tuple(map(Fraction, p)) for p in (x, y))
    assert value(problem.tree, problem, choice, x, y) == expected
    assert floats.gram(problem, choice, [x, y])[0, 1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "domain", "where", "c", "points", "weights", "accepted"),
    [
        ("max(x, y)", LINE, "", 0, [1, 2], [1, -1], True),
        ("max(x, y)", LINE, "", 0, [1, 2], [1, 1], False),
        ("xy", LINE, "", 0, [1, 2], [2, -1], False),  # exactly 0
        ("cos(x - y)", LINE, "", 0, [1, 2], None, False),
        ("sin(pi x)^2 - 1e-300", LINE, "", 0, [1], [1], False),  # below the intervals' width
        ("x", LINE, "", 0, [1, 2], None, True),
        ("x", LINE, "", 0, [2, 1], None, True),
        ("-x/x", LINE, "", 0, [0], [1], False),
        ("-1", kc.Reals(1, 0, 1), "", 0, [0], [1], False),
        ("-1", kc.Reals(1, 0, 1), "", 0, [1], [1], False),
        ("-1", LINE, "0 <= x <= 1", 0, [0], [1], True),
        ("-1", LINE, "0 <= x <= 1", 0, [1], [1], True),
        ("-1", LINE, "x^2 > 1", 0, [1], [1], False),
        ("-1", kc.Integers(0), "", 0, ["1/2"], [1], False),
        ("-1", [1, 3], "", 0, [2], [1], False),
        ("-1", PLANE, "", 0, [2], [1], False),
        ("c", LINE, "c > -1", -1, [0], [1], False),
        ("c", LINE, "c >= -1", -1, [0], [1], True),
        ("c", LINE, "c in Z", "-1/2", [0], [1], False),
    ],
)
def test_only_a_true_counterexample_is_certified(text, domain, where, c, points, weights, accepted):
    problem = read(text, domain, where)
    points = [(Fraction(x),) for x in points]
    assert bool(certify(problem, Choice(1, {"c": Fraction(c)}), points, weights)) is accepted


@pytest.mark.parametrize(
    ("kind", "rows", "accepted"),
    [
        ("psd", [(1, 1), (1, 1)], True),
        ("pd", [(1, 1), (1, 1)], False),
        ("pd", [(2, 1), (1, 1)], True),
        ("psd", [(1, 2), (2, 1)], False),
        ("symmetric", [(1, 2), (2, 1)], True),
        ("symmetric", [(1, 2), (0, 1)], False),
    ],
)
def test_a_chosen_matrix_must_be_of_its_kind(kind, rows, accepted):
    problem = read("x^T A y - 1", PLANE, f"A {kind}")
    choice = Choice(2, {"A": tuple(tuple(map(Fraction, row)) for row in rows)})
    assert bool(certify(problem, choice, [(Fraction(0), Fraction(0))], [1])) is accepted


@pytest.mark.parametrize("domain", [LINE, PLANE, kc.Sets()], ids=str)
def test_each_stand_in_for_any_kernel_is_a_kernel(domain):
    problem = read("k1(x, y)", domain)
    assert len(list(choices(problem))) >= 9
    assert quick_refutation(problem) is None
