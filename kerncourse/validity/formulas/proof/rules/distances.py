"""Conditionally negative definite (CND) functions, and the kernels that they give."""

import sympy as sp
from sympy import Expr

from .. import terms
from ..identities import tidy
from ..sentences import Sentence, Why, joined, say
from ..signs import defined, has_sign, nonnegative, of_x, positive
from ..space import Space
from ..steps import Conclusion, Kind, Premises, require, rule, shown
from .construction import as_point, can_move

CND = Kind.CND


def above_zero(psi: Expr, space: Space, strict: bool) -> Sentence | Why | None:
    """Why a CND function is positive, or not negative. Its diagonal decides."""
    if has_sign(psi, space, strict):
        return Why(psi, space, strict)
    if not has_sign(space.diagonal(psi), space, strict):
        return None
    sign = "positive" if strict else "not negative"
    return say(
        f"$ψ = {{psi}}$ is {sign}: a CND function has "
        "$2 ψ(x, y) ≥ ψ(x, x) + ψ(y, y)$, and $ψ(x, x)$ is {why}",
        psi=psi,
        why=Why(space.diagonal(psi), space, strict),
    )


@rule("Definition 14.2", gives=CND)
def separate_terms(space: Space, on: Premises, h: Expr) -> Conclusion:
    """h(x) + h(y) is CND, for any function h."""
    require(of_x(space, h))
    reason = say(
        "it is $h(x) + h(y)$ with $h(x) = {h}$, and $Σ_ij a_i a_j (h(x_i) + h(x_j)) = 0$ "
        "whenever $Σ_i a_i = 0$",
        h=h,
    )
    return Conclusion(h + space.swap(h), reason)


@rule("Definition 14.2", gives=CND)
def minus_kernel(space: Space, on: Premises, h: Expr, c: Expr) -> Conclusion:
    """h(x) + h(y) − c k(x, y) is CND, for any function h and a number c > 0."""
    (k,) = on
    require(of_x(space, h) and c.is_Rational and c > 0)
    times = "" if c == 1 else "{c:factor} "
    reason = say(
        f"it is $h(x) + h(y) − {times}k(x, y)$, where $h(x) = {{h}}$ and $k$ is {{on}}", h=h, c=c
    )
    details = say(
        "If $Σ_i a_i = 0$, the terms with $h$ drop out of the double sum, which leaves "
        f"$−{times}aᵀ K a ≤ 0$.",
        c=c,
    )
    return Conclusion(h + space.swap(h) - c * k.formula, reason, details)


@rule("Definition 14.2", gives=CND, needs=CND)
def weighted_sum(space: Space, on: Premises, *weights: Expr) -> Conclusion:
    """A sum of CND functions, with constant weights that are not negative, is CND."""
    require(all(space.is_constant(c) and nonnegative(c, space) for c in weights))
    formula = sp.Add(*(c * psi.formula for c, psi in zip(weights, on, strict=True)))
    if set(weights) == {1}:
        return Conclusion(formula, say("it is the sum of {on}"))
    signs = joined("; ", [Why(c, space) for c in dict.fromkeys(weights) if c != 1])
    what = "{on} times" if len(on) == 1 else "a sum of {on}, each times"
    return Conclusion(formula, say(f"it is {what} a constant, with {{signs}}", signs=signs))


@rule("Definition 14.2", gives=CND, needs=CND)
def summed_distances(space: Space, on: Premises, like: Expr) -> Conclusion:
    """A sum of CND functions over the coordinates or the elements, or their mean, is CND.

    `like` is any sum of the kind that is meant.
    """
    (psi,) = on
    require(isinstance(like, terms.Summation))
    what = "expected value" if isinstance(like, terms.Probability) else "sum"
    return Conclusion(like.func(psi.formula), say(f"it is the {what} of {{on}} over $i$"))


@rule("Corollary 14.1", gives=CND, needs=CND)
def root(space: Space, on: Premises, p: Expr) -> Conclusion:
    """ψᵖ is CND, if ψ is CND and never negative, and 0 < p ≤ 1."""
    (psi,) = on
    require(space.is_constant(p) and positive(p, space) and nonnegative(1 - p, space))
    reason = say(
        "it is {on} to the power ${p}$, where $0 < {p} ≤ 1$ and {why}",
        p=p,
        why=shown(above_zero(psi.formula, space, strict=False)),
    )
    return Conclusion(psi.formula**p, reason)


@rule("Corollary 14.1", gives=CND, needs=CND)
def log_one_plus(space: Space, on: Premises) -> Conclusion:
    """log(1 + ψ) is CND, if ψ is CND and never negative."""
    (psi,) = on
    why = shown(above_zero(psi.formula, space, strict=False))
    reason = say("it is $log(1 + ψ)$, where $ψ$ is {on} and {why}", why=why)
    return Conclusion(sp.log(1 + psi.formula), reason)


@rule("Corollary 14.1", gives=CND, needs=CND)
def logarithm(space: Space, on: Premises) -> Conclusion:
    """log ψ is CND, if ψ is CND and positive."""
    (psi,) = on
    why = shown(above_zero(psi.formula, space, strict=True))
    reason = say("it is $log(ψ)$, where $ψ$ is {on} and {why}", why=why)
    details = say(
        "Indeed, $log(ψ)$ is the limit of $log(1 + n ψ) − log(n)$ as $n$ grows. Neither a constant "
        "nor a limit spoils the inequality of Definition 14.2."
    )
    return Conclusion(sp.log(psi.formula), reason, details)


@rule("Theorem 14.5", needs=CND)
def schoenberg(space: Space, on: Premises, c: Expr) -> Conclusion:
    """exp(−cψ) is a kernel, if ψ is CND and c ≥ 0 is a constant."""
    (psi,) = on
    require(space.is_constant(c) and nonnegative(c, space))
    strict = positive(c, space)
    if c == 1:
        reason = say("it is $exp(−ψ)$, where $ψ$ is {on}")
    else:
        why = Why(c, space, strict)
        reason = say("it is $exp(−{c:factor} ψ)$, where $ψ$ is {on} and {why}", c=c, why=why)
    details = None if strict else say("If this factor is $0$, it is the constant $1$.")
    return Conclusion(sp.exp(-c * psi.formula), reason, details)


def centred(psi: Expr, space: Space, z: tuple[Expr, ...]) -> Expr:
    """ψ(x, z) + ψ(z, y) − ψ(x, y) − ψ(z, z)."""
    return space.at(psi, space.x, z) + space.at(psi, z, space.y) - psi - space.at(psi, z, z)


@rule("Lemma 14.1", needs=CND)
def origin(space: Space, on: Premises, *z: Expr) -> Conclusion:
    """ψ(x, z) + ψ(z, y) − ψ(x, y) − ψ(z, z) is a kernel, if ψ is CND and z is a fixed point."""
    (psi,) = on
    require(all(map(space.is_constant, z)) and can_move(space, psi.space, z))
    require(not psi.formula.has(terms.Series) and defined(psi.formula, psi.space))
    reason = say(
        "it is $ψ(x, z) + ψ(z, y) − ψ(x, y) − ψ(z, z)$, where $ψ$ is {on} and $z = {z}$",
        z=as_point(space, z),
    )
    formula = centred(psi.formula, space, z)
    return Conclusion(formula, reason, shown=tidy(formula, space))
