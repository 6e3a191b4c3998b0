"""The log marginal likelihood of a Gaussian process, and its gradient (Chapter 9)."""

from typing import Literal, overload

import numpy as np
from scipy.linalg import blas, lapack

from ..kernels.algebra import Scaled
from ..kernels.base import Kernel, require_kernel
from ..kernels.inputs import Array, Data, Points, non_negative
from .cholesky import Factor, check_solution, factorise, read_targets


@overload
def log_marginal_likelihood(
    kernel: Kernel, noise: float, X: Data, y: Data, gradient: Literal[False] = False
) -> float: ...
@overload
def log_marginal_likelihood(
    kernel: Kernel, noise: float, X: Data, y: Data, gradient: Literal[True]
) -> tuple[float, Array]: ...
def log_marginal_likelihood(
    kernel: Kernel, noise: float, X: Data, y: Data, gradient: bool = False
) -> float | tuple[float, Array]:
    """log 𝒩(y | 0, C) = −½ yᵀC⁻¹y − ½ log|C| − (n/2) log 2π, with C = K + noise · I.

    `noise` is a variance, and y is not centred. With `gradient=True` the result is a pair: the
    value, and its gradient in `kernel.log_parameters` followed by log noise.
    """
    noise = non_negative(noise, "noise")
    X = require_kernel(kernel, "kernel").read(X)
    y = read_targets(y, len(X))
    factor = factorise(kernel, X, noise)
    alpha = factor.solve(y)
    check_solution(factor, alpha, y, noise, "noise")
    value = log_density(factor, alpha, y)
    if gradient:
        return value, log_density_gradient(factor, alpha, y, kernel, noise, X)
    return value


def log_density(factor: Factor, alpha: Array, y: Array) -> float:
    """The value, from α = C⁻¹y and ½ log|C| = Σᵢ log Lᵢᵢ."""
    with np.errstate(over="ignore", invalid="ignore"):
        misfit = y @ alpha
    if not np.isfinite(misfit):
        raise OverflowError("yᵀC⁻¹y overflows: scale y, or raise the noise.")
    half_log_determinant = np.log(factor.L.diagonal()).sum()
    return float(-misfit / 2 - half_log_determinant - len(y) / 2 * np.log(2 * np.pi))


def log_density_gradient(
    factor: Factor,
    alpha: Array,
    y: Array,
    kernel: Kernel,
    noise: float,
    X: Points,
    known: Array | float = 0.0,
) -> Array:
    """½ Σᵢⱼ (ααᵀ − C⁻¹)ᵢⱼ ∂Cᵢⱼ/∂θ for each θ. This overwrites the factor.

    θ runs through the kernel's `log_parameters` and then log noise. C also holds `known` noise.
    """
    # LAPACK fills one triangle of C⁻¹. Every ∂C/∂θ is symmetric, so the sum over that triangle,
    # with the diagonal halved, is half the sum over the whole matrix.
    W = lapack.dpotri(factor.L, lower=True, overwrite_c=True)[0]
    W = blas.dsyr(-1.0, alpha, a=W, lower=True, overwrite_a=True).T  # C⁻¹ − ααᵀ, in place
    np.fill_diagonal(W, W.diagonal() / 2)
    noise_slope = noise * -np.trace(W)  # since ∂C/∂log noise = noise · I
    if isinstance(kernel, Scaled) and kernel._free():
        # Scaling all of C has the slope ½ (yᵀα − n), which spares us a Gram matrix. The amplitude
        # scales all but what was added to the diagonal.
        added = noise + known + factor.jitter
        amplitude_slope = (y @ alpha - len(y)) / 2 + np.sum(added * W.diagonal())
        return np.r_[amplitude_slope, -kernel.amplitude * kernel.k.gradient(X, W), noise_slope]
    return np.r_[-kernel.gradient(X, W), noise_slope]
