"""The true-or-false problem as multiple choice: of three statements, exactly one is true."""

import re
from collections.abc import Collection
from random import Random

from exams.kind import checked_values, kinds
from exams.kinds.true_or_false import VERDICTS
from exams.problem import Problem, Question, Step, write
from exams.text import Block
from exams.words import WORDS

KIND = kinds()["true_or_false"]
LETTERS = "ABC"
VERDICT = re.compile(r"<<verdict (\w+)>>")


def statements(chapters: Collection[int]) -> tuple[list[Block], list[Block]]:
    """The true and the false statements on these chapters, if there are enough of both."""
    stock = KIND.stock(chapters)
    true = [block for block in stock if _is_true(block)]
    false = [block for block in stock if not _is_true(block)]
    false_needed = KIND.proofs * (len(LETTERS) - 1)
    if len(true) < KIND.proofs or len(false) < false_needed:
        raise ValueError(
            f"multiple choice takes {KIND.proofs} true and {false_needed} false statements, and "
            f"the chapters {list(chapters)} have {len(true)} and {len(false)}. Add chapters: "
            "1 to 3 have enough."
        )
    return true, false


def _is_true(statement: Block) -> bool:
    """Its first step opens with `<<verdict name>>`, and so tells its name."""
    name = VERDICT.findall(statement.parts[0].text["en"])[0]
    return VERDICTS[name]


def for_groups(seed: int, chapters: Collection[int], language: str, count: int) -> list[Problem]:
    """The same questions `count` times. Each group has other right letters than the one before."""
    rng = Random(f"multiple choice {seed}")
    true, false = (rng.sample(pile, len(pile)) for pile in statements(chapters))
    parts = []  # each holds the statements of one question, in the order of their letters
    for _ in range(KIND.proofs):
        options = [true.pop()] + [false.pop() for _ in LETTERS[1:]]
        rng.shuffle(options)
        parts.append(options)
    words = WORDS[language]
    problems = []
    for _ in range(count):
        values = checked_values(KIND, rng)
        written = [write(KIND, values, options, language).questions for options in parts]
        questions = [_as_one(options) for options in written]
        problems.append(Problem(words.multiple_choice, words.choice_rules, None, questions))
        # A shift by one or two places moves every statement to another letter.
        shifts = [rng.randrange(1, len(LETTERS)) for _ in parts]
        parts = [part[shift:] + part[:shift] for part, shift in zip(parts, shifts, strict=True)]
    return problems


def _as_one(options: list[Question]) -> Question:
    """One question of several statements, worth as much as one of them."""

    def lettered(texts: list[str]) -> str:
        return "\n\n".join(f"{letter}: {text}" for letter, text in zip(LETTERS, texts, strict=True))

    reasons = lettered([option.steps[0].text for option in options])
    return Question(
        text=lettered([option.text for option in options]),
        is_argument=False,
        steps=[Step(options[0].points, reasons)],
        fields=[],
    )
