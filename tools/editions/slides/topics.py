"""Group the pieces that are shown into topics, and give each the prose around it as notes.

A topic is one thought, such as a theorem with its proof, and starts on a slide of its own.
"""

from dataclasses import dataclass
from itertools import groupby

from tools.editions.slides import choice
from tools.editions.slides.page import Kind, Piece
from tools.editions.slides.parts import Part, make_parts

Block = list[Piece]  # the sentences of one paragraph, or any other piece alone

OPENING = "A puzzle"
RUNNING_TEXT = (Kind.SENTENCE, Kind.FORMULA, Kind.LIST)
RESULTS = (Kind.CODE, Kind.OUTPUT, Kind.TABLE, Kind.FORMULA)


@dataclass
class Topic:
    heading: str
    parts: list[Part]


def make_topics(pieces: list[Piece]) -> list[Topic]:
    blocks = _blocks(pieces)
    topics: list[Topic] = []
    parts_of: dict[int, list[Part]] = {}  # by the place of their block
    previous: int | None = None
    for place, block in enumerate(blocks):
        if not _shown(block):
            continue
        before = _shown(blocks[previous]) if previous is not None else []
        left_out = blocks[previous + 1 : place] if previous is not None else []
        joins = bool(before) and _belong_together(before, _shown(block), left_out)
        parts_of[place] = make_parts(_shown(block), before if joins else [])
        for part in parts_of[place]:
            if not joins or part.stands_first:
                topics.append(Topic(_heading(block[0]), []))
            topics[-1].parts.append(part)
            joins = True
        previous = place
    _add_notes(blocks, parts_of)
    return topics


def _blocks(pieces: list[Piece]) -> list[Block]:
    def origin(piece: Piece) -> int:
        return id(piece.source if piece.kind is Kind.SENTENCE else piece.element)

    return [list(block) for _, block in groupby(pieces, origin)]


def _shown(block: Block) -> Block:
    return [piece for piece in block if piece.shown]


def _heading(piece: Piece) -> str:
    return piece.headings[-1].decode_contents() if piece.headings else OPENING


def _belong_together(before: Block, block: Block, left_out: list[Block]) -> bool:
    """Whether a block goes on with the topic of the one shown before it, over those left out."""
    last = before[-1]
    first = block[0]
    if last.headings != first.headings:
        return False
    if last.kind is Kind.FIGURE:
        return not left_out and any(map(choice.solves_the_puzzle, block))
    if first.kind is Kind.PROOF:
        return True
    skips_prose = any(skipped[0].kind is Kind.SENTENCE for skipped in left_out)
    if last.kind is Kind.SENTENCE:
        # Sentences lead to what follows, unless they have made a point of their own.
        if any(map(choice.solves_the_puzzle, before)):
            return first.kind in RESULTS
        return not (skips_prose and any(map(choice.is_statement, before)))
    if skips_prose:
        return False
    if last.kind is Kind.TABLE and any(map(choice.is_statement, block)):
        return True  # it is the table's lesson
    return first.kind in RESULTS or (last.kind in RUNNING_TEXT and first.kind in RUNNING_TEXT)


def _add_notes(blocks: list[Block], parts_of: dict[int, list[Part]]) -> None:
    """Every paragraph and result that the slides lack goes to the part that it is about."""
    for place, block in enumerate(blocks):
        first = block[0]
        if _shown(block) == block or first.section in choice.HOMEWORK:
            continue
        if first.kind in (Kind.CODE, Kind.FIGURE) or not parts_of:
            continue
        note = str(first.source if first.kind is Kind.SENTENCE else first.element)
        near = [other for other in parts_of if blocks[other][0].headings == first.headings]
        shown = near or list(parts_of)
        previous = max((other for other in shown if other < place), default=None)
        following = min((other for other in shown if other >= place), default=None)
        looks_back = previous is not None and _looks_back(blocks, previous, place)
        if previous is not None and (looks_back or following is None):
            parts_of[previous][-1].notes.append(note)
        if following is not None and (following == place or not looks_back):
            parts_of[following][0].notes.append(note)


def _looks_back(blocks: list[Block], previous: int, place: int) -> bool:
    """Whether the block at `place` discusses the shown one at `previous`, or else leads on.

    Only the first paragraph after it does. If a part of that is shown, it must follow a figure.
    """
    if any(block[0].kind is Kind.SENTENCE for block in blocks[previous + 1 : place]):
        return False
    return not _shown(blocks[place]) or blocks[previous][0].kind is Kind.FIGURE
