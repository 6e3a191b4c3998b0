"""A bar does not say whether it opens or closes. Here are the ways to pair those of a formula."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from .spelling import CLOSE_BAR, CLOSE_NORM, OPEN_BAR, OPEN_NORM
from .tokens import BRACKETS, Token, Tokens, ends_operand, token_at

OPENING = {"|": OPEN_BAR, "‖": OPEN_NORM}
CLOSING = {"|": CLOSE_BAR, "‖": CLOSE_NORM}
MOST_PAIRINGS = 32  # each of them has to be parsed
MOST_ATTEMPTS = 2000  # at pairing, of which the failed ones can double with each further bar
TOO_MANY = "The formula has too many bars to pair them: write abs(…) and norm(…)."


def pairings(tokens: Tokens) -> Iterator[list[Tokens]]:
    """Groups of ways to pair the bars. A later group counts only if no earlier way can be read."""
    if doubled := _as_double_bars(tokens):
        yield _paired(doubled)
    yield _paired(tokens)


def _as_double_bars(tokens: Tokens) -> Tokens | None:
    """The tokens with ‖ for each ||, if all bars come in twos."""
    merged: list[Token] = []
    for is_bar, group in itertools.groupby(tokens, key=lambda token: token.text == "|"):
        run = list(group)
        if is_bar and (len(run) % 2 or not all(second.glued for second in run[1::2])):
            return None
        merged += [replace(first, text="‖") for first in run[::2]] if is_bar else run
    return merged if len(merged) < len(tokens) else None


def _starts_operand(token: Token) -> bool:
    """A + or − does not count: in |x| − 2|y|, nobody takes the second bar to open |−2|."""
    return token.kind != "sign" or token.text in (*BRACKETS, *OPENING, "frac", "binom", "#", "∅")


def _paired(tokens: Tokens) -> list[Tokens]:
    """Every pairing that nests with the brackets, those that close a bar early first."""
    found: list[Tokens] = []
    unfinished: list[tuple[list[Token], list[str]]] = [([], [])]  # tokens, and closers awaited
    for _ in range(MOST_ATTEMPTS):
        if not unfinished:
            return found
        done, awaited = unfinished.pop()
        for position in range(len(done), len(tokens)):
            token = tokens[position]
            if token.text in OPENING:
                opening = replace(token, text=OPENING[token.text])
                closing = replace(token, text=CLOSING[token.text])
                can_close = awaited[-1:] == [closing.text] and ends_operand(done[-1])
                if can_close and _starts_operand(token_at(tokens, position + 1)):
                    unfinished.append(([*done, opening], [*awaited, closing.text]))
                token = closing if can_close else opening
            if token.text in BRACKETS:
                awaited.append(BRACKETS[token.text])
            elif token.text in BRACKETS.values() and awaited[-1:] != [token.text]:
                break
            elif token.text in BRACKETS.values():
                awaited.pop()
            done.append(token)
        if len(done) == len(tokens) and not awaited:
            found.append(done)
        if len(found) > MOST_PAIRINGS:
            break
    raise ValueError(TOO_MANY)
