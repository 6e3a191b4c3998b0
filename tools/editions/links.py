"""Make references such as "Theorem 3.1" work as links in JupyterLab.

    > **Lemma 4.2.** By [Theorem 3.1][theorem-3-1], ...

    [theorem-3-1]: 03-construction-rules.ipynb#cell-id=theorem-3-1

In a notebook that it has only just opened, JupyterLab finds no HTML anchor, but it does find a
cell. So a cell takes the name of its first box or equation as its id, and links lead to cells.
The text that arrives here has no comments.
"""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode

from tools.conventions import BOX, TAG, anchor, page_anchor, references

Addresses = Mapping[str, str]

_FENCE = re.compile(r"```.*?```", re.DOTALL)
_CODE_OR_MATHS = r"(?P<ticks>`+).+?(?P=ticks)|\\\$|\$\$.*?\$\$|\$[^$]+\$"
_LINK = r"\[(?P<words>(?:[^][]|\[[^][]*\])*)\]\((?P<url>[^)]*)\)"
_WRITTEN_LINK = re.compile(f"{_CODE_OR_MATHS}|{_LINK}", re.DOTALL)
_NOT_PROSE = re.compile(
    rf"{_CODE_OR_MATHS}|{_LINK}"
    r"|^[> ]*(?:#+ |<details|<summary)[^\n]*"  # headings, and lines of HTML
    r"|</?[a-z][^<>]*>"
    rf"|^> \*\*{BOX.pattern}",  # a box's own label
    re.MULTILINE | re.DOTALL,
)
_TO_A_NOTEBOOK = re.compile(r"(?P<file>[^/#:]+\.ipynb)?(?:#(?P<place>.+))?")


def slug(heading: str) -> str:
    """The anchor that the web book gives to a heading."""
    return default_slugify(re.sub(r"\$.*?\$", "", heading))


def add_links(book: Mapping[str, NotebookNode]) -> None:
    """Link these notebooks, by file name, with each other. A reference to nothing stays as text."""
    texts = [
        (name, cell)
        for name, notebook in book.items()
        for cell in notebook.cells
        if cell.cell_type == "markdown"
    ]
    addresses = {name: quote(name) for name in book}
    for name, cell in texts:
        if anchors := _numbered(cell.source):
            cell.id = anchors[0]
        addresses |= _addresses_in(cell, name)
    for name, cell in texts:
        cell.source = _link_references(_redirect_links(cell.source, name, addresses), addresses)


def _addresses_in(cell: NotebookNode, name: str) -> dict[str, str]:
    """The cell's address, under each name by which a reference or a link may ask for it."""
    address = f"{quote(name)}#cell-id={cell.id}"
    numbered = _numbered(cell.source)
    headings = re.findall(r"^(#+) (.*)", _FENCE.sub("", cell.source), re.MULTILINE)
    places = [*numbered, *(slug(text) for _, text in headings)]
    addresses = dict.fromkeys([*numbered, *(f"{name}#{place}" for place in places)], address)
    for marks, text in headings:
        if marks == "#" and (page := page_anchor(text)):
            addresses[page] = quote(name)
    return addresses


def _redirect_links(source: str, name: str, addresses: Addresses) -> str:
    """Point each link that the author wrote to a notebook at the right cell of it."""

    def redirect(match: re.Match[str]) -> str:
        target = _TO_A_NOTEBOOK.fullmatch(unquote(match["url"])) if match["url"] else None
        if target is None:
            return match[0]
        place = f"#{target['place']}" if target["place"] else ""
        address = addresses.get((target["file"] or name) + place)
        return f"[{match['words']}]({address})" if address else match["words"]

    return _WRITTEN_LINK.sub(redirect, source)


def _link_references(source: str, addresses: Addresses) -> str:
    # Blanked, not cut out, so that a place in the prose is the same place in the source.
    prose = _NOT_PROSE.sub(lambda match: "\0" * len(match[0]), source)
    found = [reference for reference in references(prose) if reference.target in addresses]
    if not found:
        return source
    for start, end, target in reversed(found):
        source = f"{source[:start]}[{source[start:end]}][{target}]{source[end:]}"
    targets = sorted({reference.target for reference in found})
    below = "\n".join(f"[{target}]: {addresses[target]}" for target in targets)
    return f"{source.rstrip()}\n\n{below}"


def _numbered(source: str) -> list[str]:
    """The anchors of a cell's boxes and equations."""
    text = _FENCE.sub("", source)
    boxes = re.finditer(rf"^> \*\*{BOX.pattern}", text, re.MULTILINE)
    return [
        *(anchor(box["kind"], box["number"]) for box in boxes),
        *(anchor("Equation", number) for number in TAG.findall(text)),
    ]
