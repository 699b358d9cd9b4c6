from decimal import Decimal

import pytest

from drypull_core.plugins.waygate.network import arrival_side
from tests.waygates import menu, start

HINT = "You sense a waygate stone somewhere nearby..."
OVER_THE_BORDER = "go to dest_28\nwait for arrived\ngo to windshear_crag\nwait for arrived"


def hints(run):
    return len(run.all("message", text=HINT))


def at_the_border(*sets):
    """Windshear Crag's zone has no stone, and a road leads from it into Astranaar's."""
    return start(*sets, name="wardens").play("gm place hero 1 7 windshear_crag")


def test_every_destination_can_be_reached_and_attuned_and_its_arrival_faces_its_stone():
    run = start("waygate.require_intro_quest=false", name="wardens")
    rows = run.scenario.settings["waygate"].destinations
    assert [row.id for row in rows] == list(range(1, 75))
    for row in rows:
        key = f"stone_{row.id}"
        run.play(f"go to {key}", "wait for arrived", f"use {key}", f"gm goto hero {row.id}")
        hero, stone, spec = run.actor("hero"), run.actor(key), run.scenario.content.actors[key]
        place = run.world.places[f"dest_{row.id}"]
        assert run.one("attuned", destination=row.id)
        assert (stone.name, spec.entry) == (f"Waygate Stone: {row.name}", 913_000 + row.id)
        assert (hero.map, hero.at, hero.facing) == (
            place.key,
            (stone.at[0] + 1, stone.at[1]),
            (-1, 0),
        )
        assert place.grid.walkable(hero.at)
        origin = place.spec.origin
        assert (origin[0] + stone.at[0], origin[1] + stone.at[1]) == (row.x, row.y)


@pytest.mark.parametrize(
    ("radians", "side"),
    [("0", (1, 0)), ("0.39", (1, 0)), ("0.4", (1, 1)), ("1.57", (0, 1)), ("3.14", (-1, 0)),
     ("-1.57", (0, -1)), ("5.5", (1, -1)), ("6.28", (1, 0))],
)  # fmt: skip
def test_an_orientation_goes_to_the_nearest_of_eight_sides(radians, side):
    assert arrival_side(Decimal(radians)) == side


def test_the_arrival_follows_the_stone_and_its_orientation():
    run = start("waygate.extra.1.orientation=1.57").play("gm place stone_1 10 6", "gm goto hero 1")
    assert (run.actor("hero").at, run.actor("hero").facing) == ((10, 7), (0, -1))


def test_attuning_shows_once_and_only_the_first_ever_gives_the_tip():
    run = start("waygate.require_intro_quest=false", name="wardens")
    run.play("gm goto hero 6", "use stone_6", "use stone_6")
    assert [(each.kind, each.kit) for each in run.all("visual")] == [
        ("sound", 1519), ("flash", 3394), ("gesture", 0),
    ]  # fmt: skip
    run.play("gm goto hero 1", "use stone_1", "expect 2 attuned")
    run.play('expect 1 message text~".waygate" text~"macro"')


def test_a_kit_of_zero_is_off():
    off = ("waygate.unlock_sound=0", "waygate.attune_visual_kit=0", "waygate.channel_visual_kit=0")
    run = start(*off).play("use stone_16", "say .waygate-direct 1")
    assert [each.kind for each in run.all("visual")] == ["gesture"]


def test_before_the_finale_a_stone_points_to_hillsbrad_without_naming_aemos():
    run = start(name="wardens").play("gm goto hero 1", "use stone_1", "expect no attuned")
    assert (menu(run).source, menu(run).options) == ("stone_1", ())
    assert "Hillsbrad Foothills" in menu(run).text
    assert "Aemos" not in menu(run).text
    run.play("gm reward hero 912004", "use stone_1", "expect attuned destination=1")


def test_back_and_forth_over_one_border_gives_one_hint():
    assert hints(at_the_border().play(*[OVER_THE_BORDER] * 3)) == 1


def test_relog_forgets_the_hint_and_keeps_the_rest():
    run = at_the_border().play(
        OVER_THE_BORDER, "gm attune hero 1", "gm reward hero 912004", "relog"
    )
    assert hints(run.play(OVER_THE_BORDER)) == 2
    run.play("expect actor hero copper=150", "gm goto hero 2", "say .waygate-direct 1")
    run.play("wait for travel_ended outcome=arrived")


def test_a_hint_for_another_stone_lets_the_first_come_again():
    assert hints(at_the_border().play("gm goto hero 1", "gm goto hero 2", "gm goto hero 1")) == 3


def test_a_flight_over_three_unattuned_zones_gives_no_hint():
    run = at_the_border().play("go to dest_3", "wait for arrived")
    zones = {run.world.places[key].spec.zone for key in run.one("flight_started").over}
    assert zones >= {"Ashenvale", "Darkshore", "Teldrassil"}
    assert hints(run) == 0
    run.play("expect why about=hint subject=stone_28 reason=flying")


def test_moving_within_a_zone_gives_no_hint():
    assert hints(start(name="wardens").play("go to dest_16", "wait for arrived")) == 0


@pytest.mark.parametrize(
    "line", ["release hero", "gm attune hero 28", "gm config waygate.enable=false"]
)
def test_no_hint_to_a_bot_or_when_attuned_or_switched_off(line):
    assert hints(at_the_border().play(line, "gm goto hero 28")) == 0


def test_switched_off_the_stones_attune_nothing():
    run = start("waygate.enable=false").play("use stone_16", "expect no attuned")
    assert run.one("refused").reason == "disabled"


def test_a_sentinel_killed_too_early_comes_back_for_the_quest():
    run = start(name="wardens").play("gm kill sentinel", "wait 30s")
    run.play("expect actor sentinel alive=true health=2100")


def test_the_hint_the_tip_and_the_stones_entries_are_settings():
    sets = "require_intro_quest=false", "hint_text=Near", "tip_text=Try", "stone_entry_base=500"
    run = start(*(f"waygate.{each}" for each in sets), name="wardens")
    run.play("gm goto hero 9", "use stone_9", "expect message text=Near", "expect message text=Try")
    assert run.scenario.content.actors["stone_9"].entry == 509
