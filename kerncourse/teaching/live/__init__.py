"""Figures that answer while the reader drags or types, with no Python behind them.

Each function here gives the opening state. The browser computes the rest: the mathematics is in
maths/, the axes and controls in parts/, each figure's layout in figures/, and the look in styles/.
`alt` is the caption and text alternative. `task` says what to try, and never shows in print.
"""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import ArrayLike
from sklearn.datasets import make_circles

from ...kernels.inputs import Array, whole
from ..plots import described
from . import stills
from .markup import LiveFigure

__all__ = ["LiveFigure", "gram", "process", "spectrum", "svm"]

MOST = 150  # points or letters; the work for a frame grows with the cube of the points
DECIMALS = 3  # of a coordinate, so that the copied code is readable
LARGEST = 10  # size of a coordinate; the sliders are made for data of about unit scale
# The two ends of each slider.
LIMITS = {
    "q": (1, 8),
    "sigma": (0.1, 10),
    "C": (0.01, 1000),
    "length": (0.1, 10),
    "noise": (0.01, 2),
}
PLANE_ASPECT = 4 / 3  # of the SVM's plot, as in plot.css
PADDING = 1.15  # the view over the extent of the data
XOR_PADDING = 1.8  # more around four points, which leaves room to drag them
LEAST_REACH = 2.0  # of the view of a Gram matrix's points, on each side of zero
LEAST_HEIGHT = 2.5  # of the view of a process, so that the prior's band of ±2 fits
EVIDENCE_POINTS = 80  # length scales on the curve of the evidence; each costs a fit


def gram(X: ArrayLike, alt: str, *, task: str, candidate: str = "gaussian") -> LiveFigure:
    """Points in the plane, with the Gram matrix and eigenvalues of a kernel or an impostor."""
    points = _coordinates(X, "X", (2,))
    _one_of(stills.CANDIDATES, candidate, "candidate")
    reach = max(LEAST_REACH, PADDING * np.abs(points).max())
    view = [[-reach, reach], [-reach, reach]]
    state = {"points": points.tolist(), "candidate": candidate}
    return _live("gram", state, stills.gram(points, candidate, view), alt, task, view=view)


def spectrum(x: str, y: str, alt: str, *, task: str, q: int = 2) -> LiveFigure:
    """Two strings, with the windows, counts and sum of the spectrum kernel."""
    if not all(isinstance(text, str) and len(text) <= MOST for text in (x, y)):
        raise ValueError(f"x and y must be strings of at most {MOST} letters.")
    state = {"x": x, "y": y} | _on_sliders(q=whole(q, "q"))
    return _live("spectrum", state, stills.spectrum(x, y, q), alt, task)


def svm(
    X: ArrayLike,
    y: ArrayLike,
    alt: str,
    *,
    task: str,
    kernel: str = "gaussian",
    sigma: float = 1,
    C: float = 10,
) -> LiveFigure:
    """Points in the plane with the labels ±1, and their SVM. The rings and XOR are a click away."""
    points = _coordinates(X, "X", (2,))
    labels = np.asarray(y)
    if labels.shape != (len(points),) or not np.isin(labels, (-1, 1)).all():
        raise ValueError("y must hold the label +1 or −1 for each row of X.")
    _one_of(stills.KERNELS, kernel, "kernel")
    rings, is_inner = make_circles(n_samples=60, factor=0.4, noise=0.1, random_state=0)
    corners = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
    examples = {
        "rings": _labelled(rings.round(DECIMALS), 2 * is_inner - 1),
        "XOR": _labelled(corners, corners.prod(axis=1), padding=XOR_PADDING),
    }
    state = _labelled(points, labels) | {"kernel": kernel, "adding": "+1"}
    state |= _on_sliders(sigma=sigma, C=C)
    still = stills.svm(points, labels, kernel, sigma, C)
    return _live("svm", state, still, alt, task, examples=examples)


def process(
    x: ArrayLike,
    y: ArrayLike,
    alt: str,
    *,
    task: str,
    length: float = 1,
    noise: float = 0.2,
    evidence: bool = True,
) -> LiveFigure:
    """Observations under a Gaussian process with mean zero and the kernel `Gaussian(length)`.

    `noise` is a standard deviation. Without `evidence`, that part of the figure starts folded.
    """
    inputs = _coordinates(x, "x", ())
    targets = _coordinates(y, "y", ())
    if len(inputs) != len(targets):
        raise ValueError(f"x has {len(inputs)} values and y has {len(targets)}: give as many.")
    height = max(LEAST_HEIGHT, PADDING * np.abs(targets).max())
    view = [[inputs.min() - 1, inputs.max() + 1], [-height, height]]
    state = {"points": np.c_[inputs, targets].tolist()} | _on_sliders(length=length, noise=noise)
    lengths = np.geomspace(*LIMITS["length"], EVIDENCE_POINTS if evidence else 0)
    still = stills.process(inputs, targets, length, noise, view, lengths)
    return _live("process", state, still, alt, task, view=view, evidence=evidence)


def _live(
    name: str, state: Mapping[str, object], still: stills.Still, alt: str, task: str, **more: object
) -> LiveFigure:
    limits = {setting: LIMITS[setting] for setting in state if setting in LIMITS}
    settings = {"state": state, "task": task, "limits": limits, "most": MOST, **more}
    picture, results = still
    return LiveFigure(name, settings, picture, described(alt), results)


def _coordinates(values: ArrayLike, name: str, shape: tuple[int, ...]) -> Array:
    array = np.asarray(values, dtype=float)
    if array.ndim == 0 or array.shape[1:] != shape or not 1 <= len(array) <= MOST:
        kind = "rows of two numbers" if shape else "numbers"
        raise ValueError(f"{name} must hold 1 to {MOST} {kind}, but has the shape {array.shape}.")
    if not (np.abs(array) <= LARGEST).all():
        raise ValueError(f"{name} must hold numbers between −{LARGEST} and {LARGEST}: scale it.")
    return array.round(DECIMALS)


def _one_of(options: Collection[str], value: str, name: str) -> None:
    if value not in options:
        raise ValueError(f"{name} must be one of {', '.join(options)}, not {value!r}.")


def _on_sliders(**values: float) -> dict[str, object]:
    """The values as a part of the state. Each must lie within the limits of its slider."""
    for name, value in values.items():
        low, high = LIMITS[name]
        if not low <= value <= high:
            raise ValueError(f"{name} must be from {low} to {high}, like its slider, not {value}.")
    return {name: float(value) for name, value in values.items()}


def _labelled(points: Array, labels: Array, padding: float = PADDING) -> dict[str, object]:
    """Labelled points, and a view of them with the same scale on both axes."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    shape = np.array([PLANE_ASPECT, 1])
    half_extent = np.ptp(points, axis=0) / 2
    scale = max(1, *(half_extent / shape))
    reach = padding * scale * shape
    view = np.c_[centre - reach, centre + reach]
    return {"points": np.c_[points, labels].tolist(), "view": view.tolist()}
