"""Solving (K + sI) α = y by Cholesky, the step that ridge regression and the process share."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import LinAlgWarning, blas, cho_solve, lapack
from sklearn.utils.validation import column_or_1d

from ..config import check_size
from ..kernels.base import Kernel
from ..kernels.inputs import Array, Data, Points
from ..kernels.points import as_vectors
from .base import spreads
from .diagnostics import SAME, TOLERATED, refuse_distances, refuse_rounding, rounding_error, warn

JITTERS = (0.0, 1e-12, 1e-10, 1e-8)  # tried in turn, as shares of the mean diagonal entry
ASYMMETRY = 1e-8  # entries that differ from their mirror images by a larger share are no rounding
ZERO_PIVOT = 1e-14  # a smaller share of its diagonal entry is a 0 that rounding has made positive
INTERPOLATED = 1e-3  # a fit without a penalty may miss a target by this share of the largest


class Factor(NamedTuple):
    """The lower triangular L with L Lᵀ = K + (s + jitter) I."""

    L: Array
    jitter: float
    diagonal: Array  # of K

    def solve(self, b: Array) -> Array:
        return cho_solve((self.L, True), b, check_finite=False)


class Indefinite(ValueError):
    """A matrix that should be a covariance is none, by more than rounding can explain."""

    def __str__(self) -> str:
        return (
            f"{self.args[0]} is not symmetric and positive semidefinite on these points, so it is "
            "no kernel there. Test it with kc.check, or build one from the construction rules."
        )


def read_targets(y: Data, n: int) -> Array:
    """One finite number for each of n points, if their Gram matrix is within the limit."""
    check_size(n, n)
    if y is None:
        raise ValueError("Regression requires y to be passed, but the target y is None.")
    targets = as_vectors(y, "y")
    if targets.shape[1] > 1:
        raise ValueError(f"y has {targets.shape[1]} columns: fit one model for each of them.")
    if len(targets) != n:
        raise ValueError(f"X has {n} points but y has {len(targets)}: give one target for each.")
    if np.asarray(y).ndim == 2:
        return column_or_1d(targets, warn=True).copy()  # scikit-learn's warning on a column
    return targets[:, 0].copy()


def mean_variance(kernel: Kernel, diagonal: Array) -> float:
    """The mean size of these k(x, x), or 1 if all are 0."""
    with np.errstate(over="ignore"):
        return float(kernel._finite(np.abs(diagonal).mean(keepdims=True))[0]) or 1.0


def factorise(kernel: Kernel, X: Points, s: float | Array) -> Factor:
    """Factor K + diag(s), with the least jitter on the diagonal that overcomes rounding."""
    for share in JITTERS:
        C = kernel.gram(X)
        diagonal = C.diagonal().copy()
        size = mean_variance(kernel, diagonal)
        if not diagonal.any():  # as for distances, which a large s would let through
            refuse_distances(C)
        if _asymmetry(C) > ASYMMETRY * size * len(C):
            break
        jitter = share * size
        raised = diagonal + (s + jitter)
        np.fill_diagonal(C, raised)
        L, failed = lapack.dpotrf(C.T, lower=True, overwrite_a=True)
        if not failed and (L.diagonal() ** 2 > ZERO_PIVOT * raised).all():
            return Factor(L, jitter, diagonal)
        del C, L  # before the next matrix is made
    raise Indefinite(kernel)


def _asymmetry(C: Array) -> float:
    """LAPACK reads one triangle only. A product from either side exposes an unequal other one."""
    probe = np.cos(np.arange(len(C)))  # any vector without a pattern would do
    return np.abs(blas.dgemv(1, C.T, probe) - blas.dgemv(1, C.T, probe, trans=1)).max()


def check_solution(factor: Factor, alpha: Array, y: Array, s: float | Array, name: str) -> None:
    """Refuse an α that jitter or rounding has ruined, and warn of jitter that has done no harm.

    α solves the true equations for targets that are off by jitter · α and the rounding of Kα. The
    fitted values are off by no more than that. `name` is what the user calls s.
    """
    missed = factor.jitter * np.abs(alpha).max()
    size = np.abs(y).max()
    if not np.any(s) and missed > INTERPOLATED * size:
        raise ValueError(
            f"With {name}=0 the fit must pass through every point, and it cannot: y differs "
            f"between points that the kernel cannot tell apart. Set {name} above 0, and scale the "
            "inputs if their sizes are very unequal."
        )
    is_constant = np.ptp(y) <= SAME * size
    spread = size if is_constant else spreads(y)
    if missed + rounding_error(factor.diagonal, alpha) > TOLERATED * spread:
        refuse_rounding(factor.diagonal.max(), f"raise {name}")
    if factor.jitter:
        warn(
            f"The Gram matrix is singular up to rounding, so a jitter of {factor.jitter:.1e} was "
            f"added to {name}. It hardly moves the fitted values. To avoid it, raise {name} or "
            "scale the inputs.",
            LinAlgWarning,
        )
