"""The atoms of a formula: numbers, indicators, and whatever stands in brackets or bars."""

from decimal import Decimal, InvalidOperation
from fractions import Fraction

from ..tree import MATRIX_KINDS, Indicator, Number, Operation, Parameter
from . import limits
from .cursor import Ambiguous
from .letters import Letters
from .names import unknown
from .reductions import Reductions, is_reduction
from .spelling import CLOSE_BAR, OPEN_BAR, OPEN_NORM
from .terms import Term, joined
from .tokens import BRACKETS


class Atoms(Letters, Reductions):
    def atom(self) -> Term:
        token = self.peek()
        if self.at(*BRACKETS):
            with self.taking_entries(None if self.at("⟨", OPEN_NORM) else self.entrywise):
                return self._enclosed(token.text, self.bracketed())
        if not self.at_operand():
            raise self.unexpected()
        self.take()
        if token.kind == "unknown":
            raise unknown(token.text)
        if token.text in ("1", "I", "chi") and (indicator := self._indicator()):
            return indicator
        if token.kind == "number":
            return Term(Number(_exact(token.text)))
        if token.kind == "name":
            return self.letter(token)
        if is_reduction(token, self.peek()):
            return self.reduction(token.text)
        if token.kind == "function":
            return self.call(token.text)
        if token.text == "#":
            return self.function("size", [self.atom()])
        first = self.atom()
        second = self.atom()
        if token.text == "frac":
            return self.algebra.divide(first, second)
        return self.algebra.apply("binomial", first, second)

    def bracketed(self) -> list[Term]:
        """The terms between the bracket at this place and its partner."""
        closing = BRACKETS[self.take().text]
        terms = [self.expression()]
        while self.accept(",") and not self.at(closing):
            terms.append(self.expression())
        self.expect(closing)
        return terms

    def _enclosed(self, bracket: str, terms: list[Term]) -> Term:
        if bracket == "⟨":
            return self.function("dot", terms)
        if len(terms) > 1:
            if not all(isinstance(term.node, Indicator) for term in terms):
                listed = ", ".join(map(self.algebra.show, terms))
                raise ValueError(f"No function takes ({listed}). An inner product is <x, y>.")
            return joined("and", terms)
        (term,) = terms
        if bracket in ("⌊", "⌈"):
            return self.algebra.apply("floor" if bracket == "⌊" else "ceil", term)
        if bracket == OPEN_NORM:
            return self._norm(term)
        if bracket == OPEN_BAR:
            return self._in_single_bars(term)
        return term

    def _in_single_bars(self, term: Term) -> Term:
        """|x|, or the outer bars of a ||x|| whose bars were paired singly."""
        if self.peek(-2).text == CLOSE_BAR:
            match term.node:
                case Operation("norm", (vector,)):
                    return self._norm(Term(vector, "vector"))
                case Operation("abs") if self.entrywise:
                    raise ValueError("Inside a sum without an index, write norm(…) for ||…||.")
        if term.shape == "vector" or self.at("_"):
            return self._norm(term)
        return self.algebra.modulus(term)

    def _norm(self, term: Term) -> Term:
        """The norm of `term`, which a subscript after the bars may name."""
        if not self.accept("_"):
            self._require_plain_power_of_norm()
            return self.algebra.norm(term)
        if self.accept_sequence("{", "∞", "}"):
            return self.algebra.p_norm(term, None)
        outer_row = self.after_row
        self.after_row = True  # so that the A of ‖x‖_A is a matrix
        p = self.atom()
        self.after_row = outer_row
        if isinstance(p.node, Parameter) and self.names.used[p.node.name] in MATRIX_KINDS:
            return self.algebra.weighted_norm(term, p)  # on a line too, where A is a number
        return self.algebra.p_norm(term, p)

    def _require_plain_power_of_norm(self) -> None:
        """TeX sets ‖x‖^p_1 as a power of the 1-norm, but p_1 may be a parameter."""
        letter = self.peek(1)
        has_subscript = letter.subscript and not letter.bare
        if self.at("^") and has_subscript and self.names.is_free(letter.name):
            raise Ambiguous(
                f"‖…‖_{letter.subscript}^{letter.text}", f"‖…‖^({letter.name})", cure="Write that."
            )

    def _indicator(self) -> Term | None:
        """What follows the 1 of 1[x = y], 1_{x = y} or 1_{[0, 1]}(x), if it is an indicator."""
        if self.at_bracketed_relation():
            self.accept("_")
            return self.atom()
        if self.peek(2).text not in ("[", "(") or not self.accept_sequence("_", "{"):
            return None
        interval = self.position  # it is read again, once the argument behind it is known
        self.bracketed()
        self.expect("}")
        argument = self.atom()
        end = self.position
        self.position = interval
        indicator = self.within_interval(argument)
        self.position = end
        return indicator


def _exact(digits: str) -> Fraction:
    """The number as typed. Python's float would round 1e-400 to 0."""
    if digits[:2].lower() in ("0x", "0b", "0o"):
        return Fraction(int(digits, 0))
    try:
        if abs(Decimal(digits).adjusted()) <= limits.MOST_DIGITS:
            return Fraction(Decimal(digits))
    except InvalidOperation:  # an exponent that even a decimal cannot hold
        pass
    raise ValueError(limits.TOO_LONG)
