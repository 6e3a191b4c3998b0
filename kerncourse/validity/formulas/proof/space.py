"""The domain of a formula, with all that is assumed of its points and its parameters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import sympy as sp
from sympy import Expr

from .ranges import Range
from .terms import Entry, Local, Member, Series, binds

U = Local("u", real=True)  # the variable of a profile: a function g(u) that a rule applies
V = Local("v", real=True)
MAPPED = Local("r", real=True), Local("s", real=True)  # the two points after a map to the line


@dataclass(frozen=True)
class Fact:
    """gap > 0 if it is strict, and otherwise gap ≥ 0."""

    gap: Expr
    strict: bool


@dataclass(frozen=True)
class Space:
    """Pairs of points x and y, all of whose coordinates lie in one range.

    If the formula is written for every dimension, the last coordinate is an `Entry`. A coordinate
    that it names, such as x₁, is then a further one: what holds if that is free holds all the more.
    `bounds` and `facts` narrow the points and the parameters, and speak of x and y alike.
    """

    x: tuple[Expr, ...]
    y: tuple[Expr, ...]
    range: Range
    whole: bool = False
    bounds: tuple[tuple[Expr, Range], ...] = ()
    facts: tuple[Fact, ...] = ()
    semidefinite: tuple[Expr, ...] = ()  # matrices
    positive_diagonal: bool = False  # of the unnamed kernels; the verdict then says so

    @property
    def variables(self) -> tuple[Expr, ...]:
        return self.x + self.y

    @property
    def has_entries(self) -> bool:
        return isinstance(self.x[-1], Entry)

    @property
    def of_sets(self) -> bool:
        return isinstance(self.x[-1], Member)

    def at(self, e: Expr, x: Sequence[Expr], y: Sequence[Expr]) -> Expr:
        return e.xreplace(dict(zip(self.variables, (*x, *y), strict=True)))

    def swap(self, e: Expr) -> Expr:
        """k(y, x), for e = k(x, y)."""
        return self.at(e, self.y, self.x)

    def diagonal(self, e: Expr) -> Expr:
        """k(x, x), for e = k(x, y)."""
        return self.at(e, self.x, self.x)

    def is_constant(self, e: Expr) -> bool:
        """Whether it is the same for all points. It may still depend on the parameters."""
        return not e.has(*self.variables)

    def is_mixed(self, e: Expr) -> bool:
        """Whether it depends on both points."""
        return e.has(*self.x) and e.has(*self.y)

    def is_whole(self, e: Expr) -> bool:
        """Whether all its values are certainly whole numbers."""
        if self.whole:
            e = e.xreplace({v: type(v)(v.name, integer=True) for v in self.variables})
        return bool(e.is_integer)

    def axis(self, e: Expr) -> tuple[Expr, Expr] | None:
        """The one coordinate of x and of y on which e depends, if there is just one."""
        used = [pair for pair in zip(self.x, self.y, strict=True) if e.has(*pair)]
        if len(used) != 1:
            return None
        (pair,) = used
        return None if binds(e, *pair) else pair

    def widened(self, range: Range) -> "Space":
        """All real points with coordinates in the range, under the same parameters."""
        return replace(
            self,
            range=range,
            whole=False,
            bounds=tuple(bound for bound in self.bounds if self.is_constant(bound[0])),
            facts=tuple(fact for fact in self.facts if self.is_constant(fact.gap)),
        )

    def line(self, range: Range, x: Expr = U, y: Expr = V, whole: bool = False) -> "Space":
        """The numbers in the range, under the same parameters."""
        return replace(self.widened(range), x=(x,), y=(y,), whole=whole)

    def assuming(self, part: Expr, range: Range) -> "Space":
        return replace(self, bounds=(*self.bounds, (part, range)))

    def lies_in(self, other: "Space") -> bool:
        """Whether what holds on the other space certainly holds on this one."""
        return self == other or (
            other == self.widened(other.range) and other.range.covers(self.range)
        )


def is_profile(g: Expr, space: Space) -> bool:
    """Whether g is a function of the number u and of the parameters only."""
    return space.is_constant(g) and not g.has(V) and not binds(g, U) and not g.has(Series)


def apply(g: Expr, argument: Expr | int) -> Expr:
    """g(argument), for a profile g(u)."""
    return g.xreplace({U: sp.S(argument)})
