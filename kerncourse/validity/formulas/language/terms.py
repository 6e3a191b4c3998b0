"""Parts of a formula with their shapes, and the ways in which they combine."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from ..printing import Printer
from ..tree import (
    AnyFunction,
    AnyKernel,
    Condition,
    Constant,
    Coordinate,
    Dimension,
    Every,
    Index,
    Indicator,
    Logic,
    Node,
    Number,
    Operation,
    Reduction,
    Relation,
    number,
    operation,
    walk,
)

# A row is a transposed vector. Features are the vector φ(x), whose length is not known.
# A complement is held as the set that it lacks.
Shape = Literal["number", "vector", "row", "matrix", "set", "complement", "features", "feature row"]
FEATURES = ("features", "feature row")
SETS = ("set", "complement")
TRANSPOSED: dict[Shape, Shape] = {
    "vector": "row",
    "row": "vector",
    "features": "feature row",
    "feature row": "features",
}
SET_SIGNS = {"∩": "intersection", "∪": "union", "∖": "difference", "△": "symmetric_difference"}
NOUNS = {
    "row": "transposed vector",
    "complement": "complement of",
    **dict.fromkeys(FEATURES, "feature vector"),
}
CURES = {
    "vector": " Use x^T y, norm(x) or a coordinate x_1. A letter is a number unless you say, for "
    'example, where="w in R^d" or where="A matrix".',
    "set": " Use size(A) or P(A).",
    "complement": " A complement has a probability, but no size: of n things, write n - size(A).",
    **dict.fromkeys(
        FEATURES,
        " Use phi(x)^T phi(y) or k1(phi(x), phi(y)). If its values are numbers, write f or g, or "
        'say where="phi function".',
    ),
}
INDICES = "ijlmnqrstuvw"  # for a sum that the text does not spell out, the first free one


@dataclass(frozen=True)
class Term:
    node: Node
    shape: Shape = "number"
    square: Node | None = None  # of a length in feature space, whose root a power 2 takes away


def constant(value: int) -> Term:
    return Term(number(value))


def complement(a: Term) -> Term:
    return Term(a.node, "complement" if a.shape == "set" else "set")


def as_condition(term: Term) -> Condition:
    if not isinstance(term.node, Indicator):
        raise ValueError("A condition needs a relation, such as = or <.")
    return term.node.condition


def joined(word: Literal["and", "or"], terms: list[Term]) -> Term:
    if len(terms) == 1:
        return terms[0]
    return Term(Indicator(Logic(word, tuple(map(as_condition, terms)))))


@dataclass(frozen=True)
class Algebra:
    """Combines terms whose shapes fit, and says what is wrong with the others."""

    dimension: int | None
    printer: Printer

    @property
    def last_coordinate(self) -> Node:
        return Dimension() if self.dimension is None else number(self.dimension)

    def show(self, term: Term) -> str:
        return self.printer.show(term.node)

    def misfit(self, what: str, *terms: Term) -> ValueError:
        found = " and ".join(f"the {NOUNS.get(t.shape, t.shape)} {self.show(t)}" for t in terms)
        special = [term.shape for term in terms if term.shape in (*SETS, *FEATURES)]
        cure = CURES[special[0] if special else "vector"]
        return ValueError(f"{what} cannot take {found}.{cure}")

    def numbers(self, what: str, *terms: Term) -> list[Node]:
        """The nodes of these terms. It is an error if one is a vector, a matrix or a set."""
        if any(term.shape != "number" for term in terms):
            raise self.misfit(what, *terms)
        return [term.node for term in terms]

    def apply(self, name: str, *terms: Term) -> Term:
        return Term(operation(name, *self.numbers(name, *terms)))

    def add(self, sign: str, a: Term, b: Term) -> Term:
        if a.shape == b.shape == "set" and sign != "+":
            return Term(operation(SET_SIGNS.get(sign, "difference"), a.node, b.node), "set")
        if a.shape in SETS and b.shape in SETS and sign != "+":
            return self._with_complements(sign, a, b)
        if sign in SET_SIGNS and a.shape not in SETS and b.shape not in SETS:
            raise ValueError(f"The sign {sign} takes two sets, so it needs the domain kc.Sets().")
        if a.shape != b.shape or a.shape in SETS:
            raise self.misfit(f"The sign {sign}", a, b)
        return Term(operation("add" if sign == "+" else "sub", a.node, b.node), a.shape)

    def _with_complements(self, sign: str, a: Term, b: Term) -> Term:
        """By De Morgan's laws, as a plain set or the complement of one."""
        if sign == "△":
            plain = self.add(sign, Term(a.node, "set"), Term(b.node, "set"))
            return plain if a.shape == b.shape else complement(plain)
        if sign == "∪":
            return complement(self.add("∩", complement(a), complement(b)))
        if sign != "∩":
            return self.add("∩", a, complement(b))
        if a.shape == b.shape:
            return complement(self.add("∪", complement(a), complement(b)))
        kept, lacking = (a, b) if a.shape == "set" else (b, a)
        return self.add("∖", kept, complement(lacking))

    def probability(self, a: Term) -> Term:
        if a.shape not in SETS:
            raise self.misfit("P", a)
        mass = Term(operation("probability", a.node))
        return mass if a.shape == "set" else self.add("-", constant(1), mass)

    def negate(self, a: Term) -> Term:
        if a.shape in (*SETS, *FEATURES):
            raise self.misfit("A minus sign", a)
        return Term(operation("neg", a.node), a.shape)

    def multiply(self, a: Term, b: Term, sign: str = "") -> Term:
        """The product that `sign` stands for; without one, that of writing a beside b."""
        match a.shape, b.shape:
            case "set" | "complement", "set" | "complement" if not sign:
                return self.add("∩", a, b)
            case "feature row", "features":
                return self.dot(self.transpose(a), b)
            case "features", "features" if sign in ("·", "@"):
                return self.dot(a, b)
            case shapes if set(shapes) & {*SETS, *FEATURES}:
                pass
            case "number", shape:
                return Term(operation("mul", a.node, b.node), shape)
            case shape, "number":
                return Term(operation("mul", b.node, a.node), shape)
            case "row", "vector":
                return Term(_inner_product(a.node, b.node))
            case "vector", "vector" if sign in ("·", "@"):
                return Term(_inner_product(a.node, b.node))
            case "matrix", "vector":
                return Term(operation("matvec", a.node, b.node), "vector")
            case ("row", "matrix") | ("vector", "matrix") if a.shape == "row" or sign == "@":
                return Term(operation("matvec", operation("transpose", b.node), a.node), "row")
        raise self.misfit("A product", a, b)

    def divide(self, a: Term, b: Term) -> Term:
        if a.shape in (*SETS, *FEATURES) or b.shape != "number":
            raise self.misfit("A quotient", a, b)
        return Term(operation("div", a.node, b.node), a.shape)

    def power(self, base: Term, exponent: Term) -> Term:
        if base.square and exponent == constant(2):
            return Term(base.square)
        if base.node == Constant("e"):
            return self.apply("exp", exponent)
        if base.shape == "matrix" and exponent.node == operation("neg", number(1)):
            return Term(operation("inverse", base.node), "matrix")
        is_difference = isinstance(base.node, Operation) and base.node.name in ("sub", "add")
        if base.shape == "vector" and is_difference and exponent == constant(2):
            base = self.norm(base)  # (x − y)², as physicists write it
        return Term(operation("pow", *self.numbers("A power", base, exponent)))

    def transpose(self, a: Term) -> Term:
        if a.shape == "matrix":
            return Term(operation("transpose", a.node), "matrix")
        if a.shape in TRANSPOSED:
            return Term(a.node, TRANSPOSED[a.shape])
        if a.shape in SETS or self.dimension != 1:
            raise self.misfit("A transpose", a)
        return a

    def dot(self, a: Term, b: Term) -> Term:
        if a.shape == b.shape == "features":
            return Term(_feature_product(a.node, b.node))
        if a.shape != b.shape or a.shape not in ("number", "vector"):
            raise self.misfit("An inner product", a, b)
        return Term(operation("dot", a.node, b.node))

    def modulus(self, a: Term) -> Term:
        """What single bars mean."""
        if a.shape == "set":
            return Term(operation("size", a.node))
        if a.shape == "complement":
            raise self.misfit("A size", a)
        return self.apply("abs", a) if a.shape == "number" else self.norm(a)

    def norm(self, a: Term) -> Term:
        if a.shape in ("matrix", "feature row", *SETS):
            raise self.misfit("A norm", a)
        if a.shape == "features":
            square = self.dot(a, a).node
            return Term(operation("sqrt", square), square=square)
        return Term(operation("norm", a.node))

    def p_norm(self, a: Term, p: Term | None) -> Term:
        """(Σ |aᵢ|ᵖ)^(1/p), or for None the largest |aᵢ|."""
        if p == constant(2):
            return self.norm(a)
        if p is not None and p.shape == "matrix":
            return self.weighted_norm(a, p)
        if p == constant(0):
            raise ValueError("Write the number of entries that are not 0 as sum_i [x_i != 0].")
        if a.shape == "number":
            return self.apply("abs", a)
        index = _fresh_index(a, *filter(None, [p]))
        entry = self.apply("abs", self.coordinate(a, Term(Index(index))))
        if p is None:
            return self._over_coordinates("max", index, entry)
        if p == constant(1):
            return self._over_coordinates("sum", index, entry)
        total = self._over_coordinates("sum", index, self.power(entry, p))
        return self.power(total, self.divide(constant(1), p))

    def weighted_norm(self, a: Term, matrix: Term) -> Term:
        """√(aᵀMa)."""
        return self.apply("sqrt", self.dot(a, self.multiply(matrix, a)))

    def _over_coordinates(self, name: Literal["max", "sum"], index: str, body: Term) -> Term:
        return Term(Reduction(name, index, number(1), self.last_coordinate, body.node))

    def coordinate(self, a: Term, index: Term) -> Term:
        (position,) = self.numbers("An index", index)
        if isinstance(position, Number):
            last = self.dimension or position.value
            if position.value.denominator != 1 or not 1 <= position.value <= last:
                has = f", and this domain has {self.dimension}" if self.dimension else ""
                raise ValueError(
                    f"There is no {self.show(a)}[{self.show(index)}]: coordinates count from 1"
                    f"{has}. For more, pass kc.Reals(dim). A power is written x^2, and if x_1 and "
                    'x_2 are the two points, begin with "k(x_1, x_2) =".'
                )
        is_only_entry = self.dimension == 1 and isinstance(position, Number | Index)
        if a.shape == "number" and is_only_entry:
            return a
        if a.shape not in ("vector", "row"):
            raise self.misfit("A subscript", a)
        if isinstance(a.node, Operation) and a.node.name in ("add", "sub"):
            entries = (self.coordinate(Term(part, "vector"), index) for part in a.node.arguments)
            return self.apply(a.node.name, *entries)
        return Term(Coordinate(a.node, position))

    def compare(self, name: str, a: Term, b: Term) -> Term:
        """The indicator of a relation. For a vector, an inequality must hold in each entry."""
        if name == "⊆":
            return self.compare("=", self.modulus(self.add("∖", a, b)), constant(0))
        is_equation = name in ("=", "!=")
        can_be_equal = a.shape not in ("matrix", *FEATURES)
        if a.shape == b.shape and (a.shape == "number" or (is_equation and can_be_equal)):
            return Term(Indicator(Relation(name, a.node, b.node)))  # type: ignore[arg-type]
        if not {a.shape, b.shape} <= {"vector", "number"}:
            raise self.misfit("A relation", a, b)
        if is_equation:
            vector, other = (a, b) if a.shape == "vector" else (b, a)
            if other != constant(0):
                raise self.misfit("An equation", a, b)
            return self.compare("=" if name == "=" else ">", self.norm(vector), other)
        index = Term(Index(_fresh_index(a, b)))
        a, b = (self.coordinate(t, index) if t.shape == "vector" else t for t in (a, b))
        relation = as_condition(self.compare(name, a, b))
        return Term(Indicator(self.every(self.show(index), relation)))

    def every(self, index: str, condition: Condition) -> Condition:
        return Every(index, condition) if Index(index) in walk(condition) else condition


def _fresh_index(*terms: Term) -> str:
    """A letter for an index that hides no other."""
    return free_index({getattr(part, "name", "") for term in terms for part in walk(term.node)})


def free_index(taken: Collection[str]) -> str:
    return next((letter for letter in INDICES if letter not in taken), f"i_{len(taken)}")


def _inner_product(u: Node, v: Node) -> Node:
    """uᵀv, with numbers taken out in front and matrices moved to the right: c · dot(x, Ay)."""
    match u:
        case Operation("mul", (factor, rest)):
            return operation("mul", factor, _inner_product(rest, v))
        case Operation("neg", (rest,)):
            return operation("neg", _inner_product(rest, v))
        case Operation("matvec", (Operation("transpose", (matrix,)), rest)):
            return _inner_product(rest, operation("matvec", matrix, v))
    return operation("dot", u, v)


def _feature_product(u: Node, v: Node) -> Node:
    """⟨u, v⟩ for sums and differences of feature vectors, multiplied out."""
    match u, v:
        case Operation(name, parts), _:
            return operation(name, *(_feature_product(part, v) for part in parts))
        case _, Operation(name, parts):
            return operation(name, *(_feature_product(u, part) for part in parts))
        case AnyFunction(phi, a), AnyFunction(psi, b) if phi == psi:
            return AnyKernel(f"<{phi}>", a, b)
    raise ValueError("An inner product needs one feature map on both sides.")
