// Observations under a Gaussian process: the band, the evidence and its terms (Chapters 8 and 9).
/* global Plot, button, climb, condition, editPoints, evenly, html, legend, number, pythonArray,
   readout, significant, slider */
/* exported build */

const CURVE_POINTS = 201;
const SCANNED_LENGTHS = { few: 90, many: 30 }; // each costs a Cholesky factor in every frame
const MANY_POINTS = 50;
const LENGTH_TICKS = [0.1, 0.3, 1, 3, 10];
const NATS_PER_POINT = 3; // the height of the evidence's plot, on each side of zero
const DEEPEST = 10; // heights below zero; a dashed line that plunges further is slow to draw
const CLIMBING_PACE = 40; // milliseconds between two steps: slow enough to watch

const lengthLabel = () => html("span", "length scale ", html("var", "l"));

function drawPosterior(plot, { predict }) {
  const curve = evenly(...plot.view[0], CURVE_POINTS).map((x) => ({ x, ...predict(x) }));
  const at = (stds) => curve.map(({ x, mean, std }) => [x, mean + stds * std]);
  plot.draw("band", [[...at(2), ...at(-2).reverse()]]);
  plot.draw("mean", [at(0)]);
}

/** The evidence and its terms for every length scale, with a mark at the present one. */
function evidencePanel(limits) {
  const plot = new Plot("evidence", lengthLabel(), "log density");
  const peak = plot.drawing.appendChild(html("i.point"));
  const across = limits.map(Math.log);
  let scanned = {};

  function draw({ points, length, noise }, evidence) {
    const height = NATS_PER_POINT * Math.max(points.length, 2);
    plot.setView([across, [-height, height]], LENGTH_TICKS.map((l) => [Math.log(l), l]));
    if (scanned.points !== points || scanned.noise !== noise) {
      scanned = { points, noise };
      const logs = evenly(...across, SCANNED_LENGTHS[points.length < MANY_POINTS ? "few" : "many"]);
      const scan = logs.map((log) => condition(points, { length: Math.exp(log), noise }));
      for (const term of ["fit", "complexity", "evidence"]) {
        const curve = logs.map((log, i) => [log, Math.max(scan[i][term], -DEEPEST * height)]);
        plot.draw(term, [curve]);
      }
    }
    plot.draw("cursor", [[[Math.log(length), -height], [Math.log(length), height]]]);
    plot.place(peak, [Math.log(length), evidence]).hidden = Math.abs(evidence) > height;
  }
  return { element: plot.element, draw };
}

function results({ fit, complexity, constant, evidence }) {
  const term = (name, value) => number(name, value, value.toFixed(2));
  return readout(
    [legend(["fit", "fit, −½ yᵀC⁻¹y"]), term("fit", fit)],
    [legend(["complexity", "−½ log |C|"]), term("complexity", complexity)],
    ["constant", term("constant", constant)],
    [legend(["evidence", "log evidence"]), term("evidence", evidence)],
  );
}

/** Move the sliders uphill, until the top or until the reader changes something. */
async function climbToOptimum(figure) {
  const { state, settings } = figure;
  const watched = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const { length, noise } of climb(state.points, state, settings.limits)) {
    figure.change({ length: significant(length), noise: significant(noise) });
    const changes = figure.changes;
    if (watched) await new Promise((resume) => setTimeout(resume, CLIMBING_PACE));
    if (figure.changes !== changes) return;
  }
  const atAnEnd = ["length", "noise"].some((name) => settings.limits[name].includes(state[name]));
  figure.tell(atAnEnd ? "Stopped at the end of a slider." : "No small step leads higher.");
}

function python({ points, length, noise }) {
  const model = `k = kc.Gaussian(${length})
process = kc.GaussianProcess(k, noise=${noise}**2, optimize=False, center_y=False)`;
  if (!points.length) {
    return `import kerncourse as kc

${model}
print(process.sample([[0], [1], [2]], random_state=0))  # without data, from the prior
`;
  }
  return `import numpy as np

import kerncourse as kc

x = ${pythonArray(points.map(([x]) => x))}
y = ${pythonArray(points.map(([, y]) => y))}
${model}
process.fit(x[:, None], y)
mean, std = process.predict(np.linspace(x.min(), x.max(), 200)[:, None], return_std=True)
fit = -y @ process.dual_coef_ / 2
complexity = -np.log(process.L_.diagonal()).sum()
evidence = process.log_marginal_likelihood_
print(f"fit {fit:.2f}, complexity {complexity:.2f}, log evidence {evidence:.2f}")
`;
}

function build(figure) {
  const { view, limits, evidence } = figure.settings;
  const plot = new Plot("curve", "x", "y");
  plot.setView(view);
  const { remover, mark } = editPoints(figure, plot, "The observations");
  const panel = evidencePanel(limits.length);
  const climber = button("Climb to an optimum", () => climbToOptimum(figure));
  const fold = html(
    "details",
    html("summary", "The evidence for these settings", evidence ? "" : " (Chapter 9)"),
    html("div.beside", panel.element, html("div.terms", figure.results, climber)),
  );
  fold.open = evidence;
  fold.addEventListener("toggle", () => figure.draw());

  figure.onDraw((state) => {
    const posterior = condition(state.points, state);
    drawPosterior(plot, posterior);
    mark();
    if (fold.open) panel.draw(state, posterior.evidence);
    figure.results.replaceChildren(results(posterior));
    climber.disabled = !state.points.length;
  });

  const sliders = [
    slider(figure, "length", lengthLabel()),
    slider(figure, "noise", html("span", "noise σ", html("sub", "y"))),
  ];
  const body = [
    legend(["mean", "mean"], ["band", "± 2 std. dev."]),
    plot.element,
    html("div.pair", ...sliders),
    fold,
  ];
  return { body, buttons: [remover], python };
}
