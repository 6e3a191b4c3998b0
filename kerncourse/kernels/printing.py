"""How a kernel is written, as Python and as TeX, from two templates: `spelling` and `typeset`.

In a template, {k:product} puts k in brackets if it binds less tightly than a product. TeX also has
{a:squared}, {a:signed} for a term that may be 0, and {phi:g} for the letter of a nameless function.
The templates of the package's own kernels are in notation.py.
"""

import re
from collections.abc import Callable
from functools import partial
from string import Formatter
from typing import Any, ClassVar, NamedTuple

from .parameters import Parameterised

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly an expression binds
BINDING = {"product": PRODUCT, "power": POWER, "atom": ATOM}


class Notation(NamedTuple):
    """How one class of kernels is written."""

    typeset: str | Callable[[Any, str, str], str] = ""  # a template, or a function of k, x and y
    spelling: str = ""  # if empty, a call of the class
    precedence: int = ATOM


class Printable(Parameterised):
    """An expression that prints as it was typed, and shows its formula in a notebook."""

    # A class outside the package states its notation here.
    typeset: ClassVar[str]
    spelling: ClassVar[str]
    precedence: ClassVar[int]

    def formula(self, x: str = "x", y: str = "y") -> str:
        """The right-hand side of k(x, y) = …, in TeX."""
        typeset = self._notation.typeset
        if callable(typeset):
            return typeset(self, x, y)
        if not typeset:
            raise NotImplementedError(f"{type(self).__name__} must define typeset or formula.")
        return fill(typeset, self.arguments | {"x": x, "y": y}, partial(tex, x=x, y=y))

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={{{name}}}" for name in self.arguments)
        template = self._notation.spelling or f"{type(self).__name__}({listed})"
        text = fill(template, self.arguments, python)
        if not self.held:
            return text
        if self._notation.precedence < ATOM:
            text = f"({text})"
        return f"{text}.fixed({', '.join(map(repr, sorted(self.held)))})"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle k(x, y) = {self.formula()}$"

    @property
    def _notation(self) -> Notation:
        """What the class states, and for the rest the notation of its ancestor in the package."""
        from .notation import NOTATION  # it needs the subclasses: see the rules in base.py

        ancestors = (NOTATION[kind] for kind in type(self).__mro__ if kind in NOTATION)
        stated = {name: getattr(self, name) for name in Notation._fields if hasattr(self, name)}
        return next(ancestors, Notation())._replace(**stated)


def fill(template: str, values: dict[str, Any], show: Callable[[Any, str], str]) -> str:
    """The template, with show(value, how) for each {name:how}."""
    pieces = []
    for text, name, how, _ in Formatter().parse(template):
        pieces.append(text)
        if name:
            pieces.append(show(values[name], how or ""))
    return "".join(pieces)


def python(value: object, how: str = "") -> str:
    """A typed number as it was typed, a fitted one to four digits, a function by its name."""
    if isinstance(value, float):
        typed = f"{value:.10g}"  # nobody types more digits than that
        return typed if float(typed) == value else f"{value:.4g}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(python, value))}]"
    if isinstance(value, Printable) and _needs_brackets(value, how) and not value.held:
        return f"({value!r})"
    return getattr(value, "__name__", None) or repr(value)


def tex(value: Any, how: str = "", x: str = "x", y: str = "y") -> str:
    """A kernel of x and y, a function or a number as TeX. A string is TeX already."""
    if isinstance(value, Printable) and how in ("", *BINDING):
        formula = value.formula(x, y)
        return rf"\left({formula}\right)" if _needs_brackets(value, how) else formula
    if callable(value):
        return tex_name(value, how)
    if isinstance(value, tuple):
        return f"({', '.join(map(tex_number, value))})"
    if how == "signed":
        sign = "+" if value > 0 else "-"
        return f" {sign} {tex_number(abs(value))}" if value else ""
    text = value if isinstance(value, str) else tex_number(value)
    if how == "squared":
        return f"({text})^2" if "^" in text else f"{text}^2"
    return text


def tex_number(value: float) -> str:
    """The same digits, with a power of ten for Python's exponent."""
    digits, _, exponent = python(value).partition("e")
    return rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits


def tex_name(function: object, default: str) -> str:
    """A function's name, or a letter if the name is no plain word, as with a lambda."""
    name = getattr(function, "__name__", "")
    if not re.fullmatch(r"[A-Za-z]\w*", name, flags=re.ASCII):
        return default
    return name if len(name) == 1 else r"\operatorname{" + name.replace("_", r"\_") + "}"


def _needs_brackets(k: Printable, how: str) -> bool:
    return k._notation.precedence < BINDING.get(how, SUM)
