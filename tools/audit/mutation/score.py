"""Which tests each mutant meets, and the share of mutants that die."""

import json
from pathlib import Path

from tools.audit.mutation.mutants import LAYERS, Mutant
from tools.audit.mutation.trials import Passed, Survey, Trial, run_all

BUDGET = 10  # processor seconds of tests for one mutant, after which it has survived
LOG_TAIL = 600  # characters, enough for pytest's list of failures

# The files under tests/ that test each layer.
TESTS = {
    "kernels": ["kernels/test_*.py", "test_released.py"],
    "models": ["models/test_*.py", "test_released.py"],
    "symbolic": ["symbolic/test_*.py", "teaching/test_derivations.py"],
    "validity": ["validity/**/test_*.py"],
}


def files_for(layer: str, root: Path) -> set[str]:
    paths = (path for pattern in TESTS[layer] for path in root.glob(f"tests/{pattern}"))
    return {str(path.relative_to(root)) for path in paths}


def log_tail(root: Path) -> str:
    return (root / "log").read_text(encoding="utf-8")[-LOG_TAIL:]


def survey(clean: Path, sample: list[Mutant]) -> list[Passed]:
    """Run the tests of the sample's layers once without a fault. The quickest come first."""
    files = {file for mutant in sample for file in files_for(mutant.layer, clean)}
    passed = []
    for job, outcome, root in run_all(clean, [Survey(file, sample) for file in sorted(files)]):
        if outcome != "survived":
            print(f"Tests in {job.file} fail without a mutant and are left out:\n{log_tail(root)}")
        lines = (root / "survey").read_text(encoding="utf-8").splitlines()
        passed += [Passed(*json.loads(line)) for line in lines]
    return sorted(passed, key=lambda test: test.seconds)


def trial(mutant: Mutant, passed: list[Passed], clean: Path) -> Trial:
    """The quickest of the tests that reach the mutant, as many as the budget allows."""
    own_files = files_for(mutant.layer, clean)
    tests = {}
    spent = 0.0
    for test, seconds, reached, reached_on_import in passed:
        in_layer = test.partition("::")[0] in own_files
        reaches = mutant.id in reached or (in_layer and mutant.id in reached_on_import)
        if reaches and spent < BUDGET:
            tests[test] = seconds
            spent += seconds
    return Trial(mutant, tests)


def table(outcomes: list[tuple[Mutant, str]]) -> str:
    rows = {
        layer: [outcome for mutant, outcome in outcomes if mutant.layer == layer]
        for layer in LAYERS
    }
    rows["all"] = [outcome for _, outcome in outcomes]
    rows["trusted by a verdict"] = [outcome for mutant, outcome in outcomes if mutant.is_trusted]
    lines = ["| code | drawn | die | share |", "|---|---|---|---|"]
    for name, found in rows.items():
        if found:
            dead = sum(outcome not in ("survived", "unreached") for outcome in found)
            lines.append(f"| {name} | {len(found)} | {dead} | {dead / len(found):.0%} |")
    return "\n".join(lines)
