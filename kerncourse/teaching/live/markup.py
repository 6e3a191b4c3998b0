"""A live figure as one piece of HTML that needs nothing else: its still picture and its script."""

import json
from dataclasses import dataclass
from html import escape
from importlib.resources import files

from matplotlib.figure import Figure

from ..sliders import frame, untrusted_note

SHARED = ("maths/linear.js", "parts/controls.js", "parts/figure.js", "styles/figure.css")
PLOTS = ("parts/plot.js", "parts/points.js", "styles/plot.css")
# What each script in figures/ needs besides.
NEEDS = {
    "gram": ("maths/kernels.js", "maths/eigenvalues.js", *PLOTS, "styles/matrix.css"),
    "spectrum": ("maths/spectrum.js", "styles/strings.css"),
    "svm": ("maths/kernels.js", "maths/svm.js", "maths/contours.js", *PLOTS),
    "process": ("maths/process.js", *PLOTS),
}


@dataclass(frozen=True)
class LiveFigure:
    """Shows itself in a notebook when it is the last line of a cell, or is given to `display`."""

    name: str
    settings: dict[str, object]  # for the script; "state" holds what the reader can change
    still: Figure
    alt: str
    results: str  # of the opening state, from the package, for nbval to compare

    def html(self) -> str:
        settings = escape(json.dumps(self.settings, separators=(",", ":"), allow_nan=False))
        # The last two attributes keep JupyterLab from taking the keys, and slides the swipes.
        return (
            f'<div class="kc-live" data-figure="{self.name}" data-settings="{settings}" '
            'style="text-align:center" data-lm-suppress-shortcuts="true" data-prevent-swipe>'
            f"{frame(self.still, self.alt)}{untrusted_note('figure')}"
            f"<script>{script(self.name)}</script></div>"
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": self.html(), "text/plain": f"Live figure: {self.alt}\n{self.results}"}


def script(name: str) -> str:
    """The figure's files in one scope of their own, so that a page may hold several figures."""
    paths = (*SHARED, *NEEDS[name], f"figures/{name}.js")
    sources = [_read(path) for path in paths if path.endswith(".js")]
    styles = "".join(_read(path) for path in paths if path.endswith(".css"))
    start = f"mount(document.currentScript.parentElement, {json.dumps(styles)}, build);"
    return "\n".join(["(() => {", '"use strict";', *sources, start, "})();"])


def _read(path: str) -> str:
    return files(__package__).joinpath(path).read_text("utf-8")
