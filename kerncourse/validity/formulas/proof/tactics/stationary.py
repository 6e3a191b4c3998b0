"""Proposals for functions g(|x − y|) of the distance in one coordinate."""

import sympy as sp
from sympy import Expr

from ..guide import Guide
from ..identities import Axis, tidy
from ..rules import stationary as rules
from ..signs import is_small
from ..space import Space, U
from ..terms import CORNERS, Max, Min
from .proposals import Proposal, Proposals


def _by_distance(e: Expr, space: Space, axis: Axis) -> Expr:
    """The profile g, if e = g(|x − y|). Where the distance is not written out, put y = x + u."""
    x, y = axis
    g = e.xreplace({abs(x - y): U}).subs((x - y) ** 2, U**2)
    if space.is_constant(g):
        return g
    below = tidy(e, space, axis, factor=True)
    return sp.expand(below.xreplace({y: x + U}), multinomial=False)


def convex_profile(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A profile with a corner. An exponential waits, since Schoenberg's theorem is plainer."""
    axis = space.axis(e)
    if axis is None or not e.has(*CORNERS) or e.func is sp.exp:
        return
    x, _ = axis
    g = _by_distance(e, space, axis)
    for minimum in sp.ordered(g.atoms(Min)):  # 1 − min(1, u) is max(0, 1 − u)
        g = Max(*(g.xreplace({minimum: a}) for a in minimum.args))
    yield Proposal(rules.polya, data=[g, x])
    yield Proposal(rules.cosine_series, data=[g, x])


def exponential_profile(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A profile with exponentials: by its spectrum, or else by its shape."""
    axis = space.axis(e)
    if axis is None or not (e.has(sp.exp) and is_small(e)):
        return
    x, _ = axis
    g = _by_distance(e, space, axis)
    yield Proposal(rules.bochner, data=[g, x])
    yield Proposal(rules.polya, data=[g, x])
