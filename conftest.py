"""Make plain `pytest` re-run a notebook, compare its outputs and check its text.

A false claim always fails. An unchecked one fails in the book's own chapters, and is listed in
any other notebook.
"""

import os
from collections.abc import Generator
from pathlib import Path

import pytest
from nbformat import NotebookNode
from nbval.plugin import IPyNbCell, IPyNbFile

from tools import execution, notebooks

UNCHECKED = "unchecked claims"  # a property of a test, which reaches the summary from any worker

# Workers and their kernels inherit this.
os.environ.update(execution.KERNEL_ENVIRONMENT)
execution.build_font_cache()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--notebook", action="append", help="run the guards on this file name only")


def send(notebook: IPyNbFile, code: str) -> str:
    """Run code in nbval's kernel, unseen by its cells, and return what it prints."""
    messages: list[dict] = []
    reply = notebook.kernel.kc.execute_interactive(
        code, silent=True, store_history=False, stop_on_error=False, output_hook=messages.append
    )["content"]
    if reply["status"] != "ok":
        pytest.fail(f"{notebook.path.name}\n\n{reply['evalue']}", pytrace=False)
    return "".join(message["content"].get("text", "") for message in messages)


class Text(pytest.Item):
    """The last item of each notebook. Its kernel has checked the text while the cells ran."""

    def runtest(self) -> None:
        strict = self.path.resolve() in notebooks.notebook_paths()
        finish = execution.FINISH_TEXT if strict else execution.FINISH_TEXT_LENIENTLY
        self.user_properties.append((UNCHECKED, send(self.parent, finish)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"the text of {self.path.name}"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """Have a notebook's kernel follow its text from the start, and report in a last item."""
    report = yield
    if isinstance(collector, IPyNbFile):
        report.result.append(Text.from_parent(collector, name="Text"))
        start_kernel = collector.setup

        def setup() -> None:
            start_kernel()
            send(collector, execution.start_text(collector.path))

        collector.setup = setup
    return report


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if names := config.getoption("notebook"):
        items[:] = [item for item in items if any(name in item.nodeid for name in names)]
    for item in items:
        if isinstance(item, IPyNbCell):
            ignore_pictures(item)


def ignore_pictures(cell: IPyNbCell) -> None:
    """nbval's own `skip_compare` would leave out all HTML, the derivations too."""
    compare = cell.compare_outputs

    def compare_outputs(new: list[NotebookNode], stored: list[NotebookNode]) -> bool:
        return compare(notebooks.without_pictures(new), notebooks.without_pictures(stored))

    cell.compare_outputs = compare_outputs


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    for report in terminalreporter.getreports("passed"):
        if listed := dict(report.user_properties).get(UNCHECKED):
            terminalreporter.section(f"not checked in {report.fspath}", yellow=True)
            terminalreporter.write(listed)
