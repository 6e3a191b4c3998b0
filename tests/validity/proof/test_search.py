"""The search follows proposals to a proof, and comes to an end when they lead nowhere."""

import pytest
import sympy as sp

from kerncourse.validity.formulas.proof import search
from kerncourse.validity.formulas.proof.guide import Guide
from kerncourse.validity.formulas.proof.rules import construction as rules
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.steps import Claim, Kind, proves
from kerncourse.validity.formulas.proof.tactics.construction import known_kernel
from kerncourse.validity.formulas.proof.tactics.proposals import Proposal


@pytest.fixture
def search_with(pose, monkeypatch):
    """The names of the rules in the proof that these tactics find, and then `known_kernel`."""

    def rules_used(case, *tactics):
        monkeypatch.setattr(search, "TACTICS", {Kind.KERNEL: [[*tactics, known_kernel]]})
        setting = next(settings(pose(case)))
        claim = Claim(setting.formula, setting.space)
        proof = search.ProofSearch(Guide(setting)).prove(claim)
        assert proof is None or proves(proof, claim)
        return proof and [step.rule.name for step in proof.steps()]

    return rules_used


def halve(e, space, guide):
    yield Proposal(rules.scale, [e / 2], [sp.S(2)])


def halve_even(e, space, guide):
    if e.as_coeff_Mul()[0].is_even:
        yield from halve(e, space, guide)


def in_a_circle(e, space, guide):
    yield Proposal(rules.add, [e])


def nearly(e, space, guide):
    yield Proposal(rules.scale, [e], [1 + sp.Rational(1, 10**30)])
    yield Proposal(rules.outer, data=[space.x[0] + sp.Rational(1, 10**30)])


def against_a_side_condition(e, space, guide):
    yield Proposal(rules.scale, [-e], [sp.S(-1)])
    yield Proposal(rules.constant, data=[e])


def with_a_pole(e, space, guide):
    (x,) = space.x
    yield Proposal(rules.weigh, [e / (x * space.swap(x)) ** 2], [x**2])


def with_too_few_premises(e, space, guide):
    yield Proposal(rules.exponential)


def that_fails(e, space, guide):
    raise TypeError("cannot determine truth value of Relational")


@pytest.mark.parametrize(
    "tactic",
    [in_a_circle, nearly, against_a_side_condition, with_a_pole, with_too_few_premises, that_fails],
)
def test_a_wrong_proposal_costs_only_time(search_with, tactic):
    assert search_with("x y", tactic) == ["linear"]


def test_the_first_proposal_that_leads_to_a_proof_is_kept(search_with):
    def as_outer_product(e, space, guide):
        yield Proposal(rules.outer, data=space.x)

    assert search_with("x y", as_outer_product) == ["outer"]


def test_a_tactic_sees_other_ways_to_write_the_formula(search_with):
    assert search_with("abs(x) abs(y) | ℝ | x > 0") == ["linear"]


def test_an_endless_chain_of_premises_is_given_up(search_with):
    assert search_with("3 x y", halve) is None


def test_a_proof_is_at_most_14_steps_deep(search_with):
    assert search_with("2^13 x y", halve_even) == ["linear"] + 13 * ["scale"]
    assert search_with("2^14 x y", halve_even) is None


def test_a_search_tries_at_most_250_claims(search_with):
    def into_constants(count):
        def tactic(e, space, guide):
            if e == sum(range(count + 1)):
                yield Proposal(rules.add, range(1, count + 1))

        return str(sum(range(count + 1))), tactic

    assert search_with(*into_constants(249))[-1] == "add"
    assert search_with(*into_constants(250)) == ["constant"]
