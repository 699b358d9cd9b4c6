"""Patrolling, wandering, fleeing, chasing and following. These pin our rules."""

import math
from itertools import pairwise

import pytest

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.roster import unit_of
from tests.smart_arena import GUIDE, IMP, OGRE, SLOW_BOLT, after, insert, path, row, spawn

SPAWN = "gm spawn creature_1 10 10"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
EAST = row("emote_received 1", "move_to 1", "position", at=(70, 10))
AURAS = """[auras.slow]\nspeed_pct = -50\n[auras.sprint]\nspeed_pct = 100
[auras.fear]\nfears = true\n[auras.daze]\nconfuses = true\n"""


def template(columns, entry=1):
    return f"UPDATE creature_template SET {columns} WHERE entry = {entry};"


def unit(run, key=OGRE):
    return unit_of(run.world, run.world.actors[key])


def exact(run, key=OGRE):
    """Return where a creature is now, in fields. Between its updates it may be a yard behind."""
    unit(run, key).motion.catch_up()
    return pytest.approx(run.world.actors[key].exact, abs=0.03)


def degrees(run, key=OGRE):
    return round(math.degrees(unit(run, key).orientation)) % 360


def speed(run):
    return unit(run).motion.yards_per_s


def patroller(smart, *rows, nodes=((15, 10), (15, 15)), sql="", **columns):
    sql = (
        spawn("creature", 7, 1, (10, 10), **{"movementtype": 2} | columns)
        + path("waypoint_data", 5, *nodes)
        + sql
    )
    sql += insert("creature_addon", {"guid": 7, "path_id": 5})
    toml = f'[actors.{OGRE}]\ntemplate = "creature_1"\nguid = 7\nat = [10, 10]\n'
    return smart(after(0, "set_active 0"), *rows, sql=sql, toml=toml + AURAS)


REACHED = [row(f"movement_ended 2 {n}", f"talk {n}") for n in (1, 2)]


def seconds(run):
    return [(round(ms / 1000), text) for ms, text in run.said()]


def test_a_patrol_walks_round_its_path_for_ever(smart):
    run = patroller(smart, *REACHED).play("wait 7s")
    assert seconds(run) == [(2, "1"), (4, "2"), (6, "1")]


def test_a_patrol_starts_at_its_spawns_current_point(smart):
    assert seconds(patroller(smart, *REACHED, currentwaypoint=1).play("wait 3s")) == [(3, "2")]
    assert seconds(patroller(smart, *REACHED, currentwaypoint=2).play("wait 3s")) == [(2, "1")]


@pytest.mark.parametrize(
    ("columns", "yards_per_s"), [("move_type = 1", 7), ("move_type = 2", 7), ("velocity = 4", 4)]
)
def test_a_point_says_how_fast_to_go_to_it(smart, columns, yards_per_s):
    run = patroller(smart, sql=f"UPDATE waypoint_data SET {columns};").play("wait 100ms")
    assert speed(run) == yards_per_s


@pytest.mark.parametrize(("orientation", "facing"), [(1, 57), (0, 270)])
def test_a_patrol_waits_at_a_point_facing_its_way(smart, orientation, facing):
    sql = f"UPDATE waypoint_data SET delay = 3000, orientation = {orientation} WHERE point = 1;"
    run = patroller(smart, *REACHED, sql=sql).play("wait 4s")
    assert degrees(run) == facing
    assert seconds(run.play("wait 4s")) == [(2, "1"), (7, "2")]


def test_a_stunned_patrol_goes_on_afterwards(smart):
    run = patroller(smart, *REACHED).play("wait 1s", f"gm aura {OGRE} stun 3s", "wait 5s")
    assert seconds(run) == [(5, "1")]


@pytest.mark.parametrize(
    ("pause", "resume", "second"),
    [("3000", "0", 5), ("0", "0", 3), ("0", "2000", 5), ("9000", "2000", 5)],
)
def test_resuming_ends_an_endless_pause_or_sets_a_new_wait(smart, pause, resume, second):
    rows = after(1000, f"pause_movement {pause}"), after(2000, f"resume_movement {resume}")
    assert seconds(patroller(smart, *rows, *REACHED).play("wait 6s"))[0] == (second, "1")


def test_a_patrol_evades_to_its_next_point_and_goes_on(smart):
    run = patroller(smart, row("reached_home", "talk 0"), *REACHED).play("wait 3s", PULL, "wait 1s")
    run.play("gm despawn hero", "wait for said text=0")
    assert run.actor(OGRE).at == (15, 15)
    assert [text for _, text in run.play("wait 3s").said()] == ["1", "0", "2", "1"]


def trips(run, key=OGRE):
    """Return the times of its steps, split wherever it rested."""
    found = []
    for each in run.all("moved", actor=key):
        if not found or each.ms - found[-1][-1] > 2000:
            found.append([])
        found[-1].append(each.ms)
    return found


def test_a_wanderer_walks_round_its_spawn_and_rests_four_to_eight_seconds(smart):
    run = patroller(smart, after(0, "set_active 1"), movementtype=1, wander_distance=8).play(
        "wait 400s"
    )
    away = [math.dist(each.to, (10, 10)) for each in run.all("moved")]
    assert (7 < max(away) < 9, speed(run)) == (True, 2.5)
    walks = trips(run)
    rests = sorted(after[0] - before[-1] for before, after in pairwise(walks))
    assert 4000 <= rests[0] < 5500
    assert 7000 < rests[-3] < 9000
    assert {(x > 10, y > 10) for x, y in (each.to for each in run.all("moved"))} == {
        (east, south) for east in (False, True) for south in (False, True)
    }


@pytest.mark.parametrize(
    "columns", [{"movementtype": 1}, {"movementtype": 0, "wander_distance": 8}]
)
def test_wandering_needs_both_its_type_and_a_distance(smart, columns):
    assert patroller(smart, **columns).play("wait 10s").all("moved") == []


@pytest.mark.parametrize("stop", ["pause_movement", "wander 0", "set_root 1"])
def test_a_wanderer_can_be_stopped(smart, stop):
    run = patroller(smart, after(0, stop), movementtype=1, wander_distance=8)
    assert run.play("wait 20s").all("moved") == []


@pytest.mark.parametrize(
    "rows",
    [
        [after(0, "pause_movement 9000")],
        [after(0, "pause_movement"), after(4000, "resume_movement 5000")],
    ],
)
def test_a_wanderer_goes_on_after_its_pause(smart, rows):
    run = patroller(smart, *rows, movementtype=1, wander_distance=60).play("wait 11s")
    assert 9050 < run.all("moved")[0].ms < 9700


def test_a_wanderer_evades_to_the_middle_of_its_ground(smart):
    run = smart(
        after(0, "move_to 1", "position", at=(30, 30)),
        row("movement_ended 8", "wander 5"),
        row("reached_home", "talk 0"),
    )
    run.play(SPAWN, "wait 9s", PULL, "wait 1s", "gm despawn hero", "wait for said")
    assert run.actor(OGRE).at == (30, 30)


def test_a_wanderer_never_goes_where_no_walk_leads(smart):
    cell = {(x, y) for x in (9, 10, 11) for y in (9, 10, 11)} - {(10, 10)}
    run = smart(after(0, "wander 20"), wall=cell).play(SPAWN, "wait 29s")
    assert exact(run) == (10, 10)


# Fleeing


def test_one_that_flees_first_runs_away_from_its_terror_by_a_share_of_28_yards(smart):
    run = smart(row("emote_received 1", "flee", "creatures_within 4 20"))
    run.play("gm spawn creature_1 10 40", *["gm spawn creature_4 21 40"] * 60, WAVE, "wait 50ms")
    goals = [unit(run, f"creature_4_{n}").motion.legs[-1].end for n in range(1, 61)]
    yards = [abs(goal - complex(-40, -21)) for goal in goals]
    veers = [math.degrees(geometry.bearing(complex(-40, -21), goal)) - 270 for goal in goals]
    # The gap is 8 yd, so the trip is 40% to 130% of 20 yd, and ends on a field.
    assert (7 < min(yards) < 10, 24 < max(yards) < 27) == (True, True)
    assert (-26 < min(veers) < -15, 15 < max(veers) < 26) == (True, True)
    assert unit(run, IMP).motion.yards_per_s == 7


def test_one_that_is_far_enough_runs_about_by_a_share_of_15_yards(smart):
    run = smart(row("emote_received 1", "flee", "creatures_within 4 50"))
    run.play("gm spawn creature_1 2 40", *["gm spawn creature_4 40 40"] * 60, WAVE, "wait 50ms")
    trips = [unit(run, f"creature_4_{n}").motion.legs[-1].end + 40 + 40j for n in range(1, 61)]
    assert (5 < min(map(abs, trips)) < 8, 18 < max(map(abs, trips)) < 20.3) == (True, True)
    assert len({(each.real > 0, each.imag > 0) for each in trips}) == 4


@pytest.mark.parametrize("aura", ["fear", "daze"])
def test_a_frightened_creature_runs_about_and_stops_when_that_ends(smart, aura):
    run = smart(EAST, toml=AURAS).play(
        "gm spawn creature_1 40 50", f"gm aura {OGRE} {aura} 1s", "wait 9s"
    )
    # One that is only confused goes 2 yd at most, so it may be resting by then.
    assert (500 if aura == "fear" else 0) < run.all("moved")[-1].ms <= 1050


# Chasing and following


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
