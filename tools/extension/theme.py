"""Mend what the theme puts around each page, and lead its buttons to the reader's notebooks."""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from tools.build import STAMP
from tools.extension.prover import field
from tools.extension.source import notebook_name, sources_of

FONT_PRELOAD = re.compile(r'<link rel="preload" as="font"[^>]*>')


def adjust_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    # Jupyter Book always loads Thebe, which would run code on a server, and declares it twice.
    scripts = context["script_files"]
    scripts[:] = [s for s in scripts if "thebe" not in f"{s.filename} {s.attributes}".lower()]
    if page == "search":
        app.add_js_file("../passages.js")
        app.add_js_file("ranking.js")

    groups = context.get("header_buttons", [])
    for button in (button for group in groups for button in group.get("buttons", [])):
        if button.get("text") == ".ipynb":
            # From disk, a browser shows a linked notebook as text. It does save a `data:` address.
            data = b64encode(sources_of(app).downloads[notebook_name(page)]).decode()
            button["url"] = f"data:application/x-ipynb+json;base64,{data}"
        elif button.get("text") == "Binder":
            button["url"] = button["url"].replace("=lab/tree/chapters/", "=lab/tree/work/")


def finish_site(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site = Path(app.outdir)
    # `jupyter-book build` has written over the site, which `make book` can no longer vouch for.
    (site / STAMP).unlink(missing_ok=True)
    # From disk, a preload fails with an error in the console. The style sheets load the fonts.
    for page in [*site.glob("*.html"), *site.glob("chapters/*.html")]:
        html, preloads = FONT_PRELOAD.subn("", page.read_text("utf-8"))
        if preloads:
            page.write_text(html, "utf-8")
    # Sphinx has copied the sources here.
    for name, content in sources_of(app).downloads.items():
        (site / "_sources" / "chapters" / name).write_bytes(content)
    field.write_bundle(app, sources_of(app).printed)
    # Sphinx never deletes the earlier versions of a figure.
    figures = {name for _, name in app.env.images.values()}
    for path in site.glob("_images/*"):
        if path.name not in figures:
            path.unlink()
