"""The guard that runs the student edition's check cells, unsolved and then solved."""

import copy
from collections.abc import Iterator
from itertools import dropwhile

from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from tools.editions.student import without_solutions
from tools.execution import CellFailed, run_in
from tools.guards.structure import answer_name
from tools.notebooks import code_cells, tags


def checks_fail_until_solved(notebook: NotebookNode, kernel: NotebookClient) -> Iterator[str]:
    """Only the first code cell and the exercises run: they may depend on nothing else."""
    from_the_heading = dropwhile(
        lambda cell: "## Exercises" not in cell.source.splitlines(), notebook.cells
    )
    exercises = copy.deepcopy(new_notebook(cells=[code_cells(notebook)[0], *from_the_heading]))
    student = code_cells(without_solutions(exercises))
    unsolved = {answer_name(cell): cell for cell in student if "check" in tags(cell)}
    solved = {
        name: new_code_cell(f"{name} = {name}_solution\n{cell.source}")
        for name, cell in unsolved.items()
    }
    with_solutions = [new_code_cell(cell.source) for cell in code_cells(exercises)]
    trial = new_notebook(cells=[_reset(), *student, _reset(), *with_solutions, *solved.values()])
    try:
        run_in(kernel, trial)
    except CellFailed as error:
        yield f"with only the first code cell and the exercises, {error}"
        return
    for name, cell in unsolved.items():
        if not any(out.get("evalue", "").startswith("✗") for out in cell.outputs):
            yield f"the check of {name} does not fail while it is unsolved"
        if not any("✓" in out.get("text", "") for out in solved[name].outputs):
            yield f"the check of {name} does not pass with the solution"


def _reset() -> NotebookNode:
    """A cell that makes the kernel forget all variables."""
    return new_code_cell("%reset -f")
