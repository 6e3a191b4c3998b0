"""Points and parameters as the exact evaluator takes them."""

from fractions import Fraction


def exact(numbers):
    if isinstance(numbers, set):
        return frozenset(numbers)
    return tuple(map(exact, numbers)) if isinstance(numbers, tuple) else Fraction(numbers)
