"""Guards on the Markdown: its dialect, its numbering and its references."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from nbformat import NotebookNode

from tools.conventions import (
    BOX,
    CODE,
    COMMENT,
    KINDS,
    TAG,
    TITLE,
    anchor,
    page_anchor,
    references,
    with_portable_tex,
    without_comments,
)
from tools.editions.links import slug
from tools.notebooks import opening

LONGEST_COMMENT = 80  # characters: a longer one is a program, and hides the sentence around it
QUOTED = 40  # characters that a message shows of a fault's surroundings
FENCED_CODE = re.compile(r"^[> ]*```\w*\n.*?```", re.MULTILINE | re.DOTALL)
LABEL = re.compile(r"^> \*\*([A-Z][A-Za-z ]* \w+\.\d+[a-z]?)", re.MULTILINE)
HEADING = re.compile(r"^(#+) (.*)", re.MULTILINE)
# The file and the anchor of a link that stays within the book.
LINK = re.compile(r"\]\((?!https?:|mailto:)([^)#\s]*)#?([^)\s]*)\)")
_CODE_OR_COMMENT = re.compile(rf"{CODE.pattern}|(?P<comment>{COMMENT.pattern})")
NOT_PORTABLE = {
    "a MyST directive": r"^[> ]*(```|:::+)\{|^:::",
    "a MyST role": r"\{[a-z:]+\}`",
    "a MyST target": r"^\([\w-]+\)=$|^\$\$ \(",
    "a MyST comment or break": r"^(% |\+\+\+)",
    "a footnote": r"^\[\^\w+\]:",
    "a TeX label (use \\tag)": r"\\(label|eqref|ref)\{",
    "a quoted formula on several lines (write it on one)": r"^> *\$\$(?!.*\$\$)",
}


def markdown(notebook: NotebookNode, *, outputs: bool = False) -> str:
    """All the Markdown cells, and on request the Markdown outputs, less fences and comments."""
    parts = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            parts.append(with_portable_tex(without_comments(cell.source)))
        elif outputs:
            parts += [out.get("data", {}).get("text/markdown", "") for out in cell.outputs]
    return FENCED_CODE.sub("", "\n\n".join(parts))


def headings(notebook: NotebookNode, level: int) -> list[str]:
    return [text for marks, text in HEADING.findall(markdown(notebook)) if len(marks) == level]


def page_number(notebook: NotebookNode) -> str:
    """A chapter's number or an appendix's letter. Empty if the title has neither."""
    match = TITLE.match("".join(headings(notebook, 1)))
    return match["number"] if match else ""


def targets(notebook: NotebookNode) -> set[str]:
    """The anchors of the page itself, its boxes and its equations."""
    text = markdown(notebook)
    boxes = filter(None, map(BOX.match, LABEL.findall(text)))
    return {
        *filter(None, map(page_anchor, headings(notebook, 1))),
        *(anchor(box["kind"], box["number"]) for box in boxes),
        *(anchor("Equation", number) for number in TAG.findall(text)),
    }


def portable_markdown(notebook: NotebookNode) -> Iterator[str]:
    """Only what JupyterLab and the book render alike."""
    text = markdown(notebook)
    for name, pattern in NOT_PORTABLE.items():
        for match in re.finditer(pattern, text, re.MULTILINE):
            yield f"{name}: {text[match.start() : match.end() + QUOTED]!r}"


def comments_are_short(notebook: NotebookNode) -> Iterator[str]:
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        for match in _CODE_OR_COMMENT.finditer(cell.source):
            words = (match["comment"] or "").removeprefix("<!--").removesuffix("-->").split()
            comment = " ".join(words)
            if len(comment) > LONGEST_COMMENT:
                yield (
                    f"a comment of {len(comment)} characters, where {LONGEST_COMMENT} fit: make it "
                    f"a function in chapters/checks/, and name that: {comment[:QUOTED]!r} in "
                    f"{opening(cell)}"
                )


def numbers_run_in_order(notebook: NotebookNode) -> Iterator[str]:
    """Each kind counts from 1. One that was added later takes a letter: 2.1, 2.1a, 2.1b, 2.2."""
    text = markdown(notebook)
    page = page_number(notebook)
    latest: dict[str, tuple[int, str]] = {}  # for each kind, its count and any letter
    for label in [*LABEL.findall(text), *(f"Equation {tag}" for tag in TAG.findall(text))]:
        kind = label.rpartition(" ")[0]
        count, letter = latest.get(kind, (0, ""))
        if label[-1].isalpha():
            letter = chr(ord(letter) + 1) if letter else "a"
        else:
            count += 1
            letter = ""
        latest[kind] = count, letter
        if kind not in (*KINDS, "Equation"):
            yield f"{label}: the kinds of box are {', '.join(KINDS)}"
        elif label != f"{kind} {page}.{count}{letter}":
            yield f"{label} should be {kind} {page}.{count}{letter}"


def references_resolve(notebook: NotebookNode, book: Mapping[str, NotebookNode]) -> Iterator[str]:
    """`book` holds every notebook by its file name. Links lead only to those, or to the web."""
    text = re.sub(r"`[^`]*`|\$\$.*?\$\$", "", markdown(notebook, outputs=True), flags=re.DOTALL)
    known = set().union(*map(targets, book.values()))
    # A reference that is the text of a link may be to another book.
    unlinked = re.sub(r"\[[^][]*\]\(", "(", text)
    for reference in references(unlinked):
        if reference.target not in known:
            yield f"no target for {reference.target}"
    for file, name in LINK.findall(re.sub(r"\$[^$\n]+\$", "", text)):
        page = book.get(file) if file else notebook
        if page is None:
            yield f"a link to {file}, which is no notebook of the book"
        elif name and unquote(name) not in _slugs(page) | targets(page):
            yield f"a link to {file}#{name}, which is no heading, box or equation there"


def _slugs(notebook: NotebookNode) -> set[str]:
    return {slug(text) for _, text in HEADING.findall(markdown(notebook))}
