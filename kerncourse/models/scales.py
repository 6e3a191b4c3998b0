"""Typical values of a kernel's hyperparameters, read off the data so that they share its units.

Each kernel names them in `natural_scales`, which docs/package.md explains.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..config import blocks
from ..kernels.base import Kernel, passes_points_on
from ..kernels.inputs import Array, Points
from .base import spreads
from .cholesky import mean_variance

SQUARABLE = 1e200  # a variance above this, or below its inverse, would overflow during a search
SWITCHED_OFF = 1e10  # a length scale of this many times an input's size makes the kernel ignore it
TREND_TERMS = 4  # of the cubic that is removed before a period is sought
FEWEST_FOR_PERIOD = 8  # distinct inputs; with fewer, the cubic leaves too little
CYCLE_STEP = 0.2  # cycles over the whole span; five steps resolve a peak of the periodogram
MISMATCH = 10  # a term whose variance misses that of y by a larger factor needs an amplitude


@dataclass
class Scales:
    """Four vectors, each with an entry for every one of a kernel's `log_parameters`."""

    logs: Array  # typical values, at which the kernel's variance is 1 if it has an amplitude
    amplitudes: Array  # adding t times this to the logs multiplies the kernel by eᵗ
    lengths: Array  # adding t times this multiplies every length scale by eᵗ
    idle: Array  # 1 for the length scale of a constant column, on which the data have no say


def scales(k: Kernel, X: Points, y: Array) -> Scales:
    """The scales of an expression, built from its leaves upwards."""
    X = k.read(X)
    if not k._size:
        return _joined([])
    own = _joined([_of_argument(k, name, X, y) for name in k._free()])
    children = list(k.children.values())
    seen = k._seen(X, y)
    parts = [scales(child, *data) for child, data in zip(children, seen, strict=True)]
    if k.additive:
        _stagger_lengths(children, parts)
        return _joined([own, *parts])

    has_amplitude = bool(own.amplitudes.any())
    for child, part, (points, _) in zip(children, parts, seen, strict=True):
        if own.amplitudes.any():
            # In a * (b * k₁ + k₂), a sets the size and b only keeps up with k₂.
            part.logs += part.amplitudes * log_variance(child, part.logs, points)
        if has_amplitude or not k.homogeneity:
            part.amplitudes[:] = 0  # one amplitude sets the size of a product, and none that of exp
        elif part.amplitudes.any():
            part.amplitudes /= k.homogeneity
            has_amplitude = True
    whole = _joined([own, *parts])
    if has_amplitude:
        whole.logs -= whole.amplitudes * log_variance(k, whole.logs, X)
    return whole


def _joined(parts: list[Scales]) -> Scales:
    return Scales(
        logs=np.array([value for part in parts for value in part.logs]),
        amplitudes=np.array([value for part in parts for value in part.amplitudes]),
        lengths=np.array([value for part in parts for value in part.lengths]),
        idle=np.array([value for part in parts for value in part.idle]),
    )


def _stagger_lengths(children: list[Kernel], parts: list[Scales]) -> None:
    """Terms of a sum that start alike would stay alike, so each starts e times shorter."""
    earlier_terms = 0
    earlier_lengths = False
    for child, part in zip(children, parts, strict=True):
        if earlier_lengths:
            part.logs -= part.lengths * earlier_terms
        earlier_terms += len(terms(child))
        earlier_lengths |= bool(part.lengths.any())


def _of_argument(k: Kernel, name: str, X: Points, y: Array) -> Scales:
    """The scales of one argument of k itself, which is a number or a list of them."""
    given = getattr(k, name)
    scale = k.natural_scales.get(name)
    ones = np.ones(np.size(given))
    idle = np.zeros(np.size(given))
    if scale == "length" and np.ndim(given):
        idle[spreads(X) == 0] = 1
    return Scales(
        logs=ones * np.log(_typical_value(k, name, X, y)),
        amplitudes=ones * (scale == "amplitude"),
        lengths=(ones - idle) * (scale == "length"),
        idle=idle,
    )


def _typical_value(k: Kernel, name: str, X: Points, y: Array) -> float | Array:
    """What the data suggest for an argument. Where they suggest nothing, the given value."""
    given = getattr(k, name)
    match scale := k.natural_scales.get(name):
        case None:
            return given
        case "amplitude":
            return 1.0 if k.children else given
        case "length" if np.ndim(given):
            return lengths(X)
        case "length":
            return np.hypot.reduce(spreads(X)) or given
        case "period":
            return strongest_period(X, y) or given
        case "squared norm":
            return mean_variance(k, np.einsum("ij,ij->i", X, X))
        case str():
            raise ValueError(
                f"The natural scale of {name} in {k!r} must be a number, a function of X and y, "
                f"'amplitude', 'length', 'period' or 'squared norm', not {scale!r}."
            )
        case _:
            return scale(X, y) if callable(scale) else scale


# What the data say.


class Variances(NamedTuple):
    """How much the targets vary. Neither is ever 0, so that both can serve as units."""

    about_zero: float  # what the kernel has to explain
    about_mean: float  # what the noise is measured against


def variances(y: Array) -> Variances:
    with np.errstate(over="ignore"):
        about_zero = float(np.mean(y**2)) if y.any() else 1.0
    if not 1 / SQUARABLE < about_zero < SQUARABLE:
        raise ValueError(f"y is of size {np.abs(y).max():.0e}, too extreme to square: rescale it.")
    return Variances(about_zero, about_mean=float(spreads(y) ** 2) or about_zero)


def lengths(X: Array) -> Array:
    """A length scale for each column. A constant one tells us nothing and is switched off.

    Each of d varying columns gets √d times its spread, so a typical scaled distance is the same
    for every d.
    """
    spread = spreads(X)
    off = SWITCHED_OFF * np.where(X[0] == 0, 1, np.abs(X[0]))
    return np.where(spread > 0, spread * np.sqrt(np.count_nonzero(spread)), off)


def strongest_period(X: Array, y: Array) -> float:
    """The peak of the periodogram along the widest input, after removing a cubic trend."""
    x = X[:, np.ptp(X, axis=0).argmax()]
    span = float(np.ptp(x))
    distinct = len(np.unique(x))
    if distinct < FEWEST_FOR_PERIOD:
        return span
    t = (x - x.min()) / span
    trend = np.vander(t, TREND_TERMS)
    residuals = y - trend @ np.linalg.lstsq(trend, y, rcond=None)[0]
    cycles = np.arange(1, distinct / 2, CYCLE_STEP)  # a cycle needs two points (Nyquist)
    waves = (np.exp(2j * np.pi * np.outer(cycles[b], t)) for b in blocks(len(cycles), len(t)))
    amplitudes = np.abs(np.concatenate([wave @ residuals for wave in waves]))
    return span / cycles[amplitudes.argmax()]


# The size of a kernel.


def log_variance(k: Kernel, logs: Array, X: Points) -> float:
    """The logarithm of the mean of k(x, x) at these `log_parameters`, or 0 if that mean is 0."""
    return float(np.log(mean_variance(k, k.with_log_parameters(logs).diag(X))))


def terms(k: Kernel) -> list[Kernel]:
    """The terms of a sum, however it is bracketed."""
    if not _is_sum(k):
        return [k]
    return [term for part in k.children.values() for term in terms(part)]


def with_amplitudes(k: Kernel, X: Points, variance: float) -> Kernel:
    """Put a factor before each term that has none and misses this variance more than tenfold."""
    if _is_sum(k):
        parts: dict = {name: with_amplitudes(t, X, variance) for name, t in k.children.items()}
        return replace(k, **parts)
    if _has_amplitude(k):
        return k
    excess = log_variance(k, k.log_parameters, X) - np.log(variance)
    return k if abs(excess) <= np.log(MISMATCH) else 1.0 * k


def _has_amplitude(k: Kernel) -> bool:
    """Whether the expression has a factor, free or held, that scales all of it."""
    if "amplitude" in k.natural_scales.values():
        return True
    parts = [_has_amplitude(part) for part in k.children.values()]
    return all(parts) if k.additive else bool(k.homogeneity) and any(parts)


def _is_sum(k: Kernel) -> bool:
    """Whether it adds up kernels that see its own points."""
    return k.additive and passes_points_on(k)
