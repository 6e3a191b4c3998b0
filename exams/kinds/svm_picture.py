"""Read a linear SVM with a hard margin off a picture of points in the plane."""

import itertools
from random import Random

import numpy as np

from exams.exact import Given, Values, eliminate, exact, fit_svm, floats
from exams.picture import Marker, Picture

CHAPTER = 6
POINTS = 7
TEXT = r"""
@title
en: An SVM in the plane
de: Eine SVM in der Ebene
@given
en: The picture shows seven numbered points with integer coordinates. Filled circles have the label
  $+1$, and open squares $-1$. We train a linear SVM with a hard margin, $f(x) = w^\top x + b$.
de: Das Bild zeigt sieben nummerierte Punkte mit ganzzahligen Koordinaten. Gefüllte Kreise haben das
  Label $+1$, offene Quadrate $-1$. Trainiert wird eine lineare Hard-Margin-SVM,
  $f(x) = w^\top x + b$.
@compute
en: Sketch the convex hulls of the classes, and the boundary. Name the support vectors, and find
  $w$, $b$ and the margin $\delta = 1/\|w\|$.
de: Skizzieren Sie die konvexen Hüllen der Klassen und die Trenngerade. Nennen Sie die Stützvektoren
  und bestimmen Sie $w$, $b$ und die Trennbreite $\delta = 1/\|w\|$.
@step 1.5
en: The hulls come nearest between point $<<corner>>$ and the edge from point $<<edge[0]>>$ to point
  $<<edge[1]>>$. These three are the support vectors. The boundary is parallel to the edge, halfway
  between it and point $<<corner>>$.
de: Die Hüllen kommen sich zwischen Punkt $<<corner>>$ und der Kante von Punkt $<<edge[0]>>$ zu
  Punkt $<<edge[1]>>$ am nächsten. Diese drei sind die Stützvektoren. Die Trenngerade verläuft
  parallel zur Kante, in der Mitte zwischen ihr und Punkt $<<corner>>$.
@step 1.5
en: From $f(x_i) = y_i$ at the support vectors:
de: Aus $f(x_i) = y_i$ für die Stützvektoren folgt
$w = <<w>>$, $\ b = <<b>>$, $\ \delta = <<root squared_margin>>$.
@ask w
$w$
@ask b
$b$
@ask squared_margin
$\delta^2$
@compute
en: Find the coefficients $\alpha_1, \dots, \alpha_7$ of the dual problem.
de: Bestimmen Sie die Koeffizienten $\alpha_1, \dots, \alpha_7$ des dualen Problems.
@step 1.5
$w = \sum_i \alpha_i y_i x_i$, $\ \sum_i \alpha_i y_i = 0 \implies \alpha = <<alpha>>$.
@ask alpha
$\alpha$
@prove
en: Each point of any separable data set is left out in turn, and classified by the SVM of the
  others. Prove that there are at most as many errors as the whole set has support vectors.
de: Jeder Punkt eines beliebigen trennbaren Datensatzes wird einmal weggelassen und von der SVM der
  übrigen klassifiziert. Beweisen Sie, dass es höchstens so viele Fehler gibt, wie der ganze
  Datensatz Stützvektoren hat.
@step 1.5
en: Without a point that has $\alpha_i = 0$, the same solution meets the KKT conditions.
de: Lässt man einen Punkt mit $\alpha_i = 0$ weg, so erfüllt dieselbe Lösung die KKT-Bedingungen.
@step 1
en: That solution gives the point $y_i f(x_i) \ge 1$, so errors occur only at support vectors.
de: Mit dieser Lösung gilt für den Punkt $y_i f(x_i) \ge 1$; Fehler sind also nur bei Stützvektoren
  möglich.
@prove
en: Every point $x$ of any separable data set is replaced by $sx + v$, with $s > 0$. Find the new
  $w$, $b$ and margin, with proof.
de: Jeder Punkt $x$ eines beliebigen trennbaren Datensatzes wird durch $sx + v$ mit $s > 0$ ersetzt.
  Bestimmen Sie mit Beweis die neuen Werte von $w$ und $b$ und die neue Trennbreite.
@step 1.5
en: $w' = w/s$ and $b' = b - w^\top v / s$ give the new points the old decision values. This pairs
  the feasible solutions of the two problems.
de: Mit $w' = w/s$ und $b' = b - w^\top v / s$ erhalten die neuen Punkte die alten
  Entscheidungswerte. So entsprechen die zulässigen Lösungen beider Probleme einander.
@step 1
en: All norms are divided by $s$, so the optimum goes to the optimum, and the margin is $s\delta$.
de: Alle Normen werden durch $s$ geteilt; das Optimum geht also in das Optimum über, und die
  Trennbreite ist $s\delta$.
@prove
en: Prove that if the convex hulls of two classes have a common point, no pair $(w, b)$ has
  $y_i f(x_i) \ge 1$ for all $i$.
de: Beweisen Sie: Haben die konvexen Hüllen zweier Klassen einen gemeinsamen Punkt, so gibt es kein
  Paar $(w, b)$ mit $y_i f(x_i) \ge 1$ für alle $i$.
@step 1.5
en: $f$ is affine, so its value at a weighted mean of points is the weighted mean of its values.
de: $f$ ist affin; der Wert an einem gewichteten Mittel von Punkten ist also das gewichtete Mittel
  der Werte.
@step 1
en: The common point would have both $f \ge 1$ and $f \le -1$.
de: Für den gemeinsamen Punkt müsste zugleich $f \ge 1$ und $f \le -1$ gelten.
@prove
en: Prove that two optimal solutions of a hard-margin SVM always have the same $w$.
de: Beweisen Sie, dass zwei optimale Lösungen einer Hard-Margin-SVM stets dasselbe $w$ haben.
@step 1
en: The constraints are linear, so the mean of two solutions is feasible.
de: Die Nebenbedingungen sind linear, also ist der Mittelwert zweier Lösungen zulässig.
@step 1.5
$\|\frac12 (w + w')\|^2 = \frac12 \|w\|^2 + \frac12 \|w'\|^2 - \frac14 \|w - w'\|^2$.
en: For $w \ne w'$ that would be less than the optimum.
de: Für $w \ne w'$ wäre das weniger als das Optimum.
@prove
en: A data set has just two points: $p$ with the label $+1$, and $q \ne p$ with $-1$. Derive
  $\alpha$ and $w$ from the dual problem, and show that $\delta = \frac12 \|p - q\|$.
de: Ein Datensatz hat nur zwei Punkte: $p$ mit dem Label $+1$ und $q \ne p$ mit $-1$. Leiten Sie
  $\alpha$ und $w$ aus dem dualen Problem her und zeigen Sie $\delta = \frac12 \|p - q\|$.
@step 1.5
$\alpha_1 = \alpha_2 = t$, $\ D = 2t - \frac12 t^2 \|p - q\|^2 \implies t = 2 / \|p - q\|^2$.
@step 1
$w = t\, (p - q) \implies \|w\| = 2 / \|p - q\|$.
@prove
en: A further coordinate, with any values, is appended to all points of a separable data set. Prove
  that the margin cannot shrink, and that it stays if the coordinate is constant.
de: An alle Punkte eines trennbaren Datensatzes wird eine weitere Koordinate mit beliebigen Werten
  angehängt. Beweisen Sie, dass die Trennbreite nicht kleiner werden kann und dass sie gleich
  bleibt, wenn die Koordinate konstant ist.
@step 1.5
en: The old $w$ with a $0$ appended stays feasible, so the least norm cannot grow.
de: Das alte $w$ bleibt mit einer angehängten $0$ zulässig; die kleinste Norm kann also nicht
  wachsen.
@step 1
en: A constant coordinate's share of $f$ can be moved into $b$, which does not lengthen $w$.
de: Den Beitrag einer konstanten Koordinate zu $f$ kann man in $b$ aufnehmen; $w$ wird dabei nicht
  länger.
@prove
en: Every point $x$ of any separable data set is replaced by $Qx$, with an orthogonal matrix $Q$.
  Find the new $\alpha$, $w$ and margin, with proof.
de: Jeder Punkt $x$ eines beliebigen trennbaren Datensatzes wird durch $Qx$ mit einer orthogonalen
  Matrix $Q$ ersetzt. Bestimmen Sie mit Beweis die neuen Werte von $\alpha$ und $w$ und die neue
  Trennbreite.
@step 1.5
en: $(Qx)^\top Qx' = x^\top x'$, so the dual problem is the same, and the old $\alpha$ solves it.
de: Wegen $(Qx)^\top Qx' = x^\top x'$ bleibt das duale Problem gleich, und das alte $\alpha$ löst
  es.
@step 1
en: The new weight vector is $\sum_i \alpha_i y_i Qx_i = Qw$. It has the same norm, so the margin
  stays.
de: Der neue Gewichtsvektor ist $\sum_i \alpha_i y_i Qx_i = Qw$. Er hat dieselbe Norm; die
  Trennbreite bleibt also gleich.
@prove
en: A new training point lies in the convex hull of its own class. Prove that the old solution of
  the hard-margin SVM stays optimal.
de: Ein neuer Trainingspunkt liegt in der konvexen Hülle seiner eigenen Klasse. Beweisen Sie, dass
  die bisherige Lösung der Hard-Margin-SVM optimal bleibt.
@step 1.5
en: $f$ is affine, so the new $y f(x)$ is a weighted mean of values that are at least $1$.
de: $f$ ist affin; das neue $y f(x)$ ist also ein gewichtetes Mittel von Werten, die mindestens $1$
  sind.
@step 1
en: So the old solution stays feasible, and a further constraint allows no better one.
de: Die bisherige Lösung bleibt also zulässig, und eine weitere Nebenbedingung lässt keine bessere
  zu.
@prove
en: Prove for any hard-margin SVM that $w = s\, (p - q)$ for some $s > 0$ and some points $p$ and
  $q$ in the convex hulls of the two classes with $\|p - q\| = 2\delta$. You may use
  $\|w\|^2 = \sum_i \alpha_i$.
de: Beweisen Sie für jede Hard-Margin-SVM: Es gibt ein $s > 0$ und Punkte $p$ und $q$ in den
  konvexen Hüllen der beiden Klassen mit $w = s\, (p - q)$ und $\|p - q\| = 2\delta$. Sie dürfen
  $\|w\|^2 = \sum_i \alpha_i$ verwenden.
@step 1.5
en: In each class the $\alpha_i$ have the same sum $s = \frac12 \|w\|^2 > 0$. Let $p$ and $q$ be the
  means of the positive and the negative class, with the weights $\alpha_i / s$.
de: In beiden Klassen haben die $\alpha_i$ dieselbe Summe $s = \frac12 \|w\|^2 > 0$. Seien $p$ und
  $q$ die mit $\alpha_i / s$ gewichteten Mittel der positiven und der negativen Klasse.
@step 1
$w = \sum_i \alpha_i y_i x_i = s\, (p - q) \implies \|p - q\| = \|w\| / s = 2 / \|w\|$.
"""
SIZE = 7  # the largest coordinate
GRID = np.array(list(itertools.product(range(1, SIZE + 1), repeat=2)))  # off the axes
NORMALS = [(1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)]  # of edges that the eye can follow
BEHIND = 2  # further points of each class
IS_SUPPORT = 1e-6  # a larger coefficient is not the solver's rounding


class Drawn(Given):
    X: np.ndarray
    y: np.ndarray
    support: list[int]  # the rows of the corner and of the edge's ends; not shown
    picture: Picture


def draw(rng: Random) -> Drawn:
    points = _points(rng)
    while points is None:
        points = _points(rng)
    sign = rng.choice([-1, 1])
    labels = np.array([sign, -sign, -sign] + [sign] * BEHIND + [-sign] * BEHIND)
    order = np.lexsort(points.T[::-1])  # the numbers run from left to right, and betray nothing
    X = points[order]
    y = labels[order]
    markers = [Marker(str(i + 1), int(u), int(v), int(y[i])) for i, (u, v) in enumerate(X)]
    support = np.argsort(order)[:3].tolist()  # where the first three points have gone
    return Drawn(X=X, y=y, support=support, picture=Picture(SIZE, tuple(markers)))


def _points(rng: Random) -> np.ndarray | None:
    """A corner, the ends of an edge, the points behind the corner, and those behind the edge."""
    normal = np.array(rng.choice(NORMALS)) * rng.choice([-1, 1])
    levels = GRID @ normal
    edge_level = rng.choice(levels.tolist())
    corner_level = edge_level + rng.randint(2, 5)
    wanted = [
        (levels == corner_level, 1),
        (levels == edge_level, 2),
        (levels > corner_level, BEHIND),
        (levels < edge_level, BEHIND),
    ]
    if any(where.sum() < count for where, count in wanted):
        return None
    return np.vstack([rng.sample(GRID[where].tolist(), count) for where, count in wanted])


def solve(g: Drawn) -> Values | None:
    rows = exact([[*g.X[i].tolist(), 1] for i in g.support])
    labels = g.y[g.support].tolist()
    *w, b = eliminate(rows, labels)
    alpha = exact([0] * len(g.y))
    alpha[g.support] = eliminate(rows.T, [*w, 0]) * labels
    if min(alpha[g.support]) <= 0:
        return None  # the corner does not face the edge
    corner, *edge = (i + 1 for i in g.support)
    return dict(
        corner=corner, edge=sorted(edge), w=w, b=b, squared_margin=1 / sum(alpha), alpha=alpha
    )


def check(g: Drawn) -> Values:
    """From the picture alone."""
    X = floats([[marker.x, marker.y] for marker in g.picture.markers])
    y = floats([marker.label for marker in g.picture.markers])
    beta, b = fit_svm(X @ X.T, y)
    w = beta @ X
    by_class = [np.flatnonzero(sign * beta > IS_SUPPORT) + 1 for sign in (-1, 1)]
    corner, edge = sorted(by_class, key=len)
    return dict(corner=corner[0], edge=edge, w=w, b=b, squared_margin=1 / (w @ w), alpha=abs(beta))
