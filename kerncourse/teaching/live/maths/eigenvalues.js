// The eigenvalues of a symmetric matrix: reflect it to tridiagonal form, then bisect.
/* global cholesky, dot, range, solve */
/* exported eigenvalues, roundingOf, lowestEigenvector */

const BISECTIONS = 56; // one for each bit of a number, and a few more
const ROUNDING_MARGIN = 10; // "well beyond" nε times the largest eigenvalue: Common mistake 1.6
const INVERSE_ITERATIONS = 3; // few suffice, since the shift is within rounding of the eigenvalue

/** A tridiagonal matrix with the eigenvalues of K, by Householder's reflections I − 2vvᵀ. */
function tridiagonal(K) {
  const A = K.map((row) => row.slice());
  const beside = new Float64Array(A.length); // entry i lies left of the diagonal in row i
  for (let i = A.length - 1; i > 0; i--) {
    const left = A[i].slice(0, i);
    const length = Math.hypot(...left);
    beside[i] = length;
    if (length < Number.MIN_VALUE / Number.EPSILON) continue; // too small to divide by
    left[i - 1] += left[i - 1] < 0 ? -length : length;
    const norm = Math.hypot(...left);
    const v = left.map((entry) => entry / norm);
    const Av = v.map((_, row) => dot(v, A[row]));
    const vAv = dot(v, Av);
    const w = Av.map((entry, row) => 2 * (entry - vAv * v[row]));
    for (let row = 0; row < i; row++) {
      const entries = A[row];
      for (let j = 0; j < i; j++) entries[j] -= v[row] * w[j] + w[row] * v[j];
    }
  }
  return { diagonal: Float64Array.from(A, (row, i) => row[i]), beside };
}

/** The number of eigenvalues below t is that of the negative pivots of T − tI (Sylvester). */
function countBelow({ diagonal, beside }, t) {
  let count = 0;
  let pivot = 1;
  for (let i = 0; i < diagonal.length; i++) {
    pivot = diagonal[i] - t - (beside[i] * beside[i]) / pivot;
    pivot ||= Number.MIN_VALUE; // the next step divides by it
    if (pivot < 0) count++;
  }
  return count;
}

/** All eigenvalues, the lowest first. */
function eigenvalues(K) {
  const T = tridiagonal(K);
  const bound = Math.hypot(...K.map((row) => Math.hypot(...row)));
  return range(K.length).map((rank) => {
    let low = -bound;
    let high = bound;
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (low + high) / 2;
      if (countBelow(T, middle) > rank) high = middle;
      else low = middle;
    }
    return (low + high) / 2;
  });
}

/** An eigenvalue no larger than this cannot be told from zero. */
const roundingOf = (values) =>
  ROUNDING_MARGIN * values.length * Number.EPSILON * Math.max(...values.map(Math.abs));

/** The unit vector a with the lowest aᵀKa, by inverse iteration. Its largest entry is positive. */
function lowestEigenvector(K, values) {
  const L = cholesky(K, () => roundingOf(values) - values[0]);
  let a = K.map((_, i) => Math.sin(i + 1)); // shares no symmetry with the points
  for (let step = 0; step < INVERSE_ITERATIONS; step++) {
    const next = solve(L, a);
    const largest = next.reduce((p, q) => (Math.abs(q) > Math.abs(p) ? q : p));
    const norm = Math.sign(largest) * Math.hypot(...next);
    a = Array.from(next, (entry) => entry / norm);
  }
  return a;
}
