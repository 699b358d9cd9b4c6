"""The map, the bolt, the numbers and the overlay, on a manual clock."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest_textual_snapshot import SVGImageExtension
from rich.cells import cell_len
from textual.screen import Screen

from drypull_core.feed.events.world import MapAdded, State
from drypull_tui.app import DrypullApp
from drypull_tui.render.canvas import Canvas, painted
from drypull_tui.render.map_renderer import row_spans
from drypull_tui.render.svg import screen_as_svg
from drypull_tui.widgets.map_view import MapView
from tests.tui.stage import model_of, picture, plain

# Its own numbers, so that tuning the Stockade leaves these pictures alone.
ZAP = """
[spells.zap]
school = "nature"
damage = 1000
chain = { targets = 4, jump_yards = 4, factor = 0.5 }
[actors.Z]
spells = ["zap"]
"""
CASTER = {"Z": ("Z", 'team = "enemy"\nai = "none"\nglyph = "Zz"')}
ROW = """
...............
...............
Z..a..b..c..d..
...............
"""


@pytest.fixture
def zapper(arena):
    def start(picture_text, toml="", **options):
        return arena(picture_text, ZAP + toml, cast=CASTER, include=(), **options)

    return start


def zapped(zapper, picture_text=ROW, after_ms=0):
    run = zapper(picture_text)
    model = model_of(run)
    run.play("as Z cast zap a", f"wait {after_ms}ms")
    return model


def test_each_kind_of_terrain_has_its_own_look(arena):
    model = model_of(arena("#.~s H###"))
    assert picture(model) == ["██· ≈ +", "Ha██████"]


def test_a_paused_cast_already_shows_the_whole_path_and_every_number(zapper):
    assert picture(zapped(zapper))[1:3] == [
        "· · -1000 ·-500 ·-250 ·-125 ·",
        "Zz━━━━A ╌╌╌╌B ╌╌╌╌C ╌╌╌╌D · ·",
    ]


@pytest.mark.parametrize(
    ("after_ms", "row"),
    [
        (150, "Zz━━━━A ────B ╌╌╌╌C ╌╌╌╌D · ·"),
        (2050, "Zz· · A · · B · · C · · D · ·"),
    ],
)
def test_the_stroke_travels_hop_by_hop_thinner_as_it_decays(zapper, after_ms, row):
    assert picture(zapped(zapper, after_ms=after_ms))[2] == row


def test_each_hop_is_dimmer_than_the_last(zapper):
    cells = painted(zapped(zapper, after_ms=500), (0, 0, 14, 3)).cells[2]
    # From 40% at nothing to 100% at full strength, for factors 1, 0.5, 0.25 and 0.125.
    inks = ["bold nature/100", "nature/70", "nature/55", "nature/48"]
    assert [cells[column][1] for column in (2, 8, 14, 20)] == inks


def test_numbers_rise(zapper):
    rows = picture(zapped(zapper, after_ms=1700))
    assert "-1000" in rows[0]
    assert "-" not in rows[1]


def test_a_hop_between_neighbours_arcs_round_them(zapper):
    rows = picture(zapped(zapper, "...... Z..ab. ......", after_ms=200))
    assert "╭╮" in rows[0]
    assert rows[1].startswith("Zz━━━━A B")


def test_zoomed_in_a_hop_between_neighbours_is_a_line(zapper):
    rows = picture(zapped(zapper, "..... .Zab. .....", after_ms=200), zoom=2)
    assert rows[3] == " ·   Zz━━A ──B   ·"


def test_zoomed_in_terrain_and_gates_fill_their_fields(arena):
    gate = '[gates.door]\nmap = "arena"\narea = [4, 0, 4, 0]\nto_map = "arena"\nto = [1, 0]'
    assert picture(model_of(arena("#.~a.", gate)), zoom=2) == [
        "████    ≈ ≈     ◇◇◇◇",
        "████ ·  ≈ ≈  A  ◇◇◇◇",
    ]


def test_the_lower_edge_names_the_latest_chain_in_order(zapper):
    run = zapper(ROW)
    model = model_of(run.play("as Z cast zap a", "wait 2s", "as Z cast zap d"))
    assert plain([painted(model, (0, 0, 14, 3)).legend]) == ["Zap → D → C → B → A"]
    assert painted(model_of(run.play("wait 4s")), (0, 0, 14, 3)).legend == []


def test_the_player_never_hides_a_foe(arena):
    run = arena("aHb", player="a").play("gm place hamhock 0 0", "wait 1s")
    assert picture(model_of(run))[0][:2] == "AH"
    assert picture(model_of(run), zoom=2)[1][:4] == "A Ha"
    assert picture(model_of(run.play("gm place b 0 0", "wait 1s")))[0][:2] == "AH"


def test_jumping_to_a_moment_shows_what_playing_there_showed(zapper):
    run = zapper(ROW)
    played = model_of(run)
    run.play("as Z cast zap a", "wait 300ms")
    assert picture(model_of(run)) == picture(played)


def test_heals_float_too(arena):
    run = arena("..... ..a.. .....", '[spells.mend]\ntarget = "self"\nheal = 25')
    assert "+25" in picture(model_of(run.play("as a cast mend")))[0]


def test_corpses_stacks_and_the_target(arena):
    run = arena("a.b.c.d.e.").play("gm kill a", "gm place c 2 0", "gm place d 2 0", "wait 1s")
    model = model_of(run)
    model.target = "e"
    assert picture(model) == ["†A· B³· · · · ·[E ]"]


def test_quest_marks_stand_over_their_givers(arena):
    model = model_of(arena("..... a.b.c", player="a"))
    model.actor.offers, model.actor.hand_ins = ("b",), ("c",)
    assert picture(model)[0] == "· · ! · ?"


def test_a_gate_shows_whether_it_is_closed(arena):
    gate = '[gates.door]\nmap = "arena"\narea = [2, 0, 3, 0]\nto_map = "arena"\nto = [0, 0]'
    model = model_of(arena("a....", gate))
    assert picture(model) == ["A · ◇◇◇◇·"]
    model.feed([State("raid", "Raid", "on", "", None, ("door",))])
    assert picture(model) == ["A · ╫╫╫╫·"]


def test_a_map_drawn_again_mid_run_is_shown(arena):
    model = model_of(arena("a.."))
    model.feed([MapAdded("arena", "New", ".#~", "1")])
    assert picture(model) == ["A ██≈"]


@pytest.mark.parametrize(("x", "row"), [(0, "A · · · ·"), (128, "· · A · ·"), (255, "· · · · A")])
def test_the_window_follows_the_player_and_stops_at_the_edges(arena, x, row):
    run = arena(" ".join(["a" + "." * 255, *["." * 256] * 255]), player="a")
    assert picture(model_of(run.play(f"gm place a {x} 200")), 5, 3)[1] == row


def test_the_overlay_shows_the_jump_radius_and_who_is_out_of_sight(zapper):
    model = model_of(zapper("Z.......b.a.#.c."))
    model.overlay, model.target = True, "a"
    assert picture(model) == ["Zz· · · · · • • B •[A ] ██  C ⊘"]


@given(
    st.lists(st.sampled_from("...#"), min_size=49, max_size=49), st.integers(0, 6), st.booleans()
)
def test_the_overlay_marks_just_the_fields_that_a_chain_jumps_to(zapper, cells, x, has_reach):
    rows = ["".join(cells[start : start + 7]) for start in range(0, 49, 7)]
    rows[0], rows[3] = rows[0][:x] + "." + rows[0][x + 1 :], "Za" + rows[3][2:]
    reach = "[rules.range]\nreach_yards = 0.5\ninclusive = false" * has_reach
    run = zapper(" ".join([*rows, "b######"]), reach)
    model = model_of(run)
    model.overlay, model.target = True, "a"
    marked = painted(model, (0, 0, 6, 7)).cells[0].get(2 * x, ("", ""))[0] == "•"
    run.play(f"gm place b {x} 0", "as Z cast zap a")
    assert marked == bool(run.all("chain_hop", target="b"))


@given(
    st.lists(st.tuples(st.integers(-3, 12), st.text("a界🔥\u0301\u200d\x1b━", max_size=4))),
    st.integers(1, 3),
)
def test_whatever_is_drawn_a_row_keeps_its_width(arena, writes, zoom):
    canvas = Canvas(model_of(arena("a.~s#")), (0, 0, 4, 0), zoom)
    for column, text in writes:
        canvas.put((0, 0), text, f"ink{column % 2}", column)
        canvas.tint((column, 0), "bad/20")
    row = "".join(text for text, _ in row_spans(canvas, zoom // 2))
    assert cell_len(row) == 10 * zoom
    assert "\x1b" not in row


@pytest.mark.parametrize("theme", ["drypull", "drypull-light"])
async def test_snapshot_of_the_bolt_round_a_wall(zapper, snapshot, monkeypatch, theme):
    monkeypatch.setenv("TEXTUAL_THEME", theme)
    monkeypatch.delenv("NO_COLOR", raising=False)
    cell = "############ #.....#...s# #Z..a.#e..s# #..........# #.....b..c~# ############"
    model = zapped(zapper, cell, after_ms=400)

    class MapOnly(Screen):
        def compose(self):
            yield MapView(model)

    async with DrypullApp(MapOnly()).run_test(size=(26, 8)) as pilot:
        assert screen_as_svg(pilot.app) == snapshot(extension_class=SVGImageExtension)
