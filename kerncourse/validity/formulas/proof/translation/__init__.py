"""From the tree that was typed to SymPy's terms. The result is a claim, which `comparison` tests.

`translator` walks the tree, and hands parts to `vectors` (with matrices and sets), `indices`
(coordinates, sums and products) and `conditions`. What they share is in `context`.
"""

from .context import FUNCTIONS, LOOSE, TypedOperation, UntranslatableError
from .indices import OVER_COORDINATES
from .translator import Translator

__all__ = [
    "FUNCTIONS",
    "LOOSE",
    "OVER_COORDINATES",
    "Translator",
    "TypedOperation",
    "UntranslatableError",
]
