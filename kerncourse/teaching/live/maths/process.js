// A Gaussian process on the line, with mean zero and a Gaussian kernel (Chapters 8 and 9).
// `length` is the length scale l, and `noise` the standard deviation of a measurement.
/* global cholesky, dot, gram, solveLower, sum */
/* exported condition, climb */

const LONGEST_STEP = 0.08; // in the logarithms; short, so that the climb stays on its own hill
const SHORTEST_STEP = 1e-5;
const GROWTH = 1.5; // of the step, after one that led higher; after any other it is halved
const MOST_CLIMBING_STEPS = 2000;
const DIFFERENCE = 1e-5; // for the slope, in the logarithms

/** The posterior given the points (x, y), and the terms of their log evidence. */
function condition(points, { length, noise }) {
  const k = (s, t) => Math.exp(-((s - t) ** 2) / (2 * length ** 2));
  const xs = points.map(([x]) => x);
  const L = cholesky(gram(k, xs), () => noise ** 2);
  const z = solveLower(L, points.map(([, y]) => y));

  // Equation (9.2)
  const fit = -dot(z, z) / 2;
  const complexity = -sum(L.map((row, i) => Math.log(row[i])));
  const constant = (-points.length / 2) * Math.log(2 * Math.PI);

  // Equations (8.7) and (8.8)
  function predict(x) {
    const v = solveLower(L, xs.map((other) => k(other, x)));
    return { mean: dot(v, z), std: Math.sqrt(Math.max(0, 1 - dot(v, v))) };
  }
  return { fit, complexity, constant, evidence: fit + complexity + constant, predict };
}

/** Gradient ascent in log l and log noise, within `limits`. Yields the settings along the way. */
function* climb(points, start, limits) {
  const bounds = [limits.length, limits.noise].map((pair) => pair.map(Math.log));
  const inside = (theta) => theta.map((t, i) => Math.min(Math.max(t, bounds[i][0]), bounds[i][1]));
  const settings = (theta) => ({ length: Math.exp(theta[0]), noise: Math.exp(theta[1]) });
  const height = (theta) => condition(points, settings(theta)).evidence;

  function slope(theta, i) {
    const moved = (by) => height(theta.with(i, theta[i] + by));
    const value = (moved(DIFFERENCE) - moved(-DIFFERENCE)) / (2 * DIFFERENCE);
    const blocked = value > 0 ? theta[i] >= bounds[i][1] : theta[i] <= bounds[i][0];
    return blocked ? 0 : value;
  }

  let theta = [start.length, start.noise].map(Math.log);
  let step = LONGEST_STEP;
  let travelled = 0;
  for (let count = 0; count < MOST_CLIMBING_STEPS && step > SHORTEST_STEP; count++) {
    const gradient = [slope(theta, 0), slope(theta, 1)];
    const steepness = Math.hypot(...gradient);
    if (steepness === 0) break;
    const next = inside(theta.map((t, i) => t + (step * gradient[i]) / steepness));
    travelled += step;
    if (height(next) > height(theta)) {
      theta = next;
      step = Math.min(GROWTH * step, LONGEST_STEP);
    } else {
      step /= 2;
    }
    if (travelled >= LONGEST_STEP) {
      travelled = 0;
      yield settings(theta);
    }
  }
  yield settings(theta);
}
