"""Interpolate the corners of a square with a Gaussian kernel."""

import math
from fractions import Fraction
from random import Random

import numpy as np

import kerncourse as kc
from exams.exact import Given, Values, exact, floats

CHAPTER = 2
POINTS = 7
TEXT = r"""
@title
en: A Gaussian kernel on a square
de: Ein Gauß-Kern auf einem Quadrat
@given
en: The points $x_1, \dots, x_4$, in this order, and their labels are
de: Die Punkte $x_1, \dots, x_4$ (in dieser Reihenfolge) und ihre Labels sind
$$<<X[0]>>,\ <<X[1]>>,\ <<X[2]>>,\ <<X[3]>>; \qquad y = <<y>>.$$
en: Let $k(x, x') = \exp(-\|x - x'\|^2 / (2\sigma^2))$ be the Gaussian kernel with
  $\sigma^2 = <<half>> / \ln <<base>>$, and $\phi$ a feature map of $k$.
de: Sei $k(x, x') = \exp(-\|x - x'\|^2 / (2\sigma^2))$ der Gauß-Kern mit
  $\sigma^2 = <<half>> / \ln <<base>>$ und $\phi$ eine Merkmalsabbildung von $k$.
@compute
en: Write down the Gram matrix $K$.
de: Stellen Sie die Gram-Matrix $K$ auf.
@step 1.5
$K = <<K>>$.
@ask K[0]
en: The first row of $K$
de: Die erste Zeile von $K$
@compute
en: Compute $Ky$. Hence find the $\alpha$ for which $f = \sum_j \alpha_j k(x_j, \cdot)$ has
  $f(x_i) = y_i$ for all $i$, and $\|w\|^2$ for $w = \sum_j \alpha_j \phi(x_j)$.
de: Berechnen Sie $Ky$. Bestimmen Sie damit $\alpha$ so, dass $f = \sum_j \alpha_j k(x_j, \cdot)$
  für alle $i$ die Bedingung $f(x_i) = y_i$ erfüllt. Berechnen Sie außerdem $\|w\|^2$ für
  $w = \sum_j \alpha_j \phi(x_j)$.
@step 1.5
$Ky = <<eigenvalue>>\, y$, $K\alpha = y \implies \alpha = <<alpha>>$.
@step 1
$\|w\|^2 = \alpha^\top K \alpha = \alpha^\top y = <<norm>>$.
@ask alpha
$\alpha$
@ask norm
$\|w\|^2$
@prove
en: Now let $\sigma$ vary. Find $\|w\|^2$ as a function of $r = k(x_1, x_2)$, and its limits as
  $\sigma \to 0$ and $\sigma \to \infty$. Explain both limits by the position of the four images.
de: Nun sei $\sigma$ variabel. Bestimmen Sie $\|w\|^2$ als Funktion von $r = k(x_1, x_2)$ und die
  Grenzwerte für $\sigma \to 0$ und $\sigma \to \infty$. Erklären Sie beide Grenzwerte anhand der
  Lage der vier Bildpunkte.
@step 1.5
$Ky = (<<polynomial of 1; r; r^2>>)\, y \implies \|w\|^2 = 4 / (<<polynomial of 1; r; r^2>>)$.
@step 1.5
en: As $\sigma \to 0$, $r \to 0$ and $\|w\|^2 \to 4$: the images become orthonormal. As
  $\sigma \to \infty$, $r \to 1$ and $\|w\|^2 \to \infty$: the images merge, and only a long $w$
  gives them different values.
de: Für $\sigma \to 0$ gilt $r \to 0$ und $\|w\|^2 \to 4$: Die Bilder werden orthonormal. Für
  $\sigma \to \infty$ gilt $r \to 1$ und $\|w\|^2 \to \infty$: Die Bilder rücken zusammen, und nur
  ein langes $w$ gibt ihnen verschiedene Werte.
@prove
en: Prove for any Gaussian kernel and any $f(x) = \langle w, \phi(x) \rangle$ that
  $|f(x) - f(x')| \le \|w\|\, \|x - x'\| / \sigma$. You may use $e^{-t} \ge 1 - t$.
de: Beweisen Sie für jeden Gauß-Kern und jedes $f(x) = \langle w, \phi(x) \rangle$ die Abschätzung
  $|f(x) - f(x')| \le \|w\|\, \|x - x'\| / \sigma$. Sie dürfen $e^{-t} \ge 1 - t$ verwenden.
@step 1.5
Cauchy–Schwarz: $|f(x) - f(x')| \le \|w\|\, \|\phi(x) - \phi(x')\|$.
@step 1.5
$\|\phi(x) - \phi(x')\|^2 = 2 - 2k(x, x') \le \|x - x'\|^2 / \sigma^2$.
@prove
en: Prove for any Gaussian kernel: the nearest neighbour of a point is the same in the input space
  and in the feature space, and no two images are $\sqrt 2$ or more apart.
de: Beweisen Sie für jeden Gauß-Kern: Der nächste Nachbar eines Punktes ist im Eingaberaum und im
  Merkmalsraum derselbe, und je zwei Bildpunkte haben einen Abstand kleiner als $\sqrt 2$.
@step 1.5
$\|\phi(x) - \phi(x')\|^2 = 2 - 2k(x, x') = 2 - 2e^{-\|x - x'\|^2 / (2\sigma^2)} < 2$.
@step 1.5
en: This grows strictly with $\|x - x'\|$, so both distances order the points alike.
de: Das wächst streng monoton in $\|x - x'\|$; beide Abstände ordnen die Punkte also gleich.
@prove
en: Keep only two points $p \ne q$, with the labels $+1$ and $-1$. Find the interpolant $f$ for any
  $\sigma$, and prove that the set where $f(x) = 0$ does not depend on $\sigma$.
de: Betrachten Sie nur zwei Punkte $p \ne q$ mit den Labels $+1$ und $-1$. Bestimmen Sie die
  Interpolierende $f$ für beliebiges $\sigma$ und beweisen Sie, dass die Menge mit $f(x) = 0$ nicht
  von $\sigma$ abhängt.
@step 1.5
$r = k(p, q) < 1$, $\ Ky = (1 - r)\, y \implies f(x) = (k(p, x) - k(q, x)) / (1 - r)$.
@step 1.5
en: $k$ falls strictly with the distance, so $f(x) = 0$ exactly if $\|x - p\| = \|x - q\|$.
de: $k$ fällt streng monoton mit dem Abstand, also gilt $f(x) = 0$ genau für
  $\|x - p\| = \|x - q\|$.
@prove
en: Let $g(x) = \sum_j \beta_j k(x_j, x) + b$ with any $\beta$, and $b < 0$. Prove that the set
  where $g(x) \ge 0$ is bounded. What does that mean for a new point far from the data?
de: Sei $g(x) = \sum_j \beta_j k(x_j, x) + b$ mit beliebigem $\beta$ und $b < 0$. Beweisen Sie, dass
  die Menge mit $g(x) \ge 0$ beschränkt ist. Was bedeutet das für einen neuen Punkt fern der Daten?
@step 2
en: At a distance of at least $d$ from all $x_j$, we have
  $g(x) \le e^{-d^2 / (2\sigma^2)} \sum_j |\beta_j| + b$, which is negative for a large $d$.
de: Hat $x$ von allen $x_j$ mindestens den Abstand $d$, so ist
  $g(x) \le e^{-d^2 / (2\sigma^2)} \sum_j |\beta_j| + b$, und das ist für großes $d$ negativ.
@step 1
en: The bias alone decides its class, whichever training point is nearest.
de: Über seine Klasse entscheidet allein der Bias, gleich welcher Trainingspunkt am nächsten liegt.
@prove
en: Prove that $f$ is $0$ at the centre of the square, and that $|f(x)| \le \|w\|$ everywhere.
de: Beweisen Sie, dass $f$ im Mittelpunkt des Quadrats $0$ ist und dass überall $|f(x)| \le \|w\|$
  gilt.
@step 1.5
en: The centre has the same kernel value with each corner, and $\sum_j \alpha_j = 0$.
de: Der Mittelpunkt hat mit jeder Ecke denselben Kernwert, und es ist $\sum_j \alpha_j = 0$.
@step 1.5
Cauchy–Schwarz: $|f(x)| = |\langle w, \phi(x) \rangle| \le \|w\| \sqrt{k(x, x)} = \|w\|$.
@prove
en: Every point $x$ is replaced by $sQx + v$, with an orthogonal matrix $Q$ and $s > 0$. Which width
  gives the old Gram matrix? Prove it. Can a new width also make up for stretching the square into a
  rectangle with unequal sides?
de: Jeder Punkt $x$ wird durch $sQx + v$ ersetzt, mit einer orthogonalen Matrix $Q$ und $s > 0$.
  Welche Breite ergibt die alte Gram-Matrix? Beweisen Sie das. Kann eine neue Breite auch
  ausgleichen, dass das Quadrat zu einem Rechteck mit ungleichen Seiten gestreckt wird?
@step 1.5
en: The new distances are $\|sQ(x - x')\| = s\, \|x - x'\|$, so the width is $s\sigma$.
de: Die neuen Abstände sind $\|sQ(x - x')\| = s\, \|x - x'\|$, die Breite ist also $s\sigma$.
@step 1.5
en: No. The sides then differ in length, so their kernel values differ for every width. In the old
  Gram matrix they are equal.
de: Nein. Die Seiten sind dann verschieden lang, ihre Kernwerte also bei jeder Breite verschieden.
  In der alten Gram-Matrix sind sie gleich.
@prove
en: Prove that the product of two Gaussian kernels is a Gaussian kernel, and find its width. For
  which $t > 0$ is the power $k^t$ a kernel?
de: Beweisen Sie, dass das Produkt zweier Gauß-Kerne ein Gauß-Kern ist, und bestimmen Sie seine
  Breite. Für welche $t > 0$ ist die Potenz $k^t$ ein Kern?
@step 1.5
en: The exponents add, so the width is
de: Die Exponenten addieren sich, die Breite ist also
$(\sigma_1^{-2} + \sigma_2^{-2})^{-1/2}$.
@step 1.5
en: For all of them: $k^t$ is the Gaussian kernel of width $\sigma / \sqrt t$.
de: Für alle: $k^t$ ist der Gauß-Kern der Breite $\sigma / \sqrt t$.
@prove
en: Prove that no feature map of $k$ has finitely many features. *Hint:* take points that are far
  apart.
de: Beweisen Sie, dass keine Merkmalsabbildung von $k$ mit endlich vielen Merkmalen auskommt.
  *Hinweis:* Wählen Sie weit voneinander entfernte Punkte.
@step 1.5
en: With $D$ features, every Gram matrix $\Phi\Phi^\top$ has rank at most $D$.
de: Bei $D$ Merkmalen hat jede Gram-Matrix $\Phi\Phi^\top$ höchstens den Rang $D$.
@step 1.5
en: As $D + 1$ points move apart, their Gram matrix tends to $I$ and its determinant to $1$. So the
  rank $D + 1$ occurs. Theorem 2.3, if named, also shows this.
de: Rücken $D + 1$ Punkte auseinander, so geht ihre Gram-Matrix gegen $I$ und deren Determinante
  gegen $1$. Der Rang $D + 1$ kommt also vor. Das folgt auch aus Satz 2.3.
@prove
en: Prove for any Gaussian kernel: the images of two different points $p$ and $q$ form an acute
  angle, and the midpoint of these images is not the image of any point.
de: Beweisen Sie für jeden Gauß-Kern: Die Bilder zweier verschiedener Punkte $p$ und $q$ schließen
  einen spitzen Winkel ein, und die Mitte zwischen diesen Bildern ist nicht das Bild eines Punktes.
@step 1.5
en: All images have length $1$, so the cosine is $k(p, q)$, which lies strictly between $0$ and $1$.
de: Alle Bilder haben die Länge $1$; der Kosinus ist also $k(p, q)$ und liegt echt zwischen $0$ und
  $1$.
@step 1.5
$\|\frac12 (\phi(p) + \phi(q))\|^2 = \frac12 (1 + k(p, q)) < 1$,
en: so the midpoint is too short to be an image.
de: die Mitte ist also kürzer als jedes Bild.
"""
SIDES = [(2, 0), (4, 0), (1, 1), (3, 1), (2, 2)]  # with even squared lengths
# Each is an eigenvector of the Gram matrix.
LABELS = [[1, -1, 1, -1], [-1, 1, -1, 1], [1, 1, -1, -1], [1, -1, -1, 1]]


class Drawn(Given):
    X: list[list[int]]  # the corners, in order around the square
    y: list[int]
    half: int  # half the squared side
    base: int  # neighbours have the kernel value 1 / base


def draw(rng: Random) -> Drawn:
    u, v = rng.choice(SIDES)
    X = np.array([[0, 0], [u, v], [u - v, u + v], [-v, u]]) + rng.choices([-1, 0, 1], k=2)
    return Drawn(
        X=X.tolist(), y=rng.choice(LABELS), half=(u * u + v * v) // 2, base=rng.randint(2, 4)
    )


def solve(g: Drawn) -> Values:
    r = Fraction(1, g.base)
    first_row = exact([1, r, r * r, r])  # itself, a neighbour, the far corner, a neighbour
    K = exact([np.roll(first_row, i) for i in range(4)])
    is_xor = g.y[0] == g.y[2]
    polynomial = [1, -2, 1] if is_xor else [1, 0, -1]
    eigenvalue = exact(polynomial) @ exact([1, r, r * r])
    return dict(
        K=K,
        polynomial=polynomial,
        eigenvalue=eigenvalue,
        alpha=exact(g.y) / eigenvalue,
        norm=4 / eigenvalue,
    )


def check(g: Drawn) -> Values:
    def eigenvalue(K: np.ndarray) -> float:
        return float(g.y @ K @ g.y) / len(g.y)

    K = kc.Gaussian(math.sqrt(g.half / math.log(g.base))).gram(floats(g.X))
    alpha = np.linalg.solve(K, g.y)
    # The eigenvalue is a quadratic in r = K[0, 1], so three widths determine it.
    others = [kc.Gaussian(sigma).gram(floats(g.X)) for sigma in (1, 2, 4)]
    polynomial = np.polyfit([M[0, 1] for M in others], [eigenvalue(M) for M in others], 2)
    return dict(
        K=K,
        polynomial=polynomial[::-1],
        eigenvalue=eigenvalue(K),
        alpha=alpha,
        norm=alpha @ K @ alpha,
    )
