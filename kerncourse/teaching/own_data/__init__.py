"""What Chapter 12 needs around its method: reading and checking a table, and saving the model.

`reading` makes a table of a file, `settings` says what its columns are for, and `checks` refuses
its faults, with the help of `numbers`, `labels` and `stray_rows`. `saving` writes the model.
"""

from .checks import check_folds, check_table, check_test_table
from .reading import read_table
from .saving import save_model
from .settings import Roles, name_kernels

__all__ = [
    "Roles",
    "check_folds",
    "check_table",
    "check_test_table",
    "name_kernels",
    "read_table",
    "save_model",
]
