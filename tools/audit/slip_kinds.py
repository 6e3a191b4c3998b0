"""Slips of seven kinds, as an author might make them in the Markdown."""

import random
import re
import string
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from tools.text.census import claims_of
from tools.text.markup import Kind, Step

KINDS = ("digit", "swap", "whole", "sign", "exponent", "inverse", "inequality")
TURNED = {r"\le": r"\ge", r"\ge": r"\le", r"\leq": r"\geq", r"\geq": r"\leq", "<": ">", ">": "<"}
# Numbers and signs in these are no results: they label, or count rows, or name a vector.
LABELS = re.compile(
    r"\\tag\{[^}]*\}|\\text\{[^}]*\}|\\mathbf\s*\{?1|_\{[^{}]*\}|_\\?\w|\\\\\[\w+\]|\n>"
    r"|\^\{?[-+]\}?(?!\d)"
)
EXPONENT = re.compile(r"\^(\{[^{}]*\}|[0-9a-zA-Z])")
# After these, ^ opens an upper limit or a dimension, and no exponent.
BEFORE_A_LIMIT = re.compile(r"\\(sum|prod|int)(_\{[^{}]*\}|_\\?\w+)?$|\\mathbb\s*R$")
# The number on which a claim ends, if it stands alone or after = or ≈.
LAST_NUMBER = re.compile(r"(?:^|(?<== )|(?<=approx )|(?<=^[-−]))\d(?:[\d.,]*\d)?(?=%?$)")
BLANK = "·"  # stands over what gets no slip, so that places keep their offsets


class Edit(NamedTuple):
    start: int
    end: int
    new: str


class Slip(NamedTuple):
    kind: str
    cell: int
    edits: tuple[Edit, ...]  # from the back of the cell to its front

    def planted_in(self, source: str) -> str:
        for start, end, new in self.edits:
            source = source[:start] + new + source[end:]
        return source


def possible(texts: Mapping[int, str], rng: random.Random) -> list[Slip]:
    """One slip for each place in every result, those marked as unchecked too."""
    results = [step for step in claims_of(texts) if not step.is_no_result]
    found = [
        Slip(kind, step.cell, (Edit(step.start + start, step.start + end, new),))
        for step in results
        for kind, (start, end, new) in _edits(step, rng)
    ]
    return [*found, *_swaps(results)]


def _swaps(results: list[Step]) -> Iterator[Slip]:
    """The numbers on which two neighbouring claims end change places."""
    ends = [(step, last) for step in results if (last := LAST_NUMBER.search(step.text))]
    for (a, first), (b, second) in pairwise(ends):
        if a.cell == b.cell and _size(first[0]) != _size(second[0]):
            later = Edit(b.start + second.start(), b.start + second.end(), first[0])
            earlier = Edit(a.start + first.start(), a.start + first.end(), second[0])
            yield Slip("swap", a.cell, (later, earlier))


def _size(number: str) -> float:
    return float(number.replace(",", ""))


def _edits(step: Step, rng: random.Random) -> Iterator[tuple[str, Edit]]:
    """Each slip with its kind. Places count from the start of the step's text."""
    if step.kind == Kind.NUMBER and step.text[0].isalpha():  # a number in words
        return
    text = LABELS.sub(_blanked, step.text)
    yield from _in_exponents(text, step.text)
    text = re.sub(r"\^\{-1\}|\^\d", _blanked, text)  # these have had their slip
    yield from _in_numbers(text, rng)
    yield from _in_signs(text)


def _in_exponents(text: str, unblanked: str) -> Iterator[tuple[str, Edit]]:
    for match in EXPONENT.finditer(text):
        exponent = match[1]
        if exponent == "{-1}":
            yield "inverse", Edit(*match.span(), "")
        elif not BEFORE_A_LIMIT.search(unblanked[: match.start()]):
            higher = int(exponent) + 1 if exponent.isdigit() else f"{exponent.strip('{}')} + 1"
            yield "exponent", Edit(*match.span(), f"^{{{higher}}}")


def _in_numbers(text: str, rng: random.Random) -> Iterator[tuple[str, Edit]]:
    for decimal in re.finditer(r"\d+\.\d+", text):
        at = rng.choice([i for i in range(*decimal.span()) if text[i] != "."])
        other = rng.choice([digit for digit in string.digits if digit != text[at]])
        yield "digit", Edit(at, at + 1, other)
    for whole in re.finditer(r"(?<![\d.])\d+(?!\.?\d)", text):
        last = int(whole[0][-1])
        neighbour = rng.choice([n for n in (last - 1, last + 1) if 0 <= n <= 9])
        yield "whole", Edit(whole.end() - 1, whole.end(), str(neighbour))


def _in_signs(text: str) -> Iterator[tuple[str, Edit]]:
    for match in re.finditer(r"[-−+]", text):
        follows_a_term = re.search(rf"[\w)}}|\]{BLANK}!']\s*$", text[: match.start()])
        for_minus = "+" if follows_a_term else ""  # a leading minus is lost
        yield "sign", Edit(*match.span(), "-" if match[0] == "+" else for_minus)
    for match in re.finditer(r"\\[lg]eq?(?![a-z])|[<>]", text):
        yield "inequality", Edit(*match.span(), TURNED[match[0]])


def _blanked(match: re.Match[str]) -> str:
    return BLANK * len(match[0])
