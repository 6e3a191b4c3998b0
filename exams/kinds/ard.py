"""The gradient of the evidence in two length scales."""

import math
from fractions import Fraction
from random import Random

import numpy as np

import kerncourse as kc
from exams.exact import Given, Values, eliminate, exact, floats, slope

CHAPTER = 9
POINTS = 7
TEXT = r"""
@title
en: Automatic relevance determination
de: Automatische Relevanzbestimmung
@given
en: Under ARD, the targets have the covariances
de: Im ARD-Modell haben die Zielwerte die Kovarianzen
$$C_{ij} = \frac1\lambda \exp\Big(-\sum_k \frac{(x_{ik} - x_{jk})^2}{2 l_k^2}\Big) +
\delta_{ij} \sigma_y^2.$$
en: We observe $y = <<y>>$ at $x_1 = <<X[0]>>$ and $x_2 = <<X[1]>>$. Let $\lambda = <<lam>>$,
  $\sigma_y^2 = <<noise>>$ and $(l_1^2, l_2^2) = <<squares>> / \ln 2$. The log marginal likelihood
  $\mathcal L$ has the derivatives
  $\partial \mathcal L / \partial t = \frac12 \sum_{i,j} W_{ij}\, \partial C_{ij} / \partial t$,
  where
de: Beobachtet wird $y = <<y>>$ bei $x_1 = <<X[0]>>$ und $x_2 = <<X[1]>>$. Seien
  $\lambda = <<lam>>$, $\sigma_y^2 = <<noise>>$ und $(l_1^2, l_2^2) = <<squares>> / \ln 2$. Die
  logarithmierte marginale Likelihood $\mathcal L$ hat die Ableitungen
  $\partial \mathcal L / \partial t = \frac12 \sum_{i,j} W_{ij}\, \partial C_{ij} / \partial t$ mit
$W = \alpha\alpha^\top - C^{-1}$, $\ \alpha = C^{-1} y$.
@compute
en: Compute $C$, $\alpha$ and $W_{12}$.
de: Berechnen Sie $C$, $\alpha$ und $W_{12}$.
@step 1
$C = <<C>>$.
@step 1.5
$\alpha = <<alpha>>$, $\ W_{12} = <<W>>$.
@ask C
$C$
@ask alpha
$\alpha$
@ask W
$W_{12}$
@argue
en: Derive $\partial C_{ij} / \partial \ln l_k$ in general.
de: Leiten Sie $\partial C_{ij} / \partial \ln l_k$ allgemein her.
@step 1
en: By the chain rule, with $\partial l_k^{-2} / \partial \ln l_k = -2 l_k^{-2}$, it is
de: Nach der Kettenregel mit $\partial l_k^{-2} / \partial \ln l_k = -2 l_k^{-2}$ ergibt sich
$(C_{ij} - \delta_{ij} \sigma_y^2)\, (x_{ik} - x_{jk})^2 / l_k^2$.
@compute
en: Compute $\partial \mathcal L / \partial \ln l_k$ for $k = 1, 2$. Does a step of gradient ascent
  make the length scales longer or shorter?
de: Berechnen Sie $\partial \mathcal L / \partial \ln l_k$ für $k = 1, 2$. Werden die Längenskalen
  in einem Schritt des Gradientenaufstiegs größer oder kleiner?
@step 1.5
$W_{12}\, C_{12}\, (x_{1k} - x_{2k})^2 / l_k^2$: $\ <<gradient>> \ln 2$.
@step 0.5 if longer
en: Both grow.
de: Beide werden größer.
@step 0.5 if not longer
en: Both shrink.
de: Beide werden kleiner.
@ask gradient
$(\partial \mathcal L / \partial \ln l_1,\ \partial \mathcal L / \partial \ln l_2) \,/ \ln 2$
@prove
en: In any data set, the first coordinate of every point is multiplied by $<<unit>>$. How do the
  optimal length scales change? May we rank the coordinates' relevance by them?
de: In einem beliebigen Datensatz wird die erste Koordinate aller Punkte mit $<<unit>>$
  multipliziert. Wie ändern sich die optimalen Längenskalen? Kann man an ihnen ablesen, welche
  Koordinate am wichtigsten ist?
@step 1.5
en: $C$ depends only on the $x_{ik} / l_k$, so $l_1$ is multiplied by $<<unit>>$ and the rest stay.
  A ranking means something only for coordinates on a common scale.
de: $C$ hängt nur von den $x_{ik} / l_k$ ab; also wird $l_1$ mit $<<unit>>$ multipliziert, die
  übrigen Längenskalen bleiben gleich. Vergleichen lassen sie sich nur bei gleich skalierten
  Koordinaten.
@prove
en: Show that these two observations cannot determine both length scales, even if $\lambda$ and
  $\sigma_y^2$ are known.
de: Zeigen Sie, dass diese zwei Beobachtungen nicht beide Längenskalen festlegen können, selbst
  wenn $\lambda$ und $\sigma_y^2$ bekannt sind.
@step 1.5
en: They enter $\mathcal L$ only through the number $\sum_k (x_{1k} - x_{2k})^2 / l_k^2$, which is
  constant along whole curves of pairs $(l_1, l_2)$.
de: Sie gehen in $\mathcal L$ nur über die Zahl $\sum_k (x_{1k} - x_{2k})^2 / l_k^2$ ein, und diese
  ist auf ganzen Kurven von Paaren $(l_1, l_2)$ konstant.
@prove
en: Show for any data that $C$ stops depending on coordinate $k$ as $l_k \to \infty$, and that
  $\partial \mathcal L / \partial \ln l_k \to 0$.
de: Zeigen Sie für beliebige Daten, dass $C$ für $l_k \to \infty$ nicht mehr von der $k$-ten
  Koordinate abhängt und dass $\partial \mathcal L / \partial \ln l_k \to 0$ gilt.
@step 1.5
en: $(x_{ik} - x_{jk})^2 / l_k^2 \to 0$, both in the exponent and as a factor of the derivative. $W$
  stays bounded, since the noise keeps the limit of $C$ invertible.
de: $(x_{ik} - x_{jk})^2 / l_k^2 \to 0$, im Exponenten wie als Faktor der Ableitung. $W$ bleibt
  beschränkt, da der Grenzwert von $C$ wegen des Rauschens invertierbar ist.
@prove
en: Show for any data that $C$ is strictly positive definite if $\sigma_y^2 > 0$. You may use that
  the Gaussian kernel of width $1$ is a kernel.
de: Zeigen Sie für beliebige Daten, dass $C$ für $\sigma_y^2 > 0$ strikt positiv definit ist. Sie
  dürfen verwenden, dass der Gauß-Kern der Breite $1$ ein Kern ist.
@step 1.5
en: The first term is $1/\lambda$ times that kernel on the points with the coordinates
  $x_{ik} / l_k$, so it is semidefinite. Hence
de: Der erste Summand ist das $1/\lambda$-Fache dieses Kerns auf den Punkten mit den Koordinaten
  $x_{ik} / l_k$, also semidefinit. Daher gilt
$a \ne 0 \implies a^\top C a \ge \sigma_y^2 \|a\|^2 > 0$.
@prove
en: Show for any data that $\|\alpha\|^2 = \operatorname{tr} C^{-1}$ wherever $\mathcal L$ has a
  maximum with $\sigma_y^2 > 0$.
de: Zeigen Sie für beliebige Daten, dass $\|\alpha\|^2 = \operatorname{tr} C^{-1}$ in jedem Maximum
  von $\mathcal L$ mit $\sigma_y^2 > 0$ gilt.
@step 1.5
$\partial C_{ij} / \partial \sigma_y^2 = \delta_{ij} \implies
0 = \partial \mathcal L / \partial \sigma_y^2 = \frac12 \operatorname{tr} W
= \frac12 (\|\alpha\|^2 - \operatorname{tr} C^{-1})$.
"""
# The two coordinates' shares of the exponent, in quarters. They add up to whole halvings.
QUARTERS = [(1, 3), (3, 1), (2, 2), (2, 6), (6, 2), (4, 4)]


class Drawn(Given):
    X: np.ndarray
    y: list[int]
    squares: np.ndarray  # the squared length scales, times ln 2
    lam: Fraction
    noise: int
    unit: int


def draw(rng: Random) -> Drawn:
    start = exact(rng.choices([-1, 0, 1], k=2))
    apart = exact(rng.choices([1, 2, 3], k=2))
    shares = exact(rng.choice(QUARTERS)) / 4
    return Drawn(
        X=np.array([start, start + apart]),
        y=rng.sample(range(-4, 6), 2),
        squares=apart**2 / shares / 2,
        lam=Fraction(1, rng.choice([1, 2, 4])),
        noise=rng.randint(1, 2),
        unit=rng.choice([10, 100, 1000]),
    )


def solve(g: Drawn) -> Values | None:
    ratios = (g.X[0] - g.X[1]) ** 2 / g.squares
    halvings = int(sum(ratios) / 2)
    variance = 1 / g.lam + g.noise
    covariance = Fraction(1, 2) ** halvings / g.lam
    C = exact([[variance, covariance], [covariance, variance]])
    alpha = eliminate(C, g.y)
    W = alpha[0] * alpha[1] + covariance / (variance**2 - covariance**2)
    if W == 0:
        return None
    return dict(C=C, alpha=alpha, W=W, gradient=W * covariance * ratios, longer=W > 0)


def check(g: Drawn) -> Values:
    k = float(1 / g.lam) * kc.ARD(np.sqrt(floats(g.squares) / math.log(2)))
    X = floats(g.X)
    y = floats(g.y)
    C = k.gram(X) + g.noise * np.eye(2)
    _, all_slopes = kc.log_marginal_likelihood(k, g.noise, X, y, gradient=True)
    gradient = all_slopes[1:3] / math.log(2)  # between the amplitude's and the noise's

    def evidence(added_covariance: float) -> float:
        """Less its constant, with C₁₂ and C₂₁ moved together. Its slope is then W₁₂."""
        moved = C + added_covariance * (1 - np.eye(2))
        return -(np.linalg.slogdet(moved)[1] + y @ np.linalg.solve(moved, y)) / 2

    return dict(
        C=C,
        alpha=np.linalg.solve(C, y),
        W=slope(evidence, 0),
        gradient=gradient,
        longer=gradient[0] > 0,
    )
