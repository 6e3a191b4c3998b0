"""Vectors, matrices and sets as terms."""

from typing import Literal

import sympy as sp
from sympy import Expr

from ... import tree
from ...tree import Node, Operation
from .. import terms
from ..terms import Image, Member, Name
from .context import LOOSE, Context, UntranslatableError

# One entry if the formula is written for every dimension, and otherwise all coordinates.
Entries = tuple[Expr, ...]
Shape = Literal["number", "vector", "set"]


def shape(context: Context, node: Node) -> Shape:
    region = context.problem.region
    match node:
        case tree.Point() if region.kind == "sets":
            return "set"
        case tree.Point() if region.dimension != 1:
            return "vector"
        case tree.Parameter(name) if context.kind(name) == "vector":
            return "vector"
        case Operation("matvec"):
            return "vector"
        case Operation("add" | "sub" | "neg" | "mul" | "div", arguments):
            has_vector = any(shape(context, part) == "vector" for part in arguments)
            return "vector" if has_vector else "number"
        case Operation("intersection" | "union" | "difference" | "symmetric_difference"):
            return "set"
    return "number"


def member(context: Context, node: Node) -> Expr:
    """1 if the i-th element lies in the set, and otherwise 0."""
    if not isinstance(node, Operation):
        return context.symbol(node, Member)
    a, b = (member(context, part) for part in node.arguments)
    members = {
        "intersection": a * b,
        "union": a + b - a * b,
        "difference": a - a * b,
        "symmetric_difference": a + b - 2 * a * b,
    }
    return sp.expand(members[node.name])


def entries(context: Context, node: Node) -> Entries:
    """The entries of a vector. A number counts as a vector with one entry."""
    if shape(context, node) == "number":
        return (context.number(node),)
    match node:
        case tree.Point() | tree.Parameter() if context.by_entries:
            return (context.coordinate(node, LOOSE),)
        case tree.Point() | tree.Parameter():
            return tuple(context.coordinate(node, tree.number(i)) for i in all_positions(context))
        case Operation("matvec", (matrix, vector)) if context.by_entries:
            M, _ = _named_matrix(context, matrix)
            return (Image(M, *entries(context, vector)),)
        case Operation("add" | "sub" | "neg" | "mul" | "div"):
            return _entrywise(context, node)
    raise UntranslatableError


def all_positions(context: Context) -> range:
    """1, 2, …, d, where the coordinates are written out."""
    dimension = context.problem.region.dimension
    assert dimension is not None
    return range(1, dimension + 1)


def _entrywise(context: Context, node: Operation) -> Entries:
    """Arithmetic on vectors, in which a number meets every entry."""
    operands = [entries(context, argument) for argument in node.arguments]
    length = max(map(len, operands))
    columns = []
    for argument, operand in zip(node.arguments, operands, strict=True):
        if shape(context, argument) == "vector":
            columns.append(operand)
        elif terms.is_loose(*operand):
            raise UntranslatableError  # such as x_i y within a sum: it has two indices
        else:
            columns.append(operand * length)
    return tuple(context.arithmetic(node, *row) for row in zip(*columns, strict=True))


def inner_product(context: Context, u: Node, v: Node) -> Expr:
    if not context.by_entries or shape(context, u) == "number":
        pairs = zip(entries(context, u), entries(context, v), strict=True)
        return sp.Add(*(a * b for a, b in pairs))
    if _matrices_before(u) > _matrices_before(v):
        return inner_product(context, v, u)
    if isinstance(v, Operation) and _matrices_before(v) > _matrices_before(u):
        return _form(context, u, *v.arguments)
    (left,) = entries(context, u)
    (right,) = entries(context, v)
    return terms.Total(left * right)


def _form(context: Context, u: Node, matrix: Node, v: Node) -> Expr:
    """uᵀMv. Matrices move to the left until both sides have equally many."""
    if _matrices_before(v) > _matrices_before(u):
        moved = tree.operation("matvec", tree.operation("transpose", matrix), u)
        return inner_product(context, moved, v)
    match matrix:
        case Operation("add" | "sub" | "neg", parts):
            return context.arithmetic(matrix, *(_form(context, u, part, v) for part in parts))
        case Operation("mul", (factor, rest)):
            return context.number(factor) * _form(context, u, rest, v)
    (left,) = entries(context, u)
    (right,) = entries(context, v)
    M, is_symmetric = _named_matrix(context, matrix)
    return terms.Form(M, left, right) if is_symmetric else terms.Total(left * Image(M, right))


def _matrices_before(vector: Node) -> int:
    """How many matrices are applied to the vector: 2 for A B x."""
    match vector:
        case Operation("matvec", (_, inner)):
            return 1 + _matrices_before(inner)
    return 0


def _named_matrix(context: Context, node: Node) -> tuple[Expr, bool]:
    """A matrix that is given by a letter, and whether it is symmetric."""
    match node:
        case tree.Parameter(name):
            return Name(name), context.kind(name) != "matrix"
        case Operation("inverse", (tree.Parameter(name),)) if context.kind(name) == "pd":
            return terms.Inverse(Name(name)), True
        case Operation("transpose", (inner,)):
            M, is_symmetric = _named_matrix(context, inner)
            if is_symmetric:
                return M, True
            return M.args[0] if isinstance(M, terms.Transpose) else terms.Transpose(M), False
    raise UntranslatableError
