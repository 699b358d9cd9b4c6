"""A directed graph for code that runs at start-up, where networkx takes too long to import."""

from __future__ import annotations

import graphlib
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Graph(Generic[Node]):
    """Edges between nodes. A node with no edge need not be added."""

    def __init__(self, edges: Iterable[tuple[Node, Node]] = ()) -> None:
        self._after: dict[Node, set[Node]] = {}
        self._before: dict[Node, set[Node]] = {}
        for start, end in edges:
            self.add_edge(start, end)

    def add_edge(self, start: Node, end: Node) -> None:
        self._after.setdefault(start, set()).add(end)
        self._before.setdefault(end, set()).add(start)

    def predecessors(self, node: Node) -> set[Node]:
        """Return the nodes that have an edge to this one."""
        return self._before.get(node, set())

    def descendants(self, node: Node) -> set[Node]:
        """Return every other node that this one leads to."""
        return _reached(self._after, node)

    def ancestors(self, node: Node) -> set[Node]:
        """Return every other node that leads to this one."""
        return _reached(self._before, node)

    def loops(self) -> list[set[Node]]:
        """Return each largest group of nodes that all lead back to themselves and one another."""
        try:
            graphlib.TopologicalSorter(self._after).prepare()
        except graphlib.CycleError:
            import networkx

            graph: networkx.DiGraph[Node] = networkx.DiGraph()
            graph.add_edges_from((a, b) for a, ends in self._after.items() for b in ends)
            groups = networkx.strongly_connected_components(graph)
            return [each for each in groups if self.predecessors(next(iter(each))) & each]
        return []


def _reached(edges: Mapping[Node, set[Node]], first: Node) -> set[Node]:
    found, waiting = {first}, [first]
    while waiting:
        new = edges.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found - {first}
