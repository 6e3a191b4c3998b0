"""Kernels, and the rules that build new ones from them.

- `base`: the class `Kernel`. Start here. Its `parameters` and its `printing` stand apart.
- `vectors`, `stationary`, `strings`, `counts`, `graphs`, `general`: the kernels, by family.
- `automaton`: the suffix automaton, on which `AllSubstrings` rests.
- `algebra`, `maps`: the construction rules. `operators` says which of them +, * and / stand for.
- `notation`: how each kernel is typed and typeset.
- `inputs`: types, and the checks on arguments. `points` reads a user's data.
- `calling`, `wrapping`: calling a user's function, and noticing when its integers overflow.
- `_fast`: quick ways to the same values.
"""

from .. import migrations  # noqa: F401  (old pickles look their classes up under old names)
from .algebra import exp
from .base import Kernel
from .counts import Counts
from .general import Constant, Custom
from .graphs import WeisfeilerLehman
from .maps import convolution, direct_sum, outer, tensor
from .stationary import ARD, Gaussian, Matern, Periodic, RationalQuadratic
from .strings import AllSubstrings, Mismatch, Spectrum, Subsequence
from .vectors import Linear, Polynomial, Sigmoid

__all__ = [
    "ARD",
    "AllSubstrings",
    "Constant",
    "Counts",
    "Custom",
    "Gaussian",
    "Kernel",
    "Linear",
    "Matern",
    "Mismatch",
    "Periodic",
    "Polynomial",
    "RationalQuadratic",
    "Sigmoid",
    "Spectrum",
    "Subsequence",
    "WeisfeilerLehman",
    "convolution",
    "direct_sum",
    "exp",
    "outer",
    "tensor",
]
