"""Proofs by the rules, and random compositions."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kerncourse as kc

BUILT_IN = {
    "features φ(x) = x": kc.Linear(),
    "constant function": kc.Constant(2),
    "power of xᵀy + c": kc.Polynomial(3, c=1),
    "exp(xᵀy/σ²)": kc.Gaussian(0.5),
    "its length scale": kc.ARD([2]),
    "whose σ²": kc.Matern(1, 1.5),
    "whose 1/σ²": kc.RationalQuadratic(1, 2),
    "circle": kc.Periodic(1, 3),
    "words of length q": kc.Spectrum(2),
    "sum of spectrum kernels": kc.AllSubstrings(0.5),
    "subsequences": kc.Subsequence(2, 0.5),
    "tables of counts": kc.Counts(Counter),
    "near matches": kc.Mismatch(2, 1, "ab"),
    "colours": kc.WeisfeilerLehman(1),
}
RULES = {
    "scaling": (lambda k: 2.5 * k, "2.5 · k₁(x, y)", r"2.5 \cdot k_{1}(x, y)"),
    "sum": (lambda k: k + k, "k₁(x, y) + k₁(x, y)", "k_{1}(x, y) + k_{1}(x, y)"),
    "product": (lambda k: k * k, "k₁(x, y) · k₁(x, y)", r"k_{1}(x, y) \cdot k_{1}(x, y)"),
    "power": (lambda k: k**12, "k₁(x, y)^12", "k_{1}(x, y)^{12}"),
    "power series": (kc.exp, "exp k₁(x, y)", r"\exp k_{1}(x, y)"),
    "normalisation": (
        lambda k: k.normalized(),
        "k₁(x, y) / √(k₁(x, x) k₁(y, y))",
        r"k_{1}(x, y) / \sqrt{k_{1}(x, x)\,k_{1}(y, y)}",
    ),
    "mapping": (lambda k: k.on(lambda x: x), "k₁(phi(x), phi(y))", r"k_{1}(\phi(x), \phi(y))"),
    "tensor product": (
        lambda k: kc.tensor(k, k),
        "k₁(x₁, y₁) · k₁(x₂, y₂)",
        r"k_{1}(x_1, y_1) \cdot k_{1}(x_2, y_2)",
    ),
    "direct sum": (
        lambda k: kc.direct_sum(k, k),
        "k₁(x₁, y₁) + k₁(x₂, y₂)",
        "k_{1}(x_1, y_1) + k_{1}(x_2, y_2)",
    ),
    "convolution": (
        lambda k: kc.convolution(k, lambda x: x),
        "Σ k₁(u, v) over u ∈ parts(x), v ∈ parts(y)",
        r"\sum_{u \in P(x)} \sum_{v \in P(y)} k_{1}(u, v)",
    ),
}


@pytest.mark.parametrize("reason", BUILT_IN)
def test_each_built_in_kernel_has_its_own_reason(reason):
    verdict = kc.check(BUILT_IN[reason])
    assert (verdict.status, verdict.points, verdict.weights) == ("proved", None, None)
    (step,) = verdict.proof
    assert reason in str(step) and repr(BUILT_IN[reason]) in str(step)


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_is_one_step_after_its_part(rule):
    build, text, tex = RULES[rule]
    verdict = kc.check(build(kc.Linear()))
    assert [step.kernel for step in verdict.proof[:-1]] == [kc.Linear()]
    assert f"\n2. k₂(x, y) = {text} is a kernel by the {rule} rule" in str(verdict)
    assert f"\n> 2. $k_{{2}}(x, y) = {tex}$ is a kernel by the {rule}" in verdict._repr_markdown_()


def test_the_maths_in_a_reason_is_typeset():
    markdown = kc.check(kc.Gaussian(1))._repr_markdown_()
    assert r"it is $f(x) f(y) \exp(x^\top y/\sigma^2)$, and that exponential" in markdown


def test_steps_name_their_parts_in_order():
    proof = kc.check((kc.Linear() + 1) * kc.outer(abs)).proof
    assert [step.plain for step in proof] == [
        "k₁ = Linear()",
        "k₂ = 1",
        "k₃(x, y) = k₁(x, y) + k₂(x, y)",
        "k₄(x, y) = abs(x) abs(y)",
        "k₅(x, y) = k₃(x, y) · k₄(x, y)",
    ]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("part", [kc.Sigmoid(0, 1), kc.Custom(min)], ids=repr)
def test_an_unproved_part_spoils_the_proof(rule, part):
    verdict = kc.check(RULES[rule][0](kc.Constant(1) + part.on(float)))
    assert (verdict.status, verdict.proof) == ("undecided", ())
    assert f"no rule covers {part!r}" in str(verdict) and "pass a domain" in str(verdict)


def test_a_subclass_does_not_inherit_a_proof():
    class Renamed(kc.Linear):
        pass

    class Cubic(kc.Gaussian):
        def _profile(self, s):
            return np.exp(-(s**1.5))

    class Difference(type(kc.Linear() + 1)):
        def _gram(self, X, Y):
            return self.k1.gram(X, Y) - self.k2.gram(X, Y)

    assert kc.check(Renamed(), [1, 2]).status == "undecided"
    assert kc.check(2 * Cubic(1)).status == "refuted"
    assert kc.check(Difference(kc.Linear(), kc.Constant(1))).status == "refuted"


def test_a_subclass_that_states_a_reason_is_proved_and_the_step_says_so():
    class Doubled(type(kc.Linear() + 1)):
        reason = "it is twice a sum"

        def _gram(self, X, Y):
            return 2 * super()._gram(X, Y)

    *parts, step = kc.check(Doubled(kc.Linear(), kc.Constant(1))).proof
    assert [part.kernel for part in parts] == [kc.Linear(), kc.Constant(1)]
    assert "twice a sum (as the class Doubled states; this step is not checked)" in step.text
    assert "sum rule" not in step.text
    assert not any("not checked" in part.text for part in parts)
    assert kc.check(Doubled(kc.Linear(), kc.Sigmoid(1, -1))).status == "refuted"


def test_a_reason_without_a_rule_does_not_vouch_for_the_parts():
    @dataclass(frozen=True, repr=False)
    class Twice(kc.Kernel):
        part: kc.Kernel
        reason = "it is twice its part"

        def _pair(self, x, y):
            return 2 * self.part(x, y)

        def formula(self):
            return "2 k(x, y)"

    assert kc.check(Twice(kc.Linear())).status == "proved"
    assert kc.check(Twice(kc.Custom(max)), [1, 2]).status == "refuted"


def test_a_part_that_is_used_twice_is_proved_once():
    shifted = kc.Linear() + 1
    proof = kc.check(shifted * kc.exp(shifted) + 1).proof
    assert [step.plain for step in proof[3:]] == [
        "k₄(x, y) = exp k₃(x, y)",
        "k₅(x, y) = k₃(x, y) · k₄(x, y)",
        "k₆(x, y) = k₅(x, y) + k₂(x, y)",
    ]


leaves = st.sampled_from([*list(BUILT_IN.values())[:8], kc.outer(np.sin)])
compositions = st.recursive(
    leaves,
    lambda parts: st.one_of(
        st.builds(lambda k, m: k + m, parts, parts),
        st.builds(lambda k, m: k * m, parts, parts),
        st.builds(lambda a, k: a * k, st.sampled_from([0, 1e-9, 0.3, 1e9]), parts),
        st.builds(lambda k, p: k**p, parts, st.integers(0, 3)),
        parts.map(lambda k: kc.exp(k.normalized())),
        parts.map(lambda k: k.on(lambda x: 1 - x * x)),
    ),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(compositions)
def test_compositions_are_proved_and_semidefinite(k):
    assert kc.check(k).status == "proved"
    eigenvalues = np.linalg.eigvalsh(k.gram(np.linspace(-2, 2, 15)))
    assert eigenvalues[0] >= -1e-12 * eigenvalues[-1]


@settings(derandomize=True, deadline=None, database=None, max_examples=10)
@given(compositions)
def test_wrapped_compositions_are_never_refuted(k):
    assert kc.check(kc.Custom(k), kc.Reals()).status == "undecided"
