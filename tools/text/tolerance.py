"""How near two printed things must be. A decimal is right to its digits."""

from typing import NamedTuple

from tools.text.findings import Unchecked
from tools.text.tex import tree
from tools.text.tex.tree import Node, Number

LIMIT = 1e-4  # how near a → b must come
HALF = 0.5 + 1e-9  # of the last digit; a tie may be rounded either way


class Digits(NamedTuple):
    """The last digit of a number as it is printed."""

    unit: float  # what it is worth: 0.01 in 0.37, and in 37%
    is_whole: bool


def digits_of(node: Node) -> Digits | None:
    """Of a printed number, or the finest of a listed vector or matrix. None for a formula."""
    match node:
        case Number(digits, percent):
            decimals = len(digits.partition(".")[2]) + (2 if percent else 0)
            return Digits(10.0**-decimals, is_whole=not decimals)
        case tree.Negative(inner) | tree.Group(inner) | tree.PlusMinus(inner):
            return digits_of(inner)
        case tree.Transposed(inner) | tree.Power(tree.Tuple() as inner, tree.Name("T" | "t")):
            return digits_of(inner)
        case tree.Product((Number() as mantissa, tree.Power(Number("10"), exponent))):
            return _scaled(digits_of(mantissa), exponent)
        case tree.Tuple(items) | tree.Matrix(items):
            rounded = [found for found in map(digits_of, items) if found and not found.is_whole]
            return min(rounded, default=None)
    return None


def _scaled(mantissa: Digits | None, exponent: Node) -> Digits | None:
    """The last digit of 1.1 × 10⁻⁷ is worth 10⁻⁸."""
    match exponent:
        case Number(power) if mantissa:
            return Digits(mantissa.unit * 10 ** float(power), is_whole=False)
        case tree.Negative(Number(power)) if mantissa:
            return Digits(mantissa.unit / 10 ** float(power), is_whole=False)
    return None


def allowed(relation: str, printed: list[Digits]) -> float:
    """After =, a whole number is exact and a decimal is rounded. After ≈, both are rounded.

    Where = joins two decimals, neither is a rounding of the other: 0.3 is not 0.34.
    """
    if relation == r"\to":
        return LIMIT
    if relation == "=":
        return HALF * min((digits.unit for digits in printed if not digits.is_whole), default=0)
    if relation != r"\approx":
        return 0
    if not printed:
        raise Unchecked("say how near ≈ is: <!-- within 0.01 -->")
    return HALF * max(digits.unit for digits in printed)
