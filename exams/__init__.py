"""Exam papers with fresh numbers, and exercise sheets. `docs/exams.md` is the manual.

From a problem's source to the page:

- `kinds/` has a file for each kind of problem, whose `text` is a template. `exact` has the
  mathematics that they share.
- `kind` draws, solves and checks a problem's numbers, and `problem` puts them into words.
  `multiple_choice` and `picture` are special forms.
- `paper` chooses the problems for a lecturer's `blueprint` and one of the `seeds`, and adds the
  `words` around them.
- `layout` and `printing` make its PDF, `latex` its TeX, and `folder` writes both.

The commands are `exams`, `exams.sheet`, `exams.moodle` and `exams.repeats`.
"""
