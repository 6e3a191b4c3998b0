"""The value of a term in floating point with very many digits."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import mpmath

from tools.audit.formulas.terms import Term

DIGITS = 150
mp = mpmath.MPContext()
mp.dps = DIGITS

# Two numbers that differ by less than this share of their size are taken to be equal.
ROUNDING = mp.mpf(10) ** (20 - DIGITS)
# When two numbers beyond this size cancel, what rounding took from them may be all that is left.
HUGE = mp.mpf(10) ** 60
# The exponential of more than this has too many digits for a sum with it to keep any meaning.
LARGEST_EXPONENT = 10**7

# A number, a tuple for a vector or a matrix, a frozenset, or a function that stands for k1, f or P.
Value = Any


class Undefined(ArithmeticError):
    """The term has no real value here."""


class TooLarge(ArithmeticError):
    """The term has a value here, but not one that this module can vouch for."""


def real(number: Fraction | int | float) -> Value:
    fraction = Fraction(number)
    return mp.mpf(fraction.numerator) / fraction.denominator


def difference(a: Value, b: Value) -> Value:
    """a − b, and exactly 0 where they agree but for rounding. Sums and comparisons use it too."""
    if isinstance(a, tuple):
        return tuple(map(difference, a, b))
    if abs(a) > HUGE and abs(a - b) < abs(a) / HUGE:
        raise TooLarge
    return mp.zero if abs(a - b) <= ROUNDING * abs(a) else a - b


def quotient(a: Value, b: Value) -> Value:
    if b == 0:
        raise Undefined("a division by 0")
    return a / b


def power(base: Value, exponent: Value) -> Value:
    if difference(exponent, mp.nint(exponent)) == 0:
        exponent = mp.nint(exponent)
    elif base < 0:
        raise Undefined("a root of a negative number")
    if base == 0 and exponent < 0:
        raise Undefined("a division by 0")
    if abs(exponent) > LARGEST_EXPONENT:
        raise TooLarge
    return base**exponent


def dot(u: Value, v: Value) -> Value:
    total = mp.zero
    for a, b in zip(u, v, strict=True):
        total = difference(total, -a * b)
    return total


def limited(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """The function, for arguments of a size at which its value still has a meaning."""

    def within_limit(a: Value) -> Value:
        if abs(a) > LARGEST_EXPONENT:
            raise TooLarge
        return function(a)

    return within_limit


def zero_of(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """A sine or cosine that is 0 at its multiples of π/2, although π is rounded."""
    return lambda a: mp.zero if abs(function(a)) <= ROUNDING * abs(a) else function(a)


OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": lambda a, b: difference(a, -b),
    "-": difference,
    "*": operator.mul,
    "/": quotient,
    "^": power,
    "negative": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "exp": limited(mp.exp),
    "sinh": limited(mp.sinh),
    "cosh": limited(mp.cosh),
    "tanh": limited(mp.tanh),
    "sin": limited(zero_of(mp.sin)),
    "cos": limited(zero_of(mp.cos)),
    "tan": limited(lambda a: quotient(zero_of(mp.sin)(a), zero_of(mp.cos)(a))),
    "sign": mp.sign,
    "floor": limited(lambda a: mp.floor(a) if difference(a, mp.nint(a)) else mp.nint(a)),
    "log": lambda a: mp.log(a) if difference(a, 1) else mp.zero,
    "sqrt": mp.sqrt,
    "arcsin": mp.asin,
    "arctan": mp.atan,
    "gcd": lambda a, b: mp.mpf(math.gcd(int(a), int(b))),
    "lcm": lambda a, b: mp.mpf(math.lcm(int(a), int(b))),
    "dot": dot,
    "form": lambda u, matrix, v: dot(u, [dot(row, v) for row in matrix]),
    "norm": lambda u: mp.sqrt(dot(u, u)),
    "entry": lambda u, index: u[int(index) - 1],
    "indicator": lambda holds: mp.mpf(holds),
    "intersection": operator.and_,
    "union": operator.or_,
    "symmetric difference": operator.xor,
    "size": lambda elements: mp.mpf(len(elements)),
}
RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
REDUCTIONS = {"sum": lambda terms: dot(terms, [1] * len(terms)), "product": mp.fprod}
CONSTANTS = {"pi": mp.mpf(mp.pi), "e": mp.mpf(mp.e)}


def value(term: Term, given: Mapping[str, Value]) -> Value:
    """`given` has the points, the parameters, and a function for each of k1, k2, f and P."""
    name = term.name
    if not term.arguments:
        if name[0].isdigit():
            return mp.mpf(name)
        return CONSTANTS[name] if name in CONSTANTS else given[name]
    if name in REDUCTIONS:
        indices = range(1, len(given["x"]) + 1)
        return REDUCTIONS[name]([value(term.arguments[0], {**given, "i": i}) for i in indices])
    if name == "cases":  # only the branch that is taken needs a value
        then, condition, otherwise = term.arguments
        return value(then if value(condition, given) else otherwise, given)
    arguments = [value(argument, given) for argument in term.arguments]
    if name in RELATIONS:
        a, b = arguments
        if isinstance(a, tuple | frozenset):
            return RELATIONS[name](a, b)
        return RELATIONS[name](difference(a, b), 0)
    function = OPERATIONS[name] if name in OPERATIONS else given[name]
    result = function(*arguments)
    if isinstance(result, mp.mpc) or result == -mp.inf:
        raise Undefined(f"{name} outside its domain")
    return result
