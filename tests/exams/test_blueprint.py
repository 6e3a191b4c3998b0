"""What a blueprint may wish for, and which problems it gets."""

import os
import subprocess
import sys
from random import Random

import pytest

from exams import blueprint
from exams.blueprint import Blueprint
from exams.kind import kinds
from exams.latex import as_latex
from exams.paper import choose, documents
from exams.repeats import repeat_rate
from tools.notebooks import ROOT

SEEDS = range(200)
# In minutes: a paper with every kind of problem of Chapters 1 to 12, at 18 minutes each.
LONGEST = 18 * sum(1 for kind in kinds().values() if (kind.chapter or 0) <= 12)


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8"):
        (tmp_path / "final.toml").write_bytes(text.encode(encoding))
        return blueprint.read(tmp_path / "final.toml")

    return from_text


def test_every_key_is_optional(read):
    assert read("") == Blueprint()


def test_the_example_is_valid_and_mentions_every_key():
    path = ROOT / "exams" / "example.toml"
    assert blueprint.read(path).groups == ("A", "B")
    assert [key for key in blueprint.KEYS if f"{key} = " not in path.read_text("utf-8")] == []


def test_the_teaching_guides_blueprint_gives_two_groups_two_problems(read):
    guide = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    wishes = read(guide.partition("```toml")[2].partition("```")[0])
    papers = [document for document in documents(wishes, 1) if not document.is_marking]
    assert [len(paper.problems) for paper in papers] == [2, 2]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("date = 2027-02-05", "5 February 2027 · 90 minutes"),
        ('date = 2027-02-05T09:30:00\nlanguage = "de"', "05.02.2027, 09:30 · 90 Minuten"),
        ('\ufeffdate = "next Friday"\r\nminutes = 60\r\n', "next Friday · 60 minutes"),
        ('aids = ["ruler", "one sheet"]', "Allowed aids: ruler, one sheet"),
        ("", "Allowed aids: none"),
        ('institution = "TU"\nexaminer = """A.\n  B."""', "TU · Examiner: A. B."),
        ("groups = [1, 2]", "Group 1"),
        ('problems = ["ridge", "spectrum"]', "40 minutes · 14 points"),
    ],
)
def test_the_heading(read, text, line):
    assert line in "\n".join(documents(read(text), 1)[0].heading())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "A"', "no key 'titel'. Did you mean 'title'.*Possible are: title, institution"),
        ('[exam]\ntitle = "A"', "no key 'exam'"),
        ("title = Final", "not valid TOML.*line 1.*straight quotes"),
        ("title = 3", "title is text in quotes"),
        (r'title = "\beta"', "A backslash needs 'single quotes'"),
        (f'aids = "{"a" * 601}"', "600 characters"),
        ('language = "fr"', "Possible are: en, de"),
        ('minutes = "90"', "whole number without quotes"),
        ("minutes = true", "whole number"),
        ("minutes = 5", "at least 18 minutes"),
        ("minutes = 100000000000", f"Add chapters, or set minutes to {LONGEST} or fewer"),
        ("chapters = [4]", "have only 2: spectrum, subsequences.* 36 or fewer"),
        ("chapters = [12]", r"no problem is on the chapters \[12\] alone"),
        ("chapters = [18]", "1 to 17, not 18"),
        ('chapters = "1-3"', r"a list such as \[1, 2, 3\]"),
        ("chapters = []", "Or leave it out"),
        ('chapters = [1]\nproblems = ["ridge"]', "either chapters or problems"),
        ('problems = ["spektrum"]', "Did you mean 'spectrum'.*ridge"),
        ('problems = ["ridge", "ridge"]', "'ridge' twice"),
        ('problems = ["ridge", "sets"]\nminutes = 20', "15 points, and need at least 30 minutes"),
        ('multiple_choice = "yes"', "true or false, without quotes"),
        ('multiple_choice = true\nproblems = ["ridge"]', "Add that to the problems"),
        ("multiple_choice = true\nchapters = [3, 4]", "4 true and 8 false.*have 4 and 5"),
        ("groups = 2", r'a list such as \["A", "B"\]'),
        ('groups = ["A", "a"]', "'a' twice"),
        ('groups = ["../A"]', "letters or digits"),
        ("groups = [1, 2, 3, 4, 5, 6, 7]", "at most 6 groups"),
        ("seed = -1", "the seed is a whole number"),
    ],
)
def test_a_refusal_says_what_is_possible(read, text, message):
    with pytest.raises(ValueError, match=message):
        choose(read(text), 0)


def test_another_encoding_is_named(read):
    with pytest.raises(ValueError, match="not in UTF-8"):
        read('title = "Prüfung"', "cp1252")


@pytest.mark.parametrize("part_four", [False, True])
def test_the_usual_paper(part_four):
    papers = [choose(Blueprint(part_four=part_four), seed) for seed in SEEDS]
    for chosen in papers:
        chapters = {kind.chapter or 0 for kind in chosen}
        assert len(chapters) == 5 and {3, 6} <= chapters
        assert sum(chapter >= 13 for chapter in chapters) == 2 * part_four
        assert sum(kind.points for kind in chosen) <= 40
    assert len(set(map(tuple, papers))) > 150


@pytest.mark.parametrize("chapters", [(1, 2, 3, 6, 7), (1, 2, 3, 8, 9)])
def test_a_short_course_gets_a_problem_on_each_chapter(chapters):
    for seed in SEEDS:
        chosen = choose(Blueprint(chapters=chapters), seed)
        assert tuple(kind.chapter for kind in chosen) == chapters


@pytest.mark.parametrize("minutes", [18, 45, 60, 90, 120, 180])
def test_the_course_on_theory_fits_any_length(minutes):
    chapters = (1, 2, 3, 6, 8, 13, 14, 15, 16)
    for seed in SEEDS:
        chosen = choose(Blueprint(chapters=chapters, minutes=minutes), seed)
        assert len(set(chosen)) == minutes // 18
        assert {kind.chapter for kind in chosen} <= {None, *chapters}


def test_statements_come_from_the_chapters_that_were_read(read):
    wishes = read('problems = ["true_or_false", "spectrum"]')
    statements, _ = wishes.problems
    assert {block.chapter for block in statements.stock(wishes.chapters)} == {1, 2, 3, 4}


@pytest.mark.parametrize("part_four", [False, True])
def test_under_half_of_the_proofs_are_known_from_ten_papers(part_four):
    assert repeat_rate(Blueprint(part_four=part_four), Random(0), trials=50) < 0.5


def test_one_seed_gives_one_paper_in_another_process():
    script = (
        "from exams.paper import *; from exams.latex import as_latex;"
        f"blueprint = Blueprint(minutes={LONGEST}, groups=('A', 'B'));"
        "print(ascii(list(map(as_latex, documents(blueprint, 7)))))"
    )

    environment = os.environ | {"PYTHONHASHSEED": "1"}
    other = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    here = documents(Blueprint(minutes=LONGEST, groups=("A", "B")), 7)
    assert other.decode().strip() == ascii(list(map(as_latex, here)))
