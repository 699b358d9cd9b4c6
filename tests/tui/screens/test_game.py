"""The screen on a manual clock, with no session."""

import re
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from drypull_tui.render.svg import screen_as_svg
from tests.arena import builtin
from tests.tui.stage import model_of, shown

ZAP = "[spells.zap]\ndamage = 1000\nchain = { targets = 3, jump_yards = 10, factor = 0.6 }\n"
CELL = "H.a.b#c ..d..#."
NOISE = ["gm hit a 1"] * 20


@pytest.mark.parametrize(
    ("size", "keys", "zoom"),
    [
        ((80, 24), "", 1),
        ((200, 60), "", 2),
        ((250, 70), "", 3),
        ((81, 25), "Z", 2),
        ((200, 60), "ZZ", 1),
    ],
)
async def test_the_map_is_as_large_as_fits_or_is_asked_and_clicks_find_their_field(
    size, keys, zoom
):
    async with shown(model_of(builtin("stockade")), size) as ui:
        await ui.press(*keys)
        rows = await ui.rows()
        y = next(y for y, row in enumerate(rows) if re.match("│[^│]*Wa[^│]*Ta", row))
        assert rows[y].index("Ta") - rows[y].index("Wa") == 4 * zoom
        await ui.pilot.click(offset=(rows[y].index("Wa") + zoom, y - zoom // 2))
        await ui.strips()
        assert ui.screen.model.target == "warden"


async def test_a_selected_row_holds_the_log_still_and_becomes_an_expect_line(arena):
    run = arena(CELL, ZAP + '[actors.c]\nname = "Priest"')
    async with shown(model_of(run.play("as hamhock cast zap a"))) as ui:
        await ui.click("why not Priest")
        run.play(*NOISE)
        assert "▸00:00.00    why not Priest" in await ui.text()
        await ui.press("x", "enter", "[", "x", "enter", "escape")
        assert ui.sent == [
            "expect why about=chain subject=c reason=no_sight",
            "expect damage source=hamhock target=b spell=zap amount=360",
        ]
        assert "why not" not in await ui.text()
        await ui.click(" why ", dx=1)
        assert "why not Priest" in await ui.text()


async def test_the_log_scrolls_back_to_the_description(arena):
    run = arena(CELL, 'description = "Try this."').play(*NOISE)
    async with shown(model_of(run)) as ui:
        assert "Try this." not in await ui.text()
        await ui.press(*["pageup"] * 30)
        assert "▸00:00.00  Try this." in await ui.text()


async def test_the_mouse_reads_a_field_and_picks_a_target(arena):
    model = model_of(arena("a...H", player="a"))
    async with shown(model) as ui:
        await ui.pilot.hover(offset=await ui.find("Ha "))
        assert "Hamhock · 4 yd · 4,0" in await ui.text()
        await ui.click("Ha ")
        await ui.strips()
        assert model.target == "hamhock"


async def test_tab_visits_foes_and_shift_tab_friends(arena):
    model = model_of(arena("a.cb.H", player="a"))
    async with shown(model) as ui:
        seen = []
        for key in ("tab", "shift+tab", "shift+tab", "shift+tab", "escape"):
            await ui.press(key)
            seen.append(model.target)
        assert seen == ["hamhock", "c", "a", "b", None]


async def test_awkward_names_stay_text_and_every_size_is_filled_exactly(arena):
    names = (
        'title = "[bold]T\\u001b[2J"\n[actors.a]\nname = "[red]魔法🧙\\u200d♂\\ufe0f"\n'
        'glyph = "魔"\n[actors.b]\nglyph = "🔥"\n[maps.arena]\nname = "<b>&牢"\n'
    )
    model = model_of(arena(CELL, names + ZAP, player="a").play("as hamhock cast zap a"))
    async with shown(model) as ui:
        assert "[bold]T\ufffd[2J" in await ui.text()
        assert "strikes [red]魔法🧙♂ for" in await ui.text()
        drawn = ElementTree.fromstring(screen_as_svg(ui.app, "<&>"))
        assert "<b>&牢" in "".join(drawn.itertext())
        await ui.press("tab", "o", "[")
        for width, height in ((161, 47), (57, 15), (20, 6), (3, 2), (80, 24)):
            await ui.pilot.resize_terminal(width, height)
            for key in ("?", "escape"):
                await ui.press(key)
                assert [cell_len(row) for row in await ui.rows()] == [width] * height


async def test_nothing_is_painted_past_the_edge_of_a_shrunken_terminal(arena, monkeypatch):
    async with shown(model_of(arena(CELL)), size=(120, 36)) as ui:
        await ui.pilot.resize_terminal(30, 2)
        # With no terminal, Textual stops short of turning an update into escape codes.
        written = []

        def display(screen, update):
            written.append(update and update.render_segments(ui.app.console))

        monkeypatch.setattr(ui.app, "_display", display)
        ui.screen.model.feed([], 50)
        ui.screen.tell("Below the edge")
        ui.screen.frame()
        assert "00:00.05" in "".join(written)


@pytest.mark.parametrize("no_color", [True, False])
async def test_no_color_means_no_colour(arena, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", "1") if no_color else monkeypatch.delenv("NO_COLOR", False)
    async with shown(model_of(arena(CELL, ZAP).play("as hamhock cast zap a"))) as ui:
        styles = [segment.style for strip in await ui.strips() for segment in strip]
        assert any(style.color or style.bgcolor for style in styles) != no_color


async def test_a_new_theme_repaints_everything(arena, monkeypatch):
    monkeypatch.delenv("NO_COLOR", False)
    monkeypatch.delenv("TEXTUAL_THEME", False)
    async with shown(model_of(arena(CELL))) as ui:
        await ui.press("t")
        ends = {list(strip)[-1].style.bgcolor.triplet.hex for strip in await ui.strips()}
        assert ends == {"#faf8f3"}
