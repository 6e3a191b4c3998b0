"""Solving for the free coefficients of smo.py's problem at once, where steps in pairs are slow."""

import numpy as np
from scipy.linalg import lapack

from ..kernels.inputs import Array, Indices
from ._working_set import K_times, submatrix

DAMPING = 1e-12  # this share of the diagonal lets a singular matrix be factorised
SOON = 1.2  # a wall within this multiple of the full step is likely to be met as well


def settle(K: Array, g: Array, beta: Array, A: Array, B: Array, S: Indices) -> bool:
    """Move the coefficients S at once, changing β and g in place. Returns whether D has risen."""
    if len(S) < 2:
        return False  # one alone cannot move, since Σβ is kept
    Q = submatrix(K, S)
    np.fill_diagonal(Q, Q.diagonal() + DAMPING * Q.diagonal().max())
    L, failed = lapack.dpotrf(Q.T, lower=True, overwrite_a=True, clean=False)
    if failed:
        return False
    level = g[S].mean()  # adding a constant to g changes nothing, since Σβ is kept
    new = _active_set_walk(L, g[S] - level, beta[S], A[S], B[S])
    change = new - beta[S]
    g_after = g - K_times(K, S, change, len(g))
    gained = bool(change @ (g[S] + g_after[S] - 2 * level) > 0)  # D is quadratic, so this is exact
    if gained:
        beta[S] = new
        g[:] = g_after
    return gained


def _active_set_walk(L: Array, g: Array, beta: Array, A: Array, B: Array) -> Array:
    """Walk towards the top of D, and pin each coefficient that meets a wall. Returns the new β.

    With H the inverse of the Gram matrix LLᵀ, the top lies in the direction d = Hg. A constraint
    eᵀd = 0 takes the term uuᵀ / eᵀu out of H, where u = He, so one factorisation serves the whole
    walk. The first constraint keeps Σβ. In each later one, e is a unit vector.
    """
    n = len(beta)

    def times_H(vectors: Array) -> Array:
        return lapack.dpotrs(L, vectors.T, lower=True)[0].T

    d, u = times_H(np.array([g, np.ones(n)]))
    e_u = u.sum()  # eᵀu, with e all ones
    e_d = d.sum()
    removed = np.empty((n, n))  # a row u / √eᵀu for each constraint
    loose = np.ones(n, dtype=bool)
    columns_of_H: dict[int, Array] = {}  # solved for in batches, as they are needed
    for pins in range(n - 1):
        if not e_u > 0:
            break  # H is positive definite, so rounding has used up its digits
        removed[pins] = u / np.sqrt(e_u)
        d = d - u * (e_d / e_u)
        d = loose * (d - d[loose].mean())  # rounding must not break a constraint

        # Take the full step d, or the share of it that leads to the nearest wall.
        wall = np.where(d > 0, B, A)
        room = np.divide(wall - beta, d, out=np.full(n, np.inf), where=d != 0)
        k = int(room.argmin())
        beta = beta + min(room[k], 1) * d
        if not room[k] < 1:
            break

        # Pin coefficient k, and set up its constraint for the next round.
        beta[k] = wall[k]
        loose[k] = False
        d = (1 - room[k]) * d
        if k not in columns_of_H:
            soon = [i for i in np.flatnonzero(room < SOON).tolist() if i not in columns_of_H]
            unit_vectors = np.equal.outer(soon, np.arange(n)).astype(float)
            columns_of_H |= zip(soon, times_H(unit_vectors), strict=True)
        u = columns_of_H[k] - removed[: pins + 1, k] @ removed[: pins + 1]
        e_u = u[k]
        e_d = d[k]
    return np.clip(beta, A, B)
