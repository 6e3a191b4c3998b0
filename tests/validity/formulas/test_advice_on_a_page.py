"""A page's reader has a menu and two fields, and gets no advice that needs Python."""

import ast
import re
from functools import partial
from pathlib import Path

import pytest

import kerncourse as kc
from kerncourse.validity.formulas import browser, decide, language
from kerncourse.validity.formulas.browser import answer, for_a_page

PYTHON = re.compile(r"kc\.|where=|\bpass\b|verdict\.")


def test_a_page_gets_every_form_and_the_users_text_stays_text():
    assert answer("xy")["markdown"].startswith(r"> **Proved:** $x\, y$ is a kernel on `ℝ`.")
    assert r"\begin{pmatrix}" in answer("max(x, y)", "N")["html"]
    refused = answer("xy", where="c in <b>")
    assert refused["status"] == "refused" and "<b>" not in refused["html"]


@pytest.mark.parametrize(
    ("entry", "domain"),
    [
        ("R", "ℝ"),
        ("R^2", "ℝ^2"),
        ("R^3", "ℝ^3"),
        ("R^d", "ℝ^d"),
        ("N", "the integers from 1"),
        ("N_0", "the integers from 0"),
        ("sets", "the finite sets"),
    ],
)
def test_each_entry_of_the_menu_stands_for_its_domain(entry, domain):
    assert f"a kernel on {domain}.\n" in answer("-1", entry)["text"]


def test_a_domain_that_is_not_on_the_menu_is_refused():
    with pytest.raises(ValueError, match="domain must be one of R, .*, not 'C'"):
        answer("xy", "C")


@pytest.mark.parametrize(
    ("refused", "advice", "mended"),
    [
        (("x1*y1 + x2*y2", "R"), "choose the domain ℝ², ℝ³ or ℝᵈ", ("x1*y1 + x2*y2", "R^2")),
        (("|A ∩ B|", "R"), "needs the domain “finite sets”", ("|A ∩ B|", "sets")),
        (("x^T y", "R^2", "x in R^3"), "choose the domain ℝ³", ("x^T y", "R^3", "x in R^3")),
        (("x^T y", "R^2", "x in R^5"), "write R^d", ("x^T y", "R^d", "x in R^d")),
        (("x^T y", "R", "x in R^d"), "choose the domain ℝᵈ", ("x^T y", "R^d", "x in R^d")),
        (("x y", "R^2"), "the condition “w in R^d” or “A matrix”", ("x^T y", "R^2")),
    ],
)
def test_following_the_advice_gives_a_verdict(refused, advice, mended):
    assert advice in answer(*refused)["text"]
    assert answer(*mended)["status"] == "proved"


def messages(node):
    """Each string but the docstrings, with a 7 for whatever is filled in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "7" for p in node.values)
    elif isinstance(node, ast.Constant):
        yield str(node.value)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from messages(child)


def test_no_refusal_speaks_of_python():
    files = Path(language.__file__).parent.glob("*.py")
    found = {text for file in files for text in messages(ast.parse(file.read_text("utf-8")))}
    assert sum(bool(PYTHON.search(text)) for text in found) > 10
    # These two answer a domain that no page offers.
    found -= {language.regions.DOMAINS, language.regions.STRINGS}
    assert [text for text in map(for_a_page, found) if PYTHON.search(text)] == []


def test_only_python_is_told_where_a_large_matrix_is():
    formula = "max(0, 1 - norm(x - y))"
    assert "Their matrix K is in verdict.matrix." in str(kc.check(formula, kc.Reals(2)))
    assert answer(formula, "R^2")["text"].endswith("which no kernel allows.")


def test_a_search_that_is_cut_short_says_where_to_go_on(monkeypatch):
    monkeypatch.setattr(browser, "check_formula", partial(decide.check_formula, seconds=1e-6))
    assert "in a notebook kc.check takes seconds=60" in answer("exp(-(x - y)^2)")["text"]
