"""Sums, products, minima and maxima over an index."""

import itertools
from dataclasses import replace

from ..tree import (
    Coordinate,
    Dimension,
    Index,
    Node,
    Number,
    Parameter,
    Reduction,
    Relation,
    Tree,
    has_point,
    number,
    operation,
    substitute,
    walk,
)
from .cursor import Ambiguous
from .grammar import Grammar
from .names import Names
from .terms import Term, constant, free_index
from .tokens import BRACKETS, Token, Tokens, ends_operand, outermost, token_at

IMPLIED_INDICES = ("i", "j")  # a sum without limits runs over such a subscript
PRODUCT_SIGNS = ("*", "·", "/")
# The signs that can follow an operand without ending the product that it is in.
WITHIN_PRODUCT = (
    *PRODUCT_SIGNS,
    *BRACKETS,
    *BRACKETS.values(),
    *"×@%^_⊤'!#",
    "mod",
    "frac",
    "binom",
)


def is_reduction(token: Token, following: Token) -> bool:
    return token.text in ("sum", "prod") or (token.text in ("min", "max") and following.text == "_")


class Reductions(Grammar):
    def reduction(self, word: str) -> Term:
        """What follows the word sum, prod, min or max."""
        if self.names.region.kind == "sets" and any(t.text == "in" for t in self.ahead(2)):
            raise ValueError("A sum over the elements of a set is out of scope: use size or P.")
        if (letter := self.peek().name) in IMPLIED_INDICES:  # a PDF gives Σi for Σᵢ
            raise Ambiguous(f"{word}_{letter} …", f"{word}({letter}*…)", cure="Write that.")
        after_word = self.position
        is_call = _is_call(self.tokens, after_word)
        stated, first, last = self._limits()
        own_indices = stated or self._implied_index(after_word)
        self.names.index_letters.update(own_indices)  # for the whole formula, to avoid clashes
        start = self.position
        if own_indices:
            body = self._body(own_indices, is_call)
        else:
            own_indices = [free_index(self.indices)]  # one that no enclosing sum has
            body = self._entrywise_body(word, own_indices[0], is_call)
        (node,) = self.algebra.numbers(word, body)
        for index in reversed(own_indices):
            upper = self._upper_limit(last, index, body, self.tokens[start : self.position])
            if has_point(first.node) or has_point(upper.node):
                raise ValueError("The limits of a sum or product cannot depend on a point.")
            name = word.replace("prod", "product")
            low, high = self.algebra.numbers("A limit", first, upper)
            reduction = Reduction(name, index, low, high, node)  # type: ignore[arg-type]
            node = _with_first_coefficient(self._with_own_letter(reduction), self.names)
        return Term(node)

    def _with_own_letter(self, reduction: Reduction) -> Reduction:
        """Σ_{d=1}^D with another index, since d will be printed for the dimension."""
        if reduction.index != self.algebra.printer.dimension_name:
            return reduction
        taken = {getattr(part, "name", "") for part in walk(reduction)}
        old = Index(reduction.index)
        new = Index(free_index({*taken, *self.indices, *self.names.index_letters}))
        body = substitute(reduction.body, lambda part: new if part == old else None)
        return replace(reduction, index=new.name, body=body)

    # The limits

    def _limits(self) -> tuple[list[str], Term, Term | None]:
        """The indices, their first value and their last, from _{i=1}^d, _{i,j} or nothing."""
        indices: list[str] = []
        first = constant(1)
        last = None
        while sign := self.accept("_", "^"):
            if sign == "^":
                last = self.atom()
                continue
            if not self.at("{", "("):
                raise self.unexpected()
            closing = BRACKETS[self.take().text]
            if self.peek().kind == "number":  # 1 ≤ i ≤ d
                first = self.atom()
                self.expect("≤")
            while self.peek().kind == "name":
                indices.append(self.take().name)
                self.accept(",")
            if self.accept("="):
                first = self.sum()
            if self.accept("≤"):
                last = self.sum()
            if not indices or set(indices) & set(self.names.points):
                raise self.unexpected()
            self.expect(closing)
        return indices, first, last

    def _implied_index(self, start: int) -> list[str]:
        """The i of Σ xᵢyᵢ, whose Σ ends at `start`. In Σ Σ xᵢyⱼ, the second Σ takes the j."""
        covered = self.tokens[start : _end_of_reduction(self.tokens, start)]
        subscripts = [token.subscript for token in covered if token.subscript in IMPLIED_INDICES]
        return sorted(subscripts, key=lambda subscript: subscript in self.indices)[:1]

    def _upper_limit(self, last: Term | None, index: str, body: Term, tokens: Tokens) -> Term:
        """The dimension, if there is no limit or the coordinates run up to a free letter."""
        if last is None:
            return Term(self.algebra.last_coordinate)
        # On a line the tree has no coordinates, so only the tokens show what took the index.
        indexed = {token.text for token in tokens if token.subscript == index}
        entries = [
            p for p in walk(body.node) if isinstance(p, Coordinate) and p.index == Index(index)
        ]
        if any(map(has_point, entries)) or indexed & set(self.names.points):
            self._end_coordinates_at(last)
        elif indexed or entries:
            self._make_room_for_coefficients(last)
        return last

    def _end_coordinates_at(self, last: Term) -> None:
        match last.node:
            case Number():  # refused if the domain has no such coordinate
                self.algebra.coordinate(self.names.point(self.names.points[0]), last)
            case Parameter(name):
                if not self.names.is_free(name):
                    raise ValueError(
                        f"The coordinates end at the dimension: pass kc.Reals({name!r})."
                    )
                self.names.dimension_names.add(name)

    def _make_room_for_coefficients(self, count: Term) -> None:
        """The a_i of a polynomial are held in a vector, so the dimension must reach their count."""
        if self.names.region.dimension is not None:
            raise ValueError(
                'Coefficients with an index need the domain kc.Reals("d"). Or write the sum out, '
                "with a_1, a_2 and so on."
            )
        if isinstance(count.node, Parameter) and self.names.is_free(count.node.name):
            self.names.used[count.node.name] = "integer"
            self.names.implied.append(Relation(">=", count.node, number(1)))
        if count.node != Dimension():
            self.names.implied.append(Relation("<=", count.node, Dimension()))

    # What a sum covers

    def _body(self, indices: list[str], is_call: bool) -> Term:
        """The product after Σ or Π. Calls at its end that do not use the index stay outside."""
        outer_indices = self.indices
        self.indices = [*outer_indices, *indices]
        if is_call:
            body = self.atom()
        elif cut := self._first_outside(indices):
            body = type(self)(
                self.tokens[self.position : cut], self.names, (*self.indices,)
            ).whole()
            self.position = cut
        else:
            body = self.product()
        self.indices = outer_indices
        return body

    def _entrywise_body(self, word: str, index: str, is_call: bool) -> Term:
        """The x*y of NumPy's sum(x*y), in which each vector stands for one of its entries."""
        if word == "prod" and not is_call:  # in Π x Π y, no index shows where the first one ends
            raise ValueError("A product needs an index or brackets: prod_i x_i, or prod(x).")
        self.indices.append(index)
        with self.taking_entries(Term(Index(index))):
            body = self.atom() if is_call else self.product()
        self.indices.pop()
        if self.names.has_vectors and Index(index) not in walk(body.node):
            raise ValueError(f"{word} needs a vector, or an index as in {word}_i x_i y_i.")
        return body

    def _first_outside(self, indices: list[str]) -> int | None:
        """Where the calls and sums begin that end this product and leave the indices alone."""
        start = self.position
        end = _end_of_product(self.tokens, start)
        inner_indices: list[str] = []  # of the sums inside this one, which must not be cut either
        for cut, _ in outermost(self.tokens[:end], start):
            if (
                self._begins_call(cut)
                and self._uses(indices, start, cut)
                and not self._uses(indices + inner_indices, cut, end)
            ):
                return cut
            inner_indices += self._indices_bound_at(cut)
        return None

    def _begins_call(self, position: int) -> bool:
        """Whether an operand ends before this position, and a call is the next factor."""
        has_sign = self.tokens[position].text in PRODUCT_SIGNS
        head = token_at(self.tokens, position + has_sign)
        is_call = head.kind == "function" or self.names.is_function(head)
        return is_call and ends_operand(self.tokens[position - 1])

    def _uses(self, indices: list[str], start: int, end: int) -> bool:
        """Whether one of the indices stands between the two positions, outside a sum of its own."""
        own_sum_ends = dict.fromkeys(indices, start)
        for position in range(start, end):
            token = self.tokens[position]
            for index in indices:
                if position < own_sum_ends[index]:
                    continue
                if index in (token.text, token.subscript):
                    return True
                if index in self._indices_bound_at(position):
                    own_sum_ends[index] = _end_of_reduction(self.tokens, position + 1)
        return False

    def _indices_bound_at(self, position: int) -> list[str]:
        """The indices of the sum whose sign is at this position, if there is one."""
        following = token_at(self.tokens, position + 1)
        if not is_reduction(self.tokens[position], following):
            return []
        if following.text != "_":
            return self._implied_index(position + 1)
        limits = (token for _, token in outermost(self.tokens, position + 3))
        from_first = itertools.dropwhile(lambda token: token.kind != "name", limits)
        listed = itertools.takewhile(lambda token: token.text not in ("=", "≤"), from_first)
        return [token.name for token in listed if token.kind == "name"]


def _is_call(tokens: Tokens, start: int) -> bool:
    """Whether the bracket of sum(…) begins at `start`. After a space, it is only a factor."""
    bracket = token_at(tokens, start)
    return bracket.text == "(" and bracket.glued


def _end_of_product(tokens: Tokens, start: int) -> int:
    end = start
    for position, token in outermost(tokens, start):
        is_looser = token.kind == "sign" and token.text not in WITHIN_PRODUCT
        if is_looser and position > start and ends_operand(tokens[position - 1]):
            break
        end = position + 1
    return end


def _end_of_reduction(tokens: Tokens, start: int) -> int:
    """How far a sum can reach, if its sign ends at `start`."""
    if _is_call(tokens, start):
        _, (closing, _) = itertools.islice(outermost(tokens, start), 2)
        return closing
    return _end_of_product(tokens, start)


def _with_first_coefficient(reduction: Reduction, names: Names) -> Node:
    """A sum from 0 over a_n, as the term with a_0 and the sum from 1. Vectors count from 1."""
    index = Index(reduction.index)

    def at_zero(part: Tree) -> Tree | None:
        match part:
            case Coordinate(Parameter(name), position) if position == index:
                names.used[f"{name}_0"] = "real"
                return Parameter(f"{name}_0")
        return number(0) if part == index else None

    parts = [part for part in walk(reduction.body) if isinstance(part, Coordinate)]
    if reduction.first != number(0) or all(part.index != index for part in parts):
        return reduction
    if reduction.name != "sum" or any(part.index == index and has_point(part) for part in parts):
        raise ValueError("Coordinates count from 1, so begin the sum or product there.")
    return operation(
        "add", substitute(reduction.body, at_zero), replace(reduction, first=number(1))
    )
