"""Make each built-in kernel 2% too large in a copy, and see whether its chapter fails nbval."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, NamedTuple

from tools.audit.mutation.trials import copy_repository
from tools.notebooks import ROOT

FACTOR = 1.02
CHAPTERS = {
    1: "Linear",
    2: "Polynomial Sigmoid Gaussian",
    3: "Constant",
    4: "Spectrum AllSubstrings Subsequence Mismatch",
    5: "Counts WeisfeilerLehman",
    8: "Matern RationalQuadratic Periodic",
    9: "ARD",
}
CHAPTER_OF = {name: number for number, names in CHAPTERS.items() for name in names.split()}

# Appended to the copy of `kernels`. A diagonal may come from _gram: that must not count twice.
FAULT = """
def _miscalibrate(cls, factor):
    from pathlib import Path

    inside = []

    def scaled(method):
        def wrapper(self, *points):
            inside.append(self)
            try:
                values = method(self, *points)
            finally:
                inside.pop()
            if not used.exists():
                used.touch()
            return values if inside else factor * values

        return wrapper

    used = Path(__file__).with_name("used")
    cls._gram = scaled(cls._gram)
    cls._diag = scaled(cls._diag)

_miscalibrate({name}, {factor})
"""


class Result(NamedTuple):
    outcome: Literal["fails", "passes", "broken"]  # the last if it fails for another reason
    evidence: str = ""


def trial(name: str, factor: float) -> Result:
    """Run the kernel's chapter, with that kernel multiplied by the factor."""
    with tempfile.TemporaryDirectory() as scratch:
        root = copy_repository(ROOT, Path(scratch, "copy"))
        with open(root / "kerncourse/kernels/__init__.py", "a", encoding="utf-8") as file:
            file.write(FAULT.format(name=name, factor=factor))
        (chapter,) = root.glob(f"chapters/{CHAPTER_OF[name]:02}-*.ipynb")
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "--color=no", str(chapter)],
            cwd=root,
            env=os.environ | {"PYTHONPATH": str(root)},  # comes before the installed package
            capture_output=True,
            text=True,
        )
        output = re.sub(r"\x1b\[[\d;]*m", "", run.stdout + run.stderr)  # less IPython's colours
        if (root / "kerncourse/kernels/used").exists():  # so the patched kernel has run
            if run.returncode == 0:
                return Result("passes")
            # A changed output does not count, since a refresh would hide it.
            signs = {"\nAssertionError": "an assertion", "::Text - Failed": "the text"}
            if caught := [how for sign, how in signs.items() if sign in output]:
                return Result("fails", " and ".join(caught))
        return Result("broken", output)


def verdict(name: str, controls: dict[int, Result]) -> Result:
    outcome, evidence = controls[CHAPTER_OF[name]]
    if outcome != "passes":
        return Result("broken", f"even with a factor of 1: {evidence}")
    return trial(name, FACTOR)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help="default: all")
    names = parser.parse_args().kernels or list(CHAPTER_OF)
    if unknown := [name for name in names if name not in CHAPTER_OF]:
        parser.error(f"no such kernel: {', '.join(unknown)}. Choose from {', '.join(CHAPTER_OF)}.")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        # The control: each chapter must pass with the same patch and a factor of 1.
        one_each = {CHAPTER_OF[name]: name for name in names}
        runs = pool.map(lambda name: trial(name, 1.0), one_each.values())
        controls = dict(zip(one_each, runs, strict=True))
        outcomes = set()
        results = pool.map(lambda name: verdict(name, controls), names)
        for name, (outcome, evidence) in zip(names, results, strict=True):
            print(f"{name:18} chapter {CHAPTER_OF[name]} {outcome}: {evidence}", flush=True)
            outcomes.add(outcome)
    sys.exit(outcomes != {"fails"})


if __name__ == "__main__":
    main()
