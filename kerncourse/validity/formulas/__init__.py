"""Typed formulas: proved or refuted exactly. This needs SymPy and NumPy, but no SciPy or thread.

`decide` has the order of the work, and `verdict` and `printing` word its result.

| job | modules |
|---|---|
| read the text into a `tree` | `language` |
| prove it | `proof` |
| look for a counterexample | `refutation`, among `choices` and `points`, guided by `floats` |
| accept one | `certificate`, with `membership`, `stand_ins`, `evaluation` and `intervals` |
| say when it is a kernel after all | `narrowing` for the parameters, `gaps` for the points |
| limit the effort | `work` |
| answer a web page | `browser` |
"""

from ... import symbolic  # noqa: F401  (first, since without SymPy it names the extra)
from .decide import check_formula
from .verdict import FormulaVerdict

__all__ = ["FormulaVerdict", "check_formula"]
