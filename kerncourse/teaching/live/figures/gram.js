// Points in the plane, their Gram matrix and its eigenvalues (Chapter 1).
/* global IMPOSTORS, LINEAR, Plot, choice, editPoints, eigenvalues, gaussian, gram, html,
   lowestEigenvector, number, paint, polynomial, pythonArray, roundingOf, signed */
/* exported build */

const CANDIDATES = {
  linear: { ...LINEAR, label: "xᵀy" },
  sigmoid: { ...IMPOSTORS.sigmoid, label: "tanh(xᵀy)" },
  quadratic: { ...polynomial(2), label: "(xᵀy + 1)²" },
  gaussian: { ...gaussian(1), label: "exp(−‖x − y‖²/2)" },
  flat: { ...IMPOSTORS.flat, label: "exp(−‖x − y‖⁴)" },
  box: { ...IMPOSTORS.box, label: "1 if ‖x − y‖ ≤ 1, else 0" },
};
const MOST_WRITTEN = 7; // points; with more, the entries and the weights are only coloured
const FULL_COLOUR = 0.75; // light enough to write on
const EIGENVALUE_TICKS = [-10, -1, -0.1, 0, 0.1, 1, 10, 100];
const EIGENVALUE_LIMITS = [-30, 300]; // a value beyond them is drawn at the end of the axis
const LINEAR_WITHIN = 0.02; // of zero, on that axis

/** Logarithmic on both sides, and linear near zero. */
const stretched = (value) => Math.asinh(value / LINEAR_WITHIN);

function matrixPanel() {
  const canvas = html("canvas", { "aria-hidden": true });
  const entries = html("div.entries", { role: "table", "aria-label": "Gram matrix" });
  const cross = html("div.cross", html("i"), html("i"));
  const element = html("div.matrix", canvas, cross, entries);

  function draw(K, selected) {
    const largest = Math.max(1, ...K.map((row) => Math.max(...row.map(Math.abs))));
    paint(canvas, K, (entry) => (FULL_COLOUR * entry) / largest);
    const digits = largest < 10 ? 2 : largest < 100 ? 1 : 0;
    const written = (entry) => number("K", entry, entry.toFixed(digits));
    const cell = (entry, j) => html("span", { role: "cell", "data-index": j + 1 }, written(entry));
    const row = (values, i) =>
      html("div", { role: "row", "data-index": i + 1 }, ...Array.from(values, cell));
    entries.replaceChildren(...(K.length <= MOST_WRITTEN ? K.map(row) : []));
    cross.hidden = selected < 0;
    element.style.setProperty("--count", K.length);
    element.style.setProperty("--selected", selected);
  }
  return { element, draw };
}

function eigenvaluePanel() {
  const plot = new Plot("eigenvalues", "eigenvalues of K, on a stretched scale", "");
  const [left, right] = EIGENVALUE_LIMITS.map(stretched);
  plot.setView([[left, right], [-1, 1]], EIGENVALUE_TICKS.map((t) => [stretched(t), t]), []);
  plot.draw("band", [[[left, -1], [0, -1], [0, 1], [left, 1]]]);
  const dots = plot.drawing.appendChild(html("div"));

  function draw(values, rounding) {
    const dot = (value) => {
      const at = Math.min(Math.max(stretched(value), left), right);
      return plot.place(html(value < -rounding ? "i.point.minus" : "i.point.plus"), [at, 0]);
    };
    dots.replaceChildren(...values.map(dot));
  }
  return { element: plot.element, draw };
}

function verdict(lowest, rounding, weights) {
  if (lowest === undefined) return [html("p", "There are no points. Click to add one.")];
  const text = Math.abs(lowest) <= rounding ? "0" : lowest.toPrecision(3);
  const headline = html("p.headline", "Lowest eigenvalue: ", number("lowest", lowest, text));
  if (!weights) {
    const zero = text === "0" ? "Zero, up to rounding, is allowed. " : "";
    return [headline, html("p", `${zero}These points refute nothing.`)];
  }
  headline.classList.add("negative");
  const listed = weights.flatMap((a, i) => [i ? ", " : "", number("a", a, a.toFixed(2))]);
  const which = weights.length <= MOST_WRITTEN ? ["a = (", ...listed, ")"] : ["drawn as discs"];
  const proof = ["The weights ", ...which, ` give aᵀKa = ${signed(text)}.`];
  return [headline, html("p", html("b", "This is no kernel. "), ...proof)];
}

function python({ points, candidate }) {
  if (!points.length) return "";
  return `import numpy as np

import kerncourse as kc

X = ${pythonArray(points)}
k = ${CANDIDATES[candidate].python}
K = k.gram(X)
lowest = np.linalg.eigvalsh(K)[0]
print(K.round(2))
print(f"lowest eigenvalue: {lowest:.3g}")
`;
}

function build(figure) {
  const plane = new Plot("square", "first coordinate", "second coordinate");
  plane.setView(figure.settings.view);
  const { remover, mark } = editPoints(figure, plane, "The points in the plane");
  const matrix = matrixPanel();
  const line = eigenvaluePanel();

  figure.onDraw(({ points, candidate, selected }) => {
    const K = gram(CANDIDATES[candidate].k, points);
    const values = eigenvalues(K);
    const rounding = roundingOf(values);
    const weights = values[0] < -rounding ? lowestEigenvector(K, values) : null;
    mark((point, i) => {
      point.classList.toggle("numbered", points.length <= MOST_WRITTEN);
      point.classList.add("weighted");
      point.dataset.index = i + 1;
      point.style.setProperty("--weight", Math.abs(weights?.[i] ?? 0));
      point.style.setProperty("--sign", weights?.[i] > 0 ? "var(--vermilion)" : "var(--blue)");
    });
    matrix.draw(K, selected);
    line.draw(values, rounding);
    figure.results.replaceChildren(...verdict(values[0], rounding, weights));
  });

  const labels = Object.entries(CANDIDATES).map(([name, { label }]) => [name, label]);
  const body = [
    choice(figure, "candidate", "k(x, y) =", Object.fromEntries(labels)),
    html(
      "div.pair",
      html("div", html("p.title", "The points"), plane.element),
      html("div", html("p.title", "Their Gram matrix K"), matrix.element),
    ),
    line.element,
    figure.results,
  ];
  return { body, buttons: [remover], python };
}
