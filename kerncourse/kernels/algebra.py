"""Rules that combine kernels entry by entry (Chapter 3).

Each `_combine` is the rule itself, on the values of its parts; `out=` saves a matrix.
Each `_gradient` is the chain rule: it hands W, times the rule's own derivative, to the parts.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..config import blocks
from ._fast import tiles
from .base import Kernel, Operand, no_rule
from .general import Constant
from .inputs import Array, Data, Points, real
from .points import as_points, column_labels
from .printing import python


class Entrywise(Kernel):
    """A rule whose parts all see the same points."""

    def _combine(self, *values: Array) -> Array:
        """The kernel's values from those of its parts, which it may overwrite."""
        raise NotImplementedError(f"{type(self).__name__} must define _combine.")

    def _gram(self, X: Points, Y: Points) -> Array:
        parts = self.children
        if len(parts) > 1 and Y is X and len(X) > tiles.LARGE and _suits_tiles(self):
            return tiles.gram(self._gram, X)
        # The deepest part goes first, while no other matrix is held.
        order = sorted(parts, key=lambda name: -parts[name]._depth)
        matrices = {name: parts[name].gram(X, Y) for name in order}
        return self._combine(*(matrices[name] for name in parts))

    def _diag(self, X: Points) -> Array:
        return self._combine(*(np.array(part.diag(X), float) for part in self.children.values()))

    def read(self, X: Data, name: str = "X") -> Points:
        points = as_points(X, name)
        given = points if column_labels(X) is None else X  # an error can then name the column
        readings = [part.read(given, name) for part in self.children.values()]
        return readings[0] if self._only_vectors else points

    @cached_property
    def _only_vectors(self) -> bool:
        """Whether all parts read the points alike, so that converting them once is enough."""
        return all(getattr(k, "_only_vectors", k.needs_vectors) for k in self.children.values())

    @cached_property
    def needs_vectors(self) -> bool:
        return any(part.needs_vectors for part in self.children.values())

    _tiled = True  # the chain rule multiplies W by a matrix, unless the rule is linear


@dataclass(frozen=True, repr=False)
class Scaled(Entrywise):
    """a · k(x, y), for a ≥ 0."""

    amplitude: float
    k: Kernel

    def _combine(self, *K: Array) -> Array:
        return np.multiply(self.amplitude, K[0], out=K[0])

    rule = "scaling", "{amplitude} · {A}(x, y)"
    reason = "the factor is not negative"

    def __post_init__(self) -> None:
        self._set(amplitude=real(self.amplitude, "amplitude"))
        if self.amplitude < 0:
            what = f"A kernel times the negative factor (amplitude) {python(self.amplitude)}"
            raise ValueError(no_rule(what, "its diagonal turns negative"))

    # For fitting.
    tunable = ("amplitude",)
    natural_scales = {"amplitude": "amplitude"}
    homogeneity = 1
    _tiled = False

    def _gradient(self, X: Points, W: Array) -> Array:
        own = [np.vdot(W, self.k.gram(X))] if self._free() else []
        return self.amplitude * np.append(own, self.k.gradient(X, W))


@dataclass(frozen=True, repr=False)
class Sum(Entrywise):
    """k₁(x, y) + k₂(x, y)."""

    k1: Kernel
    k2: Kernel

    def _combine(self, *K: Array) -> Array:
        return np.add(K[0], K[1], out=K[0])

    rule = "sum", "{A}(x, y) + {B}(x, y)"
    reason = "the two feature vectors are joined end to end"

    # For fitting.
    additive = True
    _tiled = False

    def _gradient(self, X: Points, W: Array) -> Array:
        return np.append(self.k1.gradient(X, W), self.k2.gradient(X, W))


@dataclass(frozen=True, repr=False)
class Product(Entrywise):
    """k₁(x, y) · k₂(x, y)."""

    k1: Kernel
    k2: Kernel

    def _combine(self, *K: Array) -> Array:
        return np.multiply(K[0], K[1], out=K[0])

    rule = "product", "{A}(x, y) · {B}(x, y)"
    reason = "its features are all products of a feature of each factor"

    # For fitting.
    homogeneity = 1

    def _gradient(self, X: Points, W: Array) -> Array:
        first = self.k1.gradient(X, W * self.k2.gram(X))
        second = self.k2.gradient(X, W * self.k1.gram(X))
        return np.append(first, second)


@dataclass(frozen=True, repr=False)
class Power(Entrywise):
    """k(x, y)ᵖ, for a whole number p ≥ 0."""

    k: Kernel
    exponent: int

    def _combine(self, *K: Array) -> Array:
        values = K[0]
        values **= self.exponent
        return values

    rule = "power", "{A}(x, y)^{exponent}"
    reason = "a whole power is a repeated product"

    def __post_init__(self) -> None:
        if real(self.exponent, "exponent") < 0 or self.exponent != int(self.exponent):
            what = f"A kernel to the exponent {self.exponent}"
            raise ValueError(no_rule(what, "only a whole power, 0 or more, is a repeated product"))
        self._set(exponent=int(self.exponent))

    # For fitting.
    @property
    def homogeneity(self) -> int:  # type: ignore[override]
        return self.exponent

    def _gradient(self, X: Points, W: Array) -> Array:
        p = self.exponent
        return self.k.gradient(X, W * p * self.k.gram(X) ** max(p - 1, 0))


@dataclass(frozen=True, repr=False)
class exp(Entrywise):
    """exp k(x, y): a kernel, because the exponential series has no negative coefficient."""

    k: Operand

    def _combine(self, *K: Array) -> Array:
        return np.exp(K[0], out=K[0])

    rule = "power series", "exp {A}(x, y)"
    reason = "the exponential series has no negative coefficient"

    # For fitting.
    def _gradient(self, X: Points, W: Array) -> Array:
        return self.k.gradient(X, W * self.gram(X))


@dataclass(frozen=True, repr=False)
class Normalized(Entrywise):
    """k(x, y) / √(k(x, x) k(y, y)), and 0 where a point has no features."""

    k: Kernel

    def _gram(self, X: Points, Y: Points) -> Array:
        K = self.k.gram(X, Y)
        # Roots first: the product k(x, x) k(y, y) can overflow when the result does not.
        left = self._inverse_lengths(X, K.diagonal() if Y is X else self.k.diag(X))
        right = left if Y is X else self._inverse_lengths(Y, self.k.diag(Y))
        for rows in blocks(len(X), tiles.THIN * len(Y)):
            K[rows] *= np.outer(left[rows], right)
        if Y is X:
            np.fill_diagonal(K, left > 0)  # exactly 1, whatever the rounding
        return K

    def _diag(self, X: Points) -> Array:
        return np.sign(self._inverse_lengths(X, self.k.diag(X)))

    rule = "normalisation", "{A}(x, y) / √({A}(x, x) {A}(y, y))"
    reason = "each feature vector is divided by its length"

    def _inverse_lengths(self, X: Points, diagonal: Array) -> Array:
        """1 / √k(x, x) from these k(x, x), and 0 for a point without features."""
        if (diagonal < 0).any():
            raise ValueError(f"{self.k!r} is negative at some (x, x), so it is not a kernel.")
        tiny = diagonal < np.finfo(float).tiny
        if tiny.any() and (diagonal[tiny].any() or self._underflows(X[tiny])):
            raise ValueError(f"{self.k!r} underflows at some (x, x): scale the inputs up.")
        return np.divide(1, np.sqrt(diagonal), out=np.zeros(len(diagonal)), where=diagonal > 0)

    def _underflows(self, X: Points) -> bool:
        """Whether some k(x, x) came out as 0 only because it is too small for a float."""
        underflows = []
        with np.errstate(under="call", call=lambda kind, flag: underflows.append(kind)):
            self.k.diag(X)
        return bool(underflows)

    # For fitting.
    def _gradient(self, X: Points, W: Array) -> Array:
        scale = self._inverse_lengths(X, self.k.diag(X))
        weighted = W * self.gram(X)
        through_diagonal = (weighted.sum(axis=0) + weighted.sum(axis=1)) / 2
        return self.k.gradient(X, (W - np.diag(through_diagonal)) * np.outer(scale, scale))


def _suits_tiles(k: Kernel) -> bool:
    """Whether it is symmetric, and does little work for each point that tiles would repeat."""
    cheap = k.takes == "vectors" or isinstance(k, Entrywise | Constant)
    symmetric = "reason" in vars(type(k))
    return cheap and symmetric and all(map(_suits_tiles, k.children.values()))
