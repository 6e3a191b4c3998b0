"""What the letters of one formula stand for."""

import difflib
import re
from dataclasses import dataclass, field

from ..printing import GREEK
from ..tree import MATRIX_KINDS, Condition, Constant, Index, Kind, Parameter, Point, Region
from .terms import Algebra, Shape, Term
from .tokens import FUNCTIONS, UNSUPPORTED, Token

KERNEL = re.compile(r"(k|K|kappa)\W*(_\w+)?")
FUNCTION = re.compile(r"[fg]\W*(_\d+)?")
LIKE_A_LETTER = 0.8  # difflib's measure; at its usual 0.6, unrelated words get suggestions
LANGUAGE = (
    f"The functions are {', '.join(FUNCTIONS)}; f and g are any functions, k1, k2, k3 any kernels."
)


@dataclass
class Names:
    """`declared` is what the conditions say of a letter. `used` grows as the formula is read."""

    region: Region
    algebra: Algebra
    declared: dict[str, Kind] = field(default_factory=dict)
    kernels: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    polynomials: dict[str, bool] = field(default_factory=dict)  # whether no coefficient is negative
    stated: frozenset[str] = frozenset()  # in the conditions, with its subscript if it has one
    mentioned: frozenset[str] = frozenset()  # anywhere in the conditions
    used: dict[str, Kind] = field(default_factory=dict)
    dimension_names: set[str] = field(default_factory=set)
    index_letters: set[str] = field(default_factory=set)  # of the formula's sums
    implied: list[Condition] = field(default_factory=list)  # by the formula's own sums

    @property
    def points(self) -> tuple[str, str]:
        return self.algebra.printer.point_names

    @property
    def has_vectors(self) -> bool:
        return self.region.dimension != 1

    def is_kernel(self, token: Token) -> bool:
        taken = token.name in (*self.points, *self.declared)
        return token.name in self.kernels or (not taken and bool(KERNEL.fullmatch(token.name)))

    def is_function(self, token: Token) -> bool:
        taken = token.name in (*self.points, *self.mentioned) or token.text in self.points
        return token.name in self.functions or (not taken and bool(FUNCTION.fullmatch(token.name)))

    def is_free(self, name: str) -> bool:
        """Whether nothing says what this letter is."""
        return name not in (*self.points, *self.mentioned, *self.dimension_names, "e", "pi")

    def point(self, name: str) -> Term:
        shape: Shape = "vector" if self.has_vectors else "number"
        return Term(Point(self.points.index(name)), "set" if self.region.kind == "sets" else shape)

    def meaning(self, name: str, indices: list[str], suggested: Kind = "real") -> Term:
        """`suggested` is what the letter's place makes of it, if no condition says otherwise."""
        if name in indices:
            return Term(Index(name))
        if name in self.points:
            return self.point(name)
        if name in self.dimension_names:
            return Term(self.algebra.last_coordinate)
        if name == "pi" or (name == "e" and name not in self.declared):
            return Term(Constant("pi" if name == "pi" else "e"))
        if name == "i" and self.is_free(name):
            raise ValueError(
                "The letter i is the index of no sum here, and complex numbers are out of scope."
            )
        if name == "I" and suggested == "matrix" and self.is_free(name):
            raise ValueError("Leave out the identity matrix I: x^T (A + I) y is x^T A y + x^T y.")
        kind = self.declared.get(name) or self.used.get(name, suggested)
        if suggested == "vector" and kind != "vector":
            raise ValueError(f"{name} stands both for a number and, with an index, for a vector.")
        self.used[name] = kind
        if not self.has_vectors or kind in ("real", "integer"):
            return Term(Parameter(name))
        return Term(Parameter(name), "matrix" if kind in MATRIX_KINDS else "vector")


def is_capital(name: str) -> bool:
    return name[0].isupper()


def plain_name(token: Token) -> str:
    """The name of an unnamed kernel or function: k1 for k_1 and K_1."""
    if token.subscript.isdigit():
        return token.text.replace("K", "k") + token.subscript
    return token.name


def unknown(word: str) -> ValueError:
    if reason := UNSUPPORTED.get(word):
        return ValueError(reason)
    message = f"The name {word} is unknown."
    # Only a slip in a Greek name gets a suggestion. A function with a like name is another one.
    if close := difflib.get_close_matches(word, GREEK.values(), n=1, cutoff=LIKE_A_LETTER):
        message += f" Is it the letter {close[0]}?"
    elif word not in UNSUPPORTED:
        message += " A parameter is one letter, and the factors of a product take * between them."
    return ValueError(f"{message} {LANGUAGE}")
