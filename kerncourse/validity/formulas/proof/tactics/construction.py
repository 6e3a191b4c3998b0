"""Proposals for the rules of Chapter 3 that build kernels from kernels."""

import itertools

import sympy as sp
from sympy import Expr

from .. import terms
from ..guide import Guide
from ..rules import construction as rules
from ..signs import merge_sums, nonnegative, positive
from ..space import Space, U, apply
from ..steps import Rule
from .features import few_features
from .parts import (
    falls_apart,
    groups,
    opened,
    outer_factors,
    profiles,
    separate,
    split,
    without_number,
)
from .proposals import Proposal, Proposals

# Regrouping the parts of a sum or a product could try all their subsets. These keep it short.
MOST_MERGED = 3  # good parts that may be given up to make the bad ones good
MOST_COMBINATIONS = 10  # of each size
MOST_REGROUPED = 9  # terms of a sum that are regrouped one by one


def known_kernel(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A constant, an unnamed kernel, xᵀAy or the inner product."""
    if space.is_constant(e):
        yield Proposal(rules.constant, data=[e])
    elif isinstance(e, terms.AnyKernel):
        name, a, b = e.args
        yield Proposal(rules.assumed, data=[name])
        yield Proposal(rules.any_features, data=[name])
        yield Proposal(rules.assumed_after_map, data=[name, b if a.has(*space.y) else a])
    elif isinstance(e, terms.Form):
        A, a, b = e.args
        yield Proposal(rules.semidefinite_form, data=[A, b if a.has(*space.y) else a])
    elif isinstance(e, terms.Total) or e.is_polynomial():
        yield Proposal(rules.linear)


def power(e: Expr, space: Space, guide: Guide) -> Proposals:
    """kᵖ. If p is even, the base may be −k."""
    if e.is_Pow and space.is_whole(e.exp) and space.is_constant(e.exp):
        yield Proposal(rules.power, [e.base], [e.exp])
        yield Proposal(rules.power, [-e.base], [e.exp])


def times_outer(h: Expr, k: Expr, space: Space) -> Proposal:
    """h(x) k(x, y) h(y)."""
    if space.is_constant(h):
        return Proposal(rules.scale, [k], [h**2])
    return Proposal(rules.weigh, [k], [h])


def exponential(e: Expr, space: Space, guide: Guide) -> Proposals:
    """exp(k), then exp(h(x) + h(y) + k), then a product with a factor for each term."""
    if e.func is not sp.exp:
        return
    (exponent,) = e.args
    yield Proposal(rules.exponential, [exponent])
    for form in dict.fromkeys([exponent, opened(exponent)]):
        h, mixed = separate(form, space)
        if h != 0 and guide.is_kernel(mixed, space):
            yield times_outer(sp.exp(sp.factor_terms(h)), sp.exp(mixed), space)
    if exponent.is_Add:
        factors = [sp.exp(term) for term in exponent.as_ordered_terms()]
        if all(guide.is_kernel(factor, space) for factor in factors):
            yield Proposal(rules.multiply, factors)


def product(e: Expr, space: Space, guide: Guide) -> Proposals:
    """Take out a constant, or else an outer product, or else take it factor by factor."""
    if not e.is_Mul:
        return
    c, h, rest = outer_factors(_with_positive_bases(e, space, guide), space)
    if not nonnegative(c, space):
        c = -c
        rest = -rest
    outer = h * space.swap(h)
    factors = sorted(sp.Mul.make_args(rest), key=sp.count_ops)
    if c != 1:
        yield Proposal(rules.scale, [outer * rest], [c])
    elif h == 1:
        yield from _regrouped(rules.multiply, factors, space, guide)
    elif rest != 1:
        yield Proposal(rules.weigh, [rest], [h])
        if not guide.is_kernel(rest, space):  # it may be one where h is not 0
            yield from _regrouped(rules.multiply, [*factors, outer], space, guide)


def _with_positive_bases(product: Expr, space: Space, guide: Guide) -> Expr:
    """The same product. A base that is negative on the diagonal has its sign turned."""
    factors = []
    for factor in sp.Mul.make_args(product):
        base, p = factor.as_base_exp()
        if p.is_Integer and base.is_Add and guide.is_negative(base, space):
            factors += [sp.S.NegativeOne**p, (-base) ** p]
        else:
            factors.append(factor)
    return sp.Mul(*factors)


def geometric_sum(e: Expr, space: Space, guide: Guide) -> Proposals:
    """(1 − kᵖ)/(1 − k), where p is a parameter."""
    for factor in sp.Mul.make_args(e):
        last = 1 - factor
        if last.is_Pow and not last.exp.is_number:
            yield Proposal(rules.geometric_sum, [last.base], [last.exp])


def denominator(e: Expr, space: Space, guide: Guide) -> Proposals:
    """Take an outer product out of a denominator, as in x + y + xy = xy (1/y + 1/x + 1)."""
    if not (e.is_Pow and e.base.is_Add and positive(-e.exp, space)):
        return
    for term in filter(space.is_mixed, e.base.args):
        without_y, _ = sp.expand_power_exp(term).as_independent(*space.y, as_Add=False)
        h = without_number(without_y)
        if not space.is_constant(h) and positive(h, space):
            rest = sp.Add(*(sp.powsimp(part / (h * space.swap(h))) for part in e.base.args))
            yield times_outer(h**e.exp, rest**e.exp, space)


def plain_sum(e: Expr, space: Space, guide: Guide) -> Proposals:
    """Term by term. A short sum of outer products reads better as a list of features."""
    if not e.is_Add:
        return
    parts = [term for term in e.as_ordered_terms() if not space.is_constant(term)]
    if len(parts) > 1 and all(falls_apart(part, space) for part in parts):
        yield from few_features(e, space, guide)
    constant = e - sp.Add(*parts)
    if constant != 0:
        parts.append(constant)
    yield Proposal(rules.add, parts)


def regrouped_sum(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A sum in which some terms are kernels only together."""
    if e.is_Add:
        yield from _regrouped(rules.add, groups(e, space), space, guide)
        if len(e.args) <= MOST_REGROUPED:
            yield from _regrouped(rules.add, e.as_ordered_terms(), space, guide)


def _regrouped(rule: Rule, parts: list[Expr], space: Space, guide: Guide) -> Proposals:
    """A sum or product of kernels. The parts that are none are merged, with ever more others."""
    merge = sp.Add if rule is rules.add else sp.Mul
    good = [part for part in parts if guide.is_kernel(part, space)]
    bad = [part for part in parts if part not in good]
    for size in range(MOST_MERGED + 1):
        for extra in itertools.islice(itertools.combinations(good, size), MOST_COMBINATIONS):
            merged = [merge(*bad, *extra)] if bad or extra else []
            pieces = merged + [part for part in good if part not in extra]
            if len(pieces) > 1:
                yield Proposal(rule, pieces)


def over_coordinates(e: Expr, space: Space, guide: Guide) -> Proposals:
    """A sum or a product over i, or a sum over another index."""
    if isinstance(e, terms.Summation):
        yield Proposal(rules.summation, e.args, [e])
    elif isinstance(e, terms.Product):
        yield Proposal(rules.coordinate_product, e.args)
    elif isinstance(e, terms.Series):
        body, *limits = e.args
        yield Proposal(rules.finite_sum, [body], limits)


def covariance(e: Expr, space: Space, guide: Guide) -> Proposals:
    """The mean of u(x) u(y), minus the product of the means, is the mean of centred products."""
    if not e.is_Add:
        return
    for total in sp.ordered(e.atoms(terms.Total, terms.Probability)):
        (body,) = total.args
        c = sp.expand(e).coeff(total)
        if c != 0 and space.is_mixed(body) and falls_apart(body, space):
            u = split(body, space).of_x
            centred = u - total.func(u) / total.of_one
            products = centred * space.swap(centred)
            yield Proposal(rules.summation, [products], [total])
            yield Proposal(rules.scale, [total.func(products)], [c])


def one_summation(e: Expr, space: Space, guide: Guide) -> Proposals:
    """Sums over the coordinates, or probabilities, and a constant that is shared out among them."""
    if not e.is_Add:
        return
    constant, rest = e.as_independent(*space.variables, as_Add=True)
    c, total = merge_sums(rest).as_independent(*space.variables, as_Add=False)
    if isinstance(total, terms.Total | terms.Probability):
        body = sp.expand(c * total.args[0] + constant / total.of_one, deep=False)
        yield Proposal(rules.summation, [body], [total])
        share, body = sp.factor_terms(body).as_independent(*space.variables, as_Add=False)
        yield Proposal(rules.scale, [total.func(body)], [share])


def series(e: Expr, space: Space, guide: Guide) -> Proposals:
    """g(k) or g(−k) for each way to read the formula as g(u), or else (b − k)ᵖ."""
    readings = profiles(e, space)
    for g, u in readings:
        yield Proposal(rules.power_series, [u], [g])
        yield Proposal(rules.power_series, [-u], [apply(g, -U)])
    if not readings and e.is_Pow and e.base.is_Add and space.is_constant(e.exp):
        b, rest = e.base.as_independent(*space.variables, as_Add=True)
        if positive(b, space):
            yield Proposal(rules.power_series, [-rest], [(b - U) ** e.exp])
