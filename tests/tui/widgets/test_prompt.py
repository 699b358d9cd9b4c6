import pytest

from drypull_tui.input.completion import Completer
from drypull_tui.input.question import Question
from tests.tui.stage import model_of, shown


@pytest.fixture
def run(arena):
    return arena("H.a.b", player="a")


async def pressed(ui, *keys):
    await ui.press(*keys)
    return ui.screen.prompt.value


async def test_tab_finishes_one_option_and_cycles_through_several(run):
    model = model_of(run)
    async with shown(model) as ui:
        suggest = Completer(model, run.runner.parser.usages()).suggest
        ui.screen.prompt.open(Question(":", print, "att", suggest))
        assert await pressed(ui, "tab") == "attack "
        assert await pressed(ui, "tab", "tab") == "attack a"
        assert await pressed(ui, "shift+tab", "shift+tab") == "attack b"


async def test_editing_keys_and_history(run):
    async with shown(model_of(run)) as ui:
        ui.screen.prompt.open(Question(":", print, "move 1 2", history=["one", "two"]))
        keys = ("ctrl+w", "7", "home", "delete", "M", "end", "left", "0")
        assert await pressed(ui, *keys) == "Move 1 07"
        assert await pressed(ui, "up", "up", "up") == "one"
        assert await pressed(ui, "down", "down") == "Move 1 07"


async def test_a_long_line_scrolls_to_keep_the_cursor_in_view(run):
    async with shown(model_of(run), size=(20, 12)) as ui:
        ui.screen.ask_line("界" * 30 + "end")
        await ui.pilot.pause()
        row = (await ui.rows())[-1]
        assert row.startswith(" : ") and row.rstrip().endswith("界界end")


async def test_a_line_typed_before_the_next_frame_is_sent_whole(run):
    async with shown(model_of(run)) as ui:
        ui.screen.ask_line()
        await ui.type("say to you")
        await ui.press("enter")
        assert ui.sent == ["say to you"]
