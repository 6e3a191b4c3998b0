"""An SVM for each pair of classes: training them, and letting them vote (Chapter 6).

Machine m separates the classes a[m] < b[m], in the order (0, 1), (0, 2), …, (1, 2), …. The points
are sorted by class, and `counts` holds the number in each. A point has a coefficient against each
other class, so the table of coefficients has one row fewer than there are classes: against b,
class a uses row b − 1, and against a, class b uses row a. LIBSVM stores them in the same way.
"""

from collections.abc import Iterator

import numpy as np

from ..config import check_size, most_points
from ..kernels.base import Kernel
from ..kernels.inputs import Array, Indices, Points
from . import smo
from ._lockstep import Mask, Solutions, solve
from ._working_set import WORKING_SET
from .classifier import FEWER_CLASSES
from .diagnostics import check_kernel, heaviest, rounding_error

SHARED = 4096  # machines share a Gram matrix of up to this many points
BATCH = 2**15  # this many coefficients, of machines that step together, fit the processor's cache
NUMBERS_PER_MACHINE = 16  # that a fit holds beside its coefficients


def train(
    kernel: Kernel, X: Points, classes: Indices, C: Array, tol: float
) -> tuple[Array, Solutions]:
    """The table of coefficients, and each machine's bias and certificate. Each point has its C."""
    counts = np.bincount(classes)
    machines = len(counts) * (len(counts) - 1) // 2
    two_largest = int(np.sort(counts)[-2:].sum())
    check_size(two_largest, two_largest)
    cure = FEWER_CLASSES.format(len(counts))
    check_size(machines, NUMBERS_PER_MACHINE, "table of machines", cure)

    a, b = np.triu_indices(len(counts), 1)
    label_of_a = -1.0 if machines == 1 else 1.0  # as in SVC
    coefficients = np.zeros((len(counts) - 1, len(X)))
    solutions = Solutions.blank(machines)
    errors = np.zeros(machines)  # from rounding, in f(x)
    largest = -np.inf  # k(x, x)
    for members, batches in _batches(counts, a, b):
        shared = np.flatnonzero(members[classes])
        K = np.ascontiguousarray(kernel.gram(X[shared]))
        for batch in batches:
            rows, side = _layout(counts * members, a[batch, None], b[batch, None])
            points = shared[rows]
            y = label_of_a * side.astype(float)
            beta, found = solve(K, rows, y, C[points], tol)
            solutions.put(batch, found)
            real = side != 0  # the rest is padding
            errors[batch] = rounding_error(K.diagonal()[rows] * real, beta)
            table_row = np.where(side > 0, b[batch, None] - 1, a[batch, None])
            coefficients[table_row[real], points[real]] = beta[real]
        check_kernel(K, heaviest(np.abs(coefficients[:, shared]).max(axis=0)))
        largest = max(largest, K.diagonal().max())
        del K  # before the next one is made
    smo.check(solutions.worst(coefficients), errors.max(), largest, tol, margin=1)
    return coefficients, solutions


@np.errstate(over="ignore", invalid="ignore")
def vote(K: Array, coefficients: Array, intercepts: Array, counts: Indices) -> Array:
    """Each class's votes plus a tie-break, in a column. K has a column for each support vector."""
    classes = len(counts)
    ends = np.cumsum(counts)[:-1]
    by_class = zip(np.split(coefficients, ends, axis=1), np.split(K.T, ends), strict=True)
    sums = np.array([beta @ values for beta, values in by_class])  # by class, table row and point
    votes = np.zeros((classes, len(K)))
    confidence = np.zeros((classes, len(K)))
    first = 0  # of the machines that set class a against each later class
    for a in range(classes - 1):
        later = classes - 1 - a
        f = sums[a, a:] + sums[a + 1 :, a] + intercepts[first : first + later, None]
        votes[a] += (f >= 0).sum(axis=0)
        votes[a + 1 :] += f < 0
        confidence[a] += f.sum(axis=0)
        confidence[a + 1 :] -= f
        first += later
    tie_break = confidence / (3 * (np.abs(confidence) + 1))  # within ±⅓, so it cannot undo a vote
    return (votes + tie_break).T


def _batches(counts: Indices, a: Indices, b: Indices) -> Iterator[tuple[Mask, list[Indices]]]:
    """Which classes share a Gram matrix, and the machines on it, in batches of like size."""
    capacity = min(SHARED, most_points())
    # One matrix holds all classes. If they are too many, each holds two groups of classes.
    group_size = len(counts)
    if counts.sum() > capacity:
        group_size = max(1, capacity // (2 * counts.max()))
    matrix_of = a // group_size * len(counts) + b // group_size  # a number for each pair of groups
    sizes = counts[a] + counts[b]
    order = np.lexsort([-sizes, matrix_of])  # by matrix, and within it the largest machine first
    for machines in np.split(order, np.flatnonzero(np.diff(matrix_of[order])) + 1):
        members = np.isin(np.arange(len(counts)), [a[machines], b[machines]])
        batches = []
        while len(machines):
            width = sizes[machines[0]]
            together = BATCH // width if width <= WORKING_SET else 1
            batches.append(machines[:together])
            machines = machines[together:]
        yield members, batches


def _layout(counts: Indices, a: Indices, b: Indices) -> tuple[Indices, Indices]:
    """For each machine, a row of its points and a row of 1 for class a, −1 for b and then 0."""
    starts = np.cumsum(counts) - counts
    sizes = counts[a] + counts[b]
    place = np.arange(sizes.max())
    side = np.where(place < counts[a], 1, -1) * (place < sizes)
    points = np.where(side > 0, starts[a] + place, starts[b] + place - counts[a])
    return points * (side != 0), side
