"""Problems as Cloze questions: text with a field for each number of the answer.

Inside a field, Cloze reserves the characters } # ~ / " and the backslash, and TeX is full of
them. So a field holds only its number and tolerance, and the worked solution is general feedback.
"""

import base64
from html import escape
from string import ascii_lowercase
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from exams.exact import floats
from exams.kind import Kind
from exams.moodle import quiz
from exams.printing import render
from exams.problem import Field, Problem, for_homework
from exams.text import blocks, tex
from exams.words import WORDS, Words

VARIANTS = 30  # of each problem, so that few students of a class share one
TOLERANCE = 0.0051  # accepts the answer rounded to two decimals, and a tie rounded either way
DECIMALS = 5  # for every number: Moodle makes a field as wide as its answer
PICTURE_FILE = "points.svg"


def has_fields(kind: Kind) -> bool:
    return any(part.role == "ask" for block in blocks(kind.text) for part in block.parts)


def questions(kind: Kind, seed: int, language: str) -> list[Element]:
    """A category, and the variants from which each student is to draw one."""
    problems = for_homework(kind, seed, language, VARIANTS)
    title = problems[0].title
    elements = [quiz.category(f"Homework ({language})", f"{kind.chapter:02} {title}")]
    for number, problem in enumerate(problems, 1):
        elements.append(cloze(problem, f"{title} {number:02}", WORDS[language]))
    return elements


def cloze(problem: Problem, name: str, words: Words) -> Element:
    element = quiz.question("cloze", name, _task(problem, words), _solution(problem))
    if problem.picture:
        file = SubElement(element.findall("questiontext")[0], "file")
        file.attrib = {"name": PICTURE_FILE, "path": "/", "encoding": "base64"}
        file.text = base64.b64encode(problem.picture.svg().encode()).decode()
    return element


def _task(problem: Problem, words: Words) -> str:
    html = render(f"**{problem.title}**\n\n{problem.setting}")
    if problem.picture:
        description = escape(problem.picture.description())
        html += f'<p><img src="@@PLUGINFILE@@/{PICTURE_FILE}" alt="{description}"></p>'
    # A proof stays although it has no field, since later parts build on its statement.
    for letter, question in zip(ascii_lowercase, problem.questions, strict=False):
        note = "" if question.fields else f"*{words.on_paper}* "
        html += render(f"**({letter})** {note}{question.text}")
        html += "".join(map(_fields, question.fields))
    return html + render(f"*{words.homework_rules}*")


def _fields(field: Field) -> str:
    """The label, and below it the fields in the shape of the answer."""
    rows = ""
    for row in np.atleast_2d(floats(field.answer)):
        cells = (f"<td>{{1:NUMERICAL:={value:z.{DECIMALS}f}:{TOLERANCE}}}</td>" for value in row)
        rows += f"<tr>{''.join(cells)}</tr>"
    return render(f"{field.label}:") + f"<table>{rows}</table>\n"


def _solution(problem: Problem) -> str:
    paragraphs = []
    for letter, question in zip(ascii_lowercase, problem.questions, strict=False):
        first, *others = (step.text for step in question.steps)
        paragraphs += [f"**({letter})** {first}", *others]
        paragraphs += [f"→ {field.label}: ${tex(field.answer)}$" for field in question.fields]
    return render("\n\n".join(paragraphs))
