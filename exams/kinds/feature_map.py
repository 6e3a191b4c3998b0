"""The feature map of a quadratic kernel, and a circle as a hyperplane in its feature space."""

from random import Random

import numpy as np

import kerncourse as kc
from exams.exact import Given, Values, exact, floats

CHAPTER = 2
POINTS = 8
PROOFS = 2
TEXT = r"""
@title
en: A circle in feature space
de: Ein Kreis im Merkmalsraum
@given
en: On $\mathbb R^2$, let
de: Auf dem $\mathbb R^2$ seien
$$k(x, y) = (<<inner of x_1 y_1; x_2 y_2; 1>>)^2, \qquad f(x) = <<shown>>.$$
@compute
en: Find a feature map $\phi$ of $k$ with six features.
de: Bestimmen Sie eine Merkmalsabbildung $\phi$ von $k$ mit sechs Merkmalen.
@step 1
$k(x, y) = <<expanded of x_1^2 y_1^2; x_2^2 y_2^2; x_1 x_2 y_1 y_2; x_1 y_1; x_2 y_2; 1>>$.
@step 1
$\phi(x) = \big(<<factor inner[0]>> x_1^2,\ <<factor inner[1]>> x_2^2,\
<<root expanded[2]>>\, x_1 x_2,\ <<root expanded[3]>>\, x_1,\ <<root expanded[4]>>\, x_2,\
<<inner[2]>>\big)$.
@compute
en: Find the $w$ with $f(x) = \langle w, \phi(x) \rangle$ for all $x$, and compute $\|w\|^2$.
de: Bestimmen Sie $w$ mit $f(x) = \langle w, \phi(x) \rangle$ für alle $x$ und berechnen Sie
  $\|w\|^2$.
@step 1.5
$f(x) = <<f of x_1^2; x_2^2; x_1 x_2; x_1; x_2; 1>>$,
en: so
de: also
$w = <<root signed_squares>>$.
@step 0.5
$\|w\|^2 = <<norm>>$.
@ask norm
$\|w\|^2$
@prove
en: Show that the Gram matrix of any six points on the circle $f(x) = 0$ is singular.
de: Zeigen Sie, dass die Gram-Matrix von je sechs Punkten des Kreises $f(x) = 0$ singulär ist.
@step 2
en: $K = \Phi\Phi^\top$ with a square $\Phi$. On the circle $\Phi w = 0$ with $w \ne 0$, so
  $\det K = (\det \Phi)^2 = 0$.
de: Es ist $K = \Phi\Phi^\top$ mit quadratischem $\Phi$. Auf dem Kreis gilt $\Phi w = 0$ mit
  $w \ne 0$, also $\det K = (\det \Phi)^2 = 0$.
@prove
en: Show that no feature map of $k$ has fewer than six features.
de: Zeigen Sie, dass keine Merkmalsabbildung von $k$ mit weniger als sechs Merkmalen auskommt.
@step 2
en: The six monomials are linearly independent, so the $\phi(x)$ span $\mathbb R^6$, and some six
  points have a Gram matrix of rank six. With $D$ features, $K = \Phi\Phi^\top$ has rank at most
  $D$.
de: Die sechs Monome sind linear unabhängig, also spannen die $\phi(x)$ den $\mathbb R^6$ auf, und
  es gibt sechs Punkte mit einer Gram-Matrix vom Rang sechs. Bei $D$ Merkmalen hat
  $K = \Phi\Phi^\top$ höchstens den Rang $D$.
@prove
en: The constant inside the bracket of $k$ is dropped. Can a function
  $g(x) = \sum_i \alpha_i k(z_i, x) + b$, with any points $z_i$, still have the sign of $f$
  everywhere? Give a reason.
de: Die Konstante in der Klammer von $k$ wird gestrichen. Kann eine Funktion
  $g(x) = \sum_i \alpha_i k(z_i, x) + b$ mit beliebigen Punkten $z_i$ noch überall dasselbe
  Vorzeichen wie $f$ haben? Begründen Sie Ihre Antwort.
@step 2
en: No. Now $k(z_i, -x) = k(z_i, x)$, so $g(-x) = g(x)$. But the disc $f < 0$ has the centre
  $<<centre>>$, and is not symmetric about the origin.
de: Nein. Nun ist $k(z_i, -x) = k(z_i, x)$, also $g(-x) = g(x)$. Die Kreisscheibe $f < 0$ hat aber
  den Mittelpunkt $<<centre>>$ und ist nicht punktsymmetrisch zum Ursprung.
@prove
en: Show that $f(x)^2 \le \|w\|^2\, k(x, x)$ for all $x$. Is there an $x$ with equality?
de: Zeigen Sie, dass $f(x)^2 \le \|w\|^2\, k(x, x)$ für alle $x$ gilt. Gibt es ein $x$, für das
  Gleichheit gilt?
@step 1
en: By Cauchy–Schwarz, $\langle w, \phi(x) \rangle^2 \le \|w\|^2 \|\phi(x)\|^2$, and
  $\|\phi(x)\|^2 = k(x, x)$.
de: Nach Cauchy-Schwarz ist $\langle w, \phi(x) \rangle^2 \le \|w\|^2 \|\phi(x)\|^2$ mit
  $\|\phi(x)\|^2 = k(x, x)$.
@step 1
en: No. Equality needs $\phi(x) = c\, w$, with $c \ne 0$ as $\phi(x) \ne 0$. The first two entries
  then give $x_1, x_2 \ne 0$, but the third gives $x_1 x_2 = 0$.
de: Nein. Dazu müsste $\phi(x) = c\, w$ sein, mit $c \ne 0$ wegen $\phi(x) \ne 0$. Aus den ersten
  beiden Einträgen folgt dann $x_1, x_2 \ne 0$, aus dem dritten aber $x_1 x_2 = 0$.
@prove
en: Show that the Gram matrix of $k$ on any four points of one straight line is singular.
de: Zeigen Sie, dass die Gram-Matrix von $k$ auf je vier Punkten einer Geraden singulär ist.
@step 2
en: On the line $x = p + tq$, the image is $u_0 + t u_1 + t^2 u_2$ with three fixed vectors. So four
  images are linearly dependent, and some $a \ne 0$ has $Ka = \Phi\Phi^\top a = 0$.
de: Auf der Geraden $x = p + tq$ ist das Bild $u_0 + t u_1 + t^2 u_2$ mit drei festen Vektoren. Vier
  Bilder sind also linear abhängig, und es gibt ein $a \ne 0$ mit $Ka = \Phi\Phi^\top a = 0$.
@prove
en: Four points on a straight line have the labels $+1, -1, +1, -1$, in this order. Show that no
  hyperplane in the feature space of $k$ separates the classes.
de: Vier Punkte auf einer Geraden haben der Reihe nach die Labels $+1, -1, +1, -1$. Zeigen Sie, dass
  keine Hyperebene im Merkmalsraum von $k$ die Klassen trennt.
@step 2
en: On the line $x = p + tq$, every $\langle v, \phi(x) \rangle + b$ is a polynomial in $t$ of
  degree at most two. It cannot change its sign three times.
de: Auf der Geraden $x = p + tq$ ist jedes $\langle v, \phi(x) \rangle + b$ ein Polynom in $t$ vom
  Grad höchstens zwei. Es kann das Vorzeichen nicht dreimal wechseln.
@prove
en: Show that $k(x, x) + k(y, y) > 2k(x, y)$ for all $x \ne y$. Does this still hold if the constant
  inside the bracket of $k$ is dropped?
de: Zeigen Sie $k(x, x) + k(y, y) > 2k(x, y)$ für alle $x \ne y$. Gilt das noch, wenn man die
  Konstante in der Klammer von $k$ streicht?
@step 2
en: The difference is $\|\phi(x) - \phi(y)\|^2$, and two of the features are multiples of $x_1$ and
  $x_2$, so it is positive. Without the constant it is $0$ for $y = -x$.
de: Die Differenz ist $\|\phi(x) - \phi(y)\|^2$. Zwei der Merkmale sind Vielfache von $x_1$ und
  $x_2$, also ist sie positiv. Ohne die Konstante ist sie $0$ für $y = -x$.
@prove
en: Show that $Q\phi$ is a feature map of $k$ for every orthogonal $6 \times 6$ matrix $Q$. Which
  weight vector then gives $f$, and what is its norm?
de: Zeigen Sie, dass $Q\phi$ für jede orthogonale $6 \times 6$-Matrix $Q$ eine Merkmalsabbildung von
  $k$ ist. Welcher Gewichtsvektor ergibt dann $f$, und welche Norm hat er?
@step 2
en: $Q^\top Q = I$, so $Q$ keeps all inner products:
de: Wegen $Q^\top Q = I$ erhält $Q$ alle Skalarprodukte:
$\langle Q\phi(x), Q\phi(y) \rangle = k(x, y)$, $\ \langle Qw, Q\phi(x) \rangle = f(x)$,
$\ \|Qw\| = \|w\|$.
@prove
en: Show that every polynomial in $x_1, x_2$ of degree at most two is $\langle v, \phi(x) \rangle$
  for exactly one $v$.
de: Zeigen Sie, dass sich jedes Polynom in $x_1, x_2$ vom Grad höchstens zwei mit genau einem $v$
  als $\langle v, \phi(x) \rangle$ schreiben lässt.
@step 2
en: The features are the six monomials, each with a factor other than $0$. So they form a basis of
  these polynomials, and $v$ is the vector of coordinates.
de: Die Merkmale sind die sechs Monome, jeweils mit einem Faktor ungleich $0$. Sie bilden also eine
  Basis dieser Polynome, und $v$ ist der Koordinatenvektor.
@prove
en: Show that all images lie in one hyperplane that misses the origin. Conclude that a bias $b$ in
  $\langle v, \phi(x) \rangle + b$ gives no new functions.
de: Zeigen Sie, dass alle Bilder in einer Hyperebene liegen, die nicht durch den Ursprung geht.
  Folgern Sie, dass ein Bias $b$ in $\langle v, \phi(x) \rangle + b$ keine neuen Funktionen liefert.
@step 2
en: One coordinate of every image is the same $c \ne 0$, which is the equation of such a hyperplane.
  Adding $b/c$ to its weight has the same effect as the bias.
de: Eine Koordinate hat bei allen Bildern denselben Wert $c \ne 0$; das ist die Gleichung einer
  solchen Hyperebene. Addiert man $b/c$ zum Gewicht dieser Koordinate, so wirkt das wie der Bias.
@prove
en: Show that $k^2$ has a feature map with $15$ features.
de: Zeigen Sie, dass $k^2$ eine Merkmalsabbildung mit $15$ Merkmalen hat.
@step 2
en: Multiplied out, $k^2$ is a sum of terms $c_{pq}\, x_1^p x_2^q\, y_1^p y_2^q$ with $p + q \le 4$
  and $c_{pq} > 0$. These are $1 + 2 + 3 + 4 + 5$ terms, each with the feature
  $\sqrt{c_{pq}}\, x_1^p x_2^q$.
de: Ausmultipliziert ist $k^2$ eine Summe von Termen $c_{pq}\, x_1^p x_2^q\, y_1^p y_2^q$ mit
  $p + q \le 4$ und $c_{pq} > 0$. Das sind $1 + 2 + 3 + 4 + 5$ Terme, jeder mit dem Merkmal
  $\sqrt{c_{pq}}\, x_1^p x_2^q$.
@prove
en: The four points $(\pm 1, \pm 1)$ have the labels $x_1 x_2$. Show that no straight line separates
  the classes, but a hyperplane in the feature space of $k$ does.
de: Die vier Punkte $(\pm 1, \pm 1)$ haben die Labels $x_1 x_2$. Zeigen Sie, dass keine Gerade die
  Klassen trennt, wohl aber eine Hyperebene im Merkmalsraum von $k$.
@step 2
en: Both classes have the midpoint $0$, which would lie on both sides of the line. But one feature
  is a positive multiple of $x_1 x_2$, and its sign is the label.
de: Beide Klassen haben den Mittelpunkt $0$; er müsste auf beiden Seiten der Geraden liegen. Ein
  Merkmal ist aber ein positives Vielfaches von $x_1 x_2$, und sein Vorzeichen ist das Label.
@prove
en: Show that $k - c$ is a kernel exactly if $c \le k(0, 0)$.
de: Zeigen Sie, dass $k - c$ genau für $c \le k(0, 0)$ ein Kern ist.
@step 2
en: For such a $c$, replace the constant feature $\sqrt{k(0, 0)}$ by $\sqrt{k(0, 0) - c}$. For a
  larger $c$, the function is negative at $x = y = 0$.
de: Für ein solches $c$ ersetze man das konstante Merkmal $\sqrt{k(0, 0)}$ durch
  $\sqrt{k(0, 0) - c}$. Für größeres $c$ ist die Funktion bei $x = y = 0$ negativ.
@prove
en: Show that for $p \ne q$, the midpoint of $\phi(p)$ and $\phi(q)$ is not the image of any point.
de: Zeigen Sie, dass der Mittelpunkt von $\phi(p)$ und $\phi(q)$ für $p \ne q$ nicht das Bild eines
  Punktes ist.
@step 2
en: By the linear features, that point would be $\frac12 (p + q)$. The squares then demand
  $\frac14 (p_i + q_i)^2 = \frac12 (p_i^2 + q_i^2)$, which means $p_i = q_i$ for $i = 1, 2$.
de: Wegen der linearen Merkmale wäre dieser Punkt $\frac12 (p + q)$. Die Quadrate verlangen dann
  $\frac14 (p_i + q_i)^2 = \frac12 (p_i^2 + q_i^2)$, also $p_i = q_i$ für $i = 1, 2$.
"""
# A quadratic polynomial is determined by its values at these points.
NODES = floats([[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1], [1, 1]])


class Drawn(Given):
    inner: list[int]  # the coefficients inside the kernel's square
    centre: list[int]
    radius: int
    shown: str  # f, as TeX


def draw(rng: Random) -> Drawn:
    centre = rng.choices([-2, -1, 1, 2], k=2)
    radius = rng.randint(1, 3)
    return Drawn(
        inner=rng.choices([1, 2, 3, 4], k=3),
        centre=centre,
        radius=radius,
        shown=f"(x_1 {-centre[0]:+})^2 + (x_2 {-centre[1]:+})^2 - {radius**2}",
    )


def solve(g: Drawn) -> Values:
    a, b, c = g.inner
    u, v = g.centre
    expanded = exact([a * a, b * b, 2 * a * b, 2 * a * c, 2 * b * c, c * c])
    f = exact([1, 1, 0, -2 * u, -2 * v, u * u + v * v - g.radius**2])
    return dict(
        expanded=expanded, f=f, signed_squares=f * abs(f) / expanded, norm=sum(f**2 / expanded)
    )


def check(g: Drawn) -> Values:
    """Interpolate f at the nodes with the kernel, and read the coefficients off the values."""
    K = kc.Polynomial(2, c=g.inner[2]).gram(NODES * np.sqrt(g.inner[:2]))
    values = ((NODES - g.centre) ** 2).sum(axis=1) - g.radius**2
    monomials = floats([[u * u, v * v, u * v, u, v, 1] for u, v in NODES])
    to_coefficients = np.linalg.inv(monomials)
    expanded = np.diag(to_coefficients @ K @ to_coefficients.T)
    alpha = np.linalg.solve(K, values)
    w = alpha @ monomials * np.sqrt(expanded)
    return dict(
        expanded=expanded,
        f=to_coefficients @ values,
        signed_squares=w * abs(w),
        norm=values @ alpha,
    )
