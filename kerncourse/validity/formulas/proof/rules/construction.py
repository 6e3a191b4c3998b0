"""Feature maps, and the rules of Chapter 3 that build kernels from kernels."""

import sympy as sp
from sympy import Expr

from ...tree import feature_map
from .. import terms
from ..profiles.series import Radius, expansion
from ..sentences import Sentence, Why, joined, say
from ..signs import defined, nonnegative, of_x, positive, values
from ..space import MAPPED, Space, apply, is_profile
from ..steps import Conclusion, Premises, require, rule, shown
from ..terms import InOrder


@rule(
    "Theorem 3.3",
    argument="Indeed, a constant $c ≥ 0$ is symmetric, and $Σ_ij a_i a_j c = c · (Σ_i a_i)² ≥ 0$.",
)
def constant(space: Space, on: Premises, c: Expr) -> Conclusion:
    """A constant c ≥ 0 is a kernel."""
    require(space.is_constant(c) and nonnegative(c, space))
    if c.is_number:
        return Conclusion(c, say("it is a constant that is not negative"))
    return Conclusion(c, say("it is a constant, and {why}", why=Why(c, space)))


@rule(
    "Theorem 1.1",
    argument="Indeed, it is symmetric, and $Σ_ij a_i a_j ⟨x_i, x_j⟩ = ‖Σ_i a_i x_i‖² ≥ 0$.",
)
def linear(space: Space, on: Premises) -> Conclusion:
    """The inner product is a kernel."""
    require(not space.of_sets)
    products = [a * b for a, b in zip(space.x, space.y, strict=True)]
    # With entries, the last coordinate stands for all, and the others are named ones among them.
    inner_product = terms.Total(products[-1]) if space.has_entries else sp.Add(*products)
    return Conclusion(inner_product, say("it is the linear kernel"))


@rule(
    "Theorem 3.3",
    argument="Indeed, it is symmetric, and $Σ_ij a_i a_j h(x_i) h(x_j) = (Σ_i a_i h(x_i))² ≥ 0$.",
)
def outer(space: Space, on: Premises, h: Expr) -> Conclusion:
    """h(x) h(y) is a kernel, for any function h."""
    require(of_x(space, h))
    reason = say("it is the outer product $h(x) h(y)$ with $h(x) = {h}$", h=h)
    return Conclusion(h * space.swap(h), reason, shown=InOrder(h, space.swap(h)))


def feature_list(phi: tuple[Expr, ...]) -> Sentence:
    """Each feature is a formula of its own, so that a long list can break into lines."""
    return say("$φ(x) =$ ({phi})", phi=joined(", ", [say("${h}$", h=h) for h in phi]))


@rule("Theorem 1.2")
def features(space: Space, on: Premises, *phi: Expr) -> Conclusion:
    """⟨φ(x), φ(y)⟩ is a kernel, for any finite list of features."""
    require(of_x(space, *phi))
    reason = say("it is $⟨φ(x), φ(y)⟩$ with the feature map {phi}", phi=feature_list(phi))
    return Conclusion(sp.Add(*(h * space.swap(h) for h in phi)), reason)


@rule("Theorem 1.2")
def semidefinite_form(space: Space, on: Premises, A: Expr, u: Expr) -> Conclusion:
    """u(x)ᵀ A u(y) is a kernel, if the matrix A is symmetric and positive semidefinite."""
    require(A in space.semidefinite and of_x(space, u))
    reason = say("it is $⟨φ(x), φ(y)⟩$ with $φ(x) = R {u:factor}$", u=terms.Vector(u))
    if isinstance(A, terms.Inverse):
        why = say("the eigenvalues are the reciprocals of positive ones")
    else:
        why = say("a positive semidefinite matrix has no negative eigenvalue")
    details = say(
        "Here $R = √Λ Qᵀ$ comes from the spectral decomposition ${A} = Q Λ Qᵀ$, so that "
        "$Rᵀ R = {A}$. The root exists, since {why}.",
        A=A,
        why=why,
    )
    return Conclusion(terms.Form(A, u, space.swap(u)), reason, details)


def _whole_point(space: Space) -> Expr:
    """The first point as one term, as an unnamed kernel takes it."""
    if space.has_entries:
        return terms.Vector(space.x[-1])
    return terms.Column(*space.x) if len(space.x) > 1 else space.x[0]


@rule("")
def assumed(space: Space, on: Premises, name: Expr) -> Conclusion:
    """An unnamed kernel is a kernel."""
    require(not feature_map(name.name))
    x = _whole_point(space)
    return Conclusion(terms.AnyKernel(name, x, space.swap(x)), say("this is assumed"))


@rule(
    "Theorem 3.4",
    argument="Indeed, its Gram matrix on the points $x_i$ is that of the given kernel on their "
    "images, and so is symmetric and positive semidefinite.",
)
def assumed_after_map(space: Space, on: Premises, name: Expr, h: Expr) -> Conclusion:
    """k(h(x), h(y)) is a kernel, for an unnamed kernel k and any map h."""
    require(of_x(space, h) and not feature_map(name.name))
    reason = say("it is the kernel ${name}$ after the map $x ↦ {h}$", name=name, h=h)
    return Conclusion(terms.AnyKernel(name, h, space.swap(h)), reason)


@rule(
    "Theorem 1.2",
    argument="Indeed, it is symmetric, and if $w_i$ are the features of the point $x_i$, then "
    "$Σ_ij a_i a_j ⟨w_i, w_j⟩ = ‖Σ_i a_i w_i‖² ≥ 0$.",
)
def any_features(space: Space, on: Premises, name: Expr) -> Conclusion:
    """⟨φ(x), φ(y)⟩ is a kernel, for an unnamed feature map φ."""
    require(feature_map(name.name))
    x = _whole_point(space)
    reason = say("it is an inner product of features")
    return Conclusion(terms.AnyKernel(name, x, space.swap(x)), reason)


@rule("Theorem 3.4", changes_space=True)
def mapping(space: Space, on: Premises, h: Expr) -> Conclusion:
    """k(h(x), h(y)) is a kernel, if k is one on a set of numbers that holds all values of h."""
    (premise,) = on
    line = premise.space
    require(of_x(space, h))
    # Put into a sum, h could have its own index taken for that of the sum.
    require(not terms.binds(premise.formula, *MAPPED) and not premise.formula.has(terms.Series))
    # The premise speaks of the line alone, and assumes no more of the parameters.
    require(not premise.formula.has(*space.variables))
    require(line == space.line(line.range, *MAPPED, whole=line.whole))
    require(line.range.covers(values(h, space)) and (space.is_whole(h) or not line.whole))
    reason = say("it is {on} after the map $x ↦ {h}$, whose values lie in that domain", h=h)
    return Conclusion(line.at(premise.formula, [h], [space.swap(h)]), reason)


@rule(
    "Theorem 3.1",
    argument="Indeed, if the Gram matrix $K$ is multiplied by a number that is not negative, it "
    "stays symmetric, and $aᵀ K a ≥ 0$ is multiplied by that number.",
)
def scale(space: Space, on: Premises, c: Expr) -> Conclusion:
    """c k is a kernel, for a constant c ≥ 0."""
    (k,) = on
    require(space.is_constant(c) and nonnegative(c, space))
    if c.is_number and positive(c, space):
        reason = say("it is {on} times the positive number ${c}$", c=c)
    else:
        reason = say("it is {on} times the constant ${c}$, and {why}", c=c, why=Why(c, space))
    return Conclusion(c * k.formula, reason, shown=InOrder(c, k.formula))


@rule(
    "Theorems 3.3 and 3.2",
    argument="Indeed, it is symmetric, and with the weights $b_i = a_i h(x_i)$ and the Gram "
    "matrix $K$ of the given kernel, $Σ_ij a_i a_j h(x_i) K_ij h(x_j) = bᵀ K b ≥ 0$.",
)
def weigh(space: Space, on: Premises, h: Expr) -> Conclusion:
    """h(x) k(x, y) h(y) is a kernel, for any function h."""
    (k,) = on
    require(of_x(space, h))
    factors = h, k.formula, space.swap(h)
    reason = say("it is {on} times the outer product $h(x) h(y)$ with $h(x) = {h}$", h=h)
    return Conclusion(sp.Mul(*factors), reason, shown=InOrder(*factors))


@rule(
    "Theorem 3.1",
    argument="Indeed, the Gram matrices add up. Their sum is symmetric, and "
    "$aᵀ (K + L) a = aᵀ K a + aᵀ L a ≥ 0$.",
)
def add(space: Space, on: Premises) -> Conclusion:
    """A sum of kernels is a kernel."""
    return Conclusion(sp.Add(*(k.formula for k in on)), say("it is the sum of {on}"))


PRODUCT_ARGUMENT = (
    "let $K$ and $L$ be Gram matrices of two kernels on the same points. By the spectral theorem, "
    "$K_ij = Σ_m λ_m v_mi v_mj$ with all $λ_m ≥ 0$. So $Σ_ij a_i a_j K_ij L_ij = "
    "Σ_m λ_m Σ_ij (a_i v_mi) (a_j v_mj) L_ij ≥ 0$, and the product is symmetric too."
)


@rule("Theorem 3.2", argument=f"Indeed, {PRODUCT_ARGUMENT}")
def multiply(space: Space, on: Premises) -> Conclusion:
    """A product of kernels is a kernel."""
    factors = [k.formula for k in on]
    return Conclusion(sp.Mul(*factors), say("it is the product of {on}"), shown=InOrder(*factors))


@rule("Corollary 3.1", argument=f"For this, multiply by one factor at a time: {PRODUCT_ARGUMENT}")
def power(space: Space, on: Premises, p: Expr) -> Conclusion:
    """kᵖ is a kernel, for a whole number p ≥ 0."""
    (k,) = on
    require(space.is_constant(p) and space.is_whole(p) and nonnegative(p, space))
    reason = say("it is a product of ${p}$ copies of {on}", p=p)
    if p.is_Integer:
        return Conclusion(k.formula**p, reason)
    strict = positive(p, space)
    empty = "" if strict else " An empty product is the kernel $1$."
    details = say("The exponent is a whole number, and {why}." + empty, why=Why(p, space, strict))
    return Conclusion(k.formula**p, reason, details)


@rule(
    "Corollary 3.1",
    argument="Indeed, $exp(u) = Σ_(n≥0) u^n/n!$, with {on} for $u$. Each partial sum is a kernel, "
    "as a sum of products of kernels with positive weights (Theorems 3.1 and 3.2). The series "
    "converges at every pair of points, and symmetry and $aᵀ K a ≥ 0$ survive the limit "
    "(Theorem 3.5).",
)
def exponential(space: Space, on: Premises) -> Conclusion:
    """exp k is a kernel."""
    (k,) = on
    return Conclusion(sp.exp(k.formula), say("it is the exponential of {on}"))


@rule("Corollary 3.1")
def power_series(space: Space, on: Premises, g: Expr) -> Conclusion:
    """g(k) is a kernel, if the series of g has no negative coefficient and converges there."""
    (k,) = on
    require(is_profile(g, space))
    series = shown(expansion(g, space))
    bounds = [_within(radius, space.diagonal(k.formula), space) for radius in series.radii]
    if bounds:
        convergence = say("Off the diagonal, Cauchy–Schwarz gives the same bound (Lemma 1.1).")
    else:
        convergence = say("It converges for all $u$.")
    reason = say("it is $g(u) = {g}$, with {on} for $u$", g=g)
    details = joined(" ", [series.why, *bounds, convergence])
    return Conclusion(apply(g, k.formula), reason, details)


def _within(radius: Radius, diagonal: Expr, space: Space) -> Sentence:
    """Require that a kernel's diagonal stays where a series converges, and say why it does."""
    margin = radius.length - diagonal
    strict = positive(margin, space)
    require(strict or (radius.with_ends and nonnegative(margin, space)))
    relation = "<" if strict else "≤"
    return say(
        f"It converges for $|u| {relation} {{radius}}$. On the diagonal, "
        "{on} has the value {why}.",
        radius=radius.length,
        why=Why(radius.length, space, strict, smaller=diagonal),
    )


@rule("Corollary 3.1")
def geometric_sum(space: Space, on: Premises, p: Expr) -> Conclusion:
    """(1 − kᵖ)/(1 − k) is a kernel, for a whole number p ≥ 1, where it has a value."""
    (k,) = on
    require(space.is_constant(p) and space.is_whole(p) and positive(p, space))
    reason = say("it is the sum of the powers $u^n$ for $0 ≤ n < {p}$, with {on} for $u$", p=p)
    return Conclusion((1 - k.formula**p) / (1 - k.formula), reason)


@rule("Theorem 3.1")
def summation(space: Space, on: Premises, like: Expr) -> Conclusion:
    """A sum of kernels over the coordinates or the elements, or their mean, is a kernel.

    `like` is any sum of the kind that is meant.
    """
    (k,) = on
    require(isinstance(like, terms.Summation))
    reasons = {
        terms.Total: "it is the sum of {on} over the coordinates",
        terms.Size: "it is the sum of {on} over the finitely many elements $i$ of the sets at hand",
        terms.Probability: "it is the expected value of {on} for a random outcome $i$: a sum, "
        "or by Theorem 14.6 an integral, whose weights are probabilities and so not negative",
    }
    return Conclusion(like.func(k.formula), say(reasons[like.func]))


@rule("Theorem 3.2")
def coordinate_product(space: Space, on: Premises) -> Conclusion:
    """A product of kernels over the coordinates is a kernel."""
    (k,) = on
    reason = say("it is the product of {on} over the coordinates")
    return Conclusion(terms.Product(k.formula), reason)


@rule("Theorem 3.1")
def finite_sum(space: Space, on: Premises, index: Expr, first: Expr, last: Expr) -> Conclusion:
    """A sum of kernels is a kernel, however many there are."""
    (k,) = on
    lowest = 1 if index.is_positive else 0  # the premise is a claim for each index from here on
    require(first.is_Integer and first >= lowest and space.is_constant(last))
    reason = say("it is the sum of {on} over finitely many ${index}$", index=index)
    return Conclusion(terms.Series(k.formula, index, first, last), reason)


def can_move(space: Space, wider: Space, z: tuple[Expr, ...]) -> bool:
    """Whether z(x) is a point of the wider space, which has no conditions on its points."""
    named = z[:-1] if space.has_entries else z  # such as x₁, which cannot depend on i
    return (
        wider == space.widened(wider.range)
        and (not space.of_sets or z == (0,))  # the empty set
        and not any(map(terms.is_loose, named))
        and of_x(space, *z)
        and all(wider.range.covers(values(c, space)) for c in z)
    )


@rule("Theorems 1.3 and 1.2")
def shifted_features(space: Space, on: Premises, c: Expr, *z: Expr) -> Conclusion:
    """If k has the features φ(x), then φ(x) + c(x) φ(z(x)) are those of another kernel."""
    (premise,) = on
    require(of_x(space, c) and can_move(space, premise.space, z))
    k = premise.formula
    w = [space.swap(coordinate) for coordinate in z]
    require(not k.has(terms.Series) and defined(k, premise.space))
    mixed = c * space.at(k, z, space.y) + space.swap(c) * space.at(k, space.x, w)
    formula = k + mixed + c * space.swap(c) * space.at(k, z, w)
    reason = say(
        "if $φ$ is a feature map of {on}, multiplying out shows that this has the feature map "
        "$φ(x) + c φ(z)$, with $c = {c}$ and $z = {z}$",
        c=c,
        z=as_point(space, z),
    )
    return Conclusion(formula, reason)


def as_point(space: Space, z: tuple[Expr, ...]) -> Expr:
    """The point with these coordinates, for printing."""
    return space.at(_whole_point(space), z, space.y)
