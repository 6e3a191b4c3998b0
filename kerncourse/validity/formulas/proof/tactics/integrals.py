"""Proposals for integrals of kernels."""

import sympy as sp
from sympy import Expr

from .. import terms
from ..guide import Guide
from ..rules import integrals as rules
from ..space import Space, U, apply
from .parts import of_first_point, profiles, separate
from .proposals import Proposal, Proposals


def known_integral(e: Expr, space: Space, guide: Guide) -> Proposals:
    """(x + y)! and sin(u)/u."""
    if isinstance(e, terms.Factorial):
        yield Proposal(rules.factorial_of_sum, data=[separate(e.args[0], space).h])
    if isinstance(e, terms.Sinc):
        yield Proposal(rules.sinc, data=[of_first_point(e.args[0], space)])


def of_exponentials(e: Expr, space: Space, guide: Guide) -> Proposals:
    """g(ψ) as an integral of exp(−tψ) over t. For a formula g(u), ψ may be u or u²."""
    t = next((t for t in rules.WEIGHTS if not e.has(t)), None)
    if t is None or e.func is sp.exp:
        return
    if e.is_Pow:
        b, psi = e.base.as_independent(*space.variables, as_Add=True)
        yield Proposal(rules.inverse_power, [sp.exp(-t * psi)], [psi, t, b, -e.exp])
    for g, u in profiles(e, space):
        yield Proposal(rules.mixture, [sp.exp(-t * u)], [u, t, g])
        yield Proposal(rules.mixture, [sp.exp(-t * u**2)], [u**2, t, apply(g, sp.sqrt(U))])
