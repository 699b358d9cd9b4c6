"""Chasing and following. The values are worked out from the server's movement generators."""

import math

import pytest

from tests.core.azerothcore.scenes import (
    EAST,
    IDLE,
    NOD,
    PULL,
    WAVE,
    degrees,
    exact,
    nod,
    patroller,
    speed,
    template,
    texts,
    unit,
    wave,
)
from tests.smart_arena import GUIDE, MARK, OGRE, SLOW_BOLT, after, insert, row

SPAWN = "gm spawn creature_1 10 10"


@pytest.mark.parametrize(("ainame", "y"), [("SmartAI", 43), ("", 43.5)])
def test_a_chase_ends_at_contact_and_a_plain_creatures_half_a_yard_short(smart, ainame, y):
    run = smart(EAST, sql=template(f"ainame = '{ainame}'")).play(
        "gm spawn creature_1 40 50", PULL, "wait 3s"
    )
    assert (40, y) == exact(run)


def test_a_large_model_reaches_further(smart):
    sql = insert(
        "creature_template_model",
        {"creatureid": 1, "creaturedisplayid": 9, "displayscale": 2, "probability": 1},
    )
    sql += insert("creature_model_info", {"displayid": 9, "combatreach": 3})
    run = smart(EAST, sql=sql).play("gm spawn creature_1 40 60", PULL, "wait 3s")
    assert exact(run) == (40, 47.5)
    assert unit(run).melee_yards(unit(run, "hero")) == pytest.approx(6 + 1.5 + 4 / 3)


def test_a_chase_stands_for_a_cast_and_then_goes_on(smart):
    run = smart(row("emote_received 1", f"cast {SLOW_BOLT}", "victim"))
    run.play("gm spawn creature_1 40 70", PULL, "wait 1s", WAVE, "wait 1900ms")
    assert run.actor(OGRE).at == (40, 63)
    assert run.play("wait 4s").actor(OGRE).at == (40, 43)


def test_chasers_that_arrive_on_one_field_make_room_within_their_reach(smart):
    run = smart(EAST).play(*["gm spawn creature_1 40 60"] * 4)
    keys = [f"creature_1_{n}" for n in range(1, 5)]
    run.play(*(f"gm threat {key} hero" for key in keys), "wait 4s")
    fields = {run.actor(key).at for key in keys}
    assert len(fields) > 2
    assert all(
        math.dist(each, (40, 43)) < 1.5 and math.dist(each, (40, 40)) <= 4.5 for each in fields
    )


@pytest.mark.parametrize(
    ("start", "end"),
    [("46 40", (26.5, 40)), ("30 40", (30, 40)), ("32 44", (32, 44)), ("36 48", (26.5, 40))],
)
def test_a_ranged_chaser_moves_only_when_over_45_degrees_out_of_place(smart, start, end):
    run = smart(
        row("aggro", "set_root 1"),
        after(100, "set_ranged_movement 12 90"),
        after(100, "set_root 0"),
    )
    assert end == exact(run.play(f"gm spawn creature_1 {start}", PULL, "wait 5s"))


@pytest.mark.parametrize(
    ("angle", "end"),
    [(0, (40, 36.4)), (90, (36.4, 40)), (6, (41.006, 36.543)), (7, (39.561, 36.427))],
)
def test_a_follower_takes_its_angle_in_radians_up_to_6_and_else_in_degrees(smart, angle, end):
    rows = (
        after(0, f"follow 2 {angle}", "closest_player 50", of=2),
        row("movement_ended 14", "talk 0", of=2),
    )
    run = smart(*rows).play("gm spawn creature_2 45 45", "wait 3s")
    assert end == exact(run, GUIDE)
    assert (len(run.said()), degrees(run, GUIDE)) == (1, 0)


def test_a_follower_keeps_up_and_stands_while_it_is_stunned(smart):
    run = smart(after(0, "follow 2", "closest_player 50", of=2)).play(
        "gm spawn creature_2 40 36", "wait 1s"
    )
    run.play(f"gm aura {GUIDE} stun 2s", "gm place hero 50 40", "wait 1900ms")
    assert run.actor(GUIDE).at == (40, 36)
    assert exact(run.play("wait 2s"), GUIDE) == (50, 36.4)


def test_a_follower_keeps_step_with_a_creature(smart):
    rows = after(0, "follow 1", "closest_creature 1", of=2), row("respawn", "set_speed 1 0 5")
    run = smart(EAST, *rows).play(SPAWN, "gm spawn creature_2 5 10", WAVE, "wait 1s")
    assert unit(run, GUIDE).motion.yards_per_s == 3.5


def test_a_player_faces_their_target_or_else_the_way_that_they_walked(smart):
    run = smart(EAST).play("gm spawn creature_1 40 70", "move 38 40", "wait 1s")
    assert degrees(run, "hero") == 90
    assert degrees(run.play("move 38 42", "wait 1s"), "hero") == 180
    assert degrees(run.play(f"gm place {OGRE} 70 42", f"attack {OGRE}"), "hero") == 270


# The end of a chase

CAUGHT_UP = row("movement_ended 5", "talk 0")


def test_a_chaser_tells_its_script_once_that_it_has_caught_up(smart):
    run = smart(CAUGHT_UP).play("gm spawn creature_1 40 50", PULL, "wait 3s")
    assert run.said() == [(1100, "0")]  # It sets off at 50 ms, and 7 yd take 1,001 ms.


def test_one_that_is_at_contact_already_has_no_chase_to_end(smart):
    assert smart(CAUGHT_UP).play("gm spawn creature_1 40 43", PULL, "wait 1s").said() == []


def test_a_chaser_that_comes_round_a_wall_stops_once_it_is_near_and_in_sight(smart):
    run = smart(IDLE, wall={(x, 50) for x in range(38, 43)})
    run.play("gm spawn creature_1 40 60", PULL, "wait 5s")
    # It heads for the victim itself, and looks every 400 ms, which is 2.8 yd of its run.
    assert 0.2 <= unit(run).yards_to(unit(run, "hero")) <= 3


@pytest.mark.parametrize(("y", "stops_at"), [(60, 42.85), (61, 41.05)])
def test_a_chaser_looks_every_400_ms_whether_it_is_near_enough(smart, y, stops_at):
    # With no sight it heads for the victim itself, from 50 ms. It looks at 100 ms, and then after
    # every 2.8 yd, whether it is within 3 yd.
    run = smart(IDLE, wall={(x, 55) for x in range(80)})
    run.play(f"gm spawn creature_1 40 {y}", PULL, "wait 50ms")
    run.play("gm terrain field 0 55 79 55 floor", "wait 4s")
    assert (40, stops_at) == exact(run)


def test_two_that_chase_each_other_keep_no_angle(smart):
    run = smart(wave("set_ranged_movement 2 180"), sql=template("faction = 11", 2))
    run.play(SPAWN, "gm spawn creature_2 13 10", f"gm threat {OGRE} {GUIDE}", "wait 1s")
    assert run.actor(GUIDE).target == OGRE
    assert run.play(WAVE, "wait 2s").all("moved") == []


def test_a_chaser_takes_its_angle_from_the_facing_of_a_creature_that_ignores_it(smart):
    rows = wave("set_ranged_movement 2 90"), row("respawn", "set_react_state 0", of=2)
    turn = row("respawn", "face 0 0 90", of=2)
    run = smart(*rows, turn, sql=template("faction = 11", 2))
    run.play("gm spawn creature_1 20 17", "gm spawn creature_2 20 20", f"gm threat {OGRE} {GUIDE}")
    # The guide looks west, so a quarter turn on is south of it.
    assert exact(run.play(WAVE, "wait 2s")) == (20, 23.5)


@pytest.mark.parametrize(("start", "moves"), [("32 47", False), ("33 48", True), ("25 40", False)])
def test_a_ranged_chaser_is_in_place_up_to_45_degrees_off_and_at_its_full_gap(smart, start, moves):
    run = smart(wave("set_ranged_movement 12 90"))
    run.play(f"gm spawn creature_1 {start}", PULL, WAVE, "wait 1s")
    assert bool(run.all("moved")) == moves


def test_two_chasers_on_one_field_part_but_stay_half_a_yard_inside_their_reach(smart):
    run = smart(IDLE).play(*["gm spawn creature_1 50 50"] * 2, PULL, "gm threat creature_1_2 hero")
    run.play("wait 3s")
    fields = {run.actor(key).at for key in (OGRE, "creature_1_2")}
    assert len(fields) == 2
    assert all(math.dist(each, (40, 40)) <= 4.5 for each in fields)


def test_a_chaser_follows_its_new_victim_and_not_its_old(smart):
    run = smart(IDLE).play("gm spawn creature_1 40 43", "gm place ally 40 56", PULL, "wait 1s")
    run.play(f"gm threat {OGRE} ally", "wait 3s", "gm place ally 40 63", "wait 2s")
    assert (exact(run), list(unit(run, "hero").pursuers)) == ((40, 60), [])


# Following

FOLLOW = wave("follow 2", "invoker")
ARRIVED = row("movement_ended 14", "talk 0")


def test_a_follower_tells_its_script_once_of_each_arrival(smart):
    run = smart(FOLLOW, ARRIVED).play(
        "gm spawn creature_1 40 30", WAVE, "wait 2s", f"gm hit {OGRE} 1"
    )
    assert len(run.play("wait 1s").said()) == 1
    assert len(run.play("gm place hero 41 40", "wait 1s").said()) == 2


def test_a_follower_stands_for_a_cast_and_then_goes_on(smart):
    slow = f"UPDATE spell_dbc SET CastingTimeIndex = 5 WHERE ID = {MARK};"
    run = smart(FOLLOW, nod(f"cast {MARK}"), ARRIVED, sql=slow)
    run.play("gm spawn creature_1 40 10", WAVE, "wait 1s", NOD, "wait 1900ms")
    assert (run.actor(OGRE).at, run.said()) == ((40, 17), [])
    assert exact(run.play("wait 4s")) == (40, 36.4)


def test_a_follower_whose_leader_leaves_takes_up_its_patrol_again(smart):
    rows = wave("follow 2", "closest_creature 2"), row("movement_ended 2 1", "talk 1")
    run = patroller(smart, *rows).play("gm spawn creature_2 10 20", WAVE, "wait 3s")
    assert run.said() == []
    assert texts(run.play(f"gm despawn {GUIDE}", "wait 5s")) == ["1"]


@pytest.mark.parametrize(("yards", "moves"), [(2.1, False), (2.2, True)])
def test_a_creature_leads_its_follower_on_only_when_it_has_left_its_slack(smart, yards, moves):
    # With a gap of 2.1 yd, the square of the slack is 0.25 + 2 × 2.1, which makes it 2.11 yd.
    rows = after(0, "follow 2", "closest_creature 1", of=2), wave("teleport 0", at=(10 + yards, 10))
    run = smart(*rows).play(SPAWN, "gm spawn creature_2 10 5", "wait 1s", WAVE, "wait 1s")
    assert (10 + yards * moves, 6.4) == exact(run, GUIDE)


def test_a_follower_keeps_the_speed_of_its_leaders_line_and_else_of_its_gait(smart):
    rows = after(0, "follow 0", "closest_creature 1", of=2), wave("jump 3 1", at=(40, 10))
    run = smart(*rows, row("respawn", "set_run 0")).play(SPAWN, "gm spawn creature_2 10 30")
    assert speed(run.play("wait 200ms"), GUIDE) == 2.5
    assert speed(run.play(WAVE, "wait 1s"), GUIDE) == 3


def test_a_creature_does_not_follow_itself(smart):
    run = smart(wave("follow_in_formation 1 1 300"))
    assert run.play(SPAWN, WAVE, "wait 1s").all("moved") == []
