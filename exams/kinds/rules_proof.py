"""Prove a construction rule, and find where a power series with a parameter is a kernel."""

import math
from random import Random

import numpy as np

from exams.exact import Given, Values, confirm, exact, semidefinite, slope

CHAPTER = 3
POINTS = 8
TEXT = r"""
@title
en: Proofs by the rules
de: Beweise mit Konstruktionsregeln
@given
en: For $x, y \in (-1, 1)$ and a real parameter $t$, let
de: Für $x, y \in (-1, 1)$ und einen reellen Parameter $t$ sei
@given if geometric
$$k_t(x, y) = \frac{<<b>> + t\, xy}{<<c>> - xy}.$$
@given if exponential
$$k_t(x, y) = <<b>>\, e^{<<c>> xy} + t\, xy.$$
@compute
en: Expand $k_t = \sum_{m \ge 0} c_m (xy)^m$. Give $c_0$, $c_1$ and the remaining coefficients.
de: Entwickeln Sie $k_t = \sum_{m \ge 0} c_m (xy)^m$. Geben Sie $c_0$, $c_1$ und die übrigen
  Koeffizienten an.
@step 1
$c_0 = <<first>>$, $c_1 = <<second of 1; t>>$.
@step 1 if geometric
en: By the geometric series, $c_m = c_1 / <<c>>^{m - 1}$ for $m \ge 1$.
de: Nach der geometrischen Reihe ist $c_m = c_1 / <<c>>^{m - 1}$ für $m \ge 1$.
@step 1 if exponential
en: By the exponential series, $c_m = <<b>> \cdot <<c>>^m / m!$ for $m \ge 2$.
de: Nach der Exponentialreihe ist $c_m = <<b>> \cdot <<c>>^m / m!$ für $m \ge 2$.
@ask first
$c_0$
@argue
en: Find all $t$ for which $k_t$ is a kernel, and prove both directions. *Hint:* try the points
  $\pm\varepsilon$.
de: Bestimmen Sie alle $t$, für die $k_t$ ein Kern ist, und beweisen Sie beide Richtungen.
  *Hinweis:* Betrachten Sie die Punkte $\pm\varepsilon$.
@step 1.5
en: For $t \ge <<edge>>$ all $c_m \ge 0$, and the series converges for $|xy| < 1$. As $xy$ is a
  kernel, so is $k_t$, by the power series rule (Corollary 3.1).
de: Für $t \ge <<edge>>$ sind alle $c_m \ge 0$, und die Reihe konvergiert für $|xy| < 1$. Mit $xy$
  ist nach der Potenzreihenregel (Korollar 3.1) auch $k_t$ ein Kern.
@step 2
en: For $t < <<edge>>$ we have $c_1 < 0$. The points $\pm\varepsilon$ and the weights $(1, -1)$ give
  $4 c_1 \varepsilon^2 + O(\varepsilon^6)$, which is negative for small $\varepsilon$.
de: Für $t < <<edge>>$ ist $c_1 < 0$. Die Punkte $\pm\varepsilon$ und die Gewichte $(1, -1)$ ergeben
  $4 c_1 \varepsilon^2 + O(\varepsilon^6)$, und das ist für kleines $\varepsilon$ negativ.
@ask edge
en: The smallest such $t$
de: Das kleinste solche $t$
@prove
en: Prove that the product of two kernels is a kernel. You may assume that both have finitely many
  features.
de: Beweisen Sie, dass das Produkt zweier Kerne ein Kern ist. Sie dürfen annehmen, dass beide
  endlich viele Merkmale haben.
@step 1.5
$k_1(x, y)\, k_2(x, y) = \sum_m \phi_m(x) \phi_m(y) \sum_n \psi_n(x) \psi_n(y)
= \sum_{m, n} [\phi_m(x) \psi_n(x)]\, [\phi_m(y) \psi_n(y)]$.
@step 1
en: So the products $\phi_m \psi_n$ form a feature map, and that gives a kernel (Theorem 1.2).
de: Die Produkte $\phi_m \psi_n$ bilden also eine Merkmalsabbildung, und diese liefert einen Kern
  (Satz 1.2).
@prove
en: Prove from the definition: if $k_1, k_2, \dots$ are kernels and the series $\sum_m k_m(x, y)$
  converges for all $x$ and $y$, then its sum is a kernel.
de: Beweisen Sie anhand der Definition: Sind $k_1, k_2, \dots$ Kerne und konvergiert die Reihe
  $\sum_m k_m(x, y)$ für alle $x$ und $y$, so ist ihre Summe ein Kern.
@step 1
en: The sum is symmetric, since each term is. For any points and weights, $a^\top K_m a \ge 0$.
de: Die Summe ist symmetrisch, da es jedes Glied ist. Für alle Punkte und Gewichte gilt
  $a^\top K_m a \ge 0$.
@step 1.5
en: The finite sum over $i, j$ commutes with the limit:
de: Die endliche Summe über $i, j$ vertauscht mit dem Grenzwert:
$a^\top K a = \sum_m a^\top K_m a \ge 0$.
@prove
en: Prove from the definition alone: if $k$ is a kernel on $\mathcal Z$, then
  $f(x)\, k(\psi(x), \psi(y))\, f(y)$ is one on $\mathcal X$, for all $f : \mathcal X \to \mathbb R$
  and $\psi : \mathcal X \to \mathcal Z$.
de: Beweisen Sie allein anhand der Definition: Ist $k$ ein Kern auf $\mathcal Z$, so ist
  $f(x)\, k(\psi(x), \psi(y))\, f(y)$ für alle $f : \mathcal X \to \mathbb R$ und
  $\psi : \mathcal X \to \mathcal Z$ ein Kern auf $\mathcal X$.
@step 1
en: It is symmetric, since $k$ is. Put $z_i = \psi(x_i)$ and $b_i = a_i f(x_i)$.
de: Die Symmetrie folgt aus der von $k$. Man setze $z_i = \psi(x_i)$ und $b_i = a_i f(x_i)$.
@step 1.5
$\sum_{i, j} a_i a_j f(x_i)\, k(z_i, z_j)\, f(x_j) = \sum_{i, j} b_i b_j\, k(z_i, z_j) \ge 0$.
@prove
en: Let $k$ be any kernel with $k(x, x) > 0$ for all $x$. Prove that
  $h(x, y) = k(x, y) / \sqrt{k(x, x)\, k(y, y)}$ is a kernel with $|h| \le 1$.
de: Sei $k$ ein beliebiger Kern mit $k(x, x) > 0$ für alle $x$. Beweisen Sie, dass
  $h(x, y) = k(x, y) / \sqrt{k(x, x)\, k(y, y)}$ ein Kern mit $|h| \le 1$ ist.
@step 1.5
en: If $\phi$ is a feature map of $k$, then $\phi(x) / \|\phi(x)\|$ is one of $h$.
de: Ist $\phi$ eine Merkmalsabbildung von $k$, so ist $\phi(x) / \|\phi(x)\|$ eine von $h$.
@step 1
en: These are unit vectors, so $|h| \le 1$ by Cauchy–Schwarz.
de: Das sind Einheitsvektoren; nach Cauchy-Schwarz ist also $|h| \le 1$.
@prove
en: Let $k_1$ and $k_2$ be functions for which both $k_1 - k_2$ and $k_2 - k_1$ are kernels. Prove
  that $k_1 = k_2$.
de: Für zwei Funktionen $k_1$ und $k_2$ seien $k_1 - k_2$ und $k_2 - k_1$ Kerne. Beweisen Sie
  $k_1 = k_2$.
@step 1
en: For $h = k_1 - k_2$, both $h(x, x) \ge 0$ and $-h(x, x) \ge 0$.
de: Für $h = k_1 - k_2$ gilt sowohl $h(x, x) \ge 0$ als auch $-h(x, x) \ge 0$.
@step 1.5
Cauchy–Schwarz: $h(x, y)^2 \le h(x, x)\, h(y, y) = 0$.
@prove
en: Let $k$ be any kernel. Prove that $h(A, B) = \sum_{x \in A} \sum_{y \in B} k(x, y)$ is a kernel
  on the finite sets of points, and so is $h(A, B) / (|A|\, |B|)$ on those that are not empty.
de: Sei $k$ ein beliebiger Kern. Beweisen Sie, dass
  $h(A, B) = \sum_{x \in A} \sum_{y \in B} k(x, y)$ ein Kern auf den endlichen Punktmengen ist und
  $h(A, B) / (|A|\, |B|)$ einer auf den nichtleeren.
@step 1.5
en: If $\phi$ is a feature map of $k$, then by bilinearity $\sum_{x \in A} \phi(x)$ is one of $h$.
de: Ist $\phi$ eine Merkmalsabbildung von $k$, so ist $\sum_{x \in A} \phi(x)$ wegen der
  Bilinearität eine von $h$.
@step 1
en: Divided by $|A|$, it is one of the second function.
de: Geteilt durch $|A|$ ist sie eine Merkmalsabbildung der zweiten Funktion.
@prove
en: Let $k$ be any kernel with $k(x, x) < 1$ for all $x$. Prove that $1 / (1 - k)$ is a kernel.
de: Sei $k$ ein beliebiger Kern mit $k(x, x) < 1$ für alle $x$. Beweisen Sie, dass $1 / (1 - k)$ ein
  Kern ist.
@step 1
Cauchy–Schwarz: $k(x, y)^2 \le k(x, x)\, k(y, y) < 1$.
@step 1.5
en: So $\sum_m k^m$ converges to it everywhere, and the power series rule applies.
de: Also konvergiert $\sum_m k^m$ überall gegen diese Funktion, und die Potenzreihenregel ist
  anwendbar.
@prove
en: Derive from the linear kernel, by the construction rules, that $\exp(-\|x - y\|^2)$ is a kernel
  on $\mathbb R^d$. Name or state each rule that you use.
de: Leiten Sie mit den Konstruktionsregeln aus dem linearen Kern her, dass $\exp(-\|x - y\|^2)$ ein
  Kern auf dem $\mathbb R^d$ ist. Geben Sie jede verwendete Regel mit Namen oder Aussage an.
@step 1
$\exp(-\|x - y\|^2) = f(x) f(y) \exp(2 x^\top y)$, $\ f(x) = \exp(-\|x\|^2)$.
@step 1.5
en: The last factor is a kernel by the scaling and power series rules, and $f(x) f(y)$ by the outer
  product rule. Now use the product rule.
de: Der letzte Faktor ist nach Skalierungs- und Potenzreihenregel ein Kern, und jede Funktion der
  Form $f(x) f(y)$ ist ein Kern. Die Behauptung folgt mit der Produktregel.
@prove
en: Let $k$ be any kernel on $\mathcal X$. On the pairs $x = (x_1, x_2)$, prove that
  $k(x_1, y_1)\, k(x_2, y_2)$ is a kernel, and that $k(x_1, y_2) + k(x_2, y_1)$ need not be one.
de: Sei $k$ ein beliebiger Kern auf $\mathcal X$. Beweisen Sie, dass $k(x_1, y_1)\, k(x_2, y_2)$ ein
  Kern auf den Paaren $x = (x_1, x_2)$ ist, $k(x_1, y_2) + k(x_2, y_1)$ dagegen nicht immer.
@step 1.5
en: Each factor is a kernel on the pairs by the mapping rule, with $\psi(x) = x_1$ or $x_2$. Now use
  the product rule.
de: Nach der Abbildungsregel mit $\psi(x) = x_1$ bzw. $x_2$ ist jeder Faktor ein Kern auf den
  Paaren, nach der Produktregel also auch das Produkt.
@step 1
en: For the linear kernel, the second function is $-2$ at $x = y = (1, -1)$.
de: Beim linearen Kern hat die zweite Funktion für $x = y = (1, -1)$ den Wert $-2$.
@prove
en: Let $A$ be a symmetric $d \times d$ matrix. Prove that $x^\top A y$ is a kernel on $\mathbb R^d$
  exactly if $A$ is positive semidefinite.
de: Sei $A$ eine symmetrische $d \times d$-Matrix. Beweisen Sie, dass $x^\top A y$ genau dann ein
  Kern auf dem $\mathbb R^d$ ist, wenn $A$ positiv semidefinit ist.
@step 1
en: A kernel is not negative on the diagonal: $x^\top A x \ge 0$ for all $x$.
de: Ein Kern ist auf der Diagonale nichtnegativ: $x^\top A x \ge 0$ für alle $x$.
@step 1.5
en: Conversely, the function is symmetric, and with $u = \sum_i a_i x_i$ its quadratic form is
  $u^\top A u \ge 0$.
de: Umgekehrt ist die Funktion symmetrisch, und mit $u = \sum_i a_i x_i$ lautet ihre quadratische
  Form $u^\top A u \ge 0$.
"""
POINTS_TRIED = np.linspace(-0.9, 0.9, 19)
BESIDE = 0.01  # how far from its smallest allowed value, the edge, t is tried


class Drawn(Given):
    b: int
    c: int
    variants: list[str]


def draw(rng: Random) -> Drawn:
    variants = [rng.choice(["geometric", "exponential"])]
    return Drawn(b=rng.randint(2, 9), c=rng.randint(2, 4), variants=variants)


def solve(g: Drawn) -> Values:
    b, c = exact([g.b, g.c])
    if "geometric" in g.variants:
        return dict(first=b / c, second=[b / c**2, 1 / c], edge=-b / c)
    return dict(first=b, second=[b * c, 1], edge=-b * c)


def check(g: Drawn) -> Values:
    def k(t: float, xy: float) -> float:
        if "geometric" in g.variants:
            return (g.b + t * xy) / (g.c - xy)
        return g.b * math.exp(g.c * xy) + t * xy

    def is_semidefinite(t: float) -> bool:
        return semidefinite([[k(t, x * y) for y in POINTS_TRIED] for x in POINTS_TRIED])

    # The coefficient of xy is linear in t, so two values of t determine it.
    at_zero = slope(lambda xy: k(0, xy), 0)
    at_one = slope(lambda xy: k(1, xy), 0)
    edge = at_zero / (at_zero - at_one)
    confirm(is_semidefinite(edge + BESIDE), "it is a kernel above the edge")
    confirm(not is_semidefinite(edge - BESIDE), "it is none below the edge")
    return dict(first=k(0, 0), second=[at_zero, at_one - at_zero], edge=edge)
