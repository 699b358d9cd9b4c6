import itertools
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.space.geometry import distance2
from drypull_core.space.grid import Grid
from drypull_core.space.paths import find_path
from drypull_core.space.sight import in_sight

SIDE = 6
grids = st.lists(st.text("....#~", min_size=SIDE, max_size=SIDE), min_size=SIDE, max_size=SIDE).map(
    lambda rows: Grid("\n".join(rows))
)
FIELDS = list(itertools.product(range(SIDE), repeat=2))


def floor(grid):
    return [at for at in FIELDS if grid.rows[at[1]][at[0]] == "."]


@pytest.mark.parametrize(
    ("rows", "seen"),
    [(".# ..", True), (".# #.", False), (".~ ~.", True), ("... .#. ...", False), ("..# ...", True)],
)
def test_sight_from_corner_to_corner(rows, seen):
    grid = Grid(rows)
    assert in_sight(grid, (0, 0), (grid.width - 1, grid.height - 1)) is seen


def blocked_by_geometry(grid, a, b):
    """Sample the line finely enough to meet every corner, and every field that it crosses."""
    steps = 4 * max(abs(b[0] - a[0]), 1) * max(abs(b[1] - a[1]), 1)
    for step in range(steps):
        x, y = (p + Fraction(step * (q - p), steps) for p, q in zip(a, b, strict=True))
        xs, ys = ({int(v), int(v) + 1} if v.denominator == 2 else {round(v)} for v in (x, y))
        walls = [(i, j) for i in xs for j in ys if grid.rows[j][i] == "#"]
        if len(xs) == len(ys) == 1 and walls:
            return True
        if any(distance2(*pair) == 2 for pair in itertools.combinations(walls, 2)):
            return True
    return False


@given(grids)
def test_sight_is_symmetric_and_follows_the_geometry(grid):
    fields = floor(grid)
    for a, b in itertools.product(fields[:2], fields[::2]):
        assert in_sight(grid, a, b) == in_sight(grid, b, a) == (not blocked_by_geometry(grid, a, b))


@given(grids)
def test_paths_are_as_short_as_networkx_finds_and_cut_no_corner(grid):
    fields = floor(grid)
    graph = nx.Graph()
    graph.add_nodes_from(fields)
    for a, b in itertools.combinations(fields, 2):
        if distance2(a, b) <= 2 and {(a[0], b[1]), (b[0], a[1])} <= set(fields):
            graph.add_edge(a, b, weight=141 if distance2(a, b) == 2 else 100)
    for start in fields[::7]:
        shortest = nx.single_source_dijkstra_path_length(graph, start)
        for goal in FIELDS:
            path = find_path(grid, start, goal)
            cost = None if path is None else nx.path_weight(graph, [start, *path], "weight")
            assert cost == shortest.get(goal)
            assert path is None or [start, *path][-1] == goal


@given(grids, st.sampled_from(FIELDS))
def test_the_nearest_free_field_is_the_nearest(grid, at):
    expected = min(floor(grid), key=lambda f: (distance2(at, f), f[1], f[0]), default=None)
    assert grid.nearest_free(at) == expected
