"""From a kind and a seed to problems in words: one for each group, or for each student."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from exams.exact import Values
from exams.kind import Kind, checked_values
from exams.picture import Picture
from exams.text import Block, blocks, fill, look_up

MOST_TRIES = 2000  # to find problems that differ; a kind needs a few dozen sets of numbers


class Step(NamedTuple):
    points: float
    text: str


class Field(NamedTuple):
    """A number, vector or matrix that homework asks for."""

    label: str
    answer: object


@dataclass
class Question:
    text: str
    is_argument: bool
    steps: list[Step]
    fields: list[Field]

    @property
    def points(self) -> float:
        return sum(step.points for step in self.steps)


@dataclass
class Problem:
    title: str
    setting: str
    picture: Picture | None
    questions: list[Question]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def argument_points(self) -> float:
        return sum(question.points for question in self.questions if question.is_argument)


def write(kind: Kind, values: Values, proofs: Sequence[Block], language: str) -> Problem:
    """The problem with these numbers, and with `proofs` after the questions that it always has."""
    shown = [block for block in blocks(kind.text) if block.applies(values)]

    def text_of(role: str) -> str:
        chosen = [block for block in shown if block.role == role]
        return "\n\n".join(fill(block.text[language], values, language) for block in chosen)

    always = [block for block in shown if block.role in ("compute", "argue")]
    picture = values.get("picture")
    return Problem(
        title=text_of("title"),
        setting=text_of("given"),
        picture=picture if isinstance(picture, Picture) else None,
        questions=[_question(block, values, language) for block in (*always, *proofs)],
    )


def _question(block: Block, values: Values, language: str) -> Question:
    question = Question(
        text=fill(block.text[language], values, language),
        is_argument=block.role != "compute",
        steps=[],
        fields=[],
    )
    for part in block.parts:
        if not part.applies(values):
            continue
        text = fill(part.text[language], values, language)
        if part.role == "step":
            question.steps.append(Step(part.points, text))
        else:
            question.fields.append(Field(text, look_up(part.answer, values)))
    return question


def draw_proofs(kind: Kind, seed: int, chapters: Collection[int]) -> list[Block]:
    return Random(f"proofs {kind.name} {seed}").sample(kind.stock(chapters), kind.proofs)


def for_groups(
    kind: Kind, seed: int, chapters: Collection[int], language: str, count: int
) -> list[Problem]:
    """The same questions `count` times, each time with other numbers and another solution."""
    rng = Random(f"exam {kind.name} {seed}")
    proofs = draw_proofs(kind, seed, chapters)

    def candidates() -> Iterator[tuple[Values, list[Block]]]:
        first = checked_values(kind, rng)
        yield first, proofs
        seen = {repr(first)}
        for _ in range(MOST_TRIES):
            values = checked_values(kind, rng, like=first)
            if repr(values) not in seen:
                seen.add(repr(values))
                yield values, rng.sample(proofs, len(proofs))

    def solution(problem: Problem) -> Hashable:
        return tuple(step for question in problem.questions for step in question.steps)

    return _different(kind, candidates(), solution, language, count)


def for_homework(kind: Kind, seed: int, language: str, count: int) -> list[Problem]:
    """Problems without their `@prove` questions, of which no two read alike."""
    rng = Random(f"homework {kind.name} {seed}")

    def candidates() -> Iterator[tuple[Values, list[Block]]]:
        for _ in range(MOST_TRIES):
            yield checked_values(kind, rng), []

    def task(problem: Problem) -> Hashable:
        return problem.setting, problem.picture, *(question.text for question in problem.questions)

    return _different(kind, candidates(), task, language, count)


def _different(
    kind: Kind,
    candidates: Iterator[tuple[Values, list[Block]]],
    key: Callable[[Problem], Hashable],
    language: str,
    count: int,
) -> list[Problem]:
    """The first `count` problems whose keys differ."""
    found: dict[Hashable, Problem] = {}
    for values, proofs in candidates:
        # Comparing in one language gives all languages the same numbers.
        english = write(kind, values, proofs, "en")
        found.setdefault(key(english), write(kind, values, proofs, language))
        if len(found) == count:
            return list(found.values())
    raise ValueError(f"{kind.name} has only {len(found)} different sets of numbers, not {count}")
