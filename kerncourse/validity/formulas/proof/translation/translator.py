"""The walk through a typed tree."""

import sympy as sp
from sympy import Expr

from ... import tree
from ...tree import Node, Operation
from .. import terms
from ..terms import DIMENSION, Member, Name
from . import conditions, indices
from .context import Context
from .vectors import Entries, entries, inner_product, member, shape


class Translator(Context):
    def number(self, node: Node) -> Expr:
        match node:
            case tree.Number(value):
                return sp.Rational(value)
            case tree.Constant(name):
                return sp.pi if name == "pi" else sp.E
            case tree.Parameter(name) if self.kind(name) == "integer":
                return self.symbol(node, integer=True)
            case tree.Point() | tree.Parameter():
                return self.symbol(node)
            case tree.Dimension():
                return DIMENSION
            case tree.Index(name):
                return self.indices[name]
            case tree.Coordinate():
                return indices.coordinate(self, node)
            case tree.Reduction():
                return indices.reduction(self, node)
            case tree.AnyKernel(name, left, right):
                return terms.AnyKernel(Name(name), self._argument(left), self._argument(right))
            case tree.AnyFunction(name, argument):
                return terms.AnyFunction(Name(name), self._argument(argument))
            case tree.Indicator(condition):
                return conditions.indicator(self, condition)
            case tree.Cases():
                return conditions.cases(self, node)
            case Operation():
                return self._operation(node)

    def variables(self, point: Node) -> Entries:
        """All the variables of a point, once the formula has been translated."""
        if self.problem.region.kind == "sets":
            return (self.symbol(point, Member),)
        if self.problem.region.dimension == 1:
            return (self.symbol(point),)
        named = [self.coordinate(point, position) for position in self.positions]
        return (*named, *entries(self, point))

    def _operation(self, node: Operation) -> Expr:
        match node:
            case Operation("dot", (u, v)):
                return inner_product(self, u, v)
            case Operation("norm", (u,)) if shape(self, u) == "number":
                return sp.Abs(self.number(u))
            case Operation("norm", (u,)):
                return sp.sqrt(inner_product(self, u, u))
            case Operation("size", (A,)):
                return terms.Size(member(self, A))
            case Operation("probability", (A,)):
                return terms.Probability(member(self, A))
        return self.arithmetic(node, *map(self.number, node.arguments))

    def _argument(self, node: Node) -> Expr:
        """The argument of an unnamed kernel or function."""
        match shape(self, node):
            case "set":
                return terms.Vector(member(self, node))
            case "vector":
                return (terms.Vector if self.by_entries else terms.Column)(*entries(self, node))
        return self.number(node)
