"""Run every benchmark beside its peer and print a Markdown table."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

from tools.memory import peak_bytes

from .measure import Case, seconds

HEADER = [
    "case",
    "size",
    "peer",
    "ours (s)",
    "peer (s)",
    "speed-up",
    "target",
    "ours (MiB)",
    "peer (MiB)",
    "growth",
]
SLOW = 4  # seconds; tracing the memory of a longer call can take minutes
LEGEND = """
Speed-up is the peer's time over ours, and the target is its least acceptable value. Growth is our
time at this size over our time at a tenth of it. Memory is the peak that Python and NumPy
allocated during the call: what a C library allocates itself, such as LIBSVM's cache, is not seen.
"""


def areas() -> list[str]:
    """The modules of this folder that hold benchmarks."""
    names = {module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])}
    return sorted(names - {"__main__", "measure", "prover", "live"})  # two have own commands


def report(cases: list[Case]) -> list[str]:
    """Print a row for each case as it finishes, and return the targets that were missed."""
    print_row(HEADER)
    print_row(["---", "--:", "---", *["--:"] * 7])
    missed = []
    for case in cases:
        small, _ = case.prepare(max(1, case.size // 10))
        calls = case.prepare(case.size)
        [tenth] = seconds(small)
        ours, peer = seconds(*calls)
        times = [f"{ours:.3g}", f"{peer:.3g}", f"{peer / ours:,.2f}"]
        target = "none" if case.target is None else f"{case.target:g}"
        traced = max(ours, peer) <= SLOW
        memory = [f"{peak_bytes(call) / 2**20:,.1f}" if traced else "–" for call in calls]
        growth = f"{ours / tenth:,.1f}"
        print_row([case.name, f"{case.size:,}", case.peer, *times, target, *memory, growth])
        if case.target is not None and peer / ours < case.target:
            missed.append(f"{case.name}: a speed-up of {peer / ours:.2f}, target {target}")
    print(LEGEND)
    print("\n".join(f"- Missed: {line}." for line in missed) or "No target was missed.")
    return missed


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cell.replace("|", r"\|") for cell in cells), "|", flush=True)


def main(arguments: list[str]) -> int:
    """Exit with 1 if a target was missed."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("area", nargs="*", help=f"any of {', '.join(areas())}; all by default")
    names = parser.parse_args(arguments).area or areas()
    if unknown := sorted(set(names) - set(areas())):
        parser.error(f"there is no benchmark {unknown[0]!r}: choose from {', '.join(areas())}")
    modules = [importlib.import_module(f"{__package__}.{name}") for name in names]
    return 1 if report([case for module in modules for case in module.CASES]) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
