"""A term as somebody might type it: in Python's notation, in TeX, or pasted from a sheet."""

from string import Formatter

from tools.audit.formulas.terms import Term

PLAIN = {
    "negative": "-{}",
    "*": "{}*{}",
    "/": "{}/{}",
    "^": "{}**{}",
    "form": "{}^T {} {}",
    "entry": "{}[{}]",
    "indicator": "[{}]",
    "cases": "({} if {} else {})",
    "sum": "sum_i ({})",
    "product": "prod_i ({})",
    "intersection": "{} ∩ {}",
    "union": "{} ∪ {}",
    "symmetric difference": "{} △ {}",
} | {sign: f"{{}} {sign} {{}}" for sign in ("+", "-", "=", "!=", "<", "<=", ">", ">=")}
TEX = PLAIN | {
    "*": r"{} \cdot {}",
    "/": r"\frac{{{}}}{{{}}}",
    "^": "{}^{{{}}}",
    "abs": r"\left|{}\right|",
    "norm": r"\lVert {} \rVert",
    "dot": r"\langle {}, {} \rangle",
    "form": r"{}^\top {} {}",
    "entry": "{}_{}",
    "sqrt": r"\sqrt{{{}}}",
    "exp": "e^{{{}}}",
    "log": r"\ln\left({}\right)",
    "min": r"\min\{{{}, {}\}}",
    "cos": r"\cos({})",
    "sum": r"\sum_i ({})",
    "product": r"\prod_i ({})",
    "intersection": r"{} \cap {}",
    "union": r"{} \cup {}",
    "size": r"\left|{}\right|",
    "!=": r"{} \neq {}",
    "<=": r"{} \le {}",
    "pi": r"\pi",
    "sigma": r"\sigma",
}
PASTED = PLAIN | {
    "-": "{} − {}",
    "*": "{} · {}",
    "^": "{}^{}",
    "abs": "|{}|",
    "norm": "‖{}‖",
    "dot": "⟨{}, {}⟩",
    "entry": "{}_{}",
    "size": "|{}|",
    "!=": "{} ≠ {}",
    ">=": "{} ≥ {}",
    "pi": "π",
    "sigma": "σ",
}
NOTATIONS = PLAIN, TEX, PASTED

# Of the operations that are written between or before their arguments, a higher one binds first.
BINDING = {"+": 1, "-": 1, "negative": 1, "sum": 1, "product": 1, "form": 1, "*": 2, "/": 2, "^": 3}


def spell(term: Term, notation: dict[str, str]) -> str:
    if not term.arguments:
        return notation.get(term.name, term.name)
    parts = [
        f"({spell(part, notation)})" if needs_brackets(term, place) else spell(part, notation)
        for place, part in enumerate(term.arguments)
    ]
    template = notation.get(term.name, "")
    places = sum(field is not None for _, field, _, _ in Formatter().parse(template))
    if places != len(parts):  # it has no template, or none for so many arguments
        return f"{term.name}({', '.join(parts)})"
    return template.format(*parts)


def needs_brackets(term: Term, place: int) -> bool:
    """Whether the argument in this place would fall apart without them."""
    outer = term.name
    inner = term.arguments[place].name
    if outer == "^" and inner == "exp":
        return True  # it may be written as a power itself
    if outer not in BINDING or inner not in BINDING or outer in ("sum", "product"):
        return False
    if place == 0 and outer in ("+", "-", "*", "/") and inner not in ("sum", "product"):
        return BINDING[inner] < BINDING[outer]
    return BINDING[inner] <= BINDING[outer]
