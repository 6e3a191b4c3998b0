"""Proposals for minima, indicators and divisors, and for a map to the line."""

import sympy as sp
from sympy import Expr

from .. import terms
from ..guide import Guide
from ..identities import tidy
from ..rules import construction
from ..rules import counting as rules
from ..signs import of_x, positive, values
from ..space import MAPPED, Space, U
from ..terms import CORNERS, Gcd, Min
from .construction import times_outer
from .parts import of_first_point, separate, split, without_number
from .proposals import Proposal, Proposals


def indicator(e: Expr, space: Space, guide: Guide) -> Proposals:
    """[h(x) = h(y)], where h gives a set, a vector, a few numbers or one."""
    if not isinstance(e, terms.IsZero):
        return
    (gap,) = e.args
    differences = [part.base for part in sp.Add.make_args(gap) if part.is_Pow and part.exp == 2]
    if isinstance(gap, terms.Size):
        h = terms.Vector(*space.x)
    elif isinstance(gap, terms.Total) and gap.args[0].is_Pow:
        h = terms.Vector(_compared(gap.args[0].base, space))
    elif len(differences) > 1:
        h = terms.Column(*(_compared(difference, space) for difference in differences))
    else:
        h = _compared(gap, space)
    yield Proposal(rules.equality, data=[h])


def _compared(difference: Expr, space: Space) -> Expr:
    """h(x), in ±(h(x) − h(y)), with no minus sign in front."""
    h = of_first_point(difference, space)
    return -h if h.could_extract_minus_sign() else h


def minimum(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A function of min(h(x), h(y)) that rises is the minimum of two values of its diagonal."""
    if e.has(*CORNERS):
        yield Proposal(rules.minimum, data=[tidy(space.diagonal(e), space)])
    if isinstance(e, Min) and len(e.args) == 2:
        for argument in e.args:
            c, u, v, mixed = split(argument, space)
            if mixed == 1:
                yield Proposal(rules.crossed_minimum, data=[c * u, space.swap(v)])


def ordered_factors(e: Expr, space: Space, guide: Guide) -> Proposals:
    """u(x) v(y) for x ≤ y is v(x) v(y) times the smaller value of u/v, if that rises."""
    axis = space.axis(e)
    if axis is None or not e.has(*CORNERS):
        return
    _, y = axis
    below = tidy(e, space, axis, factor=True)  # the formula for x ≤ y
    factors = None if below.has(*CORNERS) else sp.separatevars(below, axis, dict=True)
    if not factors or factors[y] == 1:
        return
    v = space.swap(factors[y])
    if guide.is_negative(v, space):
        v = -v
    u = sp.powsimp(sp.factor(space.diagonal(below) / v))
    if positive(v, space):
        top, bottom = sp.fraction(sp.powsimp(sp.factor(u / v)))
        if guide.is_negative(bottom, space):  # x/(1 − x) reads better than −x/(x − 1)
            top = -top
            bottom = -bottom
        h = top / bottom
        yield times_outer(v, Min(h, space.swap(h)), space)
    yield Proposal(rules.crossed_minimum, data=[u, v])


def spline(e: Expr, space: Space, guide: Guide) -> Proposals:
    """For x ≤ y, a spline kernel has the degree 2p + 1 in x, and the rest has no corner."""
    axis = space.axis(e)
    if axis is None or not e.has(*CORNERS):
        return
    x, y = axis
    below = sp.expand(tidy(e, space, axis))
    if not below.is_polynomial(x, y):
        return
    degree = sp.degree(below, x)
    p = (degree - 1) / 2
    if not (p.is_Integer and p > 0):
        return
    k = rules.spline_formula(x, y, p)
    k_below = sp.expand(tidy(k, space, axis))
    c = below.coeff(x, degree) / k_below.coeff(x, degree)
    rest = sp.expand(below - c * k_below)
    if rest != 0:
        yield Proposal(construction.add, [c * k, rest])
    elif c != 1:
        yield Proposal(construction.scale, [k], [c])
    else:
        yield Proposal(rules.spline, data=[x, p])


def divisors(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A greatest common divisor, its logarithm, or a power series in that logarithm."""
    for gcd in sp.ordered(e.atoms(Gcd)):
        h = next((a for a in gcd.args if not a.has(*space.y)), gcd)
        yield Proposal(rules.common_divisor, data=[h])
        yield Proposal(rules.log_common_divisor, data=[h])
        g = tidy(e.xreplace({gcd: sp.exp(U)}), space)
        if space.is_constant(g) and e != gcd:
            yield Proposal(construction.power_series, [sp.log(gcd)], [g])


def mapped(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A formula that sees each point through one number h(x) only, as a formula on the line."""
    r, s = MAPPED
    if space.x == (r,):
        return
    for h in _maps(e, space):
        k = e.subs(h, r).subs(space.swap(h), s)
        if space.is_constant(k):
            line = space.line(values(h, space), r, s, whole=space.is_whole(h))
            yield Proposal(construction.mapping, [k], [h], line)


def _maps(e: Expr, space: Space) -> list[Expr]:
    """The functions of x that stand in a modulus, an extremum or a gcd, other than x itself."""
    found = []
    for corner in sp.ordered(e.atoms(*CORNERS, Gcd)):
        for argument in corner.args:
            is_difference = argument.is_Add and argument.has(*space.y)
            u = separate(argument, space).h if is_difference else argument
            found.append(without_number(u))
    return [
        h for h in dict.fromkeys(found) if h.has(*space.x) and of_x(space, h) and h not in space.x
    ]
