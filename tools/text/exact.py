"""Arithmetic, and identities in symbols, are decided exactly, by SymPy."""

from collections.abc import Sequence
from fractions import Fraction

import sympy as sp

from kerncourse.symbolic.functions import BUILT_IN, SINGLE
from tools.text.algebra import MOST_BITS
from tools.text.scope import Scope
from tools.text.tex import tree
from tools.text.tex.tree import Node, label

CONSTANTS = {"e": sp.E, "pi": sp.pi}
VOCABULARY = {*CONSTANTS, *SINGLE, "binomial"}  # all that plain arithmetic may name


class NotExact(Exception):
    """The formula holds something that only floats can evaluate."""


def has_decimals(node: Node) -> bool:
    """Whether it prints a number that may be rounded: a decimal or a percentage."""
    numbers = (part for part in tree.walk(node) if isinstance(part, tree.Number))
    return any(number.percent or "." in number.digits for number in numbers)


def expressions(members: Sequence[Node], scope: Scope) -> list[sp.Expr] | None:
    """None, unless each is a scalar that SymPy can hold."""
    try:
        return [_expression(member, scope) for member in members]
    except NotExact:
        return None


def paired_entries(left: Node, right: Node, scope: Scope) -> list[tuple[sp.Expr, sp.Expr]]:
    """Two numbers, or the matching entries of two listed vectors or matrices. Else nothing."""
    try:
        lefts = _entries(left, scope)
        rights = _entries(right, scope)
    except NotExact:
        return []
    return list(zip(lefts, rights, strict=True)) if len(lefts) == len(rights) else []


def _entries(node: Node, scope: Scope) -> list[sp.Expr]:
    """Row by row, if it is a listed vector or matrix or a multiple of one."""
    match node:
        case tree.Tuple(parts) | tree.Matrix(parts):
            return [entry for part in parts for entry in _entries(part, scope)]
        case tree.Transposed(tree.Tuple() as vector):
            return _entries(vector, scope)
        case tree.Product((factor, listed)):
            scale = _expression(factor, scope)
            return [scale * entry for entry in _entries(listed, scope)]
    return [_expression(node, scope)]


def _expression(node: Node, scope: Scope) -> sp.Expr:
    def of(part: Node) -> sp.Expr:
        return _expression(part, scope)

    name = label(node)
    if name in CONSTANTS and not scope.in_text(name):
        return CONSTANTS[name]
    if name and name in scope and isinstance(scope.raw(name), int | Fraction | sp.Expr):
        return sp.sympify(scope.raw(name))
    match node:
        case tree.Number(digits, percent):
            return sp.Rational(digits) / (100 if percent else 1)
        case tree.Sum(terms):
            return sp.Add(*map(of, terms))
        case tree.Product(factors):
            return sp.Mul(*map(of, factors))
        case tree.Quotient(top, bottom):
            return of(top) / of(bottom)
        case tree.Power(base, exponent):
            return _power(of(base), of(exponent))
        case tree.Group(inner) | tree.CallOrProduct(as_product=inner):
            return of(inner)
        case tree.Negative(inner):
            return -of(inner)
        case tree.Modulus(inner):
            return sp.Abs(of(inner))
        case tree.Call(tree.Name(function), (argument,)) if function in SINGLE:
            return BUILT_IN[function](of(argument))
        case tree.Call(tree.Name("binomial"), (n, k)):
            return sp.binomial(of(n), of(k))
    raise NotExact


def _power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    if base.is_Rational and exponent.is_Rational and abs(base) != 1 and abs(exponent) > MOST_BITS:
        raise OverflowError  # SymPy would write out all its digits
    return base**exponent
