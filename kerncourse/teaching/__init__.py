"""What the notebooks use to draw, derive and check. Needs the `notebooks` extra.

- To show: `plots`, `tables`, `sliders` and the figures of `live/`.
- To check: `derivations`, a reader's `exercises`, and the `settings` of a worked example.
- In a reader's notebook: `errors` shortens tracebacks, and `solutions` withholds outputs.
- For Chapter 12: `own_data/`.
"""

import os

try:
    from IPython.core.interactiveshell import InteractiveShell

    from . import live
    from .derivations import DerivationError, derive, symbolic
    from .errors import shorten_errors
    from .exercises import check_answer, expect
    from .plots import COLOURS, figure, plot_boundary, plot_gram, plot_points, show
    from .settings import STRICT, as_in_text
    from .sliders import slider
    from .solutions import hide_outputs
    from .tables import table
except ModuleNotFoundError as error:
    raise ImportError(
        f"kerncourse.teaching needs {error.name}, which comes with the `notebooks` extra: "
        'run pip install ".[notebooks]" in the kerncourse folder.'
    ) from error


def load_ipython_extension(shell: InteractiveShell) -> None:
    """What `%reload_ext kerncourse.teaching` gives a reader: short errors, covered solutions.

    The book's tests and build, which need every frame and every output, are left alone.
    """
    if not os.environ.get(STRICT):
        shorten_errors(shell)
        hide_outputs(shell)


__all__ = [
    "COLOURS",
    "DerivationError",
    "as_in_text",
    "check_answer",
    "derive",
    "expect",
    "figure",
    "live",
    "plot_boundary",
    "plot_gram",
    "plot_points",
    "show",
    "slider",
    "symbolic",
    "table",
]
