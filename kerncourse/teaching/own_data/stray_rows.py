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
# A total dwarfs the other entries of its column. But among few, so does a 3 beside three ones.
DWARFING_FACTOR = 2
FEW_ENTRIES = 10
FEWEST_MATCHES = 2  # columns in which a row must match, if it dwarfs none
MOST_DECIMALS = 3  # to which a file may have rounded a total
SEPARATORS = ",;\t|"  # that may stand between the cells of a swallowed row


def row_of_totals(table: pd.DataFrame, quantities: list[str], text: str | None) -> str | None:
    """Find a row that sums up others, by its name or by its numbers."""
    rows_to_an_end = np.minimum(table.index, table.index[::-1])
    at_edge = rows_to_an_end < EDGE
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
    filled = np.nan_to_num(values)
    is_stated = filled != 0
    # Only a value that occurs once in its column is evidence: small whole numbers add up by chance.
    is_unique = _occurs_once(values)
    dwarfs = _dwarfs_its_column(filled)
    spread = filled.std(axis=0)
    counts = _sums_around(~np.isnan(values))

    for which, total in _sums_around(filled).items():
        count = counts[which]
        is_sum = _agree(values, total, CLOSE * np.abs(total)) & (count >= FEWEST_SUMMED)
        mean = total / np.maximum(count, 1)
        is_mean = _agree(values, mean, CLOSE * spread) & (count >= FEWEST_AVERAGED)
        may_hold_means = at_edge | is_sum.any(axis=1)
        is_mean &= may_hold_means[:, None]
        matches = (is_sum | is_mean) & is_stated

        has_unique_matches = (matches & is_unique).sum(axis=1) >= FEWEST_MATCHES
        has_dwarfing_sum = (is_sum & dwarfs).any(axis=1)
        half_match = 2 * matches.sum(axis=1) >= is_stated.sum(axis=1)
        rows = np.flatnonzero((has_unique_matches | has_dwarfing_sum) & half_match)
        if len(rows):
            return (
                f"Row {rows[0]} holds the sums or means of {which}: {CURE} If that is chance, move "
                "the row elsewhere."
            )
    return None


def _occurs_once(values: np.ndarray) -> np.ndarray:
    """For each entry, whether no other in its column is equal to it."""
    return pd.DataFrame(values).apply(lambda column: ~column.duplicated(keep=False)).to_numpy()


def _dwarfs_its_column(values: np.ndarray) -> np.ndarray:
    """For each entry, whether it is much larger than all others, in a column of many."""
    sizes = np.abs(values)
    second_largest = np.sort(sizes, axis=0)[max(len(sizes) - 2, 0)]
    has_many = np.count_nonzero(sizes, axis=0) > FEW_ENTRIES
    return (sizes > DWARFING_FACTOR * second_largest) & has_many


def _sums_around(values: np.ndarray) -> dict[str, np.ndarray]:
    """For each row, the sums that a total in its place could hold, by what they are sums of.

    Of several subtotals this finds the first, which sums all the rows above it.
    """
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

    def is_target(cell: str) -> bool:
        return cell in labels or (is_number and bool(re.fullmatch(r"[-+]?\d[\d.,]*", cell)))

    def is_row(line: str, index: int) -> bool:
        """Whether it has cells, and a target at this index, which may count from the end."""
        for separator in SEPARATORS:
            cells = [cell.strip('" ') for cell in line.split(separator)]
            if len(cells) > 1 and -len(cells) <= index < len(cells) and is_target(cells[index]):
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
