"""The shape of a profile on the line, and its Fourier transform."""

from dataclasses import dataclass, replace

import sympy as sp
from sympy import Expr

from ..ranges import POSITIVE, Range, closed
from ..sentences import Sentence, Why, say
from ..signs import continuous, defined, nonnegative, positive
from ..space import Fact, Space, U, apply
from ..terms import Local, Max

FREQUENCY = Local("ω", real=True)
HIGHEST_POWER = 12  # of u in a term. The transform of a higher one takes too long to factor


@dataclass(frozen=True)
class Shape:
    """The profile equals `smooth` on `inside`, and is 0 beyond it if it is cut off."""

    smooth: Expr
    inside: Space
    why: Sentence


def convex_and_falling(g: Expr, reach: Expr, space: Space) -> Shape | None:
    """Why g is continuous, convex and never rising from 0 to `reach`, which may be infinite."""
    inside = space.line(Range(sp.S.Zero, reach))
    if shape := _cut_off(g, inside, space):
        return shape
    if not continuous(g, space.line(closed(0, reach))):
        return None
    where = say("For $u > 0$" if reach.is_infinite else "For $0 < u < {reach}$", reach=reach)
    return _by_derivatives(g, inside, where)


def _cut_off(g: Expr, inside: Space, space: Space) -> Shape | None:
    """For max(0, h)ᵖ with p > 0, where h is a line that starts above 0 and falls."""
    base, p = g.as_base_exp()
    if not (isinstance(base, Max) and len(base.args) == 2 and 0 in base.args):
        return None
    h = sp.Add(*base.args)
    start = apply(h, 0)
    slope = h.diff(U)
    if slope.has(U) or p.has(U):
        return None
    if not all(positive(c, space) for c in (p, start, -slope)):
        return None
    before_the_end = replace(inside.assuming(h, POSITIVE), facts=(*inside.facts, Fact(h, True)))
    where = say(
        "Indeed, $g$ is continuous, and is $0$ from $u = {end}$ on, so its slope can only rise "
        "there. Before that",
        end=-start / slope,
    )
    return _by_derivatives(h**p, before_the_end, where)


def _by_derivatives(g: Expr, inside: Space, where: Sentence) -> Shape | None:
    """By g′ ≤ 0 and g″ ≥ 0."""
    fall = -sp.powsimp(g.diff(U))
    bend = sp.powsimp(g.diff(U, 2))
    if not all(defined(e, inside) and nonnegative(e, inside) for e in (fall, bend)):
        return None
    why = say(
        "{where}, $−g′(u)$ is {fall}, and $g″(u)$ is {bend}.",
        where=where,
        fall=Why(fall, inside),
        bend=Why(bend, inside),
    )
    return Shape(g, inside, why)


def spectrum(g: Expr, space: Space) -> Expr | None:
    """2 ∫ g(u) cos(ωu) du over u > 0, if each term is c uⁿ exp(−au) or c u²ⁿ exp(−au²).

    In the first kind, a may be complex, so a sine or a cosine can be a further factor.
    """
    total = sp.S.Zero
    for term in sp.Add.make_args(sp.expand(g.rewrite([sp.sin, sp.cos], sp.exp))):
        monomial, decay = term.as_independent(sp.exp, as_Add=False)
        c, n = monomial.as_coeff_exponent(U)
        if c.has(U) or not (n.is_Integer and 0 <= n <= HIGHEST_POWER):
            return None
        rate = sp.expand(-decay.diff(U) / decay)  # a, or 2au
        if rate.has(U):
            transform = _of_bell(n, rate / (2 * U), space)
        else:
            transform = _of_exponential(n, rate, space)
        if transform is None:
            return None
        total += c * apply(decay, 0) * transform
    top, bottom = sp.fraction(sp.together(total))
    return sp.factor(sp.expand(top) / sp.expand(bottom))


def _of_exponential(n: Expr, a: Expr, space: Space) -> Expr | None:
    """The spectrum of uⁿ exp(−au), if the real part of a is positive."""
    imaginary = a.coeff(sp.I)
    real = sp.expand(a - sp.I * imaginary)
    if not (defined(imaginary, space) and defined(real, space) and positive(real, space)):
        return None
    return sp.factorial(n) * sum((a + i * FREQUENCY) ** (-n - 1) for i in (sp.I, -sp.I))


def _of_bell(n: Expr, a: Expr, space: Space) -> Expr | None:
    """The spectrum of uⁿ exp(−au²), if n is even and a is a positive constant."""
    if a.has(U) or not (n.is_even and defined(a, space) and positive(a, space)):
        return None
    bell = sp.sqrt(sp.pi / a) * sp.exp(-(FREQUENCY**2) / (4 * a))
    return sp.I**n * bell.diff(FREQUENCY, n)  # a factor u turns into i d/dω
