"""Kernel Pegasos: the SVM without a bias, by stochastic subgradient descent (Chapter 7)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.utils import check_random_state

from ..config import most_points
from ..kernels.inputs import Array, Data, Indices, KernelOverflow, Points, positive, whole
from .base import Seed
from .classifier import KernelClassifier
from .diagnostics import SCALE, check_kernel, heaviest

BATCH_POINTS = 2048  # a batch of steps visits at most this many points, which bounds the memory
BATCH_STEPS = 2**18  # the steps in a batch, if the points are no more than that
LOST = 2.0  # a mean hinge loss that no solution has: f = 0 achieves 1
CURE = f"{SCALE}, or raise lam or steps."


def descend(K: Array, y: Array, lam: float, draws: Indices, done: int, sums: Array) -> Indices:
    """Pegasos itself: count how often each drawn point violates the margin.

    `sums` holds Σⱼ αⱼyⱼ k(xⱼ, xᵢ) for each point, after the `done` steps of earlier batches.
    """
    alpha = np.zeros(len(y), dtype=np.intp)
    for t, i in enumerate(draws.tolist(), start=done):
        f = sums[i] / (lam * t) if t else 0.0  # equation (7.7), after t steps
        if y[i] * f < 1:
            alpha[i] += 1
            sums += y[i] * K[i]
    return alpha


@dataclass(eq=False, repr=False)
class Pegasos(KernelClassifier):
    """f(x) = Σ αⱼyⱼ k(xⱼ, x) / λT, approaching the minimum of ½λ‖w‖² + mean hinge loss.

    Each of T = `steps` steps draws a point, and adds 1 to its α if it violates the margin
    (Shalev-Shwartz, Singer, Srebro and Cotter, 2011). On ℓ points, `lam` = 1/(Cℓ) corresponds to
    the SVM's C. The error falls roughly as k(x, x)/λT, so a smaller λ needs more steps.

    After `fit`, `alpha_` holds the counts: one row for two classes, or a row for each class against
    the rest. `support_` lists the points with a count, and `dual_coef_` their weights αⱼyⱼ/λT.
    """

    lam: float = 0.01
    steps: int = 10_000
    random_state: Seed = None

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from the points X and their labels y."""
        with self._fitting(), np.errstate(over="ignore", invalid="ignore"):  # see _check_loss
            X, classes, _ = self._read_labelled(X, y, None)
            lam = positive(self.lam, "lam")
            steps = whole(self.steps, "steps")

            # A row of labels ±1 for each machine. Of two classes, only the second needs one.
            positives = np.array([1]) if len(self.classes_) == 2 else np.arange(len(self.classes_))
            Y = np.where(classes == positives[:, None], 1.0, -1.0)
            alpha = self._count_violations(X, Y, lam, steps)

            self.alpha_ = alpha
            self.support_ = np.flatnonzero(alpha.any(axis=0))
            self.support_vectors_ = X[self.support_]
            self.dual_coef_ = (alpha * Y)[:, self.support_] / (lam * steps)

            sample = heaviest(alpha.sum(axis=0))[: most_points()]
            check_kernel(self.kernel_.gram(X[sample]), np.arange(len(sample)))
            self._check_loss(X, Y)
        return self

    def _count_violations(self, X: Points, Y: Array, lam: float, steps: int) -> Indices:
        """Run `descend` in batches, each of which needs the Gram matrix of its own draws only."""
        random = check_random_state(self.random_state)
        alpha = np.zeros(Y.shape, dtype=np.intp)
        capacity = min(BATCH_POINTS, most_points())
        batch = BATCH_STEPS if len(X) <= capacity else capacity
        for done in range(0, steps, batch):
            draws = random.randint(len(X), size=min(batch, steps - done))
            seen, order = np.unique(draws, return_inverse=True)
            support = np.flatnonzero(alpha.any(axis=0))
            sums = self._kernel_sum(X[seen], X[support], (alpha * Y)[:, support].T)
            K = self.kernel_.gram(X[seen])
            for row, y in enumerate(Y):
                alpha[row, seen] += descend(K, y[seen], lam, order, done, sums[:, row].copy())
        return alpha

    def _check_loss(self, X: Points, Y: Array) -> None:
        """Refuse a machine that is still much worse than f = 0 when the steps run out."""
        sample = np.random.default_rng(0).permutation(len(X))[:BATCH_POINTS]
        try:
            f = self._kernel_sum(X[sample], self.support_vectors_, self.dual_coef_.T)
        except KernelOverflow:
            raise KernelOverflow(f"Pegasos overflows with lam={self.lam:g}. {CURE}") from None
        hinge = np.maximum(0, 1 - Y[:, sample] * f.T)
        loss = hinge.mean(axis=1).max()  # of the worst machine
        if loss > LOST:
            raise ValueError(
                f"Pegasos stopped after {self.steps:,} steps, far from the optimum: its mean hinge "
                f"loss is {loss:.3g}, where f = 0 has 1. {CURE}"
            )
