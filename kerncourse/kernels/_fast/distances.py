"""Functions of s = Σₖ (xₖ − yₖ)²/lₖ² for many pairs, both quickly and accurately.

The expansion ‖x‖² − 2xᵀy + ‖y‖² is one matrix product, but it cancels where two points are close
compared with their length. So we centre the points, expand, and redo the pairs that cancelled by
subtracting their coordinates. The work goes tile by tile, and each thread takes a band of rows.
"""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.spatial.distance import cdist

from ..inputs import Array, KernelOverflow
from ..points import all_finite
from .threads import spread

Profile = Callable[[Array], Array]  # a function of s, which it may overwrite
Lengths = float | tuple[float, ...]  # one for all inputs, or one for each

TILE = 200  # small enough for the processor's cache; a power of two would transpose slowly
CANCELLED = 1e-3  # below this share of ‖x‖², the expansion has lost three digits or more
MOST_REDONE = 4 * TILE  # with more cancelled pairs, it is quicker to redo the whole tile
FEW_INPUTS = 3  # up to here, subtracting is as quick as expanding
FEW_PAIRS = 9  # up to here, so is subtracting without any preparation
WIDE = 100  # length scales; for an input that spans more, a sum of expanded squares cancels


def matrix(X: Array, Y: Array, lengths: Lengths, profile: Profile) -> Array:
    """The matrix of profile(s). If Y is X, it is exactly symmetric."""
    if len(X) * len(Y) <= FEW_PAIRS:
        steps = (X[:, None] - Y) / lengths
        if all_finite(steps):
            return profile(np.square(steps, out=steps).sum(axis=2))
    distances = SquaredDistances(X, Y, lengths)
    K = np.empty((len(X), len(Y)))

    def fill(rows: slice) -> None:
        for columns, s in distances.tiles(rows):
            tile = profile(s)
            K[rows, columns] = tile
            if Y is X:
                K[columns, rows] = tile.T

    spread(fill, _bands(len(X)), K.size)
    return K


def weighted_sum(X: Array, Y: Array, lengths: Lengths, profile: Profile, weights: Array) -> Array:
    """matrix(…) @ weights, without ever holding the matrix."""
    distances = SquaredDistances(X, Y.view(), lengths)  # as a view, Y is not X: no tile is left out
    sums = np.zeros((len(X), *weights.shape[1:]))

    def add_up(rows: slice) -> None:
        for columns, s in distances.tiles(rows):
            sums[rows] += profile(s) @ weights[columns]

    spread(add_up, _bands(len(X)), len(X) * len(Y))
    return sums


def weighted_squares(W: Array, X: Array, lengths: Lengths, profile: Profile, expand: bool) -> Array:
    """Σᵢⱼ Wᵢⱼ profile(sᵢⱼ) (xᵢₖ − xⱼₖ)²/lₖ² for each input k.

    Expanding the square sums all inputs in one product. That needs a bounded profile.
    """
    distances = SquaredDistances(X, X, lengths)
    W = np.asarray(W)
    scale = np.full(X.shape[1], lengths)
    Z = (X - X.mean(axis=0)) / scale
    direct = np.flatnonzero((np.abs(Z).max(axis=0) > WIDE) | (not expand)).tolist()

    def add_up(rows: slice) -> Array:
        total = np.zeros(X.shape[1])
        for columns, s in distances.tiles(rows):
            M = profile(s)
            if columns == rows:
                M *= W[rows, rows]
                np.fill_diagonal(M, 0)
            else:  # the tile stands for its mirror image too
                M *= W[rows, columns] + W[columns, rows].T
            left = Z[rows]
            right = Z[columns]
            squares = M.sum(axis=1) @ left**2 + M.sum(axis=0) @ right**2
            sums = squares - 2 * np.einsum("ik,ik->k", left, M @ right)
            for k in direct:
                steps = np.subtract.outer(X[rows, k], X[columns, k]) / scale[k]
                sums[k] = np.vdot(M * steps, steps)
            total += sums
        return total

    return np.sum(spread(add_up, _bands(len(X)), W.size), axis=0)


class SquaredDistances:
    """The matrix of s, one tile at a time. If Y is X, only the tiles from the diagonal onwards."""

    def __init__(self, X: Array, Y: Array, lengths: Lengths) -> None:
        self.symmetric = Y is X
        # Dividing by a power of two is exact. The rest of each length waits until after
        # subtracting, so that close points keep all the digits of their difference.
        self.rest, exponent = np.frexp(np.full(X.shape[1], lengths))
        self.X = np.ldexp(X, -exponent)
        self.Y = self.X if self.symmetric else np.ldexp(Y, -exponent)
        if not (all_finite(self.X) and all_finite(self.Y)):
            raise KernelOverflow("A point divided by its length scale overflows: scale the inputs.")
        self.expand = X.shape[1] > FEW_INPUTS
        if self.expand:
            self._prepare_expansion()

    def _prepare_expansion(self) -> None:
        """Append columns to the points, so that s is a row of `left` times a row of `right`."""
        centre = self.X.mean(axis=0)
        A = (self.X - centre) / self.rest
        B = (self.Y - centre) / self.rest
        a = np.einsum("ij,ij->i", A, A)
        b = np.einsum("ij,ij->i", B, B)
        self.expand = bool(np.isfinite(4 * (a.max() + b.max())))  # no partial sum can overflow
        self.left = np.column_stack([-2 * A, a, np.ones(len(A))])
        self.right = np.column_stack([B, np.ones(len(B)), b])
        self.doubtful_below = CANCELLED * a

    def tiles(self, rows: slice) -> Iterator[tuple[slice, Array]]:
        """The columns and the values of each tile in a band of rows."""
        first = rows.start if self.symmetric else 0
        width = TILE if self.symmetric else TILE**2 // min(TILE, len(self.X))
        for start in range(first, len(self.Y), width):
            columns = slice(start, start + width)
            yield columns, (self._expanded if self.expand else self._subtracted)(rows, columns)

    def _subtracted(self, rows: slice, columns: slice) -> Array:
        return cdist(self.X[rows], self.Y[columns], "sqeuclidean", w=self.rest**-2)

    def _expanded(self, rows: slice, columns: slice) -> Array:
        s = self.left[rows] @ self.right[columns].T
        doubtful_below = self.doubtful_below[rows]
        if s.min() <= doubtful_below.max():
            cancelled = np.flatnonzero(s <= doubtful_below[:, None])
            if len(cancelled) > MOST_REDONE:
                return self._subtracted(rows, columns)
            i, j = np.divmod(cancelled, s.shape[1])
            s[i, j] = (((self.X[rows][i] - self.Y[columns][j]) / self.rest) ** 2).sum(axis=1)
        return (s + s.T) / 2 if self.symmetric and rows == columns else s


def _bands(rows: int) -> list[slice]:
    return [slice(start, start + TILE) for start in range(0, rows, TILE)]
