"""The support vector machine (Chapter 6).

smo.py solves its dual, and one_vs_one.py sets up a machine for each pair of classes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..config import blocks
from ..kernels.inputs import Array, Data, positive
from . import one_vs_one
from .classifier import KernelClassifier

FIRST_VIOLATION = 2  # at α = 0 the gradient is y, which runs from −1 to 1


@dataclass(eq=False, repr=False)
class SVM(KernelClassifier):
    """f(x) = Σ αᵢyᵢ k(xᵢ, x) + b, minimising ½‖w‖² + C Σ max(0, 1 − yᵢf(xᵢ)).

    `kernel=None` is a Gaussian sized from the data. SMO stops when the optimality conditions hold
    to within `tol`. `class_weight` multiplies C by class: a mapping from labels to factors, or
    "balanced" for equal totals. With more than two classes, a machine for each pair votes.

    After `fit`, `support_`, `dual_coef_` (the αᵢyᵢ), `intercept_` and the rest are as in `SVC`.
    `duality_gap_` bounds how far the objective lies above its minimum, summed over the machines.
    """

    C: float = 1.0
    tol: float = 1e-3
    class_weight: Mapping[Any, float] | str | None = None

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn from the points X and their labels y. A point's weight multiplies its C."""
        with self._fitting(), np.errstate(over="ignore", invalid="ignore"):
            points, classes, weights = self._read_labelled(X, y, sample_weight)
            if positive(self.tol, "tol") >= FIRST_VIOLATION:
                raise ValueError(f"tol must be below 2, or α = 0 already meets it, not {self.tol}.")

            # The points that have some weight, sorted by class.
            rows = np.flatnonzero(weights)
            rows = rows[np.argsort(classes[rows], kind="stable")]
            classes = classes[rows]
            weights = weights[rows]
            factors = self._class_factors(np.bincount(classes, weights))
            C = positive(self.C, "C") * factors[classes] * weights

            beta, solutions = one_vs_one.train(self.kernel_, points[rows], classes, C, self.tol)
            used = beta.any(axis=0)
            self.support_ = rows[used]
            self.support_vectors_ = points[self.support_]
            self.n_support_ = np.bincount(classes[used], minlength=len(factors))
            self.dual_coef_ = beta[:, used]
            self.intercept_ = solutions.b
            self.n_iter_ = solutions.steps.astype(int)
            self.duality_gap_ = float(solutions.gap.sum())
        return self

    def decision_function(self, X: Data) -> Array:
        """f(x), positive for `classes_[1]`. With more classes, each one's votes and a tie-break."""
        points = self._read_new(X)
        centres = self.support_vectors_
        count = len(self.classes_)
        if count == 2:
            return self._kernel_sum(points, centres, self.dual_coef_[0]) + self.intercept_
        scores = np.empty((len(points), count))
        # A point needs its kernel values, and two copies of a sum for each pair of classes.
        for rows in blocks(len(points), len(centres) + 2 * count**2):
            K = self.kernel_.gram(points[rows], centres)
            scores[rows] = one_vs_one.vote(K, self.dual_coef_, self.intercept_, self.n_support_)
        return self.kernel_._finite(scores)

    def _class_factors(self, totals: np.ndarray) -> Array:
        """What multiplies C in each class, given the total weight of each."""
        given = self.class_weight
        labels = self.classes_.tolist()
        if given is None:
            return np.ones(len(totals))
        if isinstance(given, str) and given == "balanced":
            return totals.mean() / totals
        if not isinstance(given, Mapping):
            raise ValueError(
                f"class_weight must be None, 'balanced' or a dict of factors, not {given!r}."
            )
        # A fold may lack a class. But a spare key beside a class without one is a misspelling.
        spare_keys = set(given) - set(labels)
        classes_without_key = set(labels) - set(given)
        if spare_keys and classes_without_key:
            raise ValueError(f"class_weight has the keys {list(given)}: use the labels {labels}.")
        return np.array([positive(given.get(c, 1), f"class_weight[{c!r}]") for c in labels])
