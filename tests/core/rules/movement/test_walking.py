"""What setting off, a teleport and a throw do to the rest of an actor's doings."""

import pytest

from drypull.plugin import set_terrain
from drypull_core.support.errors import BadInput
from tests.core.rules.yard import bearers, failures, fighters, times

GATE = '[gates.door]\nmap = "arena"\narea = [1, 0, 1, 0]\nto_map = "far"\n'
THROW = "[spells.x]\nknockback_yards = 4\n"


@pytest.mark.parametrize(
    ("line", "detail"), [("as a move 2 0", "moved"), ("gm place a 2 0", "teleported")]
)
def test_moving_breaks_a_cast_and_an_aura_that_needs_standing_still(yard, line, detail):
    toml = '[auras.glow]\nends_on = ["move"]'
    run = yard("Ha.", toml, "gm aura a glow", "as a cast slow mob", line)
    assert (failures(run), bearers(run)) == ([("interrupted", detail)], [])


@pytest.mark.parametrize(("place", "fights_on"), [("arena", True), ("far", False)])
def test_only_a_teleport_to_another_map_ends_a_fight(yard, place, fights_on):
    run = yard(
        "Ha.",
        "",
        "as mob attack a",
        "as a attack mob",
        "as a cast zap mob",
        f"gm place a 2 0 {place}",
    )
    assert [bool(run.actor(key).target) for key in ("mob", "a")] == [fights_on] * 2
    assert bool(fighters(run)) is fights_on


def test_a_step_takes_its_yards_over_the_speed(yard):
    run = yard("a..", "[actors.a]\nspeed_yards = 1", "as a move 2 0", "wait 1s")
    assert times(run, "moved") == [0, 1000]


def test_what_never_walks_may_be_put_in_a_new_wall_by_openmus_rule(yard):
    toml = "[rules.mu]\nstaging_in_walls = true"
    run = yard("Oa.", toml, "gm terrain arena 2 0 2 0 wall", "gm place thing 2 0", "gm place a 2 0")
    assert (run.actor("thing").at, run.one("refused").reason) == ((2, 0), "blocked")


def test_without_that_rule_it_may_not(yard):
    assert yard("O#", "", "gm place thing 1 0").one("refused").reason == "blocked"


def test_a_gate_leads_beside_its_field_once_that_is_walled_over(yard):
    run = yard("a.", f"{GATE}to = [0, 0]", "gm terrain far 0 0 0 0 wall", "as a move 1 0")
    assert (run.actor("a").map, run.actor("a").at) == ("far", (1, 0))


def test_a_gate_to_a_map_with_no_floor_left_turns_a_player_away(yard):
    run = yard("a.", f"{GATE}to = [0, 0]", "gm terrain far 0 0 7 0 wall", "as a move 1 0")
    assert (run.one("gate_denied").text, run.actor("a").map) == ("The way is blocked.", "arena")


def test_a_journey_ends_at_a_gate_that_turns_its_traveller_away(yard):
    run = yard("a..", f"{GATE}to = [0, 0]\nmin_level = 99", "as a go to far", "wait 2s")
    assert times(run, "gate_denied") == [0]


def test_openmu_leaves_out_only_the_last_row_of_an_arrival_area(yard):
    toml = f'{GATE}to_area = [0, 0, 0, 2]\n[maps.far]\nrows = ".\\n.\\n."\n'
    toml += "[rules.mu]\nupper_ends_excluded = true"
    run = yard("a.", toml, *["gm place a 0 0 arena\nas a move 1 0\nwait 150ms"] * 12)
    assert {each.to for each in run.all("teleported", map="far")} == {(0, 0), (0, 1)}


def test_a_throw_is_in_yards(yard):
    assert yard("Ha......", THROW, "as mob cast x a", yards=2).actor("a").at == (3, 0)


def test_one_who_stands_on_the_thrower_flies_backwards(yard):
    run = yard(". . . . a H . . . . .", THROW, "as a move 0 5", "as mob cast x a")
    assert run.actor("a").at == (0, 1)


def test_a_push_ends_a_walk(yard):
    run = yard("Ha.......", "[spells.x]\npush.distance_fields = 1", "as a move 8 0")
    assert run.play("as mob cast x a", "wait 1s").actor("a").at == (3, 0)


@pytest.mark.parametrize(("place", "terrain"), [("moon", "wall"), ("arena", "lava")])
def test_a_plugin_is_told_of_an_unknown_map_or_terrain(yard, place, terrain):
    with pytest.raises(BadInput, match=r"moon|lava"):
        set_terrain(yard("a").world, place, (0, 0, 0, 0), terrain)


def test_a_walk_is_over_once_its_walker_has_no_speed_left(yard):
    run = yard("Ha....", "", "as a move 5 0", "gm set a speed_yards=0", "wait 200ms")
    assert (failures(run.play("as a cast slow mob")), run.actor("a").at) == ([], (2, 0))
