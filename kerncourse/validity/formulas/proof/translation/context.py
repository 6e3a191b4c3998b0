"""What a translation keeps track of: its symbols, its running indices, and the typed operations.

SymPy forgets where a formula has no value: it turns x/x into 1. So each division, power and
logarithm is noted as it was typed, to be shown harmless later.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import sympy as sp
from sympy import Expr

from ... import tree
from ...tree import Node, Operation, Problem
from .. import terms
from ..terms import Entry

LOOSE = tree.Index("*")  # stands for i in the meaning of an entry; no typed index has this name

# The operations of the language that are a function among the terms.
FUNCTIONS: Mapping[str, type] = {
    "pow": sp.Pow,
    "abs": sp.Abs,
    "arcsin": sp.asin,
    "arccos": sp.acos,
    "arctan": sp.atan,
    **{f.__name__: f for f in (sp.exp, sp.log, sp.sin, sp.cos, sp.sinh, sp.cosh, sp.tanh)},
    **{f.operation: f for f in (terms.Min, terms.Max, terms.Gcd, terms.Lcm, terms.Mod)},
    **{f.operation: f for f in (terms.Floor, terms.Ceiling, terms.Sign)},
    **{f.operation: f for f in (terms.Factorial, terms.Binomial)},
}


class UntranslatableError(Exception):
    """The terms cannot express this part of the tree."""


@dataclass(frozen=True)
class TypedOperation:
    """An operation that must have a value: everywhere, or only where `guard` is not 0."""

    node: Node
    function: type
    arguments: tuple[Expr, ...]
    guard: Expr | None = None


@dataclass
class Context(ABC):
    """With `by_entries`, a vector is its i-th coordinate. Otherwise all coordinates are written."""

    problem: Problem
    by_entries: bool
    meanings: dict[Expr, Node] = field(default_factory=dict)  # of all symbols that were made
    operations: list[TypedOperation] = field(default_factory=list)
    positions: dict[Node, Expr] = field(default_factory=dict)  # of the coordinates that are named
    indices: dict[str, Expr] = field(default_factory=dict)  # the value of each running index
    last_values: dict[Expr, Expr] = field(default_factory=dict)  # of the indices of series
    guard: Expr | None = None  # the part in hand needs no value where this is 0

    @abstractmethod
    def number(self, node: Node) -> Expr:
        """The term for a part of the tree whose value is a number."""

    def kind(self, parameter: str) -> tree.Kind:
        return dict(self.problem.parameters)[parameter]

    def symbol(self, node: Node, kind: type[sp.Symbol] = sp.Symbol, **assumed: bool) -> Expr:
        symbol = kind(_sorting_name(node), **(assumed or {"real": True}))
        self.meanings[symbol] = node
        return symbol

    def coordinate(self, vector: Node, position: Node) -> Expr:
        kind = Entry if position == LOOSE else sp.Symbol
        return self.symbol(tree.Coordinate(vector, position), kind)

    @contextmanager
    def running(self, values: Mapping[str, Expr]) -> Iterator[None]:
        """Within this block, the indices have these values."""
        outer = self.indices
        self.indices = {**outer, **values}
        try:
            yield
        finally:
            self.indices = outer

    def noted(self, node: Node, function: type, *arguments: Expr) -> Expr:
        """The function's value, with a note that it must be shown to exist."""
        self.operations.append(TypedOperation(node, function, arguments, self.guard))
        return function(*arguments)

    def reciprocal(self, node: Node, denominator: Expr) -> Expr:
        return self.noted(node, sp.Pow, denominator, sp.S.NegativeOne)

    def root(self, node: Node, radicand: Expr) -> Expr:
        return self.noted(node, sp.Pow, radicand, sp.S.Half)

    def arithmetic(self, node: Operation, *arguments: Expr) -> Expr:
        """The node's operation, on these numbers."""
        match node.name, arguments:
            case "add", (a, b):
                return a + b
            case "sub", (a, b):
                return a - b
            case "neg", (a,):
                return -a
            case "mul", (a, b):
                return a * b
            case "div", (a, b):
                return a * self.reciprocal(node, b)
            case "sqrt", (a,):
                return self.root(node, a)
            case "tan", (a,):
                return sp.sin(a) * self.reciprocal(node, sp.cos(a))
        return self.noted(node, FUNCTIONS[node.name], *arguments)


def _sorting_name(node: Node) -> str:
    """A name of its own for each symbol. SymPy sorts by it: the first point before the second."""
    match node:
        case tree.Point(which):
            return "xy"[which]
        case tree.Coordinate(vector, position):
            return f"{_sorting_name(vector)}[{position}]"
    return f"z {node}"
