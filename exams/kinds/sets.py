"""Kernels on the subsets of a finite set."""

import itertools
import math
from collections.abc import Callable
from random import Random

from exams.exact import Given, Values, confirm, exact, floats, gram, refuting_value, semidefinite

CHAPTER = 5
POINTS = 8
PROOFS = 2
TEXT = r"""
@title
en: Kernels on sets
de: Kerne auf Mengen
@given
en: The objects are the subsets of $\Omega = \{1, \dots, <<n>>\}$. Among them are
de: Die Objekte sind die Teilmengen von $\Omega = \{1, \dots, <<n>>\}$, darunter
$$A_1 = <<sets[0]>>, \qquad A_2 = <<sets[1]>>, \qquad A_3 = <<sets[2]>>.$$
@argue
en: Show that $|A \cap B|$ and $k(A, B) = <<base>>^{|A \cap B|}$ are kernels.
de: Zeigen Sie, dass $|A \cap B|$ und $k(A, B) = <<base>>^{|A \cap B|}$ Kerne sind.
@step 1
en: $|A \cap B|$ is the inner product of the indicator vectors of $A$ and $B$.
de: $|A \cap B|$ ist das Skalarprodukt der Indikatorvektoren von $A$ und $B$.
@step 1
en: $k = \exp(\ln(<<base>>)\, |A \cap B|)$, and $\ln <<base>> > 0$: scaling and power series rule.
de: $k = \exp(\ln(<<base>>)\, |A \cap B|)$ mit $\ln <<base>> > 0$: Skalierungs- und
  Potenzreihenregel.
@compute
en: Compute the Gram matrix of $k$ on $A_1, A_2, A_3$, and the squared distance in feature space
  between $\phi(A_1)$ and the midpoint of $\phi(A_2)$ and $\phi(A_3)$.
de: Berechnen Sie die Gram-Matrix von $k$ auf $A_1, A_2, A_3$ und den quadrierten Abstand im
  Merkmalsraum zwischen $\phi(A_1)$ und dem Mittelpunkt von $\phi(A_2)$ und $\phi(A_3)$.
@step 1
$K = <<K>>$.
@step 1
$a = (1, -\frac12, -\frac12) \implies a^\top K a = <<squared>>$.
@ask K
$K$
@ask squared
en: The squared distance
de: Der quadrierte Abstand
@prove
en: Find a feature map of $k$ with one feature for each $S \subseteq \Omega$, and verify it.
de: Geben Sie eine Merkmalsabbildung von $k$ mit einem Merkmal je Teilmenge $S \subseteq \Omega$ an
  und rechnen Sie nach, dass sie $k$ ergibt.
@step 2
en: Let $\phi_S(A) = (<<base>> - 1)^{|S|/2}$ if $S \subseteq A$, and $0$ otherwise. By the binomial
  theorem,
de: Sei $\phi_S(A) = (<<base>> - 1)^{|S|/2}$ für $S \subseteq A$ und $0$ sonst. Nach dem binomischen
  Lehrsatz ist
$\sum_{S \subseteq A \cap B} (<<base>> - 1)^{|S|} = <<base>>^{|A \cap B|}$.
@prove
en: Is $<<base>>^{|A \cup B|}$ a kernel? Prove your answer.
de: Ist $<<base>>^{|A \cup B|}$ ein Kern? Beweisen Sie Ihre Antwort.
@step 2
en: No. The sets $\emptyset, \{1\}$ and the weights $(1, -1)$ give $<<refuted>>$.
de: Nein. Die Mengen $\emptyset, \{1\}$ und die Gewichte $(1, -1)$ ergeben $<<refuted>>$.
@prove
en: Is $<<base>>^{-|A \cup B|}$ a kernel? Prove your answer.
de: Ist $<<base>>^{-|A \cup B|}$ ein Kern? Beweisen Sie Ihre Antwort.
@step 2
en: Yes. As $|A \cup B| = |A| + |B| - |A \cap B|$, it is $f(A) f(B)\, k(A, B)$ with
  $f(A) = <<base>>^{-|A|}$.
de: Ja. Wegen $|A \cup B| = |A| + |B| - |A \cap B|$ ist das $f(A) f(B)\, k(A, B)$ mit
  $f(A) = <<base>>^{-|A|}$.
@prove
en: Is $<<n>> - |A \cup B|$ a kernel? Prove your answer.
de: Ist $<<n>> - |A \cup B|$ ein Kern? Beweisen Sie Ihre Antwort.
@step 2
en: Yes, by the mapping rule: it is $|\psi(A) \cap \psi(B)|$ with $\psi(A) = \Omega \setminus A$.
de: Ja, nach der Abbildungsregel: Das ist $|\psi(A) \cap \psi(B)|$ mit
  $\psi(A) = \Omega \setminus A$.
@prove
en: Let $h(A, B) = 1$ if $A \cap B \ne \emptyset$, and $0$ otherwise. Is $h$ a kernel? Prove your
  answer.
de: Sei $h(A, B) = 1$ für $A \cap B \ne \emptyset$ und $0$ sonst. Ist $h$ ein Kern? Beweisen Sie
  Ihre Antwort.
@step 2
en: No. The sets $\{1\}, \{1, 2\}, \{2\}$ and the weights $(1, -1, 1)$ give $<<meeting>>$.
de: Nein. Die Mengen $\{1\}, \{1, 2\}, \{2\}$ und die Gewichte $(1, -1, 1)$ ergeben $<<meeting>>$.
@prove
en: Is $|A|\, |B| - |A \cap B|$ a kernel? Prove your answer.
de: Ist $|A|\, |B| - |A \cap B|$ ein Kern? Beweisen Sie Ihre Antwort.
@step 2
en: No. The sets $\{1\}, \{2\}$ and the weights $(1, -1)$ give $<<unequal_pairs>>$.
de: Nein. Die Mengen $\{1\}, \{2\}$ und die Gewichte $(1, -1)$ ergeben $<<unequal_pairs>>$.
@prove
en: Is $|A \cap B| - |A|\, |B| / <<n>>$ a kernel? Prove your answer.
de: Ist $|A \cap B| - |A|\, |B| / <<n>>$ ein Kern? Beweisen Sie Ihre Antwort.
@step 2
en: Yes. Subtract $|A| / <<n>>$ from each entry of the indicator vector of $A$. Multiplying out
  shows that this is a feature map.
de: Ja. Man ziehe von jedem Eintrag des Indikatorvektors von $A$ die Zahl $|A| / <<n>>$ ab.
  Ausmultiplizieren zeigt, dass das eine Merkmalsabbildung ist.
@prove
en: Is $\min(|A|, |B|)$ a kernel? Prove your answer from (a).
de: Ist $\min(|A|, |B|)$ ein Kern? Beweisen Sie Ihre Antwort mithilfe von (a).
@step 2
en: Yes, by the mapping rule: it is $|\psi(A) \cap \psi(B)|$ with $\psi(A) = \{1, \dots, |A|\}$.
de: Ja, nach der Abbildungsregel: Das ist $|\psi(A) \cap \psi(B)|$ mit
  $\psi(A) = \{1, \dots, |A|\}$.
"""


class Drawn(Given):
    n: int
    sets: list[set[int]]
    base: int


def draw(rng: Random) -> Drawn:
    n = rng.randint(4, 5)
    sets = [set(rng.sample(range(1, n + 1), rng.randint(2, 3))) for _ in range(3)]
    return Drawn(n=n, sets=sets, base=rng.randint(3, 5))


def solve(g: Drawn) -> Values | None:
    if any(A == B for A, B in itertools.combinations(g.sets, 2)):
        return None
    K = gram(lambda A, B: g.base ** len(A & B), g.sets)
    a = exact([2, -1, -1]) / 2
    return dict(K=K, squared=a @ K @ a, refuted=1 - g.base, meeting=-1, unequal_pairs=-2)


def check(g: Drawn) -> Values:
    elements = range(1, g.n + 1)
    subsets = [set(S) for size in range(g.n + 1) for S in itertools.combinations(elements, size)]
    kernels: list[Callable[[set[int], set[int]], float]] = [
        lambda A, B: g.base ** -len(A | B),
        lambda A, B: g.n - len(A | B),
        lambda A, B: len(A & B) - len(A) * len(B) / g.n,
        lambda A, B: min(len(A), len(B)),
    ]
    for k in kernels:
        confirm(semidefinite([[k(A, B) for B in subsets] for A in subsets]), "it is a kernel")
    Phi = floats([[(g.base - 1) ** (len(S) / 2) * (S <= A) for S in subsets] for A in g.sets])
    return dict(
        K=Phi @ Phi.T,
        squared=math.dist(Phi[0], Phi[1:].mean(axis=0)) ** 2,
        refuted=refuting_value(lambda A, B: g.base ** len(A | B), subsets[:2], [1, -1]),
        meeting=refuting_value(lambda A, B: bool(A & B), [{1}, {1, 2}, {2}], [1, -1, 1]),
        unequal_pairs=refuting_value(
            lambda A, B: len(A) * len(B) - len(A & B), [{1}, {2}], [1, -1]
        ),
    )
