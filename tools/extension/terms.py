"""Mark the terms that the text defines, and the glossary's rows, for the search and the index."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

from tools.extension.passages import Terms


class Term(NamedTuple):
    node: nodes.Element  # that gets the anchor
    kind: str  # "term" or "glossary"
    english: list[str]
    german: list[str]


def mark_terms(app: Sphinx, doctree: nodes.document) -> None:
    found = list(_defined_terms(doctree))
    if app.env.docname.endswith("glossary"):
        found += _glossary_rows(doctree)
    terms: Terms = {}
    for node, kind, english, german in found:
        name = nodes.make_id(f"{kind}-{[*english, *german][0]}")
        if name not in terms:  # a page may recall its own definition
            node["ids"].append(name)
            node["classes"].append(f"kc-{kind}")
            terms[name] = english, german
    app.env.metadata[app.env.docname]["kc_terms"] = terms


def _defined_terms(doctree: nodes.document) -> Iterator[Term]:
    """As in: *Gram matrix* or *kernel matrix* (German: *Gram-Matrix*, *Kernmatrix*)."""
    for text in doctree.findall(nodes.Text):
        if not re.search(r"\bGerman:\s*$", text):
            continue
        siblings = text.parent.children
        place = next(i for i, node in enumerate(siblings) if node is text)
        before = siblings[:place]
        while before and not isinstance(before[-1], nodes.emphasis):
            before.pop()
        english = _run_of_terms(before[::-1])[::-1]
        if german := _run_of_terms(siblings[place + 1 :]):
            yield Term([*english, *german][0], "term", _texts(english), _texts(german))


def _glossary_rows(doctree: nodes.document) -> Iterator[Term]:
    """As in: | bias, intercept<br>*Achsenabschnitt* | The constant … |"""
    for row in doctree.findall(nodes.row):
        english, line_break, german = row[0].astext().partition("<br>")
        if line_break:
            yield Term(row, "glossary", english.split(", "), german.split(", "))


def _run_of_terms(siblings: list[nodes.Node]) -> list[nodes.emphasis]:
    """The words in italics at the start, as far as only commas and "or" stand between them."""
    run = []
    for node in siblings:
        if isinstance(node, nodes.emphasis):
            run.append(node)
        elif node.astext().strip(", \n") not in ("", "or"):
            break
    return run


def _texts(terms: list[nodes.emphasis]) -> list[str]:
    return [" ".join(term.astext().split()) for term in terms]
