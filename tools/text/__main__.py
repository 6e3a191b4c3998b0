"""Count the claims by how they are checked: `python -m tools.text [--list] [notebooks]`."""

import argparse
from collections import Counter
from pathlib import Path

from tools import notebooks
from tools.text.census import STANDINGS, claims_of, form, standing
from tools.text.live import markdown_of

FORMS = ("numbered", "display", "inline", "number")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="default: the book's notebooks")
    parser.add_argument("--list", action="store_true", help="show each that is not evaluated")
    options = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    for path in options.paths or notebooks.notebook_paths():
        texts = markdown_of(notebooks.sources(notebooks.read(path)))
        for step in claims_of(texts):
            counts[form(step), standing(step)] += 1
            if options.list and standing(step) != "evaluated":
                print(f"{standing(step):10} {path.name}: {' '.join(step.text.split())}")
    print(" " * 10, *(f"{name:>10}" for name in STANDINGS))
    for row in FORMS:
        print(f"{row:10}", *(f"{counts[row, name]:10}" for name in STANDINGS))


if __name__ == "__main__":
    main()
