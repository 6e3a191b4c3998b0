"""Read a built chapter as a row of pieces: sentences, formulas, boxes, figures and so on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from bs4 import Comment, Tag

from tools.editions.slides import sentences, tags
from tools.editions.soup import as_tag

_TERMS = r"German: (?:<em[^>]*>.*?</em>|[^()<])*"
GERMAN = re.compile(rf"\s*\({_TERMS}\)|; {_TERMS}(?=\))")
CLUTTER = ".headerlink, .kc-deck, .kc-note, .kc-dead, .kc-check, .kc-verdict, form"


class Kind(Enum):
    SENTENCE = auto()
    FORMULA = auto()  # displayed, or a checked derivation
    LIST = auto()  # or a table that the author typed
    BOX = auto()
    PROOF = auto()
    MISTAKE = auto()
    QUESTION = auto()
    FIGURE = auto()
    CODE = auto()
    TABLE = auto()  # computed
    OUTPUT = auto()


# The first selector that matches decides. What matches none counts as a list.
BLOCKS = {
    ".kc-common-mistake": Kind.MISTAKE,
    ".kc-test": Kind.QUESTION,
    ".kc-box": Kind.BOX,
    ".kc-proof": Kind.PROOF,
    ".kc-equation, div.math": Kind.FORMULA,
    "p:has(> img), img": Kind.FIGURE,
}
OUTPUTS = {
    "figure, img, :has(img)": Kind.FIGURE,
    ":has(.kc-derivation)": Kind.FORMULA,
    "table, :has(table)": Kind.TABLE,
}


@dataclass(eq=False)
class Piece:
    kind: Kind
    element: Tag
    source: Tag  # the paragraph of a sentence, the cell of an output, or else the element
    headings: tuple[Tag, ...]  # of its section and subsection; none in the chapter's opening
    tag: str  # of its cell: one of those in `tags`
    shown: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(self.element.get_text().split())

    @cached_property
    def symbols(self) -> set[str]:
        return sentences.symbols(self.element)

    @cached_property
    def defined(self) -> set[str]:
        return sentences.defined(self.element)

    @property
    def section(self) -> str:
        return self.headings[0].get_text() if self.headings else ""


def without_german(html: str) -> str:
    return GERMAN.sub("", html)


def read_pieces(article: Tag) -> list[Piece]:
    for clutter in article.select(CLUTTER):
        clutter.extract()
    for link in article.select("a"):  # a stray click must not end the lecture
        link.name = "span"
        del link["href"]
    pieces = []
    tag = tags.UNTAGGED
    for block, headings in _blocks(article, ()):
        if isinstance(block, Comment):
            tag = block.removeprefix(tags.MARK)
            continue
        is_answer = tag != tags.ON and block.css.closest("details, .tag_spoiler")
        pieces += [
            Piece(kind, element, block, headings, tags.OFF if is_answer else tag)
            for kind, element in _cut(block)
        ]
    return pieces


def _blocks(
    parent: Tag, headings: tuple[Tag, ...]
) -> Iterator[tuple[Tag | Comment, tuple[Tag, ...]]]:
    """Each block and each mark of `tags`, in reading order, with the headings above it."""
    for child in parent.children:
        if isinstance(child, Comment) and child.startswith(tags.MARK):
            yield child, headings
        elif not isinstance(child, Tag) or child.name in ("h1", "summary", "hr", "script", "style"):
            continue
        elif re.fullmatch("h[2-6]", child.name):
            headings = (*headings, child)
        elif child.name == "section" or (child.name == "details" and not _is_hint(child)):
            yield from _blocks(child, headings)
        elif child.name != "details":
            yield child, headings


def _is_hint(fold: Tag) -> bool:
    return fold.summary is not None and fold.summary.get_text() == "Hint"


def _cut(block: Tag) -> Iterator[tuple[Kind, Tag]]:
    if block.css.match("div.cell"):
        for code in block.select(":scope > .cell_input"):  # folded code lies deeper
            yield Kind.CODE, code
        for output in block.select(":scope > .cell_output > *"):
            yield _kind(output, OUTPUTS, Kind.OUTPUT), output
    elif block.name == "p" and not block.img:
        for sentence in sentences.split(block):
            yield Kind.SENTENCE, as_tag(f"<p>{sentence}</p>")
    else:
        yield _kind(block, BLOCKS, Kind.LIST), block


def _kind(element: Tag, kinds: dict[str, Kind], otherwise: Kind) -> Kind:
    matching = (kind for selector, kind in kinds.items() if element.css.match(selector))
    return next(matching, otherwise)
