"""Conditions, and formulas by cases, as terms."""

import sympy as sp
from sympy import Expr

from ... import tree
from ...tree import Condition
from .. import terms
from .context import Context
from .indices import reduction
from .vectors import inner_product, member, shape


def gap_of(context: Context, relation: tree.Relation) -> Expr:
    """left − right. For vectors and sets, a number that is 0 if and only if they are equal."""
    sides = relation.left, relation.right
    match shape(context, relation.left):
        case "set":
            return terms.Size(member(context, tree.operation("symmetric_difference", *sides)))
        case "vector":
            difference = tree.operation("sub", *sides)
            return inner_product(context, difference, difference)
    return context.number(relation.left) - context.number(relation.right)


def indicator(context: Context, condition: Condition) -> Expr:
    """1 where the condition holds, and 0 elsewhere."""
    match condition:
        case tree.Logic("and", parts):
            return sp.Mul(*(indicator(context, part) for part in parts))
        case tree.Logic(_, parts):
            return 1 - sp.Mul(*(1 - indicator(context, part) for part in parts))
        case tree.Every(index, inner):
            dimension = context.problem.region.dimension
            last = tree.Dimension() if dimension is None else tree.number(dimension)
            every = tree.Reduction("product", index, tree.number(1), last, tree.Indicator(inner))
            return reduction(context, every)
    gap = gap_of(context, condition)
    match condition.name:
        case "=":
            return terms.IsZero(gap)
        case "!=":
            return 1 - terms.IsZero(gap)
        case ">":
            return terms.IsPositive(gap)
        case "<":
            return terms.IsPositive(-gap)
        case ">=":
            return terms.IsNonnegative(gap)
        case "<=":
            return terms.IsNonnegative(-gap)


def cases(context: Context, node: tree.Cases) -> Expr:
    """Both branches must have a value everywhere, unless they make up sin(u)/u."""
    if (sinc := _sinc(context, node)) is not None:
        return sinc
    holds = indicator(context, node.condition)
    return holds * context.number(node.then) + (1 - holds) * context.number(node.otherwise)


def _sinc(context: Context, node: tree.Cases) -> Expr | None:
    """c Sinc(a u), if the cases are c sin(a u)/(a u) for u ≠ 0, and otherwise c."""
    match node:
        case tree.Cases(tree.Relation("!=") as condition, elsewhere, at_zero):
            pass
        case tree.Cases(tree.Relation("=") as condition, at_zero, elsewhere):
            pass
        case _:
            return None
    u = gap_of(context, condition)
    noted_before = len(context.operations)
    outer_guard = context.guard
    context.guard = u
    quotient = context.number(elsewhere)
    context.guard = outer_guard
    for sine in quotient.atoms(sp.sin):
        (angle,) = sine.args
        c = context.number(at_zero)
        a_squared = sp.cancel(angle**2 / u**2)
        if _is_constant(context, a_squared) and sp.cancel(quotient * angle / sine - c) == 0:
            # The angle vanishes exactly where u does, if a is neither 0 nor infinite.
            for part in sp.fraction(a_squared):
                context.reciprocal(node, part)
            return c * terms.Sinc(angle)
    del context.operations[noted_before:]
    return None


def _is_constant(context: Context, e: Expr) -> bool:
    """Whether it is the same for all points."""
    meanings = [context.meanings[s] for s in e.free_symbols if s in context.meanings]
    return not any(map(tree.has_point, meanings))
