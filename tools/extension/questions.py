"""Turn a self-test's Markdown into the form that `static/questions.js` marks.

docs/self-tests.md describes how a question is written.
"""

import re
from fractions import Fraction
from string import ascii_lowercase
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools.conventions import references
from tools.notebooks import opening, tags

CELL = re.compile(
    r"(?P<box>> \*\*Question .*?)\n[>\s]*\n<details><summary>Answer</summary>\n\n"
    r"(?P<replies>.+)\n\n</details>\s*",
    re.DOTALL,
)
OPTION = re.compile(r"(?<=\n>\n)> \((?P<letter>[a-z])\) (?P<text>.+(?:\n> +\S.*)*)")
REPLY = re.compile(r"\*\*(?P<verdict>Right|Wrong):\*\* (?P<answer>.+?)\.(\s|$)")
NUMBER_FIELD = (
    '<form class="kc-number"><label>Your answer <input autocomplete="off" size="9" '
    'autocapitalize="off" spellcheck="false"></label> <button>Check</button></form>'
)


class QuestionError(ValueError):
    """A question is not written as docs/self-tests.md says."""


class Reply(NamedTuple):
    right: bool
    answer: str
    text: str


def make_tests(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells with each question as a form, and the cell that it reveals inside its fold."""
    waiting = list(cells)
    done = []
    while waiting:
        cell = waiting.pop(0)
        if "question" in tags(cell):
            revealed = [waiting.pop(0)] if waiting and "reveal" in tags(waiting[0]) else []
            try:
                done += _test(cell.source, revealed)
            except QuestionError as error:
                raise QuestionError(f"{opening(cell)}: {error}") from None
        elif "reveal" in tags(cell):
            raise QuestionError(f"a cell tagged 'reveal' follows no question: {opening(cell)}")
        else:
            done.append(cell)
    return done


def number(written: str) -> tuple[Fraction, Fraction]:
    """The value of an answer, and its rounding error: zero unless it says "about"."""
    text = re.sub(r"[$\s]|\\,", "", written).replace("−", "-").replace("{,}", ",")
    # A comma groups thousands, as in 2,500, or else is a decimal one.
    is_grouped = re.search(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?!\d)", text)
    text = text.replace(",", "" if is_grouped else ".")
    text, rounded = re.subn(r"^(about|≈|\\approx)", "", text)
    text = re.sub(r"\\[td]?frac(?:\{(\d+)\}|(\d))(?:\{(\d+)\}|(\d))", r"\1\2/\3\4", text)
    is_decimal = re.fullmatch(r"-?\d+(\.\d+)?", text)
    is_fraction = re.fullmatch(r"-?\d+/[1-9]\d*", text)
    if not (is_decimal or (is_fraction and not rounded)):
        raise QuestionError(f"{written!r} is no whole number, decimal or fraction")
    decimals = len(text.partition(".")[2])
    half_of_last_place = Fraction(1, 2 * 10**decimals)
    return Fraction(text), half_of_last_place if rounded else Fraction(0)


def _test(source: str, revealed: list[NotebookNode]) -> list[NotebookNode]:
    parts = CELL.fullmatch(source.lstrip())
    if not parts:
        raise QuestionError("a question is a box such as Question 4.1, and then a fold 'Answer'")
    box = parts["box"]
    replies = read_replies(parts["replies"])
    if letters := [option["letter"] for option in OPTION.finditer(box)]:
        _check_options(letters, replies, all_need_replies=not revealed)
        keys = [f'data-option="{reply.answer.strip("()")}"' for reply in replies]
        button = r'<button type="button" class="kc-option" value="\1">(\1) \2</button>'
        box = OPTION.sub(f"> {button}", box)
    else:
        values = [number(reply.answer) for reply in replies]
        if len({value for value, _ in values}) < len(values):
            raise QuestionError("two replies are to the same number")
        keys = [f'data-value="{float(v)}" data-error="{float(error)}"' for v, error in values]
        box += f"\n>\n> {NUMBER_FIELD}"
    right, *wrong = (
        f'<div class="kc-reply kc-{"right" if reply.right else "wrong"}" {key}>\n\n'
        f"{reply.text}\n\n</div>\n\n"
        for reply, key in zip(replies, keys, strict=True)
    )
    before_revealed = (
        f'<div class="kc-test">\n\n{box}\n\n<div class="kc-verdict" role="status"></div>\n\n'
        f'<details class="kc-answer"><summary>Answer</summary>\n\n{right}'
    )
    after_revealed = f"{''.join(wrong)}</details></div>"
    return [new_markdown_cell(before_revealed), *revealed, new_markdown_cell(after_revealed)]


def read_replies(fold: str) -> list[Reply]:
    replies = []
    for text in re.split(r"\n\n(?=\*\*(?:Right|Wrong):)", fold.strip()):
        if not (match := REPLY.match(text)):
            raise QuestionError(f"a reply opens like '**Right:** (b).', not like {text[:30]!r}")
        replies.append(Reply(match["verdict"] == "Right", match["answer"], text))
    if not replies[0].right or any(reply.right for reply in replies[1:]):
        raise QuestionError("exactly one reply is right, and it comes first")
    return replies


def _check_options(letters: list[str], replies: list[Reply], *, all_need_replies: bool) -> None:
    if len(letters) < 2 or not ascii_lowercase.startswith("".join(letters)):
        raise QuestionError("a choice has the options (a), (b) and so on, a paragraph each")
    unanswered = [f"({letter})" for letter in letters]
    for reply in replies:
        if reply.answer not in unanswered:
            raise QuestionError(f"{reply.answer} is no option, or has two replies")
        unanswered.remove(reply.answer)
        leads_to_a_passage = references(reply.text) or "](" in reply.text
        if not (reply.right or leads_to_a_passage):
            raise QuestionError(f"the reply to {reply.answer} leads to no passage")
    if unanswered and all_need_replies:
        raise QuestionError(f"{unanswered[0]} has no reply")
