"""Terms in mathematical notation, as plain text and as TeX."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import sympy as sp
from sympy import Expr

from .. import tree
from ..printing import GREEK, Printer, tex_name
from . import terms
from .setting import Setting
from .terms import DIMENSION, POSITION, Entry, Image, Member
from .translation import LOOSE
from .trees import truth_table

# How tightly each form binds. A part that binds less tightly than its place gets brackets.
SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(5)
Written = tuple[str, int]  # a term's text, and how tightly it binds

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LETTERS = {name: letter for letter, name in GREEK.items()}

# Each form as text and as TeX. A # stands for the next argument.
FORMS = {
    "brackets": ("(#)", r"\left(#\right)"),
    "modulus": ("|#|", r"\left\lvert # \right\rvert"),
    "norm": ("‖#‖", r"\left\lVert # \right\rVert"),
    "inner product": ("⟨#, #⟩", r"\langle #, # \rangle"),
    "form": ("#ᵀ # #", r"#^\top # #"),
    "transpose": ("#ᵀ", r"#^\top"),
    "inverse": ("#⁻¹", "#^{-1}"),
    "floor": ("⌊#⌋", r"\lfloor # \rfloor"),
    "ceil": ("⌈#⌉", r"\lceil # \rceil"),
    "binomial": ("binomial(#, #)", r"\binom{#}{#}"),
    "mod": ("(# mod #)", r"(# \bmod #)"),
    "=": ("[# = #]", "[# = #]"),
    ">": ("[# > #]", "[# > #]"),
    ">=": ("[# ≥ #]", r"[# \ge #]"),
    "member": ("[i ∈ #]", r"[i \in #]"),
    "Series": ("Σ_(#=#..#) #", r"\sum_{#=#}^{#} #"),
    "finite product": ("Π_(#=#..#) #", r"\prod_{#=#}^{#} #"),
    "Total": ("Σ_i #", r"\sum_i #"),
    "Size": ("Σ_i #", r"\sum_i #"),
    "Probability": ("E_i #", r"\mathbb{E}_i\, #"),
    "Product": ("Π_i #", r"\prod_i #"),
    "Smallest": ("min_i #", r"\min_i #"),
    "Largest": ("max_i #", r"\max_i #"),
}
# A set, by whether it holds the elements of both sets, of the first only and of the second only.
SETS = {
    (0, 0, 0): ("∅", r"\emptyset"),
    (1, 1, 0): ("{0}", "{0}"),
    (1, 0, 1): ("{1}", "{1}"),
    (1, 0, 0): ("{0} ∩ {1}", r"{0} \cap {1}"),
    (1, 1, 1): ("{0} ∪ {1}", r"{0} \cup {1}"),
    (0, 1, 1): ("{0} △ {1}", r"{0} \triangle {1}"),
    (0, 1, 0): ("{0} ∖ {1}", r"{0} \setminus {1}"),
    (0, 0, 1): ("{1} ∖ {0}", r"{1} \setminus {0}"),
}
CONSTANTS = {
    sp.pi: ("π", r"\pi"),
    sp.E: ("e", "e"),
    sp.oo: ("∞", r"\infty"),
    sp.I: ("i", "i"),
}
TALL = r"\\(frac|sum|prod|binom|sqrt)"  # what needs large brackets
FUNCTION_NAMES = {sp.asin: "arcsin", sp.acos: "arccos", sp.atan: "arctan"}


@dataclass(frozen=True)
class Notation:
    """`letters` exchanges the proof's own letters for free ones."""

    setting: Setting
    letters: Mapping[str, str]
    tex: bool
    whole_vectors: bool = False  # an entry stands for its vector

    def show(self, e: Expr, place: int = SUM) -> str:
        """The term, in brackets if it binds less tightly than its place."""
        text, binding = self._form(e)
        return text if binding >= place else self._fill("brackets", text)

    def name(self, name: str) -> str:
        """A letter's name as it is printed, such as σ₁ for sigma_1."""
        if self.tex:
            return tex_name(GREEK.get(name, name))
        stem, index = re.fullmatch(r"(.*?)_?(\d*)", name).groups()  # type: ignore[union-attr]
        return LETTERS.get(stem, stem).replace("'", "′") + index.translate(SUBSCRIPTS)

    def _fill(self, form: str, *arguments: str) -> str:
        rest = iter(arguments)
        pattern = FORMS[form][self.tex]
        if not re.search(TALL, "".join(arguments)):
            pattern = re.sub(r"\\(left|right)", "", pattern)
        return re.sub("#", lambda _: next(rest), pattern)

    def _call(self, name: str, *arguments: Expr) -> Written:
        return name + self._fill("brackets", ", ".join(map(self.show, arguments))), ATOM

    def _form(self, e: Expr) -> Written:
        if e.is_Symbol:
            return self._symbol(e), ATOM
        if e.is_Add:
            return " ".join(self._terms(e)), SUM
        if e.is_Integer and e >= 0:
            return str(e), ATOM
        if e.is_Mul or e.is_Rational or _is_reciprocal(e):
            return self._product(e)
        if e.is_Pow:
            return self._power(e.base, e.exp)
        if e in CONSTANTS:
            return CONSTANTS[e][self.tex], ATOM
        if e is -sp.oo:
            return self._minus + CONSTANTS[sp.oo][self.tex], SUM
        return self._binder(e) if isinstance(e, terms.Binder) else self._function(e)

    @property
    def _minus(self) -> str:
        return "-" if self.tex else "−"

    def _symbol(self, e: Expr) -> str:
        problem = self.setting.problem
        if e == POSITION:
            return "i"
        if e == DIMENSION:
            return self.name(problem.dimension_name or "d")
        meaning = self.setting.meanings.get(e)
        if meaning is None:
            is_own = isinstance(e, terms.Local)
            return self.name(self.letters.get(e.name, e.name) if is_own else e.name)
        if not isinstance(meaning, tree.Coordinate):
            name = self._named(meaning)
            return self._fill("member", name) if isinstance(e, Member) else name
        vector = self._named(meaning.vector)
        if meaning.index == LOOSE:
            return vector if self.whole_vectors else self._subscript(vector, "i")
        printer = Printer(problem.point_names, problem.dimension_name, self.tex)
        return self._subscript(vector, printer.show(meaning.index))

    def _named(self, node: tree.Node) -> str:
        if isinstance(node, tree.Point):
            return self.name(self.setting.problem.point_names[node.which])
        assert isinstance(node, tree.Parameter | tree.Index)
        return self.name(node.name)

    def _subscript(self, vector: str, index: str) -> str:
        if self.tex:
            return (f"({vector})" if "_" in vector else vector) + f"_{{{index}}}"
        if index.isdigit():
            return vector + index.translate(SUBSCRIPTS)
        return f"{vector}_{index}" if len(index) == 1 else f"{vector}_({index})"

    def pieces(self, e: Expr) -> list[str]:
        """The terms or the ordered factors, between which a long formula may break."""
        if isinstance(e, terms.InOrder):
            factors = [self.show(factor, PRODUCT) for factor in e.args if factor != 1]
            first, *others = factors or ["1"]
            return [first, *((r"\cdot " if self.tex else "· ") + factor for factor in others)]
        return self._terms(e) if e.is_Add else [self.show(e)]

    def _terms(self, e: Expr) -> list[str]:
        """The first point before the second, constants last, and no minus sign in front."""
        parts = sorted(e.as_ordered_terms(), key=self._rank_in_sum)
        first, *others = sorted(parts, key=_is_negative) if _is_negative(parts[0]) else parts
        shown = [self.show(first)]
        for part in others:
            sign = self._minus if _is_negative(part) else "+"
            shown.append(f"{sign} {self.show(-part if _is_negative(part) else part, QUOTIENT)}")
        return shown

    def _rank_in_sum(self, part: Expr) -> int:
        """Terms in both points come first, then those in x, those in y, and constants."""
        space = self.setting.space
        if space.is_mixed(part):
            return 0
        if part.has(*space.x):
            return 1
        return 2 if part.has(*space.y) else 3

    def _rank_in_product(self, factor: Expr) -> tuple[int, bool]:
        """Numbers come first, then other constants, factors in x, in y, and in both."""
        space = self.setting.space
        if space.is_constant(factor):
            return (0 if factor.is_number else 1), factor.is_Function
        if space.is_mixed(factor):
            return 4, False
        return (2 if factor.has(*space.x) else 3), False

    def _product(self, e: Expr) -> Written:
        if _is_negative(e):
            return self._minus + self.show(-e, QUOTIENT), SUM
        c, rest = e.as_coeff_Mul()
        top = [] if c.p == 1 else [sp.Integer(c.p)]
        bottom = [] if c.q == 1 else [sp.Integer(c.q)]
        for factor in sorted(rest.as_ordered_factors(), key=self._rank_in_product):
            if _is_reciprocal(factor):
                bottom.append(sp.Pow(factor.base, -factor.exp))
            elif factor != 1:
                top.append(factor)
        if not bottom:
            return self._side_by_side(top), PRODUCT
        if self.tex:
            return rf"\frac{{{self._in_fraction(top)}}}{{{self._in_fraction(bottom)}}}", PRODUCT
        if len(bottom) == 1:
            below = self.show(bottom[0], POWER)
        else:
            below = f"({self._side_by_side(bottom)})"
        return f"{self._side_by_side(top)}/{below}", QUOTIENT

    def _in_fraction(self, factors: list[Expr]) -> str:
        """Above or below a fraction's bar, a single factor needs no brackets."""
        return self.show(factors[0]) if len(factors) == 1 else self._side_by_side(factors)

    def _side_by_side(self, factors: list[Expr]) -> str:
        text = ""
        for factor in factors:
            shown = self.show(factor, PRODUCT)
            if text and shown[0].isdigit():
                text += r" \cdot " if self.tex else " · "
            elif text:
                text += r"\, " if self.tex else " "
            text += shown
        return text or "1"

    def _power(self, base: Expr, p: Expr) -> Written:
        if isinstance(base, terms.Total) and (vector := self._squared_vector(base)) is not None:
            norm = self._fill("norm", vector)
            return (norm, ATOM) if 2 * p == 1 else (self._raised(norm, 2 * p), POWER)
        if p == sp.S.Half:
            root = rf"\sqrt{{{self.show(base)}}}" if self.tex else f"√{self.show(base, ATOM)}"
            return root, POWER
        return self._raised(self.show(base, ATOM), p), POWER

    def _raised(self, base: str, p: Expr) -> str:
        if self.tex:
            return f"{base}^{{{self.show(p)}}}"
        if p.is_Integer and p >= 0:
            return base + str(p).translate(SUPERSCRIPTS)
        return f"{base}^{self.show(p, ATOM)}"

    def _function(self, e: Expr) -> Written:
        match e:
            case terms.InOrder():
                return " ".join(self.pieces(e)), PRODUCT
            case sp.Abs():
                return self._fill("modulus", self.show(e.args[0])), ATOM
            case terms.Floor() | terms.Ceiling() | terms.Binomial():
                return self._fill(e.operation, *map(self.show, e.args)), ATOM
            case terms.Mod():
                return self._fill("mod", *(self.show(a, PRODUCT) for a in e.args)), ATOM
            case terms.Factorial():
                return self.show(e.args[0], ATOM) + "!", POWER
            case terms.Indicator():
                return self._indicator(e), ATOM
            case terms.AnyKernel() if phi := tree.feature_map(e.args[0].name):
                features = (self._call(self.name(phi), point)[0] for point in e.args[1:])
                return self._fill("inner product", *features), ATOM
            case terms.AnyKernel() | terms.AnyFunction():
                return self._call(self.name(e.args[0].name), *e.args[1:])
            case terms.Column():
                return self._column(e)
            case terms.Transpose() | terms.Inverse():
                return self._fill(type(e).__name__.lower(), self.show(e.args[0], ATOM)), POWER
            case terms.Series():
                body, *limits = e.args
                return self._over_index("Series", body, *limits)
            case sp.Product():
                body, limits = e.args
                return self._over_index("finite product", body, *limits)
        name = FUNCTION_NAMES.get(e.func, type(e).__name__.lower())
        if self.tex:
            name = rf"\operatorname{{{name}}}" if name in ("lcm", "sign", "sinc") else rf"\{name}"
        return self._call(name, *e.args)

    def _over_index(self, form: str, body: Expr, *limits: Expr) -> Written:
        return self._fill(form, *map(self.show, limits), self.show(body, QUOTIENT)), QUOTIENT

    def _column(self, e: Expr) -> Written:
        space = self.setting.space
        if e.args in (space.x, space.y):
            return self._named(tree.X if e.args == space.x else tree.Y), ATOM
        return self._call("", *e.args)

    def _indicator(self, e: Expr) -> str:
        """With the negative terms on the right side, and [x = y] for [‖x − y‖² = 0]."""
        (gap,) = e.args
        notation = self
        is_squared_length = isinstance(gap, terms.Total) and self._squared_vector(gap)
        if isinstance(e, terms.IsZero) and is_squared_length:
            gap = gap.args[0].base
            notation = replace(self, whole_vectors=True)
        right = -sp.Add(*filter(_is_negative, sp.Add.make_args(gap)))
        return self._fill(e.relation, notation.show(gap + right), notation.show(right))

    def _vector(self, entry: Expr, place: int = SUM) -> str | None:
        """The vector with this i-th coordinate, if that is linear in the entries."""
        loose = [terms.split_loose(part)[1] for part in sp.Add.make_args(entry)]
        is_linear = all(isinstance(part, Entry | Image) and part != POSITION for part in loose)
        if entry == 0 or is_linear:
            return replace(self, whole_vectors=True).show(entry, place)
        return None

    def _squared_vector(self, total: Expr) -> str | None:
        """The vector of which this sum is the squared length, if there is one."""
        base, p = total.args[0].as_base_exp()
        return self._vector(base) if p == 2 else None

    def _set(self, body: Expr) -> str | None:
        """The set of which this is the indicator, if there is one."""
        *inside, outside = truth_table(body, self.setting.space.variables)
        forms = SETS.get(tuple(inside)) if outside == 0 else None
        return forms and forms[self.tex].format(self._named(tree.X), self._named(tree.Y))

    def _binder(self, e: Expr) -> Written:
        body = e.args[-1]
        by_entries = replace(self, whole_vectors=False)
        match e:
            case terms.Vector():
                whole = self._set(body) if self.setting.space.of_sets else self._vector(body)
                if whole is None:
                    return self._subscript(self._fill("brackets", by_entries.show(body)), "i"), ATOM
                return whole, SUM if " " in whole else ATOM
            case Image():
                image = f"{self.show(e.args[0])} {self.show(terms.Vector(body), PRODUCT)}"
                if self.whole_vectors:
                    return image, PRODUCT
                return self._subscript(self._fill("brackets", image), "i"), ATOM
            case terms.Form():
                u, v = (self.show(terms.Vector(entry), ATOM) for entry in e.args[1:])
                return self._fill("form", u, self.show(e.args[0]), v), QUOTIENT
            case terms.Size() if whole := self._set(body):
                return self._fill("modulus", whole), ATOM
            case terms.Probability() if whole := self._set(body):
                return "P" + self._fill("brackets", whole), ATOM
            case terms.Total() if self._squared_vector(e):
                return self._power(e, sp.S.One)
            case terms.Total() if body.is_Mul and len(body.args) == 2:
                vectors = [self._vector(a) for a in sorted(body.args, key=self._rank_in_product)]
                if None not in vectors:
                    return self._fill("inner product", *map(str, vectors)), ATOM
        return self._fill(type(e).__name__, by_entries.show(body, QUOTIENT)), QUOTIENT


def _is_reciprocal(e: Expr) -> bool:
    """Whether it is written below a fraction's bar."""
    return bool(e.is_Pow and e.exp.is_Rational and e.exp < 0)


def _is_negative(e: Expr) -> bool:
    """Whether it is written with a minus sign in front."""
    return bool(e.as_coeff_Mul()[0] < 0)
