"""The value of a tree at two points, for certain.

`Evaluator` walks the tree, and `Exact` gives it the arithmetic of `intervals`. The searches share
that walk, with the arithmetic of `floats`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from typing import Any, Generic, Self, TypeVar

from . import intervals
from .intervals import ONE, ZERO, Real, Uncertain, Undefined, operate, sign, whole
from .tree import (
    SET_OPERATIONS,
    AnyFunction,
    AnyKernel,
    Cases,
    Choice,
    Condition,
    Constant,
    Coordinate,
    Dimension,
    Element,
    Every,
    Index,
    Indicator,
    Logic,
    Node,
    Number,
    Operation,
    Parameter,
    Point,
    Problem,
    Reduction,
    Relation,
)

MOST_TERMS = 1000  # of a sum or a product, those of the sums around it multiplied in

# The signs of left − right for which each relation holds.
SIGNS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}

N = TypeVar("N")  # how a number is held
Rows = tuple[tuple[N, ...], ...]
Value = Any  # as the tree's shapes say: a number, a tuple for a vector or matrix, or a set


@dataclass(frozen=True)
class Evaluator(Generic[N]):
    """The walk through a tree. A subclass supplies the arithmetic of numbers and of sets."""

    choice: Choice
    points: tuple[Value, ...]
    indices: Mapping[str, int] = field(default_factory=dict)
    repeats: int = 1  # how often the enclosing sums evaluate this part

    def number(self, a: Real) -> N:
        raise NotImplementedError

    def operate(self, name: str, *arguments: N) -> N:
        raise NotImplementedError

    def on_sets(self, name: str, *sets: Value) -> Value:
        raise NotImplementedError

    def invert(self, matrix: Rows[N]) -> Rows[N]:
        raise NotImplementedError

    def branch(self, condition: Condition, then: Node, otherwise: Node) -> N:
        raise NotImplementedError

    def value(self, node: Node) -> Value:
        match node:
            case Operation("pow", (Operation("norm", (vector,)), Number(2))):
                u = self.value(vector)  # without the root, a squared length stays a fraction
                return self._dot(u, u)
            case Operation(name, arguments):
                return self._operation(name, [self.value(argument) for argument in arguments])
            case Point(which):
                return self.points[which]
            case Number(exact):
                return self.number(exact)
            case Constant(name):
                return self.number(intervals.PI if name == "pi" else intervals.E)
            case Parameter(name):
                return self._numbers(self.choice.values[name])
            case Dimension():
                return self.number(Fraction(self.choice.dimension))
            case Index(name):
                return self.number(Fraction(self.indices[name]))
            case Coordinate(vector, index):
                entries = _entries(self.value(vector))
                position = self._whole(index)
                if not 1 <= position <= len(entries):
                    raise Undefined(f"there is no coordinate {position}")
                return entries[position - 1]
            case Reduction():
                return self._reduction(node)
            case AnyKernel(name, left, right):
                return self._chosen(name, left, right)
            case AnyFunction(name, argument):
                return self._chosen(name, argument)
            case Indicator(condition):
                return self.branch(condition, Number(ONE), Number(ZERO))
            case Cases(condition, then, otherwise):
                return self.branch(condition, then, otherwise)

    def counting(self, index: str, first: int, last: int) -> Iterator[Self]:
        """Copies of this evaluator, in which the index has each of its values."""
        repeats = self.repeats * (last - first + 1)
        if repeats > MOST_TERMS:
            raise Uncertain("there are too many terms")
        for i in range(first, last + 1):
            yield replace(self, indices={**self.indices, index: i}, repeats=repeats)

    def _whole(self, node: Node) -> int:
        """An index or the limit of a sum. It holds no point, and is always computed exactly."""
        return whole(Exact(self.choice, (), self.indices).value(node))

    def _numbers(self, exact: Value) -> Value:
        """A parameter's value, in this evaluator's numbers."""
        return tuple(map(self._numbers, exact)) if isinstance(exact, tuple) else self.number(exact)

    def _chosen(self, name: str, *arguments: Node) -> Value:
        """The value of what was chosen for an unnamed kernel or function."""
        points = tuple(self.value(argument) for argument in arguments)
        return replace(self, points=points).value(self.choice.formulas[name])

    def _reduction(self, node: Reduction) -> N:
        first = self._whole(node.first)
        last = self._whole(node.last)
        terms = [inner.value(node.body) for inner in self.counting(node.index, first, last)]
        if node.name == "sum":
            return self._fold("add", [self.number(ZERO), *terms])
        if node.name == "product":
            return self._fold("mul", [self.number(ONE), *terms])
        if not terms:
            raise Undefined(f"the {node.name} of no numbers")
        return self._fold(node.name, terms)

    def _fold(self, name: str, numbers: Sequence[N]) -> N:
        return reduce(lambda a, b: self.operate(name, a, b), numbers)

    def _dot(self, u: Value, v: Value) -> N:
        pairs = zip(_entries(u), _entries(v), strict=True)
        return self._fold("add", [self.operate("mul", a, b) for a, b in pairs])

    def _operation(self, name: str, arguments: list[Value]) -> Value:
        first = arguments[0]
        if name in ("vector", "matrix"):
            return tuple(arguments)
        if name == "dot":
            return self._dot(*arguments)
        if name == "norm":
            return self.operate("sqrt", self._dot(first, first))
        if name == "matvec":
            return tuple(self._dot(row, arguments[1]) for row in first)
        if name == "transpose":
            return tuple(zip(*first, strict=True))
        if name == "inverse":
            return self.invert(first)
        if name in SET_OPERATIONS or name in ("size", "probability"):
            return self.on_sets(name, *arguments)
        if name in ("min", "max"):
            return self._fold(name, arguments)
        return self._entrywise(name, arguments)

    def _entrywise(self, name: str, arguments: Sequence[Value]) -> Value:
        """On vectors and matrices entry by entry, where a plain number meets every entry."""
        lengths = [len(a) for a in arguments if isinstance(a, tuple)]
        if not lengths:
            return self.operate(name, *arguments)
        columns = [a if isinstance(a, tuple) else (a,) * lengths[0] for a in arguments]
        return tuple(self._entrywise(name, entries) for entries in zip(*columns, strict=True))


def _entries(vector: Value) -> tuple[Value, ...]:
    """On a line, a vector is held as its one entry."""
    return vector if isinstance(vector, tuple) else (vector,)


class Exact(Evaluator[Real]):
    """In fractions where possible, and otherwise in intervals."""

    def number(self, a: Real) -> Real:
        return a

    def operate(self, name: str, *arguments: Real) -> Real:
        return operate(name, *arguments)

    def on_sets(self, name: str, *sets: frozenset[int]) -> frozenset[int] | Fraction:
        """The size or probability of a set, or the method of `frozenset` that has this name."""
        if name == "size":
            return Fraction(len(sets[0]))
        if name == "probability":
            masses = enumerate(self.choice.probabilities, 1)
            return sum((mass for element, mass in masses if element in sets[0]), ZERO)
        result: frozenset[int] = getattr(sets[0], name)(sets[1])
        return result

    def invert(self, matrix: Rows[Real]) -> Rows[Real]:
        return inverse(matrix)

    def branch(self, condition: Condition, then: Node, otherwise: Node) -> Real:
        result: Real = self.value(then if self.holds(condition) else otherwise)
        return result

    def holds(self, condition: Condition) -> bool:
        """As in Python, `and` and `or` stop at the first part that settles them."""
        match condition:
            case Logic("and", parts):
                return all(map(self.holds, parts))
            case Logic(_, parts):
                return any(map(self.holds, parts))
            case Every(index, inner):
                each = self.counting(index, 1, self.choice.dimension)
                return all(evaluator.holds(inner) for evaluator in each)
            case Relation(name, left, right):
                return _compare(self.value(left), self.value(right)) in SIGNS[name]


def _compare(a: Value, b: Value) -> int:
    """The sign of a − b. For vectors and sets: 0 if they are equal, and otherwise 1."""
    if isinstance(a, frozenset):
        return int(a != b)
    if isinstance(a, tuple):
        return int(any(_compare(u, v) for u, v in zip(a, b, strict=True)))
    return sign(operate("sub", a, b))


def inverse(matrix: Rows[Real]) -> Rows[Real]:
    """By Gauss–Jordan elimination on the matrix with the identity beside it."""
    n = len(matrix)
    rows = [[*row, *(Fraction(i == j) for j in range(n))] for i, row in enumerate(matrix)]
    for i in range(n):
        pivot = next((j for j in range(i, n) if sign(rows[j][i])), None)
        if pivot is None:
            raise Undefined("the matrix has no inverse")
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [operate("div", entry, rows[i][i]) for entry in rows[i]]
        for j in set(range(n)) - {i}:
            multiple = [operate("mul", rows[j][i], entry) for entry in rows[i]]
            rows[j] = [operate("sub", a, b) for a, b in zip(rows[j], multiple, strict=True)]
    return tuple(tuple(row[n:]) for row in rows)


def evaluator_at(problem: Problem, choice: Choice, *points: Element) -> Exact:
    """The evaluator in which X, and then Y, stand for these points."""
    on_a_line = problem.region.dimension == 1
    return Exact(choice, tuple(p[0] if on_a_line and isinstance(p, tuple) else p for p in points))


def value(tree: Node, problem: Problem, choice: Choice, x: Element, y: Element) -> Real:
    """The value of a tree that gives a number. It may raise `Undefined` or `Uncertain`."""
    result: Real = evaluator_at(problem, choice, x, y).value(tree)
    return result
