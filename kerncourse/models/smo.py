"""Sequential minimal optimisation (Chapter 7), for the dual of every support vector machine:

    maximise  D(β) = pᵀβ − ½ βᵀKβ   subject to   A ≤ β ≤ B   and   Σ βᵢ staying as it starts.

The classifier has βᵢ = yᵢαᵢ, p = y, the start 0, and the box [0, C] or [−C, 0]. The gradient is
g = p − Kβ. A step raises one βᵢ and lowers one βⱼ by the same h, which pays as long as gᵢ > gⱼ.
"""

from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from ..kernels.inputs import Array
from ._direct_solve import settle
from ._working_set import WORKING_SET, K_times, submatrix, subtract, working_set
from .diagnostics import SCALE, TOLERATED, refuse_rounding, squared_distances, warn

FLAT = 1e-100  # stands in for a curvature of 0 or less, so that the step runs to the box
STEPS = 200_000  # SMO gives up after so many steps, which take a few seconds,
STEPS_EACH = 300  # plus so many for each coefficient
PATIENCE = 100  # steps that SMO gets at least, before a direct solve is tried
POLISH = 1e-3  # a `tol` above this asks for a rough solution, so no direct solve ends the fit
USABLE = 0.1  # a violation up to this share of the margin leaves nearly the optimal machine


class Solution(NamedTuple):
    """The machine f(x) = Σ βᵢ k(xᵢ, x) + b, and how close to the optimum it is."""

    beta: Array
    b: float
    gap: float  # primal minus dual objective
    violation: float  # the largest gᵢ − gⱼ along which a step is still possible
    steps: int


def movable(g: Array, beta: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """Two copies of g: with −∞ where β cannot rise, and with +∞ where β cannot fall."""
    return np.where(beta < B, g, -np.inf), np.where(beta > A, g, np.inf)


def climb(
    K: Array, g: Array, start: Array, lower: Array, upper: Array, tol: float, limit: int
) -> tuple[list[float], int]:
    """SMO itself: step until no pair violates by `tol`. Returns the new β and the steps taken."""
    q = np.maximum(squared_distances(K), FLAT)  # the curvature of D along the step (i, j)
    distance = np.sqrt(q)
    up, down = movable(g, start, lower, upper)
    beta = start.tolist()  # lists index faster than arrays
    A = lower.tolist()
    B = upper.tolist()
    for steps in range(limit):
        # The steepest i, then the j with the largest gain (gᵢ − gⱼ)² / 2qᵢⱼ.
        i = up.argmax()
        slope = up[i] - down
        j = (slope / distance[i]).argmax()
        if not (slope.item(j) >= tol or slope.max() >= tol):  # the first test mostly saves a pass
            return beta, steps

        room_i = B[i] - beta[i]
        room_j = beta[j] - A[j]
        h = min(slope.item(j) / q.item(i, j), room_i, room_j)  # equation (7.3)
        beta[i] += h
        beta[j] -= h
        subtract(h, K[i] - K[j], up, down)  # g −= h (Kᵢ − Kⱼ), in both copies of g

        # Each can now move back. One that has met its wall stands exactly on it, and cannot go on.
        down[i] = up[i]
        up[j] = down[j]
        if h == room_i:
            beta[i] = B[i]
            up[i] = -np.inf
        if h == room_j:
            beta[j] = A[j]
            down[j] = np.inf
    return beta, limit


def certificate(g: Array, beta: Array, A: Array, B: Array) -> tuple[Array, Array, Array]:
    """The bias b, the duality gap and the violation m − M, of one machine or of one in each row."""
    up, down = movable(g, beta, A, B)
    m = up.max(axis=-1)
    M = down.min(axis=-1)

    # A free βᵢ puts its point on the margin, so b = gᵢ. With none, every b from m to M is optimal.
    free = (beta > A) & (beta < B)
    count = free.sum(axis=-1)
    mean_of_free = (g * free).sum(axis=-1) / np.maximum(count, 1)
    lowest = np.where(m > -np.inf, m, M)  # if no β can rise, or none can fall, one end must do
    highest = np.where(np.isfinite(M), M, m)
    b = np.where(count, mean_of_free, (lowest + highest) / 2)

    # The gap is what D would gain if it were linear, and each βᵢ ran to its better wall.
    slope = g - b[..., None]
    gap = np.maximum(slope * (B - beta), slope * (A - beta)).sum(axis=-1)
    return b, gap, np.maximum(m - M, 0)


def maximise(K: Array, p: Array, A: Array, B: Array, start: Array, tol: float) -> Solution:
    """Solve the problem above. If β is longer than K, it runs through the points several times.

    Most steps concern few points, so they are taken within a working set, and the gradient of the
    others catches up afterwards. Where SMO is slow, a direct solve settles the free coefficients.
    """
    K = np.ascontiguousarray(K, dtype=float)
    beta = np.array(start, dtype=float)
    g = p - K_times(K, np.arange(len(beta)), beta, len(beta))
    last_moved = np.empty(0, dtype=np.intp)  # the furthest first
    steps = 0
    limit = STEPS + STEPS_EACH * len(beta)
    next_solve = 2 * len(K) + PATIENCE  # an easy problem is done by then
    polish = tol <= POLISH
    while steps < limit:
        up, down = movable(g, beta, A, B)
        free = np.flatnonzero((beta > A) & (beta < B))
        violation = up.max() - down.min()
        if not tol <= violation < np.inf:  # it has arrived, or overflowed
            if not polish or len(free) > WORKING_SET:
                break
            settle(K, g, beta, A, B, free)  # cheap, and it mostly finds the last digits
            polish = False
        elif steps >= next_solve:
            if settle(K, g, beta, A, B, free):
                next_solve = steps + max(len(free) // 2, PATIENCE)  # a larger solve costs more
            else:
                next_solve = 2 * steps  # so that failed solves take little of the time
        else:
            S, goal = working_set(up, down, last_moved, tol)
            allowed = min(next_solve, limit) - steps
            new, taken = climb(submatrix(K, S), g[S], beta[S], A[S], B[S], goal, allowed)
            change = new - beta[S]
            beta[S] = new
            g -= K_times(K, S, change, len(g))
            steps += taken
            last_moved = S[np.argsort(-np.abs(change), kind="stable")]
    b, gap, violation = certificate(g, beta, A, B)
    return Solution(beta, float(b), float(gap), float(violation), steps)


def check(found: Solution, error: float, largest: float, tol: float, margin: float) -> None:
    """Refuse a solution that is far from the optimum, and warn of one that has just missed `tol`.

    `error` is what rounding adds to f(x), `largest` the largest k(x, x), `margin` the scale of f.
    """
    other_cure = "normalise the kernel, or lower C"
    advice = f"k(x, x) reaches {largest:.3g}. {SCALE}, {other_cure}."
    if not np.isfinite([found.b, found.gap, found.violation, error]).all():
        raise ValueError(f"SMO overflows with C and this kernel: {advice}")
    if error > TOLERATED * margin:
        refuse_rounding(largest, other_cure)
    if found.violation < tol:
        return
    stopped = f"SMO stopped after {found.steps:,} steps, with a duality gap of {found.gap:.3g}"
    if found.violation > USABLE * margin:
        raise ValueError(f"{stopped}, far from the optimum: {advice}")
    warn(f"{stopped}, near the optimum but short of tol={tol:g}: {advice}", ConvergenceWarning)
