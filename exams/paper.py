"""From a blueprint and a seed to a paper for each group."""

from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from exams import multiple_choice
from exams.blueprint import MINUTES_PER_PROBLEM, PART_FOUR, Blueprint
from exams.kind import Kind, kinds
from exams.problem import Problem, for_groups
from exams.words import WORDS, Words

CORE_CHAPTERS = (3, 6)  # no full exam on kernels omits the construction rules or the SVM
PROBLEMS_OF_A_FULL_EXAM = 4  # or more; a shorter test may be on any chapters
PROBLEMS_ON_PART_FOUR = 2


@dataclass(frozen=True)
class Document:
    """A group's paper or its marking scheme. Only the marking scheme is given the seed."""

    blueprint: Blueprint
    group: str
    problems: list[Problem]
    seed: int | None

    @property
    def is_marking(self) -> bool:
        return self.seed is not None

    @property
    def words(self) -> Words:
        return WORDS[self.blueprint.language]

    @property
    def title(self) -> str:
        title = self.blueprint.title or self.words.title
        return f"{title} – {self.words.marking}" if self.is_marking else title

    def file_name(self, stem: str, suffix: str) -> str:
        pieces = [stem, self.group, "marking" if self.is_marking else "paper"]
        return "-".join(filter(None, pieces)) + suffix

    def heading(self) -> list[str]:
        """The lines below the title, as plain text."""
        blueprint = self.blueprint
        words = self.words
        examiner = blueprint.examiner and f"{words.examiner}: {blueprint.examiner}"
        group = self.group and f"{words.group} {self.group}"
        length = f"{blueprint.minutes} {words.minutes}"
        total = words.worth(sum(problem.points for problem in self.problems))
        lines = [
            [blueprint.institution, examiner],
            [group, blueprint.date, length, total],
            [f"{words.aids}: {blueprint.aids or words.no_aids}"],
        ]
        if self.is_marking:
            lines.append([f"{words.seed}: {self.seed}"])
        return [" · ".join(filter(None, line)) for line in lines if any(line)]

    def rules(self) -> str:
        return self.words.marking_rules if self.is_marking else self.words.paper_rules

    def score_table(self) -> list[list[str]]:
        words = self.words

        def with_sum(points: list[float]) -> list[str]:
            return [words.number(value) for value in (*points, sum(points))]

        numbers = [str(n) for n in range(1, len(self.problems) + 1)]
        possible = with_sum([problem.points for problem in self.problems])
        if self.is_marking:
            for_argument = with_sum([problem.argument_points for problem in self.problems])
            last_row = [words.for_argument, *for_argument]
        else:
            last_row = [words.earned, *[""] * len(possible)]
        return [
            [words.problem, *numbers, words.total],
            [words.points.capitalize(), *possible],
            last_row,
        ]


def documents(blueprint: Blueprint, seed: int) -> list[Document]:
    """Each group's paper, and then its marking scheme."""
    groups = blueprint.groups or ("",)

    def versions_of(kind: Kind) -> list[Problem]:
        chapters = blueprint.chapters
        language = blueprint.language
        if blueprint.multiple_choice and kind is multiple_choice.KIND:
            return multiple_choice.for_groups(seed, chapters, language, len(groups))
        return for_groups(kind, seed, chapters, language, len(groups))

    by_kind = [versions_of(kind) for kind in choose(blueprint, seed)]
    found = []
    for place, group in enumerate(groups):
        problems = [versions[place] for versions in by_kind]
        found.append(Document(blueprint, group, problems, seed=None))
        found.append(Document(blueprint, group, problems, seed=seed))
    return found


def choose(blueprint: Blueprint, seed: int) -> list[Kind]:
    """As many kinds as the time allows, spread over the chapters and in their order."""
    if blueprint.problems:
        return list(blueprint.problems)
    rng = Random(f"paper {seed}")
    count = blueprint.minutes // MINUTES_PER_PROBLEM
    chosen = []
    if blueprint.part_four:
        chosen = _in_turns(PART_FOUR, PROBLEMS_ON_PART_FOUR, rng)[:PROBLEMS_ON_PART_FOUR]
    if blueprint.multiple_choice:
        multiple_choice.statements(blueprint.chapters)  # refuses chapters with too few
        chosen.append(multiple_choice.KIND)
    others = _in_turns(blueprint.chapters, count, rng, mixed=not blueprint.multiple_choice)
    candidates = chosen + others
    if not candidates:
        raise ValueError(
            f"no problem is on the chapters {list(blueprint.chapters)} alone. Add other chapters."
        )
    if len(candidates) < count:
        raise ValueError(
            f"{blueprint.minutes} minutes take {count} problems, and the chapters "
            f"{list(blueprint.chapters)} have only {len(candidates)}: "
            f"{', '.join(sorted(kind.name for kind in candidates))}. Add chapters, or set minutes "
            f"to {len(candidates) * MINUTES_PER_PROBLEM} or fewer."
        )
    return sorted(candidates[:count], key=lambda kind: kind.chapter or 0)


def _in_turns(
    chapters: tuple[int, ...], count: int, rng: Random, *, mixed: bool = False
) -> list[Kind]:
    """The kinds on these chapters, best first: no chapter has a second turn before all had one.

    With `mixed`, the kinds that range over the chapters take a turn too, like one more chapter.
    """
    by_chapter: dict[int | None, list[Kind]] = {}
    for kind in rng.sample(list(kinds().values()), len(kinds())):
        fits = mixed if kind.chapter is None else kind.chapter in chapters
        if fits and len(kind.stock(chapters)) >= kind.proofs:
            by_chapter.setdefault(kind.chapter, []).append(kind)
    order = rng.sample(list(by_chapter), len(by_chapter))
    if count >= len(chapters):  # there is room for every chapter, so each gets its problem
        order.sort(key=lambda chapter: chapter is None)  # the mixed kinds go last
    if count >= PROBLEMS_OF_A_FULL_EXAM:
        order.sort(key=lambda chapter: chapter not in CORE_CHAPTERS)  # these go first
    turns = zip_longest(*(by_chapter[chapter] for chapter in order))
    return [kind for turn in turns for kind in turn if kind]
