"""The decks: those of the book in Chromium, and the rules on a small chapter."""

import io
import os
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from tests.book import samples
from tests.book.chromium import browser as browser
from tests.book.chromium import need_chromium
from tests.book.chromium import tab as tab
from tests.book.samples import code, text
from tools import build, slides
from tools.browser import scratch_folder, visit
from tools.editions.slides import deck, link, sentences
from tools.editions.soup import as_tag
from tools.guards.slides import deck_faults
from tools.notebooks import BookError, notebook_paths

CHAPTERS = [path.stem for path in notebook_paths() if path.stem[0].isdigit()]
STEPS = [f"Step {n} has a first sentence. And step {n} has a second." for n in range(1, 13)]
QUESTION = "> **Question 10.1.** What is half of eight?\n\n" + samples.fold(
    "Answer", "**Right:** 4. Eight is twice four.\n\n**Wrong:** 16. That doubles: see Theorem 10.1."
)


def need_reveal():
    try:
        deck.need_reveal()
    except BookError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


def lecture():
    notebook = samples.chapter()
    exercise = samples.paper_exercise("10.1")
    exercise[0].metadata.tags.append("slide")
    notebook.cells = [
        text("# 10. Thirds\n\nA cake is cut. What is a third?\n\nYou need fractions."),
        code("from kerncourse.teaching import figure, show, slider"),
        text("## Dividing\n\nCall the size of the cake $s$. Cakes are old. Bakers are too."),
        text("Knives help. A fair share for each of three guests is then given by"),
        text("$$\nt = s/3 \\tag{10.1}\n$$\n\nwhere nothing is lost. Crumbs are ignored."),
        text("> **Theorem 10.1 (Fairness).** The *shares* (German: *Anteile*) are equal."),
        text("> **Proof.** " + "\n>\n> ".join(STEPS)),
        text("> **Lemma 10.1 (Dull).** Nobody needs this.", "no-slide"),
        text("> **Proof.** Nor its reason."),
        text(
            "> **Common mistake 10.1 (Rounding).** *Wrong:* It is 0.3.\n>\n> *Right:* It is more."
        ),
        text("Tagged prose, with `<b>` in it.", "slide"),
        code('print("tagged", "output")', "slide"),
        code('print("plain", "output")'),
        samples.plot("A rising line."),
        code('fig, ax = figure()\nshow(fig, "An unwanted figure.")', "hide-input", "no-slide"),
        code(samples.SLIDER, "hide-input"),
        text("> **Example 10.1 (Last).** A box ends this section."),
        text("## Summary\n\n- Thirds are equal."),
        text("## Self-test"),
        text(QUESTION, "question", "slide"),
        text("## Exercises"),
        *exercise,
        *samples.paper_exercise("10.2"),
    ]
    return notebook


@pytest.fixture(scope="module")
def small_site():
    """A built book of that chapter and an appendix, with its slides."""
    need_reveal()
    pages = {"10-thirds": lecture(), "notation": samples.appendix()}
    with scratch_folder() as folder:
        root = samples.write_book(Path(folder), pages)
        assert build.build(root)
        site = build.html_folder(root)
        deck.write_decks(site, site / link.FOLDER, root)
        link.link_decks(site)
        yield site


def links_to_decks(site):
    pages = sorted(site.glob("chapters/*.html"))
    soups = (BeautifulSoup(page.read_text("utf-8"), "html.parser") for page in pages)
    return [anchor["href"] for soup in soups for anchor in soup.select(".kc-deck a")]


@pytest.fixture(scope="class")
def folder():
    need_chromium()
    need_reveal()
    assert build.is_fresh() or build.build(), "the book does not build"
    with scratch_folder() as folder:
        deck.write_decks(build.html_folder(), Path(folder))
        yield Path(folder)


class TestTheBooksDecks:
    @pytest.mark.parametrize("chapter", CHAPTERS)
    def test_every_slide_fits(self, folder, tab, chapter):
        assert deck_faults(tab, folder / f"{chapter}.html") == []


@pytest.fixture(scope="class")
def path(small_site):
    """Away from the book, as on a USB stick."""
    with scratch_folder() as folder:
        shutil.copytree(small_site / link.FOLDER, folder, dirs_exist_ok=True)
        yield Path(folder, "10-thirds.html")


@pytest.fixture(scope="class")
def shown(path, tab):
    """What each slide says."""
    assert deck_faults(tab, path) == []
    return [" ".join(body.split()) for body in tab[0].locator(".kc-body").all_text_contents()]


@pytest.fixture(scope="class")
def notes(path, tab):
    visit(tab[0], path)
    return " ".join(tab[0].locator(".notes").all_text_contents())


class TestASmallDeck:
    def test_it_runs_from_the_puzzle_to_the_summary(self, shown):
        assert shown[0] == "A cake is cut.What is a third?"
        assert "Thirds are equal." in shown

    def test_an_equation_comes_with_its_sentence_and_its_symbols(self, shown):
        for words in ("Call the size", "A fair share", "(10.1)", "where nothing is lost."):
            assert words in shown[1]

    @pytest.mark.parametrize(
        "words", ["You need", "Bakers", "Crumbs", "Nobody needs", "Nor its reason", "plain output"]
    )
    def test_the_rest_is_in_the_notes(self, shown, notes, words):
        assert words in notes
        assert words not in " ".join(shown)

    @pytest.mark.parametrize("words", ["Anteile", "unwanted", "Multiply", "nine", "Exercise 10.2"])
    def test_some_things_are_left_out(self, shown, words):
        assert words not in " ".join(shown)

    @pytest.mark.parametrize("words", ["with <b> in it", 'print("tagged"', "Square three"])
    def test_a_tag_puts_a_cell_on(self, shown, words):
        assert words in " ".join(shown)

    def test_a_long_proof_is_cut_between_paragraphs(self, shown):
        proof = [slide for slide in shown if "Proof of Theorem 10.1" in slide]
        assert len(proof) > 1
        for step in STEPS:
            assert sum(step.replace(". A", ".A") in slide for slide in proof) == 1

    def test_a_mistake_is_asked_and_then_answered(self, shown):
        place = shown.index("What is wrong with this?It is 0.3.")
        assert shown[place + 1] == "Common mistake 10.1 RoundingIt is 0.3.RightIt is more."

    def test_a_tagged_question_keeps_its_answer_for_the_next_slide(self, shown):
        place = next(i for i, slide in enumerate(shown) if "half of eight" in slide)
        assert "twice four" not in shown[place]
        assert "twice four" in shown[place + 1]

    def test_a_box_has_its_address(self, path, browser):
        with browser.new_page() as page:
            page.goto(f"{path.as_uri()}#/theorem-10-1")
            assert "Fairness" in page.locator(".ready section.present").inner_text()

    def test_a_slider_moves_and_gives_the_keys_back(self, path, browser):
        with browser.new_page() as page:
            page.goto(f"{path.as_uri()}#/figure-10-3")
            page.locator(".present input").click(position={"x": 2, "y": 5})
            assert "slope = 1" in page.locator(".present img:visible").get_attribute("alt")
            page.keyboard.press("ArrowRight")
            assert "Example 10.1" in page.locator("section.present").inner_text()

    def test_the_speaker_sees_notes_with_formulas(self, path, browser):
        with browser.new_page() as page:
            page.goto(f"{path.as_uri()}#/equation-10-1")
            page.locator(".reveal.ready").wait_for()
            with page.expect_popup() as opening:
                page.keyboard.press("s")
            note = opening.value.locator(".speaker-controls-notes p", has_text="Bakers")
            assert note.locator("svg").bounding_box()["width"] > 0

    def test_it_prints_a_page_for_each_slide(self, path, browser, shown):
        with browser.new_page() as page:
            page.goto(f"{path.as_uri()}?print-pdf")
            page.locator(".pdf-page").first.wait_for()
            pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
        assert len(pages) == 1 + len(shown)
        assert "A cake is cut" in pages[1].extract_text()

    @pytest.mark.parametrize(
        ("old", "new", "fault"),
        [
            ("t = s/3", "t = " + "s + " * 40 + "s", "is too small to read"),
            ("t = s/3", r"t = \nonsense", "has bad TeX"),
            ("<h2>Summary", "<h2>" + "Summary " * 20, "overflows"),
            ("<li>Dividing</li>", "<li>Dividing</li>" * 30, "overflows"),
            ("</head>", "<style>.ready .kc-proof {font-size: 2em}</style></head>", "overflows"),
        ],
        ids=["wide formula", "unknown macro", "long heading", "long outline", "tall proof"],
    )
    def test_a_planted_fault_is_found(self, path, tab, old, new, fault):
        faulty = path.with_name("faulty.html")
        faulty.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        assert any(fault in found for found in deck_faults(tab, faulty))


def test_a_chapter_links_to_its_deck_for_as_long_as_there_is_one(small_site):
    expected = ["../slides/10-thirds.html"]
    assert links_to_decks(small_site) == expected
    assert build.build(small_site.parent.parent)
    assert (small_site / "slides" / "10-thirds.html").is_file()
    assert links_to_decks(small_site) == expected
    link.link_decks(small_site)
    assert links_to_decks(small_site) == expected

    away = (small_site / "slides").rename(small_site / "away")
    link.link_decks(small_site)
    away.rename(small_site / "slides")
    assert links_to_decks(small_site) == []


def test_without_node_the_command_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(deck, "REVEAL", tmp_path)
    monkeypatch.setattr("sys.argv", ["slides"])
    with pytest.raises(SystemExit, match=r"Install Node\.js"):
        slides.main()


@pytest.mark.parametrize(
    "expected",
    [
        ["It is 0.5 by Blumer et al. (1985).", "Is it?", "“Yes.”", "So <em>x</em> is."],
        ["(One. Two.)", "Then 1 &lt; 2."],
        ['It is <span class="kc-unbroken"><i>x</i>.</span>', "<i>y</i> is not."],
    ],
)
def test_sentences(expected):
    assert sentences.split(as_tag(f"<p>{' '.join(expected)}</p>")) == expected


@pytest.mark.parametrize(
    ("tex", "used", "defined"),
    [
        (r"\xi_i = \max(0, 1 - f(x_i))", {r"\xi", "f", "x"}, {r"\xi"}),
        (r"a \in \mathbb R^n \text{ for all}", {"a", "n"}, {"a"}),
        (r"\mathcal H_0 \subset \mathcal{H}", {r"\mathcalH_0", r"\mathcalH"}, set()),
        ("q = 2", {"q"}, set()),
    ],
)
def test_symbols(tex, used, defined):
    sentence = as_tag(rf'<p>With <span class="math">\({tex}\)</span>.</p>')
    assert sentences.symbols(sentence) == used
    assert sentences.defined(sentence) == defined
