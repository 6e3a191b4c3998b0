"""What an accent, a superscript or a subscript makes of a symbol.

Its tokens may be part of a name, as in x^*, or a formula of their own. The parser passes the
function that reads such a formula.
"""

from collections.abc import Callable
from dataclasses import replace

from tools.text.findings import Unchecked
from tools.text.tex import limits, tree
from tools.text.tex.spellings import is_letter, spell
from tools.text.tex.tree import Dots, Name, Node, Number, call, label

Read = Callable[[list[str]], Node]
ReadList = Callable[[list[str]], list[Node]]  # of formulas between commas


def accented(accent: str, tokens: list[str], read: Read) -> Node:
    if tokens == ["1"] and accent in ("bf", "bb"):
        return Name("ones")
    if tokens == ["0"] and accent == "bf":
        return Number("0")
    match inner := read(tokens):
        case tree.Subscripted(base) if label(base):  # a hat over y_i is one over y
            return replace(inner, base=Name(f"{accent}_{label(base)}"))
        case _ if label(inner):
            return Name(f"{accent}_{label(inner)}")
    raise Unchecked(f"an accent must stand on one symbol: give {''.join(tokens)} a letter")


def superscripted(node: Node, tokens: list[str], read: Read) -> Node:
    match tokens:
        case ["*"] if isinstance(node, tree.Subscripted) and label(node.base):
            return replace(node, base=Name(f"{label(node.base)}_star"))
        case ["*"] if label(node):
            return Name(f"{label(node)}_star")
        case [r"\top"]:
            return tree.Transposed(node)
        case ["-", r"\top"]:
            return tree.Power(tree.Transposed(node), tree.Negative(Number("1")))
        case ["+" | r"\dagger"]:
            return call("pinv", node)
        case [r"\circ"]:
            return call("radians", node)
        case ["(", index, ")"] if label(node):
            return tree.Subscripted(node, spell(index), (read([index]),))
    return tree.Power(node, read(tokens))


def index_ranges(
    below: list[str], top: Node | None, closing: str, read_list: ReadList
) -> list[tree.Loop]:
    """Those of `(…)_{j = 1, …, M}` or of `[…]_{i,j=1}^n`. `closing` is the bracket before them."""
    equals = below.index("=")
    letters = [token for token in below[:equals] if token != ","]
    ends = read_list(below[equals + 1 :])
    match ends, top:
        case _, Node() if closing == "]" and len(letters) == 1:
            raise Unchecked(
                "[…] with limits has two readings: write (…) for a vector, or F(b) - F(a)"
            )
        case ([first], Node() as last) | ([first, Dots(), last], None):
            if len(letters) in (1, 2) and all(map(is_letter, letters)):
                return [tree.Loop(spell(letter), tree.Span(first, last)) for letter in letters]
    raise Unchecked("write its range as in (a_i)_{i=1}^n or (a_{ij})_{i,j=1}^n")


def subscripted(node: Node, tokens: list[str], read_list: ReadList) -> Node:
    text = spell(*tokens)
    match node:
        case tree.Norm() | tree.InnerProduct():
            return replace(node, space=text)
        case tree.Group(inner) if tokens == ["+"]:
            return call("max", Number("0"), inner)
        # x^2_i is printed as x_i^2. But K^{-1}_{ij} is by custom an entry of the inverse.
        case tree.Power(base, exponent) if not isinstance(exponent, tree.Negative):
            return tree.Power(subscripted(base, tokens, read_list), exponent)
        case tree.Transposed(base) if label(base):
            return tree.Transposed(subscripted(base, tokens, read_list))
    if "=" in tokens:  # (a_i, b_i)_{i = 1, …, n}
        return limits.family(node, index_ranges(tokens, None, "", read_list))
    indices: list[Node]
    if all(token.isdigit() or is_letter(token) for token in tokens):
        indices = [read_list([token])[0] for token in tokens]  # K_{ij} has two
    elif tokens in (["*"], ["+"], ["-"]):
        indices = [Name(f"{label(node)}_{text}")]
    else:
        indices = read_list(tokens)
    return tree.Subscripted(node, text, tuple(indices))
