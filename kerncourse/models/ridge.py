"""Kernel ridge regression (Chapter 8)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.base import RegressorMixin

from ..kernels.inputs import Array, Data, non_negative
from .base import KernelModel
from .cholesky import check_solution, factorise, read_targets

WEIGHTLESS = 1e-300  # a weight below this share of ρ counts as 0, since ρ/w would overflow


@dataclass(eq=False, repr=False)
class KernelRidge(RegressorMixin, KernelModel):
    """f(x) = Σᵢ αᵢ k(xᵢ, x) + b, where (K + ρI) α + b = y and Σᵢ αᵢ = 0, with ρ = `lam`.

    This f minimises Σᵢ (yᵢ − f(xᵢ))² + ρ αᵀKα. With `fit_intercept=False`, (K + ρI) α = y. After
    `fit`, `dual_coef_` is α, `intercept_` is b, and `jitter_` was added to ρ against rounding.
    """

    lam: float = 1.0
    fit_intercept: bool = True
    _takes_matrix = True

    def fit(self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Solve for α and b. A weight wᵢ multiplies a point's squared error, so its ρ is ρ/wᵢ."""
        with self._fitting():
            lam = non_negative(self.lam, "lam")
            X, w = self._read_training(X, sample_weight)
            y = read_targets(y, len(X))
            kept = w > WEIGHTLESS * lam
            if not kept.any():
                raise ValueError(f"lam={lam:g} overflows when divided by the weights: lower it.")
            y = y[kept]
            factor = factorise(self.kernel_, X[kept], lam / w[kept])
            b = 0.0
            if self.fit_intercept:
                # Σα = 0 makes b a weighted mean of y. Taking out the plain mean first saves digits.
                shares = factor.solve(np.ones(len(y)))
                b = float(y.mean() + shares @ (y - y.mean()) / shares.sum())
            alpha = factor.solve(y - b)
            check_solution(factor, alpha, y - b, lam, "lam")

            self.X_fit_ = X
            self.intercept_ = b
            self.jitter_ = factor.jitter
            self.dual_coef_ = np.zeros(len(X))
            self.dual_coef_[kept] = alpha
        return self

    def predict(self, X: Data) -> Array:
        """f(x) for each point."""
        return self._kernel_sum(self._read_new(X), self.X_fit_, self.dual_coef_) + self.intercept_
