"""A position in a list of tokens, with what the parser asks about the tokens ahead."""

from collections.abc import Iterator

from .tokens import AS_TYPED, BRACKETS, END, RELATIONS, Token, Tokens, outermost, spelt, token_at

SHOWN = 8  # tokens before the place of an error
OUT_OF_SCOPE = {
    "∫": "Integrals are out of scope: type the value of the integral.",
    "∞": "A formula cannot contain ∞. For an infinite series, type its sum.",
    "…": "Write … as a sum or a product, such as sum_{i=1}^d x_i y_i.",
    "±": "± stands for two formulas: check each of them.",
    **dict.fromkeys('"`', "A formula has no quotes. For strings, pass a function and kc.Strings."),
}


class Ambiguous(ValueError):
    """The text has more than one reading."""

    def __init__(self, *readings: str, cure: str = "Add brackets.") -> None:
        super().__init__(f"This can be read as {' or as '.join(readings)}. {cure}")


class Cursor:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.position = 0

    def peek(self, offset: int = 0) -> Token:
        return token_at(self.tokens, self.position + offset)

    def take(self) -> Token:
        self.position += 1
        return self.peek(-1)

    def at(self, *signs: str) -> bool:
        return self.peek().kind == "sign" and self.peek().text in signs

    def accept(self, *signs: str) -> str:
        """Take the next token if it is one of these signs, and return it."""
        return self.take().text if self.at(*signs) else ""

    def at_sequence(self, *names: str) -> bool:
        return all(self.peek(offset).name == name for offset, name in enumerate(names))

    def accept_sequence(self, *names: str) -> bool:
        """Take the next tokens if they are just these, in this order."""
        if found := self.at_sequence(*names):
            self.position += len(names)
        return found

    def signs(self) -> list[str]:
        """Take the signs + and − before an operand."""
        signs = []
        while sign := self.accept("+", "-"):
            signs.append(sign)
        return signs

    def expect(self, sign: str) -> None:
        if not self.at(sign):
            raise self.unexpected()
        self.take()

    def ahead(self, offset: int = 0) -> Iterator[Token]:
        """The tokens from here to the end of the present bracket, without what others enclose."""
        return (token for _, token in outermost(self.tokens, self.position + offset))

    def at_bracketed_relation(self) -> bool:
        """Whether what follows is like [x = y] or _{{x = y}}, in any brackets."""
        offset = int(self.at("_"))
        while self.peek(offset).text in BRACKETS:
            offset += 1
            inside = [token.text for token in self.ahead(offset)]
            if any(text in (*RELATIONS, "in") for text in inside):
                return "if" not in inside
        return False

    def at_operand(self) -> bool:
        return self.peek().kind != "sign" or self.at(*BRACKETS, "frac", "binom", "#")

    def unexpected(self) -> ValueError:
        token = self.peek()
        if token.text in OUT_OF_SCOPE:
            return ValueError(OUT_OF_SCOPE[token.text])
        before = spelt(self.tokens[max(0, self.position - SHOWN) : self.position])
        if token is END:
            return ValueError(f"Something is missing after {before!r}.")
        place = f"after {before!r}" if before else "at the start"
        return ValueError(f"{AS_TYPED.get(token.text, token.name)!r} cannot stand {place}.")
