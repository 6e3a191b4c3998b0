"""Print exercises of the book, and apart from them their solutions: `python -m exams.sheet 3.1`."""

import argparse
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from exams.printing import page, render, render_without_links, write_pdfs
from exams.words import ENGLISH
from tools.conventions import EXERCISE_HEADER
from tools.editions.printer import BadFormula
from tools.editions.prose import as_printed
from tools.notebooks import ROOT, BookError, opening, read_book, tags

CHECK_CALL = re.compile(r"^check_\w+\(\w+_solution\)$", re.MULTILINE)
MOST_NUMBERS_IN_A_NAME = 20  # a file's name may have only so many characters


@dataclass
class Exercise:
    heading: str
    points: int
    task: str
    hint: str
    solution: str


def exercises(numbers: list[str], root: Path = ROOT) -> list[Exercise]:
    book = exercise_cells(root)
    for number in numbers:
        if numbers.count(number) > 1:
            raise ValueError(f"Exercise {number} is named twice")
        if number not in book:
            chapter = [name for name in book if name.split(".")[0] == number.split(".")[0]]
            advice = f"that chapter has {', '.join(chapter)}" if chapter else "write it like 3.1"
            raise ValueError(f"the book has no exercise {number!r}: {advice}")
    return [_exercise(book[number]) for number in numbers]


def exercise_cells(root: Path = ROOT) -> dict[str, list[NotebookNode]]:
    """By number, each exercise's cells, up to the last of its solution."""
    found = {}
    for notebook in as_printed(read_book(root)).values():
        cells: list[NotebookNode] = []
        for cell in notebook.cells:
            if "exercise" in tags(cell):
                cells = [cell]
                found[_header(cell)["number"]] = cells
            elif "solution" in tags(cell) or not _has_solution(cells):
                cells.append(cell)
    return found


def _has_solution(cells: list[NotebookNode]) -> bool:
    return any("solution" in tags(cell) for cell in cells)


def sheet(chosen: list[Exercise], title: str, *, solutions: bool, hints: bool = False) -> str:
    body = ""
    for exercise in chosen:
        content = exercise.heading + exercise.task
        if hints or solutions:  # a solution may continue its hint
            content += exercise.hint
        if solutions:
            content += exercise.solution
        body += f'<section class="{"marking" if solutions else "paper"}">{content}</section>'
    total = ENGLISH.worth(sum(exercise.points for exercise in chosen))
    return page(f"{title}: solutions" if solutions else title, [f"Kernel methods · {total}"], body)


def _html(cell: NotebookNode) -> BeautifulSoup:
    """A cell as paper shows it: with links as their text, and an exercise less its header."""
    if cell.cell_type == "code":
        code = escape(CHECK_CALL.sub("", cell.source).strip())
        return BeautifulSoup(f"<pre><code>{code}</code></pre>", "html.parser")
    html = render_without_links(EXERCISE_HEADER.sub(">", cell.source))
    return BeautifulSoup(html, "html.parser")


def _header(cell: NotebookNode) -> re.Match[str]:
    if header := EXERCISE_HEADER.search(cell.source):
        return header
    raise ValueError(f"an exercise has no number, stars and points: {opening(cell)}")


def _unfold(soup: BeautifulSoup) -> str:
    """Take the folds out of `soup`, and return their content, each led by its label."""
    content = ""
    for fold in soup.select("details"):
        label = fold.select("summary")[0].extract().get_text()
        if first := fold.find("p"):
            first.insert(0, BeautifulSoup(f"<b>{escape(label)}.</b> ", "html.parser"))
        content += fold.extract().decode_contents()
    return content


def _exercise(cells: list[NotebookNode]) -> Exercise:
    statement = _html(cells[0])
    header = _header(cells[0])
    hint = _unfold(statement)
    task = str(statement)
    solution = ""
    for cell in cells[1:]:
        soup = _html(cell)
        if "solution" not in tags(cell):
            if "check" not in tags(cell):
                task += str(soup)
        # The code under a solution on paper only tests it.
        elif cell.cell_type == "markdown" or header["mode"] == "in code":
            solution += _unfold(soup) + str(soup)
    solution = f'<div class="step"><div>{solution}</div></div>'
    return Exercise(_heading(header), int(header["points"]), task, hint, solution)


def _heading(header: re.Match[str]) -> str:
    name = f"Exercise {header['number']}"
    if header["title"]:
        name += f": {header['title']}"
    plain_name = BeautifulSoup(render(name), "html.parser").get_text().strip()
    details = header[0].rpartition("** ")[2]  # stars, points and mode
    return f"<h2><div>{escape(plain_name)}</div><span>{escape(details)}</span></h2>"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m exams.sheet", description=__doc__)
    parser.add_argument("exercises", nargs="+", help="their numbers, such as 3.1 3.4 6.2")
    parser.add_argument("--title", default="Exercise sheet")
    parser.add_argument("--hints", action="store_true", help="print the hints on the sheet too")
    parser.add_argument("--folder", type=Path, default=ROOT / "_build" / "sheets")
    options = parser.parse_args(arguments)
    numbers = options.exercises
    name = "-".join(numbers)
    if len(numbers) > MOST_NUMBERS_IN_A_NAME:
        name = "-".join([*numbers[: MOST_NUMBERS_IN_A_NAME - 1], "and-more"])
    try:
        chosen = exercises(numbers)
        tasks = sheet(chosen, options.title, solutions=False, hints=options.hints)
        solutions = sheet(chosen, options.title, solutions=True)
        write_pdfs(
            {
                options.folder / f"{name}-sheet.pdf": tasks,
                options.folder / f"{name}-solutions.pdf": solutions,
            }
        )
    except (ValueError, BookError, BadFormula, OSError) as error:
        sys.exit(f"The sheet could not be written: {error}")


if __name__ == "__main__":
    main()
