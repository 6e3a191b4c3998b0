"""How well each claim is checked, as far as its comments show. Nothing is run."""

import ast
from collections.abc import Mapping

from tools.conventions import TAG
from tools.text.findings import Unchecked
from tools.text.markup import Step, passages
from tools.text.tex import read, tree

STANDINGS = ("evaluated", "given", "restated", "no result", "unchecked")
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Constant, ast.Name, ast.operator, ast.unaryop, ast.Load)


def claims_of(texts: Mapping[int, str]) -> list[Step]:
    """The claims of a notebook's Markdown cells, less a bibliography and its like."""
    found = []
    for passage in passages(texts):
        for step in passage.steps:
            if "unchecked section:" in step.comments:
                break
            if step.is_claim:
                found.append(step)
    return found


def form(step: Step) -> str:
    """How the claim is printed: its kind, or "numbered" for an equation with a tag."""
    return "numbered" if TAG.search(step.text) else step.kind


def standing(step: Step) -> str:
    """One of `STANDINGS`."""
    if "unchecked:" in step.comments:
        return "unchecked"
    if step.is_no_result:
        return "no result"
    if step.comments.keys() & {"given", "if"}:
        return "given"
    return "restated" if "restated" in step.comments or _is_retyped(step) else "evaluated"


def _is_retyped(step: Step) -> bool:
    """`$n^2$<!-- = n * n -->`: the comment is plain arithmetic on the formula's own symbols."""
    try:
        code = ast.parse(f"({step.comments['=']})", mode="eval").body
        (chain,) = read(step.tex)
    except (KeyError, SyntaxError, ValueError, Unchecked):
        return False
    nodes = list(ast.walk(code))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    is_arithmetic = all(isinstance(node, ARITHMETIC) for node in nodes)
    return is_arithmetic and not chain.relations and names <= tree.labels(chain)
