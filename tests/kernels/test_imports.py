"""Nothing in the kernels depends on the order of imports."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from kerncourse import kernels


def test_the_imports_at_the_top_of_the_modules_form_no_cycle():
    needs = {
        path.stem: [
            node.module
            for node in ast.parse(path.read_bytes()).body
            if isinstance(node, ast.ImportFrom) and node.level == 1
        ]
        for path in Path(kernels.__file__).parent.glob("*.py")
    }
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("base") < order.index("algebra") < order.index("operators")


# Any module of the kernels loads their package first, so there are only these two ways in.
@pytest.mark.parametrize("first", ["migrations", "kernels.notation"])
def test_old_names_operators_and_printing_work_whatever_is_imported_first(first):
    program = f"""
import pickle, kerncourse.{first}
Exp = pickle.loads(b"ckerncourse.kernels.algebra\\nExp\\n.")
print(pickle.loads(pickle.dumps(Exp(kerncourse.kernels.Linear() + 1))))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.strip() == "exp(Linear() + 1)"
