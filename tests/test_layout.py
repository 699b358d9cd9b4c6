"""The limits on folders and import cycles. import-linter holds the layers."""

from collections import Counter

import grimp
import networkx
import pytest

PACKAGES = ("drypull", "drypull_tui", "drypull_sessions", "drypull_replays", "drypull_core")
MAX_MODULES_IN_A_FOLDER = 18
MAX_MODULES_IN_A_CYCLE = 8


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph(*PACKAGES, cache_dir=None)


def folder_of(imports, module):
    return module if imports.find_children(module) else module.rpartition(".")[0]


def test_no_folder_but_the_commands_is_a_pile(imports):
    sizes = Counter(folder_of(imports, module) for module in imports.modules)
    del sizes["drypull.cli"]
    assert {name: size for name, size in sizes.items() if size > MAX_MODULES_IN_A_FOLDER} == {}


def test_every_import_cycle_is_small_and_stays_in_one_folder(imports):
    graph = networkx.DiGraph(
        {module: imports.find_modules_directly_imported_by(module) for module in imports.modules}
    )
    tangles = [
        sorted(cycle)
        for cycle in networkx.strongly_connected_components(graph)
        if len(cycle) > MAX_MODULES_IN_A_CYCLE
        or len({folder_of(imports, module) for module in cycle}) > 1
    ]
    assert tangles == []
