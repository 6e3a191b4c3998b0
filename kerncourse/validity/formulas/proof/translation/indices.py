"""Coordinates, and sums, products, minima and maxima over an index, as terms."""

import sympy as sp
from sympy import Expr

from ... import tree
from ...tree import Node
from .. import terms
from ..terms import DIMENSION, POSITION, Local
from .context import Context, UntranslatableError
from .vectors import entries

MOST_UNROLLED = 30  # terms of a sum between two numbers that are written out

OVER_COORDINATES = {
    "sum": terms.Total,
    "product": terms.Product,
    "min": terms.Smallest,
    "max": terms.Largest,
}
WRITTEN_OUT = {"sum": sp.Add, "product": sp.Mul, "min": terms.Min, "max": terms.Max}


class _Aside(terms.Binder):
    """_Aside(j, entry): an entry at the index j of an outer sum, kept from the inner one."""


def coordinate(context: Context, node: tree.Coordinate) -> Expr:
    vector = entries(context, node.vector)
    position = context.number(node.index)
    if not context.by_entries:
        if not (position.is_Integer and 1 <= position <= len(vector)):
            raise UntranslatableError
        return vector[position - 1]
    (entry,) = vector
    if position == POSITION:
        return entry
    if isinstance(position, sp.Dummy):  # the index of an outer sum; see `_over_coordinates`
        asides = {loose: _Aside(position, loose) for loose in terms.loose_entries(entry)}
        return terms.replace_loose(entry, asides)
    named = _name_of_position(context, position)
    # The coordinate exists if 1 ≤ position ≤ d, which is to say that these two roots do.
    context.root(node, position - 1)
    context.root(node, DIMENSION - context.last_values.get(position, position))
    context.positions[named] = position
    return at_position(context, entry, named)


def _name_of_position(context: Context, position: Expr) -> Node:
    """The tree of a position that is a whole number, or a letter for one."""
    if position.is_Integer:
        return tree.number(position.p)
    if position == DIMENSION:
        return tree.Dimension()
    if position.is_Symbol and position.is_integer:
        return context.meanings[position]
    raise UntranslatableError  # such as x[i + 1]


def at_position(context: Context, entry: Expr, position: Node) -> Expr:
    """An expression in the i-th coordinates, for one particular i."""
    named = {POSITION: context.positions[position]}
    for loose in terms.loose_entries(entry) - {POSITION}:
        meaning = context.meanings.get(loose)
        if not isinstance(meaning, tree.Coordinate):
            raise UntranslatableError
        named[loose] = context.coordinate(meaning.vector, position)
    return terms.replace_loose(entry, named)


def reduction(context: Context, node: tree.Reduction) -> Expr:
    first = context.number(node.first)
    last = context.number(node.last)
    if context.by_entries and first == 1 and last in (DIMENSION, context.problem.region.dimension):
        return _over_coordinates(context, node)
    if first.is_Integer and last.is_Integer and 0 <= last - first < MOST_UNROLLED:
        parts = []
        for i in range(first, last + 1):
            with context.running({node.index: sp.Integer(i)}):
                parts.append(context.number(node.body))
        return WRITTEN_OUT[node.name](*parts)
    return _series(context, node, first, last)


def _series(context: Context, node: tree.Reduction, first: Expr, last: Expr) -> Expr:
    """A sum from a number that is not negative up to any whole limit."""
    has_plain_limits = first.is_Integer and first >= 0 and last.is_integer
    if node.name != "sum" or not has_plain_limits or node.index in context.indices:
        raise UntranslatableError
    sign = {"positive" if first > 0 else "nonnegative": True}
    index = context.symbol(tree.Index(node.index), Local, integer=True, **sign)
    context.last_values[index] = last
    with context.running({node.index: index}):
        return terms.Series(context.number(node.body), index, first, last)


def _over_coordinates(context: Context, node: tree.Reduction) -> Expr:
    """The terms have only one index i, so a double sum must fall apart into single ones.

    While the inner sum is translated, the outer index is set aside as a dummy. It gets its place
    back once it stands outside the inner sum.
    """
    aside = sp.Dummy(integer=True, positive=True)
    outer = {name: aside for name, value in context.indices.items() if value == POSITION}
    with context.running({**outer, node.index: POSITION}):
        reduced = OVER_COORDINATES[node.name](context.number(node.body))
    if not reduced.has(aside):
        return reduced
    reduced = sp.expand(reduced)
    if any(binder.has(aside) for binder in reduced.atoms(terms.Binder) - reduced.atoms(_Aside)):
        raise UntranslatableError
    restored = {part: part.args[1] for part in reduced.atoms(_Aside) if part.args[0] == aside}
    return reduced.xreplace({**restored, aside: POSITION})
