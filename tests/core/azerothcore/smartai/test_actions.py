"""Actions that no recorded case covers. The values are worked out from the server's source."""

import pytest

from drypull_core.space.geometry import distance2
from tests.smart_arena import GUIDE, IMP, MAGE, MARK, OGRE, after, insert, path, row

SPAWN = "gm spawn creature_1 40 43"
PULL = SPAWN, f"gm threat {OGRE} hero"
NOTICES = "UPDATE creature_template SET detection_range = 10 WHERE entry = 1;"


@pytest.mark.parametrize(
    ("action", "target", "kind", "value"),
    [
        ("sound 12", "self", "sound", 12),
        ("random_sound 0 13", "self", "sound", 13),
        ("music 14", "self", "music", 14),
        ("random_music 0 0 15", "self", "music", 15),
        ("set_fly 1", "self", "fly", 1),
        ("set_swim 1", "self", "swim", 1),
        ("rise 6", "self", "rise", 6),
        ("fall", "self", "fall", 0),
        ("dismount", "self", "mount", 0),
        ("set_scale 150", "self", "scale", 150),
        ("spell_visual 9", "self", "visual", 9),
        ("load_equipment 2", "self", "equipment", 2),
        ("set_animation_tier 3", "self", "animation_tier", 3),
        ("set_dynamic_flags 32", "self", "dynamic_flags", 32),
        ("add_dynamic_flags 8", "self", "dynamic_flags", 8),
        ("remove_dynamic_flags 4", "self", "dynamic_flags", 4),
        ("play_movie 16", "closest_player 9", "movie", 16),
        ("play_cinematic 17", "closest_player 9", "cinematic", 17),
        ("player_talk 18", "closest_player 9", "string", 18),
        ("zone_under_attack", "closest_player 9", "alarm", 0),
        ("object_animation 2", "closest_object 1", "animation", 2),
    ],
)
def test_what_is_only_seen_or_heard_is_a_line_in_the_log(smart, action, target, kind, value):
    run = smart(after(0, action, target)).play(SPAWN, "gm spawn object_1 5 5", "wait 100ms")
    assert run.shown(kind).value == value


@pytest.mark.parametrize("action", ["load_grid", "no_environment_update", "send_guid"])
def test_what_needs_nothing_here_fires_and_runs_its_link(smart, action):
    run = smart(after(0, action, link=1), row("link", "talk 0")).play(SPAWN, "wait 100ms")
    assert (len(run.targets()), run.said(), run.whys()) == (1, [(50, "0")], [])


@pytest.mark.parametrize(
    ("action", "phases"), [("random_phase 2 0 5", {2, 5}), ("random_phase_range 3 5", {3, 4, 5})]
)
def test_a_random_phase_is_one_of_those_named(smart, action, phases):
    run = smart(row("update 0 0 50 50", action)).play(SPAWN, "wait 5s")
    assert {each.phase for each in run.all("phase_changed")} == phases


def test_update_template_changes_name_faction_and_texts_but_keeps_health_and_script(smart):
    run = smart(after(0, "update_template 2"), after(500, "talk 0"))
    run.play(SPAWN, f"gm set {OGRE} health=300", "wait 1s")
    now = run.actor(OGRE)
    assert (now.name, now.team, now.health) == ("Guide", "neutral", 300)
    assert run.said() == [(550, "0")]


def test_a_creature_that_leaves_its_victims_phase_evades(smart):
    run = smart(after(1000, "set_phase_mask 2")).play(*PULL, "wait 2s")
    assert run.one("evaded").ms == 1100


def test_an_invisible_creature_cannot_be_attacked_until_it_reappears(smart):
    run = smart(after(0, "set_visible 0"), after(1000, "set_visible 1"))
    run.play(SPAWN, "wait 500ms", f"attack {OGRE}", "wait 1s", f"attack {OGRE}")
    assert run.one("refused").ms == 500
    assert run.one("targeted", actor="hero").ms == 1500


def test_kill_makes_its_target_its_own_killer(smart):
    run = smart(after(0, "kill", "closest_creature 2")).play("gm spawn creature_2 5 5", SPAWN)
    died = run.play("wait 100ms").one("died")
    assert (died.actor, died.killer) == (GUIDE, GUIDE)


def test_self_cast_has_each_target_cast_on_itself(smart):
    """The server drops this action from most rows, but never tests the action of a kill row."""
    run = smart(after(0, "kill"), row("kill", f"self_cast {MARK}", "closest_player 9"))
    run.play(SPAWN, "wait 100ms")
    assert run.one("cast_went", caster="hero").hits == ("hero",)


def test_items_are_given_and_taken(smart):
    run = smart(
        after(0, "add_item 5 3", "closest_player 9"),
        after(0, "remove_item 5 1", "closest_player 9"),
    )
    assert run.play(SPAWN, "wait 100ms").actor("hero").items == (5, 5)


def test_set_menu_changes_the_menu_that_it_opens(smart):
    run = smart(
        after(0, "set_menu 8", of=2),
        sql="UPDATE creature_template SET npcflag = 1 WHERE entry = 2;"
        + insert("npc_text", {"id": 3, "text0_0": "Changed.", "probability0": 1})
        + insert("gossip_menu", {"menuid": 8, "textid": 3}),
    )
    run.play("gm spawn creature_2 40 42", "wait 100ms", f"use {GUIDE}")
    assert run.one("gossip_shown").text == "Changed."


@pytest.mark.parametrize(
    ("action", "mana"),
    [("set_power 0 70", 70), ("add_power 0 70", 170), ("remove_power 0 70", 30),
     ("remove_power 0 101", 1000)],
)  # fmt: skip
def test_power_changes_and_taking_too_much_fills_it(smart, action, mana):
    run = smart(after(0, action, of=3))
    run.play("gm spawn creature_3 5 5", f"gm set {MAGE} mana=100", "wait 100ms")
    assert run.actor(MAGE).mana == mana


def test_start_encounter_ends_a_players_exhaustion(smart):
    run = smart(after(0, "start_encounter", "closest_player 9"), toml="[auras.spell_57723]\n")
    run.play("gm aura hero spell_57723", SPAWN, "wait 100ms")
    assert run.one("aura_removed").aura == "spell_57723"


# Noticing


def test_combat_distance_adds_to_the_aggro_radius(smart):
    approach = "gm spawn creature_1 40 60", "wait 1s", "gm place hero 40 46", "wait 1s"
    assert not smart(after(0, "emote 1"), sql=NOTICES).play(*approach).all("targeted")
    assert smart(after(0, "set_combat_distance 5"), sql=NOTICES).play(*approach).all("targeted")


def test_a_short_sight_keeps_it_from_noticing(smart):
    approach = "gm spawn creature_1 40 60", "wait 1s", "gm place hero 40 52", "wait 1s"
    assert smart(after(0, "emote 1"), sql=NOTICES).play(*approach).all("targeted")
    assert not smart(after(0, "set_sight 2"), sql=NOTICES).play(*approach).all("targeted")


# Moving


def test_ranged_movement_takes_it_that_far_from_the_victim_at_that_angle(smart):
    run = smart(row("in_combat 0 0", "set_ranged_movement 12 90"))
    run.play("gm spawn creature_1 40 60", f"gm threat {OGRE} hero", "wait 5s")
    # The hero faces north, so 90 degrees is west; and the hero's own reach adds 1.5 yd.
    assert run.world.actors[OGRE].exact == pytest.approx((26.5, 40))


def test_wander_stays_within_its_radius(smart):
    run = smart(after(0, "wander 5")).play("gm spawn creature_1 20 20", "wait 25s")
    steps = [each.to for each in run.all("moved")]
    assert steps
    assert all(distance2(each, (20, 20)) <= 6**2 for each in steps)


def test_a_timed_flight_loses_its_swings_and_ends_in_a_new_attack(smart):
    run = smart(after(1000, "flee 3000")).play(*PULL, "wait 4s")
    assert distance2(run.actor(OGRE).at, (40, 40)) > 5**2
    assert len(run.all("swung")) == 1
    run.play("wait 8s")
    assert [each.ms for each in run.all("targeted", target="hero")] == [0, 4050]
    assert len(run.all("swung")) > 1


def test_movement_flags_can_make_it_walk(smart):
    run = smart(
        after(0, "set_movement_flags 256"),
        after(0, "move_to 1", "position", at=(40, 53)),
        row("movement_ended 8 1", "talk 0"),
    )
    assert run.play(SPAWN, "wait 5s").said() == [(4100, "0")]


def test_stop_movement_counts_as_arriving(smart):
    run = smart(
        after(0, "move_to 1", "position", at=(40, 73)),
        after(1000, "stop_movement"),
        row("movement_ended 8 1", "talk 0"),
    )
    run.play(SPAWN, "wait 3s")
    assert (run.actor(OGRE).at, run.said()) == ((40, 50), [(1100, "0")])


def test_a_paused_patrol_waits_until_it_is_resumed(smart):
    run = smart(
        after(0, "start_random_path 5 5"),
        after(2050, "pause_movement"),
        after(6000, "resume_movement"),
        sql=path("waypoint_data", 5, (40, 63)),
    )
    assert run.play(SPAWN, "wait 6s").actor(OGRE).at == (40, 48)
    assert run.play("wait 7s").actor(OGRE).at == (40, 63)


def test_a_column_forms_up_to_the_left_and_right_of_its_leader(smart):
    run = smart(after(0, "follow_in_formation 1 5 300", "creatures_within 4 20"))
    run.play("gm spawn creature_4 10 25", "gm spawn creature_4 30 25", "gm spawn creature_1 20 20")
    run.play("wait 4s")
    # 3 yd and the follower's reach of 1.5. The leader faces north, so its left is west.
    assert (run.actor(IMP).at, run.actor("creature_4_2").at) == ((16, 20), (25, 20))


def test_turn_target_faces_the_target_to_the_creature(smart):
    run = smart(after(0, "turn_target 2", "closest_creature 4"))
    run.play("gm spawn creature_4 50 43", SPAWN, "wait 100ms")
    assert (run.shown("facing").actor, run.shown("facing").value) == (IMP, 90)


# Coming and going


def summoned(run):
    return [each.at for each in run.all("spawned", template="creature_4")]


def test_a_cone_has_more_summons_in_each_further_ring(smart):
    # Rings at 0, 10 and 20 yd, 10 yd between summons, 90 degrees: 1 + 2 + 4.
    run = smart(after(0, "summon_cone 4 0 10 10 20 90")).play(SPAWN, "wait 100ms")
    away = [round(distance2(each, (40, 43)) ** 0.5 / 10) for each in summoned(run)]
    assert away == [0, 1, 1, 2, 2, 2, 2]


def test_a_vortex_grows_by_its_curve_until_its_limit(smart):
    # e^(0.441 * 90 degrees) is 2: north at 4 yd, west at 8, and south at 16.
    run = smart(after(0, "summon_vortex 4 0 4 441 20 90")).play(SPAWN, "wait 100ms")
    assert summoned(run) == [(40, 39), (32, 43), (40, 59)]


def test_respawn_brings_a_despawned_spawn_back_under_its_name(smart):
    run = smart(
        after(0, "despawn", "closest_creature 2"),
        after(1000, "respawn", "closest_creature 2 0 1"),
    )
    run.play("gm spawn creature_2 5 5", SPAWN, "wait 2s")
    assert [each.ms for each in run.all("spawned", actor=GUIDE)] == [0, 1050]


def test_a_scripted_spawn_that_is_stopped_never_comes_back_by_itself(smart):
    run = smart(
        after(0, "scripted_spawn 0", "closest_creature 2"),
        after(400_000, "scripted_spawn 1", "closest_creature 2 0 1"),
    )
    run.play("gm spawn creature_2 5 5", SPAWN, "wait 401s")
    assert [each.ms for each in run.all("spawned", actor=GUIDE)] == [0, 400_050]


def test_a_corpse_delay_is_halved_when_there_is_no_loot(smart):
    run = smart(after(0, "set_corpse_delay 10")).play(SPAWN, "wait 1s", f"gm kill {OGRE}")
    assert run.play("wait 7s").one("despawned").ms == 6000


def test_a_corpse_whose_loot_is_disabled_goes_sooner(smart):
    sql = "UPDATE creature_template SET maxgold = 5 WHERE entry = 1;"
    lines = SPAWN, "wait 1s", f"gm kill {OGRE}", "wait 62s"
    assert smart(after(0, "emote 1"), sql=sql).play(*lines).one("despawned").ms == 61_000
    assert smart(after(0, "disable_reward 0 1"), sql=sql).play(*lines).one("despawned").ms == 31_000


def test_an_object_group_is_summoned_and_removed_with_its_owners_objects(smart):
    member = {"summonerid": 1, "summonertype": 0, "groupid": 3, "entry": 1, "position_x": -9}
    run = smart(
        after(0, "summon_object_group 3"),
        after(1000, "remove_objects"),
        sql=insert("gameobject_summon_groups", member),
    )
    run.play(SPAWN, "wait 2s")
    assert run.one("spawned", template="object_1").at == (0, 9)
    assert run.one("despawned").ms == 1050


@pytest.mark.parametrize(
    ("actions", "usable"),
    [
        (["set_object_flags 16"], False),
        (["add_object_flags 16", "add_object_flags 2"], False),
        (["add_object_flags 16", "set_object_flags 2"], True),
        (["set_object_flags 18", "remove_object_flags 16"], True),
    ],
)
def test_an_object_that_is_flagged_unselectable_cannot_be_used(smart, actions, usable):
    run = smart(*(after(0, each, source=1) for each in actions))
    run.play("gm spawn object_1 41 40", "wait 100ms", "use object_1_1")
    assert (bool(run.all("object_changed")), bool(run.all("refused"))) == (usable, not usable)


def test_an_installed_turret_casts_on_its_timer_and_never_chases(smart):
    run = smart(row("ai_started", "install_template 2 1 3000 3000", "none"))
    run.play("gm spawn creature_1 40 60", f"gm threat {OGRE} hero", "wait 4s")
    assert [each.ms for each in run.all("cast_went")] == [50, 3100]
    assert not run.all("moved")


def test_a_fleeing_creature_casts_only_what_is_triggered(smart):
    run = smart(
        after(0, "flee_for_help"),
        after(500, "cast 1", "victim"),
        after(500, f"cast {MARK} 2", "victim"),
    )
    run.play(*PULL, "wait 2s")
    assert run.whys() == [("creature_1:1", "feared")]
    assert run.one("cast_went").spell == f"spell_{MARK}"
