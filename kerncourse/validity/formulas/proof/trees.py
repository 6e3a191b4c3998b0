"""From SymPy's terms back to a tree, so that one evaluator serves the formula and its proof."""

import itertools
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce

import sympy as sp
from sympy import Expr

from .. import tree
from ..tree import Node, Relation, number, operation
from . import terms
from .setting import Setting
from .space import MAPPED
from .terms import DIMENSION, POSITION, Local, Member
from .translation import FUNCTIONS, LOOSE, OVER_COORDINATES, UntranslatableError

NAMES = {function: name for name, function in FUNCTIONS.items()}
REDUCTIONS = {binder: name for name, binder in OVER_COORDINATES.items()}
ZERO, ONE, TWO = map(number, range(3))
SOME_WEIGHT = number(Fraction(7, 10))  # for the variable of an integral, in a claim for each t > 0


def as_tree(e: Expr, setting: Setting) -> Node:
    """A claim for each i is taken at i = 1, and one for each index of a series at 2."""
    node = _Converter(setting).number(e)
    bound = {setting.meanings[series.args[1]] for series in e.atoms(terms.Series)}
    free = {p.name for p in tree.walk(node) if isinstance(p, tree.Index) and p not in bound}
    for name in sorted(free):
        value = ONE if name == LOOSE.name else TWO
        # A sum of one term gives the index its value.
        node = tree.Reduction("sum", name, value, value, node)
    return node


class _Converter:
    """`number` gives the tree of a term whose value is a number."""

    def __init__(self, setting: Setting) -> None:
        dimension = setting.problem.region.dimension
        self.last: Node = tree.Dimension() if dimension is None else number(dimension)
        self.space = setting.space
        self.meanings: Mapping[Expr, Node] = {
            **setting.meanings,
            **dict(zip(MAPPED, (tree.X, tree.Y), strict=True)),
            DIMENSION: self.last,
            POSITION: LOOSE,
            sp.pi: tree.Constant("pi"),
            sp.E: tree.Constant("e"),
        }

    def number(self, e: Expr) -> Node:
        if isinstance(e, Member):  # a loose one: any function of the set into {0, 1} can stand in
            return operation("mod", operation("size", self.meanings[e]), TWO)
        if e in self.meanings:
            return self.meanings[e]
        if e.is_Rational:
            return number(Fraction(e.p, e.q))
        if isinstance(e, Local):
            return SOME_WEIGHT
        if e.is_Add or e.is_Mul:
            name = "add" if e.is_Add else "mul"
            return reduce(lambda a, b: operation(name, a, b), map(self.number, e.args))
        if e.is_Pow and e.exp == sp.S.Half:
            return operation("sqrt", self.number(e.base))
        if e.func in NAMES:
            return operation(NAMES[e.func], *map(self.number, e.args))
        return self._term(e)

    def _term(self, e: Expr) -> Node:
        match e:
            case terms.Indicator():
                return tree.Indicator(Relation(e.relation, self.number(e.args[0]), ZERO))  # type: ignore[arg-type]
            case terms.Sinc():
                u = self.number(e.args[0])
                quotient = operation("div", operation("sin", u), u)
                return tree.Cases(Relation("=", u, ZERO), ONE, quotient)
            case terms.AnyKernel():
                name, left, right = e.args
                return tree.AnyKernel(name.name, self._argument(left), self._argument(right))
            case terms.AnyFunction():
                name, point = e.args
                return tree.AnyFunction(name.name, self._argument(point))
            case terms.Series():
                body, index, first, last = map(self.number, e.args)
                assert isinstance(index, tree.Index)
                return tree.Reduction("sum", index.name, first, last, body)
            case terms.Size() | terms.Probability():
                return self._over_elements(e)
            case terms.Form():
                matrix, left, right = e.args
                image = operation("matvec", _matrix(matrix), self._vector(right))
                return operation("dot", self._vector(left), image)
            case terms.Image():
                return tree.Coordinate(self._vector(e), LOOSE)
        if e.func in REDUCTIONS:
            body = self.number(e.args[0])
            return tree.Reduction(REDUCTIONS[e.func], LOOSE.name, ONE, self.last, body)  # type: ignore[arg-type]
        raise UntranslatableError

    def _argument(self, e: Expr) -> Node:
        """The argument of an unnamed kernel or function: a number, a vector or a set."""
        if isinstance(e, terms.Column):
            return operation("vector", *map(self.number, e.args))
        if not isinstance(e, terms.Vector):
            return self.number(e)
        if not self.space.of_sets:
            return self._vector(e.args[0])
        parts = [part for part, value in self._parts(e.args[0]) if value == 1]
        empty: Node = operation("difference", tree.X, tree.X)
        return reduce(lambda a, b: operation("union", a, b), parts, empty)

    def _vector(self, entry: Expr) -> Node:
        """The vector with this i-th coordinate, which is linear in the entries."""
        if entry == 0:
            return operation("sub", tree.X, tree.X)
        if entry.is_Add:
            return reduce(lambda a, b: operation("add", a, b), map(self._vector, entry.args))
        factor, rest = terms.split_loose(entry)
        meaning = self.meanings.get(rest)
        if factor != 1:
            return operation("mul", self.number(factor), self._vector(rest))
        if isinstance(rest, terms.Image):
            return operation("matvec", _matrix(rest.args[0]), self._vector(rest.args[1]))
        if isinstance(meaning, tree.Coordinate):
            return meaning.vector
        raise UntranslatableError

    def _parts(self, body: Expr) -> list[tuple[Node, Expr]]:
        """The three parts of A ∪ B, each with the value that the body has on it."""
        parts = (
            operation("intersection", tree.X, tree.Y),
            operation("difference", tree.X, tree.Y),
            operation("difference", tree.Y, tree.X),
        )
        return list(zip(parts, truth_table(body, self.space.variables), strict=False))

    def _over_elements(self, e: Expr) -> Node:
        """A size or an expected value, from the measures of the three parts of A ∪ B."""
        (body,) = e.args
        *_, outside = truth_table(body, self.space.variables)
        if isinstance(e, terms.Size) and outside != 0:
            raise UntranslatableError
        measure = "size" if isinstance(e, terms.Size) else "probability"
        total = self.number(outside)
        for part, value in self._parts(body):
            weighted = operation("mul", self.number(value - outside), operation(measure, part))
            total = operation("add", total, weighted)
        return total


def truth_table(body: Expr, members: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """The body's values for an element of both sets, of the first, of the second, of neither."""
    cases = itertools.product((sp.S.One, sp.S.Zero), repeat=2)
    return tuple(terms.replace_loose(body, dict(zip(members, c, strict=True))) for c in cases)


def _matrix(M: Expr) -> Node:
    if isinstance(M, terms.Name):
        return tree.Parameter(M.name)
    return operation("inverse" if isinstance(M, terms.Inverse) else "transpose", _matrix(M.args[0]))
