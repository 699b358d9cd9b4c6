"""Entering the world, changing hands, dying and leaving."""

import pytest

from drypull.plugin import decide, enter
from tests.core.rules.yard import EVADING, amounts, failures, times

AROUND = '[spells.x]\ntarget = "self"\nhits_dead = true\narea.radius_yards = 9'


def test_actors_are_numbered_from_0_and_the_player_starts_under_control(yard):
    run = yard("Hab", player="b")
    assert [each.number for each in run.all("spawned")] == [0, 1, 2]
    assert [key for key, each in run.view.actors.items() if each.controlled] == ["b"]


def test_a_spawn_takes_the_first_number_that_the_scenario_does_not_use(yard):
    run = yard(
        "a.", '[actors.imp_1]\ntemplate = "imp"\nmap = "far"\nat = [0, 0]', "gm spawn imp 1 0 arena"
    )
    assert run.all("spawned")[-1].actor == "imp_2"


def test_a_plugin_cannot_bring_in_a_second_actor_under_one_key(yard):
    world = yard("a").world
    with pytest.raises(ValueError, match="already in the world"):
        enter(world, "a", world.actors["a"].spec, None, "arena", (0, 0))


def test_control_is_announced_only_when_it_changes(yard):
    run = yard("a", "", "release a", "control a", "control a")
    assert run.one("control_changed").controlled


@pytest.mark.parametrize(
    ("lines", "x"),
    [(["as a move 4 0", "control a"], 1), (["control a", "as a move 4 0", "release a"], 4)],
)
def test_taking_control_ends_a_walk_and_giving_it_back_does_not(yard, lines, x):
    assert yard("a....", "", *lines, "wait 1s").actor("a").at == (x, 0)


def test_taking_control_ends_an_evade(yard):
    assert amounts(yard("Wa", "", EVADING, "control wolf", "gm hit wolf 1")) == [("wolf", 1)]


@pytest.mark.parametrize(("line", "detail"), [("gm kill a", "died"), ("gm despawn a", "left")])
def test_a_cast_ends_with_its_caster(yard, line, detail):
    assert failures(yard("Ha", "", "as a cast slow mob", line)) == [("interrupted", detail)]


@pytest.mark.parametrize("line", ["gm despawn a", "gm place a 1 0 far", "gm set a team=enemy"])
def test_one_who_has_left_or_changed_sides_is_no_longer_among_the_maps_enemies(yard, line):
    assert yard("Hab", AROUND, line, "as mob cast x").one("cast_went").hits == ("b",)


def test_a_fight_that_a_plugin_has_decided_stays_decided(yard):
    run = yard("a")
    decide(run.world, "won")
    decide(run.world, "lost")
    assert run.play("wait 50ms").one("ended").outcome == "won"


@pytest.mark.parametrize("line", ["gm set b npc=true", "gm set b team=enemy npc=false"])
def test_a_fight_is_lost_once_the_partys_players_are_dead(yard, line):
    run = yard("Hab", 'win_when_dead = ["mob"]', line, "gm kill a")
    assert run.one("ended").outcome == "lost"


RESPAWNS = "[templates.mob]\nrespawn_ms = 100\n"


def test_one_from_an_area_comes_back_anywhere_in_it_time_after_time(yard):
    toml = f'{RESPAWNS}[spawns.den]\ntemplate = "mob"\nmap = "far"\narea = [0, 0, 7, 0]'
    run = yard("a", toml, *["gm kill mob_1\nwait 100ms"] * 12)
    assert len({each.at for each in run.all("spawned", actor="mob_1")[2:]}) > 2


@pytest.mark.parametrize(("speed", "x"), [(7, 1), (0, 0)])
def test_a_walker_whose_home_is_walled_over_comes_back_beside_it(yard, speed, x):
    lines = "gm kill mob", "gm terrain arena 0 0 0 0 wall", "wait 100ms"
    assert yard("H.", f"{RESPAWNS}speed_yards = {speed}", *lines).all("spawned")[-1].at == (x, 0)


def test_nothing_comes_back_where_there_is_no_floor_left(yard):
    run = yard("H", RESPAWNS, "gm kill mob", "gm terrain arena 0 0 0 0 wall", "wait 100ms")
    assert times(run, "spawned") == [0]


def test_one_who_was_under_control_comes_back_under_control(yard):
    assert yard("H", RESPAWNS, "control mob", "gm kill mob", "wait 100ms").actor("mob").controlled
