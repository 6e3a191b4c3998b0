"""Proposals for conditionally negative definite (CND) functions, and the kernels that they give."""

import sympy as sp
from sympy import Expr

from .. import terms
from ..guide import Guide
from ..identities import tidy
from ..ranges import hull
from ..rules import construction
from ..rules import distances as rules
from ..signs import defined, nonnegative, values
from ..space import Space
from .parts import opened, separate
from .proposals import Proposal, Proposals

# Why a formula might be a kernel


def schoenberg(e: Expr, space: Space, guide: Guide) -> Proposals:
    """exp(−cψ). Which of ψ and −ψ SymPy has written is left to chance, so both are tried."""
    if e.func is sp.exp:
        c, psi = sp.factor_terms(-e.args[0]).as_independent(*space.variables, as_Add=False)
        yield Proposal(rules.schoenberg, [psi], [c])
        yield Proposal(rules.schoenberg, [-psi], [-c])


def origin(e: Expr, space: Space, guide: Guide) -> Proposals:
    """h(x) + h(y) − ψ(x, y), with 0 or an end of the range as the origin, and perhaps a rest."""
    psi = -separate(e, space).mixed
    if not e.is_Add or psi == 0:
        return
    ends = [end for end, _ in space.range.ends() if end.is_finite]
    for end in dict.fromkeys([sp.S.Zero, *ends]):
        z = (end,) * len(space.x)
        wider = space.widened(hull([*space.range.ends(), (end, True)]))
        if not defined(psi, wider):
            continue
        yield Proposal(rules.origin, [psi], z, wider)
        k = tidy(rules.centred(psi, space, z), space)
        rest = sp.expand(tidy(e - k, space))
        if rest != 0:
            yield Proposal(construction.add, [k, rest])


# Why a formula might be CND


def _minus(h: Expr, kernel: Expr) -> Proposal:
    """h(x) + h(y) − kernel, with the kernel's numerical factor taken out."""
    c, k = kernel.as_coeff_Mul()
    return Proposal(rules.minus_kernel, [sp.sign(c) * k], [h, abs(c)])


def separate_terms(e: Expr, space: Space, guide: Guide) -> Proposals:
    """h(x) + h(y)."""
    h, mixed = separate(e, space)
    if mixed == 0:
        yield Proposal(rules.separate_terms, data=[h])


def minus_kernel(e: Expr, space: Space, guide: Guide) -> Proposals:
    """h(x) + h(y) − k(x, y), as written or multiplied out."""
    for form in dict.fromkeys([e, opened(e)]):
        h, mixed = separate(form, space)
        if mixed != 0:
            yield _minus(h, sp.factor_terms(-mixed))


def concave(e: Expr, space: Space, guide: Guide) -> Proposals:
    """Roots and logarithms. |u| is the root of u²."""
    base, p = e.as_base_exp()
    if isinstance(base, sp.Abs):
        base = base.args[0] ** 2
        p = p / 2
    if p != 1 and e.func is not sp.exp:
        yield Proposal(rules.root, [base], [p])
    if e.func is sp.log:
        yield Proposal(rules.log_one_plus, [e.args[0] - 1])
        yield Proposal(rules.logarithm, e.args)


def sums(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A sum over i, or a weighted sum: of the mixed terms as one, and then of each."""
    if isinstance(e, terms.Summation):
        yield Proposal(rules.summed_distances, e.args, [e])
    mixed = separate(e, space).mixed
    if mixed == 0:
        return
    for parts in ([sp.factor_terms(mixed)], sp.Add.make_args(mixed)):
        pairs = [_weighted(part, space) for part in parts]
        if e != mixed:
            pairs.append((sp.S.One, e - mixed))
        weights, psis = zip(*pairs, strict=True)
        if psis != (e,):
            yield Proposal(rules.weighted_sum, psis, weights)


def _weighted(term: Expr, space: Space) -> tuple[Expr, Expr]:
    """c and ψ in term = cψ, with the sign in ψ unless c ≥ 0."""
    c, psi = term.as_independent(*space.variables, as_Add=False)
    return (c, psi) if nonnegative(c, space) else (-c, -psi)


def guessed_terms(e: Expr, space: Space, guide: Guide) -> Proposals:
    """h(x) + h(y) − e may be a kernel, where h(x) + h(y) is not written in e.

    The guesses are h(x) = e(x, 0), and the constants that give 1 − e and (max e) − e.
    """
    guesses = [sp.S.Half, values(e, space).high / 2]
    if e.is_Mul:
        guesses.insert(0, space.at(e, space.x, [sp.S.Zero] * len(space.x)))
    for h in guesses:
        if h != 0 and defined(h, space):
            yield _minus(h, sp.factor(h + space.swap(h) - e))
