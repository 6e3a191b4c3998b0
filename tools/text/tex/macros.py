r"""The author's own commands, from `\newcommand` and its like."""

import re
from collections.abc import Mapping
from typing import NamedTuple

DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|providecommand|def|DeclareMathOperator)\*?\s*"
    r"\{?(?P<name>\\[a-zA-Z]+)\}?\s*(?:\[(?P<count>\d)\]|(?P<parameters>(?:#\d)+))?\s*(?=\{)"
)
COMMAND = re.compile(r"\\[a-zA-Z]+|\\.")
ONE_TOKEN = re.compile(rf"\s*({COMMAND.pattern}|\S?)")
DEEPEST = 20  # commands within commands; one that goes deeper calls itself


class Macro(NamedTuple):
    arguments: int
    body: str


def definitions(tex: str) -> dict[str, Macro]:
    found = {}
    for match in DEFINITION.finditer(tex):
        body, _ = _argument(tex, match.end())
        if match["how"] == "DeclareMathOperator":
            body = rf"\operatorname{{{body}}}"
        count = int(match["count"] or 0) or (match["parameters"] or "").count("#")
        found[match["name"]] = Macro(count, body)
    return found


def expanded(tex: str, macros: Mapping[str, Macro]) -> str:
    """The formula without its definitions, and with each of these commands written out."""
    while match := DEFINITION.search(tex):
        _, end = _argument(tex, match.end())
        tex = tex[: match.start()] + tex[end:]
    for _ in range(DEEPEST):
        used = [match for match in COMMAND.finditer(tex) if match[0] in macros]
        if not used:
            break
        for match in reversed(used):
            count, body = macros[match[0]]
            end = match.end()
            for number in range(1, count + 1):
                argument, end = _argument(tex, end)
                body = body.replace(f"#{number}", f" {argument} ")
            tex = tex[: match.start()] + "{" + body + "}" + tex[end:]
    return tex


def _argument(tex: str, start: int) -> tuple[str, int]:
    """The group in braces, or else the one token, at `start`; and where it ends."""
    first = ONE_TOKEN.match(tex, start)
    assert first
    if first[1] != "{":
        return first[1], first.end()
    depth = 1
    for brace in re.compile(r"\\.|[{}]").finditer(tex, first.end()):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return tex[first.end() : brace.start()], brace.end()
    return tex[first.end() :], len(tex)
