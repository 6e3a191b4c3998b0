"""What stands under and over a Σ or a max, and after ∈."""

from collections.abc import Collection
from dataclasses import replace

from tools.text.findings import Unchecked
from tools.text.tex import tree
from tools.text.tex.tree import INFINITY, Chain, Interval, Loop, Name, Node, Span

WHOLE_LINE = Interval(tree.Negative(INFINITY), INFINITY)
NUMBER_SETS = {
    "bb_R": WHOLE_LINE,
    "bb_R_plus": Interval(tree.Number("0"), INFINITY, "[)"),
    "bb_Z": replace(WHOLE_LINE, whole_numbers=True),
    "bb_N": Interval(tree.Number("0"), INFINITY, "[)", whole_numbers=True),
}
NUMBER_SETS["bb_N_0"] = NUMBER_SETS["bb_N"]


def as_set(node: Node) -> Node:
    """After ∈, a pair is an interval."""
    match node:
        case tree.Tuple((low, high), brackets):
            return Interval(low, high, brackets)
        case tree.Power(base, dimension) if isinstance(interval := as_set(base), Interval):
            return replace(interval, dimension=dimension)
    return NUMBER_SETS.get(tree.label(node), node)


def family(entry: Node, indices: list[Loop]) -> Node:
    """The vector of an entry's values over one index, or their matrix over two."""
    row = tree.Big("tuple", (indices[-1],), (), entry)
    return tree.Big("rows", (indices[0],), (), row) if len(indices) > 1 else row


def loop_up_to(index: str, top: Node | None) -> Loop:
    """From 1 to the upper limit. Without one, the index runs over whatever it indexes."""
    return Loop(index, Span(tree.Number("1"), top) if top else None)


def loops_of(
    below: list[Chain], top: Node | None, fixed: Collection[str]
) -> tuple[list[Loop], list[Chain]]:
    """The indices that run, and the conditions on them. Those in `fixed` have a value already."""
    loops: list[Loop] = []
    conditions: list[Chain] = []
    for chain in below:
        match chain.members, chain.relations:
            case (Name(index), Interval()), (r"\in",):  # x ∈ [0, 1], whose points cannot be listed
                loops.append(Loop(index))
                conditions.append(chain)
            case (Name(index), domain), (r"\in",):  # u ∈ P
                loops.append(Loop(index, domain))
            case (Name(index), first), (relation,) if relation == ">=" or (relation == "=" and top):
                # m ≥ 0, or i = 1 with an upper limit
                loops.append(Loop(index, Span(first, top or INFINITY)))
            case (tree.Number() as first, *between, last), _ if between and _all_names(between):
                # 1 ≤ i < j ≤ n
                loops += [Loop(tree.label(index), Span(first, last)) for index in between]
                conditions.append(chain)
            case _:  # a mere condition, such as i ≠ j
                known = {loop.index for loop in loops}
                free = [index for index in _running(chain, fixed) if index not in known]
                loops += [loop_up_to(index, top) for index in free]
                conditions.append(chain)
    return loops, conditions


def _all_names(nodes: list[Node]) -> bool:
    return all(isinstance(node, Name) for node in nodes)


def _running(condition: Chain, fixed: Collection[str]) -> list[str]:
    """The indices that a condition introduces: i in `β_i < B_i`, and both in `i ≠ j`."""
    if not condition.relations:
        raise Unchecked(r"what stands under its operator is no range: write \sum_{i=1}^n")
    first, second = condition.members[:2]
    parts = first.indices if isinstance(first, tree.Subscripted) else (first,)
    names = [node.name for part in parts for node in tree.walk(part) if isinstance(node, Name)]
    if isinstance(first, Name) and isinstance(second, Name) and second.name not in fixed:
        names.append(second.name)
    return names


def implied_loops(body: Node, fixed: Collection[str]) -> list[Loop]:
    """A bare Σ runs over the one letter that stands in its subscripts."""
    entries = [node for node in tree.walk(body) if isinstance(node, tree.Subscripted)]
    letters = {index.name for node in entries for index in node.indices if isinstance(index, Name)}
    letters -= set(fixed)
    if len(letters) != 1:
        raise Unchecked(r"say which index its sum or product runs over, as in \sum_i")
    return [Loop(letters.pop())]
