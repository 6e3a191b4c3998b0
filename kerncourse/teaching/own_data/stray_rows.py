"""Rows that are not one object each: totals, and several rows that a stray quote made into one.

Both are recognised by signs that chance hardly gives, so a clean table passes and some faults
slip through. Each function returns a message, or None.
"""

import re

import numpy as np
import pandas as pd

from ...kernels.points import EXCERPT

SUMMARY = (
    r"(?i)\W*((grand |sub|gesamt|zwischen|end)?(totals?|sum|summe|ergebnis)|(ins)?gesamt|Σ"
    r"|mean|average|median|mittel(wert)?|durchschnitt)\W*"
)
CURE = "delete every row of totals, subtotals or means."
EDGE = 3  # means, and rows known by their name alone, are sought this near to an end
CLOSE = 1e-3  # a total may be of entries that the file has rounded
# A row equals the sum or mean of fewer rows than these too often by chance.
FEWEST_SUMMED = 3
FEWEST_AVERAGED = 10
FEW_ENTRIES = 10  # among so few, one that towers over the rest is no sign: a 3 beside three ones
MOST_DECIMALS = 3  # to which a file may have rounded a total


def row_of_totals(table: pd.DataFrame, quantities: list[str], text: str | None) -> str | None:
    """Find a row that sums up others, by its name or by its numbers."""
    at_edge = np.minimum(table.index, table.index[::-1]) < EDGE
    return _total_by_name(table, text, at_edge) or _total_by_numbers(table, quantities, at_edge)


def _total_by_name(table: pd.DataFrame, text: str | None, at_edge: np.ndarray) -> str | None:
    for name in table.select_dtypes(exclude=["number", "bool"]).columns.drop(text, "ignore"):
        entries = table[name].astype(str)
        # An entry that recurs is a category, such as "average".
        named = entries[at_edge & ~entries.duplicated(keep=False)]
        for row, entry in named[named.str.fullmatch(SUMMARY, na=False)].items():
            return f"Row {row} has {entry!r} in column {name!r}: {CURE} Rename it if it is none."
    return None


def _total_by_numbers(
    table: pd.DataFrame, quantities: list[str], at_edge: np.ndarray
) -> str | None:
    numbers = table[quantities].infer_objects().select_dtypes(["number", "bool"])
    values = numbers.to_numpy(float, na_value=np.nan, copy=True)
    values[~np.isfinite(values)] = np.nan
    if not values.size:
        return None
    # Only a value that occurs once in its column is evidence: small whole numbers add up by chance.
    once = pd.DataFrame(values).apply(lambda column: ~column.duplicated(keep=False)).to_numpy()
    filled = np.nan_to_num(values)
    stated = (filled != 0).sum(axis=1)
    spread = filled.std(axis=0)
    second_largest = np.sort(np.abs(filled), axis=0)[max(len(filled) - 2, 0)]
    towering = np.abs(filled) > 2 * second_largest
    towering &= (filled != 0).sum(axis=0) > FEW_ENTRIES

    counts = _runs(~np.isnan(values))
    for which, total in _runs(filled).items():
        count = counts[which]
        is_sum = _agree(values, total, CLOSE * np.abs(total)) & (count >= FEWEST_SUMMED)
        mean = total / np.maximum(count, 1)
        is_mean = _agree(values, mean, CLOSE * spread) & (count >= FEWEST_AVERAGED)
        is_mean &= (at_edge | is_sum.any(axis=1))[:, None]
        fits = (is_sum | is_mean) & (filled != 0)
        convincing = ((fits & once).sum(axis=1) >= 2) | (is_sum & towering).any(axis=1)
        # At least half of the numbers that the row states must fit.
        for row in np.flatnonzero(convincing & (2 * fits.sum(axis=1) >= stated)):
            return (
                f"Row {row} holds the sums or means of {which}: {CURE} If that is chance, move "
                "the row elsewhere."
            )
    return None


def _runs(values: np.ndarray) -> dict[str, np.ndarray]:
    """For each row, the sums that a total in its place would hold. The first subtotal is one."""
    above = values.cumsum(axis=0) - values
    below = values[::-1].cumsum(axis=0)[::-1] - values
    return {"the rows above": above, "the rows below": below, "the other rows": above + below}


def _agree(printed: np.ndarray, exact: np.ndarray, tolerance: np.ndarray) -> np.ndarray:
    """Whether a number is close to the exact one, or is that rounded to two digits or more."""
    agree = np.abs(printed - exact) <= tolerance
    for decimals in range(MOST_DECIMALS + 1):
        has_two_digits = np.abs(printed) * 10**decimals >= 10
        agree |= (np.round(exact, decimals) == printed) & has_two_digits
    return agree


def swallowed_rows(table: pd.DataFrame, target: str) -> str | None:
    """Find an entry with a line in it that reads as a row, with a target in the right place."""
    labels = set(table[target].dropna().astype(str))
    is_number = table[target].dtype.kind in "iuf"
    place = table.columns.get_loc(target)
    width = len(table.columns)

    def is_row(line: str, index: int) -> bool:
        for separator in ",;\t|":
            cells = [cell.strip('" ') for cell in line.split(separator)]
            if len(cells) > max(index, -index - 1, 1):
                cell = cells[index]
                if cell in labels or is_number and re.fullmatch(r"[-+]?\d[\d.,]*", cell):
                    return True
        return False

    for name in table.select_dtypes(exclude=["number", "bool"]):
        entries = table[name].dropna().astype(str)
        for row, entry in entries[entries.str.contains("[\r\n]")].items():
            lines = entry.splitlines()
            # The first line lacks the cells left of the quote, and the last those right of it.
            if place < table.columns.get_loc(name):
                found = any(is_row(line, place) for line in lines[1:])
            else:
                found = name == target or any(is_row(line, place - width) for line in lines[:-1])
            if found:
                return (
                    f"In row {row}, the entry {entry[:EXCERPT]!r} of column {name!r} runs over "
                    f"{len(lines)} lines: a stray quote seems to have swallowed rows. Delete it, "
                    "or read with quoting=3, which takes quotes as letters. If the line breaks "
                    "belong there, replace them by spaces."
                )
    return None
