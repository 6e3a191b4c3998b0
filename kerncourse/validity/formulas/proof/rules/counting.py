"""Kernels that measure what two points share: minima, equal values, common divisors."""

import sympy as sp
from sympy import Expr

from .. import terms
from ..sentences import Why, say
from ..signs import nonnegative, of_x, positive
from ..space import Space
from ..steps import Conclusion, Premises, require, rule
from ..terms import Min


@rule("Theorem 1.2")
def minimum(space: Space, on: Premises, h: Expr) -> Conclusion:
    """min(h(x), h(y)) is a kernel, if h is never negative."""
    require(of_x(space, h) and nonnegative(h, space))
    k = space.swap(h)
    reason = say("it is the inner product $∫_0^∞ [v < {h}] [v < {k}] dv$", h=h, k=k)
    details = say(
        "Indeed, {why}, and the integrand is $1$ up to the smaller value and then $0$.",
        why=Why(h, space),
    )
    return Conclusion(Min(h, k), reason, details)


@rule("Exercise 1.3, Theorems 3.3 and 3.2")
def crossed_minimum(space: Space, on: Premises, u: Expr, v: Expr) -> Conclusion:
    """min(u(x) v(y), u(y) v(x)) is a kernel, if u and v are never negative."""
    require(of_x(space, u, v) and nonnegative(u, space) and nonnegative(v, space))
    reason = say(
        "it is the outer product $v(x) v(y)$ times the kernel $min(h(x), h(y))$, where "
        "$v(x) = {v}$ and $h(x) = {h}$",
        v=v,
        h=u / v,
    )
    zeros = "" if positive(v, space) else " Where $v(x) = 0$, put $h(x) = 0$: both sides vanish."
    details = say(
        "Here $h$ is not negative, because {u}, and {v}." + zeros, u=Why(u, space), v=Why(v, space)
    )
    return Conclusion(Min(u * space.swap(v), space.swap(u) * v), reason, details)


def spline_formula(x: Expr, y: Expr, p: int) -> Expr:
    """The integral of (x − t)ᵖ (y − t)ᵖ from 0 to min(x, y)."""
    t = sp.Dummy()
    antiderivative = sp.Poly((x - t) ** p * (y - t) ** p, t).integrate().as_expr()
    return antiderivative.xreplace({t: Min(x, y)})


@rule("Theorem 1.2")
def spline(space: Space, on: Premises, x: Expr, p: Expr) -> Conclusion:
    """The integral of (x − t)ᵖ (y − t)ᵖ from 0 to min(x, y) is a kernel, for x ≥ 0."""
    require(of_x(space, x) and nonnegative(x, space) and p.is_Integer and p > 0)
    y = space.swap(x)
    power = "" if p == 1 else "^{p}"
    reason = say(
        f"it is the inner product $∫_0^∞ max(0, {{x}} − v){power} max(0, {{y}} − v){power} dv$",
        x=x,
        y=y,
        p=p,
    )
    details = say(
        "Indeed, {why}, and the integrand is a polynomial up to $v = min({x}, {y})$ and then $0$.",
        why=Why(x, space),
        x=x,
        y=y,
    )
    return Conclusion(spline_formula(x, y, int(p)), reason, details)


@rule("Corollary 3.5")
def equality(space: Space, on: Premises, h: Expr) -> Conclusion:
    """[h(x) = h(y)] is a kernel, for any map h to numbers, vectors or sets."""
    require(of_x(space, h))
    # The gap is 0 exactly where the two values are equal.
    if isinstance(h, terms.Vector):
        summation = terms.Size if space.of_sets else terms.Total
        gap = summation((h.args[0] - space.swap(h.args[0])) ** 2)
    elif isinstance(h, terms.Column):
        gap = sp.Add(*((c - space.swap(c)) ** 2 for c in h.args))
    else:
        gap = h - space.swap(h)
    reason = say(
        "it is $Σ_c [{h} = c] [{k} = c]$, with one feature for each value $c$ that ${h}$ takes",
        h=h,
        k=space.swap(h),
    )
    details = say("The sum has one term $1$ if the two values are equal, and otherwise none.")
    return Conclusion(terms.IsZero(gap), reason, details)


PRIMES = (
    "Here $m_p(n)$ counts how often the prime $p$ divides $n$, and the greatest common divisor "
    "takes the smaller count of each prime. Each minimum is a kernel, since for $a, b ≥ 0$ it is "
    "the inner product $min(a, b) = ∫_0^∞ [v < a] [v < b] dv$ (Theorem 1.2). On finitely many "
    "points, only finitely many primes matter."
)


def _are_natural(space: Space, h: Expr) -> bool:
    """Whether all values of h(x) are positive integers."""
    return of_x(space, h) and space.is_whole(h) and positive(h, space)


@rule("Theorem 3.2")
def common_divisor(space: Space, on: Premises, h: Expr) -> Conclusion:
    """gcd(h(x), h(y)) is a kernel, if the values of h are positive integers."""
    require(_are_natural(space, h))
    k = space.swap(h)
    reason = say(
        "it is the product $Π_p min(p^(m_p({h})), p^(m_p({k})))$ over the primes", h=h, k=k
    )
    return Conclusion(terms.Gcd(h, k), reason, say(PRIMES))


@rule("Theorem 3.1")
def log_common_divisor(space: Space, on: Premises, h: Expr) -> Conclusion:
    """log gcd(h(x), h(y)) is a kernel, if the values of h are positive integers."""
    require(_are_natural(space, h))
    k = space.swap(h)
    reason = say(
        "it is the sum $Σ_p log(p) min(m_p({h}), m_p({k}))$ over the primes, with $log(p) > 0$",
        h=h,
        k=k,
    )
    return Conclusion(sp.log(terms.Gcd(h, k)), reason, say(PRIMES))
