from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from tests.command import drypull
from tests.tui.screens.test_live import joined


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
