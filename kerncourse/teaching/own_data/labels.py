"""Checks on a column of names: the classes, a category or the groups."""

import re
import unicodedata
from collections.abc import Hashable, Iterable

import pandas as pd

from .settings import require

GAP_MARKS = {"", "?", "-", "na", "n/a", "n.a", "<na>", "nan", "null", "#n/a", "#nv", "k.a"}
LARGEST_EXACT = 2**53  # above it, a float stands for several whole numbers


def refuse_gap_marks(column: pd.Series) -> None:
    """A class called "n/a" is most likely no class."""
    labels = column.drop_duplicates().astype(str)
    # Beside a class "+", the label "-" is a class too.
    marks = GAP_MARKS - {"-"} if "+" in labels.values else GAP_MARKS
    for row, label in labels.items():
        require(
            _plain(label).replace(" ", "") not in marks,
            f"Column {column.name!r} has the label {label!r}, first in row {row}. If it marks a "
            "gap, add it to na_values and set drop_gaps = True. If it is a class, rename it.",
        )


def as_names(column: pd.Series, is_target: bool) -> pd.Series:
    """The column, with one value for each thing that it names."""
    name = column.name
    if column.dtype.kind == "f":
        advice = ' If it is a quantity, set task = "numbers".' if is_target else ""
        require(
            (column % 1 == 0).all() and column.abs().max() < LARGEST_EXACT,
            f"Column {name!r} was read as decimal numbers, which makes one name of 1.1 and 1.10: "
            f"{keep_as_text(name)}.{advice}",
        )
        return column.astype(int)  # a gap, now dropped, made pandas read 1 as 1.0
    values = column.unique().tolist()
    require_one_spelling(name, values)
    require(
        len({isinstance(value, str) for value in values}) == 1,
        f"Column {name!r} mixes text and numbers: {keep_as_text(name)}.",
    )
    return column


def keep_as_text(name: Hashable) -> str:
    """The cure for a column of names that was taken for numbers."""
    return f"add it to as_typed, or in pandas read it with dtype={{{name!r}: str}}"


def require_one_spelling(name: Hashable, values: Iterable[object]) -> None:
    spellings: dict[str, object] = {}
    for value in values:
        other = spellings.setdefault(_plain(str(value)), value)
        require(
            other == value,
            f"Column {name!r} has both {other!r} and {value!r}: use one spelling, or if they do "
            "differ, rename one.",
        )


def _plain(label: str) -> str:
    """Without the differences that are usually slips: case, spaces, a full stop, 1.0 for 1."""
    label = unicodedata.normalize("NFKC", label).strip().rstrip(".").casefold()
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", label)
