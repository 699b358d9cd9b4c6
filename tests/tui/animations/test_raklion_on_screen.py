import pytest

from drypull_core.rules.basics import display
from drypull_tui.panels.states import States, countdown
from tests.arena import builtin
from tests.core.selupan_arena import AWAKE, field, start
from tests.tui.stage import model_of, picture, plain, shown

FALL = "as selupan cast selupan_fall"
ICE_STRIKE = "as selupan cast ice_strike knight"


def fields_showing(model, *looks):
    rows = [row.ljust(2 * model.grid().width) for row in picture(model)]
    cells = {
        (x // 2, y): row[x : x + 2] for y, row in enumerate(rows) for x in range(0, len(row), 2)
    }
    return {at for at, cell in cells.items() if cell in looks}


def with_visual(arena, kind, **options):
    run = start(arena, field(9, k=(4, 4)))
    display.show_visual(run.world, kind, run.world.actors["knight"], **options)
    return run.play("mark", "wait 50ms"), model_of(run)


def test_a_pushed_player_slides_field_by_field_and_leaves_a_trail(arena):
    run = start(arena, "Sk" + "." * 11).play(ICE_STRIKE)
    model = model_of(run)
    for x in range(1, 12):
        assert fields_showing(model, "Kn") == {(x, 0)}
        assert fields_showing(model, "→ ") == {(behind, 0) for behind in range(1, x)}
        run.play("wait 50ms")
    run.play("wait 1s")
    assert picture(model) == ["Se" + "· " * 10 + "Kn·"]


@pytest.mark.parametrize(
    ("row", "class_id", "line", "mark", "x"),
    [
        ("S.k.#...", 4, "mark", "><", 4),
        ("S.k#....", 4, "mark", "><", 3),
        ("S.k..s..", 4, "mark", "<>", 5),
        ("S.k.....", 0, "mark", "||", 5),
        ("S.k.....", 4, "gm aura knight stun", "zz", 3),
        ("S.k.....", 4, "gm aura knight freeze", "**", 3),
    ],
)
def test_a_mark_shows_what_stopped_a_push(arena, row, class_id, line, mark, x):
    run = start(arena, row, class_id=class_id).play(line, ICE_STRIKE, "wait 700ms")
    assert fields_showing(model_of(run), mark) == {(x, 0)}


def test_a_warp_ends_the_slide(arena):
    run = start(arena, "Sk" + "." * 11).play(ICE_STRIKE, "gm place knight 5 0")
    assert fields_showing(model_of(run), "Kn") == {(5, 0)}


@pytest.mark.parametrize("radius", [4, 6])
def test_the_impact_ring_is_the_outermost_fields_that_the_fall_hits(arena, radius):
    run = start(arena, field(15, S=(7, 7))).play(f"gm config raklion.fall_radius={radius}", FALL)
    disc = {(x, y) for x in range(15) for y in range(15) if (x - 7) ** 2 + (y - 7) ** 2 < radius**2}
    rim = {(x, y) for x, y in disc if not {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} <= disc}
    assert fields_showing(model_of(run), "▓▓") == rim


def test_an_area_hit_is_outlined_at_its_true_size(arena):
    run = start(arena, field(17, S=(0, 0), k=(8, 8))).play("as selupan cast poison knight")
    rim = {(x, y) for x in range(17) for y in range(17) if max(abs(x - 8), abs(y - 8)) == 6}
    assert fields_showing(model_of(run), "::") == rim
    assert not fields_showing(model_of(run.play("wait 600ms")), "::")


def test_the_shadow_grows_until_the_fall(arena):
    run = start(arena, field(9, S=(4, 4)), selupan=AWAKE)
    model, sizes = model_of(run), []
    for _ in range(3):
        run.play("wait 450ms")
        sizes.append(len(fields_showing(model, "░░", "▒▒")))
    assert 0 < sizes[0] < sizes[1] < sizes[2]
    run.play("wait 450ms")
    assert not fields_showing(model, "░░")


@pytest.mark.parametrize("kind", ["shadow", "ring", "rune", "flash", "gesture", "sparkle"])
def test_a_visual_reads_without_colour_and_ends_on_time(arena, kind):
    run, model = with_visual(arena, kind, duration_ms=1000)
    during = picture(model)
    run.play("wait 950ms")
    assert during != picture(model) == picture(with_visual(arena, "sound")[1])


def test_a_rune_circle_ends_with_the_wait_that_it_shows(arena):
    run, model = with_visual(arena, "rune", duration_ms=9000)
    display.show_progress(run.world, run.world.actors["knight"], "Attuning", 9000)
    run.play("wait 1s")
    assert "Ω" in "".join(picture(model))
    display.clear_progress(run.world, run.world.actors["knight"])
    run.play("wait 50ms")
    assert "Ω" not in "".join(picture(model))


@pytest.mark.parametrize(("state", "ends_on"), [("eggs", "hatchery"), ("closed", "field")])
def test_a_gate_shows_a_transition_that_always_ends(state, ends_on):
    run = builtin("raklion").play(f"gm raklion state {state}", "gm place knight 21 4")
    model = model_of(run)
    assert not fields_showing(model, "░░")
    run.play("move 22 4")
    assert len(fields_showing(model, "░░")) > 100
    run.play("wait 500ms")
    assert (model.map, fields_showing(model, "░░")) == (ends_on, set())
    assert ("The Hatchery Gate is closed" in "".join(picture(model))) == (state == "closed")


def test_the_state_line_has_the_countdown_and_the_gate():
    run = builtin("raklion")
    panel = States(model_of(run))

    def words(width=80):
        return " ".join(plain(panel.draw(width, 1))[0].split())

    assert words() == "Raklion eggs 15 left ◇◇ gates open"
    run.play("gm raklion state battle", "wait 1500ms")
    assert words() == "Raklion battle 0:39 until the gate closes ◇◇ gates open"
    run.play("gm kill selupan")
    assert words() == "Raklion ended 0:15 until the rest are sent out ╫╫ Hatchery Gate closed"
    assert words(60).endswith("╫╫ gate closed")


@pytest.mark.parametrize(
    ("ms", "face"), [(-5, "0:00"), (1, "0:01"), (300_000, "5:00"), (43_200_000, "12:00:00")]
)
def test_a_countdown_rounds_up(ms, face):
    assert countdown(ms) == face


async def test_someone_elses_denial_shows_under_the_map():
    run = builtin("raklion").play("gm raklion state closed", "wait for gate_denied")
    async with shown(model_of(run)) as ui:
        assert "Latecomer is turned away at the gate" in await ui.text()
