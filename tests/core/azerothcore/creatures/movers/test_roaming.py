"""Wandering, stumbling and fleeing. These pin our rules."""

import math
from itertools import pairwise

import pytest

from drypull_core.azerothcore.creatures import geometry
from tests.core.azerothcore.scenes import (
    AURAS,
    EAST,
    NOD,
    PULL,
    WAVE,
    degrees,
    exact,
    nod,
    patroller,
    speed,
    unit,
    wave,
)
from tests.smart_arena import IMP, MARK, OGRE, after, row

SPAWN = "gm spawn creature_1 10 10"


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


def test_a_wanderer_that_has_not_yet_strolled_evades_to_the_middle_of_its_ground(smart):
    run = smart(wave("teleport 0", at=(30, 30)), wave("wander 5"), row("reached_home", "talk 0"))
    run.play(SPAWN, WAVE, PULL, "wait 1s", "gm despawn hero", "wait for said")
    assert run.actor(OGRE).at == (30, 30)


def test_a_wanderer_evades_to_the_end_of_its_last_stroll_and_does_not_turn_there(smart):
    run = smart(wave("wander 20"), row("reached_home", "talk 0"))
    run.play("gm spawn creature_1 40 60", WAVE, "wait for moved")
    end = unit(run).motion.legs[-1].end
    run.play(PULL, "wait 5s")
    way_back = math.degrees(geometry.bearing(unit(run).spot, end))
    run.play("gm despawn hero", "wait for said")
    assert (unit(run).spot, degrees(run)) == (end, round(way_back))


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


def first_trips(smart, gap_yards):
    """Return the goals of many flights from an ogre, as offsets in yards north and west."""
    run = smart(wave("flee", "closest_creature 4 50"))
    run.play(f"gm spawn creature_1 {37 - gap_yards} 40", "gm spawn creature_4 40 40")
    imp, offsets = unit(run, IMP), []
    for _ in range(20):
        run.play(f"gm place {IMP} 40 40", WAVE, "wait 50ms")
        offsets.append(imp.motion.legs[-1].end + 40 + 40j)
    return offsets


@pytest.mark.parametrize(("gap_yards", "away"), [(-2, False), (1, True), (27, True), (28, False)])
def test_one_flees_in_any_direction_from_a_terror_that_touches_it_or_is_28_yards_off(
    smart, gap_yards, away
):
    assert all(each.imag <= 0 for each in first_trips(smart, gap_yards)) == away


def test_one_that_is_just_far_enough_runs_about_by_a_share_of_15_yards(smart):
    assert all(5 < abs(each) < 20.3 for each in first_trips(smart, 28))


def test_a_wanderer_that_begins_a_cast_stands(smart):
    slow = f"UPDATE spell_dbc SET CastingTimeIndex = 5 WHERE ID = {MARK};"
    run = smart(wave("wander 30"), nod(f"cast {MARK}"), sql=slow)
    run.play("gm spawn creature_1 40 40", WAVE, "wait for moved", NOD, "wait 50ms")
    assert exact(run) == exact(run.play("wait 1900ms")).expected


def test_a_wanderer_sets_off_in_the_tick_in_which_its_pause_ends(smart):
    run = smart(wave("wander 30"), wave("pause_movement 1000")).play(SPAWN, WAVE, "wait 950ms")
    assert not unit(run).motion.legs
    assert unit(run.play("wait 50ms")).motion.legs


def test_wanderers_first_set_off_within_four_seconds(smart):
    run = smart(row("respawn", "wander 30")).play(*["gm spawn creature_1 40 40"] * 12)
    waiting = [unit(run, f"creature_1_{n}") for n in range(1, 13)]
    for _ in range(8):
        run.play("wait 500ms")
        waiting = [each for each in waiting if not each.motion.yards_per_s]
    assert waiting == []


@pytest.mark.parametrize("aura", ["fear", "daze"])
def test_a_fright_ends_the_trip_that_it_was_on(smart, aura):
    run = smart(EAST, toml=AURAS).play(SPAWN, WAVE, "wait 1s", f"gm aura {OGRE} {aura}")
    assert (exact(run), list(unit(run).motion.legs)) == ((17, 10), [])
