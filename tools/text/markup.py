"""Find what a notebook's Markdown claims, and the comments that say how to check it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tools.conventions import CODE, COMMENT, DISPLAYED, MATHS
from tools.text import comments, locators, numerals
from tools.text.findings import Unchecked
from tools.text.tex import is_claim, macros

# All that may be a step, and what must be passed over whole because its digits are no numbers.
PIECE = re.compile(
    rf"(?P<comment>{COMMENT.pattern})|{CODE.pattern}|{MATHS.pattern}"
    r"|\]\([^)]*\)|https?://\S+|</?[a-z][^<>$]*>|&#?\w+;"  # addresses, tags and entities
    rf"|(?P<digits>{numerals.IN_ARITHMETIC}|{numerals.IN_DIGITS})"
    rf"|(?P<words>{numerals.IN_WORDS})(?=<!--)"
)
COMMENTS = rf"(?:{COMMENT.pattern})(?: ?{COMMENT.pattern})*"
DIRECTLY_AFTER = re.compile(rf"(?:{COMMENT.pattern})+")
# Bold type or a space may come between, unless the comment can stand by itself.
AFTER_A_CLAIM = re.compile(
    rf"(?:[*_ ]{{1,3}}(?!<!--\s*(?:{'|'.join(comments.STANDING)})))?{COMMENTS}"
)
AFTER_A_DISPLAY = re.compile(rf"(?: *\n[> ]*){{0,2}}(?:[> ]*{COMMENT.pattern}\n?)+")
NEW_PASSAGE = re.compile(r"^## (.*)|^> \*\*((?:Exercise|Aufgabe) [\w.]*\w)", re.MULTILINE)
SENTENCE_END = re.compile(r"(?<=[.?!])\s|\n")


class Kind(StrEnum):
    NUMBER = "number"
    INLINE = "inline"
    DISPLAY = "display"
    COMMENT = "comment"  # one that acts where it stands
    FAULT = "fault"  # in the markup; the step's text is the message


@dataclass
class Step:
    """One thing to check or to do, in the order of reading."""

    kind: Kind
    text: str
    cell: int  # its place in the notebook
    start: int  # of the text, within the cell
    before: str  # the sentence up to here
    sentence: str
    comments: dict[str, str] = field(default_factory=dict)  # each keyword, with what follows it
    commands: Mapping[str, macros.Macro] = field(default_factory=dict)
    decimals: numerals.Convention = numerals.Convention()

    @property
    def is_claim(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.INLINE, Kind.DISPLAY)

    @property
    def is_no_result(self) -> bool:
        return any(mark in self.comments for mark in comments.MARKS)

    @property
    def tex(self) -> str:
        """The claim as `tex.read` takes it: with plain numbers, and without own commands."""
        if self.kind == Kind.NUMBER:
            return numerals.prose_as_tex(self.text, self.decimals)
        tex = macros.expanded(re.sub(r"\n> ?", "\n", self.text), self.commands)
        return numerals.with_plain_numbers(tex, self.decimals)


@dataclass
class Passage:
    """A `##` section or an exercise. A symbol keeps its meaning to the end of its passage."""

    title: str
    steps: list[Step] = field(default_factory=list)


def passages(cells: Mapping[int, str]) -> list[Passage]:
    """`cells` holds each Markdown cell by its place in the notebook."""
    formulas = (match[0] for source in cells.values() for match in MATHS.finditer(source))
    commands = macros.definitions(" ".join(formulas))
    found = [Passage("the opening")]
    for cell, source in cells.items():
        titles = list(NEW_PASSAGE.finditer(source))
        for step in _steps(source, cell, commands):
            while titles and titles[0].start() <= step.start:
                found.append(_opened_by(titles.pop(0)))
            found[-1].steps.append(step)
        found += map(_opened_by, titles)
    for passage in found:
        _settle_decimals(passage, cells)
    return found


def _opened_by(title: re.Match[str]) -> Passage:
    return Passage(title[1] or title[2] or "")


def _settle_decimals(passage: Passage, cells: Mapping[int, str]) -> None:
    """Tell each step whether its passage writes decimal points or decimal commas."""
    results = [step for step in passage.steps if step.is_claim and not step.is_no_result]
    numbers = [number for step in results for number in _separated_numbers(step)]
    words = " ".join(COMMENT.sub("", cells[cell]) for cell in {step.cell for step in results})
    decimals = numerals.convention(words, numbers)
    for step in passage.steps:
        step.decimals = decimals


def _separated_numbers(step: Step) -> list[str]:
    """Those that may hold a point or a comma. In TeX a bare comma shows nothing: it may list."""
    if step.kind == Kind.NUMBER:
        return re.findall(r"\d[\d.,]*\d", step.text)
    untagged = re.sub(r"\\(?:tag|label)\{[^}]*\}", "", step.text)
    return re.findall(r"\d+(?:(?:\.|\{,\})\d+)+", untagged)


def _steps(source: str, cell: int, commands: Mapping[str, macros.Macro]) -> Iterator[Step]:
    exempt = locators.spans(source)
    consumed = 0  # the comments up to here belong to an earlier step
    for match in PIECE.finditer(source):
        group = match.lastgroup
        if group is None or group == "ticks" or match.start() < consumed:
            continue  # an address, a tag, code, or such a comment
        kind = _kind(group)
        text = match[group]
        attached = _attached_comments(match, kind)
        if attached:
            consumed = attached[-1].end()
            if kind == Kind.NUMBER and re.match(" ?%", source[consumed:]):
                text += "%"  # the comment stands between the number and its sign
        elif kind == Kind.NUMBER and any(start < match.end() <= end for start, end in exempt):
            continue
        before, sentence = _sentence(source, *match.span())
        step = Step(kind, text, cell, match.start(group), before, sentence, commands=commands)
        yield from _with_comments(step, attached)


def _attached_comments(piece: re.Match[str], kind: Kind) -> list[re.Match[str]]:
    """The comments that belong to a claim. For a comment, itself and those right after it."""
    source = piece.string
    if kind == Kind.COMMENT:
        run = DIRECTLY_AFTER.match(source, piece.start())
    elif kind == Kind.DISPLAY:
        run = AFTER_A_DISPLAY.match(source, piece.end())
    else:
        run = AFTER_A_CLAIM.match(source, piece.end())
    return list(COMMENT.finditer(source, *run.span())) if run else []


def _kind(group: str) -> Kind:
    if group in ("digits", "words"):
        return Kind.NUMBER
    if group == "comment":
        return Kind.COMMENT
    return Kind.DISPLAY if group in DISPLAYED else Kind.INLINE


def _with_comments(step: Step, found: list[re.Match[str]]) -> Iterator[Step]:
    """The step with its comments, and a further step for each that stands alone or is faulty."""
    standing = []
    for comment in found:
        if comments.REMARK.match(comments.content(comment[0])):
            continue
        try:
            keyword, rest = comments.read(comment, alone=step.kind == Kind.COMMENT)
            if keyword in comments.STANDING:
                own = {keyword: rest}
                standing.append(replace(step, kind=Kind.COMMENT, text=comment[0], comments=own))
            else:
                _attach(step, keyword, rest)
        except Unchecked as fault:
            yield replace(step, kind=Kind.FAULT, text=f"{comment[0]} {fault}", comments={})
    claim = [step] if _claims_something(step) else []
    # A `let` prepares the claim that it follows, but builds on what is given.
    yield from claim + standing if "given" in step.comments else standing + claim


def _attach(step: Step, keyword: str, rest: str) -> None:
    if keyword in step.comments:
        raise Unchecked("is repeated: join the two, with a semicolon between them")
    if step.kind != Kind.COMMENT:
        step.comments[keyword] = rest
    elif keyword not in comments.MARKS:  # a mark on a date such as 31.01.2024 does no harm
        raise Unchecked(
            "must directly follow its number or formula: move it before any unit, word or full stop"
        )


def _claims_something(step: Step) -> bool:
    if step.kind == Kind.COMMENT:
        return False
    if step.kind == Kind.NUMBER:
        return True
    tex = macros.expanded(step.text, step.commands)
    if step.comments or step.kind == Kind.DISPLAY:
        return bool(tex.strip("> \n"))  # it may hold nothing but \newcommand
    return is_claim(tex)


def _sentence(source: str, start: int, end: int) -> tuple[str, str]:
    """The sentence up to `start`, and all of it."""
    opening = SENTENCE_END.split(COMMENT.sub("", source[:start]))[-1]
    rest = SENTENCE_END.split(COMMENT.sub("", source[end:]), maxsplit=1)[0]
    return opening, " ".join(f"{opening}{source[start:end]}{rest}".lstrip("> ").split())
