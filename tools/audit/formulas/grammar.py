"""Random candidates from the whole language of typed formulas.

Formulas drawn blindly are nearly all refuted at once. So most are built from the shapes that the
prover's rules know, but with no regard for the rules' side conditions: the shapes meet any domain,
any constant and any map of the points. That is where a false proof would hide.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tools.audit.formulas.domains import PARAMETERS, Domain, random_domain
from tools.audit.formulas.spelling import NOTATIONS, spell
from tools.audit.formulas.terms import INDEX, Term, X, Y, call

# Here and in the choices below, what is listed twice is drawn twice as often.
NUMBERS = ["1", "1", "2", "2", "3", "9", "0.5", "0.5", "1.5", "2.5", "0.1", "0.001", "pi", "e"]
FUNCTIONS = ["exp", "log", "sqrt", "abs", "sin", "cos", "tanh", "sinh", "cosh", "arctan", "arcsin"]
FUNCTIONS += ["tan", "sign", "floor"]
COMPARISONS = ["=", "=", "!=", "<", "<=", ">", ">="]
DEPTHS = [0, 0, 1, 1, 1, 2]  # how many rules of construction are applied to a basic shape
# How often each branch is taken. They only spread the formulas over the prover's rules.
SHARE_UNKNOWN_KERNEL = 0.08
SHARE_OF_WHOLE_POINTS = 0.8  # on sets and vectors; the others see one number of each point
SHARE_BY_NORM = 0.6  # that number is the norm, or else the first coordinate
SHARE_NUMBER_THEORY = 0.4  # on integers
SHARE_MAPPED = 0.25  # both numbers first pass through one random function


@dataclass(frozen=True)
class Candidate:
    term: Term
    text: str
    domain: Domain
    conditions: dict[str, str]  # for each parameter in the term, perhaps an empty one

    @property
    def where(self) -> str:
        return ", ".join(filter(None, [*self.conditions.values(), self.domain.narrowing]))

    def __str__(self) -> str:
        where = f", where={self.where!r}" if self.where else ""
        return f"check({self.text!r}, {self.domain.for_the_checker()!r}{where})"


def random_candidate(random: Random) -> Candidate:
    domain = random_domain(random)
    term = Grammar(domain, random).kernel(depth=random.choice(DEPTHS))
    names = set(term.names())
    conditions = {p: random.choice(list(PARAMETERS[p])) for p in PARAMETERS if p in names}
    return Candidate(term, spell(term, random.choice(NOTATIONS)), domain, conditions)


@dataclass(frozen=True)
class Grammar:
    domain: Domain
    random: Random

    def one_of(self, *options: Callable[[], Term]) -> Term:
        return self.random.choice(options)()

    def number(self) -> Term:
        return Term(self.random.choice(NUMBERS))

    def constant(self) -> Term:
        return self.one_of(
            self.number,
            self.number,
            self.number,
            lambda: Term(self.random.choice(["c", "a", "sigma"])),
            lambda: Term("sigma") ** 2,
            lambda: call(self.random.choice(["sqrt", "log", "cos"]), self.number()),
        )

    def exponent(self) -> Term:
        return Term(self.random.choice(["2", "2", "3", "4", "0.5", "1.5", "2.5", "m", "p"]))

    def expression(self, leaves: list[Term], depth: int) -> Term:
        """Any expression in these numbers."""
        if depth == 0:
            return self.random.choice([*leaves, *leaves, self.number()])

        def part() -> Term:
            return self.expression(leaves, self.random.randrange(depth))

        return self.one_of(
            lambda: call(self.random.choice("+-*/"), part(), part()),
            lambda: call(self.random.choice(["min", "max"]), part(), part()),
            lambda: call(self.random.choice(FUNCTIONS), part()),
            lambda: part() ** self.exponent(),
        )

    def nested_extremes(self, leaves: list[Term], depth: int) -> Term:
        if depth == 0:
            return self.random.choice([*leaves, *leaves, Term(self.random.choice("0129"))])
        count = self.random.choice([2, 2, 3])
        parts = [self.nested_extremes(leaves, self.random.randrange(depth)) for _ in range(count)]
        return call(self.random.choice(["min", "max"]), *parts)

    def mapped(self, u: Term, v: Term) -> tuple[Term, Term]:
        """The same random function of each of two numbers."""
        seed = self.random.random()
        first, second = (Grammar(self.domain, Random(seed)).expression([w], 2) for w in (u, v))
        return first, second

    def features(self) -> tuple[Term, Term]:
        """A number for each of the two points."""
        if self.domain.kind == "sets":
            return call("size", X), call("size", Y)
        if self.domain.dimension == 1:
            return X, Y
        if self.random.random() < SHARE_BY_NORM:
            return call("norm", X), call("norm", Y)
        return call("entry", X, 1), call("entry", Y, 1)

    def profile(self, distance: Term) -> Term:
        """A function that falls with the distance."""
        r = self.one_of(
            lambda: distance,
            lambda: distance**2,
            lambda: distance ** self.exponent(),
            lambda: distance * self.constant(),
            lambda: distance**2 / self.constant(),
        )
        return self.one_of(
            lambda: call("exp", -r),
            lambda: call("exp", -r),
            lambda: 1 / (self.constant() + r),
            lambda: (1 + r) ** -self.exponent(),
            lambda: call("max", 0, 1 - r),
            lambda: call("max", 0, self.constant() - r) ** self.exponent(),
            lambda: self.constant() - r,
            lambda: call("cos", r),
            lambda: (1 + r) * call("exp", -r),
            lambda: 1 / call("max", 1 + r, self.number() * 0**r),
            lambda: call("indicator", call("<=", r, self.constant())),
            lambda: self.expression([r], 2),
        )

    def on_numbers(self, u: Term, v: Term) -> Term:
        if self.random.random() < SHARE_MAPPED:
            u, v = self.mapped(u, v)
        low = call("min", u, v)
        high = call("max", u, v)
        comparison = self.random.choice(COMPARISONS)
        sides: list[tuple[Term, Term | int]] = [(u, v), (u * v, 0)]
        return self.one_of(
            lambda: u * v,
            lambda: u * v + self.constant(),
            lambda: low,
            lambda: self.one_of(lambda: low / high, lambda: 1 / high, lambda: low - u * v),
            lambda: self.expression([low], 1) * self.expression([high], 1),
            lambda: self.constant() - high,
            lambda: self.profile(abs(u - v)),
            lambda: self.profile(abs(u - v)),
            lambda: self.profile(u + v),
            lambda: call("cos", self.random.choice([u - v, u + v, self.constant() * (u - v)])),
            lambda: _fractional_brownian(u, v, self.exponent()),
            lambda: call("indicator", call(comparison, *self.random.choice(sides))),
            lambda: call("cases", self.constant(), call(comparison, u, v), self.profile(u - v)),
            lambda: self.nested_extremes([u, v], 3),
            lambda: self.expression([u, v, u * v, u - v, u + v], 3),
        )

    def on_integers(self) -> Term:
        divisor = call("gcd", X, Y)
        multiple = call("lcm", X, Y)
        return self.one_of(
            lambda: self.expression([divisor], 1),
            lambda: self.random.choice([1 / multiple, divisor / multiple, multiple]),
            lambda: self.constant() ** self.random.choice([X + Y, X * Y, abs(X - Y)]),
        )

    def on_vectors(self) -> Term:
        inner = call("dot", X, Y)
        entries = call("entry", X, INDEX), call("entry", Y, INDEX)
        return self.one_of(
            lambda: inner,
            lambda: inner + self.constant(),
            lambda: inner / (call("norm", X) * call("norm", Y)),
            lambda: call("form", X, Term("M"), Y),
            lambda: self.profile(call("norm", X - Y)),
            lambda: self.profile(call("norm", X - Y)),
            lambda: self.profile(call("sum", abs(entries[0] - entries[1]))),
            lambda: call("sum", self.on_numbers(*entries)),
            lambda: call("product", self.on_numbers(*entries)),
            lambda: call("indicator", call(self.random.choice(["=", "!="]), X, Y)),
        )

    def on_sets(self) -> Term:
        measure = self.random.choice(["size", "P"])
        common, either, differing = (
            call(measure, call(name, X, Y))
            for name in ("intersection", "union", "symmetric difference")
        )
        return self.one_of(
            lambda: common,
            lambda: self.constant() ** common,
            lambda: common - call(measure, X) * call(measure, Y),
            lambda: common / either,
            lambda: self.profile(self.random.choice([differing, either])),
            lambda: self.expression([common, either, differing], 2),
        )

    def basic(self) -> Term:
        if self.random.random() < SHARE_UNKNOWN_KERNEL:
            return call(self.random.choice(["k1", "k2"]), X, Y)
        if self.random.random() < SHARE_OF_WHOLE_POINTS:
            if self.domain.kind == "sets":
                return self.on_sets()
            if self.domain.dimension != 1:
                return self.on_vectors()
        if self.domain.kind == "integers" and self.random.random() < SHARE_NUMBER_THEORY:
            return self.on_integers()
        return self.on_numbers(*self.features())

    def kernel(self, depth: int) -> Term:
        """A formula that may well be a kernel."""
        if depth == 0:
            return self.basic()
        k = self.kernel(depth - 1)
        u, v = self.mapped(*self.features())
        return self.one_of(
            lambda: k + self.basic(),
            lambda: k * self.basic(),
            lambda: k - self.number() * self.basic(),
            lambda: self.constant() * k,
            lambda: u * k * v,
            lambda: k / (u * v),
            lambda: call("f", X) * k * call("f", Y),
            lambda: k ** self.exponent(),
            lambda: call("exp", k),
            lambda: self.constant() ** k,
            lambda: 1 / (self.constant() - k),
            lambda: -call("log", 1 - k),
            lambda: self.expression([k], 1),
            lambda: (k + u) - u,  # k again, but only where u has a value
        )


def _fractional_brownian(u: Term, v: Term, p: Term) -> Term:
    """Twice the covariance of fractional Brownian motion: a kernel for 0 < p ≤ 2."""
    return abs(u) ** p + abs(v) ** p - abs(u - v) ** p
