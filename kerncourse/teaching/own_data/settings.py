"""The settings of Chapter 12's one cell: the roles of the columns, and the kernels to try."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from ...kernels import Kernel


class TableError(ValueError):
    """A fault in the reader's table, or in the settings that describe it."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # what a notebook shows: the message, without our own frames


def require(condition: object, message: str) -> None:
    if not condition:
        raise TableError(message)


def require_distinct_columns(table: pd.DataFrame) -> None:
    twice = table.columns[table.columns.duplicated()].tolist()
    require(not twice, f"The columns {twice} are there twice: delete or rename one of each.")


@dataclass(frozen=True)
class Roles:
    """What each column is for. Unless `text` is set, every column not named is a numeric input."""

    target: str
    task: str = "classes"
    ignore: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    text: str | None = None
    group: str | None = None

    def __post_init__(self) -> None:
        require(
            self.task in ("classes", "numbers"),
            f'task must be "classes" or "numbers", not {self.task!r}.',
        )
        require(
            isinstance(self.ignore, list) and isinstance(self.categories, list),
            'ignore and categories must be lists, such as ["ID"] or [].',
        )
        for name in self.named:
            require(isinstance(name, str), f"Name each column by one string, not by {name!r}.")
        require(
            self.text is None or not self.categories,
            "text is the only input, so categories would go unused: set one of them only.",
        )
        chosen = self.categories if self.text is None else [self.text]
        for name in chosen:
            require(name != self.target, f"The target {name!r} cannot be an input too.")
            require(chosen.count(name) == 1, f"Column {name!r} is in categories twice.")
            require(
                name not in self.ignore,
                f"Column {name!r} is in ignore, and also an input in categories or text: take it "
                "out of one of them.",
            )

    @property
    def named(self) -> list[str]:
        optional = [name for name in (self.text, self.group) if name is not None]
        return [self.target, *optional, *self.ignore, *self.categories]

    @property
    def labelled(self) -> list[str]:
        """The columns that hold names from a fixed stock: the categories, and the classes."""
        return [*self.categories, self.target] if self.task == "classes" else [*self.categories]

    @property
    def cures_if_missing(self) -> dict[str, str]:
        """For each named column, what to do if the table lacks it. The target comes first."""
        cures = {self.target: "set target to one of them, or check sep, skiprows and encoding"}
        for setting, name in {"group": self.group, "text": self.text}.items():
            if name is not None:
                cures.setdefault(name, f"set {setting} = None, or to one of them")
        for setting, names in {"ignore": self.ignore, "categories": self.categories}.items():
            for name in names:
                cures.setdefault(name, f"take it out of {setting}, or correct its spelling")
        return cures

    def numeric(self, table: pd.DataFrame) -> list[str]:
        """The numeric inputs."""
        if self.text is not None:
            return []
        return [name for name in table if name not in self.named]

    def inputs(self, table: pd.DataFrame) -> list[str]:
        """All inputs."""
        return self.numeric(table) + self.categories if self.text is None else [self.text]


def name_kernels(kernels: object) -> dict[str, Kernel]:
    """One kernel, a list of them, or a mapping from names to kernels, as such a mapping."""
    named = kernels if isinstance(kernels, Mapping) else _by_repr(kernels)
    require(named, "kernels is empty: name at least one, or set it to None.")
    for kernel in named.values():
        require(
            isinstance(kernel, Kernel),
            f"kernels holds {kernel!r}, but needs kernels such as kc.Gaussian(2.0). Wrap a "
            "function of two points in kc.Custom.",
        )
    return {str(name): kernel for name, kernel in named.items()}


def _by_repr(kernels: object) -> Mapping:
    """One kernel or a list of them, each named as it prints."""
    listed = kernels if isinstance(kernels, list | tuple) else [kernels]
    named = {}
    for place, kernel in enumerate(listed, 1):
        name = repr(kernel)
        if name in named:  # two lambdas print alike
            name += f" no. {place}"
        named[name] = kernel
    return named
