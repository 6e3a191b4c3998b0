"""Plant slips in the text's results, and count those that fail: `python -m tools.audit.slips 7`."""

import argparse
import ast
import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from nbformat.v4 import new_code_cell

from tools import execution, notebooks
from tools.audit.slip_kinds import KINDS, Slip, possible
from tools.text import checks
from tools.text.live import Cells, Reader, follow, markdown_of
from tools.text.markup import Passage, Step, passages
from tools.text.scope import Symbols
from tools.text.sections import PROBLEM, Section

WORKERS = 2
CONTEXT = 40  # characters that are shown on each side of a slip that was missed
LINKED = {"given", "if", *PROBLEM}  # a slip in these shows in other claims
PREPARING = {"given", "if", "then"}  # these change how later claims are checked
VERDICTS = "get_ipython().text_reader.verdicts()"


class Slipped(Section):
    """A copy of a section with one slip. It leaves out the claims that the slip cannot affect."""

    def __init__(self, clean: Passage, changed: Passage, reader: Reader) -> None:
        super().__init__(changed, reader.by_title, reader.checks)
        pairs = zip(changed.steps, clean.steps, strict=False)
        new = [step for step, old in pairs if step.text != old.text]
        if not any(step.comments.keys() & LINKED for step in new):
            self.waiting = [
                step
                for step in changed.steps
                if step in new or not step.is_claim or step.comments.keys() & PREPARING
            ]

    def _retire(self, names: set[str]) -> None:
        """With claims left out, something given may well go unused."""

    def _report(self, step: Step, reason: str, *, false: bool = False) -> None:
        """One finding settles that the slip is caught."""
        super()._report(step, reason, false=false)
        self.waiting.clear()


class SlipReader(Reader):
    """One run of a notebook serves all its slips, since none of them changes the code."""

    def __init__(self, cells: Cells, functions: checks.Functions, slips: list[Slip]) -> None:
        super().__init__(cells, functions)
        clean = passages(self.texts)
        self.copies = []
        for slip in slips:
            changed = passages(self.texts | {slip.cell: slip.planted_in(self.texts[slip.cell])})
            old, new = next(pair for pair in zip(clean, changed, strict=True) if pair[0] != pair[1])
            self.copies.append(Slipped(old, new, self))

    def advance(self, variables: Symbols, place: float) -> None:
        super().advance(variables, place)
        for copy in self.copies:
            copy.advance(variables, place, list(self.texts))

    def verdicts(self) -> list[tuple[bool, bool]]:
        """For each slip, whether it fails the tests, and whether it is called false."""
        return [
            (bool(copy.findings), any(finding.false for finding in copy.findings))
            for copy in self.copies
        ]


def attach(shell: InteractiveShell, cells: Cells, notebook: str, slips: list[tuple]) -> None:
    functions = checks.load(checks.file_of(Path(notebook)))
    follow(shell, SlipReader(cells, functions, [Slip(*slip) for slip in slips]))


def verdicts(path: Path, slips: list[Slip]) -> list[tuple[bool, bool]]:
    """Run the notebook. It must pass without the slips, or their failing would show nothing."""
    notebook = notebooks.read(path)
    # They reach the kernel as source code, so as plain tuples.
    literal = [(kind, cell, tuple(map(tuple, edits))) for kind, cell, edits in slips]
    arguments = notebooks.sources(notebook), str(path.resolve()), literal
    start = execution.call_in_kernel("tools.audit.slips", *arguments)
    ending = [new_code_cell(execution.FINISH_TEXT), new_code_cell(f"print({VERDICTS})")]
    notebook.cells = [new_code_cell(start), *notebook.cells, *ending]
    execution.run(notebook, path.parent)
    return ast.literal_eval(notebook.cells[-1].outputs[0].text)


def measure(paths: list[Path], seed: int, each: int) -> None:
    rng = random.Random(seed)
    texts = {path: markdown_of(notebooks.sources(notebooks.read(path))) for path in paths}
    places = [(path, slip) for path in paths for slip in possible(texts[path], rng)]
    chosen: dict[Path, list[Slip]] = defaultdict(list)
    for kind in KINDS:
        of_kind = [(path, slip) for path, slip in places if slip.kind == kind]
        for path, slip in rng.sample(of_kind, min(each, len(of_kind))):
            chosen[path].append(slip)

    counts: Counter[tuple[str, str]] = Counter((slip.kind, "places") for _, slip in places)
    with ThreadPoolExecutor(WORKERS) as pool:
        for path, found in zip(chosen, pool.map(verdicts, chosen, chosen.values()), strict=True):
            for slip, (fails, is_false) in zip(chosen[path], found, strict=True):
                counts[slip.kind, "planted"] += 1
                counts[slip.kind, "caught"] += fails
                counts[slip.kind, "false"] += is_false
                if not fails:
                    print(f"missed {slip.kind}, {path.name}: {_shown(slip, texts[path])!r}")
    for kind in KINDS:
        caught = counts[kind, "caught"]
        planted = counts[kind, "planted"]
        details = f"{counts[kind, 'false']} called false; {counts[kind, 'places']} places"
        print(f"{kind:10} {caught:3} of {planted} caught ({details})")


def _shown(slip: Slip, texts: dict[int, str]) -> str:
    at = slip.edits[-1].start
    return slip.planted_in(texts[slip.cell])[max(at - CONTEXT, 0) : at + CONTEXT]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("paths", nargs="*", type=Path, help="default: the book's notebooks")
    parser.add_argument("--each", type=int, default=40, help="how many of each kind")
    options = parser.parse_args()
    try:
        measure(options.paths or notebooks.notebook_paths(), options.seed, options.each)
    except notebooks.BookError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
