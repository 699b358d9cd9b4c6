import pytest
from msgspec.structs import replace

from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from drypull_tui.input.selection import Selection
from tests.command import drypull
from tests.tui.screens.test_live import joined
from tests.tui.stage import model_of


async def test_the_screens_target_and_the_games_selection_follow_each_other():
    async with serving(Plan("casts", paused=True)) as server, joined(server.host_url) as ui:
        # With no target, the key picks the nearest foe and casts.
        await ui.pilot.press("1")
        await ui.command("target heckler")
        assert ui.screen.model.target == "heckler"
        await ui.pilot.press("escape")
        await ui.text()
        await ui.pilot.press("ctrl+q")
    lines = drypull("dump", "last", "--script").out.split("\n")
    assert [line for line in lines if line.startswith(("target", "cast"))] == [
        *("target dummy_1", "cast frostbolt dummy_1", "target heckler", "target none"),
    ]


@pytest.mark.parametrize(("knows_target", "lines"), [(True, ["target b"]), (False, [])])
def test_only_a_server_that_has_the_command_is_told_of_the_target(arena, knows_target, lines):
    model, sent = model_of(arena("a.b", player="a")), []
    if not knows_target:
        events = {kind: each for kind, each in model.catalog.events.items() if kind != "selected"}
        model.catalog = replace(model.catalog, events=events)
    selection = Selection(model, sent.append)
    model.target = "b"
    selection.share()
    assert sent == lines
