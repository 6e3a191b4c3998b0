"""Check one passage, step by step, as the notebook's cells run."""

import difflib
import math
import re
from collections.abc import Mapping
from contextlib import suppress

from tools.text import claims, cures, problems
from tools.text.bindings import Bindings
from tools.text.checks import Functions
from tools.text.comments import TASKS
from tools.text.findings import FalseClaim, Finding, Unbound, Unchecked
from tools.text.markup import Kind, Passage, Step
from tools.text.scope import Symbols
from tools.text.tex import read
from tools.text.tex.tree import Chain, labels

PROBLEM = {*TASKS, "constraint"}  # the comments on the parts of an optimisation problem
# How a message picks out a step within its sentence. A display is all of its sentence.
POINTING_AT = {Kind.INLINE: "${}$: ", Kind.NUMBER: "{}: ", Kind.COMMENT: "{}: "}


class Section:
    """`others` holds the notebook's sections by title, for `as in`."""

    def __init__(
        self, passage: Passage, others: Mapping[str, "Section"], checks: Functions
    ) -> None:
        self.title = passage.title
        self.waiting = list(passage.steps)
        self.others = others
        self.bindings = Bindings(checks)
        self.findings: list[Finding] = []
        self.unused: dict[str, Step] = {}  # what is given, and no check has read yet
        self.assumed: set[str] = set()  # what seems to be given, but lacks the comment
        self.conditions: list[Chain] = []  # the `if` claims that the next `then` rests on
        self.concluded = False  # a `then` came last, so the next `if` starts afresh
        self.problem: list[Step] = []  # the objective and the constraints so far

    def advance(self, notebook: Symbols, place: float, texts: list[int]) -> None:
        """Check what stands before the cell at `place`. `texts` are the Markdown cells' places."""
        self.bindings.notebook = notebook
        while self.waiting and self._is_due(self.waiting[0], place, texts):
            step = self.waiting.pop(0)
            self.bindings.start_trace()
            try:
                self._take(step)
            except FalseClaim as error:
                self._refuted(step, str(error))
            except Exception as error:  # a formula calls the notebook's code, which may raise any
                self._not_evaluated(step, error)
        if not self.waiting:
            self._retire(set(self.unused))

    def _is_due(self, step: Step, place: float, texts: list[int]) -> bool:
        """Whether the notebook has run far enough. At its end, `place` is infinite."""
        if step.cell >= place:
            return False
        if "after" not in step.comments or place == math.inf:
            return True
        if awaited := step.comments["after"]:
            return awaited in self.bindings.notebook
        next_text = min((cell for cell in texts if cell > step.cell), default=math.inf)
        return place >= next_text

    # What each step does

    def _take(self, step: Step) -> None:
        comments = step.comments
        if step.kind == Kind.FAULT:
            raise Unchecked(step.text)
        if "unchecked section:" in comments:
            self.waiting.clear()
        elif "let" in comments:
            self._retire(self.bindings.let(comments["let"]))
        elif "as in" in comments:
            self.bindings.take_over(self._titled(comments["as in"]).bindings)
        elif "given" in comments:
            self._give(step)
        elif "if" in comments:
            earlier = [] if self.concluded else self.conditions
            self.conditions = [*earlier, *read(step.tex)]
            self.concluded = False
        elif step.is_claim and not step.is_no_result and "unchecked:" not in comments:
            self.concluded |= "then" in comments
            self._check(step)
            if comments.keys() & PROBLEM:
                self._solve(step)

    def _titled(self, title: str) -> "Section":
        if title not in self.others:
            (nearest,) = difflib.get_close_matches(title, self.others, n=1, cutoff=0)
            raise Unchecked(f"no section has that title: <!-- as in {nearest} -->?")
        return self.others[title]

    def _give(self, step: Step) -> None:
        names = self.bindings.bind(lambda scope: claims.given(step, scope))
        self._retire(names)
        self.unused |= dict.fromkeys(names, step)
        self.bindings.follow(names)

    def _check(self, step: Step) -> None:
        conditions = self.conditions if "then" in step.comments else []
        draws = self.bindings.on_each_draw(lambda scope: claims.outcomes(step, scope, conditions))
        for statement in zip(*draws, strict=True):
            claims.demand(step, [outcome for draw in statement for outcome in draw])

    def _solve(self, step: Step) -> None:
        """Solve a problem as it is printed, once its last constraint has been read."""
        if "constraint" not in step.comments:
            self.problem = []
        self.problem.append(step)
        later = [other for other in self.waiting if other.comments.keys() & PROBLEM]
        if later and "constraint" in later[0].comments:
            return
        first = self.problem[0]
        direction = next((task for task in TASKS if task in first.comments), None)
        if direction is None:
            raise Unchecked("no objective comes before it: give that <!-- minimise w, b -->")
        opposite = "max" if direction == "minimise" else "min"
        if re.search(rf"(?i){opposite}imi|\\{opposite}_", first.text):
            raise FalseClaim(f"the text does not say {direction}")
        objective, *constraints = (chain for part in self.problem for chain in read(part.tex))
        unknowns = [name.strip() for name in first.comments[direction].split(",")]
        scope, _ = claims.prepared(first, self.bindings.scope())
        problems.solve(direction, unknowns, objective.members[-1], constraints, scope)

    def _retire(self, names: set[str]) -> None:
        """These symbols lose their meanings. Report each given one that no check has read."""
        for name in sorted(names & self.unused.keys()):
            step = self.unused.pop(name)
            if name not in self.bindings.used:
                self._report(
                    step,
                    f"{name} is given, but no check depends on it. Use it in a later claim, "
                    "or put <!-- chosen --> in place of that comment",
                )
        self.bindings.used -= names
        self.assumed -= names

    # What is reported

    def _refuted(self, step: Step, fault: str) -> None:
        """A mismatch is a false claim, unless the claim may have been read wrongly."""
        trace = self.bindings.latest
        caveats = sorted(trace.caveats)
        if assumed := sorted(trace.used & self.assumed):
            caveats.append(f"That is with {', '.join(assumed)} as set above, without a comment")
        if step.is_claim and not step.comments:
            borrowed = cures.from_the_notebook(step, self.bindings.scope())
            defined = set(cures.defined_by(step))
            if borrowed:
                fault += f". It takes {', '.join(borrowed)} from the notebook's variables"
            if defined:
                fault += f". If this sets {', '.join(sorted(defined))} anew, add <!-- given -->"
            if defined and (defined & self.assumed or cures.sets_a_value(step, self.title)):
                self._report(step, fault)
                self._assume(step)
                return
        self._report(step, ". ".join([fault, *caveats]), false=not caveats)

    def _not_evaluated(self, step: Step, error: Exception) -> None:
        reason = cures.explained(error, step, self.bindings.scope())
        if isinstance(error, Unbound) and (late := self._later_let(error.name)):
            reason += f". The comment {late.text} acts only from where it stands: move it up"
        self._report(step, reason)
        if step.is_claim:  # once it is mended, it will use what was given for it
            with suppress(Unchecked):
                self.bindings.used.update(*map(labels, read(step.tex)))
        if isinstance(error, Unbound) and not step.comments:
            self._assume(step)

    def _later_let(self, name: str) -> Step | None:
        """A `let` further down that assigns to the name."""
        assignment = re.compile(rf"(?:^|;)[\w, ]*\b{re.escape(name)}\b[\w, ]*=(?!=)")
        lets = (step for step in self.waiting if assignment.search(step.comments.get("let", "")))
        return next(lets, None)

    def _assume(self, step: Step) -> None:
        """Go on as if the claim were given, so that one run shows all that there is to mend."""
        with suppress(Exception):  # the step has its finding already
            if cures.defined_by(step):
                names = self.bindings.bind(lambda scope: claims.given(step, scope))
                self.assumed |= names
                self.bindings.follow(names)

    def _report(self, step: Step, reason: str, *, false: bool = False) -> None:
        what = POINTING_AT.get(step.kind, "").format(step.text)
        self.findings.append(Finding(false, f"{self.title}: “{step.sentence}”\n    {what}{reason}"))
