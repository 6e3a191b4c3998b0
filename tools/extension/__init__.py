"""The Sphinx extension that sets plain notebooks as a textbook.

`source` hands Sphinx each notebook, with the folds of `cells`, the forms of `questions` and the
field of `prover/`. The `STEPS` below then work on the parsed page. `theme` mends the finished
pages, and `finding` cuts them into `passages` for the search and the `index`. `static/` has the
scripts and style sheets.
"""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from tools.extension import (
    boxes,
    cells,
    figures,
    finding,
    front,
    index,
    launch,
    references,
    source,
    targets,
    terms,
    theme,
)
from tools.extension.prover import field
from tools.runs import WORKERS

STATIC = Path(__file__).parent / "static"
STYLE_SHEETS = (
    "colours.css",
    "book.css",
    "layout.css",
    "controls.css",
    "prover.css",
    "front.css",
    "paper.css",
)
SCRIPTS = ("page.js", "fitting.js", "questions.js", "remembering.js", "arriving.js")
# What is done to each page once it is parsed, in this order.
STEPS = (
    cells.fold_code,
    figures.caption_figures,
    terms.mark_terms,
    boxes.make_boxes,
    boxes.set_equations,
    references.note_targets,
    references.link_references,
    targets.note_references,
    boxes.keep_punctuation_with_maths,
    front.place_figure,
)
# Priorities. Sphinx's own handlers and the theme's have 500; `_toc.yml` is read at 900.
BEFORE_SPHINX = 400
AFTER_THE_THEME = 900
AFTER_THE_CONTENTS = 950


def add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(STATIC))
    config.html_favicon = str(STATIC / "favicon.svg")
    for sheet in STYLE_SHEETS:
        app.add_css_file(sheet, priority=AFTER_THE_THEME)
    for script in SCRIPTS:
        app.add_js_file(script)


def use_all_cores(app: Sphinx, config: Config) -> None:
    app.parallel = WORKERS
    # These two do nothing while pages are read, but do not say so.
    for name in {"sphinx_multitoc_numbering", "sphinx-mathjax-offline"} & set(app.extensions):
        app.extensions[name].parallel_read_safe = True


def setup(app: Sphinx) -> dict[str, bool]:
    # Sphinx does not see the maths inside a derivation's HTML, and would leave MathJax out.
    app.set_html_assets_policy("always")
    app.connect("config-inited", use_all_cores)
    app.connect("config-inited", add_static_files)
    app.connect("config-inited", launch.follow_repository_url)
    app.connect("config-inited", source.read_only_listed_pages, priority=AFTER_THE_CONTENTS)

    app.connect("env-get-outdated", source.outdated_pages)
    app.connect("source-read", source.prepare)
    app.connect("doctree-read", index.list_in_contents, priority=BEFORE_SPHINX)
    for step in STEPS:
        app.connect("doctree-read", step)
    app.connect("env-updated", targets.pages_to_relink)

    app.add_post_transform(targets.UnlinkMissingTargets)
    app.connect("html-page-context", theme.adjust_page, priority=AFTER_THE_THEME)
    app.connect("html-page-context", field.add_script)
    app.connect("html-collect-pages", finding.write_search_and_index)
    app.connect("build-finished", theme.finish_site)
    app.connect("build-finished", source.list_unchecked)
    app.connect("build-finished", targets.list_missing)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
