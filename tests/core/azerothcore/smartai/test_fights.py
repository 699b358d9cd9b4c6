"""The actions on threat, state and spawning. These pin our rules."""

import pytest

from tests.smart_arena import MAGE, MARK, OGRE, after, insert, row

SPAWN = "gm spawn creature_1 40 43"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
NOD = f"emote 2 {OGRE}"


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def threat(run):
    return {foe.key: amount for foe, amount in run.world.actors[OGRE].threat.items()}


@pytest.mark.parametrize(
    ("action", "amounts"),
    [
        ("threat_single 50", (1500, 200)),
        ("threat_single 0 30", (700, 200)),
        ("threat_single 0 101", (0, 200)),
        ("threat_all 50", (1500, 300)),
        ("add_threat 7", (1007, 200)),
        ("add_threat 0 1001", (0, 200)),
    ],
)
def test_threat_changes_by_a_share_or_an_amount_and_is_never_negative(smart, action, amounts):
    rows = (
        row("respawn", "add_threat 1000", "closest_player 9"),
        row("respawn", "add_threat 200", "players_in_range 9 99"),
    )
    run = smart(*rows, wave(action, "invoker")).play(SPAWN, "wait 100ms", WAVE, "wait 1s")
    assert threat(run) == dict(zip(("hero", "ally"), amounts, strict=True))
    assert run.actor(OGRE).target == ("hero" if amounts[0] else "ally")


@pytest.mark.parametrize(
    ("y", "amount", "turns"), [(44, 110, False), (44, 111, True), (60, 130, False), (60, 131, True)]
)
def test_a_new_victim_needs_110_percent_in_melee_and_130_outside(smart, y, amount, turns):
    rows = (
        row("respawn", "add_threat 100", "closest_player 9"),
        wave(f"add_threat {amount}", "invoker"),
    )
    run = smart(*rows).play(
        SPAWN, f"gm place ally 40 {y}", "wait 100ms", f"as ally {WAVE}", "wait 1s"
    )
    assert (run.actor(OGRE).target == "ally") == turns


def test_swings_can_be_switched_off_and_on(smart):
    run = smart(row("aggro", "auto_attack 0"), wave("auto_attack 1")).play(
        SPAWN, PULL, "wait 3s", WAVE, "wait 1s"
    )
    assert run.one("swung").ms == 3050


@pytest.mark.parametrize("line", [f"gm aura {OGRE} stun 2500ms", WAVE])
def test_a_swing_that_is_due_while_it_is_unable_is_lost(smart, line):
    rows = wave("set_unit_flags 131072"), after(3500, "remove_unit_flags 131072")
    run = smart(*rows).play(SPAWN, PULL, "wait 1s", line, "wait 4s")
    assert [each.ms for each in run.all("swung")] == [50, 4050]


def test_a_creature_with_two_weapons_swings_them_in_turn(smart):
    run = smart(wave("emote 1")).play(SPAWN, f"gm set {OGRE} offhand_damage=1", PULL, "wait 3s")
    assert [(each.ms, each.hand) for each in run.all("swung")] == [
        (50, "main"),
        (1050, "off"),
        (2050, "main"),
    ]


def test_stopping_combat_stops_its_attackers_and_leaves_it_where_it_is(smart):
    run = smart(wave("stop_combat"), row("emote_received 2", "evade"))
    run.play("gm spawn creature_1 40 50", PULL, f"attack {OGRE}", "wait 2s", WAVE, "wait 2s")
    assert (run.actor("hero").target, run.actor(OGRE).in_combat, run.actor(OGRE).at) == (
        None,
        False,
        (40, 43),
    )
    assert run.play(NOD).one("evaded").ms == 4000


def test_with_evading_switched_off_only_its_script_hears_of_it(smart):
    run = smart(row("respawn", "disable_evade 1"), wave("evade"), row("evade", "talk 0")).play(
        SPAWN, PULL, WAVE
    )
    assert (run.said(), run.all("evaded"), run.actor(OGRE).in_combat) == ([(0, "0")], [], True)


def test_a_passive_creature_stops_attacking_and_stays_in_combat(smart):
    run = smart(wave("set_react_state 0")).play(SPAWN, PULL, "wait 1s", WAVE, "wait 100ms")
    assert (run.actor(OGRE).target, run.actor(OGRE).in_combat) == (None, True)


def test_a_player_can_be_made_to_stop_attacking(smart):
    assert (
        smart(wave("stop_attack", "invoker"))
        .play(SPAWN, f"attack {OGRE}", WAVE)
        .actor("hero")
        .target
        is None
    )


@pytest.mark.parametrize(
    ("world_map", "fighting"), [(0, ["hero", OGRE]), (34, ["hero", "ally", MAGE])]
)
def test_combat_with_the_zone_sets_its_targets_on_all_only_in_a_dungeon(smart, world_map, fighting):
    run = smart(wave("combat_with_zone", "creatures_in_range 3 0 10"), world_map=world_map)
    run.play(SPAWN, "gm spawn creature_3 45 45", WAVE)
    assert [key for key, each in run.view.actors.items() if each.in_combat] == fighting


@pytest.mark.parametrize(("values", "least"), [("77", 77), ("77 20", 200), ("1", 1)])
def test_no_blow_takes_an_invincible_creature_below_its_floor(smart, values, least):
    run = smart(wave(f"set_invincibility {values}")).play(SPAWN, WAVE, f"gm hit {OGRE} 100")
    assert run.actor(OGRE).health == 900
    assert run.play(f"gm hit {OGRE} 5000", f"gm hit {OGRE} 5000").actor(OGRE).health == least


def test_a_death_may_wait(smart):
    assert smart(wave("die 500")).play(SPAWN, WAVE, "wait 1s").one("died").ms == 500


def test_health_is_set_by_a_share_and_comes_back_by_thirds_unless_that_is_off(smart):
    run = smart(
        wave("set_health 10"),
        row("emote_received 2", "set_health_regen 0"),
        after(7000, "set_health_regen 1"),
    )
    run.play("wait 500ms", SPAWN, WAVE, "wait 4s", NOD, "wait 9s")
    assert [(each.ms, each.value) for each in run.all("changed", key="health")] == [
        (500, 100),
        (2500, 433),
        (4500, 766),
        (8500, 1000),
    ]


def test_a_faction_is_set_and_0_is_the_templates(smart):
    run = smart(wave("set_faction 35"), row("emote_received 2", "set_faction 0")).play(
        SPAWN, PULL, "wait 1s", WAVE, "wait 100ms"
    )
    assert (run.actor(OGRE).team, run.one("evaded").ms) == ("neutral", 1050)
    assert run.play(NOD).actor(OGRE).team == "enemy"


@pytest.mark.parametrize(("update_level", "level"), [(0, 20), (1, 30)])
def test_a_new_template_brings_its_level_only_when_asked(smart, update_level, level):
    sql = "UPDATE creature_template SET minlevel = 30, maxlevel = 30 WHERE entry = 3;"
    run = smart(wave(f"update_template 3 {update_level}"), sql=sql).play(SPAWN, WAVE)
    assert (run.actor(OGRE).level, len(run.targets())) == (level, 1)


@pytest.mark.parametrize(("rank", "gone_s"), [(0, 30), (1, 150), (3, 1800)])
def test_a_corpse_stays_by_its_rank(smart, rank, gone_s):
    run = smart(wave("die"), sql=f"UPDATE creature_template SET `rank` = {rank};").play(SPAWN, WAVE)
    assert run.play(f"wait for despawned within {gone_s}s").one("despawned").ms == 1000 * gone_s


@pytest.mark.parametrize(
    ("actions", "times"),
    [
        (["despawn 500 3"], [1500, 4500]),
        (["despawn 0 0 1"], [1050]),
        (["despawn", "respawn"], [1050]),
        (["scripted_spawn 0"], [1000]),
        (["scripted_spawn 0 0 0 0 0 1"], []),
        (["scripted_spawn 1"], [1000, 1000]),
        (["die", "respawn"], [1000, 1000]),
        (["die", "scripted_spawn 0 0 0 0 0 1", "respawn"], []),
        (["scripted_spawn 0", "scripted_spawn 2 3 3"], [1000, 4000]),
        (["scripted_spawn 2 9 9 3 2", "die"], [2000, 5000]),
    ],
)
def test_a_script_takes_a_creature_away_and_brings_it_back(smart, actions, times):
    run = smart(*map(wave, actions)).play(SPAWN, "wait 1s", WAVE, "wait 9s")
    assert [e.ms for e in run.events if e.type in ("spawned", "despawned") and e.ms] == times


def test_a_despawn_ends_its_fight_and_its_auras_with_no_death(smart):
    run = smart(wave("despawn 0 1"), row("death", "talk 0")).play(
        SPAWN, PULL, f"gm aura {OGRE} spell_{MARK}", WAVE, "wait 3s"
    )
    assert (run.all("died"), run.said(), run.actor("hero").in_combat, run.actor(OGRE).auras) == (
        [],
        [],
        False,
        {},
    )


def test_a_respawn_undoes_what_its_script_changed(smart):
    changes = (
        "set_faction 35",
        "set_react_state 0",
        "combat_movement 0",
        "set_root 1",
        "set_visible 0",
        "set_phase 2",
    )
    sql = insert("creature_template_addon", {"entry": 1, "auras": str(MARK)})
    run = smart(*map(wave, (*changes, "despawn 0 1")), sql=sql).play(
        "gm spawn creature_1 40 50", WAVE, "wait 7s"
    )
    back = run.play(PULL, "wait 2s").actor(OGRE)
    assert (back.team, back.at, back.phase, list(back.auras)) == (
        "enemy",
        (40, 43),
        0,
        [f"spell_{MARK}"],
    )


def test_added_threat_can_win_a_creature_over(smart):
    run = smart(wave("add_threat 100000", "players_in_range 30 99"))
    run.play(SPAWN, f"gm threat {OGRE} ally", PULL, "wait 3s")
    assert run.actor(OGRE).target == "hero"
    assert run.play(WAVE, "wait 1100ms").actor(OGRE).target == "ally"


def test_only_a_smartai_creature_can_be_made_invincible(smart):
    sql = "UPDATE creature_template SET AIName = '' WHERE entry = 3;"
    run = smart(wave("set_invincibility 500", "closest_creature 3"), sql=sql)
    run.play(SPAWN, "gm spawn creature_3 45 45", WAVE, f"cast spell_1 {MAGE}")
    assert run.actor(MAGE).health == 500 - 10


def test_a_corpse_is_neither_killed_again_nor_given_health(smart):
    corpse = "closest_creature 3 0 1"
    run = smart(wave("kill", corpse), wave("set_health 50", corpse))
    run.play(SPAWN, "gm spawn creature_3 45 45", f"gm kill {MAGE}", WAVE)
    assert (len(run.all("row_fired")), len(run.all("died")), run.actor(MAGE).health) == (2, 1, 0)


def test_one_running_cooldown_is_enough_for_an_encounter_to_say_that_it_resets_none(smart):
    spell = '[spells.{}]\ntarget = "self"\ngcd = false\ncooldown_ms = {}\n'
    toml = spell.format("brief", 100) + spell.format("long", 9000)
    run = smart(wave("start_encounter", "invoker"), toml=toml)
    run.play(SPAWN, "cast brief", "cast long", "wait 200ms", WAVE)
    assert run.whys() == [("creature_1:0", "unmodelled")]
