"""Small tables of results, as Markdown: they look like the book's own, and nbval compares them."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

from IPython.display import display

NUMBER = r"[-−+]?\d[\d.,e+-]*%?"
MARKUP = re.compile(r"[][\\`*_<>|$&~{}\n]")  # what Markdown, HTML or TeX would interpret
LARGEST_UNGROUPED = 9999  # so that a year gets no comma


def table(header: Sequence[object], rows: Iterable[Sequence[object]], *, digits: int = 3) -> None:
    """Display rows under a header, with floats rounded to `digits` decimals.

    Text stays text, with no Markdown or TeX: write σ and x₁ as those characters.
    """
    body = [list(row) for row in rows]
    if any(len(row) != len(header) for row in body):
        raise ValueError(f"Each row must have {len(header)} entries, as the header has.")
    cells = [[_cell(value, digits) for value in row] for row in [header, *body]]
    is_numeric = [
        all(re.fullmatch(NUMBER, row[j]) for row in cells[1:]) for j in range(len(header))
    ]
    alignments = ["--:" if numeric else ":--" for numeric in is_numeric]
    head, *rest = [[MARKUP.sub(_entity, cell) for cell in row] for row in cells]
    lines = [head, alignments, *rest]
    display(
        {
            "text/markdown": "\n".join(f"| {' | '.join(line)} |" for line in lines),
            "text/plain": "\n".join("  ".join(row) for row in cells),
        },
        raw=True,
    )


def _cell(value: object, digits: int) -> str:
    if isinstance(value, Real) and not isinstance(value, Integral):
        return f"{float(value):z.{digits}f}"
    if isinstance(value, Integral) and abs(int(value)) > LARGEST_UNGROUPED:
        return f"{value:,}"
    return str(value)


def _entity(match: re.Match[str]) -> str:
    """A numeric entity shows as its character, and means nothing as markup."""
    # JupyterLab looks for maths after it has decoded entities, so a dollar needs its own element.
    return "<span>&#36;</span>" if match[0] == "$" else f"&#{ord(match[0])};"
