"""Ways to take a formula apart: by the points that its terms and factors hold, or as g(u)."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import sympy as sp
from sympy import Expr

from .. import terms
from ..constants import REMEMBERED
from ..identities import tidy
from ..signs import is_small, term_count
from ..space import Space, U

MOST_ARGUMENTS = 6  # that are tried as the u of g(u)
SHORT_POLYNOMIAL = 7  # polynomials of fewer terms are collected into one group


class Terms(NamedTuple):
    """The sum h(x) + h(y) + mixed."""

    h: Expr
    mixed: Expr


class Factors(NamedTuple):
    """The product constant · of_x · of_y · mixed."""

    constant: Expr
    of_x: Expr
    of_y: Expr
    mixed: Expr


def opened(e: Expr) -> Expr:
    """Multiplied out, with exponentials and logarithms left whole."""
    return sp.expand(e, power_exp=False, power_base=False, log=False) if is_small(e) else e


def separate(e: Expr, space: Space) -> Terms:
    """The terms of a symmetric sum. A constant one is shared between h(x) and h(y)."""
    parts = sp.Add.make_args(e)
    without_y = [term for term in parts if not term.has(*space.y)]
    h = sp.Add(*(term / 2 if space.is_constant(term) else term for term in without_y))
    return Terms(h, sp.Add(*filter(space.is_mixed, parts)))


def of_first_point(difference: Expr, space: Space) -> Expr:
    """h(x), in h(x) − h(y)."""
    h, _ = opened(difference).as_independent(*space.y, as_Add=True)
    return h


def split(product: Expr, space: Space) -> Factors:
    """The factors of a product, by the points that they hold."""

    def holding(x: bool, y: bool) -> Expr:
        factors = sp.Mul.make_args(product)
        return sp.Mul(*(f for f in factors if (f.has(*space.x), f.has(*space.y)) == (x, y)))

    return Factors(
        constant=holding(x=False, y=False),
        of_x=holding(x=True, y=False),
        of_y=holding(x=False, y=True),
        mixed=holding(x=True, y=True),
    )


def falls_apart(product: Expr, space: Space) -> bool:
    """Whether it is written as u(x) v(y)."""
    return split(product, space).mixed == 1


def outer_factors(product: Expr, space: Space) -> tuple[Expr, Expr, Expr]:
    """c, h and the rest, in product = c h(x) h(y) rest, if it is symmetric."""
    factors = [_apart(factor, space) for factor in sp.Mul.make_args(product)]
    c, u, v, rest = split(sp.Mul(*factors), space)
    # As in (1 − x) (y − 1), where the two factors differ by a sign.
    if space.swap(u) != v and is_small(u * v) and sp.cancel(space.swap(u) + v) == 0:
        c = -c
    return c, sp.powsimp(u, combine="exp"), rest


def _apart(factor: Expr, space: Space) -> Expr:
    """The factor as u(x) v(y), if the laws of powers give that, as for exp(x + y) and √(xy)."""
    apart = factor
    if factor.is_Pow and space.is_mixed(factor):
        apart = tidy(factor, space, factor=True)
    if apart.func is sp.exp:
        apart = sp.expand_power_exp(sp.exp(opened(apart.args[0])))
    return apart if falls_apart(apart, space) else factor


def groups(e: Expr, space: Space) -> list[Expr]:
    """The terms of a sum, collected by the factor in which x and y are mixed."""
    found: dict[Expr, Expr] = defaultdict(lambda: sp.S.Zero)
    for term in e.as_ordered_terms():
        mixed = split(term, space).mixed
        is_short_polynomial = mixed.is_polynomial() and term_count(mixed) < SHORT_POLYNOMIAL
        found[sp.S.One if is_short_polynomial else mixed] += term
    return list(found.values())


@lru_cache(REMEMBERED)
def profiles(e: Expr, space: Space) -> list[tuple[Expr, Expr]]:
    """Pairs g, u with e = g(u). The insides of functions and powers are tried for u."""
    arguments = []
    for part in sp.preorder_traversal(e):
        if not _is_function(part):
            continue
        _, varying = part.args[0].as_independent(*space.variables, as_Add=True)
        c, u = sp.factor_terms(varying).as_independent(*space.variables, as_Add=False)
        arguments.append(u)
        if not c.is_number:  # a parameter may have to go into u, to give it the right sign or size
            arguments.append(without_number(c) * u)
        if part != e and (part.is_Pow or isinstance(part, sp.Abs)):  # such as ‖x − y‖
            arguments.append(part)
    arguments = list(filter(space.is_mixed, dict.fromkeys(arguments)))[:MOST_ARGUMENTS]
    folded = [(fold(e, u, U), u) for u in arguments]
    return [(g, u) for g, u in folded if space.is_constant(g)]


def _is_function(e: Expr) -> bool:
    """Whether it is an elementary function of its first argument, and no polynomial in it."""
    if e.is_Pow:
        return not (e.exp.is_Integer and e.exp.is_positive)
    return e.is_Function and not isinstance(e, terms.Term)


def without_number(product: Expr) -> Expr:
    """a x, for −3 a x."""
    _, rest = product.as_coeff_Mul()
    return rest


def fold(e: Expr, u: Expr, letter: Expr) -> Expr:
    """e with a letter for each multiple of u in it.

    SymPy multiplies a number into a sum, so a multiple of a sum u is known by u's first term.
    """
    if not u.is_Add:
        return e.subs(u, letter)
    c, first = u.args[0].as_coeff_Mul()

    def in_sum(total: Expr) -> Expr:
        pairs = [term.as_independent(*u.free_symbols, as_Add=False) for term in total.args]
        multiple = sum(a for a, term in pairs if term == first) / c
        rest = total - sp.Add(*(multiple * term for term in u.args))
        holds_u = rest == 0 or len(sp.Add.make_args(rest)) <= len(total.args) - len(u.args)
        return rest + multiple * letter if holds_u else total

    return e.replace(lambda part: part.is_Add, in_sum)
