"""The formula and its conditions, parsed and put together as a `Problem`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..printing import Printer
from ..tree import (
    Condition,
    Coordinate,
    Dimension,
    Kind,
    Logic,
    Number,
    Parameter,
    Point,
    Problem,
    Region,
    Relation,
    T,
    Tree,
    X,
    feature_map,
    has_point,
    number,
    substitute,
    walk,
)
from . import bars, limits
from .conditions import INDICES, Statements
from .cursor import Ambiguous
from .heads import Line
from .names import KERNEL, Names, plain_name
from .parser import Parser
from .terms import Algebra, Term, as_condition, constant
from .tokens import RELATIONS, Token, Tokens, name_token, outermost


def assemble(
    line: Line, said: Statements, region: Region, points: tuple[str, str], dimension: str
) -> Problem:
    """`dimension` is the letter that the domain has for its dimension, or empty."""
    region = _region_as_said(region, said, points)
    names = _names(said, region, points, dimension)
    formula = _formula(line, names)
    _require_no_whole_entries(said, names)
    relations = [part for tokens in said.relations for part in _relations(tokens, names)]
    tree = _resolved(formula.node, names)
    conditions = [_resolved(condition, names) for condition in relations + names.implied]
    conditions += _least_dimension([tree, *conditions], region)
    parameters = {
        name: kind for name, kind in names.used.items() if _stands_for(name, names) is None
    }
    if region.dimension == 1:
        conditions += _signs_on_a_line(parameters)
        parameters = {name: _kind_on_a_line(kind) for name, kind in parameters.items()}
    problem = Problem(
        tree,
        region,
        parameters=tuple(sorted(parameters.items())),
        conditions=tuple(dict.fromkeys(c for c in conditions if not has_point(c))),
        point_conditions=tuple(
            dict.fromkeys(_of_first_point(c) for c in conditions if has_point(c))
        ),
        point_names=points,
        dimension_name=names.algebra.printer.dimension_name,
    )
    _require_one_role_for_each_name(problem, line.kernel)
    return problem


def _region_as_said(region: Region, said: Statements, points: tuple[str, str]) -> Region:
    """The region, with whole coordinates if the conditions say so. Its dimension must fit them."""
    if region.dimension == 1 and any(said.kinds.get(point) == "vector" for point in points):
        raise ValueError('The conditions make the points vectors: pass the domain kc.Reals("d").')
    for length in said.lengths:
        if length.isdecimal() and int(length) != region.dimension:
            raise ValueError(
                f"The conditions have vectors of length {length}: pass kc.Reals({length})."
            )
    is_whole = said.whole & _points_and_their_entries(points)
    if is_whole and region.kind == "reals":
        return replace(region, kind="integers")
    return region


def _points_and_their_entries(points: tuple[str, str]) -> set[str]:
    return {*points, *(f"{point}_{index}" for point in points for index in INDICES)}


def _names(said: Statements, region: Region, points: tuple[str, str], dimension: str) -> Names:
    # "k1 positive definite" speaks of a kernel. A capital is a matrix if there can be one.
    definite = {name for name, kind in said.kinds.items() if kind in ("psd", "pd")}
    kernels = said.kernels | {
        name
        for name in filter(KERNEL.fullmatch, definite)
        if name.islower() or (region.dimension == 1 and name != "K")
    }
    return Names(
        region,
        Algebra(region.dimension, Printer(points, dimension or "d")),
        declared={name: kind for name, kind in said.kinds.items() if name not in points},
        kernels=frozenset(kernels),
        functions=frozenset(said.functions),
        polynomials=said.polynomials,
        stated=frozenset(said.stated),
        mentioned=frozenset(said.mentioned),
        dimension_names={name for name in (dimension, *said.lengths) if name.isalpha()},
    )


def _require_no_whole_entries(said: Statements, names: Names) -> None:
    """A number can be whole, and so can all coordinates of the points, but no other entries."""
    for name in sorted(said.whole - _points_and_their_entries(names.points)):
        token = name_token(name)
        is_entry = token.subscript and _is_vector(token.text, names)
        is_general = token.subscript in INDICES and name not in names.used
        if said.kinds[name] != "integer" or is_entry or is_general:
            raise ValueError(f"The entries of {token.text} cannot be restricted to whole numbers.")


def _is_vector(letter: str, names: Names) -> bool:
    return names.used.get(letter) == "vector" or letter in names.points


def _require_one_role_for_each_name(problem: Problem, head: Token) -> None:
    if both := set(map(feature_map, problem.unnamed_kernels())) & {*problem.unnamed_functions()}:
        raise ValueError(
            f"{min(both)} cannot stand both in an inner product and in a kernel or function. "
            "Give one of the two another name."
        )
    if plain_name(head) in problem.unnamed_kernels() and head.text != "K":
        raise ValueError(f"{head.name} stands on both sides. Call the given kernel k1 or k2.")


def _formula(line: Line, names: Names) -> Term:
    outer = [token.text for _, token in outermost(line.body)]
    if "if" not in outer and any(text in RELATIONS for text in outer):
        raise ValueError(
            "The formula has a relation outside brackets. An indicator is written [x = y], a "
            'condition goes into where="…", and a transpose that was pasted as > is written ^T.'
        )
    term = _only_reading(line.body, names)
    if term.shape != "number":
        raise names.algebra.misfit("The formula must give a number, so it", term)
    return term


def _only_reading(tokens: Tokens, names: Names, indices: tuple[str, ...] = ()) -> Term:
    """The one way to pair the bars that makes sense."""
    limits.require_few_brackets(tokens)
    errors: list[ValueError] = []
    for group in bars.pairings(tokens):
        readings: dict[Term, dict[str, Kind]] = {}
        for paired in group:
            attempt = replace(names, used=dict(names.used))
            try:
                readings[Parser(paired, attempt, indices).whole()] = attempt.used
            except ValueError as error:
                if isinstance(error, Ambiguous) and not errors and not readings:
                    raise
                errors.append(error)
        if len(readings) > 1:
            shown = map(names.algebra.show, list(readings)[:2])
            raise Ambiguous(*shown, cure="Write abs(…) or norm(…) for the bars, or * between them.")
        for term, used in readings.items():
            names.used = used
            return term
    raise errors[0] if errors else ValueError("A bracket or a bar has no partner.")


def _relations(tokens: Tokens, names: Names) -> Iterator[Condition]:
    """One condition of `where`, in parts. x_i > 0 is about every coordinate, a_i > 0 every a."""
    general = [token for token in tokens if _is_general_entry(token, names)]
    is_bound = any(token.text in ("sum", "prod", "_") for token in tokens)
    if not general or is_bound or general[0].name in names.used:
        yield from _conjuncts(as_condition(_only_reading(tokens, names)))
        return
    letter = general[0].text
    index = general[0].subscript
    if index in names.dimension_names - set(INDICES):  # the ℓ_d > 0 that goes with Σ_{d=1}^D
        yield from _relations(_with_subscript(tokens, index, "i"), names)
        return
    numbered = [name for name in names.used if re.fullmatch(rf"{letter}_\d+", name)]
    for name in numbered:
        subscript = name.partition("_")[2]
        yield from _relations(_with_subscript(tokens, index, subscript), names)
    if not numbered or names.used.get(letter) == "vector":
        for part in _conjuncts(as_condition(_only_reading(tokens, names, (index,)))):
            yield names.algebra.every(index, part)


def _with_subscript(tokens: Tokens, old: str, new: str) -> Tokens:
    return [replace(token, subscript=new) if token.subscript == old else token for token in tokens]


def _is_general_entry(token: Token, names: Names) -> bool:
    """Whether this is like a_i, or like w_k for a vector w."""
    is_last = token.subscript in names.dimension_names - names.index_letters
    is_letter = token.subscript.isalpha() and not is_last
    is_index = token.subscript in INDICES or (is_letter and _is_vector(token.text, names))
    return is_index and token.name not in names.points


def _conjuncts(condition: Condition) -> Iterator[Condition]:
    if isinstance(condition, Logic) and condition.name == "and":
        for part in condition.parts:
            yield from _conjuncts(part)
    else:
        yield condition


def _stands_for(name: str, names: Names) -> Tree | None:
    """What a parameter turned out to be: the dimension, or as w_1 an entry of the vector w."""
    if name in names.dimension_names:
        return names.algebra.last_coordinate
    letter, _, subscript = name.partition("_")
    if names.used.get(letter) != "vector":
        return None
    if subscript in names.dimension_names:
        return Coordinate(Parameter(letter), names.algebra.last_coordinate)
    if re.fullmatch(r"[1-9]\d*", subscript):
        return names.algebra.coordinate(names.meaning(letter, []), constant(int(subscript))).node
    return None


def _resolved(tree: T, names: Names) -> T:
    def meaning(part: Tree) -> Tree | None:
        return _stands_for(part.name, names) if isinstance(part, Parameter) else None

    return substitute(tree, meaning)


def _least_dimension(trees: list[Tree], region: Region) -> list[Condition]:
    """A formula with x_3 speaks of three dimensions or more."""
    indices = [part.index for tree in trees for part in walk(tree) if isinstance(part, Coordinate)]
    highest = max((index.value for index in indices if isinstance(index, Number)), default=1)
    is_open = region.dimension is None
    return [Relation(">=", Dimension(), number(highest))] if is_open and highest > 1 else []


def _signs_on_a_line(parameters: dict[str, Kind]) -> list[Condition]:
    """In one dimension, a semidefinite matrix is a number ≥ 0, and a definite one is > 0."""
    return [
        Relation(">=" if kind == "psd" else ">", Parameter(name), number(0))
        for name, kind in parameters.items()
        if kind in ("psd", "pd")
    ]


def _kind_on_a_line(kind: Kind) -> Kind:
    return "integer" if kind == "integer" else "real"


def _of_first_point(condition: Condition) -> Condition:
    if len({part for part in walk(condition) if isinstance(part, Point)}) > 1:
        raise ValueError(
            "A condition cannot tie the two points together, since a kernel takes every pair of "
            "points of its domain. Put it on the first point alone, as in norm(x) < 1."
        )
    return substitute(condition, lambda part: X if isinstance(part, Point) else None)
