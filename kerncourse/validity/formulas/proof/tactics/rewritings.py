"""Other ways to write a formula, in which a tactic may recognise it."""

from collections.abc import Callable
from functools import lru_cache

import sympy as sp
from sympy import Expr

from .. import terms
from ..constants import REMEMBERED
from ..identities import tidy, with_fixed_lengths, without_extrema
from ..signs import is_small
from ..space import Space
from .parts import opened

SHORT = 25  # operations, up to which `trigsimp` is quick
HYPERBOLIC = [sp.sinh, sp.cosh, sp.tanh]


def as_written(e: Expr, space: Space) -> Expr:
    return e


def half_angles(e: Expr, space: Space) -> Expr:
    """sin² u = (1 − cos 2u)/2."""
    return e.xreplace({sine**2: (1 - sp.cos(2 * sine.args[0])) / 2 for sine in e.atoms(sp.sin)})


def one_exponential(e: Expr, space: Space) -> Expr:
    """exp(a) exp(b) = exp(a + b)."""
    return sp.powsimp(e, combine="exp")


def open_sums(e: Expr, space: Space) -> Expr:
    """‖x − y‖² = ‖x‖² − 2⟨x, y⟩ + ‖y‖², and likewise for every sum over i."""
    return e.xreplace({part: opened(part) for part in e.atoms(terms.Summation, terms.Form)})


def multiplied_out(e: Expr, space: Space) -> Expr:
    """The outermost brackets of each term only."""
    spread = sp.Add(*(sp.expand(term, deep=False) for term in sp.Add.make_args(e)))
    return one_exponential(spread, space)


def factored(e: Expr, space: Space) -> Expr:
    """With each function's value as one letter, so that the squares of differences stay."""
    e = tidy(e, space, factor=True)
    letters = {f: sp.Symbol(f"a{i}") for i, f in enumerate(sp.ordered(e.atoms(sp.Function)))}
    e = sp.factor(e.xreplace(letters)).xreplace({a: f for f, a in letters.items()})
    if e.args:
        e = e.func(*e.args)  # `factor` leaves 2 (a + b) in a form that nothing else gives
    return one_exponential(e, space)


def by_moduli(e: Expr, space: Space) -> Expr:
    """Minima and maxima by |a − b|."""
    return tidy(without_extrema(e), space)


def by_minima(e: Expr, space: Space) -> Expr:
    """max(a, b) = a + b − min(a, b)."""
    pairs = [m for m in e.atoms(terms.Max) if len(m.args) == 2]
    return e.xreplace({m: sp.Add(*m.args) - terms.Min(*m.args) for m in pairs})


def trigonometric(e: Expr, space: Space) -> Expr:
    """By the addition theorems, and by sin² + cos² = 1."""
    return sp.trigsimp(e) if e.has(*terms.WAVES, sp.tanh) and sp.count_ops(e) < SHORT else e


def by_exponentials(e: Expr, space: Space) -> Expr:
    """The hyperbolic functions by their definitions."""
    return factored(e.rewrite(HYPERBOLIC, sp.exp), space) if e.has(*HYPERBOLIC) else e


Rewriting = Callable[[Expr, Space], Expr]

# A proof reads best if it stays close to what was typed, so the second list is a last resort.
REWRITINGS: list[list[Rewriting]] = [
    [as_written, tidy, half_angles, one_exponential, open_sums, multiplied_out],
    [factored, with_fixed_lengths, by_moduli, by_minima, trigonometric, by_exponentials],
]


@lru_cache(REMEMBERED)
def rewritten(e: Expr, space: Space, rewriting: Rewriting) -> Expr:
    """All but the first two start from the tidied formula, and leave a long one as it is."""
    if rewriting in (as_written, tidy):
        return rewriting(e, space)
    return rewriting(tidy(e, space), space) if is_small(e) else e
