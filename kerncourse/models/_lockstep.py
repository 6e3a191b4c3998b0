"""Solving the duals of many small classifiers together, so that Python's overhead is paid once.

Each array has a row for each machine. A row of y holds the labels ±1, and is padded with 0.
"""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..kernels.inputs import Array, Indices
from . import smo
from ._working_set import submatrix

Mask = NDArray[np.bool_]

FEW = 8  # so few machines are quicker one by one
STEPS_TOGETHER = 10  # for each coefficient; a machine that needs more goes on with direct solves
STILL_GOING = 2 / 3  # below this share of its machines, a batch drops those that have finished


@dataclass
class Solutions:
    """The fields of `smo.Solution` but β, with an entry for each machine."""

    b: Array
    gap: Array
    violation: Array
    steps: Array

    @classmethod
    def blank(cls, machines: int) -> Self:
        return cls(*(np.zeros(machines) for _ in fields(cls)))

    def put(self, machines: Indices | int, found: "Solutions | smo.Solution") -> None:
        for name, values in vars(self).items():
            values[machines] = getattr(found, name)

    def worst(self, beta: Array) -> smo.Solution:
        """The largest of each field, so that one check serves all machines."""
        b = np.abs(self.b).max()
        return smo.Solution(beta, b, self.gap.max(), self.violation.max(), int(self.steps.max()))


def solve(K: Array, rows: Indices, y: Array, C: Array, tol: float) -> tuple[Array, Solutions]:
    """The classifier's dual on each row of points. Returns β, and the rest of the solutions."""
    A = np.minimum(0, C * y)
    B = np.maximum(0, C * y)
    beta = np.zeros(y.shape)
    g = y.copy()
    steps = np.zeros(len(y))
    live = np.arange(len(y))
    most_steps = STEPS_TOGETHER * y.shape[1]
    while len(live) > FEW and steps.max() < most_steps:
        allowed = most_steps - int(steps.max())
        g[live], beta[live], taken, going = _climb(
            K, rows[live], g[live], beta[live], A[live], B[live], tol, allowed
        )
        steps[live] += taken
        live = live[going]
    solutions = Solutions(*smo.certificate(g, beta, A, B), steps)
    for m in live.tolist():  # those that have not finished go on alone
        own = y[m] != 0
        part = K if own.sum() == len(K) else submatrix(K, rows[m, own])
        found = smo.maximise(part, y[m, own], A[m, own], B[m, own], beta[m, own], tol)
        beta[m, own] = found.beta
        solutions.put(m, found._replace(steps=found.steps + steps[m]))
    return beta, solutions


def _climb(
    K: Array, rows: Indices, g: Array, beta: Array, A: Array, B: Array, tol: float, limit: int
) -> tuple[Array, Array, Array, Mask]:
    """`smo.climb` with a machine in each row. Returns g, β, the steps, and who has not finished."""
    first = np.arange(0, g.size, g.shape[1])  # of each row, as an index into the flattened arrays
    diagonal = K.diagonal()[rows]
    steps = np.zeros(len(g))
    # Added to g, these give the two copies of `smo.movable`.
    cannot_rise, cannot_fall = smo.movable(np.zeros(g.shape), beta, A, B)

    def kernel_rows(chosen: Indices) -> Array:
        return K.take(rows.take(chosen)[:, None] * len(K) + rows)

    def move(chosen: Indices, new: Array) -> None:
        beta.put(chosen, new)
        cannot_rise.put(chosen, np.where(new < B.take(chosen), 0, -np.inf))
        cannot_fall.put(chosen, np.where(new > A.take(chosen), 0, np.inf))

    for _ in range(limit):
        up = g + cannot_rise
        i = first + up.argmax(axis=1)
        slope = up.take(i)[:, None] - (g + cannot_fall)
        going = slope.take(first + slope.argmax(axis=1)) >= tol
        if going.mean() < STILL_GOING:
            break
        K_i = kernel_rows(i)
        q = np.maximum(diagonal.take(i)[:, None] + diagonal - 2 * K_i, smo.FLAT)
        j = first + (slope / np.sqrt(q)).argmax(axis=1)
        room_i = B.take(i) - beta.take(i)
        room_j = beta.take(j) - A.take(j)
        h = np.min([slope.take(j) / q.take(j), room_i, room_j], axis=0)  # equation (7.3)
        h = np.where(going, h, 0)
        g -= h[:, None] * (K_i - kernel_rows(j))
        move(i, np.where(h == room_i, B.take(i), beta.take(i) + h))
        move(j, np.where(h == room_j, A.take(j), beta.take(j) - h))
        steps += going
    return g, beta, steps, going
