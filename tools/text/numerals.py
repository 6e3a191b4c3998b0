"""Numbers as English and German writers print them: 1,250.5 and 1.250,5; 93 %; twenty-four."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tools.text.findings import Unchecked

UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
GERMAN_UNITS = "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf"
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6}
WORDS = {
    **{word: n for units in (UNITS, GERMAN_UNITS) for n, word in enumerate(units.split())},
    **{word: 10 * n for n, word in enumerate(TENS.split(), 2)},
    **{"once": 1, "twice": 2},
}
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

_SPACE = r"(?:[ \u00a0\u2009\u202f]|&nbsp;|&thinsp;)"
# Grouped by spaces or apostrophes, as in 1 250, or not at all.
_DIGITS = rf"[1-9][0-9]{{0,2}}(?:(?:{_SPACE}|['’])[0-9]{{3}})+(?![0-9])|[0-9]+"
_RAISED = "[⁻⁰¹²³⁴-⁹]+"
PERCENT = rf"{_SPACE}?%|{_SPACE}(?:percent|per cent|Prozent)\b"
IN_DIGITS = (
    r"(?:(?<![\w)])[-−])?(?<![\w.])(?<![A-Za-z]-)"  # not the 2 of "x2" or of "rank-2"
    rf"(?>(?:{_DIGITS})(?:[.,][0-9]+)*)(?:/[0-9]+)?"  # 1,250.5 or 3/4
    rf"(?:[eE][-−+]?[0-9]+|(?:{_SPACE}?[×·]{_SPACE}?10)?{_RAISED})?"  # e-7 or × 10⁻⁷
    rf"(?:{PERCENT})?"
    r"(?!\w|-[A-Za-z])"  # nor that of "2nd" or of "2-D"
)
# 3 · 4 = 12, typed without TeX. It must be all of its equation, so no operator may stand beside it.
_OPERATORS = r"-+−–·×*/:=≈<>≤≥^√"
_OPERATION = rf"(?: [-+−·×*/] |[+·×])(?:{IN_DIGITS})"
IN_ARITHMETIC = (
    rf"(?<![{_OPERATORS}])(?<![-+−–·×*/=≈^√] )(?<![\d)] )(?<!\d[,.])(?<! : )"  # nothing before
    rf"(?>(?:{IN_DIGITS})(?:{_OPERATION})+ [=≈] (?:{IN_DIGITS})(?:{_OPERATION})*)"
    rf"(?! ?[-+−·×*/=≈^(π]| : |[!°])"  # nothing after
)
_WORD = "|".join([*WORDS, *SCALES])
_SCALE = "|".join(SCALES)
# "twenty-four", "two hundred and six"
IN_WORDS = rf"(?i:\b(?:(?:{_WORD})(?:-| (?={_SCALE}))|(?:{_SCALE}) (?:and )?)*(?:{_WORD}))"

# A number with separators: 0.5, 0{,}5 or 10\,000.
IN_TEX = re.compile(r"(?<![\d.])\d+(?:(?:\.|\{,\}|\\[, ](?=\d{3}(?!\d)))\d+)+")
# 0.1\overline{6}: its whole part, its fixed digits, and its period in braces or without.
RECURRING = re.compile(r"(?<![\d.])(\d+)(?:[.,]|\{,\})(\d*)\\(?:overline|bar)\s*(?:\{(\d+)\}|(\d))")
# 0,5, unless it is part of a longer list such as 0,1,2.
BARE_COMMA = re.compile(r"(?<![\d.])(?<!\d,)\d+,\d+(?![\d.]*\d|,\d|,\s*\\[lc]?dots)")
BRACKET = re.compile(r"_\s*\{|\\[{}]|\\[lr]angle|[()\[\]{}]")
CLOSING = (")", "]", "}", r"\}", r"\rangle")
GERMAN = re.compile(r"\b(?:der|die|das|und|ist|sind|nicht|eine?|mit|für|von|gilt|wir|sei)\b", re.I)
ENGLISH = re.compile(r"\b(?:the|and|is|are|not|with|for|of|it|we|to)\b", re.I)


class Convention(NamedTuple):
    """How a passage writes decimals. That decides whether 1,250 is more than a thousand."""

    point: bool = True
    comma: bool = False


def convention(words: str, numbers: Iterable[str]) -> Convention:
    """Numbers with only one reading show it. If there is none, the language does."""
    signs = set()
    for number in numbers:
        readings = _readings(number.replace("{,}", ","))
        if len(readings) == 1:
            signs |= {sign for sign in readings if sign in number}
    if not signs:
        signs = {"," if len(GERMAN.findall(words)) > len(ENGLISH.findall(words)) else "."}
    return Convention(point="." in signs, comma="," in signs)


def _readings(number: str) -> dict[str, str]:
    """For each decimal sign that the number may have, the number as Python writes it."""
    found = {}
    for decimal, thousands in ((".", ","), (",", ".")):
        grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+"
        if re.fullmatch(rf"(?:{grouped}|\d+)(?:[{decimal}]\d+)?", number):
            found[decimal] = number.replace(thousands, "").replace(decimal, ".")
    return found


def _plain(number: str, decimals: Convention) -> str:
    """The number as Python writes it."""
    readings = _readings(number)
    if not readings:
        raise Unchecked(f"{number} is no number: in a list, put a space after each comma")
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if decimals.point == decimals.comma:
        whole = re.sub(r"\D", "", number)
        raise Unchecked(
            f"{number} has two readings, since this section has decimal points and decimal commas: "
            f"keep to one kind, or write {whole}"
        )
    return readings["." if decimals.point else ","]


def prose_as_tex(number: str, decimals: Convention) -> str:
    if number[0].isalpha():
        return str(_from_words(number))
    tex = re.sub(PERCENT, r"\\%", number).replace("−", "-")
    tex = re.sub(rf"{_SPACE}|['’]", "", tex)
    tex = re.sub(r"\d[\d.,]*", lambda digits: _plain(digits[0], decimals), tex)
    tex = re.sub(_RAISED, lambda power: f"^{{{power[0].translate(SUPERSCRIPTS)}}}", tex)
    return re.sub(r"[eE]\+?(-?\d+)", r"× 10^{\1}", tex)


def _from_words(words: str) -> int:
    total = 0
    group = 0  # what has been read since the last "thousand" or "million"
    for word in re.findall(r"\w+", words.lower()):
        if word == "hundred":
            group = 100 * (group or 1)
        elif word in SCALES:
            total += SCALES[word] * (group or 1)
            group = 0
        elif word != "and":
            group += WORDS[word]
    return total + group


def with_plain_numbers(tex: str, decimals: Convention) -> str:
    """The formula with decimal points, and with no separators of thousands."""
    if match := re.search(r"(?<![\w^_])(\d+(?:\.\d+)?)e(-\d+|\d+)", tex):
        raise Unchecked(rf"{match[0]} has two readings: write {match[1]} \cdot 10^{{{match[2]}}}")
    tex = RECURRING.sub(_as_fraction, tex)
    tex = BARE_COMMA.sub(lambda pair: _with_its_comma_settled(pair, decimals), tex)
    return IN_TEX.sub(lambda number: _plain(re.sub(r"\\[, ]|[{}]", "", number[0]), decimals), tex)


def _as_fraction(recurring: re.Match[str]) -> str:
    """0.1666… is (16 − 1)/90."""
    whole = recurring[1]
    fixed = recurring[2]
    period = recurring[3] or recurring[4]
    top = int(whole + fixed + period) - int(whole + fixed)
    bottom = "9" * len(period) + "0" * len(fixed)
    return rf"(\frac{{{top}}}{{{bottom}}})"


def _with_its_comma_settled(pair: re.Match[str], decimals: Convention) -> str:
    """`0,5` may be one number or two. As one, it is written `0{,}5`."""
    as_one = pair[0].replace(",", "{,}")
    opening, inside = _enclosure(pair)
    follows_an_index = re.search(r"\b[i-n]\s*=\s*$", pair.string[: pair.start()])
    if opening.startswith("_") or follows_an_index:
        return pair[0]  # λ_{1,2}, or i = 1,2
    if opening in ("", "{"):
        is_no_list = re.fullmatch(r"0,\d\d+|\d+,0\d+|\d{1,3},\d{3}", pair[0])  # 0,37 1,05 10,000
        if decimals.comma or is_no_list:
            return as_one
    elif ";" in inside.replace(r"\;", "") or (decimals.comma and r"\mid" in inside):
        return as_one  # (0,5; 1,5)
    elif ", " not in inside and (not decimals.comma or re.fullmatch(r"[-\d,\s]+", inside)):
        return pair[0]  # (0,1)
    two = pair[0].replace(",", ", ")
    raise Unchecked(f"{pair[0]} has two readings: write {as_one} for one number, or {two} for two")


def _enclosure(pair: re.Match[str]) -> tuple[str, str]:
    """The innermost bracket that is open at a match, and all that it holds."""
    opened: list[re.Match[str]] = []
    for bracket in BRACKET.finditer(pair.string):
        if bracket[0] not in CLOSING:
            opened.append(bracket)
        elif opened:
            opening = opened.pop()
            if opening.end() <= pair.start() < bracket.start():
                return opening[0], pair.string[opening.end() : bracket.start()]
    return "", pair.string
