"""Kernels on vectors, and among them those that depend on the inner product (Chapter 2)."""

from dataclasses import dataclass

import numpy as np

from .base import Kernel
from .inputs import Array, Data, Finite, FromOne, NonNegative, Points
from .points import as_vectors


class VectorKernel(Kernel):
    """A kernel whose points are rows of numbers."""

    takes = "vectors"

    def read(self, X: Data, name: str = "X") -> Points:
        return as_vectors(X, name)

    def _evaluate(self, X: Points, Y: Points) -> Array:
        if X.shape[1] != Y.shape[1]:
            raise ValueError(
                f"The points of X have {X.shape[1]} features but those of Y have {Y.shape[1]}: "
                "give both the same columns. A flat list counts as points with one feature."
            )
        return super()._evaluate(X, Y)


class InnerProductKernel(VectorKernel):
    """A function of t = xᵀy."""

    def _profile(self, t: Array) -> Array:
        """k as a function of t, which it may overwrite."""
        return t

    def _gram(self, X: Points, Y: Points) -> Array:
        return self._profile(X @ Y.T)

    def _diag(self, X: Points) -> Array:
        return self._profile((X * X).sum(axis=1))


@dataclass(frozen=True, repr=False)
class Linear(InnerProductKernel):
    """k(x, y) = xᵀy."""

    reason = "it is the inner product of the features $φ(x) = x$"


@dataclass(frozen=True, repr=False)
class Polynomial(InnerProductKernel):
    """k(x, y) = (xᵀy + c)^degree, for c ≥ 0."""

    degree: FromOne
    c: NonNegative = 0.0

    def _profile(self, t: Array) -> Array:
        t += self.c  # (t + c) ** degree, in place
        t **= self.degree
        return t

    reason = "it is a whole power of $xᵀy + c$ with $c ≥ 0$, so the sum and product rules apply"

    # For fitting.
    tunable = ("c",)
    natural_scales = {"c": "squared norm"}

    def _derivative(self, X: Points, name: str) -> Array:
        return self.c * self.degree * (X @ X.T + self.c) ** (self.degree - 1)


@dataclass(frozen=True, repr=False)
class Sigmoid(InnerProductKernel):
    """k(x, y) = tanh(κ xᵀy + θ). It can be used, but is not semidefinite for any κ ≠ 0."""

    kappa: Finite
    theta: Finite

    def _profile(self, t: Array) -> Array:
        self._finite(t)  # tanh would hide an overflow
        return np.tanh(self.kappa * t + self.theta, out=t)
