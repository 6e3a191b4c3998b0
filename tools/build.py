"""Build the book, and fail on any warning: `python -m tools.build [notebooks]`.

Sphinx works in `_build/draft`, where it redoes only the pages that have changed. `_build/html` is
replaced only once the whole book has been built there.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

import yaml

from tools.editions.slides import link
from tools.notebooks import ROOT, Book, BookError, read, read_book
from tools.runs import Runs, digest, files_matching

# What decides how every page looks.
DESIGN = (
    "_config.yml",
    "requirements.txt",
    "tools/*.py",
    "tools/editions/*.py",
    "tools/editions/slides/tags.py",
)
EXTENSION = ("tools/extension/**/*.py", "tools/extension/prover/*js", "tools/extension/static/**/*")
# What the prover's field needs. Once they are installed, the pages are made again.
PYODIDE = ("node_modules/pyodide/package.json", "node_modules/.wheels/*.whl")
ENVIRONMENT = ("BOOK_REPO_URL", "BOOK_REPO_BRANCH")
PDF_NAME = "kerncourse.pdf"
# Other commands put these into the site, and a new build keeps them.
KEPT = (link.FOLDER, PDF_NAME)
STAMP = ".sources"  # a file in a built folder, with the hash of what it was built from
PDF_PLACE = re.compile(r'<p class="kc-pdf">.*?</p>')  # in index.md
PDF_OFFER = f'<p class="kc-pdf">For paper, there is <a href="{PDF_NAME}">the book as a PDF</a>.</p>'


def html_folder(root: Path = ROOT) -> Path:
    return root / "_build" / "html"


def design_digest() -> str:
    settings = [os.environ.get(name) for name in ENVIRONMENT]
    return digest(files_matching(ROOT, DESIGN + EXTENSION + PYODIDE), settings, sys.version)


def fingerprint(root: Path) -> str:
    """A hash of everything that the built pages depend on."""
    book = read_book(root)
    paths = [root / "_toc.yml", root / "index.md", *(root / "chapters" / name for name in book)]
    return digest(paths, Runs(root, book).keys, design_digest())


def is_fresh(root: Path = ROOT) -> bool:
    return _stamp_of(html_folder(root)) == fingerprint(root)


def build(root: Path = ROOT) -> bool:
    """Build the pages under `root` with this book's configuration. True if nothing warned."""
    draft = root / "_build" / "draft"
    try:
        sources = fingerprint(root)
        _make_pages(root, read_book(root), root / "_toc.yml", draft)
    except BookError as error:
        print(error, file=sys.stderr)
        return False
    _publish(html_folder(draft), html_folder(root), sources)
    return True


def preview(paths: list[Path], root: Path = ROOT) -> Path:
    """Build some notebooks of `chapters/` alone, and return the folder of their pages."""
    for path in paths:
        if not path.is_file() or path.resolve().parent != (root / "chapters").resolve():
            raise BookError(f"{path} is no notebook in chapters/")
    folder = root / "_build" / "preview"
    folder.mkdir(parents=True, exist_ok=True)
    entries = [{"file": f"chapters/{path.stem}"} for path in paths]
    toc = folder / "_toc.yml"
    toc.write_text(yaml.safe_dump({"format": "jb-book", "root": "index", "chapters": entries}))
    _make_pages(root, {path.name: read(path) for path in paths}, toc, folder)
    return html_folder(folder) / "chapters"


def _make_pages(root: Path, book: Book, toc: Path, draft: Path) -> None:
    # Sphinx would run them too. But then a slip in a notebook would cost the whole draft.
    Runs(root, book).update()

    # Sphinx neither repeats a warning for a page that it has read, nor deletes a dropped page.
    # So a draft is built upon only if it succeeded, with the same contents and design.
    design = digest([toc], design_digest())
    if _stamp_of(draft) != design:
        shutil.rmtree(draft / "_build", ignore_errors=True)
    (draft / STAMP).unlink(missing_ok=True)

    program = Path(sysconfig.get_path("scripts"), "jupyter-book")
    options = [f"--config={ROOT / '_config.yml'}", f"--toc={toc}", f"--path-output={draft}"]
    command = [str(program), "build", str(root), *options, "-W", "--keep-going"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=_utf8()) as sphinx:
        assert sphinx.stdout
        _print_all_but_the_end(sphinx.stdout)
    if sphinx.returncode != 0:
        raise BookError("The book has warnings or errors: see above.")
    (draft / STAMP).write_text(design)


def _utf8() -> dict[str, str]:
    return os.environ | {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}


def _print_all_but_the_end(log: Iterable[str]) -> None:
    """Jupyter Book's last lines would send the reader to the draft, not to the book."""
    over = False
    for line in log:
        over = over or line.startswith("The HTML pages are in")
        if not over:
            print(line, end="", flush=True)


def _publish(pages: Path, site: Path, sources: str) -> None:
    """Swap a complete copy in, so that an interruption never leaves half a book."""
    new = site.with_name("html.new")
    old = site.with_name("html.old")
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(pages, new)
    (new / STAMP).write_text(sources)
    for name in KEPT:
        if (site / name).is_dir():
            shutil.copytree(site / name, new / name, dirs_exist_ok=True)
        elif (site / name).is_file():
            shutil.copy2(site / name, new / name)
    offer_pdf(new)
    link.link_decks(new)
    if site.exists():
        site.rename(old)
    new.rename(site)
    shutil.rmtree(old, ignore_errors=True)


def offer_pdf(site: Path) -> None:
    """Link the front page to the PDF, if the site has one."""
    if (site / PDF_NAME).exists():
        front = site / "index.html"
        front.write_text(PDF_PLACE.sub(PDF_OFFER, front.read_text("utf-8")), "utf-8")


def _stamp_of(folder: Path) -> str | None:
    stamp = folder / STAMP
    return stamp.read_text() if stamp.exists() else None


def forget_earlier_builds(root: Path = ROOT) -> None:
    """The next build then runs every notebook and makes every page. The site itself stays."""
    for name in ("runs", "draft", "prover"):
        shutil.rmtree(root / "_build" / name, ignore_errors=True)
    (html_folder(root) / STAMP).unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="build only these, as a preview")
    parser.add_argument("--if-stale", action="store_true", help="keep a build that is up to date")
    parser.add_argument("--afresh", action="store_true", help="use nothing of an earlier build")
    options = parser.parse_args()
    if options.afresh:
        forget_earlier_builds()
    try:
        if options.paths:
            folder = preview(options.paths)
            for path in options.paths:
                print(f"Open {folder / path.stem}.html")
        elif (options.if_stale and is_fresh()) or build():
            print(f"The book is {html_folder() / 'index.html'}")
        else:
            sys.exit("The book was not built. _build/html is as it was.")
    except BookError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
