"""Explicit features for any kernel, from a sample of landmarks (Chapter 11)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_random_state

from ..config import check_size
from ..kernels.inputs import Array, Data, KernelOverflow, whole
from .base import KernelModel, Seed
from .diagnostics import EPSILON, refuse_distances, refuse_lost_inputs, warn

ROUNDING = 1e-8  # up to this share of the matrix's size, a fault may be rounding error
SAFETY = 4  # an eigenvalue must exceed the rounding level by this factor to be of any use


@dataclass(eq=False, repr=False)
class Nystroem(ClassNamePrefixFeaturesOutMixin, TransformerMixin, KernelModel):
    """z(x) = W^(−1/2) k(x), so that z(x)ᵀz(y) ≈ k(x, y). Follow it with a linear model.

    k(x) holds the kernel's values at up to `n_components` landmarks, drawn from the training
    points, and W is their Gram matrix. `fit` keeps them in `components_`, their rows in
    `component_indices_`, W^(−1/2) in `normalization_`, and its rank in `rank_`.
    """

    n_components: int = 100
    random_state: Seed = None

    def fit(self, X: Data, y: Data | None = None) -> Self:
        """Draw the landmarks. The labels y are ignored."""
        with self._fitting():
            wanted = whole(self.n_components, "n_components")
            points, _ = self._read_training(X)
            chosen = check_random_state(self.random_state).permutation(len(points))[:wanted]
            check_size(len(chosen), len(chosen), "Gram matrix of landmarks", "Lower n_components")
            self.component_indices_ = chosen
            self.components_ = points[chosen]
            W = self.kernel_.gram(self.components_)
            self.normalization_, self.rank_ = _inverse_root(W)
            if self.rank_ < len(W):
                refuse_lost_inputs(self.kernel_, self.components_, SAFETY * len(W))
            self._n_features_out = len(chosen)
        return self

    def transform(self, X: Data) -> Array:
        """One row z(x) for each point, with one column for each landmark."""
        points = self._read_new(X)
        cure = "Lower n_components, transform the points in parts"
        check_size(len(points), len(self.components_), "matrix of features", cure)
        return self._kernel_sum(points, self.components_, self.normalization_)


def _inverse_root(W: Array) -> tuple[Array, int]:
    """W^(−1/2) on the directions in which W is positive, 0 on the rest, and how many those are."""
    if np.abs(W - W.T).max() > ROUNDING * np.abs(W).max():
        raise ValueError("kernel is not symmetric on the landmarks: test it with kc.check.")
    values, vectors = np.linalg.eigh(W)
    size = np.abs(values).max()
    if not np.isfinite(size):
        raise KernelOverflow("The landmarks' Gram matrix overflows: scale the inputs.")
    if values[0] < -ROUNDING * size:
        refuse_distances(W)
        warn(
            f"The kernel is indefinite: the landmarks' Gram matrix has the eigenvalue "
            f"{values[0]:.3g}. The features leave out all such directions, so they stand for "
            "another kernel. Test yours with kc.check."
        )
    # A landmark that adds no new direction, such as a duplicate, gives an eigenvalue of about 0.
    keep = values > len(W) * EPSILON * size
    U = vectors[:, keep]
    return U / np.sqrt(values[keep]) @ U.T, int(keep.sum())
