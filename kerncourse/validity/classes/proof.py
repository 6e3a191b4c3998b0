"""Proofs by the construction rules (Chapter 3): a kernel is proved from its parts."""

from dataclasses import dataclass
from string import ascii_uppercase

from ...kernels.base import Kernel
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
SYMBOLS = {"phi": r"\phi", "parts": "P"}  # for a function that has no name; any other is f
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


def prove(k: Kernel) -> tuple[Step, ...]:
    """The steps for a kernel with no unproved piece, parts before the whole, none of them twice."""
    steps: list[Step] = []

    def number(k: Kernel) -> int:
        """The number of the step that proves k, which is added if there is none yet."""
        for i, step in enumerate(steps, 1):
            if step.kernel == k:
                return i
        parts = [number(part) for part in k.children.values()]
        steps.append(_step(k, len(steps) + 1, parts))
        return len(steps)

    number(k)
    return tuple(steps)


def _step(k: Kernel, n: int, parts: list[int]) -> Step:
    """Step n, which proves k from the steps with the numbers `parts`."""
    why = reason_of(k)
    if not type(k).__module__.startswith("kerncourse."):
        why += f" (as the class {type(k).__name__} states; this step is not checked)"
    left_in_tex = f"k_{{{n}}}(x, y)"
    own_rule = vars(type(k)).get("rule")  # an inherited one may not describe a subclass
    if not own_rule:
        return Step(k, f"{_name(n)} = {k!r}", f"{left_in_tex} = {k.formula()}", f": {why}")
    rule, formula = own_rule
    text, tex = _fill(formula, k, parts)
    reason = f" by the {rule} rule: {why}"
    return Step(k, f"{_name(n)}(x, y) = {text}", f"{left_in_tex} = {tex}", reason)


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
            symbol = SYMBOLS.get(name, "f")
            text[name] = python(value).replace("<lambda>", name)
            tex[name] = tex_name(value, symbol) if callable(value) else tex_number(value)
    for plain, typeset in TEX.items():
        tex_formula = tex_formula.replace(plain, typeset)
    return formula.format(**text), tex_formula.format(**tex)
