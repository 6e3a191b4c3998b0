"""`python -m benchmarks`, on a copy of the runner with one made-up area."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RUNNER = ROOT / "benchmarks"

# The results of the two calls stand in for their times. The peer's allocates 3 MiB.
AREA = """
import sys

from .measure import Case

sys.modules["__main__"].seconds = lambda *calls: [call() for call in calls]


def prepare(size):
    return lambda: size**2 / 100, lambda: len(bytearray(3 * 2**20)) / 2**20


CASES = [Case("a|b", "peer", prepare, 10, target={target})]
"""


@pytest.fixture
def run(tmp_path):
    package = tmp_path / "copied"
    package.mkdir()
    for name in "__init__.py", "__main__.py", "measure.py":
        shutil.copy(RUNNER / name, package)

    def run(*arguments, target=3):
        (package / "area.py").write_text(AREA.format(target=target))
        command = [sys.executable, "-m", "copied", *arguments]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    return run


def test_the_table(run):
    result = run()
    row = result.stdout.splitlines()[2]
    assert row == r"| a\|b | 10 | peer | 1 | 3 | 3.00 | 3 | 0.0 | 3.0 | 100.0 |"
    assert result.returncode == 0


def test_a_missed_target_fails(run):
    result = run("area", target=4)
    assert result.stdout.splitlines()[-1] == "- Missed: a|b: a speed-up of 3.00, target 4."
    assert result.returncode == 1


def test_an_unknown_area_lists_the_known_ones(run):
    assert "no benchmark 'aria': choose from area" in run("aria").stderr
