"""Plant a seeded sample of faults, one at a time, and print which of them the tests notice."""

import argparse
import importlib
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.audit.mutation import score
from tools.audit.mutation.mutants import Mutant, all_mutants
from tools.audit.mutation.trials import copy_repository, run_all
from tools.execution import ONE_THREAD
from tools.notebooks import ROOT

# Slow to import, so they are imported once, before the processes fork.
LIBRARIES = [
    "IPython.display",
    "matplotlib.pyplot",
    "pandas",
    "scipy.stats",
    "sklearn.datasets",
    "sklearn.gaussian_process",
    "sklearn.svm",
    "sklearn.utils.estimator_checks",
    "sympy",
]
WITHHELD_SHARE = 0.1  # enough for a score within a few points


def lot(mutant: Mutant, seed: int) -> float:
    """Each mutant draws its own lot, so an edit to one function leaves the rest of the sample."""
    return random.Random(f"{seed} {mutant.id}").random()


def draw(mutants: list[Mutant], count: int, seed: int) -> list[Mutant]:
    return sorted(mutants, key=lambda mutant: lot(mutant, seed))[:count]


def withhold(mutants: list[Mutant], seed: int) -> list[Mutant]:
    """All but those that this seed draws first, so that its score stays untouched."""
    return [mutant for mutant in mutants if lot(mutant, seed) >= WITHHELD_SHARE]


def outcomes_of(sample: list[Mutant], clean: Path) -> Iterator[tuple[Mutant, str, str]]:
    """Each mutant with its outcome, and the test that noticed it, if one did."""
    os.environ.update(ONE_THREAD, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", MPLBACKEND="agg")
    for library in LIBRARIES:
        importlib.import_module(library)
    passed = score.survey(clean, sample)
    trials = [score.trial(mutant, passed, clean) for mutant in sample]
    yield from ((trial.mutant, "unreached", "") for trial in trials if not trial.tests)
    for trial, outcome, root in run_all(clean, [trial for trial in trials if trial.tests]):
        if outcome == "crashed":
            print(score.log_tail(root), file=sys.stderr)
        last_test = (root / "last test").read_text(encoding="utf-8")
        yield trial.mutant, outcome, "" if outcome == "survived" else last_test


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=80, help="size of the random sample")
    parser.add_argument("--only", nargs="+", default=[""], metavar="ID", help="ids that begin so")
    parser.add_argument("--withhold", type=int, metavar="SEED", help="skip its first tenth")
    parser.add_argument("--list", action="store_true", help="print the mutants and stop")
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be at least 1")

    with tempfile.TemporaryDirectory() as scratch:
        clean = copy_repository(ROOT, Path(scratch, "clean").resolve())
        mutants = [m for m in all_mutants(clean) if m.id.startswith(tuple(arguments.only))]
        if not mutants:
            parser.error(f"no mutant's id begins with {' or '.join(arguments.only)}")
        if arguments.withhold is not None:
            mutants = withhold(mutants, arguments.withhold)
        sample = draw(mutants, arguments.count, arguments.seed)
        print(f"{len(sample)} of {len(mutants)} mutants", flush=True)
        if arguments.list:
            print(*sample, sep="\n")
            return
        outcomes = []
        for mutant, outcome, test in outcomes_of(sample, clean):
            outcomes.append((mutant, outcome))
            print(f"{outcome:9} {mutant}", flush=True)
            if test:
                print(f"{'by':>9} {test}", flush=True)

    times = os.times()
    seconds = times.user + times.system + times.children_user + times.children_system
    print(f"\n{score.table(outcomes)}\n\nSeed {arguments.seed}, {seconds / 60:.1f} CPU minutes.")


if __name__ == "__main__":
    main()
