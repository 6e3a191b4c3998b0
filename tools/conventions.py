"""How titles, boxes, equations and references are written. The build and the guards share this."""

import re
from collections.abc import Iterator
from typing import NamedTuple

KINDS = (
    "Definition",
    "Theorem",
    "Lemma",
    "Corollary",
    "Example",
    "Common mistake",
    "Question",
    "Exercise",
)
NUMBER = r"(?:\d+|[A-Z])\.\d+[a-z]?"  # Theorem 8.3a was added between 8.3 and 8.4

TITLE = re.compile(r"(?P<number>\d+|[A-Z])\. ")
BOX = re.compile(rf"(?P<kind>{'|'.join(KINDS)}) (?P<number>{NUMBER})")
TAG = re.compile(r"\\tag\{([^}]*)\}")

# The line that opens an exercise: > **Exercise 1.4 (Title).** ★★☆ · 5 points · in code
EXERCISE_HEADER = re.compile(
    rf"^> \*\*Exercise (?P<number>{NUMBER})(?: \((?P<title>.*)\))?\.\*\* "
    r"(?P<stars>★☆☆|★★☆|★★★) · (?P<points>\d+) points? · (?P<mode>on paper|in code)$",
    re.MULTILINE,
)

# The patterns from here on are also parts of larger ones, so they carry their own flags.
COMMENT = re.compile(r"(?s:<!--(?:(?!-->).)*-->)")
CODE = re.compile(r"(?s:```.*?```|~~~.*?~~~|(?P<ticks>`+)(?:(?!\n[> ]*\n).)+?(?P=ticks))")
_DISPLAYS = r"(?:align|alignat|flalign|gather|multline|eqnarray|equation|displaymath)\*?"
# A formula in any of TeX's delimiters. Exactly one of the five named groups holds its TeX.
MATHS = re.compile(
    r"(?s:\$\$(?P<dollars>.+?)\$\$"
    r"|(?<!\\)\$(?P<dollar>(?:(?!\n[> ]*\n)[^$])+)\$"
    r"|\\?\\\[(?![\w ,]+\\\])(?P<brackets>.+?)\\?\\\]"  # but \[12\] is Markdown for [12]
    r"|\\?\\\((?P<parentheses>.+?)\\?\\\)"
    rf"|(?P<environment>\\begin\{{{_DISPLAYS}\}}.*?\\end\{{{_DISPLAYS}\}}))"
)
DISPLAYED = ("dollars", "brackets", "environment")

_CODE_OR_COMMENT = re.compile(
    rf"(?P<code>{CODE.pattern})"
    rf"|\n[> ]*(?:{COMMENT.pattern} *)+(?=\n|\Z)"  # on a line of its own: the line goes too
    rf"| *{COMMENT.pattern}(?![\w$(])|{COMMENT.pattern}"
)
_CODE_OR_MATHS = re.compile(rf"(?P<other>{CODE.pattern}|{COMMENT.pattern})|{MATHS.pattern}")
# Commands of LaTeX's packages that MathJax lacks, each with one that looks the same.
_STAND_INS = {
    "bm": r"\boldsymbol",
    "mathds": r"\mathbb",
    "mathbbm": r"\mathbb",
    "coloneqq": r"\mathrel{:=}",
    "eqqcolon": r"\mathrel{=:}",
}
# One of them, unless `\newcommand` is defining it.
_LACKING = re.compile(rf"(?<!command\{{)(?<!command)\\({'|'.join(_STAND_INS)})(?![a-zA-Z])")

_ENDS_WITH_BLANK_LINE = re.compile(r"\n[> ]*\n[> ]*\Z")
_STARTS_WITH_BLANK_LINE = re.compile(r" *\n[> ]*(\n|\Z)")
# For each kind of target: the words that refer to it, and the form of its number.
_FORMS = {kind: (f"{kind}s?", rf"{NUMBER}\b") for kind in KINDS} | {
    "Corollary": ("Corollary|Corollaries", rf"{NUMBER}\b"),
    "Equation": ("[Ee]quations?", rf"\({NUMBER}\)"),
    "Chapter": ("Chapters?", r"\d+\b(?![.,]\d)"),
    "Appendix": ("Appendix|Appendices", r"[A-Z]\b"),
}
# What stands between two numbers of a list.
_AND = r"(?:,\s|,?\s(?:and|or|to)\s|–)"


class Reference(NamedTuple):
    start: int
    end: int
    target: str


def anchor(kind: str, number: str) -> str:
    """`common-mistake-1-2` for Common mistake 1.2."""
    return "-".join(re.findall(r"\w+", f"{kind} {number}".lower()))


def without_comments(markdown: str) -> str:
    """The Markdown less its HTML comments, which hold the checks of the text."""
    return _CODE_OR_COMMENT.sub(lambda match: match["code"] or "", markdown).rstrip("\n")


def with_portable_tex(markdown: str) -> str:
    """The Markdown with each formula written so that both JupyterLab and the book set it."""
    return _CODE_OR_MATHS.sub(_portable, markdown)


def _portable(match: re.Match[str]) -> str:
    form = match.lastgroup
    if form is None or form == "other":
        return match[0]
    tex = _LACKING.sub(lambda command: _STAND_INS[command[1]], match[form])
    if form not in DISPLAYED:
        return f"${tex.strip() if form == 'parentheses' else tex}$"
    # MyST sets a display only if it is a paragraph of its own.
    before = match.string[: match.start()]
    after = match.string[match.end() :]
    is_in_box = before.rpartition("\n")[2].startswith(">")
    paragraph_break = "\n>\n> " if is_in_box else "\n\n"
    display = f"$${tex}$$"
    if before.strip() and not _ENDS_WITH_BLANK_LINE.search(before):
        display = paragraph_break + display
    if after.strip() and not _STARTS_WITH_BLANK_LINE.match(after):
        display += paragraph_break
    return display


def references(text: str) -> list[Reference]:
    """The references in plain text, in order. "Exercises 2.1 and 2.2" holds two."""
    return sorted(found for kind in _FORMS for found in _references_to(kind, text))


def _references_to(kind: str, text: str) -> Iterator[Reference]:
    words, number = _FORMS[kind]
    for run in re.finditer(rf"\b({words})\s{number}(?:{_AND}{number})*", text):
        first, *others = re.compile(number).finditer(text, run.end(1), run.end())
        yield Reference(run.start(), first.end(), anchor(kind, first[0]))
        if run[1].endswith("s"):  # after a singular, as in "Chapter 2, 50 points", the list ends
            yield from (Reference(*other.span(), anchor(kind, other[0])) for other in others)


def page_anchor(title: str) -> str | None:
    """`chapter-3` for the title "3. Construction rules", `appendix-a` for "A. Notation"."""
    if match := TITLE.match(title):
        return anchor("Chapter" if match["number"].isdigit() else "Appendix", match["number"])
    return None
