"""The syntax tree of a typed formula, and the problem that it poses.

The tree is the truth. Nothing simplifies it: `x/x` stays a division, which has no value at 0.
A counterexample is certified on it, and a proof's conclusion is compared with it.

The reader builds only trees whose shapes fit, so that nothing here adds a number to a vector.
On a line (a domain of dimension 1) there are no vectors or matrices at all: a point is a number,
and `dot` and `norm` take numbers.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Literal, TypeVar


@dataclass(frozen=True)
class Number:
    """A number exactly as it was typed. A minus sign before it is the operation `neg`."""

    value: Fraction


@dataclass(frozen=True)
class Constant:
    name: Literal["pi", "e"]


@dataclass(frozen=True)
class Point:
    """The first (0) or the second (1) argument of the kernel: a number, a vector or a set."""

    which: int


@dataclass(frozen=True)
class Parameter:
    """A letter that stands for any value that `Problem.parameters` and `.conditions` allow."""

    name: str


@dataclass(frozen=True)
class Dimension:
    """The number of coordinates, where the domain leaves it open. Otherwise it is a `Number`."""


@dataclass(frozen=True)
class Index:
    """The running index of the enclosing `Reduction` or `Every` that has this name."""

    name: str


@dataclass(frozen=True)
class Coordinate:
    """One entry of a vector, counted from 1."""

    vector: "Node"
    index: "Node"


@dataclass(frozen=True)
class Operation:
    """An operation of the language.

    | names | arguments |
    |---|---|
    | add sub neg | numbers, vectors or matrices, all of one shape |
    | mul div | two numbers; or a vector or matrix and a number, which `div` has second |
    | pow | two numbers. 0⁰ is 1, and a negative base needs a whole exponent |
    | exp log sqrt abs sign floor ceil factorial | a number |
    | sin cos tan sinh cosh tanh arcsin arccos arctan | a number |
    | min max | two or more numbers |
    | gcd lcm binomial mod | two numbers, which are whole except for `mod` |
    | dot norm | two vectors, one vector; or numbers in their place. The norm is Euclidean |
    | vector matrix | its entries; its rows, each a `vector` |
    | matvec transpose inverse | a matrix and a vector; a matrix |
    | intersection union difference symmetric_difference | two sets |
    | size probability | a set |
    """

    name: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Reduction:
    """Σ, Π, min or max of the number `body`, while `index` runs from `first` to `last`.

    Over the coordinates, `first` is the number 1 and `last` is the dimension.
    """

    name: Literal["sum", "product", "min", "max"]
    index: str
    first: "Node"
    last: "Node"
    body: "Node"


@dataclass(frozen=True)
class AnyKernel:
    """k1(a, b): any kernel at all, on objects of the shape that `left` and `right` share.

    The name `<phi>` stands for ⟨φ(a), φ(b)⟩ with any feature map φ. That too can be any kernel.
    """

    name: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class AnyFunction:
    """f(a): any real function at all."""

    name: str
    argument: "Node"


@dataclass(frozen=True)
class Indicator:
    """1 where the condition holds, and 0 elsewhere."""

    condition: "Condition"


@dataclass(frozen=True)
class Cases:
    """`then` where the condition holds, else `otherwise`. Only that branch needs a value."""

    condition: "Condition"
    then: "Node"
    otherwise: "Node"


Comparison = Literal["=", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Relation:
    """A comparison of two numbers. = and != also compare two vectors or two sets."""

    name: Comparison
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Logic:
    name: Literal["and", "or"]
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Every:
    """The condition holds for each value of `index` from 1 to the dimension."""

    index: str
    condition: "Condition"


Node = (
    Number
    | Constant
    | Point
    | Parameter
    | Dimension
    | Index
    | Coordinate
    | Operation
    | Reduction
    | AnyKernel
    | AnyFunction
    | Indicator
    | Cases
)
Condition = Relation | Logic | Every
Tree = Node | Condition
T = TypeVar("T", bound=Tree)

X = Point(0)
Y = Point(1)

SET_OPERATIONS = ("intersection", "union", "difference", "symmetric_difference")

# The last four are square matrices of the domain's dimension. "psd" and "pd" are symmetric too.
Kind = Literal["real", "integer", "vector", "matrix", "symmetric", "psd", "pd"]
MATRIX_KINDS = ("matrix", "symmetric", "psd", "pd")

Vector = tuple[Fraction, ...]
Matrix = tuple[Vector, ...]
Element = Vector | frozenset[int]  # a point of a region; on a line, a vector with one entry


@dataclass(frozen=True)
class Region:
    """The domain in exact numbers, narrowed by plain bounds in `where` such as 0 <= x <= 1.

    Each coordinate lies between `low` and `high`, where None stands for no end. A `dimension` of
    None stands for every dimension at once. If `listed` has points, there are no others; then the
    ends are those of their coordinates. Sets have dimension 1 and no ends.
    """

    kind: Literal["reals", "integers", "sets"]
    dimension: int | None = 1
    low: Fraction | None = None
    high: Fraction | None = None
    low_closed: bool = False
    high_closed: bool = False
    listed: tuple[Vector, ...] = ()


@dataclass(frozen=True)
class Problem:
    """Is `tree` a kernel on the region, for every choice of what it leaves open?

    `conditions` restrict the parameters: `m in N` is the kind "integer" and the condition m >= 1.
    `point_conditions` narrow the region. They speak of the first point, may use parameters, and
    hold for the second point as well. The names are used for printing only.
    """

    tree: Node
    region: Region
    parameters: tuple[tuple[str, Kind], ...] = ()
    conditions: tuple[Condition, ...] = ()
    point_conditions: tuple[Condition, ...] = ()
    point_names: tuple[str, str] = ("x", "y")
    dimension_name: str = "d"

    def parts(self) -> Iterator[Tree]:
        """All that the formula and the conditions contain."""
        for tree in (self.tree, *self.conditions, *self.point_conditions):
            yield from walk(tree)

    def unnamed_kernels(self) -> list[str]:
        return sorted({part.name for part in self.parts() if isinstance(part, AnyKernel)})

    def unnamed_functions(self) -> list[str]:
        return sorted({part.name for part in self.parts() if isinstance(part, AnyFunction)})


@dataclass(frozen=True)
class Choice:
    """Particular values for all that a problem leaves open.

    `formulas` has a tree in X and Y for each unnamed kernel, and one in X for each function.
    `probabilities` are P({1}), P({2}), …; they add up to 1 at most, and later elements have none.
    """

    dimension: int = 1
    values: Mapping[str, Fraction | Vector | Matrix] = field(default_factory=dict)
    formulas: Mapping[str, Node] = field(default_factory=dict)
    probabilities: Vector = ()


def number(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def operation(name: str, *arguments: Node) -> Operation:
    return Operation(name, arguments)


def feature_map(kernel: str) -> str:
    """The phi of an unnamed kernel `<phi>`. It is empty for any other."""
    return kernel[1:-1] if kernel.startswith("<") else ""


def children(tree: Tree) -> Iterator[Tree]:
    for attribute in fields(tree):
        value = getattr(tree, attribute.name)
        if isinstance(value, tuple):
            yield from value
        elif isinstance(value, Tree):
            yield value


def walk(tree: Tree) -> Iterator[Tree]:
    """The tree and all that it contains, from left to right, each part before its own parts."""
    yield tree
    for child in children(tree):
        yield from walk(child)


def has_point(tree: Tree) -> bool:
    return any(isinstance(part, Point) for part in walk(tree))


def substitute(tree: T, replacement: Callable[[Tree], Tree | None]) -> T:
    """A copy in which each part is exchanged for its replacement, unless that is None."""
    if (new := replacement(tree)) is not None:
        return new  # type: ignore[return-value]
    changes: dict[str, object] = {}
    for attribute in fields(tree):
        value = getattr(tree, attribute.name)
        if isinstance(value, tuple):
            changes[attribute.name] = tuple(substitute(part, replacement) for part in value)
        elif isinstance(value, Tree):
            changes[attribute.name] = substitute(value, replacement)
    return replace(tree, **changes)  # type: ignore[arg-type]
