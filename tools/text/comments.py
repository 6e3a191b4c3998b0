"""What one HTML comment says, and where it may stand."""

import re

from tools.conventions import COMMENT
from tools.text.findings import Unchecked

MARKS = ("label", "row", "date", "quoted", "chosen", "notation")  # for what is no result
TASKS = ("minimise", "maximise")
# These act where they stand. The others belong to the number or formula before them.
STANDING = ("let", "after", "as in", "unchecked section:")
KEYWORD = re.compile(
    r"([=<>]|unchecked section:|unchecked:|(?:let|with|within|given|if|then|false|tight|minimi[sz]e"
    r"|maximi[sz]e|constraint|after|as in)\b)\s*(.*)",
    re.DOTALL,
)
CHECK = re.compile(r"[A-Za-z_]\w*(\(.*\))?", re.DOTALL)  # a function in the file of checks
REMARK = re.compile(r"#|(?:TODO|FIXME|NOTE)\b")  # the author's note to themselves


def content(comment: str) -> str:
    """What stands between the comment's marks, less the margin of a box."""
    return re.sub(r"\n> ?", "\n", comment.removeprefix("<!--").removesuffix("-->")).strip()


def read(comment: re.Match[str], *, alone: bool) -> tuple[str, str]:
    """A comment's keyword, and the rest of it. `alone` says that it follows no claim."""
    _refuse_misplaced(comment)
    words = content(comment[0])
    if words in (*MARKS, "restated"):
        return words, ""
    if match := KEYWORD.fullmatch(words):
        keyword = match[1].replace("ize", "ise")
        if keyword.startswith("unchecked") and not match[2]:
            raise Unchecked(f"give the reason: <!-- {keyword} it cannot be computed -->")
        if keyword == "within" and not re.fullmatch(r"[\d.]+(e-?\d+)?", match[2]):
            raise Unchecked("takes one number: <!-- within 1e-4 -->")
        return keyword, match[2]
    if CHECK.fullmatch(words):
        return ("let" if alone else "check"), words
    keyword = _likely_keyword(words, alone=alone)
    raise Unchecked(f"opens with no known word: write <!-- {keyword} {words} -->")


def _likely_keyword(words: str, *, alone: bool) -> str:
    is_assignment = re.match(r"[\w, ]+=(?!=)", words)
    if is_assignment:
        return "let" if alone else "with"
    return "#" if alone else "="


def _refuse_misplaced(comment: re.Match[str]) -> None:
    """A comment must neither show, nor spoil the Markdown around it."""
    before = comment.string[: comment.start()].rpartition("\n")[2]
    after = comment.string[comment.end() :].partition("\n")[0]
    if "$" in comment[0] or re.search(r"\n[> ]*\n", comment[0]):
        raise Unchecked("holds a dollar sign or an empty line: take that out")
    if not before.strip("> -*") and COMMENT.sub("", after).strip():
        raise Unchecked(
            "opens a line, so Markdown would not format the rest: put an empty line after it"
        )
    if before.lstrip("> ").startswith("|") and "|" in comment[0]:
        raise Unchecked("holds a bar, which would end its cell: move that code to checks/")
    if before.startswith("#"):
        raise Unchecked("stands in a heading: move it to the paragraph below")
