"""A place in a list of tokens."""

from collections.abc import Callable
from typing import Self, TypeVar

from tools.text.findings import Unchecked

Result = TypeVar("Result")

MARK_IT = "or mark the formula: <!-- unchecked: the reason -->"
CURES = {
    "<": r"For an inner product write \langle x, y \rangle",
    "|": r"Say which bars open and which close: \lvert x \rvert, or \lVert x \rVert for a norm",
    r"\|": r"Say which bars open and which close: \lVert x \rVert",
    ":": "A set or a map that is only named takes <!-- notation -->. Otherwise write : as a word",
    r"\mapsto": "Write the map as f(x) = …",
    r"\propto": "Write it as an equation with its factor",
    r"\ll": "Write < with a factor",
    r"\gg": "Write > with a factor",
    r"\vdots": "Give the entries as K_{ij} = …",
    r"\argmin": r"Write \operatorname*{arg\,min}",
    r"\argmax": r"Write \operatorname*{arg\,max}",
    "": "Complete it",
}


def unreadable(token: str, expected: str = "") -> Unchecked:
    """The complaint about a token that cannot stand where it does."""
    if expected:
        shown = "dx" if expected == "d" else expected  # the end of an integral
        cure = CURES.get(token or expected) or "Add it"
        return Unchecked(f"{shown} is missing before {token or 'the end'}. {cure}, {MARK_IT}")
    if token in CURES:
        cure = CURES[token]
    elif token.startswith("\\") and token[1:].isalpha():
        cure = rf"If it is a command of your own, define it: $\newcommand{{{token}}}{{…}}$"
    else:
        cure = "Check the brackets and operators around it"
    return Unchecked(f"it cannot be read at {token or 'its end'}. {cure}, {MARK_IT}")


class Cursor:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        """A token that is still to come, or "" beyond the end."""
        place = self.at + ahead
        return self.tokens[place] if place < len(self.tokens) else ""

    def previous(self) -> str:
        """The token that was taken last."""
        return self.tokens[self.at - 1]

    def take(self, *among: str) -> str:
        """The next token. If it is not among those named, it stays and the result is ""."""
        token = self.peek()
        if among and token not in among:
            return ""
        self.at += 1
        return token

    def expect(self, token: str) -> None:
        if (found := self.take()) != token:
            raise unreadable(found, token)

    def whole(self, rule: Callable[[Self], Result]) -> Result:
        """What the rule reads, which must be all the tokens."""
        result = rule(self)
        self.expect("")
        return result

    def argument(self) -> list[str]:
        """The tokens between a pair of braces."""
        self.expect("{")
        start = self.at
        depth = 1
        while depth and (token := self.take()):
            depth += (token == "{") - (token == "}")
        return self.tokens[start : self.at - 1]

    def separated(self, rule: Callable[[], Result], separator: str = ",") -> list[Result]:
        items = [rule()]
        while self.take(separator):
            items.append(rule())
        return items
