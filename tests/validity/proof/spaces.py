"""Small spaces, and a way to apply one rule on them and to read what it says."""

import sympy as sp

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.proof.ranges import POSITIVE, Range, closed
from kerncourse.validity.formulas.proof.setting import Setting
from kerncourse.validity.formulas.proof.space import Space
from kerncourse.validity.formulas.proof.steps import Claim, Step
from kerncourse.validity.formulas.proof.writing import Writer
from tests.validity.proof.letters import A, in_x, in_y, r, s, x, x2, xi, y, y2, yi


def on(range, whole=False):
    return Space((x,), (y,), range, whole)


LINE = on(Range())
ABOVE_ZERO = on(POSITIVE)
FROM_ZERO = on(closed(0, sp.oo))
UNIT = on(closed(0, 1))
OPEN = on(Range(-sp.S.One, sp.S.One))
CLOSED = on(closed(-1, 1))
NATURAL = on(closed(1, sp.oo), whole=True)
COUNTS = on(closed(0, sp.oo), whole=True)
PLANE = Space((x, x2), (y, y2), Range())
VECTORS = Space((xi,), (yi,), Range(), semidefinite=(A,))
NAMED = Space((x, x2, xi), (y, y2, yi), Range())  # vectors, of which two coordinates are named
SETS = Space((in_x,), (in_y,), closed(0, 1))


def mapped(formula, range, whole=False):
    """The claim that a formula in r and s is a kernel on this range."""
    return Claim(formula, LINE.line(range, r, s, whole))


def conclusion(rule, space, premises, data):
    """What the rule gives, or None. A premise is a claim, or a formula on the same space."""
    claims = tuple(
        premise if isinstance(premise, Claim) else Claim(sp.S(premise), space, rule.needs)
        for premise in premises
    )
    return Step(Claim(sp.S.One, space, rule.gives), rule, claims, tuple(map(sp.S, data))).conclusion


def words(sentence):
    """The sentence as a reader gets it, with "step 1" for its premises."""
    setting = Setting(read("x y", kc.Reals()), x * y, LINE, {}, None)
    return Writer(setting).line(sentence, on="step 1").text
