"""Kernel logistic regression (Chapter 16)."""

from dataclasses import dataclass
from typing import NamedTuple, NoReturn, Self

import numpy as np
from scipy.linalg import lapack, solve_triangular
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from ..kernels.inputs import Array, Data, Indices, positive
from . import diagnostics
from .cholesky import mean_variance
from .classifier import KernelClassifier

MOST_UNKNOWNS = 1000  # with more, Newton's steps are found by conjugate gradients
GRADIENT_TOL = 1e-12  # Newton's method doubles its digits in each step, so the last ones are cheap
UNFINISHED = 1e-4  # a fit is refused if one more step would lower its mean loss by this much


@dataclass(eq=False, repr=False)
class KernelLogistic(KernelClassifier):
    """The log odds f(x) = Σ βᵢ k(xᵢ, x) + b, minimising ½‖w‖² + C Σ log(1 + exp(−yᵢf(xᵢ))).

    With more than two classes there is an f for each, and their softmax gives the probabilities.
    After `fit`, `dual_coef_` has a row of β for each f, on the points `support_`, and `intercept_`
    the b. A point is left out only if its φ(x) is a combination of the others, or its weight is 0.
    """

    C: float = 1.0

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Factor K = ΦΦᵀ, and run Newton's method on the rows of Φ, which are exact features."""
        with self._fitting():
            X, classes, weights = self._read_labelled(X, y, sample_weight)
            rows = np.flatnonzero(weights)
            K = self.kernel_.gram(X[rows])
            unit = mean_variance(self.kernel_, K.diagonal())
            K /= unit  # features of about length 1 suit the solver's tolerance
            C = positive(self.C, "C") * unit

            features = _features(K)
            basis = features.basis
            unknowns = len(basis) * len(self.classes_)
            solver = "newton-cholesky" if unknowns <= MOST_UNKNOWNS else "newton-cg"
            linear = LogisticRegression(C=C, solver=solver, tol=GRADIENT_TOL)
            linear.fit(features.centred, classes[rows], weights[rows])

            # w = Φᵀβ, with β on the basis alone.
            beta = np.zeros((len(linear.coef_), len(rows)))
            if len(basis):
                beta[:, basis] = solve_triangular(features.triangle.T, linear.coef_.T).T
            if not _is_accurate(linear, K, features, beta, classes[rows], weights[rows]):
                _refuse(K, largest=unit * K.diagonal().max())
            diagnostics.check_kernel(K, diagnostics.scattered(len(K)))

            basis = np.sort(basis)
            self.support_ = rows[basis]
            self.support_vectors_ = X[self.support_]
            self.dual_coef_ = beta[:, basis] / unit
            self.intercept_ = linear.intercept_ - linear.coef_ @ features.centre
        return self

    def predict_proba(self, X: Data) -> Array:
        """The probability of each class, in a row for each point."""
        f = self.decision_function(X)
        if f.ndim == 1:
            f = np.c_[np.zeros(len(f)), f]  # the log odds compare the second class with the first
        return softmax(f, axis=1)


class Features(NamedTuple):
    """Rows φ(xᵢ) whose inner products are K, stored as `centred` + `centre`."""

    centred: Array
    centre: Array
    basis: Indices  # points whose rows span all the others
    triangle: Array  # those rows, which form a lower triangular matrix


def _features(K: Array) -> Features:
    """Factor K = ΦΦᵀ by pivoted Cholesky, which stops at the rank of K."""
    L, pivots, rank, _ = lapack.dpstrf(K.T, lower=True)
    for column in range(rank):
        L[:column, column] = 0  # LAPACK leaves K above the diagonal
    order = pivots - 1  # it counts from 1
    basis = order[:rank]
    Phi = L[order.argsort(), :rank] if rank else np.zeros((len(K), 1))  # the solver needs a column
    triangle = Phi[basis]
    centre = Phi.mean(axis=0)  # b takes it up; far from 0, Newton's steps lose their digits
    Phi -= centre
    return Features(Phi, centre, basis, triangle)


def _is_accurate(
    linear: LogisticRegression,
    K: Array,
    features: Features,
    beta: Array,
    classes: Indices,
    weights: Array,
) -> bool:
    """Whether the features stand for K, and Newton's method has reached the minimum.

    At the minimum w = Φᵀα, where αᵢ is C times the residual of point i.
    """
    Phi = features.centred
    functions = len(linear.coef_)  # for two classes, only the second has an f
    p = linear.predict_proba(Phi)[:, -functions:]
    observed = (classes[:, None] == linear.classes_)[:, -functions:]
    costs = linear.C * weights[:, None]
    alpha = costs * (observed - p)

    # The part of K that Φ leaves out would add this to f.
    w = Phi.T @ alpha + np.outer(features.centre, alpha.sum(axis=0))
    left_out = np.abs(K @ alpha - Phi @ w - features.centre @ w).max()
    error = diagnostics.rounding_error(K.diagonal(), np.vstack([alpha.T, beta])).max()

    # What Newton's step along one feature would still gain.
    gradient = linear.coef_.T - Phi.T @ alpha
    curvature = 1 + np.einsum("ij,ij,ic->jc", Phi, Phi, costs * p * (1 - p))
    gain = (gradient**2 / curvature).max() / (2 * costs.sum())
    return max(left_out, error) <= diagnostics.TOLERATED and gain <= UNFINISHED


def _refuse(K: Array, largest: float) -> NoReturn:
    """Name the cause of an inaccurate fit: the kernel if it is none, and otherwise rounding."""
    diagnostics.refuse_distances(K)
    sample = diagnostics.scattered(len(K))
    if diagnostics.is_indefinite(K[np.ix_(sample, sample)]):
        diagnostics.refuse_indefinite("KernelLogistic")
    diagnostics.refuse_rounding(largest, "lower C")
