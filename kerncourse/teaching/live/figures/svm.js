// Two classes of points, with the boundary, margins and support vectors of their SVM (Chapter 6).
/* global LINEAR, Plot, button, choice, contours, decisionOnGrid, editPoints, evenly, gaussian,
   html, legend, number, paint, polynomial, pythonArray, readout, slider, trainSvm */
/* exported build */

const KERNELS = {
  linear: () => LINEAR,
  quadratic: () => polynomial(2),
  gaussian: ({ sigma }) => gaussian(sigma),
};
const FINE_GRID = [96, 72]; // about five pixels to a cell, for narrow Gaussians
const COARSE_GRID = [48, 36]; // enough for lines and conics
const NEGLIGIBLE = 1e-5; // a smaller value of f, or of ‖w‖², is what the solver leaves of a zero
const SHADE_OF_SIGN = 0.1; // as in plots.py
const SHADE_OF_SIZE = 0.17;

/** As in `plot_boundary`: the sign sets the hue, and the size deepens it. */
const shade = (f) =>
  Math.abs(f) < NEGLIGIBLE ? 0 : SHADE_OF_SIGN * Math.sign(f) + SHADE_OF_SIZE * Math.tanh(f);
const labelsOf = (points) => points.map(([, , label]) => label);
const placesOf = (points) => points.map(([u, v]) => [u, v]);
const hasBothClasses = (points) => new Set(labelsOf(points)).size === 2;

function drawDecision(plot, canvas, machine) {
  const [[left, right], [bottom, top]] = plot.view;
  const [across, down] = machine?.kernel.factorises ? FINE_GRID : COARSE_GRID;
  const us = evenly(left, right, across);
  const vs = evenly(top, bottom, down);
  const f = machine ? decisionOnGrid(machine, us, vs) : [];
  const varies = machine && machine.squaredNorm > NEGLIGIBLE;
  const at = (level) => (varies ? contours(f, us, vs, level) : []);
  paint(canvas, f, shade);
  plot.draw("margin", [...at(-1), ...at(1)]);
  plot.draw("boundary", at(0));
}

function results(machine) {
  if (!machine) return html("p", "The machine needs points of both classes. Click to add some.");
  const { support, reached, squaredNorm, slack } = machine;
  if (squaredNorm <= NEGLIGIBLE) {
    return html("p", "No boundary helps here: the best w is zero, or nearly, so f is flat.");
  }
  const margin = 1 / Math.sqrt(squaredNorm);
  const outOfAll = (name, count) => html("span", number(name, count), ` of ${reached.length}`);
  return readout(
    ["support vectors", outOfAll("support", support.length)],
    ["training errors", outOfAll("errors", reached.filter((value) => value <= 0).length)],
    ["margin 1/‖w‖", number("margin", margin, margin.toFixed(3))],
    ["summed slack", number("slack", slack, slack.toFixed(2))],
  );
}

function python(state) {
  if (!hasBothClasses(state.points)) return "";
  return `import numpy as np

import kerncourse as kc

X = ${pythonArray(placesOf(state.points))}
y = ${pythonArray(labelsOf(state.points))}
k = ${KERNELS[state.kernel](state).python}
svm = kc.SVM(k, C=${state.C}, tol=1e-6).fit(X, y)
reached = y * svm.decision_function(X)
beta = svm.dual_coef_[0]
length = np.sqrt(abs(beta @ k.gram(svm.support_vectors_) @ beta))  # of w
support = len(svm.support_)
errors = np.sum(reached <= 0)
margin = 1 / length if length else np.inf
slack = np.maximum(0, 1 - reached).sum()
print(f"{support} support vectors, {errors} errors, margin {margin:.3f}, slack {slack:.2f}")
`;
}

function build(figure) {
  const plot = new Plot("plane", "x₁", "x₂");
  const canvas = html("canvas");
  plot.drawing.prepend(canvas);
  const newLabel = () => [Number(figure.state.adding)];
  const { remover, mark } = editPoints(figure, plot, "The training points", newLabel);
  const width = slider(figure, "sigma", "width σ");

  figure.onDraw((state) => {
    const { points, kernel, C, view } = state;
    const machine = hasBothClasses(points)
      ? trainSvm(KERNELS[kernel](state), placesOf(points), labelsOf(points), C)
      : null;
    const support = new Set(machine?.squaredNorm > NEGLIGIBLE ? machine.support : []);
    plot.setView(view);
    drawDecision(plot, canvas, machine);
    mark((point, i) => {
      point.classList.add(points[i][2] > 0 ? "triangle" : "minus");
      point.classList.toggle("support", support.has(i));
    });
    width.querySelector("input").disabled = kernel !== "gaussian";
    figure.results.replaceChildren(results(machine));
  });

  const examples = Object.entries(figure.settings.examples).map(([name, example]) =>
    button(name, () => figure.change({ ...example, selected: -1 })),
  );
  const clear = button("none", () => figure.change({ points: [], selected: -1 }));
  const controls = html(
    "div.controls",
    choice(figure, "kernel", "kernel", {
      linear: "linear",
      quadratic: "quadratic",
      gaussian: "Gaussian",
    }),
    width,
    slider(figure, "C", "price C"),
    choice(figure, "adding", "a click adds", {
      "+1": html("span", html("i.point.triangle"), "class +1"),
      "-1": html("span", html("i.point.minus"), "class −1"),
    }),
    html("div.choice", html("span.name", "points"), html("div.row", ...examples, clear)),
  );
  const key = legend(["boundary", "boundary"], ["margin", "margins"], ["ring", "support vector"]);
  const body = [html("div.beside", html("div", key, plot.element), controls), figure.results];
  return { body, buttons: [remover], python };
}
