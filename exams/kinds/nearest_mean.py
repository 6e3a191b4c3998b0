"""Apply the kernel trick to the classifier that picks the nearer class mean."""

import math
from random import Random

import numpy as np

from exams.exact import Given, Values, exact, gram

CHAPTER = 1
POINTS = 7
TEXT = r"""
@title
en: The nearer mean
de: Klassifikation nach dem nächsten Mittelwert
@given
en: Let $k$ be a kernel with the feature map $\phi$. Of the training points $x_i$, $n_+$ have the
  label $y_i = +1$ and $n_-$ have $y_i = -1$. The images of the two classes have the means $\mu_+$
  and $\mu_-$. We classify by the sign of
de: Sei $k$ ein Kern mit Merkmalsabbildung $\phi$. Von den Trainingspunkten $x_i$ haben $n_+$ das
  Label $y_i = +1$ und $n_-$ das Label $y_i = -1$. Die Bilder der beiden Klassen haben die
  Mittelwerte $\mu_+$ und $\mu_-$. Klassifiziert wird nach dem Vorzeichen von
$$f(x) = \tfrac12 \|\phi(x) - \mu_-\|^2 - \tfrac12 \|\phi(x) - \mu_+\|^2.$$
@argue
en: Show that $f(x) = \sum_i \beta_i k(x_i, x) + b$. Express $\beta_i$ and $b$ without $\phi$.
de: Zeigen Sie, dass $f(x) = \sum_i \beta_i k(x_i, x) + b$ gilt. Geben Sie $\beta_i$ und $b$ ohne
  $\phi$ an.
@step 1
$f(x) = \langle \mu_+ - \mu_-, \phi(x) \rangle + \frac12 (\|\mu_-\|^2 - \|\mu_+\|^2)$.
@step 1.5
en: So $\beta_i = \pm 1/n_\pm$ by class, and $b$ is the second term, where
de: Also ist $\beta_i = \pm 1/n_\pm$ je nach Klasse, und $b$ ist der zweite Summand mit
$\|\mu_\pm\|^2 = n_\pm^{-2} \sum_{i, j:\, y_i = y_j = \pm 1} k(x_i, x_j)$.
@compute
en: Let $k(x, x') = (xx' + <<c>>)^2$. The points $<<x[0]>>$ and $<<x[1]>>$ have the label $+1$, and
  the point $<<x[2]>>$ has the label $-1$. Write $f$ as a polynomial in $x$, and classify
  $x_* = <<new>>$.
de: Sei $k(x, x') = (xx' + <<c>>)^2$. Die Punkte $<<x[0]>>$ und $<<x[1]>>$ haben das Label $+1$, der
  Punkt $<<x[2]>>$ hat das Label $-1$. Schreiben Sie $f$ als Polynom in $x$ und klassifizieren Sie
  $x_* = <<new>>$.
@step 1
$\|\mu_+\|^2 = <<plus>>$, $\|\mu_-\|^2 = <<minus>>$, $b = <<f[2]>>$.
@step 1.5
$f(x) = <<f of x^2; x; 1>>$, $f(x_*) = <<value>>$;
en: the class is $<<signed label>>$.
de: die Klasse ist $<<signed label>>$.
@ask f
en: The coefficients of $x^2$, $x$ and $1$
de: Die Koeffizienten von $x^2$, $x$ und $1$
@ask value
$f(x_*)$
@prove
en: Does $f$ change if a kernel $k$ is replaced by $k + <<shift>>$? Prove your answer.
de: Ändert sich $f$, wenn man einen Kern $k$ durch $k + <<shift>>$ ersetzt? Beweisen Sie Ihre
  Antwort.
@step 2
en: No. The new kernel has the feature map $(\phi(x), \sqrt{<<shift>>})$. The means have the same
  last coordinate, so it cancels in both distances.
de: Nein. Der neue Kern hat die Merkmalsabbildung $(\phi(x), \sqrt{<<shift>>})$. Die Mittelwerte
  haben dieselbe letzte Koordinate; sie fällt also in beiden Abständen weg.
@prove in chapter 2
en: Take a Gaussian kernel and distinct training points, with $n_+ = <<shift>>\, n_-$. Which class
  does a point that is no training point get as $\sigma \to 0$? Prove your answer.
de: Betrachten Sie einen Gauß-Kern und paarweise verschiedene Trainingspunkte mit
  $n_+ = <<shift>>\, n_-$. Welche Klasse erhält für $\sigma \to 0$ ein Punkt, der kein
  Trainingspunkt ist? Beweisen Sie Ihre Antwort.
@step 2
en: $K \to I$ and $k(x_i, x) \to 0$, so $f(x) \to \frac12 (1/n_- - 1/n_+) > 0$: the positive class.
de: Wegen $K \to I$ und $k(x_i, x) \to 0$ gilt $f(x) \to \frac12 (1/n_- - 1/n_+) > 0$: die positive
  Klasse.
@prove
en: Show for any kernel that the mean of $f$ over the positive training points is
  $\frac12 \|\mu_+ - \mu_-\|^2$. Can all of them get a negative $f$?
de: Zeigen Sie für jeden Kern, dass der Mittelwert von $f$ über die positiven Trainingspunkte
  $\frac12 \|\mu_+ - \mu_-\|^2$ ist. Kann $f$ auf allen diesen Punkten negativ sein?
@step 2
en: By (a), $f$ is affine in $\phi(x)$, so its mean is its value for $\phi(x) = \mu_+$. That is
  $\frac12 \|\mu_+ - \mu_-\|^2 \ge 0$, so they cannot.
de: Nach (a) ist $f$ affin in $\phi(x)$; der Mittelwert ist also der Wert für $\phi(x) = \mu_+$. Er
  beträgt $\frac12 \|\mu_+ - \mu_-\|^2 \ge 0$; die Antwort ist also nein.
@prove
en: Prove that $\mu_+$ is the point $c$ of the feature space for which the sum of the
  $\|\phi(x_i) - c\|^2$ over the positive class is least.
de: Beweisen Sie, dass $\mu_+$ derjenige Punkt $c$ des Merkmalsraums ist, für den die Summe der
  $\|\phi(x_i) - c\|^2$ über die positive Klasse am kleinsten ist.
@step 2
en: The $\phi(x_i) - \mu_+$ sum to $0$, so the mixed term vanishes:
de: Die $\phi(x_i) - \mu_+$ haben die Summe $0$, also fällt der gemischte Term weg:
$\sum_i \|\phi(x_i) - c\|^2 = \sum_i \|\phi(x_i) - \mu_+\|^2 + n_+ \|\mu_+ - c\|^2$.
@prove
en: Let $f_1$ and $f_2$ belong to the kernels $k_1$ and $k_2$. Show that $k_1 + k_2$ gives
  $f_1 + f_2$. What follows for a point that both put into the positive class?
de: Zu den Kernen $k_1$ und $k_2$ gehören die Funktionen $f_1$ und $f_2$. Zeigen Sie, dass
  $k_1 + k_2$ die Funktion $f_1 + f_2$ ergibt. Was folgt für einen Punkt, den beide der positiven
  Klasse zuordnen?
@step 2
en: By (a), the $\beta_i$ do not depend on the kernel, and $b$ is linear in it. So is $f$, then. A
  sum of positive values is positive, so the point keeps its class.
de: Nach (a) hängen die $\beta_i$ nicht vom Kern ab, und $b$ ist linear im Kern, also auch $f$. Eine
  Summe positiver Werte ist positiv; der Punkt behält also seine Klasse.
@prove
en: Show for any kernel that $f$ is constant only if $\mu_+ = \mu_-$.
de: Zeigen Sie für jeden Kern, dass $f$ nur dann konstant ist, wenn $\mu_+ = \mu_-$ gilt.
@step 2
en: By (a), the means of $f$ over the two classes differ by
  $\langle \mu_+ - \mu_-, \mu_+ - \mu_- \rangle$. For a constant $f$ that is $0$.
de: Nach (a) unterscheiden sich die Mittelwerte von $f$ über die beiden Klassen um
  $\langle \mu_+ - \mu_-, \mu_+ - \mu_- \rangle$. Für konstantes $f$ ist das $0$.
@prove
en: Now $-1$ and $1$ have the label $+1$, and $0$ has the label $-1$. Show that the kernel $xx'$
  gives $f = 0$, and that $(xx')^2$ classifies all three points correctly.
de: Nun haben $-1$ und $1$ das Label $+1$, und $0$ hat das Label $-1$. Zeigen Sie, dass der Kern
  $xx'$ die Funktion $f = 0$ ergibt und dass $(xx')^2$ alle drei Punkte richtig klassifiziert.
@step 2
$\phi(x) = x \implies \mu_+ = \mu_- = 0$; $\ \phi(x) = x^2 \implies \mu_+ = 1$, $\mu_- = 0$,
$f(x) = x^2 - \frac12$, $\ f(\pm 1) > 0 > f(0)$.
@prove
en: Prove for any kernel that
  $(f(x) - f(z))^2 \le \|\mu_+ - \mu_-\|^2\, (k(x, x) - 2k(x, z) + k(z, z))$.
de: Beweisen Sie für jeden Kern die Ungleichung
  $(f(x) - f(z))^2 \le \|\mu_+ - \mu_-\|^2\, (k(x, x) - 2k(x, z) + k(z, z))$.
@step 2
en: By (a), $f(x) - f(z) = \langle \mu_+ - \mu_-, \phi(x) - \phi(z) \rangle$. Apply Cauchy–Schwarz,
  and multiply out $\|\phi(x) - \phi(z)\|^2$.
de: Nach (a) ist $f(x) - f(z) = \langle \mu_+ - \mu_-, \phi(x) - \phi(z) \rangle$. Man wende
  Cauchy-Schwarz an und multipliziere $\|\phi(x) - \phi(z)\|^2$ aus.
@prove
en: Let $p$ be the only positive and $q$ the only negative training point. Show that if
  $k(p, p) = k(q, q)$, then $x$ gets the class of the point with the larger kernel value. Does that
  still hold without this condition?
de: Sei $p$ der einzige positive und $q$ der einzige negative Trainingspunkt. Zeigen Sie, dass $x$
  im Fall $k(p, p) = k(q, q)$ die Klasse des Punktes mit dem größeren Kernwert erhält. Gilt das auch
  ohne diese Voraussetzung?
@step 2
$f(x) = k(p, x) - k(q, x) + \frac12 (k(q, q) - k(p, p))$.
en: The condition removes the last term. Without it the claim fails: for the linear kernel, $p = 3$
  and $x = q = 1$, we have $k(p, x) > k(q, x)$, but $f(x) = -2$.
de: Unter der Voraussetzung entfällt der letzte Term. Ohne sie ist die Aussage falsch: Beim linearen
  Kern mit $p = 3$ und $x = q = 1$ ist $k(p, x) > k(q, x)$, aber $f(x) = -2$.
@prove
en: Every training image is at most $r$ from the mean of its class, and $\|\mu_+ - \mu_-\| > 2r$.
  Prove that all training points are classified correctly.
de: Das Bild jedes Trainingspunktes habe vom Mittelwert seiner Klasse höchstens den Abstand $r$, und
  es sei $\|\mu_+ - \mu_-\| > 2r$. Beweisen Sie, dass alle Trainingspunkte richtig klassifiziert
  werden.
@step 2
en: By the triangle inequality, each image is more than $2r - r = r$ from the other mean, and so
  nearer to its own.
de: Nach der Dreiecksungleichung ist jedes Bild vom anderen Mittelwert weiter als $2r - r = r$
  entfernt, liegt also näher am eigenen.
"""


class Drawn(Given):
    x: list[int]  # two positive points and a negative one
    new: int
    c: int
    shift: int


def draw(rng: Random) -> Drawn:
    *x, new = rng.sample(range(-2, 4), 4)
    return Drawn(x=x, new=new, c=rng.randint(1, 3), shift=rng.randint(2, 5))


def solve(g: Drawn) -> Values | None:
    x = exact(g.x)
    beta = exact([1, 1, -2]) / 2
    K = gram(lambda u, v: (u * v + g.c) ** 2, x)
    plus = K[:2, :2].sum() / 4
    minus = K[2, 2]
    f = [beta @ x**2, 2 * g.c * beta @ x, (minus - plus) / 2]
    value = f[0] * g.new**2 + f[1] * g.new + f[2]
    if value == 0 or f[0] == 0:
        return None
    return dict(plus=plus, minus=minus, f=f, value=value, label=1 if value > 0 else -1)


def check(g: Drawn) -> Values:
    def phi(x: float) -> np.ndarray:
        return np.array([x * x, math.sqrt(2 * g.c) * x, g.c])

    plus = (phi(g.x[0]) + phi(g.x[1])) / 2
    minus = phi(g.x[2])

    def f(x: float) -> float:
        return (math.dist(phi(x), minus) ** 2 - math.dist(phi(x), plus) ** 2) / 2

    return dict(
        plus=plus @ plus,
        minus=minus @ minus,
        f=np.polyfit([0, 1, 2], [f(0), f(1), f(2)], 2),
        value=f(g.new),
        label=np.sign(f(g.new)),
    )
