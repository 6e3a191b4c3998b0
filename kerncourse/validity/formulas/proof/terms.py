"""The terms that SymPy lacks, or whose own version cannot be trusted.

A formula for every dimension is written with one *entry* for each vector: x_i stands for the i-th
coordinate of x. `Total(x_i*y_i)` sums over i, so it is the inner product. An entry outside such a
*binder* is *loose*, and a claim with loose entries is a claim for each i.

A finite set is its vector of zeros and ones, so |A ∩ B| is `Size(A_i*B_i)`.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

import sympy as sp
from sympy import Expr
from sympy.printing.printer import Printer

from ..intervals import operate

DIMENSION = sp.Symbol("dimension", integer=True, positive=True)


class Name(sp.Symbol):
    """The name of an unnamed kernel, of an unnamed function or of a matrix."""


class Local(sp.Symbol):
    """A letter of the proof's own, which differs from a parameter of the same name."""


class Entry(sp.Symbol):
    """The i-th coordinate of a point or of a parameter."""


class Member(Entry):
    """1 if the i-th element lies in the set, and otherwise 0."""

    def _eval_power(self, exponent: Expr) -> Expr | None:
        return self if exponent.is_positive else None


POSITION = Entry("position", integer=True, positive=True)  # the number i itself


class Term(sp.Function):
    """A real function of which SymPy knows nothing."""

    is_real = True

    def _eval_evalf(self, prec: int) -> None:
        """Left to itself, SymPy would use whatever mpmath has under the name of the class."""

    def _sympystr(self, printer: Printer) -> str:
        """SymPy sorts by printed forms, and would take a term for its own class of that name."""
        return f"{type(self).__name__}({', '.join(map(printer.doprint, self.args))})"

    _sympyrepr = _sympystr


class Exact(Term):
    """An operation of the language that is carried out on fractions only."""

    operation: ClassVar[str]

    @classmethod
    def eval(cls, *arguments: Expr) -> Expr | None:
        if not all(argument.is_Rational for argument in arguments):
            return None
        try:
            result = operate(cls.operation, *(Fraction(a.p, a.q) for a in arguments))
        except ArithmeticError:
            return None
        return sp.Rational(result) if isinstance(result, Fraction) else None


class Symmetric(Exact):
    """Its arguments are sorted, so that equal terms look alike."""

    @classmethod
    def eval(cls, *arguments: Expr) -> Expr | None:
        in_order = tuple(sorted(arguments, key=sp.default_sort_key))
        return super().eval(*arguments) if in_order == arguments else cls(*in_order)


class Extremum(Symmetric):
    """SymPy's own `Min` and `Max` can lose an argument when they are nested."""

    @classmethod
    def eval(cls, *arguments: Expr) -> Expr | None:
        flat = [part for a in arguments for part in (a.args if isinstance(a, cls) else [a])]
        distinct = tuple(dict.fromkeys(flat))
        if len(distinct) == 1:
            return distinct[0]
        return super().eval(*arguments) if distinct == arguments else cls(*distinct)


class Min(Extremum):
    operation = "min"


class Max(Extremum):
    operation = "max"


class Gcd(Symmetric):
    """Of whole numbers. SymPy's own takes letters for polynomials, and has gcd(x, y) = 1."""

    operation = "gcd"
    is_integer = True


class Lcm(Symmetric):
    operation = "lcm"
    is_integer = True


class Floor(Exact):
    operation = "floor"
    is_integer = True


class Ceiling(Exact):
    operation = "ceil"
    is_integer = True


class Sign(Exact):
    operation = "sign"
    is_integer = True


class Factorial(Exact):
    operation = "factorial"
    is_integer = True


class Binomial(Exact):
    operation = "binomial"
    is_integer = True


class Mod(Exact):
    operation = "mod"


class Sinc(Term):
    """sin(u)/u, and 1 at u = 0."""

    @classmethod
    def eval(cls, angle: Expr) -> Expr | None:
        if angle == 0:
            return sp.S.One
        return cls(-angle) if angle.could_extract_minus_sign() else None


class Indicator(Term):
    """1 if the argument stands in the `relation` to 0, and otherwise 0."""

    relation: ClassVar[str]
    signs: ClassVar[tuple[int, ...]]
    is_integer = True

    @classmethod
    def eval(cls, gap: Expr) -> Expr | None:
        return sp.Integer(int(sp.sign(gap) in cls.signs)) if gap.is_Rational else None

    def _eval_power(self, exponent: Expr) -> Expr | None:
        return self if exponent.is_positive else None


class IsPositive(Indicator):
    relation = ">"
    signs = (1,)


class IsNonnegative(Indicator):
    relation = ">="
    signs = (0, 1)


class IsZero(Indicator):
    relation = "="
    signs = (0,)

    @classmethod
    def eval(cls, gap: Expr) -> Expr | None:
        return cls(-gap) if gap.could_extract_minus_sign() else super().eval(gap)


class AnyFunction(Term):
    """AnyFunction(name, point): any real function."""


class AnyKernel(Term):
    """AnyKernel(name, left, right): any kernel. It is symmetric, so the two points are sorted."""

    @classmethod
    def eval(cls, name: Name, left: Expr, right: Expr) -> Expr | None:
        def key(point: Expr) -> tuple[list[str], str]:
            return sorted(map(str, point.atoms(sp.Symbol) - point.atoms(Name))), sp.srepr(point)

        return cls(name, right, left) if key(right) < key(left) else None


class Column(Term):
    """The vector with these coordinates, as the argument of an unnamed kernel or function."""

    is_number = False


class Series(Term):
    """Series(body, index, first, last): a finite sum whose number of terms is a parameter."""

    is_number = False


class Binder(Term):
    """A term that uses all coordinates of its arguments, and so has no loose entries."""

    is_number = False


class Vector(Binder):
    """The vector with this i-th coordinate, as the argument of an unnamed kernel or function."""


class Product(Binder):
    """The product over the coordinates."""

    @classmethod
    def eval(cls, body: Expr) -> Expr | None:
        return None if is_loose(body) else body**DIMENSION


class Smallest(Binder):
    """The minimum over the coordinates."""


class Largest(Binder):
    """The maximum over the coordinates."""


class Summation(Binder):
    """A finite sum over i, with weights that are not negative."""

    of_one: ClassVar[Expr | None] = None  # the sum of the weights, where it is known

    @classmethod
    def eval(cls, body: Expr) -> Expr | None:
        if body == 1:
            return cls.of_one
        outside, inside = split_loose(body)
        return None if outside == 1 else outside * cls(inside)

    def _eval_expand_mul(self, **hints: bool) -> Expr:
        return sp.Add(*map(self.func, sp.Add.make_args(self.args[0])))


class Total(Summation):
    """The sum over the coordinates."""

    of_one = DIMENSION


class Size(Summation):
    """The sum over the elements of any finite set that contains the sets in question."""


class Probability(Summation):
    """The expected value, for any probability."""

    of_one = sp.S.One


class Form(Binder):
    """Form(A, u, v) is uᵀAv, for a symmetric matrix A and the i-th coordinates u and v."""

    @classmethod
    def eval(cls, matrix: Expr, left: Expr, right: Expr) -> Expr | None:
        a, u = split_loose(left)
        b, v = split_loose(right)
        u, v = sorted([u, v], key=sp.default_sort_key)
        return None if (u, v) == (left, right) else a * b * cls(matrix, u, v)

    def _eval_expand_mul(self, **hints: bool) -> Expr:
        matrix, left, right = self.args
        terms = sp.Add.make_args
        return sp.Add(*(Form(matrix, u, v) for u in terms(left) for v in terms(right)))


class Transpose(Term):
    """Of a matrix."""


class Inverse(Term):
    """Of a positive definite matrix."""


class Image(Binder):
    """Image(A, u) is the i-th coordinate of Au. It binds the entries in u, and is itself loose."""

    @classmethod
    def eval(cls, matrix: Expr, vector: Expr) -> Expr | None:
        if vector.is_Add:
            return sp.Add(*(cls(matrix, term) for term in vector.args))
        outside, inside = split_loose(vector)
        return None if outside == 1 else outside * cls(matrix, inside)


class InOrder(Term):
    """A product that is only printed, with its factors in this order."""

    is_number = False


SMOOTH = (
    *(sp.Add, sp.Mul, sp.Pow, sp.exp, sp.log),
    *(sp.sin, sp.cos, sp.sinh, sp.cosh, sp.tanh, sp.asin, sp.acos, sp.atan),
)
WAVES = (sp.sin, sp.cos, sp.sinh, sp.cosh)  # these have addition theorems
CORNERS = (sp.Abs, Min, Max)


def loose_entries(e: Expr) -> set[Expr]:
    if isinstance(e, Entry | Image):
        return {e}
    if isinstance(e, Binder):
        return set()
    return set().union(*map(loose_entries, e.args))


def is_loose(e: Expr) -> bool:
    return bool(loose_entries(e))


def split_loose(e: Expr) -> tuple[Expr, Expr]:
    """The product of the factors that do not depend on i, and that of the others."""
    factors = sp.Mul.make_args(e)
    outside = sp.Mul(*(factor for factor in factors if not is_loose(factor)))
    inside = sp.Mul(*(factor for factor in factors if is_loose(factor)))
    return outside, inside


def replace_loose(e: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """Like `xreplace`, but what stands within a binder stays."""
    if e in values:
        return values[e]
    if isinstance(e, Binder) or not e.args:
        return e
    return e.func(*(replace_loose(argument, values) for argument in e.args))


def binds(e: Expr, *symbols: Expr) -> bool:
    """Whether one of the symbols stands within a binder or a series."""
    return any(binder.has(*symbols) for binder in e.atoms(Binder, Series))
