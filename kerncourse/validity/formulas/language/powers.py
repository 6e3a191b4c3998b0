"""What follows an atom: exponents, subscripts, ⊤ and !. A PDF may have lost the sign ^."""

from ..tree import Constant, Number, Point, has_point
from .atoms import Atoms
from .cursor import Ambiguous, Cursor
from .spelling import CLOSE_NORM
from .terms import SETS, Term, complement, constant
from .tokens import BRACKETS, END, Tokens, spelt

DEGREES = ("d", "m", "n", "p", "q", "M")  # the usual letters for an exponent


class Powers(Atoms):
    def power(self) -> Term:
        base = self.atom()
        while True:
            if self.accept("⊤", "'") or self._accept_bare_transpose(base):
                base = self.algebra.transpose(base)
            elif base.shape in SETS and self._accept_superscript("c", "C", "∁"):
                base = complement(base)
            elif self.at_sequence("!", "!"):
                raise Ambiguous("a double factorial, which is out of scope", "(n!)!")
            elif self.accept("!"):
                base = self.algebra.apply("factorial", base)
            elif self._accept_positive_part(base):
                base = self.algebra.apply("max", self._entry(base), constant(0))
            elif self.accept("_") or self._at_index(base):
                base = self.coordinate(base, self.atom())
            elif self.accept("^"):
                return self._raised(self._entry(base))
            elif self._at_pasted_exponent():
                return self.algebra.power(self._entry(base), self.atom())
            else:
                return self._entry(base)

    def _entry(self, term: Term) -> Term:
        """Inside NumPy's sum(…), a vector stands for one of its entries."""
        if self.entrywise and term.shape == "vector":
            return self.algebra.coordinate(term, self.entrywise)
        return term

    def _accept_bare_transpose(self, base: Term) -> bool:
        """The T of xTy, which a PDF gives for xᵀy, and the t of x^t y."""
        is_vector = base.shape in ("vector", "features")
        if is_vector and self._accept_superscript("t"):
            return True
        can_be = is_vector or (base.node == Point(0) and self.peek(1).kind == "name")
        return can_be and self.names.is_free("T") and self.accept_sequence("T")

    def _accept_superscript(self, *names: str) -> bool:
        """Take an exponent that is just one of these, with or without braces."""
        return any(
            self.accept_sequence("^", "{", name, "}") or self.accept_sequence("^", name)
            for name in names
        )

    def _accept_positive_part(self, base: Term) -> bool:
        """Take the + of (u)_+ or (u)^+, but not the sign of the exponent in 2^+x or x^+2."""
        if self.accept_sequence("_", "{", "+", "}") or self.accept_sequence("^", "{", "+", "}"):
            return True
        may_be = has_point(base.node) and self.peek(2).kind != "number"
        return may_be and _writes_positive_parts(self.tokens) and self.accept_sequence("^", "+")

    def _at_index(self, base: Term) -> bool:
        """Whether x[1] or the i of a pasted xi follows. In x[x > 0] the bracket is a factor."""
        if base.shape == "vector":
            is_bracket = self.at("[") and not self.at_bracketed_relation()
            return is_bracket or self.peek().name in self.indices
        is_point_on_a_line = base.shape == "number" and isinstance(base.node, Point)
        is_plain = self.peek(2).text == "]" and self.peek(1).name not in self.names.points
        return is_point_on_a_line and self.at("[") and is_plain

    def _raised(self, base: Term) -> Term:
        """`base` to the exponent that follows a ^."""
        is_bracketed = self.at(*BRACKETS)
        signs = self.signs()
        if self.at("{") and not signs:  # TeX's group is the whole exponent, whatever follows it
            exponent = self.atom()
            if self.accept("^"):
                exponent = self._raised(exponent)
        else:
            exponent = self.signed(signs, self.power())
        if not is_bracketed:
            self._require_plain_exponent(base, exponent, bool(signs))
        return self.algebra.power(base, exponent)

    def _require_plain_exponent(self, base: Term, exponent: Term, signed: bool) -> None:
        """Refuse e^xy, e^-x/2 and |x|^2H. There is no doubt about x^2y, a^2xy or e^xe^y."""
        a = self.algebra.show(base)
        is_e = base.node == Constant("e")
        is_number = isinstance(exponent.node, Number)
        following = [self.peek()]
        if has_point(base.node):
            may_go_on = is_number and self.peek().glued and self._at_last_parameter()
        elif is_e and signed and self.at("/", "*"):
            may_go_on = True
            following.append(self.peek(1))
        else:
            is_close = self.at_operand() and (self.peek().glued or signed)
            may_go_on = is_close and (is_e or not is_number) and not self.at_sequence(a, "^")
        if not may_go_on or base.shape != "number":
            return
        rest = spelt(following)
        b = self.algebra.show(exponent)
        raise Ambiguous(f"{a}^({b} {rest} …)", f"({a}^({b})) {rest} …")

    def _at_last_parameter(self) -> bool:
        """Whether a letter other than a point follows, with no further factor or power."""
        letter = self.peek()
        after = self.peek(1)
        is_last = after.kind == "sign" and after.text not in (*BRACKETS, "^", "⊤")
        is_point = {letter.text, letter.name} & set(self.names.points)
        return letter.kind == "name" and not is_point and is_last

    # Exponents that came down to the line when they were pasted

    def _is_glued_to_bracket(self) -> bool:
        return self.peek().glued and self.peek(-1).text in (")", "⟩")

    def _at_pasted_exponent(self) -> bool:
        """The 2 of (x + y)2, which a PDF gives for a square. Nobody writes a factor so."""
        is_digits = self.peek().text.isdecimal() and self.peek().text != "1"
        return is_digits and self._is_glued_to_bracket() and self.peek(1).text != "^"

    def require_factor(self, previous: Term) -> None:
        """Refuse what follows the factor `previous`, if it may have been its exponent."""
        token = self.peek()
        if token.kind == "number":
            self._require_number_is_factor(previous)
        elif self._at_likely_exponent():
            raise self._power_or_product(previous)

    def _at_likely_exponent(self) -> bool:
        """The p of (x + y)p."""
        name = self.peek().name
        is_degree = name in DEGREES or self.names.declared.get(name) == "integer"
        return is_degree and self._at_last_parameter() and self._is_glued_to_bracket()

    def _require_number_is_factor(self, previous: Term) -> None:
        """A number can follow a factor as the base of a power, or as the 1 of an indicator."""
        digits = self.take().text
        is_indicator = digits == "1" and (self.at("_") or self.at_bracketed_relation())
        is_factor = self.at("^") or is_indicator
        self.position -= 1
        if self.peek(-1).kind == "number" and self.peek(-2).text != "^":
            raise self.unexpected()
        if is_factor:
            return
        if self.peek(-1).text != CLOSE_NORM:
            raise self._power_or_product(previous)
        before = spelt(self.tokens[: self.position])
        after = spelt(self.tokens[self.position + 1 :])
        readings = (f"{before}{sign}{digits} {after}".strip() for sign in "^_")
        cure = f"The first has a power, the second the {digits}-norm: paste the one you mean."
        raise Ambiguous(*(f'"{reading}"' for reading in readings), cure=cure)

    def _power_or_product(self, previous: Term) -> Ambiguous:
        base = f"({self.algebra.show(previous)})"
        name = self.peek().name
        return Ambiguous(f"{base}^{name}", f"{base}*{name}", cure="Write ^ or *.")


def _writes_positive_parts(tokens: Tokens) -> bool:
    """Whether some ^+ has no exponent after it, as in x^+ y^+ and (1 - xy)^+ + 1."""
    cursor = Cursor(tokens)
    while cursor.peek() is not END:
        if not cursor.accept_sequence("^", "+"):
            cursor.take()
        elif not (cursor.at_operand() or (cursor.at("+", "-") and cursor.peek().glued)):
            return True
    return False
