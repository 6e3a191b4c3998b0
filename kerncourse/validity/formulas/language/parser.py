"""The grammar of formulas, by recursive descent. From the loosest binding to the tightest:

    expression   a if condition else b
    condition    or, and, then the relations = ≠ < ≤ > ≥
    sum          + − ∪ ∖ △, and tighter than those ∧ ∨ ∩
    product      * / · mod, and signs
    factors      what is written side by side, as in 2xy
    power        ^, ⊤, subscripts, !
    atom         a number, a letter, a call, or anything in brackets

A relation is held as its indicator, so that brackets around it need no rule of their own.
"""

import itertools

from ..tree import Cases, Condition, Indicator, Operation, Relation, has_point, walk
from .cursor import Ambiguous
from .powers import Powers
from .terms import SETS, Term, as_condition, constant, joined
from .tokens import RELATIONS, outermost, spelt

OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class Parser(Powers):
    """Conditions and arithmetic. What stands between their signs is read in `powers`."""

    # Conditions

    def expression(self, excluded: Condition | None = None) -> Term:
        """`excluded` is the condition of the branch before this one, if there is one."""
        index = self._quantified_index()
        self.indices += index
        term = self.condition(self.sum())
        if index:
            self.expect("forall")
            self.take()
            term = Term(Indicator(self.algebra.every(self.indices.pop(), as_condition(term))))
        if not self.accept("if"):
            return term
        condition = as_condition(self.condition(self.sum()))
        if not self.accept(",", ";") and not self.at("else"):
            if _are_opposite(condition, excluded):
                return term
            raise ValueError('The last of the cases needs "else" or "otherwise".')
        self.accept("else")
        otherwise = self.expression(excluded=condition)
        self.accept("otherwise", "else")
        return Term(Cases(condition, *self.algebra.numbers("A case", term, otherwise)))

    def _quantified_index(self) -> list[str]:
        """The i of a "for all i" at the end of this expression, if there is one."""
        pairs = itertools.pairwise(self.ahead())
        return [b.text for a, b in pairs if a.text == "forall" and b.kind == "name"][:1]

    def condition(self, first: Term) -> Term:
        alternatives = [[self.relations(first)]]
        while word := self.accept("and", "∧", "or", "∨"):
            if word in ("or", "∨"):
                alternatives.append([])
            alternatives[-1].append(self.relations(self.sum()))
        return joined("or", [joined("and", parts) for parts in alternatives])

    def relations(self, left: Term) -> Term:
        """A chain such as 0 < p ≤ 2. Without any relation, it is `left` itself."""
        links = []
        directions = set()
        if self.accept("in"):
            return self.within_interval(left)
        if parity := self.accept("even", "odd"):
            remainder = self.algebra.apply("mod", left, constant(2))
            return self.algebra.compare("=", remainder, constant(parity == "odd"))
        while sign := self.accept(*RELATIONS):
            directions.add(RELATIONS[sign][0])
            if {"<", ">"} <= directions:
                raise ValueError("A chain of relations cannot have both < and >.")
            start = self.position
            if left.shape == "set" and sign in ("=", "≠") and self.accept("∅"):
                left = self.algebra.modulus(left)
                right = constant(0)
                sign = ">" if sign == "≠" else sign
            else:
                right = self.sum(after_relation=True)
            if sign in ("=", "≠") and (parts := self._parts_of_remainder(left, start)):
                a, b, modulus = parts
                raise Ambiguous(f"({a} - ({b})) {modulus} {sign} 0", f"{a} {sign} ({b} {modulus})")
            links.append(self.algebra.compare(RELATIONS[sign], left, right))
            left = right
        return joined("and", links) if links else left

    def within_interval(self, term: Term) -> Term:
        if not self.at("[", "("):
            raise self.unexpected()
        name = "<=" if self.at("[") else "<"
        ends = self.bracketed()
        if len(ends) != 2:
            raise ValueError("An interval has two ends, as in [0, 1].")
        compare = self.algebra.compare
        return joined("and", [compare(name, ends[0], term), compare(name, term, ends[1])])

    # Arithmetic

    def sum(self, after_relation: bool = False) -> Term:
        total = self._meets(self.product(), after_relation)
        previous = ""
        while sign := self.accept(*"+-∪∖△") or self._accept_delta(total):
            if total.shape in SETS:
                _require_no_mixing(previous, sign)
            start = self.position
            term = self._meets(self.product(), after_relation)
            if parts := self._parts_of_remainder(total, start):
                a, b, modulus = parts
                raise Ambiguous(f"({a} {sign} {b}) {modulus}", f"{a} {sign} ({b} {modulus})")
            total = self.algebra.add(sign, total, term)
            previous = sign
        return total

    def _parts_of_remainder(self, left: Term, start: int) -> tuple[str, str, str] | None:
        """The x, y and "mod 2" of x + y mod 2 or x = y mod 2, whose y begins at `start`.

        A mathematician's mod covers x too, and a programmer's does not. If x has a remainder of its
        own, they agree.
        """
        right = self.tokens[start : self.position]
        signs = [i for i, token in outermost(right) if (token.kind, token.text) == ("sign", "mod")]
        operations = (part.name for part in walk(left.node) if isinstance(part, Operation))
        if not signs or "mod" in operations:
            return None
        return self.algebra.show(left), spelt(right[: signs[0]]), spelt(right[signs[0] :])

    def _accept_delta(self, left: Term) -> str:
        """Between sets, a capital delta is their symmetric difference."""
        if left.shape not in SETS or self.peek().text != "Delta":
            return ""
        self.take()
        return "△"

    def _meets(self, left: Term, after_relation: bool) -> Term:
        """x ∧ y is the minimum and x ∨ y the maximum, except between two relations or sets."""
        previous = ""
        while self.at(*"∧∨∩&"):
            if after_relation and self.at(*"∧∨") and any(t.text in RELATIONS for t in self.ahead()):
                break
            sign = self.take().text
            _require_no_mixing(previous, sign)
            previous = sign
            right = self.product()
            if sign in "∩&" or left.shape in SETS:
                left = self.algebra.add("∪" if sign == "∨" else "∩", left, right)
            else:
                left = self.algebra.apply("min" if sign == "∧" else "max", left, right)
        return left

    def product(self) -> Term:
        outer_row = self.after_row
        leading_signs = self.signs()
        result = self.multiplied(self.factors())
        while sign := self.accept("*", "·", "×", "@", "/", "mod", "%"):
            if sign == "@" and self.entrywise:
                raise ValueError("Inside a sum without an index, write dot(x, y) for x @ y.")
            is_inner_product = sign in ("@", "·") and result.shape == "vector"
            self.after_row = result.shape == "row" or is_inner_product
            signs = self.signs()
            factors = self.factors()
            if sign == "/":
                self._require_plain_denominator(result, factors)
                result = self.algebra.divide(result, self.signed(signs, self.multiplied(factors)))
            elif sign in ("mod", "%"):  # as in Python, -x % 2 is (-x) % 2
                modulus = self.signed(signs, self.multiplied(factors))
                result = self.algebra.apply("mod", self.signed(leading_signs, result), modulus)
                leading_signs = []
            else:
                result = self._times(result, sign, signs, factors)
        self.after_row = outer_row
        return self.signed(leading_signs, result)

    def _times(self, left: Term, sign: str, signs: list[str], factors: list[Term]) -> Term:
        """In x·y z only y belongs to the inner product, but in x·2y all of 2y does."""
        if signs or "number" in (left.shape, factors[0].shape) or factors[0].shape == "matrix":
            return self.algebra.multiply(left, self.signed(signs, self.multiplied(factors)), sign)
        first, *others = factors
        return self.multiplied([self.algebra.multiply(left, first, sign), *others])

    def _require_plain_denominator(self, numerator: Term, factors: list[Term]) -> None:
        """All of 2σ² is below the line. If a point is among the factors, people disagree."""
        if len(factors) > 1 and any(has_point(factor.node) for factor in factors):
            divide = self.algebra.divide
            below = divide(numerator, self.multiplied(factors))
            if factors[0].shape != "number":
                raise ValueError(f"Put the denominator in brackets: {self.algebra.show(below)}.")
            beside = self.multiplied([divide(numerator, factors[0]), *factors[1:]])
            raise Ambiguous(self.algebra.show(below), self.algebra.show(beside))

    def factors(self, until_function: bool = False) -> list[Term]:
        outer_row = self.after_row
        factors = [self.power()]
        while self.at_operand() and not (until_function and self._at_call()):
            previous = factors[-1]
            if previous.shape in SETS and self.peek().text == "Delta":
                break
            self.require_factor(previous)
            if previous.shape != "matrix":  # in x^T A B y, the row still waits behind A
                self.after_row = previous.shape == "row"
            is_spaced = not self.peek().glued
            factors.append(self.power())
            if is_spaced and previous.shape in SETS and factors[-1].shape in SETS:
                a, b = map(self.algebra.show, factors[-2:])  # TeX makes a space of "\ "
                raise Ambiguous(f"({a}) ∩ ({b})", f"({a}) ∖ ({b})", cure="Write the sign.")
        self.after_row = outer_row
        return factors

    def _at_call(self) -> bool:
        token = self.peek()
        return (
            token.kind == "function"
            or self.names.is_function(token)
            or (self.names.is_kernel(token) and self.peek(1).text == "(")
        )


def _require_no_mixing(previous: str, sign: str) -> None:
    """No convention orders ∧ and ∨, or ∪, ∖ and △."""
    if previous not in ("", sign):
        raise Ambiguous(f"(… {previous} …) {sign} …", f"… {previous} (… {sign} …)")


def _are_opposite(a: Condition, b: Condition | None) -> bool:
    return isinstance(a, Relation) and b == Relation(OPPOSITES[a.name], a.left, a.right)  # type: ignore[arg-type]
