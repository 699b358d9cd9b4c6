"""Who casts a triggered spell, on whom, and what stops it."""

import pytest

from tests.core.rules.yard import amounts, bearers, whys

X = "[spells.x]\n"
CURSE = f'{X}aura = "glow"\n[spells.y]\ntarget = "any"\n[auras.glow]\n'
"""`x` puts on `glow`, whose keys follow. `y` can be cast on anyone."""


def casts(run, spell="y"):
    return [(each.caster, each.target) for each in run.all("cast_went", spell=spell)]


@pytest.mark.parametrize(("by", "caster"), [("caster", "mob"), ("target", "a")])
@pytest.mark.parametrize(("on", "target"), [("caster", "mob"), ("target", "a")])
def test_for_an_aura_the_caster_is_its_source_and_the_target_its_bearer(
    yard, by, caster, on, target
):
    toml = f'{CURSE}trigger = {{ spell = "y", by = "{by}", on = "{on}" }}'
    assert casts(yard("Ha", toml, "as mob cast x a", "wait 1s")) == [(caster, target)]


@pytest.mark.parametrize(("on", "target"), [("caster", "a"), ("target", "mob")])
def test_a_proc_is_cast_by_the_bearer_on_the_other_party_or_itself(yard, on, target):
    toml = f'{CURSE}proc.taking = ["swing"]\nproc_trigger = {{ spell = "y", on = "{on}" }}'
    run = yard("Ha", toml, "gm aura a glow", "as mob attack a")
    assert (casts(run), amounts(run)) == ([("a", target)], [("a", 10)])


@pytest.mark.parametrize(
    ("trigger", "usable", "cast"),
    [("trigger", "[]", False), ("trigger", '["dead"]', True), ("end_triggers.y", "[]", True)],
)
def test_a_dead_source_casts_an_auras_end_but_a_tick_only_if_it_is_usable_while_dead(
    yard, trigger, usable, cast
):
    toml = f'{CURSE}duration_ms = 1000\n{trigger}.spell = "y"'
    lines = "as mob cast x a", "gm kill mob", "wait 1s"
    run = yard("Ha", toml, *lines, sets=[f"spells.y.usable_while={usable}"])
    assert (bool(casts(run)), whys(run)) == (cast, [] if cast else [("y", "caster_dead")])


def test_a_source_that_has_left_the_world_casts_nothing(yard):
    toml = f'{CURSE}trigger.spell = "y"'
    run = yard("Ha", toml, "as mob cast x a", "gm despawn mob", "wait 1s")
    assert (casts(run), whys(run)) == ([], [])


def test_a_dead_casters_missile_still_triggers(yard):
    toml = f'{X}missile_speed_yards = 10\ntrigger.spell = "zap"'
    assert amounts(yard("Ha", toml, "as mob cast x a", "gm kill mob", "wait 1s")) == [("a", 10)]


def test_an_aura_may_have_its_bearer_hurt_itself_and_a_spell_may_not(yard):
    toml = f'[auras.glow]\ntrigger.spell = "zap"\n{X}target = "self"\ntrigger.spell = "zap"'
    run = yard("a", toml, "as a cast x", "gm aura a glow", "wait 1s")
    assert (whys(run), amounts(run)) == ([("zap", "bad_target")], [("a", 10)])


def test_an_auras_trigger_at_another_needs_its_range(yard):
    toml = f'{CURSE}trigger.spell = "zap"\n[spells.zap]\nrange_yards = 2'
    assert whys(yard("H..a", toml, "as mob cast x a", "wait 1s")) == [("zap", "out_of_range")]


@pytest.mark.parametrize(("once", "at"), [("true", (5, 0)), ("false", (3, 0))])
def test_a_trigger_on_the_ground_goes_once_to_the_place_or_to_each_targets_field(yard, once, at):
    toml = f'{X}spot = {{ origin = "caster", yards = 5 }}\n'
    toml += f'trigger = {{ spell = "y", once = {once} }}\n[spells.y]\ntarget = "ground"'
    assert yard("H..a...", toml, "as mob cast x a").one("cast_went", spell="y").at == at


def test_a_spell_on_oneself_is_not_taken_from_another(yard):
    toml = '[auras.glow]\nproc = { taking = ["helpful_spell"], charges = 1 }'
    run = yard("ab", toml, "gm aura a glow", "as a cast mend")
    assert bearers(run) == ["a"]
    assert bearers(run.play("as b cast mend a")) == []


def test_a_proc_is_not_set_off_by_what_it_causes(yard):
    toml = '[auras.glow]\nproc.taking = ["harmful_spell"]\nproc_trigger.spell = "zap"'
    run = yard("Ha", toml, "gm aura a glow", "gm aura mob glow", "as mob cast zap a")
    assert [target for target, _ in amounts(run)] == ["a", "mob", "a"]


def test_a_tick_sets_off_its_sources_proc(yard):
    toml = f'{CURSE}damage = 1\n[auras.keen]\nproc.dealing = ["tick"]\nproc_damage = 5'
    run = yard("Ha", toml, "gm aura mob keen", "as mob cast x a", "wait 1s")
    assert amounts(run) == [("a", 1), ("a", 5)]


def test_extra_swings_set_off_none_of_their_swingers_procs(yard):
    toml = f'{X}target = "self"\nextra_swings = 2\n'
    toml += '[auras.glow]\nproc.dealing = ["swing"]\nproc_damage = 5'
    run = yard("Ha", toml, "gm aura mob glow", "as mob attack a", "as mob cast x", "wait 50ms")
    assert [amount for _, amount in amounts(run)] == [10, 5, 10, 10]


def test_triggers_stop_at_12_deep_each_time_anew(yard):
    run = yard("Ha", f'{X}damage = 1\ntrigger.spell = "x"', *["as mob cast x a"] * 2)
    assert len(amounts(run)) == 2 * (1 + 12)


def test_a_triggered_channel_is_a_channel_all_the_same(yard):
    toml = f'{X}trigger.spell = "y"\n[spells.y]\nchannel_ms = 2000\ndamage = 1'
    assert len(amounts(yard("Ha", toml, "as mob cast x a", "wait 2s"))) == 2


def test_a_channel_that_is_triggered_again_keeps_its_aura_and_another_does_not(yard):
    hold = 'channel_ms = 5000\nchannel_holds_auras = true\naura = "glow"\nrooted = false'
    toml = f'{X}trigger.spell = "y"\n[spells.w]\ntrigger.spell = "z"\n[spells.y]\n{hold}\n'
    run = yard("Ha", f"{toml}[spells.z]\nchannel_ms = 5000", *["as mob cast x a"] * 2)
    assert (run.all("aura_removed"), len(run.all("channel_started"))) == ([], 2)
    assert bearers(run.play("as mob cast w a")) == []
