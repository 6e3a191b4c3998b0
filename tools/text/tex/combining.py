"""Put nodes that have been read together: into sums, products, lists and equations."""

from tools.text.findings import Unchecked
from tools.text.tex import tree
from tools.text.tex.dots import without_dots
from tools.text.tex.tree import Chain, Dots, Name, Node, Number, label


def paired_equations(chains: list[Chain]) -> list[Chain]:
    """`a, b = 1, 2` says a = 1 and b = 2. Nothing, if the items are not of this form."""
    half = len(chains) // 2
    items = [member for chain in chains for member in chain.members]
    if [chain.relations for chain in chains] != [()] * half + [("=",)] + [()] * half:
        return []
    if Dots() in items:
        return []
    return [Chain(pair, ("=",)) for pair in zip(items[: half + 1], items[half + 1 :], strict=True)]


def refuse_slash_before_factor(top: Node, bottom: Node) -> None:
    """`x/2σ` is by custom x/(2σ), but `1/2 x` is as often half of x."""
    match top, bottom:
        case Number(a), tree.Product((Number(b), *_)):
            cure = rf"write \frac{{{a}}}{{{b}}} x or {a}/({b}x)"
            raise Unchecked(f"{a}/{b} before a factor has two readings: {cure}")


def signed(sign: str, term: Node) -> Node:
    """`sign` is +, -, ± or ∓, or empty."""
    if term == Dots() or sign in ("", "+"):
        return term
    if sign == "-":
        return tree.Negative(term)
    return tree.PlusMinus(term if sign == r"\pm" else tree.Negative(term))


def factors_of(node: Node) -> tuple[Node, ...]:
    if isinstance(node, tree.Product):
        return (*factors_of(node.factors[0]), *node.factors[1:])
    return (node,)


def joined(kind: type[tree.Sum] | type[tree.Product], items: list[Node]) -> Node:
    """The sum or product of the items, which may hold dots."""
    if len(items) == 1:
        return items[0]
    parts = without_dots(items)
    node = parts[0] if len(parts) == 1 and not isinstance(parts[0], tree.Run) else kind(parts)
    return tree.Unfinished(node) if Dots() in (items[0], items[-1]) else node


def as_list(items: list[Node]) -> Node:
    if len(items) == 1:
        return items[0]
    return tree.Tuple(without_dots(items))


def may_be_function(node: Node) -> bool:
    if isinstance(node, tree.Power):  # f²(x)
        return isinstance(node.base, Name) and isinstance(node.exponent, Number | tree.Negative)
    return bool(label(node)) or isinstance(node, tree.Group)
