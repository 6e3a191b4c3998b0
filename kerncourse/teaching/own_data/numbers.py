"""How a file writes its numbers, and what to tell the reader of a column that holds other text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from .settings import TableError, require

DATE = r"(\d{1,2}[./-]\d{1,2}[./-]\d{2}(\d{2})?|\d{4}[./-]\d{1,2}[./-]\d{1,2})([ T].*)?"
NUMBER_IN_ANY_FORMAT = r"[-+−]?[\d.,'’\s]*\d([eE][-+]?\d+)?"
SPACES = "[ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]"  # spreadsheets use any of them
LONGEST_QUOTE = 40  # letters of an entry that a message shows


@dataclass(frozen=True)
class NumberFormat:
    """The decimal mark, and the mark that may stand between groups of three digits."""

    decimal: str = "."
    thousands: str | None = None

    def __post_init__(self) -> None:
        require(self.decimal in (".", ","), f'decimal must be "." or ",", not {self.decimal!r}.')
        require(
            self.thousands is None or re.fullmatch(r"[.,'’\s]", self.thousands),
            f'thousands must be None or one mark, such as "." or ",", not {self.thousands!r}.',
        )
        require(
            self.thousands != self.decimal,
            f'decimal and thousands are both "{self.decimal}": they must differ.',
        )

    def fits(self, entries: pd.Series) -> pd.Series:
        """For each entry, whether it is a number in this format."""
        whole = r"[0-9]+"
        if self.thousands:
            whole += "|" + _in_groups(self._separator)
        mark = re.escape(self.decimal)
        digits = rf"({whole})({mark}[0-9]*)?|{mark}[0-9]+"
        return entries.str.fullmatch(rf"[-+−]?({digits})([eE][-+]?[0-9]+)?")

    def parse(self, entries: pd.Series) -> pd.Series:
        """Entries that fit, as numbers."""
        if self.thousands:
            entries = entries.str.replace(self._separator, "", regex=True)
        entries = entries.str.replace(self.decimal, ".").str.replace("−", "-")
        # Up to 15 digits a whole number is exact as a float too, which a gap would make of it.
        is_whole = entries.str.fullmatch(r"[-+]?[0-9]{1,15}").all()
        return entries.astype(int if is_whole else float)

    def require_one_reading(self, columns: Mapping[str, pd.Series]) -> None:
        """Refuse 1.250 if no entry, such as 0.5, shows that this file's point is a decimal one."""
        if self.thousands:
            return
        mark = re.escape(self.decimal)
        marked = {name: text[text.str.contains(mark)] for name, text in columns.items()}
        like_thousands = f"[-+−]?{_in_groups(mark)}"
        if not all(text.str.fullmatch(like_thousands).all() for text in marked.values()):
            return
        other = "," if self.decimal == "." else "."
        for name, text in marked.items():
            if len(text):
                entry = text.iloc[0]
                raise TableError(
                    f"Column {name!r} has {entry!r} in row {text.index[0]}, and nothing in the "
                    f"file shows how to read it. If it is {entry.replace(self.decimal, '')}, set "
                    f'decimal="{other}" and thousands="{self.decimal}". If it has three decimals, '
                    f'confirm that with thousands="{other}".'
                )

    @property
    def _separator(self) -> str:
        assert self.thousands is not None
        return SPACES if self.thousands.isspace() else re.escape(self.thousands)


def _in_groups(separator: str) -> str:
    """The pattern of a whole number such as 12,345,678."""
    return rf"[1-9][0-9]{{0,2}}({separator}[0-9]{{3}})+"


def why_not_numbers(column: pd.Series, number_format: NumberFormat | None) -> str:
    """The message for a column that should hold numbers, and holds text.

    Without the format that it was read by, the entries are only described, never converted.
    """
    entries = column.astype(str).str.strip()
    like_a_number = entries.str.fullmatch(NUMBER_IN_ANY_FORMAT)
    dates = entries[entries.str.fullmatch(DATE)]
    if len(dates) == len(entries):
        return (
            f"Column {column.name!r} holds dates, such as {_first(dates)}: add it to ignore, or "
            "replace it by a number of days."
        )
    if len(dates):
        wrong = dates
        cure = "that is a date, which a spreadsheet may have made of a number. Correct it"
    elif not like_a_number.any():
        wrong = entries
        cure = (
            "add it to categories or to ignore. If it is a quantity, save it as plain numbers, "
            "without a unit"
        )
    elif not like_a_number.all():
        wrong = entries[~like_a_number]
        cure = "correct that, or if it marks a gap, add it to na_values"
    elif number_format and not number_format.fits(entries).all():
        wrong = entries[~number_format.fits(entries)]
        cure = (
            f"that is no number with decimal={number_format.decimal!r} and "
            f"thousands={number_format.thousands!r}. If it is a slip, correct it in the file. If "
            "the whole file has a decimal comma or a mark between thousands, change these settings"
        )
    else:
        wrong = _with_the_rarest_marks(entries)
        cure = (
            "if that is a slip, correct it. For a decimal comma or a mark between thousands, "
            "read the file with own_data.read_table, and set decimal and thousands"
        )
    return f"Column {column.name!r} holds text, such as {_first(wrong)}: {cure}."


def _with_the_rarest_marks(entries: pd.Series) -> pd.Series:
    """The entries whose punctuation is the rarest: of 7,25 and 3,5 and 12.5, that is 12.5.

    If no entry has any, all are returned.
    """
    marks = entries.str.replace(r"[-+−\deE]", "", regex=True)
    counts = marks[marks != ""].value_counts()
    return entries[marks == counts.idxmin()] if len(counts) else entries


def _first(entries: pd.Series) -> str:
    return f"{entries.iloc[0][:LONGEST_QUOTE]!r} in row {entries.index[0]}"
