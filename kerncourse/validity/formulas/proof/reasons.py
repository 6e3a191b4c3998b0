"""Why an inequality holds, and why two formulas are equal, in words."""

from dataclasses import replace

import sympy as sp
from sympy import Expr

from . import terms
from .identities import same_by_algebra, same_by_cases, same_by_lengths, tidy
from .ranges import Range
from .sentences import Sentence, Why, joined, say
from .signs import defined, has_sign, inner_products, is_small, nonnegative, values
from .space import Space


def between(part: Expr, bound: Range) -> Sentence:
    """As in 0 < x ≤ 1."""
    below = "≤" if bound.low_closed else "<"
    above = "≤" if bound.high_closed else "<"
    if bound.low == bound.high:
        template = "{part} = {low}"
    elif bound.low.is_infinite:
        template = f"{{part}} {above} {{high}}"
    elif bound.high.is_infinite:
        template = f"{{part}} {'≥' if bound.low_closed else '>'} {{low}}"
    else:
        template = f"{{low}} {below} {{part}} {above} {{high}}"
    return say(f"${template}$", part=part, low=bound.low, high=bound.high)


def _assumptions_used(gap: Expr, space: Space, strict: bool) -> list[Sentence]:
    """The assumptions that are left when each one that is not needed has been dropped."""
    for dropped in space.bounds:
        fewer = replace(space, bounds=tuple(b for b in space.bounds if b != dropped))
        space = fewer if has_sign(gap, fewer, strict) else space
    for fact in space.facts:
        fewer = replace(space, facts=tuple(f for f in space.facts if f != fact))
        space = fewer if has_sign(gap, fewer, strict) else space
    bounds: dict[Expr, Range] = {}
    if not space.of_sets and not has_sign(gap, replace(space, range=Range()), strict):
        bounds = {v: space.range for v in space.variables if gap.has(v)}
    for part, bound in space.bounds:
        bounds[part] = bounds.get(part, Range()).meet(bound)
    used = [between(part, bound) for part, bound in bounds.items()]
    return used + [say(f"${{gap}} {'>' if f.strict else '≥'} 0$", gap=f.gap) for f in space.facts]


def _is_evident(gap: Expr, space: Space, strict: bool) -> bool:
    """Whether the signs of the parts show it."""
    found = values(gap, space)
    return found.is_positive() if strict else found.is_nonnegative()


def _plainest(gap: Expr, space: Space, strict: bool) -> Expr:
    """The gap, factored or multiplied out if only that makes its sign evident."""
    if _is_evident(gap, space, strict) or not is_small(gap):
        return gap
    forms = (sp.factor(gap), sp.expand(gap))
    return next((form for form in forms if _is_evident(form, space, strict)), gap)


def inequality(why: Why) -> Sentence:
    """The inequality, in a form that shows it, with the assumptions that it needs."""
    gap = why.larger - why.smaller
    space = why.space
    strict = why.strict
    if why.smaller == 0:
        gap = _plainest(gap, space, strict)
        written = "{larger}" if gap == why.larger else "{larger} = {gap}"
        template = f"${written} {'>' if strict else '≥'} 0$"
    else:
        template = f"${{smaller}} {'<' if strict else '≤'} {{larger}}$"
    statement = say(template, larger=why.larger, smaller=why.smaller, gap=gap)
    if gap.is_number:
        return statement
    used = _assumptions_used(gap, space, strict)
    subject = why.smaller if why.smaller != 0 else why.larger
    is_assumed_itself = len(used) == 1 and dict(used[0].values).get("part") == subject
    if is_assumed_itself:
        return say("{statement} by assumption", statement=statement)
    if inner_products(gap, space) and not _is_evident(gap, space, strict):
        statement = say("{statement} by Cauchy–Schwarz", statement=statement)
    elif gap.has(terms.AnyKernel) and space.positive_diagonal:
        used.append(say("the diagonal is assumed to be positive"))
    elif gap.has(terms.AnyKernel):
        used.append(say("a kernel is not negative on its diagonal"))
    if not used:
        return statement
    return say("{statement} (as {used})", statement=statement, used=joined(" and ", used))


def equation(claimed: Expr, concluded: Expr, space: Space) -> Sentence | None:
    """Why the two are equal, if school algebra does not show it at once."""
    if claimed.has(terms.Lcm) and not concluded.has(terms.Lcm):
        return say("The equation uses $gcd(x, y) lcm(x, y) = x y$.")
    if any(mean.args[0].has(terms.Probability) for mean in concluded.atoms(terms.Probability)):
        return say("For the equation, multiply out, and use $E_i [i ∈ x] = P(x)$ for each event.")
    if space.of_sets:
        (a,) = space.x
        (b,) = space.y
        union = terms.Size(a + b - a * b)
        if claimed.has(union) and not concluded.has(union):
            return say("The equation uses $|x ∪ y| = |x| + |y| − |x ∩ y|$.")
    if same_by_algebra(claimed, concluded, space):
        waves = claimed.atoms(*terms.WAVES) - concluded.atoms(*terms.WAVES)
        if waves and concluded.has(*terms.WAVES):
            return say("The equation comes from the addition theorems.")
        return None
    if same_by_lengths(claimed, concluded, space):
        return say("The equation uses the condition on the points.")
    axis = space.axis(claimed - concluded)
    if axis is None or not same_by_cases(claimed, concluded, space):
        return say(
            "The equation uses $2 min(a, b) = a + b − |a − b|$ and $max(a, b) = a + b − min(a, b)$."
        )
    x, y = axis
    slopes = [_slope(m, x, space) for m in sp.ordered(concluded.atoms(terms.Min))]
    return say(
        "For the equation, let ${x} ≤ {y}$, since both sides are symmetric. {slopes}"
        "Then both are ${value}$.",
        x=x,
        y=y,
        slopes=joined("", [slope for slope in slopes if slope]),
        value=sp.powsimp(tidy(claimed, space, axis, True)),
    )


def _slope(minimum: Expr, x: Expr, space: Space) -> Sentence | None:
    """Why the order of the points decides a minimum."""
    h = next((a for a in minimum.args if not a.has(*space.y)), None)
    if h is None:
        gap = minimum.args[0] - minimum.args[1]
        return say("The two arguments of the minimum differ by ${gap}$. ", gap=abs(sp.factor(gap)))
    inside = space.widened(space.range.interior())
    slope = sp.factor(h.diff(x))
    if h == x or not defined(slope, inside):
        return None
    if nonnegative(slope, inside):
        verb = "rises"
    elif nonnegative(-slope, inside):
        verb = "falls"
    else:
        return None
    return say(f"The function ${{h}}$ {verb}, with the derivative ${{slope}}$. ", h=h, slope=slope)
