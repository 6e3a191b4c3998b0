"""Print the built book as one PDF, through Chromium."""

import io
import json
from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

import yaml
from bs4 import Tag
from pypdf import PdfReader

from tools import browser
from tools.build import html_folder
from tools.editions import frames, paper, printer
from tools.editions.soup import read_page
from tools.extension.index import INDEX
from tools.notebooks import ROOT, contents, pages

FILL_NUMBERS = """(cells, numbers) =>
    cells.forEach(cell => cell.textContent = numbers[cell.dataset.target])"""
# Two places of an index entry may fall on one page.
EACH_PAGE_ONCE = """entries => entries.forEach(entry => {
    const links = new Map([...entry.children].map(link => [link.textContent, link]));
    const inOrder = [...links.values()].sort((a, b) => a.textContent - b.textContent);
    entry.replaceChildren(...inOrder.flatMap(link => [", ", link]).slice(1));
})"""


def write_pdf(target: Path, root: Path = ROOT) -> None:
    with browser.chromium() as chromium:
        page = printer.typeset(chromium, one_document(root), paper.TEXT_WIDTH)
        # A first printing tells on which page each anchor falls.
        draft = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
        numbers = {
            name.removeprefix("/"): (draft.get_destination_page_number(place) or 0) + 1
            for name, place in draft.named_destinations.items()
        }
        page.eval_on_selector_all("[data-target]", FILL_NUMBERS, numbers)
        page.eval_on_selector_all(".kc-places", EACH_PAGE_ONCE)
        printer.save(page, target, outline=True)


def one_document(root: Path) -> str:
    """The whole book as one page of HTML: cover, contents, chapters, solutions and index."""
    site = html_folder(root)
    articles = {page: _article(site, page) for page in pages(root)}
    articles["solutions"] = paper.move_solutions(articles.values(), _anchor("solutions"))
    articles[INDEX] = _article(site, INDEX)
    paper.number_the_index(articles, articles[INDEX])

    config = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))
    title = escape(config["title"])
    author = escape(config["author"])
    style = (Path(__file__).parent / "print.css").read_text("utf-8")
    style += "".join(_running_foot(page, article) for page, article in articles.items())
    return (
        f'<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">'
        f"<title>{title}</title>{_assets(site)}<style>{style}</style>"
        f'<body class="bd-content"><main class="bd-article">'
        f'<header class="kc-cover"><p>{title}</p><p>{author}</p></header>'
        f'<div class="kc-contents"><h1>Contents</h1>{_contents(root, articles)}</div>'
        f"{''.join(map(str, articles.values()))}</main></body></html>"
    )


def _assets(site: Path) -> str:
    """The site's style sheets and MathJax, by addresses that work from any folder."""
    head = read_page(site / "index.html").select("link[rel=stylesheet], head script")
    assets = [tag for tag in head if tag.name == "link" or "mathjax" in str(tag).lower()]
    for tag in assets:
        for attribute in {"href", "src"} & set(tag.attrs):
            tag[attribute] = urljoin(f"{site.as_uri()}/", str(tag[attribute]))
    return "".join(map(str, assets))


def _contents(root: Path, articles: dict[str, Tag]) -> str:
    lines = [_entries(articles["index"], sections=False)]
    for caption, part in contents(root):
        lines.append(f'<p class="kc-part">{escape(caption)}</p>')
        lines += [_entries(articles[page], sections=True) for page in part]
    lines += [_entries(articles[page], sections=False) for page in ("solutions", INDEX)]
    return "".join(lines)


def _anchor(page: str, fragment: str = "") -> str:
    """An anchor that is unique in the whole book."""
    return f"page-{PurePosixPath(page).stem}" + (f"--{fragment}" if fragment else "")


def _article(site: Path, page: str) -> Tag:
    path = site / f"{page}.html"
    article = read_page(path).select("article.bd-article")[0]
    for_screens = ".kc-code, .kc-check, .kc-deck, .headerlink, .toctree-wrapper, form, script"
    for tag in article.select(for_screens):
        tag.extract()
    for slider in article.select(".kc-slider"):
        frames.show_frames(slider)
    for fold in article.select("details"):
        fold["open"] = ""
    for tag in article.select("[id]"):
        tag["id"] = _anchor(page, str(tag["id"]))
    for image in article.select("img:not([src^='data:'])"):
        image["src"] = urljoin(path.as_uri(), str(image["src"]))
    for link in article.select("a[href]"):
        url = urlsplit(urljoin(path.as_uri(), str(link["href"])))
        if url.scheme == "file" and url.path.endswith(".html"):
            link["href"] = "#" + _anchor(url.path, unquote(url.fragment))
        elif url.scheme == "file":  # a download
            link.unwrap()
    article.attrs = {"id": _anchor(page), "style": f"page: {_anchor(page)}"}
    return article


def _running_foot(page: str, article: Tag) -> str:
    """A CSS rule that puts the article's title at the foot of its pages."""
    # JSON's strings are CSS's too, but a "<" could close the style element.
    title = json.dumps(article.select("h1")[0].get_text(), ensure_ascii=False).replace("<", r"\3c ")
    return f"@page {_anchor(page)} {{ @bottom-left {{ content: {title} }} }}"


def _entries(article: Tag, *, sections: bool) -> str:
    found = [("kc-chapter", article["id"], article.select("h1")[0])]
    if sections:
        found += [("", tag["id"], tag.select("h2")[0]) for tag in article.select(":has(> h2)")]
    return "".join(
        f'<a class="{kind}" href="#{name}"><span>{heading.decode_contents()}</span>'
        f"{paper.page_number(str(name))}</a>"
        for kind, name, heading in found
    )
