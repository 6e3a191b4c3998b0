"""Rules that change what a kernel sees: a map of the point, its components, or its parts."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..config import blocks
from ._fast import tiles
from .algebra import Product, Sum
from .base import Kernel, Operand
from .calling import images, value_of
from .inputs import Array, Data, Function, Indices, Point, Points
from .points import LONG_EXCERPT, as_points, each, excerpt
from .printing import python

WORKING_MATRICES = 4  # that a convolution holds for each block of its parts


@dataclass(frozen=True, repr=False)
class outer(Kernel):
    """f(x) f(y), for a real function f of one point."""

    f: Function

    def _gram(self, X: Points, Y: Points) -> Array:
        left = self._values(X)
        right = left if Y is X else self._values(Y)
        return np.outer(left, right)

    def _values(self, X: Points) -> list[float]:
        return [value_of(self.f, [x]) for x in each(X)]

    rule = "outer product", "{f}(x) {f}(y)"
    reason = "the function is its one feature"


@dataclass(frozen=True, repr=False)
class Mapped(Kernel):
    """k(φ(x), φ(y)), for a function φ of one point."""

    k: Kernel
    phi: Function

    def _gram(self, X: Points, Y: Points) -> Array:
        left = self._images(X)
        right = left if Y is X else self._images(Y)
        return self.k._evaluate(left, right)

    def _diag(self, X: Points) -> Array:
        return self.k.diag(self._images(X))

    def _images(self, X: Points) -> Points:
        return self.k.read(images(self.phi, each(X)), f"{python(self.phi)}(X)")

    rule = "mapping", "{A}({phi}(x), {phi}(y))"
    reason = "its Gram matrices are those of the images"

    # For fitting.
    homogeneity = 1

    def _seen(self, X: Points, y: Array) -> list[tuple[Data, Array]]:
        return [(self._images(X), y)]

    def _gradient(self, X: Points, W: Array) -> Array:
        return self.k.gradient(self._images(X), W)


@dataclass(frozen=True, repr=False)
class OnPairs(Kernel):
    """A rule on pairs x = (x₁, x₂), in which k₁ sees x₁ and k₂ sees x₂."""

    k1: Operand
    k2: Operand

    def _expanded(self) -> Kernel:
        """The same kernel, written with the rules for maps and for sums or products."""
        first = self.k1.on(lambda x: x[0])
        second = self.k2.on(lambda x: x[1])
        return Sum(first, second) if self.additive else Product(first, second)

    def _gram(self, X: Points, Y: Points) -> Array:
        return self._expanded().gram(X, Y)

    def _diag(self, X: Points) -> Array:
        return self._expanded().diag(X)

    takes = "pairs"

    def read(self, X: Data, name: str = "X") -> Points:
        points = as_points(X, name)
        pairs = each(points)
        for x in pairs:
            if not isinstance(x, tuple | list | np.ndarray) or len(x) != 2:
                raise ValueError(
                    f"Each point of {name} must be a pair, with one component for each kernel, "
                    f"not {excerpt(x, LONG_EXCERPT)}. For three, nest the rule and write "
                    "(a, (b, c))."
                )
        for i, k in enumerate([self.k1, self.k2]):
            k.read([x[i] for x in pairs], f"component {i + 1} of {name}")
        return points

    # For fitting.
    def _seen(self, X: Points, y: Array) -> list[tuple[Data, Array]]:
        """k₁ sees the first components and k₂ the second, both with all the targets."""
        return [([x[i] for x in each(X)], y) for i in (0, 1)]

    def _gradient(self, X: Points, W: Array) -> Array:
        return self._expanded().gradient(X, W)


class tensor(OnPairs):
    """k₁(x₁, y₁) · k₂(x₂, y₂) on pairs x = (x₁, x₂): alike if both components are."""

    rule = "tensor product", "{A}(x₁, y₁) · {B}(x₂, y₂)"
    reason = "it is a product of kernels, each on one component"
    homogeneity = 1


class direct_sum(OnPairs):
    """k₁(x₁, y₁) + k₂(x₂, y₂) on pairs x = (x₁, x₂): alike if either component is."""

    rule = "direct sum", "{A}(x₁, y₁) + {B}(x₂, y₂)"
    reason = "it is a sum of kernels, each on one component"
    additive = True


@dataclass(frozen=True, repr=False)
class convolution(Kernel):
    """Σ k(u, v) over all u in parts(x) and v in parts(y)."""

    k: Operand
    parts: Function

    def _pair(self, x: Point, y: Point) -> float:
        return sum(self.k(u, v) for u in self.parts(x) for v in self.parts(y))

    rule = "convolution", "Σ {A}(u, v) over u ∈ {parts}(x), v ∈ {parts}(y)"
    reason = "the features of an object are the sum of those of its parts"

    def _gram(self, X: Points, Y: Points) -> Array:
        """Compare all parts at once, and add up the rows and columns that have one owner."""
        U, u_owners = self._split(X)
        V, v_owners = (U, u_owners) if Y is X else self._split(Y)
        K = np.zeros((len(X), len(Y)))
        if not len(V):
            return K
        y_owns = csr_array((np.ones(len(V)), (v_owners, np.arange(len(V)))), (len(Y), len(V)))
        for rows in blocks(len(U), WORKING_MATRICES * len(V)):
            owners, starts = np.unique(u_owners[rows], return_index=True)
            K[owners] += np.add.reduceat(self.k.gram(U[rows], V), starts) @ y_owns.T
        return K

    def _split(self, X: Points) -> tuple[Points, Indices]:
        """The parts of all points, and for each part the number of the point that owns it."""
        groups = images(lambda x: list(self.parts(x)), each(X))
        parts = [u for group in groups for u in group]
        owners = np.repeat(np.arange(len(X)), [len(group) for group in groups])
        if not parts:
            return np.empty(0), owners
        return self.k.read(parts, f"{python(self.parts)}(X)"), owners

    # For fitting.
    homogeneity = 1

    def _seen(self, X: Points, y: Array) -> list[tuple[Data, Array]]:
        U, owners = self._split(X)
        return [(U, y[owners])]

    def _gradient(self, X: Points, W: Array) -> Array:
        U, owners = self._split(X)  # a pair of parts has the weight of its owners
        if not len(U):
            return np.zeros(self._size)
        if len(U) > tiles.LARGE:
            return tiles.gradient(self.k.gradient, U, W, owners)
        return self.k.gradient(U, W[np.ix_(owners, owners)])
