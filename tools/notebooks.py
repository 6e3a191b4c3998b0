"""Finding and reading the book's notebooks. `execution` runs them."""

import re
import warnings
from pathlib import Path, PurePosixPath

import nbformat
import yaml
from nbformat import NotebookNode

from tools import migrations

Book = dict[str, NotebookNode]  # by file name, in reading order

ROOT = Path(__file__).resolve().parent.parent
# All that a stored notebook says about itself. The rest would differ between machines.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# What nbformat raises for a file that is no notebook.
UNREADABLE = (ValueError, TypeError, AttributeError, AssertionError, nbformat.ValidationError)
FIRST_VERSION_WITH_CELL_IDS = 5  # of format 4
OPENING = 50  # characters by which a message names a cell


class BookError(Exception):
    """A fault in the book's sources. The message is all that a command needs to print."""


def contents(root: Path = ROOT) -> list[tuple[str, list[str]]]:
    """The parts of `_toc.yml`, each as its caption and its pages, such as `chapters/notation`."""
    try:
        toc = yaml.safe_load((root / "_toc.yml").read_text("utf-8"))
    except yaml.YAMLError as error:
        raise BookError(f"_toc.yml is not valid YAML: {error}") from None
    parts = []
    for part in toc.get("parts", [toc]):
        caption = part.get("caption", "")
        if not part.get("chapters"):
            raise BookError(f"_toc.yml: the part {caption!r} has no chapters. Drop it as well.")
        parts.append((caption, [_page(entry) for entry in part["chapters"]]))
    return parts


def _page(entry: dict[str, str]) -> str:
    page = entry.get("file", "").removesuffix(".ipynb")
    if PurePosixPath(page).parent.as_posix() != "chapters" or "sections" in entry:
        raise BookError(
            f"_toc.yml: cannot use {entry}. Each page is a notebook in chapters/, listed as "
            "`- file: chapters/NAME`, with no sections below it."
        )
    return page


def pages(root: Path = ROOT) -> list[str]:
    """Every page in reading order, the front page first."""
    return ["index", *(page for _, part in contents(root) for page in part)]


def notebook_paths(root: Path = ROOT) -> list[Path]:
    """The book's own notebooks: those that `_toc.yml` lists, in its order."""
    return [root / f"{page}.ipynb" for page in pages(root)[1:]]


def package_files() -> list[Path]:
    paths = sorted((ROOT / "kerncourse").rglob("*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def data_files(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """The files in the notebook's folder that it names, such as a table or a picture, by path."""
    text = "\n".join(cell.source for cell in notebook.cells)
    files = {}
    for path in sorted(folder.rglob("*.*")):
        name = path.relative_to(folder).as_posix()
        # A notebook is only a link's target, a pickle is saved by a run, and checks hold answers.
        if path.suffix in (".ipynb", ".pkl") or name.startswith("checks/") or not path.is_file():
            continue
        if re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text):
            files[name] = path.read_bytes()
    return files


def read_book(root: Path = ROOT) -> Book:
    paths = notebook_paths(root)
    if missing := [path.name for path in paths if not path.is_file()]:
        raise BookError(
            f"_toc.yml lists {', '.join(missing)}, but chapters/ has no such notebook: "
            "restore the file or drop the line."
        )
    return {path.name: read(path) for path in paths}


def read(path: Path) -> NotebookNode:
    """The notebook as its author wrote it."""
    return parse(path.read_bytes(), path.name)


def decode(content: bytes) -> NotebookNode | None:
    """The notebook just as the file has it, or None if the file holds none."""
    try:
        with warnings.catch_warnings(action="ignore"):  # on cell ids, which some editors drop
            notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
        is_text = all(isinstance(source, str) for _, source in sources(notebook))
    except UNREADABLE:
        return None
    return notebook if is_text else None


def parse(content: bytes, name: str) -> NotebookNode:
    notebook = decode(content)
    if notebook is None:
        raise BookError(
            f"{name} is not a valid notebook. If a merge has left its conflict marks there, "
            "`git merge --abort` takes them back; `git restore` brings back the last commit's file."
        )
    notebook.nbformat_minor = max(notebook.nbformat_minor, FIRST_VERSION_WITH_CELL_IDS)
    for place, cell in enumerate(notebook.cells):
        cell.setdefault("id", f"cell-{place}")
    migrations.remove_generated(notebook)
    return notebook


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def opening(cell: NotebookNode) -> str:
    """Enough of a cell for a message to name it by."""
    return repr(cell.source[:OPENING])


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def sources(notebook: NotebookNode) -> list[tuple[str, str]]:
    return [(cell.cell_type, cell.source) for cell in notebook.cells]


def without_pictures(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """The outputs as they are stored and compared: figures and sliders keep only their text."""
    kept = []
    for output in outputs:
        if "data" in output:
            data = {
                kind: value for kind, value in output.data.items() if not _is_picture(kind, value)
            }
            output = nbformat.from_dict({**output, "data": data, "metadata": {}})
        kept.append(output)
    return kept


def _is_picture(kind: str, value: str) -> bool:
    drawn = ('<div class="kc-slider"', '<div class="kc-live"')
    return kind.startswith("image/") or (kind == "text/html" and value.startswith(drawn))
