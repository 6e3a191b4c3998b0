"""Finding the defect in a matrix, and thinning it to a counterexample that fits on paper.

Throughout, C is the matrix K scaled to a diagonal of about 1: Cᵢⱼ = Kᵢⱼ / (sᵢ sⱼ). That changes
nothing about validity, and makes the defects of large and of small values comparable.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..domains import Point
from .elimination import exactly, negative_direction

Floats = NDArray[np.float64]

VISIBLE = 1e-3  # a defect of this depth shows in the three digits that a verdict prints
KEPT_BY_FEWER_POINTS = 1 / 20  # the share of its depth that a fainter defect keeps when thinned
KEPT_BY_WHOLE_WEIGHTS = 1 / 10  # and the share that it keeps when its weights are rounded
AMPLE = 0.1  # a deeper defect need keep no more than one of this depth
SMALL_SUBSETS = {1: 200, 2: 16, 3: 9}  # all subsets of this size, among so many first points
MOST_DROPS_TRIED = 20  # in each round of thinning; each costs an eigendecomposition
KEPT_BY_LARGE_DROP = 0.9  # of the points, in the first try of each round
SMALL_WEIGHTS = (1, -1, 2, -2, 3, -3)
TIE_BREAK = Fraction(1, 10**6)  # so that a weight of exactly ½ rounds alike on every processor
LEGIBLE_WEIGHT = 10_000  # beyond it, nobody cares whether a weight is the least possible
WRAP_FREE = 10**9  # larger weights stay Python's integers, since in NumPy a aᵀ could wrap around
FINE_STEPS = 20  # below it, each try enlarges the weights by about one part in so many
SLIGHT_ASYMMETRY = 100  # one that is so many times fainter than a negative eigenvalue is ignored
WEIGHT_DECIMALS = 6  # so that equal weights are ordered alike on every processor


class Witness(NamedTuple):
    """Points and their matrix K. Either aᵀKa < 0, or there are no weights and K is asymmetric."""

    points: list[Point]
    values: np.ndarray
    weights: list[int] | None

    @classmethod
    def among(
        cls, points: Sequence[Point], values: np.ndarray, rows: list[int], weights: list[int] | None
    ) -> "Witness":
        """The witness on these rows, without weights of 0 and without a common factor."""
        if weights is not None:
            rows = [row for row, weight in zip(rows, weights, strict=True) if weight]
            weights = [weight for weight in weights if weight]
            factor = math.gcd(*weights) * (1 if weights[0] > 0 else -1)
            weights = [weight // factor for weight in weights]
        return cls([points[row] for row in rows], values[np.ix_(rows, rows)], weights)

    def holds(self) -> bool:
        """Whether the values show aᵀKa < 0, or the asymmetry, in exact arithmetic."""
        if any(isinstance(value, float) and math.isnan(value) for value in self.values.flat):
            return False
        K = exactly(self.values)
        if self.weights is None:
            return bool(K[0, 1] != K[1, 0])
        a = np.array(self.weights, dtype=object)
        return bool(a @ K @ a < 0)

    def weights_as_array(self) -> np.ndarray | None:
        if self.weights is None:
            return None
        are_small = max(map(abs, self.weights)) < WRAP_FREE
        return np.array(self.weights, dtype=int if are_small else object)

    def length(self) -> tuple[int, int]:
        """How hard it is to read: few points matter most, then few digits in the weights."""
        largest = max(map(abs, self.weights or [0]))
        return len(self.points), len(str(largest))


class Defect(NamedTuple):
    """A sum Σ Wᵢⱼ Cᵢⱼ over the points `rows` that is −depth, although no kernel allows that.

    Since Σ |Wᵢⱼ| = 1, errors of at most ε in C move the sum by at most ε. So a `depth` above ε
    cannot be due to them.
    """

    rows: list[int]
    W: Floats
    depth: float

    @property
    def is_asymmetry(self) -> bool:
        return bool(self.W.trace() == 0)


def deepest(C: Floats, tolerance: float) -> Defect:
    """The worst asymmetry or the lowest eigenvalue. An asymmetry that is not slight comes first."""
    if len(C) == 0:
        return Defect([], C, 0)
    negative = _lowest(C, list(range(len(C))))
    skew = (C.T - C) / 2
    is_slight = skew.max() <= max(tolerance, negative.depth / SLIGHT_ASYMMETRY)
    if is_slight:
        return negative
    clear_pairs = np.triu(np.abs(skew) >= skew.max() * KEPT_BY_FEWER_POINTS)
    i, j = np.argwhere(clear_pairs)[0].tolist()
    W = np.sign(skew[i, j]) * np.array([[0, 0.5], [-0.5, 0]])
    return Defect([i, j], W, abs(skew[i, j]))


def thin(C: Floats, s: Floats, defect: Defect, least: float) -> tuple[Defect, list[int] | None]:
    """The defect on few and simple points, still deeper than `least`, and small weights for K."""
    if defect.is_asymmetry:
        return defect, None
    least = max(least, min(defect.depth * KEPT_BY_FEWER_POINTS, VISIBLE))
    defect = _small_subset(C, least) or _drop_points(C, defect, least)
    least = max(least, min(defect.depth, AMPLE) * KEPT_BY_WHOLE_WEIGHTS)
    s = s[defect.rows]
    direction = defect.W[np.argmax(defect.W.diagonal())] / s  # each row of vvᵀ is a multiple of v
    for weights in _roundings(direction.tolist()):
        rounded = _along(C, defect.rows, np.array(weights, dtype=float) * s)
        if rounded.depth > least:
            break
    return rounded, weights


def eliminate(points: Sequence[Point], K: np.ndarray) -> Witness | None:
    """For a matrix of fractions: a witness if there is any, however faint the defect."""
    if asymmetric_pairs := np.argwhere(K != K.T).tolist():
        return Witness.among(points, K, asymmetric_pairs[0], None)
    if negative_direction(K.tolist()) is None:
        return None
    n = len(K)
    singles = ([i] for i in range(n))
    pairs = map(list, itertools.combinations(range(n), 2))
    beginnings = (list(range(size)) for size in range(3, n + 1))
    for rows in itertools.chain(singles, pairs, beginnings):
        part = K[np.ix_(rows, rows)]
        if direction := negative_direction(part.tolist()):
            attempts = (np.array(weights, dtype=object) for weights in _roundings(direction))
            a = next(a for a in attempts if a @ part @ a < 0)
            return Witness.among(points, K, rows, a.tolist())
    raise AssertionError("the whole matrix is among its beginnings")


def _along(C: Floats, rows: list[int], v: Floats) -> Defect:
    """The defect −vᵀCv, for v scaled so that Σ |vᵢ| = 1."""
    v = v / np.abs(v).sum()
    W = np.outer(v, v)
    return Defect(rows, W, -float(np.vdot(W, C[np.ix_(rows, rows)])))


def _lowest(C: Floats, rows: list[int]) -> Defect:
    """The defect along the eigenvector with the lowest eigenvalue."""
    part = C[np.ix_(rows, rows)]
    _, eigenvectors = np.linalg.eigh(part + part.T)
    return _along(C, rows, eigenvectors[:, 0])


def _small_subset(C: Floats, least: float) -> Defect | None:
    """A single point, else a pair, else a triple, each among the simplest points first."""
    for size, among in SMALL_SUBSETS.items():
        subsets = itertools.combinations(range(min(among, len(C))), size)
        for rows in sorted(subsets, key=max):
            defect = _lowest(C, list(rows))
            if defect.depth > least:
                return defect
    return None


def _drop_points(C: Floats, defect: Defect, least: float) -> Defect:
    """Drop the points with the least weight, many at first, for as long as the defect remains."""
    while True:
        weights = np.round(defect.W.diagonal() / defect.W.max(), WEIGHT_DECIMALS)
        order = [row for _, row in sorted(zip(-weights, defect.rows, strict=True))]
        without_many = order[: int(len(order) * KEPT_BY_LARGE_DROP)]
        without_one = [order[:i] + order[i + 1 :] for i in reversed(range(len(order)))]
        options = [without_many, *without_one[:MOST_DROPS_TRIED]]
        smaller = (_lowest(C, sorted(rows)) for rows in options if rows)
        found = next((option for option in smaller if option.depth > least), None)
        if found is None:
            return defect
        defect = found


def _roundings(direction: Sequence[float] | Sequence[Fraction]) -> Iterator[list[int]]:
    """Integer vectors: very small ones, then ones ever more nearly along the direction."""
    if len(direction) <= max(SMALL_SUBSETS):
        small = itertools.product(SMALL_WEIGHTS, repeat=len(direction))
        yield from map(list, sorted(small, key=lambda weights: sum(map(abs, weights))))
    largest = max(map(abs, direction))
    unit = [Fraction(entry / largest) for entry in direction]
    scale = 1
    while True:
        yield [round(entry * scale + TIE_BREAK) for entry in unit]
        scale += (1 + scale // FINE_STEPS) if scale < LEGIBLE_WEIGHT else scale
