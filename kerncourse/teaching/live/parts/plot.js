// Axes in the book's style, with a coloured ground and curves in the data's own coordinates.
/* global html, signed */
/* exported Plot, paint, legend */

const SVG = "http://www.w3.org/2000/svg";
const BLUE = [0, 114, 178]; // COLOURS[0] and COLOURS[1] of plots.py
const VERMILION = [213, 94, 0];
const MOST_TICKS = 6;
const TICK_DIGITS = 12; // so that 3 · 0.1 is labelled 0.3

/** Round values between two limits, each with its label. */
function ticks([low, high]) {
  const least = (high - low) / MOST_TICKS;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
  const found = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) {
    found.push([i * step, Number((i * step).toPrecision(TICK_DIGITS))]);
  }
  return found;
}

/** One pixel for each entry: vermilion at +1, blue at −1, and the page's own ground at 0. */
function paint(canvas, rows, strength) {
  canvas.height = rows.length;
  canvas.width = rows[0]?.length ?? 0;
  if (!rows.length) return;
  const image = new ImageData(canvas.width, canvas.height);
  let at = 0;
  for (const row of rows) {
    for (const entry of row) {
      const value = strength(entry);
      const colour = value > 0 ? VERMILION : BLUE;
      for (let channel = 0; channel < 3; channel++) image.data[at++] = colour[channel];
      image.data[at++] = 255 * Math.abs(value);
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** From pairs of a style, as curves and points have them, and its meaning. */
const legend = (...entries) =>
  html("div.legend", ...entries.map(([style, text]) => html("span", html(`i.${style}`), text)));

class Plot {
  constructor(name, xLabel, yLabel) {
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.setAttribute("preserveAspectRatio", "none");
    this.ticks = html("div");
    const labels = [html("span.x-label", xLabel), html("span.y-label", yLabel)];
    this.drawing = html("div", { "aria-hidden": true }, this.svg, this.ticks, ...labels);
    this.area = html("div.area", this.drawing);
    this.element = html(`div.plot.${name}`, this.area);
    this.paths = new Map();
  }

  /** `view` is [[left, right], [bottom, top]]. A tick is a place and its label. */
  setView(view, xTicks = ticks(view[0]), yTicks = ticks(view[1])) {
    if (String(view) === String(this.view)) return;
    this.view = view;
    const [[left, right], [bottom, top]] = view;
    this.svg.setAttribute("viewBox", `${left} ${bottom} ${right - left} ${top - bottom}`);
    this.ticks.replaceChildren(
      ...xTicks.map(([x, text]) => this.place(html("span.x-tick", signed(text)), [x, bottom])),
      ...yTicks.map(([y, text]) => this.place(html("span.y-tick", signed(text)), [left, y])),
    );
  }

  /** How far across and how far down a point lies, from 0 to 1. */
  shares([x, y]) {
    const [[left, right], [bottom, top]] = this.view;
    return [(x - left) / (right - left), (top - y) / (top - bottom)];
  }

  pointAt([across, down]) {
    const [[left, right], [bottom, top]] = this.view;
    return [left + across * (right - left), top - down * (top - bottom)];
  }

  place(element, point) {
    const [across, down] = this.shares(point);
    element.style.left = `${100 * across}%`;
    element.style.top = `${100 * down}%`;
    return element;
  }

  /** Replace the curves of one style, which plot.css names. Each curve is a list of points. */
  draw(style, curves) {
    if (!this.paths.has(style)) {
      const path = this.svg.appendChild(document.createElementNS(SVG, "path"));
      path.classList.add(style);
      this.paths.set(style, path);
    }
    this.paths.get(style).setAttribute("d", curves.map((curve) => `M${curve.join(" ")}`).join(""));
  }
}
