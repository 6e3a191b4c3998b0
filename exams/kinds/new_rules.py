"""Would-be construction rules to prove or refute."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from exams.exact import Given, Values, confirm, refuting_value, semidefinite

CHAPTER = 3
POINTS = 6
PROOFS = 3
TEXT = r"""
@title
en: New construction rules?
de: Neue Konstruktionsregeln?
@given
en: Is $h$ a kernel for *every* kernel $k$ on $\mathbb R$? Give a proof, or a kernel $k$ and points
  and weights $a$ with $\sum_{i,j} a_i a_j h(x_i, x_j) < 0$.
de: Ist $h$ für *jeden* Kern $k$ auf $\mathbb R$ ein Kern? Beweisen Sie dies, oder geben Sie ein
  Gegenbeispiel an: einen Kern $k$ sowie Punkte und Gewichte $a$ mit
  $\sum_{i,j} a_i a_j h(x_i, x_j) < 0$.
@prove
$h(x, y) = \min(k(x, y), <<c>>)$
@step 2
en: No. For $k = xy$, the points $1, <<c>>$ and the weights $(1, -1)$ give $<<capped>>$.
de: Nein. Für $k = xy$ ergeben die Punkte $1, <<c>>$ und die Gewichte $(1, -1)$ den Wert
  $<<capped>>$.
@prove
$h(x, y) = k(x, y) - k(x, <<c>>) - k(<<c>>, y) + k(<<c>>, <<c>>)$
@step 2
en: Yes. If $\phi$ is a feature map of $k$, then $\phi(x) - \phi(<<c>>)$ is one of $h$.
de: Ja. Ist $\phi$ eine Merkmalsabbildung von $k$, so ist $\phi(x) - \phi(<<c>>)$ eine von $h$.
@prove
$h(x, y) = <<c>>^{k(x, y)} + <<c>>^{-k(x, y)}$
@step 2
en: Yes, by the power series rule: the odd terms cancel, and the even ones have the coefficients
  $2 (\ln <<c>>)^m / m! > 0$.
de: Ja, nach der Potenzreihenregel: Die ungeraden Glieder heben sich auf, die geraden haben die
  Koeffizienten $2 (\ln <<c>>)^m / m! > 0$.
@prove
$h(x, y) = k(x, y) + <<c>>\, k(x, x) + <<c>>\, k(y, y)$
@step 2
en: No. For $k = xy$, the points $0, 1$ and the weights $(2, -1)$ give $<<diagonal>>$.
de: Nein. Für $k = xy$ ergeben die Punkte $0, 1$ und die Gewichte $(2, -1)$ den Wert $<<diagonal>>$.
@prove
$h(x, y) = k(x, x)\, k(y, y) - k(x, y)^2$
@step 2
en: No. $k = xy + <<c>>$ gives $h = <<c>> (x - y)^2$. The points $0, 1$ and the weights $(1, -1)$
  give $<<gap>>$.
de: Nein. Für $k = xy + <<c>>$ ist $h = <<c>> (x - y)^2$. Die Punkte $0, 1$ und die Gewichte
  $(1, -1)$ ergeben $<<gap>>$.
@prove
$h(x, y) = k(<<c>>, <<c>>)\, k(x, y) - k(x, <<c>>)\, k(<<c>>, y)$
@step 2
en: Yes. $h$ is symmetric. With $u = \sum_i a_i \phi(x_i)$ and $v = \phi(<<c>>)$, its quadratic form
  is $\|v\|^2 \|u\|^2 - \langle u, v \rangle^2 \ge 0$, by Cauchy–Schwarz.
de: Ja. $h$ ist symmetrisch. Mit $u = \sum_i a_i \phi(x_i)$ und $v = \phi(<<c>>)$ lautet die
  quadratische Form $\|v\|^2 \|u\|^2 - \langle u, v \rangle^2 \ge 0$ nach Cauchy-Schwarz.
@prove
$h(x, y) = k(x, <<c>> - y) + k(<<c>> - x, y)$
@step 2
en: No. For $k = xy$, the point $-1$ with the weight $1$ gives $<<crossed>>$.
de: Nein. Für $k = xy$ ergibt der Punkt $-1$ mit dem Gewicht $1$ den Wert $<<crossed>>$.
@prove
$h(x, y) = k(x, y)\, \exp(-<<c>>\, k(x, x) - <<c>>\, k(y, y))$
@step 2
en: Yes: the product of $k$ and $f(x) f(y)$, with $f(x) = \exp(-<<c>>\, k(x, x))$.
de: Ja: das Produkt von $k$ und $f(x) f(y)$ mit $f(x) = \exp(-<<c>>\, k(x, x))$.
@prove
$h(x, y) = (k(x, y) - <<c>>)^2 - <<c>>^2$
@step 2
en: No. For $k = xy$, the point $1$ with the weight $1$ gives $<<squared>>$.
de: Nein. Für $k = xy$ ergibt der Punkt $1$ mit dem Gewicht $1$ den Wert $<<squared>>$.
@prove
$h(x, y) = k(x + <<c>>, y + <<c>>) - k(x + <<c>>, y) - k(x, y + <<c>>) + k(x, y)$
@step 2
en: Yes. If $\phi$ is a feature map of $k$, then $\phi(x + <<c>>) - \phi(x)$ is one of $h$.
de: Ja. Ist $\phi$ eine Merkmalsabbildung von $k$, so ist $\phi(x + <<c>>) - \phi(x)$ eine von $h$.
@prove
$h(x, y) = k(x, y) + k(x, <<c>> y) + k(<<c>> x, y) + k(<<c>> x, <<c>> y)$
@step 2
en: Yes. If $\phi$ is a feature map of $k$, then $\phi(x) + \phi(<<c>> x)$ is one of $h$.
de: Ja. Ist $\phi$ eine Merkmalsabbildung von $k$, so ist $\phi(x) + \phi(<<c>> x)$ eine von $h$.
@prove
$h(x, y) = k(x, y)\, k(<<c>> - x, <<c>> - y)$
@step 2
en: Yes. The second factor is a kernel by the mapping rule, and products of kernels are kernels.
de: Ja. Der zweite Faktor ist nach der Abbildungsregel ein Kern, und Produkte von Kernen sind Kerne.
@prove
$h(x, y) = k(x, <<c>>)\, k(<<c>>, y) + k(x, -x)\, k(-y, y)$
@step 2
en: Yes. As $k$ is symmetric, both terms have the form $f(x) f(y)$, and sums of kernels are kernels.
de: Ja. Da $k$ symmetrisch ist, haben beide Summanden die Form $f(x) f(y)$, und Summen von Kernen
  sind Kerne.
@prove
$h(x, y) = (k(x, y) + <<c>>)^3 - <<c>>^3 - k(x, y)^2$
@step 2
en: Yes. It is $k^3 + (3 \cdot <<c>> - 1)\, k^2 + 3 \cdot <<c>>^2\, k$, a polynomial in $k$ with no
  negative coefficient.
de: Ja. Das ist $k^3 + (3 \cdot <<c>> - 1)\, k^2 + 3 \cdot <<c>>^2\, k$, ein Polynom in $k$ ohne
  negative Koeffizienten.
@prove
$h(x, y) = k(x, y) - k(x, <<c>>)\, k(<<c>>, y)$
@step 2
en: No. For $k = xy$, the point $1$ with the weight $1$ gives $<<unscaled>>$.
de: Nein. Für $k = xy$ ergibt der Punkt $1$ mit dem Gewicht $1$ den Wert $<<unscaled>>$.
@prove
$h(x, y) = k(x - y, x - y) + <<c>>$
@step 2
en: No. For $k = xy$, the points $0, 1$ and the weights $(1, -1)$ give $<<distance>>$.
de: Nein. Für $k = xy$ ergeben die Punkte $0, 1$ und die Gewichte $(1, -1)$ den Wert $<<distance>>$.
@prove
$h(x, y) = 1 / (<<c>> + k(x, y)^2)$
@step 2
en: No. For $k = xy$, the points $0, 1$ and the weights $(1, -1)$ give
  $\frac{1}{<<c>> + 1} - \frac{1}{<<c>>} < 0$.
de: Nein. Für $k = xy$ ergeben die Punkte $0, 1$ und die Gewichte $(1, -1)$ den Wert
  $\frac{1}{<<c>> + 1} - \frac{1}{<<c>>} < 0$.
@prove
$h(x, y) = \max(k(x, x), k(y, y), <<c>>)$
@step 2
en: No. For $k = xy$, the points $0, <<c>>$ and the weights $(1, -1)$ give $<<largest>>$.
de: Nein. Für $k = xy$ ergeben die Punkte $0, <<c>>$ und die Gewichte $(1, -1)$ den Wert
  $<<largest>>$.
@prove
$h(x, y) = <<c>>^{2k(x, y) - k(x, x) - k(y, y)}$
@step 2
en: Yes: the product of $f(x) f(y)$, with $f(x) = <<c>>^{-k(x, x)}$, and the exponential of the
  kernel $2 \ln(<<c>>)\, k$.
de: Ja: das Produkt von $f(x) f(y)$ mit $f(x) = <<c>>^{-k(x, x)}$ und der Exponentialfunktion des
  Kerns $2 \ln(<<c>>)\, k$.
@prove
$h(x, y) = k(x, <<c>>) + k(<<c>>, y)$
@step 2
en: No. For $k = xy$, the point $-1$ with the weight $1$ gives $<<one_sided>>$.
de: Nein. Für $k = xy$ ergibt der Punkt $-1$ mit dem Gewicht $1$ den Wert $<<one_sided>>$.
@prove
$h(x, y) = k(x, y)\, e^{k(x, y)} - k(x, y) / <<c>>$
@step 2
en: Yes, by the power series rule: it is $(1 - 1/<<c>>)\, k + \sum_{m \ge 1} k^{m + 1} / m!$, with
  no negative coefficient.
de: Ja, nach der Potenzreihenregel: Das ist $(1 - 1/<<c>>)\, k + \sum_{m \ge 1} k^{m + 1} / m!$, und
  kein Koeffizient ist negativ.
@prove
$h(x, y) = <<c>>^{-k(x, y)}$
@step 2
en: No. For $k = xy$, the points $0, 1$ and the weights $(1, -1)$ give $<<falling>>$.
de: Nein. Für $k = xy$ ergeben die Punkte $0, 1$ und die Gewichte $(1, -1)$ den Wert $<<falling>>$.
@prove
$h(x, y) = \cos(<<c>>\, k(x, x) - <<c>>\, k(y, y))$
@step 2
en: Yes. With $g(x) = <<c>>\, k(x, x)$, it has the features $\cos g(x)$ and $\sin g(x)$.
de: Ja. Mit $g(x) = <<c>>\, k(x, x)$ hat $h$ die Merkmale $\cos g(x)$ und $\sin g(x)$.
@prove
$h(x, y) = k(|x|, |y|) - k(x, y) + <<c>>$
@step 2
en: No. For $k = xy$, the points $\pm 1$ and the weights $(1, -1)$ give $<<folded>>$.
de: Nein. Für $k = xy$ ergeben die Punkte $\pm 1$ und die Gewichte $(1, -1)$ den Wert $<<folded>>$.
"""


class Drawn(Given):
    c: int


def draw(rng: Random) -> Drawn:
    return Drawn(c=rng.randint(2, 9))


def solve(g: Drawn) -> Values:
    c = g.c
    return dict(
        capped=1 - c,
        diagonal=1 - 2 * c,
        gap=-2 * c,
        crossed=-2 * (c + 1),
        squared=1 - 2 * c,
        unscaled=1 - c * c,
        distance=-2,
        largest=c - c * c,
        one_sided=-2 * c,
        falling=Fraction(1, c) - 1,
        folded=-4,
    )


def check(g: Drawn) -> Values:
    c = g.c
    _confirm_rules(c)
    reciprocal = refuting_value(lambda x, y: 1 / (c + (x * y) ** 2), [0, 1], [1, -1])
    confirm(math.isclose(reciprocal, 1 / (c + 1) - 1 / c), "the reciprocal gives that value")

    def gap(x: float, y: float) -> float:
        return (x * x + c) * (y * y + c) - (x * y + c) ** 2

    return dict(
        capped=refuting_value(lambda x, y: min(x * y, c), [1, c], [1, -1]),
        diagonal=refuting_value(lambda x, y: x * y + c * x * x + c * y * y, [0, 1], [2, -1]),
        gap=refuting_value(gap, [0, 1], [1, -1]),
        crossed=refuting_value(lambda x, y: x * (c - y) + (c - x) * y, [-1], [1]),
        squared=refuting_value(lambda x, y: (x * y - c) ** 2 - c**2, [1], [1]),
        unscaled=refuting_value(lambda x, y: x * y - x * c * c * y, [1], [1]),
        distance=refuting_value(lambda x, y: (x - y) ** 2 + c, [0, 1], [1, -1]),
        largest=refuting_value(lambda x, y: max(x * x, y * y, c), [0, c], [1, -1]),
        one_sided=refuting_value(lambda x, y: x * c + c * y, [-1], [1]),
        falling=refuting_value(lambda x, y: (1 / c) ** (x * y), [0, 1], [1, -1]),
        folded=refuting_value(lambda x, y: abs(x * y) - x * y + c, [-1, 1], [1, -1]),
    )


def _confirm_rules(c: int) -> None:
    """The true rules, in the order of the text, on a kernel with no special property."""

    def k(x: np.ndarray | int, y: np.ndarray | int) -> np.ndarray:
        return np.exp(-abs(x - y)) + x * y / 9

    points = np.linspace(-3, 3, 12)
    x, y = np.meshgrid(points, points)
    matrices = [
        k(x, y) - k(x, c) - k(c, y) + k(c, c),
        c ** k(x, y) + c ** -k(x, y),
        k(c, c) * k(x, y) - k(x, c) * k(c, y),
        k(x, y) * np.exp(-c * k(x, x) - c * k(y, y)),
        k(x + c, y + c) - k(x + c, y) - k(x, y + c) + k(x, y),
        k(x, y) + k(x, c * y) + k(c * x, y) + k(c * x, c * y),
        k(x, y) * k(c - x, c - y),
        k(x, c) * k(c, y) + k(x, -x) * k(-y, y),
        (k(x, y) + c) ** 3 - c**3 - k(x, y) ** 2,
        c ** (2 * k(x, y) - k(x, x) - k(y, y)),
        k(x, y) * np.exp(k(x, y)) - k(x, y) / c,
        np.cos(c * k(x, x) - c * k(y, y)),
    ]
    for place, K in enumerate(matrices, 1):
        confirm(semidefinite(K), f"rule {place} gives a kernel")
