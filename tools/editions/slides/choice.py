"""Decide which pieces of a chapter stand on its slides. The others are the speaker's notes."""

import re
from itertools import pairwise, takewhile

from tools.editions.slides import sentences, tags
from tools.editions.slides.page import Kind, Piece

SUMMARY = "Summary"
# These sections are for home: only a tag puts anything of them on a slide.
HOMEWORK = ("Self-test", "Further reading", "Exercises")
BOXES = (Kind.BOX, Kind.PROOF, Kind.MISTAKE)
DISPLAYS = (Kind.FORMULA, Kind.LIST, Kind.TABLE)
ALWAYS_SHOWN = (*BOXES, *DISPLAYS, Kind.FIGURE)

# A sentence that opens so makes no sense without the one before it.
LEANS_BACK = re.compile(
    r"(?:So|Then|Thus|Hence|Therefore|But|And|Yet|That|This|These|Those|It|Its|They|Their|Both|"
    r"There|Such|Otherwise|Instead|The (?:others?|same|second|last|result))\b"
)
# So does one with such a word before its first comma, or just after it.
PRONOUN = re.compile(
    r"[^,]*(?:,[^,]{0,12})?\b(?:it|they|them|these|those|this|therefore|then|instead)\b"
)
SHORT_LEAD = 60  # characters: "It becomes" or "Now minimise" does not say what a formula is for
MOST_LEANED_ON = 2  # sentences; with more, the slide would be the page
# After a formula: the rest of its sentence, or "Here x is …".
GOES_ON = re.compile(r"[a-z]|Here,? (?!is|are)")
POINTS_TO_CODE = re.compile(r"\b(?:one|code|cell) below\b")
SOLVES_THE_PUZZLE = re.compile(r"answers? (?:to )?the opening")
SHORTEST_STATEMENT = 4  # words in bold; fewer are a stressed word or a run-in heading


def choose(pieces: list[Piece]) -> None:
    """Set `shown` on each piece."""
    lecture = [piece for piece in pieces if piece.section not in HOMEWORK]
    _show_blocks(lecture)
    for piece in pieces:
        if piece.tag != tags.UNTAGGED:
            piece.shown = piece.tag == tags.ON
    _decide_on_cells_after_boxes(lecture)
    _show_statements(lecture)
    _show_sentences_around_displays(lecture)
    _show_terms(lecture)
    _show_introductions(lecture)
    _close_gaps(lecture)


def is_statement(piece: Piece) -> bool:
    """Whether it is a sentence that the author set in bold."""
    bold = piece.element.strong if piece.kind is Kind.SENTENCE else None
    return bold is not None and len(bold.get_text().split()) >= SHORTEST_STATEMENT


def solves_the_puzzle(piece: Piece) -> bool:
    return piece.kind is Kind.SENTENCE and bool(SOLVES_THE_PUZZLE.search(piece.text))


def goes_on(display: Piece, piece: Piece) -> bool:
    """Whether the piece ends the sentence of a formula, or explains its symbols."""
    return (
        display.kind is Kind.FORMULA
        and piece.kind is Kind.SENTENCE
        and piece.headings == display.headings
        and bool(GOES_ON.match(piece.text))
    )


def _show(piece: Piece) -> None:
    """Unless its author has forbidden it."""
    piece.shown = piece.tag != tags.OFF


def _show_in_context(pieces: list[Piece], place: int) -> None:
    """Show a sentence, and those of its paragraph that it leans on."""
    _show(pieces[place])
    for i in range(place, max(place - MOST_LEANED_ON, 0), -1):
        text = pieces[i].text
        leans = LEANS_BACK.match(text) or (PRONOUN.match(text) and not is_statement(pieces[i]))
        if not leans or pieces[i - 1].source is not pieces[i].source:
            break
        _show(pieces[i - 1])


def _show_with_lead(pieces: list[Piece], place: int) -> None:
    """Show a sentence in its context, and if it is short, the one before it too."""
    _show_in_context(pieces, place)
    is_short = len(pieces[place].text) < SHORT_LEAD
    if is_short and place and pieces[place - 1].source is pieces[place].source:
        _show_in_context(pieces, place - 1)


def _show_blocks(pieces: list[Piece]) -> None:
    """Boxes, displays and figures, the chapter's opening paragraph, and its summary."""
    last_box = None
    for piece in pieces:
        is_puzzle = not piece.headings and piece.source is pieces[0].source
        is_summary = piece.section == SUMMARY and piece.kind is Kind.SENTENCE
        if piece.kind is Kind.BOX:
            last_box = piece
        if piece.kind is Kind.PROOF and last_box and last_box.tag == tags.OFF:
            continue  # it goes with its theorem
        if piece.kind in ALWAYS_SHOWN or is_puzzle or is_summary:
            _show(piece)


def _decide_on_cells_after_boxes(pieces: list[Piece]) -> None:
    """Show the cell that a box speaks of as "below", but no derivation that only checks a proof."""
    for box, first in pairwise(pieces):
        if box.kind not in BOXES or not first.source.css.match("div.cell"):
            continue
        cell = [piece for piece in pieces if piece.source is first.source]
        for piece in cell:
            if box.shown and POINTS_TO_CODE.search(box.text):
                _show(piece)
            elif box.kind is Kind.PROOF and piece.kind is Kind.FORMULA and piece.tag != tags.ON:
                piece.shown &= box.shown and "below" in box.text


def _show_statements(pieces: list[Piece]) -> None:
    """The sentences in bold, and the one that answers the opening question."""
    for place, piece in enumerate(pieces):
        if not (solves_the_puzzle(piece) or is_statement(piece)):
            continue
        _show_with_lead(pieces, place)
        first, *others = (other for other in pieces if other.source is piece.source)
        if piece is first and others:  # the next sentence explains it
            _show(others[0])


def _show_sentences_around_displays(pieces: list[Piece]) -> None:
    """The sentence that leads to a formula, list or table, and the one that finishes it."""
    visible = [piece for piece in pieces if piece.shown or piece.kind is not Kind.CODE]
    for place, (first, second) in enumerate(pairwise(visible)):
        leads = first.kind is Kind.SENTENCE and first.headings == second.headings
        if leads and second.kind in DISPLAYS and second.shown:
            if second.element.name in ("ul", "ol") and first.text.endswith("."):
                _show_in_context(visible, place)  # "Three facts are enough." needs no more
            else:
                _show_with_lead(visible, place)
        elif second.kind is Kind.TABLE and first.kind not in BOXES and second.tag != tags.ON:
            second.shown = False  # numbers that nothing introduces
        elif first.shown and goes_on(first, second):
            _show(second)


def _show_terms(pieces: list[Piece]) -> None:
    """A sentence that defines a term, if a later slide uses the term."""
    for place, piece in enumerate(pieces):
        if piece.kind is not Kind.SENTENCE:
            continue
        for term in piece.element.select(".kc-term"):
            use = re.compile(rf"(?i)\b{re.escape(term.get_text())}")
            if any(later.shown and use.search(later.text) for later in pieces[place + 1 :]):
                _show_with_lead(pieces, place)


def _show_introductions(pieces: list[Piece]) -> None:
    """For each symbol on a slide, the sentence that brings it in.

    This goes backwards, since such a sentence may itself use symbols that need introducing.
    """
    for place in reversed(range(len(pieces))):
        piece = pieces[place]
        if not piece.shown:
            continue
        # A formula may open with a symbol that the text has only just explained.
        own = piece.defined if piece.kind is not Kind.FORMULA else set()
        for symbol in sorted(piece.symbols - own):
            if introduction := _introduction(symbol, piece, pieces[:place]):
                _show_in_context(pieces, pieces.index(introduction))


def _introduction(symbol: str, user: Piece, earlier: list[Piece]) -> Piece | None:
    """The sentence that the audience lacks to know this symbol, if it lacks one."""
    uses = [piece for piece in earlier if symbol in piece.symbols]
    last_shown = next((piece for piece in reversed(uses) if piece.shown), None)
    skipped = uses[uses.index(last_shown) + 1 :] if last_shown else uses
    candidates = [piece for piece in skipped if piece.kind is Kind.SENTENCE]
    in_section = [piece for piece in candidates if piece.section == user.section]

    if last_shown is None:
        # The section's first definition, or else the latest one, or else the section's first use.
        in_order = [*in_section, *reversed(candidates)]
        definitions = [piece for piece in in_order if symbol in piece.defined]
        return next(iter(definitions + in_section), None)

    # The letter may have a new meaning: in a new section, or by a "now call" just before its use.
    just_before = list(takewhile(lambda piece: piece.kind is Kind.SENTENCE, reversed(earlier)))
    in_new_section = last_shown.section != user.section
    for piece in in_section:
        renames = piece in just_before and sentences.gives_names(piece.element)
        if symbol in piece.defined and (in_new_section or renames):
            return piece
    return None


def _close_gaps(pieces: list[Piece]) -> None:
    """To skip one sentence between two that are shown would save little, and lose the thread."""
    for first, middle, last in zip(pieces, pieces[1:], pieces[2:], strict=False):
        is_sentence = middle.kind is Kind.SENTENCE
        if first.shown and last.shown and first.source is last.source and is_sentence:
            _show(middle)
