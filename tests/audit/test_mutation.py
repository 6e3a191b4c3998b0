"""The mutation tester's faults and probes, on a package of one function."""

import runpy
import sys

import pytest

from tools.audit.mutation.__main__ import draw, withhold
from tools.audit.mutation.mutants import all_mutants
from tools.audit.mutation.probes import plant_probes
from tools.audit.mutation.score import table
from tools.notebooks import ROOT

SOURCE = "def f(x):\n    if x < 0:\n        x += 2 * x\n    return x\n"


def package(root):
    path = root / "kerncourse" / "symbolic" / "_deep" / "one.py"
    path.parent.mkdir(parents=True)
    path.write_text(SOURCE)
    return path, list(all_mutants(root))


def test_each_mutant_plants_one_fault(tmp_path):
    path, mutants = package(tmp_path)
    results = []
    for mutant in mutants:
        path.write_text(SOURCE)
        mutant.plant(tmp_path)
        f = runpy.run_path(path)["f"]
        results.append((f(-1), f(0.5)))
    assert results == [(-3, 0.5), (-3, 1.5), (1, 0.5), (-3, 0.5), (-4, 0.5)]
    outcomes = ["survived", "killed", "timed out", "unreached", "killed"]
    assert "| symbolic | 5 | 3 | 60% |" in table(list(zip(mutants, outcomes, strict=True)))


def test_probes_change_no_value_and_name_the_mutants_reached(tmp_path, monkeypatch):
    path, mutants = package(tmp_path)
    plant_probes(tmp_path, mutants)
    f, reached = runpy.run_path(path)["f"], []
    monkeypatch.setattr(sys, "audit", lambda event, *ids: reached.extend(ids))
    assert (f(1), len(reached)) == (1, 2)
    assert f(-1) == -3 and set(reached) == {mutant.id for mutant in mutants}


@pytest.fixture(scope="module")
def mutants_of_the_package():
    return list(all_mutants(ROOT))


def test_a_withheld_seed_shares_no_mutant_with_the_rest(mutants_of_the_package):
    count = len(mutants_of_the_package)
    sample = {mutant.id for mutant in draw(mutants_of_the_package, count // 12, seed=1)}
    rest = {mutant.id for mutant in withhold(mutants_of_the_package, seed=1)}
    assert not sample & rest
    assert len(rest) > 0.85 * count


@pytest.mark.parametrize(
    ("module", "trusted"),
    [
        ("validity.formulas.intervals", True),
        ("validity.formulas.language", True),
        ("validity.formulas.proof.rules", True),
        ("validity.formulas.proof.tactics", False),
        ("validity.search.plans", False),
        ("models", False),
    ],
)
def test_what_accepts_is_trusted_and_what_proposes_is_not(mutants_of_the_package, module, trusted):
    found = {m.is_trusted for m in mutants_of_the_package if m.id.startswith(module)}
    assert found == {trusted}
