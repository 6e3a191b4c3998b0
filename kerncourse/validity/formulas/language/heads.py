"""The parts of a typed line, "k(x, z) = formula, conditions", and the names of its two points."""

from dataclasses import dataclass, replace

from .tokens import COMMA, END, Token, Tokens, name_token, outermost, split

# Without a head these are the two points, if the formula has no y and nothing else is said of them.
OTHER_POINTS = [("x", "z"), ("u", "v"), ("s", "t"), ("x_i", "x_j"), ("x_1", "x_2"), ("x", "t")]
OTHER_POINTS += [("m", "n"), ("a", "b"), ("p", "q"), ("i", "j"), ("X", "Y"), ("S", "T")]
OTHER_POINTS += [("x_n", "x_m")]
SURE_POINTS = [("u", "v"), ("s", "t")]  # nobody asks about a constant made of these letters


@dataclass(frozen=True)
class Line:
    """`kernel` and `points` are the names in the head, if there is one."""

    body: Tokens
    conditions: Tokens = ()
    kernel: Token = END
    points: tuple[str, str] | None = None


def parts(tokens: Tokens) -> Line:
    """The parts of a line. What stands before its head, such as "∀x, y ∈ R,", is a condition."""
    for position, token in outermost(tokens):
        if token.text not in (",", ";", ":"):
            continue
        line = _from_head(tokens[position + 1 :])
        if line.points:
            preamble = _as_conditions(tokens[:position], line.points[0])
            return replace(line, conditions=[*preamble, COMMA, *line.conditions])
    return _from_head(tokens)


def _as_conditions(preamble: Tokens, point: str) -> Tokens:
    """Both "X = S" and "k : S × S → R" say that the points lie in S."""
    conditions: list[Token] = []
    member = [name_token(point), Token("sign", "in")]
    for item in split(preamble, [",", ";"]):
        texts = [token.text for token in item]
        if texts[:2] == ["X", "="]:
            item = [*member, *item[2:]]
        elif texts[1:2] == [":"] and "×" in texts and "→" in texts:
            item = [*member, *item[2 : texts.index("×")]]
        elif texts in (["k"], ["K"]):  # the name in "k : (x, y) ↦ …"
            continue
        conditions += [*item, COMMA]
    return conditions


def _from_head(tokens: Tokens) -> Line:
    kernel = END
    points = None
    signs = [position for position, token in outermost(tokens) if token.text in ("=", "↦")]
    if signs and _is_head(head := tokens[: signs[0]]):
        kernel = head[0]
        points = _points(head)
        tokens = tokens[signs[0] + 1 :]
    end = len(tokens)
    for position, token in outermost(tokens):
        if token.text in ("if", "else", "otherwise"):  # the commas so far lay between cases
            end = len(tokens)
        elif token.text in (",", ";", "where", "forall"):
            end = min(end, position)
    return Line(tokens[:end], tokens[end:], kernel, points)


def _is_head(tokens: Tokens) -> bool:
    """Whether this is a lone k, or a name with sub- and superscripts and then one bracket."""
    if len(tokens) == 1:
        return tokens[0].text in ("k", "K", "kappa")
    outer = [token for _, token in outermost(tokens)]
    if [token.text for token in outer[-2:]] != ["(", ")"]:
        return False
    is_named = outer[0].kind in ("name", "unknown")
    return len(outer) == 2 or (is_named and (len(outer) == 3 or outer[1].text in ("_", "^")))


def _points(head: Tokens) -> tuple[str, str] | None:
    if len(head) == 1:
        return None
    opening = [position for position, _ in outermost(head)][-2]
    arguments = split(head[opening + 1 : -1], [",", ";", "|"])[:2]
    names = [a[0].name for a in arguments if len(a) == 1 and a[0].kind == "name"]
    if len(set(names)) != 2:
        raise ValueError('The left side must name two different points, as in "k(x, y) =".')
    return names[0], names[1]


def usual_points(body: Tokens, on_sets: bool) -> tuple[str, str]:
    """The points of a formula without a head."""
    letters = {token.text for token in body if token.kind == "name"}
    if on_sets and not letters & {"x", "y"}:
        return ("A", "A'") if "A'" in letters and "B" not in letters else ("A", "B")
    return ("x", "x'") if "x'" in letters and "y" not in letters else ("x", "y")


def rival_points(
    body: Tokens, points: tuple[str, str], mentioned: set[str]
) -> tuple[str, str] | None:
    """Other letters that may be meant for the points, in a formula that lacks its second one."""
    names = {token.name for token in body if token.kind == "name"}
    letters = {token.text for token in body if token.kind == "name"}
    if points[1] in letters:
        return None
    for first, second in OTHER_POINTS:
        fits = points[0] not in letters or first.startswith(points[0])
        if fits and {first, second} <= names | letters and second not in mentioned:
            return first, second
    return None
