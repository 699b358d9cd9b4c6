import pytest

GATES = """
[maps.cave]
rows = "......"
[gates]
north = { map = "arena", area = [3, 0, 4, 0], to_map = "cave", to = [1, 0] }
south = { map = "arena", area = [3, 2, 3, 2], to_map = "cave", to = [5, 0] }
[actors.a]
map = "arena"
"""
PICTURE = "a..... .##### ......"
PLUGINS = """
from drypull_core.engine.plugin import Plugin


class Curfew(Plugin):
    name = "curfew"

    def gate_entering(self, actor, gate):
        return "Not after dark." if gate == "north" else None


class Toll(Plugin):
    name = "toll"

    def gate_entering(self, actor, gate):
        self.asked = True
        return None if actor.copper else "No coin, no way."
"""


@pytest.fixture
def guarded(arena, tmp_path):
    path = tmp_path / "guards.py"
    path.write_text(PLUGINS, encoding="utf-8")
    return lambda *names: arena(PICTURE, f"plugins = {list(names)!r}{GATES}", plugins=[path])


def test_stepping_onto_a_gate_warps_a_player_and_ends_the_walk(arena):
    run = arena(PICTURE, GATES).play("as a move 5 0", "wait 2s")
    warp = run.one("teleported")
    assert (warp.start_map, warp.start, warp.map, warp.to) == ("arena", (3, 0), "cave", (1, 0))
    assert run.actor("a").at == (1, 0)


def test_an_npc_walks_over_a_gate(arena):
    run = arena(PICTURE, GATES + "npc = true").play("as a move 5 0", "wait 2s")
    assert (run.actor("a").map, run.actor("a").at) == ("arena", (5, 0))


def test_a_plugin_closes_one_gate_and_leaves_another_open(guarded):
    run = guarded("curfew").play("as a move 5 0", "wait 2s")
    assert run.one("gate_denied", gate="north").text == "Not after dark."
    assert (run.actor("a").map, run.actor("a").at) == ("arena", (3, 0))
    assert run.play("as a move 3 2", "wait 3s").actor("a").map == "cave"


@pytest.mark.parametrize(
    ("order", "text"),
    [(("curfew", "toll"), "Not after dark."), (("toll", "curfew"), "No coin, no way.")],
)
def test_the_first_denial_wins_and_later_plugins_are_not_asked(guarded, order, text):
    run = guarded(*order).play("as a move 3 0", "wait 2s")
    assert run.one("gate_denied").text == text
    assert hasattr(run.world.plugins["toll"], "asked") == (order[0] == "toll")


def test_a_later_plugin_may_deny_what_the_first_allows(guarded):
    run = guarded("curfew", "toll").play("as a move 3 2", "wait 2s")
    assert run.one("gate_denied", gate="south").text == "No coin, no way."
