"""Maximise the evidence of a linear kernel in its amplitude and the noise."""

from random import Random

import numpy as np

from exams.exact import Given, Values, exact, floats, least

CHAPTER = 9
POINTS = 8
TEXT = r"""
@title
en: Maximising the evidence
de: Maximierung der Evidenz
@given
en: A Gaussian process has the mean zero, the kernel $a\, xx'$ with $a \ge 0$, and the noise
  variance $s > 0$. Collect its $N \ge 2$ inputs in a vector $x \ne 0$. Then the targets $y$ have
  the covariance $C = a\, xx^\top + sI$. Put
de: Ein Gauß-Prozess hat den Erwartungswert null, den Kern $a\, xx'$ mit $a \ge 0$ und die
  Rauschvarianz $s > 0$. Seine $N \ge 2$ Eingaben bilden den Vektor $x \ne 0$. Die Zielwerte $y$
  haben dann die Kovarianz $C = a\, xx^\top + sI$. Wir schreiben
$$u = s + a \|x\|^2, \qquad p = (x^\top y)^2 / \|x\|^2, \qquad r = \|y\|^2 - p.$$
@argue
en: Find the eigenvalues of $C$, and show that the log marginal likelihood is
de: Bestimmen Sie die Eigenwerte von $C$ und zeigen Sie, dass für die logarithmierte marginale
  Likelihood $\mathcal L$ gilt:
$$\mathcal L = -\tfrac12 \big(\ln u + p/u + (N - 1) \ln s + r/s + N \ln 2\pi\big).$$
@step 1.5
en: $Cx = ux$, and $Cv = sv$ for all $v \perp x$. So $|C| = u s^{N-1}$.
de: Es ist $Cx = ux$ und $Cv = sv$ für alle $v \perp x$. Also ist $|C| = u s^{N-1}$.
@step 1.5
en: The parts of $y$ parallel and orthogonal to $x$ have the squared lengths $p$ and $r$, so
  $y^\top C^{-1} y = p/u + r/s$. Put both into equation (9.2).
de: Die Anteile von $y$ parallel und senkrecht zu $x$ haben die quadrierten Längen $p$ und $r$, also
  ist $y^\top C^{-1} y = p/u + r/s$. Beides setzt man in Gleichung (9.2) ein.
@compute
en: Find the $a$ and $s$ that maximise $\mathcal L$ for $x = <<x>>$ and $y = <<y>>$.
de: Bestimmen Sie für $x = <<x>>$ und $y = <<y>>$ die Werte $a$ und $s$, die $\mathcal L$
  maximieren.
@step 1
$p = <<p>>$, $\ r = <<r>>$.
@step 2
en: The terms in $u$ and in $s$ are separate. Their derivatives change sign at $u = p$ and at
  $s = r / (N - 1) = <<s>>$. This is feasible, since $p \ge s$. So
de: Die Terme in $u$ und in $s$ sind getrennt. Ihre Ableitungen wechseln das Vorzeichen bei $u = p$
  und bei $s = r / (N - 1) = <<s>>$. Wegen $p \ge s$ ist das zulässig. Also ist
$a = (p - s) / \|x\|^2 = <<a>>$.
@ask a
$a$
@ask s
$s$
@prove
en: For other data let $s$ be fixed, with $p < s$. Which $a$ is best? Prove it, and interpret the
  result.
de: Für andere Daten sei $s$ fest und $p < s$. Welches $a$ ist optimal? Beweisen Sie Ihre Antwort
  und interpretieren Sie sie.
@step 2
en: $\partial \mathcal L / \partial u = (p - u) / (2u^2) < 0$ for all $u \ge s$, so $a = 0$. The
  trend is no larger than noise would make it, and the evidence switches the input off.
de: $\partial \mathcal L / \partial u = (p - u) / (2u^2) < 0$ für alle $u \ge s$, also ist $a = 0$.
  Der Trend ist nicht größer, als das Rauschen erwarten lässt, und die Evidenz schaltet die Eingabe
  ab.
@prove
en: For other data let $y$ be a multiple of $x$, and not $0$. Show that $\mathcal L$ has no maximum,
  and interpret the result.
de: Für andere Daten sei $y \ne 0$ ein Vielfaches von $x$. Zeigen Sie, dass $\mathcal L$ kein
  Maximum hat, und interpretieren Sie das Ergebnis.
@step 2
en: Now $r = 0$. Hold $u = p$ and let $s \to 0$: then $\mathcal L \to \infty$. The line fits
  exactly, so less noise always explains the data better.
de: Nun ist $r = 0$. Hält man $u = p$ fest, so gilt $\mathcal L \to \infty$ für $s \to 0$. Die
  Gerade passt exakt, also erklärt weniger Rauschen die Daten stets besser.
@prove
en: Show that the fit term $-\frac12 y^\top C^{-1} y$ alone has no maximum in $a$ and $s$, for
  $y \ne 0$. Which term of $\mathcal L$ keeps $s$ from growing without limit, and what does it
  measure?
de: Zeigen Sie, dass der Datenterm $-\frac12 y^\top C^{-1} y$ allein für $y \ne 0$ kein Maximum in
  $a$ und $s$ hat. Welcher Term von $\mathcal L$ verhindert, dass $s$ beliebig groß wird, und was
  misst er?
@step 2
en: $-\frac12 (p/u + r/s)$ is negative, and tends to $0$ as $s \to \infty$. But then
  $-\frac12 \ln |C| \to -\infty$. It measures complexity: how widely the model spreads its
  probability.
de: $-\frac12 (p/u + r/s)$ ist negativ und geht für $s \to \infty$ gegen $0$. Dabei gilt aber
  $-\frac12 \ln |C| \to -\infty$. Dieser Term misst die Komplexität: wie breit das Modell seine
  Wahrscheinlichkeit verteilt.
@prove
en: In any data set, all targets are multiplied by $c > 0$. How do the best $a$ and $s$, and the
  largest value of $\mathcal L$, change? Prove your answer.
de: In einem beliebigen Datensatz werden alle Zielwerte mit $c > 0$ multipliziert. Wie ändern sich
  die optimalen Werte $a$ und $s$ und das Maximum von $\mathcal L$? Beweisen Sie Ihre Antwort.
@step 2
en: $p$ and $r$ are multiplied by $c^2$. If $a$ and $s$ are too, then $p/u$ and $r/s$ stay, and
  $\mathcal L$ changes by the constant $-N \ln c$. So this takes the old optimum to the new one.
de: $p$ und $r$ werden mit $c^2$ multipliziert. Tut man das auch mit $a$ und $s$, so bleiben $p/u$
  und $r/s$ gleich, und $\mathcal L$ ändert sich um die Konstante $-N \ln c$. So geht also das alte
  Optimum in das neue über.
@prove
en: Show that the posterior mean at $x_*$ is $(1 - s/u)\, \hat w\, x_*$, where
  $\hat w = x^\top y / \|x\|^2$ is the least-squares slope. What does the noise do to the slope?
de: Zeigen Sie, dass der A-posteriori-Erwartungswert bei $x_*$ gleich $(1 - s/u)\, \hat w\, x_*$
  ist, wobei $\hat w = x^\top y / \|x\|^2$ die Steigung nach der Methode der kleinsten Quadrate ist.
  Wie wirkt das Rauschen auf die Steigung?
@step 2
$C^{-1} x = x/u \implies a\, x_*\, x^\top C^{-1} y = (a \|x\|^2 / u)\, \hat w\, x_*$,
$\ a \|x\|^2 = u - s$.
en: The noise shrinks the slope towards $0$.
de: Das Rauschen zieht die Steigung zur $0$ hin.
"""
SOLVER_SCALE = 20  # a flatter objective keeps the solver's first steps short


class Drawn(Given):
    x: list[int]
    y: list[int]


def draw(rng: Random) -> Drawn:
    x = sorted(rng.sample(range(-2, 4), rng.randint(3, 4)))
    trend = rng.choice([-2, -1, 1, 2])
    return Drawn(x=x, y=[trend * value + rng.randint(-2, 2) for value in x])


def solve(g: Drawn) -> Values | None:
    x = exact(g.x)
    y = exact(g.y)
    p = (x @ y) ** 2 / (x @ x)
    r = y @ y - p
    s = r / (len(x) - 1)
    if not 0 < s < p or p.denominator > 2:
        return None  # the optimum lies on a boundary, or the fractions are awkward
    return dict(p=p, r=r, s=s, a=(p - s) / (x @ x))


def check(g: Drawn) -> Values:
    x = floats(g.x)
    y = floats(g.y)

    def negative_evidence(logs: np.ndarray) -> float:
        a, s = np.exp(logs)
        C = a * np.outer(x, x) + s * np.eye(len(x))
        return (np.linalg.slogdet(C)[1] + y @ np.linalg.solve(C, y)) / SOLVER_SCALE

    a, s = np.exp(least(negative_evidence, [0, 0]))
    weight, residuals, *_ = np.linalg.lstsq(x[:, None], y, rcond=None)
    return dict(p=((weight * x) ** 2).sum(), r=residuals[0], s=s, a=a)
