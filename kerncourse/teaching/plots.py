"""One look for every figure, and the plots that many chapters share."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike
from PIL import Image

# Okabe and Ito's colours, which colour-blind readers can tell apart:
# blue, vermilion, green, purple, orange, sky blue, and a grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666")
MARKERS = "o^sDvPX"
SIGNED = LinearSegmentedColormap.from_list("signed", [COLOURS[0], "white", COLOURS[1]])
PIXELS_PER_INCH = 100  # on the page
DPI = 160  # in the file: more, for sharp screens
# Sizes in inches, for a figure that fits the page's column.
SINGLE_WIDTH = 5.2
SINGLE_HEIGHT = 3.4  # of each row
FULL_WIDTH = 6.8  # of several panels side by side, which are about square
PANELS_WIDTH = 6.4  # what the labels leave of that
LABEL_HEIGHT = 0.1  # more for each column, since text does not shrink with the panels
BORDER = 0.08  # of white around all that is drawn
PADDING = 0.12  # around the points of a plot, as a share of their range
TRIANGLE_AREA = 1.4  # times that of a dot, beside which it would look smaller
RING_AREA = 3.5  # around a support vector, times that of a dot
# Of the full colour, behind a boundary: so much for the sign of f, and up to so much for its size.
SHADE_OF_SIGN = 0.1
SHADE_OF_SIZE = 0.17
LONGEST_UPRIGHT = 4  # characters; longer labels of a matrix would collide, and are slanted
STYLE: dict[Any, Any] = {
    "font.size": 11,
    "axes.titlesize": 11.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "lines.linewidth": 2,
    "legend.fontsize": 10,
    "legend.edgecolor": "none",
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "figure.facecolor": "white",
}


def figure(
    columns: int = 1, rows: int = 1, *, size: tuple[float, float] | None = None, **options: Any
) -> tuple[Figure, Any]:
    """A figure in the book's style and its axes. `size` is in inches; `options` go to subplots."""
    matplotlib.rcParams.update(STYLE)
    if size is None:
        size = _default_size(columns, rows)
    fig = Figure(figsize=size, layout="constrained")
    return fig, fig.subplots(rows, columns, **options)


def _default_size(columns: int, rows: int) -> tuple[float, float]:
    if columns == 1:
        return SINGLE_WIDTH, SINGLE_HEIGHT * rows
    return FULL_WIDTH, PANELS_WIDTH / columns * rows + LABEL_HEIGHT * columns


def show(fig: Figure, alt: str) -> None:
    """Display a figure. `alt` describes it for a reader who cannot see it."""
    file = io.BytesIO()
    with laid_out(fig, DPI):
        box = fig.get_tightbbox().padded(BORDER)
        fig.savefig(file, format="png", dpi=DPI, bbox_inches=box)
    width = round(Image.open(file).width / DPI * PIXELS_PER_INCH)
    display(
        {"image/png": file.getvalue(), "text/plain": f"Figure: {described(alt)}"},
        metadata={"image/png": {"alt": alt, "width": width}},
        raw=True,
    )


@contextmanager
def laid_out(fig: Figure, dpi: float) -> Iterator[None]:
    """Place the axes and hold them. Left to itself, `savefig` would draw the figure twice."""
    engine = fig.get_layout_engine()
    dpi_before = fig.dpi
    FigureCanvasAgg(fig)  # keeps one renderer, and with it the measured sizes of all texts
    fig.set_dpi(dpi)
    square = any(ax.get_aspect() != "auto" or ax.get_box_aspect() for ax in fig.axes)
    if engine:
        for _ in range(2 if square else 1):  # square axes settle in two passes
            engine.execute(fig)
    fig.set_layout_engine(None)
    try:
        yield
    finally:
        fig.set_layout_engine(engine)
        fig.set_dpi(dpi_before)


def described(alt: str) -> str:
    """Refuse a missing text alternative."""
    if not isinstance(alt, str) or not alt.strip():
        raise ValueError("alt must be a sentence that says what the figure shows.")
    return alt


def plot_points(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    *,
    support: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    size: float = 22,
) -> None:
    """Points in the plane, with a colour and a marker for each class, and rings around `support`.

    `names` labels the classes, in sorted order, for `ax.legend()`.
    """
    X = np.asarray(X)
    y = np.asarray(y)
    classes = np.unique(y)
    if names is not None and len(names) < len(classes):
        raise ValueError(f"names must hold a name for each of the {len(classes)} classes.")
    for i, label in enumerate(classes):
        ax.scatter(
            X[y == label, 0],
            X[y == label, 1],
            s=size * (TRIANGLE_AREA if i == 1 else 1),
            color=COLOURS[i % len(COLOURS)],
            marker=MARKERS[i % len(MARKERS)],
            edgecolors="white",
            linewidths=0.4,
            label=_literal(f"class {label}" if names is None else names[i]),
            zorder=3,
        )
    if support is not None:
        u, v = X[np.asarray(support)].T
        ax.scatter(u, v, s=RING_AREA * size, c="none", edgecolors="black", lw=0.7, zorder=4)
    ax.set(xlabel=ax.get_xlabel() or "x₁", ylabel=ax.get_ylabel() or "x₂")


def _literal(label: object) -> str:
    """For a legend, which reads dollars as TeX and leaves out whatever starts with `_`."""
    text = str(label).replace("$", r"\$")
    return f"\N{ZERO WIDTH SPACE}{text}" if text.startswith("_") else text


def plot_boundary(
    ax: Axes,
    decision: Callable[[np.ndarray], ArrayLike],
    X: ArrayLike,
    y: ArrayLike,
    *,
    margins: bool = False,
    resolution: int = 90,
    **options: Any,
) -> None:
    """Two classes over a decision function, which is 0 on the solid line and ±1 on the dashed.

    `options` go to `plot_points`.
    """
    X = np.asarray(X)
    spread = np.ptp(X, axis=0)
    pad = np.where(spread, PADDING * spread, 1)  # the points may lie on one line
    across, up = np.linspace(X.min(axis=0) - pad, X.max(axis=0) + pad, resolution).T
    u, v = np.meshgrid(across, up)
    f = np.reshape(decision(np.column_stack([u.ravel(), v.ravel()])), u.shape)
    # The sign sets the hue, so that even a faint decision shows; the size deepens it.
    shade = SHADE_OF_SIGN * np.sign(f) + SHADE_OF_SIZE * np.tanh(f)
    extent = (u.min(), u.max(), v.min(), v.max())
    ax.imshow(
        shade,
        SIGNED,
        vmin=-1,
        vmax=1,
        extent=extent,
        origin="lower",
        aspect="auto",
        interpolation="bilinear",
    )
    for level in (-1, 0, 1) if margins else (0,):
        if f.min() < level < f.max():
            style, width = ("--", 0.8) if level else ("-", 1.4)
            ax.contour(u, v, f, [level], colors="black", linestyles=style, linewidths=width)
    plot_points(ax, X, y, **options)


def plot_gram(
    ax: Axes,
    K: ArrayLike,
    *,
    labels: Sequence[object] | None = None,
    digits: int | None = None,
    limit: float | None = None,
    colorbar: bool = True,
) -> AxesImage:
    """A matrix as a heat map: white is 0, vermilion positive, blue negative, full at ±`limit`.

    `labels` names the rows and columns. With `digits`, each entry is written in its square.
    """
    K = np.asarray(K)
    limit = limit or float(np.abs(K).max()) or 1.0
    image = ax.imshow(K, SIGNED, vmin=-limit, vmax=limit, interpolation="nearest")
    ax.spines[["top", "right"]].set_visible(True)
    if labels is None:
        ax.set(xlabel="point j", ylabel="point i")
        ax.locator_params(integer=True, nbins=5)
    else:
        texts = [str(label) for label in labels]
        is_long = max(map(len, texts)) > LONGEST_UPRIGHT
        slant: dict[str, Any] = {"rotation": 45, "ha": "right"} if is_long else {}
        ax.set_xticks(range(len(K)), texts, parse_math=False, **slant)
        ax.set_yticks(range(len(K)), texts, parse_math=False)
    if digits is not None:
        for (i, j), value in np.ndenumerate(K):
            ax.text(j, i, f"{value:z.{digits}f}".replace("-", "−"), ha="center", va="center")
    elif colorbar:
        bar = ax.figure.colorbar(image, cax=ax.inset_axes((1.04, 0, 0.05, 1)))
        bar.ax.set_ylim(-limit if K.min() < 0 else 0, limit)
    return image
