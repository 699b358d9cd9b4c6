"""Where the actions that move and summon put things. These pin our rules."""

import math

import pytest

from drypull_core.azerothcore.creatures.roster import unit_of
from tests.core.azerothcore.scenes import AURAS, PULL, STRIPS, Scene, emotes, speed, unit
from tests.smart_arena import GUIDE, IMP, MAGE, OGRE, after, insert, path, row

SPAWN = "gm spawn creature_1 20 20\ngm spawn creature_2 30 20"
WAVE = f"emote 1 {OGRE}"
FACING_WEST = row("respawn", "face 0 0 90")
THE_GUIDE = "closest_creature 2"


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def exact(run, key=OGRE):
    return pytest.approx(run.world.actors[key].exact, abs=0.01)


def degrees(run, key=OGRE):
    return round(math.degrees(unit_of(run.world, run.world.actors[key]).orientation)) % 360


@pytest.mark.parametrize(
    ("order", "end"),
    [
        (wave("move_to", THE_GUIDE), (30, 20)),
        (wave("move_to", THE_GUIDE, target_x=3, target_y=-2), (32, 17)),
        (wave("move_to 0 0 0 2", THE_GUIDE), (26.5, 20)),
        (wave("move_to 0 0 0 2 1", THE_GUIDE), (25, 20)),
        (wave("move_to 0 0 0 0 1", THE_GUIDE), (27, 20)),
        (wave("move_to", target_x=3), (20, 17)),
        (wave("move_to", "random_point 0", at=(25, 25)), (25, 25)),
        (wave("move_forward 5"), (13, 20)),
        (wave("move_target_to", at=(25, 25)), (25, 25)),
        (wave("jump 10 10", at=(25, 25)), (25, 25)),
        (wave("jump 10 10", "random_point 0", at=(25, 25)), (25, 25)),
        (wave("jump 10 10 1", THE_GUIDE, target_x=3), (30, 17)),
        (wave("rise 3"), (19.8, 20)),
    ],
)
def test_an_order_ends_where_its_values_say(smart, order, end):
    run = smart(order, FACING_WEST).play(SPAWN, WAVE, "wait 2s")
    assert end == exact(run)
    assert (len(run.targets()), run.whys()) == (1, [])


@pytest.mark.parametrize(
    ("action", "target", "reason", "links"),
    [
        ("move_to", "victim", "no_target", False),
        ("jump 10 10 1", "victim", "no_target", True),
        ("jump 10 10", "invoker", "no_target", True),
        ("jump 0 10", "self", "no_effect", True),
        ("set_home", "invoker", "no_target", True),
        ("follow 1", "closest_object 1", "no_target", True),
        ("pause_escort 100", "self", "no_effect", True),
        ("start_escort 1 6", "self", "missing", True),
        ("start_path 6", "self", "missing", True),
        ("start_closest_path 6 7", "self", "missing", True),
        ("summon 4 8", "victim", "no_target", True),
        ("summon_object 1", "victim", "no_target", True),
        ("summon_object 1", "random_point 5 1", "no_target", True),
        ("summon_group 9", "self", "missing", True),
        ("summon_object_group 9", "self", "missing", True),
        ("run_list 99", "self", "missing", True),
        ("run_list 99", "invoker", "no_target", True),
        ("do_action 1", "invoker", "no_target", True),
        ("do_action 1 0 1", "self", "unmodelled", True),
        ("cast 1", "closest_object 1", "no_target", True),
    ],
)
def test_a_row_with_nothing_to_act_on_says_so(smart, action, target, reason, links):
    run = smart(wave(action, target, link=1), row("link", "talk 0"))
    run.play(SPAWN, "gm spawn object_1 5 5", WAVE, "wait 100ms")
    assert (run.whys(), run.targets(), bool(run.said())) == ([("creature_1:0", reason)], [], links)


@pytest.mark.parametrize(
    ("order", "facing"),
    [
        (wave("face 0 0 30"), 120),
        (wave("face 0 0 300"), 30),
        (wave("face"), 0),
        (wave("face", target_o=1), 0),
        (wave("turn_target 0", target_o=1), 0),
        (wave("face", "position", target_o=1), 57),
        (wave("face", THE_GUIDE), 270),
        (wave("face", "victim"), 90),
        (wave("turn_target 0"), 0),
        (wave("turn_target 1", target_o=1), 57),
        (wave("turn_target 3 19 2"), 270),
    ],
)
def test_it_turns_by_an_angle_to_one_or_to_someone(smart, order, facing):
    run = smart(order, FACING_WEST).play(SPAWN, WAVE)
    assert degrees(run) == run.all("cosmetic")[-1].value == facing


def test_a_random_turn_is_to_any_side(smart):
    run = smart(row("update 0 0 50 50", "face 0 1")).play(SPAWN, "wait 4s")
    assert {each.value // 90 for each in run.all("cosmetic")} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("action", "target", "stops"),
    [
        ("face 0 0 30", "self", True),
        ("face", THE_GUIDE, False),
        ("turn_target 3 19 2", "self", False),
        ("stop_motion 1", "self", True),
        ("stop_motion 0 0", "self", False),
        ("pause_movement", "self", True),
        ("follow", "self", True),
        ("combat_movement 0", "self", False),
    ],
)
def test_some_actions_end_a_trip_and_others_leave_it(smart, action, target, stops):
    run = smart(wave(action, target), row("respawn", "move_to 1", "position", at=(20, 41)))
    assert run.play(SPAWN, "wait 1s", WAVE, "wait 3s").actor(OGRE).at == (20, 27 if stops else 41)


def test_expiring_a_trip_tells_of_no_arrival(smart):
    rows = row("respawn", "move_to 1", "position", at=(20, 41)), row("movement_ended", "talk 0")
    assert (
        smart(wave("stop_motion 0 1"), *rows).play(SPAWN, "wait 1s", WAVE, "wait 3s").said() == []
    )


@pytest.mark.parametrize(
    ("order", "home", "facing"),
    [
        (wave("set_home"), (20, 27), 180),
        (wave("set_home 1"), (20, 20), 0),
        (wave("set_home", "position", at=(25, 25), target_o=1), (25, 25), 57),
    ],
)
def test_an_evade_ends_at_the_home_that_was_set(smart, order, home, facing):
    run = smart(order, row("respawn", "move_to 1", "position", at=(20, 27))).play(
        SPAWN, "wait 2s", WAVE
    )
    run.play(f"gm threat {OGRE} hero", "wait 1s", "gm despawn hero", "wait 3s")
    assert (run.actor(OGRE).at, degrees(run), len(run.targets())) == (home, facing, 1)


@pytest.mark.parametrize(("world_map", "at", "arrives"), [(0, (9, 9), True), (0, (99, 9), False)])
def test_a_player_is_teleported_only_to_a_field_of_the_scenario(smart, world_map, at, arrives):
    run = smart(wave(f"teleport {world_map}", "invoker", at=at)).play(SPAWN, WAVE)
    assert run.actor("hero").at == (at if arrives else (40, 40))
    assert [each.value for each in run.all("cosmetic")] == ([] if arrives else [world_map])


def test_chasing_can_be_switched_off_and_on_in_a_fight(smart):
    run = smart(wave("combat_movement 0"), row("emote_received 2", "combat_movement 1"))
    run.play("gm spawn creature_1 40 70", f"gm threat {OGRE} hero", "wait 1s", WAVE, "wait 2s")
    assert run.actor(OGRE).at == (40, 63)
    assert exact(run.play(f"emote 2 {OGRE}", "wait 4s")) == (40, 43.5)


@pytest.mark.parametrize(
    ("shape", "places"),
    [
        (1, [(1, 90), (1, 180), (1, 270)]),
        (1, [(1, 90), (1, 180), (1, 270), (1, 0)]),
        (1, [(1, 72 * n) for n in range(1, 6)]),
        (2, [(1, 90), (1, 150), (1, 210)]),
        (3, [(1, 270), (1, 330), (1, 30)]),
        (4, [(1, 0), (1, 180), (2, 0)]),
        (5, [(1, 90), (1, 270), (2, 90)]),
        (6, [(1, 135), (1, 225), (2, 135)]),
    ],
)
def test_each_formation_gives_a_rank_and_an_angle(smart, shape, places):
    run = smart(wave(f"follow_in_formation 1 {shape} 399", "creatures_within 4 20"))
    run.play(SPAWN, *["gm spawn creature_4 20 21"] * len(places), WAVE, "wait 2s")
    for number, (rank, angle) in enumerate(places, 1):
        yards, radians = 3 * rank + 1.5, math.radians(angle)
        assert (20 - yards * math.sin(radians), 20 - yards * math.cos(radians)) == exact(
            run, f"creature_4_{number}"
        )


def test_wandering_is_the_targets_or_else_its_own(smart):
    for target, walker in ((THE_GUIDE, GUIDE), ("none", OGRE)):
        run = smart(wave("wander 30", target)).play(SPAWN, WAVE, "wait 9s")
        assert {each.actor for each in run.all("moved")} == {walker}


@pytest.mark.parametrize(("table", "source"), [("waypoint_data", 0), ("waypoints", 1)])
def test_the_closest_path_is_the_one_that_starts_nearest(smart, table, source):
    sql = path(table, 5, (20, 30)) + path(table, 7, (20, 25), (25, 25)) + path(table, 8, (20, 21))
    run = smart(wave(f"start_closest_path 5 7 0 2 {source}"), sql=sql).play(SPAWN, WAVE, "wait 2s")
    assert (run.actor(OGRE).at, len(run.targets())) == ((25, 25), 1)


def test_a_path_may_come_from_the_escorts_table_and_repeat(smart):
    rows = wave("start_path 5 1 1"), row("movement_ended 2 1", "talk 0")
    run = smart(*rows, sql=path("waypoints", 5, (20, 27), (20, 20))).play(SPAWN, WAVE, "wait 4s")
    assert (len(run.said()), len(run.targets())) == (2, 1)


# Summons


def summons(run, entry="creature_4"):
    keys = [each.actor for each in run.all("spawned", template=entry)]
    return [
        (*(round(n, 1) for n in run.world.actors[key].exact), degrees(run, key)) for key in keys
    ]


@pytest.mark.parametrize(
    ("order", "places"),
    [
        (wave("summon 4 8", target_x=3, target_o=1), [(20, 17, 147)]),
        (wave("summon 4 8", "position", at=(5, 6), target_o=1), [(5, 6, 57)]),
        (wave("summon 4 8", "position"), [(17, 20, 90)]),
        (wave("summon 4 8", "position", target_o=1), [(17, 20, 90)]),
        (wave("summon 4 8", "random_point 0 2", at=(5, 6)), [(5, 6, 0)] * 2),
        (wave("summon_ring 4 0 2 30 90 5"), [(15, 20, 90), (20, 25, 90)]),
        (wave("summon_ring 4 0 2 30 90 0"), [(20, 20, 120), (20, 20, 210)]),
        # One summon in the ring at 10 yd, half a step of 1 radian to the right of the aim.
        (wave("summon_cone 4 0 10 10 10 0"), [(20, 20, 90), (11.2, 15.2, 90)]),
        (wave("summon_cone 4 0 10 10 10 0", target_o=0.5), [(20, 20, 90), (20, 10, 90)]),
        (wave("summon_cone 4 0 10 10 10 0", THE_GUIDE), [(20, 20, 90), (28.8, 24.8, 90)]),
        (wave("summon_cone 4 0 1 0 1 90"), [(20, 20, 90), (19, 20, 90)]),
        (wave("summon_vortex 4 0 4 441 7 90"), [(20, 24, 90)]),
    ],
)
def test_a_summon_is_placed_and_turned_by_its_row(smart, order, places):
    run = smart(order, FACING_WEST).play(SPAWN, WAVE)
    assert (summons(run), len(run.targets())) == (places, 1)


@pytest.mark.parametrize(("at_target", "place"), [(0, (30, 20, 0)), (1, (20, 20, 90))])
def test_an_object_is_summoned_at_the_target_or_by_it(smart, at_target, place):
    run = smart(wave(f"summon_object 1 0 {at_target}", THE_GUIDE), FACING_WEST).play(SPAWN, WAVE)
    assert summons(run, "object_1") == [place]
    assert run.world.actors["object_1_1"].summoner.key == (GUIDE if at_target else OGRE)


GROUP = insert(
    "creature_summon_groups", {"summonerid": 1, "groupid": 3, "entry": 3, "summontype": 8}
)


@pytest.mark.parametrize(
    ("action", "target", "foe"),
    [
        ("summon 3 8 0 0", "players_in_range 30 99", None),
        ("summon 3 8 0 1", "players_in_range 30 99", "ally"),
        ("summon 3 8 0 1", "position", "hero"),
        ("summon_group 3 1", "self", "hero"),
        ("summon_group 3 0", "self", None),
    ],
)
def test_a_summon_attacks_its_target_or_the_invoker(smart, action, target, foe):
    run = smart(wave(action, target), sql=GROUP).play(SPAWN, WAVE)
    assert (run.actor(MAGE).target, len(run.targets())) == (foe, 1)


def test_a_summon_may_attack_its_summoner_or_be_the_invokers(smart):
    sql = "UPDATE creature_template SET faction = 11 WHERE entry = 4;"
    assert smart(wave("summon 4 8 0 0 1"), sql=sql).play(SPAWN, WAVE).actor(IMP).target == OGRE
    assert (
        smart(wave("summon 4 8 0 0 0 2")).play(SPAWN, WAVE).world.actors[IMP].summoner.key == "hero"
    )


@pytest.mark.parametrize(
    ("stay", "idle_s", "fighting_s", "killed_s"),
    [
        (1, 3, None, 31), (2, 3, None, 1), (3, 3, 3, 3), (4, 3, None, 3), (5, None, None, 1),
        (6, None, None, 4), (7, None, None, 31), (8, None, None, 31),
    ],
)  # fmt: skip
def test_a_summon_stays_as_its_type_says(smart, stay, idle_s, fighting_s, killed_s):
    """Of three with a time of 3 s, one idles, one fights and one is killed after 1 s."""
    run = smart(wave(f"summon 3 {stay} 3000")).play(
        SPAWN, WAVE, WAVE, WAVE, "gm threat creature_3_2 hero"
    )
    run.play("wait 1s", "gm kill creature_3_3", "wait 32s")
    gone = {each.actor: round(each.ms / 1000) for each in run.all("despawned")}
    assert [gone.get(f"creature_3_{n}") for n in (1, 2, 3)] == [idle_s, fighting_s, killed_s]


def test_an_idle_summons_time_starts_again_after_a_fight(smart):
    run = smart(wave("summon 3 4 3000")).play(
        SPAWN, WAVE, "wait 2s", f"gm threat {MAGE} ally", "wait 2s"
    )
    assert run.play("gm despawn ally", "wait 4s").one("despawned", actor=MAGE).ms == 7000


@pytest.mark.parametrize(("duration_ms", "gone_ms"), [(500, 500), (0, 1050)])
def test_a_ring_stays_for_its_time_or_until_it_dies(smart, duration_ms, gone_ms):
    run = smart(wave(f"summon_ring 4 {duration_ms} 1"), after(1000, "die", of=4)).play(
        SPAWN, WAVE, "wait 2s"
    )
    assert run.one("despawned").ms == gone_ms


# Orders at their limits, worked out from the server's `SmartScript::ProcessAction`

scene = Scene(
    row("movement_ended 8 1", "emote 1"),
    sql=path("waypoint_data", 5, (40, 52))
    + path("waypoint_data", 1005, (40, 51))
    + path("waypoint_data", 1006, (41, 50))
    + path("waypoint_data", 1, (45, 50))
    + path("waypoints", 6, (40, 78)),
    toml=AURAS,
    layer=STRIPS,
)
OGRE_IN, GUIDE_IN = "gm spawn creature_1 40 50 field", "gm spawn creature_2 44 50 field"
GO = {n: scene.order(f"move_to 1 0 {n}", "position", at=(54, 50)) for n in (0, 1)}
FOLLOW = {angle: scene.order(f"follow 2 {angle}", "invoker") for angle in (6, 7, 90)}
BREAK_UP = scene.order("follow_in_formation 0 4 200", THE_GUIDE)
NO_SHAPE = scene.order("follow_in_formation 1 9 200", THE_GUIDE)
HERO_FORMS_UP = scene.order("follow_in_formation 1 1 200", "invoker")
GUIDE_WANDERS, WANDER = scene.order("wander 30", THE_GUIDE), scene.order("wander 30", "invoker")
CHASE, NO_CHASE = scene.order("combat_movement 1"), scene.order("combat_movement 0")
STAND_OFF = scene.order("set_ranged_movement 10")
ESCORT = scene.order("start_escort 2 6 0 0 0 2")
PASSIVE_ESCORT = scene.order("start_escort 2 6 0 0 0 0")
CLOSEST = scene.order("start_closest_path 5 2000 0 2")
PATROL, NO_PATH = scene.order("start_path 5"), scene.order("start_path 0")
PAUSE = scene.order("pause_escort 1000")
PACE = {kind: scene.order(f"set_speed {kind} 2 5") for kind in (0, 1, 2)}
FLY = {pct: scene.order(f"set_fly 1 {pct}") for pct in (0, 200)}
WALK, EXPIRE = scene.order("set_run 0"), scene.order("stop_motion 0 1")
FLAGS = {flags: scene.order(f"set_movement_flags {flags}") for flags in (0x100, 0x1)}
SEND = {n: scene.order(f"teleport {n}", "invoker", at=(150, 0)) for n in (0, 34, 1)}
TURN_GUIDE = scene.order("turn_target 2 19 1", THE_GUIDE)
TURN_AROUND = scene.order("face", "position", target_o=6.28)
ROOT, UNROOT = scene.order("set_root 1"), scene.order("set_root 0")
FLEE = scene.order("flee 0", THE_GUIDE)
GO_AND_FACE = scene.order("move_to", "position", at=(41, 50), target_o=1)
NO_RANGE = [scene.order(f"start_random_path {ends}") for ends in ("0 0", "0 5")]
UNFOLLOW = scene.order("follow")
DOOR_ACTS = [
    scene.order("set_home", "position", source=1, at=(5, 5)),
    scene.order("jump 10 10 1", "invoker", source=1),
]


def ogre(*lines):
    return scene.play(OGRE_IN, *lines)


@pytest.mark.parametrize(("controlled", "at"), [(0, (40, 43)), (1, (54, 50))])
def test_only_a_controlled_trip_goes_on_when_a_chase_begins(controlled, at):
    assert ogre(GO[controlled], PULL, "wait 2s").actor(OGRE).at == at


@pytest.mark.parametrize(("angle", "radians"), [(6, 6), (7, math.radians(7)), (90, math.pi / 2)])
def test_a_followers_angle_is_in_degrees_above_6(angle, radians):
    run = ogre(FOLLOW[angle], "wait 2200ms")
    assert exact(run) == (40 - 3.6 * math.sin(radians), 40 - 3.6 * math.cos(radians))
    assert len(run.all("row_fired")) == 1


def test_breaking_a_formation_up_leaves_its_members_with_nothing_to_do():
    assert ogre(GUIDE_IN, GUIDE_WANDERS, BREAK_UP, "wait 6s").all("moved") == []


@pytest.mark.parametrize("order", [NO_SHAPE, HERO_FORMS_UP])
def test_a_formation_needs_a_known_shape_and_creatures(order):
    assert ogre(GUIDE_IN, order, "wait 500ms").all("moved") == []


def test_with_a_player_for_its_target_it_wanders_itself():
    assert {each.actor for each in ogre(WANDER, "wait 9s").all("moved")} == {OGRE}


def test_switching_chasing_on_does_not_turn_an_escort_from_its_way():
    run = ogre(PULL, ESCORT, CHASE, "wait 1s")
    assert run.actor(OGRE).at == (40, 57)


def test_a_gap_is_not_given_to_one_that_does_not_chase():
    run = ogre(PULL, NO_CHASE, GO[0], STAND_OFF, "wait 1s")
    assert run.actor(OGRE).at == (47, 50)


def test_an_escort_takes_the_react_state_that_its_row_gives():
    assert ogre(PASSIVE_ESCORT, PULL, "wait 1s").actor(OGRE).target is None


def test_a_pause_says_whether_there_is_no_escort_or_it_is_paused_already():
    assert ogre(PAUSE).one("why").detail == "it has no escort"
    run = ogre(ESCORT, PAUSE, PAUSE)
    assert (run.one("why").detail, len(run.all("row_fired"))) == ("its escort is paused already", 2)


def test_the_closest_path_is_looked_for_among_a_thousand_more_than_the_first():
    assert ogre(CLOSEST, "wait 500ms").actor(OGRE).at == (40, 51)


def test_path_0_leaves_a_patrol_alone():
    assert ogre(PATROL, NO_PATH, "wait 1s").actor(OGRE).at == (40, 52)


@pytest.mark.parametrize(
    ("before", "order", "yards_per_s"),
    [
        (WALK, PACE[0], 2.5 * 2.5),
        (WALK, PACE[1], 2.5),
        ("", PACE[0], 7),
        ("", PACE[1], 7 * 2.5),
        ("", PACE[2], 7),
        ("", FLY[0], 7),
        ("", FLY[200], 14),
        (FLAGS[0x100], "", 2.5),
        (f"{WALK}\n{FLAGS[0x1]}", "", 7),
    ],
)
def test_a_new_speed_for_its_gait_counts_at_once(before, order, yards_per_s):
    assert speed(ogre(before, GO[0], order)) == yards_per_s


@pytest.mark.parametrize(("world_map", "place"), [(0, "road"), (34, "hall"), (1, "field")])
def test_a_player_is_teleported_to_the_map_with_that_number(world_map, place):
    assert ogre(SEND[world_map]).actor("hero").map == place


def test_a_target_is_turned_to_the_scripts_owner():
    assert degrees(ogre(GUIDE_IN, TURN_GUIDE), GUIDE) == 90


def test_a_turn_to_just_short_of_north_is_shown_as_0_degrees():
    assert ogre(TURN_AROUND).shown("facing").value == 0


def test_a_root_stops_it_at_once_and_a_chase_goes_on_when_that_ends():
    run = ogre(PULL, "wait 500ms", ROOT)
    assert not unit(run).motion.legs
    assert run.play("wait 1s", UNROOT, "wait 600ms").actor(OGRE).at == (40, 43)


def test_an_expired_trip_makes_way_for_the_chase_below_it():
    run = ogre(PULL, GO[1], "wait 200ms", EXPIRE, "wait 2s")
    assert (run.actor(OGRE).at[1] < 45, emotes(run)) == (True, [])


def test_a_flight_with_no_time_goes_on():
    assert ogre(GUIDE_IN, FLEE, "wait 1s").all("moved", actor=GUIDE)[-1].ms > 800


@pytest.mark.parametrize("order", DOOR_ACTS)
def test_an_object_has_no_home_and_does_not_jump(order):
    assert scene.play("gm spawn object_1 5 5 field", order).one("why").reason == "no_target"


def test_a_trip_to_a_position_ends_facing_the_way_that_its_row_says():
    assert degrees(ogre(GO_AND_FACE, "wait 200ms")) == 57


@pytest.mark.parametrize("order", NO_RANGE)
def test_a_random_path_needs_both_ends_of_its_range(order):
    assert ogre(order, "wait 500ms").all("moved") == []


def test_a_row_that_stops_following_fires_though_it_followed_nobody():
    assert len(ogre(UNFOLLOW).all("row_fired")) == 1
