"""The hyperparameters of an expression such as 2 * Gaussian(1) + Linear(), found by path."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, reduce
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, Function

Route = tuple[str, ...]  # the attributes that lead from the root of an expression to an argument
Conversion = Callable[[float], float]
NaturalScale = str | float | Callable[[Array, Array], float]  # docs/package.md lists the words

# Properties that are stored at their first use, and are left out of a pickle.
CACHED = ("children", "needs_vectors", "_only_vectors", "_depth", "_size", "_routes_with_aliases")


class Place(NamedTuple):
    """Where a path leads: the route to a node, an argument of it, and an alias's conversion."""

    route: Route
    argument: str
    convert: Conversion | None


@dataclass(frozen=True, repr=False)
class Parameterised:
    """An immutable tree. Its nodes are dataclasses whose fields are arguments or further nodes."""

    held: frozenset[str] = field(default=frozenset(), kw_only=True, repr=False)
    tunable: ClassVar[tuple[str, ...]] = ()  # the arguments that fitting may change
    aliases: ClassVar[dict[str, tuple[str, Conversion]]] = {}  # name: (argument, conversion to it)
    natural_scales: ClassVar[dict[str, NaturalScale]] = {}  # by argument; where fitting starts
    additive: ClassVar[bool] = False  # whether it is the sum of its children
    homogeneity: ClassVar[int] = 0  # a factor a before a child scales it by a to this power

    def __post_init__(self) -> None:
        """Run the check that the type of an argument carries, as `inputs.Positive` does."""
        for f in fields(self):
            for check in filter(callable, getattr(f.type, "__metadata__", ())):
                self._set(**{f.name: check(getattr(self, f.name), f.name)})

    def __getstate__(self) -> dict[str, Any]:
        from ..migrations import stamp  # it needs the subclasses: see the rules in base.py

        return stamp({name: value for name, value in vars(self).items() if name not in CACHED})

    def __setstate__(self, state: dict[str, Any]) -> None:
        from ..migrations import restore

        self._set(**restore(self, state))

    @property
    def arguments(self) -> dict[str, Any]:
        """What this node was built from, by name."""
        return {f.name: getattr(self, f.name) for f in fields(self) if f.repr}

    @cached_property
    def children(self) -> dict[str, Any]:
        """The arguments that are nodes themselves: the kernels that a rule combines, not calls."""
        values = {f.name: getattr(self, f.name) for f in fields(self) if f.type is not Function}
        return {name: v for name, v in values.items() if isinstance(v, Parameterised)}

    @property
    def paths(self) -> dict[str, Any]:
        """Every argument that `replace` can change, free or not, by path."""
        return {path: self._at(route) for path, route in self._routes().items()}

    @property
    def parameters(self) -> dict[str, Any]:
        """The free hyperparameters by path, left to right as the expression is written."""
        return {
            path: self._at(route)
            for path, route in self._routes().items()
            if route[-1] in self._at(route[:-1])._free()
        }

    @property
    def log_parameters(self) -> Array:
        """The logarithms of the free hyperparameters, flat."""
        return np.log([v for value in self.parameters.values() for v in np.atleast_1d(value)])

    def with_log_parameters(self, logs: ArrayLike) -> Self:
        """The same kernel with other `log_parameters`."""
        values = np.exp(np.asarray(logs, dtype=float))
        if values.shape != (self._size,):
            raise ValueError(f"logs must hold {self._size} numbers, not shape {values.shape}.")
        return self._refilled(iter(values))

    def replace(self, **changes: Any) -> Self:
        """A new kernel with other values at the given paths."""
        new = self
        for path, value in changes.items():
            route, argument, convert = self._find(path)
            new = new._edit(route, {argument: convert(value) if convert else value})
        return new

    def fixed(self, *paths: str) -> Self:
        """The same kernel with these parameters, or all of them, held during fitting."""
        new = self
        for path in paths or self.parameters:
            route, argument, _ = self._find(path)
            new = new._edit(route, {"held": new._at(route).held | {argument}})
        return new

    @cached_property
    def _depth(self) -> int:
        return 1 + max((child._depth for child in self.children.values()), default=0)

    @cached_property
    def _size(self) -> int:
        """The number of `log_parameters`."""
        own = sum(np.size(getattr(self, name)) for name in self._free())
        return own + sum(child._size for child in self.children.values())

    def _set(self, **checked: Any) -> None:
        """Store checked arguments. Only a kernel that is being made may call this."""
        vars(self).update(checked)

    def _free(self) -> list[str]:
        """This node's tunable arguments, except the held ones and 0, which has no logarithm."""
        return [
            name
            for name, value in self.arguments.items()
            if name in self.tunable and name not in self.held and value != 0
        ]

    def _refilled(self, values: Iterator[float]) -> Self:
        """The same tree, with its free parameters taken from `values`, left to right."""
        new: dict[str, Any] = {}
        for name in self._free():
            old = getattr(self, name)
            new[name] = np.fromiter(values, float, len(old)) if np.ndim(old) else next(values)
        for name, child in self.children.items():
            if child._size:
                new[name] = child._refilled(values)
        return replace(self, **new)

    def _routes(self, aliases: bool = False) -> dict[str, Route]:
        """The route of each path in the expression."""
        parts = self.children
        names = [*self.arguments, *(self.aliases if aliases else [])]
        routes: dict[str, Route] = {n: (n,) for n in names if n not in parts}
        for name, part in parts.items():
            for path, route in part._routes(aliases).items():
                path = f"{name}__{path}" if len(parts) > 1 else path
                while path in routes:  # in 2 * exp(3 * k), the 3 is k__amplitude
                    path = f"{name}__{path}"
                routes[path] = (name, *route)
        return routes

    def _find(self, path: str) -> Place:
        known = self._routes_with_aliases
        if path not in known:
            raise ValueError(f"{self!r} has no parameter {path!r}. Its paths are {[*known]}.")
        route = known[path][:-1]
        name = known[path][-1]
        argument, convert = self._at(route).aliases.get(name, (name, None))
        return Place(route, argument, convert)

    @cached_property
    def _routes_with_aliases(self) -> dict[str, Route]:
        return self._routes(aliases=True)

    def _at(self, route: Route) -> Any:
        """The node or argument at the end of a route."""
        return reduce(getattr, route, self)

    def _edit(self, route: Route, changes: dict[str, Any]) -> Self:
        """Rebuild the tree along a route, with changes to the node at its end."""
        if route:
            changes = {route[0]: getattr(self, route[0])._edit(route[1:], changes)}
        return replace(self, **changes)
