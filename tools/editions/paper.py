"""What paper needs in place of folds and links. The pages are those of the built book."""

import re
from collections.abc import Iterable

from bs4 import PageElement, Tag

from tools.editions.soup import as_tag

TEXT_WIDTH = 620  # pixels between the margins that print.css sets


def page_number(name: str) -> str:
    """A place for the number of the page on which this anchor falls."""
    return f'<span data-target="{name}">000</span>'


def move_solutions(articles: Iterable[Tag], name: str) -> Tag:
    """Take the solutions and answers out, and return them as one article with this anchor.

    Each is linked with its question in both directions, by page.
    """
    sections = []
    for article in articles:
        moved = []
        for fold in article.select(".kc-solution, .kc-answer"):
            box = fold.find_previous(class_="kc-box")
            assert box is not None, "the guards allow no solution before its exercise"
            label = box.select(".kc-heading a")[0].get_text()
            place = f"{box['id']}--solution"
            word = fold.select("summary")[0].extract().get_text()
            turn = f'<a href="#{place}">{word} on page {page_number(place)}</a>'
            fold.replace_with(as_tag(f'<p class="kc-turn">{turn}</p>'))
            back = f'<a href="#{box["id"]}">{label}, page {page_number(str(box["id"]))}</a>'
            moved.append(f'<h3 id="{place}">{back}</h3>{fold.decode_contents()}')
        if moved:
            title = article.select("h1")[0].decode_contents()
            sections.append(f"<h2>{title}</h2>{''.join(moved)}")
    return as_tag(
        f'<article class="kc-back" id="{name}" style="page: {name}">'
        f"<h1>Solutions and answers</h1>{''.join(sections)}</article>"
    )


def number_the_index(articles: dict[str, Tag], index: Tag) -> None:
    """Put page numbers for the links, each of the page on which its term stands."""
    targets = {f"#{tag['id']}": tag for page in articles.values() for tag in page.select("[id]")}
    for number, link in enumerate(index.select(".kc-places a")):
        assert link.parent is not None
        sought = str(link.parent["data-sought"]).splitlines()
        section = targets.get(str(link["href"]))
        mention = _first_mention(section, sought) if section and section.name == "section" else None
        if mention:
            mention.insert_before(as_tag(f'<span id="mention-{number}"></span>'))
            link["href"] = f"#mention-{number}"
        link.clear()
        link.append(as_tag(page_number(str(link["href"]).removeprefix("#"))))


def _first_mention(section: Tag, terms: list[str]) -> PageElement | None:
    """Where the section sets one of the terms in italics, to explain it, or else first uses it."""
    for term in terms:
        pattern = re.compile(rf"\b{re.escape(term)}", re.IGNORECASE)
        mentions = [text for text in section.find_all(string=pattern) if text.find_parent("p")]
        explained = [text for text in mentions if text.find_parent("em")]
        if mentions:
            return (explained or mentions)[0]
    return None
