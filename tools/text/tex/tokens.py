"""TeX as a list of tokens, without what is only looks.

Afterwards every argument stands in braces, and nothing else does. Other braces do not show on the
page, so they must not group: `2{a + b}` is printed, and read, as 2a + b.
"""

import re
from collections import deque

from tools.text.findings import Unchecked
from tools.text.tex.spellings import ACCENTS, RELATIONS, SAME, is_letter, respelt

TOKEN = re.compile(
    r"\\(?:begin|end|text|mathrm|operatorname)\{[^}]*\}|\\[a-zA-Z]+|\\."
    r"|<=|>=|:=|=:|\.\.\.|\d+(?:\.\d+)?|\.\d+|\S"
)
SEVERAL_DIGITS = re.compile(r"\d[\d.]+")
# How many each command takes.
ARGUMENTS = {"^": 1, "_": 1, r"\sqrt": 1, r"\frac": 2, r"\binom": 2} | dict.fromkeys(ACCENTS, 1)
# Of these commands' arguments, which are shown as a part of the formula.
DECORATIONS = {
    **dict.fromkeys([r"\color", r"\phantom", r"\hphantom", r"\vphantom"], (False,)),
    **dict.fromkeys([r"\boxed", r"\mathsf", r"\mathit", r"\smash", r"\substack"], (True,)),
    **dict.fromkeys([r"\mathop", r"\mathrel", r"\mathbin", r"\mathclap"], (True,)),
    **dict.fromkeys([r"\textcolor", r"\overset", r"\stackrel"], (False, True)),
}
INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}


def tokens(tex: str) -> list[str]:
    stream = _Stream([SAME.get(token, token) for token in TOKEN.findall(respelt(tex))])
    return stream.group(closing="") + stream.notes


def _braced(inner: list[str]) -> list[str]:
    return ["{", *inner, "}"]


class _Stream:
    def __init__(self, raw: list[str]) -> None:
        self.raw = deque(raw)
        self.notes: list[str] = []  # what the braces under a formula claim, as further statements

    def next_is(self, *among: str) -> bool:
        return bool(self.raw) and self.raw[0] in among

    def group(self, closing: str) -> list[str]:
        """All up to the closing token, which is "" for the end."""
        found: list[str] = []
        while self.raw and not self.next_is("}", closing):
            if self.next_is(*INFIX):
                command = INFIX[self.raw.popleft()]
                return [command, *_braced(found), *_braced(self.group(closing))]
            found += self.item()
        if (self.raw.popleft() if self.raw else "") != closing:
            raise Unchecked("its braces do not pair up: each { needs its }")
        return found

    def argument(self) -> list[str]:
        """A group or a single token. Of a number it is one digit, as in `\\frac12`."""
        if not self.raw:
            raise Unchecked("it ends where an argument should follow: add that, in braces")
        if SEVERAL_DIGITS.fullmatch(self.raw[0]):
            digits = self.raw.popleft()
            self.raw.appendleft(digits[1:])
            return [digits[0]]
        return self.item()

    def item(self) -> list[str]:
        """One token with its arguments."""
        token = self.raw.popleft()
        if token == "{":
            return self.group("}")
        if token in DECORATIONS:
            arguments = [(self.argument(), shown) for shown in DECORATIONS[token]]
            kept = [part for argument, shown in arguments if shown for part in argument]
            return ["," if part == r"\newline" else part for part in kept]  # rows of \substack
        if token in (r"\underbrace", r"\overbrace"):
            return self.with_brace()
        if token == r"\underset":
            below = self.argument()
            base = self.argument()
            return base if base and base[0] in RELATIONS else [*base, "_", *_braced(below)]
        if token == r"\mathbf":
            return _bold(self.argument())
        if token == r"\sqrt" and self.next_is("["):
            self.raw.popleft()
            return [r"\root", *_braced(self.group("]")), *_braced(self.argument())]
        if token in ("^", "_") and self.raw and SEVERAL_DIGITS.fullmatch(self.raw[0]):
            raise Unchecked(f"only one digit is raised or lowered: write {token}{{{self.raw[0]}}}")
        found = [token]
        for _ in range(ARGUMENTS.get(token, 0)):
            found += _braced(self.argument())
        return found

    def with_brace(self) -> list[str]:
        """The part that a brace spans. A note such as "≥ 0" on it is a claim; any other a name."""
        body = self.argument()
        if self.next_is("_", "^"):
            self.raw.popleft()
            note = self.argument()
            if note and note[0] in RELATIONS:
                self.notes += [r"\aside", *body, *note]
        return body


def _bold(inner: list[str]) -> list[str]:
    """Each letter made bold by itself, so that `\\mathbf{Kx}` is a product. Scripts stay plain."""
    found: list[str] = []
    depth = 0
    for token in inner:
        depth += {"{": 1, "}": -1}.get(token, 0)
        is_symbol = depth == 0 and (is_letter(token) or token == "1")
        found += [r"\mathbf", *_braced([token])] if is_symbol else [token]
    return found
