"""The index: the terms that the text defines and those of the glossary, in both languages."""

import re
import unicodedata
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from urllib.parse import urljoin

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from tools.conventions import page_anchor
from tools.extension.passages import Passage

INDEX = "genindex"  # the one name that Sphinx allows in the contents without a source file
ABBREVIATED = re.compile(r"(?P<term>.+) \((?P<abbreviation>[A-Z]\w+)\)")


@dataclass
class Entry:
    words: str  # as HTML
    sought: list[str]  # in the text, to find the very page of a long section in print
    places: dict[str, str] = field(default_factory=dict)  # the text of each link, and its address


def list_in_contents(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname == app.config.root_doc:
        last = list(doctree.findall(addnodes.toctree))[-1]
        last["entries"].append(("Index", INDEX))


def index_page(found: list[Passage]) -> str:
    entries = _entries(found)
    letters = []
    groups = []
    for letter, keys in groupby(sorted(entries), _initial):
        letters.append(f'<a href="#letter-{letter}">{letter}</a>')
        lines = "".join(_line(entries[key]) for key in keys)
        groups.append(f'<h2 id="letter-{letter}">{letter}</h2><ul>{lines}</ul>')
    return (
        '<section id="index"><h1>Index</h1><p>German terms are in italics.</p>'
        f'<p class="kc-letters">{" ".join(letters)}</p>'
        f'<div class="kc-index">{"".join(groups)}</div></section>'
    )


def _entries(found: list[Passage]) -> dict[str, Entry]:
    """The entries, by the words that they are sorted by."""
    entries: dict[str, Entry] = {}
    for passage in found:
        english = [name for term in passage.english for name in _with_abbreviation(term)]
        if passage.label.startswith("Definition") and passage.name and not english:
            english = [passage.name]  # the names of other boxes are headlines, not terms
        names = {term: f'<em lang="de">{_html(term)}</em>' for term in passage.german}
        names |= {term: _html(term) for term in english}
        for name, words in names.items():
            entry = entries.setdefault(_sort_key(name), Entry(words, [name, *english]))
            entry.places |= _places(passage)
    # The text may explain "landmarks" where the glossary has "landmark".
    plurals = [key for key in entries if key.endswith("s") and key[:-1] in entries]
    for plural in plurals:
        entries[plural[:-1]].places |= entries.pop(plural).places
    return entries


def _with_abbreviation(term: str) -> list[str]:
    """In "support vector machine (SVM)" there are two entries."""
    match = ABBREVIATED.fullmatch(term)
    return list(match.groups()) if match else [term]


def _places(passage: Passage) -> dict[str, str]:
    """A glossary row stands for the places that it leads to. A section is named by its chapter."""
    if passage.leads_to:
        links = passage.leads_to
        return {text.partition(":")[0]: urljoin(passage.url, link) for text, link in links}
    page = (page_anchor(passage.page) or passage.page).replace("-", " ").title()
    return {passage.label or page: passage.url}


def _initial(key: str) -> str:
    """Names that start with a digit stand under A."""
    return key[0].upper() if key[:1].isalpha() else "A"


def _line(entry: Entry) -> str:
    links = (f'<a href="{escape(url)}">{_html(text)}</a>' for text, url in entry.places.items())
    sought = escape("\n".join(entry.sought))
    places = f'<span class="kc-places" data-sought="{sought}">{", ".join(links)}</span>'
    return f"<li>{entry.words}, {places}</li>"


def _html(text: str) -> str:
    return re.sub(r"\\\(.*?\\\)", r'<span class="math">\g<0></span>', escape(text, quote=False))


def _sort_key(name: str) -> str:
    """Without case, accents, signs or article: Ü stands under U, and ν under N."""
    name = re.sub(r"^(the|an?) ", "", name.casefold())
    name = re.sub(r"[α-ω]", lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), name)
    decomposed = unicodedata.normalize("NFD", name)
    without_accents = "".join(sign for sign in decomposed if not unicodedata.combining(sign))
    return " ".join(re.findall(r"[a-z0-9]+", without_accents))
