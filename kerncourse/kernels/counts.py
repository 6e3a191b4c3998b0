"""Kernels whose features are counts, of which each object has only a few (Chapters 4 and 5)."""

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from scipy.sparse import csr_array

from ._fast.words import inner_products
from .base import Kernel
from .inputs import Array, Function, Point, Points
from .points import each, excerpt
from .printing import python
from .wrapping import call

Table = Mapping[Any, float]  # the features of one point that are not zero, by key


class CountingKernel(Kernel):
    """The inner product of sparse features, given as a table of counts for each point."""

    def _counts(self, points: list[Point]) -> Iterator[Table]:
        """The table of each point. Equal keys mean the same feature within one call."""
        raise NotImplementedError(f"{type(self).__name__} must define _counts.")

    def _gram(self, X: Points, Y: Points) -> Array:
        if Y is X:
            return inner_products(self._matrix(each(X)))
        Phi = self._matrix(each(X) + each(Y))
        return inner_products(Phi[: len(X)], Phi[len(X) :])

    def _diag(self, X: Points) -> Array:
        return self._matrix(each(X)).power(2).sum(axis=1)

    def _matrix(self, points: list[Point]) -> csr_array:
        """Φ, with a row for each point and a column for each key that occurs."""
        column_of: dict[Hashable, int] = {}
        columns = []
        values = []
        row_ends = [0]
        for counts in self._counts(points):
            columns += [column_of.setdefault(key, len(column_of)) for key in counts]
            values += [float(count) for count in counts.values()]
            row_ends.append(len(values))
        shape = len(points), len(column_of)
        return csr_array((values, columns, row_ends), shape, dtype=float)


@dataclass(frozen=True, repr=False)
class Counts(CountingKernel):
    """k(x, y) = Σᵤ f(x)[u] · f(y)[u], where f = `features` returns a mapping such as a Counter."""

    features: Function

    def _counts(self, points: list[Point]) -> Iterator[Table]:
        for x in points:
            yield self._checked(call(self.features, x), x)

    reason = "it is the inner product of two tables of counts"

    def _checked(self, counts: object, x: Point) -> Table:
        if not isinstance(counts, Mapping):
            raise TypeError(
                f"features must return a mapping, but {python(self.features)} returned "
                f"{type(counts).__name__}: wrap the items in collections.Counter."
            )
        for key, value in counts.items():
            is_number = hasattr(value, "__float__") and not getattr(value, "ndim", 0)
            if not is_number or not math.isfinite(value):
                raise ValueError(
                    f"features must map each key to a finite number, but "
                    f"{python(self.features)}({excerpt(x)}) maps {key!r} to {value!r}."
                )
        return counts
