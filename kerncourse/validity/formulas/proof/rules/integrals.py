"""Integrals of kernels, with weights that are not negative."""

import sympy as sp
from sympy import Expr

from .. import terms
from ..profiles.monotone import completely_monotone
from ..ranges import NONNEGATIVE
from ..sentences import Why, say
from ..signs import continuous, nonnegative, of_x, positive
from ..space import Space, V, apply, is_profile
from ..steps import Conclusion, Premises, require, rule, shown
from ..terms import InOrder, Local
from .distances import above_zero

WEIGHTS = tuple(Local(name, positive=True) for name in "tτ")  # the variables of nested integrals


def _require_exponentials(on: Premises, psi: Expr, t: Expr, *others: Expr) -> None:
    """The premise is that exp(−tψ) is a kernel for each t > 0, and nothing else holds t."""
    (premise,) = on
    require(t in WEIGHTS and not any(e.has(t) for e in (psi, *others)))
    require(premise.formula == sp.exp(-t * psi))


@rule("Theorem 14.6")
def inverse_power(space: Space, on: Premises, psi: Expr, t: Expr, b: Expr, p: Expr) -> Conclusion:
    """(b + ψ)⁻ᵖ is a kernel, if each exp(−tψ) is one, b + ψ > 0 and p > 0."""
    _require_exponentials(on, psi, t, b, p)
    require(space.is_constant(b) and space.is_constant(p))
    require(positive(p, space) and positive(b + psi, space))
    h, rest = psi.as_independent(*space.y, as_Add=True)
    is_outer = rest == space.swap(h)  # then the integrand shows its two factors
    factors = [sp.exp(-t * h), sp.exp(-t * rest)] if is_outer else [sp.exp(-t * psi)]
    weight = t ** (p - 1) * sp.exp(-b * t)
    share = "" if p == 1 else "(1/Γ({p})) "
    reason = say(
        f"it is the integral ${share}∫_0^∞ {{integrand}} d{{t}}$ of {{on}}, with the positive "
        "weight ${weight}$",
        p=p,
        integrand=InOrder(*factors, weight),
        t=t,
        weight=weight,
    )
    explanation = "The integral converges, because {why}"
    explanation += "." if p.is_number else ", and {p_why}."
    if p != 1:
        explanation += (
            " The substitution $v = {v}$ turns it into Euler's integral for $Γ({p}) > 0$."
        )
    details = say(
        explanation,
        why=Why(b + psi, space, strict=True),
        p=p,
        p_why=Why(p, space, strict=True),
        v=t * (b + psi),
    )
    return Conclusion((b + psi) ** -p, reason, details)


@rule("Theorem 14.6")
def mixture(space: Space, on: Premises, psi: Expr, t: Expr, g: Expr) -> Conclusion:
    """g(ψ) is a kernel, if each exp(−tψ) is one and g is completely monotone.

    ψ must be positive. It may also be 0, if g is continuous there.
    """
    _require_exponentials(on, psi, t, g)
    require(is_profile(g, space))
    monotone = shown(completely_monotone(g, space))
    from_zero = continuous(g, space.line(NONNEGATIVE))
    reason = say(
        "it is $g(u) = {g}$ at $u = {psi}$. Since $g$ is completely monotone, it is an integral of "
        "$exp(−{t} u)$ over ${t} ≥ 0$ with weights that are not negative (Theorem 14.6b). So "
        "this is an integral of {on}",
        g=g,
        psi=psi,
        t=t,
    )
    at_zero = " and, by continuity, at $0$" if from_zero else ""
    details = say(
        f"{{monotone}} The integral holds for $u > 0${at_zero}, and {{why}}.",
        monotone=monotone,
        why=shown(above_zero(psi, space, strict=not from_zero)),
    )
    return Conclusion(apply(g, psi), reason, details)


@rule("Theorems 3.3 and 14.6")
def factorial_of_sum(space: Space, on: Premises, h: Expr) -> Conclusion:
    """(h(x) + h(y))! is a kernel, if h is never negative."""
    require(of_x(space, h) and nonnegative(h, space))
    reason = say(
        "it is Euler's integral $∫_0^∞ {integrand} dv$ of outer products, with a positive weight",
        integrand=InOrder(V**h, V ** space.swap(h), sp.exp(-V)),
    )
    return Conclusion(terms.Factorial(h + space.swap(h)), reason)


@rule("Theorems 1.2 and 14.6")
def sinc(space: Space, on: Premises, h: Expr) -> Conclusion:
    """sin(u)/u with u = h(x) − h(y), and 1 where u = 0, is a kernel."""
    require(of_x(space, h))
    u = h - space.swap(h)
    reason = say("it is the integral $∫_0^1 cos(v {u:factor}) dv$ of kernels", u=u)
    details = say(
        "By the addition theorem, the integrand has the features $cos(v {h:factor})$ and "
        "$sin(v {h:factor})$.",
        h=h,
    )
    return Conclusion(terms.Sinc(u), reason, details)
