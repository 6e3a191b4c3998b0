"""Read one statement's tokens, by recursive descent.

Whether `a(b + c)` is a call or a product, and whether `k_2` is a name or an entry, depends on what
the symbols mean. That is left open for `values` to settle. What has two readings whatever they
mean is refused.
"""

import re
from dataclasses import replace
from itertools import pairwise

from tools.text.findings import Unchecked
from tools.text.tex import limits, tree
from tools.text.tex.combining import (
    as_list,
    factors_of,
    joined,
    may_be_function,
    paired_equations,
    refuse_slash_before_factor,
    signed,
)
from tools.text.tex.cursor import Cursor, unreadable
from tools.text.tex.dots import without_dots
from tools.text.tex.layout import SIGNS
from tools.text.tex.scripts import accented, index_ranges, subscripted, superscripted
from tools.text.tex.spellings import ACCENTS, IMPLICATIONS, NAMES, RELATIONS, is_letter, spell
from tools.text.tex.tree import Chain, Dots, Name, Node, Number, call, label

FUNCTION = re.compile(
    r"\\(exp|log|sinh?|cosh?|tanh?|cot|arc(?:sin|cos|tan)|det|min|max)$|\\operatorname\{(.*)\}"
)
BIG = {r"\sum", r"\prod", r"\min", r"\max", r"\arg", r"\int", r"\lim", r"\Pr"}
BINARY = {r"\odot", r"\otimes", r"\oplus", r"\circ", r"\cup", r"\cap", r"\setminus", r"\bmod"}
TIMES = (r"\cdot", r"\times", "*")
CLOSING = {
    "(": ")", "[": "]", r"\{": r"\}", "|": "|", r"\lvert": r"\rvert", r"\langle": r"\rangle",
    r"\|": r"\|", r"\lVert": r"\rVert", r"\lfloor": r"\rfloor", r"\lceil": r"\rceil",
}  # fmt: skip
# What ends a product. A plain bar may also open a factor.
ENDS = {"", ",", ":", "/", *TIMES, r"\row", r"\column", *SIGNS, *RELATIONS, *IMPLICATIONS}
ENDS |= BINARY | set(CLOSING.values()) - {"|", r"\|"}
OTHERWISE = re.compile(r"otherwise|else|sonst|andernfalls")
ALWAYS = Number("1")  # as a condition


def expression(tokens: list[str]) -> Node:
    return Parser(tokens).whole(Parser.sum)


def expressions(tokens: list[str]) -> list[Node]:
    """Those between commas."""
    return Parser(tokens).whole(lambda parser: parser.separated(parser.sum))


class Parser(Cursor):
    """A juxtaposition binds tighter than `/`, so `a/2b` is a/(2b)."""

    def __init__(self, tokens: list[str]) -> None:
        super().__init__(tokens)
        self.closers = [""]  # the closing token of each open bracket, and "d" in an integral
        self.running: list[str] = []  # the indices of the enclosing sums

    def group(self) -> Node:
        """The expression between a pair of braces."""
        return expression(self.argument())

    # Statements

    def implications(self) -> list[Chain]:
        """`A ⇒ B` claims B where A holds, and `A ⇔ B` also claims A where B holds."""
        self.take(*IMPLICATIONS)  # at the start it means "therefore"
        premises = self.statements()
        found = []
        while arrow := self.take(*IMPLICATIONS):
            conclusions = self.statements()
            if arrow == r"\iff":
                found += [replace(chain, premises=tuple(conclusions)) for chain in premises]
            found += [replace(chain, premises=tuple(premises)) for chain in conclusions]
            premises = conclusions
        return found or premises

    def statements(self) -> list[Chain]:
        """`a, b ≥ 0` is two statements, and `x = 1, 2` one. `m = 0, 1, …` says nothing."""
        found: list[Chain] = []
        loose: list[Node] = []  # items between commas that no relation has claimed yet
        chains = self.separated(self.chain)
        if paired := paired_equations(chains):
            return paired
        for chain in chains:
            if chain.relations and Dots() in loose:
                del found[-1:]  # the statement that the dots carried on
                loose = []
            loose.append(chain.members[0])
            if chain.relations:
                found += [Chain((one, *chain.members[1:]), chain.relations) for one in loose]
                loose = []
        if loose and not found:
            return [Chain((as_list(loose),))]
        if loose:
            last = found.pop()
            if Dots() not in loose:
                values = tree.Tuple((last.members[-1], *loose))
                found.append(Chain((*last.members[:-1], values), last.relations))
        return found

    def chain(self) -> Chain:
        members = [self.sum()]
        relations = []
        while relation := self.take(*RELATIONS):
            relations.append(relation)
            is_set = relation in (r"\in", r"\notin")
            members.append(limits.as_set(self.sum()) if is_set else self.sum())
        return Chain(tuple(members), tuple(relations))

    def item(self) -> Node:
        """What may stand in brackets: an expression, a condition, or the dot of k(x, ·)."""
        if self.peek() == r"\cdot" and self.peek(1) in (",", ")"):
            self.take()
            return tree.SLOT
        chain = self.chain()
        return chain if chain.relations else chain.members[0]

    # Arithmetic

    def sum(self) -> Node:
        terms: list[Node] = []
        while (sign := self.take(*SIGNS)) or not terms:
            terms.append(signed(sign, self.term()))
        return joined(tree.Sum, terms)

    def term(self) -> Node:
        """Products with an operator between them, such as / or ·, from left to right."""
        node = self.product()
        while operator := self.take("/", *TIMES, *BINARY):
            right = signed(self.take("-"), self.product())
            if operator in BINARY:
                node = call(operator[1:], node, right)
            elif operator == "/":
                refuse_slash_before_factor(node, right)
                node = self.quotient(node, right)
            elif right == Dots() and self.take(*TIMES):  # 1 · 2 · … · n
                node = joined(tree.Product, [*factors_of(node), right, self.product()])
            elif Dots() in (node, right):
                node = joined(tree.Product, [node, right])
            else:
                node = tree.Product((node, right), dotted=operator == r"\cdot")
        return node

    def quotient(self, top: Node, bottom: Node) -> Node:
        """A fraction, or a derivative if its top ends in ∂f or in a lone ∂."""
        *coefficients, upper = factors_of(top)
        if not isinstance(upper, tree.Differential):
            return tree.Quotient(top, bottom)
        variables: list[Node] = []
        for lower in factors_of(bottom):
            match lower:
                case tree.Differential(tree.Power(variable, Number(order))):
                    variables += [variable] * int(order)
                case tree.Differential(Node() as variable):
                    variables.append(variable)
        if not len(factors_of(bottom)) <= len(variables) == upper.order:
            raise Unchecked(r"write the derivative as \frac{\partial f}{\partial x}")
        node = upper.of or self.term()  # ∂/∂x acts on what follows it
        for variable in variables:
            node = tree.Derivative(node, variable)
        return joined(tree.Product, [*coefficients, node])

    def fraction(self) -> Node:
        top = self.argument()
        bottom = self.argument()
        if top[:1] == bottom[:1] == ["d"] and len(bottom) > 1 and is_letter(bottom[1]):  # df/dx
            top = [r"\partial", *top[1:]]
            bottom = [r"\partial", *bottom[1:]]
        return self.quotient(expression(top), expression(bottom))

    def product(self, *, in_function: bool = False) -> Node:
        """Factors side by side. The argument of `\\sin 2x \\cos x` ends at the next function."""
        factors = [self.factor()]
        while not self.at_end() and not (in_function and FUNCTION.match(self.peek())):
            factors.append(self.factor())
        for pair in pairwise(factors):
            match pair:
                case Number(a), Number(b):
                    raise Unchecked(rf"{a} stands beside {b}: write {a}{b}, or {a} \cdot {b}")
                case Number(a), tree.Quotient(Number(b), Number(c)):
                    part = rf"\frac{{{b}}}{{{c}}}"
                    raise Unchecked(rf"it has two readings: write {a} + {part} or {a} \cdot {part}")
        return joined(tree.Product, factors)

    def at_end(self) -> bool:
        """Whether a product ends here. In an integral it does at dx, but not at any other d."""
        token = self.peek()
        if token == "d" and self.closers[-1] == "d":
            return is_letter(self.peek(1)) or self.peek(1) == r"\mathbf"
        return token in ENDS or token == self.closers[-1] or token.startswith(r"\end")

    def factor(self) -> Node:
        token = self.peek()
        if self.take(r"\dots"):
            return Dots()
        if self.take(r"\partial"):
            return self.differential()
        if self.take(r"\nabla"):
            return self.gradient()
        is_plain_function = token in (r"\min", r"\max") and self.peek(1) != "_"  # max(a, b)
        if token in BIG and not is_plain_function:
            return self.big()
        if token == r"\mathbb" and self.peek(2) == "E":
            self.take()
            return self.average(spell(*self.argument()))
        if match := FUNCTION.match(token):
            self.take()
            return self.function(match[1] or spell(match[2]))
        return self.scripts(self.atom())

    def differential(self) -> Node:
        order = spell(*self.argument()) if self.take("^") else "1"
        if not order.isdigit():
            raise unreadable(order)
        is_alone = self.peek() in ("", "/")
        return tree.Differential(None if is_alone else self.factor(), int(order))

    def function(self, name: str) -> Node:
        """What follows a function's name: a subscript, a power, and its arguments."""
        base = None
        if self.take("_"):
            below = self.argument()
            if name == "log":
                base = expression(below)
            else:
                name = f"{name}_{spell(*below)}"
        power = self.group() if self.take("^") else None
        if isinstance(power, tree.Negative):
            raise Unchecked(rf"{name}^{{-1}} has two readings: write \arc{name} x or 1/\{name} x")
        node: Node
        if self.peek() in ("(", "[") or (self.peek() == r"\{" and name not in ("min", "max")):
            node = call(name, *self.listed())
        elif self.at_end():
            node = Name(name)
        else:
            node = call(name, self.product(in_function=True))
        if base:
            node = tree.Quotient(node, call("log", base))
        return self.scripts(tree.Power(node, power) if power else node)

    # Atoms

    def listed(self) -> tuple[Node, ...]:
        """The items in a pair of brackets. Those of an interval need not be alike."""
        is_interval = self.previous() in (r"\in", r"\notin") and self.peek() in "(["
        self.closers.append(CLOSING[self.take()])
        items = self.separated(self.item)
        closing = self.closers.pop()
        if not (is_interval and self.take(")", "]")):
            self.expect(closing)
        return without_dots(items)

    def bracket(self) -> Node:
        opening = self.peek()
        match opening, self.listed():
            case "(" | "[", (inner,) if not isinstance(inner, tree.Run):
                return tree.Group(inner)
            case "(" | "[", items:
                return tree.Tuple(items, opening + self.previous())
            case r"\{", items:
                return tree.Set(items)
            case r"\langle", (left, right):
                return tree.InnerProduct(left, right)
            case "|" | r"\lvert", (inner,):
                return tree.Modulus(inner)
            case r"\|" | r"\lVert", (inner,):
                return tree.Norm(inner)
            case r"\lfloor" | r"\lceil", (inner,):
                return call(opening.removeprefix(r"\l"), inner)
        wanted = "two items, parted by a comma" if opening == r"\langle" else "one item, no comma"
        raise Unchecked(f"between {opening} and {CLOSING[opening]} write {wanted}")

    def atom(self) -> Node:
        if self.peek() in CLOSING:
            return self.bracket()
        token = self.take()
        if re.fullmatch(r"[\d.]*\d", token):
            return Number(token, percent=bool(self.take(r"\%")))
        if is_letter(token) or (token in NAMES and token[0] == "\\"):
            return Name(spell(token))
        if token in ACCENTS:
            return accented(ACCENTS[token], self.argument(), expression)
        if token.startswith((r"\text{", r"\mathrm{")):
            return tree.Word(token.partition("{")[2][:-1].strip())
        if token == r"\frac":
            return self.fraction()
        if token == r"\binom":
            return call("binomial", self.group(), self.group())
        if token == r"\sqrt":
            return call("sqrt", self.group())
        if token == r"\root":
            return call("root", self.group(), self.group())
        if re.fullmatch(r"\\begin\{(\w*matrix|array|cases)\}", token):
            return self.grid(token)
        raise unreadable(token)

    def grid(self, begin: str) -> Node:
        """A matrix or `cases`, after the token that begins it."""
        entry = self.case if "cases" in begin else self.sum

        def row() -> tree.Tuple:
            return tree.Tuple(tuple(self.separated(entry, r"\column")))

        rows = self.separated(row, r"\row")
        self.expect(begin.replace("begin", "end"))
        if len({len(row.items) for row in rows}) > 1:
            raise Unchecked("its rows differ in length: give each the same number of &")
        if "cases" in begin:
            return tree.Cases(tuple(rows))
        matrix = tree.Matrix(tuple(rows))
        if "vmatrix" in begin:
            return tree.Modulus(matrix)
        return tree.Norm(matrix) if "Vmatrix" in begin else matrix

    def case(self) -> Node:
        """A result or a condition in `cases`, with the words and stops around it."""
        is_word = self.peek().startswith(r"\text") and self.previous() == r"\column"
        words = self.take() if is_word else ""
        node = ALWAYS if OTHERWISE.search(words) else self.item()
        self.take(",", ".")
        return node

    # Scripts

    def scripts(self, node: Node, *, may_call: bool = True) -> Node:
        """The node with all that is attached to it: scripts, primes, ! and arguments."""
        while True:
            closing = self.previous()
            if self.take("_"):
                below = self.argument()
                if "=" in below and isinstance(node, tree.Group):
                    top = self.group() if self.take("^") else None
                    node = limits.family(node, index_ranges(below, top, closing, expressions))
                else:
                    node = subscripted(node, below, expressions)
            elif self.take("^"):
                node = superscripted(node, self.argument(), expression)
            elif self.take("'"):
                node = tree.Prime(node)
            elif self.take("!"):
                if self.peek() == "!":
                    raise Unchecked(r"write the double factorial as a product, with \prod")
                node = call("factorial", node)
            elif may_call and self.peek() in ("(", "[") and may_be_function(node):
                return self.call_or_product(node)
            else:
                return node

    def call_or_product(self, head: Node) -> Node:
        """Read the bracket twice: in `a(x)^2`, the square is of a(x) or only of x."""
        start = self.at
        as_call = self.scripts(tree.Call(head, self.listed()))
        self.at = start
        factor = self.scripts(self.atom(), may_call=False)  # both readings end together
        return tree.CallOrProduct(head, as_call, tree.Product((head, factor)))

    # Operators with limits

    def average(self, name: str) -> Node:
        if self.take("_"):
            name = f"{name}_{spell(*self.argument())}"
        return tree.Mean(name, self.factor() if self.peek() in ("[", "(") else self.term())

    def gradient(self) -> Node:
        variable = self.group() if self.take("_") else None
        body = self.term()
        match body:
            case tree.CallOrProduct(as_call=tree.Call(_, (only,))) if label(only):
                variable = variable or only
        if variable is None:
            raise Unchecked(r"name the variable of the gradient, as in \nabla_w")
        return tree.Derivative(body, variable)

    def big(self) -> Node:
        """An operator that takes limits, such as Σ or ∫, with its body."""
        operator = self.take()[1:]
        if operator == "Pr":
            return self.average(operator)
        if operator == "arg":
            operator += self.take(r"\min", r"\max")[1:]
        scripts = {}
        while script := self.take("_", "^"):
            scripts[script] = self.argument()
        below = scripts.get("_", [])
        top = expression(scripts["^"]) if "^" in scripts else None
        if operator == "int":
            return self.integral(below, top)
        if operator == "lim":
            return self.limit(below)
        return self.reduction(operator, below, top)

    def integral(self, below: list[str], top: Node | None) -> Node:
        domain = limits.as_set(expression(below)) if below else limits.WHOLE_LINE
        if below and top:
            domain = tree.Interval(expression(below), top)
        elif top or not isinstance(domain, tree.Interval) or domain.dimension:
            raise Unchecked(r"give both limits of the integral, as in \int_0^1")
        self.closers.append("d")
        body = Number("1") if self.at_end() and self.peek() == "d" else self.sum()
        self.expect(self.closers.pop())
        return tree.Integral(body, label(self.atom()), domain.low, domain.high)

    def limit(self, below: list[str]) -> Node:
        side = 0
        match below:
            case [*approach, "^", "{", "+" | "-" as sign, "}"]:  # from one side, as in x → 0⁺
                side = 1 if sign == "+" else -1
                below = approach
        match Parser(below).whole(Parser.chain):
            case Chain((variable, target), (r"\to",)):
                return tree.Limit(self.term(), label(variable), target, side)
        raise Unchecked(r"write the limit as \lim_{x \to 0}")

    def reduction(self, operator: str, below: list[str], top: Node | None) -> Node:
        """A sum, product or extreme, under which stand letters, a range or conditions."""
        outer = self.running
        conditions: list[Chain] = []
        if all(is_letter(token) or token in (",", r"\mathbf", "{", "}") for token in below):
            loops = [limits.loop_up_to(spell(token), top) for token in below if is_letter(token)]
        elif ":" in below:  # i : y_i = 1
            loops = [limits.loop_up_to(spell(below[0]), top)]
            conditions = Parser(below[below.index(":") + 1 :]).whole(Parser.statements)
        else:
            # In f_j = Σ_{i ≠ j} …, the j before the first such operator is fixed, and only i runs.
            first = next(i for i, token in enumerate(self.tokens) if token in BIG)
            fixed = [*outer, *map(spell, self.tokens[:first])]
            loops, conditions = limits.loops_of(Parser(below).whole(Parser.statements), top, fixed)
        self.running = [*outer, *(loop.index for loop in loops)]
        body = self.term()
        self.running = outer
        loops = loops or limits.implied_loops(body, outer)
        return tree.Big(operator, tuple(loops), tuple(conditions), body)
