"""Kernels that accept any kind of object."""

from dataclasses import dataclass, field

import numpy as np

from .base import Kernel
from .calling import on_all_pairs, value_of
from .inputs import Array, Function, NonNegative, Point, Points
from .points import each
from .printing import python


@dataclass(frozen=True, repr=False)
class Constant(Kernel):
    """k(x, y) = c, for c ≥ 0."""

    c: NonNegative

    def _gram(self, X: Points, Y: Points) -> Array:
        return np.full((len(X), len(Y)), self.c)

    def _diag(self, X: Points) -> Array:
        return np.full(len(X), self.c)

    reason = "it is $f(x) f(y)$ for a constant function $f$"

    # For fitting.
    tunable = ("c",)
    natural_scales = {"c": "amplitude"}

    def _gradient(self, X: Points, W: Array) -> Array:
        return np.array([self.c * W.sum()])

    # In k + 1 the constant is written, and so printed, as a bare number.
    bare: bool = field(default=False, kw_only=True, repr=False, compare=False)

    def __repr__(self) -> str:
        return python(self.c) if self.bare and not self.held else super().__repr__()


@dataclass(frozen=True, repr=False)
class Custom(Kernel):
    """k(x, y) = function(x, y), for any Python function of two points.

    Nothing guarantees that it is a kernel, so `kc.check` can refute it but never prove it. Both
    halves of a Gram matrix are computed, so that a lack of symmetry shows.
    """

    function: Function

    def _pair(self, x: Point, y: Point) -> float:
        return value_of(self.function, (x, y))

    def _gram(self, X: Points, Y: Points) -> Array:
        left = each(X)
        right = left if Y is X else each(Y)
        return on_all_pairs(self.function, left, right)
