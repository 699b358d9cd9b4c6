"""Patrols and escorts. The values are worked out from the server's movement generators."""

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
    wave,
)
from tests.smart_arena import MARK, OGRE, after, insert, path, row

SPAWN = "gm spawn creature_1 10 10"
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


@pytest.mark.parametrize(("delay_ms", "second_ms"), [(0, 4150), (100, 4200), (1000, 5100)])
def test_the_tick_of_an_arrival_counts_as_the_first_of_its_delay(smart, delay_ms, second_ms):
    # It sets off at 50 ms, and each 5 yd take 2,001 ms.
    sql = f"UPDATE waypoint_data SET delay = {delay_ms} WHERE point = 1;"
    run = patroller(smart, *REACHED, sql=sql).play("wait 5200ms")
    assert run.said() == [(2100, "1"), (second_ms, "2")]


def test_a_points_facing_counts_only_with_a_delay(smart):
    rows = after(0, "start_path 6"), row("path_ended", "talk 0")
    sql = path("waypoint_data", 6, (15, 10)) + "UPDATE waypoint_data SET orientation = 1;"
    assert degrees(smart(*rows, sql=sql).play(SPAWN, "wait for said")) == 270


def test_a_patrol_stands_for_a_cast(smart):
    slow = f"UPDATE spell_dbc SET CastingTimeIndex = 5 WHERE ID = {MARK};"
    run = patroller(smart, wave(f"cast {MARK}"), *REACHED, sql=slow)
    assert seconds(run.play("wait 1s", WAVE, "wait 4s")) == [(4, "1")]


@pytest.mark.parametrize(
    ("wait", "home", "lag_yards"), [("1250ms", (13, 10), 1), ("3s", (15, 10), 0)]
)
def test_a_patrols_home_is_wherever_it_has_got_to(smart, wait, home, lag_yards):
    rows = wave("stop_movement"), wave("wander 0"), row("reached_home", "talk 0")
    run = patroller(smart, *rows, sql="UPDATE waypoint_data SET delay = 9000;")
    run.play(f"wait {wait}", WAVE, PULL, "wait 1s", "gm despawn hero", "wait for said")
    assert math.dist(run.actor(OGRE).at, home) <= lag_yards


def test_a_patrol_goes_on_to_the_same_point_after_an_order(smart):
    run = patroller(smart, wave("move_to 1", "position", at=(15, 5)), *REACHED)
    run.play("wait 1s", WAVE, "wait for said")
    assert (texts(run), run.actor(OGRE).at) == (["1"], (15, 10))


def test_a_patrol_that_was_stopped_goes_on_when_it_is_resumed(smart):
    run = patroller(smart, wave("stop_movement"), nod("resume_movement"), *REACHED)
    assert seconds(run.play("wait 1s", WAVE, "wait 1s", NOD, "wait 2s")) == [(3, "1")]


@pytest.mark.parametrize(("delay_ms", "second"), [(0, 2), (3000, 5)])
def test_resuming_a_patrol_that_is_walking_holds_it_up_for_the_delay(smart, delay_ms, second):
    run = patroller(smart, nod(f"resume_movement {delay_ms}"), *REACHED)
    assert seconds(run.play("wait 1s", NOD, "wait for said")) == [(second, "1")]


def test_a_pause_and_its_end_count_from_the_tick_of_the_order(smart):
    run = patroller(smart, wave("pause_movement"), nod("resume_movement 1000"), *REACHED)
    assert run.play(WAVE, "wait 1s", NOD, "wait 4s").said() == [(4050, "1")]
    run = patroller(smart, wave("pause_movement 1000"), *REACHED)
    assert run.play(WAVE, "wait 4s").said() == [(3050, "1")]


def one_way(smart, *rows):
    """An ogre that has walked path 5 once, to 15,10."""
    run = smart(
        row("respawn", "start_path 5"), *rows, sql=path("waypoint_data", 5, (12, 10), (15, 10))
    )
    return run.play(SPAWN, "wait 3s")


def test_a_path_that_does_not_repeat_is_not_taken_up_again_after_a_fight(smart):
    run = one_way(smart, wave("wander 0"), row("reached_home", "talk 0"))
    run.play(WAVE, PULL, "wait 1s", "gm despawn hero", "wait for said")
    steps = len(run.all("moved"))
    assert len(run.play("wait 3s").all("moved")) == steps


def test_a_finished_path_stops_the_line_of_an_order_that_is_taken_back(smart):
    run = one_way(smart, EAST, nod("stop_motion 0 1")).play(WAVE, "wait 1s", NOD, "wait 1s")
    assert exact(run) == (22, 10)


def test_a_patrol_with_no_points_stands_and_evades_to_its_home(smart):
    run = smart(after(0, "start_path 5")).play(SPAWN, "wait 1s", PULL, "wait 1s")
    assert run.play("gm despawn hero", "wait 2s").actor(OGRE).at == (10, 10)


def test_a_template_that_patrols_takes_its_path_from_its_addon(smart):
    sql = template("movementtype = 2") + path("waypoint_data", 5, (15, 10))
    sql += insert("creature_template_addon", {"entry": 1, "path_id": 5})
    assert smart(IDLE, sql=sql).play(SPAWN, "wait 3s").actor(OGRE).at == (15, 10)


def test_a_path_alone_does_not_make_a_creature_patrol(smart):
    assert patroller(smart, movementtype=0).play("wait 2s").all("moved") == []


def test_an_escort_counts_the_points_that_it_passes(smart):
    rows = [row(f"movement_ended 17 {n}", f"talk {n}") for n in (1, 2)]
    run = smart(wave("start_escort 2 5"), *rows, sql=path("waypoints", 5, (17, 10), (24, 10)))
    assert run.play(SPAWN, WAVE, "wait 3s").said() == [(1050, "1"), (2050, "2")]
