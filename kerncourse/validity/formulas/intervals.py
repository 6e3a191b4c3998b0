"""Arithmetic that cannot be wrong: a result is a fraction, or an interval that holds the value.

Interval ends are decimals, rounded outwards. The `decimal` standard has exp, ln and sqrt correctly
rounded, and we widen them by a further unit in the last place. The sine, cosine and arctangent
are summed here in integers, with a bound on the error. Everything else is built from those.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import (
    ROUND_CEILING,
    ROUND_FLOOR,
    Context,
    Decimal,
    DecimalException,
    DivisionByZero,
    InvalidOperation,
    Overflow,
)
from fractions import Fraction
from functools import lru_cache
from typing import Literal

DIGITS = 100  # of an interval's ends
LARGEST_EXPONENT = 20_000  # of ten. A larger value is `Uncertain`, before it can fill the memory
MOST_BITS = 8_000  # a fraction that grows longer goes on as an interval
LARGEST_FACTORIAL = 1_000  # n! and binomials are exact, so this keeps them to 2,568 digits

# A series is summed in whole multiples of 1/UNIT, for an argument no larger than these.
UNIT = 10 ** (DIGITS + 10)
LARGEST_ANGLE = 4  # a little over π
LARGEST_TANGENT = Fraction(1, 2)
HALVINGS = 3  # of an angle below π/2, which leave a tangent below 0.2

# Each term is cut off by less than 1/UNIT, and the later terms magnify that less than e⁴ < 55
# times. Fewer than 200 terms are summed. What is left out counts as one more, and so does the
# rounding of the argument.
SERIES_ERROR = Fraction(55 * 202, UNIT)


def _context(rounding: str) -> Context:
    traps = [DivisionByZero, InvalidOperation, Overflow]
    return Context(DIGITS, rounding, -LARGEST_EXPONENT, LARGEST_EXPONENT, traps=traps)


DOWN = _context(ROUND_FLOOR)
UP = _context(ROUND_CEILING)


class Undefined(ArithmeticError):
    """There is certainly no real value, as for 1/0."""


class Uncertain(ArithmeticError):
    """The intervals are too wide to tell, or the numbers too large."""


@dataclass(frozen=True)
class Interval:
    """Some number from `low` to `high`, both included."""

    low: Decimal
    high: Decimal


Real = Fraction | Interval
ZERO = Fraction(0)
ONE = Fraction(1)
TWO = Fraction(2)
HALF = Fraction(1, 2)


def enclose(a: Real) -> Interval:
    """The narrowest interval that holds the number."""
    if isinstance(a, Interval):
        return a
    return Interval(DOWN.divide(a.numerator, a.denominator), UP.divide(a.numerator, a.denominator))


def middle(a: Real) -> Fraction:
    return a if isinstance(a, Fraction) else Fraction(DOWN.divide(DOWN.add(a.low, a.high), 2))


def ends(a: Real) -> tuple[Fraction, Fraction] | tuple[Decimal, Decimal]:
    return (a, a) if isinstance(a, Fraction) else (a.low, a.high)


def overlap(a: Real, b: Real) -> bool:
    """Whether the two can be the same number."""
    low, high = ends(subtract(a, b))
    return low <= 0 <= high


def sign(a: Real) -> int:
    """−1, 0 or 1."""
    low, high = ends(a)
    if low > 0:
        return 1
    if high < 0:
        return -1
    if low == high:
        return 0
    raise Uncertain("this number is too close to 0 for its sign to be certain")


def whole(a: Real) -> int:
    """The number as an integer. Only a fraction is certain to be one."""
    if isinstance(a, Fraction) and a.denominator == 1:
        return a.numerator
    low, high = ends(a)
    if math.ceil(low) > high:
        raise Undefined("a whole number is needed")
    raise Uncertain("this number may or may not be whole")


def bits(a: Fraction) -> int:
    """The length of a fraction, on which the cost of its arithmetic depends."""
    return max(a.numerator.bit_length(), a.denominator.bit_length())


def _short(a: Fraction) -> Real:
    return a if bits(a) <= MOST_BITS else enclose(a)


def add(a: Real, b: Real) -> Real:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return _short(a + b)
    a = enclose(a)
    b = enclose(b)
    return Interval(DOWN.add(a.low, b.low), UP.add(a.high, b.high))


def negate(a: Real) -> Real:
    # A plain minus would round a decimal to the 28 digits of the default context.
    return -a if isinstance(a, Fraction) else Interval(a.high.copy_negate(), a.low.copy_negate())


def subtract(a: Real, b: Real) -> Real:
    return add(a, negate(b))


def multiply(a: Real, b: Real) -> Real:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return _short(a * b)
    if ZERO in (a, b):
        return ZERO
    a = enclose(a)
    b = enclose(b)
    corners = [(u, v) for u in (a.low, a.high) for v in (b.low, b.high)]
    low = min(DOWN.multiply(u, v) for u, v in corners)
    high = max(UP.multiply(u, v) for u, v in corners)
    return Interval(low, high)


def divide(a: Real, b: Real) -> Real:
    if sign(b) == 0:
        raise Undefined("division by 0")
    if isinstance(b, Fraction):
        return multiply(a, 1 / b)
    return multiply(a, Interval(DOWN.divide(1, b.high), UP.divide(1, b.low)))


def minimum(*numbers: Real) -> Real:
    """Exact if the least one is a fraction, even where others are intervals."""
    least = min(numbers, key=lambda a: ends(a)[1])
    if all(ends(least)[1] <= ends(a)[0] for a in numbers):
        return least
    return Interval(min(enclose(a).low for a in numbers), enclose(least).high)


def maximum(*numbers: Real) -> Real:
    return negate(minimum(*map(negate, numbers)))


def absolute(a: Real) -> Real:
    return maximum(a, negate(a), ZERO)


def _exceeds(a: Real, bound: int | Fraction) -> bool:
    """Whether |a| may be above the bound."""
    _, high = ends(absolute(a))
    return high > bound


def _rising(function: Callable[[Decimal], Decimal], a: Real) -> Interval:
    """The image under an increasing function of `decimal`, which rounds to the nearest."""
    a = enclose(a)
    return Interval(DOWN.next_minus(function(a.low)), UP.next_plus(function(a.high)))


def exp(a: Real) -> Real:
    return ONE if a == ZERO else maximum(_rising(UP.exp, a), ZERO)


def log(a: Real) -> Real:
    if sign(a) <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return ZERO if a == ONE else _rising(UP.ln, a)


def sqrt(a: Real) -> Real:
    low, high = ends(a)
    if high < 0:
        raise Undefined("a root of a negative number")
    if low < 0:
        raise Uncertain("this number may be negative")
    if isinstance(a, Fraction):
        root = Fraction(math.isqrt(a.numerator), math.isqrt(a.denominator))
        if root * root == a:
            return root
    return maximum(_rising(UP.sqrt, a), ZERO)


def power(base: Real, exponent: Real) -> Real:
    """0⁰ is 1, and a negative base needs a whole exponent."""
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        return _whole_power(base, exponent.numerator)
    if isinstance(exponent, Fraction) and exponent.denominator == 2:
        return _whole_power(sqrt(base), exponent.numerator)
    low, high = ends(base)
    if low > 0:
        return exp(multiply(exponent, log(base)))
    if high < 0:
        return _whole_power(base, whole(exponent))
    if low == high:  # 0 to a power is 0, 1 or undefined, by the sign of the exponent
        return _whole_power(ZERO, sign(exponent))
    if low < 0 or sign(exponent) <= 0:
        raise Uncertain("the base is too close to 0")
    top = enclose(base).high  # the base runs from 0 to here, and the power rises with it
    return Interval(Decimal(0), enclose(power(Interval(top, top), exponent)).high)


def _whole_power(base: Real, n: int) -> Real:
    """By repeated squaring, during which a fraction that grows too long becomes an interval."""
    if n < 0:
        return divide(ONE, _whole_power(base, -n))
    result: Real = ONE
    for digit in f"{n:b}":
        size = absolute(result)  # so that the square of an interval around 0 starts at 0
        result = multiply(size, size)
        if digit == "1":
            result = multiply(result, base)
    return result


def _series_value(total: int, argument: Interval) -> Real:
    """The sum of a series at the argument's lower end, widened to hold on all of the argument.

    No function that is summed here has a slope above 1, so it moves by at most that width.
    """
    centre = Fraction(total, UNIT)
    error = SERIES_ERROR + Fraction(UP.subtract(argument.high, argument.low))
    return Interval(enclose(centre - error).low, enclose(centre + error).high)


def _sinusoid(a: Real, first_power: Literal[0, 1]) -> Real:
    """The cosine 1 − t²/2! + … or the sine t − t³/3! + …, after whole turns are taken off."""
    turn = multiply(TWO, PI)
    turns = Fraction(round(middle(a) / middle(turn)))
    angle = enclose(subtract(a, multiply(turns, turn)))
    if _exceeds(angle, LARGEST_ANGLE):
        return Interval(Decimal(-1), Decimal(1))
    t = math.floor(Fraction(angle.low) * UNIT)
    term = t if first_power else UNIT
    total = 0
    n: int = first_power
    while term:
        total += term
        term = -_truncated(term * t * t, (n + 1) * (n + 2) * UNIT**2)
        n += 2
    return maximum(minimum(_series_value(total, angle), ONE), -ONE)


def _truncated(numerator: int, denominator: int) -> int:
    """The quotient rounded towards 0, so that the terms of a series do reach 0."""
    size = abs(numerator) // denominator
    return -size if numerator < 0 else size


def sin(a: Real) -> Real:
    return ZERO if a == ZERO else _sinusoid(a, first_power=1)


def cos(a: Real) -> Real:
    return ONE if a == ZERO else _sinusoid(a, first_power=0)


def arctan(a: Real) -> Real:
    """The series t − t³/3 + …, after tan(θ/2) = tan θ / (1 + √(1 + tan² θ)) has made t small."""
    if a == ZERO:
        return ZERO
    for _ in range(HALVINGS):
        a = divide(a, add(ONE, sqrt(add(ONE, _whole_power(a, 2)))))
    tangent = enclose(a)
    if _exceeds(tangent, LARGEST_TANGENT):
        raise Uncertain("the interval is too wide")
    t = math.floor(Fraction(tangent.low) * UNIT)
    odd_power = t
    total = 0
    n = 1
    while odd_power:
        total += _truncated(odd_power, n)
        odd_power = -_truncated(odd_power * t * t, UNIT**2)
        n += 2
    return multiply(TWO**HALVINGS, _series_value(total, tangent))


PI = multiply(Fraction(4), arctan(ONE))
E = exp(ONE)


def arcsin(a: Real) -> Real:
    """From tan(θ/2) = sin θ / (1 + cos θ), which has no pole at ±1."""
    cosine = sqrt(subtract(ONE, _whole_power(a, 2)))
    return multiply(TWO, arctan(divide(a, add(ONE, cosine))))


def arccos(a: Real) -> Real:
    return ZERO if a == ONE else subtract(multiply(HALF, PI), arcsin(a))


def tanh(a: Real) -> Real:
    """2 / (1 + e^(−2a)) − 1. For a negative number that could overflow, so it is mirrored."""
    _, high = ends(a)
    if high < 0:
        return negate(tanh(negate(a)))
    return subtract(divide(TWO, add(ONE, exp(multiply(-TWO, a)))), ONE)


def floor(a: Real) -> Real:
    low, high = ends(a)
    if math.floor(low) != math.floor(high):
        raise Uncertain("this number is too close to a whole one")
    return Fraction(math.floor(low))


def _count(a: Real) -> int:
    """The number as an argument of a factorial or a binomial."""
    n = whole(a)
    if n < 0:
        raise Undefined("a factorial of a negative number")
    if n > LARGEST_FACTORIAL:
        raise Uncertain("the factorial is too large")
    return n


OPERATIONS: dict[str, Callable[..., Real]] = {
    "add": add,
    "sub": subtract,
    "neg": negate,
    "mul": multiply,
    "div": divide,
    "pow": power,
    "abs": absolute,
    "min": minimum,
    "max": maximum,
    "sqrt": sqrt,
    "exp": exp,
    "log": log,
    "sin": sin,
    "cos": cos,
    "tan": lambda a: divide(sin(a), cos(a)),
    "sinh": lambda a: multiply(HALF, subtract(exp(a), exp(negate(a)))),
    "cosh": lambda a: multiply(HALF, add(exp(a), exp(negate(a)))),
    "tanh": tanh,
    "arcsin": arcsin,
    "arccos": arccos,
    "arctan": arctan,
    "sign": lambda a: Fraction(sign(a)),
    "floor": floor,
    "ceil": lambda a: negate(floor(negate(a))),
    "mod": lambda a, b: subtract(a, multiply(b, floor(divide(a, b)))),
    "gcd": lambda a, b: Fraction(math.gcd(whole(a), whole(b))),
    "lcm": lambda a, b: Fraction(math.lcm(whole(a), whole(b))),
    "factorial": lambda a: Fraction(math.factorial(_count(a))),
    "binomial": lambda n, k: Fraction(math.comb(_count(n), _count(k))),
}
# These are quicker to compute again than to look up.
CHEAP = frozenset({"add", "sub", "neg", "mul", "div", "abs", "min", "max"})


def operate(name: str, *arguments: Real) -> Real:
    """One operation of the language, on numbers. It may raise `Undefined` or `Uncertain`."""
    try:
        return OPERATIONS[name](*arguments) if name in CHEAP else _remembered(name, *arguments)
    except DecimalException:
        raise Uncertain("the value is too large") from None


@lru_cache(maxsize=4096)  # on a grid of points, the same arguments occur again and again
def _remembered(name: str, *arguments: Real) -> Real:
    return OPERATIONS[name](*arguments)
