"""The conditions of `where`: what kind of thing each letter is, and the relations that hold."""

import itertools
import re
from dataclasses import dataclass, field, replace

from ..tree import Kind
from .cursor import Ambiguous
from .tokens import PROPERTIES, RELATIONS, Token, Tokens, outermost, spelt, split, tokenise

SEPARATORS = (",", ";", "where")
INDICES = ("i", "j", "n")  # as the subscript of a condition, they mean every entry

# What a property says: a kind, and a relation that follows the letter.
MEANINGS: dict[str, tuple[Kind | None, str]] = {
    "real": ("real", ""),
    "integer": ("integer", ""),
    "natural": ("integer", "≥ 1"),
    "even": ("integer", "even"),
    "odd": ("integer", "odd"),
    "positive": (None, "> 0"),
    "negative": (None, "< 0"),
    "nonnegative": (None, "≥ 0"),
    "nonzero": (None, "≠ 0"),
    "nonempty": (None, "≠ ∅"),
    "vector": ("vector", ""),
    "matrix": ("matrix", ""),
    "symmetric": ("symmetric", ""),
    "psd": ("psd", ""),
    "pd": ("pd", ""),
}
# Sets of numbers, as they are spelt without spaces and braces, in the same terms.
NUMBER_SETS = {
    r"R": ["real"],
    r"R(_\+\+|_>0|\^>0|_\+\^\*|\^\*_\+|\^\+\*)": ["positive"],
    r"R([_^]?\+|[_^]≥0|_0\^\+|\^\+_0)": ["nonnegative"],
    r"R(\^\*|[∖\\]0)": ["nonzero"],
    r"Z": ["integer"],
    r"N|[NZ]([_^]?\+|_>0|_≥1)|N\^?\*|N[∖\\]0|1,2,(3,)?…": ["natural"],
    r"N_0|[NZ]_≥0|N∪0|0,1,(2,)?…": ["integer", "nonnegative"],
}
# From the widest to the narrowest. Of two kinds that are said of a letter, the later one holds.
KINDS: list[Kind] = ["real", "integer", "vector", "matrix", "symmetric", "psd", "pd"]
EXAMPLES = (
    "Conditions stand between commas, such as c >= 0, 0 < p <= 2, m in N, A psd, norm(x) < 1."
)


@dataclass
class Statements:
    """What the conditions say, with each relation still as tokens."""

    kinds: dict[str, Kind] = field(default_factory=dict)
    kernels: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    polynomials: dict[str, bool] = field(default_factory=dict)  # whether no coefficient is negative
    relations: list[Tokens] = field(default_factory=list)
    mentioned: set[str] = field(default_factory=set)
    stated: set[str] = field(default_factory=set)  # the same, but σ₁ does not count for σ
    lengths: set[str] = field(default_factory=set)  # of vectors, such as the d of R^d
    whole: set[str] = field(default_factory=set)  # letters whose entries are integers

    def declare(self, name: str, kind: Kind) -> None:
        if kind == "integer":
            self.whole.add(name)
        self.kinds[name] = max(kind, self.kinds.get(name, kind), key=KINDS.index)


def with_plain_intervals(text: str) -> str:
    """The text with (0, 1] for ]0, 1], so that each interval's first bracket opens."""
    ends = r"([^][(),]+),([^][(),]+)"
    text = re.sub(rf"(?<=\bin)\s*\]{ends}", r" (\1,\2", text)
    return re.sub(rf"(?<=\bin)\s*([\[(]){ends}\[", r" \1\2,\3)", text)


def statements(tokens: Tokens, points: tuple[str, str]) -> Statements:
    said = Statements()
    items = [item for item in _items(tokens) if item]
    _require_no_shared_bounds(items, points)
    subjects: list[Token] = []  # the a of "a, b > 0"
    for item in items:
        if _is_letter(item):
            subjects.append(item[0])
            continue
        if subjects and (item[0].kind != "name" or not _is_predicate(item[1])):
            break
        for subject in [*subjects, item[0]]:
            _note([subject, *item[1:]], said)
        subjects = []
    if subjects:
        raise ValueError(f"Nothing is said of {subjects[0].name}. {EXAMPLES}")
    return said


def _items(tokens: Tokens) -> list[Tokens]:
    """The single conditions, without a "for all i" before or after them."""
    items: list[Tokens] = []
    for item in split(tokens, SEPARATORS):
        has_or = any(token.text == "or" for token in item)
        for part in [item] if has_or else split(item, ["and"]):
            for piece in split(part, ["forall", ":"]):
                is_index = _is_letter(piece) and piece[0].name in (*INDICES, "k")
                if not (is_index and any(token.text == "forall" for token in part)):
                    items.append(piece)
    return items


def _is_predicate(token: Token) -> bool:
    return token.kind == "sign" and token.text in (*RELATIONS, *PROPERTIES, "in")


def _is_letter(tokens: Tokens) -> bool:
    return len(tokens) == 1 and tokens[0].kind == "name"


def _is_number(tokens: Tokens) -> bool:
    """Whether this is a number such as -1 or 2π, with no other letter and no relation."""
    others = [t.text for t in tokens if t.kind == "name" or t.text in RELATIONS]
    return bool(tokens) and set(others) <= {"pi"}


def _require_no_shared_bounds(items: list[Tokens], points: tuple[str, str]) -> None:
    """In "0 < a, b < 1" each letter may have one bound, or both may have both.

    For the two points it is all one, since a condition on either holds for both.
    """
    relations = [item for item in items if len(item) > 1]
    for a, b in itertools.pairwise(relations):
        *low, first_sign, first = a
        second, second_sign, *high = b
        signs = {first_sign.text, second_sign.text}
        is_chain = signs <= {"<", "≤"} or signs <= {">", "≥"}
        has_bounds = _is_number(low) and _is_number(high) and first.kind == second.kind == "name"
        is_one = first.name == second.name or {first.name, second.name} == set(points)
        if is_chain and has_bounds and not is_one:
            both = f"{spelt([*a, second_sign, *high])}, {spelt([*low, first_sign, *b])}"
            raise Ambiguous(both, "one bound for each", cure=f"Put {first.name} first.")


def _require_no_missing_comma(item: Tokens) -> None:
    """Without its comma, "a > 1 b > 0" would be the chain a > 1·b > 0."""
    for middle in split(item, list(RELATIONS))[1:-1]:
        for number, letter in itertools.pairwise(middle):
            if number.kind == "number" and letter.kind == "name" and not letter.glued:
                raise ValueError(
                    f"In {spelt(item)!r}, put a comma or a * between {number.text} and "
                    f"{letter.name}."
                )


def _note(item: Tokens, said: Statements) -> None:
    said.mentioned |= {name for t in item if t.kind == "name" for name in (t.name, t.text)}
    said.stated |= {t.name for t in item if t.kind == "name"}
    subject, *rest = item
    words = [token.text for token in rest]
    if subject.kind == "name" and words and set(words) <= set(PROPERTIES):
        _note_properties(subject, words, said)
    elif subject.kind == "name" and words[:1] == ["in"]:
        _note_membership(subject, rest[1:], said)
    elif any(token.text in (*RELATIONS, "in", "even", "odd") for token in item):
        _require_no_missing_comma(item)
        said.relations.append(item)
    else:
        raise ValueError(f"{spelt(item)!r} is no condition. {EXAMPLES}")


def _note_properties(subject: Token, properties: list[str], said: Statements) -> None:
    if "kernel" in properties:
        said.kernels.add(subject.name)
        return
    if "polynomial" in properties:
        if set(properties[1:]) - {"positive", "nonnegative"} or properties[0] != "polynomial":
            raise ValueError(
                f'Say "{subject.name} polynomial", or add "with nonnegative coefficients".'
            )
        said.polynomials[subject.name] = len(properties) > 1
        return
    if "function" in properties:
        if set(properties) - {"function", "real"}:
            raise ValueError(
                "No condition can be put on a function. "
                f"For a positive one, write exp({subject.name}(x))."
            )
        said.functions.add(subject.name)
        return
    for word in properties:
        kind, relation = MEANINGS[word]
        if kind and (kind != "real" or subject.subscript not in INDICES):
            said.declare(subject.name, kind)
        if relation:
            said.relations.append([subject, *tokenise(relation)])


def _note_membership(subject: Token, where: Tokens, said: Statements) -> None:
    """x in S, where S is a set of numbers, an interval or a list, or a power of one of them."""
    text = _compact(where)
    if re.fullmatch(r"R\^\(?\w+[×*x]\w+\)?", text):
        said.declare(subject.name, "matrix")
        return
    if power := re.search(r"\^([a-zA-Z]|[1-9]\d*)(?=$|_|[∖\\])", text):
        said.declare(subject.name, "vector")
        said.lengths.add(power[1])
        text = text[: power.start()] + text[power.end() :]
    for pattern, properties in NUMBER_SETS.items():
        if re.fullmatch(pattern, text):
            _note_properties(subject, properties, said)
            return
    # What is left is one pair of brackets, with nothing behind it but the power.
    outer = [position for position, _ in outermost(where)]
    is_bracketed = len(outer) > 1 and where[0].text in ("(", "[", "{")
    if not is_bracketed or _compact(where[outer[1] + 1 :]) != (power[0] if power else ""):
        raise ValueError(
            f"The set {spelt(where)!r} is unknown. There are R, Z, N, N_0 and intervals."
        )
    opening, *inside, closing = where[: outer[1] + 1]
    entries = split(inside, [",", ";"])
    if opening.text == "{":
        _note_list(subject, entries, said, entrywise=bool(power))
        return
    if len(entries) != 2:
        raise ValueError("An interval has two ends, as in [0, 1].")
    low, high = entries
    if _compact(low) != "-∞":
        said.relations.append([subject, Token("sign", ">" if opening.text == "(" else "≥"), *low])
    if _compact(high) not in ("∞", "+∞"):
        said.relations.append([subject, Token("sign", "<" if closing.text == ")" else "≤"), *high])


def _compact(tokens: Tokens) -> str:
    return re.sub(r"[\s{}]", "", spelt(tokens))


def _note_list(subject: Token, entries: list[Tokens], said: Statements, entrywise: bool) -> None:
    """p in {1, 2} is p = 1 or p = 2. With dots, as in {1, …, 9}, it is a run of integers."""
    texts = [spelt(entry) for entry in entries]
    if len(entries) < 2:
        raise ValueError(f"A set needs two elements or more. For one, write {subject.name} = ….")
    if "…" in texts or texts == ["0", "1"]:
        if not _counts_up(texts):
            raise ValueError("A set with … must count up in steps of 1, as {1, 2, …, 9} does.")
        said.declare(subject.name, "integer")
        said.relations.append([subject, Token("sign", "≥"), *entries[0]])
        if texts[-1] != "…":
            said.relations.append([subject, Token("sign", "≤"), *entries[-1]])
        return
    subject = replace(subject, subscript="i") if entrywise else subject
    tokens: list[Token] = []
    for entry in entries:
        tokens += [Token("sign", "or"), subject, Token("sign", "="), *entry]
    said.relations.append(tokens[1:])


def _counts_up(texts: list[str]) -> bool:
    """Whether whole numbers in steps of 1 lead up to the dots, and at most an end follows them."""
    start = list(itertools.takewhile(lambda text: text != "…", texts))
    if not start or not all(map(str.isdecimal, start)) or "…" in texts[:-2]:
        return False
    return all(int(b) == int(a) + 1 for a, b in itertools.pairwise(start))
