"""Calls of the language's own functions, with or without brackets."""

from ..tree import Operation, has_point
from .cursor import Ambiguous
from .grammar import Grammar, require_count
from .terms import SETS, Term, constant

TWO_ARGUMENTS = ("angle", "dot", "gcd", "lcm", "binomial", "mod")
OF_WHOLE_VECTORS = ("angle", "dot", "norm")  # also inside NumPy's sum(…)


class Calls(Grammar):
    def call(self, name: str) -> Term:
        """What follows a function's name: a base or degree, an exponent, and the arguments."""
        base = self._base() if name == "log" else None
        degree = self._degree() if name == "sqrt" else None
        digits = self.peek()
        if digits.kind == "number" and digits.glued and name != "sqrt" and not base:
            raise Ambiguous(f"{name}({digits.text} …)", f"{name}(…)^{digits.text}")
        exponent = self.atom() if self.accept("^") else None
        with self.taking_entries(None if name in OF_WHOLE_VECTORS else self.entrywise):
            terms = self.bracketed() if self.at("(", "[", "{") else [self._bare_argument(name)]
        term = self.function(name, terms)
        if degree:
            term = self.algebra.power(terms[0], self.algebra.divide(constant(1), degree))
        if base:
            term = self.algebra.divide(term, self.algebra.apply("log", base))
        return self.to_the(term, exponent)

    def to_the(self, term: Term, exponent: Term | None) -> Term:
        """The power in sin²(x)."""
        if exponent == self.algebra.negate(constant(1)):
            raise Ambiguous(
                "the inverse function", f"1/{self.algebra.show(term)}", cure="Write that."
            )
        return self.algebra.power(term, exponent) if exponent else term

    def _base(self) -> Term | None:
        """The 2 of log_2 x, or of NumPy's log2(x)."""
        is_in_name = self.peek().kind == "number" and self.peek().glued and self.peek(1).text == "("
        return self.atom() if is_in_name or self.accept("_") else None

    def _degree(self) -> Term | None:
        """The n of \\sqrt[n]{x}. If no operand follows the bracket, it holds the argument."""
        if not self.at("["):
            return None
        start = self.position
        degree = self.atom()
        if self.at_operand() and not has_point(degree.node):
            return degree
        self.position = start
        return None

    def _bare_argument(self, name: str) -> Term:
        """The 2πx of cos 2πx: the factors up to the next function or sign."""
        signs = self.signs()
        start = self.position
        factors = self.factors(until_function=True)
        argument = self.signed(signs, self.multiplied(factors))
        shown = self.algebra.show(argument)
        first, *others = factors
        is_spaced = any(not token.glued for token in self.tokens[start + 1 : self.position])
        early_point = any(has_point(factor.node) for factor in factors[:-1])
        may_end_early = name == "sqrt" or (is_spaced and early_point)
        if others and may_end_early and first.shape != "row":  # x^T y cannot be cut in two
            rest = self.algebra.show(self.multiplied(others))
            raise Ambiguous(f"{name}({shown})", f"{name}({self.algebra.show(first)})*{rest}")
        may_go_on = self.at("/") or (signs and self.at("*", "·"))
        if may_go_on and name != "sqrt":
            sign = self.peek().text
            raise Ambiguous(f"{name}({shown}{sign}…)", f"{name}({shown}){sign}…")
        return argument

    def function(self, name: str, terms: list[Term]) -> Term:
        algebra = self.algebra
        if name == "norm" and len(terms) == 2:
            return algebra.p_norm(*terms)
        if name in ("min", "max"):
            require_count(name, terms, max(2, len(terms)))
        else:
            require_count(name, terms, 2 if name in TWO_ARGUMENTS else 1)
        match name, terms[0].node:
            case "dot", _:
                return algebra.dot(*terms)
            case "norm", _:
                return algebra.norm(*terms)
            case "angle", _:
                lengths = algebra.multiply(algebra.norm(terms[0]), algebra.norm(terms[1]))
                return algebra.apply("arccos", algebra.divide(algebra.dot(*terms), lengths))
            # The cosine of an angle. A typed arccos stays, since its argument may exceed 1.
            case "cos", Operation("arccos", (Operation("div", (Operation("dot"), _)) as cosine,)):
                if all(token.text != "arccos" for token in self.tokens):
                    return Term(cosine)
            case "relu", _:
                return algebra.apply("max", constant(0), *terms)
            case "size", _:
                if terms[0].shape not in SETS:
                    raise ValueError("size and # take a set, so they need the domain kc.Sets().")
                return algebra.modulus(*terms)
        return algebra.apply(name, *terms)
