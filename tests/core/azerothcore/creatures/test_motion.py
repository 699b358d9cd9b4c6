"""Lines, speeds and the slots of movers. These pin our rules."""

import math
from collections import Counter

import pytest

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.motion import random_spot
from tests.core.azerothcore.scenes import (
    AURAS,
    EAST,
    IDLE,
    NOD,
    PULL,
    WAVE,
    degrees,
    exact,
    nod,
    speed,
    template,
    texts,
    times,
    unit,
    wave,
)
from tests.smart_arena import OGRE, after, insert, path, row

SPAWN = "gm spawn creature_1 10 10"


def test_angles_run_from_north_towards_west():
    assert geometry.direction(math.pi / 2) == 1j
    assert geometry.bearing(1 + 2j, 1 + 1j) == pytest.approx(1.5 * math.pi)
    assert geometry.towards(1 + 1j, 4 + 5j, 10) == 7 + 9j
    assert geometry.towards(1 + 1j, 1 + 1j, 2) == 3 + 1j


@pytest.mark.parametrize(("credit_type", "is_boss"), [(0, True), (1, False)])
def test_one_whose_death_ends_an_encounter_neither_limps_nor_is_thrown(smart, credit_type, is_boss):
    # ObjectMgr::LoadInstanceEncounters marks it. A credit of type 1 is a spell's id.
    sql = insert("instance_encounters", {"entry": 9, "creditType": credit_type, "creditEntry": 1})
    run = smart(EAST, sql=sql).play(SPAWN, f"gm set {OGRE} health=100", WAVE)
    assert (speed(run) == 7) == is_boss
    assert ("being_thrown" in run.world.actors[OGRE].spec.immune_to) == is_boss


def test_the_side_counts_as_in_front():
    others = (6 + 9j, 5 + 9j, 4 + 9j)
    assert [geometry.is_in_front(5 + 5j, 0, each) for each in others] == [True, True, False]
    assert [geometry.is_in_front(5 + 5j, math.pi / 2, each) for each in (9 + 6j, 9 + 4j)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("actions", "line", "yards_per_s"),
    [
        ([], "", 7),
        (["set_run 0"], "", 2.5),
        (["set_run 0", "set_run 1"], "", 7),
        (["set_run 0", "set_movement_flags 1"], "", 7),
        ([], f"gm aura {OGRE} slow", 3.5),
        ([], f"gm aura {OGRE} sprint", 14),
        (["set_run 0"], f"gm aura {OGRE} slow", 1.25),
        (["set_run 0"], f"gm aura {OGRE} sprint", 2.5),
        ([], f"gm hit {OGRE} 700", 7),
        ([], f"gm hit {OGRE} 900", 7 * 0.67),
        ([], f"gm set {OGRE} health=200", 7 * 0.84),
    ],
)
def test_a_line_is_timed_again_when_the_speed_changes(smart, actions, line, yards_per_s):
    run = smart(EAST, *(row("respawn", each) for each in actions), toml=AURAS)
    run.play(SPAWN, WAVE, line, "wait 1s")
    assert (10 + yards_per_s, 10) == exact(run)


@pytest.mark.parametrize(
    ("action", "yards_per_s"),
    [
        ("set_speed 1 1 5", 10.5),
        ("set_speed 0 2 0", 7),
        ("set_speed 3 2 0", 7),
        ("set_fly 1 200", 14),
        ("set_fly 1", 7),
    ],
)
def test_a_script_changes_the_speed_of_a_run_under_way(smart, action, yards_per_s):
    run = smart(EAST, row("emote_received 2", action)).play(SPAWN, WAVE, "wait 1s")
    assert (17 + yards_per_s, 10) == exact(run.play(f"emote 2 {OGRE}", "wait 1s"))


def test_a_walk_has_its_own_rate(smart):
    walk = row("respawn", "set_run 0")
    assert speed(smart(EAST, walk, sql=template("speed_walk = 2")).play(SPAWN, WAVE)) == 5
    assert speed(smart(EAST, walk, row("respawn", "set_speed 0 3 0")).play(SPAWN, WAVE)) == 7.5


def test_a_creature_that_cannot_move_takes_no_order_but_a_jump(smart):
    jump = row("emote_received 2", "jump 10 10", at=(20, 10))
    run = smart(EAST, jump, row("movement_ended 16", "talk 0"), sql=template("unit_flags = 4"))
    assert run.play(SPAWN, WAVE, "wait 1s").all("moved") == []
    assert (run.play(f"emote 2 {OGRE}", "wait 2s").actor(OGRE).at, run.said()) == (
        (20, 10),
        [(2050, "0")],
    )


def test_a_rooted_template_does_not_chase(smart):
    sql = insert("creature_template_movement", {"creatureid": 1, "rooted": 1})
    assert smart(EAST, sql=sql).play(SPAWN, PULL, "wait 2s").all("moved") == []


@pytest.mark.parametrize(
    "line", [f"gm aura {OGRE} stun 1s", f"gm aura {OGRE} freeze 1s", f"emote 2 {OGRE}"]
)
def test_a_trip_that_is_held_up_ends_where_it_stands(smart, line):
    rows = row("emote_received 2", "set_root 1"), after(2000, "set_root 0")
    run = smart(EAST, *rows, row("movement_ended 8 1", "talk 0")).play(SPAWN, WAVE, "wait 1s", line)
    assert exact(run.play("wait 2s")) == (17, 10)
    assert 2000 <= run.said()[0][0] <= 2100


def test_a_rooted_creature_does_not_set_off(smart):
    run = smart(EAST, row("respawn", "set_root 1")).play(SPAWN, WAVE, "wait 1s")
    assert exact(run) == (10, 10)


def test_a_trip_to_where_it_stands_is_a_small_step_forward(smart):
    run = smart(row("emote_received 1", "move_to 1", "position", at=(10, 10)))
    assert exact(run.play(SPAWN, WAVE, "wait 1s")) == (10, 9.8)


@pytest.mark.parametrize(("target_o", "facing"), [(0, 270), (0.5, 29)])
def test_it_ends_a_trip_facing_the_rows_angle_or_else_the_way_it_came(smart, target_o, facing):
    run = smart(row("emote_received 1", "move_to 1", "position", at=(15, 10), target_o=target_o))
    assert degrees(run.play(SPAWN, WAVE, "wait 1s")) == facing


def test_a_controlled_trip_is_finished_before_an_ordinary_one_begins(smart):
    first = row("emote_received 1", "move_to 2 0 1", "position", at=(10, 17))
    run = smart(first, EAST, row("movement_ended 8 2", "talk 0")).play(SPAWN, WAVE, "wait 12s")
    assert (run.said(), run.actor(OGRE).at) == ([(1050, "0")], (70, 10))


def test_a_line_beyond_the_map_ends_on_its_edge(smart):
    for goal, edge in (((-9, -9), (0, 0)), ((90, 90), (79, 79))):
        run = smart(row("emote_received 1", "move_to 1", "position", at=goal))
        assert run.play(SPAWN, WAVE, "wait 17s").actor(OGRE).at == edge


def test_a_way_round_a_wall_takes_about_as_long_as_its_corners_say(smart):
    wall = {(20, y) for y in range(20)}
    rows = (
        row("emote_received 1", "move_to 1", "position", at=(30, 10)),
        row("movement_ended", "talk 0"),
    )
    ((ms, _),) = smart(*rows, wall=wall).play(SPAWN, WAVE, "wait 6s").said()
    assert 2 * math.hypot(10, 10) / 7 < ms / 1000 < 2 * math.hypot(11, 11) / 7


def test_a_teleport_ends_its_line_and_turns_it(smart):
    hop = row("emote_received 2", "teleport 0", at=(60, 60), target_o=1)
    run = smart(EAST, hop).play(SPAWN, WAVE, "wait 1s", f"emote 2 {OGRE}", "wait 1s")
    assert (run.one("teleported").to, run.actor(OGRE).at, degrees(run)) == ((60, 60), (60, 60), 57)


def test_placing_a_creature_ends_its_trip_and_moves_its_home(smart):
    run = smart(EAST).play(SPAWN, WAVE, "wait 1s", f"gm place {OGRE} 40 55", "wait 1s")
    assert run.actor(OGRE).at == (40, 55)
    run.play(PULL, "wait 1s", f"gm place {OGRE} 45 45", "gm despawn hero", "wait 3s")
    assert run.actor(OGRE).at == (40, 55)


def test_a_player_who_takes_control_ends_its_line_and_it_chases_again_on_release(smart):
    run = smart(EAST).play(
        "gm spawn creature_1 40 70", PULL, "wait 1s", f"control {OGRE}", "wait 1s"
    )
    assert run.actor(OGRE).at == (40, 63)
    assert run.play(f"release {OGRE}", "wait 4s").all("swung")


# Lines


def test_a_fighters_steps_are_told_in_the_tick_that_it_takes_them(smart):
    run = smart(IDLE).play("gm spawn creature_1 40 50", "wait 1s", PULL, "wait 2s")
    # It sets off in the next tick, and a field begins half a yard before its centre.
    entered = [1050 + 1000 * (yards - 0.5) / 7 for yards in range(1, 8)]
    lags = [told - ms for told, ms in zip(times(run, "moved"), entered, strict=True)]
    assert all(0 <= lag <= 51 for lag in lags)


def test_a_corner_is_not_one_of_the_points_that_it_was_sent_to(smart):
    rows = wave("start_escort 2 5"), row("escort_reached", "talk 0")
    run = smart(*rows, sql=path("waypoints", 5, (30, 10)), wall={(20, y) for y in range(15)})
    assert run.play(SPAWN, WAVE, "wait for said").actor(OGRE).at == (30, 10)


@pytest.mark.parametrize(
    ("goal", "behind_it", "in_the_open"),
    [
        ((34, 26), [(22, 20), (26, 22)], [(22, 26), (34, 10), (50, 40), (24, 16)]),
        ((31, 24), [(20, 24), (29, 24)], [(31, 10), (45, 24), (40, 50)]),
        ((30, 14), [(30, 25), (30, 40)], [(30, 23), (10, 30), (50, 44)]),
    ],
)
def test_a_line_bends_only_for_a_pillar_that_stands_on_it(smart, goal, behind_it, in_the_open):
    run = smart(wave("move_to", "position", at=goal), wall={(30, 24)}).play(SPAWN)
    for x, y in (*behind_it, *in_the_open):
        run.play(f"gm place {OGRE} {x} {y}", WAVE)
        assert (len(unit(run).motion.legs) > 1) == ((x, y) in behind_it)


@pytest.mark.parametrize(
    ("action", "line", "yards_per_s"),
    [
        ("set_run 0", f"gm aura {OGRE} sprint", 2.5),
        ("set_run 1", f"gm set {OGRE} health=280", 7 * 0.97),
    ],
)
def test_a_speed_is_a_whole_percentage_of_its_gaits(smart, action, line, yards_per_s):
    run = smart(EAST, row("respawn", action), toml=AURAS)
    assert speed(run.play(SPAWN, line, WAVE)) == pytest.approx(yards_per_s)


def test_a_jump_keeps_its_own_speed_when_the_jumper_is_slowed(smart):
    run = smart(wave("jump 10 10", at=(40, 10)), toml=AURAS)
    assert exact(run.play(SPAWN, WAVE, f"gm aura {OGRE} slow", "wait 1s")) == (20, 10)


# Teleports and places


@pytest.mark.parametrize(("x", "teleports"), [(10.25, 0), (60.25, 1)])
def test_a_teleport_is_exact_and_is_told_only_when_the_field_changes(smart, x, teleports):
    run = smart(wave("teleport 0", at=(x, 10))).play(SPAWN, WAVE)
    assert (exact(run), len(run.all("teleported"))) == ((x, 10), teleports)


def test_a_teleport_ends_a_walk_that_a_command_began(smart):
    run = smart(wave("teleport 0", at=(60, 10))).play(SPAWN, f"as {OGRE} move 10 60", WAVE)
    assert run.play("wait 1s").actor(OGRE).at == (60, 10)


def test_one_that_is_teleported_into_a_wall_is_shown_beside_it(smart):
    wall = {(x, y) for x in range(60, 70) for y in range(30)}
    run = smart(wave("teleport 0", at=(60, 10)), wall=wall).play(SPAWN, WAVE)
    assert run.actor(OGRE).at == (59, 10)


def test_random_spots_lie_all_round_and_at_any_distance_up_to_the_radius(smart):
    run = smart(IDLE).play(SPAWN)
    offsets = [random_spot(unit(run), 5 + 5j, 10) - (5 + 5j) for _ in range(4000)]
    yards = sorted(map(abs, offsets))
    assert (yards[0], yards[-1]) == pytest.approx((0, 10), abs=1e-6)
    assert yards[2000] == pytest.approx(5, abs=0.3)
    sectors = Counter(int(math.degrees(geometry.bearing(0, each)) // 30) for each in offsets)
    assert all(260 < sectors[each] < 410 for each in range(12))


# Slots

LEAP = nod("jump 10 10", at=(10, 20))


def test_an_order_that_is_replaced_while_it_waits_is_never_heard_of(smart):
    rows = [wave(f"move_to {n}", "position", at=(10 + 7 * n, 20)) for n in (1, 2)]
    rows += [row(f"movement_ended 8 {n}", f"talk {n}") for n in (1, 2)]
    run = smart(LEAP, *rows).play(SPAWN, NOD, WAVE, "wait 4s")
    assert (texts(run), run.actor(OGRE).at) == (["2"], (24, 20))


def test_an_order_that_has_waited_for_one_jump_does_not_begin_again_after_the_next(smart):
    run = smart(LEAP, EAST).play(SPAWN, NOD, WAVE, "wait 2s")
    assert run.actor(OGRE).at[0] > 15
    assert run.play(NOD, "wait 3s").actor(OGRE).at == (10, 20)


def test_wandering_that_is_ordered_in_a_fight_begins_where_the_fight_ends(smart):
    run = smart(wave("wander 3")).play("gm spawn creature_1 40 60", PULL, WAVE, "wait 3s")
    run.play("gm despawn hero", "wait 12s")
    assert math.dist(run.actor(OGRE).at, (40, 43)) < 4
