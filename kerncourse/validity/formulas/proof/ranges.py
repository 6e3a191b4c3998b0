"""Exact bounds on the values of an expression, from bounds on its parts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce

import sympy as sp
from sympy import Expr

from . import terms
from .constants import INFINITE, by_size, compare, enclose, sign

# Beyond these, an end takes too long to compute with, and a cruder one takes its place.
MOST_BITS = 3000
LARGEST_EXPONENT = 1000

End = tuple[Expr, bool]  # a number, and whether it may be taken


@dataclass(frozen=True)
class Range:
    """All values lie between `low` and `high`. An end that is not closed is never taken."""

    low: Expr = -sp.oo
    high: Expr = sp.oo
    low_closed: bool = False
    high_closed: bool = False

    def ends(self) -> list[End]:
        return [(self.low, self.low_closed), (self.high, self.high_closed)]

    def is_nonnegative(self) -> bool:
        return sign(self.low) >= 0

    def is_positive(self) -> bool:
        return sign(self.low) > 0 if self.low_closed else sign(self.low) >= 0

    def interior(self) -> "Range":
        return Range(self.low, self.high)

    def covers(self, other: "Range") -> bool:
        return hull(self.ends() + other.ends()) == self

    def meet(self, other: "Range") -> "Range":
        """What the two have in common."""
        # Of two ends at the same number, the open one is the narrower.
        higher = max(self, other, key=lambda r: (by_size(r.low), not r.low_closed))
        lower = min(self, other, key=lambda r: (by_size(r.high), r.high_closed))
        return Range(higher.low, lower.high, higher.low_closed, lower.high_closed)

    def through(self, monotone: Callable[[Expr], Expr]) -> "Range":
        """The image under a function that is continuous and strictly monotone here."""
        return hull([(monotone(end), closed) for end, closed in self.ends()])

    def modulus(self) -> "Range":
        ends = [(sign(end) * end, closed) for end, closed in self.ends()]
        if sign(self.low) < 0 < sign(self.high):
            ends.append((sp.S.Zero, True))
        return hull(ends)

    def coarsened(self, is_unwieldy: Callable[[Expr], bool]) -> "Range":
        """A wider range, with 0 or infinity in place of an unwieldy end."""
        wider = self
        if is_unwieldy(self.low):
            low = sp.S.Zero if sign(self.low) == 1 else -sp.oo
            wider = replace(wider, low=low, low_closed=False)
        if is_unwieldy(self.high):
            high = sp.S.Zero if sign(self.high) == -1 else sp.oo
            wider = replace(wider, high=high, high_closed=False)
        return wider


def closed(low: Expr | int, high: Expr | int) -> Range:
    """The range with both its ends, as far as they are finite."""
    return Range(sp.S(low), sp.S(high), low not in INFINITE, high not in INFINITE)


POSITIVE = Range(sp.S.Zero)
NONNEGATIVE = closed(0, sp.oo)


def hull(ends: list[End]) -> Range:
    """The smallest range that has all these ends."""
    numbers = [end for end, _ in ends]
    low = min(numbers, key=by_size)
    high = max(numbers, key=by_size)
    taken = [end for end, is_closed in ends if is_closed and end not in INFINITE]
    low_closed = any(compare(end, low) == 0 for end in taken)
    high_closed = any(compare(end, high) == 0 for end in taken)
    return Range(low, high, low_closed, high_closed)


def plus(a: Range, b: Range) -> Range:
    low = -sp.oo if -sp.oo in (a.low, b.low) else a.low + b.low
    high = sp.oo if sp.oo in (a.high, b.high) else a.high + b.high
    return Range(low, high, a.low_closed and b.low_closed, a.high_closed and b.high_closed)


def times(a: Range, b: Range) -> Range:
    return hull([_product_of_ends(p, q) for p in a.ends() for q in b.ends()])


def _product_of_ends(first: End, second: End) -> End:
    p, p_closed = first
    q, q_closed = second
    product_sign = sign(p) * sign(q)
    if product_sign == 0:
        return sp.S.Zero, (p_closed and sign(p) == 0) or (q_closed and sign(q) == 0)
    if p in INFINITE or q in INFINITE:
        return product_sign * sp.oo, False
    return p * q, p_closed and q_closed


def _fixed_power(base: Range, p: Expr) -> Range:
    """The range of a power whose exponent is a number other than 0."""
    if isinstance(exact := enclose(p), Fraction):
        p = sp.Rational(exact)  # SymPy does not know that ⌊π⌋ is odd
    has_pole = sign(p) == -1  # at 0
    if p.is_odd and not has_pole:
        return base.through(lambda t: t**p)
    if p.is_odd and not base.is_nonnegative():
        if sign(base.high) > 0:
            return Range()  # the pole lies inside
        return base.through(lambda t: t**p if sign(t) else -sp.oo)
    # The exponent is even, or else the power has a value only where the base is not negative.
    return base.modulus().through(lambda t: sp.oo if has_pole and sign(t) == 0 else t**p)


def _power(e: Expr, base: Range, exponent: Range) -> Range:
    if e.exp.is_number and sign(e.exp) != 0:
        return _fixed_power(base, e.exp)
    if base.is_positive():
        return times(exponent, _logarithm(base)).coarsened(_is_far).through(sp.exp)
    if base.is_nonnegative() or e.exp.is_even:
        at_most_one = exponent.is_nonnegative() and closed(-1, 1).covers(base)
        return closed(0, 1) if at_most_one else NONNEGATIVE
    return Range()


def _logarithm(argument: Range) -> Range:
    return argument.through(lambda t: sp.log(t) if sign(t) > 0 else -sp.oo)


def _cosine(angle: Range) -> Range:
    angle = angle.modulus()
    return angle.through(sp.cos) if compare(angle.high, sp.pi) <= 0 else closed(-1, 1)


def _sine(angle: Range) -> Range:
    return _cosine(angle.through(lambda t: t - sp.pi / 2))


def _minimum(parts: list[Range]) -> Range:
    """It reaches its low end if one part does, and its high end only if all parts get so far."""
    lows = hull([(part.low, part.low_closed) for part in parts])
    common = reduce(Range.meet, parts)
    return Range(lows.low, common.high, lows.low_closed, common.high_closed)


def _negated(part: Range) -> Range:
    return part.through(lambda t: -t)


def _is_long(end: Expr) -> bool:
    return any(max(abs(c.p), c.q).bit_length() > MOST_BITS for c in end.atoms(sp.Rational))


def _is_far(end: Expr) -> bool:
    return compare(sign(end) * end, LARGEST_EXPONENT) > 0


def values(e: Expr, known: Mapping[Expr, Range]) -> Range:
    """A range for `e`, wherever it has a value. `known` has ranges for some of its parts."""
    if e.is_number:
        enclose(e)  # raises an error unless it is a real number
        return closed(e, e)
    parts = [values(part, known).coarsened(_is_long) for part in e.args]
    if e.is_Pow and e.exp.is_even and abs(e.base) in known:  # as after σ ≠ 0
        base, exponent = parts
        parts = [base.modulus().meet(known[abs(e.base)]), exponent]
    found = _from_parts(e, parts)
    return found.meet(known[e]) if e in known else found


def _from_parts(e: Expr, parts: list[Range]) -> Range:
    """A range for `e`, from one for each of its arguments."""
    match e:
        case sp.Symbol() if e.is_positive:
            return closed(1, sp.oo) if e.is_integer else POSITIVE
        case sp.Symbol() if e.is_nonnegative:
            return NONNEGATIVE
        case terms.Smallest() | terms.Largest():
            return parts[0]
        case sp.Add():
            return reduce(plus, parts)
        case sp.Mul():
            return reduce(times, parts)
        case sp.Pow():
            return _power(e, *parts)
        case sp.exp() | sp.sinh() | sp.tanh() | sp.atan():
            return parts[0].coarsened(_is_far).through(e.func)
        case sp.asin() | sp.acos():
            return parts[0].meet(closed(-1, 1)).through(e.func)
        case sp.log():
            return _logarithm(parts[0])
        case sp.Abs():
            return parts[0].modulus()
        case sp.cosh():
            return parts[0].coarsened(_is_far).modulus().through(sp.cosh)
        case sp.sin():
            return _sine(parts[0])
        case sp.cos():
            return _cosine(parts[0])
        case terms.Min():
            return _minimum(parts)
        case terms.Max():
            return _negated(_minimum([_negated(part) for part in parts]))
        case terms.Gcd() | terms.Lcm() if all(part.is_positive() for part in parts):
            return closed(1, sp.oo)
        case terms.Gcd() | terms.Lcm():
            return NONNEGATIVE
        case terms.Floor() | terms.Ceiling() if parts[0].is_nonnegative():
            return NONNEGATIVE
        case terms.Factorial():
            return closed(1, sp.oo)
        case terms.Indicator():
            return closed(0, 1)
        case terms.Sign() | terms.Sinc():
            return closed(-1, 1)
    return Range()
