// The support vector machine of Chapter 6, by an interior-point method.
//
// At the optimum, with Qᵢⱼ = yᵢyⱼKᵢⱼ, each point has yᵢf(xᵢ) = 1 + surplusᵢ − slackᵢ, and
//     αᵢ · surplusᵢ = 0,    (C − αᵢ) · slackᵢ = 0.
// Newton's method follows the solutions that have μ in place of these zeros, as μ shrinks. That
// takes a few dozen steps for any data. SMO can take 100,000, too many between two frames.
/* global cholesky, dot, gram, range, solve, sum */
/* exported trainSvm, decisionOnGrid */

// A step aims at a share of the present μ: a small one if the last step went far, else a large one.
const SHRINK = { least: 0.01, most: 0.3 };
const FRACTION_TO_BOUNDARY = 0.99; // of the way to zero that a positive variable may go in a step
const FINAL_MU = 1e-12; // relative to the size of α
const MOST_STEPS = 100;
const JITTER = 1e-12; // relative; Q is singular if two points coincide

/** A start inside the box with Σ αᵢyᵢ = 0, whose surplus and slack fit its f. */
function insideTheBox(Q, y, C) {
  const sizes = y.map((label) => y.filter((other) => other === label).length);
  const smaller = Math.min(...sizes);
  const alpha = Float64Array.from(sizes, (size) => (Math.min(C / 2, 1) * smaller) / size);
  const excess = Q.map((row) => dot(row, alpha) - 1);
  return {
    b: 0,
    alpha,
    room: alpha.map((value) => C - value),
    surplus: Float64Array.from(excess, (value) => Math.max(value, 0) + 1),
    slack: Float64Array.from(excess, (value) => Math.max(-value, 0) + 1),
  };
}

/** The change of each variable that solves the linearised conditions. `room` is C − α. */
function newtonDirection(Q, y, { b, alpha, room, surplus, slack }, mu) {
  const L = cholesky(Q, (i) => surplus[i] / alpha[i] + slack[i] / room[i] + JITTER * Q[i][i]);
  const residual = alpha.map(
    (_, i) => 1 - dot(Q[i], alpha) - b * y[i] + mu / alpha[i] - mu / room[i],
  );
  const atFixedBias = solve(L, residual);
  const perBias = solve(L, y);
  const bias = (dot(y, atFixedBias) + dot(y, alpha)) / dot(y, perBias); // keeps Σ αᵢyᵢ = 0
  const change = atFixedBias.map((value, i) => value - bias * perBias[i]);
  return {
    b: bias,
    alpha: change,
    room: change.map((value) => -value),
    surplus: surplus.map((value, i) => (mu - value * change[i]) / alpha[i] - value),
    slack: slack.map((value, i) => (mu + value * change[i]) / room[i] - value),
  };
}

/** Go along the direction, as far as all that must be positive stays so. Returns how far. */
function advance(point, direction) {
  const positive = ["alpha", "room", "surplus", "slack"];
  let length = 1;
  for (const name of positive) {
    direction[name].forEach((change, i) => {
      if (change < 0) length = Math.min(length, (-FRACTION_TO_BOUNDARY * point[name][i]) / change);
    });
  }
  for (const name of positive) {
    point[name] = point[name].map((value, i) => value + length * direction[name][i]);
  }
  point.b += length * direction.b;
  return length;
}

/** The optimal α, exactly on the walls of the box where it has reached them, and the bias. */
function solveDual(Q, y, C) {
  const size = Math.min(C, 1);
  const point = insideTheBox(Q, y, C);
  let length = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    const mu = (dot(point.alpha, point.surplus) + dot(point.room, point.slack)) / (2 * y.length);
    if (mu < FINAL_MU * size) break;
    const share = Math.max(SHRINK.least, SHRINK.most * (1 - length) ** 2);
    length = advance(point, newtonDirection(Q, y, point, share * mu));
  }
  // Each product is nearly zero now, and the smaller of its two factors is the one that vanishes.
  const alpha = point.alpha.map((value, i) => {
    if (value < size * point.surplus[i]) return 0;
    return point.room[i] < size * point.slack[i] ? C : value;
  });
  if (alpha.some((value) => value > 0 && value < C)) return { alpha, b: point.b };

  // With no free support vector a whole interval of b is optimal. The package takes its middle.
  const onMargin = y.map((label, i) => label * (1 - dot(Q[i], alpha)));
  const isFloor = (i) => (alpha[i] === 0) === (y[i] > 0);
  const floor = Math.max(...onMargin.filter((_, i) => isFloor(i)));
  const ceiling = Math.min(...onMargin.filter((_, i) => !isFloor(i)));
  return { alpha, b: (floor + ceiling) / 2 };
}

/** The machine for the points X, whose labels y include both +1 and −1. */
function trainSvm(kernel, X, y, C) {
  const Q = gram(kernel.k, X).map((row, i) => row.map((entry, j) => y[i] * y[j] * entry));
  const { alpha, b } = solveDual(Q, y, C);
  const Qalpha = Q.map((row) => dot(row, alpha));
  const reached = Qalpha.map((value, i) => value + b * y[i]); // yᵢf(xᵢ)
  const support = range(y.length).filter((i) => alpha[i] > 0);
  return {
    kernel,
    b,
    support,
    terms: support.map((i) => ({ centre: X[i], weight: alpha[i] * y[i] })),
    reached,
    slack: sum(reached.map((value) => Math.max(0, 1 - value))),
    squaredNorm: Math.max(0, dot(alpha, Qalpha)), // ‖w‖²
  };
}

/** Equation (6.2) at each point (u, v), with a row for each v. */
function decisionOnGrid({ kernel, terms, b }, us, vs) {
  const { k, factorises } = kernel;
  const f = vs.map(() => new Float64Array(us.length).fill(b));
  const grid = vs.map((v) => us.map((u) => [u, v]));
  for (const { centre, weight } of terms) {
    const across = Float64Array.from(us, (u) => k(centre, [u, centre[1]]));
    f.forEach((row, i) => {
      if (factorises) {
        const height = weight * k(centre, [centre[0], vs[i]]);
        for (let j = 0; j < row.length; j++) row[j] += height * across[j];
      } else {
        for (let j = 0; j < row.length; j++) row[j] += weight * k(centre, grid[i][j]);
      }
    });
  }
  return f;
}
