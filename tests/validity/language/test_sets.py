"""Sets, their complements, sizes and probabilities."""

import itertools
import operator
from fractions import Fraction

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.tree import Choice

SETS = kc.Sets()
OPERATIONS = {"∩": operator.and_, "∪": operator.or_, "∖": operator.sub, "△": operator.xor}


@pytest.mark.parametrize("sign", OPERATIONS)
def test_complements_obey_the_laws_of_sets(sign):
    # One element in each part of the Venn diagram. No two events have the same probability.
    masses = {1: Fraction(1, 15), 2: Fraction(2, 15), 3: Fraction(4, 15), 4: Fraction(8, 15)}
    a = frozenset({1, 2})
    b = frozenset({2, 3})
    events = {"A": a, "B": b, "A^c": masses.keys() - a, "B^c": masses.keys() - b}
    choice = Choice(probabilities=tuple(masses.values()))
    for left, right in itertools.product(("A", "A^c"), ("B", "B^c")):
        problem = read(f"P({left} {sign} {right})", SETS)
        event = OPERATIONS[sign](events[left], events[right])
        assert value(problem.tree, problem, choice, a, b) == sum(map(masses.get, event))


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        ([r"|A \cap B|", "len(A & B)", "#(A ∧ B)", "card(AB)", r"\#\{A ∩ B\}"], "size(A ∩ B)"),
        ([r"|A \cup B|", "|A ∨ B|"], "size(A ∪ B)"),
        ([r"|A \setminus B|", r"|A \ B|", r"|A\B|", "|A - B|"], "size(A ∖ B)"),
        ([r"|A \triangle B|", r"|A \Delta B|", "|AΔB|", "|A ⊕ B|"], "size(A △ B)"),
        (["P(A^c)", "P(A^{C})", r"P(\bar A)", r"\Pr[A^\complement]"], "1 - P(A)"),
        ([r"|(A ∪ B) \ (A ∩ B)|"], "size((A ∪ B) ∖ (A ∩ B))"),
    ],
)
def test_the_spellings_of_an_operation(reading, spellings, expected):
    assert {reading(text, SETS) for text in spellings} == {expected}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|A ∖ A ∩ B|", "size(A ∖ (A ∩ B))"),
        ("|A ∪ B ∪ A|", "size((A ∪ B) ∪ A)"),
        ("|A| + |B| - |A ∩ B|", "size(A) + size(B) - size(A ∩ B)"),
        ("#A #B", "size(A)*size(B)"),
        ("|A| ∧ |B|", "min(size(A), size(B))"),
        (r"P(A)\ P(B)", "P(A)*P(B)"),
        ("P(A)P(B) Δ", "P(A)*P(B)*Delta"),
        ("P(ABA)", "P((A ∩ B) ∩ A)"),
        ("P(A)^c", "P(A)^c"),
        ("P((A^c)^c)", "P(A)"),
        ("|A^c ∩ B|", "size(B ∖ A)"),
        ("[A = B]", "[A = B]"),
        ("[A ⊆ B]", "[size(A ∖ B) = 0]"),
        ("[A ∩ B = ∅]", "[size(A ∩ B) = 0]"),
        ("[A ∩ B ≠ ∅]", "[size(A ∩ B) > 0]"),
        ("|x ∩ y|", "size(x ∩ y)"),
        ("|A ∩ A'|", "size(A ∩ A')"),
        ("f(A) k1(A, B) f(B)", "f(A)*k1(A, B)*f(B)"),
        (r"K(U, V) = P[U \wedge V] - P[U \vee V]", "P(U ∩ V) - P(U ∪ V)"),
    ],
)
def test_formulas_on_sets(reading, text, expected):
    assert reading(text, SETS) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("|A ∖ B ∪ B ∖ A|", "as (… ∖ …) ∪ … or as … ∖ (… ∪ …)."),
        (r"|A \ \left( A ∩ B \right)|", "as (A) ∩ (A ∩ B) or as (A) ∖ (A ∩ B)."),
        ("P(AB A)", "as (B) ∩ (A) or as (B) ∖ (A)."),
        ("|(A ∪ B) B|", "as (A ∪ B) ∩ (B) or as (A ∪ B) ∖ (B)."),
        ("|A^c ∩ B^c|", "A complement has a probability, but no size"),
        ("A ∩ B", "must give a number, so it cannot take the set A ∩ B. Use size(A) or P(A)."),
        ("|A + B|", "The sign + cannot take the set A and the set B"),
        ("P(A^c + B)", "The sign + cannot take the complement of A and the set B"),
        ("|A ∩ 2|", "The sign ∩ cannot take the set A and the number 2"),
        ("|2 ∪ A|", "The sign ∪ cannot take the number 2 and the set A"),
        ("|A*B|", "A product cannot take the set A and the set B"),
        ("|AB c|", "A product cannot take the set A ∩ B and the number c"),
        ("|A c|", "A product cannot take the set A and the number c"),
        ("|c A|", "A product cannot take the number c and the set A"),
        ("|A[1]|", "A product cannot take the set A and the number 1"),
        ("|-A|", "A minus sign cannot take the set A"),
        ("|A/2|", "A quotient cannot take the set A"),
        ("|A^T|", "A transpose cannot take the set A"),
        ("‖A‖", "A norm cannot take the set A"),
        ("[A < B]", "A relation cannot take the set A and the set B"),
        ("[A > ∅]", "'∅' cannot stand"),
        ("P(2)", "P cannot take the number 2"),
        (r"\sum_{a \in A} 1", "A sum over the elements of a set is out of scope"),
    ],
)
def test_what_sets_cannot_do_is_refused(refusal, text, words):
    assert words in refusal(text, SETS)


@pytest.mark.parametrize("text", ["x ∩ y", "x ∪ y", "x & y"])
def test_an_operation_on_sets_needs_their_domain(refusal, text):
    assert "takes two sets, so it needs the domain kc.Sets()" in refusal(text)
