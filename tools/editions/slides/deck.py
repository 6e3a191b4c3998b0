"""Write the decks of a built site. Their folder holds all that they need."""

import mimetypes
import shutil
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import unquote, urlsplit

from bs4 import Tag

from tools.conventions import TITLE
from tools.editions.slides import choice
from tools.editions.slides.page import Piece, read_pieces
from tools.editions.slides.parts import Part
from tools.editions.slides.topics import Topic, make_topics
from tools.editions.soup import read_page
from tools.notebooks import ROOT, BookError, contents

HERE = Path(__file__).parent
REVEAL = ROOT / "node_modules" / "reveal.js"
REVEAL_FILES = (
    "dist/reveal.js",
    "dist/reveal.css",
    "dist/theme/white.css",  # it holds its font, so that lines break alike on every machine
    "dist/plugin/notes.js",
    "LICENSE",
)
NO_REVEAL = (
    "The slides need reveal.js, which npm fetches. Install Node.js (https://nodejs.org), run "
    "`npm ci` in the book's folder, and try again. The book itself needs neither."
)


def write_decks(site: Path, folder: Path, root: Path = ROOT) -> list[Path]:
    """Fill the folder anew, with a deck for each numbered chapter of `_toc.yml`."""
    need_reveal()
    decks = {}
    for caption, pages in contents(root):
        for page in pages:
            path = site / f"{page}.html"
            article = read_page(path).select("article")[0]
            number = TITLE.match(article.select("h1")[0].get_text())
            if number and number["number"].isdigit():
                _embed_pictures(article, path.parent)
                decks[path.name] = deck(article, caption)

    shutil.rmtree(folder, ignore_errors=True)  # with the deck of any chapter that was dropped
    _copy_assets(site, folder / "assets")
    for name, html in decks.items():
        (folder / name).write_text(html, "utf-8")
    return [folder / name for name in decks]


def need_reveal() -> None:
    if not all((REVEAL / name).is_file() for name in REVEAL_FILES):
        raise BookError(NO_REVEAL)


def deck(article: Tag, caption: str) -> str:
    pieces = read_pieces(article)
    choice.choose(pieces)
    title = article.select("h1")[0]
    return Template((HERE / "deck.html").read_text("utf-8")).substitute(
        name=escape(title.get_text()),
        title=title.decode_contents(),
        caption=escape(caption),
        outline=_outline(pieces),
        topics="\n".join(map(_topic, make_topics(pieces))),
    )


def _outline(pieces: list[Piece]) -> str:
    sections = {
        piece.section: piece.headings[0] for piece in pieces if piece.shown and piece.section
    }
    return "".join(
        f"<li>{heading.decode_contents()}</li>"
        for name, heading in sections.items()
        if name not in (choice.SUMMARY, *choice.HOMEWORK)
    )


def _topic(topic: Topic) -> str:
    parts = "\n".join(map(_part, topic.parts))
    return (
        f'<section class="kc-topic"><h2>{topic.heading}</h2>\n'
        f'<div class="kc-body">{parts}</div></section>'
    )


def _part(part: Part) -> str:
    label = f'<h3 class="kc-label">{part.label}</h3>' if part.label else ""
    lines = "\n".join(
        f'<div class="kc-line" data-bond="{line.bond}">{line.html}</div>' for line in part.lines
    )
    notes = f'<aside class="notes">{"".join(part.notes)}</aside>' if part.notes else ""
    anchor = f' data-anchor="{escape(part.anchor)}"' if part.anchor else ""
    return f'<div class="kc-part {part.style}"{anchor}>{label}{lines}{notes}</div>'


def _embed_pictures(article: Tag, folder: Path) -> None:
    """A later build of the book deletes the pictures that have changed."""
    for image in article.select("img[src]"):
        address = urlsplit(str(image["src"]))
        if not address.scheme:
            path = folder / unquote(address.path)
            data = b64encode(path.read_bytes()).decode()
            image["src"] = f"data:{mimetypes.guess_type(path)[0]};base64,{data}"


def _copy_assets(site: Path, assets: Path) -> None:
    (assets / "reveal").mkdir(parents=True)
    for name in REVEAL_FILES:
        shutil.copy(REVEAL / name, assets / "reveal")
    for name in ("slides.css", "slides.js"):
        shutil.copy(HERE / name, assets)
    static = site / "_static"
    for name in ("colours.css", "pygments.css", "favicon.svg"):
        shutil.copy(static / name, assets)
    shutil.copytree(static / "mathjax" / "input", assets / "mathjax" / "input")
    shutil.copy(static / "mathjax" / "tex-svg.js", assets / "mathjax")
