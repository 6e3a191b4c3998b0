"""Guards on a chapter's shape and on the form of its exercises."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from tools.conventions import EXERCISE_HEADER, without_comments
from tools.guards.prose import headings, markdown, page_number
from tools.notebooks import code_cells, notebook_paths, opening, read, tags

ROLES = ("exercise", "answer", "check", "solution")
POINTS = {"★☆☆": (2, 4), "★★☆": (4, 7), "★★★": (8, 12)}  # a point is about two minutes
ENDING = ["Summary", "Self-test", "Further reading", "Exercises"]
QUESTIONS = 5  # in each self-test
FEWEST_FIGURES = 3
FEWEST_EXERCISES = 6
# The chapters from here on prepare for an exam in theory, which takes more practice.
FIRST_THEORY_CHAPTER = 13
FEWEST_THEORY_EXERCISES = 8
HINT = re.compile(r"\n\n<details><summary>Hint</summary>\n\n.+\n\n</details>\s*$", re.DOTALL)
SOLUTION = re.compile(r"<details><summary>Solution</summary>\n\n.+\n\n</details>\s*", re.DOTALL)
# Other cells, such as its data (tagged `setup`), stand anywhere in an exercise but its solution.
ORDER = {
    "on paper": r"exercise( other)* solution( solution-code)*( other)*",
    "in code": r"exercise( other)* answer-code check-code solution( solution-code)+( other)*",
}


def chapter_shape(notebook: NotebookNode) -> Iterator[str]:
    number = page_number(notebook)
    if not number or len(headings(notebook, 1)) != 1:
        yield 'a page has one title, such as "# 3. Construction rules" or "# A. Notation"'
    for heading in headings(notebook, 2) + headings(notebook, 3):
        if re.match(r"\d+\.[\d ]", heading):
            yield f"only the title carries a number: {heading!r}"
    if not number.isdigit():
        return
    if headings(notebook, 2)[-len(ENDING) :] != ENDING:
        yield f"a chapter ends with {', '.join(f'## {heading}' for heading in ENDING)}"
    yield from _self_test(notebook)
    yield from _suggestions(notebook)
    yield from _figures(notebook)
    yield from _exercises(notebook, int(number))


def _suggestions(notebook: NotebookNode) -> Iterator[str]:
    if not any("try-this" in tags(cell) for cell in notebook.cells):
        yield "a chapter suggests a few changes to try, in a Markdown cell tagged 'try-this'"
    is_allowed = True
    for cell in notebook.cells:
        if "try-this" in tags(cell):
            if not is_allowed or cell.cell_type != "markdown":
                yield f"'try-this' is for one Markdown cell before ## Summary: {opening(cell)}"
            is_allowed = False
        elif "## Summary" in cell.source.splitlines():
            is_allowed = False


def _figures(notebook: NotebookNode) -> Iterator[str]:
    outputs = [out.get("data", {}) for cell in code_cells(notebook) for out in cell.outputs]
    kinds = ("Figure: ", "Slider: ", "Live figure: ")
    figures = sum(out.get("text/plain", "").startswith(kinds) for out in outputs)
    if figures < FEWEST_FIGURES:
        yield f"{figures} figures, where a chapter needs {FEWEST_FIGURES}"


def _exercises(notebook: NotebookNode, chapter: int) -> Iterator[str]:
    headers = list(EXERCISE_HEADER.finditer(markdown(notebook)))
    kinds = [header["mode"] for header in headers]
    needed = FEWEST_EXERCISES if chapter < FIRST_THEORY_CHAPTER else FEWEST_THEORY_EXERCISES
    if len(kinds) < needed:
        yield f"{len(kinds)} exercises, where this chapter needs {needed}"
    if set(kinds) != set(ORDER):
        yield "this chapter needs exercises both on paper and in code"
    for header in headers:
        low, high = POINTS[header["stars"]]
        if not low <= int(header["points"]) <= high:
            yield (
                f"Exercise {header['number']}: {header['stars']} means {low} to {high} points, "
                "at about two minutes a point: change the stars or the points"
            )


def _self_test(notebook: NotebookNode) -> Iterator[str]:
    section = ""
    count = 0
    for cell in notebook.cells:
        titles = re.findall(r"^## (.*)", _text(cell), re.MULTILINE)
        if cell.cell_type == "markdown" and titles:
            section = titles[-1]
        if "question" in tags(cell) and section == "Self-test":
            count += 1
    if count != QUESTIONS:
        yield f"## Self-test needs {QUESTIONS} cells tagged 'question', and has {count}"


def exercise_form(notebook: NotebookNode) -> Iterator[str]:
    groups: list[list[NotebookNode]] = [[]]  # the cells before any exercise, then those of each
    for cell in notebook.cells:
        if "exercise" in tags(cell):
            groups.append([])
        groups[-1].append(cell)
        # The student edition goes by the tags, so it would keep an untagged solution.
        for tag, mark in (("solution", "<summary>Solution"), ("exercise", "> **Exercise ")):
            if mark in _text(cell) and tag not in tags(cell):
                yield f"needs the tag {tag!r}: {opening(cell)}"
        if re.search(r"\w_solution\(", _text(cell)) and "solution" not in tags(cell):
            yield f"uses a solution, which the student edition drops: {opening(cell)}"
    for cell in groups[0]:
        if _role(cell) != "other":
            yield f"belongs to no exercise: {opening(cell)}"
    for cells in groups[1:]:
        yield from _one_exercise(cells, needs_hint=page_number(notebook).isdigit())


def answer_name(check: NotebookNode) -> str:
    """The student's function, which this check cell tests."""
    match = re.search(r"^@check_answer\((\w+)[,)]", check.source, re.MULTILINE)
    return match[1] if match else ""


def _text(cell: NotebookNode) -> str:
    return without_comments(cell.source) if cell.cell_type == "markdown" else cell.source


def _role(cell: NotebookNode) -> str:
    role = next((tag for tag in tags(cell) if tag in ROLES), None)
    if role is None:
        return "other"
    return f"{role}-code" if cell.cell_type == "code" else role


def _one_exercise(cells: list[NotebookNode], *, needs_hint: bool) -> Iterator[str]:
    header = EXERCISE_HEADER.match(_text(cells[0]))
    if not header:
        model = "> **Exercise 1.4 (Title).** ★★☆ · 5 points · in code"
        yield f"does not open like {model!r}: {opening(cells[0])}"
        return
    name = f"Exercise {header['number']}"
    roles = [_role(cell) for cell in cells]
    if needs_hint and not HINT.search(_text(cells[0])):
        yield f"{name} has no folded hint"
    if not re.fullmatch(ORDER[header["mode"]], " ".join(roles)):
        yield f"{name}, {header['mode']}, has the wrong cells: {', '.join(roles)}"
        return
    if not SOLUTION.fullmatch(_text(cells[roles.index("solution")])):
        yield f"{name}: the solution's text is not wholly inside its fold"
    if header["mode"] == "in code":
        answer, check, _, *solution = cells[roles.index("answer-code") :]
        for fault in _code_of_exercise(answer, check, solution):
            yield f"{name}: {fault}"


def _code_of_exercise(
    answer: NotebookNode, check: NotebookNode, solution: list[NotebookNode]
) -> Iterator[str]:
    function = answer_name(check)
    code = "\n".join(cell.source for cell in solution)
    if f"def {function}(" not in answer.source or "NotImplementedError" not in answer.source:
        yield "@check_answer must name a function that raises NotImplementedError"
    elif not re.search(rf"^check_\w+\({function}_solution\)", code, re.MULTILINE):
        yield f"the solution must call its check on {function}_solution"
    elif re.search(rf"^(def {function}\(|{function} =)", code, re.MULTILINE):
        yield f"the solution replaces the student's {function}"


def contents_are_consistent(root: Path) -> Iterator[str]:
    """Each page of `_toc.yml` exists. A title has its file's number, or a letter in order.

    There may be gaps, where a page was dropped.
    """
    letter = ""
    for path in notebook_paths(root):
        if not path.exists():
            yield f"{path.name} is missing"
            continue
        number = page_number(read(path))
        if digits := re.match(r"\d+", path.name):
            if number != str(int(digits[0])):
                yield f"the title of {path.name} should carry the number {int(digits[0])}"
        elif number.isalpha() and number > letter:
            letter = number
        else:
            yield f"the title of {path.name} should carry a letter later than those before it"
