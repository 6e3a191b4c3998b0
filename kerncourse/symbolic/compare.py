"""Whether an equation or an inequality holds. Numbers may refute one but never prove it."""

import random

import sympy as sp

from .functions import Value

RELATIONS = {">=": r"\ge", "<=": r"\le", ">": ">", "<": "<", "=": "="}
UNDECIDED = "could not be decided, so split it or declare what is positive"
SAMPLES = 3  # they only word the verdict: a step that they miss is refused as undecided
DIGITS = 40  # to which a sample is evaluated
ZERO_BELOW = 1e-20  # half of the digits may be lost to cancellation
# Samples are 1/7 to 12/7: these lie on both sides of 1, and seldom make a false step true.
LARGEST_NUMERATOR = 12
DENOMINATOR = 7


def fault(before: Value, relation: str, after: Value) -> str | None:
    """What is wrong with `before relation after`, or None if it is proved."""
    if relation not in RELATIONS:
        raise ValueError(f"relation must be one of {', '.join(RELATIONS)}, not {relation!r}.")
    left = sp.Matrix([before])
    right = sp.Matrix([after])
    if left.shape != right.shape and after != 0:
        return f"is false, since it turns shape {left.shape} into {right.shape}"
    if relation != "=" and min(left.shape) > 1:
        return "compares matrices, which has two meanings: compare entries, or a.T @ K @ a"
    gaps = left if after == 0 else left - right
    for gap in -gaps if "<" in relation else gaps:
        if wrong := _fault_of_gap(gap, relation):
            return wrong
    return None


def _fault_of_gap(gap: sp.Expr, relation: str) -> str | None:
    """The gap is the larger side less the smaller. Cheap rewritings are tried before dear ones."""
    strict = relation in ("<", ">")

    def holds(form: sp.Expr) -> bool:
        if strict:
            return bool(form.is_positive)
        return form == 0 or (relation != "=" and bool(form.is_nonnegative))

    def refutes(sample: sp.Expr) -> bool:
        return bool(abs(sample) > ZERO_BELOW and (relation == "=" or sample.is_negative))

    if holds(gap):
        return None
    expanded = sp.expand(gap)
    if holds(expanded):
        return None
    if expanded == 0 or any(map(refutes, _samples(gap))):
        return "is false"
    if not strict and sp.expand(sp.numer(sp.together(gap))) == 0:
        return None
    simple = sp.simplify(gap)
    if holds(simple) or holds(sp.factor(simple)):
        return None
    if gap.has(sp.Min, sp.Max) and holds(sp.simplify(gap.rewrite(sp.Abs))):
        return None
    return UNDECIDED


def _samples(gap: sp.Expr) -> list[sp.Expr]:
    """The expression at a few points that respect what is assumed of each symbol."""
    rng = random.Random(0)
    symbols = sorted(gap.free_symbols, key=str)
    points = [{symbol: _draw(symbol, rng) for symbol in symbols} for _ in range(SAMPLES)]
    values = [gap.subs(point).evalf(DIGITS, chop=True) for point in points if _allowed(point)]
    return [value for value in values if value.is_finite and abs(value).is_Number]


def _allowed(point: dict[sp.Symbol, sp.Rational]) -> bool:
    """`_draw` knows of signs and integers only, but a symbol may also be even or prime."""
    return all(sp.check_assumptions(number, symbol) for symbol, number in point.items())


def _draw(symbol: sp.Symbol, rng: random.Random) -> sp.Rational:
    size = sp.Rational(rng.randint(1, LARGEST_NUMERATOR), 1 if symbol.is_integer else DENOMINATOR)
    if symbol.is_nonnegative:
        return size
    if symbol.is_nonpositive:
        return -size
    return rng.choice([1, -1]) * size
