"""Each live figure's opening state, computed by the package: a picture, and its results."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...kernels import Custom, Gaussian, Kernel, Linear, Polynomial, Sigmoid, Spectrum
from ...kernels.inputs import Array
from ...models import SVM, GaussianProcess
from ..plots import COLOURS, figure, plot_boundary, plot_gram, plot_points

Still = tuple[Figure, str]
View = list[list[float]]  # [[left, right], [bottom, top]]

CANDIDATES: dict[str, tuple[str, Kernel]] = {
    "linear": ("xᵀy", Linear()),
    "sigmoid": ("tanh(xᵀy)", Sigmoid(1, 0)),
    "quadratic": ("(xᵀy + 1)²", Polynomial(2, c=1)),
    "gaussian": ("exp(−‖x − y‖²/2)", Gaussian(1)),
    "flat": ("exp(−‖x − y‖⁴)", Custom(lambda x, y: np.exp(-(np.sum((x - y) ** 2) ** 2)))),
    "box": ("1 if ‖x − y‖ ≤ 1, else 0", Custom(lambda x, y: float(np.sum((x - y) ** 2) <= 1))),
}
KERNELS: dict[str, Callable[[float], Kernel]] = {
    "linear": lambda sigma: Linear(),
    "quadratic": lambda sigma: Polynomial(2, c=1),
    "gaussian": Gaussian,
}
MOST_WRITTEN = 7  # points; with more, a Gram matrix is only coloured
MOST_WORDS = 12  # that the picture of a spectrum has room for
COLOUR_HEADROOM = 1.4  # keeps the largest entry of a Gram matrix light enough to write on
LEGEND_HEADROOM = 1.4  # leaves room for the legend above the highest bar
STRING_GAP = 1.5  # letters between x and y
NATS_PER_POINT = 3  # the height of the evidence's plot, on each side of zero
GREY = COLOURS[-1]
TOLERANCE = 1e-6  # of the SVM: so small that its support vectors do not depend on the solver
CURVE_POINTS = 241  # about one to every two pixels


def gram(X: Array, candidate: str, view: View) -> Still:
    formula, k = CANDIDATES[candidate]
    K = k.gram(X)
    results = f"lowest eigenvalue {np.linalg.eigvalsh(K)[0]:z.3f}"
    fig, (left, right) = figure(2, size=(6.4, 3.2))
    left.plot(*X.T, "o", color=GREY)
    left.set(xlim=view[0], ylim=view[1], aspect="equal", title=f"k(x, y) = {formula}")
    left.set(xlabel="first coordinate", ylabel="second coordinate")
    if len(X) <= MOST_WRITTEN:
        numbers = range(1, len(X) + 1)
        for number, point in zip(numbers, X, strict=True):
            left.annotate(str(number), point, (4, 4), textcoords="offset points")
        plot_gram(right, K, labels=numbers, digits=2, limit=COLOUR_HEADROOM * np.abs(K).max())
    else:
        plot_gram(right, K)
    right.set_title(f"K: {results}".replace("-", "−"))
    return fig, results


def spectrum(x: str, y: str, q: int) -> Still:
    k = Spectrum(q)
    in_x = Counter(k.counts(x))
    in_y = Counter(k.counts(y))
    colours = dict(zip(in_x & in_y, cycle(COLOURS[:-1])))  # of the words that both strings have
    fig, (left, right) = figure(2, size=(6.4, 2.6), width_ratios=[3, 2])
    _plot_windows(left, x, y, q, colours)
    _plot_counts(right, in_x, in_y, colours)
    return fig, f"k = {k(x, y):g}, normalised {k.normalized()(x, y):.3f}"


def _plot_windows(ax: Axes, x: str, y: str, q: int, colours: dict[str, str]) -> None:
    """The strings side by side, and below each its windows, one to a row."""
    for start, text in [(0.0, x), (len(x) + STRING_GAP, y)]:
        _write(ax, text, start, 0, GREY)
        for i in range(len(text) - q + 1):
            word = text[i : i + q]
            _write(ax, word, start + i, i + 1.3, colours.get(word, GREY))
    width = len(x) + STRING_GAP + len(y)
    rows = max(len(x), len(y), q) - q + 2
    ax.set(xlim=(-1, width), ylim=(rows, -0.7), title="The windows of x and of y")
    ax.axis("off")


def _plot_counts(ax: Axes, in_x: Counter[str], in_y: Counter[str], colours: dict[str, str]) -> None:
    """A pair of bars for each word, the shared words first."""
    in_either = in_x | in_y
    shown = sorted(in_either, key=lambda word: word not in colours)[:MOST_WORDS]
    fills = [colours.get(word, GREY) for word in shown]
    for shift, name, counts, hatch in [(-0.2, "x", in_x, ""), (0.2, "y", in_y, "////")]:
        heights = [counts[word] for word in shown]
        ax.bar(np.arange(len(shown)) + shift, heights, 0.38, fc=fills, hatch=hatch, ec="white")
        ax.bar(0, 0, color=GREY, hatch=hatch, ec="white", label=name)  # a grey key for the legend
    ax.set_xticks(range(len(shown)), shown, parse_math=False)
    ax.locator_params(axis="y", integer=True)
    highest = max(in_either.values(), default=1)
    ax.set(xlabel="word", ylabel="count", ylim=(0, LEGEND_HEADROOM * highest), title="The features")
    ax.legend(ncols=2, loc="upper center", columnspacing=1, handlelength=1.2, borderaxespad=0)


def _write(ax: Axes, text: str, start: float, row: float, colour: str) -> None:
    box = {"boxstyle": "square,pad=0.25", "fc": colour, "ec": "none", "alpha": 0.3}
    for i, letter in enumerate(text):
        ax.text(start + i, row, letter, ha="center", va="center", family="monospace", bbox=box)


def svm(X: Array, y: Array, kernel: str, sigma: float, C: float) -> Still:
    fig, ax = figure(size=(5.4, 3.9))
    if len(np.unique(y)) < 2:
        plot_points(ax, X, y)
        return fig, "one class, so no machine"
    machine = SVM(KERNELS[kernel](sigma), C, tol=TOLERANCE).fit(X, y)
    errors = np.sum(y * machine.decision_function(X) <= 0)
    results = f"{len(machine.support_)} support vectors, training errors: {errors}"
    setting = f"σ = {sigma:g}" if kernel == "gaussian" else f"{kernel} kernel"
    plot_boundary(ax, machine.decision_function, X, y, margins=True, support=machine.support_)
    ax.set(title=f"{setting}, C = {C:g}\n{results}", aspect="equal")
    return fig, results


def process(x: Array, y: Array, length: float, noise: float, view: View, lengths: Array) -> Still:
    """With `lengths`, a second panel shows the evidence and its terms for each of them."""

    def fitted(length: float) -> GaussianProcess:
        model = GaussianProcess(Gaussian(length), noise**2, optimize=False, center_y=False)
        return model.fit(x[:, None], y)

    def terms(model: GaussianProcess) -> tuple[float, float, float]:
        fit = -float(y @ model.dual_coef_) / 2
        complexity = -np.log(model.L_.diagonal()).sum()
        return fit, complexity, model.log_marginal_likelihood_

    model = fitted(length)
    line = np.linspace(view[0][0], view[0][1], CURVE_POINTS)
    mean, std = model.predict(line[:, None], return_std=True)
    fig, _ = figure(2, size=(6.8, 3.5)) if len(lengths) else figure(size=(5.2, 3.2))
    left = fig.axes[0]
    left.fill_between(line, mean - 2 * std, mean + 2 * std, alpha=0.2, lw=0)
    left.plot(line, mean)
    left.plot(x, y, "o", color="black", ms=4)
    left.set(xlabel="x", ylabel="y", xlim=view[0], ylim=view[1], title="Mean ± 2 std. dev.")
    if len(lengths):
        _plot_terms(fig.axes[1], lengths, np.array([terms(fitted(s)) for s in lengths]), len(x))
        fig.axes[1].axvline(length, color=GREY, lw=1)
        fig.legend(loc="outside upper right", ncols=3)
    return fig, "fit {:z.2f}, complexity {:z.2f}, log evidence {:z.2f}".format(*terms(model))


def _plot_terms(ax: Axes, lengths: Array, terms: Array, count: int) -> None:
    fit, complexity, evidence = terms.T
    ax.plot(lengths, fit, "--", color=COLOURS[1], label="fit")
    ax.plot(lengths, complexity, ":", color=COLOURS[2], label="−½ log |C|")
    ax.plot(lengths, evidence, color="black", label="log evidence")
    ax.set(xscale="log", xlabel="length scale l", ylabel="log density")
    ax.set_ylim(-NATS_PER_POINT * count, NATS_PER_POINT * count)
    ax.set_xticks([0.1, 0.3, 1, 3, 10], ["0.1", "0.3", "1", "3", "10"])
    ax.minorticks_off()
