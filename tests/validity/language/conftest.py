"""What the user is shown of a typed formula: its reading, or why it has none."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import as_text

LINE = kc.Reals()


@pytest.fixture
def reading():
    """The formula as the verdict prints it, which must itself read back as the same tree."""

    def printed(text, domain=LINE, where=""):
        problem = read(text, domain, where)
        shown = as_text(problem.tree, problem)
        head = f"F({', '.join(problem.point_names)}) = "
        again = read(head + shown, domain, where)
        assert as_text(again.tree, again) == shown
        return shown

    return printed


@pytest.fixture
def refusal():
    def message(text, domain=LINE, where=""):
        with pytest.raises(ValueError) as error:
            read(text, domain, where)
        return str(error.value)

    return message
