"""Respelt text as a list of tokens. A run of letters is one known word, or a product of letters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..printing import ACCENTS, GREEK
from .spelling import CLOSE_BAR, CLOSE_NORM, OPEN_BAR, OPEN_NORM

FUNCTIONS = (
    *("dot", "norm", "abs", "min", "max", "exp", "log", "sqrt", "sin", "cos", "tan"),
    *("sinh", "cosh", "tanh", "arcsin", "arccos", "arctan", "sign", "floor", "ceil"),
    *("gcd", "lcm", "factorial", "binomial", "size", "angle", "relu", "sum", "prod"),
)
SYNONYMS = {
    **{"ln": "log", "sgn": "sign", "asin": "arcsin", "acos": "arccos", "atan": "arctan"},
    **{"minimum": "min", "maximum": "max", "card": "size", "len": "size", "inner": "dot"},
    **{"ggT": "gcd", "kgV": "lcm", "product": "prod", "Pr": "P", "inf": "∞", "infinity": "∞"},
    **{"integers": "integer", "whole": "integer", "kernels": "kernel", "functions": "function"},
    **{"pgcd": "gcd", "PGCD": "gcd", "ppcm": "lcm", "PPCM": "lcm", "Card": "size"},
    **{
        "et": "and",
        "with": "where",
        "for": "where",
        "when": "if",
        "constant": "real",
        "ReLU": "relu",
    },
}
PROPERTIES = (
    *("real", "integer", "natural", "positive", "negative", "nonnegative", "nonzero", "even"),
    *("odd", "nonempty", "vector", "matrix", "symmetric", "psd", "pd", "kernel", "function"),
    "polynomial",
)
KEYWORDS = (
    *("if", "else", "otherwise", "and", "or", "in", "mod", "where", "forall", "frac", "binom"),
    *("∞", *PROPERTIES),
)
RANDOM = "Random variables are out of scope. For events, use P on kc.Sets()."
# Words that must not be taken for a product of letters, with what to say if there is a cure.
UNSUPPORTED = {
    "sinc": "sinc has two definitions. Write the one you mean: sin(x-y)/(x-y) if x != y else 1.",
    **dict.fromkeys(("Cov", "cov", "Var", "var", "Corr", "corr"), RANDOM),
    **dict.fromkeys(("lg", "ld", "tg", "sh", "ch", "th", "tr", "Tr", "Re", "Im", "cot"), ""),
    **dict.fromkeys(("erf", "sec", "csc", "coth", "sech", "det", "expm", "expit", "logit"), ""),
    **dict.fromkeys(("of", "to", "ou", "si"), ""),
    "on": 'Write the domain after a comma, as in "xy, x in [0, 1]".',
}
BRACKETS = {
    **{"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"},
    **{OPEN_BAR: CLOSE_BAR, OPEN_NORM: CLOSE_NORM},
}
RELATIONS = {"=": "=", "≠": "!=", "<": "<", "≤": "<=", ">": ">", "≥": ">=", "⊆": "⊆"}
AS_TYPED = {OPEN_BAR: "|", CLOSE_BAR: "|", OPEN_NORM: "‖", CLOSE_NORM: "‖", "⊤": "^T"}
# What a run of letters is cut into, the longest first. Of the Greek names with two letters only pi
# is here, since mu, nu and xi inside a word are more often products.
WORDS = (*FUNCTIONS, "ln", "pi", *sorted(set(GREEK.values()) - {"mu", "nu", "xi"}))
PIECE = re.compile("|".join(sorted(WORDS, key=len, reverse=True)) + "|.")
CALLED_LETTERS = ("f", "g", "k", "K", "P")  # before a bracket, these are no factors

NUMBER = re.compile(
    r"0[xX][\da-fA-F]+|0[bB][01]+|0[oO][0-7]+|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.A
)
LETTERS = re.compile(f"[A-Za-z]+|[{''.join(GREEK)}]")
# What may follow a letter: an accent, primes, and a subscript such as the 1 of x1 or x_{1}.
SUFFIX = re.compile(
    rf"(?P<accent>[{''.join(ACCENTS.values())}]?)(?P<primes>(?:\s*')*)"
    r"(?:(?P<digits>[0-9]+)|\s*_\s*\{\s*(?P<subscript>\w+)\s*\})?(?P<more_primes>(?:\s*')*)"
)


@dataclass(frozen=True)
class Token:
    """`glued` says that no space precedes it, and `bare` that its subscript had no underscore."""

    kind: Literal["number", "name", "function", "sign", "unknown"]
    text: str
    subscript: str = ""
    glued: bool = False
    bare: bool = False

    @property
    def name(self) -> str:
        return f"{self.text}_{self.subscript}" if self.subscript else self.text


Tokens = Sequence[Token]
END = Token("sign", "")
COMMA = Token("sign", ",")


def name_token(name: str) -> Token:
    """The token that has this `name`."""
    letter, _, subscript = name.partition("_")
    return Token("name", letter, subscript)


def token_at(tokens: Tokens, position: int) -> Token:
    return tokens[position] if 0 <= position < len(tokens) else END


def ends_operand(token: Token) -> bool:
    return token.kind in ("number", "name") or token.text in (*BRACKETS.values(), *"⊤'!∅∞")


def spelt(tokens: Tokens) -> str:
    """The tokens as text again, for a message."""

    def word(token: Token) -> str:
        return token.text + token.subscript if token.bare else AS_TYPED.get(token.text, token.name)

    return "".join(" " * (not token.glued) + word(token) for token in tokens).strip()


def outermost(tokens: Tokens, start: int = 0) -> Iterator[tuple[int, Token]]:
    """The tokens from `start` that no further bracket encloses, until the present one closes.

    Each comes with its position. The brackets around an enclosed part are among them.
    """
    depth = 0
    for position in range(start, len(tokens)):
        token = tokens[position]
        depth -= token.text in BRACKETS.values()
        if depth < 0:
            return
        if depth == 0:
            yield position, token
        depth += token.text in BRACKETS


def split(tokens: Tokens, separators: Sequence[str]) -> list[Tokens]:
    cuts = [position for position, token in outermost(tokens) if token.text in separators]
    return [tokens[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]


def lone_letters(text: str) -> set[str]:
    """The letters that stand alone somewhere. Only they can be part of a longer product."""
    return set(re.findall(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", text))


def tokenise(text: str, known_letters: frozenset[str] = frozenset()) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        glued = position > 0 and text[position - 1] != " "
        if match := NUMBER.match(text, position):
            new = [Token("number", match[0])]
            position = match.end()
        elif match := LETTERS.match(text, position):
            applied = text[match.end() :].lstrip(" 0123456789").startswith("(")
            new = _word(match[0], known_letters, applied)
            position = match.end()
            if new[-1].kind == "name":
                new[-1], position = _with_suffix(new[-1], text, position)
        else:
            new = [Token("sign", text[position])]
            position += 1
        tokens += [replace(token, glued=glued or i > 0) for i, token in enumerate(new)]
    return _with_calls_of_mod(_with_angle_brackets(tokens))


def _with_suffix(letter: Token, text: str, position: int) -> tuple[Token, int]:
    suffix = SUFFIX.match(text, position)
    assert suffix is not None  # each of its parts may be empty
    primes = "'" * (suffix["primes"] + suffix["more_primes"]).count("'")
    subscript = suffix["digits"] or suffix["subscript"] or ""
    subscript = "".join(GREEK.get(character, character) for character in subscript)
    name = letter.text + suffix["accent"] + primes
    return Token("name", name, subscript, bare=bool(suffix["digits"])), suffix.end()


def _known(word: str) -> Token | None:
    word = SYNONYMS.get(word, word)
    if word in FUNCTIONS:
        return Token("function", word)
    if word in KEYWORDS:
        return Token("sign", word)
    if len(word) == 1 or word in GREEK.values():
        return Token("name", word)
    return None


def _word(word: str, known_letters: frozenset[str], applied: bool) -> list[Token]:
    """`applied` says that a bracket follows, so that the word looks like a function's name."""
    if word in ("Σ", "Π") and word not in known_letters:
        return [Token("function", "sum" if word == "Σ" else "prod")]
    is_coordinate = word == "xi" and "i" in known_letters
    if not is_coordinate and (token := _known(GREEK.get(word, word))):
        return [token]
    if word.lower() in FUNCTIONS:
        return [Token("function", word.lower())]
    pieces = [token for piece in PIECE.findall(word) if (token := _known(piece))]
    if word in UNSUPPORTED or not _is_product(word, pieces, known_letters, applied):
        return [Token("unknown", word)]
    return pieces


def _is_product(word: str, pieces: Tokens, known_letters: frozenset[str], applied: bool) -> bool:
    """Whether a word is the product of its pieces, as xy and xexp are, or an unknown name."""
    letters = [piece.text for piece in pieces if piece.kind == "name" and len(piece.text) == 1]
    if len(word) > 2 and not known_letters.issuperset(letters):
        return False
    last = pieces[-1]
    if applied and last.kind == "name" and last.text not in CALLED_LETTERS:
        return last.text in known_letters and len(letters) == len(pieces)
    return True


def _with_angle_brackets(tokens: list[Token]) -> list[Token]:
    """The < and > of <x, y> as brackets. In [x < 1, y > 0] they stay relations."""
    for start, token in enumerate(tokens):
        if token.text != "<":
            continue
        marks = [i for i, t in outermost(tokens, start + 1) if t.text in (",", *RELATIONS)][:2]
        if [tokens[mark].text for mark in marks] != [",", ">"]:
            continue
        comma, end = marks
        if _is_inner_product(tokens, start, comma, end):
            tokens[start] = replace(token, text="⟨")
            tokens[end] = replace(tokens[end], text="⟩")
    return tokens


def _is_inner_product(tokens: Tokens, start: int, comma: int, end: int) -> bool:
    """Whether the <, the comma and the > at these positions are one inner product."""
    before = token_at(tokens, start - 1)
    if not ends_operand(before) and before.text not in ("|", "‖"):
        return True  # there is nothing to its left that < could compare
    sides = (tokens[start:comma], tokens[comma:end])
    has_letters = all(any(token.kind == "name" for token in side) for side in sides)
    after = token_at(tokens, end + 1)
    compares = after.kind == "number" or (after.kind == "name" and not tokens[start].glued)
    return has_letters and not compares


def _with_calls_of_mod(tokens: list[Token]) -> list[Token]:
    """In mod(a, b), which is how a reading is printed, mod is a function and not a sign."""
    for position, token in enumerate(tokens):
        is_applied = token.text == "mod" and token_at(tokens, position + 1).text == "("
        if is_applied and any(t.text == "," for _, t in outermost(tokens, position + 2)):
            tokens[position] = replace(token, kind="function")
    return tokens
