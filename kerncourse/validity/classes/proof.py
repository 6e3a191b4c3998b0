"""Proofs by the construction rules (Chapter 3): a kernel is proved from its parts."""

from dataclasses import dataclass
from itertools import combinations
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from ...kernels.base import Kernel
from ...kernels.inputs import KernelOverflow, Point
from ...kernels.points import LONG_EXCERPT, as_points, excerpt
from ...kernels.printing import python, tex_name, tex_number
from ..display import Markdown, Plain

# What to replace in a rule's formula, to make TeX of it.
TEX = {
    "·": r"\cdot",
    "exp ": r"\exp ",
    "√({A}(x, x) {A}(y, y))": r"\sqrt{{{A}(x, x)\,{A}(y, y)}}",
    "^{exponent}": "^{{{exponent}}}",
    "₁": "_1",
    "₂": "_2",
    "Σ {A}(u, v) over u ∈ {parts}(x), v ∈ {parts}(y)": r"\sum_{{u \in {parts}(x)}} "
    r"\sum_{{v \in {parts}(y)}} {A}(u, v)",
}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, repr=False)
class Step:
    """One line of a proof: `kernel`, written `plain` or in `tex`, is a kernel for this `reason`."""

    kernel: Kernel
    plain: str
    tex: str
    reason: str

    @property
    def text(self) -> str:
        return f"{self.plain} is a kernel{Plain().say(self.reason)}."

    @property
    def markdown(self) -> str:
        return f"${self.tex}$ is a kernel{Markdown().say(self.reason)}."

    def __repr__(self) -> str:
        return self.text


def reason_of(k: Kernel) -> str:
    """Why it is valid. Only its own class can say: a subclass may compute anything."""
    return vars(type(k)).get("reason", "")


def leaves(k: Kernel) -> list[Kernel]:
    """The pieces of an expression that are not themselves built by a rule."""
    if reason_of(k) and (k.children or k.rule):
        return [leaf for part in k.children.values() for leaf in leaves(part)]
    return [k]


def unproved(k: Kernel) -> list[Kernel]:
    """The pieces that nothing vouches for."""
    return [leaf for leaf in leaves(k) if not reason_of(leaf)]


def require_defined(k: Kernel, points: list[Point] | None = None) -> None:
    """Refuse a kernel whose parts share no kind of point, or that fails at one of these points."""
    _demands(k)
    X = np.empty(0) if points is None else as_points(points, "domain")
    for i in range(len(X)):
        try:
            with np.errstate(all="ignore"):
                k.gram(X[i : i + 1], X[[0, i]])
        except KernelOverflow:  # a limit of the floats, not of the kernel
            continue
        except (ValueError, TypeError, ArithmeticError, LookupError) as error:
            point = excerpt(X[i], LONG_EXCERPT)
            raise ValueError(
                f"{k!r} is not defined at {point}, a point of the domain: {error}"
            ) from error


def _demands(k: Kernel) -> dict[str, Kernel]:
    """The kinds of point that the parts of a kernel ask for, each with a part that asks."""
    inherited = [_demands(child) for child in k.children.values()]
    sizes = [np.size(v) for n, v in k.arguments.items() if _per_input(k, n, v)]
    own_kind = f"{k.takes} of shape ({sizes[0]},)" if sizes else k.takes
    demands = {own_kind: k}
    if type(k)._seen is Kernel._seen:  # its children see its own points
        demands |= {kind: part for found in inherited for kind, part in found.items()}
    for a, b in combinations(sorted(demands), 2):
        is_special_case = b.startswith(a)  # as "vectors of shape (2,)" is of "vectors"
        can_be_pair = "pairs" in (a, b) and "strings" not in (a, b)  # a vector or a graph can
        if not (is_special_case or can_be_pair):
            raise ValueError(
                f"{k!r} is not defined on any point: {demands[a]!r} takes {a}, but {demands[b]!r} "
                f"takes {b}. Give each its own component with kc.direct_sum, kc.tensor or .on()."
            )
    return demands


def _per_input(k: Kernel, name: str, value: ArrayLike) -> bool:
    """Whether this argument holds a length for each input, and so fixes their number."""
    return k.natural_scales.get(name) == "length" and np.ndim(value) == 1


def prove(k: Kernel, points: list[Point] | None = None) -> tuple[Step, ...]:
    """The steps for a kernel with no unproved piece, parts before the whole, none of them twice.

    The rules hold where the kernel is defined, so it is first tried at the `points`, if given.
    """
    require_defined(k, points)
    steps: list[Step] = []

    def number(k: Kernel) -> int:
        """The number of the step that proves k, which is added if there is none yet."""
        for i, step in enumerate(steps, 1):
            if step.kernel == k:
                return i
        numbers = [number(part) for part in k.children.values()]
        why = reason_of(k)
        if not type(k).__module__.startswith("kerncourse."):
            why += f" (as the class {type(k).__name__} states; this step is not checked)"
        if k.rule and "rule" in vars(type(k)):
            text, tex = _fill(k.rule[1], k, numbers)
            text = f"(x, y) = {text}"
            reason = f" by the {k.rule[0]} rule: {why}"
        else:
            text = f" = {k!r}"
            tex = k.formula()
            reason = f": {why}"
        n = len(steps) + 1
        steps.append(Step(k, _name(n) + text, f"k_{{{n}}}(x, y) = {tex}", reason))
        return n

    number(k)
    return tuple(steps)


def _name(n: int) -> str:
    return f"k{n}".translate(SUBSCRIPTS)


def _fill(formula: str, k: Kernel, numbers: list[int]) -> tuple[str, str]:
    """A rule's formula for this kernel, as plain text and as TeX."""
    text = {}
    tex = {}
    tex_formula = formula
    for letter, n in zip(ascii_uppercase, numbers, strict=False):
        text[letter] = _name(n)
        tex[letter] = f"k_{{{n}}}"
    for name, value in k.arguments.items():
        if not isinstance(value, Kernel):
            symbol = {"phi": r"\phi", "parts": "P"}.get(name, "f")
            text[name] = python(value).replace("<lambda>", name)
            tex[name] = tex_name(value, symbol) if callable(value) else tex_number(value)
    for plain, typeset in TEX.items():
        tex_formula = tex_formula.replace(plain, typeset)
    return formula.format(**text), tex_formula.format(**tex)
