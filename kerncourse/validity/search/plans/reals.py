"""The sets of points to try in a box of real numbers."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from ...domains import Point, Reals
from .base import (
    COARSEST_SPACING,
    FEWEST_POINTS,
    FINEST_SPACING,
    LARGE_SET,
    PLAIN,
    SMALL_SET,
    SPANNING_SIDES,
    Ladder,
    Plan,
    round_numbers,
    simplicity,
)

# The first patterns, which are tried at every spacing.
SMALL_SIDE = 3  # of a square grid. The diagonal beyond it brings the pattern to a small set
UNEVEN = np.geomspace(0.3, 60, 10).round(1)  # since a grid may hit only the peaks of a wave
SIGNS = (1, 1, -1)  # around an inner point, a third of a pattern lies on the negative side

# The larger patterns of `closer`, and the octaves around the candidate's width that they cover.
SQUARE_SIDE = 9
CUBE_SIDE = 5
SCATTERED = np.arange(2, 9) / 2  # the coordinates of random points, which vary every axis
OCTAVES_BELOW_ON_LINE = 5
OCTAVES_BELOW_IN_SPACE = 2
OCTAVES_ABOVE = 1
SQUARES_PER_OCTAVE = 5  # since a defect in the plane may show in a narrow band of spacings only
CUBES_PER_OCTAVE = 2

DIGITS = 15  # of a coordinate, so that a verdict prints 0.3 for 0.1 + 0.2
SPACING_DIGITS = 2  # which keeps the coordinates short
FINEST_STEP = 1e-13  # as a share of the anchor: finer steps are lost in those digits
FEWEST_STEPS_IN_BOX = 100  # but a box is always divided so finely
FINEST_SHARE_OF_BOX = 1e-6  # in a narrow box, the ladder goes down to this share of its width
SINGLE_PRECISION_STEP = 1e-6  # as a share of a number, several units of a float32's last place


class OnReals(Reals, Plan):
    """Patterns are tables of small numbers, a row a point. They are laid out from an *anchor*."""

    dim: int

    def __post_init__(self) -> None:
        """The ends may be fractions or single-precision numbers, but the points are floats."""
        object.__setattr__(self, "low", float(self.low))
        object.__setattr__(self, "high", float(self.high))

    def plain(self) -> list[Point]:
        line = [float(c) for c in PLAIN if self.low < c < self.high]
        if self.dim == 1:
            return line
        pairs = itertools.product(line[:SMALL_SIDE], repeat=2)
        return [np.array([a, b, *[line[0]] * (self.dim - 2)]) for b, a in pairs]

    def ladders(self) -> Iterator[Ladder]:
        """An even and an uneven pattern at each anchor: around it, or inwards from an end."""
        rng = np.random.default_rng(0)
        if self.dim == 1:
            even = self._grid(SMALL_SET, axes=1)
            uneven = UNEVEN[:, None]
        else:
            square = self._grid(SMALL_SIDE, axes=2)
            beyond = SMALL_SIDE + np.arange(SMALL_SET - len(square)) + 1
            even = np.vstack([square, np.outer(beyond, np.ones(self.dim))])
            uneven = rng.choice(UNEVEN, (SMALL_SET, self.dim))
        for anchor in self._anchors():
            patterns = [even, uneven]
            if self.low < anchor < self.high:
                centre = even.max() // len(SIGNS)
                patterns = [even - centre, uneven * rng.choice(SIGNS, uneven.shape)]
            for pattern in patterns:
                yield self._ladder(anchor, pattern, self._spacings(anchor))

    def closer(self, spacing: float) -> Iterator[Ladder]:
        anchor = self._anchors()[0]
        below = OCTAVES_BELOW_ON_LINE if self.dim == 1 else OCTAVES_BELOW_IN_SPACE
        for pattern, per_octave in self._large_patterns():
            centre = pattern.max() // 2 if self.low < anchor < self.high else 0
            steps = range(-below * per_octave, OCTAVES_ABOVE * per_octave + 1)
            spacings = [_rounded(spacing * 2 ** (i / per_octave), SPACING_DIGITS) for i in steps]
            yield self._ladder(anchor, pattern - centre, spacings)

    def spanning(self) -> Iterator[list[Point]]:
        width = self.high - self.low
        if not math.isfinite(width):
            return
        axes = min(self.dim, 2)
        for side in SPANNING_SIDES:
            if side**axes > LARGE_SET:
                return
            X = self.low + (self._grid(side, axes) - 0.5) * (width / side)  # the middles of cells
            X = np.vectorize(_rounded)(X, DIGITS)
            if self._inside(X).all():
                yield self._points(X)

    def nudge(
        self, points: list[Point], rng: np.random.Generator, far: bool, reach: float
    ) -> list[Point] | None:
        """Shrink the pattern towards its first point, and shift it if it then stays in the box."""
        X = np.reshape(points, (-1, self.dim))
        gap = min(np.abs(X[1:] - X[0]).max(axis=1), default=np.abs(X).max())
        shrunk = X + rng.uniform(0, reach) * (X[0] - X)
        longest_shift = reach * gap + far * SINGLE_PRECISION_STEP * np.abs(X[0])
        shifted = shrunk + rng.uniform(-1, 1, self.dim) * longest_shift
        return self._points(shifted if self._inside(shifted).all() else shrunk)

    def _anchors(self) -> list[float]:
        """Where patterns are laid out: at the origin, the ends and the middle."""
        places = [0, self.low, self.high, self.low / 2 + self.high / 2]
        inside = (p for p in places if math.isfinite(p) and self.low <= p <= self.high)
        return list(dict.fromkeys(inside))

    def _spacings(self, anchor: float) -> list[float]:
        """The usual spacings, with finer ones in a narrow box and coarser ones far from 0."""
        finest = min(FINEST_SPACING, FINEST_SHARE_OF_BOX * (self.high - self.low))
        return round_numbers(finest, max(COARSEST_SPACING, abs(anchor)))

    def _large_patterns(self) -> Iterator[tuple[np.ndarray, int]]:
        """Each with the number of spacings to try in an octave."""
        if self.dim == 1:
            yield self._grid(LARGE_SET, axes=1), 1
            return
        yield self._grid(SQUARE_SIDE, axes=2), SQUARES_PER_OCTAVE
        if self.dim > 2:
            yield self._grid(CUBE_SIDE, axes=3), CUBES_PER_OCTAVE
        yield np.random.default_rng(0).choice(SCATTERED, (LARGE_SET, self.dim)), 1

    def _grid(self, side: int, axes: int) -> np.ndarray:
        """The first `axes` coordinates run from 1 to `side`, and the others are 1."""
        grid = np.ones((side**axes, self.dim))
        grid[:, :axes] = list(itertools.product(range(1, side + 1), repeat=axes))
        return grid

    def _ladder(self, anchor: float, pattern: np.ndarray, spacings: list[float]) -> Ladder:
        """For each spacing h, those of the points anchor + h · pattern that lie in the box."""
        pattern = np.array(sorted(set(map(tuple, pattern)), key=simplicity))
        # Rounding is slow, so it is done once for each distinct coordinate.
        coordinates = sorted(set(pattern.ravel().tolist()))
        places = np.searchsorted(coordinates, pattern)
        too_fine = min(FINEST_STEP * abs(anchor), (self.high - self.low) / FEWEST_STEPS_IN_BOX)
        ladder = {}
        for h in spacings:
            if h <= too_fine:
                continue
            step = -h if anchor == self.high else h
            X = np.array([_rounded(anchor + step * c, DIGITS) for c in coordinates])[places]
            X = X[self._inside(X)]
            if len(X) >= FEWEST_POINTS:
                ladder[h] = self._points(X)
        return ladder

    def _inside(self, X: np.ndarray) -> np.ndarray:
        return (self.low < X.min(axis=1)) & (X.max(axis=1) < self.high)

    def _points(self, X: np.ndarray) -> list[Point]:
        return X[:, 0].tolist() if self.dim == 1 else list(X)


def _rounded(value: float, digits: int) -> float:
    """To so many significant digits."""
    return float(f"{value:.{digits}g}")
