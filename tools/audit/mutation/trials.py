"""Runs of pytest, each in a process and a copy of the repository of its own."""

import importlib
import json
import os
import resource
import shutil
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import process_time  # by name, since a test may replace the attribute of `time`
from typing import NamedTuple, TypeVar

import pytest
from hypothesis import Phase, settings

from tools.audit.mutation.mutants import Mutant
from tools.audit.mutation.probes import EVENT, plant_probes

COPIED = "kerncourse", "tests", "tools", "chapters", "pyproject.toml", "conftest.py", "_toc.yml"
MEMORY_BYTES = 4 * 2**30  # a mutant may ask for any amount
SECONDS_TO_COLLECT = 30
# A test hangs if it takes this much processor time more than SLOWDOWN times its usual time.
SPARE_SECONDS = 5
SLOWDOWN = 5

PYTEST_OPTIONS = [
    "-q",
    "--tb=line",
    "--assert=plain",
    "--confcutdir=tests",
    "--import-mode=importlib",
    "--override-ini=addopts=",
    "-k=not estimator_checks and not bounded_memory_or_a_refusal",
]
# By the exit status of the process. Any other status is a crash.
OUTCOMES = {
    pytest.ExitCode.OK: "survived",
    pytest.ExitCode.NO_TESTS_COLLECTED: "survived",
    pytest.ExitCode.TESTS_FAILED: "killed",
    pytest.ExitCode.INTERRUPTED: "killed",  # a test module failed on import
    pytest.ExitCode.USAGE_ERROR: "killed",  # so did a conftest.py
    -signal.SIGPROF: "timed out",
}


class Passed(NamedTuple):
    """A test that passes without a fault, and the ids of the mutants whose code it runs."""

    test: str
    seconds: float
    reached: list[str]
    reached_on_import: list[str]  # such as a module's constants, which any test may use


@dataclass(eq=False)  # pytest keeps its plug-ins in sets
class Survey:
    """A pytest plug-in that writes each passing test of one file to the file `survey`."""

    file: str
    sample: list[Mutant]
    reached: set[str] = field(default_factory=set)

    def prepare(self, root: Path) -> list[str]:
        def note(event: str, ids: tuple[str, ...]) -> None:
            if event == EVENT:
                self.reached.update(ids)

        plant_probes(root, self.sample)
        sys.addaudithook(note)
        (root / "survey").touch()
        return [self.file]

    def pytest_collection_finish(self) -> None:
        self.reached_on_import = list(self.reached)

    def pytest_runtest_logstart(self) -> None:
        self.reached = set()
        self.start = process_time()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.passed:
            seconds = process_time() - self.start
            passed = Passed(report.nodeid, seconds, list(self.reached), self.reached_on_import)
            with open("survey", "a", encoding="utf-8") as file:
                print(json.dumps(passed), file=file)


@dataclass(eq=False)
class Trial:
    """A pytest plug-in that runs these tests against one mutant, in this order."""

    mutant: Mutant
    tests: dict[str, float]  # with the seconds that each took without the mutant

    def prepare(self, root: Path) -> list[str]:
        self.mutant.plant(root)
        (root / "last test").write_text("the import", encoding="utf-8")
        signal.setitimer(signal.ITIMER_PROF, SECONDS_TO_COLLECT)
        return ["-x", *sorted({test.partition("::")[0] for test in self.tests})]

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self.tests if test in found]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        Path("last test").write_text(nodeid, encoding="utf-8")
        signal.setitimer(signal.ITIMER_PROF, SPARE_SECONDS + SLOWDOWN * self.tests[nodeid])


Job = TypeVar("Job", Survey, Trial)


def copy_repository(source: Path, target: Path) -> Path:
    target.mkdir()
    for name in COPIED:
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name)
        else:
            shutil.copy(source / name, target)
    return target


def run_all(clean: Path, jobs: Sequence[Job]) -> Iterator[tuple[Job, str, Path]]:
    """Run each job in a copy of `clean`. Yield it with its outcome and that copy."""
    waiting = list(reversed(jobs))
    running: dict[int, tuple[Job, Path]] = {}
    while waiting or running:
        if waiting and len(running) < (os.cpu_count() or 1):
            job = waiting.pop()
            root = copy_repository(clean, clean.with_name(str(len(waiting))))
            running[start(root, job)] = job, root
        else:
            process, status = os.wait()
            job, root = running.pop(process)
            code = os.waitstatus_to_exitcode(status)
            if code == pytest.ExitCode.INTERNAL_ERROR:  # no test has noticed anything
                raise RuntimeError(f"The run itself failed:\n{(root / 'log').read_text('utf-8')}")
            yield job, OUTCOMES.get(code, "crashed"), root
            shutil.rmtree(root)


def start(root: Path, job: Survey | Trial) -> int:
    """Fork, so that the libraries are imported once for all mutants. Output goes to `log`."""
    if process := os.fork():
        return process
    status: int = pytest.ExitCode.INTERNAL_ERROR
    try:
        with open(root / "log", "w", buffering=1, encoding="utf-8") as log:
            os.dup2(log.fileno(), sys.stdout.fileno())
            os.dup2(log.fileno(), sys.stderr.fileno())
        status = run_tests(root, job)
    except Exception:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        os._exit(status)


def run_tests(root: Path, job: Survey | Trial) -> int:
    """Test the package under `root`, which this process must not have imported yet."""
    settings.register_profile("no shrinking", phases=[Phase.explicit, Phase.generate])
    settings.load_profile("no shrinking")
    os.chdir(root)
    sys.path.insert(0, str(root))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    arguments = job.prepare(root)
    try:
        package = importlib.import_module("kerncourse")
    except Exception:
        traceback.print_exc()
        return pytest.ExitCode.TESTS_FAILED
    if not Path(str(package.__file__)).is_relative_to(root):
        raise RuntimeError(f"{package.__file__} was imported instead of the copy.")
    return pytest.main([*PYTEST_OPTIONS, *arguments], plugins=[job])
