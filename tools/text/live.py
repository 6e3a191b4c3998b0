"""Check the text from inside the notebook's own kernel, between its cells.

The kernel is handed the cells as plain pairs: importing nbformat would cost it two seconds.
"""

import contextlib
import io
import math
import warnings
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell

from tools.text import checks
from tools.text.findings import Finding
from tools.text.markup import passages
from tools.text.scope import Symbols
from tools.text.sections import Section

Cells = list[tuple[str, str]]  # each with its type and its source


def markdown_of(cells: Cells) -> dict[int, str]:
    """Each Markdown cell, by its place in the notebook."""
    return {place: source for place, (kind, source) in enumerate(cells) if kind == "markdown"}


class TextError(AssertionError):
    """The text disagrees with the code, or a claim in it is neither checked nor marked."""


class Reader:
    """Follows a notebook as it runs, and checks each Markdown cell when the run has reached it."""

    def __init__(self, cells: Cells, functions: checks.Functions | None = None) -> None:
        self.checks = functions or {}
        self.texts = markdown_of(cells)
        self.to_run = [
            (i, source)
            for i, (kind, source) in enumerate(cells)
            if kind == "code" and source.strip()
        ]
        self.by_title: dict[str, Section] = {}
        self.sections = [
            Section(passage, self.by_title, self.checks) for passage in passages(self.texts)
        ]
        self.by_title |= {section.title: section for section in self.sections}

    def ran(self, source: str | None, variables: Symbols) -> None:
        """The kernel has run this code. Check the text up to the next cell that has yet to run."""
        if self.to_run and self.to_run[0][1] == source:
            self.to_run.pop(0)
        place = self.to_run[0][0] if self.to_run else math.inf
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            self.advance(variables, place)

    def advance(self, variables: Symbols, place: float) -> None:
        for section in self.sections:
            section.advance(variables, place, list(self.texts))

    @property
    def findings(self) -> list[Finding]:
        """The false claims first."""
        found = [finding for section in self.sections for finding in section.findings]
        return sorted(found, key=lambda finding: not finding.false)

    def finish(self, strict: bool = True) -> None:
        """Raise for a false claim. For an unchecked one raise too if `strict`, or else print it."""
        if self.to_run:
            raise TextError(
                f"this cell did not run, so the text is not checked: {self.to_run[0][1]}"
            )
        findings = self.findings
        if any(finding.false or strict for finding in findings):
            raise TextError(_listing(findings))
        if findings:
            print(_listing(findings))


def _listing(findings: list[Finding]) -> str:
    return "\n\n".join(f"{'FALSE' if false else 'unchecked'} in {text}" for false, text in findings)


def follow(shell: InteractiveShell, reader: Reader) -> None:
    """Hook a reader into IPython. The text of a notebook without code is checked at once."""
    shell.text_reader = reader  # type: ignore[attr-defined]
    shell.events.register("post_run_cell", lambda run: reader.ran(run.info.raw_cell, shell.user_ns))
    if not reader.to_run:
        reader.ran(None, {})


def attach(shell: InteractiveShell, cells: Cells, notebook: str) -> None:
    """What `tools.execution` calls in the kernel, before the first cell."""
    follow(shell, Reader(cells, checks.load(checks.file_of(Path(notebook)))))
