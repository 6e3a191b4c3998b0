"""What the parts of the parser share: its state, and the rules that call one another."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from ..tree import Condition, has_point
from .cursor import Cursor
from .names import Names
from .terms import Term
from .tokens import Tokens


class Grammar(Cursor, ABC):
    def __init__(self, tokens: Tokens, names: Names, indices: tuple[str, ...] = ()) -> None:
        super().__init__(tokens)
        self.names = names
        self.algebra = names.algebra
        self.indices = list(indices)  # of the sums that enclose the present place
        self.after_row = False  # whether a transposed vector awaits its matrix or vector
        self.entrywise: Term | None = None  # the index that a vector takes inside sum(…)

    @abstractmethod
    def expression(self, excluded: Condition | None = None) -> Term: ...

    @abstractmethod
    def within_interval(self, term: Term) -> Term: ...

    @abstractmethod
    def sum(self, after_relation: bool = False) -> Term: ...

    @abstractmethod
    def product(self) -> Term: ...

    @abstractmethod
    def factors(self, until_function: bool = False) -> list[Term]: ...

    @abstractmethod
    def atom(self) -> Term: ...

    @abstractmethod
    def bracketed(self) -> list[Term]: ...

    def whole(self) -> Term:
        term = self.expression()
        if self.position < len(self.tokens):
            raise self.unexpected()
        return term

    def signed(self, signs: list[str], term: Term) -> Term:
        return self.algebra.negate(term) if signs.count("-") % 2 else term

    def multiplied(self, factors: list[Term]) -> Term:
        """Their product. In x^T x y^T y, each row takes its own vector first."""
        groups = factors[:1]
        for factor in factors[1:]:
            if factor.shape in ("row", "feature row") and groups[-1].shape == "number":
                groups.append(factor)
            else:
                groups[-1] = self.algebra.multiply(groups[-1], factor)
        return reduce(self.algebra.multiply, groups)

    def coordinate(self, vector: Term, index: Term) -> Term:
        if has_point(index.node):
            raise ValueError("The index of a coordinate cannot depend on a point.")
        return self.algebra.coordinate(vector, index)

    @contextmanager
    def taking_entries(self, index: Term | None) -> Iterator[None]:
        """Read each vector as its entry at this index, or for None as the whole vector."""
        outer_index = self.entrywise
        self.entrywise = index
        yield
        self.entrywise = outer_index


def require_count(name: str, terms: list[Term], count: int) -> None:
    if len(terms) != count:
        needed = "one argument" if count == 1 else f"{count} arguments"
        raise ValueError(f"{name} needs {needed}, but has {len(terms)}.")
