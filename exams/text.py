"""The format of a kind's `TEXT`, and how values are written into it. See docs/exams.md."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

import numpy as np
import sympy

from exams.exact import Values
from exams.words import LANGUAGES, WORDS

_NAME = r"\w+(?:\[\d\])?"  # such as K, or x[0] for one entry
HEADER = re.compile(
    r"@(?:(?P<role>title|given|compute|argue)"
    r"|(?P<prove>prove)(?: in chapter (?P<chapter>\d+))?"
    r"|(?P<step>step) (?P<points>\d+(?:\.5)?)"
    rf"|(?P<ask>ask) (?P<answer>{_NAME}))"
    r"(?: if (?P<negated>not )?(?P<condition>\w+))?"
)
PLACEHOLDER = re.compile(
    rf"<<(?:(?P<style>signed|factor|root|list|verdict) )?(?P<name>{_NAME})"
    r"(?: of (?P<terms>.*?))?>>",
    re.DOTALL,
)
QUESTIONS = ("compute", "argue", "prove")


@dataclass(eq=False)
class Block:
    """A header such as `@step 1.5 if bias`, and the lines below it."""

    role: str
    points: float  # of a step
    answer: str  # the name that an `@ask` asks for
    chapter: int | None  # that a `@prove` needs, beside the kind's own
    condition: str | None
    negated: bool
    text: dict[str, str]  # by language
    parts: list["Block"] = field(default_factory=list)  # a question's `@step`s and `@ask`s

    def applies(self, values: Values) -> bool:
        if self.condition is None:
            return True
        holds = self.condition in variants(values) or values.get(self.condition) is True
        return holds != self.negated


def variants(values: Values) -> set[str]:
    """The names of the alternatives that `draw` chose."""
    return set(np.ravel(np.array(values.get("variants", []))))


@cache
def blocks(source: str) -> list[Block]:
    """The title, the setting and the questions, each question with its parts."""
    found: list[Block] = []
    for section in re.split(r"\n(?=@)", source.strip()):
        header, *lines = section.splitlines()
        block = _block(header, lines)
        if block.role not in ("step", "ask"):
            found.append(block)
        elif found and found[-1].role in QUESTIONS:
            found[-1].parts.append(block)
        else:
            raise ValueError(f"{header!r} must follow a @compute, an @argue or a @prove")
    return found


def _block(line: str, lines: list[str]) -> Block:
    header = HEADER.fullmatch(line)
    if header is None:
        raise ValueError(
            f"expected @title, @given, @compute, @argue, @prove, @step 1 or @ask K, not {line!r}"
        )
    return Block(
        role=header["role"] or header["prove"] or header["step"] or header["ask"],
        points=float(header["points"] or 0),
        answer=header["answer"] or "",
        chapter=int(header["chapter"]) if header["chapter"] else None,
        condition=header["condition"],
        negated=bool(header["negated"]),
        text=_by_language(lines),
    )


def _by_language(lines: list[str]) -> dict[str, str]:
    """`en: ` or `de: ` claims a line and the indented ones after it. The rest are shared."""
    text = dict.fromkeys(LANGUAGES, "")
    languages = LANGUAGES
    for line in lines:
        prefix, _, rest = line.partition(": ")
        if prefix in LANGUAGES:
            languages = (prefix,)
            line = rest
        elif not line.startswith(" "):
            languages = LANGUAGES
        # A displayed formula is a paragraph of its own.
        before = "\n" if line.startswith("$$") else ""
        after = "\n" if line.endswith("$$") else ""
        for language in languages:
            text[language] += f"{before}{line.strip()}{after}\n"
    return text


def look_up(name: str, values: Values) -> object:
    """The value of a name such as K or x[0]."""
    base, _, index = name.removesuffix("]").partition("[")
    if base not in values:
        raise ValueError(f"<<{name}>> is neither given nor solved and checked")
    return _array(values[base])[int(index)] if index else values[base]


def fill(text: str, values: Values, language: str) -> str:
    def replace(placeholder: re.Match[str]) -> str:
        value = look_up(placeholder["name"], values)
        if placeholder["terms"] is not None:
            terms = [term.strip() for term in placeholder["terms"].split(";")]
            return combination(_array(value), terms)
        if placeholder["style"] == "verdict":
            return WORDS[language].true if value else WORDS[language].false
        return _styled(value, placeholder["style"])

    return PLACEHOLDER.sub(replace, text).strip()


def _styled(value: object, style: str | None) -> str:
    if style == "root":
        return root(value)
    written = tex(value)
    if style == "list":
        return written.removeprefix("(").removesuffix(")")
    if style == "signed":
        return written if written.startswith("-") else f"+{written}"
    if style == "factor":
        return {"1": "", "-1": "-"}.get(written, written)
    return written


def root(square: object) -> str:
    """The simplified square root of the size of `square`, with its sign; or that of each entry."""
    if _array(square).ndim:
        return tex([root(entry) for entry in _array(square)])
    number = sympy.Rational(str(square))
    return sympy.latex(sympy.sign(number) * sympy.sqrt(abs(number)))


def combination(coefficients: Iterable[Fraction], terms: list[str]) -> str:
    """Such as 2x^2 - x + 3, from (2, -1, 3) and the terms x^2, x and 1."""
    written = ""
    for coefficient, term in zip(coefficients, terms, strict=True):
        if coefficient == 0:
            continue
        written += "-" if coefficient < 0 else "+"
        size = abs(coefficient)
        if term == "1":
            written += f"{tex(size)} "
        else:
            written += f"{_styled(size, 'factor')} {term}"
    return written.removeprefix("+").strip() or "0"


def tex(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, set):
        return r"\{" + ", ".join(map(tex, sorted(value))) + r"\}"
    array = _array(value)
    if array.ndim == 2:
        rows = r" \\[2pt] ".join(" & ".join(map(tex, row)) for row in array)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    if array.ndim == 1:
        return "(" + r",\, ".join(map(tex, array)) + ")"
    number = Fraction(array.item())
    if number.denominator == 1:
        return str(number)
    sign = "-" if number < 0 else ""
    return rf"{sign}\tfrac{{{abs(number.numerator)}}}{{{number.denominator}}}"


def _array(value: object) -> np.ndarray:
    return np.array(value, dtype=object)
