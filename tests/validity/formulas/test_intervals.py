"""An interval holds the true value, which mpmath gives to 400 digits, and nothing is guessed."""

import contextlib
import itertools
import math
import random
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest

from kerncourse.validity.formulas import intervals
from kerncourse.validity.formulas.intervals import Interval, Uncertain, Undefined, ends, operate

SAME_NAME = "exp log sqrt sign floor ceil sin cos tan sinh cosh tanh"
UNARY = {name: getattr(mpmath, name) for name in SAME_NAME.split()}
UNARY |= {"arcsin": mpmath.asin, "arccos": mpmath.acos, "arctan": mpmath.atan, "abs": abs}
BINARY = {"add": mpmath.fadd, "sub": mpmath.fsub, "mul": mpmath.fmul, "div": mpmath.fdiv}
BINARY |= {"pow": mpmath.power, "min": min, "max": max}
TINY = Fraction(1, 2**110)
NUMBERS = [*map(Fraction, ["1/3", "-2/7", "9/10", "-1", "22/7", "-40", "1001/3"]), TINY, 1 - TINY]


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(400):
        yield


def given(text):
    """The interval "1..2", or the fraction "1/2"."""
    return Interval(*map(Decimal, text.split(".."))) if ".." in text else Fraction(text)


def real(number):
    number = Fraction(number)
    return mpmath.mpf(number.numerator) / number.denominator


def encloses(result, true):
    low, high = map(real, ends(result))
    slack = abs(true) * mpmath.mpf(10) ** -390
    return low - slack <= true <= high + slack


def width(result):
    low, high = map(real, ends(result))
    return high - low


@pytest.mark.parametrize("name", UNARY)
def test_a_function_is_enclosed_tightly_or_has_no_value(name):
    for a in NUMBERS:
        true = UNARY[name](real(a))
        if isinstance(true, mpmath.mpc):
            with pytest.raises(Undefined):
                operate(name, a)
            continue
        result = operate(name, a)
        assert encloses(result, true)
        assert width(result) < 1e-70 * max(1, abs(true))


@pytest.mark.parametrize("name", ["sin", "arctan"])
def test_the_error_of_a_series_is_covered_where_no_rounding_of_the_ends_hides_it(name):
    rng = random.Random(0)
    for zeros in [*range(10, 30), 60, 109, 120] * 3:
        a = Fraction(rng.randint(-(10**6), 10**6), 7 * 10 ** (6 + zeros))
        result = operate(name, a)
        assert encloses(result, UNARY[name](real(a)))
        assert width(result) < 1e-100


def test_the_constants_have_nearly_a_hundred_digits():
    for constant, true in [(intervals.PI, mpmath.pi), (intervals.E, mpmath.e)]:
        assert encloses(constant, true)
        assert width(constant) < 1e-96


@pytest.mark.parametrize(
    ("name", "span"),
    [
        *itertools.product(["exp", "log", "sqrt", "arcsin", "arccos", "tan"], ["0.5..0.625"]),
        *itertools.product(["sin", "cos"], ["0..0.1", "1.5..1.6", "3..3.2", "-4..4", "-90..90"]),
        *itertools.product(["tanh", "arctan", "abs", "cosh"], ["-0.7..-0.5", "-1..0", "-1..1.5"]),
        ("sqrt", "0..4"),
    ],
)
def test_a_function_of_a_wide_interval_holds_all_its_values(name, span):
    a = given(span)
    result = operate(name, a)
    for t in mpmath.linspace(real(a.low), real(a.high), 9):
        assert encloses(result, UNARY[name](t))


@pytest.mark.parametrize("low", range(-12, 0))
def test_the_arctangent_is_given_up_before_its_series_can_diverge(low):
    with contextlib.suppress(Uncertain):
        assert encloses(operate("arctan", given(f"{low}..0")), mpmath.atan(low))


@pytest.mark.parametrize("name", BINARY)
def test_an_operation_on_wide_intervals_holds_its_value_at_every_corner(name):
    spans = map(given, ["0.25..0.5", "2..3", "-3..-2", "-1..2", "0.4..2.5"])
    for a, b in itertools.product(spans, repeat=2):
        if (name == "div" and b.low < 0 < b.high) or (name == "pow" and a.low < 0):
            with pytest.raises(ArithmeticError):
                operate(name, a, b)
            continue
        corners = [BINARY[name](real(u), real(v)) for u in ends(a) for v in ends(b)]
        result = operate(name, a, b)
        assert all(encloses(result, corner) for corner in corners)
        assert width(result) < max(corners) - min(corners) + 1e-90


@pytest.mark.parametrize(
    ("base", "exponent"),
    [("2", "1/3"), ("1/2", "2/3"), ("2", "-3/2"), ("3", "6000"), ("-3", "6001"), ("2/3", "-9000")],
)
def test_a_power_is_enclosed_tightly(base, exponent):
    result = operate("pow", given(base), given(exponent))
    true = real(base) ** real(exponent)
    assert encloses(result, true)
    assert width(result) < 1e-90 * abs(true)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("add 1/3 1/6", "1/2"),
        ("sub 1/3 1/2", "-1/6"),
        ("div 2 -6", "-1/3"),
        ("mul 0 1..2", "0"),
        ("sqrt 9/4", "3/2"),
        ("sqrt 0", "0"),
        ("pow -2 -3", "-1/8"),
        ("pow 4/9 -3/2", "27/8"),
        ("pow 0 0", "1"),
        ("pow -1..2 0", "1"),
        ("pow 0 1/3", "0"),
        ("pow 0 1..2", "0"),
        ("min 1/3 0.5..2", "1/3"),
        ("min 1 1..2", "1"),
        ("max 1/3 -1..0.25", "1/3"),
        ("exp 0", "1"),
        ("log 1", "0"),
        ("sin 0", "0"),
        ("cos 0", "1"),
        ("tanh 0", "0"),
        ("arctan 0", "0"),
        ("arccos 1", "0"),
        ("sign 0", "0"),
        ("sign 0..0", "0"),
        ("sign 0.1..0.2", "1"),
        ("sign -0.2..-0.1", "-1"),
        ("floor -0.9..-0.1", "-1"),
        ("ceil 1.1..2", "2"),
        ("mod -7/2 3", "5/2"),
        ("gcd -4 6", "2"),
        ("lcm 4 6", "12"),
        ("factorial 0", "1"),
        ("binomial 5 2", "10"),
        ("binomial 2 5", "0"),
    ],
)
def test_a_value_that_is_plainly_a_fraction_stays_one(call, expected):
    name, *arguments = call.split()
    assert operate(name, *map(given, arguments)) == Fraction(expected)


@pytest.mark.parametrize(
    ("call", "low", "high"),
    [
        ("abs -2..1", 0, 2),
        ("pow -1..2 4", 0, 16),
        ("pow 0..8 1/3", 0, 2),
        ("pow 0..0.25 0.5..2", 0, 0.5),
        ("sqrt 0..4", 0, 2),
        ("exp -1000000", 0, 0),
        ("sin 1e300", -1, 1),
        ("cos -3..3", -1, 1),
        ("tanh 1000000", 1, 1),
        ("tanh -1000000", -1, -1),
    ],
)
def test_a_result_keeps_to_the_range_of_its_function(call, low, high):
    name, *arguments = call.split()
    result = operate(name, *map(given, arguments))
    assert (float(result.low), float(result.high)) == (low, high)


@pytest.mark.parametrize(
    "call",
    [
        "div 1 0",
        "mod 1 0",
        "log 0",
        "log -2..-1",
        "sqrt -0.2..-0.1",
        "arcsin 1.1",
        "pow 0 -1",
        "pow 0 -1/3",
        "pow -8 1/3",
        "pow -1/2 1/2",
        "pow -0.5..-0.25 0.1..0.9",
        "gcd 1/2 2",
        "lcm 2 1.1..1.9",
        "factorial -1",
        "binomial 3 -1",
    ],
)
def test_what_has_no_real_value_is_undefined(call):
    name, *arguments = call.split()
    with pytest.raises(Undefined):
        operate(name, *map(given, arguments))


@pytest.mark.parametrize(
    "call",
    [
        *(f"{name} {span}" for name in ("sign", "log") for span in ("-1..1", "0..1", "-1..0")),
        "sqrt -0.5..0",
        "sqrt -0.5..0.5",
        "div 1 0..1",
        "floor 0.9..1",
        "ceil 1..1.1",
        "pow 0 -1..1",
        "pow -1..0 1/3",
        "pow -1..1 1/3",
        "pow 0..1 -1/3",
        "pow 0..1 0..0",
        "pow -2 1.5..2",
        "factorial 2..2.5",
        "arctan 0..100",
        "arctan -100..0",
        "exp 50000",
        "pow 10 20001",
    ],
)
def test_what_cannot_be_told_is_uncertain(call):
    name, *arguments = call.split()
    with pytest.raises(Uncertain):
        operate(name, *map(given, arguments))


def test_factorials_are_exact_up_to_a_thousand():
    assert operate("factorial", Fraction(1000)) == math.prod(range(1, 1001))
    with pytest.raises(Uncertain):
        operate("factorial", Fraction(1001))


@pytest.mark.parametrize("base", [Fraction(2), Fraction(1, 2)], ids=str)
def test_a_fraction_of_more_than_8000_bits_goes_on_as_an_interval(base):
    assert operate("mul", base**7998, base) == base**7999
    longer = operate("mul", base**7999, base)
    assert isinstance(longer, Interval)
    assert encloses(longer, real(base) ** 8000)


@pytest.mark.parametrize(
    ("a", "b", "can_be_equal"),
    [
        ("1/3", "1/3", True),
        ("1/3", "1/2", False),
        ("0..1", "1..2", True),
        ("0..1", "1.1..2", False),
        ("0..3", "1/3", True),
    ],
)
def test_two_numbers_overlap_if_they_can_be_equal(a, b, can_be_equal):
    assert intervals.overlap(given(a), given(b)) is can_be_equal
    assert intervals.overlap(given(b), given(a)) is can_be_equal


def test_the_middle_is_halfway_between_the_ends():
    assert intervals.middle(given("-1..4")) == Fraction(3, 2)
    assert intervals.middle(given("1/3")) == Fraction(1, 3)
