"""Stop at the faults of a table that would otherwise give a wrong model in silence.

Messages name the settings of Chapter 12, and count rows from 0, starting below the column names.
"""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from .labels import as_names, keep_as_text, refuse_gap_marks, require_one_spelling
from .numbers import NumberFormat, why_not_numbers
from .settings import Roles, TableError, require, require_distinct_columns
from .stray_rows import row_of_totals, swallowed_rows

FEWEST_GROUPS = 10  # two for each of the five folds
SHOWN = 5  # rows or values that a message lists
COLUMNS_SHOWN = 30  # more, since the reader must find the right name among them


def check_table(table: pd.DataFrame, roles: Roles, drop_gaps: bool = False) -> pd.DataFrame:
    """A copy of the table that is fit to learn from, or a ValueError that names the fault."""
    table = _checked(table, roles, drop_gaps)
    target = table[roles.target]
    require(
        target.nunique() > 1, f"Column {roles.target!r} has one value only: nothing to predict."
    )
    for name in roles.inputs(table):
        require(
            not _is_copy(table[name], target),
            f"Column {name!r} is a copy of the target {roles.target!r}: add it to ignore.",
        )
    return table


def check_test_table(
    test: pd.DataFrame, table: pd.DataFrame, roles: Roles, drop_gaps: bool = False
) -> pd.DataFrame:
    """The same for test rows, less those that the checked training `table` has seen."""
    inputs = roles.inputs(table)
    try:
        test = _with_columns(test, dict.fromkeys([roles.target, *inputs], "add it to that file"))
        group = roles.group if roles.group in test else None
        unused = [name for name in test if name not in inputs]
        test = _checked(test, replace(roles, ignore=unused, group=group), drop_gaps)
        for name in roles.labelled:
            _require_known_names(test[name], table[name], is_target=name == roles.target)
        return _unseen(test, table, inputs, group)
    except TableError as error:
        raise TableError(f"In the test table: {error}") from None


def check_folds(
    fold: np.ndarray, groups: np.ndarray, y: np.ndarray, table: pd.DataFrame, roles: Roles
) -> None:
    """Refuse too few groups, and a class that some fold lacks.

    `fold`, `groups` and `y` have an entry for each row that is used, which may be a sample of the
    table. The classes are those of the whole table, so that the sample cannot lose one.
    """
    count = len(np.unique(groups))
    require(
        count >= FEWEST_GROUPS,
        f"There are only {count} groups or distinct rows. The folds need {FEWEST_GROUPS}.",
    )
    if roles.task == "classes":
        folds = len(np.unique(fold))
        folds_reached = pd.Series(fold).groupby(y).nunique().to_dict()
        classes = table[roles.target].unique().tolist()
        rare = [label for label in classes if folds_reached.get(label) != folds]
        sampled = ", or raise max_rows" if len(y) < len(table) else ""
        require(
            not rare,
            f"The classes {rare[:SHOWN]} of {roles.target!r} occur in too few rows or groups to "
            f"reach every fold. Correct, merge or drop them{sampled}. If the target is a quantity, "
            'set task = "numbers".',
        )


def _checked(table: pd.DataFrame, roles: Roles, drop_gaps: bool) -> pd.DataFrame:
    """What training rows and test rows both go through."""
    table = _with_columns(table, roles.cures_if_missing)
    number_format = table.attrs.get("number_format")
    inputs = roles.inputs(table)
    require(inputs, "No column is left as an input: shorten ignore, or set text.")
    for name in roles.numeric(table):
        _require_own_name(name, roles)
    if fault := swallowed_rows(table, roles.target):
        raise TableError(fault)

    quantities = roles.numeric(table)
    if roles.task == "numbers":
        quantities.append(roles.target)
    if fault := row_of_totals(table, quantities, roles.text):
        raise TableError(fault)
    for name in quantities:
        table[name] = _finite_numbers(table[name], number_format)

    group = [] if roles.group is None else [roles.group]
    table = _without_gaps(table, [roles.target, *group, *inputs], drop_gaps)
    if roles.text is not None:
        require(
            all(isinstance(entry, str) for entry in table[roles.text]),
            f"Column {roles.text!r} holds numbers. If they are strings, "
            f"{keep_as_text(roles.text)}.",
        )
    if roles.task == "classes":
        refuse_gap_marks(table[roles.target])
    for name in [*roles.labelled, *group]:
        table[name] = as_names(table[name], is_target=name == roles.target)
    return table


def _with_columns(table: pd.DataFrame, cures: dict[str, str]) -> pd.DataFrame:
    """A copy that has each column of `cures`, which says what to do if one is missing."""
    require(
        isinstance(table, pd.DataFrame),
        f'Expected a table, as from read("my-table.csv"), not a {type(table).__name__}.',
    )
    # scikit-learn would take a numeric name for a position.
    table = table.rename(columns=str).reset_index(drop=True)
    require_distinct_columns(table)
    for name, cure in cures.items():
        if len(table.columns) == 1:
            cure = 'set sep to the mark between cells, such as ";", and check skiprows'
        require(
            name in table,
            f"There is no column {name!r}. The columns read are {list(table)[:COLUMNS_SHOWN]}: "
            f"{cure}.",
        )
    require(len(table) > 0, "The table has column names but no rows.")
    return table


def _require_own_name(name: str, roles: Roles) -> None:
    """Pandas makes up a name for a column that has none, or has that of an earlier one."""
    require(
        not name.startswith("Unnamed: "),
        f"Column {name!r} has no name in the file. If it is empty or numbers the rows, add it to "
        "ignore.",
    )
    first = re.sub(r"\.\d+$", "", name)
    require(
        first not in roles.named,
        f"Column {first!r} seems to be there twice, and pandas calls the other {name!r}: add "
        "that to ignore, or rename it in the file.",
    )


def _finite_numbers(column: pd.Series, number_format: NumberFormat | None) -> pd.Series:
    """The column without its gaps. Text is refused: only `read_table` knows how to convert it."""
    column = column.dropna().infer_objects()
    if len(column) and column.dtype.kind not in "biuf":
        raise TableError(why_not_numbers(column, number_format))
    infinite = column.index[np.isinf(column.to_numpy(float))].tolist()
    require(
        not infinite,
        f"Column {column.name!r} is infinite in rows {infinite[:SHOWN]}: correct those.",
    )
    return column


def _without_gaps(table: pd.DataFrame, used: list[str], drop_gaps: bool) -> pd.DataFrame:
    if drop_gaps:
        complete = table.dropna(subset=used)
        require(len(complete) > 0, "Every row has a gap: add the emptiest columns to ignore.")
        print(f"dropped {len(table) - len(complete):,} of {len(table):,} rows for their gaps")
        table = complete
    for name in used:
        gaps = table.index[table[name].isna()].tolist()
        require(
            not gaps,
            f"Column {name!r} has gaps, in rows {gaps[:SHOWN]}: fill them in, or set "
            "drop_gaps = True.",
        )
    return table.infer_objects()


def _is_copy(column: pd.Series, target: pd.Series) -> bool:
    """Whether they are equal, even if the target was kept as text and its copy read as numbers."""
    as_numbers = pd.to_numeric(target, errors="coerce")
    return any((column.to_numpy() == form.to_numpy()).all() for form in (target, as_numbers))


def _require_known_names(test: pd.Series, training: pd.Series, is_target: bool) -> None:
    """A test row may have a new category, but no new class, and some rows must have known ones."""
    known = training.unique().tolist()
    is_known = test.isin(known)
    new = test[~is_known].unique().tolist()
    require_one_spelling(test.name, known + new)
    require(
        is_known.all() if is_target else is_known.any(),
        f"Column {test.name!r} has {new[:SHOWN]}, but the training rows have {known[:SHOWN]}.",
    )


def _unseen(
    test: pd.DataFrame, table: pd.DataFrame, inputs: list[str], group: str | None
) -> pd.DataFrame:
    """The test rows that share neither their inputs nor their group with a training row."""
    seen = pd.MultiIndex.from_frame(test[inputs]).isin(pd.MultiIndex.from_frame(table[inputs]))
    shared = "their inputs"
    if group is not None:
        seen |= test[group].astype(str).isin(table[group].astype(str)).to_numpy()
        shared = f"their inputs or their {group!r}"
    require(
        not seen.all(),
        f"All rows share {shared} with a training row, so no score "
        "would say how the model does on new objects. Test on rows that were not trained on.",
    )
    if seen.any():
        print(
            f"left out {seen.sum():,} of {len(test):,} test rows, which share {shared} with "
            "a training row"
        )
    return test[~seen]
