"""A proof in numbered lines: as plain text, and with TeX between dollars."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import sympy as sp

from .. import tree
from ..printing import GREEK
from . import terms
from .notation import ATOM, PRODUCT, SUM, Notation
from .reasons import between, equation, inequality
from .rules.construction import assumed
from .rules.integrals import WEIGHTS
from .sentences import Sentence, Value, Why, joined, say
from .setting import Setting
from .space import MAPPED, Space
from .steps import Proof, Step

Medium = Literal["text", "markdown"]

OWN_LETTERS = "abcghkmnprstuvzKLQRφψωτλ"  # those that the rules' sentences use
SPARE_LETTERS = "wqξηζρνχκμβδθCDFGHMNSTUVW"
PLACES = {"": SUM, "factor": PRODUCT, "base": ATOM}
MOST_TERMS_SHOWN = 6  # of the right side of an equation
WIDEST = 28  # characters of a formula that fit the width of a phone
PRIVATE_USE = 0xE000  # characters that stand in for values while a sentence's own signs are typeset

TEX_SIGNS = {letter: rf"\{name} " for letter, name in GREEK.items()} | {
    "Σ": r"\sum ",
    "Π": r"\prod ",
    "∫": r"\int ",
    "∞": r"\infty ",
    "√": r"\sqrt ",
    "∪": r"\cup ",
    "∩": r"\cap ",
    "∈": r"\in ",
    "≥": r"\ge ",
    "≤": r"\le ",
    "−": "-",
    "·": r"\cdot ",
    "↦": r"\mapsto ",
    "…": r"\dots ",
    "⟨": r"\langle ",
    "⟩": r"\rangle ",
    "‖": r"\| ",
    "ᵀ": r"^\top ",
    "²": "^2",
    "′": "'",
    "″": "''",
}
FUNCTIONS = r"\b(exp|log|min|max|cosh|cos|sin|tan|arcsin|gcd)(?![a-z])"
# A subscript or a superscript: in brackets, which may hold one more pair, or a run of letters.
SCRIPT = r"([_^])(?:\(((?:[^()]|\([^()]*\))*)\)|([a-z]+))"
# A value that stands alone, after "=" or in an integral: what precedes it, its name, what follows.
BREAKABLE = r"(= |.*∫\S* |)\{(\w+)\}( d\S+|)"
# A letter that stands alone, or after the d of an integral. Subscripts are left as they are.
LETTER = r"(?<![^\W\d])(d?)([^\W\d_ᵀ²])(?![^\W\d_ᵀ²])"


@dataclass(frozen=True, repr=False)
class Line:
    """One line of a proof or a note on it. `rule` is the name of the rule that it uses."""

    text: str
    markdown: str
    rule: str = ""

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class WrittenProof:
    """The numbered steps, and the remarks that follow them."""

    lines: tuple[Line, ...]
    notes: tuple[Line, ...] = ()


def _free_letters(problem: tree.Problem) -> dict[str, str]:
    """For each of the proof's own letters, one that the problem does not use."""
    names = {getattr(part, "name", "") for part in tree.walk(problem.tree)}
    names |= {*problem.point_names, problem.dimension_name, *dict(problem.parameters)}
    taken = names | {letter for letter, name in GREEK.items() if name in names}
    spare = (letter for letter in SPARE_LETTERS if letter not in taken)
    letters = {letter: next(spare, letter) for letter in OWN_LETTERS if letter in taken}
    return letters | dict(zip("xy", problem.point_names, strict=True))


class Writer:
    """It turns sentences into lines, in the letters of one problem."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.letters = _free_letters(setting.problem)

    def line(self, sentence: Sentence, on: str = "", rule: str = "") -> Line:
        """`on` names the steps that the sentence builds on."""
        return Line(self._prose(sentence, on, "text"), self._prose(sentence, on, "markdown"), rule)

    def _prose(self, value: Value, on: str, medium: Medium) -> str:
        sentence = inequality(value) if isinstance(value, Why) else value
        values = dict(sentence.values)
        text = ""
        for position, piece in enumerate(sentence.template.split("$")):
            if position % 2:  # between two dollars
                text += self._maths(piece, values, medium)
                continue
            for words, name, _, _ in string.Formatter().parse(piece):
                text += words
                if name:
                    text += on if name == "on" else self._prose(values[name], on, medium)
        return text

    def _maths(self, template: str, values: dict[str, Value], medium: Medium) -> str:
        if medium == "text":
            return self._formula(template, values, tex=False)
        return " ".join(f"${piece.strip()}$" for piece in self._short_pieces(template, values))

    def _short_pieces(self, template: str, values: dict[str, Value]) -> Iterator[str]:
        """A line can break between two formulas only, so a long one is typeset in pieces."""
        if len(self._formula(template, values, tex=False)) <= WIDEST or "[" in template:
            yield self._formula(template, values, tex=True)
            return
        for side in re.split(r" (?== )", template):  # before each equals sign
            if breakable := re.fullmatch(BREAKABLE, side):
                yield from self._broken(breakable, values)
            else:
                yield self._formula(side, values, tex=True)

    def _broken(self, breakable: re.Match[str], values: dict[str, Value]) -> Iterator[str]:
        """Its terms or factors in TeX, as many to a piece as fit. Their plain text is the ruler."""
        before, name, after = breakable.groups()
        plain_parts = self._notation(tex=False).pieces(values[name])
        tex_parts = self._notation(tex=True).pieces(values[name])
        piece = self._formula(before, values, tex=True)
        width = len(self._formula(before, values, tex=False))
        for count, (plain, typeset) in enumerate(zip(plain_parts, tex_parts, strict=True)):
            if count and width + len(plain) > WIDEST:
                yield piece
                piece = "{}"  # so that TeX spaces a leading + as an operation, and not as a sign
                width = 0
            piece += f" {typeset}"
            width += len(plain)
        yield piece + self._formula(after, values, tex=True)

    def _notation(self, tex: bool) -> Notation:
        return Notation(self.setting, self.letters, tex)

    def _formula(self, template: str, values: dict[str, Value], tex: bool) -> str:
        """What stands between two dollars, with its values and the problem's letters put in."""
        notation = self._notation(tex)
        shown: dict[int, str] = {}

        def stand_in(text: str) -> str:
            code = PRIVATE_USE + len(shown)
            shown[code] = text
            return chr(code)

        def letter(match: re.Match[str]) -> str:
            differential, own_letter = match.groups()
            if own_letter not in self.letters:
                return match[0]
            name = self.letters[own_letter]
            if match.string.startswith("_", match.end()):  # a point called x_1 gives x_i, not x_1_i
                name = name.partition("_")[0]
            name = notation.name(name)
            return differential + stand_in(f"{{{name}}}" if tex and len(name) > 1 else name)

        own = ""
        for signs, name, place, _ in string.Formatter().parse(template):
            own += re.sub(LETTER, letter, signs)
            if name:
                own += stand_in(notation.show(values[name], PLACES[place or ""]))
        return (_as_tex(own) if tex else own).translate(shown)

    def proof(self, *proofs: Proof) -> tuple[Line, ...]:
        """One line for each claim. A formula that is a rule itself gets the rule's argument."""
        by_claim = {step.claim: step for proof in proofs for step in proof.steps()}
        numbers = {claim: number for number, claim in enumerate(by_claim, 1)}
        lines = []
        for claim, step in by_claim.items():
            is_rule_itself = claim == proofs[-1].step.claim and all(
                by_claim[premise].rule is assumed for premise in step.premises
            )
            on = _steps([numbers[premise] for premise in step.premises])
            lines.append(self.line(self._step(step, is_rule_itself), on, step.rule.name))
        return tuple(lines)

    def _step(self, step: Step, with_argument: bool) -> Sentence:
        claim = step.claim
        conclusion = step.conclusion
        assert conclusion is not None
        right = conclusion.formula if conclusion.shown is None else conclusion.shown
        is_long = len(sp.Add.make_args(right)) > MOST_TERMS_SHOWN
        notation = self._notation(tex=False)
        looks_new = notation.show(claim.formula) != notation.show(right).replace(" ·", "")
        differs = conclusion.formula != claim.formula
        subject = "${left} = {right}$" if differs and looks_new and not is_long else "${left}$"
        citation = step.rule.citation and f" ({step.rule.citation})"
        main = say(
            f"{subject} is {claim.kind.value}{{each}}{{points}}: {{reason}}{citation}.",
            left=claim.formula,
            right=right,
            each=self._for_each(claim.formula),
            points=self._on_points(claim.space),
            reason=conclusion.reason,
        )
        further = [
            conclusion.details,
            equation(claim.formula, conclusion.formula, claim.space) if differs else None,
            say(step.rule.argument) if with_argument and step.rule.argument else None,
        ]
        return joined(" ", [main, *(sentence for sentence in further if sentence)])

    def _for_each(self, e: sp.Expr) -> Sentence:
        """The free letters of a claim: i, the indices of series, the variables of integrals."""
        bound = {series.args[1] for series in e.atoms(terms.Series)}
        meanings = self.setting.meanings
        indices = [n for n in meanings if isinstance(meanings[n], tree.Index) and n not in bound]
        each = [say("$i$")] if terms.is_loose(e) else []
        each += [say("${n}$", n=n) for n in indices if e.has(n)]
        each += [say("${t} > 0$", t=t) for t in WEIGHTS if e.has(t)]
        return say(" for each {each}", each=joined(" and ", each)) if each else say("")

    def _on_points(self, space: Space) -> Sentence:
        """The points on which a claim holds, if they are not those of the problem."""
        is_mapped = space.x == MAPPED[:1]
        if not is_mapped and space.range == self.setting.space.range:
            return say("")
        if space.whole:
            kind = "integers"
        elif len(space.x) == 1 and not space.has_entries:
            kind = "numbers"
        else:
            kind = "vectors"
        if space.range.low.is_infinite and space.range.high.is_infinite:
            return say(" on all integers" if space.whole else f" on all real {kind}")
        return say(f" on the {kind} with {{ends}}", ends=between(space.x[-1], space.range))


def _steps(numbers: list[int]) -> str:
    """As in "steps 1, 2 and 4"."""
    if not numbers:
        return ""
    *others, last = sorted(numbers)
    return f"steps {', '.join(map(str, others))} and {last}" if others else f"step {last}"


def _as_tex(signs: str) -> str:
    """The mathematics of a sentence, which is typed as plain text."""
    signs = re.sub(SCRIPT, lambda m: f"{m[1]}{{{m[2] or m[3]}}}", signs)
    signs = re.sub(FUNCTIONS, r"\\\1", signs).replace("lcm", r"\operatorname{lcm}")
    signs = re.sub(r" d(?=\S$|\S )", r"\\, d", signs)  # the d of an integral
    return signs.translate(str.maketrans(TEX_SIGNS))
