"""From the user's text, domain and conditions to a `Problem`. Nothing is executed.

Some doubts concern the text as a whole: whether a comma is a decimal comma, whether a > is a pasted
transpose, and which letters are the points. The text is then read both ways, and refused if both
make sense.
"""

import re
from collections.abc import Callable, Iterator

from ..printing import as_text
from ..tree import Problem, Region, has_point
from . import limits
from .assembly import assemble
from .conditions import statements, with_plain_intervals
from .cursor import Ambiguous
from .heads import SURE_POINTS, parts, rival_points, usual_points
from .regions import dimension_name, narrowed, region_of
from .spelling import respell
from .tokens import COMMA, lone_letters, tokenise

# A comma between two whole numbers. The digit of x1 or 0.5 is none.
DECIMAL_COMMA = re.compile(r"(?<![\w.])(\d+),(\d+)(?!\d*\.\d)")
NUMBERED_POINT = r"x\s*\^\s*\{\s*\((\w)\)\s*([T⊤]?)\s*\}"  # x^{(i)}, or its transpose x^{(i)T}
PASTED_TRANSPOSE = re.compile(r"(?<=[a-z')])>(?= ?[A-Za-z(])")
# With an inner product <x, y>, an indicator or cases in the text, a > is what it seems to be.
TRUE_RELATION = re.compile(r"[<\[]|if|1 ?[_{(]")
# Σ is a sum, except after a transposed vector, in Σ⁻¹, or if a condition says what it is.
SIGMA_AS_MATRIX = re.compile(r"⊤\s*Σ|Σ\s*(?:\^\s*[{(]?\s*-|[,>≥]|(?:in|ps?d|symmetric|matrix)\b)")


def read(text: str, domain: object, where: str = "") -> Problem:
    """The problem that a typed formula poses. Text with no reading, or with two, is refused."""
    if not isinstance(where, str):
        raise TypeError(f'where must be text, such as "c >= 0, p in N", not {where!r}.')
    for name, given in (("A formula", text), ("where", where)):
        if len(given) > limits.LONGEST:
            raise ValueError(
                f"{name} may have {limits.LONGEST} characters, but this has {len(given)}."
            )
    region = region_of(domain)
    letter = dimension_name(domain)
    on_sets = region.kind == "sets"
    text, where = (with_plain_intervals(respell(given, on_sets)) for given in (text, where))
    try:
        problem = _read_minding_commas(text, where, lambda t, w: _read_pasted(t, w, region, letter))
        limits.require_within_limits(problem)
        return narrowed(problem)
    except RecursionError:
        raise ValueError(limits.TOO_DEEP) from None


def _read_minding_commas(text: str, where: str, reader: Callable[[str, str], Problem]) -> Problem:
    """Refuse a comma between digits wherever a decimal comma would make sense too."""
    try:
        problem = reader(text, where)
    except ValueError as error:
        comma = DECIMAL_COMMA.search(text) or DECIMAL_COMMA.search(where)
        if comma is None:
            raise
        cure = f"If {comma[0]} has a decimal comma, write {comma[1]}.{comma[2]}."
        raise ValueError(f"{error} {cure}") from None
    others = [(comma, changed, where) for comma, changed in _with_a_decimal_point(text)]
    others += [(comma, text, changed) for comma, changed in _with_a_decimal_point(where)]
    for comma, other_text, other_where in others:
        try:
            reader(other_text, other_where)
        except ValueError:
            continue
        raise ValueError(
            f"The comma in {comma[0]} can be a decimal comma, or stand between two numbers. "
            f'Write "{comma[1]}.{comma[2]}", or "{comma[1]}, {comma[2]}" with a space.'
        )
    return problem


def _with_a_decimal_point(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for start in range(len(text)):
        if comma := DECIMAL_COMMA.match(text, start):
            yield comma, f"{text[:start]}{comma[1]}.{comma[2]}{text[comma.end() :]}"


def _read_pasted(text: str, where: str, region: Region, dimension: str) -> Problem:
    """Text from a PDF often has x>y for xᵀy, since the sign ⊤ has the code of > in TeX's font."""
    transposed = PASTED_TRANSPOSE.sub("⊤", text)
    if region.dimension == 1 or transposed == text or TRUE_RELATION.search(text):
        return _read(text, where, region, dimension)
    try:
        other = _read(transposed, where, region, dimension)
    except ValueError:
        return _read(text, where, region, dimension)
    try:
        plain = _read(text, where, region, dimension)
    except ValueError:
        return other
    readings = (as_text(problem.tree, problem) for problem in (plain, other))
    raise Ambiguous(*readings, cure="Write [x > y] for an indicator, and x^T y for a transpose.")


def _read(text: str, where: str, region: Region, dimension: str) -> Problem:
    """The problem, once it is settled which two letters are the points."""
    on_sets = region.kind == "sets"
    text = _with_subscripted_points(text)
    known = _known_letters(text, where, on_sets)
    line = parts(tokenise(text, known))
    if not line.body:
        raise ValueError('The formula is empty. Type one such as "exp(-(x - y)^2)".')
    points = line.points or usual_points(line.body, on_sets)
    said = statements([*line.conditions, COMMA, *tokenise(where, known)], points)
    rivals = None if line.points else rival_points(line.body, points, said.mentioned)
    if rivals is None:
        return assemble(line, said, region, points, dimension)
    try:
        plain = assemble(line, said, region, points, dimension)
    except ValueError:
        return assemble(line, said, region, rivals, dimension)
    first, second = rivals
    if rivals in SURE_POINTS and not has_point(plain.tree) and first not in said.mentioned:
        return assemble(line, said, region, rivals, dimension)
    head = f"k({first}, {second})"
    raise Ambiguous(
        f"a function {head} of two points",
        f"one that does not depend on the second point, {points[1]}",
        cure=f'Begin it with "{head} =" or with "k({points[0]}, {points[1]}) =".',
    )


def _with_subscripted_points(text: str) -> str:
    """x_i and x_j for the points of a head k(xi, xj) or k(x^{(i)}, x^{(j)})."""

    def subscripted(point: re.Match[str]) -> str:
        index, transpose = point.groups()
        return f"x_{{{index}}}⊤" if transpose else f"x_{{{index}}}"

    if re.search(r"\(\s*x[in]\s*,\s*x[jm]\s*\)\s*=", text):
        return re.sub(r"(?<![A-Za-z])x([ijmn])(?![a-z])", r"x_{\1}", text)
    if re.search(rf"\(\s*{NUMBERED_POINT}\s*,\s*{NUMBERED_POINT}\s*\)\s*=", text):
        return re.sub(NUMBERED_POINT, subscripted, text)
    return text


def _known_letters(text: str, where: str, on_sets: bool) -> frozenset[str]:
    """The letters that can be factors inside a longer word, as c, x and y are in cxy."""
    known = lone_letters(f"{text} {where}") | set("xyTfgkKe")
    known |= set(re.findall(r"[a-z]T ?([A-Z])[a-z]", text))  # the matrix of a pasted xTAy
    if on_sets:
        known |= set("ABP")
    if re.search(r"sum|prod|[ΣΠ]", text):
        known.add("i")
    if SIGMA_AS_MATRIX.search(f"{text}, {where}"):
        known.add("Σ")
    return frozenset(known)
