"""Paths on a 256 × 256 map, against networkx's A*, with tcod's C code as the limit."""

import contextlib
import random

import networkx as nx
import numpy as np
import tcod.path

from drypull_core.space.grid import Grid
from drypull_core.space.paths import DIAGONAL, STRAIGHT, find_path
from tests.bench import Row, best_seconds

SIDE = 256


def rocky_map(rng):
    """Scattered blocks, and a sealed cell in one corner."""
    rows = [["."] * SIDE for _ in range(SIDE)]
    for _ in range(700):
        x, y, width, height = (
            rng.randrange(SIDE),
            rng.randrange(SIDE),
            *rng.choices(range(1, 10), k=2),
        )
        for row in rows[y : y + height]:
            row[x : x + width] = "#" * len(row[x : x + width])
    rows[0][:2], rows[1][:2] = ".#", "##"
    return Grid("\n".join(map("".join, rows)))


def octile(a, b):
    near, far = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
    return far * STRAIGHT + near * (DIAGONAL - STRAIGHT)


def rows(folder):
    rng = random.Random(0)
    grid = rocky_map(rng)
    graph = nx.Graph()
    for y in range(SIDE):
        for x in range(SIDE):
            for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1)):
                if grid.walkable((x, y)) and grid.can_step((x, y), (dx, dy)):
                    graph.add_edge((x, y), (x + dx, y + dy), weight=octile((0, 0), (dx, dy)))
    mainland = sorted(max(nx.connected_components(graph), key=len))
    pairs = [rng.sample(mainland, 2) for _ in range(40)]
    floor = np.array([[cell == "." for cell in row] for row in grid.rows], dtype=np.int8).T
    in_c = tcod.path.AStar(floor)

    def each_ms(find):
        return best_seconds(lambda: [find(a, b) for a, b in pairs]) / len(pairs) * 1000

    ours = each_ms(lambda a, b: find_path(grid, a, b))
    theirs = each_ms(lambda a, b: nx.astar_path(graph, a, b, octile))
    limit = each_ms(lambda a, b: in_c.get_path(*a, *b))
    sealed = each_ms(lambda a, _: find_path(grid, a, (0, 0)))
    graph.add_node((0, 0))

    def flood():
        with contextlib.suppress(nx.NetworkXNoPath):
            nx.astar_path(graph, pairs[0][0], (0, 0), octile)

    flooded = best_seconds(flood) * 1000
    yield Row(
        "A path on a 256 × 256 map",
        f"{ours:.1f} ms, {theirs / ours:.1f} times networkx's speed",
        f"networkx A* {theirs:.1f} ms; tcod {limit:.1f} ms",
        "2 times",
        theirs / ours >= 2,
    )
    yield Row(
        "An unreachable goal",
        f"{sealed:.3f} ms",
        f"networkx A* {flooded:.0f} ms",
        "at once: a thousandth of that",
        sealed * 1000 <= flooded,
    )
