"""Under a cap on memory, each call must either work or be refused by the package itself."""

import json
import os
import re
import subprocess
import sys

import pytest

from tools.execution import ONE_THREAD
from tools.notebooks import ROOT

CAPPED = """
import json, resource, sys, warnings
import numpy as np
import kerncourse as kc

warnings.simplefilter("ignore")
rng = np.random.default_rng(0)
X = rng.normal(size=(100_000, 3))
y, few, new = np.sign(X[:, 0]), slice(1_000), X[:25_000]
strings = [f"{i:b}" for i in range(len(X))]
process = kc.GaussianProcess(optimize=False).fit(X[:250], y[:250])
many_classes = kc.SVM().fit(X[:80], np.arange(80) // 2)

with open("/proc/self/statm") as file:
    held = int(file.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 160 * 2**20,) * 2)

for call in json.load(sys.stdin):
    try:
        eval(call)
        print("works")
    except (MemoryError, ValueError) as error:
        print(f"{type(error).__name__}: {error}")
"""
TOO_LARGE = "^MemoryError: A 100,000 × 100,000 Gram matrix.*kc.Nystroem"
CALLS = {
    "kc.Gaussian(1.0).gram(X)": TOO_LARGE,
    "(kc.Spectrum(3).normalized() + 1).gram(strings)": TOO_LARGE,
    "kc.SVM().fit(X, y)": TOO_LARGE,
    "kc.SVM(kc.AllSubstrings()).fit(strings, y)": TOO_LARGE,
    "kc.KernelRidge().fit(X, y)": TOO_LARGE,
    "kc.SVR().fit(X, y)": TOO_LARGE,
    "kc.OneClassSVM().fit(X)": TOO_LARGE,
    "kc.KernelLogistic().fit(X, y)": TOO_LARGE,
    "kc.GaussianProcess().fit(X, y)": TOO_LARGE,
    "kc.GaussianProcess().sample(X)": TOO_LARGE,
    "kc.log_marginal_likelihood(kc.Gaussian(1.0), 1.0, X, y)": TOO_LARGE,
    "process.predict(X, return_cov=True)": TOO_LARGE,
    "process.sample(X)": TOO_LARGE,
    "process.sample(X[:10], 10**9)": "limit",
    "kc.Nystroem(n_components=10**5).fit(X)": "^MemoryError.*Lower n_components",
    "kc.SVM().fit(X, np.arange(len(X)))": "classes",
    "kc.Pegasos().fit(X, np.arange(len(X)))": "classes",
    # Each of these would exceed the cap if it built its whole matrix.
    "kc.Pegasos(steps=5_000).fit(X, y).predict(new)": "^works",
    "kc.SVM(C=0.01).fit(X[few], y[few]).predict(new)": "^works",
    "many_classes.predict(X[:30_000])": "^works",
    "kc.KernelRidge().fit(X[few], y[few]).predict(new)": "^works",
    "process.predict(X, return_std=True)": "^works",
    "kc.Nystroem(n_components=50).fit_transform(X)": "^works",
    "kc.Nystroem(kc.Spectrum(3)).fit_transform(strings[:25_000])": "^works",
}


@pytest.fixture(scope="module")
def outcomes():
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on the address space")
    child = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", CAPPED],
        input=json.dumps(list(CALLS)),
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env=os.environ | ONE_THREAD,
        timeout=600,
    )
    assert child.returncode == 0, child.stderr
    return dict(zip(CALLS, child.stdout.splitlines(), strict=True))


@pytest.mark.parametrize("call", CALLS)
def test_bounded_memory_or_a_refusal(outcomes, call):
    assert re.search(CALLS[call], outcomes[call]), outcomes[call]
