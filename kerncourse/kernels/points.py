"""Reading a user's points into arrays, with errors that name the cause and the cure."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set

import numpy as np
from scipy.sparse import issparse

from .inputs import Array, Data, Point, Points

NUMBER_IN_ANY_SPELLING = re.compile(r"[-+]?[\d.,' ]*\d[\d.,]*([eE][-+]?\d+)?")
NUMERIC = "biuf"  # NumPy's codes for Booleans, signed and unsigned integers, and floats
MANY = 10_000  # entries; a finite sum clears them all without a second array of their size
WIDE = 8  # bytes of a 64-bit number
# How many characters of a user's data a message quotes.
EXCERPT = 40  # of an entry
LONG_EXCERPT = 60  # of a point with parts, such as a graph
EXCERPT_OF_COLUMNS = 200


def excerpt(value: object, length: int = EXCERPT) -> str:
    """The beginning of its `repr`, for a message."""
    return repr(value)[:length]


def all_finite(values: Array) -> bool:
    """Whether no entry is infinite or NaN."""
    if values.size > MANY:
        with np.errstate(over="ignore", invalid="ignore"):
            if np.isfinite(values.sum()):
                return True
    return np.count_nonzero(np.isfinite(values)) == values.size


def column_labels(X: Data) -> list[Hashable] | None:
    """The labels of the columns of a pandas, Polars or Arrow table, and None for other data."""
    if not hasattr(X, "columns"):
        return None
    # In Arrow, `columns` holds the values. In pandas, any column is also an attribute of its table.
    return list(X.column_names if hasattr(type(X), "column_names") else X.columns)


def require_same_order(
    labels: Sequence[Hashable] | None, expected: Sequence[Hashable] | None, name: str, source: str
) -> None:
    """Refuse a table whose columns are the expected ones in another order."""
    if labels and expected and labels != expected and set(labels) == set(expected):
        raise ValueError(
            f"{name} has the columns of {source}, but not in the same order. Columns are matched "
            f"by position, so put them in the order {excerpt(expected, EXCERPT_OF_COLUMNS)}."
        )


def as_points(X: Data, name: str) -> Points:
    """Any collection of points as an array. The items of a list stay the objects they are."""
    if type(X) is list and X:
        return np.fromiter(X, dtype=object, count=len(X))
    if isinstance(X, str | bytes):
        raise TypeError(f"{name} is one string, but a list of points is needed: write [{name}].")
    if issparse(X):
        raise TypeError(f"{name} is sparse, but dense data is needed: pass {name}.toarray().")
    if np.ma.isMaskedArray(X) and np.ma.is_masked(X):
        raise ValueError(f"{name} has masked entries, which are gaps: drop them or fill them in.")
    if hasattr(X, "__array__"):
        points = np.asarray(X)
    elif isinstance(X, Iterable) and not isinstance(X, Mapping | Set):
        points = np.fromiter(X, dtype=object)
    else:
        points = np.array(None)
    if points.ndim == 0:
        raise TypeError(f"{name} must be a list or array of points, not {type(X).__name__}.")
    if len(points) == 0:
        raise ValueError(f"{name} has no rows: pass at least one point.")
    return points


def each(X: Points) -> list[Point]:
    """The points one by one, as a user's function gets them: Python objects, or 64-bit rows."""
    if X.dtype.kind in NUMERIC and X.itemsize <= WIDE:
        return X.tolist() if X.ndim == 1 else list(_widened(X))
    return [_widened(x) for x in (X.tolist() if X.ndim == 1 else X)]


def _widened(x: Point) -> Point:
    """The point with NumPy's narrow numbers, which overflow and round early, made 64 bits wide."""
    if type(x) in (float, int, str):
        return x
    if type(x) in (list, tuple) and any(isinstance(v, np.ndarray | np.generic) for v in x):
        return type(x)(map(_widened, x))
    if isinstance(x, np.ndarray) and x.dtype.kind in "iuf" and x.itemsize < WIDE:
        return x.astype(float if x.dtype.kind == "f" else np.int64)
    return x.item() if isinstance(x, np.integer | np.floating | np.bool_) else x


def as_vectors(X: Data, name: str) -> Array:
    """Finite float64 rows. A flat list of numbers is that many points on a line."""
    ready = _plain_vectors(X)
    if ready is not None and ready.size and all_finite(ready):
        return ready
    table = _as_table(as_points(X, name), name)
    labels = column_labels(X)

    def place(column: int) -> str:
        if labels is not None:
            return f"Column {labels[column]!r} of {name}"
        return name if table.shape[1] == 1 else f"Column {column} of {name}"

    if table.dtype.kind in NUMERIC:
        vectors = table.astype(float, copy=False)
    else:
        vectors = np.column_stack([_numbers(values, place(j)) for j, values in enumerate(table.T)])
    if not all_finite(vectors):
        row, column = np.argwhere(~np.isfinite(vectors))[0]
        fault = "a gap (NaN)" if np.isnan(vectors[row, column]) else "infinity"
        raise ValueError(
            f"{place(column)} has {fault} in row {row}: drop such rows or fill in a value."
        )
    return vectors


def _plain_vectors(X: Data) -> Array | None:
    """A short cut for the commonest input: what an earlier call returned, or one plain point."""
    if type(X) is np.ndarray:
        return X if X.dtype == float and X.ndim == 2 else None
    if type(X) is list and len(X) == 1:
        if isinstance(X[0], float):
            return np.array([X], dtype=float)
        if type(X[0]) is np.ndarray and X[0].dtype == float and X[0].ndim == 1:
            return X[0][None]
    return None


def _as_table(points: Points, name: str) -> Points:
    """The points as the rows of a table, whose entries may still be of any type."""
    if points.dtype == object and points.ndim == 1:
        items = points.tolist()
        try:
            points = np.array(items)
        except ValueError:
            message = f"The points of {name} differ in length: give each the same inputs."
            raise ValueError(message) from None
        if points.dtype.kind not in NUMERIC + "c":  # NumPy has turned numbers beside text into text
            points = np.array(items, dtype=object)
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim > 2:
        raise ValueError(f"{name} has shape {points.shape}: flatten each point into one row.")
    if points.shape[1] == 0:
        raise ValueError(
            f"{name} has 0 feature(s) (shape={points.shape}) while a minimum of 1 is required."
        )
    if points.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: split {name} into real and imaginary parts.")
    return points


def _numbers(column: Points, place: str) -> Array:
    """One column of Python objects as floats, with NaN for each gap."""
    if column.dtype.kind in "mM":
        raise TypeError(f"{place} holds dates or times: convert them to numbers, such as days.")
    values = column.tolist()
    texts = {row: v for row, v in enumerate(values) if isinstance(v, str | bytes)}
    # One stray entry turns a whole column of a table into text, so point at the likeliest one.
    for row, text in texts.items():
        if isinstance(text, bytes) or not NUMBER_IN_ANY_SPELLING.fullmatch(text.strip()):
            raise TypeError(
                f"{place} holds text, such as {text[:EXCERPT]!r} in row {row}, where numbers are "
                "needed. Convert, encode or drop it; to compare strings, use a kernel like "
                "kc.Spectrum."
            )
    if texts:
        # All look like numbers. A comma is the likeliest cause, and bare digits the least likely.
        row = min(texts, key=lambda i: ("," not in str(texts[i]), texts[i].isdigit()))
        raise TypeError(
            f"{place} holds {texts[row][:EXCERPT]!r} in row {row}. It holds text, not numbers: if "
            "a decimal comma or a thousands separator is the cause, read the table with options "
            "such as decimal=',' or thousands=','. To compare strings, use kc.Spectrum."
        )
    try:
        return np.array([np.nan if str(v) in ("None", "<NA>") else float(v) for v in values])
    except TypeError as error:
        raise TypeError(f"{place} must hold numbers, so convert or drop it: {error}") from None


def as_strings(X: Data, name: str) -> Points:
    """A flat array of strings, from a list, an array, a column or a table with one column."""
    points = as_points(X, name)
    if points.shape[1:] not in [(), (1,)]:
        raise ValueError(f"{name} has shape {points.shape}: pass the one column of strings.")
    strings = np.empty(len(points), dtype=object)
    for row, s in enumerate(points.ravel().tolist()):
        if isinstance(s, list | tuple | np.ndarray) and np.shape(np.array(s, object)) == (1,):
            s = s[0]  # a row of a table with one column
        if isinstance(s, bytes | bytearray):
            raise TypeError(f"{name} holds bytes in row {row}: make strings with .decode().")
        if not isinstance(s, str) and str(s) in ("None", "nan", "<NA>"):
            raise ValueError(f"{name} has a gap ({s}) in row {row}: drop it or fill in ''.")
        if not isinstance(s, str):
            raise TypeError(
                f"{name} must hold strings, but row {row} is {excerpt(s)}. Use a kernel such as "
                "kc.Gaussian for numbers, and kc.Counts for lists of words."
            )
        strings[row] = s
    return strings
