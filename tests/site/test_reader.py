"""A small book, used as its readers use it: from disk, on a phone and on paper."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.book import samples
from tests.book.chromium import browser as browser
from tests.book.chromium import need_chromium
from tests.book.chromium import tab as tab
from tests.book.samples import code, fold, text
from tools import build, work
from tools.browser import unfold, visit
from tools.editions.pdf import write_pdf
from tools.editions.soup import read_page
from tools.guards.pages import LAPTOP, PHONE, broken_links, cut_off, hits, page_faults

CHAPTER = "chapters/10-thirds.html"
WIDE_SUM = " + ".join("abcdefghijklmno")
SAMPLE = "<!-- unchecked: a hidden sample -->"
WIDE_TABLE = """| one | two | three | four |
|--|--|--|--|
| Nebenbedingungen | Achsenabschnitte | Regularisierungen | Kreuzvalidierungen |
"""
GLOSSARY = """# B. Glossary

| term | meaning |
|:--|:--|
| bias, intercept<br>*Achsenabschnitt* | The constant $b$. See Theorem 10.1. |
"""


def question(number, body, *replies):
    answer = fold("Answer", "\n\n".join(replies))
    return text(f"> **Question {number}.** {body}\n\n{answer}", "question")


def more_cells():
    return [
        text(f"> **Lemma 10.1a (Nyström).** So\n>\n> $$ u = v \\tag{{10.1a}} $$\n>\n> {SAMPLE}"),
        text("By Lemma 10.1a and equation (10.1a), a *half* (German: *Hälfte*) is more."),
        text(f"$$\n{WIDE_SUM}\n$$\n\n{SAMPLE}"),
        text(f"- In a line: ${WIDE_SUM.upper()}${SAMPLE}."),
        text(WIDE_TABLE),
        code("pelican = 3", "hide-input"),
        code(f'print("{"long " * 18}!")'),
        question(
            "10.1",
            "Which is larger?\n>\n> (a) $t$\n>\n> (b) $h$",
            "**Right:** (b). Fewer parts.",
            "**Wrong:** (a). Zebras: see Theorem 10.1.",
        ),
        question(
            "10.2",
            "Divide.",
            rf"**Right:** $-\frac13${SAMPLE}. Well done: see Definition 10.1.",
            f"**Wrong:** 3{SAMPLE}. Upside down.",
        ),
        question("10.3", "Round.", f"**Right:** about 0.37{SAMPLE}. Near enough."),
        question("10.4", "A kernel?\n>\n> (a) Yes\n>\n> (b) No", "**Right:** (a)."),
        code('print("proved by " + "induction")', "reveal"),
    ]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    need_chromium()
    chapter, glossary = samples.chapter(), samples.appendix()
    place = next(i for i, cell in enumerate(chapter.cells) if cell.source.startswith("## Summary"))
    chapter.cells[place:place] = more_cells()
    solved = next(i for i, cell in enumerate(chapter.cells) if cell.source == "assert 3 * 3 == 9")
    chapter.cells[solved].source = samples.plot("Nine <b> dots.").source
    chapter.cells.append(samples.plot("After a solution (the last)."))
    glossary.cells = [text(GLOSSARY)]
    pages = {"10-thirds": chapter, "notation": samples.appendix(), "glossary": glossary}
    root = samples.write_book(tmp_path_factory.mktemp("book"), pages)
    assert build.build(root)
    return root


@pytest.fixture(scope="module")
def site(root):
    return build.html_folder(root)


def test_comments_go_and_numbers_take_letters(site):
    article = read_page(site / CHAPTER).select_one("article")
    assert "<!--" not in str(article)
    assert len(article.select("#lemma-10-1a")) == 1
    assert article.select("p a[href='#equation-10-1a']") and article.select("#lemma-10-1a .math")
    assert all(paragraph.get_text().strip() for paragraph in article.select("p"))


def test_a_check_says_where_it_runs(site):
    assert "JupyterLab" in read_page(site / CHAPTER).select_one(".kc-check .kc-note").get_text()


def test_figures_are_numbered_but_not_those_of_solutions(site):
    figures = read_page(site / CHAPTER).select("article figure")
    assert [(f["id"], f.select_one(".caption-text").get_text()) for f in figures] == [
        ("figure-10-1", "Figure 10.1. A rising line."),
        ("figure-10-2", "Figure 10.2. The same line."),
        ("figure-10-3", "Figure 10.3. A line grows steeper."),
        ("id1", "Nine <b> dots."),
        ("figure-10-4", "Figure 10.4. After a solution (the last)."),
    ]


def test_index(site):
    index = read_page(site / "genindex.html")
    assert [(line.get_text(), line.a["href"]) for line in index.select(".kc-index li")] == [
        ("Achsenabschnitt, Theorem 10.1", f"{CHAPTER}#theorem-10-1"),
        ("bias, Theorem 10.1", f"{CHAPTER}#theorem-10-1"),
        ("Gram matrix, Definition 10.1", f"{CHAPTER}#definition-10-1"),
        ("half, Chapter 10", f"{CHAPTER}#term-half"),
        ("Hälfte, Chapter 10", f"{CHAPTER}#term-half"),
        ("intercept, Theorem 10.1", f"{CHAPTER}#theorem-10-1"),
        ("Skalarprodukte, Definition 10.1", f"{CHAPTER}#definition-10-1"),
    ]
    assert read_page(site / CHAPTER).select(".bd-sidenav a")[-1]["href"] == "../genindex.html"
    pages = ["genindex.html", CHAPTER, "chapters/notation.html"]
    assert list(broken_links([site / page for page in pages])) == []


def test_pdf(root, tmp_path):
    write_pdf(tmp_path / "book.pdf", root)
    pages = [" ".join(p.extract_text().split()) for p in PdfReader(tmp_path / "book.pdf").pages]

    def page_of(words):
        return next(number for number, page in enumerate(pages, 1) if words in page)

    whole, back = " ".join(pages), page_of("Fewer parts")
    assert back > page_of("The constant") and f"Solutions and answers {back}" in pages[1]
    assert page_of("proved by induction") >= back and "Your answer" not in whole
    after_exercise = whole[whole.index("Write double") :]
    assert re.search(r"Solution on page (\d+)", after_exercise)[1] == str(page_of("to itself"))
    assert f"Exercise 10.2, page {page_of('Write double')}" in whole
    assert f"Answer on page {back}" in whole
    assert re.findall(r"slope = (\d)", whole) == ["1", "2", "3"]
    assert page_of("Figure 10.3. A line grows steeper.") == page_of("slope = 3")
    assert f"Index {len(pages)}" in pages[1]
    assert f"half, {page_of('is more')}" in pages[-1]


class TestInTheBrowser:
    @pytest.fixture
    def page(self, browser):
        with browser.new_page(viewport=LAPTOP, color_scheme="dark") as page:
            yield page

    @pytest.fixture
    def phone(self, browser, site):
        with browser.new_page(viewport=PHONE, has_touch=True, reduced_motion="reduce") as page:
            visit(page, site / CHAPTER)
            yield page

    def test_the_page_is_sound(self, tab, site):
        """Its longest line of code has 100 letters, and prints more than a phone has room for."""
        assert page_faults(tab, site / CHAPTER) == []

    def test_the_best_hit_comes_first(self, page, site):
        expected = {
            "Nystroem": "10-thirds#lemma-10-1a",
            "(10.1a)": "10-thirds#equation-10-1a",
            "doubling": "10-thirds#exercise-10-2",
            "hälfte": "10-thirds#term-half",
            "Abschnitt": "glossary#glossary-bias",
            "Garm matirx": "10-thirds#definition-10-1",
            "why is a Gram matrix never a wombat": "10-thirds#definition-10-1",
            "Achsen-Abschnitt": "glossary#glossary-bias",
            "Appendix A": "notation#a-notation",
            "Figure 10.2": "10-thirds#figure-10-2",
            "Theorem 10.1": "10-thirds#theorem-10-1",
        }
        assert {words: hits(page, site, words)[0] for words in expected} == expected
        first = page.locator(".kc-hits li").first
        assert "It is square" in first.inner_text() and first.locator("p mjx-container").count()
        assert "\\" not in page.locator(".kc-hits").inner_text()

    def test_search_gives_nothing_away(self, page, site):
        folded = ("zebras", "argument", "induction", "hidden", "<img src=q>")
        assert [words for words in folded if hits(page, site, words)] == []

    def test_the_glossary_brings_its_passage_along(self, page, site):
        """Last comes the section that has only the German word."""
        expected = ["glossary#glossary-bias", "10-thirds#theorem-10-1", "10-thirds#dividing"]
        assert hits(page, site, "intercept") == expected

    @pytest.mark.parametrize(
        ("typed", "word"), [("pelikan", "pelican"), ("nebenbedingung", "Nebenbedingungen")]
    )
    def test_a_hit_shows_its_word(self, phone, site, typed, word):
        """Both stand far down their section, and the first in folded code."""
        hits(phone, site, typed)
        assert phone.locator(".kc-hits mark").all_inner_texts() == [word]
        phone.locator(".kc-hits a").first.click()
        expect(phone.locator("mark", has_text=word)).to_be_in_viewport(ratio=1, timeout=30_000)

    def test_marks_are_kept_retried_and_cleared(self, phone, site):
        def marks():
            verdicts = phone.locator(".kc-verdict")
            return verdicts.evaluate_all("all => all.map(verdict => verdict.dataset.mark)")

        choice, exact, rounded, _ = phone.locator(".kc-test").all()
        choice.locator("button").last.tap()
        for test, typed in [(exact, "3"), (rounded, "a third")]:
            test.locator("input").fill(typed)
            phone.keyboard.press("Enter")
        visit(phone, site / "index.html")
        phone.go_back()
        assert marks() == ["right", "wrong", None, None]
        assert exact.locator("input").input_value() == "3"
        assert "1 right and 1 wrong at the first try, 2 to go" in phone.inner_text(".kc-tally")

        phone.get_by_role("button", name="Retry the wrong ones").tap()
        expect(exact.locator("input")).to_be_focused()
        visit(phone, site / CHAPTER)
        assert marks() == ["right", None, None, None]
        phone.get_by_role("button", name="Clear the marks").tap()
        visit(phone, site / CHAPTER)
        assert marks() == [None] * 4 and not phone.is_visible(".kc-tally")

    def test_every_wrong_number_leads_to_a_passage(self, phone):
        exact, rounded = phone.locator(".kc-test").all()[1:3]
        places = []
        for test, typed in [(exact, "3"), (exact, "17"), (rounded, "17")]:
            test.locator("input").fill(typed)
            phone.keyboard.press("Enter")
            places.append(test.locator(".kc-verdict a").get_attribute("href"))
        assert places == ["#definition-10-1", "#definition-10-1", "#summary"]

    def test_back_keeps_the_folds(self, page, site):
        visit(page, site / CHAPTER)
        page.locator(".kc-solution summary").nth(1).click()
        page.get_by_role("link", name="Appendix A").first.click()
        page.wait_for_url("**/notation.html")
        page.go_back()
        folds = page.eval_on_selector_all(".kc-solution", "folds => folds.map(f => f.open)")
        assert folds == [False, True, False]

    def test_the_notebook_is_saved(self, page, root, site):
        visit(page, site / CHAPTER)
        page.locator(".dropdown-download-buttons > button").click()
        with page.expect_download() as download:
            page.get_by_role("link", name=".ipynb").click()
        assert download.value.suggested_filename == "10-thirds.ipynb"
        saved = download.value.path().read_bytes()
        work.write_work(root)
        assert saved == (root / "work/10-thirds.ipynb").read_bytes()

    def test_a_printed_page_is_light_and_whole(self, page, site):
        visit(page, site / CHAPTER)
        theme = "document.documentElement.dataset.theme"
        page.evaluate(f"addEventListener('beforeprint', () => window.printedIn = {theme})")
        printed = PdfReader(io.BytesIO(page.pdf(format="A5")))
        assert page.evaluate(f"[printedIn, {theme}]") == ["light", "dark"]
        assert '!")' in "".join(sheet.extract_text() for sheet in printed.pages)

    def test_a_choice_is_marked_by_touch_and_by_key(self, phone):
        test = phone.locator(".kc-test").first
        test.locator("button").first.tap()
        verdict = test.get_by_role("status")
        assert verdict.inner_text().startswith("Wrong: (a). Zebras")
        assert verdict.locator("a").get_attribute("href") == "#theorem-10-1"
        phone.keyboard.press("Tab")
        phone.keyboard.press("Enter")
        assert verdict.inner_text() == "Right: (b). Fewer parts."

    def test_a_number_is_marked(self, phone):
        def marks(test, answers):
            found = []
            for typed in answers.split(";"):
                test.locator("input").fill(typed)
                phone.keyboard.press("Enter")
                found.append(test.get_by_role("status").get_attribute("data-mark"))
            return set(found)

        exact, rounded = phone.locator(".kc-test").all()[1:3]
        assert marks(exact, "-1/3;−2 / 6;-0,33;-.3333") == {"right"}
        assert marks(exact, ";1/0;a third;1,2,3") == {"unread"}
        assert marks(exact, "1/3;-0.4;-0.34;0;3") == {"wrong"}
        assert "Upside down" in exact.get_by_role("status").inner_text()
        assert marks(rounded, "0.37;0,3679;3/8") == {"right"}
        assert marks(rounded, "0.5;0.36;0.376") == {"wrong"}

    def test_a_proof_shows_only_when_it_is_unfolded(self, phone):
        test = phone.locator(".kc-test").last
        test.locator(".kc-option").last.tap()
        assert "Wrong" in test.inner_text() and "induction" not in test.inner_text()
        test.get_by_text("Answer", exact=True).tap()
        assert "proved by induction" in test.inner_text() and "print" not in test.inner_text()

    @pytest.mark.parametrize("selector", [".kc-figure", ".kc-frame:visible"])
    def test_a_tap_enlarges_a_figure(self, phone, selector):
        figure, widths = phone.locator(selector).first, []
        for _ in range(2):
            figure.tap()
            widths.append(figure.bounding_box()["width"])
            assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert widths[0] > 500 and widths[1] < PHONE["width"]

    def test_a_wide_formula_shrinks_to_fit(self, phone):
        unfold(phone)
        phone.wait_for_function(
            """() => [...document.querySelectorAll('div.math')]
                .every(formula => formula.scrollWidth <= formula.clientWidth)""",
            timeout=5000,
        )
        assert phone.locator("div.math > [style*=zoom]").count() == 1

    def test_a_wide_table_becomes_a_list_on_a_phone_only(self, phone):
        row = phone.locator("tr", has_text="Nebenbedingungen")
        assert row.inner_text().split()[:3] == ["one", "Nebenbedingungen", "two"]
        phone.set_viewport_size(LAPTOP)
        phone.locator(".kc-stacked").wait_for(state="detached", timeout=5000)
        assert row.inner_text().split()[:2] == ["Nebenbedingungen", "Achsenabschnitte"]

    def test_the_guard_finds_whatever_is_cut_off(self, phone):
        phone.evaluate("fitToPage = () => {}")
        phone.evaluate("document.querySelector('.kc-stacked').classList.remove('kc-stacked')")
        phone.eval_on_selector_all("[style*=zoom]", "all => all.forEach(e => e.style.zoom = '')")
        unfold(phone)
        cut = " ".join(cut_off(phone))
        assert "one" in cut and "a+b+c" in cut and "A+B+C" in cut

    @pytest.mark.parametrize("side", ["primary", "secondary"])
    def test_a_drawer_lies_over_the_page_and_closes(self, phone, side):
        before = phone.locator("article").bounding_box()
        phone.locator(f".bd-header-article .{side}-toggle").tap()
        link = phone.locator(f".bd-sidebar-{side} a[href^='#']").first
        link.tap(trial=True)
        assert phone.locator("article").bounding_box() == before
        link.tap()
        phone.locator(f".bd-sidebar-{side}").wait_for(state="hidden", timeout=5000)
