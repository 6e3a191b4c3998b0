"""A candidate's values on one set of points, scaled so that their rounding errors are alike."""

import sys
from numbers import Rational, Real

import numpy as np

from ...kernels.inputs import Array
from ..domains import Point
from . import precision
from .candidate import Candidate, floats

HUGE = 1e290  # a larger value is too near the limit of a float
VANISHING = 1e-280  # a smaller one has underflowed, or nearly so
TINY = 1e-12  # a smaller one may be all that cancellation has left of ordinary values
MOST_STRINGS_IN_FULL = 40  # of more strings, only half the matrix is computed

LEAST_DIAGONAL = 1e-6  # as a share of the largest value: a smaller Kᵢᵢ is not trusted as a scale
LAST_DIGITS_OF_ERROR = 8  # a value may be off by so many units of its last binary digit
ROUNDING_NEAR_ONE = 1e-16
LEAST_LEFT_OF_ONE = 1e-17  # a smaller value is not the difference of two terms near 1

# How near to 1 the cosines must be.
CROWDED_WITHIN = 0.2  # for most pairs
FLAT_WITHIN = 0.02  # for all pairs
FLAT_NEIGHBOURS_WITHIN = 0.001  # and for neighbours


class Sample:
    """The matrix K on those of the points where it can be computed.

    Rounding is taken to move Kᵢⱼ by at most `tolerance` · sᵢ sⱼ, where sᵢ is about √Kᵢᵢ.
    `C` is K scaled by these lengths. Points are `movable` if any move keeps them in their domain.
    """

    def __init__(self, candidate: Candidate, points: list[Point], movable: bool) -> None:
        self.movable = movable
        near_limit_before = candidate.near_limit
        diagonal = candidate.diagonal(points)
        self.overflows = bool(np.isnan(diagonal).all() or np.isinf(diagonal).any())

        # The values as the function gave them, which may be integers or fractions of any size.
        points = [x for x, value in zip(points, diagonal, strict=True) if not np.isnan(value)]
        are_many_strings = len(points) > MOST_STRINGS_IN_FULL and isinstance(points[0], str)
        self.all_points = points
        self.all_values = candidate.matrix(points, half=movable or are_many_strings)
        self.exact = all(isinstance(value, Rational) for value in self.all_values.flat)
        self.wraps = candidate.near_limit > near_limit_before  # an integer may have overflowed

        # Those of them that floats can hold.
        K = floats(self.all_values)
        rows = self._usable_rows(K)
        self.points = [points[i] for i in rows]
        self.values = self.all_values[np.ix_(rows, rows)]
        self.K = K[np.ix_(rows, rows)]

        self.size = np.abs(self.K).max(initial=VANISHING)
        self.tolerance = self._tolerance()
        self.floor = LEAST_DIAGONAL * self.size + self._absolute_error() / self.tolerance
        self.s = self.lengths(self.K)
        self.C = self.K / np.outer(self.s, self.s)

    def lengths(self, K: Array) -> Array:
        """The sᵢ, with a floor: a small Kᵢᵢ may be what cancellation left of large terms."""
        return np.sqrt(np.abs(K.diagonal()) + self.floor)

    @property
    def tiny(self) -> bool:
        """Whether all values are so small that they may have few true digits."""
        return bool(self.size < TINY)

    @property
    def likeness(self) -> float:
        """How alike neighbours are: 1 on points too close to tell apart, 0 on points far apart."""
        cosines = self._cosines()
        np.fill_diagonal(cosines, 0)
        return float(np.median(cosines.max(axis=1))) if self.points else 0

    @property
    def crowded(self) -> bool:
        """Whether most pairs of points are much alike."""
        return bool(np.median(np.abs(self._cosines() - 1)) < CROWDED_WITHIN)

    @property
    def flat(self) -> bool:
        """Whether the candidate can hardly tell any two of the points apart."""
        has_length = self.K.diagonal() != 0
        cosines = self._cosines()[np.ix_(has_length, has_length)]
        all_are_alike = (np.abs(cosines - 1) < FLAT_WITHIN).all()
        return bool(all_are_alike and abs(self.likeness - 1) <= FLAT_NEIGHBOURS_WITHIN)

    def _cosines(self) -> Array:
        """|Kᵢⱼ| / √(Kᵢᵢ Kⱼⱼ), with the least float in the place of a Kᵢᵢ of 0."""
        lengths = np.sqrt(np.maximum(np.abs(self.K.diagonal()), sys.float_info.min))
        return np.abs(self.K) / np.outer(lengths, lengths)

    def _usable_rows(self, K: Array) -> list[int]:
        """Leave out points until no value is missing or near the limits of a float."""
        bad = ~(np.abs(K) < HUGE)  # NaN too
        if not self.exact and K.diagonal().any():
            # Away from the origin, a zero among other values may be an underflow, or 1/∞.
            # Where points can be moved, the origin is not needed either: its neighbours will do.
            for i in np.flatnonzero(np.abs(K.diagonal()) < VANISHING):
                x = self.all_points[i]
                bad[i, i] |= self.movable or (_is_numeric(x) and bool(np.any(x)))
        rows = np.flatnonzero(~bad.diagonal()).tolist()
        while (rest := bad[np.ix_(rows, rows)]).any():
            worst = np.argmax(rest.sum(axis=0) + rest.sum(axis=1))
            rows.pop(worst)
        return rows

    def _tolerance(self) -> float:
        if self.exact:
            return precision.TOLERANCE_IF_EXACT
        return precision.tolerance(self.K, self.movable)

    def _absolute_error(self) -> float:
        """By how much a value may be off, however small it is."""
        if self.exact:
            return 0
        last_digit = precision.resolution(self.K)
        if not self.movable and self.size > LEAST_LEFT_OF_ONE and _is_numeric(self.points[0]):
            # Terms near 1 may have cancelled. A later factor hides that, and no nudge will show it.
            last_digit = max(last_digit, ROUNDING_NEAR_ONE)
        return LAST_DIGITS_OF_ERROR * last_digit


def as_table(points: list[Point]) -> Array | None:
    """The points as floats, if they are numbers or rows of equal length."""
    if not all(isinstance(x, int | float | np.ndarray) for x in points):
        return None
    if len({np.shape(x) for x in points}) > 1:
        return None
    X = np.array(points)
    return X.astype(float) if X.dtype.kind in "iuf" else None


def _is_numeric(point: Point) -> bool:
    return isinstance(point, Real | np.ndarray)
