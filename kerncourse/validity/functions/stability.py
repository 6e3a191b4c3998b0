"""The last test of a counterexample: its values must not depend on the computer's arithmetic."""

import numpy as np

from ..domains import Point
from ..search.defects import Witness
from .arithmetic import OVERFLOW, ROUNDING
from .candidate import Candidate, floats
from .sample import Sample, as_table

FEWEST_COMPARED = 8  # points. In fewer values the errors can agree by chance
SHARE_OF_DEPTH = 1 / 4  # a larger change of the values could have made the defect
ROUNDING_OF_FLOATS = 1e-9  # floats in the place of integers may differ by this; a wrap is far more
ALIKE = 0.5  # the cosine of two points that count as alike
MUCH_CLOSER = 3  # a pair that is so many times closer than those cannot truly have the value 0


def instability(candidate: Candidate, witness: Witness, sample: Sample) -> str:
    """Why not to believe a witness that was found in this sample, or "" if there is no reason."""
    if sample.wraps:
        return OVERFLOW
    n = len(witness.points)
    others = [x for x in sample.points if not any(x is y for y in witness.points)]
    points = [*witness.points, *others][: max(n, FEWEST_COMPARED)]
    K = floats(candidate.matrix(points))
    if not (sample.movable or sample.exact) and _has_cancelled_to_zero(points, K):
        return ROUNDING

    s = sample.lengths(K)
    scale = np.outer(s, s)
    W = _weights_of_entries(witness)
    depth = abs(np.vdot(W, K[:n, :n])) / np.vdot(abs(W), scale[:n, :n])
    for other, why in candidate.second_opinions(points):
        allowed = depth * SHARE_OF_DEPTH
        if why == OVERFLOW or sample.exact:  # then floats may have taken the place of integers
            allowed = max(allowed, ROUNDING_OF_FLOATS)
        if (np.abs(other - K) / scale > allowed).any():
            return why
    return ""


def _weights_of_entries(witness: Witness) -> np.ndarray:
    """The W for which Σ Wᵢⱼ Kᵢⱼ is aᵀKa, or the asymmetry K₁₂ − K₂₁."""
    if witness.weights is None:
        return np.array([[0.0, 1.0], [-1.0, 0.0]])
    a = np.array(witness.weights, dtype=object)
    return floats(np.outer(a, a))


def _has_cancelled_to_zero(points: list[Point], K: np.ndarray) -> bool:
    """Whether a close pair gives 0 while distant ones are alike: 1 − cos r is 0 for tiny r."""
    X = as_table(points)
    if X is None:
        return False
    distances = np.abs(X[:, None] - X).reshape(*K.shape, -1).max(axis=2)
    cosines = K / np.sqrt(np.outer(K.diagonal(), K.diagonal()))
    farthest_alike = distances[cosines > ALIKE].max(initial=0)
    return bool((distances[cosines == 0] < farthest_alike / MUCH_CLOSER).any())
