"""An optimisation problem is solved as printed. The solver's optimum must be its optimum."""

import numpy as np
from scipy.optimize import minimize

from tools.text.algebra import plain
from tools.text.findings import FalseClaim
from tools.text.scope import Scope, every_case
from tools.text.tex.tree import Big, Chain, Node
from tools.text.values import value

AGREEMENT = 1e-4  # between the two optimal values, which two solvers have found
NUDGE = 0.1  # the start is this far from the optimum, so that the search has to find it
SEARCH = {"ftol": 1e-10, "maxiter": 200}  # far finer than AGREEMENT, and enough for 15 unknowns


def solve(
    direction: str, unknowns: list[str], objective: Node, constraints: list[Chain], scope: Scope
) -> None:
    """`direction` is "minimise" or "maximise". In `scope`, the unknowns hold the optimum."""
    sign = 1 if direction == "minimise" else -1
    if isinstance(objective, Big) and direction.startswith(objective.operator):
        objective = objective.body  # it is printed as min_w …
    optimum = {scope.bound_as(name): np.array(scope[name], float) for name in unknowns}
    cuts = np.cumsum([part.size for part in optimum.values()])[:-1]

    def at(z: np.ndarray) -> Scope:
        """SciPy searches over one flat vector, which holds the unknowns one after another."""
        parts = zip(optimum.items(), np.split(z, cuts), strict=True)
        return scope.where({name: plain(part.reshape(x.shape)) for (name, x), part in parts})

    def constraint(left: Node, relation: str, right: Node) -> dict[str, object]:
        big, small = (right, left) if relation.startswith("<") else (left, right)

        def gaps(z: np.ndarray) -> np.ndarray:
            cases = every_case(lambda case: value(big, case) - value(small, case), at(z))
            return np.hstack([gap for _, gap in cases])

        return {"type": "eq" if relation == "=" else "ineq", "fun": gaps}

    best = np.hstack([part.ravel() for part in optimum.values()])
    found = minimize(
        lambda z: sign * value(objective, at(z)),
        best + np.random.default_rng(0).normal(0, NUDGE, len(best)),
        method="SLSQP",
        constraints=[constraint(*link) for chain in constraints for link in chain.links],
        options=SEARCH,
    )
    reached = sign * found.fun
    claimed = value(objective, at(best))
    if not abs(reached - claimed) <= AGREEMENT * max(1, abs(claimed)):
        raise FalseClaim(
            f"solved as printed it reaches {reached:.6g}, but the solver's is {claimed:.6g}"
        )
