"""Set a piece for the screen: as parts, such as a box, whose lines a slide may end between."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from bs4 import Tag

from tools.editions.slides import choice, sentences
from tools.editions.slides.page import Kind, Piece, without_german
from tools.editions.soup import as_tag

CHALLENGE = "What is wrong with this?"
LINKING_WORDS = ("So", "Then", "Hence", "Thus", "Therefore")  # too little for a line of their own
MOST_ROWS = 8  # with the head and a sentence above it, so many fill a slide


class Bond(StrEnum):
    """How firmly a line is bound to the one before. `slides.js` knows the cost of each."""

    PARAGRAPH = "paragraph"
    SENTENCE = "sentence"
    CLAUSE = "clause"


class Line(NamedTuple):
    html: str
    bond: Bond


@dataclass
class Part:
    style: str  # its CSS classes
    lines: list[Line]
    label: str = ""
    anchor: str = ""
    stands_first: bool = False  # it starts a new slide
    notes: list[str] = field(default_factory=list)


def make_parts(shown: list[Piece], before: list[Piece]) -> list[Part]:
    """The parts for some sentences of one paragraph, or for any other piece.

    `before` holds the pieces that these follow in their topic, and is empty at its start.
    """
    piece = shown[0]
    anchor = str(piece.element.get("id", ""))
    match piece.kind:
        case Kind.SENTENCE:
            goes_on = bool(before) and choice.goes_on(before[-1], piece)
            bond = Bond.CLAUSE if goes_on else Bond.PARAGRAPH
            return [Part("kc-text", _sentences([_stressed(each) for each in shown], bond))]
        case Kind.BOX:
            return [_box(piece.element)]
        case Kind.PROOF:
            return [_proof(piece.element, before)]
        case Kind.MISTAKE:
            return _mistake(piece.element)
        case Kind.QUESTION:
            return _question(piece.element)
        case Kind.FIGURE:
            return [Part("kc-picture", [Line(str(piece.element), Bond.PARAGRAPH)], anchor=anchor)]
        case _:
            is_led = bool(before) and before[-1].kind in (Kind.SENTENCE, Kind.CODE)
            lines = list(_lines(piece.element, Bond.CLAUSE if is_led else Bond.PARAGRAPH))
            if before and before[-1].kind in choice.BOXES:
                lines[0] = lines[0]._replace(bond=Bond.SENTENCE)
                return [Part("kc-sequel", lines, _name_of(before[-1]), anchor)]
            return [Part("kc-text", lines, anchor=anchor)]


def _stressed(sentence: Piece) -> str:
    """Its HTML, in bold if it is the chapter's opening question."""
    if sentence.headings or not sentence.text.endswith("?"):
        return str(sentence.element)
    return f"<p><strong>{sentence.element.decode_contents()}</strong></p>"


def _name_of(box: Piece) -> str:
    """Such as "Example 4.1". What follows a box shows it, if it gets a slide of its own."""
    number = box.element.select_one(".kc-heading > span")
    return f"<span>{number.get_text() if number else 'Proof'}</span>"


def _box(box: Tag) -> Part:
    heading, *body = _children(box)
    style = " ".join(name for name in box.get_attribute_list("class") if name.startswith("kc-"))
    return Part(style, _body(body), heading.decode_contents(), str(box["id"]))


def _proof(proof: Tag, before: list[Piece]) -> Part:
    label = proof.select("strong")[0].extract().decode_contents().removesuffix(".")
    if label == "Proof" and before and before[-1].kind is Kind.BOX:
        label += f" of {before[-1].element.select('.kc-heading > span')[0].get_text()}"
    return Part("kc-proof", _body(_children(proof)), f"<span>{label}</span>")


def _mistake(box: Tag) -> list[Part]:
    """First the claim alone, without the name of the box, which would give the answer away."""
    heading, *body = _children(box)
    turn = next((i for i, block in enumerate(body) if _opens_with(block, "Right:")), None)
    if turn is None or not _opens_with(body[0], "Wrong:"):
        return [_box(box)]
    for block in (body[0], body[turn]):
        block.select("em")[0].extract()
    wrong = _body(body[:turn])
    right = _body(body[turn:])
    right[0] = right[0]._replace(bond=Bond.CLAUSE)  # the wrong claim must never stand uncorrected
    challenge = Part("kc-box kc-challenge", wrong, f"<span>{CHALLENGE}</span>", str(box["id"]))
    challenge.notes = [str(block) for block in body[turn:]]
    return [
        challenge,
        Part("kc-box kc-common-mistake", wrong, heading.decode_contents(), stands_first=True),
        Part("kc-box kc-right", right, "<span>Right</span>"),
    ]


def _question(test: Tag) -> list[Part]:
    for option in test.select("button"):
        option.unwrap()
    question = _box(test.select(".kc-box")[0])
    reply = test.select(".kc-reply.kc-right")[0]
    reply.select("strong")[0].extract()
    answer = Part("kc-box kc-right", _body(_children(reply)), "<span>Answer</span>")
    answer.stands_first = True
    answer.notes = [str(wrong) for wrong in test.select(".kc-reply.kc-wrong")]
    return [question, answer]


def _children(parent: Tag) -> list[Tag]:
    return [child for child in parent.children if isinstance(child, Tag)]


def _opens_with(block: Tag, word: str) -> bool:
    return block.em is not None and block.get_text().lstrip().startswith(word)


def _body(blocks: list[Tag]) -> list[Line]:
    lines: list[Line] = []
    after_formula = False
    for block in blocks:
        text = block.get_text().strip()
        is_formula = block.css.match(".kc-equation, div.math")
        if is_formula or (after_formula and text[:1].islower()):
            bond = Bond.CLAUSE
        elif after_formula and not (block.em and text.startswith(block.em.get_text())):
            bond = Bond.SENTENCE  # the step goes on, unless a heading in italics opens the next
        else:
            bond = Bond.PARAGRAPH
        lines += _lines(block, bond)
        after_formula = is_formula
    if lines:
        lines[0] = lines[0]._replace(bond=Bond.PARAGRAPH)
    return lines


def _lines(block: Tag, bond: Bond) -> Iterator[Line]:
    if block.name == "p":
        yield from _sentences([f"<p>{sentence}</p>" for sentence in sentences.split(block)], bond)
    elif block.name in ("ul", "ol"):
        for number, entry in enumerate(_children(block), int(str(block.get("start", "1")))):
            start = f' start="{number}"' if block.name == "ol" else ""
            yield Line(without_german(f"<{block.name}{start}>{entry}</{block.name}>"), bond)
            bond = Bond.PARAGRAPH
    elif rows := block.select("tbody > tr"):
        yield from _table(block, rows, bond)
    else:
        yield Line(without_german(str(block)), bond)


def _sentences(paragraphs: list[str], bond: Bond) -> list[Line]:
    lines: list[Line] = []
    for html in paragraphs:
        sentence = as_tag(without_german(html))
        is_heading = bool(sentence.em and sentence.em.get_text() == sentence.get_text())
        if lines and sentence.get_text() in LINKING_WORDS:
            joined = lines[-1].html.removesuffix("</p>") + f" {sentence.get_text()}</p>"
            lines[-1] = lines[-1]._replace(html=joined)
            continue
        if is_heading:
            sentence["class"] = "kc-step"
        lines.append(Line(str(sentence), bond))
        bond = Bond.CLAUSE if is_heading else Bond.SENTENCE
    return lines


def _table(block: Tag, rows: list[Tag], bond: Bond) -> Iterator[Line]:
    """A long table in equal portions, each under the head."""
    head = "".join(map(str, block.select("thead")))
    portions = ceil(len(rows) / MOST_ROWS)
    size = ceil(len(rows) / portions)
    for start in range(0, len(rows), size):
        body = "".join(map(str, rows[start : start + size]))
        yield Line(without_german(f"<table>{head}<tbody>{body}</tbody></table>"), bond)
        bond = Bond.PARAGRAPH
