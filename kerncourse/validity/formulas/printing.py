"""A tree as it was read: as plain text, which reads back as the same function, and as TeX."""

import re
from dataclasses import dataclass, replace
from decimal import Context
from fractions import Fraction

from .tree import (
    AnyFunction,
    AnyKernel,
    Cases,
    Choice,
    Constant,
    Coordinate,
    Dimension,
    Every,
    Index,
    Indicator,
    Logic,
    Matrix,
    Node,
    Number,
    Operation,
    Parameter,
    Point,
    Problem,
    Reduction,
    Relation,
    Tree,
    Vector,
    X,
    Y,
    feature_map,
    operation,
    substitute,
)

# How tightly each form binds. A part that binds less tightly than its place gets brackets.
CONDITION, SUM, SIGNED, PRODUCT, POWER, ATOM = range(6)
MOST_ZEROS = 6  # a number with more of them is written with an exponent

GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        re.findall(
            r"\w+",
            """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
            tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega""",
        ),
        strict=True,
    )
)
ACCENTS = {"tilde": "\u0303", "hat": "\u0302", "bar": "\u0304"}

# Each sign as text and as TeX.
SIGNS = {
    "add": ("+", "+"),
    "sub": ("-", "-"),
    "intersection": ("∩", r"\cap"),
    "union": ("∪", r"\cup"),
    "difference": ("∖", r"\setminus"),
    "symmetric_difference": ("△", r"\triangle"),
    "=": ("=", "="),
    "!=": ("≠", r"\ne"),
    "<": ("<", "<"),
    "<=": ("≤", r"\le"),
    ">": (">", ">"),
    ">=": ("≥", r"\ge"),
    "and": ("and", r"\text{ and }"),
    "or": ("or", r"\text{ or }"),
}
# Operations that TeX sets in a shape of their own. Each # takes the next argument.
TEX_FORMS = {
    "div": r"\frac{#}{#}",
    "sqrt": r"\sqrt{#}",
    "binomial": r"\binom{#}{#}",
    "abs": r"\left\lvert # \right\rvert",
    "size": r"\left\lvert # \right\rvert",
    "norm": r"\left\lVert # \right\rVert",
    "dot": r"\left\langle #, # \right\rangle",
    "floor": r"\left\lfloor # \right\rfloor",
    "ceil": r"\left\lceil # \right\rceil",
}
KIND_WORDS = {
    "real": "real",
    "integer": "whole",
    "vector": "a vector",
    "matrix": "a matrix",
    "symmetric": "symmetric",
    "psd": "positive semidefinite",
    "pd": "positive definite",
}


def number_text(value: Fraction) -> str:
    """The number exactly: as a decimal if it has one, and otherwise as a quotient."""
    context = Context(prec=value.numerator.bit_length() + value.denominator.bit_length())
    decimal = context.divide(value.numerator, value.denominator).normalize(context)
    if decimal != value:
        return str(value)
    plain = f"{decimal:f}"
    if "0" * (MOST_ZEROS + 1) in plain:
        return min(plain, f"{decimal:e}".replace("+", ""), key=len)
    return plain


def tex_name(name: str) -> str:
    """A name such as sigma_1, k2 or x' in TeX."""
    stem, _, subscript = name.replace("'", "").partition("_")
    if numbered := re.fullmatch(r"(\D+)(\d+)", stem):
        stem, subscript = numbered.groups()
    letter = stem.rstrip("".join(ACCENTS.values()))
    tex = rf"\{letter}" if letter in GREEK.values() else letter
    for command, mark in ACCENTS.items():
        if mark in stem:
            tex = rf"\{command}{{{tex}}}"
    return tex + "'" * name.count("'") + (f"_{{{subscript}}}" if subscript else "")


@dataclass(frozen=True)
class Printer:
    point_names: tuple[str, str] = ("x", "y")
    dimension_name: str = "d"
    tex: bool = False

    def show(self, tree: Tree, place: int = CONDITION) -> str:
        """The tree in print, in brackets if it binds less tightly than its place asks."""
        text, binding = self._form(tree)
        return text if binding >= place else self._bracketed(text)

    def _sign(self, name: str) -> str:
        text, tex = SIGNS[name]
        return tex if self.tex else text

    def _bracketed(self, text: str) -> str:
        return rf"\left({text}\right)" if self.tex else f"({text})"

    def _name(self, name: str) -> str:
        return tex_name(name) if self.tex else re.sub(r"_([a-zA-Z]\w+)", r"_{\1}", name)

    def _call(self, name: str, *arguments: Node) -> str:
        return name + self._bracketed(", ".join(map(self.show, arguments)))

    def _form(self, tree: Tree) -> tuple[str, int]:
        """The text, and how tightly it binds."""
        match tree:
            case Number(value):
                return self._number(value)
            case Constant(name) | Parameter(name) | Index(name):
                return self._name(name), ATOM
            case Point(which):
                return self._name(self.point_names[which]), ATOM
            case Dimension():
                return self.dimension_name, ATOM
            case Coordinate(vector, index):
                whole = self.show(vector, ATOM)
                position = self.show(index)
                if self.tex and "_" in whole:
                    whole = self._bracketed(whole)
                return f"{whole}_{{{position}}}" if self.tex else f"{whole}[{position}]", ATOM
            case Operation():
                return self._operation(tree)
            case Reduction(name, index, first, last, body):
                word = name.replace("product", "prod")
                sign = rf"\{word}" if self.tex else word
                limits = f"_{{{index}={self.show(first)}}}^{{{self.show(last)}}}"
                # Only for a sum is it all the same whether a last factor stands inside or outside.
                place = PRODUCT if name == "sum" else POWER
                return f"{sign}{limits} {self.show(body, place)}", SIGNED
            case AnyKernel(name, left, right) if phi := feature_map(name):
                return self._form(operation("dot", AnyFunction(phi, left), AnyFunction(phi, right)))
            case AnyKernel(name, left, right):
                return self._call(self._name(name), left, right), ATOM
            case AnyFunction(name, argument):
                return self._call(self._name(name), argument), ATOM
            case Indicator(condition):
                return f"[{self.show(condition)}]", ATOM
            case Cases():
                return self._cases(tree)
            case Relation(name, left, right):
                return f"{self.show(left, SUM)} {self._sign(name)} {self.show(right, SUM)}", SUM
            case Logic(name, parts):
                word = f" {self._sign(name)} "
                return word.join(self.show(part, SUM) for part in parts), CONDITION
            case Every(index, condition):
                words = rf"\text{{ for all }} {index}" if self.tex else f" for all {index}"
                return self.show(condition, SUM) + words, CONDITION

    def _number(self, value: Fraction) -> tuple[str, int]:
        text = number_text(value)
        if self.tex:
            text = re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", text)
        if value < 0:
            return text, SIGNED
        return text, PRODUCT if "/" in text or " " in text else ATOM

    def _cases(self, cases: Cases) -> tuple[str, int]:
        then = self.show(cases.then, SUM)
        otherwise = self.show(cases.otherwise, SUM)
        condition = self.show(cases.condition)
        if not self.tex:
            return f"{then} if {condition} else {otherwise}", CONDITION
        rows = rf"{then} & \text{{if }} {condition} \\ {otherwise} & \text{{otherwise}}"
        return rf"\begin{{cases}} {rows} \end{{cases}}", CONDITION

    def _operation(self, node: Operation) -> tuple[str, int]:
        name = node.name
        arguments = node.arguments
        first = arguments[0]
        last = arguments[-1]
        if self.tex and name in TEX_FORMS:
            parts = map(self.show, arguments)
            text = re.sub("#", lambda _: next(parts), TEX_FORMS[name])
            return text, PRODUCT if name == "div" else ATOM
        if name in ("add", "sub"):
            place = SIGNED if isinstance(last, Reduction) else PRODUCT
            return f"{self.show(first, SUM)} {self._sign(name)} {self.show(last, place)}", SUM
        if name in SIGNS:  # an operation on sets
            return f"{self.show(first, ATOM)} {self._sign(name)} {self.show(last, ATOM)}", SUM
        if name == "neg":
            return f"-{self.show(first, PRODUCT)}", SIGNED
        if name in ("mul", "div", "matvec"):
            return self._product(name, first, last), PRODUCT
        if name in ("pow", "inverse", "transpose"):
            return self._power(name, first, last), POWER
        if name in ("vector", "matrix"):
            return self._call("", *arguments), ATOM
        if name == "probability":
            return self._call("P", first), ATOM
        return self._call(rf"\operatorname{{{name}}}" if self.tex else name, *arguments), ATOM

    def _product(self, name: str, first: Node, second: Node) -> str:
        left = self.show(first, PRODUCT)
        if not self.tex:
            return left + ("/" if name == "div" else "*") + self.show(second, POWER)
        right = self.show(second, PRODUCT)
        needs_dot = right[0].isdigit() or right.startswith((r"\frac", r"\left(", "["))
        return left + (r" \cdot " if needs_dot else r"\, ") + right

    def _power(self, name: str, base: Node, exponent: Node) -> str:
        if name == "pow":
            raised = self.show(exponent, CONDITION if self.tex else ATOM)
        elif name == "inverse":
            raised = "-1" if self.tex else "(-1)"
        else:
            raised = r"\top" if self.tex else "T"
        return self.show(base, ATOM) + (f"^{{{raised}}}" if self.tex else f"^{raised}")


def as_text(tree: Tree, problem: Problem) -> str:
    return Printer(problem.point_names, problem.dimension_name).show(tree)


def as_tex(tree: Tree, problem: Problem) -> str:
    return Printer(problem.point_names, problem.dimension_name, tex=True).show(tree)


def domain_text(problem: Problem) -> str:
    """The region and the conditions on its points, as in "ℝ^d with norm(x) < 1"."""
    conditions = " and ".join(as_text(c, problem) for c in problem.point_conditions)
    return _region_text(problem) + (f" with {conditions}" if conditions else "")


def _region_text(problem: Problem) -> str:
    region = problem.region
    if region.kind == "sets":
        return "the finite sets"
    if region.listed:
        return f"the {len(region.listed)} given point{'s' * (len(region.listed) > 1)}"
    low = "-∞" if region.low is None else number_text(region.low)
    high = "∞" if region.high is None else number_text(region.high)
    power = "" if region.dimension == 1 else f"^{region.dimension or problem.dimension_name}"
    if region.kind == "integers":
        start = "" if region.low is None else f" from {low}"
        end = "" if region.high is None else f" to {high}"
        integers = f"integers{start}{end}"
        return f"the vectors in ℝ{power} of {integers}" if power else f"the {integers}"
    if region.low is None and region.high is None:
        return f"ℝ{power}"
    opening = "[" if region.low_closed else "("
    closing = "]" if region.high_closed else ")"
    return f"{opening}{low}, {high}{closing}{power}"


def conditions_text(problem: Problem) -> str:
    """What is assumed of the parameters, as in "c real, p whole, c ≥ 0, p ≥ 1"."""
    conditions = [as_text(condition, problem) for condition in problem.conditions]
    compared = {c.left for c in problem.conditions if isinstance(c, Relation)}
    kinds = [
        f"{name} {KIND_WORDS[kind]}"
        for name, kind in problem.parameters
        if kind != "real" or Parameter(name) not in compared  # "c ≥ 0" says that c is real
    ]
    return ", ".join(kinds + conditions)


def value_text(value: Fraction | Vector | Matrix) -> str:
    if isinstance(value, Fraction):
        return number_text(value)
    return f"({', '.join(map(value_text, value))})"


def choice_text(choice: Choice, problem: Problem) -> str:
    """All that was chosen, as in "d = 2, c = -1, k1(x, y) = dot(x, y)"."""
    parts = []
    if problem.region.dimension is None:
        parts.append(f"{problem.dimension_name} = {choice.dimension}")
    parts += [f"{name} = {value_text(value)}" for name, value in choice.values.items()]
    kernels = problem.unnamed_kernels()
    point_names = ("A", "B") if problem.region.kind == "sets" else ("x", "y")
    plain = replace(problem, point_names=point_names)
    for name, formula in choice.formulas.items():
        if problem.region.dimension == 1:
            formula = substitute(formula, _without_coordinate)
        unnamed = AnyKernel(name, X, Y) if name in kernels else AnyFunction(name, X)
        parts.append(f"{as_text(unnamed, plain)} = {as_text(formula, plain)}")
    for element, mass in enumerate(choice.probabilities, 1):
        parts.append(f"P({{{element}}}) = {number_text(mass)}")
    return ", ".join(parts)


def _without_coordinate(tree: Tree) -> Tree | None:
    """On a line, x[1] is written x."""
    return tree.vector if isinstance(tree, Coordinate) else None
