from pathlib import Path

from drypull_core.addons import reference, stock
from drypull_core.addons.getters import GETTERS


def test_the_docs_lists_are_the_declared_ones():
    page = (Path(__file__).parents[3] / "docs" / "addons.md").read_text(encoding="utf-8")
    assert "| `UnitExists` |" in page
    assert reference.filled(page) == page, "run make docs"


def test_no_function_is_both_modelled_and_not():
    unmodelled = {name for names in stock.sections("unmodelled").values() for name in names}
    assert unmodelled & GETTERS.keys() == set()


def test_every_getter_takes_anything_and_never_stops_the_run(load):
    calls = "".join(f"pcall({name}, a, b) " for name in GETTERS)
    values = '{ "player", "target", "party9", 1, 116, -1, 0/0, "aura", "", true, false }'
    run = load(f"for _, a in {values} do for _, b in {values} do {calls} end end print(1)")
    assert [each.text for each in run.log] == ["1"]
