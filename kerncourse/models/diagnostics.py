"""The questions that follow a fit: is the matrix a kernel's, and has rounding spared the result?

A fit that is ruined raises an error that names the cure. A warning is for one that is usable.
"""

import sys
import warnings
from typing import NoReturn

import numpy as np
from scipy.linalg import lapack

from ..kernels.base import Kernel
from ..kernels.general import Constant
from ..kernels.inputs import Array, Indices, Points
from ..kernels.points import as_vectors
from ..kernels.stationary import RadialKernel

EPSILON = float(np.finfo(float).eps)
SAMPLE = 256  # points; so many are checked in about a millisecond
ROUNDING = 1e-6  # with the diagonal scaled to 1, a smaller defect is put down to float32
TOLERATED = 0.01  # the error allowed in f(x), as a share of the margin or of the spread of y
SAME = 1e-14  # targets that differ by a smaller share are equal but for rounding
DEPENDENT = 1e-5  # among standardised columns, a shorter direction is only their last digits
NEGLIGIBLE = 1e-6  # a variance that a model with an ordinary penalty would not notice
SCALE = "Scale the inputs, say with StandardScaler"


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the line that called the models, however deep in them the cause was found."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(message, category, stacklevel=level + 1)


def heaviest(weights: Array) -> Indices:
    """The points that matter most to a fitted machine: all of them, up to SAMPLE."""
    return np.argsort(-np.abs(weights), kind="stable")[:SAMPLE]


def scattered(n: int) -> Indices:
    """Up to SAMPLE of n points, evenly spaced."""
    return np.linspace(0, n - 1, min(n, SAMPLE)).astype(np.intp)


def squared_distances(K: Array) -> Array:
    """‖φ(xᵢ) − φ(xⱼ)‖² = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ for all pairs."""
    return np.add.outer(K.diagonal(), K.diagonal()) - 2 * K


# Is the matrix a kernel's?


def is_indefinite(K: Array) -> bool:
    """Whether a Gram matrix has a negative eigenvalue beyond rounding. Asymmetry is an error."""
    lengths = np.sqrt(np.abs(K.diagonal()))
    # A point of length 0 has no scale of its own, and borrows the largest that there is.
    lengths[lengths == 0] = lengths.max() or np.sqrt(np.abs(K).max()) or 1.0
    K = K / lengths / lengths[:, None]  # now the diagonal is 1, in any units
    if np.abs(K - K.T).max() > ROUNDING:
        raise ValueError(
            "The kernel is not symmetric on X: k(x, y) and k(y, x) differ. "
            "Use their mean, and test it with kc.check."
        )
    # Errors of ROUNDING in the entries move an eigenvalue by at most n times that.
    _, cholesky_failed = lapack.dpotrf(K + ROUNDING * len(K) * np.eye(len(K)))
    return bool(cholesky_failed)


def refuse_distances(K: Array) -> None:
    """Refuse a matrix whose diagonal is constant, and lies below the other entries."""
    sample = scattered(len(K))
    K = K[np.ix_(sample, sample)]
    noise = ROUNDING * np.abs(K).max()
    highest_on_diagonal = K.diagonal().max()
    none_below = K.min() + noise >= highest_on_diagonal
    some_above = K.max() > highest_on_diagonal + noise
    if none_below and some_above:
        raise ValueError(
            "The kernel's values look like distances: each is smallest between a point and itself. "
            "A kernel is a similarity. Turn distances D into one, such as exp(-D**2 / (2 * "
            "sigma**2)), and test it with kc.check."
        )


def check_kernel(K: Array, sample: Indices) -> bool:
    """Warn if K is indefinite on a sample of its points, and return whether it is."""
    if not is_indefinite(K[np.ix_(sample, sample)]):
        return False
    refuse_distances(K)
    warn(
        "The kernel is indefinite on X: its Gram matrix has a negative eigenvalue. The problem "
        "is then not convex and the fit need not be optimal. Test the kernel with kc.check."
    )
    return True


def refuse_indefinite(model: str) -> NoReturn:
    raise ValueError(
        f"The kernel is indefinite on X, so much that {model} finds no valid fit. Use a kernel "
        "that kc.check accepts, such as kc.Gaussian, or put kc.Nystroem before a linear model: it "
        "keeps the kernel's positive part."
    )


# Has rounding spared the result?


def rounding_error(diagonal: Array, beta: Array) -> Array:
    """What rounding adds to f(x) = Σ βᵢ k(xᵢ, x), for one machine or for one in each row.

    Each k(xᵢ, x) is off by about ε ‖φ(xᵢ)‖ ‖φ(x)‖, and independent errors add up in squares.
    """
    lengths = np.sqrt(np.abs(diagonal))
    return EPSILON * lengths.max(axis=-1) * np.hypot.reduce(lengths * np.abs(beta), axis=-1)


def refuse_rounding(largest: float, other_cure: str) -> NoReturn:
    raise ValueError(
        f"Rounding errors ruin this fit: k(x, x) reaches {largest:.3g}, and the differences "
        f"between the points are lost in its last digits. {SCALE}, or {other_cure}."
    )


def refuse_lost_inputs(kernel: Kernel, X: Points, terms: int) -> None:
    """Refuse inputs so unequal that xᵀy, in a sum of so many terms, drops one of their directions.

    This is for fits that have no margin or penalty against which to measure rounding.
    """
    if hides_an_input(kernel, X, share=terms * EPSILON):
        refuse_rounding(kernel.diag(X).max(), "give them similar units and an origin near the data")


def hides_an_input(kernel: Kernel, X: Points, share: float) -> bool:
    """Whether the kernel may see xᵀy, and X varies in some direction by under this share of xᵀx."""
    if _is_stationary(kernel) or share * kernel.diag(X).max() < NEGLIGIBLE:
        return False
    try:
        vectors = as_vectors(X, "X")
    except (TypeError, ValueError):
        return False  # strings or graphs
    deviations = _principal_deviations(vectors)
    typical_length = np.hypot.reduce(vectors.ravel()) / np.sqrt(len(X))
    hidden = deviations < np.sqrt(share) * typical_length
    return bool((deviations[hidden] > np.sqrt(NEGLIGIBLE)).any())


def _principal_deviations(X: Array) -> Array:
    """The standard deviation along each principal axis, but for those of dependent columns."""
    varying = np.ptp(X, axis=0) > 0
    if not varying.any():
        return np.empty(0)
    centred = (X - X.mean(axis=0))[:, varying]
    standardised = centred / np.abs(centred).max(axis=0)
    rank = np.linalg.matrix_rank(standardised, tol=DEPENDENT * np.sqrt(len(X)))
    return np.linalg.svd(centred, compute_uv=False)[:rank] / np.sqrt(len(X))


def _is_stationary(k: Kernel) -> bool:
    """Whether it only ever subtracts the points, which loses nothing."""
    if k.children:
        return all(map(_is_stationary, k.children.values()))
    return isinstance(k, RadialKernel | Constant)
