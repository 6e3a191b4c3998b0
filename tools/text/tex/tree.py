"""A formula as a tree. Nothing here knows what a symbol means."""

from collections.abc import Iterator
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Node:
    pass


@dataclass(frozen=True)
class Chain(Node):
    """`a = b ≤ c` has three members and two relations. It is claimed where its premises hold."""

    members: tuple[Node, ...]
    relations: tuple[str, ...] = ()
    premises: tuple["Chain", ...] = ()

    @property
    def links(self) -> list[tuple[Node, str, Node]]:
        """Each relation, between the members to its left and right."""
        return list(zip(self.members[:-1], self.relations, self.members[1:], strict=True))


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Word(Node):
    """Upright letters: a string, unless something has that name."""

    text: str


@dataclass(frozen=True)
class Number(Node):
    digits: str
    percent: bool = False


@dataclass(frozen=True)
class Subscripted(Node):
    """`k_2`: a symbol of its own, spelt with `text`, or an entry of its base."""

    base: Node
    text: str
    indices: tuple[Node, ...]


@dataclass(frozen=True)
class Prime(Node):
    """`x'`: a symbol of its own, or a derivative."""

    base: Node


@dataclass(frozen=True)
class Sum(Node):
    terms: tuple[Node, ...]


@dataclass(frozen=True)
class Product(Node):
    factors: tuple[Node, ...]
    dotted: bool = False  # two factors with · between them: of vectors, the inner product


@dataclass(frozen=True)
class Negative(Node):
    inner: Node


@dataclass(frozen=True)
class PlusMinus(Node):
    inner: Node


@dataclass(frozen=True)
class Quotient(Node):
    top: Node
    bottom: Node


@dataclass(frozen=True)
class Power(Node):
    base: Node
    exponent: Node


@dataclass(frozen=True)
class Transposed(Node):
    inner: Node


@dataclass(frozen=True)
class Group(Node):
    """One expression in brackets."""

    inner: Node


@dataclass(frozen=True)
class Tuple(Node):
    items: tuple[Node, ...]
    brackets: str = "()"


@dataclass(frozen=True)
class Set(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Interval(Node):
    """What follows ∈ in `x ∈ (0, 1]`, `x ∈ ℝᵈ` or `n ∈ ℕ`."""

    low: Node
    high: Node
    brackets: str = "()"
    whole_numbers: bool = False
    dimension: Node | None = None


@dataclass(frozen=True)
class Matrix(Node):
    rows: tuple[Tuple, ...]


@dataclass(frozen=True)
class Cases(Node):
    """Each row holds a result and its condition."""

    rows: tuple[Tuple, ...]


@dataclass(frozen=True)
class Modulus(Node):
    inner: Node


@dataclass(frozen=True)
class Norm(Node):
    inner: Node
    space: str = ""


@dataclass(frozen=True)
class InnerProduct(Node):
    left: Node
    right: Node
    space: str = ""


@dataclass(frozen=True)
class Call(Node):
    function: Node
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class CallOrProduct(Node):
    """`a(b + c)`, with both readings. The meaning of its head decides."""

    head: Node
    as_call: Node
    as_product: Product


@dataclass(frozen=True)
class Span(Node):
    """The whole numbers from `first` to `last`."""

    first: Node
    last: Node


@dataclass(frozen=True)
class Loop(Node):
    """An index under Σ. Without a domain it runs over whatever it indexes."""

    index: str
    domain: Node | None = None


@dataclass(frozen=True)
class Big(Node):
    """A sum, product, min, max, argmin, argmax, tuple or stack of rows over some indices."""

    operator: str
    loops: tuple[Loop, ...]
    conditions: tuple[Chain, ...]
    body: Node


@dataclass(frozen=True)
class Mean(Node):
    """𝔼 or Pr, over the cases that are bound to `name`."""

    name: str
    body: Node


@dataclass(frozen=True)
class Integral(Node):
    body: Node
    variable: str
    low: Node
    high: Node


@dataclass(frozen=True)
class Limit(Node):
    body: Node
    variable: str
    target: Node
    side: int = 0  # +1 from above, −1 from below, 0 from both sides


@dataclass(frozen=True)
class Differential(Node):
    """`∂x` or `∂²f`: one half of a derivative."""

    of: Node | None
    order: int = 1


@dataclass(frozen=True)
class Derivative(Node):
    of: Node
    variable: Node


@dataclass(frozen=True)
class Dots(Node):
    pass


@dataclass(frozen=True)
class Run(Node):
    """`a_1, …, a_n`: the term for each value of `RUN_INDEX` in a span."""

    term: Node
    span: Span
    step: int = 1


@dataclass(frozen=True)
class Unfinished(Node):
    """A sum or product that ends in dots."""

    inner: Node


RUN_INDEX = Name("…")
SLOT = Name("·")  # k(x, ·) is a function of it
INFINITY = Name("oo")


def label(node: Node) -> str:
    """The Python name for a symbol, such as `sigma_y` or `x_prime`. Empty for anything else."""
    match node:
        case Name(name) | Word(name):
            return name
        case Subscripted(base, text) if stem := label(base):
            return f"{stem}_{text}"
        case Prime(base) if stem := label(base):
            return f"{stem}_prime"
    return ""


def is_pair(node: Node | None) -> bool:
    """Whether this is λ₁,₂, or λ with the subscript 1/2 as in German: two values at once."""
    one = Number("1")
    two = Number("2")
    return isinstance(node, Subscripted) and node.indices in ((one, two), (Quotient(one, two),))


def children(node: Node) -> Iterator[Node]:
    for field in fields(node):
        held = getattr(node, field.name)
        for part in held if isinstance(held, tuple) else (held,):
            if isinstance(part, Node):
                yield part


def walk(node: Node) -> Iterator[Node]:
    """The node, and all below it."""
    yield node
    for child in children(node):
        yield from walk(child)


def contains(node: Node, *kinds: type[Node]) -> bool:
    return any(isinstance(part, kinds) for part in walk(node))


def labels(node: Node) -> set[str]:
    """Every symbol in a tree."""
    return {label(part) for part in walk(node)} - {""}


def call(function: str, *arguments: Node) -> Call:
    return Call(Name(function), arguments)
