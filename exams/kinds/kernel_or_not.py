"""Candidates to prove or refute. Each kernel has a twin that looks like it and is none."""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random

import numpy as np

from exams.exact import Given, Values, confirm, refuting_value, semidefinite

CHAPTER = 3
POINTS = 6
PROOFS = 3
TEXT = r"""
@title
en: Kernel or not?
de: Kern oder nicht?
@given
en: Decide whether each function is a kernel. Give a proof, or points and weights $a$ with
  $a^\top K a < 0$. The domain is $\mathbb R$ unless another is named. You may use that
  $\min(x, y)$ is a kernel on $[0, \infty)$.
de: Entscheiden Sie jeweils, ob ein Kern vorliegt. Beweisen Sie dies, oder geben Sie Punkte und
  Gewichte $a$ mit $a^\top K a < 0$ an. Der Definitionsbereich ist $\mathbb R$, wenn nichts anderes
  angegeben ist. Sie dürfen verwenden, dass $\min(x, y)$ ein Kern auf $[0, \infty)$ ist.
@prove
$k(x, y) = <<c>>^{-(x + y)^2}$
@step 2
en: Not a kernel. The points $\pm\frac12$ and the weights $(1, -1)$ give $<<falling>>$.
de: Kein Kern. Die Punkte $\pm\frac12$ und die Gewichte $(1, -1)$ ergeben $<<falling>>$.
@prove
$k(x, y) = <<c>>^{(x + y)^2}$
@step 2
en: A kernel: the product of $f(x) f(y)$, with $f(x) = <<c>>^{x^2}$, and the exponential of the
  kernel $2 \ln(<<c>>)\, xy$.
de: Ein Kern: das Produkt von $f(x) f(y)$ mit $f(x) = <<c>>^{x^2}$ und der Exponentialfunktion des
  Kerns $2 \ln(<<c>>)\, xy$.
@prove
$k(x, y) = xy + <<c>>(x + y) + <<large>>$
@step 2
en: A kernel: $(x + <<c>>)(y + <<c>>) + <<above>>$ is $f(x) f(y)$ plus a positive constant.
de: Ein Kern: $(x + <<c>>)(y + <<c>>) + <<above>>$ ist $f(x) f(y)$ plus eine positive Konstante.
@prove
$k(x, y) = xy + <<c>>(x + y) + <<small>>$
@step 2
en: Not a kernel. The point $-<<c>>$ with the weight $1$ gives $<<below>>$.
de: Kein Kern. Der Punkt $-<<c>>$ mit dem Gewicht $1$ ergibt $<<below>>$.
@prove
en: $k(x, y) = 1$ if $|x - y| \le <<c>>$, and $0$ otherwise
de: $k(x, y) = 1$ für $|x - y| \le <<c>>$ und $0$ sonst
@step 2
en: Not a kernel. The points $-<<c>>, 0, <<c>>$ and the weights $(1, -1, 1)$ give $<<near>>$.
de: Kein Kern. Die Punkte $-<<c>>, 0, <<c>>$ und die Gewichte $(1, -1, 1)$ ergeben $<<near>>$.
@prove
en: $k(x, y) = 1$ if $\lfloor x/<<c>> \rfloor = \lfloor y/<<c>> \rfloor$, and $0$ otherwise
de: $k(x, y) = 1$ für $\lfloor x/<<c>> \rfloor = \lfloor y/<<c>> \rfloor$ und $0$ sonst
@step 2
en: A kernel. For each integer $m$ take the feature that is $1$ if $\lfloor x/<<c>> \rfloor = m$,
  and $0$ otherwise.
de: Ein Kern. Zu jeder ganzen Zahl $m$ wähle man das Merkmal, das für
  $\lfloor x/<<c>> \rfloor = m$ gleich $1$ und sonst $0$ ist.
@prove
$k(x, y) = <<c>> - \sin^2(x - y)$
@step 2
en: A kernel: it is $<<rest>> + (\cos x \cos y + \sin x \sin y)^2$. Use the outer product, sum and
  product rules.
de: Ein Kern: $k = <<rest>> + (\cos x \cos y + \sin x \sin y)^2$. Terme $f(x) f(y)$, Summen und
  Produkte von Kernen sind Kerne.
@prove
$k(x, y) = <<c>> + \sin^2(x - y)$
@step 2
en: Not a kernel. The points $0, \pi/2$ and the weights $(1, -1)$ give $<<sine>>$.
de: Kein Kern. Die Punkte $0, \pi/2$ und die Gewichte $(1, -1)$ ergeben $<<sine>>$.
@prove
$k(x, y) = 1 / (<<c>> + \min(x, y))$, $\ x, y \ge 0$
@step 2
en: Not a kernel. The points $0, <<c>>$ and the weights $(1, -1)$ give $<<over_min>>$.
de: Kein Kern. Die Punkte $0, <<c>>$ und die Gewichte $(1, -1)$ ergeben $<<over_min>>$.
@prove
$k(x, y) = 1 / (<<c>> + \max(x, y))$, $\ x, y \ge 0$
@step 2
en: A kernel by the mapping rule: $\min(\psi(x), \psi(y))$ with $\psi(x) = 1/(<<c>> + x) > 0$.
de: Ein Kern nach der Abbildungsregel: $\min(\psi(x), \psi(y))$ mit $\psi(x) = 1/(<<c>> + x) > 0$.
@prove
$k(x, y) = <<c>> - |x - y|$, $\ 0 \le x, y \le <<c>>$
@step 2
en: A kernel: $\min(x, y) + \min(<<c>> - x, <<c>> - y)$, by the mapping rule and the sum rule.
de: Ein Kern: $\min(x, y) + \min(<<c>> - x, <<c>> - y)$, nach Abbildungs- und Summenregel.
@prove
$k(x, y) = <<c>> - |x - y|$, $\ x, y \ge 0$
@step 2
en: Not a kernel. The points $0, <<far>>$ and the weights $(1, 1)$ give $<<long_tent>>$.
de: Kein Kern. Die Punkte $0, <<far>>$ und die Gewichte $(1, 1)$ ergeben $<<long_tent>>$.
@prove
$k(x, y) = <<c>> \cos(x + y) + <<c>> \cos(x - y) + x^3 y^3$
@step 2
en: A kernel: by the addition theorems it is $2 \cdot <<c>> \cos x \cos y + x^3 y^3$, a sum of terms
  $f(x) f(y)$.
de: Ein Kern: Nach den Additionstheoremen ist das $2 \cdot <<c>> \cos x \cos y + x^3 y^3$, eine
  Summe von Termen $f(x) f(y)$.
@prove
$k(x, y) = <<c>> + \cos(x + y)$
@step 2
en: Not a kernel. The points $\pm\pi/2$ and the weights $(1, -1)$ give $<<cosine_of_sum>>$.
de: Kein Kern. Die Punkte $\pm\pi/2$ und die Gewichte $(1, -1)$ ergeben $<<cosine_of_sum>>$.
@prove
$k(x, y) = 1 / (<<c>> - \sin x \sin y)$
@step 2
en: A kernel: the geometric series $\sum_m (\sin x \sin y)^m / <<c>>^{m + 1}$ converges, and has
  positive coefficients in the kernel $\sin x \sin y$.
de: Ein Kern: Die geometrische Reihe $\sum_m (\sin x \sin y)^m / <<c>>^{m + 1}$ im Kern
  $\sin x \sin y$ konvergiert und hat positive Koeffizienten.
@prove
$k(x, y) = <<c>> - \sin x \sin y$
@step 2
en: Not a kernel. The points $0, \pi/2$ and the weights $(1, -1)$ give $<<minus_sines>>$.
de: Kein Kern. Die Punkte $0, \pi/2$ und die Gewichte $(1, -1)$ ergeben $<<minus_sines>>$.
@prove
$k(x, y) = |x| + |y| - |x - y| + <<c>>$
@step 2
en: A kernel: the sum of $2 \min(x_+, y_+)$, $2 \min(x_-, y_-)$ and a positive constant, with
  $x_\pm = \max(\pm x, 0)$. Use the mapping rule.
de: Ein Kern nach der Abbildungsregel: die Summe von $2 \min(x_+, y_+)$, $2 \min(x_-, y_-)$ und
  einer positiven Konstanten, mit $x_\pm = \max(\pm x, 0)$.
@prove
$k(x, y) = x + y + |x - y| + <<c>>$, $\ x, y \ge 0$
@step 2
en: Not a kernel. The points $0, <<c>>$ and the weights $(1, -1)$ give $<<maximum>>$.
de: Kein Kern. Die Punkte $0, <<c>>$ und die Gewichte $(1, -1)$ ergeben $<<maximum>>$.
@prove
$k(x, y) = <<c>>^{\min(x, y)}$
@step 2
en: A kernel by the mapping rule: $\min(\psi(x), \psi(y))$ with $\psi(x) = <<c>>^x > 0$.
de: Ein Kern nach der Abbildungsregel: $\min(\psi(x), \psi(y))$ mit $\psi(x) = <<c>>^x > 0$.
@prove
$k(x, y) = <<c>>^{|x - y|}$
@step 2
en: Not a kernel. The points $0, 1$ and the weights $(1, -1)$ give $<<growing>>$.
de: Kein Kern. Die Punkte $0, 1$ und die Gewichte $(1, -1)$ ergeben $<<growing>>$.
@prove
$k(x, y) = <<c>>^{xy} - 1$
@step 2
en: A kernel: it is $\sum_{m \ge 1} (\ln <<c>>)^m (xy)^m / m!$, a power series in the kernel $xy$
  with no negative coefficient.
de: Ein Kern: Das ist $\sum_{m \ge 1} (\ln <<c>>)^m (xy)^m / m!$, eine Potenzreihe im Kern $xy$ ohne
  negative Koeffizienten.
@prove
$k(x, y) = <<c>>^{-xy} + 1$
@step 2
en: Not a kernel. The points $\pm 1$ and the weights $(1, -1)$ give $<<negated>>$.
de: Kein Kern. Die Punkte $\pm 1$ und die Gewichte $(1, -1)$ ergeben $<<negated>>$.
@prove
$k(x, y) = x^2 y^2 + x^2 y + x y^2 + <<c>>\, xy$
@step 2
en: A kernel: it is $(x^2 + x)(y^2 + y) + <<factor rest>> xy$, a sum of terms $f(x) f(y)$.
de: Ein Kern: Das ist $(x^2 + x)(y^2 + y) + <<factor rest>> xy$, eine Summe von Termen $f(x) f(y)$.
@prove
$k(x, y) = x^2 y + x y^2 + <<c>>$
@step 2
en: Not a kernel. The points $0, -1$ and the weights $(1, -1)$ give $<<mixed>>$.
de: Kein Kern. Die Punkte $0, -1$ und die Gewichte $(1, -1)$ ergeben $<<mixed>>$.
@prove
$k(x, y) = (<<c>> + \min(x, y)) / (<<c>> + \max(x, y))$, $\ x, y \ge 0$
@step 2
en: A kernel: the product of $(<<c>> + \min(x, y))^2$, a kernel by the sum and product rules, and
  $f(x) f(y)$, with $f(x) = 1/(<<c>> + x)$.
de: Ein Kern: das Produkt von $(<<c>> + \min(x, y))^2$ und $f(x) f(y)$ mit $f(x) = 1/(<<c>> + x)$.
  Der erste Faktor ist nach Summen- und Produktregel ein Kern.
@prove
$k(x, y) = (<<c>> + \max(x, y)) / (<<c>> + \min(x, y))$, $\ x, y \ge 0$
@step 2
en: Not a kernel. The points $0, <<c>>$ and the weights $(1, -1)$ give $<<ratio>>$.
de: Kein Kern. Die Punkte $0, <<c>>$ und die Gewichte $(1, -1)$ ergeben $<<ratio>>$.
@prove
$k(x, y) = <<c>> \min(x, y) - xy$, $\ 0 \le x, y \le <<c>>$
@step 2
en: A kernel: $\min(x, y) \cdot \min(<<c>> - x, <<c>> - y)$, by the mapping rule and the product
  rule.
de: Ein Kern: $\min(x, y) \cdot \min(<<c>> - x, <<c>> - y)$, nach Abbildungs- und Produktregel.
@prove
$k(x, y) = <<c>> \min(x, y) - xy$, $\ x, y \ge 0$
@step 2
en: Not a kernel. The point $<<c>> + 1$ with the weight $1$ gives $<<long_bridge>>$.
de: Kein Kern. Der Punkt $<<c>> + 1$ mit dem Gewicht $1$ ergibt $<<long_bridge>>$.
@prove
$k(x, y) = <<c>>^{x + y} + <<c>>^{-x - y}$
@step 2
en: A kernel: it has the features $<<c>>^x$ and $<<c>>^{-x}$.
de: Ein Kern mit den Merkmalen $<<c>>^x$ und $<<c>>^{-x}$.
@prove
$k(x, y) = <<c>>^{x - y} + <<c>>^{y - x}$
@step 2
en: Not a kernel. The points $0, 1$ and the weights $(1, -1)$ give $<<hyperbolic>>$.
de: Kein Kern. Die Punkte $0, 1$ und die Gewichte $(1, -1)$ ergeben $<<hyperbolic>>$.
"""

POINTS_TRIED = 12  # for the Gram matrix of each kernel


class Drawn(Given):
    c: int
    large: int  # a little above c²
    small: int  # a little below it
    far: int  # a point well beyond c


def draw(rng: Random) -> Drawn:
    c = rng.randint(2, 8)
    gap = 1 + c % 3
    return Drawn(c=c, large=c * c + gap, small=c * c - gap, far=3 * c)


def solve(g: Drawn) -> Values:
    c = Fraction(g.c)
    return dict(
        above=g.large - c**2,
        rest=c - 1,
        falling=2 / c - 2,
        below=g.small - c**2,
        near=-1,
        sine=-2,
        over_min=-1 / (2 * c),
        long_tent=-2 * c,
        cosine_of_sum=-4,
        minus_sines=-1,
        maximum=-2 * c,
        growing=2 - 2 * c,
        negated=2 / c - 2 * c,
        mixed=-2,
        ratio=-2,
        long_bridge=-c - 1,
        hyperbolic=4 - 2 * c - 2 / c,
    )


def check(g: Drawn) -> Values:
    c = g.c
    _confirm_kernels(g)
    x, y = _pairs(-2, 2)
    right = math.pi / 2  # angle
    return dict(
        above=(x * y + c * (x + y) + g.large - (x + c) * (y + c)).mean(),
        rest=(c - np.sin(x - y) ** 2 - np.cos(x - y) ** 2).mean(),
        falling=refuting_value(lambda x, y: c ** -((x + y) ** 2), [-0.5, 0.5], [1, -1]),
        below=refuting_value(lambda x, y: x * y + c * (x + y) + g.small, [-c], [1]),
        near=refuting_value(lambda x, y: abs(x - y) <= c, [-c, 0, c], [1, -1, 1]),
        sine=refuting_value(lambda x, y: c + math.sin(x - y) ** 2, [0, right], [1, -1]),
        over_min=refuting_value(lambda x, y: 1 / (c + min(x, y)), [0, c], [1, -1]),
        long_tent=refuting_value(lambda x, y: c - abs(x - y), [0, g.far], [1, 1]),
        cosine_of_sum=refuting_value(lambda x, y: c + math.cos(x + y), [-right, right], [1, -1]),
        minus_sines=refuting_value(lambda x, y: c - math.sin(x) * math.sin(y), [0, right], [1, -1]),
        maximum=refuting_value(lambda x, y: x + y + abs(x - y) + c, [0, c], [1, -1]),
        growing=refuting_value(lambda x, y: c ** abs(x - y), [0, 1], [1, -1]),
        negated=refuting_value(lambda x, y: c ** (-x * y) + 1, [-1, 1], [1, -1]),
        mixed=refuting_value(lambda x, y: x * x * y + x * y * y + c, [0, -1], [1, -1]),
        ratio=refuting_value(lambda x, y: (c + max(x, y)) / (c + min(x, y)), [0, c], [1, -1]),
        long_bridge=refuting_value(lambda x, y: c * min(x, y) - x * y, [c + 1], [1]),
        hyperbolic=refuting_value(lambda x, y: c ** (x - y) + c ** (y - x), [0.0, 1.0], [1, -1]),
    )


def _pairs(low: float, high: float) -> Sequence[np.ndarray]:
    """Grids x and y, on which a formula in x and y gives its Gram matrix."""
    points = np.linspace(low, high, POINTS_TRIED)
    return np.meshgrid(points, points)


def _confirm_kernels(g: Drawn) -> None:
    """In the order of the text, each on an interval that reaches to where its twin would fail."""
    c = g.c
    kernels = [
        (-1, 1, lambda x, y: c ** ((x + y) ** 2)),
        (-2 * c, 2 * c, lambda x, y: x * y + c * (x + y) + g.large),
        (-2 * c, 2 * c, lambda x, y: x // c == y // c),
        (-2 * c, 2 * c, lambda x, y: c - np.sin(x - y) ** 2),
        (0, c, lambda x, y: 1 / (c + np.maximum(x, y))),
        (0, c, lambda x, y: c - abs(x - y)),
        (-2, 2, lambda x, y: c * np.cos(x + y) + c * np.cos(x - y) + x**3 * y**3),
        (-2, 2, lambda x, y: 1 / (c - np.sin(x) * np.sin(y))),
        (-2, 2, lambda x, y: abs(x) + abs(y) - abs(x - y) + c),
        (-2, 2, lambda x, y: c ** np.minimum(x, y)),
        (-2, 2, lambda x, y: c ** (x * y) - 1),
        (-2, 2, lambda x, y: x**2 * y**2 + x**2 * y + x * y**2 + c * x * y),
        (0, c, lambda x, y: (c + np.minimum(x, y)) / (c + np.maximum(x, y))),
        (0, c, lambda x, y: c * np.minimum(x, y) - x * y),
        (-1, 1, lambda x, y: c ** (x + y) + c ** (-x - y)),
    ]
    for place, (low, high, k) in enumerate(kernels, 1):
        confirm(semidefinite(k(*_pairs(low, high))), f"kernel {place} is one")
