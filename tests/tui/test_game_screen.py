"""The screen on a manual clock, with no session."""

import re
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from drypull_core.feed.events.movement import Moved
from drypull_tui.panels.frames import Foes, Party, Target
from drypull_tui.render import capture
from drypull_tui.state.log import ROWS_KEPT
from drypull_tui.widgets.log_view import row_words
from tests.arena import builtin
from tests.tui.stage import model_of, plain, shown

ZAP = "[spells.zap]\ndamage = 1000\nchain = { targets = 3, jump_yards = 10, factor = 0.6 }\n"
CELL = "H.a.b#c ..d..#."
NOISE = ["gm hit a 1"] * 20


def words(model):
    rows = model.log.newest_first(lambda row: row_words(model, row))
    return [row_words(model, row) for row in rows][::-1]


def test_the_why_filter_keeps_the_chain_with_each_hop_and_its_damage_in_one_row(arena):
    model = model_of(arena(CELL, ZAP).play("as hamhock cast zap a", *NOISE))
    model.log.show("why")
    assert words(model)[-4:] == [
        "Hamhock's Zap strikes A for 1000",
        "Hamhock's Zap jumps A → D for 600 (×0.6)",
        "Hamhock's Zap jumps D → B for 360 (×0.36)",
        "  why not C: no line of sight, 4.1 yd from D",
    ]


def test_the_log_is_bounded_and_a_flood_of_steps_pushes_out_no_why(arena):
    model = model_of(arena(CELL, ZAP).play("as hamhock cast zap a"))
    model.feed([Moved("a", (step % 2, 1)) for step in range(3 * ROWS_KEPT)])
    assert len(model.log.events()) == ROWS_KEPT
    assert len(model.recent(Moved)) < ROWS_KEPT
    assert any("why not C" in line for line in words(model))


def test_time_runs_smoothly_up_to_the_next_tick_and_stands_still_when_paused(arena):
    wall_s = [0]
    model = model_of(arena("a").play("wait 1s"), wall=lambda: wall_s[0])
    model.set_pace(paused=False, speed=0.5)
    seen = []
    for wall_s[0] in (0.0625, 5):
        model.begin_frame()
        seen.append(model.now_ms)
    model.set_pace(paused=True)
    assert (*seen, model.now_ms) == (1031, 1049, 1000)


def test_gm_config_reaches_the_content_and_a_jump_back_undoes_it(arena):
    run = arena(CELL, ZAP)
    model, start = model_of(run), run.view.copy()
    run.play("gm config spells.zap.chain.jump_yards=3")
    assert model.content.spells["zap"].chain.jump_yards == 3
    model.reset(start)
    assert model.content.spells["zap"].chain.jump_yards == 10


def test_forty_players_fit_the_party_frame_of_a_small_terminal(arena):
    actors = "".join(
        f'[actors.p{n}]\ntemplate = "dummy"\nglyph = "{n:02}"\nat = [0, 0]\n' for n in range(40)
    )
    party = Party(model_of(arena("..", actors).play("gm kill p39")))
    text = "".join(plain(party.draw(26, 6)))
    assert all(f"{n:02}▆" in text for n in range(39))
    assert "39†" in text
    party.click(3, 1)
    assert party.model.target == "p8"


def test_the_foes_frame_shows_whom_each_attacks():
    model = model_of(builtin("stockade").play("gm threat guard_1 mage", "wait 300ms"))
    assert plain(Foes(model).draw(30, 4))[1].endswith("1100 →Ma")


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


def test_the_target_frame_counts_auras_down(arena):
    model = model_of(arena("a.b", player="a").play("gm aura b stun 5s", "wait 1500ms"))
    model.target = "b"
    frame = Target(model)
    assert "▼Stun\xa03.5" in plain(frame.draw(26, 3))[-1]
    assert (frame.title, frame.note) == ("B", "2 yd")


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
        drawn = ElementTree.fromstring(capture.svg(ui.app, "<&>"))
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
