"""Support vector regression and the one-class SVM (Chapter 16): two more duals for smo.py."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.base import OutlierMixin, RegressorMixin

from ..kernels.inputs import Array, Data, Indices, Points, non_negative, positive, real
from . import diagnostics, smo
from .base import KernelModel
from .cholesky import read_targets

REPRODUCIBLE = 1e-11  # a kernel's values agree to this share between a fit and a prediction


class SingleMachine(KernelModel):
    """f(x) = Σ βᵢ k(xᵢ, x) + b from one dual, with the fitted attributes of `SVM`."""

    _takes_matrix = True
    tol: float

    def _solve(self, K: Array, p: Array, A: Array, B: Array, start: Array, scale: float) -> Array:
        """Set the bias and the solver's report, and return β. `scale` is how much f should vary."""
        tol = positive(self.tol, "tol") * min(scale, 1)  # or in small units the start would meet it
        with np.errstate(over="ignore", invalid="ignore"):
            found = smo.maximise(K, p, A, B, start, tol)
            beta = found.beta.reshape(-1, len(K)).sum(axis=0)  # of all that a point has
            error = float(diagnostics.rounding_error(K.diagonal(), beta))
        smo.check(found, error, K.diagonal().max(), tol, scale)
        self.intercept_ = np.array([found.b])
        self.duality_gap_ = found.gap
        self.n_iter_ = found.steps
        return beta

    def _keep_support(self, X: Points, beta: Array) -> None:
        self.support_ = np.flatnonzero(beta)
        self.support_vectors_ = X[self.support_]
        self.dual_coef_ = beta[None, self.support_]


@dataclass(eq=False, repr=False)
class SVR(RegressorMixin, SingleMachine):
    """Minimises ½‖w‖² + C Σ max(0, |yᵢ − f(xᵢ)| − ε): errors within the tube ±ε cost nothing."""

    C: float = 1.0
    epsilon: float = 0.1
    tol: float = 1e-3

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn from the points X and their targets y. A point's weight multiplies its C."""
        with self._fitting():
            X, weights = self._read_training(X, sample_weight)
            y = read_targets(y, len(X))
            C = positive(self.C, "C") * weights
            epsilon = non_negative(self.epsilon, "epsilon")
            K = self.kernel_.gram(X)
            scale = max(_robust_range(y[weights > 0]), epsilon) or 1.0
            level = float(np.median(y[weights > 0]))  # b takes it up, which saves the other digits
            y = y - level

            # Each point has two coefficients: αᵢ in [0, C] pulls f up, −αᵢ* in [−C, 0] down.
            zero = np.zeros(len(X))
            p = np.append(y - epsilon, y + epsilon)
            A = np.append(zero, -C)
            B = np.append(C, zero)
            beta = self._solve(K, p, A, B, np.append(zero, zero), scale)

            if diagnostics.check_kernel(K, diagnostics.heaviest(beta)):
                # With a true kernel, the optimum cannot have a larger loss than a constant.
                loss = _tube_loss(y - K @ beta - self.intercept_, epsilon, weights)
                loss_of_constant = _tube_loss(y, epsilon, weights)
                if loss > loss_of_constant + diagnostics.TOLERATED * scale:
                    diagnostics.refuse_indefinite("SVR")
            self.intercept_ += level
            self._keep_support(X, beta)
        return self

    def predict(self, X: Data) -> Array:
        """f(x) for each point."""
        return self._expansion(X)[:, 0] + self.intercept_


@dataclass(eq=False, repr=False)
class OneClassSVM(OutlierMixin, SingleMachine):
    """Minimises ½ βᵀKβ with 0 ≤ βᵢ ≤ 1 and Σ βᵢ = νℓ. Outliers have f(x) < 0; `offset_` is −b.

    At most a share ν of the ℓ training points are outliers, and at least that are support vectors.
    """

    nu: float = 0.5
    tol: float = 1e-3

    def fit(self, X: Data, y: Data | None = None, sample_weight: Data | None = None) -> Self:
        """Learn where the points X lie. A point's weight is the bound on its β; y is ignored."""
        with self._fitting():
            if not 0 < real(self.nu, "nu") <= 1:
                raise ValueError(f"nu must be a share above 0 and at most 1, not {self.nu}.")
            X, B = self._read_training(X, sample_weight)
            K = self.kernel_.gram(X)
            zero = np.zeros(len(X))
            total = self.nu * B.sum()
            start = np.clip(total - (np.cumsum(B) - B), 0, B)  # fill the first boxes
            beta = self._solve(K, zero, zero, B, start, total * _contrast(K))
            diagnostics.check_kernel(K, diagnostics.heaviest(beta))

            # At the optimum, only a point whose β is at its bound can be an outlier (Theorem 16.4).
            # SMO leaves the others up to `tol` on either side, so the boundary goes below them all.
            scores = K @ beta
            boundary = scores[beta < B].min(initial=-self.intercept_[0])
            lengths = np.sqrt(np.abs(K.diagonal()))
            rounding = REPRODUCIBLE * lengths.max() * (lengths @ beta)  # in any score, at most
            self.offset_ = np.array([boundary - rounding])
            self.intercept_ = -self.offset_
            self._keep_support(X, beta)
        return self

    def score_samples(self, X: Data) -> Array:
        """Σ βᵢ k(xᵢ, x), which is below `offset_` for an outlier."""
        return self._expansion(X)[:, 0]

    def decision_function(self, X: Data) -> Array:
        """f(x), which is larger for more usual points."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: Data) -> Indices:
        """−1 for an outlier and 1 for any other point."""
        return np.where(self.decision_function(X) < 0, -1, 1)


def _tube_loss(residuals: Array, epsilon: float, weights: Array) -> float:
    """The mean distance of the residuals from the tube ±ε."""
    return float(np.average(np.maximum(np.abs(residuals) - epsilon, 0), weights=weights))


def _robust_range(y: Array) -> float:
    """The range of y without its outliers: four times that of the densest quarter of its values."""
    values = np.unique(y)
    gaps = np.diff(values, prepend=-np.inf)
    values = values[gaps > diagnostics.SAME * np.abs(values)]  # equal but for rounding is equal
    if len(values) <= 2:
        return float(np.ptp(values))
    quarter = max(2, len(values) // 4)  # two values can be close by chance
    return float(4 * (values[quarter:] - values[:-quarter]).min())


def _contrast(K: Array) -> float:
    """How much a weighted mean of the rows of K can vary.

    Under a narrow kernel that is at most a typical row's mean, and under a wide one the typical
    squared distance between two features.
    """
    sample = diagnostics.scattered(len(K))
    with np.errstate(over="ignore", invalid="ignore"):
        row_means = np.abs(K[sample]).mean(axis=1)
        distances = diagnostics.squared_distances(K[np.ix_(sample, sample)])
    typical = [np.median(sizes[sizes > 0]) for sizes in (row_means, distances) if (sizes > 0).any()]
    return float(min(typical, default=1.0))
