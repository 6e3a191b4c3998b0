"""Whether two formulas are the same function on a space. An answer of True is exact."""

from functools import lru_cache

import sympy as sp
from sympy import Expr

from . import terms
from .constants import REMEMBERED
from .signs import continuous, defined, has_sign, is_small, nonnegative, nonzero, positive, values
from .space import Space
from .terms import CORNERS, DIMENSION, WAVES, IsNonnegative, IsPositive, IsZero, Max, Min

Axis = tuple[Expr, Expr]  # one coordinate of x and of y


@lru_cache(REMEMBERED)
def tidy(e: Expr, space: Space, ordered: Axis | None = None, factor: bool = False) -> Expr:
    """The same function, with known signs used to remove corners and to split powers.

    With an axis as `ordered`, it is the same only where x ≤ y in that coordinate. With `factor`,
    the arguments of moduli, powers and logarithms are factored first.
    """
    if e == DIMENSION and values(e, space).low == values(e, space).high:
        return values(e, space).low
    if e.is_Atom:
        return e
    e = e.func(*(tidy(part, space, ordered, factor) for part in e.args))
    match e:
        case Min() | Max():
            return _extremum(e, space, ordered)
        case sp.Abs():
            return _modulus(_factored(e.args[0], factor), space, ordered)
        case terms.Indicator():
            return _indicator(e, space, ordered)
        case terms.Sign():
            return sp.Mul(*(_sign(part, space) for part in sp.Mul.make_args(e.args[0])))
        case terms.Lcm() if all(positive(part, space) for part in e.args):
            return sp.Mul(*e.args) / terms.Gcd(*e.args)
        case terms.Binomial() if nonnegative(e.args[0] - e.args[1], space):
            n, k = e.args
            return terms.Factorial(n) / (terms.Factorial(k) * terms.Factorial(n - k))
        case terms.Sinc():
            return terms.Sinc(_up_to_sign(e.args[0]))
        case sp.exp():
            p, logarithm = e.args[0].as_independent(*space.variables, as_Add=False)
            return logarithm.args[0] ** p if logarithm.func is sp.log else e
        case sp.acos():
            return sp.pi / 2 - sp.asin(e.args[0])
        case sp.cos() | sp.cosh():
            return _cosine(e, space)
        case sp.Pow() if _is_zero_or_one(e.base) and positive(e.exp, space):
            return e.base
        case sp.Pow() if e.base == -1 and all(map(space.is_whole, sp.Add.make_args(e.exp))):
            return sp.Mul(*map(_parity, sp.Add.make_args(e.exp)))
        case sp.Pow() if e.exp.is_even and e.base.func is sp.sin:
            return sp.sin(_up_to_sign(e.base.args[0])) ** e.exp
        case sp.Pow() if not e.exp.is_integer or not space.is_constant(e.exp):
            return _power(e, space, factor)
        case sp.log():
            powers = _powers(e.args[0], space, factor, strict=True)
            return sp.Add(*(p * sp.log(base) for base, p in powers))
        case sp.Mul():
            return _one_product(_cut_off(e, space))
    return e


def _is_zero_or_one(e: Expr) -> bool:
    return e == 0 or isinstance(e, terms.Indicator)


def _parity(n: Expr) -> Expr:
    """(−1)ⁿ for a whole number, written alike for n and for −n."""
    coefficient, rest = n.as_coeff_Mul()
    return sp.S.NegativeOne ** (abs(coefficient) * rest)


def _one_product(e: Expr) -> Expr:
    """Products and quotients of products over the coordinates are one such product."""
    powers = {factor: factor.as_base_exp() for factor in sp.Mul.make_args(e)}
    bodies = {
        factor: base.args[0] ** p
        for factor, (base, p) in powers.items()
        if isinstance(base, terms.Product) and p.is_Integer
    }
    if len(bodies) < 2:
        return e
    others = [factor for factor in powers if factor not in bodies]
    return sp.Mul(terms.Product(sp.Mul(*bodies.values())), *others)


def _factored(e: Expr, factor: bool) -> Expr:
    """Sums over the coordinates stay closed, so that ‖x − y‖ can still be recognised."""
    if not (factor and is_small(e)):
        return e
    letters = {part: sp.Dummy(real=True) for part in sp.ordered(e.atoms(terms.Binder))}
    return sp.factor(e.xreplace(letters)).xreplace({a: part for part, a in letters.items()})


def _at_least_zero(gap: Expr, space: Space, ordered: Axis | None) -> bool:
    return nonnegative(gap, space) or (ordered is not None and _rises(gap, space, ordered))


def _rises(gap: Expr, space: Space, axis: Axis) -> bool:
    """Whether gap ≥ 0 for x ≤ y: it is so at x = y, and it grows as the two move apart."""
    x, y = axis
    interval = space.widened(space.range)
    if space.axis(gap) != axis or not continuous(gap, interval):
        return False
    inside = space.widened(space.range.interior())  # continuity takes care of the ends
    slopes = gap.diff(y), -gap.diff(x)
    return nonnegative(space.diagonal(gap), space) and any(
        defined(slope, inside) and nonnegative(slope, inside) for slope in slopes
    )


def _extremum(e: Expr, space: Space, ordered: Axis | None) -> Expr:
    """The argument that always wins. Failing that, max(c, min(a, b)) as a minimum."""
    for a in e.args:
        leads = (a - b if isinstance(e, Max) else b - a for b in e.args)
        if all(_at_least_zero(lead, space, ordered) for lead in leads):
            return a
    constants, others = sp.sift(e.args, space.is_constant, binary=True)
    if isinstance(e, Max) and len(others) == 1 and isinstance(others[0], Min):
        return Min(*(Max(a, *constants) for a in others[0].args))
    return e


def _modulus(inner: Expr, space: Space, ordered: Axis | None) -> Expr:
    for candidate in (inner, -inner):
        if _at_least_zero(candidate, space, ordered):
            return candidate
    return sp.Mul(*map(abs, sp.Mul.make_args(inner)))


def _sign(e: Expr, space: Space) -> Expr:
    return sp.S.One if positive(e, space) else terms.Sign(e)


def _indicator(e: Expr, space: Space, ordered: Axis | None) -> Expr:
    (gap,) = e.args
    if isinstance(e, IsZero):
        return _is_zero(gap, space)
    if isinstance(e, IsNonnegative):
        if _at_least_zero(gap, space, ordered):
            return sp.S.One
        if not nonzero(gap, space):
            return IsZero(_up_to_sign(gap)) if nonnegative(-gap, space) else e
    return _is_positive(gap, space, ordered)


def _is_zero(gap: Expr, space: Space) -> Expr:
    """[gap = 0], tidied."""
    if nonzero(gap, space):
        return sp.S.Zero
    if isinstance(gap, terms.Mod):
        multiple, m = gap.args
        return _congruence(multiple, m, space)
    return IsZero(_up_to_sign(gap))


def _is_positive(gap: Expr, space: Space, ordered: Axis | None) -> Expr:
    """[gap > 0], tidied. Where it can be, it is split into indicators of x and of y."""
    if positive(gap, space):
        return sp.S.One
    if _at_least_zero(-gap, space, ordered):
        return sp.S.Zero
    if gap.is_Mul and space.is_mixed(gap):
        a, b = gap.as_independent(*space.y, as_Add=False)
        if a.has(*space.x):
            both = (IsPositive(a) * IsPositive(b), IsPositive(-a) * IsPositive(-b))
            return tidy(sp.Add(*both), space)
    if gap.could_extract_minus_sign() and nonzero(gap, space):
        return 1 - IsPositive(-gap)
    constant, rest = gap.as_coeff_Add()
    if isinstance(rest, Min):
        return sp.Mul(*(IsPositive(a + constant) for a in rest.args))
    if isinstance(-rest, Max):
        return sp.Mul(*(IsPositive(constant - a) for a in (-rest).args))
    return IsPositive(gap)


def _congruence(multiple: Expr, m: Expr, space: Space) -> Expr:
    """m divides a − b if a and b leave the same remainder. For m = 2, so it is with a + b."""
    a, minus_b = sp.expand(_up_to_sign(multiple)).as_independent(*space.y, as_Add=True)
    b = minus_b if m == 2 and space.is_whole(minus_b) and minus_b == space.swap(a) else -minus_b
    return IsZero(terms.Mod(a, m) - terms.Mod(b, m))


def _up_to_sign(e: Expr) -> Expr:
    """e or −e at each point, without the moduli among its factors."""
    return sp.Mul(*(f.args[0] if isinstance(f, sp.Abs) else f for f in sp.Mul.make_args(e)))


def _cosine(e: Expr, space: Space) -> Expr:
    """Both cos and cosh are even, and cos(π n) is (−1)ⁿ."""
    angle = _up_to_sign(e.args[0])
    half_turns = sp.expand(angle / sp.pi)
    if e.func is sp.cos and space.is_whole(half_turns):
        return tidy(sp.S.NegativeOne**half_turns, space)
    return e.func(angle)


def _cut_off(product: Expr, space: Space) -> Expr:
    """h [c h ≥ 0] is max(0, h), for c > 0."""
    for indicator in product.args:
        if isinstance(indicator, IsPositive | IsNonnegative):
            for factor in product.args:
                base, p = factor.as_base_exp()
                if factor is indicator or not (base.is_Add and positive(p, space)):
                    continue
                ratio = sp.cancel(indicator.args[0] / base)
                if space.is_constant(ratio) and defined(ratio, space) and positive(ratio, space):
                    others = [f for f in product.args if f not in (indicator, factor)]
                    return sp.Mul(Max(0, base) ** p, *others)
    return product


def _powers(e: Expr, space: Space, factor: bool, strict: bool) -> list[tuple[Expr, Expr]]:
    """Bases and exponents whose product is e. If it is split at all, no base is negative."""
    powers = []
    for part in sp.Mul.make_args(_factored(e, factor)):
        base, p = part.as_base_exp()
        powers.append((-base if p.is_integer and positive(-base, space) else base, p))
    # Turning the sign of a base keeps the modulus of the product, and e is not negative.
    if has_sign(e, space, strict) and all(has_sign(base, space, strict) for base, _ in powers):
        return powers
    return [(e, sp.S.One)]


def _power(e: Expr, space: Space, factor: bool) -> Expr:
    """(a b)ᵖ as aᵖ bᵖ, or as exp(p log a + p log b) if p depends on the points."""
    if not space.is_constant(e.exp) and positive(e.base, space):
        powers = _powers(e.base, space, factor, strict=True)
        return sp.exp(e.exp * sp.Add(*(p * sp.log(base) for base, p in powers)))
    powers = _powers(e.base, space, factor, strict=not positive(e.exp, space))
    return sp.Mul(*(base ** (p * e.exp) for base, p in powers))


def without_extrema(e: Expr) -> Expr:
    """With min(a, b) = (a + b − |a − b|)/2 and max(a, b) = (a + b + |a − b|)/2."""

    def by_modulus(extremum: Expr) -> Expr:
        a, *others = extremum.args
        b = without_extrema(extremum.func(*others))
        return (a + b + (1 if isinstance(extremum, Max) else -1) * abs(a - b)) / 2

    return e.replace(lambda part: isinstance(part, terms.Extremum), by_modulus)


def vanishes(gap: Expr) -> bool:
    """Whether algebra alone, with the laws of the exponential, shows that it is 0."""
    gap = sp.expand(gap)
    if gap.has(*WAVES, sp.tanh):
        gap = sp.expand(gap.rewrite([*WAVES, sp.tanh], sp.exp))
    return sp.expand(sp.numer(sp.together(gap))) == 0


def same_by_algebra(a: Expr, b: Expr, space: Space) -> bool:
    return a == b or vanishes(tidy(a - b, space))


def with_fixed_lengths(e: Expr, space: Space) -> Expr:
    """With its value in place of each sum that the conditions fix, such as ‖x‖² on a sphere."""
    bounds = {
        part: values(part, space) for part, _ in space.bounds if isinstance(part, terms.Total)
    }
    fixed = {part: bound.low for part, bound in bounds.items() if bound.low == bound.high}
    return sp.expand(e).xreplace(fixed) if fixed else e


def same_by_lengths(a: Expr, b: Expr, space: Space) -> bool:
    """By algebra, once the lengths that the conditions fix are put in."""
    gap = with_fixed_lengths(a - b, space)
    return gap != a - b and vanishes(tidy(gap, space))


def same_by_moduli(a: Expr, b: Expr, space: Space) -> bool:
    """By algebra, once minima and maxima are written with moduli."""
    return vanishes(tidy(without_extrema(a - b), space, factor=True))


def same_by_cases(a: Expr, b: Expr, space: Space) -> bool:
    """For x ≤ y and for y ≤ x, if both depend on one coordinate only."""
    gap = a - b
    axis = space.axis(gap)
    if axis is None or not gap.has(*CORNERS):
        return False
    return all(vanishes(tidy(case, space, axis, factor=True)) for case in (gap, space.swap(gap)))


@lru_cache(REMEMBERED)
def same(a: Expr, b: Expr, space: Space) -> bool:
    """Whether two functions, both of which have a value everywhere, are equal on the space."""
    tests = (same_by_algebra, same_by_lengths, same_by_moduli, same_by_cases)
    return any(test(a, b, space) for test in tests)
