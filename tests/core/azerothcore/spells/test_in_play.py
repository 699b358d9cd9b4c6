"""The server's spells in play, where no recording shows them. The values are from its source."""

import pytest

from tests.smart_arena import MAGE, MARK, OGRE, SLOW_BOLT, ZAP, after, insert, row

FOR_3S, FOR_EVER = 27, 21
TABLES = "INSERT INTO spellduration_dbc (ID, Duration, MaxDuration) VALUES (27, 3000, 3000);\n"
ON_DAMAGE = 0x2
STUN, CONFUSE = 12, 5
FIGHT = ("gm place ally 42 43", "gm spawn creature_1 40 43", f"gm threat {OGRE} ally")


def spell(spell_id, effect, amount=0, target=25, **columns):
    cells = {"ID": spell_id, "CastingTimeIndex": 1, "RangeIndex": 6, "SchoolMask": 4}
    cells |= {"Effect_1": effect, "EffectBasePoints_1": amount, "ImplicitTargetA_1": target}
    return insert("spell_dbc", cells | columns)


def aura(spell_id, kind, amount=0, duration=FOR_EVER, **columns):
    return spell(spell_id, 6, amount, EffectAura_1=kind, DurationIndex=duration, **columns)


@pytest.fixture
def start(smart):
    return lambda sql, *rows: smart(*rows, sql=TABLES + sql)


def amounts(run, spell_id, kind="damage"):
    return [each.amount for each in run.all(kind, spell=f"spell_{spell_id}")]


def victims(run):
    return [each.target for each in run.all("targeted", actor=OGRE) if each.target]


def held(run, actor):
    return sorted(run.world.actors[actor].auras)


def test_a_creatures_charge_takes_its_time_and_tells_its_script(start):
    run = start(
        spell(10, 96, target=6),
        row("aggro", "cast 10", "invoker"),
        row("movement_ended 8 1003", "talk 1"),
    )
    run.play("gm spawn creature_1 40 70", "wait 100ms", f"gm threat {OGRE} hero", "wait 300ms")
    assert run.world.actors[OGRE].at[1] == 57  # 30 yd away, less 0.3 s at 42 yd a second
    run.play("wait 1s")
    assert run.said() == [(800, "1")]  # 28.5 yd take 679 ms


def test_a_confused_creature_stays_where_it_was(start):
    run = start(aura(10, CONFUSE)).play("gm spawn creature_1 20 20", f"gm aura {OGRE} spell_10")
    run.play("wait 20s")
    fields = [each.to for each in run.all("moved", actor=OGRE)]
    assert fields
    assert all(abs(x - 20) <= 2 and abs(y - 20) <= 2 for x, y in fields)


@pytest.mark.parametrize(
    ("sql", "turns"),
    [
        (aura(10, CONFUSE), True),
        (aura(10, STUN, AuraInterruptFlags=ON_DAMAGE), True),
        (aura(10, 39, EffectMiscValue_1=1), True),
        (aura(10, STUN), False),
    ],
    ids=["confused", "gouged", "immune", "stunned"],
)
def test_a_creature_leaves_a_victim_on_whom_swings_are_wasted(start, sql, turns):
    run = start(sql, row("in_combat 0 0", "auto_attack 0"))
    run.play(*FIGHT, f"gm threat {OGRE} hero", "wait 100ms", "gm aura hero spell_10", "wait 1s")
    assert victims(run) == ["ally", "hero", "ally"][: 2 + turns]


def test_it_turns_back_only_when_that_one_causes_threat_again(start):
    run = start(aura(10, 39, duration=FOR_3S, EffectMiscValue_1=1))
    run.play(*FIGHT, f"gm threat {OGRE} hero", "wait 100ms", "gm aura hero spell_10", "wait 6s")
    assert victims(run)[-1] == "ally"
    run.play(f"cast spell_{ZAP} {OGRE}", "wait 1s")
    assert victims(run)[-1] == "hero"


def test_a_taunter_is_first_on_the_threat_list_whatever_their_threat(start):
    taunt = aura(10, 11, ImplicitTargetA_1=6)
    run = start(taunt, row("in_combat 500 500", "emote 1", "last_on_threat"))
    run.play(*FIGHT, f"cast spell_10 {OGRE}", "wait 1s")
    assert run.targets() == [("ally",)]


@pytest.mark.parametrize(("kind", "health"), [(34, 1400), (250, 1400), (230, 800)])
def test_more_full_health_is_given_outright_or_as_a_share(start, kind, health):
    run = start(aura(10, kind, 1000, FOR_3S)).play(*FIGHT, f"gm set {OGRE} health=400")
    run.play(f"gm aura {OGRE} spell_10")
    assert run.world.actors[OGRE].health == health
    run.play("wait 4s")
    assert run.world.actors[OGRE].health == 400


def test_two_percent_changes_are_rounded_once(start):
    more = aura(11, 87, 10, EffectMiscValue_1=4) + aura(12, 87, 15, EffectMiscValue_1=4)
    run = start(spell(10, 2, 500, 6) + more).play(*FIGHT)
    run.play(f"gm aura {OGRE} spell_11", f"gm aura {OGRE} spell_12", f"cast spell_10 {OGRE}")
    assert amounts(run, 10) == [632]  # 500 * 1.1 * 1.15 is 632.5


def test_a_creatures_instant_spell_gains_all_of_a_flat_bonus(start):
    run = start(aura(10, 14, 70, EffectMiscValue_1=4), row("aggro", f"cast {ZAP}", "invoker"))
    run.play(
        "gm aura ally spell_10", *FIGHT, f"gm aura {OGRE} spell_10", f"cast spell_{ZAP} {OGRE}"
    )
    assert amounts(run, ZAP) == [80, 40]  # A player's gains 1.5 s in 3.5


def test_a_tick_for_a_share_of_health_is_rounded_up_and_never_modified(start):
    sql = aura(10, 89, 1, FOR_3S, EffectAuraPeriod_1=3000) + aura(11, 87, 50, EffectMiscValue_1=4)
    run = start(sql).play(*FIGHT, f"gm set {OGRE} max_health=950")
    run.play(f"gm aura {OGRE} spell_11", f"gm aura {OGRE} spell_10", "wait 3s")
    assert amounts(run, 10) == [10]


def test_an_endless_heal_does_not_tick_at_full_health(start):
    run = start(aura(10, 8, 60, EffectAuraPeriod_1=1000)).play(*FIGHT)
    run.play(f"gm set {OGRE} health=900", f"gm aura {OGRE} spell_10", "wait 5s")
    assert amounts(run, 10, "heal") == [60, 60]


def test_damage_that_a_shield_soaks_up_still_breaks_an_aura(start):
    sql = aura(10, 69, 500, EffectMiscValue_1=4) + aura(11, STUN, AuraInterruptFlags=ON_DAMAGE)
    run = start(sql).play(*FIGHT, f"gm aura {OGRE} spell_10", f"gm aura {OGRE} spell_11")
    assert held(run.play(f"cast spell_{ZAP} {OGRE}"), OGRE) == ["spell_10"]


def test_a_spell_of_physical_and_a_magic_school_is_magic(start):
    run = start(spell(10, 2, 100, 6, SchoolMask=5)).play(*FIGHT, f"cast spell_10 {OGRE}")
    assert run.one("damage", spell="spell_10").school == "fire"


def test_a_script_takes_charges_off_an_aura_and_never_stacks(start):
    run = start(
        aura(10, 4, ProcCharges=3) + aura(11, 4, CumulativeAura=5),
        *(row("update 500 500 1000 1000", f"remove_aura {each} 2") for each in (10, 11)),
    )
    run.play(*FIGHT, f"gm aura {OGRE} spell_10", f"gm aura {OGRE} spell_11", "wait 1s")
    assert held(run, OGRE) == ["spell_10", "spell_11"]
    assert held(run.play("wait 1s"), OGRE) == ["spell_11"]


def test_a_single_target_aura_leaves_its_last_bearer(start):
    run = start(aura(10, 4, AttributesEx5=0x20)).play(*FIGHT, "gm spawn creature_3 42 40")
    run.play(f"cast spell_10 {OGRE}", f"cast spell_10 {MAGE}")
    assert (held(run, OGRE), held(run, MAGE)) == ([], ["spell_10"])


def test_a_warlocks_curse_ends_only_the_same_casters_other_curse(start):
    curses = "".join(aura(each, 4, SpellClassSet=5, DispelType=2) for each in (10, 11, 12))
    run = start(curses).play(*FIGHT, f"cast spell_10 {OGRE}", f"as ally cast spell_11 {OGRE}")
    assert held(run.play(f"cast spell_12 {OGRE}"), OGRE) == ["spell_11", "spell_12"]


def test_a_mages_armor_ends_any_other(start):
    armors = "".join(aura(each, 4, SpellClassSet=3, SpellClassMask_1=0x40000) for each in (10, 11))
    run = start(armors).play(*FIGHT, f"cast spell_10 {OGRE}", f"as ally cast spell_11 {OGRE}")
    assert held(run, OGRE) == ["spell_11"]


def test_a_spells_conditions_are_asked_again_when_it_lands(start):
    condition = {"SourceTypeOrReferenceId": 17, "SourceEntry": SLOW_BOLT, "NegativeCondition": 1}
    sql = insert("conditions", condition | {"ConditionTypeOrReference": 1, "ConditionValue1": MARK})
    run = start(sql).play(*FIGHT, f"cast spell_{SLOW_BOLT} {OGRE}", "wait 1s")
    run.play(f"gm aura hero spell_{MARK}", "wait 2s")
    assert (run.one("cast_failed").ms, run.one("cast_failed").reason) == (2000, "forbidden")


def test_a_missile_does_not_hit_one_who_has_begun_to_evade(start):
    run = start(
        spell(10, 2, 5, 6, Speed=5),
        row("spell_hit", "talk 1"),
        row("in_combat 4000 4000", "evade"),
    )
    run.play("gm spawn creature_1 40 75", f"gm threat {OGRE} hero", "wait 3500ms")
    run.play(f"cast spell_10 {OGRE}", "wait 3s")
    assert run.one("evaded").ms < run.one("missile_launched").lands_ms
    assert run.said() == []


def test_an_instant_kill_is_heard_as_damage_and_goes_through_invincibility(start):
    run = start(
        spell(10, 1, target=6), after(0, "set_invincibility 1"), row("damaged 1000 1000", "talk 1")
    )
    run.play(*FIGHT, "wait 100ms", f"cast spell_10 {OGRE}")
    assert run.said() == [(100, "1")]
    assert run.one("died").actor == OGRE


def channel(target, triggered_target, **triggered):
    """Return a channel of 3 s whose aura on its caster casts spell 11 every second."""
    ticks = {"Effect_2": 6, "EffectAura_2": 23, "ImplicitTargetA_2": 1, "EffectTriggerSpell_2": 11}
    first = {"EffectAura_1": 4, "DurationIndex": FOR_3S, "AttributesEx": 0x4}
    return spell(10, *target, **first, **ticks, EffectAuraPeriod_2=1000) + spell(
        11, 2, 7, triggered_target, **triggered
    )


def test_a_channels_last_tick_still_reaches_its_target(start):
    run = start(channel((6, 0, 6), 77), row("aggro", "cast 10", "invoker"))
    assert amounts(run.play(*FIGHT, "wait 5s"), 11) == [7, 7, 7]


def test_a_channel_at_the_ground_aims_what_it_triggers_there(start):
    sql = "INSERT INTO spellradius_dbc (ID, Radius, RadiusMax) VALUES (8, 5, 5);"
    sql += channel((27, 0, 28), 76, ImplicitTargetB_1=16, EffectRadiusIndex_1=8)
    run = start(sql, row("aggro", "cast 10", "invoker"))
    run.play("gm spawn creature_1 40 60", f"gm threat {OGRE} hero", "wait 5s")
    assert amounts(run, 11) == [7, 7, 7]


def with_aura(kind, amount=0):
    more = {"Effect_2": 6, "EffectAura_2": kind, "EffectBasePoints_2": amount}
    more |= {"ImplicitTargetA_2": 6, "EffectMiscValue_2": 4, "DurationIndex": FOR_3S}
    return spell(10, 2, 100, 6, **more)


def test_a_blow_that_also_stuns_has_stunned_before_the_aggro_row_casts(start):
    run = start(with_aura(STUN), row("aggro", f"cast {ZAP}", "invoker"))
    run.play("gm spawn creature_1 40 43", f"cast spell_10 {OGRE}", "wait 1s")
    assert (amounts(run, 10), amounts(run, ZAP)) == ([100], [])


def test_a_blow_gains_nothing_from_the_aura_that_comes_with_it(start):
    run = start(with_aura(87, 50)).play(*FIGHT, f"cast spell_10 {OGRE}", f"cast spell_10 {OGRE}")
    assert amounts(run, 10) == [100, 150]
    assert len(run.all("aura_applied")) == 2
