"""Cut a paragraph into sentences, and find the symbols that its formulas use and define."""

import re
from html import escape

from bs4 import Tag

# While a paragraph is cut, each element in it is one character that no text holds.
ELEMENT = "\ue000"
ELEMENT_WITH_STOP = "\ue001"
ELEMENTS = ELEMENT + ELEMENT_WITH_STOP
BOUNDARY = re.compile(rf"[.?!{ELEMENT_WITH_STOP}][”)]*(\s+)(?=[(“]?[A-Z{ELEMENTS}]|\d)")

_GREEK = (
    "alpha|beta|gamma|delta|(?:var)?epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|rho|sigma|tau|"
    "(?:var)?phi|chi|psi|omega|Gamma|Delta|Theta|Lambda|Sigma|Phi|Psi|Omega|ell"
)
_ACCENTS = "mathcal|mathbf|tilde|hat|bar"
_WORDS = re.compile(r"\\(?:text\w*|mathrm|mathtt|operatorname\*?|begin|end)\{[^}]*\}|\\mathbb\W*\w")
# Group 1 is a letter with its accent. Any other command is matched only to be skipped.
_SYMBOL = re.compile(
    rf"((?:\\(?:{_ACCENTS})\b[ {{]*)?(?:\\(?:{_GREEK})(?![a-zA-Z])|[a-zA-Z])(?:_0)?|\\mathbf 1)"
    r"|\\[a-zA-Z]+"
)
# Indices, Euler's number, the order of growth and the identity need no introduction.
_FAMILIAR = {"i", "j", "e", "O", "I"}
# What may follow a symbol where it is named.
_INDICES_AND_ARGUMENTS = r"\}?(?:[_^](?:\{[^}]*\}|\\?\w+|[*+-]))*(?:\([^()]*\))?\s*"
# The rest of a formula that defines its first symbol: =, ∈, : or a sign. But x = 3 does not.
_DEFINING = re.compile(
    _INDICES_AND_ARGUMENTS + r"(?:=(?![\s\d.,/^{}-]*$)|\\in\b|:|(?:>|\\ge) [01]$)"
)
_ALONE = re.compile(_INDICES_AND_ARGUMENTS + "$")
_NAMING = re.compile(
    r"(?i)\b(?:call|write|let|abbreviate|denotes?|stands? for|standing for|"
    r"(?:is|be|are) the (?:number|vector|matrix|set|sum|mean))\b"
)


def split(paragraph: Tag) -> list[str]:
    """The HTML of each sentence. What stands in brackets or in an element stays whole."""
    elements = (str(child) for child in paragraph.children if isinstance(child, Tag))
    text = "".join(
        _stand_in(child) if isinstance(child, Tag) else escape(child.get_text(), quote=False)
        for child in paragraph.children
    )
    sentences = []
    start = 0
    for boundary in BOUNDARY.finditer(text):
        sentence = text[start : boundary.start(1)]
        if sentence.count("(") <= sentence.count(")"):
            sentences.append(sentence)
            start = boundary.end(1)
    sentences.append(text[start:])
    return [
        re.sub(f"[{ELEMENTS}]", lambda _: next(elements), sentence).strip()
        for sentence in sentences
        if sentence.strip()
    ]


def symbols(element: Tag) -> set[str]:
    found = (match[1] for tex in _formulas(element) for match in _SYMBOL.finditer(tex))
    return {_plain(symbol) for symbol in found if symbol} - _FAMILIAR


def gives_names(element: Tag) -> bool:
    return bool(_NAMING.search(element.get_text()))


def defined(element: Tag) -> set[str]:
    """The symbols that it explains, as in "with $r = y - f$" or "call the means $m$"."""
    names = gives_names(element)
    found = set()
    for tex in _formulas(element):
        first = _SYMBOL.match(tex)
        if first and first[1]:
            rest = tex[first.end() :]
            if _DEFINING.match(rest) or (names and _ALONE.match(rest)):
                found.add(_plain(first[1]))
    return found


def _stand_in(element: Tag) -> str:
    return ELEMENT_WITH_STOP if element.get_text().endswith((".", "?", "!")) else ELEMENT


def _formulas(element: Tag) -> list[str]:
    formulas = [element] if element.css.match(".math") else element.select(".math")
    # The first and last two characters are the delimiters.
    return [_WORDS.sub("", formula.get_text().strip()[2:-2]).strip() for formula in formulas]


def _plain(symbol: str) -> str:
    return re.sub("[ {]", "", symbol)
