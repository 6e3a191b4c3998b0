"""Kernels on graphs (Chapter 5). A graph is a pair (labels, edges), with nodes 0, 1, 2, …"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Set
from dataclasses import dataclass
from numbers import Integral

from .counts import CountingKernel
from .inputs import Data, FromZero, Point, Points
from .points import LONG_EXCERPT, as_points, excerpt

Edge = tuple[int, int]
Graph = tuple[Collection[Hashable], Collection[Edge]]


@dataclass(frozen=True, repr=False)
class WeisfeilerLehman(CountingKernel):
    """k(G, G') = Σ_c #_c(G) #_c(G'), over the colours c of the rounds 0, 1, …, `rounds`.

    A node's first colour is its label, and its next one is its colour together with the sorted
    colours of its neighbours. An edge has no direction and no label, and counts once however often
    it is listed.
    """

    rounds: FromZero

    def _counts(self, points: list[Graph]) -> Iterator[Counter[int]]:
        codes: dict[Hashable, int] = {}  # a short name for each colour, shared by these graphs
        for labels, edges in points:
            neighbours: list[list[int]] = [[] for _ in labels]
            for u, v in self._distinct(edges):
                neighbours[u].append(v)
                neighbours[v].append(u)

            colours = [codes.setdefault(("label", label), len(codes)) for label in labels]
            counts = Counter(colours)
            for _ in range(self.rounds):
                views = [
                    (colours[u], *sorted([colours[v] for v in around]))
                    for u, around in enumerate(neighbours)
                ]
                colours = [codes.setdefault(view, len(codes)) for view in views]
                counts.update(colours)
            yield counts

    def _distinct(self, edges: Collection[Edge]) -> Collection[Edge]:
        return {(u, v) if u < v else (v, u) for u, v in edges}

    reason = "it is the inner product of the counts of all colours"
    takes = "graphs"

    def read(self, X: Data, name: str = "X") -> Points:
        graphs = as_points(X, name)
        for row, graph in enumerate(graphs):
            self._check_graph(graph, f"Row {row} of {name}")
        return graphs

    def _check_graph(self, graph: Point, place: str) -> None:
        try:
            labels, edges = graph
            has_gap = any(label != label for label in set(labels))
            listed = [tuple(edge) for edge in edges]
        except (TypeError, ValueError):
            raise _no_graph(graph, place) from None
        labels_in_order = isinstance(labels, Collection) and not isinstance(labels, Mapping | Set)
        if not labels_in_order or not isinstance(edges, Collection):
            raise _no_graph(graph, place)
        self._refuse_edge_labels(edges, place)
        if has_gap:
            raise ValueError(f"{place} has a gap (NaN) among its labels: give each node a label.")
        for edge in listed:
            if len(edge) != 2:
                raise _no_graph(graph, place)
            if not all(isinstance(end, Integral) and 0 <= int(end) < len(labels) for end in edge):
                raise ValueError(
                    f"{place} has the edge {edge}, which leads to no node: number its "
                    f"{len(labels)} nodes with integers from 0, in the order of the labels."
                )

    def _refuse_edge_labels(self, edges: Collection[Edge], place: str) -> None:
        """Labels come as a third entry, or as the values of a mapping. NetworkX has {} for none."""
        values = edges.values() if isinstance(edges, Mapping) else []
        if any(value != {} for value in values) or any(len(tuple(edge)) > 2 for edge in edges):
            raise TypeError(
                f"{place} has labels or weights on its edges, but a graph is a pair of node labels "
                "and plain edges (u, v). To use an edge's label, replace the edge by a new node "
                "with that label, joined to both ends."
            )


def _no_graph(graph: Point, place: str) -> TypeError:
    shown = excerpt(graph, LONG_EXCERPT)
    return TypeError(
        f"{place} is {shown}, but a graph is a pair: a list with a hashable label "
        "for each node, and a list of edges, such as ('CCO', [(0, 1), (1, 2)])."
    )
