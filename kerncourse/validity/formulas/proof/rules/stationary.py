"""Functions g(|x − y|) of the distance in one coordinate x."""

import sympy as sp
from sympy import Expr

from ..profiles.spectra import FREQUENCY, convex_and_falling, spectrum
from ..ranges import NONNEGATIVE
from ..sentences import Why, say
from ..signs import defined, nonnegative, positive
from ..space import Space, U, apply, is_profile
from ..steps import Conclusion, Premises, require, rule, shown

PROFILE = "it is $g(u) = {g}$ at the distance $u = {u}$"


def _distance(space: Space, g: Expr, x: Expr) -> Expr:
    """|x − y|, where x must be a coordinate and g a function of the distance alone."""
    require(x in space.x and is_profile(g, space))
    return abs(x - space.swap(x))


@rule("Theorem 14.4")
def polya(space: Space, on: Premises, g: Expr, x: Expr) -> Conclusion:
    """g(|x − y|) is a kernel on the line, if g is convex, never rises and is never negative."""
    u = _distance(space, g, x)
    width = space.range.high - space.range.low
    shape = convex_and_falling(g, sp.oo, space)
    beyond = ""
    if shape is None or not nonnegative(shape.smooth, shape.inside):
        # On an interval, only the distances up to its width matter.
        require(width > 0)
        shape = shown(convex_and_falling(g, width, space))
        beyond = " No distance exceeds ${width}$. Beyond it, continue $g$ as a constant."
    require(nonnegative(shape.smooth, shape.inside))
    sign = " There, $g(u)$ is {why}." if shape.smooth == g else ""  # max(0, …) needs no reason
    reason = say(PROFILE + ", and $g$ is convex, never rises and is never negative", g=g, u=u)
    details = say(
        "{shape}" + sign + beyond,
        shape=shape.why,
        why=Why(shape.smooth, shape.inside),
        width=width,
    )
    return Conclusion(apply(g, u), reason, details)


@rule("Theorem 14.3")
def cosine_series(space: Space, on: Premises, g: Expr, x: Expr) -> Conclusion:
    """A polynomial g(|x − y|) is a kernel on an interval, under two conditions.

    It is part of an even periodic function that is convex and falls for half a period, and the
    mean of that function is not negative.
    """
    u = _distance(space, g, x)
    width = space.range.high - space.range.low
    require(width.is_finite and positive(width, space) and g.is_polynomial(U))
    mirrored = sp.expand(g - apply(g, width - U)) == 0
    half = width / 2 if mirrored else width  # of the period
    shape = shown(convex_and_falling(g, half, space))
    area = sp.Poly(g, U).integrate().eval(half)
    require(nonnegative(area, space))
    reason = say(PROFILE + ", and a cosine series of $g$ has no negative coefficient", g=g, u=u)
    this = "Since $g({width} − u) = g(u)$, this" if mirrored else "This"
    details = say(
        "Continue $g$ from $0 ≤ u ≤ {half}$ to an even function with the period ${period}$. "
        + this
        + " changes no value at the distances that occur, up to ${width}$. The constant term has "
        "the sign of $∫_0^({half}) g(u) du$, which is {area}. {shape} By parts, the coefficient of "
        "$cos(ω u)$ has the sign of $∫_0^({half}) −g′(u) sin(ω u) du$. This is not negative: $−g′$ "
        "never rises, so each positive arch of the sine outweighs the next one.",
        half=half,
        period=2 * half,
        width=width,
        area=Why(area, space),
        shape=shape.why,
    )
    return Conclusion(apply(g, u), reason, details)


@rule("Theorem 14.2")
def bochner(space: Space, on: Premises, g: Expr, x: Expr) -> Conclusion:
    """g(|x − y|) is a kernel on the line, if g is continuous and has a spectrum ≥ 0."""
    u = _distance(space, g, x)
    S = shown(spectrum(g, space))
    frequencies = space.line(NONNEGATIVE, FREQUENCY)
    require(defined(S, frequencies) and nonnegative(S, frequencies))
    reason = say(PROFILE + ", and the spectrum of $g$ is not negative", g=g, u=u)
    details = say(
        "Indeed, $g$ is continuous and falls off exponentially. Integrating term by term gives "
        "$2 ∫_0^∞ g(u) cos(ω u) du$ as {why}.",
        why=Why(S, frequencies),
    )
    return Conclusion(apply(g, u), reason, details)
