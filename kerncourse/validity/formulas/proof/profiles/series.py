"""Power series with no negative coefficient, from the series that every student knows.

A profile is taken apart into a polynomial and multiples of exponentials, logarithms and powers.
From some n on, each of these adds a known `Tail` to the coefficient of uⁿ. The coefficients before
that n are computed one by one.
"""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from functools import cmp_to_key, lru_cache
from typing import NamedTuple

import sympy as sp
from sympy import Expr

from ..constants import REMEMBERED
from ..sentences import Sentence, joined, say
from ..signs import defined, nonnegative, nonzero, positive
from ..space import Space, U, apply
from ..terms import WAVES, Binomial, Factorial, Local

N = Local("n", integer=True, nonnegative=True)
J = Local("j", integer=True, positive=True)

HIGHEST_DEGREE = 30  # of a coefficient that is computed on its own, since each takes a derivative
SHOWN_TERMS = 4  # up to u³, which is enough to show the pattern
# The coefficients of (1 − u)ᵖ are short polynomials in n for these p, and are printed as such.
PLAIN_EXPONENTS = (-1, -2, -3)
# The rates of exp, cosh, sinh, cos and sin lie in these directions of the complex plane.
DIRECTIONS = (sp.S.One, -sp.S.One, sp.I, -sp.I)
PERIOD = len(DIRECTIONS)  # of their powers


class Radius(NamedTuple):
    """A series converges for |u| < `length`, and `with_ends` for |u| = `length` as well."""

    length: Expr
    with_ends: bool


@dataclass(frozen=True)
class Series:
    """It converges where all radii allow. From n = `first` on, uⁿ has the coefficient `general`."""

    radii: tuple[Radius, ...]
    why: Sentence
    general: Expr | None = None
    first: int = 0


@dataclass(frozen=True)
class Tail:
    """From n = `first` on, the coefficient of uⁿ is size(n) · c · rateⁿ, where size(n) ≥ 0."""

    source: str  # the name of the series
    size: Expr
    c: Expr
    rate: Expr
    first: int = 0
    radius: Radius | None = None


@lru_cache(REMEMBERED)
def expansion(g: Expr, space: Space) -> Series | None:
    """The series of g about 0, if it is infinite and none of its coefficients is negative."""
    multiples = [term.as_independent(U, as_Add=False) for term in sp.Add.make_args(g)]
    polynomial = sp.Add(*(c * h for c, h in multiples if h.is_polynomial(U)))
    others = [(c, h) for c, h in multiples if not h.is_polynomial(U)]
    if not others:
        return None
    if len(others) == 1:
        ((c, h),) = others
        series = _trigonometric(h, space)
        weights = [c, *sp.Poly(polynomial, U).coeffs()]
        if series and all(nonnegative(weight, space) for weight in weights):
            return series
    tails = []
    for c, h in others:
        if not (found := _tails(c, h, space)):
            return None
        tails += found
    first = max(tail.first for tail in tails)
    if polynomial != 0:
        first = max(first, int(sp.degree(polynomial, U)) + 1)
    return _from_tails(g, tails, first, space)


def _from_tails(g: Expr, tails: list[Tail], first: int, space: Space) -> Series | None:
    """The series of g, whose coefficients are the sum of the tails from n = `first` on."""
    if first > HIGHEST_DEGREE + 1:
        return None
    by_size: dict[Expr, list[Tail]] = defaultdict(list)
    for tail in tails:
        by_size[tail.size].append(tail)
    if not all(_never_negative(alike, space) for alike in by_size.values()):
        return None
    start = [apply(g.diff(U, n), 0) / sp.factorial(n) for n in range(max(first, SHOWN_TERMS))]
    if not all(defined(c, space) and nonnegative(c, space) for c in start[:first]):
        return None
    general = sp.S.Zero
    for size, alike in by_size.items():
        general += size * sp.factor_terms(sum(tail.c * tail.rate**N for tail in alike))
    radii = tuple(dict.fromkeys(tail.radius for tail in tails if tail.radius))
    return Series(radii, _describe(tails, start, general, first), general, first)


def _describe(tails: list[Tail], start: list[Expr], general: Expr, first: int) -> Sentence:
    sources = " and ".join(dict.fromkeys(tail.source for tail in tails))
    beginning = [say("${term}$", term=c * U**n) for n, c in enumerate(start) if c != 0]
    scope = f" for $n ≥ {first}$" if first else ""
    coefficient = say("is ${general}$", general=general)
    repeats = all(tail.source == "exponential" and tail.rate in DIRECTIONS for tail in tails)
    if general.has(sp.I) and repeats:  # a cycle of real numbers is plainer than powers of i
        top = general.xreplace({Factorial(N): 1})
        cycle = [say("${c}$", c=sp.expand(top.subs(N, first + n))) for n in range(PERIOD)]
        coefficient = say("is $1/n!$ times {cycle} in turn", cycle=joined(", ", cycle))
    return say(
        f"By the {sources} series, $g(u) =$ {{beginning}} The coefficient of $u^n${scope} "
        "{coefficient}, so none is negative.",
        beginning=joined(" $+$ ", [*beginning, say("$…$.")]),
        coefficient=coefficient,
    )


def _tails(c: Expr, h: Expr, space: Space) -> list[Tail]:
    """Those of c h(u), if h is a known function of start + slope · u. Otherwise there are none."""
    if not (h.is_Pow or h.func in (sp.exp, sp.log, *WAVES)):
        return []
    start = apply(h.args[0], 0)
    slope = h.args[0].diff(U)
    if slope.has(U) or not (defined(slope, space) and defined(start, space)):
        return []
    if h.func in (sp.exp, *WAVES):
        return _exponential_tails(c * h)
    if not nonzero(start, space):
        return []
    rate = -slope / start  # so that the argument is start · (1 − rate · u)
    if positive(rate, space):
        radius = 1 / rate
    elif positive(-rate, space):
        radius = -1 / rate
    else:
        return []
    if h.func is sp.log:
        tail = Tail("logarithmic", 1 / N, -c, rate, first=1, radius=Radius(radius, False))
        return [tail] if positive(start, space) else []
    p = h.exp
    if p.has(U) or not (positive(start, space) or p.is_Integer):
        return []
    return _binomial_tails(c * start**p, rate, p, Radius(radius, positive(p, space)), space)


def _exponential_tails(e: Expr) -> list[Tail]:
    """One for each term c exp(rate · u) of e. A sine or a cosine gives two complex ones."""
    exponentials = sp.Add.make_args(sp.expand(e.rewrite(sp.exp)))
    return [
        Tail("exponential", 1 / Factorial(N), apply(term, 0), sp.cancel(term.diff(U) / term))
        for term in exponentials
    ]


def _binomial_tails(c: Expr, rate: Expr, p: Expr, radius: Radius, space: Space) -> list[Tail]:
    """That of c (1 − rate · u)ᵖ, if a bound on p is known.

    The n-th coefficient of (1 − u)ᵖ is the product of (j − 1 − p)/j over j = 1, …, n. If m ≥ p,
    the factors with j > m are not negative. They form the size, and the earlier ones go into c.
    """
    bounds = (m for m in range(HIGHEST_DEGREE + 1) if nonnegative(m - p, space))
    first = next(bounds, None)
    if first is None:
        return []
    if p in PLAIN_EXPONENTS:
        size = sp.rf(N + 1, -p - 1) / sp.factorial(-p - 1)
    else:
        size = sp.Product((J - 1 - p) / J, (J, first + 1, N))
    earlier = sp.rf(-p, first) / sp.factorial(first)
    source = "geometric" if p == -1 else "binomial"
    return [Tail(source, size, c * earlier, rate, first, radius)]


def _never_negative(tails: list[Tail], space: Space) -> bool:
    """Whether Σ c rateⁿ ≥ 0 for all n, where each rate is a modulus times one of the directions.

    For each n modulo 4, the sum is Σ weight · modulusⁿ. By Abel's summation, that is not negative
    if no partial sum of the weights is, taken from the largest modulus down.
    """
    weights: dict[tuple[Expr, int], Expr] = defaultdict(lambda: sp.S.Zero)
    for tail in tails:
        polar = _polar(tail.rate, space)
        if polar is None:
            return False
        modulus, direction = polar
        for n in range(PERIOD):
            weights[modulus, n] += tail.c * direction**n
    moduli = _falling(list(dict.fromkeys(modulus for modulus, _ in weights)), space)
    if moduli is None:
        return False
    for n in range(PERIOD):
        partial_sums = itertools.accumulate(weights[modulus, n] for modulus in moduli)
        for total in map(sp.expand, partial_sums):
            if not (defined(total, space) and nonnegative(total, space)):
                return False
    return True


def _polar(rate: Expr, space: Space) -> tuple[Expr, Expr] | None:
    """The rate's modulus and its direction, if that is the same for all parameters."""
    for direction in DIRECTIONS:
        modulus = sp.expand(rate / direction)
        if defined(modulus, space) and nonnegative(modulus, space):
            return modulus, direction
    return None


def _falling(moduli: list[Expr], space: Space) -> list[Expr] | None:
    """The moduli from the largest down, if their order is the same for all parameters."""

    def larger_first(a: Expr, b: Expr) -> int:
        return -1 if nonnegative(a - b, space) else 1

    ordered = sorted(moduli, key=cmp_to_key(larger_first))
    is_certain = all(nonnegative(a - b, space) for a, b in itertools.pairwise(ordered))
    return ordered if is_certain else None


TANGENT = (
    "The tangent starts at $0$ and has $tan′ = 1 + tan²$. So each of its coefficients is a sum "
    "of products of earlier ones, and none is negative."
)
SECANT = (
    f"{TANGENT} Nor is any of its integral $−log(cos(v))$, or of the exponential of a positive "
    "multiple of that."
)


def _trigonometric(h: Expr, space: Space) -> Series | None:
    """The series of arcsin(au), tan(au) or a negative power of cos(au), for a > 0."""
    angles = {wave.args[0] for wave in h.atoms(sp.asin, sp.cos)}
    if len(angles) != 1:
        return None
    (angle,) = angles
    a = angle / U
    if a.has(U) or not positive(a, space):
        return None
    if h == sp.asin(angle):
        why = say(
            "The series of $arcsin(v)$ has the coefficient ${c}$ at $v^(2n+1)$, and no other "
            "terms. So no coefficient of $g$ is negative.",
            c=Binomial(2 * N, N) / (4**N * (2 * N + 1)),
        )
        return Series((Radius(1 / a, True),), why)
    to_the_pole = Radius(sp.pi / 2 / a, False)
    if h == sp.sin(angle) / sp.cos(angle):
        return Series((to_the_pole,), say(TANGENT))
    base, p = h.as_base_exp()
    if base == sp.cos(angle) and not p.has(U) and positive(-p, space):
        return Series((to_the_pole,), say(SECANT))
    return None
