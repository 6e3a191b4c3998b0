"""Floats that tell the search where not to look. They prove nothing."""

import itertools
from dataclasses import replace

import numpy as np
from sympy import Expr

from ..floats import Floats, gram
from ..tree import Region
from . import samples
from .setting import Setting
from .space import MAPPED, Space
from .steps import Claim, Kind
from .trees import as_tree

POINTS = 12  # enough to show most negative eigenvalues, and few enough to cost nothing
CHOICES = 3  # one may be special; in an open dimension the third is on the line, with close points
TOLERANCE = 1e-6  # far above rounding, so that a true claim is not dropped
LARGEST = 1e8  # points with a larger value would drown the others
DIAGONAL_FLOOR = 1e-3  # as a share of the tolerance, so that a diagonal of 0 can serve as a scale
SPOILT_SHARE = 0.3  # of the values, which rounding may spoil where two formulas agree
STRETCH = 4  # of a line, on which its points are taken: here most formulas still vary


class Guide:
    """It answers from matrices on a few seeded points of the problem's domain."""

    def __init__(self, setting: Setting) -> None:
        problem = setting.problem
        is_open = problem.parameters or problem.region.dimension is None
        choices = itertools.islice(samples.choices(problem), CHOICES if is_open else 1)
        self.setting = setting
        self.samples = [(choice, samples.points(problem, choice, POINTS)) for choice in choices]
        self.known: dict[tuple[Expr, Space], list[Floats]] = {}

    def matrices(self, e: Expr, space: Space) -> list[Floats]:
        """The formula's matrix on a few points, for each of a few choices."""
        if (e, space) not in self.known:
            problem = replace(self.setting.problem, tree=as_tree(e, self.setting))
            is_mapped = space.x == MAPPED[:1]
            if is_mapped:
                problem = replace(problem, region=Region("reals"))
            self.known[e, space] = [
                gram(problem, choice, _numbers(space) if is_mapped else points)
                for choice, points in self.samples
                if points
            ]
        return self.known[e, space]

    def is_plausible(self, claim: Claim) -> bool:
        """Whether no matrix speaks against the claim."""
        return all(_is_plausible(K, claim.kind) for K in self.matrices(claim.formula, claim.space))

    def is_kernel(self, e: Expr, space: Space) -> bool:
        """Whether it seems to be one."""
        return self.is_plausible(Claim(e, space))

    def is_negative(self, e: Expr, space: Space) -> bool:
        """Whether it seems to be negative on the diagonal."""
        diagonal = np.concatenate([[], *map(np.diag, self.matrices(e, space))])
        return bool((diagonal < -TOLERANCE).any() and not (diagonal > TOLERANCE).any())

    def agree(self, a: Expr, b: Expr, space: Space) -> bool:
        """Whether the two seem to be the same function."""
        pairs = zip(self.matrices(a, space), self.matrices(b, space), strict=True)
        differ = (np.abs(A - B) > TOLERANCE * (1 + np.abs(A)) for A, B in pairs)
        return all(np.mean(places) < SPOILT_SHARE for places in differ)


def _numbers(space: Space) -> list[float]:
    """Points of a line onto which the domain was mapped: near its low end, or else near 0."""
    low = float(space.range.low)
    high = float(space.range.high)
    start = low if np.isfinite(low) else min(-STRETCH / 2, high - STRETCH)
    if space.whole:
        following = np.floor(start) + np.arange(1, POINTS)
        return list(np.unique(np.minimum(following, np.floor(high))))
    with_ends = np.linspace(start, min(high, start + STRETCH), POINTS + 2)
    return list(with_ends[1:-1])


def _is_plausible(K: Floats, kind: Kind) -> bool:
    """Whether the matrix is of this kind, up to rounding. One with a gap tells nothing."""
    kept = np.abs(np.diag(K)) < LARGEST
    K = K[np.ix_(kept, kept)]
    if not K.size or np.isnan(K).any():
        return True
    if not np.allclose(K, K.T, atol=TOLERANCE):
        return False
    noise = TOLERANCE * DIAGONAL_FLOOR * (1 + np.abs(K).max())
    if kind is Kind.CND:  # by Lemma 14.1, with the first point as the origin
        K = K[:, :1] + K[:1] - K - K[0, 0]
    # With a diagonal of ones, a large value at one point cannot hide a fault at the others.
    lengths = np.sqrt(np.abs(np.diag(K)) + noise)
    correlations = (K + noise * np.eye(len(K))) / np.outer(lengths, lengths)
    return bool(np.linalg.eigvalsh(correlations).min() > -TOLERANCE)
