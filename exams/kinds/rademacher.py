"""The Rademacher complexity of a ball, exactly and by its bound."""

import itertools
from fractions import Fraction
from random import Random

import numpy as np

from exams.exact import Given, Values, exact

CHAPTER = 15
POINTS = 7
TEXT = r"""
@title
en: Rademacher complexity
de: Rademacher-Komplexität
@given
en: Let $\phi$ be a feature map of a kernel $k$ with the Gram matrix $K$ on $x_1, \dots, x_n$. Let
  $F$ hold the functions $f(x) = \langle w, \phi(x) \rangle$ with $\|w\| \le B$. With independent
  signs $s_i = \pm 1$, both equally likely, let
de: Sei $\phi$ eine Merkmalsabbildung eines Kerns $k$ mit Gram-Matrix $K$ auf $x_1, \dots, x_n$ und
  $F$ die Menge der Funktionen $f(x) = \langle w, \phi(x) \rangle$ mit $\|w\| \le B$. Mit
  unabhängigen, gleichverteilten Vorzeichen $s_i = \pm 1$ sei
$$\mathcal R(F) = \mathbb E \sup_{f \in F} \frac1n \sum_{i=1}^n s_i f(x_i).$$
@argue
en: Prove that $\mathcal R(F) = \frac Bn\, \mathbb E \sqrt{s^\top K s} \le \frac Bn
  \sqrt{\operatorname{tr} K}$.
de: Beweisen Sie $\mathcal R(F) = \frac Bn\, \mathbb E \sqrt{s^\top K s} \le \frac Bn
  \sqrt{\operatorname{tr} K}$.
@step 1.5
en: This is Theorem 15.4. By Cauchy–Schwarz the best $w$ has length $B$ and the direction of
  $u = \sum_i s_i \phi(x_i)$, and $\|u\|^2 = s^\top K s$.
de: Dies ist Satz 15.4. Nach Cauchy-Schwarz hat das optimale $w$ die Länge $B$ und die Richtung von
  $u = \sum_i s_i \phi(x_i)$, und es ist $\|u\|^2 = s^\top K s$.
@step 1.5
en: By Jensen's inequality and $\mathbb E\, s_i s_j = \delta_{ij}$,
de: Mit der Jensenschen Ungleichung und $\mathbb E\, s_i s_j = \delta_{ij}$ folgt
$\mathbb E \sqrt{s^\top K s} \le \sqrt{\mathbb E\, s^\top K s} = \sqrt{\operatorname{tr} K}$.
@compute
en: Compute $\mathcal R(F)$ and the bound for
de: Berechnen Sie $\mathcal R(F)$ und die Schranke für
$B = <<B>>$, $\ K = <<K>>$.
@step 1
en: $s$ and $-s$ give the same value. For $s = (1, 1, 1)$, $(1, 1, -1)$, $(1, -1, 1)$ and
  $(1, -1, -1)$, we get
de: $s$ und $-s$ liefern denselben Wert. Für $s = (1, 1, 1)$, $(1, 1, -1)$, $(1, -1, 1)$ und
  $(1, -1, -1)$ ist
$s^\top K s = <<list forms>>$.
@step 1
$\mathcal R(F) = <<factor weight>>
\big(<<root forms[0]>> + <<root forms[1]>> + <<root forms[2]>> +
<<root forms[3]>>\big) \le <<root bound>>$.
@ask forms
en: $s^\top K s$ for $s = (1, 1, 1)$, $(1, 1, -1)$, $(1, -1, 1)$ and $(1, -1, -1)$
de: $s^\top K s$ für $s = (1, 1, 1)$, $(1, 1, -1)$, $(1, -1, 1)$ und $(1, -1, -1)$
@ask bound
en: The square of the bound
de: Das Quadrat der Schranke
@prove
en: Show that the bound is an equality if $K$ is diagonal. What is the limit of $\mathcal R(F)$ for
  a Gaussian kernel on distinct points as $\sigma \to 0$?
de: Zeigen Sie, dass die Schranke für diagonales $K$ angenommen wird. Welchen Grenzwert hat
  $\mathcal R(F)$ bei einem Gauß-Kern auf paarweise verschiedenen Punkten für $\sigma \to 0$?
@step 2
en: Then $s^\top K s = \operatorname{tr} K$ for every $s$. For the Gaussian $K \to I$, so
de: Dann ist $s^\top K s = \operatorname{tr} K$ für jedes $s$. Beim Gauß-Kern gilt $K \to I$, also
$\mathcal R(F) \to B / \sqrt n$.
@prove
en: Suppose that for every choice of signs some $f \in F$ has $s_i f(x_i) \ge 1$ for all $i$, and
  that $k(x, x) \le 1$. Show that $n \le B^2$.
de: Zu jeder Wahl der Vorzeichen gebe es ein $f \in F$ mit $s_i f(x_i) \ge 1$ für alle $i$, und es
  sei $k(x, x) \le 1$. Zeigen Sie $n \le B^2$.
@step 2
en: Every supremum is at least $1$, so
de: Jedes Supremum ist mindestens $1$, also gilt
$1 \le \mathcal R(F) \le \frac Bn \sqrt n \implies n \le B^2$.
@prove
en: Prove the lower bound $\mathcal R(F) \ge \frac Bn \sqrt{K_{11}}$.
de: Beweisen Sie die untere Schranke $\mathcal R(F) \ge \frac Bn \sqrt{K_{11}}$.
@step 2
en: The choice $w = s_1 B\, \phi(x_1) / \sqrt{K_{11}}$ gives at most the supremum. Its expected
  value is $\frac Bn \sum_i \mathbb E[s_1 s_i]\, K_{1i} / \sqrt{K_{11}} = \frac Bn \sqrt{K_{11}}$.
  For $K_{11} = 0$ take $w = 0$.
de: Die Wahl $w = s_1 B\, \phi(x_1) / \sqrt{K_{11}}$ liefert höchstens das Supremum, und zwar im
  Mittel $\frac Bn \sum_i \mathbb E[s_1 s_i]\, K_{1i} / \sqrt{K_{11}} = \frac Bn \sqrt{K_{11}}$. Für
  $K_{11} = 0$ wähle man $w = 0$.
@prove
en: Show that adding one fixed function $g$ to every member of $F$ leaves $\mathcal R(F)$ as it is,
  and that a single function has the complexity $0$.
de: Zeigen Sie, dass $\mathcal R(F)$ gleich bleibt, wenn man zu jedem Element von $F$ dieselbe
  Funktion $g$ addiert, und dass eine einzelne Funktion die Komplexität $0$ hat.
@step 2
en: The term $\frac1n \sum_i s_i g(x_i)$ does not depend on $f$, so it can be taken out of the
  supremum. Its expected value is $0$. A single function is $g$ added to the class $\{0\}$.
de: Der Term $\frac1n \sum_i s_i g(x_i)$ hängt nicht von $f$ ab, lässt sich also vor das Supremum
  ziehen, und sein Erwartungswert ist $0$. Eine einzelne Funktion entsteht so aus der Klasse
  $\{0\}$.
@prove
en: Let $n = 2$, $K_{11} = K_{22} = 1$ and $K_{12} = c$. Find $\mathcal R(F)$, and show that it is
  largest for orthogonal images.
de: Seien $n = 2$, $K_{11} = K_{22} = 1$ und $K_{12} = c$. Bestimmen Sie $\mathcal R(F)$ und zeigen
  Sie, dass der Wert für orthogonale Bilder am größten ist.
@step 2
$\mathcal R(F) = \frac B4 (\sqrt{2 + 2c} + \sqrt{2 - 2c})$.
en: The square of the bracket is $4 + 4 \sqrt{1 - c^2}$, which is largest for $c = 0$.
de: Das Quadrat der Klammer ist $4 + 4 \sqrt{1 - c^2}$ und damit für $c = 0$ am größten.
@prove
en: Define $\mathcal R(G)$ in the same way for any finite class $G$. Show that the convex hull of
  $G$ has the same complexity as $G$.
de: Für eine beliebige endliche Funktionenklasse $G$ sei $\mathcal R(G)$ ebenso definiert. Zeigen
  Sie, dass die konvexe Hülle von $G$ dieselbe Komplexität hat wie $G$.
@step 2
en: For fixed signs, $\sum_i s_i f(x_i)$ is linear in $f$, so at a weighted mean it is at most its
  maximum over $G$. The hull contains $G$, so the suprema are equal.
de: Bei festen Vorzeichen ist $\sum_i s_i f(x_i)$ linear in $f$, an einem gewichteten Mittel also
  höchstens gleich dem Maximum über $G$. Da die Hülle $G$ enthält, sind die Suprema gleich.
@prove
en: Let $F_1$ and $F_2$ be two such classes, and $G$ the class of all sums $f_1 + f_2$ of their
  members. Show that $\mathcal R(G) = \mathcal R(F_1) + \mathcal R(F_2)$.
de: Seien $F_1$ und $F_2$ zwei solche Klassen und $G$ die Klasse aller Summen $f_1 + f_2$ ihrer
  Elemente. Zeigen Sie $\mathcal R(G) = \mathcal R(F_1) + \mathcal R(F_2)$.
@step 2
en: $\sum_i s_i (f_1(x_i) + f_2(x_i))$ splits into two sums, and $f_1$ and $f_2$ are chosen
  separately. So the supremum splits too, and so does its expected value.
de: $\sum_i s_i (f_1(x_i) + f_2(x_i))$ zerfällt in zwei Summen, und $f_1$ und $f_2$ sind unabhängig
  voneinander wählbar. Also zerfällt auch das Supremum und damit sein Erwartungswert.
@prove
en: With the same $B$, the kernels $k_1$, $k_2$ and $k_1 + k_2$ give the complexities $R_1$, $R_2$
  and $R$. Show that $R_1 \le R \le R_1 + R_2$.
de: Bei gleichem $B$ ergeben die Kerne $k_1$, $k_2$ und $k_1 + k_2$ die Komplexitäten $R_1$, $R_2$
  und $R$. Zeigen Sie $R_1 \le R \le R_1 + R_2$.
@step 2
en: For $p = s^\top K_1 s \ge 0$ and $q = s^\top K_2 s \ge 0$, we have
  $\sqrt p \le \sqrt{p + q} \le \sqrt p + \sqrt q$. Now use (a).
de: Für $p = s^\top K_1 s \ge 0$ und $q = s^\top K_2 s \ge 0$ gilt
  $\sqrt p \le \sqrt{p + q} \le \sqrt p + \sqrt q$. Die Behauptung folgt mit (a).
@prove
en: Replace $F$ by the class of all functions with the values $\pm 1$. Find its complexity on $n$
  distinct points. What does a bound on the risk by this complexity say?
de: Ersetzen Sie $F$ durch die Klasse aller Funktionen mit den Werten $\pm 1$. Bestimmen Sie ihre
  Komplexität auf $n$ paarweise verschiedenen Punkten. Was besagt eine Risikoschranke mit dieser
  Komplexität?
@step 2
en: Some $f$ has $f(x_i) = s_i$ for all $i$, and none does better, so it is $1$. It does not fall
  with $n$, and the bound says nothing.
de: Es gibt ein $f$ mit $f(x_i) = s_i$ für alle $i$, und keines ist besser; die Komplexität ist also
  $1$. Sie fällt nicht mit $n$, und die Schranke ist wertlos.
@prove
en: Let all $x_i$ lie in $[-1, 1]^d$. By the bound in (a), how many points ensure
  $\mathcal R(F) \le \frac1{10}$ for the linear kernel, and how many for a Gaussian kernel?
de: Seien alle $x_i \in [-1, 1]^d$. Wie viele Punkte garantieren nach der Schranke aus (a)
  $\mathcal R(F) \le \frac1{10}$ beim linearen Kern, wie viele bei einem Gauß-Kern?
@step 2
en: For the linear kernel $\operatorname{tr} K \le nd$, so $n \ge 100 B^2 d$ suffices. For a
  Gaussian kernel $\operatorname{tr} K = n$, so $n \ge 100 B^2$ does, in any dimension.
de: Beim linearen Kern ist $\operatorname{tr} K \le nd$, also genügt $n \ge 100 B^2 d$. Beim
  Gauß-Kern ist $\operatorname{tr} K = n$, also genügt $n \ge 100 B^2$ in jeder Dimension.
"""
N = 3
GRID = [point for point in itertools.product(range(-1, 3), repeat=2) if any(point)]
SIGNS = np.array(list(itertools.product([1, -1], repeat=N)))
HALF = len(SIGNS) // 2  # the first half has s₁ = 1
ANGLES = np.linspace(0, 2 * np.pi, 2000)  # the directions of w that `check` tries


class Drawn(Given):
    X: np.ndarray  # the images, which the student does not see
    K: list[list[int]]
    B: int


def draw(rng: Random) -> Drawn:
    X = np.array(rng.sample(GRID, N))
    return Drawn(X=X, K=(X @ X.T).tolist(), B=rng.choice([2, 3, 6]))


def solve(g: Drawn) -> Values:
    K = exact(g.K)
    return dict(
        forms=[s @ K @ s for s in exact(SIGNS[:HALF])],
        weight=Fraction(g.B, N * HALF),
        bound=g.B**2 * K.trace() / N**2,
    )


def check(g: Drawn) -> Values:
    sums = SIGNS @ g.X
    weights = g.B * np.array([np.cos(ANGLES), np.sin(ANGLES)])
    complexity = (sums @ weights / N).max(axis=1).mean()
    forms = (sums**2).sum(axis=1)
    return dict(
        forms=forms[:HALF],
        weight=complexity / np.sqrt(forms[:HALF]).sum(),
        bound=(g.B / N) ** 2 * forms.mean(),
    )
