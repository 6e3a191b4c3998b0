"""Cut a display into its statements, at rows, columns, wide spaces and linking words."""

import re
from dataclasses import dataclass, field

from tools.text.tex.spellings import IMPLICATIONS, RELATIONS

SIGNS = {"+", "-", r"\pm", r"\mp"}
JOINING = RELATIONS | IMPLICATIONS | SIGNS | {r"\cdot", r"\times"}
BREAKS = {r"\newline", r"\quad"}
CONDITION_WORDS = "for|if|when|whenever|für|fuer|falls|wenn"
LINKING_WORDS = (
    r"and|where|with|so|hence|thus|then|therefore|since|because|but|i\. ?e\.|that is|such that"
    r"|(?:mini|maxi)mi[sz]e|subject to|s\. ?t\.|und|wobei|mit|also|dann|gilt|folgt|daher|somit|da"
    r"|weil|aber|d\. ?h\.|so ?dass|(?:mini|maxi)miere|unter(?: de[rn] Nebenbedingung(?:en)?)?"
    r"|u\. ?d\. ?N\."
)
CONDITION = re.compile(rf"\\text\{{[\s,]*(?:{CONDITION_WORDS})\s*\}}")
LINK = re.compile(rf"\\text\{{[\s,]*(?:(?:{LINKING_WORDS})(?![a-z])[\s,:]*)+\}}", re.IGNORECASE)
FOR_ALL = re.compile(
    r"\\text\{[\s,]*(?:for (?:all|every|each|any)|f(?:ü|ue)r (?:alle|jede[nrs]?))\b"
)
UNIT = re.compile(r"\\(?:text|mathrm)\{\s*(?:[mµ]?s|min|h|[kMGT]i?B|bytes?|[kcm]?m|k?g|MPa)\s*\}")


@dataclass
class Piece:
    tokens: list[str] = field(default_factory=list)
    is_condition: bool = False  # it follows "for" or "if"
    is_aside: bool = False  # it stands under a brace


def pieces(tokens: list[str]) -> list[Piece]:
    tokens = _with_columns_parted(_without_unit(tokens))
    found = [Piece()]
    in_cases = False
    in_quantifier = False  # "for all x" says what every check assumes, so it is left out
    for i, token in enumerate(tokens):
        in_cases = token == r"\begin{cases}" or (in_cases and token != r"\end{cases}")
        is_condition = bool(CONDITION.match(token))
        is_aside = token == r"\aside"
        if in_cases:
            found[-1].tokens.append(token)
        elif is_condition or is_aside or LINK.match(token):
            found.append(Piece([], is_condition, is_aside))
            in_quantifier = False
        elif token in BREAKS or (in_quantifier and token == ":"):
            if in_quantifier or not _continues(found[-1].tokens, tokens[i + 1 :]):
                found.append(Piece())
            in_quantifier = False
        elif FOR_ALL.match(token):
            in_quantifier = True
        elif not in_quantifier and token != "&":
            found[-1].tokens.append(token)
    return _tidied(found)


def _tidied(found: list[Piece]) -> list[Piece]:
    """Without closing punctuation, empty pieces, or remarks beside a statement."""
    for piece in found:
        while piece.tokens and piece.tokens[-1] in (",", ".", ":"):
            piece.tokens.pop()
    found = [piece for piece in found if piece.tokens]
    return [piece for piece in found if not _is_remark(piece.tokens)] or found


def _without_unit(tokens: list[str]) -> list[str]:
    """A formula may end on a number with its unit. Two units would need converting."""
    units = [token for token in tokens if UNIT.match(token)]
    if len(tokens) > 1 and units == tokens[-1:] and tokens[-2][0].isdigit():
        return tokens[:-1]
    return tokens


def _with_columns_parted(tokens: list[str]) -> list[str]:
    """In a row of `align`, the first & only aligns, the second opens a column, and so on."""
    parted = []
    count = 0
    for token in tokens:
        count = 0 if token == r"\newline" else count + (token == "&")
        parted.append(r"\quad" if token == "&" and count % 2 == 0 else token)
    return parted


def _continues(before: list[str], after: list[str]) -> bool:
    """Whether a statement goes on across a break."""
    start = next((i for i, token in enumerate(after) if token not in {*BREAKS, "&"}), len(after))
    end = next((i for i in range(start, len(after)) if after[i] in BREAKS), len(after))
    row = after[start:end]
    if not before or not row or before[-1] in (",", "."):
        return False
    if before[-1] in JOINING or _is_open(before):
        return True
    if row[0] in SIGNS:  # "+ c" goes on, but "−b = 2" is a statement of its own
        is_indented = "&" in after[:start]
        return is_indented or not (RELATIONS & set(row) and RELATIONS & set(before))
    return row[0] in JOINING or _is_operator(before)


def _is_open(tokens: list[str]) -> bool:
    """Whether a bracket has yet to be closed."""
    return sum(map(tokens.count, "([{")) > sum(map(tokens.count, ")]}"))


def _is_operator(tokens: list[str]) -> bool:
    r"""Whether this is only `\min_{w}`, which a wide space parts from its objective."""
    opens_so = tokens[:2] in ([r"\min", "_"], [r"\max", "_"])
    return opens_so and tokens[-1] == "}" and tokens.count("}") == 1


def _is_remark(tokens: list[str]) -> bool:
    """Words in the margin, or an equation's number typed by hand."""
    match tokens:
        case ["(", number, ")"] if re.fullmatch(r"[\d.]+|\*", number):
            return True
    return all(token.startswith(r"\text{") or token in ("(", ")") for token in tokens)
