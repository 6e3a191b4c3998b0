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
