"""A problem in the prover's terms: its formula, and the space that its conditions describe."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import sympy as sp
from sympy import Expr

from .. import tree
from ..tree import Condition, Node, Problem
from . import terms
from .constants import sign
from .ranges import POSITIVE, Range, closed
from .signs import has_value
from .space import Fact, Space
from .terms import DIMENSION, POSITION, Name
from .translation import Translator, TypedOperation, UntranslatableError
from .translation.conditions import gap_of
from .translation.indices import at_position
from .translation.vectors import all_positions

MOST_WRITTEN_OUT = 6  # dimensions in which a proof is sought coordinate by coordinate at first


@dataclass(frozen=True, eq=False)
class Setting:
    """The formula as a term, on its space. `meanings` has the tree that each symbol stands for.

    `doubtful` is a part of the typed formula that could not be shown to have a value.
    """

    problem: Problem
    formula: Expr
    space: Space
    meanings: Mapping[Expr, Node]
    doubtful: Node | None


def settings(problem: Problem) -> Iterator[Setting]:
    """The ways to state the problem, the one with the plainer proofs first."""
    dimension = problem.region.dimension
    if dimension is None:
        ways = [True]
    elif dimension == 1:
        ways = [False]
    elif dimension <= MOST_WRITTEN_OUT and _names_coordinates(problem.tree):
        ways = [False, True]
    else:
        ways = [True, False]
    for by_entries in ways:
        with suppress(UntranslatableError):
            yield _setting(Translator(problem, by_entries))


def _names_coordinates(node: Node) -> bool:
    coordinates = (part for part in tree.walk(node) if isinstance(part, tree.Coordinate))
    return any(isinstance(part.index, tree.Number) for part in coordinates)


def _setting(translator: Translator) -> Setting:
    problem = translator.problem
    formula = translator.number(problem.tree)
    operations = list(translator.operations)  # before those of the conditions are added
    space = _space(translator)
    doubtful = _first_doubtful(operations, space)
    if doubtful and formula.has(terms.AnyKernel):
        normalisable = replace(space, positive_diagonal=True)
        if not _first_doubtful(operations, normalisable):
            return Setting(problem, formula, normalisable, translator.meanings, None)
    return Setting(problem, formula, space, translator.meanings, doubtful)


def _first_doubtful(operations: list[TypedOperation], space: Space) -> Node | None:
    for typed in operations:
        if not has_value(typed.function, typed.arguments, _where_needed(typed, space)):
            return typed.node
    return None


def _where_needed(typed: TypedOperation, space: Space) -> Space:
    """The part of the space on which the operation must have a value."""
    if typed.guard is None:
        return space
    # A guard on the i-th coordinate says nothing of the others, which a binder uses too.
    if terms.is_loose(typed.guard) and any(e.has(terms.Binder) for e in typed.arguments):
        return space
    return space.assuming(abs(typed.guard), POSITIVE)


def _space(translator: Translator) -> Space:
    problem = translator.problem
    region = problem.region
    conditions = problem.conditions + problem.point_conditions
    facts = [fact for condition in conditions for fact in _facts(condition, translator)]
    # What holds for each i holds for the coordinates that are named.
    for fact in [fact for fact in facts if terms.is_loose(fact.gap)]:
        for position in translator.positions:
            with suppress(UntranslatableError):
                facts.append(Fact(at_position(translator, fact.gap, position), fact.strict))

    low = -sp.oo if region.low is None else sp.Rational(region.low)
    high = sp.oo if region.high is None else sp.Rational(region.high)
    ends = Range(low, high, region.low_closed, region.high_closed)
    space = Space(
        translator.variables(tree.X),
        translator.variables(tree.Y),
        closed(0, 1) if region.kind == "sets" else ends,
        whole=region.kind == "integers",
        semidefinite=tuple(_semidefinite(problem)),
    )
    if region.dimension is not None and translator.by_entries:
        space = space.assuming(DIMENSION, closed(region.dimension, region.dimension))
    facts += [Fact(space.swap(fact.gap), fact.strict) for fact in facts]
    for fact in dict.fromkeys(facts):
        space = _narrowed(space, fact)
    return space


def _semidefinite(problem: Problem) -> Iterator[Expr]:
    for name, kind in problem.parameters:
        if kind in ("psd", "pd"):
            yield Name(name)
        if kind == "pd":
            yield terms.Inverse(Name(name))


def _facts(condition: Condition, translator: Translator) -> list[Fact]:
    """What follows from the condition. To assume less than is given does no harm."""
    match condition:
        case tree.Logic("and", parts):
            return [fact for part in parts for fact in _facts(part, translator)]
        case tree.Every(index, inner):
            facts = []
            for position in [POSITION] if translator.by_entries else all_positions(translator):
                with translator.running({index: sp.S(position)}):
                    facts += _facts(inner, translator)
            return facts
        case tree.Relation(name):
            with suppress(UntranslatableError):
                return _compared(gap_of(translator, condition), name)
    return []


def _compared(gap: Expr, relation: str) -> list[Fact]:
    """What follows if the gap stands in this relation to 0."""
    if relation == "!=":
        return [Fact(gap if isinstance(gap, terms.Size) else abs(gap), strict=True)]
    if relation == "=":
        return _compared(gap, ">=") + _compared(gap, "<=")
    gap = gap if relation.startswith(">") else -gap
    strict = relation in ("<", ">")
    return [Fact(implied, strict) for implied in (gap, *_without_roots(gap))]


def _without_roots(gap: Expr) -> Iterator[Expr]:
    """Expressions that are positive, or not negative, if the gap is."""
    for term in sp.Add.make_args(gap):
        rest = gap - term
        if isinstance(-term, sp.Abs):  # |u| < r
            yield from (rest - (-term).args[0], rest + (-term).args[0])
        if _is_modulus(-term):  # √u < r
            yield from (rest, rest**2 - term**2)
        if _is_modulus(term) and rest.is_Rational and rest <= 0:  # √u > r ≥ 0
            yield term**2 - rest**2


def _is_modulus(e: Expr) -> bool:
    return isinstance(e, sp.Abs) or (e.is_Pow and e.exp == sp.S.Half)


def _narrowed(space: Space, fact: Fact) -> Space:
    """c·part + b > 0 is kept as a bound on that part, unless the part is a sum."""
    letters = fact.gap.free_symbols
    if not letters:
        return space
    b, rest = fact.gap.as_independent(*letters, as_Add=True)
    c, part = rest.as_independent(*letters, as_Add=False)
    if part.is_Add:
        return replace(space, facts=(*space.facts, fact))
    direction = sign(c)
    if direction == 0:
        return space
    # The fact says that direction·part is above this end.
    end = -b / (direction * c)
    is_closed = not fact.strict
    if space.is_whole(part) and end.is_Rational:
        end = sp.floor(end) + 1 if fact.strict else sp.ceiling(end)
        is_closed = True
    above = Range(low=end, low_closed=is_closed)
    below = Range(high=-end, high_closed=is_closed)
    return space.assuming(part, above if direction == 1 else below)
