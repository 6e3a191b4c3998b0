"""Letting SMO step among a few coefficients at a time, and bringing the others up to date.

β may be longer than K, as in support vector regression. Coefficient i belongs to point i mod n.
"""

import numpy as np
from scipy.linalg.blas import daxpy  # daxpy(x, y, len(y), a) is y += a * x, in one pass

from ..kernels.inputs import Array, Indices

WORKING_SET = 256  # the Gram matrix of this many points stays in the processor's cache
PROGRESS = 0.3  # a working set is replaced when its violation has fallen to this share


def subtract(h: float, row: Array, up: Array, down: Array) -> None:
    """Take h · row from `up` and from `down`, in place."""
    daxpy(row, up, len(row), -h)
    daxpy(row, down, len(row), -h)


def submatrix(K: Array, S: Indices) -> Array:
    """The Gram matrix of the coefficients S: `K[np.ix_(S, S)]`, but quicker."""
    S = S % len(K)
    return K.take(S[:, None] * len(K) + S)


def K_times(K: Array, S: Indices, change: Array, size: int) -> Array:
    """What a change in the coefficients S adds to Kβ, which has `size` entries."""
    total = np.zeros(len(K))
    moved = change != 0
    for i, t in zip((S[moved] % len(K)).tolist(), change[moved].tolist(), strict=True):
        daxpy(K[i], total, len(K), t)
    return np.tile(total, size // len(K))


def working_set(up: Array, down: Array, last_moved: Indices, tol: float) -> tuple[Indices, float]:
    """The coefficients to step among, and the violation at which to choose again.

    They are the worst violators on each side and those that last moved furthest. Without the
    second group, successive sets undo each other's work.
    """
    if len(up) <= WORKING_SET:
        return np.arange(len(up)), tol
    quarter = WORKING_SET // 4
    rising = np.argpartition(-up, quarter)[:quarter]
    falling = np.argpartition(down, quarter)[:quarter]
    chosen = np.unique(np.concatenate([rising, falling, last_moved[: 2 * quarter]]))
    violation = up.max() - down.min()
    return chosen, max(tol, PROGRESS * violation)
