"""The checker's answer, and its wording."""

import math
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from typing import Literal

import numpy as np

from .display import Line, Markdown, Plain, tex
from .domains import Point
from .search.elimination import exactly

LARGEST_SHOWN = 6  # the matrix of more points is too wide to read
LEAST_DIGITS = 3  # significant ones, of a value
DIGITS_OF_SUM = 6  # of the sum that a reader redoes from the printed values
DIGITS_IN_FULL = 9  # a longer number gets an exponent
DECIMALS_IN_FULL = 4  # and so does one that begins after this decimal place, as in Python
REDONE_WITHIN = Fraction(1, 20)  # how well the printed digits must give the sum aᵀKa
TABLE_WIDTH = 72  # characters
MOST_COLUMNS = 4
COLUMN_RULE = "  |  "


@dataclass(frozen=True, repr=False, eq=False)
class Verdict:
    """What `check` found.

    A proved verdict has the `proof`, step by step. A refuted one has `points`, their `matrix` K,
    and integer `weights` a with aᵀKa < 0, or no weights if the two points show an asymmetry.
    An undecided one has `notes` on what was tried.
    """

    status: Literal["proved", "refuted", "undecided"]
    name: str
    domain: str = ""
    proof: tuple[Line, ...] = ()
    points: list[Point] | None = None
    weights: np.ndarray | None = None
    matrix: np.ndarray | None = None
    notes: tuple[tuple[str, str], ...] = ()  # a sentence, and the user's text that ends it

    def __bool__(self) -> bool:
        raise TypeError("A verdict has three values, not two: compare verdict.status instead.")

    def __repr__(self) -> str:
        return self.written(Plain())

    def _repr_markdown_(self) -> str:
        return self.written(Markdown())

    def written(self, style: Plain) -> str:
        label = style.strong(f"{self.status.capitalize()}:")
        return style.document([f"{label} {self._claim(style)}", *self._reasons(style)])

    def _claim(self, style: Plain) -> str:
        name = style.quote(self.name)
        if self.status == "proved":
            return f"{name} is a kernel."
        verb = "is not" if self.status == "refuted" else "may or may not be"
        where = f" on {style.quote(self.domain)}" if self.domain else ""
        return f"{name} {verb} a kernel{where}."

    def _reasons(self, style: Plain) -> list[str]:
        if self.status == "refuted":
            return self._counterexample(style)
        return [*self._steps(style), *self._notes(style)]

    def _steps(self, style: Plain) -> list[str]:
        if not self.proof:
            return []
        return [style.numbered([style.line(line) for line in self.proof])]

    def _notes(self, style: Plain) -> list[str]:
        return [
            style.either(note, note) + (f" {style.quote(text)}" if text else "")
            for note, text in self.notes
        ]

    def _counterexample(self, style: Plain) -> list[str]:
        assert self.points is not None and self.matrix is not None
        points = [point_text(x) for x in self.points]
        K = exactly(self.matrix)
        if self.weights is None:
            return _asymmetry(points, K, style)
        a = self.weights.astype(object)
        if len(a) == 1:
            return _negative_diagonal(points[0], K, style)
        if len(a) <= LARGEST_SHOWN:
            return _few_points(points, K, a, style)
        return _many_points(points, K, a, style)


def _asymmetry(points: list[str], K: np.ndarray, style: Plain) -> list[str]:
    shown, _ = _digits(K, np.array([[0, 1], [-1, 0]], dtype=object))
    x, y = map(style.quote, points)
    values = style.say(f"$k(x, y) = {shown[0][1]}$ but $k(y, x) = {shown[1][0]}$")
    return [f"It is not symmetric: at the points {x} and {y}, {values}."]


def _negative_diagonal(point: str, K: np.ndarray, style: Plain) -> list[str]:
    value = _number(K[0, 0], LEAST_DIGITS)
    rest = style.say(f"and the weight $a = 1$. Then $aᵀKa = k(x, x) = {value} < 0$.")
    return [f"Take the one point {style.quote(point)} {rest}"]


def _few_points(points: list[str], K: np.ndarray, a: np.ndarray, style: Plain) -> list[str]:
    shown, total = _digits(K, np.outer(a, a))
    names = ", ".join(map(style.quote, points))
    weights = a.tolist()
    lead = style.say("Their matrix $K$ and the weights $a$ are")
    return [
        f"Take the {len(a)} points {names}. {lead}",
        style.either(_plain_matrices(shown, weights), _typeset_matrices(shown, weights)),
        style.say(f"So $aᵀKa =$ {_terms(shown, weights)}${total} < 0$, which no kernel allows."),
    ]


def _many_points(points: list[str], K: np.ndarray, a: np.ndarray, style: Plain) -> list[str]:
    total = _number(a @ K @ a, LEAST_DIGITS)
    conclusion = style.say(f"Then $aᵀKa = {total} < 0$, which no kernel allows.")
    if style.in_python:
        conclusion += f" {style.say('Their matrix $K$ is in')} {style.quote('verdict.matrix')}."
    return [
        style.say(f"Take these {len(a)} points, with the weights $a$:"),
        style.block(_table(points, a.tolist())),
        conclusion,
    ]


def _table(points: list[str], a: list[int]) -> str:
    """Each point beside its weight, in as many columns as fit a narrow page."""
    names = [" ".join(x.splitlines()) for x in ("point", *points)]
    weights = ["a", *map(str, a)]
    left = max(map(len, names))
    right = max(map(len, weights))
    head, *cells = (f"{x:<{left}}  {w:>{right}}" for x, w in zip(names, weights, strict=True))
    columns = max(1, min(MOST_COLUMNS, TABLE_WIDTH // len(head + COLUMN_RULE)))
    rows = math.ceil(len(cells) / columns)
    lines = [[head] * len(cells[::rows]), *(cells[i::rows] for i in range(rows))]
    return "\n".join("  " + COLUMN_RULE.join(line) for line in lines)


def _typeset_matrices(K: list[list[str]], a: list[int]) -> str:
    rows = r" \\ ".join(" & ".join(row) for row in K)
    lines = [rf"K = \begin{{pmatrix}} {rows} \end{{pmatrix}},", f"a = {tuple(a)}ᵀ."]
    return "\n\n".join(f"$$ {tex(line)} $$" for line in lines)


def _plain_matrices(K: list[list[str]], a: list[int]) -> str:
    width = max(len(k) for row in K for k in row)
    block = "\n      ".join("  ".join(k.rjust(width) for k in row) for row in K)
    return f"  K = {block}\n  a = ({', '.join(map(str, a))})"


def _terms(K: list[list[str]], a: list[int]) -> str:
    """aᵀKa written out, if K is a symmetric 2 × 2 matrix: apart, so that a line can break."""
    if len(a) > 2 or K[0][1] != K[1][0]:
        return ""
    p, q, r = (f"({k})" if k[0] == "-" else k for k in (*K[0], K[1][1]))
    terms = f"${a[0] ** 2} · {p} + {2 * a[0] * a[1]} · {q} + {a[1] ** 2} · {r} =$ "
    return terms.replace("+ -", "- ")


def _digits(K: np.ndarray, W: np.ndarray) -> tuple[list[list[str]], str]:
    """K with so many digits that Σ Wᵢⱼ Kᵢⱼ can be redone from them; and that sum."""
    true = (W * K).sum()
    digits = LEAST_DIGITS
    while True:
        shown = [[_number(k, digits) for k in row] for row in K]
        total = (W * exactly(np.array(shown, dtype=object))).sum()
        if abs(total - true) <= abs(true) * REDONE_WITHIN:
            return shown, _number(total, DIGITS_OF_SUM)
        digits += 1


def _number(value: Fraction, digits: int) -> str:
    """Rounded to so many digits. An integer of up to nine digits is given in full."""
    if value.denominator == 1 and abs(value) < 10 ** max(digits, DIGITS_IN_FULL):
        return str(value)
    context = Context(prec=digits)
    rounded = context.divide(Decimal(value.numerator), Decimal(value.denominator))
    form = "f" if -DECIMALS_IN_FULL <= rounded.adjusted() < DIGITS_IN_FULL else "e"
    return f"{rounded.normalize(context):{form}}"


def point_text(x: object) -> str:
    """A point as it is written by hand: (1, 0.5) for an array, and {1, 2} for any set."""
    if isinstance(x, np.ndarray) and x.ndim == 1:
        return f"({', '.join(map(point_text, x.tolist()))})"
    if isinstance(x, set | frozenset):  # whose own order changes from run to run
        elements = sorted(map(point_text, x), key=lambda text: (len(text), text))  # 9 before 10
        return f"{{{', '.join(elements)}}}"
    if isinstance(x, float):
        return repr(float(x)).removesuffix(".0")
    return str(x) if isinstance(x, Fraction) else repr(x)
