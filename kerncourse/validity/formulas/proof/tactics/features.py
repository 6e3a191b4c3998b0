"""Proposals for feature maps.

A finite one is found by writing the formula as Σ Cᵢⱼ uᵢ(x) uⱼ(y), and completing the squares in C.
"""

import itertools
import math
from collections import defaultdict
from functools import lru_cache

import sympy as sp
from sympy import Expr

from .. import terms
from ..constants import REMEMBERED
from ..guide import Guide
from ..identities import tidy
from ..ranges import Range
from ..rules import construction as rules
from ..rules.distances import centred
from ..signs import defined, nonnegative, positive, term_count
from ..space import Space, U, V
from ..terms import WAVES
from .parts import opened, outer_factors, separate, split, without_number
from .proposals import Proposal, Proposals

FEW_FEATURES = 6  # a list that a reader checks by hand, as that of (⟨x, y⟩ + 1)² in the plane
MOST_FEATURES = 40  # completing more squares takes seconds
ALWAYS_EXPANDED = 36  # terms. Beyond that, n features allow for n² terms
MOST_SHIFTED = 4  # terms of a sum that are tried as the kernel at x and y

Coefficients = dict[tuple[Expr, Expr], Expr]
Point = tuple[Expr, ...]


def one_feature(e: Expr, space: Space, guide: Guide) -> Proposals:
    """h(x) h(y), as written or multiplied out."""
    c, h, rest = outer_factors(e, space)
    if rest == 1 and c == 1:
        yield Proposal(rules.outer, data=[h])
    elif e.is_Add:
        yield from _at_most(1, e, space)


def few_features(e: Expr, space: Space, guide: Guide) -> Proposals:
    yield from _at_most(FEW_FEATURES, e, space)


def many_features(e: Expr, space: Space, guide: Guide) -> Proposals:
    yield from _at_most(MOST_FEATURES, e, space)


def _at_most(most: int, e: Expr, space: Space) -> Proposals:
    if phi := feature_map(e, space, most):
        yield Proposal(rules.outer if len(phi) == 1 else rules.features, data=phi)


def shifted(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A sum of one kernel k at x and at −x, or at x and at a fixed point.

    One term of the sum gives k: as it stands, or as minus a CND function. It may stand for two,
    since k(x, y) and k(−x, −y) can be equal.
    """
    if not e.is_Add or space.of_sets:
        return
    wider = space.widened(Range())
    origin = (sp.S.Zero,) * len(space.x)
    fixed = list(dict.fromkeys([origin, *_constant_arguments(e, space)]))
    for term in sp.Add.make_args(separate(e, space).mixed)[:MOST_SHIFTED]:
        if not defined(term, wider):
            continue
        for k in (term, centred(-term, space, origin)):
            for (c, z), share in itertools.product(_shifts(k, fixed, space), (1, 2)):
                yield Proposal(rules.shifted_features, [k / share], [c, *z], wider)


def _constant_arguments(e: Expr, space: Space) -> list[Point]:
    """The fixed points at which an unnamed kernel is taken."""
    points = []
    for argument in sp.ordered({a for k in e.atoms(terms.AnyKernel) for a in k.args[1:]}):
        z = argument.args if isinstance(argument, terms.Vector | terms.Column) else (argument,)
        if space.is_constant(argument) and len(z) == len(space.x):
            points.append(z)
    return points


def _shifts(k: Expr, fixed: list[Point], space: Space) -> list[tuple[Expr, Point]]:
    """Pairs c, z for the features φ(x) + c φ(z)."""
    mirrored = tuple(-coordinate for coordinate in space.x)
    shifts = [(sp.S.One, mirrored), (sp.S.NegativeOne, mirrored)]
    for z in fixed:
        squared_length = space.at(k, z, z)
        if squared_length != 0:
            projection = space.at(k, space.x, z) / squared_length  # of φ(x) onto φ(z)
            shifts += [(sp.S.NegativeOne, z), (-projection, z)]
    return shifts


def feature_map(e: Expr, space: Space, most: int) -> tuple[Expr, ...]:
    """At most so many features whose inner product might be e, or none."""
    phi = _features(e, space) if term_count(e) <= max(most**2, ALWAYS_EXPANDED) else ()
    return phi if len(phi) <= most else ()


@lru_cache(REMEMBERED)
def _features(e: Expr, space: Space) -> tuple[Expr, ...]:
    letters: dict[Expr, Expr] = {}
    spread = _spread(tidy(e, space, factor=e.is_Pow), space, letters)
    if any(map(space.is_mixed, letters)):
        return ()
    meanings = {letter: part for part, letter in letters.items()}
    expanded = sp.expand(spread)
    for form in dict.fromkeys([expanded, _without_squared_sines(expanded)]):
        C: Coefficients = defaultdict(lambda: sp.S.Zero)
        for term in sp.Add.make_args(form):
            c, u, v, mixed = split(term.xreplace(meanings), space)
            if mixed != 1:
                return ()
            C[u, space.swap(v)] += c
        if phi := _complete_squares(C, space):
            return phi
    return ()


def _spread(e: Expr, space: Space, letters: dict[Expr, Expr]) -> Expr:
    """Open what mixes x and y. Other parts get a letter, so that multiplying out leaves them."""
    if e.is_number or e.is_Symbol:
        return e
    if e.is_Add or e.is_Mul or (e.is_Pow and e.exp.is_Integer and e.exp.is_positive):
        return e.func(*(_spread(part, space, letters) for part in e.args))
    if e.func in (sp.exp, *WAVES) and not space.is_mixed(e):
        return e
    if e.func is sp.exp:
        return sp.exp(opened(e.args[0]))
    if e.func in WAVES:
        angle = opened(e.args[0])
        if separate(angle, space).mixed == 0:  # then the addition theorem applies
            b, a = angle.as_independent(*space.x, as_Add=True)
            return sp.expand_trig(e.func(U + V)).xreplace({U: a, V: b})
    return letters.setdefault(e, sp.Dummy())


def _without_squared_sines(e: Expr) -> Expr:
    """With 1 − cos² for each sin², so that no function uᵢ is a combination of the others."""

    def is_power_of_sine(part: Expr) -> bool:
        return part.is_Pow and part.base.func is sp.sin and part.exp.is_Integer and part.exp > 1

    def by_cosines(power: Expr) -> Expr:
        squares, rest = divmod(power.exp, 2)
        return (1 - sp.cos(*power.base.args) ** 2) ** squares * power.base**rest

    return sp.expand(e.replace(is_power_of_sine, by_cosines))


def _complete_squares(C: Coefficients, space: Space) -> tuple[Expr, ...]:
    """The features from Cholesky's decomposition of C, if it has one."""
    basis = list(sp.ordered({u for pair in C for u in pair}))
    if len(basis) > MOST_FEATURES:
        return ()
    M = sp.Matrix([[C[u, v] for v in basis] for u in basis])

    def is_pivot(i: int) -> bool:
        """A pivot that may be 0 for some parameters must not divide anything."""
        is_alone = all(M[j, i] == 0 for j in range(len(basis)) if j != i)
        has_its_sign = nonnegative if is_alone else positive
        return M[i, i] != 0 and has_its_sign(M[i, i], space)

    def size(i: int) -> float:
        return float(M[i, i]) if M[i, i].is_number else math.inf

    phi = []
    while pivots := list(filter(is_pivot, range(len(basis)))):
        i = min(pivots, key=size)  # the smallest number leaves the fewest fractions
        column = (M[:, i] / M[i, i]).applyfunc(sp.cancel)
        phi.append(sp.sqrt(M[i, i]) * column.dot(basis))
        M = (M - column * M[i, :]).applyfunc(sp.cancel)
        M[i, i] = 0
    if any(entry != 0 for entry in M):
        return ()
    return tuple(sorted(phi, key=lambda h: _reading_order(h, space)))


def _reading_order(h: Expr, space: Space) -> tuple[float, tuple]:
    """Polynomials by their degree, and then all other features."""
    degree = int(sp.total_degree(h, *space.x)) if h.is_polynomial(*space.x) else math.inf
    return degree, sp.default_sort_key(without_number(h))
