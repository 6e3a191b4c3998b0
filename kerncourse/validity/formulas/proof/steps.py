"""Rules, the steps that use them, and the verifier."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TypeVar

from sympy import Expr

from .identities import same
from .sentences import Sentence
from .signs import defined
from .space import Space


class Kind(Enum):
    """What a step claims of its formula."""

    KERNEL = "a kernel"
    CND = "conditionally negative definite (CND)"


class SideConditionError(Exception):
    """A side condition of a rule could not be shown."""


T = TypeVar("T")


def shown(found: T | None) -> T:
    """What a test of a side condition found, if it found something."""
    if found is None:
        raise SideConditionError
    return found


def require(condition: object) -> None:
    """A rule stops here unless its side condition was shown."""
    if not condition:
        raise SideConditionError


@dataclass(frozen=True)
class Claim:
    """The formula is of this kind on the space."""

    formula: Expr
    space: Space
    kind: Kind = Kind.KERNEL


Premises = tuple[Claim, ...]


@dataclass(frozen=True)
class Conclusion:
    """The function that a rule gives, and the reason that a reader gets.

    The citation follows the `reason`, and `details` follow that, in whole sentences.
    `shown` is the formula as it should be printed, where SymPy would rearrange it.
    """

    formula: Expr
    reason: Sentence
    details: Sentence | None = None
    shown: Expr | None = None


@dataclass(frozen=True)
class Rule:
    """A theorem of the book. `apply` takes the space, the premises and the rule's own data.

    `argument` is the theorem's proof, for a formula that is the theorem itself. A premise must hold
    on the step's space or on a wider one, unless the rule `changes_space` and sees to that.
    """

    apply: Callable[..., Conclusion]
    citation: str
    gives: Kind
    needs: Kind
    argument: str
    changes_space: bool

    @property
    def name(self) -> str:
        return self.apply.__name__


def rule(
    citation: str,
    *,
    gives: Kind = Kind.KERNEL,
    needs: Kind = Kind.KERNEL,
    argument: str = "",
    changes_space: bool = False,
) -> Callable[[Callable[..., Conclusion]], Rule]:
    """Make a function into a `Rule`, which `gives` one kind of claim and `needs` one."""
    return lambda apply: Rule(apply, citation, gives, needs, argument, changes_space)


@dataclass(frozen=True)
class Step:
    """The claim follows from the premises by the rule."""

    claim: Claim
    rule: Rule
    premises: Premises = ()
    data: tuple[Expr, ...] = ()

    @cached_property
    def conclusion(self) -> Conclusion | None:
        """What the rule gives, or None if it does not apply."""
        space = self.claim.space
        if self.claim.kind is not self.rule.gives:
            return None
        for premise in self.premises:
            if premise.kind is not self.rule.needs:
                return None
            if not (self.rule.changes_space or space.lies_in(premise.space)):
                return None
        try:
            return self.rule.apply(space, self.premises, *self.data)
        except SideConditionError:
            return None

    def follows(self) -> bool:
        """Whether this one step is right, if its premises are."""
        if self.conclusion is None:
            return False
        claimed = self.claim.formula
        concluded = self.conclusion.formula
        space = self.claim.space
        return (
            defined(claimed, space)
            and defined(concluded, space)
            and same(claimed, concluded, space)
        )


@dataclass(frozen=True)
class Proof:
    """A last step, and a proof of each of its premises."""

    step: Step
    parts: tuple["Proof", ...] = ()

    def steps(self) -> list[Step]:
        """One step for each claim, after those that it builds on."""
        earlier = [step for part in self.parts for step in part.steps()]
        by_claim: dict[Claim, Step] = {}
        for step in [*earlier, self.step]:
            by_claim.setdefault(step.claim, step)
        return list(by_claim.values())


def proves(proof: Proof, claim: Claim) -> bool:
    """The verifier: whether this is a right proof of the claim."""
    step = proof.step
    return (
        step.claim == claim
        and len(proof.parts) == len(step.premises)
        and all(map(proves, proof.parts, step.premises))
        and step.follows()
    )
