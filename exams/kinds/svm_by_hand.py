"""Solve a hard-margin SVM on a line from its support vectors, and prove the result optimal."""

from random import Random

import numpy as np

import kerncourse as kc
from exams.exact import Given, Values, eliminate, exact, fit_svm

CHAPTER = 6
POINTS = 8
TEXT = r"""
@title
en: An SVM by hand
de: Eine SVM von Hand
@given
en: An SVM with a hard margin (no slack) has the decision function
  $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$. The four points on the line, their labels and the
  kernel are
de: Eine Hard-Margin-SVM (ohne Schlupf) hat die Entscheidungsfunktion
  $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$. Die vier Punkte auf der Zahlengeraden, ihre Labels und
  der Kern sind
$$(x_i) = <<x>>, \qquad y = <<y>>, \qquad k(x, x') = <<factor c>> xx' + (xx')^2.$$
@compute
en: Assume that $x_1, x_2, x_3$ are the support vectors. Find $f$ as a polynomial in $x$.
de: Nehmen Sie an, dass $x_1, x_2, x_3$ die Stützvektoren sind. Bestimmen Sie $f$ als Polynom in
  $x$.
@step 1.5
en: $f$ is a parabola with $f(x_i) = y_i$ for $i = 1, 2, 3$, so
de: $f$ ist eine Parabel mit $f(x_i) = y_i$ für $i = 1, 2, 3$, also
$f(x) = <<f of x^2; x; 1>>$.
@ask f
en: The coefficients of $x^2$, $x$ and $1$
de: Die Koeffizienten von $x^2$, $x$ und $1$
@compute
en: Find $\alpha$, and the margin $\delta = 1/\|w\|$, where $w$ is the weight vector in feature
  space.
de: Bestimmen Sie $\alpha$ und die Trennbreite $\delta = 1/\|w\|$; dabei ist $w$ der Gewichtsvektor
  im Merkmalsraum.
@step 2
$\sum_i \alpha_i y_i x_i^2 = <<f[0]>>$, $\ <<factor c>> \sum_i \alpha_i y_i x_i = <<f[1]>>$,
$\ \sum_i \alpha_i y_i = 0 \implies \alpha = <<alpha>>$.
@step 0.5
$\|w\|^2 = \sum_i \alpha_i = <<norm>>$, $\ \delta = <<root inverse>>$.
@ask alpha
$\alpha$
@ask inverse
$\delta^2$
@argue
en: Prove that this solution is optimal. For which $C$ does it also solve the SVM with slack?
de: Beweisen Sie, dass diese Lösung optimal ist. Für welche $C$ löst sie auch die SVM mit Schlupf?
@step 1.5
en: The problem is convex, so the KKT conditions suffice: $\alpha_i \ge 0$,
  $\sum_i \alpha_i y_i = 0$, $y_i f(x_i) = 1$ for $i \le 3$, and $y_4 f(x_4) = <<last>> \ge 1$ with
  $\alpha_4 = 0$.
de: Das Problem ist konvex, also genügen die KKT-Bedingungen: $\alpha_i \ge 0$,
  $\sum_i \alpha_i y_i = 0$, $y_i f(x_i) = 1$ für $i \le 3$ und $y_4 f(x_4) = <<last>> \ge 1$ mit
  $\alpha_4 = 0$.
@step 0.5
en: With slack, $\alpha_i \le C$ is needed too: $C \ge <<price>>$.
de: Mit Schlupf muss zusätzlich $\alpha_i \le C$ gelten: $C \ge <<price>>$.
@ask price
en: The smallest such $C$
de: Das kleinste solche $C$
@prove
en: Prove that every hard-margin SVM has $\|w\|^2 = \sum_i \alpha_i$.
de: Beweisen Sie, dass für jede Hard-Margin-SVM $\|w\|^2 = \sum_i \alpha_i$ gilt.
@step 2
en: Since $\alpha_i > 0$ only where $y_i f(x_i) = 1$, and $\sum_i \alpha_i y_i = 0$,
de: Da $\alpha_i > 0$ nur für $y_i f(x_i) = 1$ möglich ist und $\sum_i \alpha_i y_i = 0$ gilt, folgt
$\|w\|^2 = \sum_i \alpha_i y_i \langle w, \phi(x_i) \rangle = \sum_i \alpha_i y_i (f(x_i) - b)
= \sum_i \alpha_i$.
@prove
en: A training point is added to a hard-margin SVM, and the classes stay separable. Prove that the
  margin cannot grow. When does the solution stay the same?
de: Zu den Trainingsdaten einer Hard-Margin-SVM kommt ein Punkt hinzu; die Klassen bleiben trennbar.
  Beweisen Sie, dass die Trennbreite nicht wachsen kann. Wann bleibt die Lösung dieselbe?
@step 2
en: One more constraint shrinks the feasible set, so the least $\|w\|$ cannot fall. The old solution
  stays optimal exactly if it stays feasible: if the new point has $y f(x) \ge 1$.
de: Eine weitere Nebenbedingung verkleinert die zulässige Menge, also kann das minimale $\|w\|$
  nicht sinken. Die alte Lösung bleibt genau dann optimal, wenn sie zulässig bleibt, wenn also für
  den neuen Punkt $y f(x) \ge 1$ gilt.
@prove
en: Prove that every hard-margin SVM has $4\delta^2 \le k(x_i, x_i) - 2k(x_i, x_j) + k(x_j, x_j)$
  whenever $y_i \ne y_j$.
de: Beweisen Sie, dass für jede Hard-Margin-SVM und $y_i \ne y_j$ die Ungleichung
  $4\delta^2 \le k(x_i, x_i) - 2k(x_i, x_j) + k(x_j, x_j)$ gilt.
@step 2
en: The two constraints and Cauchy–Schwarz give
  $2 \le |f(x_i) - f(x_j)| \le \|w\|\, \|\phi(x_i) - \phi(x_j)\|$. Divide by $\|w\|$ and square.
de: Die beiden Nebenbedingungen und Cauchy-Schwarz liefern
  $2 \le |f(x_i) - f(x_j)| \le \|w\|\, \|\phi(x_i) - \phi(x_j)\|$. Man teile durch $\|w\|$ und
  quadriere.
@prove
en: Prove that every hard-margin SVM on two classes has a support vector in each class.
de: Beweisen Sie, dass jede Hard-Margin-SVM für zwei Klassen in jeder Klasse einen Stützvektor hat.
@step 2
en: As $\sum_i \alpha_i y_i = 0$, the coefficients of the two classes have the same sum. If it were
  $0$, then $w = 0$ and $f$ would be constant, and could not be both $\ge 1$ and $\le -1$.
de: Wegen $\sum_i \alpha_i y_i = 0$ haben die Koeffizienten beider Klassen dieselbe Summe. Wäre sie
  $0$, so wäre $w = 0$ und $f$ konstant; $f$ könnte nicht zugleich $\ge 1$ und $\le -1$ sein.
@prove
en: The kernel of a hard-margin SVM is multiplied by $s > 0$. How do $\alpha$, $f$ and the margin
  change? Prove your answer.
de: Der Kern einer Hard-Margin-SVM wird mit $s > 0$ multipliziert. Wie ändern sich $\alpha$, $f$ und
  die Trennbreite? Beweisen Sie Ihre Antwort.
@step 2
en: $\alpha / s$ with the same $b$ gives the same $f$, so it meets the KKT conditions. Then
  $\|w\|^2$ is divided by $s$, and the margin is multiplied by $\sqrt s$.
de: $\alpha / s$ ergibt mit demselben $b$ dasselbe $f$, erfüllt also die KKT-Bedingungen. Dabei wird
  $\|w\|^2$ durch $s$ geteilt und die Trennbreite mit $\sqrt s$ multipliziert.
@prove
en: Prove that adding a constant $s > 0$ to the kernel of a hard-margin SVM changes neither $\alpha$
  nor $f$.
de: Beweisen Sie, dass sich weder $\alpha$ noch $f$ ändert, wenn man zum Kern einer Hard-Margin-SVM
  eine Konstante $s > 0$ addiert.
@step 2
en: With the same $\alpha$ and $b$, $f$ changes by $s \sum_i \alpha_i y_i = 0$. So the KKT
  conditions still hold, and they suffice.
de: Bei gleichem $\alpha$ und $b$ ändert sich $f$ um $s \sum_i \alpha_i y_i = 0$. Die
  KKT-Bedingungen gelten also weiter, und sie sind hinreichend.
@prove
en: All labels of a hard-margin SVM are reversed. How do $\alpha$, $f$ and the margin change? Prove
  your answer.
de: Alle Labels einer Hard-Margin-SVM werden umgekehrt. Wie ändern sich $\alpha$, $f$ und die
  Trennbreite? Beweisen Sie Ihre Antwort.
@step 2
en: The same $\alpha$ with $-b$ gives $-f$. All $y_i f(x_i)$ stay, and so does
  $\sum_i \alpha_i y_i = 0$, so the KKT conditions hold. As $w$ becomes $-w$, the margin stays.
de: Dasselbe $\alpha$ ergibt mit $-b$ die Funktion $-f$. Alle $y_i f(x_i)$ bleiben gleich, und es
  gilt weiter $\sum_i \alpha_i y_i = 0$; die KKT-Bedingungen sind also erfüllt. Aus $w$ wird $-w$,
  die Trennbreite bleibt.
@prove
en: Prove for any SVM with $w \ne 0$ that $\phi(x)$ has the distance $|f(x)| / \|w\|$ from the
  hyperplane of the $z$ with $\langle w, z \rangle + b = 0$.
de: Beweisen Sie für jede SVM mit $w \ne 0$, dass $\phi(x)$ von der Hyperebene aller $z$ mit
  $\langle w, z \rangle + b = 0$ den Abstand $|f(x)| / \|w\|$ hat.
@step 2
en: Each such $z$ has $|f(x)| = |\langle w, \phi(x) - z \rangle| \le \|w\|\, \|\phi(x) - z\|$, with
  equality for
de: Für jedes solche $z$ gilt
  $|f(x)| = |\langle w, \phi(x) - z \rangle| \le \|w\|\, \|\phi(x) - z\|$, mit Gleichheit für
$z = \phi(x) - f(x)\, w / \|w\|^2$.
@prove
en: Another data set has $m$ points in each class, and the Gram matrix $K = I$. Find $\alpha$, $b$
  and the margin of the hard-margin SVM, with proof.
de: Ein anderer Datensatz hat $m$ Punkte je Klasse und die Gram-Matrix $K = I$. Bestimmen Sie mit
  Beweis $\alpha$, $b$ und die Trennbreite der Hard-Margin-SVM.
@step 2
en: $\alpha_i = 1$ and $b = 0$ give $\sum_i \alpha_i y_i = 0$ and $f(x_i) = y_i$, so the KKT
  conditions hold.
de: Mit $\alpha_i = 1$ und $b = 0$ ist $\sum_i \alpha_i y_i = 0$ und $f(x_i) = y_i$; die
  KKT-Bedingungen sind also erfüllt.
$\|w\|^2 = 2m \implies \delta = 1 / \sqrt{2m}$.
"""


class Drawn(Given):
    x: list[int]  # the three support vectors in order, and then a point beyond them
    y: list[int]
    c: int


def draw(rng: Random) -> Drawn:
    x = sorted(rng.sample(range(-3, 4), 3))
    x.append(rng.choice([x[0] - 2, x[0] - 1, x[2] + 1, x[2] + 2]))
    outer = rng.choice([-1, 1])
    return Drawn(x=x, y=[outer, -outer, outer, outer], c=rng.randint(1, 4))


def solve(g: Drawn) -> Values | None:
    powers = exact([[x * x, x, 1] for x in g.x])
    f = eliminate(powers[:3], g.y[:3])
    # Match the coefficients of x² and x, with Σ αᵢyᵢ = 0.
    alpha = eliminate(powers[:3].T, [f[0], f[1] / g.c, 0]) * g.y[:3]
    if min(alpha) <= 0:
        return None  # not all three are support vectors
    return dict(
        f=f,
        alpha=[*alpha, 0],
        norm=sum(alpha),
        inverse=1 / sum(alpha),
        last=g.y[3] * powers[3] @ f,
        price=max(alpha),
    )


def check(g: Drawn) -> Values:
    K = (g.c * kc.Linear() + kc.Polynomial(2)).gram(g.x)
    beta, b = fit_svm(K, g.y)
    values = K @ beta + b
    norm = beta @ K @ beta
    return dict(
        f=np.polyfit(g.x, values, 2),
        alpha=abs(beta),
        norm=norm,
        inverse=1 / norm,
        last=g.y[3] * values[3],
        price=abs(beta).max(),
    )
