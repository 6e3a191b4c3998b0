"""Read TeX as it is printed, into the nodes of `tree`.

`macros` expands the author's commands, `tokens` takes out what is only looks, `layout` cuts a
display into statements, and `parser` reads each. It leaves "…" to `dots`, the ranges of sums to
`limits`, and the making of nodes to `scripts` and `combining`.
"""

import re
from dataclasses import replace
from functools import cache

from tools.text.findings import Unchecked
from tools.text.tex.layout import pieces
from tools.text.tex.parser import Parser
from tools.text.tex.spellings import RELATIONS
from tools.text.tex.tokens import tokens
from tools.text.tex.tree import Chain

# What makes an inline formula a claim. "x ∈ X" mostly introduces a symbol.
CLAIMING = RELATIONS - {r"\in", r"\notin", r"\subseteq"}
CLAIMING |= {"+", "-", "/", r"\frac", r"\sum", r"\prod", r"\int"}
PART_OF_A_NAME = re.compile(r"[_^](?:[-+*]|\{[-+]\})|_\{[^{}]*\}")
ORDER_OF_GROWTH = re.compile(r"\s*(?:O|\\mathcal\s*\{?O\}?|\\Theta|\\Omega)\s*(?:\\left)?\(.*\)\s*")
# i = 1, …, n says what an index runs over.
RANGE = re.compile(r"[a-z](?: , [a-z])* = [01] , (?:[12] , )?\\dots , (?:[a-zA-Z]|\\ell)(?: - 1)?")
# Commands that leave a formula a mere number: $\sqrt2$ is a result, and $\sqrt n$ is none.
WITH_NUMBERS = re.compile(r"\\(?:sqrt|cdot|binom|pm|circ|in\b)")


@cache
def is_claim(tex: str) -> bool:
    """Whether a formula relates or computes. A symbol, as in "the matrix $K$", does neither."""
    if ORDER_OF_GROWTH.fullmatch(tex):
        return False
    has_brace = "brace" in tex  # what stands under \underbrace may be a claim, and is no name
    try:
        listed = tokens(tex if has_brace else PART_OF_A_NAME.sub(" ", tex))
    except Unchecked:
        return True  # so that the fault is reported
    if r"\to" in listed and ":" in listed:  # k: X × X → ℝ
        return False
    if RANGE.fullmatch(" ".join(listed)):
        return False
    has_letters = re.search(r"[^\W\d]", WITH_NUMBERS.sub("", tex))
    is_number = not has_letters and re.search(r"\d", tex)
    return bool(CLAIMING & set(listed) or is_number)


@cache
def read(tex: str) -> tuple[Chain, ...]:
    """The statements of a formula. One after "for" or "if" is a premise of those before it."""
    found: list[Chain] = []
    latest = 0  # where the statements of the last piece begin
    for piece in pieces(tokens(tex)):
        chains = Parser(piece.tokens).whole(Parser.implications)
        if piece.is_condition and found and found[-1].relations:
            for i in range(latest, len(found)):
                found[i] = replace(found[i], premises=(*found[i].premises, *chains))
        elif piece.is_aside:
            found = [*chains, *found]  # a comment's value belongs to the last statement
        else:
            latest = len(found)
            found += chains
    return tuple(found)
