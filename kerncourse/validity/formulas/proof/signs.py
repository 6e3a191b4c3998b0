"""What is known for certain on a space: signs, and whether a formula has a value everywhere.

Every answer of True is exact. False means only that it could not be shown.
"""

import itertools
from collections.abc import Iterator
from functools import lru_cache

import sympy as sp
from sympy import Expr

from . import ranges, terms
from .constants import REMEMBERED
from .ranges import NONNEGATIVE, POSITIVE, Range
from .space import Space
from .terms import SMOOTH, AnyKernel, Form, Member, Product, Summation, Total

# Rewriting a longer expression, or one with more terms when multiplied out, takes too long.
MOST_OPERATIONS = 150
MOST_TERMS = 300
MOST_FACTS = 2  # that one inequality may combine, such as one on x and one on y
WAVE_EXTREMES = (sp.S.NegativeOne, sp.S.One)
MOST_VARIABLES = 4  # that are sent to the half-line at once; each raises the degree
# A count of terms is cut off at these, far beyond `MOST_TERMS`, so that it stays a small number.
COUNTED_TERMS = 1e6
COUNTED_DEGREE = 50


def term_count(e: Expr) -> float:
    """Roughly how many terms multiplying out gives."""
    counts = [min(term_count(part), COUNTED_TERMS) for part in e.args]
    if e.is_Pow and e.exp.is_Rational:
        degree = max(1, min(int(abs(e.exp)), COUNTED_DEGREE))
        return float(sp.binomial(int(counts[0]) + degree - 1, degree))
    if e.is_Add:
        return sum(counts)
    return float(sp.prod(counts)) if e.is_Mul else max(counts, default=1)


def is_small(e: Expr) -> bool:
    """Whether it can be factored or multiplied out in good time."""
    return sp.count_ops(e) <= MOST_OPERATIONS and term_count(e) <= MOST_TERMS


@lru_cache(REMEMBERED)
def values(e: Expr, space: Space) -> Range:
    """A range that holds all values of e on the space."""
    return ranges.values(e, _known(e, space))


def _known(e: Expr, space: Space) -> dict[Expr, Range]:
    """Ranges for the parts of e that `ranges` cannot bound from their arguments."""
    known = dict.fromkeys(space.variables, space.range)
    for part in e.atoms(Summation, Product, Form, AnyKernel, terms.Series):
        known[part] = _range_of_term(part, space)
    for part, bound in space.bounds:
        known[part] = known.get(part, Range()).meet(bound)
    return known


@lru_cache(REMEMBERED)
def _range_of_term(term: Expr, space: Space) -> Range:
    if isinstance(term, AnyKernel):
        _, left, right = term.args
        if left != right:
            return Range()
        return POSITIVE if space.positive_diagonal else NONNEGATIVE
    if isinstance(term, Form):
        matrix, left, right = term.args
        return NONNEGATIVE if matrix in space.semidefinite and left == right else Range()
    body = term.args[0]
    if isinstance(term, terms.Series):
        return NONNEGATIVE if nonnegative(body, space) else Range()
    if isinstance(term, Product):
        if positive(body, space):
            return POSITIVE
        return NONNEGATIVE if nonnegative(body, space) else Range()
    # A sum is the total weight times an average of its terms.
    weight = NONNEGATIVE if term.of_one is None else values(term.of_one, space)
    found = ranges.times(weight, values(body, space))
    if any(_exceeds(term, smaller, space) for smaller in _positive_sums(space)):
        return found.meet(POSITIVE)
    if term.of_one is not None and positive(body, space):
        return found.meet(POSITIVE)
    return found.meet(NONNEGATIVE) if nonnegative(body, space) else found


def _positive_sums(space: Space) -> list[Expr]:
    return [e for e, bound in space.bounds if isinstance(e, Summation) and bound.is_positive()]


def _exceeds(term: Expr, smaller: Expr, space: Space) -> bool:
    """Whether one sum is at least half of another, term by term.

    Any positive share would show that it is positive too. A half leaves room for a mixed term,
    as in x² − x y + y² ≥ x²/2.
    """
    gap = term.args[0] - smaller.args[0] / 2
    return term.func is smaller.func and nonnegative(gap, space)


def positive(e: Expr, space: Space) -> bool:
    """Whether e > 0 wherever it has a value."""
    return has_sign(sp.S(e), space, True)


def nonnegative(e: Expr, space: Space) -> bool:
    """Whether e ≥ 0 wherever it has a value."""
    return has_sign(sp.S(e), space, False)


def nonzero(e: Expr, space: Space) -> bool:
    """Whether e ≠ 0 wherever it has a value."""
    if e.is_Mul:
        return all(nonzero(factor, space) for factor in e.args)
    if e.is_Pow and nonzero(e.base, space):
        return True
    return positive(e, space) or positive(-e, space) or positive(abs(e), space)


@lru_cache(REMEMBERED)
def has_sign(e: Expr, space: Space, strict: bool) -> bool:
    """Whether e > 0 if `strict`, and otherwise whether e ≥ 0."""
    try:
        if _shows_sign(values(e, space), strict):
            return True
        if e.is_number or not is_small(e):
            return False
        return any(test(e, space, strict) for test in SIGN_TESTS)
    except ArithmeticError:  # two numbers are too close to be compared
        return False


def _shows_sign(found: Range, strict: bool) -> bool:
    return found.is_positive() if strict else found.is_nonnegative()


def _by_members(e: Expr, space: Space, strict: bool) -> bool:
    """An element lies in a set or it does not."""
    members = [entry for entry in terms.loose_entries(e) if isinstance(entry, Member)]
    cases = itertools.product((sp.S.Zero, sp.S.One), repeat=len(members))
    return bool(members) and all(
        has_sign(terms.replace_loose(e, dict(zip(members, case, strict=True))), space, strict)
        for case in cases
    )


def _by_factors(e: Expr, space: Space, strict: bool) -> bool:
    """A product has the sign if all its factors have it, and a power if its base has."""
    if e.is_Mul:
        return all(has_sign(factor, space, strict) for factor in e.args)
    if e.is_Pow and e.exp.is_even:
        return nonzero(e.base, space)
    return bool(e.is_Pow) and has_sign(e.base, space, strict)


def _by_rewriting(e: Expr, space: Space, strict: bool) -> bool:
    """Bounds that are computed part by part depend on how the expression is written."""
    return any(_shows_sign(values(form, space), strict) for form in _rewritings(e))


def _rewritings(e: Expr) -> Iterator[Expr]:
    yield sp.factor(e)
    yield sp.expand(e)
    if e.has(Summation):
        yield merge_sums(e)


def merge_sums(e: Expr) -> Expr:
    """Write the terms c Σ a and c′ Σ b of a sum as the one term Σ (c a + c′ b)."""
    bodies: dict[type[Summation], Expr] = {}
    rest = sp.S.Zero
    for term in sp.Add.make_args(e):
        sums = [factor for factor in sp.Mul.make_args(term) if isinstance(factor, Summation)]
        if len(sums) == 1 and not terms.is_loose(term):
            (summation,) = sums
            (body,) = summation.args
            kind = summation.func
            bodies[kind] = bodies.get(kind, sp.S.Zero) + term / summation * body
        else:
            rest += term
    return rest + sp.Add(*(kind(body) for kind, body in bodies.items()))


def _by_facts(e: Expr, space: Space, strict: bool, most: int = MOST_FACTS) -> bool:
    """e is a sum of multiples of what is assumed not to be negative, and more."""
    if not most:
        return False
    expanded = sp.expand(e)
    for fact in space.facts:
        gap = sp.expand(fact.gap)
        for term, in_gap in gap.as_coefficients_dict().items():
            # Take off the multiple of the gap that cancels this term, if that is a positive one.
            in_e = expanded.as_coefficients_dict().get(term, sp.S.Zero)
            if in_e * in_gap <= 0:
                continue
            rest = sp.expand(expanded - in_e / in_gap * gap)
            needs_strict = strict and not fact.strict
            if _shows_sign(values(rest, space), needs_strict):
                return True
            if _by_facts(rest, space, needs_strict, most - 1):
                return True
    return False


def inner_products(e: Expr, space: Space) -> dict[Expr, tuple[Expr, Expr]]:
    """Each inner product ⟨a, b⟩ of two different vectors in e, with ⟨a, a⟩ and ⟨b, b⟩."""
    found = {}
    for term in e.atoms(AnyKernel, Form):
        name, a, b = term.args
        if a != b and (isinstance(term, AnyKernel) or name in space.semidefinite):
            found[term] = term.func(name, a, a), term.func(name, b, b)
    for term in e.atoms(Total):
        a, b = term.args[0].as_independent(*space.y, as_Add=False)
        if a != 1 and b != 1:
            found[term] = Total(a**2), Total(b**2)
    # One angle cannot stand for all the different ones within a sum.
    varies = e.has(terms.Series) or (e.has(terms.Binder) and any(map(terms.is_loose, found)))
    return {} if varies else found


def _by_cauchy_schwarz(e: Expr, space: Space, strict: bool) -> bool:
    """Write each inner product by the two lengths and an unknown number, in three ways."""
    products = inner_products(e, space)
    if not products:
        return False
    by_angle = {}
    by_distance = {}
    by_area = {}
    for ab, (aa, bb) in products.items():
        unknown = sp.Dummy(real=True)
        by_angle[ab] = sp.cos(unknown) * sp.sqrt(aa) * sp.sqrt(bb)
        by_distance[ab] = (aa + bb - unknown**2) / 2  # the unknown is ‖a − b‖
        by_area[ab**2] = aa * bb - unknown**2  # it is the area that a and b span
    forms = e.xreplace(by_angle), sp.expand(e.xreplace(by_distance)), sp.expand(e.xreplace(by_area))
    return any(
        _shows_sign(values(form, space), strict) or _by_facts(form, space, strict) for form in forms
    )


def _by_completing_a_square(e: Expr, space: Space, strict: bool) -> bool:
    """a t² + b t + c is at least c − b²/4a, for a > 0."""
    letters = sorted(e.free_symbols, key=str)
    if not (e.is_polynomial(*letters) and sp.Poly(e, *letters).total_degree() == 2):
        return False
    expanded = sp.expand(e)
    for t in letters:
        a = expanded.coeff(t, 2)
        b = expanded.coeff(t, 1)
        if b != 0 and positive(a, space):
            return has_sign(sp.expand(e - a * (t + b / (2 * a)) ** 2), space, strict)
    return False


def _by_half_line(e: Expr, space: Space, strict: bool) -> bool:
    """Let each variable fill the inside of its range while a new one runs over (0, ∞).

    The sign is then often plain from the factors: on (0, 1), x − x² becomes t/(1 + t)².
    """
    letters = e.free_symbols
    if len(letters) > MOST_VARIABLES or e.has(terms.Binder, terms.Series):
        return False
    known = _known(e, space)
    moves = {}
    for letter in letters:
        bound = known.get(letter, Range())
        if bound.low.is_infinite:
            continue
        if (bound.low_closed or bound.high_closed) and (strict or not e.is_polynomial()):
            continue  # only a weak inequality of a continuous function extends to the ends
        t = sp.Dummy(positive=True)
        known[t] = POSITIVE
        unbounded = bound.high.is_infinite
        moves[letter] = bound.low + t if unbounded else (bound.low + bound.high * t) / (1 + t)
    return bool(moves) and _shows_sign(ranges.values(sp.factor(e.xreplace(moves)), known), strict)


def _by_extremes(e: Expr, space: Space, strict: bool) -> bool:
    """What is linear in a sine or a cosine is smallest where that is 1 or −1."""
    for wave in sp.ordered(e.atoms(sp.sin, sp.cos)):
        letter = sp.Dummy(real=True)
        linear = terms.replace_loose(e, {wave: letter})
        if linear.has(letter) and linear.is_polynomial(letter) and sp.degree(linear, letter) == 1:
            extremes = (linear.xreplace({letter: end}) for end in WAVE_EXTREMES)
            return all(has_sign(extreme, space, strict) for extreme in extremes)
    return False


def _by_squaring(e: Expr, space: Space, strict: bool) -> bool:
    """c + a/√b is positive if c is, and c² b − a² is."""
    c, rest = e.as_coeff_Add()
    top, bottom = sp.fraction(rest)
    if c <= 0 or rest.is_Add or not any(p.exp == sp.S.Half for p in bottom.atoms(sp.Pow)):
        return False
    gap = c**2 * bottom**2 - top**2
    return not gap.has(sp.S.Half) and has_sign(sp.expand(gap), space, strict)


SIGN_TESTS = (
    _by_members,
    _by_factors,
    _by_rewriting,
    _by_facts,
    _by_cauchy_schwarz,
    _by_completing_a_square,
    _by_half_line,
    _by_extremes,
    _by_squaring,
)


def has_value(operation: type, arguments: tuple[Expr, ...], space: Space) -> bool:
    """Whether one operation gives a real number everywhere, if its arguments do."""
    first = arguments[0]
    match operation:
        case sp.log:
            return positive(first, space)
        case sp.asin | sp.acos:
            return nonnegative(1 - first, space) and nonnegative(1 + first, space)
        case terms.Gcd | terms.Lcm:
            return all(map(space.is_whole, arguments))
        case terms.Factorial | terms.Binomial:
            return all(space.is_whole(n) and nonnegative(n, space) for n in arguments)
        case terms.Mod:
            return nonzero(arguments[1], space)
        case sp.Pow:
            exponent = arguments[1]
            if space.is_whole(exponent):
                return nonnegative(exponent, space) or nonzero(first, space)
            return has_sign(first, space, not nonnegative(exponent, space))
    return True


@lru_cache(REMEMBERED)
def defined(e: Expr, space: Space) -> bool:
    """Whether e has a real value at all points of the space, for all values of the parameters."""
    if e.is_Symbol:
        return True
    if e.is_Atom:
        return e.is_Rational or e in (sp.pi, sp.E)
    return (
        isinstance(e, (*SMOOTH, sp.Abs, terms.Term))
        and all(defined(part, space) for part in e.args)
        and has_value(e.func, e.args, space)
    )


def of_x(space: Space, *functions: Expr) -> bool:
    """Whether these are functions of the first point alone, with a value everywhere."""
    return all(not e.has(*space.y) and defined(e, space) for e in functions)


def continuous(e: Expr, space: Space) -> bool:
    """Whether e is continuous on a space of real points, and built without corners."""
    if space.whole or not defined(e, space):
        return False
    for part in sp.preorder_traversal(e):
        if part.is_Atom or space.is_constant(part):
            continue
        if not isinstance(part, SMOOTH):
            return False
        # 0^u jumps at u = 0.
        if part.is_Pow and not space.is_constant(part.exp) and not positive(part.base, space):
            return False
    return True
