"""Cut a built page into the passages that the search and the index lead to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag

from tools.conventions import TAG

Terms = dict[str, tuple[list[str], list[str]]]  # by anchor: the English and the German words

# Each fold but those of code holds a hint, a solution or an answer.
NOT_READ = (
    "details:not(.kc-code), summary, form, script, style, .kc-slider, .kc-live, .kc-prover, "
    ".kc-prover-still, .headerlink, .toctree-wrapper, .kc-points"
)
IDENTIFIER = re.compile(r"[^\W\d]\w+")  # of two characters or more


@dataclass
class Passage:
    kind: str  # section, box, exercise, equation, figure, term or glossary
    url: str
    page: str  # the page's title
    title: str
    text: str  # maths stands between \( and \), here and in the title
    label: str = ""  # Theorem 3.1
    name: str = ""  # Schur
    code: str = ""  # found, but not shown in an excerpt
    english: list[str] = field(default_factory=list)
    german: list[str] = field(default_factory=list)
    leads_to: list[tuple[str, str]] = field(default_factory=list)  # a glossary row's links


def without_highlighting(html: str) -> str:
    """The coloured words of code are most of a page's tags, and slow to parse."""
    return re.sub(r"(?s)<pre>.*?</pre>", lambda code: re.sub("</?span[^>]*>", "", code[0]), html)


def passages(html: str, url: str, terms: Terms) -> Iterator[Passage]:
    """Each part is taken out once it is read, so that a section keeps only what is left over."""
    page = _Page(html, url, terms)
    yield from page.equations()
    yield from page.figures()
    yield from page.boxes()
    yield from page.defined_terms()
    yield from page.glossary_rows()
    yield from page.sections()


class _Page:
    """A page's article, less the parts that have been read."""

    def __init__(self, html: str, url: str, terms: Terms) -> None:
        html = html[html.index('<article class="bd-article">') : html.rindex("</article>")]
        self.article = BeautifulSoup(without_highlighting(html), "html.parser")
        _remove(self.article, NOT_READ)
        self.title = _text(self.article.select("h1")[0])
        self.url = url
        self.terms = terms

    def equations(self) -> Iterator[Passage]:
        for equation in self.article.select(".kc-equation, div.math[id], div.math > span[id]"):
            _remove(equation, ":scope > p")  # its number
            if match := re.fullmatch(r"equation-(\w+)-(\w+)", str(equation["id"])):
                title = f"Equation ({match[1].upper()}.{match[2]})"
                formula = equation.find_parent(class_="math") or equation
                yield self._passage("equation", equation, title, _text(formula))

    def figures(self) -> Iterator[Passage]:
        for number in self.article.select(".kc-figure-number"):
            figure = number.find_parent("figure")
            assert figure is not None
            label = _text(number.extract()).removesuffix(".")
            yield self._passage("figure", figure.extract(), label, _text(figure))

    def boxes(self) -> Iterator[Passage]:
        for box in self.article.select(".kc-box"):
            heading = box.select(".kc-heading")[0].extract()
            label = _text(heading.select("a")[0])
            name = _text(heading.select(".kc-name")[0])
            kind = "exercise" if label.startswith(("Exercise", "Question")) else "box"
            found = self._passage(kind, box, f"{label} ({name})" if name else label, _text(box))
            found.label = label
            found.name = name
            box.extract()
            yield found

    def defined_terms(self) -> Iterator[Passage]:
        for term in self.article.select(".kc-term"):
            yield self._passage("term", term, "", _text(term.parent or term))

    def glossary_rows(self) -> Iterator[Passage]:
        rows = self.article.select(".kc-glossary")
        for row in rows:
            found = self._passage("glossary", row, "", _text(row.select("td")[-1]))
            found.leads_to = [(_text(a), str(a["href"])) for a in row.select("a.internal")]
            yield found
        if rows:  # with them goes the table from German to English, which repeats them
            _remove(self.article, "table:has(.kc-glossary, th:nth-child(3))")

    def sections(self) -> Iterator[Passage]:
        """From the last to the first, so that a subsection is gone before its section is read."""
        _remove(self.article, ".tag_answer")  # the exercises' stubs
        for section in reversed(self.article.select("section[id]")):
            section.extract()
            title = _text(section.select("h1, h2, h3, h4, h5, h6")[0].extract())
            code = " ".join(_text(tag.extract()) for tag in section.select("pre, .kc-derivation"))
            found = self._passage("section", section, title, _text(section))
            found.code = " ".join(sorted(set(IDENTIFIER.findall(code))))
            if found.text or title == self.title:
                yield found

    def _passage(self, kind: str, tag: Tag, title: str, text: str) -> Passage:
        """With the terms that it defines, which also stand in for a missing title."""
        found = Passage(kind, f"{self.url}#{tag['id']}", self.title, title, text)
        for term in tag.select(".kc-term") if kind == "box" else [tag]:
            english, german = self.terms.get(str(term["id"]), ([], []))
            found.english += english
            found.german += german
        languages = [", ".join(words) for words in (found.english, found.german) if words]
        found.title = title or " · ".join(languages)
        return found


def _remove(tag: Tag, selector: str) -> None:
    for part in tag.select(selector):
        part.extract()


def _text(tag: Tag) -> str:
    """The words on one line, with displayed formulas set in the line."""
    text = TAG.sub("", tag.get_text())
    return " ".join(re.sub(r"(?s)(?<!\\)\\\[(.*?)\\\]", r"\\(\1\\)", text).split())
