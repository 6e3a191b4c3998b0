"""Where a candidate is defined."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, TypeAlias

Point: TypeAlias = Any  # of a domain: a number, an array, a string, a set, or what a list holds


class Domain:
    """A set of objects on which to test a candidate."""


def _dimension(dim: object) -> int | str:
    if isinstance(dim, str) and len(dim) == 1 and dim.isascii() and dim.isalpha():
        return dim
    if isinstance(dim, bool) or not isinstance(dim, Real):
        raise TypeError(
            f"dim (the first argument) must be a number, or a letter such as 'd', not {dim!r}."
        )
    if dim < 1 or dim % 1 != 0:
        raise ValueError(f"dim (the first argument) must be a whole number, at least 1, not {dim}.")
    return int(float(dim))


@dataclass(frozen=True)
class Reals(Domain):
    """The open box low < xₖ < high. A point is a float if `dim` is 1, and otherwise an array.

    For a typed formula, `dim` may be a letter: `Reals("d")` stands for every dimension at once.
    """

    dim: int | str = 1
    low: float = -math.inf
    high: float = math.inf

    def __post_init__(self) -> None:
        object.__setattr__(self, "dim", _dimension(self.dim))
        if not (isinstance(self.low, Real) and isinstance(self.high, Real)):
            raise TypeError(f"low and high must be numbers, not {self.low!r} and {self.high!r}.")
        try:
            float(self.low), float(self.high)
        except OverflowError:
            raise ValueError("low and high must fit a float. For no end, use math.inf.") from None
        if not self.low < self.high:
            raise ValueError(f"low must be below high, but they are {self.low} and {self.high}.")

    def __str__(self) -> str:
        ends = f"({float(self.low):.15g}, {float(self.high):.15g})"
        line = ends.replace("inf", "∞").replace("(-∞, ∞)", "ℝ")
        return line if self.dim == 1 else f"{line}^{self.dim}"


@dataclass(frozen=True)
class Integers(Domain):
    """The Python integers from `low` to `high`, both included. Without `high` there is no end."""

    low: int
    high: int | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.low, Integral) and isinstance(self.high, Integral | None)):
            raise TypeError(f"low and high must be integers, not {self.low!r} and {self.high!r}.")
        if self.high is not None and self.high < self.low:
            raise ValueError(f"low must not exceed high, but they are {self.low} and {self.high}.")
        # NumPy's integers would wrap around in the search.
        object.__setattr__(self, "low", int(self.low))
        object.__setattr__(self, "high", None if self.high is None else int(self.high))

    def __str__(self) -> str:
        return f"the integers from {self.low}" + ("" if self.high is None else f" to {self.high}")


@dataclass(frozen=True)
class Strings(Domain):
    """All strings of the characters in `alphabet`, the empty one included."""

    alphabet: Sequence[str]

    def __post_init__(self) -> None:
        letters = list(self.alphabet) if hasattr(self.alphabet, "__iter__") else []
        if not letters or not all(isinstance(c, str) and len(c) == 1 for c in letters):
            raise ValueError(f"alphabet must hold characters, like 'ab', not {self.alphabet!r}.")
        object.__setattr__(self, "alphabet", "".join(sorted(set(letters))))

    def __str__(self) -> str:
        return f"the strings over {self.alphabet!r}"


@dataclass(frozen=True)
class Sets(Domain):
    """All finite sets, the empty one included. A function gets frozensets of whole numbers."""

    def __str__(self) -> str:
        return "the finite sets"


@dataclass(frozen=True)
class Listed(Domain):
    """The points of a list."""

    points: list[Point]

    def __str__(self) -> str:
        return f"the {len(self.points)} given point{'s' * (len(self.points) > 1)}"
