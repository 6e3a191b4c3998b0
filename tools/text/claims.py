"""Evaluate one claim with its comments, on one draw of the random inputs."""

from collections.abc import Sequence

from tools.text.algebra import BUILT_IN, Value
from tools.text.comparison import Outcome
from tools.text.definitions import NO_DEFINITION, define
from tools.text.findings import FalseClaim, NoCheck, Unchecked
from tools.text.markup import Step
from tools.text.programs import compute, execute, no_such_check
from tools.text.relations import Computed, judge
from tools.text.scope import Scope, every_case
from tools.text.tex import read
from tools.text.tex.tree import Chain, Name, Node, label
from tools.text.values import meets

BESIDE_GIVEN = {"given", "with", "check", "within", "restated"}  # the comments that it may have


def prepared(step: Step, scope: Scope) -> tuple[Scope, list[Computed]]:
    """The scope with the claim's own bindings, and all that its comments compute for it."""
    comments = step.comments
    computed = []
    if "with" in comments:
        scope = scope.binding(execute(comments["with"], scope))
    if "check" in comments:
        name = comments["check"].partition("(")[0]
        if name not in scope.checks:
            raise no_such_check(name, scope)
        result = compute(comments["check"], scope)
        if isinstance(result, dict):
            scope = scope.binding(result)
        else:
            computed.append(Computed("=", result))
    for relation in ("=", "<", ">"):
        if relation in comments:
            computed.append(Computed(relation, compute(comments[relation], scope)))
    return scope, computed


def outcomes(step: Step, scope: Scope, conditions: Sequence[Chain]) -> list[list[Outcome]]:
    """For each statement of the claim, an outcome for each case that meets the conditions.

    The last statement is compared with each value that a comment computes.
    """
    chains = read(step.tex)
    scope, computed = prepared(step, scope)
    if not chains:
        raise NoCheck
    *others, last = chains
    if not all(chain.relations for chain in others):
        raise NoCheck
    found = [_cases(step, chain, scope, conditions) for chain in others]
    if not (last.relations or computed):
        raise NoCheck
    symbol = _opening_symbol(last, scope)
    if symbol and computed and computed[0].relation == "=":
        # In `q = 5`, the code says what q is.
        scope = scope.where({symbol: computed.pop(0).result})
    links: list[Computed | None] = list(computed) or [None]
    return [*found, *(_cases(step, last, scope, conditions, link) for link in links)]


def _opening_symbol(chain: Chain, scope: Scope) -> str:
    """The q of `q = 5`. Empty if the chain opens with a constant such as π, or with a formula."""
    symbol = label(chain.members[0])
    is_constant = symbol in BUILT_IN and symbol not in scope.text
    return symbol if chain.relations and not is_constant else ""


def _cases(
    step: Step,
    chain: Chain,
    scope: Scope,
    conditions: Sequence[Chain] = (),
    computed: Computed | None = None,
) -> list[Outcome]:
    """An outcome for each value of the chain's free indices at which the conditions hold."""
    within = float(step.comments["within"]) if "within" in step.comments else None

    def outcome(case: Scope) -> Outcome | None:
        if not meets([*conditions, *chain.premises], chain.members, case):
            return None
        found = judge(chain, case, within, computed)
        where = [f"{name} = {i}" for name, i in case.indices.items() if isinstance(i, int | str)]
        if found.fault and where:
            found.fault += f" (at {', '.join(where)})"
        return found

    return [found for _, found in every_case(outcome, scope) if found]


def demand(step: Step, found: list[Outcome]) -> None:
    """Raise unless the outcomes of one statement are as its comments say."""
    faults = [outcome.fault for outcome in found if outcome.fault]
    if not found:
        raise Unchecked(
            "its condition is never met: bind values that meet it, with <!-- with … -->"
        )
    if "false" in step.comments:
        if not faults:
            raise FalseClaim("this is marked as false, but it holds")
    elif faults:
        raise FalseClaim(faults[0])
    elif "tight" in step.comments and not any(outcome.tight for outcome in found):
        raise FalseClaim("this bound is marked as tight, but it is never reached")


def given(step: Step, scope: Scope) -> dict[str, Value]:
    """What a claim defines. The rest of its chain, as in `a = 1/2 = 0.5`, is checked."""
    if others := step.comments.keys() - BESIDE_GIVEN:
        raise Unchecked(f"what is given is not checked: drop `given`, or `{others.pop()}`")
    scope, _ = prepared(step, scope)
    bound: dict[str, Value] = {}
    for chain in read(step.tex):
        members = chain.members
        relations = chain.relations
        if name := step.comments.get("given"):
            members = (Name(name), *members)
            relations = ("=", *relations)
        if chain.premises:
            raise Unchecked(r"it holds under a condition: write it with \begin{cases}")
        here = scope.binding(bound)
        if not relations:
            raise Unchecked(NO_DEFINITION)
        start = _start_of_value(members)
        for left, relation in zip(members[:start], relations[:start], strict=True):
            bound |= define(left, relation, members[start], here)
        if relations[start:]:
            demand(step, _cases(step, Chain(members[start:], relations[start:]), here))
    return bound


def _start_of_value(members: Sequence[Node]) -> int:
    """How many members are defined. In `a = b = 1/2 = 0.5` two are, as the 1/2 that follows."""
    last = len(members) - 1
    return next((place for place in range(1, last) if not label(members[place])), last)
