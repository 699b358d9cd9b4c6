"""When a row's timer runs, waits and starts again. These pin our rules."""

import pytest

from tests.smart_arena import (
    GUIDE,
    MAGE,
    MARK,
    OGRE,
    SLOW_BOLT,
    ZAP,
    after,
    insert,
    path,
    row,
    spawn,
)

SPAWN = "gm spawn creature_1 40 43"
PULL = f"gm threat {OGRE} hero"
WAVE, NOD = f"emote 1 {OGRE}", f"emote 2 {OGRE}"


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def nod(action, target="self", **more):
    return row("emote_received 2", action, target, **more)


def times(run):
    return [ms for ms, _ in run.said()]


def reasons(run):
    return [reason for _, reason in run.whys()]


def timer(run, name="creature_1:0"):
    shown = run.actor(OGRE).script.rows[name]
    return shown.due_ms, shown.left_ms


def test_a_timer_stands_still_outside_its_phase_and_says_so(smart):
    run = smart(after(1000, "talk 0", event_phase_mask=6), wave("set_phase 2"), nod("set_phase 1"))
    assert timer(run.play(SPAWN, "wait 2s")) == (None, 1000)
    assert timer(run.play(WAVE, "wait 500ms", NOD, "wait 2s")) == (None, 500)
    assert times(run.play(WAVE, "wait 2s")) == [5050]
    assert run.all("why")[0].detail == "phase 0, not 2 or 3"


def test_a_row_for_a_fight_gives_no_reason_outside_one(smart):
    run = smart(row("health 0 100", "talk 0", event_phase_mask=1)).play(SPAWN, "wait 1s")
    assert (reasons(run), reasons(run.play(PULL, "wait 1s"))) == ([], ["phase"])


def test_an_out_of_combat_timer_stands_still_in_a_fight_and_while_it_evades(smart):
    run = smart(row("out_of_combat 2000 2000", "talk 0", event_flags=0x100), wave("evade"))
    run.play("gm spawn creature_1 40 57", "wait 1s", PULL, "wait 3s")
    assert timer(run) == (None, 1000)
    assert 7000 <= times(run.play(WAVE, "wait 4s"))[0] <= 7100


def test_a_dead_creatures_timers_stand_still(smart):
    run = smart(after(2000, "talk 0")).play(SPAWN, "wait 500ms", f"gm kill {OGRE}", "wait 3s")
    assert (timer(run), times(run)) == ((None, 1500), [])


@pytest.mark.parametrize(("flags", "said"), [(1, [1050, 3050]), (0x101, [1050])])
def test_a_reset_lets_a_row_run_again_unless_it_is_flagged(smart, flags, said):
    run = smart(after(1000, "talk 0", event_flags=flags), wave("reset_script"))
    assert times(run.play(SPAWN, "wait 2s", WAVE, "wait 2s")) == said


def test_a_reset_forgets_counters(smart):
    rows = wave("set_counter 1 1"), row("counter_set 1 2", "talk 0"), nod("reset_script")
    run = smart(*rows).play(SPAWN, WAVE, NOD, WAVE, "wait 1s", WAVE)
    assert times(run) == [1000]


def test_the_last_invoker_is_remembered_until_it_leaves(smart):
    rows = [after(ms, "emote 1", "invoker", of=100, source=9) for ms in (0, 500)]
    run = smart(wave("run_list 100 2"), *rows)
    run.play(SPAWN, WAVE, "wait 100ms", "gm despawn hero", "wait 1s")
    assert (run.targets("list_100"), reasons(run)) == ([("hero",)], ["no_target"])


def test_a_once_only_row_with_a_repeat_says_that_it_is_spent_and_shows_no_timer(smart):
    run = smart(row("update 0 0 500 500", "talk 0", event_flags=1)).play(SPAWN, "wait 2s")
    assert (times(run), run.all("row_timer")) == ([50], [])


def test_a_random_wait_takes_both_its_ends(smart):
    run = smart(row("update 0 0 100 103", "emote 1")).play(SPAWN, "wait 9s")
    assert {each.wait_ms for each in run.all("row_timer")} == {100, 101, 102, 103}


def test_a_row_whose_conditions_fail_tries_again_after_five_seconds(smart):
    cells = {
        "sourcetypeorreferenceid": 22,
        "sourcegroup": 1,
        "sourceentry": 1,
        "conditiontarget": 1,
    }
    sql = insert("conditions", cells | {"conditiontypeorreference": 1, "conditionvalue1": MARK})
    run = smart(after(0, "talk 0"), sql=sql).play(SPAWN, "wait 1s", f"gm aura {OGRE} spell_{MARK}")
    assert (timer(run), times(run.play("wait 5s"))) == ((5100, None), [5100])


@pytest.mark.parametrize(
    ("event", "said"),
    [
        ("players_near 1 9 500 1000 1000", [550, 1600]),
        ("units_near 0 1 1 9 1000", [1050]),
        ("creature_near 0 1 9 700", [750, 1500]),
    ],
)
def test_a_row_about_those_near_waits_its_first_time_or_else_its_repeat(smart, event, said):
    assert times(smart(row(event, "talk 0")).play(SPAWN, "wait 2s")) == said


def test_a_miss_waits_the_repeat_unseen(smart):
    run = smart(row("players_near 2 9 0 1000 1000", "talk 0")).play(SPAWN, "wait 100ms")
    assert run.all("row_timer") == []
    assert times(run.play("gm place ally 41 41", "wait 1500ms")) == [1100]


def test_a_row_with_several_invokers_draws_one(smart):
    run = smart(row(f"friend_lacks_aura {MARK} 30 50 50", "emote 1", "invoker"))
    run.play(SPAWN, "gm spawn creature_3 43 40", PULL, f"gm threat {MAGE} hero", "wait 3s")
    assert set(run.targets()) == {(OGRE,), (MAGE,)}


def test_a_cast_that_was_held_up_goes_before_the_rows_above_it_once(smart):
    rows = (
        row("in_combat 2600 2600 1000 1000", "talk 0"),
        row("in_combat 100 100 1000 1000", f"cast {ZAP}", "victim"),
    )
    run = smart(*rows, row("aggro", f"cast {SLOW_BOLT}", "invoker")).play(SPAWN, PULL, "wait 4s")
    fired = [(each.ms, each.row) for each in run.all("row_fired")]
    assert fired == [(0, 2), (2650, 1), (2650, 0), (3700, 0), (3700, 1)]


def test_a_cast_that_fails_is_tried_again_without_its_link_or_another_roll(smart):
    rows = row("in_combat 0 0", f"cast {ZAP}", "victim", link=1), row("link", "talk 0")
    run = smart(*rows).play(SPAWN, PULL, f"gm aura {OGRE} stun 2s", "wait 4s")
    assert (times(run), reasons(run)) == ([run.one("cast_went").ms], ["stunned"])
    assert 2000 <= times(run)[0] <= 2100


def test_a_row_that_casts_on_several_is_told_of_once(smart):
    run = smart(wave(f"cast {ZAP} 2", "players_within 99")).play(SPAWN, WAVE)
    assert (run.targets(), len(run.all("cast_went"))) == ([("hero", "ally")], 2)


def test_a_link_runs_only_a_link_row_in_its_phase(smart):
    rows = (
        wave("emote 1", link=1),
        nod("talk 0"),
        wave("emote 1", link=3),
        row("link", "talk 1", event_phase_mask=1),
    )
    run = smart(*rows, wave("emote 1", link=5), row("link", "talk 2")).play(SPAWN, WAVE)
    assert ([text for _, text in run.said()], reasons(run)) == (["2"], ["phase"])


@pytest.mark.parametrize(("timer_type", "ms"), [(0, 1050), (1, 3050), (2, 1050)])
def test_a_lists_timers_run_in_or_out_of_combat_as_its_caller_says(smart, timer_type, ms):
    run = smart(wave(f"run_list 100 {timer_type}"), after(1000, "talk 0", of=100, source=9))
    assert times(run.play(SPAWN, WAVE, "wait 2s", PULL, "wait 2s")) == [ms]


def test_a_list_passes_over_a_dropped_row_and_can_run_again_once_it_has_ended(smart):
    rows = after(0, "set_phase 99", of=100, source=9), after(100, "talk 0", of=100, source=9)
    run = smart(wave("run_list 100 2"), *rows).play(SPAWN, WAVE, "wait 1s", WAVE, "wait 1s")
    assert (times(run), reasons(run)) == ([150, 1150], ["dropped"] * 2)


def test_a_list_cannot_start_another_and_a_replaced_one_loses_its_timer(smart):
    rows = after(500, "talk 0", of=100, source=9), after(0, "run_list 100 2 1", of=101, source=9)
    run = smart(wave("run_list 100 2"), nod("run_list 101 2 1"), *rows).play(
        SPAWN, WAVE, "wait 100ms", NOD, "wait 1s"
    )
    assert (times(run), reasons(run), timer(run, "list_100:0")) == (
        [],
        ["list_running"],
        (None, None),
    )


def test_a_timed_event_with_no_repeat_runs_once_and_may_fail_its_chance(smart):
    rows = wave("create_timed_event 4 100 100"), wave("create_timed_event 5 100 100 0 0 1")
    run = smart(*rows, *(row(f"timed_event {n}", f"talk {n - 4}") for n in (4, 5))).play(
        SPAWN, WAVE, "wait 1s"
    )
    assert (run.said(), run.whys(), timer(run, "timed:4")[1]) == (
        [(150, "0")],
        [("timed:5", "chance")],
        None,
    )


def test_an_installed_row_waits_its_first_time(smart):
    rows = row("respawn", "install_template 5 1 0 1 5 3"), wave("set_data")
    run = smart(*rows).play(SPAWN, "wait 2s", WAVE, "wait 1s")
    assert run.all("moved") == []
    assert run.play("wait 2s").actor(OGRE).at == (40, 36)


@pytest.mark.parametrize(("own", "said"), [(True, ["1", "0"]), (False, ["0", "0"])])
def test_a_flag_adds_the_entrys_rows_to_a_spawns_own_or_to_themselves(smart, own, said):
    sql = spawn("creature", 7, 1, (5, 5)) + "UPDATE creature_template SET flags_extra = 0x8000000;"
    toml = f'[actors.{OGRE}]\ntemplate = "creature_1"\nguid = 7\nat = [5, 5]\n'
    run = smart(wave("talk 0"), *[wave("talk 1", of=-7)] * own, sql=sql, toml=toml).play(WAVE)
    assert [text for _, text in run.said()] == said


@pytest.mark.parametrize(("z", "at"), [(200, (40, 48)), (201, (0, 5))])
def test_an_offset_from_itself_of_over_200_yards_is_a_position(smart, z, at):
    assert (
        smart(wave("move_to", target_x=-5, target_z=z)).play(SPAWN, WAVE, "wait 9s").actor(OGRE).at
        == at
    )


def test_a_respawned_script_shows_its_timers_and_its_kept_phase_again(smart):
    rows = (
        after(9000, "talk 0", event_flags=0x100),
        wave("set_phase_reset 0"),
        wave("set_phase 2"),
        wave("despawn 0 1"),
    )
    run = smart(*rows).play(SPAWN, "wait 1s", WAVE, "wait 2s")
    assert (run.actor(OGRE).phase, run.actor(OGRE).script.scripts) == (2, ("creature_1",))
    assert 10_050 <= timer(run)[0] <= 10_150


def test_an_event_that_nothing_here_sets_off_says_so_at_the_start(smart):
    run = smart(row("passenger_boarded", "talk 0"), wave("emote 1", "passenger")).play(SPAWN, WAVE)
    assert [each.detail for each in run.all("why")] == [
        "event 27 (passenger boarded)",
        "target 29 (passenger)",
    ]


def test_what_only_the_real_server_could_do_says_so(smart):
    sql = "UPDATE creature_template SET ScriptName = 'npc_guide' WHERE entry = 2;"
    rows = wave("send_guid", "closest_creature 2"), wave("start_encounter", "invoker")
    run = smart(*rows, sql=sql, toml='[spells.rest]\ntarget = "self"\ncooldown_ms = 1000\n')
    run.play(SPAWN, "gm spawn creature_2 5 5", "cast rest", WAVE, "wait 1s", WAVE)
    assert run.whys() == [
        ("creature_1:0", "unmodelled"),
        ("creature_1:1", "unmodelled"),
        ("creature_1:0", "unmodelled"),
    ]


def test_a_followers_end_is_looked_for_every_second_and_may_be_a_corpse(smart):
    rows = (
        after(0, "follow 1 0 4 0 0 1", "closest_player 50", of=2),
        row("follow_ended", "talk 0", of=2),
    )
    run = smart(*rows).play("gm spawn creature_2 40 45", "gm spawn creature_4 41 40", "wait 1200ms")
    run.play("gm kill creature_4_1", "wait 1s", "gm place hero 60 40", "wait 1s")
    assert (times(run), run.actor(GUIDE).at) == ([2100], (40, 37))


def test_a_patrol_that_was_told_to_stand_takes_its_path_up_after_a_fight(smart):
    rows = after(0, "start_path 5 1"), wave("wander 0")
    run = smart(*rows, sql=path("waypoint_data", 5, (40, 50))).play(
        SPAWN, "wait 100ms", WAVE, "wait 1s", PULL, "wait 1s"
    )
    assert run.play("gm despawn hero", "wait 6s").actor(OGRE).at == (40, 50)


def test_a_caster_keeps_its_new_gap_for_its_next_victim(smart):
    sql = insert("spellrange_dbc", {"id": 7, "rangemax_1": 20, "rangemax_2": 20})
    sql += f"UPDATE spell_dbc SET RangeIndex = 7 WHERE ID = {ZAP};"
    run = smart(wave(f"custom_cast {ZAP} 64", "victim"), sql=sql).play(
        "gm spawn creature_1 40 70", PULL, WAVE, "wait 3s"
    )
    assert run.play("gm place ally 10 58", f"gm threat {OGRE} ally", "wait 3s").actor(OGRE).at == (
        28,
        58,
    )


def test_chasing_that_is_switched_on_under_a_stun_waits_for_a_new_attack(smart):
    run = smart(row("respawn", "combat_movement 0"), wave("combat_movement 1"))
    run.play("gm spawn creature_1 40 70", PULL, f"gm aura {OGRE} stun 1s", WAVE, "wait 2s")
    assert run.all("moved") == []


@pytest.mark.parametrize("target", ["self", "closest_object 1", "closest_creature 2 0 1"])
def test_it_attacks_neither_itself_nor_an_object_nor_a_corpse(smart, target):
    run = smart(wave("attack", target)).play(
        SPAWN, "gm spawn object_1 5 5", "gm spawn creature_2 6 6"
    )
    assert run.play(f"gm kill {GUIDE}", WAVE).all("targeted") == []


def test_a_template_that_regains_no_health_does_not(smart):
    run = smart(wave("set_health 10"), sql="UPDATE creature_template SET RegenHealth = 0;")
    assert run.play(SPAWN, WAVE, "wait 5s").actor(OGRE).health == 100


def test_a_new_template_has_its_classs_armor_at_the_kept_level(smart):
    # Creature::UpdateEntry takes armor from the creature's level, and SelectLevel the rest from
    # the template's.
    sql = insert("creature_classlevelstats", {"level": 30, "class": 8, "basearmor": 900})
    sql += "UPDATE creature_classlevelstats SET basearmor = 400 WHERE level = 20 AND class = 8;"
    sql += "UPDATE creature_template SET minlevel = 30, maxlevel = 30, "
    sql += "ArmorModifier = 1.5 WHERE entry = 3;"
    run = smart(wave("update_template 3 0"), sql=sql).play(SPAWN, WAVE)
    assert run.world.actors[OGRE].spec.armor == 600


def test_a_new_template_has_the_health_of_its_own_level_until_a_respawn(smart):
    sql = insert("creature_classlevelstats", {"level": 30, "class": 1, "basehp0": 2000})
    sql += "UPDATE creature_template SET minlevel = 30, maxlevel = 30, "
    sql += "HealthModifier = 3 WHERE entry = 2;"
    run = smart(
        wave("update_template 2 0"), nod("update_template 2 1"), nod("despawn 0 1"), sql=sql
    ).play(SPAWN, WAVE)
    assert run.actor(OGRE).max_health == 2000 * 3
    back = run.play(NOD, "wait 2s").actor(OGRE)
    assert (back.level, back.health) == (20, 1000)


@pytest.mark.parametrize(
    ("effect", "counts"), [("kill_credit = 3", (1, 0)), ("quest_credit = 1", (0, 1))]
)
def test_a_spell_gives_a_player_credit(smart, effect, counts):
    sql = insert("quest_template", {"id": 1, "requirednpcorgo1": 3, "requirednpcorgocount1": 1})
    sql += insert("quest_template_addon", {"id": 1, "specialflags": 2})
    sql += insert("creature_queststarter", {"id": 2, "quest": 1})
    run = smart(wave("emote 1"), sql=sql, toml=f'[spells.x]\ntarget = "self"\n{effect}\n')
    assert (
        run.play("gm quest hero quest_1 taken", "cast x").actor("hero").quests["quest_1"].kills
        == counts
    )
