"""The verifier accepts a right proof of the claim, and nothing else."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.rules import construction as build
from kerncourse.validity.formulas.proof.rules import counting, distances
from kerncourse.validity.formulas.proof.steps import Claim, Kind, Proof, Step, proves
from kerncourse.validity.formulas.proof.terms import Min
from tests.validity.proof.letters import x, y
from tests.validity.proof.spaces import ABOVE_ZERO, LINE, NATURAL


def proof(formula, space, rule, parts=(), data=(), kind=Kind.KERNEL):
    premises = tuple(part.step.claim for part in parts)
    return Proof(Step(Claim(formula, space, kind), rule, premises, data), tuple(parts))


PRODUCT = proof(x * y, LINE, build.linear)
SMALLER = proof(Min(x, y), ABOVE_ZERO, counting.minimum, data=(x,))
SQUARE = proof((x - y) ** 2, LINE, distances.minus_kernel, [PRODUCT], (x**2, sp.S(2)), Kind.CND)
FALSE = proof(x + y, LINE, build.linear)
FROM_ITSELF = Step(Claim(x + y, LINE), build.add, (Claim(x + y, LINE),))
ONE = (x + 1) / (x**2 - 1) * (x - 1)  # but for x = ±1

RIGHT = {
    "one step": PRODUCT,
    "a side condition": SMALLER,
    "a CND function from a kernel": SQUARE,
    "premises on wider spaces": proof(x * y + Min(x, y), NATURAL, build.add, [PRODUCT, SMALLER]),
    "a conclusion that is written differently": proof(x * (y + 1) - x, LINE, build.linear),
}
FORGED = {
    "another conclusion": FALSE,
    "a side condition fails": proof(Min(x, y), LINE, counting.minimum, data=(x,)),
    "a premise on a narrower space": proof(Min(x, y), LINE, build.add, [SMALLER]),
    "a CND premise taken for a kernel": proof((x - y) ** 2, LINE, build.add, [SQUARE]),
    "a CND conclusion taken for a kernel": proof(x + y, LINE, distances.separate_terms, data=(x,)),
    "a false premise": proof(sp.exp(x + y), LINE, build.exponential, [FALSE]),
    "a false second premise": proof(x * y + x + y, LINE, build.add, [PRODUCT, FALSE]),
    "a premise without a proof": Proof(FROM_ITSELF),
    "a proof of another premise": Proof(FROM_ITSELF, (PRODUCT,)),
    "a claim without a value at one point": proof(x * y * ONE, LINE, build.linear),
    "a conclusion without a value at one point": proof(
        1 + x * y, LINE, build.geometric_sum, [PRODUCT], (sp.S(2),)
    ),
}


@pytest.mark.parametrize("case", RIGHT)
def test_a_right_proof_is_accepted(case):
    assert proves(RIGHT[case], RIGHT[case].step.claim)


@pytest.mark.parametrize("case", FORGED)
def test_a_forged_proof_is_rejected(case):
    assert not proves(FORGED[case], FORGED[case].step.claim)


def test_a_proof_proves_only_its_own_claim():
    assert not proves(PRODUCT, Claim(x + y, LINE))
    assert not proves(SMALLER, Claim(Min(x, y), LINE))
    assert not proves(SQUARE, Claim((x - y) ** 2, LINE, Kind.KERNEL))


def test_each_claim_is_listed_once_and_after_its_premises():
    exponential = proof(sp.exp(x * y), LINE, build.exponential, [PRODUCT])
    both = proof(sp.exp(x * y) + x * y, LINE, build.add, [exponential, PRODUCT])
    assert both.steps() == [PRODUCT.step, exponential.step, both.step]
