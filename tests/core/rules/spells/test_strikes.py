"""What a spell does to one target, and in what order."""

import pytest

from tests.core.rules.yard import EVADING, amounts, bearers, fighters, threat, whys

X = "[spells.x]\n"
EARLY = "[rules.spells]\ncombat_before_damage = true\n"
LAST = "[rules.spells]\ndamage_last = true\n"
AROUND = 'target = "self"\narea = { radius_yards = 9, around = "caster" }\n'


def order(run, *kinds):
    return [each.type for each in run.events if each.type in kinds]


def test_a_casts_own_threat_is_split_between_its_targets_and_added_to_the_damage(yard):
    run = yard("aHF", f"{X}{AROUND}cast_threat = 100\ndamage = 7", "as a cast x")
    assert threat(run, "mob") == threat(run, "friend") == {"a": 57}


def test_a_helpful_casts_threat_is_split_between_those_whom_it_helps(yard):
    spell = f'{X}{AROUND}side = "friend"\nhelpful = true\ncast_threat = 100'
    assert threat(yard("abH", spell, "as mob cast zap b", "as a cast x"), "mob")["a"] == 50


def test_help_that_an_aura_casts_draws_no_threat(yard):
    toml = f'{X}target = "friend"\nhelpful = true\n[auras.pulse]\ntrigger.spell = "x"\n'
    toml += '[spells.bless]\ntarget = "friend"\nprovokes = false\naura = "pulse"'
    run = yard("abH", toml, "as mob cast zap b", "as a cast bless b", "wait 1s")
    assert (run.one("cast_went", spell="x").caster, fighters(run)) == ("a", ["mob", "b"])


@pytest.mark.parametrize(
    ("rules", "keys", "entered"),
    [
        ("", "damage = 1000", 0),
        ("", "effects.y.damage = 1000\neffects.z.aura = 'glow'", 0),
        ("", "aura = 'glow'\neffects.y.damage = 1000", 0),
        ("", "kill = true", 2),
        ("", "damage = 1000\ncast_threat = 1", 2),
        (EARLY, "damage = 1000", 2),
        (EARLY, "damage = 1000\nprovokes = false", 0),
    ],
)
def test_a_killing_blow_starts_a_fight_first_only_by_the_rule_or_for_its_own_threat(
    yard, rules, keys, entered
):
    run = yard("aH", f"{rules}{X}{keys}", "as a cast x mob")
    assert len(run.all("combat_changed", in_combat=True)) == entered


@pytest.mark.parametrize("rules", ["", EARLY])
@pytest.mark.parametrize(
    ("keys", "held"),
    [("damage = 7", {"a": 7}), ("", {"a": 0}), ("helpful = true", {}), ("provokes = false", {})],
)
def test_a_hit_makes_no_threat_but_that_of_its_damage(yard, rules, keys, held):
    assert threat(yard("aH", f"{rules}{X}{keys}", "as a cast x mob"), "mob") == held


def test_entering_combat_first_does_not_wipe_out_earlier_threat(yard):
    assert threat(yard("aH", EARLY, *["as a cast zap mob"] * 2), "mob") == {"a": 20}


@pytest.mark.parametrize(("caster", "left"), [("mob", []), ("b", ["a"])])
def test_an_enemys_hit_ends_an_aura_that_a_spell_hit_ends(yard, caster, left):
    toml = f'{X}target = "any"\n[auras.glow]\nends_on = ["spell_hit"]'
    assert bearers(yard("abH", toml, "gm aura a glow", f"as {caster} cast x a")) == left


@pytest.mark.parametrize(
    ("rules", "events"), [("", ["damage", "aura_applied"]), (LAST, ["aura_applied", "damage"])]
)
def test_damage_comes_before_an_aura_unless_the_rules_put_it_last(yard, rules, events):
    run = yard("aH", f'{rules}{X}damage = 1\naura = "glow"', "as a cast x mob")
    assert order(run, "damage", "aura_applied") == events


def test_where_damage_comes_last_the_aura_lands_though_the_damage_does_not(yard):
    toml = f'{LAST}{X}damage = 1\naura = "glow"\n[actors.mob]\nimmune_to = ["physical_damage"]'
    run = yard("aH", toml, "as a cast x mob")
    assert (amounts(run), bearers(run)) == ([], ["mob"])


def test_where_damage_comes_last_one_whom_the_rest_has_killed_takes_none_and_feeds_no_leech(yard):
    run = yard("aH", f"{LAST}{X}damage = 5\nkill = true\nleech_factor = 1", "as a cast x mob")
    assert order(run, "damage", "died", "heal") == ["died"]


def test_an_evading_creature_that_is_not_hit_says_so(yard):
    run = yard("abW", "[rules.spells]\nevading_avoids = true", EVADING, "as b cast zap wolf")
    assert [(each.about, each.reason, each.detail) for each in run.all("why")] == [
        ("spell", "evading", "Zap")
    ]


@pytest.mark.parametrize(
    ("line", "keys", "hit"),
    [("as b cast x wolf", "helpful = true", "wolf"), ("as wolf cast x", 'target = "self"', "wolf")],
)
def test_evading_avoids_neither_help_nor_its_own_spell(yard, line, keys, hit):
    run = yard("abW", f"[rules.spells]\nevading_avoids = true\n{X}{keys}", EVADING, line)
    assert run.one("cast_went").hits == (hit,)


def test_only_the_evading_avoid_a_spell(yard):
    toml = '[rules.spells]\nevading_avoids = true\n[actors.mob]\nimmune_to = ["fire"]'
    assert amounts(yard("aH", toml, "as a cast zap mob")) == [("mob", 10)]


def test_an_effect_that_the_target_is_immune_to_is_left_out_and_not_reflected_either(yard):
    toml = f'{X}damage = 3\neffects.y = {{ damage = 40, tags = ["bleed"] }}\n'
    toml += '[actors.mob]\nimmune_to = ["bleed"]\n[auras.mirror]\nreflect_pct = 100'
    run = yard("aH", toml, "as a cast x mob", "gm aura mob mirror", "as a cast x mob")
    assert amounts(run) == [("mob", 3), ("a", 3)]


def test_one_who_leaves_the_world_while_a_spell_lands_is_passed_over(yard):
    toml = f"{X}missile_speed_yards = 10\ndamage = 1\nhits_dead = true\ninterrupt = true"
    run = yard("aH", toml, "as a cast x mob", "gm despawn mob", "wait 1s")
    assert (amounts(run), whys(run)) == ([], [])


def test_effects_that_bring_two_auras_give_each_its_own_reach(yard):
    toml = f'[auras.halo]\n{X}target = "self"\naura = "glow"\n'
    toml += 'effects.y = { aura = "halo", radiates_yards = 5 }'
    run = yard("ab", toml, "as a cast x")
    assert (bearers(run), bearers(run, "halo")) == (["a"], ["a", "b"])


def test_a_burn_is_damage_by_itself_and_the_drain_heals_nobody(yard):
    run = yard("aH", f"{X}mana_drain = 40\nburn_factor = 0.5\nleech_factor = 1", "as a cast x mob")
    assert (amounts(run), amounts(run, "heal")) == ([("mob", 20)], [])


def test_effects_whose_damage_comes_to_nothing_show_no_hit(yard):
    spell = f"{X}effects.y.damage = 1\nshares_damage = true\neffects.y.area.radius_yards = 5"
    assert amounts(yard("aHF", spell, "as a cast x mob")) == []


@pytest.mark.parametrize(
    ("keys", "periodic"),
    [
        ("", False),
        ("channel_ms = 1000", True),
        ("channel_ms = 1000\nchannel_holds_auras = true", False),
    ],
)
def test_only_a_channels_tick_is_periodic(yard, keys, periodic):
    run = yard("aH", f"{X}damage = 8\nleech_factor = 1\n{keys}", "as a cast x mob", "wait 1s")
    assert run.one("damage").periodic is run.one("heal").periodic is periodic


def test_mana_that_is_given_makes_threat_as_healing_does(yard):
    spell = f'{X}target = "friend"\nmana_gain = 400'
    assert threat(yard("abH", spell, "as mob cast zap b", "as a cast x b"), "mob")["a"] == 200


def test_a_friendly_spell_that_gives_nothing_brings_its_caster_into_no_fight(yard):
    run = yard("abH", f'{X}target = "friend"\naura = "glow"', "as mob cast zap b", "as a cast x b")
    assert fighters(run) == ["mob", "b"]


def test_a_change_to_threat_needs_a_fight(yard):
    run = yard("aH", f"{X}threat = 50\nprovokes = false", "as a cast x mob")
    assert fighters(run) == []


def test_an_object_is_not_thrown(yard):
    run = yard("aO....", f'{X}target = "any"\nknockback_yards = 3', "as a cast x thing")
    assert run.actor("thing").at == (1, 0)


@pytest.mark.parametrize(
    ("keys", "occasion"),
    [
        ('attack_class = "melee"', "melee_spell"),
        ('attack_class = "ranged"', "ranged_spell"),
        ("", "harmful_spell"),
        ("helpful = true", "helpful_spell"),
        ('target = "friend"', "helpful_spell"),
    ],
)
def test_each_kind_of_spell_is_an_occasion_for_procs(yard, keys, occasion):
    toml = f'{X}{keys}\n[auras.glow]\nproc = {{ dealing = ["{occasion}"], charges = 1 }}'
    aim = "b" if "friend" in keys else "mob"
    assert bearers(yard("abH", toml, "gm aura a glow", f"as a cast x {aim}")) == []


def test_a_spell_does_only_what_its_keys_say(yard):
    run = yard("aH", f'{X}aura = "glow"', "as mob cast x a", "wait 100ms")
    assert run.actor("a").items == ()
    assert order(run, "changed", "heal", "damage", "swung", "quest_updated") == []
