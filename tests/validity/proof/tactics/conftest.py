import pytest
import sympy as sp

from kerncourse.validity.formulas.proof.guide import Guide
from kerncourse.validity.formulas.proof.identities import tidy
from kerncourse.validity.formulas.proof.notation import Notation
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.steps import Claim, Step


@pytest.fixture
def right_steps(pose):
    """The steps that a tactic proposes for a case and that hold, each as "rule: premise; …".

    A step holds if its rule accepts it and concludes the goal, and its premises seem true.
    A step without premises is shown with its data. The tactic sees the goal as written and tidied.
    """

    def steps(tactic, case):
        setting = next(settings(pose(case)))
        goal = setting.formula
        space = setting.space
        guide = Guide(setting)
        show = Notation(setting, {}, tex=False).show
        for form in dict.fromkeys([goal, tidy(goal, space)]):
            for proposal in tactic(form, space, guide):
                rule = proposal.rule
                on = tuple(Claim(sp.S(e), proposal.space or space, rule.needs) for e in proposal.on)
                step = Step(Claim(goal, space, rule.gives), rule, on, tuple(proposal.data))
                if step.conclusion is None or not guide.agree(goal, step.conclusion.formula, space):
                    continue
                if all(map(guide.is_plausible, on)) and step.follows():
                    parts = sorted(map(show, proposal.on)) or map(show, proposal.data)
                    yield f"{rule.name}: {'; '.join(parts)}"

    return steps


@pytest.fixture
def first_step(right_steps):
    """The first of these, which the search would follow, or None."""
    return lambda tactic, case: next(right_steps(tactic, case), None)
