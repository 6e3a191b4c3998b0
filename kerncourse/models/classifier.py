"""What the classifiers share: reading labels, and predicting them from decision values."""

from numbers import Real

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import column_or_1d

from ..config import check_size
from ..kernels.inputs import Array, Data, Indices, Points
from .base import KernelModel
from .diagnostics import warn

MANY_CLASSES = 20  # more, with under two points for each, suggest that y is a quantity
GAPS = ("None", "nan", "inf", "-inf", "<NA>", "NaT")  # how Python, NumPy and pandas print one
FEWER_CLASSES = "y has {:,} classes: check that it holds the labels, merge rare classes"


class KernelClassifier(ClassifierMixin, KernelModel):
    """A classifier that predicts the class with the largest decision value."""

    _takes_matrix = True

    def predict(self, X: Data) -> np.ndarray:
        """The label of each point."""
        f = self.decision_function(X)
        winner = (f > 0).astype(int) if f.ndim == 1 else f.argmax(axis=1)
        return self.classes_[winner]

    def decision_function(self, X: Data) -> Array:
        """f(x), positive for `classes_[1]`. With more classes, a column for each."""
        f = self._expansion(X)
        if len(self.classes_) == 2:
            f = f[:, 0]
        return f + getattr(self, "intercept_", 0)  # Pegasos has no bias

    def _read_labelled(
        self, X: Data, y: Data, sample_weight: Data | None
    ) -> tuple[Points, Indices, Array]:
        """Set `kernel_` and `classes_`. Returns the points, their classes and their weights."""
        points, weights = self._read_training(X, sample_weight)
        names, classes = read_labels(y, len(points))
        present = np.unique(classes[weights > 0])
        if len(present) < 2:
            raise ValueError("sample_weight leaves only one class: give weight to at least two.")
        self.classes_ = names[present]
        return points, np.searchsorted(present, classes), weights


def read_labels(y: Data, count: int) -> tuple[np.ndarray, Indices]:
    """The sorted distinct labels, and the position of each label of y among them."""
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None: give the labels.")
    y = np.asarray(y, dtype=object)  # or NumPy would turn a gap among strings into the label "nan"
    labels = (y if y.ndim == 1 else column_or_1d(y, warn=True)).tolist()
    if len(labels) != count:
        raise ValueError(f"X has {count} points but y has {len(labels)} labels: give one for each.")
    _require_names(labels)
    names, classes = np.unique(labels, return_inverse=True)
    if len(names) < 2:
        raise ValueError(f"y has only one class, {labels[0]!r}: give examples of at least two.")
    if len(names) > 2:  # two classes need only one row
        check_size(len(names), count, "table of coefficients", FEWER_CLASSES.format(len(names)))
    if len(names) > max(MANY_CLASSES, count / 2):
        warn(f"y has {len(names)} classes for {count} points. For a quantity, use kc.KernelRidge.")
    return names, classes


def _require_names(labels: list[object]) -> None:
    """Refuse labels that name no class: gaps, fractions, and strings among numbers."""
    for row, label in enumerate(labels):
        if isinstance(label, (str, int)):
            continue
        if str(label) in GAPS:
            raise ValueError(f"y has {label} in row {row}: drop such rows or fill in a label.")
        if isinstance(label, Real) and label % 1:
            raise ValueError(
                f"y holds continuous values, such as {label} in row {row}. Name the classes by "
                "whole numbers or strings; to predict a quantity, use kc.KernelRidge."
            )
    if len({isinstance(label, str) for label in labels}) > 1:
        raise TypeError("y mixes strings with other labels: convert them all to one type.")
