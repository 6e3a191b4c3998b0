"""A letter in its place: a point, a coordinate, a parameter, or any kernel or function."""

import itertools

from ..printing import ACCENTS
from ..tree import (
    AnyFunction,
    AnyKernel,
    Index,
    Kind,
    Parameter,
    Point,
    Reduction,
    Relation,
    number,
)
from .calls import Calls
from .cursor import Ambiguous
from .grammar import require_count
from .names import FUNCTION, is_capital, plain_name
from .spelling import CLOSE_NORM, OPEN_NORM
from .terms import Shape, Term, complement, constant, free_index
from .tokens import RANDOM, Token

FEATURE_MAPS = ("phi", "Phi", "psi", "Psi")
# Before a bracket, these letters name well-known functions, and a product would be a misreading.
FAMOUS = ("Gamma", "delta", "zeta", "H", "Theta", "J", *FEATURE_MAPS)


class Letters(Calls):
    def letter(self, token: Token) -> Term:
        names = self.names
        if token.name in (*self.indices, *names.points):
            return names.meaning(token.name, self.indices)
        if unnamed := self._unnamed(token):
            return unnamed
        if token.name in names.polynomials:
            return self._polynomial(token.name)
        is_map = token.text in FEATURE_MAPS and names.is_free(token.name)
        if is_map and self._at_lone_point(transposed=self.at("⊤")):
            shape: Shape = "feature row" if self.accept("⊤") else "features"
            return Term(AnyFunction(token.name, self.atom().node), shape)
        if self._is_pasted_square(token):
            return self.algebra.power(names.meaning(token.text, self.indices), constant(2))
        unbarred = token.name.removesuffix(ACCENTS["bar"])
        if names.region.kind == "sets" and unbarred in names.points:
            return complement(names.point(unbarred))
        stem = token.text.rstrip("'")
        if token.text in names.points or (stem in names.points and not token.subscript):
            return self._part_of_point(token)
        is_vector = names.declared.get(token.text) == "vector" and token.subscript
        if token.subscript in self.indices or is_vector:
            vector = names.meaning(token.text, self.indices, suggested="vector")
            return self.coordinate(vector, self._index(token))
        return self._parameter(token)

    def _parameter(self, token: Token) -> Term:
        """A number, unless the conditions or its place make it a vector or a matrix."""
        names = self.names
        self._require_no_hidden_index(token)
        if names.is_free(token.name):
            self._require_parameter(token)
        if token.name not in names.declared:
            self._require_no_call(token)
        if token.name == "e" and self.at("-") and self.peek().glued and self.peek(1).glued:
            raise Ambiguous("e^(-…)", "e - …", cure="Write ^, or put spaces around the minus.")
        is_matrix = is_capital(token.text) and (
            self.after_row or (names.is_free(token.name) and self._at_multiplied_vector())
        )
        if any(self.at_sequence("[", index, "]") for index in self.indices):
            return names.meaning(token.name, self.indices, suggested="vector")
        suggested: Kind = "matrix" if is_matrix else "real"
        return names.meaning(token.name, self.indices, suggested)

    def _at_lone_point(self, transposed: bool = False) -> bool:
        """Whether (x) follows, or the ᵀ(x) of φᵀ(x)."""
        before = ["⊤"] if transposed else []
        return any(self.at_sequence(*before, "(", point, ")") for point in self.names.points)

    def _may_be_square(self, token: Token) -> bool:
        """A PDF gives σ2 for σ², and also for σ₂. Beside a σ1, it is the latter."""
        has_sibling = any(t.name == f"{token.text}_1" for t in self.tokens)
        return token.bare and token.subscript == "2" and not has_sibling

    def _is_pasted_square(self, token: Token) -> bool:
        """Whether the conditions settle it: they speak of the number σ, and not of σ₂."""
        names = self.names
        is_number = names.declared.get(token.text, "real") in ("real", "integer")
        is_stated = token.text in names.stated and token.text not in names.points
        return self._may_be_square(token) and is_number and is_stated and names.is_free(token.name)

    def _polynomial(self, name: str) -> Term:
        """p(t) as the sum of c_p(i) tⁱ, with any degree m_p and any function c_p."""
        if not self.at("("):
            raise ValueError(f"{name} is a polynomial and needs an argument in brackets.")
        argument = self.atom()
        names = self.names
        taken = {*(token.text for token in self.tokens), *names.dimension_names}
        index = Index(free_index({*taken, *self.indices}))
        coefficient = Term(AnyFunction(f"c_{name}", index))
        if names.polynomials[name]:
            coefficient = self.algebra.modulus(coefficient)
        term = self.algebra.multiply(coefficient, self.algebra.power(argument, Term(index)))
        degree = Parameter(f"m_{name}")
        names.used[degree.name] = "integer"
        names.implied.append(Relation(">=", degree, number(0)))
        return Term(Reduction("sum", index.name, number(0), degree, term.node))

    def _at_multiplied_vector(self) -> bool:
        """Whether a capital letter just read is the A of (Ax), ⟨Ax, Ay⟩, Ax·y or ‖A(x − y)‖."""
        if not self.names.has_vectors:
            return False
        if self.at("("):
            return self.peek(-2).text == OPEN_NORM
        offset = self.at("*", "@")
        is_point = self.peek(offset).name in self.names.points
        return is_point and self.peek(offset + 1).text in (")", ",", "-", "·", "⟩", CLOSE_NORM)

    def _part_of_point(self, token: Token) -> Term:
        """A coordinate such as x_1, or the x' of x'y, where the prime transposes."""
        if token.subscript:
            return self.coordinate(self.names.point(token.text), self._index(token))
        if not self.at_operand():
            points = " and ".join(self.names.points)
            raise ValueError(f"The two points are {points}, so what is {token.text}?")
        return self.algebra.transpose(self.names.point(token.text.rstrip("'")))

    def _index(self, token: Token) -> Term:
        subscript = token.subscript
        if subscript.isdecimal():
            return constant(int(subscript))
        if subscript not in (*self.indices, *self.names.dimension_names):
            raise ValueError(
                f"In {token.name}, {subscript} is the index of no sum or product. Put brackets "
                "around all that a sum covers. If this is a point, begin with "
                f'"k({token.text}_i, {token.text}_j) =".'
            )
        return self.names.meaning(subscript, self.indices)

    def _require_no_hidden_index(self, token: Token) -> None:
        """In a sum, A_{ij} and a_{2i} vary with the index, and must not pass for constants."""
        letters = {character for character in token.subscript if not character.isdigit()}
        if letters and letters <= set(self.indices):
            raise ValueError(
                f"In {token.name}, a subscript can hold just one index. Write a matrix as in "
                f"x^T A y, and another entry of a vector as in {token.text}_{{2*i}}."
            )

    def _require_parameter(self, token: Token) -> None:
        """Refuse a letter that no condition mentions, where it seems to be something else."""
        name = token.name
        if token.text == "E" and (token.subscript or self.at("[", "(", "_")):
            raise ValueError(RANDOM)
        if token.text.rstrip("".join(ACCENTS.values())) in self.names.points:
            points = " and ".join(self.names.points)
            raise ValueError(f"The two points are {points}, so what is {name}?")
        if self._may_be_square(token):
            raise Ambiguous(f"{token.text}^2", name, cure="Write ^ or _.")
        inside = [part.text for part in self.ahead(1)]
        if self.at("(") and self.names.is_kernel(self.peek(1)) and inside[1:] == ["(", ")"]:
            raise Ambiguous(
                f"a function {name} of the kernel",
                f"{name} times the kernel",
                cure=f'Write {name}*(…), or say where="{name} polynomial with nonnegative '
                'coefficients".',
            )

    def _require_no_call(self, token: Token) -> None:
        """Refuse what looks like a call. A relation such as h > 0 does not make it a product."""
        name = token.name
        if self.at("(") and FUNCTION.fullmatch(name):
            raise ValueError(
                f"No condition can be put on a function. For a positive one, write exp({name}(x)). "
                f"If {name} is a number, write {name}*(…)."
            )
        # γ(x − y)² is the Gaussian's exponent, but gamma(x + y) is how programs write Γ(x + y).
        may_be_call = self.at("(") and self.names.is_free(name)
        if may_be_call and (name == "Gamma" or (name == "gamma" and not self._at_raised_bracket())):
            raise ValueError(
                "The gamma function is not known. On whole numbers, write Γ(n) as (n - 1)!. "
                f"For a product, write {name}*(…)."
            )
        if self._at_lone_point() or (may_be_call and token.text in FAMOUS):
            raise ValueError(
                f"{name} is not a known function. For any function write f or g, or say "
                f'where="{name} function"; for a product, write {name}*(…).'
            )

    def _at_raised_bracket(self) -> bool:
        """Whether the bracket that opens here is followed by an exponent or a ⊤."""
        after_bracket = itertools.islice(self.ahead(), 2, 3)  # `ahead` skips what it encloses
        return any(token.text in ("^", "⊤") for token in after_bracket)

    def _unnamed(self, token: Token) -> Term | None:
        """A call of any kernel, of any function, of P, or of Kronecker's delta."""
        names = self.names
        if token.text == "delta" and (points := self._kronecker(token)):
            return self.algebra.compare("=", *points)
        is_probability = token.name == "P" and names.region.kind == "sets"
        is_kernel = names.is_kernel(token)
        if not (is_kernel or is_probability or names.is_function(token)):
            return None
        start = self.position
        exponent = self.atom() if self.accept("^") else None
        if self.at("(", "[", "{") and not (is_kernel and self._is_lone_factor()):
            term = self._applied(token, self.bracketed(), is_kernel, is_probability)
        elif is_kernel and (token.subscript.isdigit() or token.name in names.kernels):
            term = Term(AnyKernel(plain_name(token), Point(0), Point(1)))
        elif is_kernel:  # a plain k is a parameter
            self.position = start
            return None
        else:
            raise ValueError(f"{token.name} is a function and needs an argument in brackets.")
        return self.to_the(term, exponent)

    def _is_lone_factor(self) -> bool:
        """Whether the bracket after k is a factor, as in k1(1 + k2), and not its arguments."""
        inside = [token.name for token in self.ahead(1)]
        return len(inside) > 1 and not set(inside) & {",", *self.names.points}

    def _applied(
        self, token: Token, terms: list[Term], is_kernel: bool, is_probability: bool
    ) -> Term:
        name = plain_name(token)
        require_count(name, terms, 2 if is_kernel else 1)
        shapes = {term.shape for term in terms}
        if is_probability:
            return self.algebra.probability(terms[0])
        if len(shapes) > 1 or not shapes <= {"number", "vector", "set", "features"}:
            raise self.algebra.misfit(name, *terms)
        if is_kernel:
            return Term(AnyKernel(name, terms[0].node, terms[1].node))
        return Term(AnyFunction(name, terms[0].node))

    def _kronecker(self, token: Token) -> list[Term]:
        """The two points of δ(x, y), δ_{x,y}, δ_{xy} or δ_{xx'}."""
        points = self.names.points
        if token.subscript == "".join(points) or self.accept_sequence("_", "{", *points, "}"):
            return [self.names.point(name) for name in points]
        offset = self.at("_")
        has_comma = any(inside.text == "," for inside in self.ahead(offset + 1))
        if self.peek(offset).text in ("(", "{") and has_comma:
            self.accept("_")
            terms = self.bracketed()
            require_count("delta", terms, 2)
            return terms
        return []
